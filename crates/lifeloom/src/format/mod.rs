//! Pattern files. Every format is read into one [`Document`], and written from one.

mod csv;
mod document;
mod output;
mod overrides;
mod rle;
#[cfg(test)]
mod tests;
mod text;

pub use document::Document;
pub use output::OutputFile;
pub use overrides::Overrides;

use crate::error::{Error, Result};
use crate::{Rule, Space};

/// A format that a [`Document`] can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Golly's run-length encoding, with the rule, the space and the generation.
    Rle,
    /// One cell a row, and nothing else.
    Csv,
}

impl Format {
    /// The format that a file name's extension, such as `rle`, stands for.
    pub fn from_extension(extension: &str) -> Option<Self> {
        match extension.to_ascii_lowercase().as_str() {
            "rle" => Some(Self::Rle),
            "csv" => Some(Self::Csv),
            _ => None,
        }
    }

    /// Refuses a space whose cells this format cannot hold.
    pub fn check(self, space: &Space) -> Result<()> {
        if self == Self::Rle && space.dimensions() != 2 {
            return Err(Error::bad_input(format!("RLE is two-dimensional, and {space} is not; write a .csv file")));
        }
        Ok(())
    }
}

/// Reads the bytes of a `.loom` file, in any encoding that a pattern file may have.
pub fn read_rule(bytes: &[u8]) -> Result<Rule> {
    Rule::parse(&text::decode(bytes)?)
}

/// Reads a file of any format, which its content tells.
fn read(bytes: &[u8], overrides: &Overrides) -> Result<Document> {
    const UNREAD: [(&[u8], &str); 7] = [
        (b"\x1f\x8b", "a gzip file"),
        (b"PK\x03\x04", "a zip file"),
        (b"[M2]", "a macrocell file"),
        (b"#Life 1.0", "a Life 1.05 or 1.06 file"),
        (b"#MCell", "an MCell file"),
        (b"3D version", "an RLE3 file"),
        (b"!Name", "a plaintext (.cells) file"),
    ];
    if let Some((_, kind)) = UNREAD.iter().find(|(magic, _)| bytes.starts_with(magic)) {
        return Err(Error::bad_input(format!("this is {kind}; Lifeloom reads RLE and CSV")));
    }
    let text = text::decode(bytes)?;
    let mut preamble = text::lines(&text).take_while(|line| !rle::is_header(line.text));
    match preamble.find_map(csv::Header::parse) {
        Some(header) => csv::read(&text, &header, overrides),
        None => rle::read(&text, overrides),
    }
}
