//! Tests a puzzle itself, and no contestant: its cases, its checker, its validators and its example
//! submissions. `tilejudge check` does all four, and `grade` what its grades rest on.

pub mod cases;
pub mod checker;
pub mod examples;
pub mod validators;

pub use cases::{Checked, CheckedCase, Class, Strength, check_parts as check};
