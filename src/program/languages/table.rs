//! The keys of a language's table, in `languages.toml` and in `tilejudge.toml` alike.
//!
//! A command is a list of words, which may hold the placeholders of `placeholders.rs`.

use crate::base::digest::Digest;
use crate::base::files::{NamedFile, extension};
use crate::program::warm::Host;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;

/// Raise this when the same table starts to build or run a program differently, so that stored
/// results are not reused.
const RECIPE_VERSION: &str = "4";

/// Files or environment variables, by name.
pub type Texts = BTreeMap<String, String>;

/// How programs in one language are built and run. `like = "NAME"` starts from another's keys.
#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Language {
    #[serde(skip)]
    pub name: String,
    /// Required, as is `run`.
    pub extensions: Vec<String>,
    pub run: Vec<String>,
    /// Commands that run in the build's folder, in order.
    pub compile: Vec<Vec<String>>,
    /// The name that a program of one file is saved under. Default: `main.EXTENSION`.
    pub source: Option<String>,
    /// What to tell the user to install when a tool is missing.
    pub install: Option<String>,
    pub tools: BTreeMap<String, Tool>,
    /// `{NAME}` is the last match of the first of these globs that has any.
    pub newest: BTreeMap<String, Globs>,
    /// A word with `{NAME}` is repeated for each match of this glob.
    pub every: Texts,
    /// Globs of what programs may read, besides each tool and the libraries beside it.
    pub reads: Vec<String>,
    /// Files to put beside the source.
    pub files: Texts,
    pub env: Texts,
    /// The words of `compile` that are left out where a puzzle gives flags.
    pub lenient: Vec<String>,
    /// Text on stderr that turns a crash into `memory_limit`.
    pub out_of_memory: Option<String>,
    /// Words that show that a source has no exit code to judge.
    pub no_exit_code: Option<String>,
    /// A `# coding:` line says how a source is encoded.
    pub declares_encoding: bool,
    /// A program that does nothing, to tell a broken toolchain from a broken program.
    pub empty_program: Option<String>,
    /// A command that prints the toolchain's version.
    pub version: Vec<String>,
    /// The version that CodinGame has.
    pub codingame: Option<String>,
    pub features: BTreeMap<String, Feature>,
    pub libraries: Option<Libraries>,
    pub modules: Option<Modules>,
    /// The value of `{edition}`, unless the program asks for another.
    pub edition: Option<String>,
    pub parts: Option<Parts>,
    pub traceback: Option<Traceback>,
    pub sanitizer: Option<Sanitizer>,
    /// The code that flushes stdout, for the message on a deadlock.
    #[serde(skip_serializing)]
    pub flush: Option<String>,
    /// This and the next only save time, so they are no part of the fingerprint.
    #[serde(skip_serializing)]
    pub warm: Option<Warm>,
    #[serde(skip_serializing)]
    pub precompiled: Option<Precompiled>,
}

/// A program of the toolchain.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Tool {
    /// The names to look for on the `PATH`.
    pub names: Vec<String>,
    /// Arguments that make a shim print where the real program is.
    #[serde(default)]
    pub locate: Vec<String>,
    /// The distribution's own binary is no shim, and so is not asked.
    #[serde(default)]
    pub system_is_real: bool,
    /// It is joined to the path that is printed.
    pub suffix: Option<String>,
}

#[derive(Deserialize, Serialize)]
#[serde(untagged, expecting = "give a glob, or a list of globs")]
pub enum Globs {
    One(String),
    Several(Vec<String>),
}

/// A library that CodinGame has, and that this machine may lack.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Feature {
    /// A program that succeeds only where the library is installed.
    pub test: String,
    /// Texts that show that a failure may be for want of it: on stderr, in the compiler's
    /// message, or in the source of a program that crashed.
    pub symptoms: Vec<String>,
    pub install: String,
    /// A source that has one of these texts gets `args` in `{library_args}`.
    #[serde(default)]
    pub when: Vec<String>,
    #[serde(default)]
    pub args: Vec<String>,
}

/// Trusted code that is built once for all programs, outside the sandbox.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Libraries {
    /// Texts that show that a source needs them. With none, every source does.
    #[serde(default)]
    pub when: Vec<String>,
    #[serde(default)]
    pub files: Texts,
    pub build: Vec<String>,
    #[serde(default)]
    pub env: Texts,
    /// The value of `{library_args}`, and the one to try if a source does not compile with that.
    pub args: Vec<String>,
    pub other_args: Option<Vec<String>>,
}

/// The rules by which one file of a program uses another. They are in `source::project`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Modules {
    C,
    Csharp,
    Go,
    Java,
    Javascript,
    Kotlin,
    Python,
    Rust,
}

/// How a program's own packages or crates are built, each before whatever uses it.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Parts {
    pub compile: Vec<Vec<String>>,
    /// What each part that is built adds to `{library_args}`.
    pub args: Vec<String>,
}

/// How a crash is told on stderr.
#[derive(Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Traceback {
    /// Its first line has one of these texts.
    pub starts: Vec<String>,
    #[serde(default)]
    pub frames: Frames,
}

/// The order of a traceback's lines.
#[derive(Clone, Copy, Default, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Frames {
    #[default]
    InnermostFirst,
    InnermostLast,
}

/// How to make a build that stops at undefined behaviour, and says where.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Sanitizer {
    /// The value of `{sanitizer_args}`. With none, the language has no such build.
    pub args: Vec<String>,
    /// The words of `compile` that are left out.
    pub without: Vec<String>,
    /// The flags of the warnings that are shown.
    pub warnings: Vec<String>,
    pub env: Texts,
    /// A program that the build must stop.
    pub test: String,
    pub install: String,
}

/// How a runtime is started once, for many runs of a program.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Warm {
    pub host: Host,
    /// They go before the last word of `run`, and make it start the host.
    pub args: Vec<String>,
}

/// Work that the compiler would repeat for each source, done once.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Precompiled {
    /// It is only for programs of one file whose code starts with this.
    pub starts_with: Option<String>,
    pub files: Texts,
    pub build: Vec<String>,
    /// They go after the first word of the first command of `compile`.
    pub args: Vec<String>,
}

impl Language {
    /// A hash of the whole table, for the keys of builds and of stored results.
    pub fn fingerprint(&self) -> Digest {
        let table = serde_json::to_string(self).expect("a table of texts can be written");
        Digest::of([RECIPE_VERSION, &table])
    }

    /// Whether a file has one of this language's extensions.
    pub fn takes(&self, file: &NamedFile) -> bool {
        let own = source_extension(file.name.as_ref());
        let mut claimed = self.extensions.iter();
        claimed.any(|claimed| claimed.trim_start_matches('.').eq_ignore_ascii_case(&own))
    }

    /// Whether it has a compiler that a puzzle can give flags to, and not only a check of syntax.
    pub fn takes_flags(&self) -> bool {
        !self.compile.is_empty() && self.run.iter().all(|word| !word.contains("{source}"))
    }

    pub(super) fn commands(&self) -> impl Iterator<Item = &Vec<String>> {
        (self.compile.iter().chain([&self.run]))
            .chain(self.parts.iter().flat_map(|parts| &parts.compile))
            .chain(self.libraries.iter().map(|one| &one.build))
            .chain(self.precompiled.iter().map(|one| &one.build))
    }
}

/// The extension that tells a file's language: in lower case, but `.C` is C++, as it is for gcc.
pub fn source_extension(path: &Path) -> String {
    match path.extension().is_some_and(|own| own == "C") {
        true => "cpp".to_owned(),
        false => extension(path),
    }
}
