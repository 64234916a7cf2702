//! What the shell that started tilejudge passes down: resource limits, ignored signals and open
//! files.
//!
//! None of it may reach a program. What cannot be undone is reported as a [`Shortfall`].

use super::processes::numbered_entries;
use crate::base::limits::{Limits, Mib};
use crate::program::sandbox::posix::{set_hard, set_soft, stack_bytes};
use crate::program::sandbox::{Shortfall, Spec};
use rustix::process::{Resource, getrlimit};
use std::os::unix::fs::MetadataExt;

const OPEN_FILES: u64 = 1024;
/// Java, Node and .NET reserve gigabytes of address space that they never use.
const RESERVED_ADDRESS_SPACE: Mib = Mib(16 * 1024);
/// More than a compiler may take.
const COMPILER_SECONDS: u64 = 60;

/// Readies the grader's own process for starting programs.
pub fn prepare_grader() {
    // SAFETY: the default action needs no handler. While the signal is ignored, exit statuses are
    // lost.
    unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
    lift(Resource::Nofile);
    lift(Resource::Nproc);
}

/// Undoes all that a keeper has inherited. It must be the first thing that the process does.
pub fn reset_keeper() {
    for resource in [Resource::As, Resource::Data, Resource::Cpu, Resource::Fsize] {
        lift(resource);
    }
    // SAFETY: the set is initialised before it is used, and the default action needs no handler.
    unsafe {
        let mut none: libc::sigset_t = std::mem::zeroed();
        libc::sigemptyset(&raw mut none);
        libc::sigprocmask(libc::SIG_SETMASK, &raw const none, std::ptr::null_mut());
        // The keeper must outlive a closed socket to clean up. Programs get SIGPIPE back when they
        // start.
        for signal in (1..=libc::SIGRTMAX()).filter(|&signal| signal != libc::SIGPIPE) {
            libc::signal(signal, libc::SIG_DFL);
        }
    }
    let open = numbered_entries("/proc/self/fd").filter(|&one| one > libc::STDERR_FILENO);
    for descriptor in open.collect::<Vec<_>>() {
        // SAFETY: the process has just started, so nothing in it owns a descriptor above stderr.
        unsafe { libc::close(descriptor) };
    }
}

/// Raises a soft limit to the hard one, which any process may do.
fn lift(resource: Resource) {
    let _ = set_soft(resource, u64::MAX);
}

/// Stdout is a file too, and must be able to pass its limit for that to be noticed.
fn file_bytes(limits: &Limits) -> u64 {
    u64::max(limits.scratch_mib.bytes(), limits.output_mib.bytes() + 1)
}

/// Sets the limits that programs inherit from their launcher. There is none on address space.
pub fn limit_programs(spec: &Spec) -> rustix::io::Result<()> {
    set_hard(Resource::Core, 0)?;
    // A program may raise its stack, as Python recipes do. The memory limit still holds.
    set_soft(Resource::Stack, stack_bytes(&spec.limits))?;
    if spec.confinement.is_some() {
        set_hard(Resource::Fsize, file_bytes(&spec.limits))?;
        set_hard(Resource::Nofile, OPEN_FILES)?;
    }
    // Outside a user namespace this would count all of the user's processes. The launcher is one,
    // and so is a warm host.
    if spec.has_namespaces() {
        let own = 1 + u64::from(spec.warm.is_some());
        set_hard(Resource::Nproc, u64::from(spec.limits.processes) + own)?;
    }
    Ok(())
}

/// Has programs laid out alike in memory on every run, so that one whose output depends on an
/// address gets the same verdict each time. Docker's filter refuses this.
pub fn fix_addresses() {
    const QUERY: libc::c_ulong = 0xffff_ffff;
    // SAFETY: the calls take no memory.
    unsafe {
        if let Ok(usual) = libc::c_ulong::try_from(libc::personality(QUERY)) {
            libc::personality(usual | libc::ADDR_NO_RANDOMIZE as libc::c_ulong);
        }
    }
}

/// The shell's hard limits that are too low for `jobs` programs at a time to get `limits`.
pub fn shortfalls(limits: &Limits, jobs: usize) -> Vec<Shortfall> {
    const KIB: u64 = 1024;
    let address_space = limits.memory_mib.bytes() + RESERVED_ADDRESS_SPACE.bytes();
    let seconds = limits.cutoff().as_secs() + COMPILER_SECONDS;
    // Each job has a worker, a keeper and a launcher besides the program.
    let processes = jobs as u64 * (u64::from(limits.processes) + 3);
    let needs = [
        (Resource::Stack, 's', stack_bytes(limits), KIB),
        (Resource::As, 'v', address_space, KIB),
        (Resource::Data, 'd', address_space, KIB),
        (Resource::Fsize, 'f', file_bytes(limits), KIB),
        (Resource::Cpu, 't', seconds, 1),
        (Resource::Nofile, 'n', OPEN_FILES, 1),
        (Resource::Nproc, 'u', processes, 1),
    ];
    let shortfall = |(resource, flag, mut needed, unit): (Resource, char, u64, u64)| {
        let hard = getrlimit(resource).maximum?;
        if resource == Resource::Nproc && hard < needed + tasks_of_all_users() {
            needed += tasks_of_this_user();
        }
        (hard < needed).then(|| Shortfall {
            flag,
            hard: hard / unit,
            needed: needed.div_ceil(unit),
        })
    };
    needs.into_iter().filter_map(shortfall).collect()
}

/// One read gives this, where the user's own count takes a look at every process.
fn tasks_of_all_users() -> u64 {
    let load = std::fs::read_to_string("/proc/loadavg").unwrap_or_default();
    let count = load.split(['/', ' ']).nth(4);
    count.and_then(|count| count.parse().ok()).unwrap_or(0)
}

fn tasks_of_this_user() -> u64 {
    let user = rustix::process::getuid().as_raw();
    let is_own = |folder: &String| std::fs::metadata(folder).is_ok_and(|it| it.uid() == user);
    let folders = numbered_entries("/proc").map(|pid| format!("/proc/{pid}"));
    let tasks = |folder| numbered_entries(&format!("{folder}/task"));
    folders.filter(is_own).flat_map(tasks).count() as u64
}
