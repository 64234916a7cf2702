//! `tilejudge.toml`.

use super::console;
use crate::build::Languages;
use crate::compare::Comparison;
use crate::files::{self, shown};
use crate::limits::{Limits, Mib, Millis};
use crate::record::ExitCodes;
use anyhow::Context;
use clap::ValueEnum;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use std::fmt::Display;
use std::num::{NonZeroU16, NonZeroU32};
use std::path::{Path, PathBuf};
use std::str::FromStr;

const FORMAT: i64 = 1;
const FILE_NAME: &str = "tilejudge.toml";

/// A time limit, as users write it.
#[derive(Clone, Copy, Debug)]
pub struct Seconds(pub Millis);

impl FromStr for Seconds {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse::<f64>() {
            Ok(seconds @ 0.001..=86_400.0) => Ok(Self(Millis((seconds * 1000.0).round() as u32))),
            _ => Err("give a number of seconds from 0.001 to 86400"),
        }
    }
}

/// The `[limits]` table.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LimitsTable {
    #[serde(deserialize_with = "number")]
    pub time: Option<Seconds>,
    #[serde(deserialize_with = "number")]
    pub memory: Option<NonZeroU32>,
    #[serde(deserialize_with = "number")]
    pub output: Option<NonZeroU32>,
    #[serde(deserialize_with = "number")]
    pub processes: Option<NonZeroU32>,
    #[serde(deserialize_with = "number")]
    pub scratch: Option<NonZeroU32>,
}

impl LimitsTable {
    /// These limits, with those of `below` where there are none.
    pub fn or(&self, below: &Self) -> Self {
        Self {
            time: self.time.or(below.time),
            memory: self.memory.or(below.memory),
            output: self.output.or(below.output),
            processes: self.processes.or(below.processes),
            scratch: self.scratch.or(below.scratch),
        }
    }

    /// These limits, with the defaults where there are none.
    pub fn resolve(&self) -> Limits {
        let default = Limits::default();
        let size =
            |given: Option<NonZeroU32>, default| given.map_or(default, |size| Mib(size.get()));
        Limits {
            time_ms: self.time.map_or(default.time_ms, |time| time.0),
            memory_mib: size(self.memory, default.memory_mib),
            output_mib: size(self.output, default.output_mib),
            processes: self.processes.map_or(default.processes, NonZeroU32::get),
            scratch_mib: size(self.scratch, default.scratch_mib),
        }
    }
}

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
    #[serde(deserialize_with = "number")]
    pub jobs: Option<NonZeroU16>,
    pub limits: LimitsTable,
    languages: toml::Table,
    #[serde(skip)]
    path: PathBuf,
}

/// A number, with or without quotes.
fn number<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    let text = match toml::Value::deserialize(deserializer)? {
        toml::Value::String(text) => text,
        other => other.to_string(),
    };
    text.trim()
        .parse()
        .map(Some)
        .map_err(|error| D::Error::custom(format!("cannot use {text}: {error}")))
}

/// One of a flag's values, in any letter case.
fn choice<'de, D: Deserializer<'de>, T: ValueEnum>(deserializer: D) -> Result<Option<T>, D::Error> {
    let text = String::deserialize(deserializer)?;
    T::from_str(text.trim(), true).map(Some).map_err(|_| {
        let values = T::value_variants().iter().filter_map(T::to_possible_value);
        let names: Vec<_> = values.map(|value| value.get_name().to_owned()).collect();
        D::Error::custom(format!("`{text}` is none of {}", names.join(", ")))
    })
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
        match submissions.map_or(Place::Apart, Place::of_current_folder) {
            Place::Apart => Self::read(path),
            Place::Beside => {
                let mut config = Self::read(path)?;
                if !std::mem::take(&mut config.languages).is_empty() {
                    distrust("lies beside the submission, so its languages are not trusted");
                }
                Ok(config)
            }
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
