//! The sandbox on Linux.
//!
//! The grader starts a copy of itself, the *keeper*, which clones the *launcher*. The launcher
//! confines itself once, then starts the program for each input that it is sent. So a run costs
//! one `vfork` and `exec`, and its memory figure does not include the grader's. The keeper stays
//! outside to map user ids and to clean up.

#![allow(unsafe_code)]

mod access;
mod client;
mod keeper;
mod launcher;
mod mounts;
mod spawn;
mod syscalls;
mod tree;
mod users;
mod watch;
mod wire;

pub use client::{Launcher, probe};
pub use keeper::serve;

use std::io;

/// Turns the -1 of a system call into its error.
fn checked(result: libc::c_long) -> io::Result<libc::c_long> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) }
}
