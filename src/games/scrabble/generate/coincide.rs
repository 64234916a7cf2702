//! Moves whose words start, end or are played on two cells that a careless key takes for one.
//!
//! Keys such as row + column collide on any small board. These need two cells that lie far apart.

use super::Maker;
use crate::games::scrabble::Place;
use crate::games::scrabble::bounds::MAX_SIDE;

const LAST: usize = MAX_SIDE - 1;

/// A cell of the largest board.
#[derive(Clone, Copy)]
struct Spot {
    row: usize,
    column: usize,
}

impl Spot {
    fn transposed(self) -> Self {
        Self {
            row: self.column,
            column: self.row,
        }
    }

    fn place(self) -> Place {
        self.row * MAX_SIDE + self.column
    }
}

/// One step on from `at`, away from `from`, if that is on the board.
fn beyond(at: usize, from: usize) -> Option<usize> {
    match at > from {
        true => (at < LAST).then_some(at + 1),
        false => at.checked_sub(1),
    }
}

impl Maker<'_, '_> {
    /// Fills the largest board, but for the cells that end words at the twin cells. Returns the new
    /// tiles.
    pub(super) fn play_between_twin_cells(&mut self) -> Vec<Place> {
        let mut twins = self.twin_cells();
        if self.choices.one_in(2) {
            twins = twins.map(Spot::transposed);
        }
        let [one, other] = twins;
        let (top, bottom) = (one.row.min(other.row), one.row.max(other.row));
        let (above, below) = (top.saturating_sub(1), LAST.min(bottom + 1));
        let row = self.choices.pick(&[top, bottom, bottom, above, below]);

        let (mut new, mut gaps) = (Vec::new(), Vec::new());
        for (twin, other) in [(one, other), (other, one)] {
            if twin.row != row || self.choices.one_in(2) {
                new.push(Spot { row, ..twin });
            }
            gaps.extend(match twin.row == row {
                true => beyond(twin.column, other.column).map(|column| Spot { row, column }),
                false => beyond(twin.row, row).map(|row| Spot { row, ..twin }),
            });
        }
        if self.choices.one_in(2) {
            for spot in new.iter_mut().chain(&mut gaps) {
                *spot = spot.transposed();
            }
        }
        let new: Vec<_> = new.into_iter().map(Spot::place).collect();
        for place in 0..self.grid.cells.len() {
            if gaps.iter().all(|gap| gap.place() != place) {
                self.put(place, new.contains(&place));
            }
        }
        // So few cells are not old that one of the middle row's is, and has the rest joined to it.
        let middle = (self.grid.cells.len() / 2..).find(|&place| self.grid.cells[place].is_old());
        self.grid.keep_only(&self.grid.group(middle.unwrap_or(0)));
        new
    }

    /// Two cells in different rows and columns that have the same key.
    fn twin_cells(&mut self) -> [Spot; 2] {
        let spot = |row, column| Spot { row, column };
        match self.choices.below(6) {
            // "1" + "12" reads as "11" + "2", counted from 0 or from 1.
            style @ 0..=3 => {
                let first = style % 2;
                let digit = self.choices.between(first, LAST - 10 + first);
                [(1, 10 + digit), (11, digit)]
                    .map(|(row, column)| spot(row - first, column - first))
            }
            // The row is multiplied by less than the board's width.
            style => {
                let width = match style {
                    4 => 10,
                    _ => self.choices.between(7, LAST),
                };
                let (row, column) = (self.choices.below(LAST), self.choices.between(width, LAST));
                [spot(row, column), spot(row + 1, column - width)]
            }
        }
    }
}
