//! The sandbox on Linux.
//!
//! Namespaces and a seccomp filter cost more than starting a small program, so they are set up once
//! for a program. The grader starts a copy of itself, the *keeper*, which clones the *launcher*.
//! The launcher confines itself, then starts the program for each input that it is sent. So a run
//! costs one `vfork` and `exec`, and its memory figure does not include the grader's. The keeper
//! stays outside to map user ids and to clean up.
//!
//! If a run touches the scratch folder, the launcher exits and a new one takes over. When its
//! socket to the grader closes, for whatever reason, it ends the run.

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
pub mod processes;
mod scratch;
mod signals;
mod spawn;
mod syscalls;
mod tree;
mod users;
mod waiting;
mod watch;
mod wire;

pub(super) use client::{Client, Run};
pub use inherited::{prepare_grader, shortfalls};
pub use keeper::serve;
pub use probe::{needs_portable, probe};
