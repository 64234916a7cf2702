//! Compiles programs, contained, and says how to run them.

use super::cache::{Build, Cache};
use super::command;
use super::language::{Language, Sanitizer};
use super::precompiled::PrecompiledState;
use super::recipe::{Flags, Recipe};
use super::toolchain::{Placeholders, Toolchain};
use super::warm::HostState;
use super::{BuildError, Code, Languages, Locator, Part, Source};
use crate::base::digest::Digest;
use crate::base::files::{NamedFile, shown};
use crate::base::limits::{Limits, Mib};
use crate::program::sandbox::{self, Confinement, Protections, Spec, WorkingDir};
use crate::record::Containment;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::OnceLock;

/// A program that is ready to run.
pub struct Executable {
    pub spec: Spec,
    /// `None` for the user's own command.
    pub build: Option<Build>,
    pub locator: Locator,
}

/// What is found out about a language once, when it is first needed.
#[derive(Default)]
pub(super) struct LanguageState {
    toolchain: OnceLock<Result<Toolchain, BuildError>>,
    pub libraries: OnceLock<Result<Build, BuildError>>,
    pub working_flags: OnceLock<Result<Flags, BuildError>>,
    pub sanitizer: OnceLock<Result<(), BuildError>>,
    pub features: BTreeMap<String, OnceLock<Result<(), BuildError>>>,
    pub version: OnceLock<Option<String>>,
    /// The warm host that is written in this language.
    pub host: HostState,
    pub precompiled: PrecompiledState,
}

/// Builds programs in any of the languages, from any number of threads.
pub struct Builder {
    pub languages: Languages,
    /// The limits under which a language is tested.
    pub(super) limits: Limits,
    /// `None` without a sandbox.
    pub protections: Option<Protections>,
    /// Programs get a warm host, where their language has one.
    pub starts_warm: bool,
    /// What no program may be able to read, as real paths.
    private: Vec<PathBuf>,
    cache: OnceLock<Result<Cache, BuildError>>,
    states: BTreeMap<String, LanguageState>,
}

/// What the commands of one build are filled in with, and what they may read.
#[derive(Clone)]
pub(super) struct Context<'a> {
    pub language: &'a Language,
    pub sanitizer: Option<&'a Sanitizer>,
    pub values: Placeholders,
    pub readable: Vec<PathBuf>,
    /// They go after the first word of the language's first `compile` command.
    pub first_args: &'a [String],
    pub compiler_limits: Limits,
}

impl Context<'_> {
    /// With the values for building one of the program's own libraries.
    pub fn for_part(&self, part: &Part, number: usize) -> Self {
        let mut context = self.clone();
        context.values.set("part", &part.name);
        context.values.set("part_number", number.to_string());
        context
            .values
            .set_list("part_sources", part.sources.clone());
        if let Some(edition) = &part.edition {
            context.values.set("edition", edition);
        }
        context
    }
}

impl Builder {
    /// No program is run while any of `private` lies where it could read it.
    pub fn new(
        languages: Languages,
        limits: Limits,
        protections: Option<Protections>,
        private: &[PathBuf],
    ) -> Self {
        let mut states = BTreeMap::new();
        for name in languages.names() {
            let features = languages
                .get(name)
                .features
                .keys()
                .map(|name| (name.clone(), OnceLock::new()))
                .collect();
            let state = LanguageState {
                features,
                ..LanguageState::default()
            };
            states.insert(name.to_owned(), state);
        }
        let mut private: Vec<_> = private
            .iter()
            // The reports' folder may not be there yet.
            .filter_map(|path| {
                path.canonicalize()
                    .or_else(|_| std::path::absolute(path))
                    .ok()
            })
            .collect();
        // Without namespaces, the other runs' scratch folders lie there, under the same user.
        if protections.is_some_and(|one| !one.namespaces && !one.has_own_users()) {
            private.extend(std::env::temp_dir().canonicalize());
        }
        Self {
            languages,
            limits,
            protections,
            starts_warm: false,
            private,
            cache: OnceLock::new(),
            states,
        }
    }

    /// Builds a program, or takes it from the cache.
    pub fn build(
        &self,
        code: &Code,
        limits: Limits,
        compiler_limits: Limits,
    ) -> Result<Executable, BuildError> {
        let source = match code {
            Code::Command(line) => {
                return Ok(Executable {
                    spec: command::users_own(line, limits)?,
                    build: None,
                    locator: Locator::default(),
                });
            }
            Code::Source(source) => source,
        };
        let language = self.languages.get(&source.language);
        let flags = if language.faster.is_empty() {
            Flags::Plain
        } else {
            self.working_flags(&source.language)?
        };
        let recipe = Recipe {
            flags,
            features: self.features_of(source),
            limits,
            compiler_limits,
        };
        self.build_source(source, &recipe)
    }

    /// Fails if not even an empty program compiles with the flags of `source`, beside the `included` headers.
    pub fn test_flags(&self, source: &Source, included: &[NamedFile]) -> Result<(), BuildError> {
        let empty = self.languages.get(&source.language).empty_program.as_ref();
        let Some(empty) = empty.filter(|_| !source.flags.is_empty()) else {
            return Ok(());
        };
        let mut trial = Source::built_in(&source.language, empty, &self.languages);
        trial.name = format!("main.{}", trial.extension);
        trial.flags.clone_from(&source.flags);
        let language = self.languages.get(&source.language);
        trial.others = included
            .iter()
            .filter(|file| !language.takes(file))
            .cloned()
            .collect();
        match self.build(&Code::Source(trial), self.limits, Limits::COMPILER) {
            Err(BuildError::Rejected(message)) => Err(BuildError::Unavailable(format!(
                "even an empty program does not compile with `{}`; correct flags.{} in \
                 puzzle.toml: {message}",
                source.flags.join(" "),
                source.language
            ))),
            other => other.map(drop),
        }
    }

    /// The real paths of what no program may be able to read.
    pub fn private(&self) -> &[PathBuf] {
        &self.private
    }

    /// How the programs that are built here are contained.
    pub fn containment(&self) -> Containment {
        self.protections
            .map_or_else(sandbox::uncontained, Protections::containment)
    }

    /// The tools of a language. The error says what to install.
    pub fn toolchain(&self, name: &str) -> Result<&Toolchain, BuildError> {
        let find = || Toolchain::find(self.languages.get(name)).map_err(BuildError::Unavailable);
        self.state(name)
            .toolchain
            .get_or_init(find)
            .as_ref()
            .map_err(Clone::clone)
    }

    /// A hash that changes when a tool that builds or runs `code` is replaced. A command has none.
    pub fn toolchain_identity(&self, code: &Code) -> Option<Digest> {
        Some(self.toolchain(&code.source()?.language).ok()?.identity)
    }

    /// What has been found out about a language.
    pub(super) fn state(&self, language: &str) -> &LanguageState {
        &self.states[language]
    }

    /// The build cache, which is opened on first need.
    pub(super) fn cache(&self) -> Result<&Cache, BuildError> {
        self.cache
            .get_or_init(|| Ok(Cache::open(self.protections)?))
            .as_ref()
            .map_err(Clone::clone)
    }

    /// Builds a source in one given way, or takes that build from the cache.
    pub(super) fn build_source(
        &self,
        source: &Source,
        recipe: &Recipe<'_>,
    ) -> Result<Executable, BuildError> {
        let language = self.languages.get(&source.language);
        let toolchain = self.toolchain(&source.language)?;
        let mut context = Context {
            language,
            sanitizer: recipe.sanitizer(language),
            values: recipe.placeholders(language, toolchain, source),
            readable: toolchain.readable.clone(),
            first_args: &[],
            compiler_limits: recipe.compiler_limits,
        };

        // The values that `{library_args}` is tried with, in order.
        let mut choices = vec![Vec::new()];
        // A source that only seems to need the libraries must not fail for want of them.
        let mut missing_libraries = None;
        if let Some(libraries) = &language.libraries
            && libraries.are_needed_by(source)
        {
            match self.libraries(&source.language, libraries) {
                Ok(folder) => {
                    context.values.set_path("libraries", folder);
                    context.readable.push(folder.to_owned());
                    choices = libraries
                        .choices()
                        .map(|args| context.values.expand_all(args))
                        .collect();
                }
                Err(error) => missing_libraries = Some(error),
            }
        }
        let feature_args: Vec<_> = recipe
            .features
            .iter()
            .flat_map(|feature| feature.args.clone())
            .collect();
        for choice in &mut choices {
            choice.extend_from_slice(&feature_args);
        }
        context.values.set_list("library_args", choices[0].clone());

        // A build made without the sandbox may have read anything, so it is kept apart.
        let switches = [
            recipe.flags as u8,
            self.protections.is_some().into(),
            missing_libraries.is_some().into(),
        ];
        let terms = Digest::of([switches]);
        let key = Digest::of([
            toolchain.identity,
            terms,
            Digest::of(feature_args),
            source.fingerprint(),
        ]);
        let saved_as = context.values.expand("{source}").concat();
        let locator = Locator::new(source, &saved_as, language.traceback.as_ref());
        let build = match self.cache()?.find(key) {
            Some(build) => build,
            None => match self.compile_any(key, source, &context, &choices) {
                Ok(build) => build,
                Err(error) => return Err(missing_libraries.unwrap_or(error).told_by(&locator)),
            },
        };

        context.values.set_path("dir", &build.folder);
        context.readable.push(build.folder.clone());
        let mut limits = recipe.limits;
        // Its own files take nothing from the room that it has to write.
        let own_bytes = source.layout.as_ref().map_or(0, |one| one.scratch.size());
        let own_mib = own_bytes.div_ceil(Mib(1).bytes()) as u32;
        limits.scratch_mib = Mib(limits.scratch_mib.0.saturating_add(own_mib));
        let spec = self.spec(&language.run, &context, limits, WorkingDir::Scratch)?;
        Ok(Executable {
            spec,
            build: Some(build),
            locator,
        })
    }

    /// How to run one command of the language's table.
    pub(super) fn spec(
        &self,
        command: &[String],
        context: &Context<'_>,
        limits: Limits,
        working_dir: WorkingDir,
    ) -> Result<Spec, BuildError> {
        let mut env = context.values.variables(&context.language.env);
        env.entry("LC_ALL".into()).or_insert("C.UTF-8".into());
        env.entry("ONLINE_JUDGE".into()).or_insert("true".into());
        let mut command = command.to_vec();
        if let Some(sanitizer) = context.sanitizer {
            command.retain(|word| !sanitizer.without.contains(word));
            env.extend(context.values.variables(&sanitizer.env));
        }
        let words = context.values.expand_all(&command);
        let mut spec = command::trusted(words, &env, limits, working_dir)?;
        if let Some(protections) = self.protections {
            let readable = [sandbox::system_paths(), context.readable.clone()].concat();
            self.refuse_exposure(&readable)?;
            env.entry("PATH".into())
                .or_insert("/usr/local/bin:/usr/bin:/bin".into());
            spec.env = env.into_iter().collect();
            spec.confinement = Some(Confinement {
                protections,
                readable,
                cache: Some(self.cache()?.root().to_owned()),
            });
        }
        Ok(spec)
    }

    /// Fails if something private, or the cache with everyone's sources, lies in a folder that
    /// programs can read.
    fn refuse_exposure(&self, readable: &[PathBuf]) -> Result<(), BuildError> {
        let cache = self.cache()?.root();
        for open in readable.iter().filter_map(|path| path.canonicalize().ok()) {
            let mut private = self.private.iter().map(PathBuf::as_path).chain([cache]);
            if let Some(exposed) = private.find(|private| private.starts_with(&open)) {
                return Err(BuildError::Unavailable(format!(
                    "{} lies in {}, which programs must be able to read; move it elsewhere",
                    shown(exposed),
                    shown(&open)
                )));
            }
        }
        if self.protections.is_some_and(Protections::has_own_users) {
            sandbox::check_modes(&self.private, readable, cache)
                .map_err(BuildError::Unavailable)?;
        }
        Ok(())
    }
}
