//! The executor for a program that was built here, or the user's own command.

use super::launchers::Ticket;
use super::{Executor, Launchers, Owner, Profile, Streams};
use crate::build::{Code, Executable, Languages};
use crate::files::NamedFile;
use crate::puzzle::Input;
use crate::sandbox::{Execution, Extras, Failure};
use std::sync::Arc;

/// Paths that open stdin or stdout anew.
const STREAM_PATHS: [&str; 4] = ["/dev/stdin", "/dev/stdout", "/dev/fd/", "/proc/self/fd/"];

/// Starts a fresh process for each input.
pub struct ProgramExecutor {
    launchers: Arc<Launchers>,
    ticket: Ticket,
    code: Code,
    executable: Executable,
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
            data_files: Vec::new(),
            has_exit_code: true,
            reopens_streams: false,
            out_of_memory: None,
        };
        if let Some(source) = executor.code.source() {
            let language = languages.get(&source.language);
            let phrase = language.no_exit_code.as_deref();
            executor.has_exit_code = !phrase.is_some_and(|phrase| source.has_phrase(phrase));
            executor.reopens_streams = source.mentions(&STREAM_PATHS);
            executor.out_of_memory.clone_from(&language.out_of_memory);
            executor.data_files = source.data_files(languages);
        }
        executor
    }

    /// Executes the program once, with arguments and files. One of those replaces an own file.
    pub fn run<'a>(
        &'a self,
        stdin: &[u8],
        mut extras: Extras<'a>,
        streams: Streams,
    ) -> Result<Execution, Failure> {
        let own = self.data_files.iter().map(NamedFile::as_pair);
        extras.files.splice(..0, own);
        let spec = &self.executable.spec;
        self.launchers
            .with(self.ticket, spec, |launcher| match streams {
                Streams::Files => launcher.run_with(stdin, &extras),
                Streams::Pipes => launcher.run_piped(stdin, &extras),
            })
    }

    /// The launchers that it shares with the other programs.
    pub fn launchers(&self) -> &Launchers {
        &self.launchers
    }
}

impl Executor for ProgramExecutor {
    fn execute(&self, input: &Input, streams: Streams) -> Result<Execution, Failure> {
        let options = input.options();
        let extras = Extras {
            args: options.args.clone(),
            files: options.files.iter().map(NamedFile::as_pair).collect(),
            outbox: None,
        };
        self.run(input.text.as_bytes(), extras, streams)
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
        }
    }
}
