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
// What only the tests can reach is no public interface.
#![cfg_attr(
    feature = "internals",
    allow(
        missing_docs,
        clippy::new_without_default,
        clippy::len_without_is_empty
    )
)]

// The rooms, from the lowest up. Each uses only those before it: see docs/architecture.md.
mod base;

mod search;

mod games;

mod record;

#[cfg(feature = "cli")]
mod program;

#[cfg(feature = "cli")]
mod puzzle;
#[cfg(not(feature = "cli"))]
mod puzzle {
    pub mod manifest;
}

mod course;

#[cfg(feature = "cli")]
mod report;

#[cfg(feature = "cli")]
mod commands;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;

pub use base::text::Diagnostic;
pub use games::BuiltIn as Puzzle;
