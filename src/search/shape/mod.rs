//! What can be guessed of an input whose grammar is unknown.

mod blocks;
pub mod counts;
mod dimension;
mod graph;
pub mod guesses;
pub mod layout;
pub mod references;
