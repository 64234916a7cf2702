//! The sandbox on Linux.
//!
//! The grader starts a copy of itself, the *keeper*, which clones the *launcher*. The launcher
//! confines itself once, then starts the program for each input that it is sent. So a run costs
//! one `vfork` and `exec`, and its memory figure does not include the grader's. The keeper stays
//! outside to map user ids and to clean up.

#![allow(unsafe_code)]

mod access;
mod client;
mod cpu;
mod host;
mod inherited;
mod keeper;
mod launcher;
mod mounts;
mod own_user;
mod probe;
mod scratch;
mod signals;
mod spawn;
mod stderr;
mod streams;
mod syscalls;
mod tree;
mod users;
mod watch;
mod wire;

pub use client::Client;
pub use inherited::{prepare_grader, shortfalls};
pub use keeper::serve;
pub use probe::{needs_portable, probe};

use super::Failure;
use std::io;

/// Turns the -1 of a system call into its error.
fn checked(result: libc::c_long) -> io::Result<libc::c_long> {
    if result < 0 {
        Err(io::Error::last_os_error())
    } else {
        Ok(result)
    }
}

/// Tells a machine that has run short of something from a kernel that refuses.
fn failure(error: &anyhow::Error) -> Failure {
    if let Some(failure) = error.downcast_ref::<Failure>() {
        return failure.clone();
    }
    let code = error
        .chain()
        .find_map(|cause| match cause.downcast_ref::<rustix::io::Errno>() {
            Some(errno) => Some(errno.raw_os_error()),
            None => cause.downcast_ref::<io::Error>()?.raw_os_error(),
        });
    let advice = match code {
        Some(libc::EMFILE | libc::ENFILE) => "raise `ulimit -n`, or pass fewer --jobs",
        Some(libc::EAGAIN) => "raise `ulimit -u`, or pass fewer --jobs",
        Some(libc::ENOMEM) => "free some memory, raise `ulimit -v`, or pass fewer --jobs",
        Some(libc::EFBIG) => "raise `ulimit -f`",
        _ => return Failure::Sandbox(format!("{error:#}")),
    };
    Failure::Machine(format!("{error:#}; {advice}"))
}
