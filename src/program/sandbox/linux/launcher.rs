//! The process that confines itself once, then runs the program for each input.

use super::host::Host;
use super::own_user::OwnUser;
use super::scratch::Scratch;
use super::spawn::Spawner;
use super::tree::Tree;
use super::users::{self, Identity};
use super::watch::Watch;
use super::wire::{self, Order, Reply};
use super::{access, inherited, mounts, syscalls};
use crate::program::sandbox::{Confinement, Execution, Failure, Spec, WorkingDir, delivery};
use anyhow::{Context, Result, ensure};
use std::env::set_current_dir;
use std::io::Read;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::path::Path;

pub struct Launcher<'a> {
    watch: Watch<'a>,
    own_user: Option<OwnUser>,
    /// `None` for the user's own command.
    scratch: Option<Scratch>,
    host: Option<Host>,
}

impl<'a> Launcher<'a> {
    /// Confines this process. `on_disk` is the scratch folder without namespaces.
    pub fn set_up(
        spec: &'a Spec,
        socket: &'a UnixStream,
        identity: &Identity,
        own_user: Option<OwnUser>,
        on_disk: Option<&Path>,
    ) -> Result<Self> {
        // A session of its own leaves programs no terminal.
        rustix::process::setsid()?;
        // If memory runs out between two looks, the kernel kills the program, not the user's work.
        let _ = std::fs::write("/proc/self/oom_score_adj", "1000");
        if spec.working_dir != WorkingDir::Inherited {
            rustix::process::umask(rustix::fs::Mode::from_raw_mode(0o022));
        }
        let has_namespaces = spec.has_namespaces();
        let temporary: Vec<&Path> = match has_namespaces {
            true => mounts::TEMPORARY.map(Path::new).into(),
            false => on_disk.into_iter().collect(),
        };
        let home = temporary.first().copied();

        if let Some(user) = &own_user {
            user.assume().context("cannot change user")?;
        }
        let ruleset = match &spec.confinement {
            Some(confinement) => confine(spec, confinement, identity, &temporary)?,
            None => None,
        };
        if let Some(folder) = spec.working_dir.kept().or(home) {
            set_current_dir(folder)?;
        }
        inherited::limit_programs(spec).context("cannot set limits")?;
        inherited::fix_addresses();
        if spec.protections().is_some_and(|one| one.seccomp) {
            syscalls::filter(has_namespaces).context("cannot install the seccomp filter")?;
        }
        let scratch = home.map(|_| Scratch::new(&temporary, has_namespaces));
        Ok(Self {
            watch: Watch {
                spec,
                tree: Tree::new(has_namespaces)?,
                spawner: Spawner::new(spec, home, ruleset)?,
                socket,
            },
            own_user,
            scratch: scratch.transpose()?,
            host: None,
        })
    }

    /// Answers the grader's requests.
    pub fn serve(mut self) -> Result<()> {
        let socket = self.watch.socket;
        while let Some((streams, order)) = wire::receive_request(socket)? {
            self.deliver(&order, socket)?;
            let mut execution = self.run(&order, streams)?;
            let is_as_new = self.tidy(&order, &mut execution)?;
            ensure!(is_as_new || self.host.is_none(), "a file was left behind");
            // A new launcher is the surest way to empty the scratch folder, and few programs write
            // there.
            let is_worn = self.host.as_ref().is_some_and(Host::is_worn);
            let spent = execution.breach.is_some() || !is_as_new || is_worn;
            let execution = Ok(execution);
            wire::send_reply(socket, Reply { execution, spent })?;
            if spent {
                break;
            }
        }
        Ok(())
    }

    fn deliver(&mut self, order: &Order, socket: &UnixStream) -> Result<()> {
        if order.names().next().is_none() {
            return Ok(());
        }
        let scratch = self.scratch.as_mut().ok_or(Failure::FilesForCommand)?;
        let files = (order.files.iter()).map(|(name, size)| (name, socket.take(*size)));
        delivery::deliver(files, order.outbox.as_deref(), &scratch.home)
            .context("cannot write a case's files")?;
        if let Some(name) = &order.folder {
            set_current_dir(scratch.home.join(name))?;
        }
        Ok(scratch.note_own_change()?)
    }

    fn run(&mut self, order: &Order, streams: [OwnedFd; 2]) -> Result<Execution> {
        let Some(allowance) = self.watch.spec.warm else {
            let execution = self.watch.run(order, streams);
            self.watch.tree.end_all();
            return execution;
        };
        let host = match &mut self.host {
            Some(host) => host,
            none => none.insert(Host::start(&mut self.watch, allowance, streams)?),
        };
        host.run(&order.args, &mut self.watch)
    }

    /// Collects the outbox and removes what was delivered. Tells whether that leaves no trace of
    /// the run.
    fn tidy(&mut self, order: &Order, execution: &mut Execution) -> Result<bool> {
        let Some(scratch) = &mut self.scratch else {
            return Ok(true);
        };
        let mut is_as_new = scratch.has_same_stamps();
        if let Some(name) = &order.outbox {
            let limit = self.watch.spec.limits.output_mib;
            delivery::collect(&scratch.home.join(name), limit, execution);
        }
        if order.names().next().is_some() {
            if order.folder.is_some() {
                set_current_dir(&scratch.home)?;
            }
            delivery::clear(order.names(), &scratch.home);
            is_as_new &= scratch.note_own_change().is_ok();
        }
        // Its scratch folder may lie in a shared folder too.
        let mut litter = self.own_user.iter().flat_map(OwnUser::litter);
        Ok(is_as_new && scratch.is_empty() && litter.all(|path| path == scratch.home))
    }
}

/// Hides the machine from this process, and returns the Landlock rules that each run enters.
fn confine(
    spec: &Spec,
    confinement: &Confinement,
    identity: &Identity,
    temporary: &[&Path],
) -> Result<Option<OwnedFd>> {
    let (protections, readable) = (confinement.protections, &confinement.readable);
    let kept = spec.working_dir.kept();
    if protections.namespaces {
        mounts::enter(readable, kept, spec.limits.scratch_mib, identity.inside())?;
    }
    let mut ruleset = None;
    if protections.landlock > 0 {
        let writable: Vec<_> = temporary.iter().copied().chain(kept).collect();
        let rules = access::ruleset(readable, &writable, protections.namespaces);
        ruleset = Some(rules.context("cannot build the Landlock rules")?);
    }
    if protections.namespaces {
        identity.assume_inside().context("cannot change user")?;
    }
    users::drop_privileges().context("cannot drop privileges")?;
    Ok(ruleset)
}
