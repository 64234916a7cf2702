//! The process that confines itself once, then runs the program for each input.

use super::host::Host;
use super::own_user::OwnUser;
use super::scratch::Scratch;
use super::spawn::Spawner;
use super::tree::{Reaper, Tree};
use super::users::{self, Identity};
use super::{access, inherited, mounts, syscalls, watch, wire};
use crate::program::sandbox::{Confinement, Spec, WorkingDir, delivery, outbox};
use anyhow::Context;
use std::io::Read;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::path::Path;

/// Sets this process up, then answers the grader's requests. `on_disk` is the scratch folder
/// without namespaces.
pub fn serve(
    socket: &UnixStream,
    spec: &Spec,
    identity: &Identity,
    own_user: Option<&OwnUser>,
    on_disk: Option<&Path>,
) -> anyhow::Result<()> {
    // A session of its own leaves programs no terminal.
    rustix::process::setsid()?;
    // If memory runs out between two polls, the kernel kills the program and not the user's work.
    let _ = std::fs::write("/proc/self/oom_score_adj", "1000");
    if spec.working_dir != WorkingDir::Inherited {
        rustix::process::umask(rustix::fs::Mode::from_raw_mode(0o022));
    }
    let has_namespaces = spec.has_namespaces();
    let temporary: Vec<&Path> = if has_namespaces {
        mounts::TEMPORARY.map(Path::new).into()
    } else {
        on_disk.into_iter().collect()
    };
    let home = temporary.first().copied();

    own_user
        .into_iter()
        .try_for_each(OwnUser::assume)
        .context("cannot change user")?;
    let ruleset = match &spec.confinement {
        Some(confinement) => confine(spec, confinement, identity, &temporary)?,
        None => None,
    };
    if let Some(folder) = spec.working_dir.kept().or(home) {
        std::env::set_current_dir(folder)?;
    }
    inherited::limit_programs(spec, has_namespaces).context("cannot set limits")?;
    inherited::fix_addresses();
    if spec.protections().is_some_and(|one| one.seccomp) {
        syscalls::filter(has_namespaces).context("cannot install the seccomp filter")?;
    }

    let reaper = if has_namespaces {
        Reaper::init_of_own_namespace()?
    } else {
        Reaper::become_subreaper()?
    };
    let mut tree = Tree::new(reaper);
    let mut spawner = Spawner::new(spec, home, ruleset)?;
    let mut scratch = if has_namespaces {
        Some(Scratch::mounted(&temporary)?)
    } else {
        on_disk.map(Scratch::on_disk).transpose()?
    };
    let mut host: Option<Host> = None;
    while let Some(wire::Request { streams, order }) = wire::receive_request(socket)? {
        let mut folder = None;
        if !order.files.is_empty() || order.outbox.is_some() {
            let home =
                home.context("a case's files cannot be given to --cmd; use --submissions")?;
            let files = order
                .files
                .iter()
                .map(|(name, size)| (name, socket.take(*size)));
            delivery::deliver(files, order.outbox.as_deref(), home)
                .context("cannot write a case's files")?;
            if let Some(name) = &order.folder {
                std::env::set_current_dir(home.join(name))?;
            }
            scratch.iter_mut().try_for_each(Scratch::note_own_change)?;
            folder = Some(home);
        }
        let limits = &spec.limits;
        if let Some(allowance) = spec.warm
            && host.is_none()
        {
            let started = Host::start(&mut spawner, &mut tree, limits, allowance, &streams, socket);
            host = Some(started?);
        }
        let execution = if let Some(host) = &mut host {
            Some(host.run(&order.args, &mut tree, socket)?)
        } else {
            spawner.set_further_args(&order.args)?;
            let execution = watch::run(&mut spawner, &mut tree, limits, &streams, socket);
            tree.end_all();
            execution?
        };
        drop(streams);
        let Some(mut execution) = execution else {
            break;
        };
        let mut is_as_new = scratch.as_ref().is_none_or(Scratch::has_same_stamps);
        if let Some(folder) = folder {
            if let Some(name) = &order.outbox {
                outbox::collect(&folder.join(name), spec.limits.output_mib, &mut execution);
            }
            if order.folder.is_some() {
                std::env::set_current_dir(folder)?;
            }
            let names = order.files.iter().map(|(name, _)| name);
            delivery::clear(names.chain(&order.outbox), folder);
            is_as_new &= scratch
                .iter_mut()
                .all(|scratch| scratch.note_own_change().is_ok());
        }
        is_as_new &= scratch.as_ref().is_none_or(Scratch::is_empty);
        // Its scratch folder may be one of these too.
        is_as_new &= own_user.is_none_or(|user| user.litter().all(|path| Some(&*path) == home));
        anyhow::ensure!(is_as_new || host.is_none(), "a file was left behind");
        // A new launcher is the surest way to empty the scratch folder, and few programs write
        // there.
        let spent =
            execution.breach.is_some() || !is_as_new || host.as_ref().is_some_and(Host::is_worn);
        wire::send_reply(
            socket,
            &wire::Reply {
                execution: Ok(execution),
                spent,
            },
        )?;
        if spent {
            break;
        }
    }
    Ok(())
}

/// Hides the machine from this process, and returns the Landlock rules that each run enters.
fn confine(
    spec: &Spec,
    confinement: &Confinement,
    identity: &Identity,
    temporary: &[&Path],
) -> anyhow::Result<Option<OwnedFd>> {
    let Confinement {
        protections,
        readable,
        ..
    } = confinement;
    if protections.namespaces {
        mounts::enter(
            readable,
            spec.working_dir.kept(),
            spec.limits.scratch_mib,
            identity.inside(),
        )?;
    }
    let mut ruleset = None;
    if protections.landlock > 0 {
        let writable: Vec<_> = temporary
            .iter()
            .copied()
            .chain(spec.working_dir.kept())
            .collect();
        let rules = access::ruleset(readable, &writable, protections.namespaces);
        ruleset = Some(rules.context("cannot build the Landlock rules")?);
    }
    if protections.namespaces {
        identity.assume_inside().context("cannot change user")?;
    }
    users::drop_privileges().context("cannot drop privileges")?;
    Ok(ruleset)
}
