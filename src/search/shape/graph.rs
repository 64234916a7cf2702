//! Shrinks a list of edges by merging their ends, which keeps a tree a tree and a path a path.

use super::dimension::{Dimension, new_places};
use super::layout::{Layout, Patch};
use rustc_hash::FxHashSet;
use std::ops::Range;

/// Lines that each start with two vertices.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Graph {
    /// Its references take in the ends of the edges.
    pub vertices: Dimension,
    pub edges: Range<usize>,
    /// The token that states how many edges there are. A tree has none.
    pub edge_count: Option<usize>,
    /// Of two vertices that are merged, the later one stays, with its values.
    pub keeps_later: bool,
}

impl Graph {
    /// The two vertices of each edge, unless some line has no such.
    pub fn ends(&self, layout: &Layout<'_>) -> Option<Vec<[usize; 2]>> {
        let Dimension {
            references, size, ..
        } = &self.vertices;
        let ends = |line| {
            let mut tokens = layout.tokens_of(line);
            let mut next = || references.target(layout, tokens.next()?, *size);
            Some([next()?, next()?])
        };
        self.edges.clone().map(ends).collect()
    }

    /// The text in which each edge that is not kept is contracted.
    pub fn keeping(&self, layout: &Layout<'_>, is_kept: &[bool]) -> String {
        let ends = self.ends(layout).unwrap_or_default();
        let contracted = ends.iter().zip(is_kept).filter(|(_, is_kept)| !**is_kept);
        let heirs = self.heirs(contracted.map(|(ends, _)| *ends));
        let stays: Vec<_> = (0..heirs.len())
            .map(|vertex| heirs[vertex] == vertex)
            .collect();
        let places = new_places(&stays);
        let new_place: Vec<_> = heirs.iter().map(|&heir| places[heir]).collect();

        let mut patches = self.vertices.references.renumber(layout, &new_place);
        for axis in &self.vertices.axes {
            patches.extend(axis.remove(layout, &stays));
        }
        let vertices = stays.iter().filter(|&&stays| stays).count();
        patches.extend(
            self.vertices
                .count
                .map(|count| layout.replace(count, vertices)),
        );

        // Merging makes loops and twins, which are left out unless the input had some.
        let unordered = |[from, to]: [usize; 2]| [from.min(to), from.max(to)];
        let has_loops = ends.iter().any(|[from, to]| from == to);
        let has_twins = FxHashSet::from_iter(&ends).len() < ends.len();
        let has_both_ways =
            FxHashSet::from_iter(ends.iter().copied().map(unordered)).len() < ends.len();
        let mut seen = FxHashSet::default();
        let mut edges = 0;
        for ((line, ends), &is_kept) in self.edges.clone().zip(&ends).zip(is_kept) {
            let merged = ends.map(|end| new_place[end]);
            let key = if has_both_ways {
                merged
            } else {
                unordered(merged)
            };
            if is_kept && (has_loops || merged[0] != merged[1]) && (has_twins || seen.insert(key)) {
                edges += 1;
            } else {
                patches.push(Patch::remove(layout.lines[line].span.clone()));
            }
        }
        patches.extend(self.edge_count.map(|count| layout.replace(count, edges)));
        layout.patched(patches)
    }

    /// For each vertex, the one that it is merged into.
    fn heirs(&self, contracted: impl Iterator<Item = [usize; 2]>) -> Vec<usize> {
        let size = self.vertices.size;
        let mut heirs: Vec<_> = (0..size).collect();
        let find = |heirs: &mut Vec<usize>, mut vertex: usize| {
            while heirs[vertex] != vertex {
                heirs[vertex] = heirs[heirs[vertex]];
                vertex = heirs[vertex];
            }
            vertex
        };
        for ends in contracted {
            let [one, other] = ends.map(|end| find(&mut heirs, end));
            let (earlier, later) = (one.min(other), one.max(other));
            // The first and the last vertex are often the start and the goal.
            if earlier > 0 && (self.keeps_later || later == size - 1) {
                heirs[earlier] = later;
            } else {
                heirs[later] = earlier;
            }
        }
        (0..size).map(|vertex| find(&mut heirs, vertex)).collect()
    }
}
