//! `puzzle.toml`.

use super::values::Aggregation;
use super::{Amount, Document, LimitsTable, OneOrMany, Pattern, choice, number};
use crate::base::compare::{Comparison, Tolerance};
use crate::base::text::Diagnostic;
use crate::record::{Scoring, UnknownFormat};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const FORMAT: i64 = 1;

/// How a checker or an interactor is called, and what its exit codes mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum Protocol {
    /// `checker INPUT OUTPUT ANSWER`; 0 accepts, 1 rejects
    #[default]
    Testlib,
    /// `checker INPUT ANSWER FEEDBACK_DIR/ < OUTPUT`; 42 accepts, 43 rejects
    Kattis,
}

/// The keys of the file. Flags give the same ones.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PuzzleToml {
    pub format: Option<i64>,
    pub name: Option<String>,
    pub solution: Option<PathBuf>,
    pub checker: Option<PathBuf>,
    pub interactor: Option<PathBuf>,
    /// Programs never end by themselves, so they are stopped when the interactor does.
    pub endless: Option<bool>,
    #[serde(deserialize_with = "choice")]
    pub checker_protocol: Option<Protocol>,
    /// What the checker gives for an output that is fully right.
    #[serde(deserialize_with = "number")]
    pub checker_points: Option<Amount>,
    pub validator: Option<PathBuf>,
    pub generator: Option<PathBuf>,
    #[serde(deserialize_with = "choice")]
    pub compare: Option<Comparison>,
    #[serde(deserialize_with = "number")]
    pub tolerance: Option<Tolerance>,
    pub limits: LimitsTable,
    /// What the puzzle is worth.
    #[serde(deserialize_with = "number")]
    pub points: Option<Amount>,
    /// The languages that work may be in.
    pub languages: Option<OneOrMany>,
    /// Files and folders that every program gets beside its own.
    pub include: OneOrMany,
    /// By language, what is added to the compiler's command, as a shell would split it.
    pub flags: BTreeMap<String, OneOrMany>,
    pub groups: BTreeMap<String, GroupTable>,
}

/// A `[groups.NAME]` table.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GroupTable {
    #[serde(deserialize_with = "number")]
    pub points: Option<Amount>,
    #[serde(default, deserialize_with = "choice")]
    scoring: Option<Aggregation>,
    cases: Option<OneOrMany>,
    /// Contestants learn nothing of its cases but their verdicts. By default the names of their
    /// folders decide.
    hidden: Option<bool>,
    /// What the names of its cases fit: its globs, or else a folder of its own name, at any depth.
    #[serde(skip)]
    pub patterns: Vec<Pattern>,
}

impl GroupTable {
    pub fn scoring(&self) -> Scoring {
        self.scoring.map_or(Scoring::Sum, Scoring::from)
    }

    pub fn is_hidden(&self) -> bool {
        self.hidden == Some(true)
    }

    /// Whether it has the case of this name.
    pub fn has(&self, case: &str) -> bool {
        self.patterns.iter().any(|pattern| pattern.fits(case))
    }
}

impl PuzzleToml {
    /// Reads the file, and refuses keys that contradict each other.
    pub fn parse(document: &Document) -> Result<Self, Diagnostic> {
        let refuse = |key, cause: &str, fix| document.refuse(&[key], cause, fix);
        let table: toml::Table = document.toml()?;
        if let Some(format) = table.get("format").and_then(toml::Value::as_integer)
            && let Err(error) = UnknownFormat::check(format, FORMAT)
        {
            return refuse("format", &error.to_string(), "or write format = 1");
        }
        let mut keys: Self = document.toml()?;
        if keys.checker.is_some() && (keys.tolerance.is_some() || keys.compare.is_some()) {
            let cause = "a checker decides by itself, so compare and tolerance would be ignored";
            return refuse("checker", cause, "keep only one of them");
        }
        if keys.tolerance.is_some() && keys.compare.is_some_and(|mode| mode != Comparison::Tokens) {
            let cause = "a tolerance compares word by word";
            return refuse("compare", cause, "remove this line, or write \"tokens\"");
        }
        if keys.checker_points == Some(Amount(0.0)) {
            let cause = "a right output must earn points";
            return refuse("checker_points", cause, "write 1 or 100");
        }
        if keys.languages.as_ref().is_some_and(|all| all.0.is_empty()) {
            let fix = "name a language, or remove this line to allow all";
            return refuse("languages", "no work could be graded", fix);
        }
        for (name, group) in &mut keys.groups {
            let folder = OneOrMany(vec![format!("**/{}", globset::escape(name))]);
            for glob in &group.cases.as_ref().unwrap_or(&folder).0 {
                let pattern = document.glob(&["groups", name, "cases"], glob)?;
                group.patterns.push(pattern);
            }
        }
        Ok(keys)
    }

    /// The programs that it names, each with its key.
    pub fn programs(&self) -> impl Iterator<Item = (&'static str, &Path)> {
        let paths = [
            ("solution", &self.solution),
            ("validator", &self.validator),
            ("generator", &self.generator),
            ("checker", &self.checker),
            ("interactor", &self.interactor),
        ];
        (paths.into_iter()).filter_map(|(key, path)| Some((key, path.as_deref()?)))
    }

    /// What the cases fit of the groups that give `hidden` this value.
    pub fn patterns_with_hidden(&self, value: bool) -> impl Iterator<Item = &Pattern> {
        let groups = (self.groups.values()).filter(move |group| group.hidden == Some(value));
        groups.flat_map(|group| &group.patterns)
    }

    /// Whether a group names the case by a glob, and not just by its folder.
    pub fn has_glob_for(&self, case: &str) -> bool {
        (self.groups.values()).any(|group| group.cases.is_some() && group.has(case))
    }

    /// Whether a group has the name of `folder`.
    pub fn has_group_for(&self, folder: &Path) -> bool {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        self.groups.contains_key(&*name)
    }

    /// Whether it has `points`, `languages`, `include` or `flags`.
    pub fn has_course_rules(&self) -> bool {
        self.points.is_some()
            || self.languages.is_some()
            || !self.include.0.is_empty()
            || !self.flags.is_empty()
    }

    /// Whether it has a checker, or something in the place of one.
    pub fn says_how_to_compare(&self) -> bool {
        self.checker.is_some()
            || self.interactor.is_some()
            || self.tolerance.is_some()
            || self.compare.is_some()
    }

    /// The keys that make sense for any puzzle's cases.
    pub fn only_settings(self) -> Self {
        Self {
            compare: self.compare,
            tolerance: self.tolerance,
            limits: self.limits,
            points: self.points,
            languages: self.languages,
            include: self.include,
            flags: self.flags,
            ..Self::default()
        }
    }

    /// Whether any key is set that only a puzzle has, and `tilejudge.toml` has not.
    pub fn says_how_to_judge(&self) -> bool {
        self.has_own_inputs() || self.checker.is_some() || self.tolerance.is_some()
    }

    /// Whether it has programs that make it another puzzle than a built-in one of its name.
    pub fn has_own_inputs(&self) -> bool {
        self.programs().any(|(key, _)| key != "checker")
    }
}
