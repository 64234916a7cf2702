//! Puzzles and their cases.
