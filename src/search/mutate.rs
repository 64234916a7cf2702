//! Makes new inputs from a known one. A validator must judge each.

use crate::base::random::Choices;
use crate::search::shape::counts::LIKELY;
use crate::search::shape::guesses::{Cut, Readings};
use crate::search::shape::layout::{Layout, Patch};
use crate::search::shape::references::columns;

const MAX_STEPS: usize = 4;
/// The most things that one step adds.
const MAX_COPIES: usize = 30;

/// `input` after a few random changes that keep its counts true, as far as they can be told.
pub fn mutate(input: &str, choices: &mut Choices<'_>) -> String {
    let mut text = input.to_owned();
    for _ in 0..choices.between(1, MAX_STEPS) {
        let layout = Layout::new(&text);
        let readings = Readings::of(&layout);
        let changed = match choices.below(3) {
            0 => resize(&layout, &readings, choices),
            _ => change_values(&layout, &readings, choices),
        };
        text = changed.unwrap_or(text);
    }
    text
}

fn resize(layout: &Layout<'_>, readings: &Readings, choices: &mut Choices<'_>) -> Option<String> {
    let likely = readings
        .all
        .iter()
        .filter(|reading| reading.evidence >= LIKELY);
    let cuts: Vec<_> = likely.take(6).map(|reading| &reading.cut).collect();
    let cut = *cuts.get(choices.below(cuts.len().max(1)))?;
    let size = cut.size();
    match cut {
        Cut::Dimension(dimension) if choices.one_in(2) => {
            let copies = 0..choices.edgy(1, MAX_COPIES);
            let copied: Vec<_> = copies.map(|_| choices.below(size)).collect();
            Some(dimension.extended(layout, &copied))
        }
        _ => {
            let kept = choices.edgy(1, size);
            let mut is_kept: Vec<_> = (0..size).map(|at| at < kept).collect();
            if choices.one_in(2) {
                choices.shuffle(&mut is_kept);
            }
            Some(cut.keeping(layout, &is_kept))
        }
    }
}

/// Changes one token of a column, or all of them.
fn change_values(
    layout: &Layout<'_>,
    readings: &Readings,
    choices: &mut Choices<'_>,
) -> Option<String> {
    let mut columns = columns(layout, 0..layout.lines.len(), &[0]);
    for column in &mut columns {
        column
            .tokens
            .retain(|token| !readings.counts.contains(token));
    }
    columns.retain(|column| !column.tokens.is_empty());
    let column = &columns.get(choices.below(columns.len().max(1)))?.tokens;
    let mut words: Vec<_> = column
        .iter()
        .map(|&token| layout.word(token).to_owned())
        .collect();
    let any = choices.below(words.len());
    match choices.below(8) {
        0 => choices.shuffle(&mut words),
        1 => words.sort_by_cached_key(|word| (word.parse::<i64>().ok(), word.clone())),
        2 => words.reverse(),
        3 => {
            let word = another(layout, column, any, choices);
            words.fill(word);
        }
        4 | 5 => {
            words = (0..words.len())
                .map(|at| another(layout, column, at, choices))
                .collect()
        }
        _ => words[any] = another(layout, column, any, choices),
    }
    let replace = |(&token, word): (&usize, String)| -> Patch { layout.replace(token, word) };
    Some(layout.patched(column.iter().zip(words).map(replace).collect()))
}

/// Another word for the token at `at` in `column`, in the manner of the others there.
fn another(layout: &Layout<'_>, column: &[usize], at: usize, choices: &mut Choices<'_>) -> String {
    let other = choices.pick(column);
    let Some(value) = layout.tokens[column[at]].value else {
        let mut chars: Vec<_> = layout.word(column[at]).chars().collect();
        let donor: Vec<_> = layout.word(other).chars().collect();
        let length = chars.len();
        for _ in 0..choices.edgy(1, length) {
            let old = &mut chars[choices.below(length)];
            *old = match choices.pick(&donor) {
                _ if old.is_ascii_digit() && choices.one_in(2) => {
                    char::from(b'0' + choices.below(10) as u8)
                }
                new if new.is_ascii_digit() == old.is_ascii_digit() => new,
                _ => *old,
            };
        }
        return chars.into_iter().collect();
    };
    let other = layout.tokens[other].value.unwrap_or(0);
    let power_of_ten = 10_i64.pow(choices.between(1, 9) as u32);
    match choices.below(10) {
        0 => choices.between(0, 2) as i64,
        1 => value.saturating_add(1),
        2 => value.saturating_sub(1),
        3 => value.saturating_neg(),
        4 => power_of_ten,
        5 => choices.between(0, 10) as i64,
        6 | 7 => other,
        _ => {
            let (low, high) = (
                i128::from(value.min(other).min(1)),
                i128::from(value.max(other)),
            );
            let share = choices.between(0, 1_000_000) as i128;
            (low + (high - low) * share / 1_000_000) as i64
        }
    }
    .to_string()
}
