//! The process that clones a launcher, stays outside its confinement and cleans up after it.

use super::own_user::OwnUser;
use super::tree::{Reaper, Tree};
use super::{checked, failure, inherited, launcher, users, wire};
use crate::program::sandbox::{Failure, Protections, Spec, WorkingDir, closed_folder};
use anyhow::Context;
use rustix::process::{Pid, WaitOptions};
use std::io::{Read, Write};
use std::os::fd::AsFd;
use std::os::unix::{fs::PermissionsExt, net::UnixStream};
use std::path::Path;
use std::process::ExitCode;

const NAMESPACES: libc::c_int = libc::CLONE_NEWUSER
    | libc::CLONE_NEWPID
    | libc::CLONE_NEWNS
    | libc::CLONE_NEWNET
    | libc::CLONE_NEWIPC
    | libc::CLONE_NEWUTS;

/// The whole life of the process that the grader starts. Its stdin is the socket to the grader.
pub fn serve() -> ExitCode {
    inherited::reset_keeper();
    let Ok(socket) = std::io::stdin()
        .as_fd()
        .try_clone_to_owned()
        .map(UnixStream::from)
    else {
        return ExitCode::FAILURE;
    };
    match keep(&socket) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = wire::send_reply(
                &socket,
                &wire::Reply {
                    execution: Err(failure(&error)),
                    spent: true,
                },
            );
            ExitCode::FAILURE
        }
    }
}

/// The scratch folder of a program that has no mounts of its own.
fn scratch_on_disk(has_own_user: bool) -> Result<tempfile::TempDir, Failure> {
    let mut parent = std::env::temp_dir();
    if has_own_user && closed_folder(&parent).is_some() {
        parent = "/tmp".into();
    }
    tempfile::Builder::new()
        .prefix("tilejudge-")
        .permissions(PermissionsExt::from_mode(0o700))
        .tempdir_in(parent)
        .map_err(|error| {
            Failure::Machine(format!(
                "cannot make a scratch folder: {error}; point TMPDIR at a folder with room"
            ))
        })
}

fn keep(mut socket: &UnixStream) -> anyhow::Result<()> {
    let spec: Spec = wire::receive_message(&mut socket)?;
    let namespaces = spec.has_namespaces();
    let has_own_user = spec.protections().is_some_and(Protections::has_own_users);
    let on_disk = if namespaces || spec.working_dir == WorkingDir::Inherited {
        None
    } else {
        Some(scratch_on_disk(has_own_user)?)
    };
    let admit = || OwnUser::admit(&spec, on_disk.as_ref().map(tempfile::TempDir::path));
    let own_user = has_own_user
        .then(admit)
        .transpose()
        .context("cannot give files to another user")?;
    let identity = users::Identity::current()?;
    rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
    let (mut mapped, mut tell_mapped) = std::io::pipe()?;

    let flags = libc::SIGCHLD | if namespaces { NAMESPACES } else { 0 };
    // SAFETY: with no stack given this is a fork, and the process has one thread.
    let child = checked(unsafe {
        libc::syscall(
            libc::SYS_clone,
            libc::c_long::from(flags),
            0_usize,
            0_usize,
            0_usize,
            0_usize,
        )
    });
    let Some(child) = Pid::from_raw(child.context("cannot start the launcher")? as i32) else {
        drop(tell_mapped);
        // The folder is the keeper's to remove.
        let scratch = on_disk.map(tempfile::TempDir::keep);
        if mapped.read_exact(&mut [0]).is_err() {
            return Ok(());
        }
        return launcher::serve(
            socket,
            &spec,
            &identity,
            own_user.as_ref(),
            scratch.as_deref(),
        );
    };

    let mapping = if namespaces {
        identity.map_into(child)
    } else {
        Ok(())
    };
    if mapping.is_ok() {
        tell_mapped.write_all(&[0])?;
    }
    drop(tell_mapped);
    while let Err(rustix::io::Errno::INTR) =
        rustix::process::waitpid(Some(child), WaitOptions::empty())
    {}
    Tree::new(Reaper::Subreaper).end_all();
    if let Some(scratch) = on_disk {
        unlock(scratch.path());
    }
    own_user
        .iter()
        .try_for_each(OwnUser::dismiss)
        .context("cannot take a build back")?;
    mapping.context("cannot map user ids")
}

/// Makes every folder removable, whatever mode a program made it with.
fn unlock(scratch: &Path) {
    let mut folders = vec![scratch.to_owned()];
    while let Some(folder) = folders.pop() {
        let _ = std::fs::set_permissions(&folder, PermissionsExt::from_mode(0o700));
        let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
        folders.extend(
            entries
                .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()))
                .map(|entry| entry.path()),
        );
    }
}
