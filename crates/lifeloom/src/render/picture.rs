//! The size and colours of a picture, and still pictures as PNG.

use super::chart::{Chart, Extent};
use super::palette::{Palette, colour_index};
use super::shades::{Window, shades};
use crate::error::{Error, Result};
use crate::geometry::Bounds;
use crate::{Pattern, Space, World};

/// With no scale given, small fields are enlarged towards this many pixels a side.
const COMFORTABLE_SIDE: u64 = 1024;
const LARGEST_DEFAULT_SCALE: u64 = 16;
/// With no scale given, a still picture is shrunk to at most this many pixels a side.
const STILL_SIDE: u64 = 2048;
/// GIF's own limit.
const MAX_SIDE: u64 = u16::MAX as u64;
const MAX_PIXELS: u64 = 16384 * 16384;

/// How to draw a world: the whole of a finite space, or the pattern's bounds in an unbounded one.
/// The cells that differ from the background take the live colour.
#[derive(Clone, Debug, Default)]
pub struct Picture {
    scale: Option<u32>,
    pub(super) palette: Palette,
}

/// A window, and the pixels along the side of each of its blocks.
pub(super) struct Layout {
    pub chart: Chart,
    pub window: Window,
    pub scale: usize,
}

impl Picture {
    /// Draws each cell `pixels` wide. By default, small fields are enlarged and large ones shrunk into shades.
    #[must_use]
    pub fn scale(mut self, pixels: u32) -> Self {
        self.scale = Some(pixels);
        self
    }

    /// Sets the colours.
    #[must_use]
    pub fn palette(mut self, palette: Palette) -> Self {
        self.palette = palette;
        self
    }

    /// Refuses a space that cannot be drawn this way, so that a caller can find out before a long run.
    pub fn check(&self, space: &Space) -> Result<()> {
        if space.dimensions() > 2 {
            return Err(Error::bad_input(format!("pictures show 1 or 2 dimensions, not {}", space.dimensions())));
        }
        self.layout(whole(space).as_ref(), STILL_SIDE).map(drop)
    }

    /// The world as a PNG file.
    pub fn png(&self, world: &World) -> Result<Vec<u8>> {
        self.check(world.space())?;
        let pattern = world.pattern();
        let layout = self.layout(shown(world.space(), &pattern).as_ref(), STILL_SIDE)?;
        let pixels = pixels(&shades(&pattern, &layout.chart, &layout.window), layout.window.columns(), layout.scale);
        indexed_png(layout.size(), self.palette.table(), &pixels)
    }

    /// Lays out `extent`, or one empty cell. With no scale given, no side passes `side` pixels.
    pub(super) fn layout(&self, extent: Option<&Extent>, side: u64) -> Result<Layout> {
        let chart = extent.map(Chart::holding).unwrap_or_default();
        let bounds = extent.map_or(Bounds { min: [0; 4], max: [0; 4] }, |extent| chart.bounds(extent));
        let Some(scale) = self.scale else {
            let window = Window::fitting(bounds, side);
            let scale = (COMFORTABLE_SIDE / window.blocks(0).max(window.blocks(1))).clamp(1, LARGEST_DEFAULT_SCALE);
            return Ok(Layout { chart, window, scale: scale as usize });
        };
        if scale == 0 {
            return Err(Error::bad_input("a picture's scale is its pixels for each cell, and must be 1 or more"));
        }
        let [width, height] = [0, 1].map(|axis| u128::from(bounds.side(axis)) * u128::from(scale));
        if width.max(height) > MAX_SIDE.into() || width * height > MAX_PIXELS.into() {
            let size = if chart.unit == 0 { format!("{width}x{height}") } else { "over 2^40".into() };
            return Err(Error::bad_input(format!(
                "at scale {scale} the picture would be {size} pixels, and the most is {MAX_SIDE} a side \
                 and {MAX_PIXELS} in all; lower the scale, or leave it out to have the field shrunk to fit"
            )));
        }
        Ok(Layout { chart, window: Window { bounds, shrink: 0 }, scale: scale as usize })
    }
}

impl Layout {
    /// The width and height in pixels.
    pub fn size(&self) -> (u16, u16) {
        ((self.window.columns() * self.scale) as u16, (self.window.rows() * self.scale) as u16)
    }
}

/// A PNG file of `pixels`, which index the red, green and blue bytes of `colours`.
pub(crate) fn indexed_png((width, height): (u16, u16), colours: Vec<u8>, pixels: &[u8]) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width.into(), height.into());
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(colours);
    // Filters predict gradients, and only add noise to palette indices.
    encoder.set_filter(png::Filter::NoFilter);
    let written = encoder.write_header().and_then(|mut writer| {
        writer.write_image_data(pixels)?;
        writer.finish()
    });
    written.map_err(|cause| Error::system(format!("cannot encode the PNG: {cause}")))?;
    Ok(file)
}

/// The cells that a picture of `pattern` must show.
pub(super) fn shown(space: &Space, pattern: &Pattern) -> Option<Extent> {
    whole(space).or_else(|| Some(Extent(pattern.exact_bounds()?.map(|[x, y, ..]| [x, y]))))
}

fn whole(space: &Space) -> Option<Extent> {
    space.bounds().map(|Bounds { min, max }| Extent([min, max].map(|[x, y, ..]| [x.into(), y.into()])))
}

/// A grid of shades as colour indices, each repeated in a square of side `scale`.
pub(super) fn pixels(shades: &[u8], columns: usize, scale: usize) -> Vec<u8> {
    let mut pixels = Vec::with_capacity(shades.len() * scale * scale);
    for row in shades.chunks(columns) {
        let start = pixels.len();
        pixels.extend(row.iter().flat_map(|&shade| std::iter::repeat_n(colour_index(shade), scale)));
        for _ in 1..scale {
            pixels.extend_from_within(start..start + columns * scale);
        }
    }
    pixels
}
