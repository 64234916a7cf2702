//! Has packages' own graders score each program, and keeps what they say in the run.

use crate::puzzle::Puzzles;
use crate::record::score::{Mark, Scorer};
use crate::record::{CaseResult, GradedGroup, Outcome, Run, Verdict};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

/// Where a grader fails, the program's first result becomes a judge error, so it gets no grade.
pub fn consult(run: &mut Run, puzzles: &Puzzles) {
    let programs = run.results.par_chunk_by_mut(CaseResult::same_program);
    let graded = programs.filter_map(|results| {
        let puzzle = puzzles.get(&results[0].puzzle)?;
        let grader = puzzle.grader.as_ref()?;
        let marks: FxHashMap<_, _> = results
            .iter()
            .map(|one| (&*one.case, Mark::of(&one.outcome)))
            .collect();
        let mut scorer = Scorer::new(&[], |case| *marks.get(case)?).with_custom(Some(grader));
        scorer.total(&puzzle.groups);
        let graded = scorer.scored.iter().filter_map(|scored| {
            Some(GradedGroup {
                submission: results[0].submission.clone(),
                puzzle: puzzle.id.clone(),
                group: scored.group.name.clone(),
                verdict: scored.value?.verdict,
                points: scored.value?.points,
            })
        });
        let graded = Vec::from_iter(graded);
        if let Some(error) = scorer.grader_error {
            results[0].outcome = Outcome::error(Verdict::JudgeError, error.to_string());
        }
        Some(graded)
    });
    run.graded_groups = graded.flatten().collect();
    run.sort_graded_groups();
}
