//! Keeps a program's signals to itself, where neither a pid namespace nor Landlock does.
//!
//! A seccomp filter cannot tell whose process an id is. So each run gets a filter of its own, which
//! allows only the id of its first process and of that one's group.

use super::syscalls::Barred;
use seccompiler::SeccompCmpOp::{Eq, Ne};
use seccompiler::{BpfProgram, SeccompAction};

/// Stands for the program's id until that is known. No process has it.
const OWN: i32 = 0x7fff_fff1;
const F_SETOWN_EX: u64 = 15;
const FIOSETOWN: u64 = 0x8901;
const SIOCSPGRP: u64 = 0x8902;

/// The filter, ready for a program to enter.
pub struct SignalFilter {
    template: BpfProgram,
    filled: BpfProgram,
}

impl SignalFilter {
    /// For the programs that this process starts. A warm host's child has another id than the one
    /// that is allowed, so there a barred call ends it, and the input is run cold.
    pub fn new(is_warm: bool) -> anyhow::Result<Self> {
        let mut barred = Barred::default();
        let target_is_not = |id: i32| (0, Ne, id.cast_unsigned().into());
        barred.when(&[libc::SYS_kill], &[OWN, -OWN, 0].map(target_is_not));
        let to_threads = [libc::SYS_tkill, libc::SYS_tgkill];
        let queued = [libc::SYS_rt_sigqueueinfo, libc::SYS_rt_tgsigqueueinfo];
        barred.when(&[to_threads, queued].concat(), &[target_is_not(OWN)]);
        barred.always(&[libc::SYS_pidfd_send_signal]);
        // In the launcher's group, a signal to its own group would reach the launcher.
        barred.when(&[libc::SYS_setpgid], &[(1, Eq, std::process::id().into())]);
        // The kernel signals a descriptor's owner, who may be any process.
        barred.when(&[libc::SYS_fcntl], &[(1, Eq, libc::F_SETOWN as u64)]);
        barred.when(&[libc::SYS_fcntl], &[(1, Eq, F_SETOWN_EX)]);
        barred.when(&[libc::SYS_ioctl], &[(1, Eq, FIOSETOWN)]);
        barred.when(&[libc::SYS_ioctl], &[(1, Eq, SIOCSPGRP)]);
        let template = barred.compile(match is_warm {
            true => SeccompAction::KillProcess,
            false => SeccompAction::Errno(libc::EPERM as u32),
        })?;
        Ok(Self {
            filled: template.clone(),
            template,
        })
    }

    /// Filters the calling process, and tells whether that worked. It allocates nothing.
    pub fn enter(&mut self) -> bool {
        let own = rustix::process::getpid().as_raw_pid();
        for (step, template) in self.filled.iter_mut().zip(&self.template) {
            step.k = match template.k.cast_signed() {
                OWN => own,
                value if value == -OWN => -own,
                value => value,
            }
            .cast_unsigned();
        }
        let program = libc::sock_fprog {
            len: self.filled.len() as u16,
            filter: self.filled.as_mut_ptr().cast(),
        };
        let mode = libc::c_ulong::from(libc::SECCOMP_MODE_FILTER);
        // SAFETY: `program` points to that many live steps, which have the kernel's layout.
        unsafe { libc::prctl(libc::PR_SET_SECCOMP, mode, &raw const program) == 0 }
    }
}
