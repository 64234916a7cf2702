//! A grader and fuzzing harness for CodinGame's "Boggle with Friends" and "Scrabble score".
//!
//! The `tilejudge` command is the product. The library offers the two reference solvers:
//!
//! ```
//! use tilejudge::Puzzle;
//!
//! let input = "2\nA 1\nB 3\n2 1\nw.\n..\nAB\n";
//! assert_eq!(Puzzle::Scrabble.solve(input.as_bytes())?, "AB 8\nTotal 8\n");
//!
//! let refusal = Puzzle::Boggle.solve(b"A B C\n").unwrap_err();
//! assert_eq!((refusal.code(), refusal.line()), ("board-size", 1));
//! # Ok::<(), tilejudge::Diagnostic>(())
//! ```

// Much of the core exists for the command line, whose build checks that all of it is used.
#![cfg_attr(
    not(all(feature = "cli", target_os = "linux")),
    allow(dead_code, unused_imports)
)]

// The core: no files, processes or terminal. docs/architecture.md says which module may use which.
mod analysis;
mod compare;
mod digest;
mod explanation;
mod games;
mod gradebook;
mod limits;
mod manifest;
#[cfg(any(test, feature = "fuzzing"))]
#[doc(hidden)]
pub mod properties;
mod random;
mod record;
mod score;
mod text;

// The outer layers.
#[cfg(feature = "cli")]
mod archive;
#[cfg(feature = "cli")]
mod build;
#[cfg(feature = "cli")]
mod cases;
#[cfg(feature = "cli")]
mod check;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
mod diagnosis;
#[cfg(feature = "cli")]
mod files;
#[cfg(feature = "cli")]
mod grade;
#[cfg(feature = "cli")]
mod interrupt;
#[cfg(feature = "cli")]
mod judge;
#[cfg(feature = "cli")]
mod jury;
#[cfg(feature = "cli")]
mod out_dir;
#[cfg(feature = "cli")]
mod package;
#[cfg(feature = "cli")]
mod progress;
#[cfg(feature = "cli")]
mod puzzle;
#[cfg(feature = "cli")]
mod report;
#[cfg(feature = "cli")]
mod run;
#[cfg(feature = "cli")]
mod sandbox;
#[cfg(feature = "cli")]
mod stress;
#[cfg(feature = "cli")]
mod submission;
#[cfg(feature = "cli")]
mod verify;

pub use games::BuiltIn as Puzzle;
pub use text::Diagnostic;
