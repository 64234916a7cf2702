//! Finds out what the kernel offers, by trying it.

use super::{access, mounts};
use crate::base::limits::Limits;
use crate::program::sandbox::{
    Confinement, Failure, HOW_TO_GET_NAMESPACES, Launcher, Protections, Spec, WorkingDir,
    system_paths,
};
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
        let refusal = match Launcher::new(empty_shell(protections)).run(b"") {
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
        return Err(Failure::Sandbox(
            "the sandbox needs Linux 5.12 or later, as it calls mount_setattr; \
             grade on a newer kernel or, if you trust every submission, pass --no-sandbox"
                .to_owned(),
        ));
    }
    let lack = match &refusals[..] {
        [_, reduced] if landlock > 0 => {
            format!("programs cannot be kept off the network here ({reduced})")
        }
        _ => format!("files cannot be confined here ({})", refusals.join("; ")),
    };
    Err(Failure::Sandbox(format!(
        "{lack}. {HOW_TO_GET_NAMESPACES}. Only if you trust every submission, pass --no-sandbox"
    )))
}

fn empty_shell(protections: Protections) -> Spec {
    let limits = Limits::default();
    Spec {
        argv: ["/bin/sh", "-c", ":"].map(Into::into).into(),
        env: Vec::new(),
        limits,
        working_dir: WorkingDir::Scratch,
        confinement: Some(Confinement {
            protections,
            readable: system_paths(),
            cache: None,
        }),
        warm: None,
    }
}
