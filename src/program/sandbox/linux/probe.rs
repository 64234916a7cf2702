//! Finds out what the kernel offers, by trying it.

use super::{access, mounts};
use crate::base::limits::Limits;
use crate::program::sandbox::{Confinement, Failure, Protections, SYSTEM_PATHS, Spec, WorkingDir};
use rustix::io::Errno;
use rustix::process::{PidfdFlags, geteuid, getpid, pidfd_open};
use std::sync::LazyLock;

/// Whether the kernel is too old for the launcher, which waits on a pidfd (Linux 5.3).
pub fn needs_portable() -> bool {
    static IS_TOO_OLD: LazyLock<bool> =
        LazyLock::new(|| matches!(pidfd_open(getpid(), PidfdFlags::empty()), Err(Errno::NOSYS)));
    *IS_TOO_OLD
}

/// The strongest set-up that runs a shell here. Fails if none of them keeps its promises.
///
/// Only a kernel's refusal leads to a weaker set-up. A shortage of descriptors or processes is an
/// error.
pub fn probe() -> Result<Protections, Failure> {
    if needs_portable() {
        return Err(Failure::OldKernel);
    }
    let landlock = access::abi_version();
    let mut refusals = Vec::new();
    // Without namespaces, only seccomp closes the network.
    for (namespaces, seccomp) in [(true, true), (true, false), (false, true)] {
        if !namespaces && landlock == 0 && !geteuid().is_root() {
            break;
        }
        let protections = Protections {
            namespaces,
            seccomp,
            landlock,
        };
        let refusal = match empty_shell(protections).run_once() {
            Ok(execution) if execution.succeeded() => return Ok(protections),
            Ok(execution) => format!("a shell {}", execution.end),
            Err(Failure::Sandbox(reason)) => reason,
            Err(other) => return Err(other),
        };
        if seccomp {
            refusals.push(refusal);
        }
    }
    if mounts::kernel_is_too_old() {
        return Err(Failure::OldKernel);
    }
    let (lack, said) = match &refusals[..] {
        [_, reduced] if landlock > 0 => {
            ("programs cannot be kept off the network", reduced.clone())
        }
        _ => ("files cannot be confined", refusals.join("; ")),
    };
    Err(Failure::NoSandbox(lack.to_owned(), said))
}

fn empty_shell(protections: Protections) -> Spec {
    Spec {
        argv: ["/bin/sh", "-c", ":"].map(Into::into).into(),
        env: Vec::new(),
        limits: Limits::DEFAULT,
        working_dir: WorkingDir::Scratch,
        confinement: Some(Confinement {
            protections,
            readable: SYSTEM_PATHS.map(Into::into).into(),
            cache: None,
        }),
        warm: None,
    }
}
