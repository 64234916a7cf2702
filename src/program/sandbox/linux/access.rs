//! The Landlock rules: which files a program may use, and that it may signal only its own
//! processes.

use super::mounts::{DEVICES, outermost};
use anyhow::Context;
use landlock::{
    ABI, Access, AccessFs, AccessNet, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope,
    path_beneath_rules,
};
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};

/// The newest version that the rules were written for. Older kernels enforce what they know.
const RULES_ABI: ABI = ABI::V6;
/// Runtimes read their own memory map and the number of CPUs.
const KERNEL_VIEWS: [&str; 2] = ["/proc", "/sys/devices/system/cpu"];

/// The kernel's Landlock version, or 0 without it.
pub fn abi_version() -> u32 {
    const QUERY_VERSION: libc::c_uint = 1;
    let call = libc::SYS_landlock_create_ruleset;
    // SAFETY: this form of the call takes no memory.
    let version = unsafe { libc::syscall(call, 0_usize, 0_usize, QUERY_VERSION) };
    version.try_into().unwrap_or(0)
}

/// Built once, and entered by each run on its own, which sets it apart from the launcher too.
pub fn ruleset(
    readable: &[PathBuf],
    writable: &[&Path],
    has_own_root: bool,
) -> anyhow::Result<OwnedFd> {
    // Entering costs time for each rule. In a root of our own, these two folders hold only what may
    // be read.
    let widened = |path: PathBuf| {
        let holds = |top: &&str| has_own_root && path.starts_with(top);
        let top = ["/usr", "/etc"].into_iter().find(holds);
        top.map_or(path, Into::into)
    };
    let readable = outermost(outermost(readable).into_iter().map(widened));
    let read = AccessFs::from_read(RULES_ABI);
    let read_and_write = AccessFs::ReadFile | AccessFs::WriteFile;
    let ruleset = Ruleset::default()
        .handle_access(AccessFs::from_all(RULES_ABI))?
        .handle_access(AccessNet::from_all(RULES_ABI))?
        .scope(Scope::from_all(RULES_ABI))?
        .create()?
        .add_rules(path_beneath_rules(readable, read))?
        .add_rules(path_beneath_rules(KERNEL_VIEWS, read))?
        .add_rules(path_beneath_rules(DEVICES, read_and_write))?
        .add_rules(path_beneath_rules(writable, AccessFs::from_all(RULES_ABI)))?;
    Option::from(ruleset).context("Landlock is not available")
}
