//! A number of things in an input, with the count that states it and the numbers that refer to
//! them.

use super::layout::{Layout, Patch};
use itertools::{Itertools, chain};
use std::ops::Range;

/// Where a dimension's things stand in the text.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Axis {
    /// One line each.
    Lines(Range<usize>),
    /// Some lines each. These are the first lines, and then the end of the last.
    Blocks(Vec<usize>),
    /// One token in each of these lines, counted from the line's end.
    Tokens { lines: Vec<usize>, length: usize },
    /// One character in each of these tokens.
    Chars { tokens: Vec<usize>, length: usize },
}

/// Numbers that name a dimension's things.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct References {
    pub tokens: Vec<usize>,
    /// The number of the first thing: 0 or 1.
    pub base: usize,
}

/// Things that can be taken out together, such as the columns of a grid.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Dimension {
    pub size: usize,
    /// The token that states the size.
    pub count: Option<usize>,
    /// One that is a thing short, as a tree's list of parents is, lacks the first.
    pub axes: Vec<Axis>,
    /// A reference to a thing that is taken out moves to the nearest thing before it, which keeps
    /// `l <= r` and `parent < child`.
    pub references: References,
    /// The references are a permutation along the first axis, and stay one.
    pub is_permutation: bool,
}

impl Axis {
    /// How many things it has.
    pub fn length(&self) -> usize {
        match self {
            Self::Lines(lines) => lines.len(),
            Self::Blocks(starts) => starts.len() - 1,
            Self::Tokens { length, .. } | Self::Chars { length, .. } => *length,
        }
    }

    /// How much of the text it covers.
    pub fn bytes(&self, layout: &Layout<'_>) -> usize {
        match self {
            Self::Tokens { lines, .. } => lines.iter().map(|&at| layout.lines[at].span.len()).sum(),
            Self::Chars { tokens, length } => tokens.len() * length,
            _ => layout.span_of(self.lines_of(0..self.length())).len(),
        }
    }

    /// The lines of some of its things, for an axis of lines or of blocks.
    fn lines_of(&self, things: Range<usize>) -> Range<usize> {
        match self {
            Self::Lines(lines) => lines.start + things.start..lines.start + things.end,
            Self::Blocks(starts) => starts[things.start]..starts[things.end],
            Self::Tokens { .. } | Self::Chars { .. } => 0..0,
        }
    }

    /// Takes out the things that `is_kept` does not keep. Its last entries are this axis's.
    pub fn remove(&self, layout: &Layout<'_>, is_kept: &[bool]) -> Vec<Patch> {
        let is_kept = &is_kept[is_kept.len() - self.length()..];
        let from_line = |&line: &usize| {
            let first = layout.tokens_of(line).end - self.length();
            layout.remove_tokens(line, |token| token >= first && !is_kept[token - first])
        };
        let from_word = |&token: &usize| {
            let chars = layout.word(token).chars().zip(is_kept);
            let kept = chars.filter_map(|(c, is_kept)| is_kept.then_some(c));
            layout.replace(token, String::from_iter(kept))
        };
        let whole = |at: usize| layout.remove_lines(self.lines_of(at..at + 1));
        match self {
            Self::Tokens { lines, .. } => lines.iter().flat_map(from_line).collect(),
            Self::Chars { tokens, .. } => tokens.iter().map(from_word).collect(),
            _ => is_kept.iter().positions(|kept| !kept).map(whole).collect(),
        }
    }

    /// Adds copies of some of its things at its end.
    fn extend(&self, layout: &Layout<'_>, copied: &[usize]) -> Vec<Patch> {
        let length = self.length();
        let copied = || copied.iter().map(|at| at % length);
        let after = |span: &Range<usize>, text: String| (span.end..span.end, text);
        let to_line = |&line: &usize| {
            let end = layout.tokens_of(line).end;
            let words = copied().flat_map(|at| [" ", layout.word(end - length + at)]);
            after(&layout.tokens[end - 1].span, words.collect())
        };
        let to_word = |&token: &usize| {
            let chars = layout.word(token).chars().collect_vec();
            let copies = copied().map(|at| chars[at]);
            after(&layout.tokens[token].span, copies.collect())
        };
        let span = |at: usize| layout.span_of(self.lines_of(at..at + 1));
        let whole = copied().map(|at| &layout.text[span(at)]);
        match self {
            Self::Tokens { lines, .. } => lines.iter().map(to_line).collect(),
            Self::Chars { tokens, .. } => tokens.iter().map(to_word).collect(),
            _ => vec![after(&span(length - 1), whole.collect())],
        }
    }
}

/// For each thing, its place among those that are kept, or else that of the nearest before it.
pub fn new_places(is_kept: &[bool]) -> Vec<usize> {
    let mut kept = 0_usize;
    let place = |&is_kept: &bool| {
        kept += usize::from(is_kept);
        kept.saturating_sub(1)
    };
    is_kept.iter().map(place).collect()
}

impl Dimension {
    /// The things of one axis, to which nothing refers.
    pub fn along(axis: Axis, count: Option<usize>) -> Self {
        Self {
            size: axis.length(),
            count,
            axes: vec![axis],
            ..Self::default()
        }
    }

    /// The place of the thing that a token names.
    pub fn target(&self, layout: &Layout<'_>, token: usize) -> Option<usize> {
        let place = layout.count(token)?.checked_sub(self.references.base)?;
        (place < self.size).then_some(place)
    }

    /// Makes the count that of the things kept, and each reference give its thing's new place.
    pub fn renumber(&self, layout: &Layout<'_>, is_kept: &[bool], places: &[usize]) -> Vec<Patch> {
        let size = is_kept.iter().filter(|&&is_kept| is_kept).count();
        let count = self.count.map(|count| layout.replace(count, size));
        let References { tokens, base } = &self.references;
        let renumbered = |&token: &usize| {
            Some(layout.replace(token, places[self.target(layout, token)?] + base))
        };
        chain(count, tokens.iter().filter_map(renumbered)).collect()
    }

    /// The text with only the things that are kept.
    pub fn keeping(&self, layout: &Layout<'_>, is_kept: &[bool]) -> String {
        let places = match self.is_permutation {
            true => new_places(&self.named_by(layout, |reference| is_kept[reference])),
            false => new_places(is_kept),
        };
        // Along an axis that is a thing short, the first that is kept has no entry.
        let mut less_first = is_kept.to_vec();
        if let Some(first) = less_first.iter_mut().find(|is_kept| **is_kept) {
            *first = false;
        }
        let mut patches = Vec::new();
        for axis in &self.axes {
            let is_short = axis.length() < self.size;
            patches.extend(axis.remove(layout, if is_short { &less_first } else { is_kept }));
        }
        patches.extend(self.renumber(layout, is_kept, &places));
        layout.patched(patches)
    }

    /// For each thing, whether one of the chosen references names it.
    pub fn named_by(&self, layout: &Layout<'_>, is_chosen: impl Fn(usize) -> bool) -> Vec<bool> {
        let mut is_named = vec![false; self.size];
        for (at, &token) in self.references.tokens.iter().enumerate() {
            if let Some(place) = self.target(layout, token) {
                is_named[place] |= is_chosen(at);
            }
        }
        is_named
    }

    /// The text with a copy of each thing in `copied` at the end.
    pub fn extended(&self, layout: &Layout<'_>, copied: &[usize]) -> String {
        let size = self.size + copied.len();
        let count = self.count.map(|count| layout.replace(count, size));
        let copies = self.axes.iter().map(|axis| axis.extend(layout, copied));
        layout.patched(copies.flatten().chain(count).collect())
    }
}
