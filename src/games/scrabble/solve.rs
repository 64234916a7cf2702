//! The reference solver.

use super::grid::Axis;
use super::{BONUS, Grid, Move, NewWord, Place, RACK, SolvedMove, Span};
use rustc_hash::FxHashMap;

/// Why a move has no score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Illegal {
    NoNewTile,
    TooManyTiles,
    NotInLine,
    Gap,
    NoWord,
    Overflow,
}

/// A move that has no score, and the cell that shows why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IllegalMove {
    pub reason: Illegal,
    pub place: Place,
}

impl Illegal {
    fn at(self, place: Place) -> IllegalMove {
        IllegalMove {
            reason: self,
            place,
        }
    }
}

/// The value of each tile, by its face.
pub type Values = FxHashMap<char, i64>;

impl Move {
    /// The tile set, for looking values up.
    pub fn values(&self) -> Values {
        self.tiles
            .iter()
            .map(|tile| (tile.face, tile.value))
            .collect()
    }
}

/// Scores a move, if it is legal.
pub fn solve(play: Move) -> Result<SolvedMove, IllegalMove> {
    let (grid, values) = (&play.grid, play.values());
    let new: Vec<Place> = grid.places(|cell| cell.is_new).take(RACK + 1).collect();
    let runs = new_runs(grid, &new)?;
    let bonus = new.len() == RACK;

    let mut total = if bonus { BONUS } else { 0 };
    let mut words = Vec::with_capacity(runs.len());
    for run in runs {
        let score = score(grid, &values, run).ok_or(Illegal::Overflow.at(run.start))?;
        total = total
            .checked_add(score)
            .ok_or(Illegal::Overflow.at(run.start))?;
        words.push(NewWord {
            text: run
                .places()
                .map(|place| grid.cells[place].after())
                .collect(),
            score,
            run,
        });
    }
    words.sort_by(|left, right| {
        left.text
            .cmp(&right.text)
            .then(left.score.cmp(&right.score))
    });
    Ok(SolvedMove {
        play,
        words,
        bonus,
        total,
    })
}

/// The runs of two or more tiles that hold a new one, if the move is legal.
pub fn new_runs(grid: &Grid, new: &[Place]) -> Result<Vec<Span>, IllegalMove> {
    let (&first, rest) = new.split_first().ok_or(Illegal::NoNewTile.at(0))?;
    if let Some(&extra) = new.get(RACK) {
        return Err(Illegal::TooManyTiles.at(extra));
    }
    let lies_along = |axis, place: Place| match axis {
        Axis::Across => place / grid.width == first / grid.width,
        Axis::Down => place % grid.width == first % grid.width,
    };
    let goes_down = rest
        .first()
        .is_some_and(|&second| lies_along(Axis::Down, second));
    let (along, crossing) = if goes_down {
        (Axis::Down, Axis::Across)
    } else {
        (Axis::Across, Axis::Down)
    };
    if let Some(&stray) = rest.iter().find(|&&place| !lies_along(along, place)) {
        return Err(Illegal::NotInLine.at(stray));
    }
    let main = grid.run(first, along);
    let end = main.places().last().unwrap_or(first);
    if rest.last().is_some_and(|&last| last > end) {
        return Err(Illegal::Gap.at(grid.next(end, along).unwrap_or(end)));
    }
    let crosses = new.iter().map(|&place| grid.run(place, crossing));
    let runs: Vec<_> = [main]
        .into_iter()
        .chain(crosses)
        .filter(|run| run.len > 1)
        .collect();
    if runs.is_empty() {
        Err(Illegal::NoWord.at(first))
    } else {
        Ok(runs)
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
