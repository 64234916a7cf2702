//! Finds a move's words by scanning every line of the board, with switchable mistakes.
//!
//! It shares no code with the reference, for which it is the oracle.

use super::catalogue::Slip;
use super::{Cell, Grid};
use crate::games::mistake::Switches;

/// A row and a column.
pub type Spot = (usize, usize);

#[derive(Clone)]
pub struct Word {
    pub text: String,
    pub spots: Vec<Spot>,
    pub is_across: bool,
    /// It runs along the move.
    pub is_main: bool,
}

pub struct Scanner<'a> {
    grid: &'a Grid,
    slips: &'a Switches<'a>,
    width: usize,
    height: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(grid: &'a Grid, slips: &'a Switches<'a>) -> Self {
        let (width, height) = (grid.width, grid.height());
        let (seen_width, seen_height) = match slips.value(Slip::SquareAssumed) {
            Some(0) => (height, width),
            Some(1) => (width, width),
            Some(_) => (height, height),
            None => (width, height),
        };
        let fit = |side: usize, seen: usize| slips.fit(Slip::BoardTooSmall, side.min(seen));
        Self {
            grid,
            slips,
            width: fit(width, seen_width),
            height: fit(height, seen_height),
        }
    }

    pub fn cell(&self, (row, column): Spot) -> Cell {
        self.grid.cells[row * self.grid.width + column]
    }

    fn is_tile(&self, spot: Spot) -> bool {
        self.cell(spot)
            .face
            .is_some_and(|face| match self.slips.value(Slip::LettersOnly) {
                Some(0) => face.is_ascii_alphabetic(),
                Some(1) => face.is_ascii_uppercase() || face == '_',
                Some(_) => face.is_ascii_alphanumeric() || face == '_',
                None => true,
            })
    }

    pub fn new_spots(&self) -> Vec<Spot> {
        let spots =
            (0..self.height).flat_map(|row| (0..self.width).map(move |column| (row, column)));
        spots
            .filter(|&spot| self.cell(spot).is_new && self.is_tile(spot))
            .collect()
    }

    /// Every run of filled spots, across and then down.
    fn runs(
        &self,
        is_filled: impl Fn(Spot) -> bool,
        is_wanted: impl Fn(&[Spot]) -> bool,
    ) -> Vec<(bool, Vec<Spot>)> {
        let mut runs = Vec::new();
        for (is_across, lines, length) in [
            (true, self.height, self.width),
            (false, self.width, self.height),
        ] {
            let mut run = Vec::new();
            for (line, at) in (0..lines).flat_map(|line| (0..length).map(move |at| (line, at))) {
                let spot = if is_across { (line, at) } else { (at, line) };
                let filled = is_filled(spot);
                run.extend(filled.then_some(spot));
                let line_ends =
                    at + 1 == length && (line + 1 == lines || !self.slips.has(Slip::RowsRunOn));
                if !run.is_empty() && (!filled || line_ends) {
                    runs.extend(is_wanted(&run).then(|| (is_across, run.clone())));
                    run.clear();
                }
            }
        }
        runs
    }

    fn text(&self, spots: &[Spot]) -> String {
        spots.iter().map(|&spot| self.cell(spot).after()).collect()
    }

    /// The words to score, across and then down. `None` for a crash.
    pub fn words(&self) -> Option<Vec<Word>> {
        let (slips, new) = (self.slips, self.new_spots());
        let is_wanted = |run: &[Spot]| {
            slips.has(Slip::OldWordsScored) || run.iter().any(|spot| new.contains(spot))
        };
        let shortest = if slips.has(Slip::OneLetterWords) {
            1
        } else {
            2 + usize::from(slips.has(Slip::TwoLetterWordsMissed))
        };
        let goes_across = new.iter().all(|spot| spot.0 == new[0].0);
        let mut words = Vec::new();
        for (is_across, run) in self.runs(|spot| self.is_tile(spot), is_wanted) {
            let spots = self.at_edges(run, is_across)?;
            if spots.len() >= shortest {
                words.push(Word {
                    text: self.text(&spots),
                    spots,
                    is_across,
                    is_main: is_across == goes_across,
                });
            }
        }
        self.lose_words(&mut words, new.len());
        Some(words)
    }

    /// What is left of a run after the mistakes that concern its ends.
    fn at_edges(&self, mut run: Vec<Spot>, is_across: bool) -> Option<Vec<Spot>> {
        let slips = self.slips;
        let (bit, length) = if is_across {
            (1, self.width)
        } else {
            (2, self.height)
        };
        let applies = |slip| slips.value(slip).is_some_and(|axes| axes & bit != 0);
        let offset = |spot: Spot| if is_across { spot.1 } else { spot.0 };
        let (first, last) = (run[0], run[run.len() - 1]);
        let (at_start, at_end) = (offset(first) == 0, offset(last) == length - 1);
        match slips.value(Slip::EdgeUnchecked) {
            Some(0) if at_end => return None,
            Some(1) if at_start => return None,
            _ => {}
        }
        if at_end && applies(Slip::EdgeWordLost) {
            run.clear();
        }
        if at_start && applies(Slip::FirstLineSkipped) {
            run.retain(|&spot| spot != first || self.cell(spot).is_new);
        }
        if at_end && applies(Slip::LastLineSkipped) {
            run.retain(|&spot| spot != last || self.cell(spot).is_new);
        }
        if at_start && slips.has(Slip::NegativeIndexWraps) {
            let opposite = (0..length).rev().map(|at| {
                if is_across {
                    (first.0, at)
                } else {
                    (at, first.1)
                }
            });
            let wrapped: Vec<_> = opposite.take_while(|&spot| self.is_tile(spot)).collect();
            if wrapped.len() == length {
                return None;
            }
            run.splice(0..0, wrapped.into_iter().rev());
        }
        let is_new = |spot: &Spot| self.cell(*spot).is_new;
        match slips.value(Slip::NotExtended) {
            Some(0) => drop(run.drain(..run.iter().position(is_new).unwrap_or(0))),
            Some(_) => run.truncate(run.iter().rposition(is_new).map_or(run.len(), |at| at + 1)),
            None => {}
        }
        run.truncate(slips.fit(Slip::WordCut, run.len()));
        Some(run)
    }

    fn lose_words(&self, words: &mut Vec<Word>, played: usize) {
        let slips = self.slips;
        if slips.has(Slip::KnownWordSkipped) || slips.has(Slip::KnownTextSkipped) {
            let old = self.runs(|spot| self.cell(spot).is_old(), |run| run.len() > 1);
            let old: Vec<_> = old.iter().map(|(_, run)| self.text(run)).collect();
            let matches = |old: &String, new: &str| {
                old == new || (slips.has(Slip::KnownTextSkipped) && old.contains(new))
            };
            words.retain(|word| !old.iter().any(|old| matches(old, &word.text)));
        }
        if slips.has(Slip::FirstMoveEmpty) && !self.grid.cells.iter().any(|cell| cell.is_old()) {
            words.clear();
        }
        if let Some(axis) = slips.value(Slip::OneAxisOnly) {
            words.retain(|word| word.is_across == (axis == 0));
        }
        if let Some(form) = slips.value(Slip::CrossWordsMissed) {
            let has_main = words.iter().any(|word| word.is_main);
            words.retain(|word| word.is_main || (form == 1 && !has_main));
        }
        if let Some(lost) = slips
            .value(Slip::LoneTileOneWord)
            .filter(|_| played == 1 && words.len() == 2)
        {
            words.remove(lost);
        }
        if slips.has(Slip::FirstCrossOnly) {
            let mut crosses = 0..;
            words.retain(|word| word.is_main || crosses.next() == Some(0));
        }
        words.truncate(slips.fit(Slip::WordsLost, words.len()));
    }
}
