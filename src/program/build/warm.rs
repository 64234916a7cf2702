//! The warm hosts: their sources, and the command that starts one for a program.

use super::recipe::{Flags, Recipe};
use super::toolchain::Placeholders;
use super::{Build, Builder, Executable, Source};
use crate::base::files::NamedFile;
use crate::base::limits::Limits;
use crate::program::sandbox::Spec;
use serde::Deserialize;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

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

    fn language(self) -> &'static str {
        match self {
            Self::Java => "java",
            Self::Javascript => "javascript",
            Self::Python => "python",
        }
    }

    /// It starts at the first.
    fn files(self) -> &'static [(&'static str, &'static str)] {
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

/// A host's build, as far as this run has it.
#[derive(Default)]
pub(super) struct HostState {
    is_begun: AtomicBool,
    build: OnceLock<Option<Build>>,
}

impl Builder {
    /// The host that the language of `source` names, unless warm starts are off.
    pub fn host_of(&self, source: &Source) -> Option<Host> {
        let warm = self.languages.get(&source.language).warm.as_ref();
        warm.filter(|_| self.starts_warm).map(|warm| warm.host)
    }

    /// Builds the host for `source`, unless another worker has begun to. Doing this before the
    /// program's own build lets the others build theirs meanwhile, and not wait afterwards.
    pub fn begin_host(&self, source: &Source) {
        let Some(host) = self.host_of(source) else {
            return;
        };
        let state = &self.state(host.language()).host;
        if !state.is_begun.swap(true, Ordering::Relaxed) {
            self.built_host(host);
        }
    }

    /// The command that starts a host for a program, on the program's own terms. A host that cannot
    /// be built only costs speed, so that is no error.
    pub fn host_command(&self, source: &Source, executable: &Executable) -> Option<Spec> {
        let host = self.host_of(source)?;
        let folder = &self.built_host(host)?.folder;
        let mut values = Placeholders::default();
        values.set_path("host", folder);
        values.set_path("dir", &executable.build.as_ref()?.folder);
        let args = values.expand_all(&self.languages.get(&source.language).warm.as_ref()?.args);

        let mut spec = executable.spec.clone();
        let program = spec.argv.pop()?;
        spec.argv.extend(args.into_iter().map(Into::into));
        spec.argv.push(program);
        if let Some(confinement) = &mut spec.confinement {
            confinement.readable.push(folder.clone());
        }
        Some(spec)
    }

    fn built_host(&self, host: Host) -> Option<&Build> {
        let once = &self.state(host.language()).host.build;
        once.get_or_init(|| self.build_host(host)).as_ref()
    }

    fn build_host(&self, host: Host) -> Option<Build> {
        let ((_, start), others) = host.files().split_first()?;
        let mut source = Source::built_in(host.language(), start, &self.languages);
        source.name = format!("main.{}", source.extension);
        for (name, text) in others {
            source.others.push(NamedFile::new(name, text.as_bytes()));
        }
        let recipe = Recipe {
            flags: Flags::Plain,
            features: Vec::new(),
            limits: self.limits,
            compiler_limits: Limits::COMPILER,
        };
        self.build_source(&source, &recipe).ok()?.build
    }
}
