//! The reference solver.

use super::grid::Axis;
use super::{BONUS, Grid, Move, NewWord, Place, RACK, SolvedMove, Span};
use rustc_hash::FxHashMap;

/// Why a move has no score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Illegal {
    #[error("this board is the same as the one before the move")]
    NoNewTile,
    #[error("a move places at most {RACK} tiles")]
    TooManyTiles,
    #[error("this new tile is out of line with the others")]
    NotInLine,
    #[error("this cell leaves a gap between the new tiles")]
    Gap,
    #[error("this tile forms no word")]
    NoWord,
    #[error("the score of this word does not fit in 64 bits")]
    Overflow,
}

/// The value of each tile, by its face.
pub type Values = FxHashMap<char, i64>;

impl Move {
    pub fn values(&self) -> Values {
        FxHashMap::from_iter(self.tiles.iter().map(|tile| (tile.face, tile.value)))
    }
}

/// Scores a move. An illegal one comes with the cell that shows why.
pub fn solve(play: Move) -> Result<SolvedMove, (Illegal, Place)> {
    let (grid, values) = (&play.grid, play.values());
    let new: Vec<Place> = grid.played().take(RACK + 1).collect();
    let runs = new_runs(grid, &new)?;
    let bonus = new.len() == RACK;

    let mut total = if bonus { BONUS } else { 0 };
    let mut words = Vec::with_capacity(runs.len());
    for run in runs {
        let overflow = (Illegal::Overflow, run.start);
        let score = score(grid, &values, run).ok_or(overflow)?;
        total = total.checked_add(score).ok_or(overflow)?;
        let text = run.places().map(|at| grid.cells[at].after()).collect();
        words.push(NewWord { text, score, run });
    }
    words.sort_by(|left, right| (&left.text, left.score).cmp(&(&right.text, right.score)));
    Ok(SolvedMove {
        play,
        words,
        bonus,
        total,
    })
}

/// The runs of two or more tiles that hold a new one, if the move is legal.
pub fn new_runs(grid: &Grid, new: &[Place]) -> Result<Vec<Span>, (Illegal, Place)> {
    let (&first, rest) = new.split_first().ok_or((Illegal::NoNewTile, 0))?;
    if let Some(&extra) = new.get(RACK) {
        return Err((Illegal::TooManyTiles, extra));
    }
    let lies_along = |axis, place: Place| match axis {
        Axis::Across => place / grid.width == first / grid.width,
        Axis::Down => place % grid.width == first % grid.width,
    };
    let along = match rest.first() {
        Some(&second) if lies_along(Axis::Down, second) => Axis::Down,
        _ => Axis::Across,
    };
    if let Some(&stray) = rest.iter().find(|&&place| !lies_along(along, place)) {
        return Err((Illegal::NotInLine, stray));
    }
    let main = grid.run(first, along);
    let end = main.places().last().unwrap_or(first);
    if rest.last().is_some_and(|&last| last > end) {
        return Err((Illegal::Gap, grid.next(end, along).unwrap_or(end)));
    }
    let crosses = new.iter().map(|&place| grid.run(place, along.crossing()));
    let runs = [main].into_iter().chain(crosses).filter(|run| run.len > 1);
    match Vec::from_iter(runs) {
        runs if runs.is_empty() => Err((Illegal::NoWord, first)),
        runs => Ok(runs),
    }
}

fn score(grid: &Grid, values: &Values, run: Span) -> Option<i64> {
    let (mut sum, mut factor) = (0_i128, 1_i128);
    for cell in run.places().map(|place| grid.cells[place]) {
        sum += i128::from(*values.get(&cell.face?)?) * i128::from(cell.earned().letter_factor());
        factor *= i128::from(cell.earned().word_factor());
    }
    (sum * factor).try_into().ok()
}
