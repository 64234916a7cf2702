//! Makes a drawn input keep to the constraints that no single value can.

use super::Draft;
use crate::search::format::FieldId;
use crate::search::format::constraints::{Constraint, column_places, matrices};
use crate::search::format::field::Value;
use itertools::Itertools;
use rand::RngExt;
use rand::seq::IndexedRandom;

impl Draft<'_> {
    pub(super) fn arrange(&mut self) {
        let mut constraints = self.constraints.clone();
        // The options come last in the list, and must not undo the others.
        constraints.reverse();
        // A wall must not cover a maze's start.
        constraints.sort_by_key(|one| matches!(one, Constraint::Once(..)));
        for constraint in constraints {
            match constraint {
                Constraint::Ordered(first, second) => self.order(first, second),
                Constraint::Ascending(field) => self.sort(field, false),
                Constraint::Descending(field) => self.sort(field, true),
                Constraint::Symmetric(field) => self.mirror(field),
                Constraint::Framed(field, wall) => {
                    self.change_grids(field, |grid, _| frame(grid, wall))
                }
                Constraint::Once(field, letter) => self.put_once(field, letter),
                _ => {}
            }
        }
    }

    fn order(&mut self, first: FieldId, second: FieldId) {
        for at in 1..self.cells.len() {
            if let [left, right] = &mut self.cells[at - 1..=at]
                && (left.field, right.field) == (first, second)
                && left.value > right.value
            {
                std::mem::swap(&mut left.value, &mut right.value);
            }
        }
    }

    /// Moves whole lines where all are alike, so that each keeps what holds within it.
    fn sort(&mut self, field: FieldId, is_descending: bool) {
        for places in column_places(&self.cells, field) {
            let cells = &self.cells;
            let line_of = |&at: &usize| {
                let start = cells.partition_point(|cell| cell.line < cells[at].line);
                start..cells.partition_point(|cell| cell.line <= cells[at].line)
            };
            let mut spans = places.iter().map(line_of).collect_vec();
            let (first, last) = (cells[places[0]].line, cells[places[places.len() - 1]].line);
            if last + 1 - first != places.len() || !spans.iter().map(|span| span.len()).all_equal()
            {
                spans = places.iter().map(|&at| at..at + 1).collect();
            }
            let mut order = (0..places.len())
                .sorted_by_key(|&at| &cells[places[at]].value)
                .collect_vec();
            if is_descending {
                order.reverse();
            }
            let values = order
                .into_iter()
                .flat_map(|at| spans[at].clone())
                .map(|at| cells[at].value.clone())
                .collect_vec();
            for (at, value) in spans.into_iter().flatten().zip(values) {
                self.cells[at].value = value;
            }
        }
    }

    fn mirror(&mut self, field: FieldId) {
        for rows in matrices(&self.cells, field) {
            for (row, places) in rows.iter().enumerate() {
                for (column, &at) in places.iter().enumerate().take(row + 1) {
                    let twin = rows[column].get(row).filter(|_| column < row);
                    self.cells[at].value =
                        twin.map_or(Value::Number(0), |&twin| self.cells[twin].value.clone());
                }
            }
        }
    }

    fn put_once(&mut self, field: FieldId, letter: char) {
        let is_single = |letter| self.keeps_to(Constraint::Once(field, letter));
        let letters = self.palettes[field].letters.iter().copied();
        let plain = letters.filter(|&letter| !is_single(letter)).collect_vec();
        let is_framed = self
            .constraints
            .iter()
            .any(|one| matches!(*one, Constraint::Framed(own, _) if own == field));
        self.change_grids(field, |grid, random| {
            let mut free = Vec::new();
            let height = grid.len();
            for (row, cells) in grid.iter_mut().enumerate() {
                let width = cells.len();
                for (column, cell) in cells.iter_mut().enumerate() {
                    if *cell == letter {
                        *cell = plain.choose(random).copied().unwrap_or(letter);
                    }
                    let is_edge =
                        row == 0 || column == 0 || row + 1 == height || column + 1 == width;
                    free.extend(
                        (plain.contains(cell) && !(is_framed && is_edge)).then_some((row, column)),
                    );
                }
            }
            if !free.is_empty() {
                let (row, column) = free[random.random_range(0..free.len())];
                grid[row][column] = letter;
            }
        });
    }

    fn change_grids(
        &mut self,
        field: FieldId,
        change: impl Fn(&mut [Vec<char>], &mut crate::base::random::Random),
    ) {
        for places in column_places(&self.cells, field) {
            let mut grid = places
                .iter()
                .map(|&at| self.cells[at].value.text().chars().collect())
                .collect_vec();
            change(&mut grid, self.random);
            for (at, row) in places.into_iter().zip(grid) {
                self.cells[at].value = Value::Text(row.into_iter().collect());
            }
        }
    }
}

fn frame(grid: &mut [Vec<char>], wall: char) {
    let height = grid.len();
    for (row, cells) in grid.iter_mut().enumerate() {
        let width = cells.len();
        for (column, cell) in cells.iter_mut().enumerate() {
            if row == 0 || column == 0 || row + 1 == height || column + 1 == width {
                *cell = wall;
            }
        }
    }
}
