//! What a running program is doing at one moment.

use serde::{Deserialize, Serialize};
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Activity {
    /// One of its threads is on a CPU, or only waits for one or for a disk.
    Busy,
    /// None is busy, and one waits for its stdin.
    Reading(Reading),
    /// It sleeps, or waits for something else.
    Idle,
    /// This system does not tell.
    Unknown,
}

/// What shows whether a wait for stdin is still the same one, and whether anything else can end it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reading {
    /// How often the threads that read have gone to sleep so far.
    pub sleeps: u64,
    /// That of all its live processes.
    pub cpu: Duration,
    /// One of its threads may wake by itself.
    pub has_timer: bool,
}
