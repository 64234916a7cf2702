//! From results and groups to points.

use crate::record::{
    CaseResult, Group, GroupScore, PuzzleId, PuzzleSize, Run, Score, Submission, Verdict,
};
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::collections::BTreeMap;

/// One program's verdicts in one group.
#[derive(Clone, Copy, Default)]
struct Tally {
    passed: usize,
    /// Those that are the program's own doing, passed or not.
    judged: usize,
}

impl Tally {
    fn add(&mut self, verdict: Verdict) {
        self.passed += usize::from(verdict == Verdict::Accepted);
        self.judged += usize::from(!verdict.is_unjudged());
    }
}

/// A score for each contestant and puzzle, in the order of the contestants and then of the ids.
pub fn scores(run: &Run) -> Vec<Score> {
    let puzzles = puzzles(run);
    let mut tallies: FxHashMap<(&str, &PuzzleId), Vec<Tally>> = FxHashMap::default();
    let mut add = |submission, id, verdicts: &mut dyn Iterator<Item = (&str, Verdict)>| {
        let Some(puzzle) = puzzles.get(id) else {
            return;
        };
        let groups = &puzzle.groups;
        // The last tally is for cases that are in no group. They are counted, and earn nothing.
        let tallies = tallies
            .entry((submission, id))
            .or_insert_with(|| vec![Tally::default(); groups.len() + 1]);
        for (case, verdict) in verdicts {
            let group = groups
                .iter()
                .position(|group| case.starts_with(&group.prefix));
            tallies[group.unwrap_or(groups.len())].add(verdict);
        }
    };
    for results in run.results.chunk_by(CaseResult::same_program) {
        let mut verdicts = results
            .iter()
            .map(|result| (&*result.case, result.outcome.verdict));
        add(&*results[0].submission, &results[0].puzzle, &mut verdicts);
    }
    for trial in &run.trials {
        add(
            &*trial.submission,
            &trial.puzzle,
            &mut std::iter::once(("", trial.verdict)),
        );
    }

    let mut scores = Vec::new();
    for submission in &run.submissions {
        for (&id, puzzle) in &puzzles {
            let tallies = tallies
                .get(&(&*submission.name, id))
                .map_or(&[][..], Vec::as_slice);
            scores.push(score(submission, puzzle, tallies));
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
            })
        };
        puzzles.entry(id).or_insert_with(empty);
    }
    puzzles.remove(&PuzzleId::UNKNOWN);
    puzzles
}

/// `tallies` is empty for a contestant who has no result on the puzzle.
fn score(submission: &Submission, puzzle: &PuzzleSize, tallies: &[Tally]) -> Score {
    let has_program = !tallies.is_empty()
        || submission
            .programs
            .iter()
            .any(|program| program.puzzle == puzzle.puzzle);
    let may_have_one = has_program || submission.skipped.iter().any(|file| file.needs_attention);
    let total = if may_have_one {
        tallies.iter().map(|tally| tally.judged).sum()
    } else {
        puzzle.cases
    };
    let is_graded = total > 0 && total >= puzzle.cases;

    let mut groups = Vec::new();
    for (at, group) in puzzle.groups.iter().enumerate() {
        let tally = tallies.get(at).copied().unwrap_or_default();
        let share = if tally.judged == 0 {
            0.0
        } else {
            group.points * tally.passed as f64 / tally.judged as f64
        };
        groups.push(GroupScore {
            name: group.name.clone(),
            points: is_graded.then_some(share),
            max: group.points,
        });
    }
    Score {
        submission: submission.name.clone(),
        puzzle: puzzle.puzzle.clone(),
        points: is_graded.then(|| groups.iter().filter_map(|group| group.points).sum()),
        max: groups.iter().map(|group| group.max).sum(),
        passed: tallies.iter().map(|tally| tally.passed).sum(),
        total,
        groups,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::{Value, json};

    /// Scores a run of three cases, in which `a/1` and `a/2` share 30 points and `b/1` has 70.
    fn score_of(submission: Value, verdicts: &[&str]) -> Score {
        let result = |(case, verdict)| json!({"submission": "ada", "puzzle": "mean", "case": case, "verdict": verdict});
        let groups = json!([{"name": "a", "points": 30, "prefix": "a/"}, {"name": "b", "points": 70, "prefix": "b/"}]);
        let cases = ["a/1", "a/2", "b/1", "b/broken"];
        let results: Vec<_> = cases.into_iter().zip(verdicts).map(result).collect();
        let run = json!({
            "format": 1,
            "submissions": [submission],
            "puzzles": [{"puzzle": "mean", "cases": 3, "groups": groups}],
            "results": results,
        });
        scores(&Run::from_json(run.to_string().as_bytes()).unwrap()).remove(0)
    }

    #[test]
    fn a_groups_points_are_shared_among_its_usable_cases() {
        let score = score_of(
            json!({"name": "ada"}),
            &["accepted", "time_limit", "accepted", "case_error"],
        );
        assert_eq!(
            (score.points, score.max, score.passed, score.total),
            (Some(85.0), 100.0, 2, 3)
        );
        assert_eq!(
            (score.groups[0].points, score.groups[1].points),
            (Some(15.0), Some(70.0))
        );
    }

    #[test]
    fn a_judge_error_or_a_missing_result_leaves_no_points() {
        for verdicts in [
            &["accepted", "judge_error", "accepted"][..],
            &["accepted", "accepted"],
        ] {
            let score = score_of(json!({"name": "ada"}), verdicts);
            assert_eq!((score.points, score.passed, score.total), (None, 2, 2));
        }
    }

    #[test]
    fn no_program_is_zero_unless_a_file_may_be_it() {
        let with_file = |needs_attention: bool| {
            let file = json!({"file": "x", "reason": "", "needs_attention": needs_attention});
            let score = score_of(json!({"name": "ada", "skipped": [file]}), &[]);
            (score.points, score.total)
        };
        assert_eq!(
            [with_file(false), with_file(true)],
            [(Some(0.0), 3), (None, 0)]
        );
    }
}
