//! A picture of a failing input, which reports can show without knowing its puzzle.

use serde::Serialize;

/// A board of square cells, which are numbered row by row from 0.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Drawing {
    pub width: usize,
    /// One character for each cell. A cell that has a space holds no piece.
    pub faces: String,
    /// One character for each cell, or none at all. A cell takes the background that has its key.
    pub background_keys: String,
    pub backgrounds: Vec<Background>,
    /// The cells whose pieces stand out, with a frame.
    pub framed: Vec<usize>,
    /// The cells that a line is drawn through, in order.
    pub path: Vec<usize>,
    /// Whether each cell of the path shows its number.
    pub is_path_numbered: bool,
    pub caption: String,
}

/// How a special cell is drawn.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Background {
    pub key: char,
    /// Two characters, so that colour is not the only sign.
    pub label: &'static str,
    /// In CSS's notation.
    pub colour: &'static str,
}
