//! CSV: a header that names the axes, then one cell a row.

use super::text::{self, Line};
use super::{Document, Overrides};
use crate::error::{Error, Result};
use crate::pattern::PatternBuilder;
use crate::{Cell, Space};
use std::io::{self, Write};

const AXES: [&str; 4] = ["x", "y", "z", "w"];

/// The row that names the axes.
pub(super) struct Header {
    line: usize,
    separator: char,
    dimensions: usize,
}

impl Header {
    pub fn parse(line: Line) -> Option<Self> {
        if !line.text.trim_start_matches('"').starts_with(['x', 'X']) {
            return None;
        }
        [',', ';', '\t'].into_iter().find_map(|separator| {
            let names: Vec<&str> = fields(line.text, separator).collect();
            let named = names.iter().zip(AXES).filter(|(name, axis)| name.eq_ignore_ascii_case(axis)).count();
            (named == names.len()).then_some(Self { line: line.number, separator, dimensions: named })
        })
    }

    fn cell(&self, row: Line) -> Result<Cell> {
        let found = fields(row.text, self.separator).count();
        if found != self.dimensions {
            let (row_text, wanted) = (text::excerpt(row.text), self.dimensions);
            return Err(row.error(format!("the header has {wanted} columns, but {row_text} has {found}")));
        }
        let mut cell = [0; 4];
        for (at, field) in cell.iter_mut().zip(fields(row.text, self.separator)) {
            // Tools that hold coordinates as floats write `3.0`.
            *at = text::coordinate(field.strip_suffix(".0").unwrap_or(field)).map_err(|cause| row.error(cause))?;
        }
        Ok(cell)
    }
}

/// A row's fields, less a spreadsheet's empty last columns. No number holds a separator, so quotes only wrap.
fn fields(row: &str, separator: char) -> impl Iterator<Item = &str> {
    let row = row.trim_end_matches(|c: char| c == separator || c == '"' || c.is_whitespace());
    row.split(separator).map(|field| field.trim().trim_matches('"').trim())
}

pub(super) fn read(text: &str, header: &Header, overrides: &Overrides) -> Result<Document> {
    let space = match (&overrides.space, header.dimensions) {
        (Some(space), _) => space.clone(),
        (None, 2) => Space::plane(),
        (None, dimensions) => format!("open:{dimensions}").parse()?,
    };
    if space.dimensions() != header.dimensions {
        let (found, wanted) = (AXES[..header.dimensions].join(","), AXES[..space.dimensions()].join(","));
        return Err(Error::bad_input(format!("the columns are {found}, but {space} needs {wanted}")));
    }
    let mut cells = PatternBuilder::default();
    for row in text::lines(text) {
        let is_blank = || fields(row.text, header.separator).all(str::is_empty);
        if row.number < header.line && header.cell(row).is_ok() {
            return Err(row.error(format!("a cell comes before the header on line {}", header.line)));
        } else if row.number > header.line && !row.text.starts_with('#') && !is_blank() {
            let cell = header.cell(row)?;
            if !space.contains(cell) {
                return Err(row.error(format!("the cell {} is outside {space}", text::excerpt(row.text))));
            }
            cells.add_cell(cell);
        }
    }
    Ok(Document::new(cells.finish(), overrides.rule_or_default()?, space))
}

pub(super) fn write(document: &Document, out: &mut impl Write) -> io::Result<()> {
    let dimensions = document.space.dimensions();
    writeln!(out, "{}", AXES[..dimensions].join(","))?;
    for cell in document.pattern.cells() {
        for at in &cell[..dimensions - 1] {
            write!(out, "{at},")?;
        }
        writeln!(out, "{}", cell[dimensions - 1])?;
    }
    Ok(())
}
