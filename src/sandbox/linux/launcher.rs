//! The process that confines itself once, then runs the program for each input.

use super::spawn::Spawner;
use super::tree::{Reaper, Tree};
use super::users::{self, Identity};
use super::{access, mounts, syscalls, watch, wire};
use crate::record::Mib;
use crate::sandbox::{Spec, Workplace};
use anyhow::Context;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use std::io::BufReader;
use std::os::unix::{fs::MetadataExt, net::UnixStream};
use std::path::{Path, PathBuf};

/// A run's peak memory is at least the launcher's own, so one that has held more than this retires.
const MAX_BUFFERED_BYTES: usize = 256 * 1024;
const MAX_OPEN_FILES: u64 = 1024;
/// Each thread reserves this much too, which the kernel refuses if it is more than the machine has.
const MAX_STACK: Mib = Mib(2048);

pub fn serve(socket: &UnixStream, spec: &Spec, identity: &Identity, on_disk: Option<PathBuf>) -> anyhow::Result<()> {
    // A session of its own leaves programs no terminal.
    rustix::process::setsid()?;
    // If memory runs out between two polls, the kernel kills the program and not the user's work.
    let _ = std::fs::write("/proc/self/oom_score_adj", "1000");
    let shields = spec.confinement.as_ref().map(|confinement| confinement.shields);
    let has_namespaces = shields.is_some_and(|shields| shields.namespaces);
    let scratch = if has_namespaces { Some(mounts::SCRATCH.into()) } else { on_disk };
    let kept = if let Workplace::Folder(folder) = &spec.workplace { Some(folder.as_path()) } else { None };
    if spec.workplace != Workplace::Inherited {
        rustix::process::umask(rustix::fs::Mode::from_raw_mode(0o022));
    }

    let mut ruleset = None;
    if let Some(confinement) = &spec.confinement {
        if has_namespaces {
            mounts::enter(&confinement.readable, kept, spec.limits.scratch_mib, identity.inside())?;
        }
        if confinement.shields.landlock > 0 {
            let writable: Vec<_> = scratch.as_deref().into_iter().chain(kept).collect();
            ruleset = Some(
                access::ruleset(&confinement.readable, &writable, has_namespaces)
                    .context("cannot build the Landlock rules")?,
            );
        }
        if has_namespaces {
            identity.assume_inside().context("cannot change user")?;
        }
        users::drop_privileges().context("cannot drop privileges")?;
    }
    if let Some(folder) = kept.or(scratch.as_deref()) {
        std::env::set_current_dir(folder)?;
    }
    set_limits(spec, has_namespaces).context("cannot set limits")?;
    if shields.is_some_and(|shields| shields.seccomp) {
        syscalls::filter(has_namespaces).context("cannot install the seccomp filter")?;
    }

    let mut tree =
        Tree::new(if has_namespaces { Reaper::init_of_own_namespace()? } else { Reaper::become_subreaper()? });
    let mut spawner = Spawner::new(spec, scratch.as_deref(), ruleset)?;
    let untouched = scratch.as_deref().map(stamp);
    let mut requests = BufReader::new(socket);
    while let Ok(input) = wire::receive(&mut requests) {
        let execution = watch::run(&mut spawner, &mut tree, spec, &input, socket);
        tree.end_all();
        let Some(execution) = execution? else { break };
        // A new launcher is the surest way to empty the scratch folder, and few programs write there.
        let is_used = |scratch: &Path| {
            Some(stamp(scratch)) != untouched
                || !std::fs::read_dir(scratch).is_ok_and(|mut files| files.next().is_none())
        };
        let spent = scratch.as_deref().is_some_and(is_used)
            || execution.breach.is_some()
            || input.len() + execution.stdout.len() > MAX_BUFFERED_BYTES;
        wire::send_reply(socket, &wire::Reply { execution: Ok(execution), spent })?;
        if spent {
            break;
        }
    }
    Ok(())
}

/// Changes whenever anything is done to the folder.
fn stamp(folder: &Path) -> Option<[i64; 5]> {
    let found = std::fs::metadata(folder).ok()?;
    Some([found.ctime(), found.ctime_nsec(), found.mtime(), found.mtime_nsec(), found.mode().into()])
}

/// Programs inherit these. There is none on address space, which Java and Node reserve by the gigabyte.
fn set_limits(spec: &Spec, has_namespaces: bool) -> rustix::io::Result<()> {
    let is_contained = spec.confinement.is_some();
    let limits = [
        (Resource::Core, 0, true),
        (Resource::Stack, spec.limits.memory_mib.min(MAX_STACK).bytes(), true),
        (Resource::Fsize, spec.limits.scratch_mib.bytes(), is_contained),
        (Resource::Nofile, MAX_OPEN_FILES, is_contained),
        // Outside a user namespace this would count all of the user's processes. The launcher is one.
        (Resource::Nproc, u64::from(spec.limits.processes) + 1, has_namespaces),
    ];
    limits.into_iter().filter(|(.., applies)| *applies).try_for_each(|(resource, wanted, _)| {
        let value = Some(getrlimit(resource).maximum.map_or(wanted, |most| most.min(wanted)));
        setrlimit(resource, Rlimit { current: value, maximum: value })
    })
}
