//! Cuts a text into the cells of a format, whatever their values are.

use super::field::{Field, Role, Value, split_at_digits};
use super::{Cell, Count, FieldId, Format, Part, Row};
use crate::search::shape::Layout;
use std::ops::Range;

struct Reader<'a> {
    format: &'a Format,
    layout: Layout<'a>,
    cells: Vec<Cell>,
    /// The last value of each field that is a number.
    latest: Vec<i64>,
    line: usize,
    repeat: usize,
    column: usize,
    /// How many repeats and lists have begun.
    begun: usize,
}

impl Format {
    pub(super) fn read(&self, text: &str) -> Option<Vec<Cell>> {
        match self.separator {
            " " => self.read_spaced(text),
            other => self.read_spaced(&text.replace(other, " ")),
        }
    }

    pub(super) fn read_spaced(&self, text: &str) -> Option<Vec<Cell>> {
        let mut reader = Reader {
            format: self,
            layout: Layout::new(text),
            cells: Vec::new(),
            latest: vec![0; self.fields.len()],
            line: 0,
            repeat: 0,
            column: 0,
            begun: 0,
        };
        reader.parts(&self.parts)?;
        reader
            .layout
            .ends_at(reader.line, None)
            .then_some(reader.cells)
    }
}

impl Reader<'_> {
    fn parts(&mut self, parts: &[Part]) -> Option<()> {
        for part in parts {
            match part {
                Part::Line(rows) => self.line(rows)?,
                Part::Repeat {
                    count,
                    body,
                    sentinel,
                } => self.repeat(*count, body, sentinel.as_deref())?,
            }
        }
        Some(())
    }

    fn repeat(&mut self, count: Count, body: &[Part], sentinel: Option<&str>) -> Option<()> {
        let outer = self.repeat;
        self.begun += 1;
        self.repeat = self.begun;
        let stated = match self.format.fields[count.field].has_role(Role::Count) {
            true => Some(count.of(self.latest[count.field])?),
            false => None,
        };
        let mut times = 0;
        while stated.map_or_else(
            || !self.layout.ends_at(self.line, sentinel),
            |all| times < all,
        ) {
            self.parts(body)?;
            times += 1;
        }
        self.line += usize::from(sentinel.is_some());
        self.repeat = outer;
        self.column = outer;
        self.length(count, times)
    }

    fn line(&mut self, rows: &[Row]) -> Option<()> {
        let mut tokens = self.layout.lines.get(self.line)?.tokens.clone();
        let first = tokens.clone().next().map(|token| self.layout.word(token));
        let row = rows
            .iter()
            .find(|row| row.tag.is_none() || row.tag.as_deref() == first)?;
        tokens.start += usize::from(row.tag.is_some());
        self.column = self.repeat;
        for &field in &row.fields {
            self.value(field, &mut tokens)?;
        }
        if let Some((field, count)) = row.list {
            self.length(count, tokens.len())?;
            self.begun += 1;
            self.column = self.begun;
            while !tokens.is_empty() {
                self.value(field, &mut tokens)?;
            }
        }
        self.line += 1;
        tokens.is_empty().then_some(())
    }

    /// Takes the next value off `tokens`.
    fn value(&mut self, field: FieldId, tokens: &mut Range<usize>) -> Option<()> {
        let token = tokens.next()?;
        let mut word = self.layout.word(token);
        match &self.format.fields[field] {
            Field::Number(_) => return self.number(field, word),
            Field::Pattern(pattern) => {
                let (texts, runs) = split_at_digits(word);
                let value = |at: usize| runs[at].parse::<i64>().ok();
                let is_whole = texts == pattern.texts && (!pattern.is_span || value(0) < value(1));
                (is_whole || (pattern.is_span && texts == ["", ""])).then_some(())?;
                for (&number, run) in pattern.numbers.iter().zip(runs) {
                    self.number(number, run)?;
                }
            }
            Field::Word(words) => {
                if words.has_spaces {
                    let spans = [token, tokens.last().unwrap_or(token)]
                        .map(|at| &self.layout.tokens[at].span);
                    word = &self.layout.text[spans[0].start..spans[1].end];
                }
                self.length(words.length, word.chars().count())?;
            }
        }
        self.push(field, Value::Text(word.to_owned()));
        Some(())
    }

    fn number(&mut self, field: FieldId, word: &str) -> Option<()> {
        self.latest[field] = self.format.fields[field].numbers()?.parse(word)?;
        self.push(field, Value::Number(self.latest[field]));
        Some(())
    }

    /// Holds a length to what is stated, or notes it if nothing is.
    fn length(&mut self, count: Count, length: usize) -> Option<()> {
        if self.format.fields[count.field].has_role(Role::Count) {
            return (count.of(self.latest[count.field]) == Some(length)).then_some(());
        }
        self.push(count.field, Value::Number(length.try_into().ok()?));
        Some(())
    }

    fn push(&mut self, field: FieldId, value: Value) {
        self.cells.push(Cell {
            field,
            value,
            line: self.line,
            repeat: self.repeat,
            column: self.column,
        });
    }
}
