//! Grades the built-in solvers. Each case is read, solved and dropped, so memory stays small.

use super::Progress;
use crate::cases::{Case, CaseFiles, Input, NoCases, contradiction};
use crate::digest::Digest;
use crate::games::Subject;
use crate::record::{
    CaseResult, CaseText, Command, Outcome, PuzzleSize, REFERENCE, Run, Settings, Shard, ShardMark,
    Submission, Verdict,
};
use rayon::prelude::*;
use std::sync::{Arc, Mutex, PoisonError};

/// How many cases a worker takes at once. Sharing a counter for each would cost as much as solving it.
const BATCH: usize = 64;

pub fn grade_reference(
    cases: &[CaseFiles],
    settings: Settings,
    shard: Option<Shard>,
    progress: &dyn Progress,
) -> Result<Run, NoCases> {
    let mut run = Run::new(Command::Grade, settings.clone());
    let mut own: Vec<_> = cases.iter().collect();
    if let Some(shard) = shard {
        // Every shard reads every case, so that shards of differing folders cannot be merged.
        let summary =
            |files| Case::load(files, settings.puzzle).map(|case| (files, case.summary(files)));
        let summaries: Vec<_> = cases.par_iter().filter_map(summary).collect();
        run.shard = Some(ShardMark {
            shard,
            plan: Digest::of(
                summaries
                    .iter()
                    .map(|(_, (digest, _))| *digest)
                    .chain([settings.digest()]),
            ),
        });
        run.puzzles = PuzzleSize::count(summaries.iter().filter_map(|(_, (_, usable))| *usable));
        own = shard.take(summaries.into_iter().map(|(files, _)| files).collect());
    }

    progress.begin("grading", own.len());
    let failed = Mutex::new(Vec::new());
    let batches = own
        .par_chunks(BATCH)
        .take_any_while(|_| !crate::interrupt::requested())
        .map(|batch| {
            // A name of its own keeps workers from fighting over one reference count.
            let name: Arc<str> = REFERENCE.into();
            let mut results = Vec::with_capacity(batch.len());
            for files in batch {
                let Some(case) = Case::load(files, settings.puzzle) else {
                    continue;
                };
                case.warnings
                    .iter()
                    .for_each(|warning| progress.warn(warning));
                let puzzle = case.subject;
                let outcome = match case.pair(files) {
                    Ok((Input::Solved(problem), expected)) => {
                        let mut outcome = Outcome::compare(
                            settings.compare,
                            expected.text.as_bytes(),
                            problem.output().as_bytes(),
                        );
                        if outcome.verdict != Verdict::Accepted {
                            outcome.message = contradiction(settings.compare, &expected, &*problem)
                                .and_then(|error| error.message);
                            let text = CaseText::new(files.id.clone(), puzzle, &problem.input());
                            failed
                                .lock()
                                .unwrap_or_else(PoisonError::into_inner)
                                .push(text);
                        }
                        outcome
                    }
                    Ok((Input::Plain(_), _)) => Outcome::error(
                        Verdict::JudgeError,
                        "there is no built-in solver for this puzzle",
                    ),
                    Err(error) => error,
                };
                results.push(CaseResult {
                    submission: name.clone(),
                    puzzle,
                    case: files.id.clone(),
                    outcome,
                });
            }
            progress.advance(batch.len());
            results
        });
    let batches: Vec<_> = batches.collect();
    run.results
        .reserve_exact(batches.iter().map(Vec::len).sum());
    run.results.extend(batches.into_iter().flatten());
    run.partial = crate::interrupt::requested();
    run.cases = failed.into_inner().unwrap_or_else(PoisonError::into_inner);
    run.cases.sort_by(|left, right| left.case.cmp(&right.case));
    run.submissions = vec![Submission {
        name: REFERENCE.into(),
        ..Submission::default()
    }];
    if shard.is_none() {
        let usable = run
            .results
            .iter()
            .filter(|result| result.outcome.verdict != Verdict::CaseError);
        run.puzzles = PuzzleSize::count(usable.map(|result| result.puzzle));
        if run.results.is_empty() && !run.partial {
            return Err(NoCases::ForPuzzle(
                settings.puzzle.unwrap_or(Subject::Unknown),
            ));
        }
    }
    Ok(run)
}

impl Case {
    /// A hash of all that bears on the case's result, and its puzzle if it can be graded.
    fn summary(self, files: &CaseFiles) -> (Digest, Option<Subject>) {
        let subject = self.subject;
        let pair = self
            .pair(files)
            .ok()
            .map(|(input, expected)| [input.text(), expected.text]);
        (
            Digest::of(
                [&*files.id, subject.name()]
                    .into_iter()
                    .chain(pair.iter().flatten().map(String::as_str)),
            ),
            pair.map(|_| subject),
        )
    }
}
