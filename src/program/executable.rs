//! A program that is ready to run: a contestant's, a puzzle's own, or the user's command.

use super::sandbox::{self, Execution, Extras, Failure, Launcher, Launchers, Owner, Spec, Terms};
use super::warm::Trust;
use super::{Build, Code, Locator, Source};
use crate::base::files::NamedFile;
use crate::base::limits::{Limits, Millis};
use crate::record::ExitCodes;
use std::sync::Arc;

/// What [`Builder::prepare`](super::Builder::prepare) gives. Its `runner` makes its executions, and
/// the rest tells how to read them.
pub struct Executable {
    pub runner: Runner,
    pub code: Code,
    /// `None` for the user's own command.
    pub build: Option<Build>,
    pub locator: Locator,
    /// It chooses its exit code, which C's `void main()` does not.
    pub has_exit_code: bool,
    /// It may open stdin or stdout anew. On a file that starts it over, where a pipe would go on.
    pub reopens_streams: bool,
    /// What its runtime writes to stderr when it runs out of memory.
    pub out_of_memory: Option<String>,
    /// The code that flushes stdout in its language.
    pub how_to_flush: Option<String>,
    /// What the compiler of a sanitized build has found suspect in its own files.
    pub warnings: Vec<String>,
}

impl Executable {
    /// Whether any exit code of its is a good end, in a run with this setting.
    pub fn ignores_exit_code(&self, exit_codes: ExitCodes) -> bool {
        exit_codes == ExitCodes::Ignore || !self.has_exit_code
    }

    pub fn source(&self) -> Option<&Source> {
        self.code.source()
    }
}

/// How a program is started.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// In its warm host if that can be relied on, and else as `Cold`.
    Warm,
    /// In its warm host if it has one, with nothing to show that a fresh process would do the same.
    Hosted,
    /// As a fresh process, whose stdin and stdout are files.
    Cold,
    /// As a fresh process, whose stdin and stdout are pipes.
    Piped,
    /// As `Cold`, in a new sandbox, where not even a process id tells of an earlier run.
    Apart,
}

/// Makes the executions of one program, for any number of workers at a time.
pub struct Runner {
    /// It shares them with the other programs.
    pub launchers: Arc<Launchers>,
    pub(super) owner: Owner,
    pub(super) cold: Arc<Spec>,
    pub(super) host: Option<(Arc<Spec>, Trust)>,
    /// Each run finds these in its scratch folder, and starts in `folder` below that.
    pub(super) files: Vec<NamedFile>,
    pub(super) folder: Option<String>,
}

impl Runner {
    /// Executes the program once, with arguments and files. One of those replaces an own file.
    pub fn run(&self, stdin: &[u8], extras: Extras, start: Start) -> Result<Execution, Failure> {
        let run = |spec: &Arc<Spec>| {
            self.launch(spec, &extras, start, |launcher, extras| match start {
                Start::Piped => launcher.run_piped(stdin, &extras),
                _ => launcher.run(stdin, &extras),
            })
        };
        match (&self.host, start) {
            (Some((host, trust)), Start::Warm) => trust.execute(|| run(host), || run(&self.cold)),
            (Some((host, _)), Start::Hosted) => run(host),
            _ => run(&self.cold),
        }
    }

    /// Executes the program once in a dialogue with `interactor`, as [`sandbox::talk`] does. Neither
    /// is started warm.
    pub fn talk(
        &self,
        extras: &Extras,
        start: Start,
        (interactor, its_extras): (&Self, &Extras),
        terms: &Terms,
    ) -> Result<Execution, Failure> {
        self.launch(&self.cold, extras, start, |own, extras| {
            interactor.launch(
                &interactor.cold,
                its_extras,
                Start::Cold,
                |other, its_extras| sandbox::talk((own, extras), (other, its_extras), terms),
            )
        })
    }

    /// Calls `run` with a launcher, and with the program's own files added to `extras`.
    fn launch<T>(
        &self,
        spec: &Arc<Spec>,
        extras: &Extras,
        start: Start,
        run: impl FnOnce(&mut Launcher, Extras) -> T,
    ) -> T {
        let folder = self.folder.as_deref();
        let placed = |name: &str| folder.map_or(name.into(), |one| format!("{one}/{name}"));
        let given = Vec::from_iter(extras.files.iter().map(|one| (placed(one.0), one.1)));
        let given = given.iter().map(|(name, bytes)| (&**name, *bytes));
        let own = self.files.iter().map(NamedFile::as_pair);
        let extras = Extras {
            args: extras.args.clone(),
            files: own.chain(given).collect(),
            folder,
            ..*extras
        };
        match start {
            Start::Apart => run(&mut Launcher::new(Spec::clone(spec)), extras),
            _ => (self.launchers).lend(spec, self.owner, |launcher| run(launcher, extras)),
        }
    }

    /// The same program under another time limit, and without a host.
    pub fn limited_to(&self, time_ms: Millis) -> Self {
        let limits = Limits {
            time_ms,
            ..self.limits()
        };
        Self {
            launchers: self.launchers.clone(),
            owner: self.owner,
            cold: Arc::new(Spec {
                limits,
                ..Spec::clone(&self.cold)
            }),
            host: None,
            files: self.files.clone(),
            folder: self.folder.clone(),
        }
    }

    pub fn limits(&self) -> Limits {
        self.cold.limits
    }

    /// What is known of its warm starts.
    pub fn trust(&self) -> &Trust {
        self.host.as_ref().map_or(Trust::none(), |(_, trust)| trust)
    }
}
