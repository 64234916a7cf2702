//! The names under which the command line knows the parts of `check`.

pub use super::check::checker::{CheckerTrial, try_checker};
pub use super::check::examples::{Miss, Standing, Verification, Verifier};
pub use super::check::validators::{accepts_junk, failed_self_tests};
