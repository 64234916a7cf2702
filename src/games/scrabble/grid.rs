//! The board: premiums, old tiles and new tiles in one grid.

use std::iter::successors;

/// A cell's index, counted row by row.
pub type Place = usize;

/// What a cell multiplies when a tile is played on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Premium {
    #[default]
    None,
    DoubleLetter,
    TripleLetter,
    DoubleWord,
    TripleWord,
}

impl Premium {
    /// Every premium but `None`.
    pub const SPECIAL: [Self; 4] = [
        Self::DoubleLetter,
        Self::TripleLetter,
        Self::DoubleWord,
        Self::TripleWord,
    ];

    /// The premium's character in an input.
    pub fn symbol(self) -> char {
        ['.', 'l', 'L', 'w', 'W'][self as usize]
    }

    /// The premium that a character of an input stands for.
    pub fn from_symbol(symbol: char) -> Option<Self> {
        Some(match symbol {
            '.' => Self::None,
            'l' => Self::DoubleLetter,
            'L' => Self::TripleLetter,
            'w' => Self::DoubleWord,
            'W' => Self::TripleWord,
            _ => return None,
        })
    }

    /// What the tile's value is multiplied by.
    pub fn letter_factor(self) -> i64 {
        [1, 2, 3, 1, 1][self as usize]
    }

    /// What the word's score is multiplied by.
    pub fn word_factor(self) -> i64 {
        [1, 1, 1, 2, 3][self as usize]
    }
}

/// One cell of the board, after the move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    pub premium: Premium,
    pub face: Option<char>,
    pub is_new: bool,
}

impl Cell {
    /// Whether the cell holds a tile from an earlier move.
    pub fn is_old(self) -> bool {
        self.face.is_some() && !self.is_new
    }

    /// The cell's character on the board before the move.
    pub fn before(self) -> char {
        self.face.filter(|_| !self.is_new).unwrap_or('.')
    }

    /// The cell's character on the board after the move.
    pub fn after(self) -> char {
        self.face.unwrap_or('.')
    }

    /// Only a new tile earns its cell's premium.
    pub fn earned(self) -> Premium {
        match self.is_new {
            true => self.premium,
            false => Premium::None,
        }
    }

    /// Takes the tile away, and leaves the premium.
    pub fn clear(&mut self) {
        (self.face, self.is_new) = (None, false);
    }
}

/// The direction of a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    Across,
    Down,
}

impl Axis {
    pub const BOTH: [Self; 2] = [Self::Across, Self::Down];

    pub fn crossing(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

/// A maximal line of tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub start: Place,
    pub axis: Axis,
    stride: usize,
    pub len: usize,
}

impl Span {
    /// The places that the span covers, in reading order.
    pub fn places(self) -> impl Iterator<Item = Place> {
        (0..self.len).map(move |step| self.start + step * self.stride)
    }
}

/// The board, row after row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    pub width: usize,
    pub cells: Vec<Cell>,
}

impl Grid {
    pub fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Cell]> {
        self.cells.chunks(self.width)
    }

    /// The places whose cells pass `test`, in reading order.
    pub fn places(&self, test: impl Fn(Cell) -> bool) -> impl Iterator<Item = Place> {
        (0..self.cells.len()).filter(move |&place| test(self.cells[place]))
    }

    /// The places of the new tiles, in reading order.
    pub fn played(&self) -> impl Iterator<Item = Place> {
        self.places(|cell| cell.is_new)
    }

    /// The place to the left or above, unless `place` is at that edge.
    pub fn previous(&self, place: Place, axis: Axis) -> Option<Place> {
        match axis {
            Axis::Across => (!place.is_multiple_of(self.width)).then(|| place - 1),
            Axis::Down => place.checked_sub(self.width),
        }
    }

    /// The place to the right or below, unless `place` is at that edge.
    pub fn next(&self, place: Place, axis: Axis) -> Option<Place> {
        match axis {
            Axis::Across => Some(place + 1).filter(|next| !next.is_multiple_of(self.width)),
            Axis::Down => Some(place + self.width).filter(|&next| next < self.cells.len()),
        }
    }

    /// The places that share a side with `place`.
    pub fn beside(&self, place: Place) -> impl Iterator<Item = Place> {
        let along = |axis| [self.previous(place, axis), self.next(place, axis)];
        Axis::BOTH.map(along).into_iter().flatten().flatten()
    }

    /// Whether a tile from an earlier move lies beside `place`.
    pub fn touches_old(&self, place: Place) -> bool {
        self.beside(place).any(|other| self.cells[other].is_old())
    }

    /// The run through the tile at `place`.
    pub fn run(&self, place: Place, axis: Axis) -> Span {
        let has_tile = |place: &Place| self.cells[*place].face.is_some();
        let back = successors(Some(place), |&at| self.previous(at, axis).filter(has_tile));
        let start = back.last().unwrap_or(place);
        Span {
            start,
            axis,
            stride: if axis == Axis::Across { 1 } else { self.width },
            len: successors(Some(start), |&at| self.next(at, axis).filter(has_tile)).count(),
        }
    }

    /// The old tiles that are joined to the one at `start`, nearest first.
    pub fn group(&self, start: Place) -> Vec<Place> {
        let (mut group, mut seen) = (vec![start], vec![false; self.cells.len()]);
        seen[start] = true;
        let mut visited = 0;
        while let Some(&place) = group.get(visited) {
            visited += 1;
            for other in self.beside(place) {
                if self.cells[other].is_old() && !std::mem::replace(&mut seen[other], true) {
                    group.push(other);
                }
            }
        }
        group
    }

    /// Takes away the old tiles that are not in `group`.
    pub fn keep_only(&mut self, group: &[Place]) {
        let mut is_kept = vec![false; self.cells.len()];
        group.iter().for_each(|&place| is_kept[place] = true);
        for (cell, is_kept) in self.cells.iter_mut().zip(is_kept) {
            if cell.is_old() && !is_kept {
                cell.clear();
            }
        }
    }

    /// The board with its rows as columns.
    pub fn transposed(&self) -> Self {
        let cells = (0..self.width).flat_map(|column| self.rows().map(move |row| row[column]));
        Self {
            width: self.height(),
            cells: cells.collect(),
        }
    }
}
