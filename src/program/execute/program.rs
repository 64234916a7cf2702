//! The executor for a program that was built here, or the user's own command.

use super::launchers::Ticket;
use super::{Executor, Launchers, Owner, Profile, Start, Trust};
use crate::base::files::NamedFile;
use crate::program::build::{Builder, Code, Executable, Languages, Source};
use crate::program::sandbox::{Execution, Extras, Failure, Spec};
use crate::puzzle::Input;
use std::sync::Arc;

/// Paths that open stdin or stdout anew.
const STREAM_PATHS: [&str; 4] = ["/dev/stdin", "/dev/stdout", "/dev/fd/", "/proc/self/fd/"];

/// A program's warm host.
struct WarmHost {
    ticket: Ticket,
    spec: Spec,
    trust: Trust,
}

/// Runs each input in a fresh process, or in a warm host.
pub struct ProgramExecutor {
    launchers: Arc<Launchers>,
    ticket: Ticket,
    code: Code,
    executable: Executable,
    host: Option<WarmHost>,
    /// Its own files that it finds in its working folder.
    data_files: Vec<NamedFile>,
    has_exit_code: bool,
    reopens_streams: bool,
    out_of_memory: Option<String>,
}

impl ProgramExecutor {
    /// `executable` is what `code` was built into.
    pub fn new(
        code: Code,
        executable: Executable,
        owner: Owner,
        languages: &Languages,
        launchers: &Arc<Launchers>,
    ) -> Self {
        let mut executor = Self {
            launchers: launchers.clone(),
            ticket: launchers.ticket(owner),
            code,
            executable,
            host: None,
            data_files: Vec::new(),
            has_exit_code: true,
            reopens_streams: false,
            out_of_memory: None,
        };
        if let Some(source) = executor.code.source() {
            let language = languages.get(&source.language);
            let phrase = language.no_exit_code.as_deref();
            executor.has_exit_code =
                !phrase.is_some_and(|phrase| source.has_phrase(phrase, languages));
            executor.reopens_streams = source.mentions(&STREAM_PATHS);
            executor.out_of_memory.clone_from(&language.out_of_memory);
            executor.data_files = source.data_files(languages);
        }
        executor
    }

    /// Gives it a warm host, if its language has one and its limits leave room.
    pub fn with_host(mut self, builder: &Builder) -> Self {
        let owner = self.ticket.owner;
        // A host keeps its working folder.
        if let Some(source) = self
            .code
            .source()
            .filter(|one| one.working_folder().is_none())
            && let Some(trust) = Trust::new(&self.executable.spec.limits, owner)
            && let Some(mut spec) = builder.host_command(source, &self.executable)
        {
            spec.warm = Some(trust.allowance);
            let ticket = self.launchers.ticket(owner);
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
        let folder = self.code.source().and_then(Source::working_folder);
        let placed =
            |name: &str| folder.map_or(name.to_owned(), |folder| format!("{folder}/{name}"));
        let given: Vec<_> = extras
            .files
            .iter()
            .map(|&(name, bytes)| (placed(name), bytes))
            .collect();
        let own = self.data_files.iter().map(NamedFile::as_pair);
        let files = own
            .chain(given.iter().map(|(name, bytes)| (&**name, *bytes)))
            .collect();
        let extras = Extras {
            files,
            folder,
            ..extras
        };
        let run = |ticket, spec| {
            self.launchers.with(ticket, spec, |launcher| match start {
                Start::Warm | Start::Cold => launcher.run_with(stdin, &extras),
                Start::Piped => launcher.run_piped(stdin, &extras),
            })
        };
        let cold = || run(self.ticket, &self.executable.spec);
        match &self.host {
            Some(host) if start == Start::Warm => {
                host.trust.execute(|| run(host.ticket, &host.spec), cold)
            }
            _ => cold(),
        }
    }

    /// The launchers that it shares with the other programs.
    pub fn launchers(&self) -> &Launchers {
        &self.launchers
    }
}

/// A case's arguments after `first`, and its files.
pub fn extras_for(input: &Input, first: Vec<String>) -> Extras<'_> {
    let options = input.options();
    Extras {
        args: [first, options.args.clone()].concat(),
        files: options.files.iter().map(NamedFile::as_pair).collect(),
        ..Extras::default()
    }
}

impl Executor for ProgramExecutor {
    fn execute(&self, input: &Input, start: Start) -> Result<Execution, Failure> {
        self.run(input.text.as_bytes(), extras_for(input, Vec::new()), start)
    }

    fn profile(&self) -> Profile<'_> {
        Profile {
            limits: self.executable.spec.limits,
            is_process: true,
            has_exit_code: self.has_exit_code,
            reopens_streams: self.reopens_streams,
            out_of_memory: self.out_of_memory.as_deref(),
            source: self.code.source(),
            build: self.executable.build.as_ref(),
            locator: Some(&self.executable.locator),
            sanitized: None,
            trust: self.host.as_ref().map(|host| &host.trust),
        }
    }
}
