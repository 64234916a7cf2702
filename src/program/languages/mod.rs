//! The languages. To add one, give it a table in `languages.toml`: it needs no code.

mod placeholders;
mod table;
mod toolchain;

pub use placeholders::Placeholders;
pub use table::{Frames, Language, Modules, Sanitizer, Texts, Traceback, source_extension};
pub use toolchain::{MissingTool, Toolchain, on_path};

use std::collections::BTreeMap;
use std::path::Path;
use toml::{Table, Value};

/// The language of a puzzle's own program that has a `build` or a `run` script.
pub const SCRIPTS: &str = "build-and-run";

/// The keys that only save time, each with the keys that it was made for.
const SHORTCUTS: [(&str, &[&str]); 2] =
    [("warm", &["run", "files"]), ("precompiled", &["compile"])];
/// The value that switches one of them off.
const OFF: Value = Value::Boolean(false);

/// Every language, by name and by extension.
pub struct Languages {
    by_name: BTreeMap<String, Language>,
    by_extension: BTreeMap<String, String>,
}

/// A language's name, and what is wrong with its table.
#[derive(Debug, thiserror::Error)]
#[error("language `{0}`: {1}")]
pub struct LanguageError(String, Flaw);

#[derive(Debug, thiserror::Error)]
enum Flaw {
    #[error("it must be a table")]
    NoTable,
    #[error("`like` names no language")]
    UnknownLike,
    #[error("`like` leads round in a circle")]
    CircularLike,
    #[error("it needs `extensions` and `run`")]
    Incomplete,
    #[error("a command is empty")]
    EmptyCommand,
    #[error("{}", .0.to_string().trim().replace('\n', " "))]
    BadKey(Box<toml::de::Error>),
}

impl Languages {
    /// The built-in languages, with `changes` from the user's `[languages]` table.
    pub fn new(mut changes: Table) -> Result<Self, LanguageError> {
        let mut all: Table =
            (include_str!("languages.toml").parse()).expect("the embedded table is valid TOML");
        let changed: Vec<_> = changes.keys().cloned().collect();
        for keys in changes.iter_mut().filter_map(|one| one.1.as_table_mut()) {
            // A stored table may have this key, whose flags were always optional.
            keys.remove("faster");
            for (shortcut, made_for) in SHORTCUTS {
                if made_for.iter().any(|&key| keys.contains_key(key)) {
                    keys.entry(shortcut).or_insert(OFF);
                }
            }
        }
        overlay(&mut all, changes);
        let (mut by_name, mut by_extension) = (BTreeMap::new(), BTreeMap::new());
        // The user's languages come last, so that they win an extension.
        let unchanged = all.keys().filter(|name| !changed.contains(name));
        for name in unchanged.chain(&changed) {
            let language = read(name, &all).map_err(|flaw| LanguageError(name.clone(), flaw))?;
            for claimed in &language.extensions {
                by_extension.insert(claimed.trim_start_matches('.').to_lowercase(), name.clone());
            }
            by_name.insert(name.clone(), language);
        }
        Ok(Self {
            by_name,
            by_extension,
        })
    }

    /// `name` must have come from this table.
    pub fn get(&self, name: &str) -> &Language {
        &self.by_name[name]
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.by_name.keys().map(String::as_str)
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
        let line = script.split(|&byte| byte == b'\n').next()?;
        let line = str::from_utf8(line).ok()?.strip_prefix("#!")?;
        let language = line.split(['/', ' ', '\r']).find_map(|word| {
            let by_tool = self.by_name.values().find(|language| {
                let mut tools = language.tools.values().flat_map(|tool| &tool.names);
                !language.takes_flags() && (language.name == word || tools.any(|one| one == word))
            });
            let shell = self.for_extension(word).filter(|_| word == "sh");
            by_tool.or(shell.map(|name| self.get(name)))
        })?;
        Some(language.extensions.first()?)
    }
}

/// Reads a language's own keys, laid over those of the languages that it is `like`.
fn read(name: &str, all: &Table) -> Result<Language, Flaw> {
    let mut keys = inherited_keys(name, all, all.len())?;
    keys.retain(|key, value| *value != OFF || SHORTCUTS.iter().all(|one| one.0 != key));
    let is_complete = keys.contains_key("extensions") && keys.contains_key("run");
    let mut language: Language =
        (keys.try_into()).map_err(|error| Flaw::BadKey(Box::new(error)))?;
    language.name = name.to_owned();
    language.sanitizer.take_if(|one| one.args.is_empty());
    if !is_complete {
        Err(Flaw::Incomplete)
    } else if language.commands().any(Vec::is_empty) {
        Err(Flaw::EmptyCommand)
    } else {
        Ok(language)
    }
}

fn inherited_keys(name: &str, all: &Table, steps_left: usize) -> Result<Table, Flaw> {
    let own = all.get(name).ok_or(Flaw::UnknownLike)?;
    let mut own = own.as_table().ok_or(Flaw::NoTable)?.clone();
    let mut keys = match own.remove("like") {
        None => return Ok(own),
        Some(_) if steps_left == 0 => return Err(Flaw::CircularLike),
        Some(like) => inherited_keys(like.as_str().unwrap_or_default(), all, steps_left - 1)?,
    };
    overlay(&mut keys, own);
    Ok(keys)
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
