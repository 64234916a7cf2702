//! Warm starts. Starting Python, Java or Node takes far longer than a small program does. So the
//! runtime is started once for a program, as its *host*, and runs it on one input after another. A
//! fresh process for each input is a *cold* start.
//!
//! Each host refuses what it cannot run as a fresh process would, and `trust` decides which of the
//! other runs count. The launcher's side, with the protocol, is `sandbox/linux/host.rs`.

mod trust;

pub use trust::Trust;

use super::sandbox::Owner;
use serde::Deserialize;

/// A built-in host. Each is written in the language of its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Host {
    Java,
    Javascript,
    Python,
}

/// Files of one folder of `hosts`, each with its name.
macro_rules! embedded {
    ($folder:literal: $($name:literal),*) => {
        &[$(($name, include_str!(concat!("hosts/", $folder, "/", $name)))),*]
    };
}

impl Host {
    /// A puzzle's programs need files and exit codes, which only a host that forks can serve.
    pub fn serves(self, owner: Owner) -> bool {
        owner != Owner::Puzzle || self == Self::Python
    }

    pub fn language(self) -> &'static str {
        match self {
            Self::Java => "java",
            Self::Javascript => "javascript",
            Self::Python => "python",
        }
    }

    /// It starts at the first.
    pub fn files(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Java => embedded!("java":
                "Host.java", "ClassFile.java", "IdentityHashes.java", "KnownSafe.java",
                "Loader.java", "Run.java", "ShallowThread.java"
            ),
            Self::Javascript => {
                embedded!("javascript": "host.js", "globals.js", "run.js", "stdin.js")
            }
            Self::Python => embedded!("python": "host.py", "screening.py", "values.py"),
        }
    }
}
