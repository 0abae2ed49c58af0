//! Drawing, and the clipboard's operations.

use super::lab::Lab;
use super::messages::{Area, MAX_COORDINATE, Point, Transform};
use lifeloom::{Bounds, Cell, Document, Error, Format, Overrides, Pattern, Result, Rule, Space};
use serde_json::{Value, json};

const MAX_STROKE_CELLS: u64 = 1 << 20;
/// Finding the cell under a pixel is slower than naming it.
const MAX_STROKE_PIXELS: u64 = 1 << 15;
const PREVIEW_CELLS: usize = 20_000;
/// A quadtree can hold far more cells than there is time to list.
const MAX_CLIPBOARD_CELLS: u64 = 1 << 26;

impl Lab {
    pub fn stroke(&mut self, points: &[Point], alive: bool, continues: bool) -> Result<()> {
        let Some(&first) = points.first() else { return Ok(()) };
        let segments = || [first].into_iter().chain(points.iter().copied()).zip(points.iter().copied());
        let most = if self.is_scene() { MAX_STROKE_PIXELS } else { MAX_STROKE_CELLS };
        if segments().fold(0, |cells: u64, (from, to)| cells.saturating_add(length(from, to))) > most {
            return Err(Error::bad_input(format!("a stroke has {most} cells at most; zoom in to draw")));
        }
        let path = segments().flat_map(|(from, to)| line(from, to));
        let cells = if self.is_scene() { self.cells_under(path)? } else { path.collect() };
        if cells.is_empty() {
            self.stroking &= continues;
            return Ok(());
        }
        self.edit(continues && self.stroking, |world| world.paint(&cells, alive))?;
        self.stroking = true;
        Ok(())
    }

    fn selected(&self, area: &Bounds) -> Pattern {
        self.world.pattern_in(area).cropped(area)
    }

    /// The selected cells, from (0, 0).
    pub fn lifted(&self, area: &Bounds) -> Result<Pattern> {
        Ok(at_origin(&listable(self.selected(area))?))
    }

    pub fn copy(&self, area: Bounds) -> Result<String> {
        plane_rle(self.lifted(&area)?, self.world.rule())
    }

    pub fn clear(&mut self, area: Bounds) -> Result<()> {
        let cells = self.selected(&area);
        if cells.is_empty() { Ok(()) } else { self.edit(false, |world| world.paint(&cells, false)) }
    }

    /// Returns where the selection is now.
    pub fn transform(&mut self, area: Bounds, how: Transform) -> Result<Area> {
        let old = listable(self.selected(&area))?;
        let ([left, top, ..], [right, bottom, ..]) = (area.min, area.max);
        let (new, area) = match how {
            Transform::FlipX => (old.flipped(0).translated([left + right, 0, 0, 0]), area),
            Transform::FlipY => (old.flipped(1).translated([0, top + bottom, 0, 0]), area),
            Transform::Rotate => {
                // Rounding towards zero makes four turns come back to the same place.
                let shift = ((right - left) - (bottom - top)) / 2;
                let [x, y] = [left + shift, top - shift];
                let turned = Bounds { min: [x, y, 0, 0], max: [x + bottom - top, y + right - left, 0, 0] };
                (old.rotated().translated([x + bottom, y - left, 0, 0]), turned)
            }
        };
        self.edit(false, |world| world.paint(&old, false).and_then(|()| world.paint(&new, true)))?;
        Ok(area.into())
    }

    /// Returns the box of the pasted cells.
    pub fn paste(&mut self, text: &str, at: Point, turns: i64, flipped: bool) -> Result<Option<Area>> {
        let cells = clipboard(text, self.world.rule())?;
        let cells = if flipped { cells.flipped(0) } else { cells };
        let cells = at_origin(&(0..turns.rem_euclid(4)).fold(cells, |cells, _| cells.rotated())).translated(at.cell());
        let Some(bounds) = cells.bounds() else { return Ok(None) };
        self.edit(false, |world| world.paint(&cells, true))?;
        Ok(Some(bounds.into()))
    }
}

pub fn preview(text: &str, rule: &Rule) -> Result<Value> {
    let cells = clipboard(text, rule)?;
    let size = cells.bounds().map_or([0, 0], |bounds| [bounds.side(0), bounds.side(1)]);
    Ok(json!({ "size": size, "cells": cells.cells().take(PREVIEW_CELLS).map(Point::clamped).collect::<Vec<_>>() }))
}

/// The cells in `text`, from (0, 0). Its own rule and space do not matter.
fn clipboard(text: &str, rule: &Rule) -> Result<Pattern> {
    let mut overrides = Overrides::default();
    (overrides.rule, overrides.space) = (Some(rule.clone()), Some(Space::plane()));
    Ok(at_origin(&listable(Document::read(text.as_bytes(), &overrides)?.pattern)?))
}

pub fn listable(cells: Pattern) -> Result<Pattern> {
    let is_far = |cell: Cell| cell.iter().any(|at| !(-MAX_COORDINATE..=MAX_COORDINATE).contains(at));
    if cells.population() > MAX_CLIPBOARD_CELLS.into()
        || cells.bounds().is_some_and(|it| is_far(it.min) || is_far(it.max))
    {
        let limits = format!("{MAX_CLIPBOARD_CELLS} live cells, within 2^52 of the origin");
        return Err(Error::bad_input(format!("a selection has at most {limits}; save and open a file instead")));
    }
    Ok(cells)
}

pub fn plane_rle(cells: Pattern, rule: &Rule) -> Result<String> {
    let mut rle = Vec::new();
    Document::new(cells, rule.clone(), Space::plane()).write(Format::Rle, &mut rle)?;
    Ok(String::from_utf8_lossy(&rle).into_owned())
}

pub fn at_origin(cells: &Pattern) -> Pattern {
    cells.bounds().map_or_else(Pattern::default, |bounds| cells.translated(bounds.min.map(|at| -at)))
}

fn length(Point(from): Point, Point(to): Point) -> u64 {
    from[0].abs_diff(to[0]).max(from[1].abs_diff(to[1]))
}

/// The cells nearest to a straight line, with both ends and no gaps.
fn line(from: Point, to: Point) -> impl Iterator<Item = Cell> {
    let (steps, from, to) = (length(from, to).max(1) as i64, from.cell(), to.cell());
    let along = move |step: i64, axis: usize| (2 * step * (to[axis] - from[axis]) + steps).div_euclid(2 * steps);
    (0..=steps).map(move |step| std::array::from_fn(|axis| from[axis] + along(step, axis)))
}
