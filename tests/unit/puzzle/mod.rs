//! Puzzles and their cases.

mod manifest;
mod names;
