//! One pass: step the awake tiles twice, and list those that the next pass must step.
//!
//! A pass reads one generation and writes another, so its tiles can go in any order, on any thread.

use super::batched::BatchedStep;
use super::field::TileField;
use super::in_place;
use super::reports::{ASLEEP, ReportMasks};
use super::store::TilePlane;
use super::wake_list::{GROUP, WakeMarks, list_few};
use crate::chance::Draws;
use crate::cpu::accelerated;
use crate::engine::Setup;
use crate::engine::blocks::NOWHERE;
use crate::engine::team::{Portions, SharedSlice, Team};
use crate::engine::window::SquareKernels;
use crate::error::Result;
use ::wide::u32x8;
use lifeloom_kernel::{LINKS, LinkedKernel, Records, Report};
use std::hint::select_unpredictable;
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

const PORTIONS: Portions = Portions { at_a_time: 128, least_for_a_thread: 512 };
/// With fewer tiles than this, those that are woken are bits in one word. Its last bit is for waking nothing.
const FEW_TILES: usize = u64::BITS as usize;

/// What one thread steps tiles with.
#[derive(Clone)]
struct TileWorker {
    batched: BatchedStep,
    /// By the background that a pass starts on.
    in_place: Option<[LinkedKernel; 2]>,
    masks_in_place: ReportMasks,
    /// For the tiles that it has just stepped.
    reports: [Report; PORTIONS.at_a_time],
    /// The tiles whose changes may reach a missing neighbour, and in which directions.
    spreading: Vec<(u32, u8)>,
    /// The tiles that it woke, if they are few among many.
    woken: Vec<u32>,
}

/// What every thread knows of the pass in hand.
struct Pass<'a> {
    field: &'a TileField,
    next: SharedSlice<'a, TilePlane>,
    backgrounds: [bool; 2],
    draws: Draws,
}

pub(super) struct Passes {
    team: Team<TileWorker>,
    marks: WakeMarks,
}

impl Passes {
    pub fn new(setup: &Setup, field: &TileField) -> Result<Self> {
        let grid = field.grid();
        let worker = TileWorker {
            batched: BatchedStep::new(SquareKernels::new(&setup.law, setup.backend, [-(grid.margin as i64); 2])?),
            in_place: grid.is_plane().then(|| in_place::kernels(&setup.law, grid.margin, setup.backend)).flatten(),
            masks_in_place: ReportMasks::by_rows(grid.margin),
            reports: [Report::default(); _],
            spreading: Vec::new(),
            woken: Vec::new(),
        };
        Ok(Self { team: Team::new(setup.threads, worker), marks: WakeMarks::default() })
    }

    pub fn kernels(&self) -> &SquareKernels {
        &self.team.first().batched.kernels
    }

    /// Takes two generations, which start on these `backgrounds`.
    #[inline(always)]
    pub fn run(&mut self, field: &mut TileField, backgrounds: [bool; 2], draws: Draws) {
        let mut next = std::mem::take(&mut field.map.store.next);
        let mut awake = std::mem::take(&mut field.awake);
        let pass = Pass { field, next: SharedSlice::new(&mut next), backgrounds, draws };
        if field.tiles().len() < FEW_TILES {
            let bits = self.team.first_mut().step_few(&pass, &awake);
            list_few(bits, &mut awake);
        } else {
            self.step_many(&pass, &mut awake);
        }
        field.awake = awake;
        field.map.store.next = std::mem::replace(&mut field.map.store.present, next);
        for worker in self.team.workers().filter(|worker| !worker.spreading.is_empty()) {
            worker.spreading.drain(..).for_each(|(number, directions)| field.spread(number, directions));
        }
    }

    #[inline(never)]
    fn step_many(&mut self, pass: &Pass, awake: &mut Vec<u32>) {
        let tiles = pass.field.tiles().len();
        // Sorting beats scanning every mark if most groups would have none.
        let is_sparse = awake.len() * 8 * GROUP < tiles;
        if is_sparse {
            self.team.share(awake, PORTIONS, |_, worker, numbers| worker.step_and_list(pass, numbers));
            awake.clear();
            self.team.workers().for_each(|worker| awake.append(&mut worker.woken));
            awake.sort_unstable();
            awake.dedup();
        } else {
            let marks = self.marks.shared(tiles, self.team.most_threads());
            self.team
                .share(awake, PORTIONS, |thread, worker, numbers| worker.step_and_mark(pass, numbers, marks, thread));
            accelerated(
                #[inline(always)]
                || self.marks.drain_into(tiles, tiles.min((1 + LINKS) * awake.len()), awake),
            );
        }
    }
}

impl TileWorker {
    /// Steps a portion of the awake tiles, and says how to read their reports.
    #[inline(always)]
    fn step(&mut self, pass: &Pass, numbers: &[u32]) -> ReportMasks {
        let store = &pass.field.map.store;
        let kernel = self.in_place.as_mut().map(|kernels| &mut kernels[usize::from(pass.backgrounds[0])]);
        if let Some(kernel) = kernel.filter(|kernel| kernel.can_reach(store.tiles.len())) {
            let records = Records {
                source: store.present.as_ptr().cast(),
                target: pass.next.as_mut_ptr().cast(),
                links: store.links.as_ptr(),
            };
            // SAFETY: awake tiles and links are tiles' numbers, since only `clear` drops tiles, and it keeps the first
            // alone. A tile is listed as awake only once, so it is in no other portion.
            unsafe { kernel.run(records, numbers, &mut self.reports) };
            self.masks_in_place
        } else {
            // SAFETY: as above, these tiles are in no other portion.
            unsafe {
                self.batched.run(pass.field, &pass.next, numbers, &mut self.reports, pass.backgrounds, pass.draws)
            };
            ReportMasks::BY_DIRECTION
        }
    }

    /// For each tile that has just been stepped, `wake` is given its own number and its neighbours', with [`ASLEEP`] in
    /// place of those that may sleep. A missing neighbour is `NOWHERE`, and is noted.
    #[inline(always)]
    fn wake_each(&mut self, pass: &Pass, numbers: &[u32], masks: ReportMasks, mut wake: impl FnMut(u32, u32x8)) {
        let links = &pass.field.map.store.links[..];
        for (&number, report) in numbers.iter().zip(&self.reports) {
            let neighbours = masks.disturbed(report, links[number as usize]);
            let missing = neighbours.simd_eq(u32x8::splat(NOWHERE)).to_bitmask();
            if missing != 0 {
                self.spreading.push((number, missing as u8));
            }
            wake(select_unpredictable(ReportMasks::has_changed(report), number, ASLEEP), neighbours);
        }
    }

    /// Steps all the awake tiles of a small field, and gives a bit for each that is woken.
    #[inline(always)]
    fn step_few(&mut self, pass: &Pass, numbers: &[u32]) -> u64 {
        let masks = self.step(pass, numbers);
        let links = &pass.field.map.store.links[..];
        let bit = |number: u32| 1u64 << (number % u64::BITS);
        let mut selves = 0;
        let mut neighbours = [0; LINKS];
        for (&number, report) in numbers.iter().zip(&self.reports) {
            selves |= u64::from(ReportMasks::has_changed(report)) << (number % u64::BITS);
            let disturbed = masks.disturbed(report, links[number as usize]).to_array();
            neighbours.iter_mut().zip(disturbed).for_each(|(bits, other)| *bits |= bit(other));
        }
        let neighbours = neighbours.into_iter().fold(0, |all, bits| all | bits);
        if neighbours & bit(NOWHERE) != 0 {
            self.wake_each(pass, numbers, masks, |_, _| ());
        }
        (selves | neighbours) & !bit(NOWHERE) & !bit(ASLEEP)
    }

    fn step_and_mark(&mut self, pass: &Pass, numbers: &[u32], marks: &[AtomicU8], thread: usize) {
        // It is beyond every tile, so it takes the place of just those that sleep.
        let idle = WakeMarks::idle(marks, thread);
        assert!((idle as usize) < marks.len());
        // SAFETY: it is given no number above `idle`.
        let mark = |number: u32| unsafe { marks.get_unchecked(number as usize) }.store(u8::MAX, Relaxed);
        accelerated(
            #[inline(always)]
            || {
                let masks = self.step(pass, numbers);
                self.wake_each(
                    pass,
                    numbers,
                    masks,
                    #[inline(always)]
                    |itself, others| {
                        mark(itself.min(idle));
                        let others = others.to_array().map(|other| other.min(idle));
                        // Reading the numbers back from memory is far cheaper than picking them out of a vector.
                        std::hint::black_box(&others).iter().for_each(|&other| mark(other));
                    },
                );
            },
        );
    }

    fn step_and_list(&mut self, pass: &Pass, numbers: &[u32]) {
        let mut woken = std::mem::take(&mut self.woken);
        let masks = self.step(pass, numbers);
        self.wake_each(pass, numbers, masks, |itself, others| {
            woken.extend(
                others.to_array().into_iter().chain([itself]).filter(|number| ![NOWHERE, ASLEEP].contains(number)),
            );
        });
        self.woken = woken;
    }
}
