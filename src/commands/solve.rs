//! `tilejudge solve`: prints a built-in puzzle's output for one input.

use super::Console;
use crate::base::files::{self, MAX_CASE, failed, shown};
use crate::base::text::decode;
use crate::puzzle::{Input, InputForm, Puzzle, Puzzles, Refusal};
use crate::record::{PuzzleId, Settings, Status};
use anyhow::Context;
use std::path::Path;

/// Solves the input in `file`, or on stdin. With `explain`, the working comes first.
pub fn solve(
    file: Option<&Path>,
    puzzle: Option<&PuzzleId>,
    explain: bool,
    console: &dyn Console,
) -> anyhow::Result<Status> {
    let file = file.filter(|path| *path != Path::new("-"));
    let name = file.map_or_else(|| "<stdin>".to_owned(), shown);
    let bytes = read(file)?;
    let refuse = |refusal: Refusal| {
        console.note(&refusal.render(&name));
        Ok(Status::Unjudged)
    };
    let decoded = match decode(&bytes) {
        Ok(decoded) => decoded,
        Err(diagnostic) => return refuse(diagnostic.into()),
    };
    if let Some(warning) = decoded.warning(|| name.clone()) {
        console.warn(&warning);
    }

    let puzzles = Puzzles::built_in(&Settings::default());
    let puzzle = match puzzle {
        Some(id) => puzzles
            .get(id)
            .with_context(|| format!("no puzzle is named {id}"))?,
        None => {
            let told = puzzles
                .named_in_path(&name)
                .or_else(|| puzzles.recognise(&decoded.text));
            told.with_context(|| puzzles.unrecognised(&name, &decoded.text))?
        }
    };
    match answer(puzzle, &decoded.text, explain) {
        Ok(text) => console.print(&text),
        Err(refusal) => return refuse(refusal),
    }
    Ok(Status::Success)
}

/// Reads the file, or stdin if there is none.
fn read(file: Option<&Path>) -> anyhow::Result<Vec<u8>> {
    let Some(path) = file else {
        return files::read_stream(std::io::stdin(), MAX_CASE).context("cannot read stdin");
    };
    if path.is_file() {
        return Ok(files::read(path, MAX_CASE)?);
    }
    // A pipe that is named on purpose, as by `<(command)`, is welcome here.
    let bytes = std::fs::File::open(path).and_then(|pipe| files::read_stream(pipe, MAX_CASE));
    Ok(bytes.map_err(failed("read", path))?)
}

fn answer(puzzle: &Puzzle, input: &str, with_working: bool) -> Result<String, Refusal> {
    let solved = puzzle.read_input(Input::new(input.to_owned()), InputForm::AsWritten)?;
    let output = solved.expected().to_owned();
    match with_working.then(|| puzzle.working(input)).flatten() {
        Some(working) => Ok(format!("{}\nOutput:\n{output}", working?)),
        None => Ok(output),
    }
}
