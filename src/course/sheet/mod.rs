//! A CSV file whose cells can be changed while every other byte stays as it was.

mod layout;

pub use layout::*;

use crate::base::text::decode;
use csv_core::{ReadFieldResult, ReaderBuilder};
use encoding_rs::{Encoding, UTF_8, UTF_16BE};
use std::collections::BTreeMap;
use std::ops::Range;

/// A file, in a form in which each separator, quote and digit is its ASCII byte.
pub struct Sheet {
    /// Without the byte order mark. UTF-16 is converted, and any other encoding left as it is.
    bytes: Vec<u8>,
    /// The encoding that its byte order mark declares.
    declared: Option<&'static Encoding>,
    is_unicode: bool,
    pub separator: u8,
    /// Those that are not blank.
    pub rows: Vec<Row>,
}

/// One line of cells. Each has its text, without quotes and outer spaces, and the place of its bytes.
pub struct Row(Vec<(String, Range<usize>)>);

/// What to write, by row and then by column.
pub type Numbers = BTreeMap<usize, BTreeMap<usize, String>>;

impl Sheet {
    /// `None` for a file that is no text, such as Excel's own.
    pub fn read(file: &[u8], separator: u8) -> Option<Self> {
        if file.starts_with(b"PK\x03\x04") || file.starts_with(b"\xd0\xcf\x11\xe0") {
            return None;
        }
        let (declared, mark) = Encoding::for_bom(file).unzip();
        let mut bytes = file[mark.unwrap_or(0)..].to_vec();
        if let Some(wide) = declared.filter(|&encoding| encoding != UTF_8) {
            let text = wide.decode_without_bom_handling_and_without_replacement(&bytes)?;
            bytes = text.into_owned().into();
        }
        Some(Self {
            rows: rows_of(&bytes, separator),
            is_unicode: std::str::from_utf8(&bytes).is_ok(),
            bytes,
            declared,
            separator,
        })
    }

    /// Whether a name in it is surely as it was. A code page can only be guessed, and a spreadsheet
    /// saves a letter that its code page lacks as `?`.
    pub fn is_legible(&self, name: &str) -> bool {
        (self.is_unicode || name.is_ascii()) && !name.contains('?')
    }

    /// Whether a quote is never closed, so that its cell takes in the rest of the file.
    pub fn has_open_quote(&self) -> bool {
        let longer = [&self.bytes[..], b"\none more row"].concat();
        rows_of(&longer, self.separator).len() == self.rows.len()
    }

    /// The whole file, with the numbers put in. A row that is too short is made longer.
    pub fn edited(&self, numbers: &Numbers) -> Vec<u8> {
        let (mut bytes, mut done) = (Vec::new(), 0);
        for (&row, numbers) in numbers {
            let mut width = self.rows[row].width();
            for (&column, number) in numbers {
                let span = self.rows[row].span(column);
                bytes.extend_from_slice(&self.bytes[done..span.start]);
                bytes.extend(vec![self.separator; (column + 1).saturating_sub(width)]);
                bytes.extend(self.cell(row, column, Some(number)));
                (done, width) = (span.end, width.max(column + 1));
            }
        }
        bytes.extend_from_slice(&self.bytes[done..]);
        self.encoded(&bytes)
    }

    /// A file of just these columns, in the `head` rows and in those that get numbers.
    pub fn excerpt(&self, head: &[usize], columns: &[usize], numbers: &Numbers) -> Vec<u8> {
        let has_crlf = self.bytes.windows(2).any(|pair| pair == b"\r\n");
        let mut bytes = Vec::new();
        for &row in head.iter().chain(numbers.keys()) {
            let number = |column| numbers.get(&row)?.get(&column);
            let cells = columns.iter().map(|&at| self.cell(row, at, number(at)));
            bytes.extend(Vec::from_iter(cells).join(&self.separator));
            bytes.extend(if has_crlf { "\r\n" } else { "\n" }.bytes());
        }
        self.encoded(&bytes)
    }

    /// A cell's bytes, or those of the number that takes its place.
    fn cell(&self, row: usize, column: usize, number: Option<&String>) -> Vec<u8> {
        let old = &self.bytes[self.rows[row].span(column)];
        match number {
            None => old.to_vec(),
            Some(new) if old.starts_with(b"\"") || new.as_bytes().contains(&self.separator) => {
                format!("\"{new}\"").into()
            }
            Some(new) => new.clone().into(),
        }
    }

    /// `bytes` in the file's own encoding, with its byte order mark.
    fn encoded(&self, bytes: &[u8]) -> Vec<u8> {
        let mark = self.declared.map_or("", |_| "\u{feff}");
        let bytes = [mark.as_bytes(), bytes].concat();
        let unit = match self.declared.filter(|encoding| *encoding != UTF_8) {
            None => return bytes,
            Some(encoding) if encoding == UTF_16BE => u16::to_be_bytes,
            Some(_) => u16::to_le_bytes,
        };
        let text = String::from_utf8_lossy(&bytes);
        text.encode_utf16().flat_map(unit).collect()
    }
}

fn rows_of(bytes: &[u8], separator: u8) -> Vec<Row> {
    let mut reader = ReaderBuilder::new().delimiter(separator).build();
    let mut field = vec![0; bytes.len() + 1];
    let (mut rows, mut cells) = (Vec::new(), Vec::new());
    let (mut start, mut read, mut written) = (0, 0, 0);
    loop {
        let (result, taken, given) = reader.read_field(&bytes[read..], &mut field[written..]);
        (read, written) = (read + taken, written + given);
        let record_end = match result {
            ReadFieldResult::Field { record_end } => record_end,
            ReadFieldResult::InputEmpty => continue,
            ReadFieldResult::End | ReadFieldResult::OutputFull => return rows,
        };
        // The reader takes a cell's separator with it, and blank lines with a row's first cell.
        let end = read - usize::from(taken > 0);
        while cells.is_empty() && start < end && matches!(bytes[start], b'\r' | b'\n') {
            start += 1;
        }
        let text = decode(&field[..written]).map(|decoded| decoded.text.trim().to_owned());
        cells.push((text.unwrap_or_default(), start..end));
        (start, written) = (read, 0);
        if record_end {
            let row = Row(std::mem::take(&mut cells));
            rows.extend(Some(row).filter(|row| row.texts().any(|text| !text.is_empty())));
        }
    }
}

impl Row {
    /// The text of a cell, which is empty beyond the row's end.
    pub fn get(&self, column: usize) -> &str {
        self.0.get(column).map_or("", |(text, _)| text)
    }

    /// Where a cell stands. One beyond the row's end takes no room there.
    fn span(&self, column: usize) -> Range<usize> {
        let end = self.0.last().map_or(0, |(_, last)| last.end);
        (self.0.get(column)).map_or(end..end, |(_, span)| span.clone())
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(text, _)| text.as_str())
    }

    pub fn width(&self) -> usize {
        self.0.len()
    }
}
