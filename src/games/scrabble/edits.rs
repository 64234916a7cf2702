//! The moves that are one edit away: simpler ones to shrink to, and variations to diagnose by.

use super::bounds::{self, MIN_TILES};
use super::solve::solve;
use super::{Cell, Grid, Move, Place, Premium, SolvedMove, render};
use crate::games::complexity;
use crate::games::edits::{Edits, renamed, spans};
use crate::search::{Complexity, Edit, Shrink};
use std::ops::Range;

impl Shrink for SolvedMove {
    fn input(&self) -> String {
        render::input(&self.play)
    }

    fn complexity(&self, input: &str) -> Complexity {
        complexity(input)
    }

    fn is_fair(&self) -> bool {
        bounds::is_fair(self)
    }

    fn neighbours(&self) -> Vec<Edit<'_>> {
        let mut edits = Edits::of_move(&self.play);
        edits.add(drop_unused_tiles);
        edits.thin_out_board();
        edits.simplify_tiles();
        for (triple, double) in [
            (Premium::TripleWord, Premium::DoubleWord),
            (Premium::TripleLetter, Premium::DoubleLetter),
        ] {
            let lower = move |cell: &mut Cell| cell.premium = double;
            edits.on_cells(|cell| cell.premium == triple, lower);
        }
        // A tall board has more lines than the same board laid flat.
        edits.add(|play| play.grid = play.grid.transposed());
        edits.list
    }
}

/// Each turns the board, moves one of its edges away, or changes the premiums or the values.
pub fn variations(play: &Move) -> Vec<Edit<'_>> {
    let mut edits = Edits::of_move(play);
    edits.add(|play| play.grid = play.grid.transposed());
    edits.add(|play| play.grid.cells.reverse());
    for at_top in [true, false] {
        let pad = move |grid: &mut Grid| {
            let at = if at_top { 0 } else { grid.cells.len() };
            grid.cells.splice(at..at, vec![Cell::default(); grid.width]);
        };
        edits.add(move |play| pad(&mut play.grid));
        edits.add(move |play| sideways(&mut play.grid, pad));
    }
    for is_new in [false, true] {
        edits.add(move |play| {
            let cells = play.grid.cells.iter_mut();
            for cell in cells.filter(|cell| cell.is_new == is_new) {
                cell.premium = Premium::None;
            }
        });
    }
    edits.add(|play| play.tiles.reverse());
    edits.add(|play| play.tiles.iter_mut().for_each(|tile| tile.value = 2));
    edits.list
}

impl<'a> Edits<'a, Move> {
    fn of_move(play: &'a Move) -> Self {
        Self::new(play, |play| Some(Box::new(solve(play).ok()?)))
    }

    /// Edits the cells that pass `test`: all at once, then in ever smaller groups.
    fn on_cells(&mut self, test: impl Fn(Cell) -> bool, edit: impl Fn(&mut Cell) + Copy + 'a) {
        let places: Vec<Place> = self.input.grid.places(test).collect();
        for span in std::iter::once(0..places.len()).chain(spans(places.len())) {
            let chosen = places[span].to_vec();
            self.add(move |play| chosen.iter().for_each(|&at| edit(&mut play.grid.cells[at])));
        }
    }

    /// Makes a cut, and clears the old tiles that it parts from the largest group beside the move.
    fn cut(&mut self, cut: impl Fn(&mut Grid) + 'a) {
        self.add(move |Move { grid, .. }| {
            cut(grid);
            let beside = grid.played().flat_map(|place| grid.beside(place));
            let starts = beside.filter(|&place| grid.cells[place].is_old());
            let largest = starts.map(|start| grid.group(start)).max_by_key(Vec::len);
            grid.keep_only(&largest.filter(|group| group.len() > 1).unwrap_or_default());
        });
    }

    fn thin_out_board(&mut self) {
        let grid = &self.input.grid;
        for rows in proper_spans(grid.height()) {
            self.cut(move |grid| remove_rows(grid, &rows));
        }
        for columns in proper_spans(grid.width) {
            self.cut(move |grid| sideways(grid, |grid| remove_rows(grid, &columns)));
        }
        let plain = |cell: &mut Cell| cell.premium = Premium::None;
        self.on_cells(|cell| cell.premium != Premium::None, plain);
        self.on_cells(Cell::is_old, Cell::clear);
        self.on_cells(|cell| cell.is_new, Cell::clear);
        for place in grid.places(|cell| cell.face.is_some()) {
            self.cut(move |grid| grid.cells[place].clear());
        }
        self.on_cells(|cell| cell.is_new, |cell| cell.is_new = false);
    }

    fn simplify_tiles(&mut self) {
        let tiles = &self.input.tiles;
        let faces = move || tiles.iter().map(|tile| tile.face);
        for span in proper_spans(tiles.len()) {
            // On the board, one of the first tiles that are left stands in for those that go.
            for heir in 0..if span.len() == 1 { 2 } else { 1 } {
                let span = span.clone();
                self.add(move |play| {
                    let gone = Vec::from_iter(play.tiles.drain(span.clone()).map(|tile| tile.face));
                    let heir = play.tiles[heir.min(play.tiles.len() - 1)].face;
                    rename(play, |face| if gone.contains(&face) { heir } else { face });
                });
            }
        }
        let old: Vec<_> = faces().collect();
        self.add(move |play| rename(play, |face| renamed(face, &old, 'A'..)));
        self.add(|play| play.tiles.iter_mut().for_each(|tile| tile.value = 1));
        let unused = ('A'..='Z').find(|&letter| faces().all(|face| face != letter));
        for (at, tile) in tiles.iter().enumerate() {
            if let Some(unused) = unused {
                let plain = move |face| if face == tile.face { unused } else { face };
                self.add(move |play| rename(play, plain));
            }
            for value in [1, tile.value / 2, tile.value - 1] {
                self.add(move |play| play.tiles[at].value = value);
            }
        }
        let first = faces().min();
        let is_other = |cell: Cell| cell.face.is_some() && cell.face != first;
        self.on_cells(is_other, move |cell| cell.face = first);
    }
}

/// The spans whose removal leaves something.
fn proper_spans(len: usize) -> impl Iterator<Item = Range<usize>> {
    spans(len).into_iter().filter(move |span| span.len() < len)
}

fn remove_rows(grid: &mut Grid, rows: &Range<usize>) {
    let places = rows.start * grid.width..rows.end * grid.width;
    grid.cells.drain(places);
}

/// Does to the columns what `edit` does to rows.
fn sideways(grid: &mut Grid, edit: impl Fn(&mut Grid)) {
    *grid = grid.transposed();
    edit(grid);
    *grid = grid.transposed();
}

fn rename(play: &mut Move, new_face: impl Fn(char) -> char) {
    for tile in &mut play.tiles {
        tile.face = new_face(tile.face);
    }
    for cell in &mut play.grid.cells {
        cell.face = cell.face.map(&new_face);
    }
}

/// Keeps the tiles that are on the board, and as many others as a legal set needs.
fn drop_unused_tiles(Move { tiles, grid }: &mut Move) {
    let is_used = |face| grid.cells.iter().any(|cell| cell.face == Some(face));
    let mut spares = tiles.iter().filter(|tile| is_used(tile.face)).count()..MIN_TILES;
    tiles.retain(|tile| is_used(tile.face) || spares.next().is_some());
}
