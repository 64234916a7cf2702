//! From results and groups to points.

mod groups;
pub mod rubric;

pub use groups::{Mark, Scorer};

use crate::record::{
    CaseResult, Group, GroupScore, PuzzleId, PuzzleSize, Run, Score, Submission, Verdict,
};
use rustc_hash::{FxHashMap, FxHashSet};
use std::borrow::Cow;
use std::collections::BTreeMap;

/// One program's results.
#[derive(Default)]
struct Marks<'a> {
    cases: Vec<&'a str>,
    /// One for each of `cases`.
    marks: Vec<Option<Mark>>,
}

/// A score for each contestant and puzzle, in the order of the contestants and then of the ids.
///
/// With `--by-folder` a submission is one program, and has a score only on its own puzzle.
pub fn scores(run: &Run) -> Vec<Score> {
    let puzzles = puzzles(run);
    let mut by_program: FxHashMap<(&str, &PuzzleId), Marks<'_>> = FxHashMap::default();
    for results in run.results.chunk_by(CaseResult::same_program) {
        let key = (&*results[0].submission, &results[0].puzzle);
        let own = by_program.entry(key).or_default();
        for result in results {
            own.cases.push(&result.case);
            own.marks.push(Mark::of(&result.outcome));
        }
    }
    for trial in &run.trials {
        let own = by_program.entry((&trial.submission, &trial.puzzle));
        let own = own.or_default();
        own.cases.push("");
        own.marks
            .push((!trial.verdict.is_unjudged()).then_some(Mark {
                is_passed: trial.verdict == Verdict::Accepted,
                credit: None,
            }));
    }
    let mut shares = FxHashMap::default();
    for rubric in &run.rubrics {
        shares.insert((&*rubric.submission, &rubric.puzzle), rubric.share);
    }
    let is_by_rules: FxHashSet<_> = run.rubrics.iter().map(|rubric| &rubric.puzzle).collect();
    let mut scores = Vec::new();
    for submission in &run.submissions {
        for (&id, puzzle) in &puzzles {
            let has_program = submission.programs.iter().any(|own| own.puzzle == *id);
            if has_program || !run.settings.by_folder {
                let own = by_program.remove(&(&*submission.name, id));
                let own = own.or(has_program.then(Marks::default));
                let mut score = score(submission, puzzle, own);
                if is_by_rules.contains(id) {
                    let share = shares.get(&(&*submission.name, id));
                    score = by_rules(score, share.copied().unwrap_or(0.0));
                }
                if has_program && run.is_excerpt() {
                    score = without_points(score);
                }
                scores.push(score);
            }
        }
    }
    scores
}

/// The run's puzzles, with those that have results but no case that can be graded.
fn puzzles(run: &Run) -> BTreeMap<&PuzzleId, Cow<'_, PuzzleSize>> {
    let mut puzzles: BTreeMap<_, _> = run
        .puzzles
        .iter()
        .map(|size| (&size.puzzle, Cow::Borrowed(size)))
        .collect();
    let of_results = run
        .results
        .chunk_by(CaseResult::same_program)
        .map(|results| &results[0].puzzle);
    for id in of_results.chain(run.trials.iter().map(|trial| &trial.puzzle)) {
        let empty = || {
            Cow::Owned(PuzzleSize {
                puzzle: id.clone(),
                cases: 0,
                groups: Group::all_alike(),
                limits: None,
            })
        };
        puzzles.entry(id).or_insert_with(empty);
    }
    puzzles.remove(&PuzzleId::UNKNOWN);
    puzzles
}

/// `own` is `None` for a contestant who has no program for the puzzle.
fn score(submission: &Submission, puzzle: &PuzzleSize, own: Option<Marks<'_>>) -> Score {
    let may_have_one = own.is_some() || submission.skipped.iter().any(|file| file.needs_attention);
    let Marks { cases, marks } = own.unwrap_or_default();
    let total = if may_have_one {
        marks.iter().flatten().count()
    } else {
        puzzle.cases
    };
    let mut scorer = Scorer::new(&cases, lookup(&cases, &marks));
    let value = scorer.total(&puzzle.groups);
    let mut groups = scorer.listed(&puzzle.groups);
    let points = match value {
        _ if total == 0 || total < puzzle.cases => None,
        _ if !may_have_one => Some(0.0),
        value => value.map(|value| value.points),
    };
    for group in &mut groups {
        group.points.get_or_insert_default();
    }
    let score = Score {
        submission: submission.name.clone(),
        puzzle: puzzle.puzzle.clone(),
        points,
        max: puzzle.groups.iter().map(|group| group.points).sum(),
        passed: marks.iter().flatten().filter(|mark| mark.is_passed).count(),
        total,
        groups,
    };
    match points {
        Some(_) => score,
        None => without_points(score),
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
