//! Shrinking a failure, naming a mistake, and measuring what cases catch. None of it knows a puzzle.

pub mod diagnose;
pub mod shrink;
pub mod strength;
