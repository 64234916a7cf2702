//! What this machine gives programs: its kernel's protections, and its shell's limits.

use crate::record::{Containment, Gap};
use serde::{Deserialize, Serialize};

/// The kernel features that the sandbox is built from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Protections {
    pub namespaces: bool,
    pub seccomp: bool,
    /// Landlock's ABI version, or 0 without it.
    pub landlock: u32,
}

impl Protections {
    const SIGNAL_SCOPING_ABI: u32 = 6;

    /// Whether only seccomp keeps a program from signalling others. It then cannot signal its own
    /// children either, but through their group.
    pub fn filters_signals(self) -> bool {
        !self.namespaces && self.landlock < Self::SIGNAL_SCOPING_ABI
    }

    /// Whether only file modes keep a program from files, so that it runs as a user of its own.
    pub fn has_own_users(self) -> bool {
        !self.namespaces && self.landlock == 0
    }

    /// What a report says about these protections.
    pub fn containment(self) -> Containment {
        let gaps = [
            (!self.namespaces).then_some(Gap::UserNamespaces),
            self.has_own_users().then_some(Gap::Landlock),
            (!self.seccomp).then_some(Gap::Seccomp),
        ];
        Containment {
            enabled: true,
            missing: gaps.into_iter().flatten().collect(),
            portable: false,
        }
    }
}

/// A hard limit of the shell that started tilejudge, which gives programs less than they are due.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "`ulimit -H{flag}` is {hard} here, and programs need {needed}; \
     grade from a shell where it is higher"
)]
pub struct Shortfall {
    /// Its letter in `ulimit`, whose units the numbers are in.
    pub(super) flag: char,
    pub(super) hard: u64,
    pub(super) needed: u64,
}

impl Shortfall {
    /// Whether a program that meets this limit can only crash, and cannot end normally with a wrong
    /// answer.
    pub fn only_crashes(self) -> bool {
        self.flag == 's'
    }
}
