//! A cursor over the lines that hold something, and their words.

use super::Diagnostic;
use std::num::{IntErrorKind, ParseIntError};
use std::str::FromStr;

/// A piece of the input that knows its place in it.
#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    source: &'a str,
    pub text: &'a str,
}

impl<'a> Token<'a> {
    /// `part` must be a slice of this token's text.
    pub fn part(self, part: &'a str) -> Self {
        Self { text: part, ..self }
    }

    /// The parts between white space.
    pub fn words(self) -> impl Iterator<Item = Self> {
        self.split(char::is_whitespace)
    }

    /// The non-empty pieces between separators.
    pub fn split(self, is_separator: impl Fn(char) -> bool) -> impl Iterator<Item = Self> {
        self.text
            .split(is_separator)
            .filter(|word| !word.is_empty())
            .map(move |word| self.part(word))
    }

    /// Each character that is not a space, with its place.
    pub fn cells(self) -> impl Iterator<Item = (char, Self)> {
        let cells = self
            .text
            .char_indices()
            .filter(|(_, cell)| !cell.is_whitespace());
        cells.map(move |(at, cell)| (cell, self.part(&self.text[at..at + cell.len_utf8()])))
    }

    /// The empty place just after this token.
    pub fn end(self) -> Self {
        self.part(&self.text[self.text.len()..])
    }

    /// A diagnostic that points at this token.
    pub fn refuse(
        self,
        code: &'static str,
        message: impl AsRef<str>,
        help: impl AsRef<str>,
    ) -> Diagnostic {
        let start = self.text.as_ptr().addr() - self.source.as_ptr().addr();
        Diagnostic::new(
            code,
            self.source,
            start..start + self.text.len(),
            message,
            help,
        )
    }

    /// Parses the token. `what` names the number in the error.
    pub fn number<T: FromStr<Err = ParseIntError>>(self, what: &str) -> Result<T, Diagnostic> {
        self.text
            .parse()
            .map_err(|error: ParseIntError| match error.kind() {
                IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => self.refuse(
                    "overflow",
                    format!("{what} is too large"),
                    "write a smaller number",
                ),
                _ => self.refuse(
                    "not-a-number",
                    format!("expected {what}, found `{}`", super::clip(self.text, 40)),
                    format!("write {what} here, in digits"),
                ),
            })
    }
}

/// The lines of an input, trimmed, without the blank ones.
pub struct Lines<'a> {
    rest: std::str::Split<'a, char>,
    last: Token<'a>,
}

impl<'a> Lines<'a> {
    /// Refuses control characters: no puzzle has them, and they mark a file that is not text.
    pub fn new(source: &'a str) -> Result<Self, Diagnostic> {
        let start = Token {
            source,
            text: &source[..0],
        };
        let plain = source.bytes().fold(true, |plain, byte| {
            plain & matches!(byte, b' '..=b'~' | b'\n')
        });
        let is_hidden = |c: char| (c.is_control() && !matches!(c, '\n' | '\t')) || c == '\u{feff}';
        if !plain && let Some((_, control)) = source.match_indices(is_hidden).next() {
            return Err(start.part(control).refuse(
                "control-character",
                "the input holds a control character",
                "remove it; if the file is UTF-16 without a byte order mark, save it as UTF-8",
            ));
        }
        Ok(Self {
            rest: source.split('\n'),
            last: start,
        })
    }

    /// The next line, or an error that says that `what` is missing.
    pub fn require(&mut self, what: &str) -> Result<Token<'a>, Diagnostic> {
        self.next().ok_or_else(|| {
            self.last.end().refuse(
                "input-ends-early",
                format!("the input ends before {what}"),
                format!("add {what}"),
            )
        })
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let line = self
            .rest
            .by_ref()
            .map(str::trim)
            .find(|line| !line.is_empty())?;
        self.last = self.last.part(line);
        Some(self.last)
    }
}
