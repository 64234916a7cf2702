//! A number of things in an input, with the count that states it and the numbers that refer to
//! them.

use super::layout::{Layout, Patch};
use std::ops::Range;

/// Where a dimension's things stand in the text.
#[derive(Clone, Debug, PartialEq, Eq)]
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
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct References {
    pub tokens: Vec<usize>,
    /// The number of the first thing: 0 or 1.
    pub base: usize,
}

/// What becomes of a reference to a thing that is taken out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Renumbering {
    /// It moves to the nearest thing before, which keeps `l <= r` and `parent < child`.
    ToNeighbour,
    /// The references are a permutation along the first axis, and stay one.
    ByRank,
}

/// Things that can be taken out together, such as the columns of a grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dimension {
    pub size: usize,
    /// The token that states the size.
    pub count: Option<usize>,
    /// One that is a thing short, as a tree's list of parents is, lacks the first.
    pub axes: Vec<Axis>,
    pub references: References,
    pub renumbering: Renumbering,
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
            Self::Lines(lines) => layout.span_of(lines.clone()).len(),
            Self::Blocks(starts) => layout.span_of(starts[0]..starts[self.length()]).len(),
            Self::Tokens { lines, .. } => lines.iter().map(|&at| layout.lines[at].span.len()).sum(),
            Self::Chars { tokens, length } => tokens.len() * length,
        }
    }

    /// Takes out the things that `is_kept` does not keep. Its last entries are this axis's.
    pub fn remove(&self, layout: &Layout<'_>, is_kept: &[bool]) -> Vec<Patch> {
        let is_kept = &is_kept[is_kept.len() - self.length()..];
        let removed = (0..self.length()).filter(|&at| !is_kept[at]);
        match self {
            Self::Tokens { lines, length } => {
                let remove = |&line: &usize| {
                    let first = layout.tokens_of(line).end - length;
                    layout.remove_tokens(line, |token| token >= first && !is_kept[token - first])
                };
                lines.iter().flat_map(remove).collect()
            }
            Self::Chars { tokens, .. } => {
                let remove = |&token: &usize| {
                    let chars = layout.word(token).chars().zip(is_kept);
                    let kept = chars.filter(|(_, is_kept)| **is_kept).map(|(c, _)| c);
                    layout.replace(token, kept.collect::<String>())
                };
                tokens.iter().map(remove).collect()
            }
            _ => removed
                .map(|at| Patch::remove(self.span_of_lines(layout, at)))
                .collect(),
        }
    }

    /// Adds copies of some of its things at its end.
    fn extend(&self, layout: &Layout<'_>, copied: &[usize]) -> Vec<Patch> {
        let copied = || copied.iter().map(|at| at % self.length());
        match self {
            Self::Tokens { lines, length } => {
                let extend = |&line: &usize| {
                    let end = layout.tokens_of(line).end;
                    let words = copied().flat_map(|at| [" ", layout.word(end - length + at)]);
                    Patch::insert(layout.tokens[end - 1].span.end, words.collect())
                };
                lines.iter().map(extend).collect()
            }
            Self::Chars { tokens, .. } => {
                let extend = |&token: &usize| {
                    let chars: Vec<_> = layout.word(token).chars().collect();
                    Patch::insert(
                        layout.tokens[token].span.end,
                        copied().map(|at| chars[at]).collect(),
                    )
                };
                tokens.iter().map(extend).collect()
            }
            _ => {
                let end = self.span_of_lines(layout, self.length() - 1).end;
                let copies = copied().map(|at| &layout.text[self.span_of_lines(layout, at)]);
                vec![Patch::insert(end, copies.collect())]
            }
        }
    }

    /// The bytes of the thing at `at`, for an axis of lines or of blocks.
    fn span_of_lines(&self, layout: &Layout<'_>, at: usize) -> Range<usize> {
        match self {
            Self::Blocks(starts) => layout.span_of(starts[at]..starts[at + 1]),
            Self::Lines(lines) => layout.lines[lines.start + at].span.clone(),
            Self::Tokens { .. } | Self::Chars { .. } => 0..0,
        }
    }
}

impl References {
    /// The place of the thing that a token names, among `size` things.
    pub fn target(&self, layout: &Layout<'_>, token: usize, size: usize) -> Option<usize> {
        let place = layout.count(token)?.checked_sub(self.base)?;
        (place < size).then_some(place)
    }

    /// Makes each name the thing at `new_place`, which has an entry for each old one.
    pub fn renumber(&self, layout: &Layout<'_>, new_place: &[usize]) -> Vec<Patch> {
        let patch = |&token: &usize| {
            let old = self.target(layout, token, new_place.len())?;
            Some(layout.replace(token, new_place[old] + self.base))
        };
        self.tokens.iter().filter_map(patch).collect()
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
    /// Things that nothing counts and nothing refers to.
    pub fn uncounted(axis: Axis) -> Self {
        Self {
            size: axis.length(),
            count: None,
            axes: vec![axis],
            references: References::default(),
            renumbering: Renumbering::ToNeighbour,
        }
    }

    /// The text with only the things that are kept.
    pub fn keeping(&self, layout: &Layout<'_>, is_kept: &[bool]) -> String {
        let size = is_kept.iter().filter(|&&is_kept| is_kept).count();
        let mut patches = Vec::from_iter(self.count.map(|count| layout.replace(count, size)));
        // Along an axis that is a thing short, the first that is kept has no entry.
        let mut less_first = is_kept.to_vec();
        if let Some(first) = less_first.iter_mut().find(|is_kept| **is_kept) {
            *first = false;
        }
        for axis in &self.axes {
            let is_short = axis.length() < self.size;
            patches.extend(axis.remove(layout, if is_short { &less_first } else { is_kept }));
        }
        let new_place = match self.renumbering {
            Renumbering::ToNeighbour => new_places(is_kept),
            Renumbering::ByRank => {
                let kept = self.references.tokens.iter().zip(is_kept);
                new_places(&self.named_by(layout, kept.filter(|pair| *pair.1).map(|pair| pair.0)))
            }
        };
        patches.extend(self.references.renumber(layout, &new_place));
        layout.patched(patches)
    }

    /// For each thing, whether anything refers to it.
    pub fn in_use(&self, layout: &Layout<'_>) -> Vec<bool> {
        self.named_by(layout, self.references.tokens.iter())
    }

    fn named_by<'t>(
        &self,
        layout: &Layout<'_>,
        tokens: impl Iterator<Item = &'t usize>,
    ) -> Vec<bool> {
        let mut is_named = vec![false; self.size];
        for place in tokens.filter_map(|&token| self.references.target(layout, token, self.size)) {
            is_named[place] = true;
        }
        is_named
    }

    /// The text with a copy of each thing in `copied` at the end.
    pub fn extended(&self, layout: &Layout<'_>, copied: &[usize]) -> String {
        let count = self
            .count
            .map(|count| layout.replace(count, self.size + copied.len()));
        let copies = self
            .axes
            .iter()
            .flat_map(|axis| axis.extend(layout, copied));
        layout.patched(copies.chain(count).collect())
    }
}
