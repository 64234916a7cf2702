//! A CSV file whose cells can be changed while every other byte stays as it was.

use super::GradebookError;
use csv_core::{ReadFieldResult, ReaderBuilder};
use encoding_rs::{Encoding, UTF_8, UTF_16BE};
use std::collections::BTreeMap;
use std::ops::Range;

/// The separators that are tried, in order.
pub const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];

/// A file, in a form in which each separator, quote and digit is its ASCII byte.
pub struct Sheet {
    /// Without the byte order mark. UTF-16 is converted, and any other encoding left as it is.
    bytes: Vec<u8>,
    /// The encoding that its byte order mark declares.
    declared: Option<&'static Encoding>,
}

/// One cell.
pub struct Cell {
    /// Without quotes and outer spaces.
    pub text: String,
    /// Where it stands, with its quotes.
    span: Range<usize>,
}

/// One line of cells. It has at least one.
pub struct Row(Vec<Cell>);

/// What to write in a row, by column.
pub type Numbers = BTreeMap<usize, String>;

impl Sheet {
    /// Fails for a file that is no text.
    pub fn new(file: &[u8]) -> Result<Self, GradebookError> {
        if file.starts_with(b"PK\x03\x04") || file.starts_with(b"\xd0\xcf\x11\xe0") {
            return Err(GradebookError::NotCsv);
        }
        let (declared, bytes) = match Encoding::for_bom(file) {
            None => (None, file.to_vec()),
            Some((encoding, mark)) if encoding == UTF_8 => (Some(encoding), file[mark..].to_vec()),
            Some((encoding, mark)) => {
                let text =
                    encoding.decode_without_bom_handling_and_without_replacement(&file[mark..]);
                (
                    Some(encoding),
                    text.ok_or(GradebookError::NotCsv)?.as_bytes().to_vec(),
                )
            }
        };
        Ok(Self { bytes, declared })
    }

    /// Whether its names can be read for sure. A code page can only be guessed.
    pub fn is_unicode(&self) -> bool {
        std::str::from_utf8(&self.bytes).is_ok()
    }

    /// The rows that are not blank, as they are with this separator.
    pub fn rows(&self, separator: u8) -> Vec<Row> {
        let is_line_end = |at: usize| matches!(self.bytes.get(at), Some(b'\r' | b'\n'));
        let mut reader = ReaderBuilder::new().delimiter(separator).build();
        let mut field = vec![0; self.bytes.len() + 1];
        let (mut rows, mut cells) = (Vec::new(), Vec::new());
        let (mut start, mut read, mut written) = (0, 0, 0);
        loop {
            let (result, taken, given) =
                reader.read_field(&self.bytes[read..], &mut field[written..]);
            (read, written) = (read + taken, written + given);
            let record_end = match result {
                ReadFieldResult::Field { record_end } => record_end,
                ReadFieldResult::InputEmpty => continue,
                ReadFieldResult::End | ReadFieldResult::OutputFull => return rows,
            };
            // The reader takes a cell's separator with it, and blank lines with a row's first cell.
            let end = read - usize::from(taken > 0);
            while cells.is_empty() && start < end && is_line_end(start) {
                start += 1;
            }
            let text = crate::base::text::decode(&field[..written])
                .map(|decoded| decoded.text.trim().to_owned());
            cells.push(Cell {
                text: text.unwrap_or_default(),
                span: start..end,
            });
            (start, written) = (read, 0);
            if record_end {
                let row = Row(std::mem::take(&mut cells));
                rows.extend(Some(row).filter(|row| row.texts().any(|text| !text.is_empty())));
            }
        }
    }

    /// Whether a quote is never closed, so that its cell takes in the rest of the file.
    pub fn has_open_quote(&self, separator: u8) -> bool {
        let longer = Self {
            bytes: [&self.bytes[..], b"\none more row"].concat(),
            declared: None,
        };
        longer.rows(separator).len() == self.rows(separator).len()
    }

    /// The whole file, with numbers put in some rows, which are in its order. A row that is too
    /// short is made longer.
    pub fn edited<'r>(
        &self,
        rows: impl Iterator<Item = (&'r Row, Numbers)>,
        separator: u8,
    ) -> Vec<u8> {
        let (mut bytes, mut done) = (Vec::new(), 0);
        for (row, numbers) in rows {
            let mut width = row.width();
            for (column, number) in numbers {
                let span = row.span(column);
                bytes.extend_from_slice(&self.bytes[done..span.start]);
                bytes.extend(vec![separator; (column + 1).saturating_sub(width)]);
                bytes.extend(self.in_place_of(span.clone(), &number, separator));
                (done, width) = (span.end, width.max(column + 1));
            }
        }
        bytes.extend_from_slice(&self.bytes[done..]);
        self.encoded(&bytes)
    }

    /// A file of just these rows and columns, with the numbers put in.
    pub fn excerpt<'r>(
        &self,
        rows: impl Iterator<Item = (&'r Row, Numbers)>,
        columns: &[usize],
        separator: u8,
    ) -> Vec<u8> {
        let has_crlf = self.bytes.windows(2).any(|pair| pair == b"\r\n");
        let mut bytes = Vec::new();
        for (row, numbers) in rows {
            let cell = |column: &usize| match numbers.get(column) {
                Some(number) => self.in_place_of(row.span(*column), number, separator),
                None => self.bytes[row.span(*column)].to_vec(),
            };
            bytes.extend(Vec::from_iter(columns.iter().map(cell)).join(&separator));
            bytes.extend(if has_crlf { "\r\n" } else { "\n" }.bytes());
        }
        self.encoded(&bytes)
    }

    /// A number as it is written in place of the cell at `span`.
    fn in_place_of(&self, span: Range<usize>, number: &str, separator: u8) -> Vec<u8> {
        if self.bytes[span].starts_with(b"\"") || number.as_bytes().contains(&separator) {
            format!("\"{number}\"").into()
        } else {
            number.into()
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
        String::from_utf8_lossy(&bytes)
            .encode_utf16()
            .flat_map(unit)
            .collect()
    }
}

impl Row {
    /// The text of a cell, which is empty beyond the row's end.
    pub fn get(&self, column: usize) -> &str {
        self.0.get(column).map_or("", |cell| &cell.text)
    }

    /// Where a cell stands. One beyond the row's end takes no room there.
    fn span(&self, column: usize) -> Range<usize> {
        let end = self.0.last().map_or(0, |last| last.span.end);
        (self.0.get(column)).map_or(end..end, |cell| cell.span.clone())
    }

    /// The text of each cell.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|cell| cell.text.as_str())
    }

    /// How many cells it has.
    pub fn width(&self) -> usize {
        self.0.len()
    }
}
