//! `puzzle.toml`.

use super::{Amount, Document, LimitsTable, OneOrMany, Pattern, choice, number};
use crate::base::compare::{Comparison, Tolerance};
use crate::base::text::Diagnostic;
use crate::record::{Scoring, UnknownFormat};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// The version of the file that this build reads.
const FORMAT: i64 = 1;

/// How a checker is called, and what its exit codes mean.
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
    scoring: Option<GroupScoring>,
    cases: Option<OneOrMany>,
    /// Contestants learn nothing of its cases but their verdicts. By default the names of their
    /// folders decide.
    hidden: Option<bool>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
enum GroupScoring {
    Sum,
    All,
    Min,
}

impl GroupTable {
    /// How its points follow from its cases.
    pub fn scoring(&self) -> Scoring {
        match self.scoring {
            None | Some(GroupScoring::Sum) => Scoring::Sum,
            Some(GroupScoring::All) => Scoring::All,
            Some(GroupScoring::Min) => Scoring::Min,
        }
    }

    /// Whether it says `hidden = true`.
    pub fn is_hidden(&self) -> bool {
        self.hidden == Some(true)
    }

    /// Whether it names its cases, and is not just a folder's name.
    pub fn has_globs(&self) -> bool {
        self.cases.is_some()
    }

    /// What the names of its cases fit: its globs, or else a folder of its own name, at any depth.
    pub fn patterns(&self, name: &str) -> Result<Vec<Pattern>, String> {
        match &self.cases {
            Some(globs) => globs.0.iter().map(|glob| Pattern::new(glob)).collect(),
            None => Ok(vec![Pattern::new(&format!(
                "**/{}",
                globset::escape(name)
            ))?]),
        }
    }
}

impl PuzzleToml {
    /// Reads the file, and refuses keys that contradict each other.
    pub fn parse(document: &Document) -> Result<Self, Diagnostic> {
        let table: toml::Table = document.toml()?;
        if let Some(format) = table.get("format").and_then(toml::Value::as_integer)
            && let Err(error) = UnknownFormat::check(format, FORMAT)
        {
            return Err(document.error(&["format"], error.to_string(), "or write format = 1"));
        }
        let keys: Self = document.toml()?;
        let refuse = |key, message, fix| Err(document.error(&[key], message, fix));
        if keys.checker.is_some() && (keys.tolerance.is_some() || keys.compare.is_some()) {
            let message = "a checker decides by itself, so compare and tolerance would be ignored";
            return refuse("checker", message, "keep only one of them");
        }
        if keys.tolerance.is_some() && keys.compare.is_some_and(|mode| mode != Comparison::Tokens) {
            let message = "a tolerance compares word by word";
            return refuse("compare", message, "remove this line, or write \"tokens\"");
        }
        if keys.checker_points == Some(Amount(0.0)) {
            return refuse(
                "checker_points",
                "a right output must earn points",
                "write 1 or 100",
            );
        }
        if keys
            .languages
            .as_ref()
            .is_some_and(|names| names.0.is_empty())
        {
            let fix = "name a language, or remove this line to allow all";
            return refuse("languages", "no work could be graded", fix);
        }
        for (name, group) in &keys.groups {
            if let Err(message) = group.patterns(name) {
                return Err(document.error(
                    &["groups", name, "cases"],
                    message,
                    "correct the glob",
                ));
            }
        }
        Ok(keys)
    }

    /// What the cases fit of the groups that give `hidden` this value.
    pub fn patterns_with_hidden(&self, value: bool) -> Vec<Pattern> {
        (self.groups.iter())
            .filter(|(_, group)| group.hidden == Some(value))
            .flat_map(|(name, group)| group.patterns(name).unwrap_or_default())
            .collect()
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

    /// Whether it has keys that `only_settings` leaves out.
    pub fn has_programs_or_groups(&self) -> bool {
        self.has_own_inputs() || self.checker.is_some() || !self.groups.is_empty()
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
        self.solution.is_some() || self.validator.is_some() || self.generator.is_some()
    }
}
