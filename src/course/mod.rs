//! Who handed in what, and the gradebook that their grades go to.

pub mod gradebook;
pub mod lms;
pub mod sheet;
#[cfg(feature = "cli")]
pub mod submission;
