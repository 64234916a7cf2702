//! What can be guessed of an input whose grammar is unknown: which numbers count which lines,
//! tokens, columns or blocks, and which numbers refer to those.
//!
//! A [`Layout`] is the text as lines and tokens. `counts`, `blocks` and `references` each look for
//! one thing in it. `guesses` puts what they find together, as the dimensions and graphs of a
//! [`Shape`]. Only a validator can tell whether a guess is right.

mod blocks;
mod counts;
mod dimension;
mod graph;
mod guesses;
mod layout;
mod references;

pub use counts::{Evidence, LIKELY};
pub use guesses::{Shape, Things};
pub use layout::{Layout, Patch};
pub use references::free_columns;
