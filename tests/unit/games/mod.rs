//! The built-in puzzles, and the fuzz targets.

mod boggle;
mod conformance;
mod fuzz;
mod scrabble;
