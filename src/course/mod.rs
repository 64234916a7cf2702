//! Who handed in what, and the gradebook that their grades go to.

pub mod gradebook;
#[cfg(feature = "cli")]
pub mod lms;
#[cfg(feature = "cli")]
pub mod submission;
