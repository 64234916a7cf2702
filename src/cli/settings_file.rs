//! `tilejudge.toml`: the user's own, with that of `--config` or of the current folder laid over it.

use crate::base::compare::Comparison;
use crate::base::files::{self, lies_in, real_folder, shown};
use crate::base::limits::Mib;
use crate::base::text::{Diagnostic, decode};
use crate::commands::{Config, Console};
use crate::puzzle::manifest::{Document, LimitsTable, choice, number};
use crate::record::{ExitCodes, HouseRules, UnknownFormat};
use anyhow::{Context, anyhow, bail, ensure};
use etcetera::BaseStrategy;
use serde::Deserialize;
use std::num::NonZeroU16;
use std::path::{Path, PathBuf};

const FORMAT: i64 = 1;
const FILE_NAME: &str = "tilejudge.toml";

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

/// Lays the user's own file over `config`, and then `given` or else the one in the current folder.
pub fn apply(
    config: &mut Config,
    given: Option<&Path>,
    console: &dyn Console,
) -> anyhow::Result<()> {
    let own_folder = users_folder();
    if let Some(folder) = &own_folder
        && let Some(path) = file_in(folder)?
    {
        File::read(&path)?.lay_over(config, &path);
    }
    if let Some(path) = given {
        File::read(path)?.lay_over(config, path);
        return Ok(());
    }
    let here = Path::new("");
    let is_own = (own_folder.as_ref()).is_some_and(|own| real_folder(own) == real_folder(here));
    let Some(path) = file_in(here)?.filter(|_| !is_own) else {
        return Ok(());
    };
    let file = File::read(&path)?;
    let own_folder = own_folder.unwrap_or("~/.config/tilejudge".into());
    // Whoever wrote this folder need not be the user.
    ensure!(
        file.languages.is_empty(),
        "{FILE_NAME} in this folder has [languages], which can run commands outside the sandbox. \
         If you wrote it, move that part to {}, or pass --config {FILE_NAME}. If not, run \
         tilejudge from another folder",
        shown(&own_folder.join(FILE_NAME))
    );
    let class = config.submissions();
    if class.is_some_and(|class| lies_in(here, class)) {
        console.warn(&format!(
            "{FILE_NAME} lies among the submissions, so it is not trusted; if it is yours, pass \
             --config {FILE_NAME}"
        ));
    } else {
        file.lay_over(config, &path);
        config.has_found_settings = true;
    }
    Ok(())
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

    fn lay_over(self, config: &mut Config, path: &Path) {
        tracing::debug!("reading the settings in {}", shown(path));
        let defaults = &mut config.defaults;
        defaults.compare = self.compare.or(defaults.compare);
        defaults.limits = self.limits.or(&defaults.limits);
        let settings = &mut config.settings;
        settings.exit_code = self.exit_code.unwrap_or(settings.exit_code);
        settings.house_rules = self.house_rules.unwrap_or(settings.house_rules);
        settings.cold = self.cold.unwrap_or(settings.cold);
        config.jobs = self.jobs.or(config.jobs);
        if !self.languages.is_empty() {
            config.language_changes.extend(self.languages);
            config.language_files.push(path.to_owned());
        }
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
