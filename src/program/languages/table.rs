//! The table of languages: the embedded one, with the user's changes laid over it.

use super::{Host, Source, source_extension};
use crate::base::digest::Digest;
use crate::base::files::NamedFile;
use crate::puzzle::manifest::OneOrMany;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;
use toml::{Table, Value};

/// Raise this when the same table starts to build or run a program differently, so that stored
/// results are not reused.
const RECIPE_VERSION: &str = "3";

/// The language of a puzzle's own program that has a `build` or a `run` script.
pub const SCRIPTS: &str = "build-and-run";
/// Users may have defined these before they were built in. Such a definition stands by itself.
const ONCE_THE_USERS_OWN: [&str; 3] = ["kotlin", "lua", "perl"];

/// The keys that only save time, each with the keys that it was made for.
const SHORTCUTS: [(&str, &[&str]); 2] =
    [("warm", &["run", "files"]), ("precompiled", &["compile"])];
/// The value that switches one of them off.
const OFF: Value = Value::Boolean(false);

type Texts = BTreeMap<String, String>;

/// How programs in one language are built and run. `docs/languages.md` explains each key.
#[derive(Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Language {
    pub extensions: Vec<String>,
    pub run: Vec<String>,
    #[serde(default)]
    pub compile: Vec<Vec<String>>,
    pub source: Option<String>,
    pub install: Option<String>,
    #[serde(default)]
    pub tools: BTreeMap<String, Tool>,
    #[serde(default)]
    pub newest: BTreeMap<String, OneOrMany>,
    #[serde(default)]
    pub every: Texts,
    #[serde(default)]
    pub reads: Vec<String>,
    #[serde(default)]
    pub files: Texts,
    #[serde(default)]
    pub env: Texts,
    #[serde(default)]
    pub faster: Vec<String>,
    #[serde(default)]
    pub lenient: Vec<String>,
    pub out_of_memory: Option<String>,
    pub no_exit_code: Option<String>,
    #[serde(default)]
    pub declares_encoding: bool,
    pub empty_program: Option<String>,
    #[serde(default)]
    pub version: Vec<String>,
    pub codingame: Option<String>,
    #[serde(default)]
    pub features: BTreeMap<String, Feature>,
    pub libraries: Option<Libraries>,
    pub modules: Option<Modules>,
    pub edition: Option<String>,
    pub parts: Option<Parts>,
    pub traceback: Option<Traceback>,
    sanitizer: Option<Sanitizer>,
    /// This and the next change no verdict, so they are no part of the fingerprint.
    #[serde(skip_serializing)]
    pub warm: Option<Warm>,
    #[serde(skip_serializing)]
    pub precompiled: Option<Precompiled>,
}

/// Work that the compiler would repeat for each source, done once.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Precompiled {
    /// It is only for programs of one file whose code starts with this.
    pub starts_with: Option<String>,
    pub files: Texts,
    pub build: Vec<String>,
    /// They go after the first word of the first command of `compile`.
    pub args: Vec<String>,
}

/// How programs are started warm.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Warm {
    pub host: Host,
    /// They go before the last word of `run`, and make it start the host.
    pub args: Vec<String>,
}

/// How to make a build that stops at undefined behaviour, and says where.
#[derive(Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Sanitizer {
    /// They take the place of `{faster}`. With none, the language has no such build.
    pub args: Vec<String>,
    /// Words of the compile command that are left out.
    pub without: Vec<String>,
    /// The flags of the warnings that are shown.
    pub warnings: Vec<String>,
    pub env: Texts,
    /// A program that the build must stop.
    pub test: String,
    pub install: String,
}

/// How a crash is told on stderr.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Traceback {
    /// Its first line has one of these texts.
    pub starts: Vec<String>,
    #[serde(default)]
    pub frames: Frames,
}

/// The order of a traceback's lines.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Frames {
    #[default]
    InnermostFirst,
    InnermostLast,
}

/// The rules by which one file of a program uses another.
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

/// How a program's own libraries are built, each before whatever uses it.
#[derive(Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Parts {
    pub compile: Vec<Vec<String>>,
    /// What each part that is built adds to `{library_args}`.
    pub args: Vec<String>,
}

/// A program of the toolchain.
#[derive(Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Tool {
    pub names: Vec<String>,
    /// Arguments that make a shim print where the real program is.
    #[serde(default)]
    pub locate: Vec<String>,
    pub suffix: Option<String>,
}

/// A library that CodinGame has, and that this machine may lack.
#[derive(Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Feature {
    /// A program that succeeds only where the library is installed.
    pub test: String,
    /// Texts that show that a failure may be for want of it: on stderr, in the compiler's
    /// message, or in the source of a program that crashed.
    pub symptoms: Vec<String>,
    pub install: String,
    /// Texts that show that a source needs `args`.
    #[serde(default)]
    pub when: Vec<String>,
    /// Further values for `{library_args}`.
    #[serde(default)]
    pub args: Vec<String>,
}

/// Trusted code that is built once, for all programs.
#[derive(Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Libraries {
    /// Texts that show that a source needs them. With none, every source does.
    #[serde(default)]
    when: Vec<String>,
    #[serde(default)]
    pub files: Texts,
    pub build: Vec<String>,
    #[serde(default)]
    pub env: Texts,
    args: Vec<String>,
    /// For a source that does not compile with `args`.
    other_args: Option<Vec<String>>,
}

impl Libraries {
    /// Whether the source mentions one of the libraries, or all sources need them.
    pub fn are_needed_by(&self, source: &Source) -> bool {
        self.when.is_empty() || source.mentions(&self.when)
    }

    /// The compiler's arguments, in the order in which they are tried.
    pub fn choices(&self) -> impl Iterator<Item = &Vec<String>> {
        std::iter::once(&self.args).chain(&self.other_args)
    }
}

impl Language {
    /// A hash of the whole table, for the keys of builds and of stored results.
    pub fn fingerprint(&self) -> Digest {
        let table = serde_json::to_string(self).expect("a table of texts can be written");
        Digest::of([RECIPE_VERSION, &table])
    }

    /// Its sanitizers, unless it has none or the user has switched them off.
    pub fn sanitizer(&self) -> Option<&Sanitizer> {
        self.sanitizer.as_ref().filter(|one| !one.args.is_empty())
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

    fn has_empty_command(&self) -> bool {
        let builds_nothing = self
            .libraries
            .as_ref()
            .is_some_and(|libraries| libraries.build.is_empty());
        let of_parts = self.parts.iter().flat_map(|parts| &parts.compile);
        let mut compile = self.compile.iter().chain(of_parts);
        let precompiles_nothing = self.precompiled.iter().any(|one| one.build.is_empty());
        self.run.is_empty() || precompiles_nothing || compile.any(Vec::is_empty) || builds_nothing
    }
}

/// A language's name, and what is wrong with its table.
#[derive(Debug, thiserror::Error)]
#[error("language `{0}`: {1}")]
pub struct LanguageError(String, String);

/// Every language, by name and by extension.
pub struct Languages {
    table: BTreeMap<String, Language>,
    by_extension: BTreeMap<String, String>,
}

/// Tables are merged key by key; any other value replaces the one below.
fn overlay(base: &mut Table, changes: Table) {
    for (key, change) in changes {
        match (base.get_mut(&key), change) {
            (Some(Value::Table(base)), Value::Table(change)) => overlay(base, change),
            (_, change) => drop(base.insert(key, change)),
        }
    }
}

/// A language's own keys, laid over those of the languages that it is `like`.
fn with_inherited_keys(name: &str, all: &Table) -> Result<Table, &'static str> {
    let mut chain = Vec::new();
    let mut next = Some(name.to_owned());
    while let Some(name) = next {
        if chain.len() == all.len() {
            return Err("`like` leads round in a circle");
        }
        let entry = all.get(&name).ok_or("`like` names no language")?;
        let mut keys = entry.as_table().ok_or("it must be a table")?.clone();
        next = match keys.remove("like") {
            Some(Value::String(like)) => Some(like),
            Some(_) => return Err("`like` names no language"),
            None => None,
        };
        chain.push(keys);
    }
    let mut merged = Table::new();
    for keys in chain.into_iter().rev() {
        overlay(&mut merged, keys);
    }
    Ok(merged)
}

/// Switches off each shortcut that was made for a key which the user has changed.
fn drop_stale_shortcuts(changes: &mut Table) {
    let tables = changes
        .iter_mut()
        .filter_map(|(_, keys)| keys.as_table_mut());
    for keys in tables {
        for (shortcut, made_for) in SHORTCUTS {
            if made_for.iter().any(|&key| keys.contains_key(key)) {
                keys.entry(shortcut).or_insert(OFF);
            }
        }
    }
}

impl Languages {
    /// The built-in languages, with `changes` from the user's `[languages]` table.
    pub fn new(mut changes: Table) -> Result<Self, LanguageError> {
        let mut all: Table = include_str!("languages.toml")
            .parse()
            .expect("the embedded table is valid TOML");
        let changed: Vec<_> = changes.keys().cloned().collect();
        for name in ONCE_THE_USERS_OWN {
            let has = |key| {
                changes
                    .get(name)
                    .is_some_and(|keys| keys.get(key).is_some())
            };
            if has("like") || (has("extensions") && has("run")) {
                all.remove(name);
            }
        }
        drop_stale_shortcuts(&mut changes);
        overlay(&mut all, changes);
        let mut table = BTreeMap::new();
        for name in all.keys() {
            let invalid =
                |reason: &str| LanguageError(name.clone(), reason.trim().replace('\n', " "));
            let mut keys = with_inherited_keys(name, &all).map_err(invalid)?;
            for (shortcut, _) in SHORTCUTS {
                if keys.get(shortcut) == Some(&OFF) {
                    keys.remove(shortcut);
                }
            }
            let language: Language = keys
                .try_into()
                .map_err(|error| invalid(&error.to_string()))?;
            if language.has_empty_command() {
                return Err(invalid("a command is empty"));
            }
            table.insert(name.clone(), language);
        }
        // The user's languages come last, so that they win an extension.
        let names = table
            .keys()
            .filter(|name| !changed.contains(name))
            .chain(&changed);
        let claims = names.flat_map(|name| {
            table[name]
                .extensions
                .iter()
                .map(move |claimed| (claimed.trim_start_matches('.').to_lowercase(), name.clone()))
        });
        Ok(Self {
            by_extension: claims.collect(),
            table,
        })
    }

    /// `name` must have come from this table.
    pub fn get(&self, name: &str) -> &Language {
        &self.table[name]
    }

    /// The name of the language whose files end in `extension`.
    pub fn for_extension(&self, extension: &str) -> Option<&str> {
        self.by_extension.get(extension).map(String::as_str)
    }

    /// The name of the language of a file, by its extension in any letter case.
    pub fn for_file(&self, path: impl AsRef<Path>) -> Option<&str> {
        self.for_extension(&source_extension(path.as_ref()))
    }

    /// An extension of the language whose interpreter a script's `#!` line names.
    pub fn extension_for_script(&self, script: &[u8]) -> Option<&str> {
        let line = script
            .strip_prefix(b"#!")?
            .split(|&byte| byte == b'\n')
            .next()?;
        let mut words = str::from_utf8(line).ok()?.split(['/', ' ', '\r']);
        let of_word = |word: &str| {
            let runs_it = |(name, language): &(&String, &Language)| {
                let mut tools = language.tools.values().flat_map(|tool| &tool.names);
                !language.takes_flags() && (*name == word || tools.any(|tool| tool == word))
            };
            let by_tool = self.table.iter().find(runs_it).map(|(name, _)| &**name);
            by_tool.or(self.for_extension(word).filter(|_| word == "sh"))
        };
        Some(self.get(words.find_map(of_word)?).extensions.first()?)
    }

    /// The names of all the languages.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.table.keys().map(String::as_str)
    }
}
