//! Downloads and gradebooks.

mod gradebook;
mod lms;
