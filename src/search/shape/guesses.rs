//! Puts counts, axes and references together as guesses at an input's shape.

use super::blocks;
use super::counts::{self, Count, Evidence, LIKELY, MAX_HEADER_WIDTH};
use super::dimension::{Axis, Dimension, References};
use super::graph::Graph;
use super::layout::Layout;
use super::references::{self, Column};
use itertools::Itertools;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

/// Blocks are read from the inside only when there are no more than this.
const FEW_BLOCKS: usize = 4;
/// Lines are cut into tokens, and words into characters, only when there are no more than this.
const FEW_PARTS: usize = 40;
const MAX_GUESSES: usize = 200;

/// A number of things of which any may be taken out.
#[derive(PartialEq, Eq)]
pub enum Things {
    Dimension(Dimension),
    Edges(Graph),
}

impl Things {
    pub fn size(&self) -> usize {
        match self {
            Self::Dimension(dimension) => dimension.size,
            Self::Edges(graph) => graph.edges.len(),
        }
    }

    /// The text with only the things that are kept.
    pub fn keeping(&self, layout: &Layout<'_>, is_kept: &[bool]) -> String {
        match self {
            Self::Dimension(dimension) => dimension.keeping(layout, is_kept),
            Self::Edges(graph) => graph.keeping(layout, is_kept),
        }
    }

    fn bytes(&self, layout: &Layout<'_>) -> usize {
        match self {
            Self::Dimension(Dimension { axes, .. }) => axes.iter().map(|a| a.bytes(layout)).sum(),
            Self::Edges(graph) => layout.span_of(graph.edges.clone()).len(),
        }
    }
}

/// What has been guessed of an input.
#[derive(Default)]
pub struct Shape {
    /// The likeliest and largest come first.
    pub guesses: Vec<(Things, Evidence)>,
    /// The tokens that are likely to be counts.
    pub counts: Vec<usize>,
}

impl Shape {
    pub fn of(layout: &Layout<'_>) -> Self {
        let mut shape = Self::default();
        let whole = 0..layout.lines.len();
        let mut scopes = vec![whole];
        for (rank, blocks) in (0..).zip(blocks::find(layout)) {
            if let [Axis::Blocks(starts)] = &blocks.axes[..]
                && blocks.size <= FEW_BLOCKS
            {
                scopes.extend(starts.windows(2).map(|pair| pair[0]..pair[1]));
            }
            shape.counts.extend(blocks.count);
            let evidence = if blocks.count.is_some() { 12 } else { 7 };
            shape.add(Things::Dimension(blocks), evidence - 2 * rank);
        }
        for scope in scopes {
            shape.add_counted(layout, scope);
        }
        shape.add_uncounted(layout);
        shape.guesses.sort_by_cached_key(|(things, evidence)| {
            // A factor of 4 in size weighs as much as a point of evidence.
            let size = things.bytes(layout).max(1).ilog(4) as Evidence;
            Reverse((*evidence >= LIKELY, evidence + size))
        });
        shape.guesses.truncate(MAX_GUESSES);
        shape
    }

    fn add(&mut self, things: Things, evidence: Evidence) {
        match self.guesses.iter_mut().find(|(known, _)| *known == things) {
            Some((_, known)) => *known = evidence.max(*known),
            None => self.guesses.push((things, evidence)),
        }
    }

    fn add_counted(&mut self, layout: &Layout<'_>, scope: Range<usize>) {
        let found = counts::find(layout, &scope);
        let mut apart = vec![scope.start];
        for count in found.iter().filter(|count| count.evidence() >= LIKELY) {
            self.counts.push(count.token);
            apart.push(count.line);
        }
        let columns = references::columns(layout, scope, &apart);
        for count in &found {
            for (axes, evidence) in axes_of(count) {
                let all = dimensions(layout, &columns, count, &axes, &self.counts);
                for (rank, dimension) in (0..).zip(all) {
                    self.add(Things::Dimension(dimension), evidence - rank);
                }
            }
            for near in (found.iter()).filter(|near| near.line.abs_diff(count.line) <= 2) {
                self.add_graphs(layout, &columns, count, near);
            }
        }
    }

    /// Takes `n` as the number of vertices, and `m` as that of edges. For a tree they are one.
    fn add_graphs(&mut self, layout: &Layout<'_>, columns: &[Column], n: &Count, m: &Count) {
        let is_tree = m.token == n.token;
        let length = m.size - usize::from(is_tree);
        let run = m.runs.iter().find(|(lines, _)| lines.len() == length);
        let Some((edges, evidence)) = run.filter(|(lines, _)| lines.start > n.line) else {
            return;
        };
        let mut evidence = evidence - n.doubt + if is_tree { 2 } else { -1 };
        // The vertices may have a value each, in a line that is no edge.
        let are_values = |axis: &Axis| match axis {
            Axis::Tokens { lines, .. } if lines.iter().any(|line| edges.contains(line)) => false,
            _ => axis.length() == n.size,
        };
        let mut with_values = vec![Vec::new()];
        if let Some((axis, evidence)) = n.across.iter().find(|(axis, _)| are_values(axis)) {
            with_values.insert(usize::from(*evidence < LIKELY), vec![axis.clone()]);
        }
        let ends = (edges.clone()).flat_map(|line| layout.tokens_of(line).take(2));
        for axes in with_values {
            let choices = references::choices(layout, columns, n, &axes, &self.counts);
            for mut references in choices.into_iter().filter(|one| !one.tokens.is_empty()) {
                // Small numbers there may have been taken for counts or for kinds of query.
                let tokens = references.tokens.into_iter().merge(ends.clone());
                references.tokens = tokens.dedup().collect();
                let graph = |keeps_later| Graph {
                    vertices: counted(n, &axes, references.clone(), false),
                    edges: edges.clone(),
                    edge_count: (!is_tree).then_some(m.token),
                    keeps_later,
                };
                if graph(false).ends(layout).is_some() {
                    self.add(Things::Edges(graph(false)), evidence);
                    self.add(Things::Edges(graph(true)), evidence - 3);
                    evidence -= 1;
                }
            }
        }
    }

    /// Lines, tokens and characters that nothing counts.
    fn add_uncounted(&mut self, layout: &Layout<'_>) {
        let usual = LIKELY + if self.counts.is_empty() { 1 } else { -2 };
        let mut add = |axis: Axis, bonus: Evidence| {
            let fewest = if matches!(axis, Axis::Lines(_)) { 1 } else { 2 };
            if axis.length() >= fewest {
                let dimension = Dimension::along(axis, None);
                self.add(Things::Dimension(dimension), usual + bonus);
            }
        };
        let end = layout.lines.len();
        // The first line may be a heading, and the last a sentinel.
        add(Axis::Lines(0..end), 1);
        add(Axis::Lines(0..end.saturating_sub(1)), 0);
        add(Axis::Lines(1..end), 0);

        let mut by_width = BTreeMap::<_, Vec<_>>::new();
        for line in 0..end {
            let (lines, length) = (vec![line], layout.width(line));
            by_width.entry(length).or_default().push(line);
            if end <= FEW_PARTS {
                let bonus = if length > MAX_HEADER_WIDTH { 0 } else { -2 };
                add(Axis::Tokens { lines, length }, bonus);
            }
        }
        // A table or a grid may go without its sizes.
        by_width.retain(|_, lines| lines.len() > 1);
        for (length, lines) in by_width.into_iter().take(2) {
            add(Axis::Tokens { lines, length }, -2);
        }
        let mut alike = BTreeMap::<_, Vec<_>>::new();
        for token in layout.tokens.iter().positions(|one| one.value.is_none()) {
            let word = layout.word(token);
            let length = word.chars().count();
            alike.entry((length, None)).or_default().push(token);
            if layout.tokens.len() <= FEW_PARTS {
                alike.entry((length, Some(word))).or_default().push(token);
            }
        }
        for ((length, _), tokens) in alike.into_iter().rev().take(FEW_PARTS) {
            let bonus = if length > FEW_PARTS { 1 } else { -2 };
            add(Axis::Chars { tokens, length }, bonus);
        }
    }
}

/// The sets of axes that a count may have. With none, it is the range of some references.
fn axes_of(count: &Count) -> Vec<(Vec<Axis>, Evidence)> {
    let as_axis = |(lines, evidence)| (Axis::Lines(lines), evidence);
    let runs = count.runs.iter().cloned().map(as_axis);
    let mut sets = Vec::new();
    // A square grid, or a list of values and a line for each.
    if let Some((across, of_across)) = count.across.first() {
        for (run, of_run) in runs.clone().take(2) {
            sets.push((vec![across.clone(), run], of_run.min(*of_across) + 1));
        }
    }
    let singles = count.across.iter().cloned().chain(runs);
    sets.extend(singles.map(|(axis, evidence)| (vec![axis], evidence)));
    let has_better = count.evidence() > LIKELY || count.doubt > 0;
    sets.push((Vec::new(), if has_better { LIKELY - 2 } else { LIKELY + 1 }));
    sets
}

/// The things of `count` along `axes`, with each choice of what refers to them, likeliest first.
fn dimensions(
    layout: &Layout<'_>,
    columns: &[Column],
    count: &Count,
    axes: &[Axis],
    counts: &[usize],
) -> Vec<Dimension> {
    let permutation = |axis| references::permutation(layout, axis, count.size);
    let permuted = axes.first().and_then(permutation);
    let mut all = Vec::from_iter(permuted.map(|references| counted(count, axes, references, true)));
    for references in references::choices(layout, columns, count, axes, counts) {
        if !axes.is_empty() || !references.tokens.is_empty() {
            all.push(counted(count, axes, references, false));
        }
    }
    all
}

fn counted(
    count: &Count,
    axes: &[Axis],
    references: References,
    is_permutation: bool,
) -> Dimension {
    Dimension {
        size: count.size,
        count: Some(count.token),
        axes: axes.to_vec(),
        references,
        is_permutation,
    }
}
