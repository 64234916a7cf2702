//! Simpler values for an input's tokens.

use crate::search::shape::layout::{Layout, Patch};
use crate::search::shape::references::columns;
use std::collections::BTreeMap;

/// The most characters in a word from which each pair is taken out in turn.
const SHORT_WORD: usize = 40;

/// Inputs in which many values are simplified at once, boldest first. `counts` stay as they are.
pub fn all_at_once(layout: &Layout<'_>, counts: &[usize]) -> Vec<Vec<Patch>> {
    const MAX_COLUMNS: usize = 8;
    let is_free = |token: &usize| !counts.contains(token);
    let mut groups = vec![(0..layout.tokens.len()).filter(is_free).collect::<Vec<_>>()];
    let mut by_column = columns(layout, 0..layout.lines.len(), &[0]);
    by_column.sort_by_key(|column| std::cmp::Reverse(column.tokens.len()));
    for column in by_column.into_iter().take(MAX_COLUMNS) {
        groups.push(column.tokens.into_iter().filter(is_free).collect());
    }
    groups.retain(|tokens| tokens.len() > 1);
    groups.dedup();

    let mut edits = Vec::new();
    for tokens in &groups {
        let numbers = || {
            tokens
                .iter()
                .filter_map(|&token| Some((token, layout.tokens[token].value?)))
        };
        let mapped = |change: &dyn Fn(i64) -> i64| -> Vec<Patch> {
            numbers()
                .map(|(token, value)| layout.replace(token, change(value)))
                .collect()
        };
        let mut values: Vec<_> = numbers().map(|(_, value)| value).chain([0]).collect();
        values.sort_unstable();
        values.dedup();
        // Ranks keep each value's sign, and its order among the others.
        let rank = |value: i64| values.partition_point(|&other| other < value) as i64;
        let lowest = numbers().map(|(_, value)| value).min().unwrap_or(0);
        edits.push(mapped(&|_| 1));
        edits.push(mapped(&|value| rank(value) - rank(0)));
        edits.push(mapped(&|value| {
            value.saturating_sub(lowest).saturating_add(1)
        }));
        edits.push(mapped(&|value| {
            if value.unsigned_abs() < 10 {
                value
            } else {
                value / 10
            }
        }));
        let shortened =
            |&token: &usize| Some(layout.replace(token, fewer_decimals(layout.word(token)).pop()?));
        edits.push(tokens.iter().filter_map(shortened).collect());
    }
    edits.push(earlier_letters(layout));
    edits
}

/// The sets of tokens that are simplified together: equal ones, and then each by itself.
pub fn targets(layout: &Layout<'_>, counts: &[usize]) -> Vec<Vec<usize>> {
    let mut by_word: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for token in (0..layout.tokens.len()).filter(|token| !counts.contains(token)) {
        by_word.entry(layout.word(token)).or_default().push(token);
    }
    let mut targets: Vec<_> = by_word
        .into_values()
        .filter(|equal| equal.len() > 1)
        .collect();
    targets.extend((0..layout.tokens.len()).map(|token| vec![token]));
    targets.sort_by_key(|tokens| std::cmp::Reverse(tokens.len() * layout.word(tokens[0]).len()));
    targets
}

/// What a token might be replaced with, simplest first. Being `thorough` adds each small number.
pub fn simpler(word: &str, is_thorough: bool) -> Vec<String> {
    let (sign, digits) = word.split_at(usize::from(word.starts_with('-')));
    let is_whole = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    let decimals = fewer_decimals(word);
    if !is_whole && decimals.is_empty() {
        let letter = if word.starts_with(char::is_uppercase) {
            "A"
        } else {
            "a"
        };
        // Two characters may only go together, as an operator and its operand do.
        let chars: Vec<_> = word.chars().collect();
        let without_pair = |at: usize| chars[..at - 1].iter().chain(&chars[at + 1..]).collect();
        let pairs = (1..chars.len()).filter(|_| (3..=SHORT_WORD).contains(&chars.len()));
        return [letter.to_owned()]
            .into_iter()
            .chain(pairs.map(without_pair))
            .collect();
    }
    let mut choices: Vec<_> = (0..=if is_thorough { 11 } else { 2 })
        .map(|small| small.to_string())
        .collect();
    if !sign.is_empty() {
        choices.extend(["-1".to_owned(), digits.to_owned()]);
    }
    if is_whole {
        let length = digits.len();
        let mut magnitudes = vec![
            digits[..length.div_ceil(2)].to_owned(),
            digits[..length - 1].to_owned(),
            "9".repeat(length - 1),
            format!("1{}", "0".repeat(length - 1)),
            format!("{}{}", &digits[..1], "0".repeat(length - 1)),
        ];
        if let Ok(value @ 1..100) = digits.parse::<u32>() {
            magnitudes.extend([value / 2, value - 1].map(|lower| lower.to_string()));
        }
        magnitudes.retain(|magnitude| !magnitude.is_empty() && magnitude != "0");
        choices.extend(
            magnitudes
                .into_iter()
                .map(|magnitude| format!("{sign}{magnitude}")),
        );
    } else if let Some((whole, fraction)) = digits.split_once('.') {
        choices.push(whole.to_owned());
        // A validator may want just this many decimals.
        let zeros = "0".repeat(fraction.len());
        choices.extend(["0", "1", whole].map(|whole| format!("{sign}{whole}.{zeros}")));
        choices.extend(decimals.into_iter().rev());
        choices.push(format!(
            "{sign}{}.{fraction}",
            &whole[..whole.len().max(2) - 1]
        ));
    }
    choices
}

/// A decimal number with fewer decimals. The shortest comes last.
fn fewer_decimals(word: &str) -> Vec<String> {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    match word.split_once('.') {
        Some((whole, fraction))
            if is_digits(whole.strip_prefix('-').unwrap_or(whole)) && is_digits(fraction) =>
        {
            let lengths = [fraction.len() - 1, fraction.len() / 2, 1];
            lengths
                .map(|length| format!("{whole}.{}", &fraction[..length.max(1)]))
                .into()
        }
        _ => Vec::new(),
    }
}

/// Renames the small letters to a, b, c and so on, in their order.
fn earlier_letters(layout: &Layout<'_>) -> Vec<Patch> {
    let used: Vec<_> = ('a'..='z')
        .filter(|&letter| layout.text.contains(letter))
        .collect();
    let rename = |c: char| match used.binary_search(&c) {
        Ok(place) => char::from(b'a' + place as u8),
        Err(_) => c,
    };
    let text = layout.text.chars().map(rename).collect();
    vec![Patch {
        span: 0..layout.text.len(),
        text,
    }]
}

/// Takes out one line or one token, and lowers one earlier number by 1. It finds what the readings
/// miss, but only a tiny input can afford it.
pub fn blind_cuts(layout: &Layout<'_>) -> Vec<Vec<Patch>> {
    const MAX_TOKENS: usize = 30;
    let mut edits = Vec::new();
    if layout.tokens.len() > MAX_TOKENS {
        return edits;
    }
    for count in 0..layout.tokens.len() {
        let Some(size @ 1..=MAX_TOKENS) = layout.count(count) else {
            continue;
        };
        for line in 0..layout.lines.len() {
            let tokens = layout.tokens_of(line);
            let mut removals = Vec::new();
            if tokens.start > count && size < layout.lines.len() {
                removals.push(vec![Patch::remove(layout.lines[line].span.clone())]);
            }
            for token in tokens
                .clone()
                .filter(|&token| token > count && tokens.len() > 2)
            {
                if size.abs_diff(tokens.len()) <= 1 {
                    removals.push(layout.remove_tokens(line, |other| other == token));
                }
            }
            for mut patches in removals {
                patches.push(layout.replace(count, size - 1));
                edits.push(patches);
            }
        }
    }
    edits
}
