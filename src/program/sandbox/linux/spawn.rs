//! Starts the program as `vfork` does, with the few steps that must be taken for each run.

use super::checked;
use super::signals::SignalFilter;
use crate::program::sandbox::{Protections, Spec};
use anyhow::Context;
use libc::{c_char, c_int, c_void};
use rustix::process::Pid;
use std::ffi::{CString, OsString};
use std::io;
use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, OwnedFd};
use std::os::unix::ffi::OsStringExt;
use std::path::Path;

const STACK_BYTES: usize = 64 * 1024;

/// Strings as `execve` takes them.
struct StringArray {
    strings: Vec<CString>,
    pointers: Vec<*const c_char>,
}

impl StringArray {
    fn new(items: impl Iterator<Item = OsString>) -> io::Result<Self> {
        let strings = items
            .map(|item| CString::new(item.into_vec()))
            .collect::<Result<Vec<_>, _>>()?;
        let pointers = strings
            .iter()
            .map(|string| string.as_ptr())
            .chain([std::ptr::null()])
            .collect();
        Ok(Self { strings, pointers })
    }
}

/// Starts one program, again and again.
pub struct Spawner {
    /// The start of `argv`, which is the same for each run.
    command: Vec<OsString>,
    argv: StringArray,
    env: StringArray,
    ruleset: Option<OwnedFd>,
    signals: Option<SignalFilter>,
    stack: Vec<u128>,
}

/// A program that has been started.
pub struct Child {
    pub pid: Pid,
    /// Readable once the process has ended.
    pub pidfd: OwnedFd,
}

/// Shared with the child until it calls `execve`.
struct Handover<'a> {
    argv: *const *const c_char,
    env: *const *const c_char,
    ruleset: Option<c_int>,
    signals: Option<&'a mut SignalFilter>,
    streams: &'a [BorrowedFd<'a>],
    error: Option<io::Error>,
}

impl Spawner {
    /// Prepares all that a start needs.
    pub fn new(
        spec: &Spec,
        scratch: Option<&Path>,
        ruleset: Option<OwnedFd>,
    ) -> anyhow::Result<Self> {
        anyhow::ensure!(!spec.argv.is_empty(), "the command is empty");
        let is_unset = |name: &&str| spec.env.iter().all(|(set, _)| set != name);
        let folders = scratch.into_iter().flat_map(|scratch| {
            ["HOME", "TMPDIR"]
                .into_iter()
                .filter(is_unset)
                .map(move |name| (name.into(), scratch.into()))
        });
        let env = spec
            .env
            .iter()
            .cloned()
            .chain(folders)
            .map(|(name, value)| [name, value].join("=".as_ref()));
        let stack = vec![0; STACK_BYTES / size_of::<u128>()];
        let filters_signals = spec.protections().is_some_and(Protections::filters_signals);
        let signals = filters_signals.then(|| SignalFilter::new(spec.warm.is_some()));
        Ok(Self {
            command: spec.argv.clone(),
            argv: StringArray::new(spec.argv.iter().cloned())?,
            env: StringArray::new(env)?,
            ruleset,
            signals: signals.transpose()?,
            stack,
        })
    }

    /// Sets the arguments that follow the command's own.
    pub fn set_further_args(&mut self, args: &[String]) -> io::Result<()> {
        if !args.is_empty() || self.argv.strings.len() > self.command.len() {
            let further = args.iter().map(OsString::from);
            self.argv = StringArray::new(self.command.iter().cloned().chain(further))?;
        }
        Ok(())
    }

    /// The Landlock rules that each program enters, if there are any.
    pub fn ruleset(&self) -> Option<&OwnedFd> {
        self.ruleset.as_ref()
    }

    /// `streams` become the program's descriptors, from 0 up. None may have the number of an
    /// earlier one's place.
    pub fn spawn(&mut self, streams: &[BorrowedFd<'_>]) -> anyhow::Result<Child> {
        let mut handover = Handover {
            argv: self.argv.pointers.as_ptr(),
            env: self.env.pointers.as_ptr(),
            ruleset: self.ruleset.as_ref().map(AsRawFd::as_raw_fd),
            signals: self.signals.as_mut(),
            streams,
            error: None,
        };
        let mut pidfd: c_int = -1;
        let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::CLONE_PIDFD | libc::SIGCHLD;
        let stack_top = self.stack.as_mut_ptr_range().end.cast();
        // SAFETY: the stack is aligned and ours, and CLONE_VFORK holds this single-threaded process
        // still until the child has stopped using its memory.
        let pid = unsafe {
            libc::clone(
                become_program,
                stack_top,
                flags,
                (&raw mut handover).cast(),
                &raw mut pidfd,
            )
        };
        let pid = Pid::from_raw(checked(pid.into()).context("cannot start a process")? as i32)
            .context("no process id")?;
        // SAFETY: the kernel has just made this descriptor for us.
        let pidfd = unsafe { OwnedFd::from_raw_fd(pidfd) };
        match handover.error {
            Some(error) => Err(error).with_context(|| {
                format!("cannot start {}", self.argv.strings[0].to_string_lossy())
            }),
            None => Ok(Child { pid, pidfd }),
        }
    }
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
            libc::execve(*handover.argv, handover.argv, handover.env);
        }
        handover.error = Some(io::Error::last_os_error());
        libc::_exit(127)
    }
}
