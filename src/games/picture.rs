//! A board as data, so that reports can draw any puzzle.

use serde::Serialize;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Picture {
    pub width: usize,
    /// One character a cell, row by row; a space for an empty one.
    pub faces: String,
    /// One character a cell: `l`, `L`, `w`, `W` for a premium, else `.`. Empty without premiums.
    pub premiums: String,
    /// The cells that were just played.
    pub fresh: Vec<usize>,
    /// The cells of the disputed word, in order.
    pub path: Vec<usize>,
    pub caption: String,
}
