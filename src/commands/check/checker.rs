//! Tests a puzzle's checker before any grade rests on it.

use super::examples::Runner;
use super::interactor::test_interactor;
use crate::base::compare::{Answer, number};
use crate::base::progress::Progress;
use crate::commands::judge::Judge;
use crate::puzzle::cases::{Case, CaseFiles, Pair};
use crate::puzzle::{CheckerError, Input, InputForm, Judgement, Loaded, Puzzle, Puzzles, Spec};
use crate::record::{Credit, PuzzleId};
use itertools::Itertools;
use rayon::prelude::*;

/// On how many cases a checker is given wrong outputs.
pub const CASES_TO_TRY: usize = 4;

const NONSENSE: &[u8] = b"this~is~nonsense\n";
/// No answer is near both.
const FAR_NUMBERS: [&str; 2] = ["987654321", "0"];
const HOW_TO_REJECT: &str = "It must reject by its exit code: 1, or 43 by Kattis's convention";

/// Why a puzzle would pass a wrong program, or fail a right one.
#[derive(Debug, thiserror::Error)]
pub enum CheckerFault {
    #[error(
        "all its expected files are empty, so only a program that prints nothing would pass; \
         write the right outputs in them"
    )]
    ExpectsNothing,
    #[error(
        "on {case}, the checker does not accept the expected file, so a right program would \
         fail; correct the checker or the file. It says: {message}"
    )]
    RejectsExpected { case: String, message: String },
    #[error("on {case}, {error}")]
    FailsOnExpected { case: String, error: CheckerError },
    #[error("the checker rejects even the accepted submissions; correct it")]
    RejectsAccepted,
    #[error("the checker must reject an output that it cannot parse, but on one {0}")]
    FailsOnNonsense(CheckerError),
    #[error(
        "the checker accepts nonsense as an output, so a wrong program would pass. {HOW_TO_REJECT}"
    )]
    AcceptsNonsense,
    #[error(
        "the checker accepts an empty output, so a program that prints nothing would pass. It \
         must reject an output that is too short"
    )]
    AcceptsEmpty,
    #[error(
        "the checker accepts every wrong answer that it was given, so a wrong program would \
         pass. {HOW_TO_REJECT}"
    )]
    AcceptsWrongAnswers,
    #[error(
        "a program that {0} is accepted, so a wrong program would pass. The interactor must reject \
         it, or leave that to a `checker`"
    )]
    AcceptsImpostor(&'static str),
}

/// What is known of a checker in which no fault was found.
enum Tested {
    Passed,
    /// With this warning.
    Fragile(String),
    /// It has accepted nothing yet, as the package has no sample, and its `.ans` is no output.
    Unproven,
}

/// Each puzzle on which nobody can be graded, with the cause. Doubts become its warnings.
pub fn test_checkers(
    loaded: &mut Loaded,
    judge: &Judge,
    progress: &dyn Progress,
) -> Vec<(PuzzleId, CheckerFault)> {
    let mut faults = Vec::new();
    let mut unproven = Vec::new();
    for spec in loaded.specs.iter_mut().filter(|spec| spec.error.is_none()) {
        match test(spec, &loaded.cases, &loaded.puzzles, judge) {
            Ok(Tested::Passed) => {}
            Ok(Tested::Fragile(warning)) => spec.warnings.push(warning),
            Ok(Tested::Unproven) => {
                let doubt = "it has no sample, and the checker does not accept its expected files";
                spec.warnings.push(doubt.to_owned());
                unproven.push(spec.id.clone());
            }
            Err(fault) => faults.push((spec.id.clone(), fault)),
        }
    }
    if !unproven.is_empty() {
        let runner = Runner::new(loaded, |spec| unproven.contains(&spec.id), judge, progress);
        runner.run_accepted();
        let failed = runner
            .puzzles
            .iter()
            .filter(|runs| runs.rejects_every_output());
        faults.extend(failed.map(|runs| (runs.spec.id.clone(), CheckerFault::RejectsAccepted)));
    }
    // A checker that is cut short has not failed.
    faults.retain(|_| !crate::base::interrupt::requested());
    faults
}

/// `cases` may hold other puzzles' too.
fn test(
    spec: &Spec,
    cases: &[CaseFiles],
    puzzles: &Puzzles,
    judge: &Judge,
) -> Result<Tested, CheckerFault> {
    let Some(puzzle) = puzzles.get(&spec.id) else {
        return Ok(Tested::Passed);
    };
    let load = |case, form| {
        Case::load(case, puzzles, Some(&spec.id), form)?
            .into_pair()
            .ok()
    };
    let unchecked = |case| load(case, InputForm::Unchecked);
    // A checker may fail in any way on an input that the validator rejects.
    let legal = |case| load(case, InputForm::Canonical);
    let own = spec.cases_among(cases);
    let spread = own.iter().step_by(own.len().div_ceil(CASES_TO_TRY).max(1));
    if puzzle.interactor.is_some() {
        let tried = Vec::from_iter(spread.filter_map(|&case| legal(case)));
        return Ok(test_interactor(&tried, judge)?.map_or(Tested::Passed, Tested::Fragile));
    } else if !puzzle.checker.is_program() {
        let pairs = spec
            .all_cases_among(cases)
            .into_iter()
            .filter_map(unchecked);
        let mut are_empty = pairs.map(|pair| pair.answer.text.trim().is_empty());
        // A solution vouches for the files, or contradicts them.
        if !puzzle.can_solve() && are_empty.all_equal_value().is_ok_and(|are| are) {
            return Err(CheckerFault::ExpectsNothing);
        }
        return Ok(Tested::Passed);
    }

    // A solution's output is held against each case anyway. A package's secret `.ans` files may be
    // notes for its checker.
    let expects_an_output = |case: &&CaseFiles| match spec.package {
        Some(_) => case.name().starts_with("data/sample/"),
        None => !puzzle.can_solve(),
    };
    let fault_on = |&case| rejection(case, &unchecked(case)?).filter(|_| legal(case).is_some());
    let with_outputs = own.iter().copied().filter(expects_an_output).collect_vec();
    if let Some(fault) = with_outputs.par_iter().find_map_first(fault_on) {
        return Err(fault);
    }

    let tried = Vec::from_iter(spread.filter_map(|&case| Some((case, legal(case)?))));
    let halves = tried.iter().map(|(_, pair)| (&pair.input, &pair.answer));
    test_on_wrong_outputs(puzzle, &halves.collect_vec())?;
    let is_rejected = |(case, pair): &(&CaseFiles, _)| rejection(case, pair).is_some();
    if spec.package.is_some() && with_outputs.is_empty() && tried.iter().all(is_rejected) {
        return Ok(Tested::Unproven);
    }
    Ok(Tested::Passed)
}

/// What the checker does, unless it accepts the expected file as an output.
fn rejection(files: &CaseFiles, pair: &Pair<'_>) -> Option<CheckerFault> {
    let case = files.id.to_string();
    match pair.check(&pair.answer.text) {
        Ok(judgement) if judgement.is_accepted => None,
        Ok(judgement) => {
            let message = judgement.message.unwrap_or_default();
            Some(CheckerFault::RejectsExpected { case, message })
        }
        Err(error) => Some(CheckerFault::FailsOnExpected { case, error }),
    }
}

/// Fails unless the checker rejects nonsense on each of `cases`, and on at least one of them an
/// empty output, and a well-formed one that differs from the answer.
pub fn test_on_wrong_outputs(
    puzzle: &Puzzle,
    cases: &[(&Input, &Answer)],
) -> Result<(), CheckerFault> {
    // Where nothing is to be printed, a checker need not read the output.
    let mut cases = cases.to_vec();
    cases.retain(|(_, answer)| !answer.text.trim().is_empty());
    if !puzzle.checker.is_program() || cases.is_empty() {
        return Ok(());
    }
    for (input, answer) in &cases {
        let checked = puzzle.checker.check(input, answer, NONSENSE);
        let judgement = checked.map_err(CheckerFault::FailsOnNonsense)?;
        let earns_points = matches!(judgement.credit, Some(Credit::Points(some)) if some > 0.0);
        if earns_points || earns_all(judgement) {
            return Err(CheckerFault::AcceptsNonsense);
        }
    }
    let passes = |(input, answer): &(&Input, &Answer), output: &str| {
        let checked = puzzle.checker.check(input, answer, output.as_bytes());
        checked.is_ok_and(earns_all)
    };
    if cases.iter().all(|case| passes(case, "")) {
        return Err(CheckerFault::AcceptsEmpty);
    }
    let mut wrong = Vec::new();
    for case @ (_, answer) in &cases {
        let far_off = FAR_NUMBERS.map(|far| with_numbers(&answer.text, far));
        let others = cases.iter().map(|(_, other)| other.text.clone());
        let outputs = far_off.into_iter().chain(others);
        let differing = outputs.filter(|output| words(output) != words(&answer.text));
        wrong.extend(differing.map(|output| (case, output)));
    }
    // Any one of these may be another right answer, so one rejection is enough.
    if !wrong.is_empty() && wrong.iter().all(|(case, output)| passes(case, output)) {
        return Err(CheckerFault::AcceptsWrongAnswers);
    }
    Ok(())
}

/// `answer` with `other` in place of each of its numbers.
fn with_numbers(answer: &str, other: &str) -> String {
    let replace = |piece: &str| match number(piece.trim_end().as_bytes()) {
        Some(_) => piece.replace(piece.trim_end(), other),
        None => piece.to_owned(),
    };
    let pieces = answer.split_inclusive(char::is_whitespace);
    pieces.map(replace).collect()
}

fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(str::to_lowercase).collect()
}

fn earns_all(judgement: Judgement) -> bool {
    judgement.is_accepted && Credit::is_full(judgement.credit)
}
