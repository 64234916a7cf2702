//! Who handed in what.

mod lms;
mod roster;

pub use roster::{Roster, Wanted};

use crate::build::Code;
use crate::puzzle::Subject;
use std::sync::Arc;

/// One contestant's program for one puzzle.
pub struct Program {
    pub submission: Arc<str>,
    pub subject: Subject,
    pub code: Code,
}
