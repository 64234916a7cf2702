//! Plain backtracking over rows and columns, with switchable mistakes.
//!
//! It shares no code with the reference search, for which it is the oracle.

use super::Board;
use super::catalogue::{BOTTOM, LEFT, RIGHT, Slip, TOP};
use crate::games::mistake::Switches;

type Place = (i32, i32);

/// Faulty searches can be far slower than right ones; one that passes this has timed out.
const MAX_STEPS: u32 = 3_000_000;

pub struct NaiveSearch<'a> {
    board: &'a Board,
    slips: &'a Switches<'a>,
    marked: Vec<Place>,
    steps: u32,
}

fn places() -> impl DoubleEndedIterator<Item = Place> {
    (0..16).map(|die| (die / 4, die % 4))
}

fn on_edge((row, column): Place, edges: Option<usize>) -> bool {
    let sides = [
        (TOP, row == 0),
        (LEFT, column == 0),
        (BOTTOM, row == 3),
        (RIGHT, column == 3),
    ];
    edges.is_some_and(|edges| {
        sides
            .iter()
            .any(|&(edge, lies_on)| lies_on && edges & edge != 0)
    })
}

impl<'a> NaiveSearch<'a> {
    pub fn new(board: &'a Board, slips: &'a Switches<'a>) -> Self {
        Self {
            board,
            slips,
            marked: Vec::new(),
            steps: 0,
        }
    }

    /// `None` for a crash or a time-out.
    pub fn finds(&mut self, word: &str) -> Option<bool> {
        let slips = self.slips;
        let mut word: Vec<char> = word.chars().collect();
        if slips.has(Slip::LastLetterUnchecked) {
            word.pop();
        }
        let count =
            |letters: &[char], letter| letters.iter().filter(|&other| other == letter).count();
        if word.is_empty() || slips.has(Slip::BoardIgnored) {
            return Some(true);
        }
        if let Some(form) = slips.value(Slip::AdjacencyIgnored) {
            let needed = |letter| if form == 0 { count(&word, letter) } else { 1 };
            return Some(
                word.iter()
                    .all(|letter| count(self.board, letter) >= needed(letter)),
            );
        }
        if slips.has(Slip::LetterUsedOnce) && word.iter().any(|letter| count(&word, letter) > 1) {
            return Some(false);
        }
        if slips.has(Slip::PairsOnly) {
            return word
                .windows(2)
                .try_fold(true, |all, pair| Some(all && self.starts_anywhere(pair)?));
        }
        self.starts_anywhere(&word)
    }

    fn starts_anywhere(&mut self, word: &[char]) -> Option<bool> {
        if !self.slips.has(Slip::MarksOutliveWord) {
            self.marked.clear();
        }
        for start in
            places().filter(|&start| !on_edge(start, self.slips.value(Slip::EdgeNotStarted)))
        {
            if self.slips.value(Slip::NotUnmarked) == Some(0) {
                self.marked.clear();
            }
            if self.can_use(start, word[0]) {
                let found = self.follow(start, &word[1..], true)?;
                if found || self.slips.has(Slip::FirstStartOnly) {
                    return Some(found);
                }
            }
        }
        Some(false)
    }

    fn letter(&self, (row, column): Place) -> char {
        self.board[(row.rem_euclid(4) * 4 + column.rem_euclid(4)) as usize]
    }

    /// A set of coordinates tells -1 from 3; a grid of flags does not.
    fn mark_of(&self, (row, column): Place) -> Place {
        let in_a_set = self.slips.value(Slip::NegativeIndexWraps) == Some(1);
        if in_a_set {
            (row, column)
        } else {
            (row.rem_euclid(4), column.rem_euclid(4))
        }
    }

    fn is_free(&self, place: Place) -> bool {
        let blocked = match self.marked.len() {
            count if self.slips.has(Slip::DieReused) => count,
            count if self.slips.has(Slip::OnlyPreviousDieBlocked) => count.saturating_sub(2),
            _ => 0,
        };
        !self.marked[blocked..].contains(&self.mark_of(place))
    }

    fn can_use(&self, place: Place, letter: char) -> bool {
        let shows = |other: &Place| self.letter(*other) == letter;
        shows(&place)
            && self.is_free(place)
            && match self.slips.value(Slip::OneDiePerLetter) {
                Some(0) => places().find(shows) == Some(place),
                Some(_) => places().rfind(shows) == Some(place),
                None => true,
            }
    }

    fn neighbour(&self, (row, column): Place, direction: usize) -> Option<Place> {
        let slips = self.slips;
        let (down, right) = (direction as i32 / 3 - 1, direction as i32 % 3 - 1);
        if ((down, right) == (0, 0) && slips.value(Slip::DieReused) != Some(1))
            || (down != 0 && right != 0 && slips.has(Slip::NoDiagonals))
            || slips.value(Slip::DirectionMissing) == Some(direction)
        {
            return None;
        }
        let mut next = (row + down, column + right);
        if slips.has(Slip::BoardWraps) {
            next = (next.0.rem_euclid(4), next.1.rem_euclid(4));
        } else if slips.has(Slip::RowsRunOn) {
            let flat = next.0 * 4 + next.1;
            next = (flat.div_euclid(4), flat.rem_euclid(4));
        }
        let range = if slips.has(Slip::NegativeIndexWraps) {
            -4..4
        } else {
            0..4
        };
        let inside = range.contains(&next.0) && range.contains(&next.1);
        (inside && !on_edge(next, slips.value(Slip::EdgeNotEntered))).then_some(next)
    }

    /// Whether `rest` can be spelled on from `place`, whose letter has matched.
    fn follow(&mut self, place: Place, rest: &[char], is_first: bool) -> Option<bool> {
        self.steps = Some(self.steps + 1).filter(|&steps| steps < MAX_STEPS)?;
        let marks = self.marked.len();
        if !(is_first && self.slips.has(Slip::FirstDieNotMarked)) {
            self.marked.push(self.mark_of(place));
        }
        let found = match rest.split_first() {
            Some((&letter, rest)) => self.step(place, letter, rest)?,
            None if self.slips.has(Slip::NeedsFreeNeighbour) => (0..9)
                .filter_map(|direction| self.neighbour(place, direction))
                .any(|next| self.is_free(next)),
            None => true,
        };
        if !found && !self.slips.has(Slip::NotUnmarked) {
            self.marked.truncate(marks);
        }
        Some(found)
    }

    fn step(&mut self, place: Place, letter: char, rest: &[char]) -> Option<bool> {
        for direction in 0..9 {
            let steps_off =
                (place.0 == 3 && direction / 3 == 2) || (place.1 == 3 && direction % 3 == 2);
            if steps_off && self.slips.has(Slip::EdgeUnchecked) {
                return None;
            }
            if let Some(next) = self
                .neighbour(place, direction)
                .filter(|&next| self.can_use(next, letter))
            {
                let found = self.follow(next, rest, false)?;
                if found || self.slips.has(Slip::NoBacktracking) {
                    return Some(found);
                }
            }
        }
        Some(false)
    }
}
