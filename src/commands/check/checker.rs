//! Tries a puzzle's checker before any grade rests on it.

use crate::puzzle::cases::{Case, CaseFiles, Pair};
use crate::puzzle::load::Definition;
use crate::puzzle::{InputForm, Puzzle, Puzzles};
use rayon::prelude::*;

/// What is known of a checker that has not failed its trial.
pub enum CheckerTrial {
    Passed,
    /// It has accepted nothing yet, as the package has no sample, and its `.ans` is no output.
    Unproven,
}

/// Fails with the cause if the checker would pass a wrong program, or fail a right one. `files` may
/// hold other puzzles' cases too.
pub fn try_checker(
    definition: &Definition,
    files: &[CaseFiles],
    puzzles: &Puzzles,
) -> Result<CheckerTrial, String> {
    let id = &definition.id;
    let Some(puzzle) = puzzles.get(id) else {
        return Ok(CheckerTrial::Passed);
    };
    let own: Vec<_> = files
        .iter()
        .filter(|case| case.named.as_ref() == Some(id))
        .collect();
    let load = |case, form| Case::load(case, puzzles, Some(id), form)?.into_pair().ok();
    if !puzzle.checker.is_program() {
        let all = match &definition.all_cases {
            Some(all) => all.iter().collect(),
            None => own,
        };
        let mut pairs = (all.into_iter())
            .filter_map(|case| load(case, InputForm::Unchecked))
            .peekable();
        // A solution vouches for the files, or contradicts them.
        let expects_nothing = puzzle.solution.is_none()
            && pairs.peek().is_some()
            && pairs.all(|pair| pair.answer.text.trim().is_empty());
        let fault = "all its expected files are empty, so only a program that prints nothing \
                     would pass; write the right outputs in them";
        return match expects_nothing {
            true => Err(fault.to_owned()),
            false => Ok(CheckerTrial::Passed),
        };
    }
    // A checker may fail in any way on an input that the validator rejects.
    let legal = |case| load(case, InputForm::Canonical);
    let fault_on = |case| {
        let fault = rejection(&load(case, InputForm::Unchecked)?)?;
        legal(case).map(|_| format!("on {}, {fault}", case.id))
    };

    // A solution's output is held against each case anyway. A package's secret `.ans` files may be
    // notes for its checker.
    let is_output = |case: &&&CaseFiles| match definition.package {
        Some(_) => case.name().starts_with("data/sample/"),
        None => puzzle.solution.is_none(),
    };
    let outputs: Vec<_> = own.iter().filter(is_output).copied().collect();
    if let Some(fault) = outputs.par_iter().copied().find_map_first(fault_on) {
        return Err(fault);
    }

    let spread = own
        .iter()
        .step_by(own.len().div_ceil(Puzzle::INPUTS_TO_TRY).max(1));
    let pairs: Vec<_> = spread.filter_map(|case| legal(*case)).collect();
    let cases: Vec<_> = pairs
        .iter()
        .map(|pair| (&pair.input, &pair.answer))
        .collect();
    puzzle.try_wrong_outputs(&cases)?;
    let is_unproven = definition.package.is_some()
        && outputs.is_empty()
        && pairs.iter().all(|pair| rejection(pair).is_some());
    Ok(match is_unproven {
        true => CheckerTrial::Unproven,
        false => CheckerTrial::Passed,
    })
}

/// What the checker does, unless it accepts the expected file as an output.
fn rejection(
    Pair {
        puzzle,
        input,
        answer,
        ..
    }: &Pair<'_>,
) -> Option<String> {
    match puzzle.checker.check(input, answer, answer.text.as_bytes()) {
        Ok(judgement) if judgement.is_accepted => None,
        Ok(judgement) => Some(format!(
            "the checker does not accept the expected file, so a right program would fail; \
             correct the checker or the file. It says: {}",
            judgement.message.unwrap_or_default()
        )),
        Err(error) => Some(error.to_string()),
    }
}
