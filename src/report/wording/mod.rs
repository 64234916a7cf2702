//! What the reports say, worded once. A format only lays it out.

pub mod diagnosis;
pub mod failure;
pub mod feedback;
pub mod remarks;
pub mod scoreboard;
pub mod summary;
