//! From a source or a command line to an [`Executable`]. [`Builder::prepare`] is the one way there.

mod compile;
mod error;
mod memo;
mod prebuilt;
mod recipe;
mod workspace;

use super::cache::Build;
use super::source::{Code, Locator, Source};
pub use error::BuildError;

use super::languages::{Language, Languages, Toolchain};
use super::sandbox::{self, Launcher, Launchers, Owner, Protections, Spec, WorkingDir};
use super::warm::{self, Host};
use super::{Executable, Runner};
use crate::base::digest::Digest;
use crate::base::files::NamedFile;
use crate::base::limits::{Limits, Mib};
use crate::record::Containment;
use compile::Compiler;
use memo::Memo;
use prebuilt::Prebuilt;
use recipe::Recipe;
use std::path::PathBuf;
use std::sync::Arc;
use workspace::Workspace;

/// Paths that open stdin or stdout anew.
const STREAM_PATHS: [&str; 4] = ["/dev/stdin", "/dev/stdout", "/dev/fd/", "/proc/self/fd/"];

/// The ways in which one source can be built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    Plain,
    /// It stops at undefined behaviour, and says where.
    Sanitized,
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
    /// For tilejudge's own programs, with which a language is tested.
    own_options: Options,
    workspace: Workspace,
    prebuilt: Prebuilt,
    toolchains: Memo<Result<Arc<Toolchain>, BuildError>>,
    versions: Memo<Option<String>>,
    tests: Memo<Result<(), BuildError>>,
    hosts: Memo<Option<Build>>,
}

/// A source that has been compiled.
struct Built {
    spec: Spec,
    build: Build,
    locator: Locator,
}

impl Builder {
    /// No program is run while any of `private` lies where it could read it.
    pub fn new(
        languages: Languages,
        limits: Limits,
        protections: Option<Protections>,
        private: &[PathBuf],
    ) -> Self {
        Self {
            languages,
            protections,
            starts_warm: false,
            launchers: Arc::new(Launchers::new()),
            own_options: Options::new(Owner::Puzzle, limits),
            workspace: Workspace::new(protections, private),
            prebuilt: Prebuilt::default(),
            toolchains: Memo::default(),
            versions: Memo::default(),
            tests: Memo::default(),
            hosts: Memo::default(),
        }
    }

    /// Builds a program, or takes it from the cache. It waits for an execution that must be alone.
    pub fn prepare(&self, code: Code, options: Options) -> Result<Executable, BuildError> {
        let Options { owner, variant, .. } = options;
        let source = match &code {
            Code::Source(source) => source,
            Code::Command(line) => {
                let spec = workspace::users_own(line, options.limits)?;
                let runner = Runner::new(spec, owner, Vec::new(), None, &self.launchers);
                return Ok(Executable::new(runner, code));
            }
        };
        let _shared = self.launchers.exclusive.read();
        let language = self.languages.get(&source.language);
        // No host changes its working folder.
        let host = (self.host_of(source))
            .filter(|host| options.warm && host.serves(owner))
            .filter(|_| source.working_folder().is_none());
        // The other workers then build their programs meanwhile, and do not wait afterwards.
        if let Some(host) = host {
            self.hosts.begin(host.language(), || self.build_host(host));
        }
        if variant == Variant::Sanitized {
            self.test_sanitizer(&language.name)?;
        }
        let built = self.build(source, options, &self.feature_args(source));
        if let Err(BuildError::Rejected(_)) = built {
            self.test_flags(source)?;
        }
        let built = built?;

        let folder = source.working_folder().map(str::to_owned);
        let files = source.data_files(language);
        let mut runner = Runner::new(built.spec, owner, files, folder, &self.launchers);
        if let Some(host) = host {
            runner = runner.with_host(|spec| self.host_command(host, language, &built.build, spec));
        }
        let sanitizer = (language.sanitizer()).filter(|_| variant == Variant::Sanitized);
        let warnings = sanitizer.map(|one| compile::warnings(&built.build, one, &built.locator));
        let no_exit_code = language.no_exit_code.as_ref();
        Ok(Executable {
            has_exit_code: no_exit_code.is_none_or(|one| !source.has_phrase(one, &self.languages)),
            reopens_streams: source.mentions(&STREAM_PATHS),
            out_of_memory: language.out_of_memory.clone(),
            warnings: warnings.unwrap_or_default(),
            build: Some(built.build),
            locator: built.locator,
            runner,
            code,
        })
    }

    /// `feature_args` go to the compiler with the arguments for the language's libraries.
    fn build(
        &self,
        source: &Source,
        options: Options,
        feature_args: &[String],
    ) -> Result<Built, BuildError> {
        let (language, variant) = (self.languages.get(&source.language), options.variant);
        tracing::debug!(
            "building {} as {}, {variant:?}",
            match source.path.as_os_str().is_empty() {
                true => "a test of the toolchain".into(),
                false => format!("{:?} ({})", source.path, source.name),
            },
            language.name
        );
        let toolchain = self.toolchain(&language.name)?;
        let mut recipe = Recipe::new(&self.workspace, language, &toolchain, source, options);

        // A source that only seems to need the libraries must not fail for want of them.
        let (mut choices, mut no_libraries) = (vec![Vec::new()], None);
        if let Some(libraries) = &language.libraries
            && (libraries.when.is_empty() || source.mentions(&libraries.when))
        {
            match (self.prebuilt).libraries(&language.name, libraries, &toolchain, &self.workspace)
            {
                Ok(build) => {
                    recipe.add_folder("libraries", &build.folder);
                    let all = [&libraries.args].into_iter().chain(&libraries.other_args);
                    choices = all.map(|args| recipe.values.expand_all(args)).collect();
                }
                Err(error) => no_libraries = Some(error),
            }
        }
        choices
            .iter_mut()
            .for_each(|args| args.extend_from_slice(feature_args));
        recipe.values.set_list("library_args", &choices[0]);

        // A build made without the sandbox may have read anything, so it is kept apart.
        let switches = (self.protections.is_some(), no_libraries.is_some());
        let terms = Digest::of([format!("{variant:?} {switches:?} {feature_args:?}")]);
        let key = Digest::of([toolchain.identity, terms, source.fingerprint()]);
        let locator = Locator::new(source, &recipe.saved_as, language.traceback.as_ref());
        let found = self.workspace.cache()?.find(key);
        let build = found.map_or_else(|| self.compile(key, &recipe, &toolchain, &choices), Ok);
        let build = build.map_err(|error| {
            let rename = |message: String| BuildError::Rejected(locator.with_own_names(&message));
            no_libraries.unwrap_or(error).if_rejected(rename)
        })?;

        recipe.add_folder("dir", &build.folder);
        // Its own files take nothing from the room that it has to write.
        let own_bytes = source.layout.as_ref().map_or(0, |one| one.scratch.size());
        let own_mib = own_bytes.div_ceil(Mib(1).bytes()) as u32;
        let mut limits = options.limits;
        limits.scratch_mib.0 = limits.scratch_mib.0.saturating_add(own_mib);
        Ok(Built {
            spec: recipe.spec(&language.run, limits, WorkingDir::Scratch)?,
            build,
            locator,
        })
    }

    /// Tries the precompiled files, and then each of the `choices` for `{library_args}`.
    fn compile(
        &self,
        key: Digest,
        recipe: &Recipe<'_>,
        toolchain: &Toolchain,
        choices: &[Vec<String>],
    ) -> Result<Build, BuildError> {
        let compiler = Compiler::new(key);
        if let Some(quicker) = (self.prebuilt).with_precompiled(recipe, toolchain, &self.languages)
            && let Ok(build) = compiler.attempt(quicker, &recipe.units()[0])
        {
            return Ok(build);
        }
        let (mut recipe, mut messages) = (recipe.clone(), Vec::new());
        for args in choices {
            recipe.values.set_list("library_args", args);
            match compiler.compile(&recipe) {
                Err(BuildError::Rejected(message)) => messages.push(message),
                other => return other,
            }
        }
        // The compiler complains least with the libraries that the source was written for.
        let shortest = messages.into_iter().min_by_key(String::len);
        Err(BuildError::Rejected(shortest.unwrap_or_default()))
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
        Some(self.build(&source, self.own_options, &[]).ok()?.build)
    }

    /// The command that starts a host, on the terms of the `program` in `build`.
    fn host_command(
        &self,
        host: Host,
        language: &Language,
        build: &Build,
        program: &Spec,
    ) -> Option<Spec> {
        let host = self.hosts.get(host.language(), || self.build_host(host))?;
        let mut values = super::languages::Placeholders::default();
        values.set_path("host", &host.folder);
        values.set_path("dir", &build.folder);
        let args = values.expand_all(&language.warm.as_ref()?.args);
        Some(warm::command(program, args, &host.folder))
    }

    /// The real paths of what no program may be able to read.
    pub fn private(&self) -> &[PathBuf] {
        &self.workspace.private
    }

    pub fn containment(&self) -> Containment {
        (self.protections).map_or_else(sandbox::uncontained, Protections::containment)
    }

    pub fn toolchain(&self, language: &str) -> Result<Arc<Toolchain>, BuildError> {
        let find = || Ok(Arc::new(Toolchain::find(self.languages.get(language))?));
        self.toolchains.get(language, find)
    }

    /// A hash that changes when a tool that builds or runs `code` is replaced. A command has none.
    pub fn toolchain_identity(&self, code: &Code) -> Option<Digest> {
        Some(self.toolchain(&code.source()?.language).ok()?.identity)
    }

    /// The version of the language's toolchain, if the table says how to ask for it.
    pub fn version(&self, language: &str) -> Option<String> {
        let command = &self.languages.get(language).version;
        (self.versions).get(language, || self.toolchain(language).ok()?.version(command))
    }

    /// CodinGame's version of the language, if this machine has another.
    pub fn differing_version(&self, language: &str) -> Option<&str> {
        let theirs = self.languages.get(language).codingame.as_deref()?;
        let ours = self.version(language)?;
        let mut pairs = ours.split('.').zip(theirs.split('.'));
        pairs.any(|(ours, theirs)| ours != theirs).then_some(theirs)
    }

    /// Fails if not even an empty program works in this language.
    pub fn test_language(&self, name: &str) -> Result<(), BuildError> {
        self.tests.get(name, || {
            let Some(empty) = &self.languages.get(name).empty_program else {
                return Ok(());
            };
            let language = name.to_owned();
            let failure = self.failure_of(name, empty, self.own_options, &[])?;
            failure.map_or(Ok(()), |message| {
                Err(BuildError::BrokenToolchain { language, message })
            })
        })
    }

    /// Fails if this machine lacks one of the libraries that the language's programs may use.
    pub fn test_feature(&self, language: &str, name: &str) -> Result<(), BuildError> {
        self.tests.get(&format!("{language}.features.{name}"), || {
            let feature = &self.languages.get(language).features[name];
            let (name, install) = (format!("{name} in {language}"), feature.install.clone());
            let failure =
                self.failure_of(language, &feature.test, self.own_options, &feature.args)?;
            failure.map_or(Ok(()), |_| Err(BuildError::NoFeature { name, install }))
        })
    }

    /// Fails unless the language's sanitizers let an empty program run, and stop a faulty one.
    pub fn test_sanitizer(&self, name: &str) -> Result<(), BuildError> {
        let table = self.languages.get(name);
        let Some(sanitizer) = table.sanitizer() else {
            return Ok(());
        };
        let mut options = Options::new(Owner::Puzzle, Limits::DEFAULT);
        options.variant = Variant::Sanitized;
        let runs = |text| {
            self.failure_of(name, text, options, &[])
                .map(|one| one.is_none())
        };
        self.tests.get(&format!("{name}.sanitizer"), || {
            if table.empty_program.as_deref().map_or(Ok(true), runs)? && !runs(&sanitizer.test)? {
                return Ok(());
            }
            let (language, install) = (name.to_owned(), sanitizer.install.clone());
            Err(BuildError::NoSanitizers { language, install })
        })
    }

    /// Builds the language's libraries, if it has any and they are not built yet.
    pub fn test_libraries(&self, language: &str) -> Result<(), BuildError> {
        if let Some(libraries) = &self.languages.get(language).libraries {
            let toolchain = self.toolchain(language)?;
            (self.prebuilt).libraries(language, libraries, &toolchain, &self.workspace)?;
        }
        Ok(())
    }

    /// Whether the libraries that were built for a language, if any, are still all there.
    pub fn libraries_are_whole(&self, language: &str) -> bool {
        let built = self.prebuilt.libraries.if_made(language);
        built.and_then(Result::ok).is_none_or(|one| one.is_whole())
    }

    /// Fails if not even an empty program compiles with the flags that `source` has from its puzzle.
    fn test_flags(&self, source: &Source) -> Result<(), BuildError> {
        let table = self.languages.get(&source.language);
        let (Some(text), false) = (&table.empty_program, source.flags.is_empty()) else {
            return Ok(());
        };
        let (mut empty, language) = (Source::built_in(table, text), table.name.clone());
        empty.flags.clone_from(&source.flags);
        empty.others.clone_from(&source.included);
        empty.others.retain(|file| !table.takes(file));
        let built = self.build(&empty, self.own_options, &[]).map(drop);
        built.map_err(|one| one.if_rejected(|message| BuildError::BadFlags { language, message }))
    }

    /// Builds and runs a program of the language's table. If that fails, gives what was said.
    fn failure_of(
        &self,
        language: &str,
        text: &str,
        options: Options,
        feature_args: &[String],
    ) -> Result<Option<String>, BuildError> {
        let source = Source::built_in(self.languages.get(language), text);
        let mut built = match self.build(&source, options, feature_args) {
            Err(BuildError::Rejected(message)) => return Ok(Some(message)),
            other => other?,
        };
        // This asks whether it works at all, so a tight time limit must not fail it.
        built.spec.limits.time_ms = options.limits.time_ms.max(Limits::DEFAULT.time_ms);
        let execution = Launcher::new(built.spec).run(b"")?;
        Ok((!execution.succeeded()).then(|| compile::complaint(&execution, None)))
    }
}
