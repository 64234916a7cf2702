//! Compiles programs, contained, and says how to run them.

use super::cache::{self, Cache};
use super::language::{Language, Libraries};
use super::toolchain::{Placeholders, Toolchain};
use super::{Code, Languages, Program, Source, command_words, java};
use crate::digest::Digest;
use crate::files::{FileError, shown};
use crate::record::{Limits, Mib, Millis};
use crate::sandbox::{self, Confinement, Execution, Failure, Launcher, Protections, Spec, Workplace};
use crate::text::excerpt;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

const COMPILE_LIMITS: Limits = Limits {
    time_ms: Millis(20_000),
    memory_mib: Mib(1024),
    output_mib: Mib(16),
    processes: 512,
    scratch_mib: Mib(512),
};
const LIBRARY_LIMITS: Limits =
    Limits { time_ms: Millis(1_800_000), memory_mib: Mib(16_384), processes: 8192, ..COMPILE_LIMITS };
const MAX_MESSAGE_CHARS: usize = 2000;

#[derive(Clone, Debug)]
pub enum BuildError {
    /// The compiler's message.
    Rejected(String),
    /// Not the program's fault.
    Unavailable(String),
    Interrupted,
}

impl From<FileError> for BuildError {
    fn from(error: FileError) -> Self {
        Self::Unavailable(error.to_string())
    }
}

impl From<Failure> for BuildError {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Interrupted => Self::Interrupted,
            Failure::Sandbox(reason) | Failure::Machine(reason) => Self::Unavailable(reason),
        }
    }
}

pub struct Runnable {
    pub spec: Spec,
    /// The language and the build folder, for a program that was built here.
    pub origin: Option<(String, PathBuf)>,
}

/// What is found out about a language once, when it is first needed.
#[derive(Default)]
struct Findings {
    toolchain: OnceLock<Result<Toolchain, String>>,
    libraries: OnceLock<Result<PathBuf, BuildError>>,
    /// The speed at which an empty program builds and runs.
    health: OnceLock<Result<Speed, BuildError>>,
}

/// Whether the language's `faster` flags are passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Speed {
    Faster,
    Plain,
}

pub struct Workshop {
    pub languages: Languages,
    pub limits: Limits,
    /// `None` without a sandbox.
    protections: Option<Protections>,
    /// What no program may be able to read.
    private: Vec<PathBuf>,
    cache: OnceLock<Result<Cache, String>>,
    findings: BTreeMap<String, Findings>,
}

impl Workshop {
    pub fn new(languages: Languages, limits: Limits, protections: Option<Protections>, private: &[&Path]) -> Self {
        let private = private.iter().filter_map(|path| path.canonicalize().ok()).collect();
        let findings = languages.names().map(|name| (name.to_owned(), Findings::default())).collect();
        Self { languages, limits, protections, private, cache: OnceLock::new(), findings }
    }

    pub fn prepare(&self, program: &Program) -> Result<Runnable, BuildError> {
        match &program.code {
            Code::Command(command) => {
                let words = command_words(command)
                    .ok_or_else(|| BuildError::Unavailable("--cmd is empty, or has an open quote".to_owned()))?;
                Ok(Runnable { spec: trusted(words, Vec::new(), self.limits, Workplace::Inherited)?, origin: None })
            }
            // The toolchain is only tested when something fails, which saves a compile for most runs.
            Code::Source(source) => match self.build(source, Speed::Faster) {
                Err(rejected @ BuildError::Rejected(_)) => match self.health(&source.language)? {
                    Speed::Faster => Err(rejected),
                    Speed::Plain => self.build(source, Speed::Plain),
                },
                built => built,
            },
        }
    }

    /// Fails if not even an empty program works in this language, so that no failure can be charged to a contestant.
    pub fn check(&self, language: &str) -> Result<(), BuildError> {
        self.health(language).map(drop)
    }

    fn health(&self, name: &str) -> Result<Speed, BuildError> {
        let language = self.languages.get(name);
        let Some(text) = &language.empty_program else { return Ok(Speed::Faster) };
        let extension = language.extensions.first().cloned().unwrap_or_default();
        let empty = Source { path: PathBuf::new(), language: name.to_owned(), extension, text: text.clone() };
        let attempt = |speed| {
            let execution = Launcher::new(self.build(&empty, speed)?.spec).run(b"")?;
            if execution.succeeded() { Ok(speed) } else { Err(BuildError::Rejected(complaint(&execution, None))) }
        };
        let test = || match attempt(Speed::Faster).or_else(|_| attempt(Speed::Plain)) {
            Err(BuildError::Rejected(message)) => {
                Err(BuildError::Unavailable(format!("even an empty {name} program fails here: {message}")))
            }
            other => other,
        };
        self.findings[name].health.get_or_init(test).clone()
    }

    pub fn toolchain(&self, name: &str) -> Result<&Toolchain, BuildError> {
        let found = self.findings[name].toolchain.get_or_init(|| Toolchain::find(self.languages.get(name)));
        found.as_ref().map_err(|missing| BuildError::Unavailable(missing.clone()))
    }

    fn cache(&self) -> Result<&Cache, BuildError> {
        let cache = self.cache.get_or_init(|| Cache::open().map_err(|error| error.to_string()));
        cache.as_ref().map_err(|error| BuildError::Unavailable(error.clone()))
    }

    fn build(&self, source: &Source, speed: Speed) -> Result<Runnable, BuildError> {
        let (language, toolchain) = (self.languages.get(&source.language), self.toolchain(&source.language)?);
        let mut values = self.placeholders(language, toolchain, source, speed);
        // A source that only seems to need the libraries must not fail for want of them.
        let needed = language.libraries.as_ref().filter(|libraries| {
            libraries.when.is_empty() || libraries.when.iter().any(|sign| source.text.contains(sign))
        });
        let built = needed.map(|libraries| self.libraries(&source.language, libraries, toolchain)).transpose();
        let mut readable = toolchain.readable.clone();
        if let (Some(libraries), Ok(Some(folder))) = (needed, &built) {
            values.set_path("libraries", folder);
            values.set_list("library_args", values.expand_all(&libraries.args));
            readable.push(folder.clone());
        }

        // A build made without the sandbox may have read anything, so it is kept apart.
        let terms = format!("{} {speed:?} {}", source.extension, self.protections.is_some());
        let key = Digest::of([toolchain.identity.as_ref(), terms.as_bytes(), source.text.as_bytes()]);
        let compile = |folder: &Path| {
            values.set_path("dir", folder);
            cache::put(folder, &values.expand("{source}").concat(), &source.text)?;
            language.files.iter().try_for_each(|(name, text)| cache::put(folder, name, text))?;
            for command in &language.compile {
                let spec = self.spec(
                    command,
                    language,
                    &values,
                    &readable,
                    COMPILE_LIMITS,
                    Workplace::Folder(folder.to_owned()),
                )?;
                let execution = Launcher::new(spec).run(b"")?;
                match complaint(&execution, Some(folder)) {
                    _ if execution.succeeded() => {}
                    // A source can make its compiler print anything, so the claim is tested.
                    message if message.contains("No space left") && cache::is_full(folder) => {
                        return Err(BuildError::Unavailable(message));
                    }
                    message => return Err(built.clone().err().unwrap_or(BuildError::Rejected(message))),
                }
            }
            let program = PathBuf::from(values.expand(&language.run[0]).concat());
            if program.starts_with(folder) {
                cache::make_executable(&program)?;
            }
            Ok(())
        };
        let folder = self.cache()?.entry(key, compile)?;

        values.set_path("dir", &folder);
        readable.push(folder.clone());
        let spec = self.spec(&language.run, language, &values, &readable, self.limits, Workplace::Scratch)?;
        Ok(Runnable { spec, origin: Some((source.language.clone(), folder)) })
    }

    fn placeholders(&self, language: &Language, toolchain: &Toolchain, source: &Source, speed: Speed) -> Placeholders {
        let mut values = toolchain.placeholders.clone();
        let file_name = language.source.clone().unwrap_or_else(|| format!("main.{}", source.extension));
        if language.run.iter().chain([&file_name]).any(|template| template.contains("{java_")) {
            let names = java::names(&source.text);
            values.set("java_file", names.file);
            values.set("java_main", names.main);
        }
        values.set("source", values.expand(&file_name).concat());
        values.set("memory", self.limits.memory_mib.0.to_string());
        values.set("stack_kib", (self.limits.memory_mib.bytes() / 1024 / 4).to_string());
        values.set_list("faster", if speed == Speed::Faster { language.faster.clone() } else { Vec::new() });
        values.set_list("library_args", Vec::new());
        values
    }

    fn libraries(&self, name: &str, libraries: &Libraries, toolchain: &Toolchain) -> Result<PathBuf, BuildError> {
        let fill = |folder: &Path| {
            let mut values = toolchain.placeholders.clone();
            values.set_path("libraries", folder);
            libraries.files.iter().try_for_each(|(name, text)| cache::put(folder, name, text))?;
            let (words, env) = (values.expand_all(&libraries.build), variables(&libraries.env, &values));
            let execution =
                Launcher::new(trusted(words, env, LIBRARY_LIMITS, Workplace::Folder(folder.to_owned()))?).run(b"")?;
            if !execution.succeeded() {
                return Err(BuildError::Unavailable(format!(
                    "the libraries for {name} could not be built: {}",
                    complaint(&execution, None)
                )));
            }
            Ok(cache::put(folder, "stdout", execution.stdout)?)
        };
        let build = || self.cache()?.entry(Digest::of([toolchain.identity.as_ref(), b"libraries"]), fill);
        self.findings[name].libraries.get_or_init(build).clone()
    }

    fn spec(
        &self,
        command: &[String],
        language: &Language,
        values: &Placeholders,
        readable: &[PathBuf],
        limits: Limits,
        workplace: Workplace,
    ) -> Result<Spec, BuildError> {
        let mut env = variables(&language.env, values);
        env.push(("LC_ALL".into(), "C.UTF-8".into()));
        let mut spec = trusted(values.expand_all(command), env.clone(), limits, workplace)?;
        if let Some(protections) = self.protections {
            let readable = [&sandbox::system_paths(), readable].concat();
            for open in readable.iter().filter_map(|path| path.canonicalize().ok()) {
                if let Some(exposed) = self.private.iter().find(|private| private.starts_with(&open)) {
                    let (exposed, open) = (shown(exposed), shown(&open));
                    return Err(BuildError::Unavailable(format!(
                        "{exposed} lies in {open}, which programs must be able to read; move it elsewhere"
                    )));
                }
            }
            if !language.env.contains_key("PATH") {
                env.push(("PATH".into(), "/usr/local/bin:/usr/bin:/bin".into()));
            }
            (spec.env, spec.confinement) = (env, Some(Confinement { protections, readable }));
        }
        Ok(spec)
    }
}

type Variables = Vec<(OsString, OsString)>;

fn variables(templates: &BTreeMap<String, String>, values: &Placeholders) -> Variables {
    templates.iter().map(|(name, value)| (name.into(), values.expand(value).concat().into())).collect()
}

/// A command with limits only, and with the user's environment under `extra`.
fn trusted(words: Vec<String>, extra: Variables, limits: Limits, workplace: Workplace) -> Result<Spec, BuildError> {
    let mut argv: Vec<OsString> = words.into_iter().map(Into::into).collect();
    if let Some(program) = argv.first_mut().filter(|program| !program.as_encoded_bytes().contains(&b'/')) {
        let not_found = |_| {
            BuildError::Unavailable(format!(
                "{} was not found on the PATH; for a file here, start with ./",
                program.display()
            ))
        };
        *program = which::which(&*program).map_err(not_found)?.into();
    }
    let env = std::env::vars_os().chain(extra).collect::<BTreeMap<_, _>>().into_iter().collect();
    Ok(Spec { argv, env, limits, workplace, confinement: None })
}

/// Text that a tool printed, without the build folder in its paths.
pub fn without_folder(printed: &[u8], folder: Option<&Path>, limit: usize) -> String {
    let text = excerpt(printed, limit * 2).replace("\\t", "    ");
    let text = folder.map_or_else(|| text.clone(), |folder| text.replace(&format!("{}/", folder.display()), ""));
    crate::text::clip(text.trim_end(), limit).into_owned()
}

/// Why a compiler or another tool failed.
fn complaint(execution: &Execution, folder: Option<&Path>) -> String {
    let printed = without_folder(&[&execution.stderr[..], &execution.stdout].concat(), folder, MAX_MESSAGE_CHARS);
    match execution.breach {
        Some(breach) => {
            format!("it was stopped at its limit on {}\n{printed}", breach.resource()).trim_end().to_owned()
        }
        None if printed.is_empty() => format!("it {}", execution.end),
        None => printed,
    }
}
