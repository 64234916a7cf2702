//! What is asked: a puzzle, its cases and its own programs, from wherever they are described.
//!
//! [`find`] tells which folders are puzzles, and reads each into a [`Spec`]: by `own` for plain
//! pairs and `puzzle.toml`, or by `kattis` for a package. It runs nothing. [`Found::build`] then
//! builds the `jury`'s programs, and makes a [`Puzzle`] of each.

#[cfg(feature = "cli")]
mod built_in;
#[cfg(feature = "cli")]
pub mod cases;
#[cfg(feature = "cli")]
mod checker;
#[cfg(feature = "cli")]
mod find;
#[cfg(feature = "cli")]
mod generate;
#[cfg(feature = "cli")]
mod input;
#[cfg(feature = "cli")]
pub mod jury;
#[cfg(feature = "cli")]
mod kattis;
#[cfg(feature = "cli")]
mod listing;
pub mod manifest;
#[cfg(feature = "cli")]
mod own;
#[cfg(feature = "cli")]
mod parts;
#[cfg(feature = "cli")]
mod registry;
#[cfg(feature = "cli")]
mod spec;

#[cfg(feature = "cli")]
pub use {
    checker::{Checker, CheckerError, DefaultValidator, Judgement},
    find::find,
    generate::GenerateError,
    input::{CaseOptions, CheckerScore, Input, InputForm, Refusal},
    parts::{Puzzle, SourceRules},
    registry::Puzzles,
    spec::*,
};
