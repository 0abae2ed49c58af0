//! Pixels before they have colours, and the 256 colours that a PNG or a GIF gives them.

use super::colours::Colours;
use super::tint::Rgb;
use crate::pattern::{Pattern, PatternExt, State};
use std::borrow::Cow;
use std::ops::Range;

const MAX_COLOURS: usize = 256;

/// Pixels in reading order. In a table of colours, a pixel's place is 256 times its state, plus its shade.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Image {
    /// How full or how well lit each is.
    pub shades: Vec<u8>,
    /// The state of the cell that each shows, or 0. It is empty unless the colours are [by state](Colours::is_by_state).
    pub states: Vec<State>,
}

/// Pixels that index the red, green and blue bytes of at most 256 colours.
pub(super) struct Indexed<'a> {
    pub pixels: Cow<'a, [u8]>,
    /// `None` if the table itself serves.
    pub colours: Option<Vec<u8>>,
}

impl Image {
    pub(super) fn blank(pixels: usize, colours: &Colours) -> Self {
        Self { shades: vec![0; pixels], states: vec![0; if colours.is_by_state() { pixels } else { 0 }] }
    }

    /// The blocks of a grid, whose densities `shades` gives for any set of cells. Each takes its commonest state.
    pub(super) fn of_blocks(
        pattern: &Pattern,
        colours: &Colours,
        are_cells: bool,
        shades: impl Fn(&Pattern) -> Vec<u8>,
    ) -> Self {
        if !colours.is_by_state() {
            return Self { shades: shades(pattern), states: Vec::new() };
        }
        let all = shades(&pattern.occupied());
        let mut states = vec![0; all.len()];
        if are_cells {
            for (bit, plane) in pattern.planes().iter().enumerate() {
                states.iter_mut().zip(shades(plane)).for_each(|(state, shade)| *state |= shade & 1 << bit);
            }
        } else {
            states = commonest(pattern.by_state().into_iter().map(|(state, cells)| (state, shades(&cells))), all.len());
        }
        Self { shades: all, states }
    }

    /// The state at a pixel, which is 0 if there are none.
    pub fn state(&self, pixel: usize) -> State {
        self.states.get(pixel).copied().unwrap_or(0)
    }

    /// Each pixel's place in a table of colours.
    pub fn places(&self, pixels: Range<usize>) -> impl Iterator<Item = usize> + '_ {
        pixels.map(|pixel| usize::from(self.state(pixel)) << 8 | usize::from(self.shades[pixel]))
    }

    /// Whether any of these pixels is not as in `other`, which is of the same size and kind.
    pub fn differs_from(&self, other: &Self, pixels: Range<usize>) -> bool {
        self.shades[pixels.clone()] != other.shades[pixels.clone()]
            || self.states.get(pixels.clone()) != other.states.get(pixels)
    }

    /// Those pixels in the colours of `table`: exactly, unless they have more than 256.
    pub(super) fn indexed(&self, table: &[u8], pixels: Range<usize>) -> Indexed<'_> {
        if self.states.is_empty() {
            return Indexed { pixels: self.shades[pixels].into(), colours: None };
        }
        let (table, _) = table.as_chunks::<3>();
        let mut uses = vec![0_u32; table.len()];
        self.places(pixels.clone()).for_each(|place| uses[place] += 1);
        let used = Vec::from_iter((0..table.len()).filter(|&place| uses[place] > 0));
        let (colours, nearest) = reduced(&Vec::from_iter(used.iter().map(|&place| (table[place], uses[place]))));
        let mut indices = vec![0; table.len()];
        used.into_iter().zip(nearest).for_each(|(place, index)| indices[place] = index);
        Indexed { pixels: self.places(pixels).map(|place| indices[place]).collect(), colours: Some(colours.concat()) }
    }
}

/// For each of so many `pixels`, the first of the states whose shade there is the highest, or 0.
pub(super) fn commonest(shades: impl Iterator<Item = (State, Vec<u8>)>, pixels: usize) -> Vec<State> {
    let (mut states, mut densest) = (vec![0; pixels], vec![0; pixels]);
    for (candidate, shades) in shades {
        for ((state, most), shade) in states.iter_mut().zip(&mut densest).zip(shades) {
            *state = if shade > *most { candidate } else { *state };
            *most = shade.max(*most);
        }
    }
    states
}

/// At most 256 of some colours that are each used so often, and for each the index of the nearest. The one that is
/// worst served so far is kept next, so a rare state does not lose its hue to the shades of a common one.
fn reduced(used: &[(Rgb, u32)]) -> (Vec<Rgb>, Vec<u8>) {
    let weights = Vec::from_iter(used.iter().map(|&(_, uses)| u64::from(uses.isqrt())));
    let (mut kept, mut nearest, mut gaps) = (Vec::new(), vec![0; used.len()], vec![u32::MAX; used.len()]);
    while kept.len() < MAX_COLOURS {
        let unserved = (0..used.len()).filter(|&at| gaps[at] > 0);
        let Some(worst) = unserved.max_by_key(|&at| weights[at] * u64::from(gaps[at])) else { break };
        let (colour, _) = used[worst];
        for (at, (other, _)) in used.iter().enumerate() {
            let gap = colour.iter().zip(other).map(|(a, &b)| u32::from(a.abs_diff(b)).pow(2)).sum();
            if gap < gaps[at] {
                (gaps[at], nearest[at]) = (gap, kept.len() as u8);
            }
        }
        kept.push(colour);
    }
    (kept, nearest)
}
