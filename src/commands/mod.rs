//! What each command does: a function from a [`Config`] to a [`Run`](crate::record::Run), or to an
//! exit status.

mod appeals;
mod bless;
pub mod check;
mod config;
mod doctor;
mod evidence;
mod generate;
pub mod grade;
mod gradebook;
mod inputs;
pub mod judge;
mod needs;
mod publish;
mod report;
mod roster;
mod session;
mod solve;
mod strengthen;
mod stress;
mod time_limits;
pub mod workers;

pub use appeals::Regrade;
pub use bless::bless;
pub use check::check;
pub use config::{Config, Programs};
pub use doctor::doctor;
pub use generate::generate;
pub use grade::{grade, listen_for_deadline};
pub use needs::{GivenFlag, Need};
pub use report::report;
pub use solve::solve;
pub use stress::stress;

use crate::base::progress::Progress;

/// Where a command speaks to its user.
pub trait Console: Progress {
    /// Shows results.
    fn print(&self, text: &str);

    /// Says a line on the side.
    fn note(&self, message: &str);

    /// Says what could not be done. The command goes on, and its exit code is then 2.
    fn error(&self, message: &str);
}
