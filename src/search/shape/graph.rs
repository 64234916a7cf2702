//! A list of edges. It shrinks by merging their ends, which keeps a tree a tree and a path a path.

use super::dimension::{Dimension, new_places};
use super::layout::Layout;
use itertools::{Itertools, izip};
use rustc_hash::FxHashSet;
use std::ops::Range;

/// Lines that each start with two vertices.
#[derive(Clone, PartialEq, Eq)]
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
        let vertex = |token| self.vertices.target(layout, token);
        let ends = |line| layout.tokens_of(line).map_while(vertex).next_array();
        self.edges.clone().map(ends).collect()
    }

    /// The text in which each edge that is not kept is contracted.
    pub fn keeping(&self, layout: &Layout<'_>, is_kept: &[bool]) -> String {
        let ends = self.ends(layout).unwrap_or_default();
        let heirs = self.heirs(&ends, is_kept);
        let stays = Vec::from_iter(heirs.iter().enumerate().map(|(at, &heir)| at == heir));
        let places = new_places(&stays);
        let places = heirs.iter().map(|&heir| places[heir]).collect_vec();
        let mut patches = self.vertices.renumber(layout, &stays, &places);
        for axis in &self.vertices.axes {
            patches.extend(axis.remove(layout, &stays));
        }

        // Merging makes loops and twins, which are left out unless the input had some.
        let unordered = |[from, to]: [usize; 2]| [from.min(to), from.max(to)];
        let has_loops = ends.iter().any(|[from, to]| from == to);
        let has_twins = !ends.iter().all_unique();
        let is_directed = !ends.iter().copied().map(unordered).all_unique();
        let mut seen = FxHashSet::default();
        let mut edges = 0;
        for (line, ends, &is_kept) in izip!(self.edges.clone(), &ends, is_kept) {
            let new = ends.map(|end| places[end]);
            let key = if is_directed { new } else { unordered(new) };
            if is_kept && (has_loops || new[0] != new[1]) && (has_twins || seen.insert(key)) {
                edges += 1;
            } else {
                patches.push(layout.remove_lines(line..line + 1));
            }
        }
        patches.extend(self.edge_count.map(|count| layout.replace(count, edges)));
        layout.patched(patches)
    }

    /// For each vertex, the one that it is merged into.
    fn heirs(&self, ends: &[[usize; 2]], is_kept: &[bool]) -> Vec<usize> {
        let size = self.vertices.size;
        let mut heirs = Vec::from_iter(0..size);
        let find = |heirs: &mut Vec<usize>, mut vertex: usize| {
            while heirs[vertex] != vertex {
                heirs[vertex] = heirs[heirs[vertex]];
                vertex = heirs[vertex];
            }
            vertex
        };
        for (ends, _) in ends.iter().zip(is_kept).filter(|(_, is_kept)| !**is_kept) {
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
