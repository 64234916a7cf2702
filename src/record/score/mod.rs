//! From results and groups to points.

mod groups;
pub mod rubric;

pub use groups::{CustomGrading, GraderError, Mark, Scorer, Value};

use crate::record::{CaseResult, GradedGroup, Group, PuzzleId, Run, Submission};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

/// One contestant's points on one puzzle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Score {
    pub submission: Arc<str>,
    pub puzzle: PuzzleId,
    /// Null where the work is not fully graded, in a shard, and in a run of only some cases.
    pub points: Option<f64>,
    /// Null if a checker's points have no bound.
    pub max: Option<f64>,
    /// How many cases were passed. For `stress`, a puzzle counts as one case.
    pub passed: usize,
    /// How many were judged or, for a contestant who handed in no program, how many there are.
    pub total: usize,
    pub groups: Vec<GroupScore>,
}

impl Score {
    /// The reasons of its groups, each once.
    pub fn reasons(&self) -> impl Iterator<Item = &str> {
        let all = self.groups.iter().flat_map(|group| &group.reasons);
        all.map(String::as_str).unique()
    }
}

/// The part of a score that one group of cases gives.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct GroupScore {
    pub name: String,
    /// Null where the work is not fully graded.
    pub points: Option<f64>,
    /// Null if a checker's points have no bound.
    pub max: Option<f64>,
    /// Why it, or a group around it, gives less than its cases earn, a sentence each.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reasons: Vec<String>,
}

/// One program's results.
#[derive(Default)]
struct Marks<'a> {
    cases: Vec<&'a str>,
    /// One for each of `cases`.
    marks: Vec<Option<Mark>>,
}

/// What a package's own grader has said of one program.
impl CustomGrading for Vec<&GradedGroup> {
    fn grade(&self, group: &Group, _: &[Value]) -> Result<Value, GraderError> {
        let stored = self.iter().find(|one| one.group == group.name);
        let &&GradedGroup {
            verdict, points, ..
        } = stored.ok_or("it was not graded")?;
        Ok(Value { verdict, points })
    }
}

/// A score for each contestant and puzzle, in the order of the contestants and then of the ids.
///
/// With `--by-folder` a submission is one program, and has a score only on its own puzzle.
pub fn scores(run: &Run) -> Vec<Score> {
    let mut by_program = marks(run);
    // A puzzle may have results, but no case that can be graded.
    let all_alike = Group::all_alike();
    let mut puzzles = BTreeMap::from_iter(by_program.keys().map(|&(_, id)| (id, (0, &all_alike))));
    puzzles.extend((run.puzzles.iter()).map(|size| (&size.puzzle, (size.cases, &size.groups))));
    puzzles.remove(&PuzzleId::UNKNOWN);
    let shares: FxHashMap<_, _> = (run.rubrics.iter())
        .map(|rubric| ((&*rubric.submission, &rubric.puzzle), rubric.share))
        .collect();
    let is_by_rules: FxHashSet<_> = run.rubrics.iter().map(|rubric| &rubric.puzzle).collect();
    let graded =
        (run.graded_groups.iter()).into_group_map_by(|one| (&*one.submission, &one.puzzle));

    let mut scores = Vec::new();
    for submission in &run.submissions {
        for (&id, &(cases, groups)) in &puzzles {
            let has_program = submission.program(id).is_some();
            if !has_program && run.settings.by_folder {
                continue;
            }
            let program = (&*submission.name, id);
            let own = by_program
                .remove(&program)
                .or(has_program.then(Marks::default));
            let mut score = score(submission, id, cases, groups, own, graded.get(&program));
            if is_by_rules.contains(id) {
                score = by_rules(score, shares.get(&program).copied().unwrap_or(0.0));
            }
            if score.points.is_none() || (has_program && run.is_excerpt()) {
                score = without_points(score);
            }
            scores.push(score);
        }
    }
    scores
}

fn marks(run: &Run) -> FxHashMap<(&str, &PuzzleId), Marks<'_>> {
    let mut by_program: FxHashMap<(&str, &PuzzleId), Marks<'_>> = FxHashMap::default();
    for results in run.results.chunk_by(CaseResult::same_program) {
        let own = by_program.entry((&results[0].submission, &results[0].puzzle));
        let Marks { cases, marks } = own.or_default();
        cases.extend(results.iter().map(|result| &*result.case));
        marks.extend(results.iter().map(|result| Mark::of(&result.outcome)));
    }
    for trial in &run.trials {
        let own = by_program.entry((&trial.submission, &trial.puzzle));
        let Marks { cases, marks } = own.or_default();
        cases.push("");
        marks.push((!trial.verdict.is_unjudged()).then_some(Mark {
            verdict: trial.verdict,
            credit: None,
        }));
    }
    by_program
}

/// `own` is `None` for a contestant who has no program for the puzzle.
fn score(
    submission: &Submission,
    puzzle: &PuzzleId,
    usable_cases: usize,
    groups: &[Group],
    own: Option<Marks<'_>>,
    graded: Option<&Vec<&GradedGroup>>,
) -> Score {
    let may_have_one = own.is_some() || submission.skipped.iter().any(|file| file.needs_attention);
    let Marks { cases, marks } = own.unwrap_or_default();
    let total = match may_have_one {
        true => marks.iter().flatten().count(),
        false => usable_cases,
    };
    let mut scorer = Scorer::new(&cases, lookup(&cases, &marks)).with_custom(graded);
    let points = match scorer.total(groups) {
        _ if total == 0 || total < usable_cases => None,
        _ if !may_have_one => Some(0.0),
        value => value.map(|value| value.points),
    };
    let mut listed = scorer.listed(groups);
    for group in &mut listed {
        group.points.get_or_insert_default();
    }
    Score {
        submission: submission.name.clone(),
        puzzle: puzzle.clone(),
        points,
        max: groups.iter().map(|group| group.points).sum(),
        passed: marks
            .iter()
            .flatten()
            .filter(|mark| mark.is_passed())
            .count(),
        total,
        groups: listed,
    }
}

/// What some of a program's results come to is no grade.
fn without_points(mut score: Score) -> Score {
    score.points = None;
    for group in &mut score.groups {
        group.points = None;
        group.reasons.clear();
    }
    score
}

/// Gives a share of the puzzle's points in place of those for its cases, if it is graded at all.
fn by_rules(score: Score, share: f64) -> Score {
    let points = score.points.and(score.max).map(|max| max * share);
    Score {
        points,
        groups: vec![GroupScore {
            name: "rules".to_owned(),
            points,
            max: score.max,
            reasons: Vec::new(),
        }],
        ..score
    }
}

/// Finds a case's mark by its id. Most puzzles ask for them in order, which needs no index.
fn lookup<'a>(cases: &'a [&str], marks: &'a [Option<Mark>]) -> impl FnMut(&str) -> Option<Mark> {
    let mut next = 0;
    let mut places: Option<FxHashMap<&str, usize>> = None;
    move |case| {
        if cases.get(next) != Some(&case) {
            let index = || cases.iter().copied().zip(0..).collect();
            next = *places.get_or_insert_with(index).get(case)?;
        }
        next += 1;
        marks[next - 1]
    }
}
