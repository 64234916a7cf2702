//! What is drawn from all of a run's results. Merged shards get the same as a single run.

use crate::analysis::{CaseMaker, Diagnoser, Observation, Sample};
use crate::compare::Comparison;
use crate::judge::{behaviour, excuse_incomplete_programs};
use crate::puzzle::Puzzles;
use crate::record::{CaseResult, Diagnosis, Run, RunKind, Verdict};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

/// Settles the last of the blame, diagnoses each program, and drops the cases that nobody failed.
pub fn conclude(run: &mut Run, puzzles: &Puzzles) {
    // Where a built-in solver fails, it is the case that is wrong, and every case that is kept was
    // failed.
    if run.kind == RunKind::Programs {
        // Passing none of a few cases says little, and whoever asked for those wants the failure.
        if !run.settings.skips_cases() {
            excuse_incomplete_programs(run);
        }
        run.diagnoses = diagnose_all(run, puzzles);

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

fn diagnose_all(run: &Run, puzzles: &Puzzles) -> Vec<Diagnosis> {
    let is_wrong = |result: &CaseResult| {
        matches!(
            result.outcome.verdict,
            Verdict::WrongAnswer | Verdict::RuntimeError
        )
    };
    let programs = run.results.chunk_by(CaseResult::same_program);
    let faulty: Vec<_> = programs
        .filter(|results| results.iter().any(is_wrong))
        .collect();
    if faulty.is_empty() {
        return Vec::new();
    }
    let mut samples = FxHashMap::default();
    for text in run.cases.iter().filter(|text| !text.cut) {
        if let Some(sample) = puzzles
            .get(&text.puzzle)
            .and_then(|puzzle| puzzle.sample(&text.input))
        {
            samples.insert(&*text.case, sample);
        }
    }
    faulty
        .par_iter()
        .filter_map(|results| diagnose(results, &samples, puzzles, run.settings.compare))
        .collect()
}

/// Diagnoses one program from its results, given the samples by case.
fn diagnose(
    results: &[CaseResult],
    samples: &FxHashMap<&str, Sample>,
    puzzles: &Puzzles,
    mode: Comparison,
) -> Option<Diagnosis> {
    let first = results.first()?;
    let diagnoser = Diagnoser {
        catalogue: puzzles.get(&first.puzzle)?.mistakes(),
        mode,
    };
    let mut seen = Vec::new();
    for result in results {
        if let (Some(sample), Some(behaviour)) =
            (samples.get(&*result.case), behaviour(&result.outcome))
        {
            seen.push(Observation { sample, behaviour });
        }
    }
    let mistakes = diagnoser.conclude(&diagnoser.theories(&seen), &seen);
    if mistakes.is_empty() {
        return None;
    }
    Some(Diagnosis {
        submission: first.submission.clone(),
        puzzle: first.puzzle.clone(),
        mistakes: mistakes
            .iter()
            .map(|mistake| mistake.id.to_owned())
            .collect(),
        compared: seen.len(),
    })
}
