//! Finds a move's words by scanning every line of the board, with switchable mistakes.
//!
//! It shares no code with the reference, for which it is the oracle.

use super::catalogue::*;
use super::forms::*;
use super::grid::Axis;
use super::{Cell, Grid};
use crate::games::switches::{End, Switch, Switches};

/// A row and a column.
pub type Spot = (usize, usize);

/// A word that a program takes to be new.
#[derive(Clone)]
pub struct Word {
    pub text: String,
    pub spots: Vec<Spot>,
    pub is_across: bool,
    /// It runs along the move.
    pub is_main: bool,
}

/// Filled spots that follow each other in a row or a column.
struct Line {
    is_across: bool,
    spots: Vec<Spot>,
}

/// The board as a program with some mistakes sees it.
pub struct Scanner<'a> {
    grid: &'a Grid,
    switches: &'a Switches<'a>,
    width: usize,
    height: usize,
}

impl<'a> Scanner<'a> {
    /// A reader of `grid`, which makes the mistakes that are switched on.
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

    /// The cell at a row and column.
    pub fn cell(&self, (row, column): Spot) -> Cell {
        self.grid.cells[row * self.grid.width + column]
    }

    fn is_tile(&self, spot: Spot) -> bool {
        self.cell(spot)
            .face
            .is_some_and(|face| match self.switches.form(LETTERS_ONLY) {
                Some(Faces::Letters) => face.is_ascii_alphabetic(),
                Some(Faces::CapitalsAndBlank) => face.is_ascii_uppercase() || face == '_',
                Some(Faces::LettersDigitsAndBlank) => face.is_ascii_alphanumeric() || face == '_',
                None => true,
            })
    }

    /// Where the solver believes that the new tiles are.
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
    ) -> Vec<Line> {
        let mut runs = Vec::new();
        for (is_across, lines, length) in [
            (true, self.height, self.width),
            (false, self.width, self.height),
        ] {
            let mut run = Vec::new();
            for (line, at) in (0..lines).flat_map(|line| (0..length).map(move |at| (line, at))) {
                let spot = if is_across { (line, at) } else { (at, line) };
                let filled = is_filled(spot);
                if filled {
                    run.push(spot);
                }
                let line_ends =
                    at + 1 == length && (line + 1 == lines || !self.switches.has(ROWS_RUN_ON));
                if !run.is_empty() && (!filled || line_ends) {
                    if is_wanted(&run) {
                        runs.push(Line {
                            is_across,
                            spots: run.clone(),
                        });
                    }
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
        let (switches, new) = (self.switches, self.new_spots());
        let is_wanted = |run: &[Spot]| {
            switches.has(OLD_WORDS_SCORED) || run.iter().any(|spot| new.contains(spot))
        };
        let shortest = if switches.has(ONE_LETTER_WORDS) {
            1
        } else {
            2 + usize::from(switches.has(TWO_LETTER_WORDS_MISSED))
        };
        let goes_across = new.iter().all(|spot| spot.0 == new[0].0);
        let mut words = Vec::new();
        for Line { is_across, spots } in self.runs(|spot| self.is_tile(spot), is_wanted) {
            let spots = self.at_edges(spots, is_across)?;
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
        let switches = self.switches;
        let (axis, length) = if is_across {
            (Axis::Across, self.width)
        } else {
            (Axis::Down, self.height)
        };
        let applies = |switch: Switch<&[Axis]>| {
            switches
                .form(switch)
                .is_some_and(|axes| axes.contains(&axis))
        };
        let offset = |spot: Spot| if is_across { spot.1 } else { spot.0 };
        let (first, last) = (run[0], run[run.len() - 1]);
        let (at_start, at_end) = (offset(first) == 0, offset(last) == length - 1);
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
            let old = self.runs(|spot| self.cell(spot).is_old(), |run| run.len() > 1);
            let old: Vec<_> = old.iter().map(|line| self.text(&line.spots)).collect();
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
        if let Some(lost) = switches
            .form(LONE_TILE_ONE_WORD)
            .filter(|_| played == 1 && words.len() == 2)
        {
            words.remove(if lost == End::First { 0 } else { 1 });
        }
        if switches.has(FIRST_CROSS_ONLY) {
            let mut crosses = 0..;
            words.retain(|word| word.is_main || crosses.next() == Some(0));
        }
        words.truncate(switches.fit(WORDS_LOST, words.len()));
    }
}
