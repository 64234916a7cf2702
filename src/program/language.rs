//! The table of languages: the embedded one, with the user's changes laid over it.

use crate::digest::Digest;
use serde::Deserialize;
use std::collections::BTreeMap;
use toml::{Table, Value};

type Texts = BTreeMap<String, String>;

#[derive(Debug, Deserialize)]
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
    pub newest: Texts,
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
    pub out_of_memory: Option<String>,
    pub empty_program: Option<String>,
    pub libraries: Option<Libraries>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tool {
    pub names: Vec<String>,
    /// Arguments that make a shim print where the real program is.
    #[serde(default)]
    pub locate: Vec<String>,
    pub suffix: Option<String>,
}

/// Trusted code that is built once, for all programs.
#[derive(Debug, Deserialize)]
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
    pub args: Vec<String>,
}

impl Language {
    pub fn fingerprint(&self) -> Digest {
        Digest::of([format!("{self:?}")])
    }
}

#[derive(Debug, thiserror::Error)]
#[error("language `{0}`: {1}")]
pub struct LanguageError(String, String);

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

impl Languages {
    pub fn new(changes: Table) -> Result<Self, LanguageError> {
        let mut all: Table = include_str!("languages.toml").parse().expect("the embedded table is valid TOML");
        let changed: Vec<_> = changes.keys().cloned().collect();
        overlay(&mut all, changes);
        let mut table = BTreeMap::new();
        for (name, entry) in &all {
            let invalid = |reason: &str| LanguageError(name.clone(), reason.trim().replace('\n', " "));
            let mut own = entry.as_table().ok_or_else(|| invalid("it must be a table"))?.clone();
            let mut merged = match own.remove("like") {
                Some(like) => like
                    .as_str()
                    .and_then(|like| all.get(like)?.as_table())
                    .ok_or_else(|| invalid("`like` names no language"))?
                    .clone(),
                None => Table::new(),
            };
            overlay(&mut merged, own);
            let language: Language = merged.try_into().map_err(|error| invalid(&error.to_string()))?;
            let has_empty_command = language
                .compile
                .iter()
                .chain([&language.run])
                .chain(language.libraries.iter().map(|libraries| &libraries.build))
                .any(Vec::is_empty);
            if has_empty_command {
                return Err(invalid("a command is empty"));
            }
            table.insert(name.clone(), language);
        }
        // The user's languages come last, so that they win an extension.
        let names = table.keys().filter(|name| !changed.contains(name)).chain(&changed);
        let claims = names.flat_map(|name| {
            table[name]
                .extensions
                .iter()
                .map(move |claimed| (claimed.trim_start_matches('.').to_lowercase(), name.clone()))
        });
        Ok(Self { by_extension: claims.collect(), table })
    }

    /// `name` must have come from this table.
    pub fn get(&self, name: &str) -> &Language {
        &self.table[name]
    }

    pub fn for_extension(&self, extension: &str) -> Option<&str> {
        self.by_extension.get(extension).map(String::as_str)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.table.keys().map(String::as_str)
    }
}
