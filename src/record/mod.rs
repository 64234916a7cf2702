//! What a run found, as data. It is stored as `report.json`, and every other report is a view of
//! it.

mod appeal;
mod baseline;
mod diagnosis;
mod gradebook;
mod group;
mod puzzle;
mod result;
pub mod score;
mod settings;
mod shard;
mod stress;
mod submission;
mod texts;
mod transcript;

pub use appeal::{Appeal, PuzzleMark};
pub use baseline::{Change, Changes};
pub use diagnosis::{Cause, Conclusion, Diagnosis, FailureGroup};
pub use gradebook::{EnteredGrade, FilledColumn, GradebookSummary};
pub use group::{Aggregate, Credit, GradedGroup, Grader, Group, Member, Passes, Scoring};
pub use puzzle::{PuzzleId, PuzzleSize, Unmatched, UnmatchedProgram};
pub use result::{CaseResult, Inspection, Location, Outcome, Verdict};
pub use score::rubric::{Rubric, RuleState};
pub use score::{GroupScore, Score};
pub use settings::{Containment, ExitCodes, Gap, HouseRules, ScoreBy, Settings};
pub use shard::{Shard, ShardMark, merge};
pub use stress::{Edit, Finding, Fix, Trial};
pub use submission::{Author, Identical, Lms, ProgramFile, Skipped, Submission};
pub use texts::{CaseText, SourceText};
pub use transcript::{Speaker, Transcript};

use crate::games::BuiltIn;
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// The version of `report.json` that this build writes.
pub const FORMAT: u32 = 1;
/// The submission name of the built-in solvers.
pub const REFERENCE: &str = "reference";

/// One run of `tilejudge grade` or `tilejudge stress`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Run {
    /// The version of this file's format.
    pub format: u32,
    /// The version of tilejudge that wrote it.
    #[serde(default)]
    pub tilejudge: String,
    /// The command that made it.
    #[serde(default, rename = "command")]
    pub kind: RunKind,
    /// The run was cut short, so results are missing.
    #[serde(default)]
    pub partial: bool,
    /// With `--shard`: which share of the whole run this is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<ShardMark>,
    /// In a shard: each contestant and puzzle whose program acts differently when started warm.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub must_be_cold: Vec<(Arc<str>, PuzzleId)>,
    /// What the run was asked to do.
    #[serde(default)]
    pub settings: Settings,
    /// Absent when only the built-in solvers ran.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sandbox: Option<Containment>,
    /// Everyone who was found, whether or not they could be graded.
    #[serde(default)]
    pub submissions: Vec<Submission>,
    /// How many usable cases each puzzle has.
    #[serde(default)]
    pub puzzles: Vec<PuzzleSize>,
    /// For each puzzle whose id does not tell: the built-in puzzle whose rules it has, or `none`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[schemars(with = "BTreeMap<String, PuzzleId>")]
    pub rules_of: BTreeMap<PuzzleId, PuzzleId>,
    /// The work that was graded in place of what was handed in, oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub appeals: Vec<Appeal>,
    /// From `grade`: the ids of the cases that contestants must not see.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub hidden_cases: BTreeSet<Arc<str>>,
    /// With `--by-folder` or `--strict`: what found no partner.
    #[serde(default, skip_serializing_if = "Unmatched::is_empty")]
    pub unmatched: Unmatched,
    /// With `--gradebook`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gradebook: Option<GradebookSummary>,
    /// From `grade`: a row for each submission and case, in a fixed order.
    pub results: Vec<CaseResult>,
    /// What packages' own graders have said, so that no report needs to run them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub graded_groups: Vec<GradedGroup>,
    /// Each contestant's points on each puzzle.
    #[serde(default)]
    pub scores: Vec<Score>,
    /// From `grade`: the text of each case that a program failed. Shards keep every case between them.
    #[serde(default)]
    pub cases: Vec<CaseText>,
    /// The files of each program, with the one at which it starts first. With `--by-folder`, only
    /// those of the programs that failed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sources: Vec<SourceText>,
    /// From `grade`: what is wrong with each program, where anything can be said.
    #[serde(default)]
    pub diagnoses: Vec<Diagnosis>,
    /// Who shares a way of failing, the largest group first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub failure_groups: Vec<FailureGroup>,
    /// With `--score rules`: one for each program of a puzzle that has rules.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rubrics: Vec<Rubric>,
    /// Each set of programs that differ only in whitespace.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub identical: Vec<Identical>,
    /// From `stress`: a row for each program.
    #[serde(default)]
    pub trials: Vec<Trial>,
    /// From `stress`: the shrunk counterexamples.
    #[serde(default)]
    pub findings: Vec<Finding>,
    /// With `--baseline`: what has changed since that report.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub baseline: Option<Changes>,
}

/// The command that made a report.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Command")]
pub enum RunKind {
    // The puzzles' solutions on cases, which tests the cases. `Run::from_json` tells it from the
    // next one.
    #[serde(rename = "grade", skip_deserializing)]
    Reference,
    #[default]
    #[serde(rename = "grade")]
    Programs,
    #[serde(rename = "stress")]
    Stress,
}

/// How a command ends. The worst one wins, and its number is the exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Status {
    Success = 0,
    Failed = 1,
    Unjudged = 2,
}

/// Why a report cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("it is not a tilejudge report: {0}")]
    Malformed(#[from] serde_json::Error),
    #[error(transparent)]
    UnknownFormat(#[from] UnknownFormat),
}

/// A stored file of a format that this version does not read.
#[derive(Debug, thiserror::Error)]
#[error("it has format {found}, and this tilejudge reads format {known}; upgrade tilejudge")]
pub struct UnknownFormat {
    found: i64,
    known: i64,
}

impl UnknownFormat {
    /// Fails unless `found` is the format that this version reads.
    pub fn check(found: impl Into<i64>, known: impl Into<i64>) -> Result<(), Self> {
        let (found, known) = (found.into(), known.into());
        (found == known).then_some(()).ok_or(Self { found, known })
    }
}

/// The format that some JSON says that it has. It is the one field that every version has.
pub fn format_of(json: &[u8]) -> Option<u32> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u32,
    }
    let Versioned { format } = serde_json::from_slice(json).ok()?;
    Some(format)
}

impl Run {
    /// A run without results.
    pub fn new(kind: RunKind, settings: Settings) -> Self {
        Self {
            format: FORMAT,
            tilejudge: env!("CARGO_PKG_VERSION").to_owned(),
            kind,
            settings,
            ..Self::default()
        }
    }

    /// Reads a `report.json`.
    pub fn from_json(json: &[u8]) -> Result<Self, ReadError> {
        let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
        UnknownFormat::check(format_of(json).unwrap_or(FORMAT), FORMAT)?;
        let mut run: Self = serde_json::from_slice(json)?;
        // A report that was written by hand may have results only.
        if run.submissions.is_empty() {
            let names = run.results.iter().map(|result| &result.submission).unique();
            run.submissions.extend(names.map(|name| Submission {
                name: name.clone(),
                ..Submission::default()
            }));
        }
        let is_reference = run.submissions.iter().all(|one| &*one.name == REFERENCE);
        if run.kind == RunKind::Programs && run.sandbox.is_none() && is_reference {
            run.kind = RunKind::Reference;
        }
        Ok(run)
    }

    /// The built-in puzzle whose rules a puzzle has.
    pub fn game(&self, puzzle: &PuzzleId) -> Option<BuiltIn> {
        let name = self.rules_of.get(puzzle).unwrap_or(puzzle).as_str();
        BuiltIn::ALL.into_iter().find(|game| game.name() == name)
    }

    /// Notes the game of each puzzle whose id does not tell it, as a report is read without the
    /// puzzles' files.
    pub fn note_games(&mut self, game_of: impl Fn(&PuzzleId) -> Option<BuiltIn>) {
        for PuzzleSize { puzzle, .. } in &self.puzzles {
            let game = game_of(puzzle);
            if game != self.game(puzzle) {
                let base = game.map_or(PuzzleId::NONE, |game| PuzzleId::fixed(game.name()));
                self.rules_of.insert(puzzle.clone(), base);
            }
        }
    }

    /// Puts the sources in the order of their contestants' names and puzzles.
    pub fn sort_sources(&mut self) {
        self.sources.sort_by(|left, right| {
            (&left.submission, &left.puzzle).cmp(&(&right.submission, &right.puzzle))
        });
    }

    /// The same for what packages' own graders have said.
    pub fn sort_graded_groups(&mut self) {
        self.graded_groups
            .sort_by_key(|one| (one.submission.clone(), one.puzzle.clone()));
    }

    /// The files that were not graded, and may be a program that their contestant lacks.
    pub fn lost_files(&self) -> impl Iterator<Item = &Skipped> {
        let skipped = self.submissions.iter().flat_map(|one| &one.skipped);
        skipped.filter(|file| file.needs_attention)
    }

    /// What the gradebook has got for one contestant.
    pub fn entered_grades(&self, name: &str) -> Vec<EnteredGrade> {
        let all = self.gradebook.iter().flat_map(|summary| &summary.entered);
        all.filter(|one| *one.submission == *name)
            .cloned()
            .collect()
    }

    /// Whether it is a shard, or has only some of the cases, so that it gives no points.
    pub fn is_excerpt(&self) -> bool {
        self.shard.is_some() || self.settings.has_some_cases()
    }

    /// The exit code that the run leads to.
    pub fn status(&self) -> Status {
        let judged_nothing =
            self.shard.is_none() && self.results.is_empty() && self.trials.is_empty();
        let lacks_partners = self.settings.strict && !self.unmatched.is_empty();
        let lacks_grades = self.lost_files().next().is_some()
            || (self.gradebook.as_ref()).is_some_and(GradebookSummary::lacks_grades);
        if self.partial || judged_nothing || lacks_partners || lacks_grades {
            return Status::Unjudged;
        }
        let of_cases = self.results.iter().map(|one| one.outcome.verdict);
        let findings = self.findings.iter().filter(|_| self.settings.strict);
        let verdicts = of_cases
            .chain(self.trials.iter().map(|one| one.verdict))
            .chain(findings.map(|one| one.outcome.verdict));
        let worst = verdicts
            .map(Verdict::status)
            .fold(Status::Success, Ord::max);
        match &self.baseline {
            Some(_) if worst == Status::Unjudged => worst,
            Some(changes) if changes.newly_failing.is_empty() => Status::Success,
            Some(_) => Status::Failed,
            None => worst,
        }
    }
}
