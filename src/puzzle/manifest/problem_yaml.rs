//! A Kattis package's `problem.yaml`, in the legacy format or that of 2025-09.

use super::group_yaml::{GradingKeys, Objective};
use super::values::{Scalar, Shaped, words};
use super::{Amount, Document, LimitsTable, OneOrMany, Seconds, number};
use crate::base::limits::{Kib, Millis};
use crate::base::text::Diagnostic;
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::time::Duration;

/// A version of the package format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edition {
    Legacy,
    /// `2023-07`, whose packages may still have the legacy files for groups.
    Draft,
    /// `2025-09`.
    Current,
}

/// What of `problem.yaml` bears on judging.
#[derive(Debug)]
pub struct Problem {
    pub edition: Edition,
    pub is_scoring: bool,
    /// `None` where a program just runs once on the input.
    pub passes: Option<PassRules>,
    /// Legacy only: `validation: custom`.
    pub has_custom_validation: bool,
    /// Legacy only: `validation: custom score`.
    pub validator_scores: bool,
    pub validator_flags: Vec<String>,
    pub grading: GradingKeys,
    pub limits: LimitsTable,
    pub compiler_limits: LimitsTable,
    pub validator_limits: LimitsTable,
    pub timing: Timing,
    pub max_code: Option<Kib>,
    /// Kattis's codes of the languages that are allowed, unless all are.
    pub languages: Option<Vec<String>>,
    pub constants: Constants,
}

/// How the output validator and a contestant's program take turns.
#[derive(Clone, Copy, Debug)]
pub struct PassRules {
    /// The two run at the same time.
    pub are_interactive: bool,
    pub most: u32,
}

impl Default for PassRules {
    /// A single dialogue.
    fn default() -> Self {
        Self {
            are_interactive: true,
            most: 1,
        }
    }
}

/// How the time limit relates to the times of the example submissions.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// The limit is at least this many times what right programs take.
    pub multiplier: f64,
    /// Programs that are too slow take at least this many times the limit.
    pub margin: f64,
    resolution: Millis,
}

impl Timing {
    /// The limit, if the slowest program that must not time out takes `slowest`.
    pub fn limit_for(self, slowest: Millis) -> Millis {
        let steps = f64::from(slowest.0) * self.multiplier / f64::from(self.resolution.0);
        let steps = steps.ceil().max(1.0) as u32;
        Millis(self.resolution.0.saturating_mul(steps)).min(Duration::from_secs(86_400).into())
    }
}

/// The values for `{{name}}` and `{{name.variant}}`.
#[derive(Clone, Debug, Default)]
pub struct Constants(BTreeMap<String, String>);

impl Constants {
    /// The text with each constant's value in its place. What names no constant stays.
    pub fn fill(&self, text: &str) -> String {
        let mut filled = String::with_capacity(text.len());
        let mut rest = text;
        while let Some(at) = rest.find("{{") {
            let inside = &rest[at + 2..];
            let is_in_name = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '.';
            let (name, after) = inside.split_at(inside.find(|c| !is_in_name(c)).unwrap_or(0));
            if let (Some(value), Some(after)) = (self.0.get(name), after.strip_prefix("}}")) {
                filled.extend([&rest[..at], value]);
                rest = after;
            } else {
                filled += &rest[..=at];
                rest = &rest[at + 1..];
            }
        }
        filled + rest
    }
}

/// The keys of both formats. Those that are ignored say nothing about judging.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Keys {
    problem_format_version: Option<Scalar>,
    #[serde(rename = "type")]
    kinds: Option<OneOrMany>,
    limits: Option<LimitKeys>,
    validation: Option<String>,
    validator_flags: Option<String>,
    #[serde(alias = "scoring")]
    grading: Option<GradingKeys>,
    languages: Option<OneOrMany>,
    constants: Option<BTreeMap<String, Constant>>,
    allow_file_writing: IgnoredAny,
    name: IgnoredAny,
    uuid: IgnoredAny,
    version: IgnoredAny,
    author: IgnoredAny,
    credits: IgnoredAny,
    source: IgnoredAny,
    source_url: IgnoredAny,
    license: IgnoredAny,
    rights_owner: IgnoredAny,
    embargo_until: IgnoredAny,
    keywords: IgnoredAny,
}

type Constant = Shaped<String, BTreeMap<String, Scalar>>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct LimitKeys {
    #[serde(deserialize_with = "number")]
    time_limit: Option<Seconds>,
    #[serde(deserialize_with = "number")]
    time_resolution: Option<Seconds>,
    #[serde(deserialize_with = "number")]
    time_multiplier: Option<Amount>,
    #[serde(deserialize_with = "number")]
    time_safety_margin: Option<Amount>,
    time_multipliers: Option<Multipliers>,
    memory: Option<NonZeroU32>,
    output: Option<NonZeroU32>,
    code: Option<NonZeroU32>,
    #[serde(deserialize_with = "number")]
    compilation_time: Option<Seconds>,
    compilation_memory: Option<NonZeroU32>,
    #[serde(deserialize_with = "number")]
    validation_time: Option<Seconds>,
    validation_memory: Option<NonZeroU32>,
    validation_output: Option<NonZeroU32>,
    validation_passes: Option<NonZeroU32>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Multipliers {
    #[serde(deserialize_with = "number")]
    ac_to_time_limit: Option<Amount>,
    #[serde(deserialize_with = "number")]
    time_limit_to_tle: Option<Amount>,
}

const INTERACTIVE: &str = "interactive";
const MULTI_PASS: &str = "multi-pass";
const UNSUPPORTED_FIX: &str = "judge this package with another tool";

impl Problem {
    /// Reads the file, and refuses by name what tilejudge cannot judge.
    pub fn parse(document: &Document) -> Result<Self, Diagnostic> {
        let keys: Keys = document.yaml()?;
        let edition = edition(document, &keys)?;
        let kinds = keys.kinds.unwrap_or_default().words();
        let validation = words(&keys.validation.unwrap_or_default());
        let types = ["pass-fail", "scoring", INTERACTIVE, MULTI_PASS];
        let validations = ["default", "custom", "score", INTERACTIVE, MULTI_PASS];
        check_words(document, "type", &kinds, &types)?;
        check_words(document, "validation", &validation, &validations)?;
        let grading = keys.grading.unwrap_or_default();
        if grading.objective == Some(Objective::Min) {
            let message = "problems in which the lowest score wins are not supported";
            return document.refuse(&["objective"], message, UNSUPPORTED_FIX);
        }
        let has = |words: &[String], word: &str| words.iter().any(|own| own == word);
        let limits = keys.limits.unwrap_or_default();
        let table = |time, memory, output| LimitsTable {
            time,
            memory,
            output,
            ..LimitsTable::default()
        };
        let languages = keys.languages.unwrap_or_default().words();
        let is = |kind| has(&kinds, kind) || has(&validation, kind);
        let passes = PassRules {
            are_interactive: is(INTERACTIVE),
            most: match is(MULTI_PASS) {
                true => limits.validation_passes.map_or(2, NonZeroU32::get),
                false => 1,
            },
        };
        Ok(Self {
            edition,
            is_scoring: has(&kinds, "scoring"),
            passes: (is(INTERACTIVE) || is(MULTI_PASS)).then_some(passes),
            has_custom_validation: has(&validation, "custom"),
            validator_scores: has(&validation, "score"),
            validator_flags: words(&keys.validator_flags.unwrap_or_default()),
            grading,
            limits: table(limits.time_limit, limits.memory, limits.output),
            compiler_limits: table(limits.compilation_time, limits.compilation_memory, None),
            validator_limits: table(
                limits.validation_time,
                limits.validation_memory,
                limits.validation_output,
            ),
            max_code: limits.code.map(|size| Kib(size.get())),
            timing: timing(document, edition, limits)?,
            languages: Some(languages).filter(|codes| !codes.is_empty() && !has(codes, "all")),
            constants: constants(document, keys.constants.unwrap_or_default())?,
        })
    }
}

fn edition(document: &Document, keys: &Keys) -> Result<Edition, Diagnostic> {
    let version = keys.problem_format_version.as_ref();
    let edition = match version.map_or("legacy", |version| &version.0) {
        "legacy" | "legacy-icpc" => Edition::Legacy,
        "2023-07" | "2023-07-draft" => Edition::Draft,
        "2025-09" | "2025-09-draft" => Edition::Current,
        other => {
            let message = &format!("version {other} of the package format is not supported");
            let fix = "write legacy or 2025-09, or upgrade tilejudge";
            return document.refuse(&["problem_format_version"], message, fix);
        }
    };
    let (key, fix) = match (edition, &keys.validation, &keys.validator_flags) {
        (Edition::Legacy, ..) | (_, None, None) => return Ok(edition),
        (_, Some(_), _) => ("validation", "the folder output_validator is enough"),
        _ => (
            "validator_flags",
            "test_group.yaml has output_validator_args",
        ),
    };
    let cause = format!("only the legacy format has {key}");
    document.refuse(&[key], &cause, &format!("remove it; {fix}"))
}

fn check_words(
    document: &Document,
    key: &str,
    words: &[String],
    known: &[&str],
) -> Result<(), Diagnostic> {
    let Some(word) = words.iter().find(|word| !known.contains(&word.as_str())) else {
        return Ok(());
    };
    if word == "submit-answer" {
        let cause = format!("{word} problems are not supported");
        return document.refuse(&[key, word], &cause, UNSUPPORTED_FIX);
    }
    let fix = format!("write one of {}", known.join(", "));
    document.refuse(&[key, word], &format!("unknown value `{word}`"), &fix)
}

fn timing(document: &Document, edition: Edition, limits: LimitKeys) -> Result<Timing, Diagnostic> {
    let (multiplier, margin) = match edition {
        Edition::Legacy => (5.0, 2.0),
        Edition::Draft | Edition::Current => (2.0, 1.5),
    };
    let given = limits.time_multipliers.unwrap_or_default();
    let factor = |key, given: Option<Amount>, default| match given {
        None => Ok(default),
        Some(Amount(factor @ 1.0..=1000.0)) => Ok(factor),
        Some(_) => document.refuse(
            &[key],
            "this factor is out of range",
            "give a number from 1 to 1000",
        ),
    };
    // The newer keys win.
    let multiplier = factor("time_multiplier", limits.time_multiplier, multiplier)?;
    let margin = factor("time_safety_margin", limits.time_safety_margin, margin)?;
    Ok(Timing {
        multiplier: factor("ac_to_time_limit", given.ac_to_time_limit, multiplier)?,
        margin: factor("time_limit_to_tle", given.time_limit_to_tle, margin)?,
        resolution: limits.time_resolution.map_or(Millis(1000), |time| time.0),
    })
}

fn constants(file: &Document, given: BTreeMap<String, Constant>) -> Result<Constants, Diagnostic> {
    const MAX_BYTES: usize = 1000;
    let mut values = BTreeMap::new();
    for (name, constant) in given {
        let variants = match constant {
            Shaped::Text(text) | Shaped::List(text) => [("value".to_owned(), Scalar(text))].into(),
            Shaped::Table(variants) => variants,
        };
        let are_short = variants.values().all(|value| value.0.len() <= MAX_BYTES);
        let Some(value) = variants.get("value").filter(|_| are_short) else {
            let fix = format!("give it a `value` of at most {MAX_BYTES} bytes");
            return file.refuse(&["constants", &name], "this constant is unusable", &fix);
        };
        values.insert(name.clone(), value.0.clone());
        for (variant, Scalar(value)) in variants {
            values.insert(format!("{name}.{variant}"), value);
        }
    }
    Ok(Constants(values))
}
