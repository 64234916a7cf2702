//! What a program did on one input.

use super::parts::Parts;
use crate::base::digest::Digest;
use itertools::Itertools;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Behaviour {
    Right,
    /// A wrong output, by its digest.
    Printed(Digest),
    Crashed,
}

#[derive(Clone, Copy)]
pub struct Attempt<'a> {
    pub expected: &'a str,
    pub behaviour: Behaviour,
    /// A wrong output with plain line ends, unless it was too long to keep.
    pub output: Option<&'a str>,
    /// Its outcome says already that only the form is wrong.
    pub is_misprinted: bool,
    /// Only a built-in puzzle has them.
    pub parts: Option<&'a Parts>,
}

impl<'a> Attempt<'a> {
    /// The first text that the output has besides the expected lines, if it has all of those in
    /// order. A prompt has no line end, so it stands before an expected line.
    pub fn extra_text(&self) -> Option<&'a str> {
        let is_filled = |line: &&str| !line.trim().is_empty();
        let mut wanted = self.expected.lines().filter(is_filled).peekable();
        wanted.peek()?;
        let mut extra = None;
        for line in self.output?.lines().filter(is_filled) {
            let before = (wanted.peek())
                .and_then(|wanted| line.trim_end().strip_suffix(wanted.trim_end()))
                .map(str::trim)
                .filter(|before| before.is_empty() || before.ends_with([':', '?', '>']));
            wanted.next_if(|_| before.is_some());
            extra = extra.or(Some(before.unwrap_or(line)).filter(is_filled));
        }
        extra.filter(|_| wanted.next().is_none())
    }

    /// Whether the output holds the expected numbers, in any order.
    pub fn has_right_numbers(&self) -> bool {
        let numbers = |text: &'a str| {
            let runs = text.split(|c: char| !c.is_ascii_digit());
            runs.filter(|run| !run.is_empty()).counts()
        };
        self.output.map(numbers) == Some(numbers(self.expected))
    }
}
