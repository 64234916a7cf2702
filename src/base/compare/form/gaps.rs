//! What stands between the words of an output.

use super::DifferenceKind::{Separator, Whitespace};
use super::{Change, Pieces, Standard, quoted};
use itertools::Itertools;
use std::iter::zip;

/// What may stand between words, besides whitespace.
pub const SEPARATORS: &str = ",;:|[]()\"'";
/// Where the expected output has one of these, it may be a part of the answer.
const BRACKETS: [char; 7] = ['[', ']', '(', ')', '"', '\'', '|'];

/// One way in which a gap can be wrong.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Fault {
    /// It has other separators between two words, or at an end of a line.
    Between,
    AtAnEnd,
    Spaces,
    LineBreak,
    BlankLines,
    LineEnd,
    Indentation,
    LastNewline,
}

/// The changes that the comparison insists on, unless a gap may be a part of the answer.
pub fn changes(
    standard: Standard<'_>,
    expected: &Pieces<'_>,
    printed: &Pieces<'_>,
) -> Option<Vec<Change>> {
    let differing = zip(&expected.gaps, &printed.gaps)
        .enumerate()
        .filter(|(_, (wanted, own))| wanted != own);
    let mut faults = Vec::new();
    for (at, (&wanted, &own)) in differing {
        if wanted.contains(BRACKETS) && ink(wanted) != ink(own) {
            return None;
        }
        let gap = Gap {
            wanted,
            own,
            is_first: at == 0,
            is_last: at == expected.words.len(),
        };
        faults.extend(
            gap.faults()
                .into_iter()
                .map(|(fault, alone)| (fault, at, gap, alone)),
        );
    }
    let counts = |(_, at, gap, alone): &(Fault, usize, Gap<'_>, String)| {
        let (before, rest) = expected
            .text
            .split_at(expected.start_of(expected.gaps[*at]));
        !(standard.accepts)(
            expected.text,
            &[before, alone, &rest[gap.wanted.len()..]].concat(),
        )
    };
    let firsts = faults
        .into_iter()
        .unique_by(|(fault, _, gap, _)| (*fault, gap.is_last))
        .filter(counts);
    let changes = firsts
        .unique_by(|(fault, _, gap, _)| (*fault, *fault == Fault::AtAnEnd && gap.is_last))
        .map(|(fault, at, gap, _)| {
            let kind = if matches!(fault, Fault::Between | Fault::AtAnEnd) {
                Separator
            } else {
                Whitespace
            };
            (kind, gap.command(fault, expected, at))
        });
    Some(changes.collect())
}

#[derive(Clone, Copy)]
struct Gap<'a> {
    wanted: &'a str,
    own: &'a str,
    is_first: bool,
    is_last: bool,
}

impl Gap<'_> {
    /// Each with what the gap would be if it had no other.
    fn faults(self) -> Vec<(Fault, String)> {
        let (wanted, own) = (
            self.wanted.split('\n').collect_vec(),
            self.own.split('\n').collect_vec(),
        );
        let is_inner = !self.is_first && !self.is_last;
        let whole = match (wanted.len(), own.len()) {
            (1, 1) if is_inner && ink(self.wanted) == ink(self.own) => Some(Fault::Spaces),
            (1, _) | (_, 1) if is_inner && ink(self.wanted) != ink(self.own) => {
                Some(Fault::Between)
            }
            _ if ink(self.wanted) != ink(self.own) => Some(Fault::AtAnEnd),
            (1, _) | (_, 1) if is_inner => Some(Fault::LineBreak),
            _ => None,
        };
        if let Some(fault) = whole {
            return vec![(fault, self.own.to_owned())];
        }
        let (end, start) = (wanted[0], wanted[wanted.len() - 1]);
        let (own_end, own_start) = (own[0], own[own.len() - 1]);
        let mut faults = Vec::new();
        if !self.is_first && end != own_end {
            faults.push((Fault::LineEnd, self.wanted.replacen(end, own_end, 1)));
        }
        if !self.is_last && start != own_start {
            let before = &self.wanted[..self.wanted.len() - start.len()];
            faults.push((Fault::Indentation, [before, own_start].concat()));
        }
        if wanted.len() != own.len() || faults.is_empty() {
            let is_single = self.is_last && wanted.len() + own.len() == 3;
            let fault = if is_single {
                Fault::LastNewline
            } else {
                Fault::BlankLines
            };
            faults.push((fault, self.own.to_owned()));
        }
        faults
    }

    /// It is the gap before the word `at` of the expected output.
    fn command(self, fault: Fault, expected: &Pieces<'_>, at: usize) -> String {
        let breaks = |gap: &str| gap.matches('\n').count();
        let has_more_lines = breaks(self.own) > breaks(self.wanted);
        let word = at.min(expected.words.len() - 1);
        let (next, line) = (
            quoted(expected.words[word]),
            quoted(expected.line_around(word)),
        );
        match fault {
            Fault::Between | Fault::Spaces => {
                format!(
                    "put {} before {next}, in place of {}",
                    named(self.wanted),
                    named(self.own)
                )
            }
            Fault::AtAnEnd if ink(self.wanted).is_empty() => {
                format!("leave out each {}", quoted(&ink(self.own)))
            }
            Fault::AtAnEnd => format!("print the {} too", quoted(&ink(self.wanted))),
            Fault::LineBreak if has_more_lines => format!("keep {line} on one line"),
            Fault::LineBreak => format!("start a new line for {line}"),
            Fault::BlankLines if has_more_lines => "leave out the extra blank lines".into(),
            Fault::BlankLines => "print the expected blank lines".into(),
            Fault::LineEnd => {
                let end = |gap: &str| named(gap.split('\n').next().unwrap_or_default());
                match self.wanted.starts_with([' ', '\t']) {
                    true => format!(
                        "end a line with {} where that is expected",
                        end(self.wanted)
                    ),
                    false => "leave out the whitespace at the ends of lines".into(),
                }
            }
            Fault::Indentation
                if !expected
                    .text
                    .lines()
                    .any(|line| line.starts_with([' ', '\t'])) =>
            {
                "leave out the whitespace at the starts of lines".into()
            }
            Fault::Indentation => format!("indent the lines as expected, as in {line}"),
            Fault::LastNewline if has_more_lines => "print no newline at the end".into(),
            Fault::LastNewline => "end the last line with a newline".into(),
        }
    }
}

fn ink(gap: &str) -> String {
    gap.split_ascii_whitespace().collect()
}

fn named(gap: &str) -> String {
    match gap {
        " " => "one space".into(),
        "\t" => "a tab".into(),
        "\n" => "a line break".into(),
        "\r" => "a carriage return".into(),
        _ if gap.len() > 1 && gap.bytes().all(|byte| byte == b' ') => {
            format!("{} spaces", gap.len())
        }
        _ => quoted(gap),
    }
}
