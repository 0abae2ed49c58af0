//! Pictures: cells become an image of shades and states, and those become colours.

mod animation;
mod blocks;
mod chart;
mod colours;
mod image;
mod palette;
mod picture;
pub mod scene;
mod shades;
#[cfg(test)]
mod tests;
mod tint;
mod view;

pub use animation::{Animation, write_gif};
pub use colours::Colours;
pub use image::Image;
pub use palette::Palette;
pub use picture::{Picture, indexed_png};
pub use tint::{Rgb, mix};
pub use view::{counted_view, view};
