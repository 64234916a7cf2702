//! `tilejudge.toml`.

use crate::compare::Comparison;
use crate::files::{self, shown};
use crate::record::{Mib, Millis};
use anyhow::Context;
use serde::Deserialize;
use std::num::{NonZeroU16, NonZeroU32};
use std::path::Path;

const FORMAT: i64 = 1;
const FILE_NAME: &str = "tilejudge.toml";

/// A time limit, as users write it.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f64")]
pub struct Seconds(pub Millis);

impl TryFrom<f64> for Seconds {
    type Error = &'static str;

    fn try_from(seconds: f64) -> Result<Self, Self::Error> {
        let in_range = (0.001..=86_400.0).contains(&seconds);
        in_range
            .then(|| Self(Millis((seconds * 1000.0).round() as u32)))
            .ok_or("give a number of seconds from 0.001 to 86400")
    }
}

impl std::str::FromStr for Seconds {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().unwrap_or(f64::NAN).try_into()
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LimitsTable {
    pub time: Option<Seconds>,
    pub memory: Option<NonZeroU32>,
    pub output: Option<NonZeroU32>,
    pub processes: Option<NonZeroU32>,
    pub scratch: Option<NonZeroU32>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    #[serde(rename = "format")]
    _format: Option<i64>,
    pub compare: Option<Comparison>,
    pub jobs: Option<NonZeroU16>,
    pub limits: LimitsTable,
    pub languages: toml::Table,
}

impl Config {
    /// Reads `given`, or else `tilejudge.toml` in the current folder if there is one.
    pub fn load(given: Option<&Path>, submissions: Option<&Path>) -> anyhow::Result<Self> {
        let path = given.unwrap_or(Path::new(FILE_NAME));
        if given.is_none() && !path.exists() {
            return Ok(Self::default());
        }
        // It can name commands that run outside the sandbox.
        let here = std::env::current_dir().and_then(std::fs::canonicalize).unwrap_or_default();
        if given.is_none()
            && submissions.and_then(|folder| folder.canonicalize().ok()).is_some_and(|folder| here.starts_with(folder))
        {
            super::console::warn(
                "tilejudge.toml lies among the submissions, so it is not trusted; if it is yours, pass --config tilejudge.toml",
            );
            return Ok(Self::default());
        }
        let bytes = files::read(path, Mib(1))?;
        Self::parse(&crate::text::decode(&bytes)?.text).with_context(|| format!("cannot use {}", shown(path)))
    }

    fn parse(text: &str) -> anyhow::Result<Self> {
        if let Some(format) = text.parse::<toml::Table>()?.get("format").and_then(toml::Value::as_integer) {
            anyhow::ensure!(
                format == FORMAT,
                "it has format {format}, and this tilejudge reads format {FORMAT}; upgrade tilejudge"
            );
        }
        Ok(toml::from_str(text)?)
    }
}
