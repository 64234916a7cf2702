//! Starts the program as `vfork` does, with the few steps that must be taken for each run.

use super::signals::SignalFilter;
use crate::program::sandbox::posix::checked;
use crate::program::sandbox::{Protections, Spec};
use anyhow::{Context, Result};
use libc::{c_char, c_int, c_void};
use rustix::process::Pid;
use std::collections::BTreeMap;
use std::ffi::{CString, NulError, OsString};
use std::io;
use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, OwnedFd};
use std::os::unix::ffi::OsStringExt;
use std::path::Path;

const STACK_BYTES: usize = 64 * 1024;

/// Starts one program, again and again.
pub struct Spawner {
    command: Vec<CString>,
    env: Vec<CString>,
    /// The Landlock rules that each program enters.
    pub ruleset: Option<OwnedFd>,
    signals: Option<SignalFilter>,
    stack: Vec<u128>,
}

/// Shared with the child until it calls `execve`.
struct Handover<'a> {
    argv: Vec<*const c_char>,
    env: Vec<*const c_char>,
    ruleset: Option<c_int>,
    signals: Option<&'a mut SignalFilter>,
    streams: &'a [BorrowedFd<'a>],
    error: Option<io::Error>,
}

impl Spawner {
    pub fn new(spec: &Spec, home: Option<&Path>, ruleset: Option<OwnedFd>) -> Result<Self> {
        anyhow::ensure!(!spec.argv.is_empty(), "the command is empty");
        let mut env: BTreeMap<_, _> = spec.env.iter().cloned().collect();
        if let Some(home) = home {
            env.entry("HOME".into()).or_insert(home.into());
            env.entry("TMPDIR".into()).or_insert(home.into());
        }
        let env = (env.into_iter()).map(|(name, value)| [name, value].join("=".as_ref()));
        let filters_signals = spec.protections().is_some_and(Protections::filters_signals);
        let signals = filters_signals.then(|| SignalFilter::new(spec.warm.is_some()));
        Ok(Self {
            command: c_strings(spec.argv.iter().cloned())?,
            env: c_strings(env)?,
            ruleset,
            signals: signals.transpose()?,
            stack: vec![0; STACK_BYTES / size_of::<u128>()],
        })
    }

    /// `args` follow the command's own. `streams` become the program's descriptors, from 0 up, and
    /// none may have the number of an earlier one's place. Its pidfd is readable once it has ended.
    pub fn spawn(&mut self, args: &[String], streams: &[BorrowedFd]) -> Result<(Pid, OwnedFd)> {
        let args = c_strings(args.iter().map(OsString::from))?;
        let mut handover = Handover {
            argv: pointers(self.command.iter().chain(&args)),
            env: pointers(self.env.iter()),
            ruleset: self.ruleset.as_ref().map(AsRawFd::as_raw_fd),
            signals: self.signals.as_mut(),
            streams,
            error: None,
        };
        let mut pidfd: c_int = -1;
        let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::CLONE_PIDFD | libc::SIGCHLD;
        let stack_top = self.stack.as_mut_ptr_range().end.cast();
        let shared = (&raw mut handover).cast();
        // SAFETY: the stack is aligned and ours, and CLONE_VFORK holds this single-threaded process
        // still until the child has stopped using its memory.
        let pid = unsafe { libc::clone(become_program, stack_top, flags, shared, &raw mut pidfd) };
        let pid = Pid::from_raw(checked(pid).context("cannot start a process")?);
        let pid = pid.context("no process id")?;
        // SAFETY: the kernel has just made this descriptor for us.
        let pidfd = unsafe { OwnedFd::from_raw_fd(pidfd) };
        let name = self.command[0].to_string_lossy();
        match handover.error {
            Some(error) => Err(error).context(format!("cannot start {name}")),
            None => Ok((pid, pidfd)),
        }
    }
}

fn c_strings(items: impl Iterator<Item = OsString>) -> Result<Vec<CString>, NulError> {
    items.map(|item| CString::new(item.into_vec())).collect()
}

/// Strings as `execve` takes them.
fn pointers<'a>(strings: impl Iterator<Item = &'a CString>) -> Vec<*const c_char> {
    let pointers = strings.map(|string| string.as_ptr());
    pointers.chain([std::ptr::null()]).collect()
}

/// Runs in the launcher's memory, so it only makes system calls and allocates nothing.
extern "C" fn become_program(handover: *mut c_void) -> c_int {
    // SAFETY: `spawn` passes a live Handover, whose arrays end in null and whose descriptors are
    // open.
    unsafe {
        let handover = &mut *handover.cast::<Handover<'_>>();
        // Rust ignores SIGPIPE, and `exec` would pass that on.
        libc::signal(libc::SIGPIPE, libc::SIG_DFL);
        let is_ready = libc::setpgid(0, 0) == 0
            && libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong) == 0
            && handover.ruleset.is_none_or(|ruleset| {
                libc::syscall(libc::SYS_landlock_restrict_self, ruleset, 0) == 0
            })
            && handover.signals.take().is_none_or(SignalFilter::enter)
            && (0..)
                .zip(handover.streams)
                .all(|(target, stream)| libc::dup2(stream.as_raw_fd(), target) >= 0);
        if is_ready {
            let argv = handover.argv.as_ptr();
            libc::execve(*argv, argv, handover.env.as_ptr());
        }
        handover.error = Some(io::Error::last_os_error());
        libc::_exit(127)
    }
}
