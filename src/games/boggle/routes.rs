//! What all the paths that spell a word have in common.

use super::search::{Dice, Searcher, each, touching};
use super::{DICE, SIDE};

/// Following every path of a word stops after this many steps. Few fair words take as many.
const MAX_STEPS: u32 = 2000;

/// The dice of the top row, the bottom row, the left column and the right column.
pub const EDGES: [Dice; 4] = [0x000f, 0xf000, 0x1111, 0x8888];

/// What a search must do to find a word. It is what every one of the word's paths does.
#[derive(Clone, Copy)]
pub struct Needs {
    /// The dice that it uses.
    pub dice: Dice,
    /// Whether it steps in each direction, from up and left to down and right, row by row.
    pub directions: [bool; 9],
    pub has_diagonal: bool,
    /// Whether it starts on each of the `EDGES`, and whether it steps onto each.
    pub starts_on: [bool; 4],
    pub enters: [bool; 4],
    /// Its last die has no free neighbour.
    pub ends_boxed_in: bool,
}

/// A word's paths.
pub struct Routes {
    /// `None` if it has none.
    pub needs: Option<Needs>,
    /// The first die with its first letter starts no path.
    pub has_false_start: bool,
    /// Some start of the word leads nowhere.
    pub has_dead_end: bool,
    steps: u32,
}

impl Needs {
    fn of(path: &[usize]) -> Self {
        let set = |dice: &[usize]| dice.iter().fold(0, |set: Dice, die| set | 1 << die);
        let mut directions = [false; 9];
        for step in path.windows(2) {
            let row = step[1] / SIDE + 1 - step[0] / SIDE;
            let column = step[1] % SIDE + 1 - step[0] % SIDE;
            directions[row * 3 + column] = true;
        }
        let (first, rest) = path.split_at(1);
        Self {
            dice: set(path),
            directions,
            has_diagonal: directions.iter().step_by(2).any(|&is_taken| is_taken),
            starts_on: EDGES.map(|edge| set(first) & edge != 0),
            enters: EDGES.map(|edge| set(rest) & edge != 0),
            ends_boxed_in: touching(set(&path[path.len() - 1..])) & !set(path) == 0,
        }
    }

    fn shared_with(self, other: Self) -> Self {
        fn both<const N: usize>(left: [bool; N], right: [bool; N]) -> [bool; N] {
            std::array::from_fn(|at| left[at] && right[at])
        }
        Self {
            dice: self.dice & other.dice,
            directions: both(self.directions, other.directions),
            has_diagonal: self.has_diagonal && other.has_diagonal,
            starts_on: both(self.starts_on, other.starts_on),
            enters: both(self.enters, other.enters),
            ends_boxed_in: self.ends_boxed_in && other.ends_boxed_in,
        }
    }
}

impl Routes {
    /// Follows the paths of a word that is not empty.
    pub fn of(searcher: &Searcher, word: &str) -> Self {
        let letters: Vec<_> = word.chars().map(|face| searcher.showing(face)).collect();
        let mut routes = Self {
            needs: None,
            has_false_start: false,
            has_dead_end: false,
            steps: 0,
        };
        routes.follow(&letters, &mut Vec::new(), 0);
        routes
    }

    fn follow(&mut self, letters: &[Dice], path: &mut Vec<usize>, used: Dice) {
        let Some((&showing, rest)) = letters.split_first() else {
            let own = Needs::of(path);
            self.needs = Some(self.needs.map_or(own, |needs| needs.shared_with(own)));
            return;
        };
        let near = path.last().map_or(Dice::MAX, |die| touching(1 << die));
        let options = showing & near & !used;
        self.has_dead_end |= options == 0;
        for die in each(options) {
            self.steps += 1;
            if self.steps > MAX_STEPS {
                return;
            }
            path.push(die);
            self.follow(rest, path, used | 1 << die);
            path.pop();
            self.has_false_start |= path.is_empty() && self.needs.is_none();
        }
    }
}

/// Whether a word could be spelled if a die could be used again, and led to the dice `next` to it.
pub fn is_spelled_by(searcher: &Searcher, word: &str, next: fn(Dice) -> Dice) -> bool {
    let mut letters = word.chars().map(|face| searcher.showing(face));
    let first = letters.next().unwrap_or(0);
    letters.fold(first, |reached, showing| next(reached) & showing) != 0
}

/// The neighbours of some dice if the board had no edges, or its rows ran on.
pub fn across_edges(dice: Dice) -> Dice {
    let mut neighbours = 0;
    for die in each(dice) {
        let (row, column) = (die / SIDE + SIDE - 1, die % SIDE + SIDE - 1);
        let around = (0..9).map(|step| (row + step / 3) % SIDE * SIDE + (column + step % 3) % SIDE);
        let run_on = [1, 3, 5, 11, 13, 15].map(|step| (die + step) % DICE);
        for next in around.chain(run_on).filter(|&next| next != die) {
            neighbours |= 1 << next;
        }
    }
    neighbours
}
