//! Edges between the vertices `0..size`.

use crate::base::random::Random;
use rand::RngExt;
use rand::seq::SliceRandom;
use rustc_hash::FxHashSet;

pub type Edge = (usize, usize);

/// What is asked of a graph.
#[derive(Clone, Copy)]
pub struct Demands {
    pub is_connected: bool,
    pub allows_loops: bool,
    pub allows_twins: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tree {
    Bushy,
    Path,
    /// Long, with short branches.
    Thin,
    Star,
}

pub fn is_connected(size: usize, edges: &[Edge]) -> bool {
    if edges.len() + 1 < size || edges.iter().any(|&(from, to)| from.max(to) >= size) {
        return false;
    }
    let mut leaders = Vec::from_iter(0..size);
    let find = |leaders: &mut [usize], mut vertex: usize| {
        while leaders[vertex] != vertex {
            leaders[vertex] = leaders[leaders[vertex]];
            vertex = leaders[vertex];
        }
        vertex
    };
    for &(from, to) in edges {
        let (from, to) = (find(&mut leaders, from), find(&mut leaders, to));
        leaders[from] = to;
    }
    (0..size)
        .filter(|&vertex| leaders[vertex] == vertex)
        .count()
        <= 1
}

/// `count` edges, unless the demands leave no room for so many.
pub fn draw(size: usize, count: usize, demands: Demands, random: &mut Random) -> Option<Vec<Edge>> {
    const TRIES: usize = 50;
    use Tree::*;
    let tree = [Bushy, Bushy, Bushy, Path, Path, Thin, Star][random.random_range(0..7)];
    let mut edges = Vec::with_capacity(count);
    if demands.is_connected {
        let parent = |child: usize| match tree {
            Bushy => (random.random_range(0..child), child),
            Path => (child - 1, child),
            Thin => (child.saturating_sub(random.random_range(1..=3)), child),
            Star => (0, child),
        };
        edges.extend((1..size).take(count).map(parent));
    }
    // Far edges would be short cuts.
    let reach = if demands.is_connected && tree != Bushy {
        3 + 2 * count / size.max(1)
    } else {
        size
    };
    let mut taken = FxHashSet::from_iter(edges.iter().copied());
    while edges.len() < count {
        let mut tries = (0..TRIES).filter(|_| size > 0).map(|_| {
            let from = random.random_range(0..size);
            (
                from,
                random.random_range(from.saturating_sub(reach)..size.min(from + reach)),
            )
        });
        edges.push(tries.find(|&(from, to)| {
            (demands.allows_loops || from != to)
                && (taken.insert((from.min(to), from.max(to))) || demands.allows_twins)
        })?);
    }
    if demands.is_connected && random.random_ratio(2, 3) {
        scramble(size, &mut edges, random);
    }
    Some(edges)
}

/// Gives the vertices other numbers, and the edges another order.
fn scramble(size: usize, edges: &mut [Edge], random: &mut Random) {
    let mut numbers = Vec::from_iter(0..size);
    // The first and the last are often the start and the goal.
    let kept = usize::from(size > 2 && random.random());
    numbers[kept..size - kept].shuffle(random);
    edges.shuffle(random);
    for (from, to) in edges {
        (*from, *to) = (numbers[*from], numbers[*to]);
        if random.random() {
            std::mem::swap(from, to);
        }
    }
}
