//! Golly's names for bounded grids, such as `:T64,64`, and its centred coordinates.

use super::{Edges, Space};
use crate::error::{Error, Result};

impl Space {
    pub(crate) fn from_golly_suffix(suffix: &str) -> Result<Self> {
        let refuse = |why: &str| Error::bad_input(format!("cannot use the Golly grid `{suffix}`: {why}"));
        let grid = suffix.trim_start_matches(':').replace(char::is_whitespace, "").to_ascii_uppercase();
        let (kind, size) = match grid.split_at_checked(1) {
            Some(("T", size)) if size.contains(['+', '-']) => return Err(refuse("a shifted torus is not supported")),
            Some(("T", size)) => ("torus", size),
            Some(("P", size)) => ("box", size),
            _ => return Err(refuse("the supported grids are written like :T64,48 (torus) and :P64,48 (box)")),
        };
        let (width, height) = size.split_once(',').unwrap_or((size, size));
        match [width, height].map(str::parse::<u64>) {
            [Ok(0), Ok(0)] => Ok(Self::plane()),
            [Ok(0), Ok(_)] | [Ok(_), Ok(0)] => Err(refuse("a grid with one unbounded side is not supported")),
            [Ok(width), Ok(height)] => format!("{kind}:{width}x{height}").parse(),
            _ => Err(refuse("its size is a width and a height, as in :T64,48")),
        }
    }

    /// The suffix of a two-dimensional space. The plane has none.
    pub(crate) fn golly_suffix(&self) -> String {
        match (self.golly_sides(), self.edges) {
            ([0, 0], _) => String::new(),
            ([width, height], Edges::Walled) => format!(":P{width},{height}"),
            ([width, height], Edges::Wrapped) => format!(":T{width},{height}"),
        }
    }

    /// The width and the height, with 0 for unbounded.
    pub(crate) fn golly_sides(&self) -> [i64; 2] {
        [0, 1].map(|axis| self.sides[axis].unwrap_or(0))
    }

    /// The cell that Golly calls (0, 0).
    pub(crate) fn golly_origin(&self) -> [i64; 2] {
        self.golly_sides().map(|side| side / 2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suffixes_name_spaces() {
        for (suffix, name) in
            [(":T7,5", "torus:7x5"), (":t10", "torus:10x10"), (":P3, 4", "box:3x4"), (":P0,0", "plane")]
        {
            assert_eq!(suffix.parse::<Space>().unwrap().to_string(), name);
        }
        for suffix in [":", ":T", ":T4+1,4", ":T4,+4", ":K4*,4", ":T0,4", ":P4,4,4", ":é"] {
            assert!(suffix.parse::<Space>().unwrap_err().to_string().contains("Golly grid"), "{suffix}");
        }
    }
}
