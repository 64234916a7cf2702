//! The process that clones a launcher, stays outside its confinement and cleans up after it.

use super::launcher::Launcher;
use super::own_user::OwnUser;
use super::tree::Tree;
use super::users::Identity;
use super::{inherited, wire};
use crate::program::sandbox::posix::{checked, wait4};
use crate::program::sandbox::{Failure, Protections, Scarce, Spec, WorkingDir, closed_folder};
use anyhow::Context;
use libc::c_long;
use std::io::{Read, Write};
use std::os::fd::AsFd;
use std::os::unix::{fs::PermissionsExt, net::UnixStream};
use std::path::Path;
use std::process::ExitCode;
use tempfile::TempDir;

const NAMESPACES: libc::c_int = libc::CLONE_NEWUSER
    | libc::CLONE_NEWPID
    | libc::CLONE_NEWNS
    | libc::CLONE_NEWNET
    | libc::CLONE_NEWIPC
    | libc::CLONE_NEWUTS;

/// The whole life of the process that the grader starts. Its stdin is the socket to the grader.
pub fn serve() -> ExitCode {
    inherited::reset_keeper();
    let Ok(socket) = std::io::stdin().as_fd().try_clone_to_owned() else {
        return ExitCode::FAILURE;
    };
    let socket = UnixStream::from(socket);
    let Err(error) = keep(&socket) else {
        return ExitCode::SUCCESS;
    };
    let (execution, spent) = (Err(error.into()), true);
    let _ = wire::send_reply(&socket, wire::Reply { execution, spent });
    ExitCode::FAILURE
}

fn keep(socket: &UnixStream) -> anyhow::Result<()> {
    let spec: Spec = wire::receive(socket)?;
    let namespaces = spec.has_namespaces();
    let has_own_user = spec.protections().is_some_and(Protections::has_own_users);
    let needs_folder = !namespaces && spec.working_dir != WorkingDir::Inherited;
    let on_disk = needs_folder.then(|| scratch_on_disk(has_own_user));
    let on_disk = on_disk.transpose()?;
    let admit = || OwnUser::admit(&spec, on_disk.as_ref().map(TempDir::path));
    let own_user = has_own_user.then(admit).transpose();
    let own_user = own_user.context("cannot give files to another user")?;
    let identity = Identity::current();
    let mut orphans = Tree::new(false)?;
    let (mut mapped, mut tell_mapped) = std::io::pipe()?;

    let flags = c_long::from(libc::SIGCHLD | if namespaces { NAMESPACES } else { 0 });
    let none = 0_usize;
    // SAFETY: with no stack given this is a fork, and the process has one thread.
    let child = checked(unsafe { libc::syscall(libc::SYS_clone, flags, none, none, none, none) });
    let child = child.context("cannot start the sandbox")? as libc::pid_t;
    if child == 0 {
        drop(tell_mapped);
        // The folder is the keeper's to remove.
        let scratch = on_disk.map(TempDir::keep);
        if mapped.read_exact(&mut [0]).is_err() {
            return Ok(());
        }
        return Launcher::set_up(&spec, socket, &identity, own_user, scratch.as_deref())?.serve();
    }

    let mapping = namespaces.then(|| identity.map_into(child)).transpose();
    if mapping.is_ok() {
        tell_mapped.write_all(&[0])?;
    }
    drop(tell_mapped);
    let _ = wait4(child, 0);
    orphans.end_all();
    if let Some(scratch) = on_disk {
        unlock(scratch.path());
    }
    if let Some(user) = own_user {
        user.dismiss().context("cannot take a build back")?;
    }
    mapping.map(drop).context("cannot map user ids")
}

/// The scratch folder of a program that has no mounts of its own.
fn scratch_on_disk(has_own_user: bool) -> Result<TempDir, Failure> {
    let mut parent = std::env::temp_dir();
    if has_own_user && closed_folder(&parent).is_some() {
        parent = "/tmp".into();
    }
    let made = tempfile::Builder::new()
        .prefix("tilejudge-")
        .permissions(PermissionsExt::from_mode(0o700))
        .tempdir_in(parent);
    made.map_err(|error| {
        let what = format!("cannot make a scratch folder: {error}");
        Failure::Shortage(what, Scarce::TemporarySpace)
    })
}

/// Makes every folder removable, whatever mode a program made it with.
fn unlock(scratch: &Path) {
    let mut folders = vec![scratch.to_owned()];
    while let Some(folder) = folders.pop() {
        let _ = std::fs::set_permissions(&folder, PermissionsExt::from_mode(0o700));
        let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
        let inner = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
        folders.extend(inner.map(|entry| entry.path()));
    }
}
