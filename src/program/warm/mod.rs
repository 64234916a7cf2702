//! The warm hosts' sources.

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
    /// Whether each run is a process of its own, which can do all that a fresh one can.
    pub fn forks(self) -> bool {
        self == Self::Python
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
            Self::Java => {
                embedded!("java":
                    "Host.java", "ClassFile.java", "IdentityHashes.java", "KnownSafe.java", "Run.java",
                    "ShallowThread.java"
                )
            }
            Self::Javascript => {
                embedded!("javascript": "host.js", "globals.js", "run.js", "stdin.js")
            }
            Self::Python => embedded!("python": "host.py", "screening.py", "values.py"),
        }
    }
}
