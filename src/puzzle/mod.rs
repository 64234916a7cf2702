//! What is asked: a puzzle, its cases and its own programs, from wherever they are described.

#[cfg(feature = "cli")]
pub mod cases;
#[cfg(feature = "cli")]
pub mod jury;
#[cfg(feature = "cli")]
#[path = "spec/mod.rs"]
pub mod load;
pub mod manifest;
#[cfg(feature = "cli")]
#[path = "parts.rs"]
mod model;

#[cfg(feature = "cli")]
pub use load::{
    BadPuzzle as PuzzleError, Definition as Spec, ExampleProgram, Examples, Package, Purpose,
    SelfTest, SelfTestKind,
    found::{Found, Loaded, Request, find},
};
#[cfg(feature = "cli")]
pub use model::*;
