//! Turns snapshots into frames that hold only what changed.

use crate::messages::Viewport;
use crate::scene::SceneSnapshot;
use lifeloom_core::pattern::Pattern;
use lifeloom_core::render::{Colours, Image, scene, view};
use serde_json::{Value, json};
use std::sync::Arc;

/// The blocks along a patch's side. A multiple of 8, so that the rows of most patches pack into whole bytes.
const PATCH_SIDE: usize = 64;

/// How a patch holds its blocks.
#[derive(Clone, Copy)]
enum Packing {
    Shades = 0,
    Bits = 1,
    ShadesThenStates = 2,
}

/// What a frame is made from. It is quick to take, and the world can go on while it is painted.
pub struct Snapshot {
    pub(crate) status: Value,
    pub(crate) visible: Option<Visible>,
    pub(crate) colours: Arc<Colours>,
    /// Whether the page has asked for a view, or the colours have changed, since the last snapshot.
    pub(crate) fresh: bool,
}

pub enum Visible {
    /// The viewport, and at least the cells in it.
    Squares(Viewport, Pattern),
    /// The viewport, and its blocks as the engine counted them.
    Blocks(Viewport, Image),
    Scene(Box<SceneSnapshot>),
}

impl Visible {
    fn viewport(&self) -> Viewport {
        match self {
            Self::Squares(viewport, _) | Self::Blocks(viewport, _) => *viewport,
            Self::Scene(scene) => scene.screen,
        }
    }

    fn draw(&self, colours: &Colours) -> Image {
        match self {
            Self::Squares(seen, cells) => view(cells, colours, [seen.x, seen.y], seen.size(), seen.shrink),
            Self::Blocks(_, image) => image.clone(),
            Self::Scene(scene) => scene.draw(colours),
        }
    }
}

/// Paints the frames of one page, which must get every one of them, in order.
#[derive(Default)]
pub struct Painter {
    /// The blocks that the page has.
    shown: Image,
}

impl Painter {
    pub fn paint(&mut self, Snapshot { status, visible, colours, fresh }: Snapshot) -> Vec<u8> {
        let viewport = visible.as_ref().map(Visible::viewport);
        let table = (fresh && matches!(visible, Some(Visible::Scene(_)))).then(|| scene::colours(&colours));
        let header = json!({ "status": status, "viewport": viewport, "fresh": fresh, "colours": table }).to_string();
        let mut frame = [&(header.len() as u32).to_le_bytes(), header.as_bytes()].concat();
        if let Some(visible) = visible {
            let image = visible.draw(&colours);
            if fresh || self.shown.shades.is_empty() {
                self.shown = Image { shades: vec![0; image.shades.len()], states: vec![0; image.states.len()] };
            }
            self.add_patches(&visible, &image, &mut frame);
            self.shown = image;
        }
        frame
    }

    /// Of each square of blocks, adds the rows from the first that has changed to the last.
    fn add_patches(&self, visible: &Visible, image: &Image, frame: &mut Vec<u8>) {
        let Viewport { columns, rows, shrink, .. } = visible.viewport();
        let packing = match visible {
            _ if !image.states.is_empty() => Packing::ShadesThenStates,
            Visible::Squares(..) if shrink == 0 => Packing::Bits,
            _ => Packing::Shades,
        };
        for top in (0..rows).step_by(PATCH_SIDE) {
            for left in (0..columns).step_by(PATCH_SIDE) {
                let width = PATCH_SIDE.min(columns - left);
                let line = |row: usize| row * columns + left..row * columns + left + width;
                let has_changed = |&row: &usize| image.differs_from(&self.shown, line(row));
                let mut changed = (top..rows.min(top + PATCH_SIDE)).filter(has_changed);
                let Some(first) = changed.next() else { continue };
                let last = changed.next_back().unwrap_or(first);
                frame.extend([left, first].map(|at| (at as u16).to_le_bytes()).as_flattened());
                frame.extend([width as u8, (last - first + 1) as u8, packing as u8]);
                let start = frame.len();
                let mut add = |layer: &[u8]| (first..=last).for_each(|row| frame.extend_from_slice(&layer[line(row)]));
                add(&image.shades);
                match packing {
                    Packing::Shades => {}
                    Packing::Bits => pack_from(start, frame),
                    Packing::ShadesThenStates => add(&image.states),
                }
            }
        }
    }
}

/// Replaces the shades from `start` on, which are all 0 or 255, with a bit each.
fn pack_from(start: usize, frame: &mut Vec<u8>) {
    /// Bit k of byte k.
    const DIAGONAL: u64 = 0x8040_2010_0804_0201;
    /// Multiplying by this sums all the bytes into the top one.
    const ONE_IN_EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    let length = (frame.len() - start).div_ceil(8);
    frame.resize(start + 8 * length, 0);
    for index in 0..length {
        let eight = u64::from_le_bytes(std::array::from_fn(|byte| frame[start + 8 * index + byte]));
        frame[start + index] = ((eight & DIAGONAL).wrapping_mul(ONE_IN_EACH_BYTE) >> 56) as u8;
    }
    frame.truncate(start + length);
}
