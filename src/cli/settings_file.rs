//! `tilejudge.toml`: the user's own, with that of `--config` or of the current folder laid over it.

use super::console;
use crate::base::compare::Comparison;
use crate::base::files::{self, shown};
use crate::base::limits::Mib;
use crate::base::text::{Diagnostic, decode, listed};
use crate::program::build::Languages;
use crate::puzzle::manifest::{Document, LimitsTable, choice, number};
use crate::record::{ExitCodes, HouseRules, UnknownFormat};
use anyhow::{Context, anyhow, bail, ensure};
use etcetera::BaseStrategy;
use serde::Deserialize;
use std::num::NonZeroU16;
use std::path::{Path, PathBuf};

const FORMAT: i64 = 1;
const FILE_NAME: &str = "tilejudge.toml";

/// The settings of the files, which flags override.
#[derive(Debug, Default)]
pub struct Config {
    pub compare: Option<Comparison>,
    pub exit_code: Option<ExitCodes>,
    pub house_rules: Option<HouseRules>,
    pub jobs: Option<NonZeroU16>,
    pub cold: bool,
    pub limits: LimitsTable,
    languages: toml::Table,
    /// The files that `languages` came from.
    language_files: Vec<PathBuf>,
    /// Whether a file was read only because it lies in the current folder.
    has_found_file: bool,
}

/// One file.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: Option<i64>,
    #[serde(deserialize_with = "choice")]
    compare: Option<Comparison>,
    #[serde(deserialize_with = "choice")]
    exit_code: Option<ExitCodes>,
    #[serde(deserialize_with = "choice")]
    house_rules: Option<HouseRules>,
    #[serde(deserialize_with = "number")]
    jobs: Option<NonZeroU16>,
    cold: Option<bool>,
    limits: LimitsTable,
    languages: toml::Table,
}

impl Config {
    /// Reads the user's own file, and then `given` or else the one in the current folder.
    pub fn load(given: Option<&Path>, submissions: Option<&Path>) -> anyhow::Result<Self> {
        let mut config = Self::default();
        let own_folder = users_folder();
        if let Some(folder) = &own_folder
            && let Some(path) = file_in(folder)?
        {
            config.lay_over(File::read(&path)?, &path);
        }
        let here = Path::new("");
        if let Some(path) = given {
            config.lay_over(File::read(path)?, path);
        } else if own_folder
            .as_deref()
            .is_none_or(|own| real(own) != real(here))
            && let Some(path) = file_in(here)?
        {
            let file = File::read(&path)?;
            // Whoever wrote this folder need not be the user.
            ensure!(
                file.languages.is_empty(),
                "{FILE_NAME} in this folder has [languages], which can run commands outside the \
                 sandbox. If you wrote it, move that part to {}, or pass --config {FILE_NAME}. \
                 If not, run tilejudge from another folder",
                shown(
                    &own_folder
                        .unwrap_or("~/.config/tilejudge".into())
                        .join(FILE_NAME)
                )
            );
            if submissions.is_some_and(|submissions| lies_in(here, submissions)) {
                console::warn(&format!(
                    "{FILE_NAME} lies among the submissions, so it is not trusted; \
                     if it is yours, pass --config {FILE_NAME}"
                ));
            } else {
                config.lay_over(file, &path);
                config.has_found_file = true;
            }
        }
        Ok(config)
    }

    /// Fails if the current folder's file was read, and that folder may be a contestant's: it holds
    /// `hand_in`, which is one contestant's work, but not the cases.
    pub fn check_owner(&self, hand_in: &Path, cases: &[PathBuf]) -> anyhow::Result<()> {
        let here = Path::new("");
        let holds_cases = cases.iter().any(|path| lies_in(path, here));
        ensure!(
            !self.has_found_file || holds_cases || !lies_in(hand_in, here),
            "{FILE_NAME} lies with {} and not with the cases, so it may be the contestant's. \
             If it is yours, pass --config {FILE_NAME}. If not, grade from another folder",
            shown(hand_in)
        );
        Ok(())
    }

    /// The built-in languages, with the files' changes.
    pub fn languages(&self) -> anyhow::Result<Languages> {
        let files = || listed(self.language_files.iter().map(|path| shown(path)));
        Languages::new(self.languages.clone()).with_context(|| format!("cannot use {}", files()))
    }

    fn lay_over(&mut self, file: File, path: &Path) {
        self.compare = file.compare.or(self.compare);
        self.exit_code = file.exit_code.or(self.exit_code);
        self.house_rules = file.house_rules.or(self.house_rules);
        self.jobs = file.jobs.or(self.jobs);
        self.cold = file.cold.unwrap_or(self.cold);
        self.limits = file.limits.or(&self.limits);
        if !file.languages.is_empty() {
            self.languages.extend(file.languages);
            self.language_files.push(path.to_owned());
        }
    }
}

impl File {
    fn read(path: &Path) -> anyhow::Result<Self> {
        let unusable = || format!("cannot use {}", shown(path));
        let described = |error: Diagnostic| anyhow!(error.describe(&shown(path)));
        let bytes = files::read(path, Mib(1))?;
        let document = Document(decode(&bytes).with_context(unusable)?.text.into());
        let table: toml::Table = document.toml().map_err(described)?;
        if let Some(format) = table.get("format").and_then(toml::Value::as_integer) {
            UnknownFormat::check(format, FORMAT).with_context(unusable)?;
        }
        document.toml().map_err(described)
    }
}

fn users_folder() -> Option<PathBuf> {
    let folders = etcetera::choose_base_strategy().ok()?;
    // A relative home would lead to the current folder's files.
    Some(folders.config_dir().join("tilejudge")).filter(|folder| folder.is_absolute())
}

/// The folder's settings file, if it has one. A name that is only nearly right is an error, as the
/// settings would be lost without a word.
fn file_in(folder: &Path) -> anyhow::Result<Option<PathBuf>> {
    let path = folder.join(FILE_NAME);
    if path.exists() {
        return Ok(Some(path));
    }
    let entries = std::fs::read_dir(folder.join(".")).into_iter().flatten();
    for name in entries.flatten().map(|entry| entry.file_name()) {
        let lower = name.to_string_lossy().to_lowercase();
        if matches!(lower.strip_prefix(FILE_NAME), Some("" | ".txt" | ".toml")) {
            bail!("rename {} to {FILE_NAME}", shown(&folder.join(name)));
        }
    }
    Ok(None)
}

fn real(path: &Path) -> Option<PathBuf> {
    Path::new(".").join(path).canonicalize().ok()
}

/// Whether `path` is `folder` or lies below it. A symlink lies both where it is and where it leads.
fn lies_in(path: &Path, folder: &Path) -> bool {
    let link = path.parent().filter(|_| path.is_symlink());
    let mut places = [Some(path), link].into_iter().flatten().filter_map(real);
    real(folder).is_some_and(|folder| places.any(|place| place.starts_with(&folder)))
}
