//! Prompts and debug text around a right answer.
//!
//! A wrong answer can hold the right one by chance, as `not prime` does. So only what looks like
//! talk is taken out.

use super::words::{Likeness, is_number, likeness};
use super::{Change, DifferenceKind, Pieces, Standard, quoted};
use itertools::Itertools;
use std::iter::zip;

/// What a prompt ends in.
const MARKS: [char; 4] = [':', '?', '>', '='];

/// The output with only the lines of the answer. Those are sought from the end, as prompts come first.
pub fn without_extra_text(standard: Standard<'_>, printed: &str) -> Option<(Change, String)> {
    let is_filled = |line: &&str| !line.trim().is_empty();
    let expected = standard
        .expected
        .lines()
        .filter(is_filled)
        .map(Pieces::of)
        .collect_vec();
    let mut wanted = expected.iter().rev().peekable();
    let (mut kept, mut prompts, mut others, mut ends_in_talk) =
        (Vec::new(), Vec::new(), Vec::new(), false);
    for line in printed.split_inclusive('\n').rev() {
        if let Some(start) = wanted
            .peek()
            .and_then(|next| start_of_answer(standard, next, line))
        {
            wanted.next();
            kept.push(&line[start..]);
            prompts.extend((start > 0).then(|| &line[..start]));
        } else if is_filled(&line) {
            ends_in_talk |= wanted.len() == expected.len();
            others.push((line.trim(), wanted.len() == 0));
        } else if wanted.len() > 0 {
            kept.push(line);
        }
    }
    let shapes = expected.iter().map(shape).unique().collect_vec();
    let is_talk = |&(line, is_ahead): &(&str, bool)| {
        let pieces = Pieces::of(line);
        // Where the answer is only a line's end, a later line with a number may be the real one.
        let is_safe =
            prompts.is_empty() || is_ahead || !line.contains(|c: char| c.is_ascii_digit());
        let is_sentence = pieces.words.len() > 1 && !shapes.contains(&shape(&pieces));
        is_safe
            && line.contains(char::is_alphabetic)
            && (is_sentence || line.ends_with(MARKS) || line.contains('='))
    };
    if wanted.len() > 0 || !others.iter().all(is_talk) || (ends_in_talk && !prompts.is_empty()) {
        return None;
    }
    let extras = prompts
        .into_iter()
        .chain(others.into_iter().map(|(line, _)| line));
    let extras = extras
        .sorted_by_key(|text| text.as_ptr())
        .map(str::trim)
        .unique()
        .collect_vec();
    let command = match extras[..] {
        [] => return None,
        [only] => format!("leave out {}", quoted(only)),
        [first, ..] => format!(
            "leave out {} and all other text that is not the answer",
            quoted(first)
        ),
    };
    Some((
        (DifferenceKind::ExtraText, command),
        kept.into_iter().rev().collect(),
    ))
}

/// Where the `wanted` line starts in `line`, if that ends with it and has at most a prompt before.
fn start_of_answer(standard: Standard<'_>, wanted: &Pieces<'_>, line: &str) -> Option<usize> {
    let own = Pieces::of(line);
    let first = own.words.len().checked_sub(wanted.words.len())?;
    let is_like =
        |(wanted, own): (&&str, &&str)| likeness(standard, wanted, own) != Likeness::Different;
    if wanted.words.is_empty() || !zip(&wanted.words, &own.words[first..]).all(is_like) {
        return None;
    } else if first == 0 {
        return Some(0);
    }
    let start = own.start_of(own.words[first]);
    let prompt = line[..start].trim_end();
    // One word before a number may be a verdict or a name, and a phrase is neither.
    let is_phrase = first > 1
        && is_number(wanted.words[0])
        && !own.words[..first].iter().copied().any(is_number);
    let is_prompt = prompt.contains(char::is_alphabetic) && (prompt.ends_with(MARKS) || is_phrase);
    // The spaces that end a prompt are a part of it, unless the answer is indented.
    is_prompt.then(|| {
        start
            - if line[..start].ends_with(wanted.gaps[0]) {
                wanted.gaps[0].len()
            } else {
                0
            }
    })
}

/// Which of a line's words are numbers. A line with the shape of an expected one may be an answer.
fn shape(line: &Pieces<'_>) -> Vec<bool> {
    line.words.iter().copied().map(is_number).collect()
}
