//! Who a contained program runs as.

use rustix::process::{Gid, Pid, Uid, getegid, geteuid};
use rustix::thread::{self, CapabilitySet, CapabilitySets};
use std::io;

const NOBODY: u32 = 65534;

/// The grader's user and group, and what a user namespace can map them to.
pub struct Identity {
    uid: u32,
    gid: u32,
    /// The ranges of user and group ids that exist here, as first id and count.
    ranges: [Vec<(u64, u64)>; 2],
}

impl Identity {
    /// The identity of this process.
    pub fn current() -> io::Result<Self> {
        let ranges = |file| {
            let table = std::fs::read_to_string(file).unwrap_or_default();
            let numbers: Vec<u64> = table
                .split_whitespace()
                .filter_map(|number| number.parse().ok())
                .collect();
            numbers
                .chunks_exact(3)
                .map(|row| (row[0], row[2]))
                .collect()
        };
        Ok(Self {
            uid: geteuid().as_raw(),
            gid: getegid().as_raw(),
            ranges: ["/proc/self/uid_map", "/proc/self/gid_map"].map(ranges),
        })
    }

    /// Root is exempt from the process limit, so its programs run as `nobody`.
    fn becomes_nobody(&self) -> bool {
        let has_nobody = |ranges: &Vec<(u64, u64)>| {
            ranges
                .iter()
                .any(|&(first, count)| (first..first + count).contains(&NOBODY.into()))
        };
        self.uid == 0 && self.ranges.iter().all(has_nobody)
    }

    /// The user and group of programs in a user namespace.
    pub fn inside(&self) -> (u32, u32) {
        if self.becomes_nobody() {
            (NOBODY, NOBODY)
        } else {
            (self.uid, self.gid)
        }
    }

    /// Gives a new user namespace our own ids. Root maps all, so that it can reach any toolchain to
    /// mount it.
    pub fn map_into(&self, child: Pid) -> io::Result<()> {
        let write = |file: &str, text: &str| {
            std::fs::write(format!("/proc/{}/{file}", child.as_raw_nonzero()), text)
        };
        if !self.becomes_nobody() {
            write("setgroups", "deny")?;
        }
        for (file, own, ranges) in [
            ("uid_map", self.uid, &self.ranges[0]),
            ("gid_map", self.gid, &self.ranges[1]),
        ] {
            let ranges = if self.becomes_nobody() {
                ranges.clone()
            } else {
                vec![(own.into(), 1)]
            };
            write(
                file,
                &ranges
                    .iter()
                    .map(|(first, count)| format!("{first} {first} {count}\n"))
                    .collect::<String>(),
            )?;
        }
        Ok(())
    }

    /// Takes on the identity that programs run under, inside the namespace.
    pub fn assume_inside(&self) -> io::Result<()> {
        if self.becomes_nobody() {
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
    let none = CapabilitySet::empty();
    thread::set_no_new_privs(true)?;
    thread::set_capabilities(
        None,
        CapabilitySets {
            effective: none,
            permitted: none,
            inheritable: none,
        },
    )?;
    // This keeps programs out of the launcher's memory and descriptors.
    Ok(rustix::process::set_dumpable_behavior(
        rustix::process::DumpableBehavior::NotDumpable,
    )?)
}
