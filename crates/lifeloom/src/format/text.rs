//! From a file's bytes to numbered lines.

use crate::error::{Error, Result};
use std::borrow::Cow;
use std::fmt::Display;

/// Decodes UTF-8, marked UTF-16 or Latin-1, and makes every line end `\n`.
pub(super) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let text: Cow<str> = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes).into(),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes).into(),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => match std::str::from_utf8(rest) {
            Ok(text) => text.into(),
            Err(_) => rest.iter().copied().map(char::from).collect(),
        },
    };
    if text.contains('\0') {
        return Err(Error::bad_input("this is a binary file, not text"));
    }
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
    String::from_utf16_lossy(&units)
}

/// A line with the spaces round it removed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl Line<'_> {
    pub fn error(&self, cause: impl Display) -> Error {
        Error::bad_input(format!("line {}: {cause}", self.number))
    }
}

/// The lines that are not blank.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    text.lines().zip(1..).map(|(text, number)| Line { number, text: text.trim() }).filter(|line| !line.text.is_empty())
}

/// The start of `text`, safe to show on a terminal.
pub(super) fn excerpt(text: &str) -> String {
    let mut shown: String = text.chars().take(40).map(|c| if c.is_control() { ' ' } else { c }).collect();
    if text.chars().nth(40).is_some() {
        shown.push('…');
    }
    format!("`{shown}`")
}

/// The farthest a file's cell may be from the origin. It leaves room to add two coordinates.
pub(super) const MAX_COORDINATE: i64 = 1 << 61;

/// Parses a whole number within [`MAX_COORDINATE`].
pub(super) fn coordinate(text: &str) -> std::result::Result<i64, String> {
    let parsed = text.trim().parse().ok().filter(|at| (-MAX_COORDINATE..=MAX_COORDINATE).contains(at));
    parsed.ok_or_else(|| format!("{} is not a whole number from -2^61 to 2^61", excerpt(text)))
}
