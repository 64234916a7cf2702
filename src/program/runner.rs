//! Runs one program on any input: in a fresh process, or in a warm host.

use super::sandbox::{Execution, Extras, Failure, Launchers, Owner, Pooled, Spec};
use super::warm::Trust;
use crate::base::files::NamedFile;
use crate::base::limits::Limits;
use std::sync::Arc;

/// How a program is started.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// In its warm host if that can be relied on, and else as `Cold`.
    Warm,
    /// As a fresh process, whose stdin and stdout are files.
    Cold,
    /// As a fresh process, whose stdin and stdout are pipes.
    Piped,
}

/// Makes the executions of one program, for any number of workers at a time.
pub struct Runner {
    cold: Pooled,
    host: Option<(Pooled, Trust)>,
    files: Vec<NamedFile>,
    folder: Option<String>,
}

impl Runner {
    /// Each run finds `files` in its scratch folder, and starts in `folder` below that.
    pub fn new(
        spec: Spec,
        owner: Owner,
        files: Vec<NamedFile>,
        folder: Option<String>,
        launchers: &Arc<Launchers>,
    ) -> Self {
        Self {
            cold: Pooled::new(spec, owner, launchers),
            host: None,
            files,
            folder,
        }
    }

    /// Gives it a warm host, if its limits leave room. `command` makes the host's of the program's.
    pub fn with_host(mut self, command: impl FnOnce(&Spec) -> Option<Spec>) -> Self {
        let (cold, limits) = (&self.cold, self.limits());
        if let Some(allowance) = Trust::allowance(&limits)
            && let Some(mut spec) = command(&cold.spec)
        {
            spec.warm = Some(allowance);
            let host = Pooled::new(spec, cold.owner, &cold.launchers);
            self.host = Some((host, Trust::new(&limits, cold.owner)));
        }
        self
    }

    /// Executes the program once, with arguments and files. One of those replaces an own file.
    pub fn run(&self, stdin: &[u8], extras: Extras, start: Start) -> Result<Execution, Failure> {
        let folder = self.folder.as_deref();
        let placed = |name: &str| folder.map_or(name.into(), |one| format!("{one}/{name}"));
        let given = Vec::from_iter(extras.files.iter().map(|one| (placed(one.0), one.1)));
        let given = given.iter().map(|(name, bytes)| (&**name, *bytes));
        let own = self.files.iter().map(NamedFile::as_pair);
        let extras = Extras {
            files: own.chain(given).collect(),
            folder,
            ..extras
        };
        let run = |command: &Pooled| {
            command.with_launcher(|launcher| match start {
                Start::Warm | Start::Cold => launcher.run_with(stdin, &extras),
                Start::Piped => launcher.run_piped(stdin, &extras),
            })
        };
        match (&self.host, start) {
            (Some((host, trust)), Start::Warm) => trust.execute(|| run(host), || run(&self.cold)),
            _ => run(&self.cold),
        }
    }

    pub fn limits(&self) -> Limits {
        self.cold.spec.limits
    }

    /// What is known of its warm starts.
    pub fn trust(&self) -> &Trust {
        self.host.as_ref().map_or(Trust::none(), |(_, trust)| trust)
    }

    /// The launchers that it shares with the other programs.
    pub fn launchers(&self) -> &Launchers {
        &self.cold.launchers
    }
}
