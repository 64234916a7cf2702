//! The edits that need no guess at what is counted: simpler values, fewer brackets, and blind cuts.
//! Each function gives its candidates boldest first, and a candidate is a list of patches.

use crate::search::shape::{Layout, Patch, Shape, free_columns};
use itertools::{Itertools, chain};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// Simplifies many values at once: all but the counts, and then those of each long column.
pub fn simpler_columns(layout: &Layout<'_>) -> Vec<Vec<Patch>> {
    const MAX_COLUMNS: usize = 8;
    let mut groups = free_columns(layout, &Shape::of(layout).counts);
    groups.sort_by_key(|tokens| Reverse(tokens.len()));
    groups.insert(0, groups.concat());
    groups.truncate(1 + MAX_COLUMNS);

    let mut edits = Vec::new();
    for tokens in groups.iter().filter(|tokens| tokens.len() > 1).dedup() {
        let number = |&token: &usize| Some((token, layout.tokens[token].value?));
        let numbers = tokens.iter().filter_map(number);
        let values = numbers.clone().map(|(_, value)| value);
        let lowest = values.clone().min().unwrap_or(0);
        let values = values.chain([0]).sorted().dedup().collect_vec();
        let rank = |value: i64| values.partition_point(|&other| other < value) as i64;
        let changes: [&dyn Fn(i64) -> i64; 4] = [
            &|_| 1,
            // This keeps each value's sign, and its order among the others.
            &|value| rank(value) - rank(0),
            &|value| value.saturating_sub(lowest).saturating_add(1),
            &|value| if value / 10 == 0 { value } else { value / 10 },
        ];
        for change in changes {
            let changed = |(token, value)| layout.replace(token, change(value));
            edits.push(numbers.clone().map(changed).collect());
        }
        let shortened = |&token: &usize| {
            let (whole, fraction) = decimal(layout.word(token))?;
            Some(layout.replace(token, format!("{whole}.{}", &fraction[..1])))
        };
        edits.push(tokens.iter().filter_map(shortened).collect());
    }

    // The small letters become a, b, c and so on, in their order.
    let used = ('a'..='z').filter(|&letter| layout.text.contains(letter));
    let names: BTreeMap<_, _> = used.zip('a'..='z').collect();
    let renamed = layout.text.chars().map(|c| *names.get(&c).unwrap_or(&c));
    edits.push(vec![(0..layout.text.len(), renamed.collect())]);
    edits
}

/// The sets of tokens that are simplified together, longest first.
pub fn equal_and_single_tokens(layout: &Layout<'_>) -> Vec<Vec<usize>> {
    let (all, counts) = (0..layout.tokens.len(), Shape::of(layout).counts);
    let mut by_word = BTreeMap::<_, Vec<_>>::new();
    for token in all.clone().filter(|token| !counts.contains(token)) {
        by_word.entry(layout.word(token)).or_default().push(token);
    }
    let equal = by_word.into_values().filter(|equal| equal.len() > 1);
    let mut sets = chain(equal, all.map(|token| vec![token])).collect_vec();
    sets.sort_by_key(|tokens| Reverse(tokens.len() * layout.word(tokens[0]).len()));
    sets
}

/// Replaces some equal tokens. Being thorough adds each small number.
pub fn simpler_tokens(layout: &Layout<'_>, tokens: &[usize], is_thorough: bool) -> Vec<Vec<Patch>> {
    let word = layout.word(tokens[0]);
    let simpler = simpler_numbers(word, is_thorough).unwrap_or_else(|| simpler_words(word));
    let with = |word| tokens.iter().map(|&at| layout.replace(at, word)).collect();
    simpler.iter().map(with).collect()
}

fn simpler_words(word: &str) -> Vec<String> {
    const SHORT_WORD: usize = 40;
    let is_capital = word.starts_with(char::is_uppercase);
    let mut words = vec![String::from(if is_capital { "A" } else { "a" })];
    // Two characters may only go together, as an operator and its operand do.
    let chars = word.chars().collect_vec();
    if (3..=SHORT_WORD).contains(&chars.len()) {
        let without_pair = |at: usize| chain(&chars[..at - 1], &chars[at + 1..]).collect();
        words.extend((1..chars.len()).map(without_pair));
    }
    words
}

/// `None` for a word that is no number.
fn simpler_numbers(word: &str, is_thorough: bool) -> Option<Vec<String>> {
    let (sign, digits) = word.split_at(usize::from(word.starts_with('-')));
    let small = 0..=if is_thorough { 11 } else { 2 };
    let mut choices = small.map(|number| number.to_string()).collect_vec();
    if !sign.is_empty() {
        choices.extend(["-1".to_owned(), digits.to_owned()]);
    }
    let mut magnitudes = Vec::new();
    if is_digits(digits) {
        let (half, rest) = (digits.len().div_ceil(2), digits.len() - 1);
        magnitudes.extend([&digits[..half], &digits[..rest]].map(String::from));
        magnitudes.push("9".repeat(rest));
        magnitudes.extend(["1", &digits[..1]].map(|first| first.to_owned() + &"0".repeat(rest)));
        if let Ok(value @ 1..100) = digits.parse::<u32>() {
            magnitudes.extend([value / 2, value - 1].map(|lower| lower.to_string()));
        }
        magnitudes.retain(|magnitude| !magnitude.is_empty() && magnitude != "0");
    } else {
        let (whole, fraction) = decimal(digits)?;
        choices.push(whole.to_owned());
        // A validator may want just this many decimals.
        let zeros = "0".repeat(fraction.len());
        magnitudes.extend(["0", "1", whole].map(|whole| format!("{whole}.{zeros}")));
        let lengths = [1, fraction.len() / 2, fraction.len() - 1];
        magnitudes.extend(lengths.map(|length| format!("{whole}.{}", &fraction[..length.max(1)])));
        magnitudes.push(format!("{}.{fraction}", &whole[..whole.len().max(2) - 1]));
    }
    choices.extend(magnitudes.iter().map(|digits| format!("{sign}{digits}")));
    Some(choices)
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// What stands before and after the point of a decimal number.
fn decimal(word: &str) -> Option<(&str, &str)> {
    let (whole, fraction) = word.split_once('.')?;
    let is_number = is_digits(whole.strip_prefix('-').unwrap_or(whole)) && is_digits(fraction);
    is_number.then_some((whole, fraction))
}

/// Keeps brackets matched. For each of the largest bracketed groups: only what is inside it in its
/// line, just one word in its place, and no brackets around it.
pub fn unnested(layout: &Layout<'_>) -> Vec<Vec<Patch>> {
    const MAX_GROUPS: usize = 30;
    let mut groups = Vec::new();
    for line in &layout.lines {
        let text = layout.text[line.span.clone()].trim_end_matches('\n');
        let whole = line.span.start..line.span.start + text.len();
        let mut open = Vec::new();
        for (at, byte) in whole.clone().zip(text.bytes()) {
            match byte {
                b'(' | b'[' | b'{' => open.push(at),
                b')' | b']' | b'}' => {
                    groups.extend(open.pop().map(|on| (on..at + 1, whole.clone())))
                }
                _ => {}
            }
        }
    }
    groups.sort_by_key(|(group, _)| Reverse(group.len()));
    let mut edits = Vec::new();
    for (group, line) in groups.into_iter().take(MAX_GROUPS) {
        let inside = &layout.text[group.start + 1..group.end - 1];
        let mut words = inside.split(|c: char| !c.is_alphanumeric());
        let word = words.find(|word| !word.is_empty()).unwrap_or_default();
        let ways = [(line, inside), (group.clone(), word), (group, inside)];
        edits.extend(ways.map(|(span, text)| vec![(span, text.to_owned())]));
    }
    edits
}

/// Takes out one line or one token, and lowers one earlier number by 1. It finds what the guesses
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
        let mut add =
            |removal| edits.push([removal, vec![layout.replace(count, size - 1)]].concat());
        for line in 0..layout.lines.len() {
            let tokens = layout.tokens_of(line);
            if tokens.start > count && size < layout.lines.len() {
                add(vec![layout.remove_lines(line..line + 1)]);
            }
            if tokens.len() > 2 && size.abs_diff(tokens.len()) <= 1 {
                for token in tokens.filter(|&token| token > count) {
                    add(layout.remove_tokens(line, |other| other == token));
                }
            }
        }
    }
    edits
}
