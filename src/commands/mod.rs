//! What each command does, and the judge that they share.

pub mod check;
pub mod diagnosis;
pub mod grade;
pub mod judge;
pub mod stress;
pub mod verify;
pub mod workers;
