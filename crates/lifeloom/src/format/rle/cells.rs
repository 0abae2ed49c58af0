//! Decoding RLE's runs into cells.

use super::preamble::Preamble;
use crate::error::{Error, Result};
use crate::format::text::{self, MAX_COORDINATE};
use crate::pattern::{Pattern, PatternBuilder};
use crate::space::Space;

/// Half a gigabyte of bits. Without a limit, a few bytes of RLE could ask for any amount of memory.
const MAX_CELLS: i64 = 1 << 32;

const NO_PATTERN: &str = "this is not a pattern: it is not RLE, and has no CSV header such as `x,y`";

pub(super) fn decode(file: &Preamble, space: &Space, warnings: &mut Vec<String>) -> Result<Pattern> {
    if file.size.is_none() && !is_bare_rle(file) {
        return Err(Error::bad_input(NO_PATTERN));
    }
    let [left, top] = file.corner(space);
    let mut pen = Pen { space, left, x: left, y: top, count: None, population: 0, cells: PatternBuilder::default() };
    for line in &file.data {
        line.text.chars().try_for_each(|symbol| pen.take(symbol)).map_err(|cause| line.error(cause))?;
    }
    match file.data.last() {
        Some(line) if pen.count.is_some() => return Err(line.error("the runs end in a count with no `b`, `o` or `$`")),
        None if file.size != Some([0, 0]) => return Err(Error::bad_input("there is a header, but no cells follow it")),
        Some(_) if !file.closed => warnings.push("the runs do not end in `!`, so the file may be cut short".into()),
        _ => {}
    }
    Ok(pen.cells.finish())
}

/// Whether data with no header is RLE, and not a word such as "box", a list of numbers or a picture.
fn is_bare_rle(file: &Preamble) -> bool {
    let symbols = || file.data.iter().flat_map(|line| line.text.chars()).filter(|symbol| !symbol.is_whitespace());
    let only = |letters: &str| symbols().all(|symbol| symbol.is_ascii_digit() || letters.contains(symbol));
    let has = |letters: &str| symbols().any(|symbol| letters.contains(symbol));
    let plain = only("bo$") && has("o") && (file.closed || has("$123456789"));
    plain || (only("bo$.Axy") && has("oA") && has("$") && file.closed)
}

/// Draws runs as their symbols arrive, since a line may end anywhere, even inside a count.
struct Pen<'a> {
    space: &'a Space,
    left: i64,
    x: i64,
    y: i64,
    count: Option<i64>,
    population: i64,
    cells: PatternBuilder,
}

type Drawn<T> = std::result::Result<T, String>;

impl Pen<'_> {
    fn take(&mut self, symbol: char) -> Drawn<()> {
        match symbol {
            '0'..='9' => {
                let tens = self.count.unwrap_or(0).saturating_mul(10);
                self.count = Some(tens.saturating_add(i64::from(symbol as u8 - b'0')));
            }
            'b' | '.' => self.x = self.after_run(self.x)?,
            'o' | 'A' | 'x' | 'y' => self.draw()?,
            '$' => (self.x, self.y) = (self.left, self.after_run(self.y)?),
            _ if symbol.is_whitespace() => {}
            'B'..='X' => return Err(format!("`{symbol}` is a third state; Lifeloom's cells are `b` or `o`")),
            _ => return Err(format!("{} has no meaning in RLE", text::excerpt(&symbol.to_string()))),
        }
        Ok(())
    }

    /// Uses up the pending count, and gives the coordinate that far on from `start`.
    fn after_run(&mut self, start: i64) -> Drawn<i64> {
        match self.count.take().unwrap_or(1) {
            0 => Err("a run has a count of 0".into()),
            count => {
                let end = start.checked_add(count).filter(|&end| end <= MAX_COORDINATE + 1);
                end.ok_or_else(|| "a run goes past the largest coordinate, 2^61".into())
            }
        }
    }

    fn draw(&mut self) -> Drawn<()> {
        let (start, y, space) = (self.x, self.y, self.space);
        self.x = self.after_run(start)?;
        if let Some(x) = [start, self.x - 1].into_iter().find(|&x| !space.contains([x, y, 0, 0])) {
            return Err(format!("the cell ({x}, {y}) is outside {space}"));
        }
        self.population += self.x - start;
        if self.population > MAX_CELLS {
            return Err("the pattern passes the limit of 2^32 live cells".into());
        }
        self.cells.add_run([start, y, 0, 0], self.x.abs_diff(start));
        Ok(())
    }
}
