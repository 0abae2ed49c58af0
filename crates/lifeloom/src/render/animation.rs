//! Animated GIFs.
//!
//! A GIF starts with its size, which in an unbounded space is known only after the last frame. So each
//! frame's shades wait in a temporary file, in a window of their own, and are reframed at the end.

use super::chart::{Chart, Extent};
use super::picture::{Layout, Picture, pixels, shown};
use super::shades::{Window, reframed, shades};
use crate::World;
use crate::error::{Error, Result};
use flate2::{Compression, read::DeflateDecoder, write::DeflateEncoder};
use num_bigint::BigUint;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::ops::Range;

/// With no scale given, frames are shrunk to at most this many pixels a side.
const FRAME_SIDE: u64 = 1024;
const DEFAULT_FRAMES: u32 = 300;
const FRAME_CENTISECONDS: u16 = 4;
const LAST_FRAME_CENTISECONDS: u16 = 100;

/// A looping GIF, built a frame at a time. The frames wait on disk, not in memory.
#[derive(Debug)]
pub struct Animation {
    picture: Picture,
    /// The union of what the frames show.
    extent: Option<Extent>,
    /// Each frame's window, or `None` if it has nothing to show.
    windows: Vec<Option<(Chart, Window)>>,
    spool: DeflateEncoder<File>,
}

impl Animation {
    /// An animation of `world`'s space, with no frames yet.
    pub fn new(picture: &Picture, world: &World) -> Result<Self> {
        picture.check(world.space())?;
        let spool = DeflateEncoder::new(tempfile::tempfile().map_err(spool_error)?, Compression::fast());
        Ok(Self { picture: picture.clone(), extent: None, windows: Vec::new(), spool })
    }

    /// The generations between frames that show a run in about 300 frames at most.
    /// It is odd, since an even step would make everything of period 2 look still.
    pub fn default_frame_step(generations: &BigUint) -> BigUint {
        ((generations + (DEFAULT_FRAMES - 1)) / DEFAULT_FRAMES) | BigUint::from(1_u8)
    }

    /// Adds the world as it is now.
    pub fn add_frame(&mut self, world: &World) -> Result<()> {
        self.picture.check(world.space())?;
        let pattern = world.pattern();
        let Some(extent) = shown(world.space(), &pattern) else {
            self.windows.push(None);
            return Ok(());
        };
        let union = self.extent.as_ref().unwrap_or(&extent).union(&extent);
        let Layout { chart, window, .. } = self.picture.layout(Some(&union), FRAME_SIDE)?;
        let window = Window { bounds: chart.bounds(&extent), ..window };
        self.spool.write_all(&shades(&pattern, &chart, &window)).map_err(spool_error)?;
        self.extent = Some(union);
        self.windows.push(Some((chart, window)));
        Ok(())
    }

    /// Writes the GIF.
    pub fn finish(self, output: impl Write) -> Result<()> {
        if self.windows.is_empty() {
            return Err(Error::bad_input("an animation needs at least one frame"));
        }
        let layout = self.picture.layout(self.extent.as_ref(), FRAME_SIDE)?;
        let mut file = self.spool.finish().map_err(spool_error)?;
        file.rewind().map_err(spool_error)?;
        let mut spool = DeflateDecoder::new(file);

        let (width, height) = layout.size();
        let mut gif = gif::Encoder::new(output, width, height, &self.picture.palette.table()).map_err(gif_error)?;
        gif.set_repeat(gif::Repeat::Infinite).map_err(gif_error)?;
        let mut previous = None;
        for (index, window) in self.windows.iter().enumerate() {
            let current = read_shades(&mut spool, window.as_ref(), &layout).map_err(spool_error)?;
            let mut frame = changed_rows_frame(previous.as_deref(), &current, &layout);
            frame.delay = if index + 1 == self.windows.len() { LAST_FRAME_CENTISECONDS } else { FRAME_CENTISECONDS };
            gif.write_frame(&frame).map_err(gif_error)?;
            previous = Some(current);
        }
        gif.into_inner().map_err(gif_error)?.flush().map_err(gif_error)
    }
}

fn read_shades(spool: &mut impl Read, stored: Option<&(Chart, Window)>, layout: &Layout) -> io::Result<Vec<u8>> {
    let wanted = &layout.window;
    let Some((chart, stored)) = stored else { return Ok(vec![0; wanted.columns() * wanted.rows()]) };
    let mut shades = vec![0; stored.columns() * stored.rows()];
    spool.read_exact(&mut shades)?;
    Ok(reframed(shades, (chart, stored), (&layout.chart, wanted)))
}

/// A frame that repaints only the band of rows in which something changed.
fn changed_rows_frame(previous: Option<&[u8]>, current: &[u8], layout: &Layout) -> gif::Frame<'static> {
    let (columns, scale) = (layout.window.columns(), layout.scale);
    let cells = |rows: Range<usize>| rows.start * columns..rows.end * columns;
    let differs = |&row: &usize| previous.is_none_or(|old| old[cells(row..row + 1)] != current[cells(row..row + 1)]);
    let mut changed = (0..layout.window.rows()).filter(differs);
    let first = changed.next().unwrap_or(0);
    let band = first..changed.next_back().unwrap_or(first) + 1;
    gif::Frame {
        top: (first * scale) as u16,
        width: layout.size().0,
        height: (band.len() * scale) as u16,
        dispose: gif::DisposalMethod::Keep,
        buffer: pixels(&current[cells(band)], columns, scale).into(),
        ..gif::Frame::default()
    }
}

fn spool_error(cause: io::Error) -> Error {
    Error::system(format!("cannot keep the animation's frames in {}: {cause}", std::env::temp_dir().display()))
}

fn gif_error(cause: impl std::fmt::Display) -> Error {
    Error::system(format!("cannot write the GIF: {cause}"))
}
