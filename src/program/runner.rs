//! Runs one program on any input: in a fresh process, or in a warm host.

use super::launchers::Ticket;
use super::{Launchers, Owner, Start, Trust};
use crate::base::files::NamedFile;
use crate::base::limits::Limits;
use crate::program::sandbox::{Execution, Extras, Failure, Spec};
use std::sync::Arc;

/// Makes the executions of one program, for any number of workers at a time.
pub struct Runner {
    launchers: Arc<Launchers>,
    ticket: Ticket,
    spec: Spec,
    host: Option<WarmHost>,
    files: Vec<NamedFile>,
    folder: Option<String>,
}

struct WarmHost {
    ticket: Ticket,
    spec: Spec,
    trust: Trust,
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
            launchers: launchers.clone(),
            ticket: launchers.ticket(owner),
            spec,
            host: None,
            files,
            folder,
        }
    }

    /// Gives it a warm host, if its limits leave room. `command` makes the host's of the program's.
    pub fn with_host(mut self, command: impl FnOnce(&Spec) -> Option<Spec>) -> Self {
        if let Some(trust) = Trust::new(&self.spec.limits, self.ticket.owner)
            && let Some(mut spec) = command(&self.spec)
        {
            spec.warm = Some(trust.allowance);
            let ticket = self.launchers.ticket(self.ticket.owner);
            self.host = Some(WarmHost {
                ticket,
                spec,
                trust,
            });
        }
        self
    }

    /// Executes the program once, with arguments and files. One of those replaces an own file.
    pub fn run<'a>(
        &'a self,
        stdin: &[u8],
        extras: Extras<'a>,
        start: Start,
    ) -> Result<Execution, Failure> {
        let folder = self.folder.as_deref();
        let placed = |name: &str| folder.map_or(name.into(), |one| format!("{one}/{name}"));
        let given = Vec::from_iter(extras.files.iter().map(|one| (placed(one.0), one.1)));
        let own = self.files.iter().map(NamedFile::as_pair);
        let extras = Extras {
            files: own
                .chain(given.iter().map(|one| (&*one.0, one.1)))
                .collect(),
            folder,
            ..extras
        };
        let run = |ticket, spec| {
            self.launchers.with(ticket, spec, |launcher| match start {
                Start::Warm | Start::Cold => launcher.run_with(stdin, &extras),
                Start::Piped => launcher.run_piped(stdin, &extras),
            })
        };
        let cold = || run(self.ticket, &self.spec);
        match &self.host {
            Some(host) if start == Start::Warm => {
                host.trust.execute(|| run(host.ticket, &host.spec), cold)
            }
            _ => cold(),
        }
    }

    pub fn limits(&self) -> Limits {
        self.spec.limits
    }

    /// What is known of its warm starts, if it can have any.
    pub fn trust(&self) -> Option<&Trust> {
        Some(&self.host.as_ref()?.trust)
    }

    /// The launchers that it shares with the other programs.
    pub fn launchers(&self) -> &Launchers {
        &self.launchers
    }
}
