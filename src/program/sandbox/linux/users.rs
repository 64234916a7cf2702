//! Who a contained program runs as.

use super::processes::numbers_in;
use rustix::process::{DumpableBehavior, Gid, Uid, getegid, geteuid, set_dumpable_behavior};
use rustix::thread::{self, CapabilitySet, CapabilitySets};
use std::io;
use std::ops::Range;

const NOBODY: u32 = 65534;

/// The grader's user and group, and what a user namespace maps them to.
pub struct Identity {
    /// Root is exempt from the process limit, so its programs run as `nobody`.
    becomes_nobody: bool,
    /// The user ids and the group ids to map. Root maps all that exist here, so that it can reach
    /// any toolchain to mount it. Any other user maps only its own.
    ids: [Vec<Range<u64>>; 2],
}

impl Identity {
    pub fn current() -> Self {
        let existing = ["/proc/self/uid_map", "/proc/self/gid_map"].map(|file| {
            let numbers = numbers_in(file);
            Vec::from_iter(numbers.chunks_exact(3).map(|row| row[0]..row[0] + row[2]))
        });
        let has_nobody = |ids: &Vec<Range<u64>>| ids.iter().any(|ids| ids.contains(&NOBODY.into()));
        let becomes_nobody = geteuid().is_root() && existing.iter().all(has_nobody);
        let own = [geteuid().as_raw(), getegid().as_raw()].map(u64::from);
        let own = own.map(|id| Vec::from_iter(Some(id..id + 1)));
        Self {
            becomes_nobody,
            ids: if becomes_nobody { existing } else { own },
        }
    }

    /// The user and group of programs in a user namespace.
    pub fn inside(&self) -> (u32, u32) {
        match self.becomes_nobody {
            true => (NOBODY, NOBODY),
            false => (geteuid().as_raw(), getegid().as_raw()),
        }
    }

    /// Gives the new user namespace of `child` its ids.
    pub fn map_into(&self, child: libc::pid_t) -> io::Result<()> {
        if !self.becomes_nobody {
            std::fs::write(format!("/proc/{child}/setgroups"), "deny")?;
        }
        for (file, ids) in ["uid_map", "gid_map"].into_iter().zip(&self.ids) {
            let row = |ids: &Range<u64>| format!("{0} {0} {1}\n", ids.start, ids.end - ids.start);
            let table: String = ids.iter().map(row).collect();
            std::fs::write(format!("/proc/{child}/{file}"), table)?;
        }
        Ok(())
    }

    /// Takes on the identity that programs run under, inside the namespace.
    pub fn assume_inside(&self) -> io::Result<()> {
        if self.becomes_nobody {
            become_user(NOBODY, &[])?;
        }
        Ok(())
    }
}

/// Takes `id` as user and as group, for good, with only these further groups.
pub fn become_user(id: u32, groups: &[u32]) -> io::Result<()> {
    let (uid, gid) = (Uid::from_raw(id), Gid::from_raw(id));
    let groups: Vec<_> = groups.iter().copied().map(Gid::from_raw).collect();
    thread::set_thread_groups(&groups)?;
    thread::set_thread_res_gid(gid, gid, gid)?;
    Ok(thread::set_thread_res_uid(uid, uid, uid)?)
}

/// Gives up every capability for good. No `exec` brings one back, even for root.
pub fn drop_privileges() -> io::Result<()> {
    let none = CapabilitySets {
        effective: CapabilitySet::empty(),
        permitted: CapabilitySet::empty(),
        inheritable: CapabilitySet::empty(),
    };
    thread::set_no_new_privs(true)?;
    thread::set_capabilities(None, none)?;
    // This keeps programs out of the launcher's memory and descriptors.
    Ok(set_dumpable_behavior(DumpableBehavior::NotDumpable)?)
}
