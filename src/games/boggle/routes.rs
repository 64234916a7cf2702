//! All the paths that spell a word, and what a faulty search could spell besides.

use super::search::{Dice, Searcher, each, touching};
use super::{DICE, SIDE};

/// Following every path of a word stops after this many steps. Few fair words take as many.
const MAX_STEPS: u32 = 2000;

/// A walk over the board.
#[derive(Clone, Copy, Default)]
pub struct Path {
    /// The die that it starts on, those that it steps onto, and the one that it ends on.
    pub first: Dice,
    pub later: Dice,
    pub last: Dice,
    /// Whether it steps in each direction, from up and left to down and right, row by row.
    pub directions: [bool; 9],
}

impl Path {
    pub fn dice(self) -> Dice {
        self.first | self.later
    }

    fn then(mut self, die: usize) -> Self {
        if let Some(from) = each(self.last).next() {
            let (row, column) = (die / SIDE + 1 - from / SIDE, die % SIDE + 1 - from % SIDE);
            self.directions[row * 3 + column] = true;
            self.later |= 1 << die;
        } else {
            self.first = 1 << die;
        }
        self.last = 1 << die;
        self
    }
}

/// A word's paths.
#[derive(Default)]
pub struct Routes {
    paths: Vec<Path>,
    /// The first die with its first letter starts no path.
    pub has_false_start: bool,
    /// Some start of the word leads nowhere.
    pub has_dead_end: bool,
    steps: u32,
}

impl Routes {
    pub fn of(searcher: &Searcher, word: &str) -> Self {
        let letters: Vec<_> = word.chars().map(|face| searcher.showing(face)).collect();
        let mut routes = Self::default();
        routes.follow(&letters, Path::default(), Dice::MAX);
        routes
    }

    /// Whether the word can only be found by a path that passes `test`.
    pub fn need(&self, test: impl Fn(&Path) -> bool) -> bool {
        !self.paths.is_empty() && self.paths.iter().all(test)
    }

    fn follow(&mut self, letters: &[Dice], path: Path, near: Dice) {
        let Some((&showing, rest)) = letters.split_first() else {
            return self.paths.push(path);
        };
        let options = showing & near & !path.dice();
        self.has_dead_end |= options == 0;
        for die in each(options) {
            self.steps += 1;
            if self.steps > MAX_STEPS {
                return;
            }
            self.follow(rest, path.then(die), touching(1 << die));
            self.has_false_start |= path.first == 0 && self.paths.is_empty();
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
