//! The files that configure a Kattis package's groups and cases.

use super::values::{Aggregation, Scalar, Shaped, words};
use super::{Amount, Document, OneOrMany, number};
use crate::base::text::Diagnostic;
use crate::record::{Aggregate, Grader, Passes, Scoring};
use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};
use std::collections::BTreeMap;

/// The arguments of a puzzle's validators.
#[derive(Clone, Debug, Default)]
pub struct ValidatorArgs {
    for_all: Vec<String>,
    by_name: BTreeMap<String, Vec<String>>,
}

impl ValidatorArgs {
    /// These arguments after `first`, which every validator gets.
    pub fn after(mut self, first: &[String]) -> Self {
        self.for_all.splice(..0, first.iter().cloned());
        self
    }

    /// Those of the validator with this file or folder name.
    pub fn of(&self, validator: &str) -> Vec<String> {
        let (stem, _) = validator.rsplit_once('.').unwrap_or((validator, ""));
        let own = self.by_name.get(validator).or(self.by_name.get(stem));
        let own = own.into_iter().flatten();
        self.for_all.iter().chain(own).cloned().collect()
    }

    /// All of them, for a hash.
    pub fn words(&self) -> impl Iterator<Item = &String> {
        let named = self.by_name.iter();
        let named = named.flat_map(|(name, args)| std::iter::once(name).chain(args));
        self.for_all.iter().chain(named)
    }
}

impl<'de> Deserialize<'de> for ValidatorArgs {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let shaped = Shaped::<OneOrMany, BTreeMap<String, OneOrMany>>::deserialize(deserializer)?;
        let mut args = Self::default();
        match shaped {
            Shaped::Text(text) => args.for_all = words(&text),
            Shaped::List(list) => args.for_all = list.0,
            // The legacy format names one validator, as `{name: …, flags: …}`.
            Shaped::Table(table) => match (table.get("name"), table.get("flags")) {
                (Some(name), Some(flags)) => {
                    args.by_name = [(name.0.concat(), flags.words())].into()
                }
                _ => args.by_name = table.into_iter().map(|(name, own)| (name, own.0)).collect(),
            },
        }
        Ok(args)
    }
}

/// `test_group.yaml`, or a case's own YAML file.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GroupYaml {
    max_score: Option<Scalar>,
    score_aggregation: Option<Aggregation>,
    pub require_pass: Option<OneOrMany>,
    pub args: Option<OneOrMany>,
    pub input_validator_args: Option<ValidatorArgs>,
    pub output_validator_args: Option<ValidatorArgs>,
    static_validation_score: Option<IgnoredAny>,
    static_validator_args: IgnoredAny,
    input_visualizer_args: IgnoredAny,
    output_visualizer_args: IgnoredAny,
    pub full_feedback: Option<bool>,
    pub hint: Option<String>,
    description: IgnoredAny,
}

impl GroupYaml {
    /// Reads the file, and refuses by name what tilejudge cannot judge.
    pub fn parse(document: &Document) -> Result<Self, Diagnostic> {
        let keys: Self = document.yaml()?;
        if keys.static_validation_score.is_some() {
            let message = "static validation is not supported";
            return document.refuse(&["static_validation_score"], message, "remove this key");
        }
        if let Some(Scalar(text)) = &keys.max_score
            && text != "unbounded"
            && let Err(message) = text.parse::<Amount>()
        {
            return document.refuse(&["max_score"], message, "or write unbounded");
        }
        Ok(keys)
    }

    /// These keys, with the arguments and the feedback of `parent` where they have none.
    pub fn within(mut self, parent: &Self) -> Self {
        let outer = parent.clone();
        self.args = self.args.or(outer.args);
        self.full_feedback = self.full_feedback.or(outer.full_feedback);
        self.input_validator_args = self.input_validator_args.or(outer.input_validator_args);
        self.output_validator_args = self.output_validator_args.or(outer.output_validator_args);
        self
    }

    /// The most points, or `None` for no bound.
    pub fn max_score(&self, default: Option<f64>) -> Option<f64> {
        let given = self.max_score.as_ref();
        given.map_or(default, |text| text.0.parse().ok())
    }

    pub fn scoring(&self, default: Scoring) -> Scoring {
        self.score_aggregation.map_or(default, Scoring::from)
    }
}

/// `testdata.yaml`, with the keys that it inherits.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LegacyGroupYaml {
    on_reject: Option<OnReject>,
    grading: Option<Grading>,
    grader_flags: Option<String>,
    pub input_validator_flags: Option<ValidatorArgs>,
    pub output_validator_flags: Option<ValidatorArgs>,
    #[serde(deserialize_with = "number")]
    accept_score: Option<Amount>,
    #[serde(deserialize_with = "number")]
    reject_score: Option<Amount>,
    range: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum OnReject {
    Break,
    Continue,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Grading {
    Default,
    Custom,
}

/// `grading` in `problem.yaml`. Before there was `testdata.yaml`, it had that file's keys.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GradingKeys {
    pub objective: Option<Objective>,
    show_test_data_groups: IgnoredAny,
    on_reject: Option<OldOnReject>,
    #[serde(deserialize_with = "number")]
    accept_score: Option<Amount>,
    #[serde(deserialize_with = "number")]
    reject_score: Option<Amount>,
    range: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Objective {
    Max,
    Min,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
enum OldOnReject {
    FirstError,
    WorstError,
    Grade,
}

impl LegacyGroupYaml {
    /// These keys, with those of `problem.yaml` in their place, as problemtools has it.
    pub fn under(self, problem: &GradingKeys) -> Self {
        let on_reject = match problem.on_reject {
            Some(OldOnReject::FirstError) => Some(OnReject::Break),
            Some(OldOnReject::Grade) => Some(OnReject::Continue),
            Some(OldOnReject::WorstError) | None => self.on_reject,
        };
        Self {
            on_reject,
            accept_score: problem.accept_score.or(self.accept_score),
            reject_score: problem.reject_score.or(self.reject_score),
            range: problem.range.clone().or(self.range),
            ..self
        }
    }

    /// Reads the file of a group that lies in `parent`.
    pub fn parse(document: &Document, parent: &Self) -> Result<Self, Diagnostic> {
        let own: Self = document.yaml()?;
        if own.range.is_some() && own.upper_bound().is_none() {
            return document.refuse(&["range"], "a range is two numbers", "write, say, 0 100");
        }
        let parent = parent.clone();
        let keys = Self {
            on_reject: own.on_reject.or(parent.on_reject),
            grading: own.grading.or(parent.grading),
            grader_flags: own.grader_flags.or(parent.grader_flags),
            input_validator_flags: own.input_validator_flags.or(parent.input_validator_flags),
            output_validator_flags: own.output_validator_flags.or(parent.output_validator_flags),
            accept_score: own.accept_score.or(parent.accept_score),
            reject_score: own.reject_score.or(parent.reject_score),
            range: own.range.or(parent.range),
        };
        if let Err(flag) = keys.grader() {
            let message = &format!("the default grader has no flag `{flag}`");
            return document.refuse(&["grader_flags", flag], message, "correct or remove it");
        }
        Ok(keys)
    }

    /// There are some if the package's own grader decides the group.
    pub fn custom_grader_flags(&self) -> Option<Vec<String>> {
        let flags = self.grader_flags.as_deref().unwrap_or_default();
        (self.grading == Some(Grading::Custom)).then(|| words(flags))
    }

    /// The top of `range`, which may be infinite.
    pub fn upper_bound(&self) -> Option<f64> {
        let ends = self.range.as_ref()?.split_whitespace();
        let ends: Vec<f64> = ends.map(|end| end.parse().ok()).collect::<Option<_>>()?;
        match ends[..] {
            [low, high] if low <= high => Some(high),
            _ => None,
        }
    }

    /// How the group is scored. The error is a flag that is unknown.
    pub fn grader(&self) -> Result<Grader, &str> {
        let mut grader = Grader {
            stops_at_failure: self.on_reject != Some(OnReject::Continue),
            ignores_sample: false,
            passes: Passes::IfAllDo,
            aggregate: Aggregate::Sum,
            accept_score: self.accept_score.map_or(1.0, |score| score.0),
            reject_score: self.reject_score.map_or(0.0, |score| score.0),
            is_custom: self.grading == Some(Grading::Custom),
            has_first_error: false,
        };
        if grader.is_custom {
            return Ok(grader);
        }
        let mut one_is_enough = false;
        for flag in self
            .grader_flags
            .iter()
            .flat_map(|all| all.split_whitespace())
        {
            match flag {
                "worst_error" | "no_errors" | "first_error" => {
                    (grader.passes, grader.has_first_error) =
                        (Passes::IfAllDo, flag == "first_error");
                }
                "always_accept" => grader.passes = Passes::Always,
                "accept_if_any_accepted" => one_is_enough = true,
                "ignore_sample" => grader.ignores_sample = true,
                "sum" => grader.aggregate = Aggregate::Sum,
                "avg" => grader.aggregate = Aggregate::Mean,
                "min" => grader.aggregate = Aggregate::Min,
                "max" => grader.aggregate = Aggregate::Max,
                _ => return Err(flag),
            }
        }
        if one_is_enough && grader.passes == Passes::IfAllDo {
            grader.passes = Passes::IfAnyDoes;
        }
        Ok(grader)
    }
}
