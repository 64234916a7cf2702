//! From a source or a command line to an [`Executable`]. [`Builder::prepare`] is the one way there.

mod compile;
mod error;
mod memo;
mod prebuilt;
mod recipe;
mod trusted;
mod woven;

pub use error::BuildError;

use super::languages::{Languages, Toolchain};
use super::sandbox::{self, Launchers, Owner, Protections, Spec};
use super::warm::{Host, Trust};
use super::{Build, Cache, Code, Executable, Locator, Runner, Source};
use crate::base::digest::Digest;
use crate::base::files::NamedFile;
use crate::base::limits::Limits;
use crate::record::Containment;
use error::Result;
use memo::Memo;
use recipe::Recipe;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

/// Paths that open stdin or stdout anew.
const STREAM_PATHS: [&str; 4] = ["/dev/stdin", "/dev/stdout", "/dev/fd/", "/proc/self/fd/"];

/// The ways in which one source can be built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    Plain,
    /// It stops at undefined behaviour, and says where.
    Sanitized,
    /// It holds many mutants, so it is large, and is not optimised.
    Woven,
}

/// How a program is to be built and run.
#[derive(Clone, Copy)]
pub struct Options {
    pub variant: Variant,
    pub owner: Owner,
    pub limits: Limits,
    pub compiler_limits: Limits,
    /// It gets a warm host, if its language has one that can serve it.
    pub warm: bool,
}

impl Options {
    pub fn new(owner: Owner, limits: Limits) -> Self {
        Self {
            variant: Variant::Plain,
            owner,
            limits,
            compiler_limits: Limits::COMPILER,
            warm: false,
        }
    }
}

/// Builds programs in any of the languages, from any number of threads, and finds out what works on
/// this machine.
pub struct Builder {
    pub languages: Languages,
    /// `None` without a sandbox.
    pub protections: Option<Protections>,
    /// Without this, no program gets a warm host.
    pub starts_warm: bool,
    pub launchers: Arc<Launchers>,
    /// What no program may be able to read, as real paths.
    pub private: Vec<PathBuf>,
    /// For tilejudge's own programs, with which a language is tested.
    own_options: Options,
    known: Known,
}

/// What a builder finds or makes on first need.
#[derive(Default)]
struct Known {
    cache: OnceLock<Result<Cache>>,
    toolchains: Memo<Result<Arc<Toolchain>>>,
    versions: Memo<Option<String>>,
    tests: Memo<Result<()>>,
    hosts: Memo<Option<Build>>,
    libraries: Memo<Result<Build>>,
    /// Those that the cache had, and those that this run has made.
    found_precompiled: Memo<Option<Build>>,
    made_precompiled: Memo<Option<Build>>,
}

impl Builder {
    /// No program is run while any of `private` lies where it could read it.
    pub fn new(
        languages: Languages,
        limits: Limits,
        protections: Option<Protections>,
        private: &[PathBuf],
    ) -> Self {
        // The reports' folder may not be there yet.
        let real = |path: &PathBuf| path.canonicalize().or_else(|_| std::path::absolute(path));
        let mut private: Vec<_> = private.iter().flat_map(real).collect();
        // Without namespaces, the other runs' scratch folders lie there, under the same user.
        if protections.is_some_and(|one| !one.namespaces && !one.has_own_users()) {
            private.extend(std::env::temp_dir().canonicalize());
        }
        Self {
            languages,
            protections,
            starts_warm: false,
            launchers: Arc::new(Launchers::new()),
            private,
            own_options: Options::new(Owner::Puzzle, limits),
            known: Known::default(),
        }
    }

    /// Builds a program, or takes it from the cache. It waits for an execution that must be alone.
    pub fn prepare(&self, code: Code, options: Options) -> Result<Executable> {
        let runner = |cold: Spec| Runner {
            launchers: self.launchers.clone(),
            owner: options.owner,
            cold: cold.into(),
            host: None,
            files: Vec::new(),
            folder: None,
        };
        let source = match &code {
            Code::Source(source) => source,
            Code::Command(line) => {
                return Ok(Executable {
                    runner: runner(trusted::users_own(line, options.limits)?),
                    code,
                    build: None,
                    locator: Locator::default(),
                    has_exit_code: true,
                    reopens_streams: false,
                    out_of_memory: None,
                    how_to_flush: None,
                    warnings: Vec::new(),
                });
            }
        };
        let _shared = self.launchers.exclusive.read();
        // No host changes its working folder.
        let host = (self.host_of(source))
            .filter(|host| options.warm && host.serves(options.owner))
            .filter(|_| source.working_folder().is_none());
        // The other workers then build their programs meanwhile, and do not wait afterwards.
        if let Some(host) = host {
            (self.known.hosts).begin(host.language(), || self.build_host(host));
        }
        if options.variant == Variant::Sanitized {
            self.test_sanitizer(&source.language)?;
        }
        let mut recipe = Recipe::new(self, source, options)?;
        let build = recipe.build(&self.feature_args(source));
        if let Err(BuildError::Rejected(_)) = build {
            self.test_flags(source)?;
        }
        let (build, language, locator) = (build?, recipe.language, recipe.locator());

        let mut runner = runner(recipe.run_spec(&[])?);
        runner.files = source.data_files(language);
        runner.folder = source.working_folder().map(str::to_owned);
        let warnings = (recipe.sanitizer).map(|one| compile::warnings(&build, one, &locator));
        runner.host = host.and_then(|host| self.warm_start(host, recipe));
        let no_exit_code = language.no_exit_code.as_ref();
        Ok(Executable {
            has_exit_code: no_exit_code.is_none_or(|one| !source.has_phrase(one, &self.languages)),
            reopens_streams: source.mentions(&STREAM_PATHS),
            out_of_memory: language.out_of_memory.clone(),
            how_to_flush: language.flush.clone(),
            warnings: warnings.unwrap_or_default(),
            build: Some(build),
            locator,
            runner,
            code,
        })
    }

    fn cache(&self) -> Result<&Cache> {
        let open = || Ok(Cache::open(self.protections)?);
        let cache = self.known.cache.get_or_init(open);
        cache.as_ref().map_err(Clone::clone)
    }

    /// The compiler's arguments for the libraries that `source` mentions, and this machine has.
    fn feature_args(&self, source: &Source) -> Vec<String> {
        let all = self.languages.get(&source.language).features.iter();
        all.filter(|(_, feature)| source.mentions(&feature.when))
            .filter(|(name, _)| self.test_feature(&source.language, name).is_ok())
            .flat_map(|(_, feature)| feature.args.clone())
            .collect()
    }

    /// The host that the language of `source` names, unless warm starts are off.
    pub fn host_of(&self, source: &Source) -> Option<Host> {
        let warm = self.languages.get(&source.language).warm.as_ref();
        warm.filter(|_| self.starts_warm).map(|warm| warm.host)
    }

    /// A host that cannot be built only costs speed, so that is no error.
    fn build_host(&self, host: Host) -> Option<Build> {
        let ((_, start), others) = host.files().split_first()?;
        let mut source = Source::built_in(self.languages.get(host.language()), start);
        source.others =
            Vec::from_iter(others.iter().map(|(name, text)| NamedFile::new(name, text)));
        let mut recipe = Recipe::new(self, &source, self.own_options).ok()?;
        recipe.build(&[]).ok()
    }

    /// The command that starts a host for what `recipe` has built, if the limits leave room for one.
    fn warm_start(&self, host: Host, mut recipe: Recipe<'_>) -> Option<(Arc<Spec>, Trust)> {
        let Options { limits, owner, .. } = recipe.options;
        let allowance = Trust::allowance(&limits)?;
        let build = (self.known.hosts).get(host.language(), || self.build_host(host))?;
        recipe.add_folder("host", &build.folder);
        let mut spec = recipe.run_spec(&recipe.language.warm.as_ref()?.args).ok()?;
        spec.warm = Some(allowance);
        Some((spec.into(), Trust::new(&limits, owner)))
    }

    pub fn containment(&self) -> Containment {
        (self.protections).map_or_else(sandbox::uncontained, Protections::containment)
    }

    pub fn toolchain(&self, language: &str) -> Result<Arc<Toolchain>> {
        let find = || Ok(Arc::new(Toolchain::find(self.languages.get(language))?));
        self.known.toolchains.get(language, find)
    }

    /// A hash that changes when a tool that builds or runs `code` is replaced. A command has none.
    pub fn toolchain_identity(&self, code: &Code) -> Option<Digest> {
        Some(self.toolchain(&code.source()?.language).ok()?.identity)
    }

    /// The version of the language's toolchain, if the table says how to ask for it.
    pub fn version(&self, language: &str) -> Option<String> {
        let command = &self.languages.get(language).version;
        let ask = || self.toolchain(language).ok()?.version(command);
        self.known.versions.get(language, ask)
    }

    /// CodinGame's version of the language, if this machine has another.
    pub fn differing_version(&self, language: &str) -> Option<&str> {
        let theirs = self.languages.get(language).codingame.as_deref()?;
        let ours = self.version(language)?;
        let mut pairs = ours.split('.').zip(theirs.split('.'));
        pairs.any(|(ours, theirs)| ours != theirs).then_some(theirs)
    }

    /// Fails if not even an empty program works in this language.
    pub fn test_language(&self, name: &str) -> Result<()> {
        let Some(empty) = &self.languages.get(name).empty_program else {
            return Ok(());
        };
        let test = || self.try_out(name, empty, self.own_options, &[]);
        let language = name.to_owned();
        let explain = |message| BuildError::BrokenToolchain { language, message };
        (self.known.tests.get(name, test)).map_err(|error| error.if_rejected(explain))
    }

    /// Fails if this machine lacks one of the libraries that the language's programs may use.
    pub fn test_feature(&self, language: &str, name: &str) -> Result<()> {
        let feature = &self.languages.get(language).features[name];
        let test = || self.try_out(language, &feature.test, self.own_options, &feature.args);
        let (name, install) = (format!("{name} in {language}"), feature.install.clone());
        let result = self.known.tests.get(&name, test);
        result.map_err(|error| error.if_rejected(|_| BuildError::NoFeature { name, install }))
    }

    /// Fails unless the language's sanitizers let an empty program run, and stop a faulty one.
    pub fn test_sanitizer(&self, name: &str) -> Result<()> {
        let table = self.languages.get(name);
        let Some(sanitizer) = &table.sanitizer else {
            return Ok(());
        };
        let mut options = Options::new(Owner::Puzzle, Limits::DEFAULT);
        options.variant = Variant::Sanitized;
        let runs = |text| match self.try_out(name, text, options, &[]) {
            Err(BuildError::Rejected(_)) => Ok(false),
            other => other.map(|()| true),
        };
        self.known.tests.get(&format!("{name}.sanitizer"), || {
            if table.empty_program.as_deref().map_or(Ok(true), runs)? && !runs(&sanitizer.test)? {
                return Ok(());
            }
            let (language, install) = (name.to_owned(), sanitizer.install.clone());
            Err(BuildError::NoSanitizers { language, install })
        })
    }

    /// Fails if not even an empty program compiles with the flags that `source` has from its puzzle.
    fn test_flags(&self, source: &Source) -> Result<()> {
        let table = self.languages.get(&source.language);
        let (Some(text), false) = (&table.empty_program, source.flags.is_empty()) else {
            return Ok(());
        };
        let (mut empty, language) = (Source::built_in(table, text), table.name.clone());
        empty.flags.clone_from(&source.flags);
        empty.others.clone_from(&source.included);
        empty.others.retain(|file| !table.takes(file));
        let built = Recipe::new(self, &empty, self.own_options)?.build(&[]);
        let explain = |message| BuildError::BadFlags { language, message };
        built.map(drop).map_err(|error| error.if_rejected(explain))
    }

    /// Builds and runs a program of the language's table. It is rejected if it fails in either.
    fn try_out(&self, language: &str, text: &str, options: Options, args: &[String]) -> Result<()> {
        let source = Source::built_in(self.languages.get(language), text);
        let mut recipe = Recipe::new(self, &source, options)?;
        // A build that is too large to keep lasts only while it is held.
        let _build = recipe.build(args)?;
        let mut spec = recipe.run_spec(&[])?;
        // This asks whether it works at all, so a tight time limit must not fail it.
        spec.limits.time_ms = options.limits.time_ms.max(Limits::DEFAULT.time_ms);
        match spec.run_once()? {
            execution if execution.succeeded() => Ok(()),
            execution => Err(BuildError::Rejected(compile::complaint(&execution, None))),
        }
    }
}
