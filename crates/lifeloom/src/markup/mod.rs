//! Text for reports: numbers, shell words, tables for a terminal, CSV and web pages.

mod page;

pub(crate) use page::{Page, escaped, picture};

use serde_json::Value;

/// Such as `1,234,567`.
pub(crate) fn grouped(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

pub(crate) fn shell_word(text: &str) -> String {
    let is_plain = text.chars().all(|letter| letter.is_ascii_alphanumeric() || "/-_.,:+".contains(letter));
    if is_plain { text.into() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

/// The headings and the rows, without the columns that are empty. Numeric columns are aligned to the right.
pub(crate) fn aligned<const N: usize>(headings: [&str; N], is_numeric: [bool; N], rows: &[[String; N]]) -> Vec<String> {
    let widest = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().filter(|&width| width > 0);
    let columns: Vec<_> =
        (0..N).filter_map(|column| Some((column, widest(column)?.max(headings[column].len())))).collect();
    let line = |row: &[String; N]| {
        let cells = columns.iter().map(|&(column, width)| match &row[column] {
            cell if is_numeric[column] => format!("  {cell:>width$}"),
            cell => format!("  {cell:<width$}"),
        });
        String::from_iter(cells).trim_end().to_owned()
    };
    [headings.map(String::from)].iter().chain(rows).map(line).collect()
}

/// A header, and those `columns` of each JSON object.
pub(crate) fn csv_table(columns: &[&str], records: impl Iterator<Item = Value>) -> String {
    let row = |record: Value| columns.iter().map(|&column| field(&record[column])).collect::<Vec<_>>().join(",") + "\n";
    [columns.join(",") + "\n"].into_iter().chain(records.map(row)).collect()
}

fn field(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::Array(items) => items.iter().map(field).collect::<Vec<_>>().join(" "),
        Value::String(text) if text.contains([',', '"', '\n', '\r']) => format!("\"{}\"", text.replace('"', "\"\"")),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}
