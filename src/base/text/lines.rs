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
        let pieces = self.text.split(is_separator);
        (pieces.filter(|word| !word.is_empty())).map(move |word| self.part(word))
    }

    /// Each character that is not a space, with its place.
    pub fn cells(self) -> impl Iterator<Item = (char, Self)> {
        let cells = self.text.char_indices().filter(|(_, c)| !c.is_whitespace());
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
        let span = start..start + self.text.len();
        Diagnostic::new(code, self.source, span, message, help)
    }

    /// Parses the token. `what` names the number in the error.
    pub fn number<T: FromStr<Err = ParseIntError>>(self, what: &str) -> Result<T, Diagnostic> {
        self.text.parse().map_err(|error: ParseIntError| {
            if let IntErrorKind::PosOverflow | IntErrorKind::NegOverflow = error.kind() {
                let message = format!("{what} is too large");
                return self.refuse("overflow", message, "write a smaller number");
            }
            let message = format!("expected {what}, found `{}`", super::clip(self.text, 40));
            let help = format!("write {what} here, in digits");
            self.refuse("not-a-number", message, help)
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
        let text = &source[..0];
        let start = Token { source, text };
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
        let rest = source.split('\n');
        Ok(Self { rest, last: start })
    }

    /// The next line, or an error that says that `what` is missing.
    pub fn require(&mut self, what: &str) -> Result<Token<'a>, Diagnostic> {
        self.next().ok_or_else(|| {
            let message = format!("the input ends before {what}");
            (self.last.end()).refuse("input-ends-early", message, format!("add {what}"))
        })
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let mut lines = self.rest.by_ref().map(str::trim);
        self.last = self.last.part(lines.find(|line| !line.is_empty())?);
        Some(self.last)
    }
}
