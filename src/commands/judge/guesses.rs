//! No low grade rests on a guess at what the program is. This needs all of a run's results.

use crate::base::text::listed;
use crate::record::{
    CaseResult, Outcome, ProgramFile, PuzzleId, Run, SourceText, Submission, Verdict,
};

/// What toolchains say of a file or a module that they cannot get at.
const NOT_FOUND: [&str; 11] = [
    "annot find",
    "annot load",
    "Can't locate",
    "could not import",
    "does not exist",
    "Failed opening",
    "No module named",
    "No such file",
    "not found",
    "Permission denied",
    "unresolved",
];

/// Takes the blame off each failure that may come of how its hand-in was read.
pub fn excuse_incomplete_programs(run: &mut Run) {
    let excuse = |name: &str, puzzle: &PuzzleId, passes_one: bool, said: Option<&str>| {
        let submission = run.submissions.iter().find(|one| *one.name == *name)?;
        let choice = Choice {
            submission,
            program: (submission.programs.iter()).find(|one| one.puzzle == *puzzle)?,
            sources: &run.sources,
        };
        choice.excuse(passes_one, said.unwrap_or_default())
    };
    for results in run.results.chunk_by_mut(CaseResult::same_program) {
        let passes_one = (results.iter()).any(|one| one.outcome.verdict == Verdict::Accepted);
        let first = &results[0];
        let said = match first.outcome.verdict {
            Verdict::CompileError => first.outcome.message.as_deref(),
            Verdict::RuntimeError => first.outcome.stderr.as_deref(),
            _ => None,
        };
        if let Some(reason) = excuse(&first.submission, &first.puzzle, passes_one, said) {
            let outcomes = results.iter_mut().map(|one| &mut one.outcome);
            for outcome in outcomes.filter(|one| one.verdict.is_failure()) {
                *outcome = Outcome::error(Verdict::JudgeError, &reason);
            }
        }
    }
    // A search is there to find what a program that passes its cases gets wrong.
    for trial in &mut run.trials {
        if trial.passed == 0
            && trial.verdict.is_failure()
            && let Some(reason) = excuse(&trial.submission, &trial.puzzle, false, None)
        {
            trial.verdict = Verdict::JudgeError;
            trial.message = Some(reason.into());
            run.findings.retain(|finding| {
                finding.submission != trial.submission || finding.puzzle != trial.puzzle
            });
        }
    }
}

/// How one program was found in its hand-in.
struct Choice<'a> {
    submission: &'a Submission,
    program: &'a ProgramFile,
    sources: &'a [SourceText],
}

impl Choice<'_> {
    /// Why its failures may not be its author's. `said` is its compiler's message or its last words.
    fn excuse(&self, passes_one: bool, said: &str) -> Option<String> {
        let (file, puzzle) = (&self.program.file, &self.program.puzzle);
        let (rivals, companions) = (&self.program.rivals, &self.program.companions);
        if !rivals.is_empty() {
            Some(format!(
                "{file} fails, but {} may be meant in its place or in that of a helper; keep one",
                listed(rivals)
            ))
        } else if passes_one {
            None
        } else if let Some(missed) = self.file_missed_in(said) {
            Some(format!(
                "{file} passes no case, and may not have found {missed} where its author has it; look at it"
            ))
        } else if !companions.is_empty() {
            Some(format!(
                "{file} passes no case, and may need {}, or not be the program; \
                 look at it, and remove what is no part of it",
                listed(companions)
            ))
        } else {
            self.program.guessed.then(|| {
                format!(
                    "{file} passes no case, and may not be the program for {puzzle}, or not be run \
                     as its author runs it; look at it, and if it is, name it after the puzzle"
                )
            })
        }
    }

    /// A file that was handed in, and that a message complains of.
    fn file_missed_in(&self, said: &str) -> Option<&String> {
        // A traceback quotes the source on indented lines.
        let lines = || said.lines().filter(|line| !line.starts_with(' '));
        let is_named_data = |label: &&String| {
            let name = label.rsplit('/').next().unwrap_or(label);
            self.sources.iter().all(|one| one.file != **label)
                && lines().any(|line| line.contains(name))
        };
        // What precedes a compiler's first `: ` is where the error is, and not what is missing.
        let complaints = lines().filter(|line| NOT_FOUND.iter().any(|sign| line.contains(sign)));
        let complaints =
            complaints.map(|line| line.split_once(": ").map_or(line, |(_, rest)| rest));
        let words =
            complaints.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
        let words: Vec<_> = words.filter(|word| word.len() > 2).collect();
        let is_complained_of = |label: &&String| {
            let mut own_parts = label.split('/').skip(usize::from(label.contains('/')));
            own_parts.any(|part| words.contains(&part.split('.').next().unwrap_or(part)))
        };
        let unused = self.submission.skipped.iter().map(|one| &one.file);
        let others = || self.program.others.iter();
        (others().find(is_named_data)).or_else(|| unused.chain(others()).find(is_complained_of))
    }
}
