//! Finds the numbers that may name one of the things that a count counts.

use super::counts::{Count, MAX_HEADER_WIDTH};
use super::dimension::{Axis, References};
use super::layout::Layout;
use itertools::{Itertools, chain};
use std::collections::BTreeMap;
use std::ops::Range;

/// The largest number that may say which kind of query a line is.
const MAX_TAG: usize = 4;

/// Tokens that play the same part in lines of one kind. A long line is one by itself.
pub struct Column {
    pub tokens: Vec<usize>,
    /// The first of its lines.
    line: usize,
    /// Its place within them.
    place: usize,
    is_tag: bool,
    is_last: bool,
}

/// The columns of some lines. Each of `apart` is like no other line.
pub fn columns(layout: &Layout<'_>, scope: Range<usize>, apart: &[usize]) -> Vec<Column> {
    let is_listed = |line: &usize| {
        (2..=MAX_HEADER_WIDTH).contains(&layout.width(*line)) && !apart.contains(line)
    };
    let has_tags = scope.clone().filter(is_listed).all(|line| {
        let first = layout.tokens_of(line).start;
        layout.tokens[first].value.is_none() || matches!(layout.count(first), Some(0..=MAX_TAG))
    });
    let mut columns = BTreeMap::new();
    for line in scope {
        let tokens = layout.tokens_of(line);
        let is_wide = tokens.len() > MAX_HEADER_WIDTH;
        let own_line = (is_wide || apart.contains(&line)).then_some(line);
        let tag = (has_tags && is_listed(&line)).then(|| layout.word(tokens.start));
        for token in tokens.clone() {
            let place = if is_wide { 0 } else { token - tokens.start };
            let key = (own_line, tokens.len(), tag, place);
            let column = columns.entry(key).or_insert_with(|| Column {
                tokens: Vec::new(),
                line,
                place,
                is_tag: tag.is_some() && place == 0,
                is_last: token + 1 == tokens.end,
            });
            column.tokens.push(token);
        }
    }
    columns.into_values().collect()
}

/// The tokens of each of an input's columns, but for its `counts`. They can change by themselves.
pub fn free_columns(layout: &Layout<'_>, counts: &[usize]) -> Vec<Vec<usize>> {
    let all = columns(layout, 0..layout.lines.len(), &[0]).into_iter();
    let free = all.update(|column| column.tokens.retain(|token| !counts.contains(token)));
    let tokens = free.map(|column| column.tokens);
    tokens.filter(|tokens| !tokens.is_empty()).collect()
}

/// The sets of numbers that may refer to the things of `count` along `axes`, likeliest first.
/// The empty set is among them. `counts` are the tokens that count something else.
pub fn choices(
    layout: &Layout<'_>,
    columns: &[Column],
    count: &Count,
    axes: &[Axis],
    counts: &[usize],
) -> Vec<References> {
    let fits = |&token: &usize| layout.count(token).is_some_and(|value| value <= count.size);
    let is_a_count = |token: usize| token == count.token || counts.contains(&token);
    let in_range = (columns.iter())
        .filter(|column| column.line >= count.line && column.tokens.iter().all(fits))
        .filter(|column| !matches!(column.tokens[..], [only] if is_a_count(only)))
        .collect_vec();
    let is_own = |column: &Column| {
        column.line == count.line
            || axes.iter().any(|axis| match axis {
                Axis::Lines(lines) => lines.contains(&column.line),
                Axis::Tokens { lines, .. } => lines.binary_search(&column.line).is_ok(),
                Axis::Blocks(_) | Axis::Chars { .. } => false,
            })
    };
    let filters: [&dyn Fn(&Column) -> bool; 7] = [
        &|column| !is_own(column) && !column.is_tag,
        &|_| false,
        &|column| !column.is_tag,
        &|column| !is_own(column) && column.place < 2,
        &|column| !is_own(column),
        &|column| !is_own(column) && !column.is_tag && !column.is_last,
        &|column| column.line == count.line,
    ];
    let (mut choices, mut from_zero) = (Vec::new(), Vec::new());
    for filter in filters {
        let chosen = in_range.iter().filter(|column| filter(column));
        let tokens = chosen.flat_map(|column| column.tokens.iter().copied());
        let tokens = tokens.sorted().collect_vec();
        let has = |value| tokens.iter().any(|&at| layout.count(at) == Some(value));
        let (has_zero, has_size) = (has(0), has(count.size));
        if !has_zero && !has_size && !tokens.is_empty() {
            let tokens = tokens.clone();
            from_zero.push(References { tokens, base: 0 });
        }
        let base = usize::from(has_size || !has_zero);
        choices.push(References { tokens, base });
    }
    chain(choices, from_zero).unique().collect()
}

/// The tokens of an axis, if they are a permutation of `size` things.
pub fn permutation(layout: &Layout<'_>, axis: &Axis, size: usize) -> Option<References> {
    let first_token = |line| layout.tokens_of(line).next();
    let tokens: Vec<_> = match axis {
        _ if axis.length() != size => return None,
        Axis::Tokens { lines, .. } => layout.tokens_of(lines[0]).tail(size).collect(),
        Axis::Lines(lines) => lines.clone().filter_map(first_token).collect(),
        Axis::Blocks(_) | Axis::Chars { .. } => return None,
    };
    let values = tokens.iter().map(|&token| layout.count(token)).sorted();
    let base = values.as_slice().first()?.filter(|&base| base <= 1)?;
    let is_whole = values.eq((base..base + size).map(Some));
    is_whole.then_some(References { tokens, base })
}
