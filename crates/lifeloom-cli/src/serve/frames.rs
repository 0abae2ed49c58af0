//! Turns snapshots into frames that hold only what changed.

use super::messages::Viewport;
use lifeloom::{Error, Pattern, Result, internal};
use serde_json::{Value, json};
use std::sync::mpsc::{Sender, channel};

/// The blocks along a patch's side. A multiple of 8, so that the rows of most patches pack into whole bytes.
const PATCH_SIDE: usize = 64;

/// What a frame is made from.
pub struct Snapshot {
    pub status: Value,
    /// The viewport, and at least the cells in it.
    pub view: Option<(Viewport, Pattern)>,
    /// Whether the page has asked for a view since the last snapshot.
    pub fresh: bool,
}

/// Starts a thread that gives `send` a frame for each snapshot, until the sender is dropped.
pub fn spawn_painter(send: impl Fn(Vec<u8>) + Send + 'static) -> Result<Sender<Snapshot>> {
    let (sender, snapshots) = channel();
    let paint = move || {
        let mut shown = Vec::new();
        snapshots.into_iter().for_each(|snapshot| send(frame(snapshot, &mut shown)));
    };
    let spawned = std::thread::Builder::new().name("painter".into()).spawn(paint);
    spawned.map(|_| sender).map_err(|cause| Error::system(format!("cannot start drawing: {cause}")))
}

/// `shown` holds the shades that the page has, before and after.
fn frame(Snapshot { status, view, fresh }: Snapshot, shown: &mut Vec<u8>) -> Vec<u8> {
    let header = json!({ "status": status, "viewport": view.as_ref().map(|view| view.0), "fresh": fresh }).to_string();
    let mut frame = [&(header.len() as u32).to_le_bytes(), header.as_bytes()].concat();
    let Some((Viewport { x, y, columns, rows, shrink }, cells)) = view else { return frame };
    let shades = internal::shades(&cells, x, y, columns, rows, shrink);
    if fresh {
        *shown = vec![0; shades.len()];
    }
    for top in (0..rows).step_by(PATCH_SIDE) {
        for left in (0..columns).step_by(PATCH_SIDE) {
            let width = PATCH_SIDE.min(columns - left);
            let line = |row: usize| row * columns + left..row * columns + left + width;
            let mut changed = (top..rows.min(top + PATCH_SIDE)).filter(|&row| shades[line(row)] != shown[line(row)]);
            let Some(first) = changed.next() else { continue };
            let last = changed.next_back().unwrap_or(first);
            frame.extend([left, first].map(|at| (at as u16).to_le_bytes()).as_flattened());
            frame.extend([width as u8, (last - first + 1) as u8, u8::from(shrink == 0)]);
            let start = frame.len();
            (first..=last).for_each(|row| frame.extend_from_slice(&shades[line(row)]));
            if shrink == 0 {
                pack_from(start, &mut frame);
            }
        }
    }
    *shown = shades;
    frame
}

/// Replaces the shades from `start` on, which are all 0 or 255, with a bit each.
fn pack_from(start: usize, frame: &mut Vec<u8>) {
    let length = (frame.len() - start).div_ceil(8);
    frame.resize(start + 8 * length, 0);
    for index in 0..length {
        let eight = u64::from_le_bytes(std::array::from_fn(|byte| frame[start + 8 * index + byte]));
        // Keeps bit k of byte k; the product sums the bytes into the top one.
        frame[start + index] = ((eight & 0x8040_2010_0804_0201).wrapping_mul(0x0101_0101_0101_0101) >> 56) as u8;
    }
    frame.truncate(start + length);
}
