//! What each command does, and the judge that they share.

pub mod appeals;
pub mod check;
pub mod diagnosis;
pub mod grade;
pub mod judge;
pub mod session;
pub mod stress;
pub mod time_limits;
pub mod verify;
pub mod workers;
