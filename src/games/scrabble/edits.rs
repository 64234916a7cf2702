//! The edits by which a move shrinks.

use super::solve::solve;
use super::{Cell, Grid, Move, Place, Premium};
use crate::games::edits::{Edits, spans};
use crate::search::Edit;
use std::ops::Range;

impl<'a> Edits<'a, Move> {
    /// Edits the cells that pass `test`: all at once, then in ever smaller groups.
    fn on_cells(&mut self, test: impl Fn(Cell) -> bool, edit: impl Fn(&mut Cell) + Copy + 'a) {
        let places: Vec<Place> = self.input.grid.places(test).collect();
        for span in std::iter::once(0..places.len()).chain(spans(places.len())) {
            let chosen = places[span].to_vec();
            self.add(move |play| {
                chosen
                    .iter()
                    .for_each(|&place| edit(&mut play.grid.cells[place]))
            });
        }
    }
}

fn without_rows(grid: &mut Grid, rows: Range<usize>) {
    grid.cells
        .drain(rows.start * grid.width..rows.end * grid.width);
}

fn without_columns(grid: &mut Grid, columns: Range<usize>) {
    let (width, mut places) = (grid.width, 0..);
    grid.cells.retain(|_| {
        places
            .next()
            .is_some_and(|place| !columns.contains(&(place % width)))
    });
    grid.width -= columns.len();
}

fn rename(play: &mut Move, new_face: impl Fn(char) -> char) {
    play.grid
        .cells
        .iter_mut()
        .for_each(|cell| cell.face = cell.face.map(&new_face));
}

/// Clears the old tiles that are cut off from the largest group beside the move.
fn drop_strays(grid: &mut Grid) {
    let starts = grid
        .places(|cell| cell.is_new)
        .flat_map(|place| grid.beside(place))
        .filter(|&place| grid.cells[place].is_old());
    let kept = starts
        .map(|start| grid.group(start))
        .max_by_key(Vec::len)
        .filter(|group| group.len() > 1)
        .unwrap_or_default();
    for place in (0..grid.cells.len()).filter(|place| !kept.contains(place)) {
        if grid.cells[place].is_old() {
            grid.cells[place].clear();
        }
    }
}

/// The spans whose removal leaves something.
fn proper_spans(len: usize) -> impl Iterator<Item = std::ops::Range<usize>> {
    spans(len).into_iter().filter(move |span| span.len() < len)
}

/// The edits that may make a move smaller or plainer.
pub fn edits(play: &Move) -> Vec<Edit<'_>> {
    let mut edits = Edits::new(play, |play| Some(Box::new(solve(play).ok()?)));
    let grid = &play.grid;
    edits.add(|play| {
        let used: Vec<_> = play
            .grid
            .cells
            .iter()
            .filter_map(|cell| cell.face)
            .collect();
        let mut spare = 2_usize.saturating_sub(
            play.tiles
                .iter()
                .filter(|tile| used.contains(&tile.face))
                .count(),
        );
        play.tiles.retain(|tile| {
            used.contains(&tile.face)
                || spare.checked_sub(1).inspect(|left| spare = *left).is_some()
        });
    });
    for rows in proper_spans(grid.height()) {
        edits.add(move |play| {
            without_rows(&mut play.grid, rows.clone());
            drop_strays(&mut play.grid);
        });
    }
    for columns in proper_spans(grid.width) {
        edits.add(move |play| {
            without_columns(&mut play.grid, columns.clone());
            drop_strays(&mut play.grid);
        });
    }
    edits.on_cells(
        |cell| cell.premium != Premium::None,
        |cell| cell.premium = Premium::None,
    );
    edits.on_cells(Cell::is_old, Cell::clear);
    edits.on_cells(|cell| cell.is_new, Cell::clear);
    for place in grid.places(|cell| cell.face.is_some()) {
        edits.add(move |play| {
            play.grid.cells[place].clear();
            drop_strays(&mut play.grid);
        });
    }
    edits.on_cells(|cell| cell.is_new, |cell| cell.is_new = false);
    simplify_tiles(&mut edits);
    edits.on_cells(
        |cell| cell.premium == Premium::TripleWord,
        |cell| cell.premium = Premium::DoubleWord,
    );
    edits.on_cells(
        |cell| cell.premium == Premium::TripleLetter,
        |cell| cell.premium = Premium::DoubleLetter,
    );
    // A tall board has more lines than the same board laid flat.
    edits.add(|play| play.grid = play.grid.transposed());
    edits.list
}

fn simplify_tiles(edits: &mut Edits<'_, Move>) {
    let play = edits.input;
    for span in proper_spans(play.tiles.len()) {
        for heir in 0..if span.len() == 1 { 2 } else { 1 } {
            let span = span.clone();
            edits.add(move |play| {
                let gone: Vec<_> = play
                    .tiles
                    .drain(span.clone())
                    .map(|tile| tile.face)
                    .collect();
                let heir = play.tiles[heir.min(play.tiles.len() - 1)].face;
                rename(play, |face| if gone.contains(&face) { heir } else { face });
            });
        }
    }
    edits.add(|play| {
        let faces: Vec<_> = play.tiles.iter().map(|tile| tile.face).collect();
        let plain = |face| {
            faces
                .iter()
                .zip('A'..)
                .find(|(old, _)| **old == face)
                .map_or(face, |pair| pair.1)
        };
        play.tiles
            .iter_mut()
            .for_each(|tile| tile.face = plain(tile.face));
        rename(play, plain);
    });
    edits.add(|play| play.tiles.iter_mut().for_each(|tile| tile.value = 1));
    let unused = ('A'..='Z').find(|&letter| play.tiles.iter().all(|tile| tile.face != letter));
    for (at, tile) in play.tiles.iter().enumerate() {
        if let Some(plain) = unused {
            edits.add(move |play| {
                play.tiles[at].face = plain;
                rename(play, |face| if face == tile.face { plain } else { face });
            });
        }
        for value in [1, tile.value / 2, tile.value - 1] {
            edits.add(move |play| play.tiles[at].value = value);
        }
    }
    if let Some(first) = play.tiles.iter().map(|tile| tile.face).min() {
        edits.on_cells(
            |cell| cell.face.is_some_and(|face| face != first),
            move |cell| cell.face = Some(first),
        );
    }
}
