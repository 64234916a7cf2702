//! Inputs and what they show of a program. None of it knows a puzzle, or runs anything: it works
//! over small traits and closures.

mod diagnose;
mod drawing;
mod format;
mod growth;
mod mutate;
mod shape;
pub mod shrink;
mod strength;

pub use diagnose::*;
pub use drawing::{Background, Drawing};
pub use format::{Format, Habit, Scale, Trait};
pub use growth::{Growth, Measure, Timing};
pub use mutate::mutate;
pub use shrink::{ByShape, Complexity, Edit, Edits, Neighbours, Reply, Shrink, Shrinker};
pub use strength::{CaseMaker, Survivors};
