//! The cases with which a package tests its own validators.

use crate::base::files::{self, MAX_CASE, shown};
use crate::puzzle::load::{Package, SelfTest, SelfTestKind};
use crate::puzzle::{Input, Puzzle, Refusal};
use rayon::prelude::*;

/// A sentence for each test that does not come out as its folder says.
pub fn failed_self_tests(package: &Package, puzzle: &Puzzle) -> Vec<String> {
    let failure = |test: &SelfTest| {
        let reason = run(test, puzzle).err()?;
        Some(format!("{}: {reason}", shown(&test.input)))
    };
    package.self_tests.par_iter().filter_map(failure).collect()
}

/// Whether the puzzle has validators, and they pass what is no puzzle's input.
pub fn accepts_junk(puzzle: &Puzzle) -> bool {
    let junk = Input {
        options: puzzle.options.clone(),
        ..Input::new(
            ('\x01'..='~')
                .filter(|c| !matches!(c, '\n' | '\r'))
                .collect(),
        )
    };
    let validator = puzzle.validator.as_ref();
    validator.is_some_and(|validator| validator.validate(&junk).is_ok())
}

fn run(test: &SelfTest, puzzle: &Puzzle) -> Result<(), String> {
    let read = |extension: &str| {
        files::read(&test.input.with_extension(extension), MAX_CASE)
            .map_err(|error| error.to_string())
    };
    let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
    let input = Input {
        options: Some(test.options.clone()),
        ..Input::new(text(read("in")?))
    };
    let validator = puzzle.validator.as_ref();
    match (
        validator.map_or(Ok(()), |validator| validator.validate(&input)),
        test.kind,
    ) {
        (Err(Refusal::Illegal(_)), SelfTestKind::InvalidInput) => return Ok(()),
        (Ok(()), SelfTestKind::InvalidInput) => return Err("no validator rejects it".to_owned()),
        (Err(refusal), _) => return Err(refusal.render("it")),
        (Ok(()), _) => {}
    }
    let checked = puzzle
        .checker
        .check(&input, &text(read("ans")?).into(), &read("out")?);
    let judgement = checked.map_err(|error| error.to_string())?;
    match (judgement.is_accepted, test.kind) {
        (true, SelfTestKind::InvalidOutput) => Err("its output is accepted".to_owned()),
        (false, SelfTestKind::ValidOutput) => Err(format!(
            "its output is rejected: {}",
            judgement.message.unwrap_or_default()
        )),
        _ => Ok(()),
    }
}
