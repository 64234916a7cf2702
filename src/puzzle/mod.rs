//! What is asked: a puzzle, its cases and its own programs, from wherever they are described.
//!
//! [`find`] tells which folders are puzzles, and reads each into a [`Spec`]: by `own` for plain
//! pairs and `puzzle.toml`, or by `kattis` for a package. It runs nothing. [`Loaded::build`] then
//! builds the `jury`'s programs, and makes a [`Puzzle`] of each.

mod built_in;
pub mod cases;
mod checker;
mod find;
mod generate;
mod input;
pub mod jury;
mod kattis;
mod listing;
pub mod manifest;
mod own;
mod packed;
mod parts;
mod registry;
mod spec;

pub use checker::{Checker, CheckerError, DefaultValidator, Judgement};
pub use find::find;
pub use generate::GenerateError;
pub use input::{CaseOptions, CheckerScore, Input, InputForm, Refusal};
pub use packed::Archives;
pub use parts::{Puzzle, SourceRules};
pub use registry::Puzzles;
pub use spec::*;
