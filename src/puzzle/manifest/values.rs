//! Values that several of the files, and the flags, have in common.

use crate::base::limits::{Limits, Mib, Millis};
use crate::record::Scoring;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Error, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use std::fmt::{self, Display};
use std::marker::PhantomData;
use std::num::NonZeroU32;
use std::str::FromStr;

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

#[derive(Clone, Copy, Debug, Default, Deserialize)]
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

    /// These limits, with those of `default` where there are none.
    pub fn over(&self, default: Limits) -> Limits {
        let size = |own: Option<NonZeroU32>, usual| own.map_or(usual, |own| Mib(own.get()));
        Limits {
            time_ms: self.time.map_or(default.time_ms, |time| time.0),
            memory_mib: size(self.memory, default.memory_mib),
            output_mib: size(self.output, default.output_mib),
            processes: self.processes.map_or(default.processes, NonZeroU32::get),
            scratch_mib: size(self.scratch, default.scratch_mib),
        }
    }
}

/// One value, a list or a table, in a file that allows more than one of those for a key.
pub enum Shaped<L, M> {
    /// A number or a boolean is written out as text.
    Text(String),
    List(L),
    Table(M),
}

impl<'de, L: Deserialize<'de>, M: Deserialize<'de>> Deserialize<'de> for Shaped<L, M> {
    // Unlike an untagged enum, this lets `[float_tolerance, 1e-6]` be a list of texts, and keeps
    // the line of an error inside.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ShapeVisitor(PhantomData))
    }
}

struct ShapeVisitor<L, M>(PhantomData<(L, M)>);

impl<'de, L: Deserialize<'de>, M: Deserialize<'de>> Visitor<'de> for ShapeVisitor<L, M> {
    type Value = Shaped<L, M>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Self::Value, E> {
        Ok(Shaped::Text(text.to_owned()))
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<Self::Value, E> {
        Ok(Shaped::Text(value.to_string()))
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<Self::Value, E> {
        Ok(Shaped::Text(value.to_string()))
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<Self::Value, E> {
        Ok(Shaped::Text(value.to_string()))
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<Self::Value, E> {
        Ok(Shaped::Text(format!("{value:?}")))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
        L::deserialize(SeqAccessDeserializer::new(list)).map(Shaped::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Self::Value, A::Error> {
        M::deserialize(MapAccessDeserializer::new(table)).map(Shaped::Table)
    }
}

#[derive(Clone, Debug)]
pub struct Scalar(pub String);

impl<'de> Deserialize<'de> for Scalar {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Shaped::<String, String>::deserialize(deserializer)? {
            Shaped::Text(text) | Shaped::List(text) | Shaped::Table(text) => Ok(Self(text)),
        }
    }
}

/// A list of texts. One text alone is a list of one.
#[derive(Clone, Debug, Default, Serialize)]
pub struct OneOrMany(pub Vec<String>);

impl OneOrMany {
    pub(super) fn words(&self) -> Vec<String> {
        words(&self.0.join(" "))
    }
}

/// Splits a text at whitespace, as the legacy format's flags are.
pub fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(String::from).collect()
}

impl<'de> Deserialize<'de> for OneOrMany {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let texts = match Shaped::<Vec<Scalar>, String>::deserialize(deserializer)? {
            Shaped::Text(text) | Shaped::Table(text) => vec![text],
            Shaped::List(list) => list.into_iter().map(|Scalar(text)| text).collect(),
        };
        Ok(Self(texts))
    }
}

/// How a group's points follow from its cases.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Aggregation {
    Sum,
    #[serde(alias = "pass-fail")]
    All,
    Min,
}

impl From<Aggregation> for Scoring {
    fn from(aggregation: Aggregation) -> Self {
        match aggregation {
            Aggregation::Sum => Self::Sum,
            Aggregation::All => Self::All,
            Aggregation::Min => Self::Min,
        }
    }
}

/// A finite number that is not negative, such as a group's points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Amount(pub f64);

impl FromStr for Amount {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const MOST: f64 = 1e15;
        match crate::base::compare::number(text.as_bytes()) {
            Some(amount @ 0.0..=MOST) => Ok(Self(amount)),
            _ => Err("give a number from 0 to 1e15"),
        }
    }
}

/// A number, with or without quotes.
pub fn number<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    let Some(Scalar(text)) = Option::deserialize(deserializer)? else {
        return Ok(None);
    };
    let parsed = text.trim().parse().map(Some);
    let shown = match text.trim() {
        "" => "an empty value",
        value => value,
    };
    parsed.map_err(|error| match text.replace(',', ".").trim().parse::<T>() {
        Ok(_) => D::Error::custom(format!("{shown} has a comma, expected a decimal point")),
        Err(_) => D::Error::custom(format!("cannot use {shown}: {error}")),
    })
}

/// One of an enum's values, in any letter case.
pub fn choice<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    let text = String::deserialize(deserializer)?.trim().to_lowercase();
    let parsed = T::deserialize(text.into_deserializer()).map(Some);
    parsed.map_err(|error: serde::de::value::Error| {
        D::Error::custom(error.to_string().replace("`, `", ", "))
    })
}
