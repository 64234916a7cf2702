//! Finds a move's words by scanning every line of the board, with switchable mistakes.
//!
//! It shares no code with the reference, for which it is the oracle.

use super::catalogue::*;
use super::grid::Axis;
use super::{Cell, Grid};
use crate::games::switches::{End, Switch, Switches};
use itertools::Itertools;

/// A row and a column.
pub type Spot = (usize, usize);

/// The spot that is `at` cells along a row, or along a column.
fn spot(is_across: bool, line: usize, at: usize) -> Spot {
    if is_across { (line, at) } else { (at, line) }
}

/// A word that a program takes to be new.
pub struct Word {
    pub text: String,
    pub spots: Vec<Spot>,
    pub is_across: bool,
    /// It runs along the move.
    pub is_main: bool,
}

/// The board as a program with some mistakes sees it.
pub struct Scanner<'a> {
    grid: &'a Grid,
    switches: &'a Switches<'a>,
    width: usize,
    height: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(grid: &'a Grid, switches: &'a Switches<'a>) -> Self {
        let (width, height) = (grid.width, grid.height());
        let (seen_width, seen_height) = match switches.form(SQUARE_ASSUMED) {
            Some(Sides::Swapped) => (height, width),
            Some(Sides::WidthTwice) => (width, width),
            Some(Sides::HeightTwice) => (height, height),
            None => (width, height),
        };
        let fit = |side: usize, seen: usize| switches.fit(BOARD_TOO_SMALL, side.min(seen));
        Self {
            grid,
            switches,
            width: fit(width, seen_width),
            height: fit(height, seen_height),
        }
    }

    pub fn cell(&self, (row, column): Spot) -> Cell {
        self.grid.cells[row * self.grid.width + column]
    }

    /// A spot off the board has none.
    pub fn premium(&self, spot @ (row, column): Spot) -> char {
        match row < self.grid.height() && column < self.grid.width {
            true => self.cell(spot).premium.symbol(),
            false => '.',
        }
    }

    fn is_tile(&self, spot: Spot) -> bool {
        let is_taken = |face: char| match self.switches.form(LETTERS_ONLY) {
            Some(Faces::Letters) => face.is_ascii_alphabetic(),
            Some(Faces::CapitalsAndBlank) => face.is_ascii_uppercase() || face == '_',
            Some(Faces::LettersDigitsAndBlank) => face.is_ascii_alphanumeric() || face == '_',
            None => true,
        };
        self.cell(spot).face.is_some_and(is_taken)
    }

    /// Where the solver believes that the new tiles are.
    pub fn new_spots(&self) -> Vec<Spot> {
        let spots = (0..self.height).cartesian_product(0..self.width);
        Vec::from_iter(spots.filter(|&spot| self.cell(spot).is_new && self.is_tile(spot)))
    }

    /// How many lines run this way, and how long each is.
    fn lines(&self, is_across: bool) -> (usize, usize) {
        match is_across {
            true => (self.height, self.width),
            false => (self.width, self.height),
        }
    }

    /// Every wanted run of filled spots that goes this way.
    fn runs(
        &self,
        is_across: bool,
        is_filled: impl Fn(Spot) -> bool,
        is_wanted: impl Fn(&[Spot]) -> bool,
    ) -> Vec<Vec<Spot>> {
        let (lines, length) = self.lines(is_across);
        let (mut runs, mut run) = (Vec::new(), Vec::new());
        for (line, at) in (0..lines).cartesian_product(0..length) {
            let spot = spot(is_across, line, at);
            let filled = is_filled(spot);
            if filled {
                run.push(spot);
            }
            let ends = at + 1 == length && (line + 1 == lines || !self.switches.has(ROWS_RUN_ON));
            if !run.is_empty() && (!filled || ends) {
                runs.extend(is_wanted(&run).then(|| run.clone()));
                run.clear();
            }
        }
        runs
    }

    fn text(&self, spots: &[Spot]) -> String {
        spots.iter().map(|&spot| self.cell(spot).after()).collect()
    }

    /// The words to score, across and then down. `None` for a crash.
    pub fn words(&self) -> Option<Vec<Word>> {
        let (switches, new) = (self.switches, self.new_spots());
        let is_wanted = |run: &[Spot]| {
            switches.has(OLD_WORDS_SCORED) || run.iter().any(|spot| new.contains(spot))
        };
        let shortest = match switches.has(ONE_LETTER_WORDS) {
            true => 1,
            false => 2 + usize::from(switches.has(TWO_LETTER_WORDS_MISSED)),
        };
        let goes_across = new.iter().all(|spot| spot.0 == new[0].0);
        let mut words = Vec::new();
        for is_across in [true, false] {
            for run in self.runs(is_across, |spot| self.is_tile(spot), is_wanted) {
                let spots = self.at_edges(run, is_across)?;
                words.extend((spots.len() >= shortest).then(|| Word {
                    text: self.text(&spots),
                    spots,
                    is_across,
                    is_main: is_across == goes_across,
                }));
            }
        }
        self.lose_words(&mut words, new.len());
        Some(words)
    }

    /// What is left of a run after the mistakes that concern its ends.
    fn at_edges(&self, mut run: Vec<Spot>, is_across: bool) -> Option<Vec<Spot>> {
        let (switches, (_, length)) = (self.switches, self.lines(is_across));
        let axis = if is_across { Axis::Across } else { Axis::Down };
        let applies =
            |switch: Switch<&[Axis]>| switches.form(switch).unwrap_or(&[]).contains(&axis);
        let line_and_offset = |(row, column): Spot| spot(is_across, row, column);
        let (first, last) = (run[0], run[run.len() - 1]);
        let ((line, start), (_, end)) = (line_and_offset(first), line_and_offset(last));
        let (at_start, at_end) = (start == 0, end == length - 1);
        match switches.form(EDGE_UNCHECKED) {
            Some(End::Last) if at_end => return None,
            Some(End::First) if at_start => return None,
            _ => {}
        }
        if at_end && applies(EDGE_WORD_LOST) {
            run.clear();
        }
        if at_start && applies(FIRST_LINE_SKIPPED) {
            run.retain(|&spot| spot != first || self.cell(spot).is_new);
        }
        if at_end && applies(LAST_LINE_SKIPPED) {
            run.retain(|&spot| spot != last || self.cell(spot).is_new);
        }
        if at_start && switches.has(NEGATIVE_INDEX_WRAPS) {
            let opposite = (0..length).rev().map(|at| spot(is_across, line, at));
            let wrapped: Vec<_> = opposite.take_while(|&spot| self.is_tile(spot)).collect();
            if wrapped.len() == length {
                return None;
            }
            run.splice(0..0, wrapped.into_iter().rev());
        }
        let is_new = |spot: &Spot| self.cell(*spot).is_new;
        match switches.form(NOT_EXTENDED) {
            Some(End::First) => drop(run.drain(..run.iter().position(is_new).unwrap_or(0))),
            Some(End::Last) => {
                run.truncate(run.iter().rposition(is_new).map_or(run.len(), |at| at + 1))
            }
            None => {}
        }
        run.truncate(switches.fit(WORD_CUT, run.len()));
        Some(run)
    }

    fn lose_words(&self, words: &mut Vec<Word>, played: usize) {
        let switches = self.switches;
        if switches.has(KNOWN_WORD_SKIPPED) || switches.has(KNOWN_TEXT_SKIPPED) {
            let is_old = |spot| self.cell(spot).is_old();
            let old = [true, false].map(|across| self.runs(across, is_old, |run| run.len() > 1));
            let old: Vec<_> = old.iter().flatten().map(|run| self.text(run)).collect();
            let matches = |old: &String, new: &str| {
                old == new || (switches.has(KNOWN_TEXT_SKIPPED) && old.contains(new))
            };
            words.retain(|word| !old.iter().any(|old| matches(old, &word.text)));
        }
        if switches.has(FIRST_MOVE_EMPTY) && !self.grid.cells.iter().any(|cell| cell.is_old()) {
            words.clear();
        }
        if let Some(axis) = switches.form(ONE_AXIS_ONLY) {
            words.retain(|word| word.is_across == (axis == Axis::Across));
        }
        if let Some(form) = switches.form(CROSS_WORDS_MISSED) {
            let has_main = words.iter().any(|word| word.is_main);
            words.retain(|word| word.is_main || (form == Missed::IfThereIsAMainWord && !has_main));
        }
        if let (Some(lost), 1, 2) = (switches.form(LONE_TILE_ONE_WORD), played, words.len()) {
            words.remove(if lost == End::First { 0 } else { 1 });
        }
        if switches.has(FIRST_CROSS_ONLY) {
            let mut crosses = 0..;
            words.retain(|word| word.is_main || crosses.next() == Some(0));
        }
        words.truncate(switches.fit(WORDS_LOST, words.len()));
    }
}
