//! Plain backtracking over rows and columns, with switchable mistakes.
//!
//! It shares no code with the reference search, for which it is the oracle.

use super::Board;
use super::catalogue::*;
use crate::games::switches::{End, Switches};

/// A row and a column, which a faulty search may take off the board.
type Place = (i32, i32);

/// Faulty searches can be far slower than right ones; one that passes this has timed out.
const MAX_STEPS: u32 = 3_000_000;

/// A plain search for a word's path, which makes the mistakes that are switched on.
pub struct NaiveSearch<'a> {
    board: &'a Board,
    switches: &'a Switches<'a>,
    marked: Vec<Place>,
    steps: u32,
}

fn places() -> impl DoubleEndedIterator<Item = Place> {
    (0..16).map(|die| (die / 4, die % 4))
}

/// In the order of two nested loops from -1 to 1.
fn steps() -> impl Iterator<Item = Step> {
    (0..9).map(|step| (step / 3 - 1, step % 3 - 1))
}

fn wrapped((row, column): Place) -> Place {
    (row.rem_euclid(4), column.rem_euclid(4))
}

fn on_edge((row, column): Place, edges: Option<&[Edge]>) -> bool {
    edges.unwrap_or_default().iter().any(|edge| match edge {
        Edge::Top => row == 0,
        Edge::Left => column == 0,
        Edge::Bottom => row == 3,
        Edge::Right => column == 3,
    })
}

impl<'a> NaiveSearch<'a> {
    pub fn new(board: &'a Board, switches: &'a Switches<'a>) -> Self {
        Self {
            board,
            switches,
            marked: Vec::new(),
            steps: 0,
        }
    }

    /// Whether the word is taken to be on the board, or `None` for a crash or a time-out.
    pub fn finds(&mut self, word: &str) -> Option<bool> {
        let switches = self.switches;
        let mut word: Vec<char> = word.chars().collect();
        if switches.has(LAST_LETTER_UNCHECKED) {
            word.pop();
        }
        let count =
            |letters: &[char], letter| letters.iter().filter(|&other| other == letter).count();
        if word.is_empty() || switches.has(BOARD_IGNORED) {
            return Some(true);
        }
        if let Some(form) = switches.form(ADJACENCY_IGNORED) {
            let needed = |letter| match form {
                LettersNeeded::EnoughOfEach => count(&word, letter),
                LettersNeeded::OneOfEach => 1,
            };
            let is_there = |letter| count(self.board, letter) >= needed(letter);
            return Some(word.iter().all(is_there));
        }
        if switches.has(LETTER_USED_ONCE) && word.iter().any(|letter| count(&word, letter) > 1) {
            return Some(false);
        }
        if switches.has(PAIRS_ONLY) {
            let mut pairs = word.windows(2);
            return pairs.try_fold(true, |all, pair| Some(all && self.starts_anywhere(pair)?));
        }
        self.starts_anywhere(&word)
    }

    fn starts_anywhere(&mut self, word: &[char]) -> Option<bool> {
        if !self.switches.has(MARKS_OUTLIVE_WORD) {
            self.marked.clear();
        }
        let skipped = self.switches.form(EDGE_NOT_STARTED);
        for start in places().filter(|&start| !on_edge(start, skipped)) {
            if self.switches.form(NOT_UNMARKED) == Some(Cleared::ForEachStart) {
                self.marked.clear();
            }
            if self.can_use(start, word[0]) {
                let found = self.follow(start, &word[1..], true)?;
                if found || self.switches.has(FIRST_START_ONLY) {
                    return Some(found);
                }
            }
        }
        Some(false)
    }

    fn letter(&self, place: Place) -> char {
        let (row, column) = wrapped(place);
        self.board[(row * 4 + column) as usize]
    }

    fn mark_of(&self, place: Place) -> Place {
        match self.switches.form(NEGATIVE_INDEX_WRAPS) {
            Some(Marks::SetOfCoordinates) => place,
            _ => wrapped(place),
        }
    }

    fn is_free(&self, place: Place) -> bool {
        // The marks before this place in the list are overlooked.
        let blocked = match self.marked.len() {
            count if self.switches.has(DIE_REUSED) => count,
            count if self.switches.has(ONLY_PREVIOUS_DIE_BLOCKED) => count.saturating_sub(2),
            _ => 0,
        };
        !self.marked[blocked..].contains(&self.mark_of(place))
    }

    fn can_use(&self, place: Place, letter: char) -> bool {
        let shows = |other: &Place| self.letter(*other) == letter;
        shows(&place)
            && self.is_free(place)
            && match self.switches.form(ONE_DIE_PER_LETTER) {
                Some(End::First) => places().find(shows) == Some(place),
                Some(End::Last) => places().rfind(shows) == Some(place),
                None => true,
            }
    }

    fn neighbour(&self, (row, column): Place, step @ (down, right): Step) -> Option<Place> {
        let switches = self.switches;
        if (step == (0, 0) && switches.form(DIE_REUSED) != Some(Reuse::AlsoAsItsOwnNeighbour))
            || (down != 0 && right != 0 && switches.has(NO_DIAGONALS))
            || switches.form(DIRECTION_MISSING) == Some(step)
        {
            return None;
        }
        let mut next = (row + down, column + right);
        if switches.has(BOARD_WRAPS) {
            next = wrapped(next);
        } else if switches.has(ROWS_RUN_ON) {
            let flat = next.0 * 4 + next.1;
            next = (flat.div_euclid(4), flat.rem_euclid(4));
        }
        let lowest = switches.form(NEGATIVE_INDEX_WRAPS).map_or(0, |_| -4);
        let inside = (lowest..4).contains(&next.0) && (lowest..4).contains(&next.1);
        (inside && !on_edge(next, switches.form(EDGE_NOT_ENTERED))).then_some(next)
    }

    /// Whether `rest` can be spelled on from `place`, whose letter has matched.
    fn follow(&mut self, place: Place, rest: &[char], is_first: bool) -> Option<bool> {
        self.steps += 1;
        if self.steps >= MAX_STEPS {
            return None;
        }
        let marks = self.marked.len();
        if !(is_first && self.switches.has(FIRST_DIE_NOT_MARKED)) {
            self.marked.push(self.mark_of(place));
        }
        let found = match rest.split_first() {
            Some((&letter, rest)) => self.go_on(place, letter, rest)?,
            None if self.switches.has(NEEDS_FREE_NEIGHBOUR) => steps()
                .filter_map(|step| self.neighbour(place, step))
                .any(|next| self.is_free(next)),
            None => true,
        };
        if !found && !self.switches.has(NOT_UNMARKED) {
            self.marked.truncate(marks);
        }
        Some(found)
    }

    fn go_on(&mut self, place: Place, letter: char, rest: &[char]) -> Option<bool> {
        for step in steps() {
            let steps_off = (place.0 == 3 && step.0 == 1) || (place.1 == 3 && step.1 == 1);
            if steps_off && self.switches.has(EDGE_UNCHECKED) {
                return None;
            }
            let next = self.neighbour(place, step);
            if let Some(next) = next.filter(|&next| self.can_use(next, letter)) {
                let found = self.follow(next, rest, false)?;
                if found || self.switches.has(NO_BACKTRACKING) {
                    return Some(found);
                }
            }
        }
        Some(false)
    }
}
