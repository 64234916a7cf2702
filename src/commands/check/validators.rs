//! Tests a puzzle's validators: on junk, and on the files that a package brings for that.

use crate::base::files::{self, FileError, MAX_CASE, shown};
use crate::puzzle::{CheckerError, Input, Package, Puzzle, Refusal, SelfTest, SelfTestKind};
use rayon::prelude::*;

/// How a package's test of its validators came out otherwise than its folder says.
#[derive(Debug, thiserror::Error)]
enum Surprise {
    #[error(transparent)]
    Unreadable(#[from] FileError),
    #[error(transparent)]
    CheckerFails(#[from] CheckerError),
    #[error("no validator rejects it")]
    InputAccepted,
    #[error("{}", .0.render("it"))]
    InputRejected(Refusal),
    #[error("its output is accepted")]
    OutputAccepted,
    #[error("its output is rejected: {0}")]
    OutputRejected(String),
}

/// A sentence for each test that does not come out as its folder says.
pub fn failed_self_tests(package: &Package, puzzle: &Puzzle) -> Vec<String> {
    let failure = |test: &SelfTest| {
        let surprise = run(test, puzzle).err()?;
        Some(format!("{}: {surprise}", shown(&test.input)))
    };
    package.self_tests.par_iter().filter_map(failure).collect()
}

/// Whether the puzzle has validators, and they pass what is no puzzle's input.
pub fn accepts_junk(puzzle: &Puzzle) -> bool {
    let one_line = ('\x01'..='~').filter(|c| !matches!(c, '\n' | '\r'));
    let mut junk = Input::new(one_line.collect());
    junk.options = puzzle.options.clone();
    puzzle.validator.is_some() && puzzle.validate(&junk).is_ok()
}

fn run(test: &SelfTest, puzzle: &Puzzle) -> Result<(), Surprise> {
    let read = |extension| files::read(&test.input.with_extension(extension), MAX_CASE);
    let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
    let mut input = Input::new(text(read("in")?));
    input.options = Some(test.options.clone());
    match (puzzle.validate(&input), test.kind) {
        (Err(Refusal::Illegal(_)), SelfTestKind::InvalidInput) => return Ok(()),
        (Ok(()), SelfTestKind::InvalidInput) => return Err(Surprise::InputAccepted),
        (validated, _) => validated.map_err(Surprise::InputRejected)?,
    }
    // An output by itself means nothing to an interactor.
    if puzzle.interactor.is_some() {
        return Ok(());
    }
    let (answer, output) = (text(read("ans")?).into(), read("out")?);
    let judgement = puzzle.checker.check(&input, &answer, &output)?;
    let message = judgement.message.unwrap_or_default();
    match (judgement.is_accepted, test.kind) {
        (true, SelfTestKind::InvalidOutput) => Err(Surprise::OutputAccepted),
        (false, SelfTestKind::ValidOutput) => Err(Surprise::OutputRejected(message)),
        _ => Ok(()),
    }
}
