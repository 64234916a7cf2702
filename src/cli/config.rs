//! `tilejudge.toml`.

use super::console;
use crate::build::Languages;
use crate::cases::PuzzleFolder;
use crate::compare::Comparison;
use crate::files::{self, shown};
use crate::limits::Mib;
use crate::manifest::{LimitsTable, choice, number};
use crate::record::{ExitCodes, HouseRules};
use anyhow::Context;
use serde::Deserialize;
use std::num::NonZeroU16;
use std::path::{Path, PathBuf};

const FORMAT: i64 = 1;
const FILE_NAME: &str = "tilejudge.toml";

/// The settings of the file, which flags override.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    #[serde(rename = "format")]
    _format: Option<i64>,
    #[serde(deserialize_with = "choice")]
    pub compare: Option<Comparison>,
    #[serde(deserialize_with = "choice")]
    pub exit_code: Option<ExitCodes>,
    #[serde(deserialize_with = "choice")]
    pub house_rules: Option<HouseRules>,
    #[serde(deserialize_with = "number")]
    pub jobs: Option<NonZeroU16>,
    pub cold: bool,
    pub limits: LimitsTable,
    languages: toml::Table,
    #[serde(skip)]
    path: PathBuf,
}

/// Where the current folder, and so its `tilejudge.toml`, lies in relation to the contestants'
/// files.
enum Place {
    Apart,
    /// It holds the one file that is graded, so it may be the teacher's or the contestant's.
    Beside,
    Among,
}

impl Place {
    fn of_current_folder(submissions: &Path) -> Self {
        let is_here = |folder: Option<&Path>| {
            let here = Path::new(".").canonicalize().ok();
            folder.is_some_and(|folder| folder.join(".").canonicalize().ok() == here)
        };
        let (Ok(here), Ok(real)) = (Path::new(".").canonicalize(), submissions.canonicalize())
        else {
            return Self::Apart;
        };
        if here.starts_with(&real) {
            Self::Among
        } else if !real.is_dir() && (is_here(submissions.parent()) || is_here(real.parent())) {
            Self::Beside
        } else {
            Self::Apart
        }
    }
}

impl Config {
    /// Reads `given`, or else `tilejudge.toml` in the current folder if there is one.
    ///
    /// Languages name commands that run outside the sandbox, so they are not taken from what may be
    /// a contestant's file.
    pub fn load(given: Option<&Path>, submissions: Option<&Path>) -> anyhow::Result<Self> {
        if let Some(path) = given {
            return Self::read(path);
        }
        let path = Path::new(FILE_NAME);
        if !path.exists() {
            return Ok(Self::default());
        }
        let distrust = |what: &str| {
            console::warn(&format!(
                "{FILE_NAME} {what}; if it is yours, pass --config {FILE_NAME}"
            ))
        };
        let read_without_languages = |place: &str| {
            let mut config = Self::read(path)?;
            if !std::mem::take(&mut config.languages).is_empty() {
                distrust(&format!("lies {place}, so its languages are not trusted"));
            }
            Ok(config)
        };
        match submissions.map_or(Place::Apart, Place::of_current_folder) {
            // A puzzle may have been downloaded.
            Place::Apart if PuzzleFolder::is_at(Path::new(".")) => {
                read_without_languages("in a puzzle's folder")
            }
            Place::Apart => Self::read(path),
            Place::Beside => read_without_languages("beside the submission"),
            Place::Among => {
                distrust("lies among the submissions, so it is not trusted");
                Ok(Self::default())
            }
        }
    }

    /// The built-in languages, with the file's changes.
    pub fn languages(&self) -> anyhow::Result<Languages> {
        Languages::new(self.languages.clone())
            .with_context(|| format!("cannot use {}", shown(&self.path)))
    }

    fn read(path: &Path) -> anyhow::Result<Self> {
        let config = Self::parse(&files::read(path, Mib(1))?)
            .with_context(|| format!("cannot use {}", shown(path)))?;
        Ok(Self {
            path: path.to_owned(),
            ..config
        })
    }

    fn parse(bytes: &[u8]) -> anyhow::Result<Self> {
        let text = crate::text::decode(bytes)?.text;
        if let Some(format) = text
            .parse::<toml::Table>()?
            .get("format")
            .and_then(toml::Value::as_integer)
        {
            crate::record::UnknownFormat::check(format, FORMAT)?;
        }
        Ok(toml::from_str(&text)?)
    }
}
