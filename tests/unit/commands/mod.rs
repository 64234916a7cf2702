//! The commands, called as functions.

mod grade;
mod queue;
mod rubric;
mod workers;
