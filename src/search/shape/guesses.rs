//! Puts counts, axes and references together as ways to cut an input down, likeliest first.

use super::blocks;
use super::counts::{self, Count, Counted, Evidence, LIKELY};
use super::dimension::{Axis, Dimension, References, Renumbering};
use super::graph::Graph;
use super::layout::Layout;
use super::references::{self, Column};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

/// Blocks are read from the inside only when there are no more than this.
const FEW_BLOCKS: usize = 4;
/// Lines are cut into tokens, and words into characters, only when there are no more than this.
const FEW_PARTS: usize = 40;
const MAX_READINGS: usize = 200;

/// A number of things of which any may be taken out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cut {
    Dimension(Dimension),
    Graph(Graph),
}

impl Cut {
    /// How many things there are.
    pub fn size(&self) -> usize {
        match self {
            Self::Dimension(dimension) => dimension.size,
            Self::Graph(graph) => graph.edges.len(),
        }
    }

    /// The text with only the things that are kept.
    pub fn keeping(&self, layout: &Layout<'_>, is_kept: &[bool]) -> String {
        match self {
            Self::Dimension(dimension) => dimension.keeping(layout, is_kept),
            Self::Graph(graph) => graph.keeping(layout, is_kept),
        }
    }

    fn bytes(&self, layout: &Layout<'_>) -> usize {
        match self {
            Self::Dimension(dimension) => {
                dimension.axes.iter().map(|axis| axis.bytes(layout)).sum()
            }
            Self::Graph(graph) => layout.span_of(graph.edges.clone()).len(),
        }
    }
}

/// A guess at the input's structure. Only the validator can tell whether it is right.
pub struct Reading {
    pub cut: Cut,
    pub evidence: Evidence,
}

/// What has been guessed of an input.
#[derive(Default)]
pub struct Readings {
    pub all: Vec<Reading>,
    /// The tokens that are likely to be counts.
    pub counts: Vec<usize>,
}

impl Readings {
    /// Reads any text.
    pub fn of(layout: &Layout<'_>) -> Self {
        let mut readings = Self::default();
        let whole = 0..layout.lines.len();
        let mut scopes = vec![whole];
        for (rank, blocks) in (0..).zip(blocks::find(layout)) {
            if let [Axis::Blocks(starts)] = &blocks.axes[..]
                && blocks.size <= FEW_BLOCKS
            {
                scopes.extend(starts.windows(2).map(|pair| pair[0]..pair[1]));
            }
            readings.counts.extend(blocks.count);
            let evidence = if blocks.count.is_some() { 12 } else { 7 };
            readings.add(Cut::Dimension(blocks), evidence - 2 * rank);
        }
        for scope in scopes {
            readings.add_counted(layout, scope);
        }
        readings.add_uncounted(layout);
        readings.all.sort_by_cached_key(|reading| {
            let is_likely = reading.evidence >= LIKELY;
            // A factor of 4 in size weighs as much as a point of evidence.
            let size = reading.cut.bytes(layout).max(1).ilog(4) as Evidence;
            Reverse((is_likely, reading.evidence + size))
        });
        readings.all.truncate(MAX_READINGS);
        readings
    }

    fn add(&mut self, cut: Cut, evidence: Evidence) {
        match self.all.iter_mut().find(|known| known.cut == cut) {
            Some(known) => known.evidence = known.evidence.max(evidence),
            None => self.all.push(Reading { cut, evidence }),
        }
    }

    fn add_counted(&mut self, layout: &Layout<'_>, scope: Range<usize>) {
        let found = counts::find(layout, scope.clone());
        let mut apart = vec![scope.start];
        for count in found.iter().filter(|count| best_evidence(count) >= LIKELY) {
            self.counts.push(count.token);
            apart.push(count.line);
        }
        let columns = references::columns(layout, scope, &apart);
        for count in &found {
            for (axes, evidence) in combinations(count) {
                self.add_dimensions(layout, &columns, count, axes, evidence);
            }
            self.add_graphs(layout, &columns, count, &found);
        }
    }

    fn add_dimensions(
        &mut self,
        layout: &Layout<'_>,
        columns: &[Column],
        count: &Count,
        axes: Vec<Axis>,
        evidence: Evidence,
    ) {
        let dimension = |references, renumbering| Dimension {
            size: count.size,
            count: Some(count.token),
            axes: axes.clone(),
            references,
            renumbering,
        };
        let mut rank = 0;
        if let Some(references) = permutation(layout, &axes, count.size) {
            self.add(
                Cut::Dimension(dimension(references, Renumbering::ByRank)),
                evidence,
            );
            rank += 1;
        }
        for references in references::choices(layout, columns, count, &axes, &self.counts) {
            if !axes.is_empty() || !references.tokens.is_empty() {
                let cut = Cut::Dimension(dimension(references, Renumbering::ToNeighbour));
                self.add(cut, evidence - rank);
                rank += 1;
            }
        }
    }

    /// Takes `vertices` as the number of vertices, for each run of lines that can be their edges.
    fn add_graphs(
        &mut self,
        layout: &Layout<'_>,
        columns: &[Column],
        vertices: &Count,
        all: &[Count],
    ) {
        for count in all
            .iter()
            .filter(|count| count.line.abs_diff(vertices.line) <= 2)
        {
            let is_tree = count.token == vertices.token;
            let length = count.size - usize::from(is_tree);
            let Some(run) = count.runs.iter().find(|run| run.axis.length() == length) else {
                continue;
            };
            let Axis::Lines(edges) = &run.axis else {
                continue;
            };
            if edges.start <= vertices.line {
                continue;
            }
            let is_apart = |across: &&Counted| match &across.axis {
                Axis::Tokens { lines, .. } => !lines.iter().any(|line| edges.contains(line)),
                _ => true,
            };
            let mut values = vertices.across.iter().filter(is_apart);
            let mut with_values = vec![Vec::new()];
            if let Some(Counted { axis, evidence }) =
                values.find(|across| across.axis.length() == vertices.size)
            {
                with_values.insert(usize::from(*evidence < LIKELY), vec![axis.clone()]);
            }
            let mut evidence = run.evidence - vertices.doubt + if is_tree { 2 } else { -1 };
            for axes in with_values {
                for mut references in
                    references::choices(layout, columns, vertices, &axes, &self.counts)
                {
                    if references.tokens.is_empty() {
                        continue;
                    }
                    // Small numbers there may have been taken for counts or for kinds of query.
                    references.tokens.extend(
                        edges
                            .clone()
                            .flat_map(|line| layout.tokens_of(line).take(2)),
                    );
                    references.tokens.sort_unstable();
                    references.tokens.dedup();
                    let graph = Graph {
                        vertices: Dimension {
                            size: vertices.size,
                            count: Some(vertices.token),
                            axes: axes.clone(),
                            references,
                            renumbering: Renumbering::ToNeighbour,
                        },
                        edges: edges.clone(),
                        edge_count: Some(count.token).filter(|_| !is_tree),
                        keeps_later: false,
                    };
                    if graph.ends(layout).is_some() {
                        let other_way = Graph {
                            keeps_later: true,
                            ..graph.clone()
                        };
                        self.add(Cut::Graph(graph), evidence);
                        self.add(Cut::Graph(other_way), evidence - 3);
                        evidence -= 1;
                    }
                }
            }
        }
    }

    /// Lines, tokens and characters that nothing counts.
    fn add_uncounted(&mut self, layout: &Layout<'_>) {
        let evidence = if self.counts.is_empty() {
            LIKELY + 1
        } else {
            LIKELY - 2
        };
        let mut add = |axis: Axis, evidence| {
            if axis.length() > 1 || matches!(axis, Axis::Lines(_)) && axis.length() > 0 {
                self.add(Cut::Dimension(Dimension::uncounted(axis)), evidence);
            }
        };
        let lines = layout.lines.len();
        // The first line may be a heading, and the last a sentinel.
        add(Axis::Lines(0..lines), evidence + 1);
        add(Axis::Lines(0..lines.saturating_sub(1)), evidence);
        add(Axis::Lines(1..lines), evidence);

        let mut by_width: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for line in 0..lines {
            let length = layout.width(line);
            by_width.entry(length).or_default().push(line);
            if lines <= FEW_PARTS {
                let is_list = length > counts::MAX_HEADER_WIDTH;
                add(
                    Axis::Tokens {
                        lines: vec![line],
                        length,
                    },
                    evidence - 2 + 2 * Evidence::from(is_list),
                );
            }
        }
        // A table or a grid may go without its sizes.
        for (length, lines) in by_width
            .into_iter()
            .filter(|(_, lines)| lines.len() > 1)
            .take(2)
        {
            add(Axis::Tokens { lines, length }, evidence - 2);
        }
        let mut alike: BTreeMap<(usize, Option<&str>), Vec<usize>> = BTreeMap::new();
        for token in (0..layout.tokens.len()).filter(|&token| layout.tokens[token].value.is_none())
        {
            let word = layout.word(token);
            let length = word.chars().count();
            alike.entry((length, None)).or_default().push(token);
            if layout.tokens.len() <= FEW_PARTS {
                alike.entry((length, Some(word))).or_default().push(token);
            }
        }
        for ((length, _), tokens) in alike.into_iter().rev().take(FEW_PARTS) {
            let is_long = length > FEW_PARTS;
            add(
                Axis::Chars { tokens, length },
                evidence - 2 + 3 * Evidence::from(is_long),
            );
        }
    }
}

fn best_evidence(count: &Count) -> Evidence {
    let all = count.runs.iter().chain(&count.across);
    all.map(|counted| counted.evidence).max().unwrap_or(0)
}

/// The sets of axes that a count may have. With none, it is the range of some references.
fn combinations(count: &Count) -> Vec<(Vec<Axis>, Evidence)> {
    let mut combinations = Vec::new();
    for (run, across) in count
        .runs
        .iter()
        .take(2)
        .flat_map(|run| count.across.first().map(|across| (run, across)))
    {
        // A square grid, or a list of values and a line for each.
        let evidence = run.evidence.min(across.evidence) + 1;
        combinations.push((vec![across.axis.clone(), run.axis.clone()], evidence));
    }
    let singles = count.across.iter().chain(&count.runs);
    combinations.extend(singles.map(|counted| (vec![counted.axis.clone()], counted.evidence)));
    let has_better = best_evidence(count) > LIKELY || count.doubt > 0;
    combinations.push((Vec::new(), if has_better { LIKELY - 2 } else { LIKELY + 1 }));
    combinations
}

/// The tokens of the first axis, if they are a permutation.
fn permutation(layout: &Layout<'_>, axes: &[Axis], size: usize) -> Option<References> {
    let tokens: Vec<_> = match axes.first().filter(|axis| axis.length() == size)? {
        Axis::Tokens { lines, .. } => layout.tokens_of(lines[0]).rev().take(size).rev().collect(),
        Axis::Lines(lines) => lines
            .clone()
            .filter_map(|line| layout.tokens_of(line).next())
            .collect(),
        Axis::Blocks(_) | Axis::Chars { .. } => return None,
    };
    let mut values: Vec<_> = tokens
        .iter()
        .map(|&token| layout.count(token))
        .collect::<Option<_>>()?;
    values.sort_unstable();
    let base = values.first().copied().filter(|&base| base <= 1)?;
    values
        .into_iter()
        .eq(base..base + size)
        .then_some(References { tokens, base })
}
