//! Makes new inputs from a known one. A validator must judge each.

use super::shape::{LIKELY, Layout, Shape, Things, free_columns};
use crate::base::random::Choices;
use itertools::Itertools;

const MAX_STEPS: usize = 4;
/// How many of the guesses at an input's shape are followed.
const MAX_GUESSES: usize = 6;
/// The most things that one step adds.
const MAX_COPIES: usize = 30;

/// `input` after a few random changes that keep its counts true, as far as they can be told.
pub fn mutate(input: &str, choices: &mut Choices<'_>) -> String {
    let mut text = input.to_owned();
    for _ in 0..choices.between(1, MAX_STEPS) {
        let layout = Layout::new(&text);
        let shape = Shape::of(&layout);
        let changed = match choices.below(3) {
            0 => resize(&layout, &shape, choices),
            _ => change_values(&layout, &shape, choices),
        };
        text = changed.unwrap_or(text);
    }
    text
}

fn resize(layout: &Layout<'_>, shape: &Shape, choices: &mut Choices<'_>) -> Option<String> {
    let likely = shape
        .guesses
        .partition_point(|(_, evidence)| *evidence >= LIKELY);
    let (things, _) = shape.guesses[..likely].get(choices.below(likely.clamp(1, MAX_GUESSES)))?;
    let size = things.size();
    if let Things::Dimension(dimension) = things
        && choices.one_in(2)
    {
        let copies = 0..choices.edgy(1, MAX_COPIES);
        let copied = copies.map(|_| choices.below(size)).collect_vec();
        return Some(dimension.extended(layout, &copied));
    }
    let kept = choices.edgy(1, size);
    let mut is_kept = (0..size).map(|at| at < kept).collect_vec();
    if choices.one_in(2) {
        choices.shuffle(&mut is_kept);
    }
    Some(things.keeping(layout, &is_kept))
}

/// Changes one token of a column, or all of them.
fn change_values(layout: &Layout<'_>, shape: &Shape, choices: &mut Choices<'_>) -> Option<String> {
    let columns = free_columns(layout, &shape.counts);
    let column = columns.get(choices.below(columns.len().max(1)))?;
    let mut words = Vec::from_iter(column.iter().map(|&token| layout.word(token).to_owned()));
    let (any, kind) = (choices.below(words.len()), choices.below(8));
    let mut another = |at: usize| {
        let other = choices.pick(column);
        match (layout.tokens[column[at]].value, layout.tokens[other].value) {
            (Some(value), other) => another_number(value, other.unwrap_or(0), choices).to_string(),
            (None, _) => another_word(layout.word(column[at]), layout.word(other), choices),
        }
    };
    match kind {
        0 => choices.shuffle(&mut words),
        1 => words.sort_by_cached_key(|word| (word.parse::<i64>().ok(), word.clone())),
        2 => words.reverse(),
        3 => words.fill(another(any)),
        4 | 5 => words = (0..column.len()).map(another).collect(),
        _ => words[any] = another(any),
    }
    let replace = |(&token, word)| layout.replace(token, word);
    Some(layout.patched(column.iter().zip(words).map(replace).collect()))
}

/// `word` with some of the characters of `other`. Digits stay digits.
fn another_word(word: &str, other: &str, choices: &mut Choices<'_>) -> String {
    let [mut chars, donor] = [word, other].map(|word| word.chars().collect_vec());
    for _ in 0..choices.edgy(1, chars.len()) {
        let (at, new) = (choices.below(chars.len()), choices.pick(&donor));
        if chars[at].is_ascii_digit() && choices.one_in(2) {
            chars[at] = char::from(b'0' + choices.below(10) as u8);
        } else if new.is_ascii_digit() == chars[at].is_ascii_digit() {
            chars[at] = new;
        }
    }
    chars.into_iter().collect()
}

/// A small or a round number, one beside `value`, or one in the range of `value` and `other`.
fn another_number(value: i64, other: i64, choices: &mut Choices<'_>) -> i64 {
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
            let [low, high] = [value.min(other).min(1), value.max(other)].map(i128::from);
            let share = choices.between(0, 1_000_000) as i128;
            (low + (high - low) * share / 1_000_000) as i64
        }
    }
}
