//! What is drawn from all of a run's results. Merged shards get the same as a single run.

use super::inspect::{settle_inspections, smallest_failures};
use crate::commands::evidence::{Explained, Seen, Subject};
use crate::commands::judge::excuse_incomplete_programs;
use crate::puzzle::{Puzzle, Puzzles};
use crate::record::score::rubric::{self, CaseFacts};
use crate::record::{
    CaseResult, CaseText, Cause, Diagnosis, HouseRules, PuzzleId, Rubric, Run, RunKind, ScoreBy,
    Shard, Verdict,
};
use crate::search::Rule;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

/// Settles the last of the blame, diagnoses each program, and drops the cases that nobody failed.
pub fn conclude(run: &mut Run) {
    // Where a built-in solver fails, it is the case that is wrong, and every case that is kept was
    // failed.
    if run.kind == RunKind::Programs {
        // Passing none of a few cases says little, and whoever asked for those wants the failure.
        if !run.settings.skips_cases() {
            excuse_incomplete_programs(run);
        }
        settle_inspections(run);
        (run.diagnoses, run.rubrics) = examine_all(run);

        let mut failed = FxHashSet::default();
        for CaseResult { case, outcome, .. } in &run.results {
            if outcome.verdict.is_failure() && outcome.verdict.is_of_an_execution() {
                failed.insert(case);
            }
        }
        run.cases.retain(|text| failed.contains(&text.case));
    }
    run.cases.sort_by(|left, right| left.case.cmp(&right.case));
}

/// The merge needs the text of every case, but only once. So a shard of programs keeps its share of
/// them, and those that its own summary shows.
pub(super) fn keep_share_of_texts(run: &mut Run, shard: Shard) {
    if run.kind != RunKind::Programs {
        return;
    }
    let shown = smallest_failures(run, |_| true).into_iter();
    let mut kept: FxHashSet<_> = shown.map(|at| run.results[at].case.clone()).collect();
    kept.extend(shard.take(run.cases.iter().map(|text| text.case.clone()).collect()));
    run.cases.retain(|text| kept.contains(&text.case));
}

/// A case, as diagnosis and the rubric see it.
struct Known {
    subject: Arc<Subject>,
    depends_on: Vec<&'static Rule>,
}

fn examine_all(run: &Run) -> (Vec<Diagnosis>, Vec<Rubric>) {
    let is_wrong = |result: &CaseResult| {
        matches!(
            result.outcome.verdict,
            Verdict::WrongAnswer | Verdict::RuntimeError
        )
    };
    let is_by_rules = run.settings.score == ScoreBy::Rules && !run.settings.has_some_cases();
    let programs = run.results.chunk_by(CaseResult::same_program);
    let due: Vec<_> = programs
        .filter(|results| is_by_rules || results.iter().any(is_wrong))
        .collect();
    let wanted: FxHashSet<_> = due.iter().map(|results| &results[0].puzzle).collect();
    // Merged shards know nothing of a user's own puzzle, and diagnosis needs nothing of one.
    let limits = run.settings.limits.unwrap_or_default();
    let plain = Puzzle::plain(PuzzleId::NONE, limits, run.settings.compare);
    let built_in = Puzzles::built_in(&run.settings);
    let puzzle_of = |id: &PuzzleId| {
        let base = run.rules_of.get(id).unwrap_or(id);
        built_in.get(base).unwrap_or(&plain)
    };
    let know = |text: &CaseText| {
        let (puzzle, expected) = (puzzle_of(&text.puzzle), text.expected.as_deref()?);
        let subject = Subject::new(puzzle, &text.input, expected, puzzle.house_rules);
        let parts = subject.parts.as_ref();
        Some(Known {
            depends_on: parts.map_or_else(Vec::new, |parts| parts.input.depends_on()),
            subject: subject.into(),
        })
    };
    let cases: FxHashMap<_, _> = (run.cases.par_iter())
        .filter(|text| !text.cut && wanted.contains(&text.puzzle))
        .filter_map(|text| Some((&*text.case, know(text)?)))
        .collect();

    let examine = |results: &&[CaseResult]| {
        let program = Program::new(puzzle_of(&results[0].puzzle), results, &cases);
        let rubric = is_by_rules.then(|| program.rubric(&cases)).flatten();
        (program.diagnosis(run), rubric)
    };
    let (diagnoses, rubrics): (Vec<_>, Vec<_>) = due.par_iter().map(examine).unzip();
    (
        diagnoses.into_iter().flatten().collect(),
        rubrics.into_iter().flatten().collect(),
    )
}

/// One program's results, and what explains them.
struct Program<'a> {
    puzzle: &'a Puzzle,
    results: &'a [CaseResult],
    /// For each of the outputs that were compared, the place of its result.
    compared: Vec<usize>,
    explained: Explained<'a>,
}

impl<'a> Program<'a> {
    fn new(puzzle: &'a Puzzle, results: &'a [CaseResult], cases: &FxHashMap<&str, Known>) -> Self {
        let see = |(at, result): (usize, &CaseResult)| {
            let subject = cases.get(&*result.case)?.subject.clone();
            Some((at, Seen::new(puzzle, subject, &result.outcome)?))
        };
        let (compared, seen): (Vec<_>, Vec<_>) = results.iter().enumerate().filter_map(see).unzip();
        Self {
            puzzle,
            results,
            compared,
            explained: Explained::of_cases(puzzle, &seen),
        }
    }

    fn diagnosis(&self, run: &Run) -> Option<Diagnosis> {
        let case = |place: usize| &self.results[self.compared[place]].case;
        let conclusion = self.explained.conclusion(|places| Cause {
            cases: places.iter().map(|&place| case(place).clone()).collect(),
            hidden: places
                .iter()
                .all(|&place| run.hidden_cases.contains(case(place))),
            ..Cause::default()
        });
        (!conclusion.is_empty()).then(|| Diagnosis {
            submission: self.results[0].submission.clone(),
            puzzle: self.results[0].puzzle.clone(),
            conclusion,
        })
    }

    fn rubric(&self, cases: &FxHashMap<&str, Known>) -> Option<Rubric> {
        let attribution = &self.explained.attribution;
        let mut facts = Vec::new();
        for (at, CaseResult { case, outcome, .. }) in self.results.iter().enumerate() {
            if outcome.verdict.is_unjudged() {
                continue;
            }
            let is_passed = outcome.verdict == Verdict::Accepted;
            let place = self.compared.binary_search(&at).ok().filter(|_| !is_passed);
            let is_misprinted = place.is_some_and(|place| attribution.misprinted.contains(&place));
            facts.push(CaseFacts {
                depends_on: cases.get(&**case).map_or(&[], |known| &known.depends_on),
                is_passed,
                has_right_answer: (is_passed || is_misprinted) && !attribution.ignores_its_input,
                blamed: place.map_or_else(Vec::new, |place| self.explained.blamed(place)),
            });
        }
        let mut rules = self.puzzle.rules().to_vec();
        rules.retain(|rule| !rule.is_house_rule() || self.puzzle.house_rules == HouseRules::Judge);
        let first = &self.results[0];
        rubric::mark(&first.submission, &first.puzzle, &rules, &facts)
    }
}
