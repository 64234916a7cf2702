//! Moves that differ from one move in one thing.

use super::solve::solve;
use super::{Cell, Grid, Move, Premium};
use crate::games::edits::Edits;
use crate::search::Edit;

/// Each turns the board, moves one of its edges away, or changes the premiums or the values.
pub fn edits(play: &Move) -> Vec<Edit<'_>> {
    let mut edits = Edits::new(play, |play| Some(Box::new(solve(play).ok()?)));
    edits.add(|play| play.grid = play.grid.transposed());
    edits.add(|play| play.grid.cells.reverse());
    for pad in [pad_top, pad_bottom] {
        edits.add(move |play| pad(&mut play.grid));
        edits.add(move |play| {
            let mut turned = play.grid.transposed();
            pad(&mut turned);
            play.grid = turned.transposed();
        });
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

fn pad_top(grid: &mut Grid) {
    grid.cells.splice(..0, vec![Cell::default(); grid.width]);
}

fn pad_bottom(grid: &mut Grid) {
    grid.cells.extend(vec![Cell::default(); grid.width]);
}
