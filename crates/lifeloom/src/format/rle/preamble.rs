//! Everything in an RLE file but its cells: the header and the `#` lines.

use super::{RULE_COMMENT, RULE_IN_COMMENT};
use crate::error::{Error, Result};
use crate::format::text::{self, Line};
use crate::format::{Format, Overrides, overrides::split_grid};
use crate::{Rule, Space};
use num_bigint::BigUint;

/// Parsing a number takes time quadratic in its length.
const MAX_GENERATION_DIGITS: usize = 100_000;

#[derive(Default)]
pub(super) struct Preamble<'a> {
    /// The header's width and height, if there is a header.
    pub size: Option<[i64; 2]>,
    /// The top-left corner, in Golly's coordinates.
    position: Option<[i64; 2]>,
    /// The rule string, with any grid suffix.
    rule: Option<Line<'a>>,
    rule_comment: Vec<&'a str>,
    pub generation: BigUint,
    pub name: Option<String>,
    pub author: Option<String>,
    pub comments: Vec<String>,
    /// The lines of runs, without the closing `!`.
    pub data: Vec<Line<'a>>,
    /// Whether the `!` is there.
    pub closed: bool,
}

pub(in crate::format) fn is_header(line: &str) -> bool {
    value_of("x", line).is_some()
}

/// What follows `key =` at the start of `text`.
fn value_of<'a>(key: &str, text: &'a str) -> Option<&'a str> {
    let (found, rest) = text.trim_start().split_at_checked(key.len())?;
    rest.trim_start().strip_prefix('=').filter(|_| found.eq_ignore_ascii_case(key)).map(str::trim)
}

impl<'a> Preamble<'a> {
    pub fn scan(text: &'a str) -> Result<Self> {
        let mut this = Self::default();
        for line in text::lines(text) {
            if this.closed {
                this.comments.push(line.text.strip_prefix("#C ").unwrap_or(line.text).into());
            } else if line.text.starts_with('#') {
                this.hash_line(line)?;
            } else if is_header(line.text) {
                this.header(line)?;
            } else if let Some((runs, after)) = line.text.split_once('!') {
                this.data.push(Line { text: runs, ..line });
                this.comments.extend((!after.is_empty()).then(|| after.trim().into()));
                this.closed = true;
            } else {
                this.data.push(line);
            }
        }
        Ok(this)
    }

    fn header(&mut self, line: Line<'a>) -> Result<()> {
        if self.size.is_some() {
            return Err(line.error("a second header; a file holds one pattern"));
        }
        let malformed =
            || line.error(format!("{} is not like `x = 3, y = 3, rule = B3/S23`", text::excerpt(line.text)));
        let mut parts = line.text.splitn(3, ',');
        let mut side = |key| {
            let value = parts.next().and_then(|part| value_of(key, part));
            value.and_then(|value| text::coordinate(value).ok()).ok_or_else(malformed)
        };
        self.size = Some([side("x")?, side("y")?]);
        if let Some(rest) = parts.next().filter(|rest| !rest.is_empty()) {
            self.rule = Some(Line { text: value_of("rule", rest).ok_or_else(malformed)?, ..line });
        }
        Ok(())
    }

    fn hash_line(&mut self, line: Line<'a>) -> Result<()> {
        let (tag, rest) = line.text.split_once(char::is_whitespace).unwrap_or((line.text, ""));
        let rest = rest.trim_start();
        match (tag, rest.strip_prefix(RULE_COMMENT)) {
            _ if tag.eq_ignore_ascii_case("#CXRLE") => self.extension(rest).map_err(|cause| line.error(cause))?,
            ("#C" | "#c", Some(part)) => self.rule_comment.push(part.trim_start()),
            ("#N" | "#n", _) if self.name.is_none() => self.name = Some(rest.into()),
            ("#O" | "#o", _) if self.author.is_none() => self.author = Some(rest.into()),
            ("#r", _) => self.rule = self.rule.or(Some(Line { text: rest, ..line })),
            ("#C" | "#c" | "#D" | "#N" | "#O" | "#", _) => self.comments.push(rest.into()),
            _ => self.comments.push(line.text[1..].into()),
        }
        Ok(())
    }

    /// Reads `Pos=x,y Gen=g`.
    fn extension(&mut self, text: &str) -> std::result::Result<(), String> {
        let packed = text.to_ascii_lowercase().replace(char::is_whitespace, "");
        let value = |key| packed.split_once(key).and_then(|(_, rest)| rest.split("pos=").next()?.split("gen=").next());
        if let Some(position) = value("pos=") {
            let (x, y) = position.split_once(',').ok_or("Pos needs two numbers, as in Pos=-3,5")?;
            self.position = Some([text::coordinate(x)?, text::coordinate(y)?]);
        }
        if let Some(digits) = value("gen=") {
            let parsed = (digits.len() <= MAX_GENERATION_DIGITS).then(|| digits.replace(',', "").parse().ok());
            self.generation = parsed.flatten().ok_or(format!("{} is not a generation", text::excerpt(digits)))?;
        }
        Ok(())
    }

    pub fn rule(&self, overrides: &Overrides, warnings: &mut Vec<String>) -> Result<Rule> {
        if let Some(rule) = &overrides.rule {
            return Ok(rule.clone());
        }
        let commented = (!self.rule_comment.is_empty()).then(|| Rule::parse(&self.rule_comment.join(" ")));
        let stated = match self.rule.map(|line| (line, split_grid(line.text).0)) {
            None | Some((_, "")) => overrides.rule_or_default()?,
            Some((line, name)) if name.eq_ignore_ascii_case(RULE_IN_COMMENT) => {
                let missing =
                    || line.error(format!("the rule belongs in `#C {RULE_COMMENT}` lines, but there are none"));
                return commented.ok_or_else(missing)?;
            }
            Some((line, name)) => Rule::parse(name).map_err(|cause| line.error(cause))?,
        };
        // An editor that knows nothing of the comment may have changed the header.
        match commented {
            Some(Ok(rule)) if rule.golly().is_some() && rule.golly() == stated.golly() => return Ok(rule),
            Some(_) => warnings.push(format!("the `{RULE_COMMENT}` comment disagrees with the header; using {stated}")),
            None => {}
        }
        Ok(stated)
    }

    pub fn space(&self, overrides: &Overrides) -> Result<Space> {
        let grid = self.rule.and_then(|line| Some((line, split_grid(line.text).1?)));
        let space = match (&overrides.space, grid) {
            (Some(space), _) => space.clone(),
            (None, Some((line, suffix))) => suffix.parse().map_err(|cause| line.error(cause))?,
            (None, None) => Space::plane(),
        };
        let flat = |_| Error::bad_input(format!("an RLE pattern is two-dimensional, and {space} is not"));
        Format::Rle.check(&space).map_err(flat)?;
        Ok(space)
    }

    /// The cell of `space` where the runs start.
    pub fn corner(&self, space: &Space) -> [i64; 2] {
        let (sides, origin) = (space.golly_sides(), space.golly_origin());
        let size = self.size.unwrap_or_default();
        let fits = |axis: usize| size[axis] > 0 && (sides[axis] == 0 || size[axis] <= sides[axis]);
        match self.position {
            Some(position) => [0, 1].map(|axis| origin[axis] + position[axis]),
            None if sides != [0, 0] && fits(0) && fits(1) => [0, 1].map(|axis| origin[axis] - size[axis] / 2),
            None => [0, 0],
        }
    }
}
