//! Keeps a program's signals to itself, where neither a pid namespace nor Landlock does.
//!
//! A seccomp filter cannot tell whose process an id is. So each run gets a filter of its own, which
//! allows only the id of its first process and of that one's group.

use super::syscalls::{Rules, when};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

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
        let mut rules = Rules::new();
        rules.insert(libc::SYS_kill, vec![unless_target_is(&[OWN, -OWN, 0])?]);
        for call in [
            libc::SYS_tkill,
            libc::SYS_tgkill,
            libc::SYS_rt_sigqueueinfo,
            libc::SYS_rt_tgsigqueueinfo,
        ] {
            rules.insert(call, vec![unless_target_is(&[OWN])?]);
        }
        rules.insert(libc::SYS_pidfd_send_signal, Vec::new());
        let second_is = |value| when(1, SeccompCmpOp::Eq, value);
        // In the launcher's group, a signal to its own group would reach the launcher.
        let launcher = std::process::id().into();
        rules.insert(libc::SYS_setpgid, vec![second_is(launcher)?]);
        // The kernel signals a descriptor's owner, who may be any process.
        let set_owner = vec![second_is(libc::F_SETOWN as u64)?, second_is(F_SETOWN_EX)?];
        rules.insert(libc::SYS_fcntl, set_owner);
        let set_owner = vec![second_is(FIOSETOWN)?, second_is(SIOCSPGRP)?];
        rules.insert(libc::SYS_ioctl, set_owner);

        let barred = match is_warm {
            true => SeccompAction::KillProcess,
            false => SeccompAction::Errno(libc::EPERM as u32),
        };
        let arch = std::env::consts::ARCH.try_into()?;
        let template: BpfProgram =
            SeccompFilter::new(rules, SeccompAction::Allow, barred, arch)?.try_into()?;
        Ok(Self {
            filled: template.clone(),
            template,
        })
    }

    /// Filters the calling process, and tells whether that worked. It allocates nothing.
    pub fn enter(&mut self) -> bool {
        let own = rustix::process::getpid().as_raw_nonzero().get();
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

/// Matches when the first argument is none of `allowed`.
fn unless_target_is(allowed: &[i32]) -> anyhow::Result<SeccompRule> {
    let differs = |id: &i32| {
        let id = id.cast_unsigned().into();
        SeccompCondition::new(0, SeccompCmpArgLen::Dword, SeccompCmpOp::Ne, id)
    };
    let conditions = allowed.iter().map(differs).collect::<Result<_, _>>()?;
    Ok(SeccompRule::new(conditions)?)
}
