//! Compiles programs, contained, and says how to run them.

use super::cache::{Build, Cache};
use super::command::{self, Variables};
use super::compile::{self, Failed, with_one_retry};
use super::language::{Feature, Language, Libraries};
use super::toolchain::{Placeholders, Toolchain};
use super::{BuildError, Code, Languages, Source, java};
use crate::digest::Digest;
use crate::files::shown;
use crate::limits::{Limits, Mib, Millis};
use crate::record::Containment;
use crate::sandbox::{self, Confinement, Launcher, Protections, Spec, WorkingDir};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

const LIBRARY_LIMITS: Limits = Limits {
    time_ms: Millis(1_800_000),
    memory_mib: Mib(16_384),
    processes: 8192,
    ..compile::LIMITS
};
/// A larger build is run, and then removed.
const MAX_CACHED_BUILD: Mib = Mib(64);
const MAX_CACHED_LIBRARIES: Mib = Mib(u32::MAX);

/// A program that is ready to run.
pub struct Executable {
    pub spec: Spec,
    /// `None` for the user's own command.
    pub build: Option<Build>,
}

/// Whether the language's `faster` flags are passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flags {
    Faster,
    Plain,
}

/// The choices that go into one build.
pub(super) struct Recipe<'a> {
    pub flags: Flags,
    /// Those whose arguments the compiler gets.
    pub features: Vec<&'a Feature>,
    /// Those that the program will run under.
    pub limits: Limits,
}

/// What is found out about a language once, when it is first needed.
#[derive(Default)]
pub(super) struct LanguageState {
    toolchain: OnceLock<Result<Toolchain, BuildError>>,
    libraries: OnceLock<Result<Build, BuildError>>,
    pub working_flags: OnceLock<Result<Flags, BuildError>>,
    pub features: BTreeMap<String, OnceLock<Result<(), BuildError>>>,
    pub version: OnceLock<Option<String>>,
}

/// Builds programs in any of the languages, from any number of threads.
pub struct Builder {
    pub languages: Languages,
    /// The limits under which a language is tested.
    pub(super) limits: Limits,
    /// `None` without a sandbox.
    pub protections: Option<Protections>,
    /// What no program may be able to read, as real paths.
    private: Vec<PathBuf>,
    cache: OnceLock<Result<Cache, BuildError>>,
    states: BTreeMap<String, LanguageState>,
}

/// What the commands of one build are filled in with, and what they may read.
#[derive(Clone)]
struct Setting<'a> {
    language: &'a Language,
    values: Placeholders,
    readable: Vec<PathBuf>,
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
            states.insert(
                name.to_owned(),
                LanguageState {
                    features,
                    ..LanguageState::default()
                },
            );
        }
        let mut private: Vec<_> = private
            .iter()
            .filter_map(|path| path.canonicalize().ok())
            .collect();
        // Without namespaces, the other runs' scratch folders lie there.
        if protections.is_some_and(|protections| !protections.namespaces) {
            private.extend(std::env::temp_dir().canonicalize());
        }
        Self {
            languages,
            limits,
            protections,
            private,
            cache: OnceLock::new(),
            states,
        }
    }

    /// Builds a program, or takes it from the cache.
    pub fn build(&self, code: &Code, limits: Limits) -> Result<Executable, BuildError> {
        let source = match code {
            Code::Command(line) => {
                return Ok(Executable {
                    spec: command::users_own(line, limits)?,
                    build: None,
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
        let mut features = Vec::new();
        for (name, feature) in &language.features {
            if source.mentions(&feature.when) && self.test_feature(&source.language, name).is_ok() {
                features.push(feature);
            }
        }
        self.build_source(
            source,
            &Recipe {
                flags,
                features,
                limits,
            },
        )
    }

    /// How the programs that are built here are contained.
    pub fn containment(&self) -> Containment {
        self.protections
            .map(Protections::containment)
            .unwrap_or_default()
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

    fn cache(&self) -> Result<&Cache, BuildError> {
        self.cache
            .get_or_init(|| Ok(Cache::open()?))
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
        let mut setting = Setting {
            language,
            values: self.placeholders(toolchain, source, recipe),
            readable: toolchain.readable.clone(),
        };

        // The values that `{library_args}` is tried with, in order.
        let mut choices = vec![Vec::new()];
        // A source that only seems to need the libraries must not fail for want of them.
        let mut missing_libraries = None;
        if let Some(libraries) = language
            .libraries
            .as_ref()
            .filter(|libraries| libraries.are_needed_by(source))
        {
            match self.libraries(&source.language, libraries) {
                Ok(folder) => {
                    setting.values.set_path("libraries", folder);
                    setting.readable.push(folder.to_owned());
                    choices = libraries
                        .choices()
                        .map(|args| setting.values.expand_all(args))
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
        setting.values.set_list("library_args", choices[0].clone());

        // A build made without the sandbox may have read anything, so it is kept apart.
        let switches = [
            recipe.flags == Flags::Faster,
            self.protections.is_some(),
            missing_libraries.is_some(),
        ];
        let terms = Digest::of([switches.map(u8::from)]);
        let key = Digest::of([
            toolchain.identity,
            terms,
            Digest::of(feature_args),
            source.fingerprint(),
        ]);
        let build = match self.cache()?.find(key) {
            Some(build) => build,
            None => self
                .compile_any(key, source, &setting, choices)
                .map_err(|error| missing_libraries.unwrap_or(error))?,
        };

        setting.values.set_path("dir", &build.folder);
        setting.readable.push(build.folder.clone());
        let spec = self.spec(&language.run, &setting, recipe.limits, WorkingDir::Scratch)?;
        Ok(Executable {
            spec,
            build: Some(build),
        })
    }

    /// Compiles with each choice of library arguments, until one is taken.
    fn compile_any(
        &self,
        key: Digest,
        source: &Source,
        setting: &Setting<'_>,
        choices: Vec<Vec<String>>,
    ) -> Result<Build, BuildError> {
        let mut messages = Vec::new();
        for args in choices {
            let mut setting = setting.clone();
            setting.values.set_list("library_args", args);
            match with_one_retry(|| self.compile(key, source, setting.clone())) {
                Err(BuildError::Rejected(message)) => messages.push(message),
                other => return other,
            }
        }
        // The compiler complains least with the libraries that the source was written for.
        Err(BuildError::Rejected(
            messages
                .into_iter()
                .min_by_key(String::len)
                .unwrap_or_default(),
        ))
    }

    fn compile(
        &self,
        key: Digest,
        source: &Source,
        mut setting: Setting<'_>,
    ) -> Result<Build, Failed> {
        let language = setting.language;
        let draft = self.cache()?.draft(key)?;
        setting.values.set_path("dir", draft.path());
        draft.put(&setting.values.expand("{source}").concat(), source.bytes())?;
        for (name, text) in &language.files {
            draft.put(name, text)?;
        }
        for command in &language.compile {
            let spec = self.spec(
                command,
                &setting,
                compile::LIMITS,
                WorkingDir::Folder(draft.path().to_owned()),
            )?;
            compile::run(spec, source, &draft)?;
        }
        draft.make_executable(Path::new(&setting.values.expand(&language.run[0]).concat()))?;
        Ok(self.cache()?.publish(draft, MAX_CACHED_BUILD)?)
    }

    fn placeholders(
        &self,
        toolchain: &Toolchain,
        source: &Source,
        recipe: &Recipe<'_>,
    ) -> Placeholders {
        let language = self.languages.get(&source.language);
        let mut values = toolchain.placeholders.clone();
        let file_name = language
            .source
            .clone()
            .unwrap_or_else(|| format!("main.{}", source.extension));
        if language
            .run
            .iter()
            .chain([&file_name])
            .any(|template| template.contains("{java_"))
        {
            let names = java::names(&source.text);
            values.set("java_file", names.file);
            values.set("java_main", names.main);
        }
        values.set("source", values.expand(&file_name).concat());
        let memory = recipe.limits.memory_mib;
        values.set("memory", memory.0.to_string());
        values.set("heap", heap(memory).0.to_string());
        values.set("stack_kib", (memory.bytes() / 1024 / 4).to_string());
        values.set_list(
            "faster",
            if recipe.flags == Flags::Faster {
                language.faster.clone()
            } else {
                Vec::new()
            },
        );
        values
    }

    /// The folder of a language's libraries, which are built on first need.
    pub(super) fn libraries(&self, name: &str, libraries: &Libraries) -> Result<&Path, BuildError> {
        let build = || {
            let toolchain = self.toolchain(name)?;
            let key = Digest::of([toolchain.identity.as_ref(), b"libraries"]);
            if let Some(build) = self.cache()?.find(key) {
                return Ok(build);
            }
            let draft = self.cache()?.draft(key)?;
            for (name, text) in &libraries.files {
                draft.put(name, text)?;
            }
            let mut values = toolchain.placeholders.clone();
            values.set_path("libraries", draft.path());
            let spec = command::trusted(
                values.expand_all(&libraries.build),
                &variables(&libraries.env, &values),
                LIBRARY_LIMITS,
                WorkingDir::Folder(draft.path().to_owned()),
            )?;
            let execution = Launcher::new(spec).run(b"")?;
            if !execution.succeeded() {
                let complaint = compile::complaint(&execution, None);
                return Err(BuildError::Unavailable(format!(
                    "the libraries for {name} could not be built: {complaint}"
                )));
            }
            draft.put("stdout", execution.stdout)?;
            Ok(self.cache()?.publish(draft, MAX_CACHED_LIBRARIES)?)
        };
        let built = self.state(name).libraries.get_or_init(build);
        built
            .as_ref()
            .map(|build| build.folder.as_path())
            .map_err(Clone::clone)
    }

    /// Whether the libraries that were built for a language, if any, are still all there.
    pub fn libraries_are_whole(&self, name: &str) -> bool {
        self.state(name)
            .libraries
            .get()
            .and_then(|built| built.as_ref().ok())
            .is_none_or(Build::is_whole)
    }

    fn spec(
        &self,
        command: &[String],
        setting: &Setting<'_>,
        limits: Limits,
        working_dir: WorkingDir,
    ) -> Result<Spec, BuildError> {
        let mut env = variables(&setting.language.env, &setting.values);
        env.entry("LC_ALL".into()).or_insert("C.UTF-8".into());
        let mut spec = command::trusted(
            setting.values.expand_all(command),
            &env,
            limits,
            working_dir,
        )?;
        if let Some(protections) = self.protections {
            let readable = [sandbox::system_paths(), setting.readable.clone()].concat();
            self.refuse_exposure(&readable)?;
            env.entry("PATH".into())
                .or_insert("/usr/local/bin:/usr/bin:/bin".into());
            spec.env = env.into_iter().collect();
            spec.confinement = Some(Confinement {
                protections,
                readable,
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
        Ok(())
    }
}

/// What a garbage collector may fill. The rest of the memory limit is for the runtime itself.
fn heap(memory: Mib) -> Mib {
    let headroom = (memory.0 / 10).max(64).min(memory.0 / 2);
    Mib(memory.0 - headroom)
}

fn variables(templates: &BTreeMap<String, String>, values: &Placeholders) -> Variables {
    templates
        .iter()
        .map(|(name, value)| (name.into(), values.expand(value).concat().into()))
        .collect()
}
