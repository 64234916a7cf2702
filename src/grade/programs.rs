//! Grades contestants' programs, or the user's command.

use super::Progress;
use crate::cases::{Case, CaseFiles, Input, NoCases, contradiction};
use crate::compare::Answer;
use crate::digest::Digest;
use crate::games::Subject;
use crate::judge::{Judge, Prepared};
use crate::out_dir::Journal;
use crate::record::{
    CaseResult, CaseText, Command, Outcome, PuzzleSize, Run, Settings, Shard, ShardMark, Verdict,
};
use crate::submission::{Roster, Wanted};
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::sync::Arc;

struct Question {
    id: Arc<str>,
    subject: Subject,
    /// The clean input and the expected output, or the case error.
    pair: Result<(String, Answer), Outcome>,
    digest: Digest,
}

/// The cases, read once and checked against the reference.
pub struct Exam {
    questions: Vec<Question>,
    settings: Settings,
}

impl Exam {
    pub fn load(
        cases: &[CaseFiles],
        settings: Settings,
        progress: &dyn Progress,
    ) -> Result<Self, NoCases> {
        let load = |files: &CaseFiles| {
            let case = Case::load(files, settings.puzzle)?;
            case.warnings
                .iter()
                .for_each(|warning| progress.warn(warning));
            let subject = case.subject;
            let pair = case.pair(files).and_then(|(input, expected)| match &input {
                Input::Solved(problem)
                    if let Some(error) = contradiction(settings.compare, &expected, &**problem) =>
                {
                    Err(error)
                }
                _ => Ok((input.text(), expected)),
            });
            let mut parts = vec![files.id.as_bytes(), subject.name().as_bytes()];
            match &pair {
                Ok((input, answer)) => {
                    parts.extend([input.as_bytes(), answer.text.as_bytes()]);
                    parts.extend(answer.as_saved.as_deref());
                }
                Err(_) => parts.extend([b"".as_slice(); 2]),
            }
            Some(Question {
                digest: Digest::of(parts),
                id: files.id.clone(),
                subject,
                pair,
            })
        };
        let questions: Vec<_> = cases.par_iter().filter_map(load).collect();
        if questions.is_empty() {
            return Err(NoCases::ForPuzzle(
                settings.puzzle.unwrap_or(Subject::Unknown),
            ));
        }
        Ok(Self {
            questions,
            settings,
        })
    }

    pub fn wanted(&self) -> Wanted {
        let subjects: BTreeSet<_> = self
            .questions
            .iter()
            .map(|question| question.subject)
            .filter(|&subject| subject != Subject::Unknown)
            .collect();
        Wanted {
            forced: self.settings.puzzle,
            subjects: subjects.into_iter().collect(),
        }
    }
}

/// One line of the results.
struct Row<'a> {
    submission: &'a Arc<str>,
    /// The place in the roster. `None` for a case whose puzzle is unknown.
    program: Option<usize>,
    question: &'a Question,
}

/// Each contestant's programs in turn, each on its puzzle's cases.
fn plan<'a>(exam: &'a Exam, roster: &'a Roster) -> Vec<Row<'a>> {
    let of_subject = |subject| {
        exam.questions
            .iter()
            .filter(move |question| question.subject == subject)
    };
    let mut programs = roster.programs.iter().enumerate().peekable();
    let mut rows = Vec::new();
    for submission in roster.submissions.iter().map(|submission| &submission.name) {
        while let Some((at, program)) =
            programs.next_if(|(_, program)| program.submission == *submission)
        {
            rows.extend(of_subject(program.subject).map(|question| Row {
                submission,
                program: Some(at),
                question,
            }));
        }
        rows.extend(of_subject(Subject::Unknown).map(|question| Row {
            submission,
            program: None,
            question,
        }));
    }
    rows
}

pub fn grade_programs<'a>(
    exam: &'a Exam,
    roster: &'a Roster,
    judge: &Judge,
    shard: Option<Shard>,
    journal: &Journal,
    progress: &dyn Progress,
) -> Run {
    let mut run = Run::new(Command::Grade, exam.settings.clone());
    let terms = exam.settings.digest();
    let fingerprints: Vec<_> = (roster.programs.par_iter())
        .map(|program| {
            Digest::of([
                terms.as_ref(),
                program.submission.as_bytes(),
                program.code.fingerprint(&judge.builder.languages).as_ref(),
            ])
        })
        .collect();
    let mut rows = plan(exam, roster);
    if let Some(shard) = shard {
        let everything = fingerprints
            .iter()
            .chain(exam.questions.iter().map(|question| &question.digest));
        run.shard = Some(ShardMark {
            shard,
            plan: Digest::of(everything),
        });
        rows = shard.take(rows);
    }

    // Shards may run on machines with different tools, so only the journal's keys take those in.
    let toolchain = |program: &crate::submission::Program| {
        Some(
            judge
                .builder
                .toolchain(&program.code.source()?.language)
                .ok()?
                .identity,
        )
    };
    let toolchains: Vec<_> = roster.programs.par_iter().map(toolchain).collect();
    let key = |program: usize, question: &Question| {
        Digest::of(
            [fingerprints[program], question.digest]
                .into_iter()
                .chain(toolchains[program]),
        )
    };
    let known = |row: &Row<'a>| {
        row.question
            .pair
            .as_ref()
            .err()
            .or_else(|| journal.recall(key(row.program?, row.question)))
    };
    let needed: BTreeSet<_> = rows
        .iter()
        .filter(|row| known(row).is_none())
        .filter_map(|row| row.program)
        .collect();
    progress.begin("compiling", needed.len());
    let prepare = |(at, program): (usize, &'a crate::submission::Program)| {
        let prepared = (needed.contains(&at) && !crate::interrupt::requested())
            .then(|| judge.prepare(&program.code).ok())
            .flatten();
        prepared.inspect(|_| progress.advance(1))
    };
    let prepared: Vec<Option<Prepared<'_>>> = roster
        .programs
        .par_iter()
        .with_max_len(1)
        .enumerate()
        .map(prepare)
        .collect();

    progress.begin("grading", rows.len());
    let judge_anew = |row: &Row<'_>| {
        let (program, (input, expected)) = (row.program?, row.question.pair.as_ref().ok()?);
        let outcome = match prepared[program]
            .as_ref()
            .filter(|_| !crate::interrupt::requested())?
        {
            Ok(entrant) => judge.run(entrant, input, expected).ok()?,
            Err(outcome) => outcome.clone(),
        };
        if outcome.verdict != Verdict::JudgeError {
            journal.record(key(program, row.question), &outcome);
        }
        Some(outcome)
    };
    // Short pieces keep one worker from being left with all of a slow program's cases.
    let piece = (rows.len() / rayon::current_num_threads() / 32).clamp(1, 16);
    let results = rows.par_iter().with_max_len(piece).filter_map(|row| {
        let outcome = known(row).cloned().or_else(|| judge_anew(row))?;
        progress.advance(1);
        Some(CaseResult {
            submission: row.submission.clone(),
            puzzle: row.question.subject,
            case: row.question.id.clone(),
            outcome,
        })
    });
    run.results = results.collect();

    run.partial = run.results.len() < rows.len();
    run.submissions.clone_from(&roster.submissions);
    let usable = || {
        exam.questions
            .iter()
            .filter_map(|question| Some((question, &question.pair.as_ref().ok()?.0)))
    };
    run.puzzles = PuzzleSize::count(usable().map(|(question, _)| question.subject));
    if shard.is_some()
        || run
            .results
            .iter()
            .any(|result| result.outcome.verdict.is_failure())
    {
        run.cases = usable()
            .map(|(question, input)| CaseText::new(question.id.clone(), question.subject, input))
            .collect();
    }
    run
}
