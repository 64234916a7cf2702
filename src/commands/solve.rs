//! `tilejudge solve`

use super::console;
use crate::base::files::{self, MAX_CASE, failed, shown};
use crate::base::text::decode;
use crate::puzzle::{Input, InputForm, Puzzle, Puzzles, Refusal};
use crate::record::{PuzzleId, Settings, Status};
use anyhow::Context;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::path::{Path, PathBuf};

/// Print the puzzle's exact output for one input
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tilejudge solve game.txt --explain
  tilejudge solve --puzzle scrabble < move.txt")]
pub struct Args {
    /// The input [default: stdin]
    file: Option<PathBuf>,
    /// The puzzle [default: from the path, else from the content]
    #[arg(long, value_parser = built_in_puzzle(), ignore_case = true)]
    puzzle: Option<PuzzleId>,
    /// Show the working before the output
    #[arg(long)]
    explain: bool,
}

/// Parses the name of a built-in puzzle.
fn built_in_puzzle() -> impl TypedValueParser<Value = PuzzleId> {
    let puzzles = Puzzles::built_in(&Settings::default());
    let names = puzzles.named().iter().map(|puzzle| puzzle.id.to_string());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<PuzzleId>())
}

/// Prints the reference's answer to one input.
pub fn run(args: &Args) -> anyhow::Result<Status> {
    let file = args.file.as_deref().filter(|path| *path != Path::new("-"));
    let name = file.map_or_else(|| "<stdin>".to_owned(), shown);
    let bytes = read(file)?;
    let refuse = |refusal: Refusal| {
        console::note(&refusal.render(&name));
        Ok(Status::Unjudged)
    };
    let decoded = match decode(&bytes) {
        Ok(decoded) => decoded,
        Err(diagnostic) => return refuse(diagnostic.into()),
    };
    if let Some(warning) = decoded.encoding.warning(|| name.clone()) {
        console::warn(&warning);
    }

    let puzzles = Puzzles::built_in(&Settings::default());
    let puzzle = match &args.puzzle {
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
    match answer(puzzle, &decoded.text, args.explain) {
        Ok(text) => console::print(&text).map(|()| Status::Success),
        Err(refusal) => refuse(refusal),
    }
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
    let output = puzzle
        .read_input(Input::new(input.to_owned()), InputForm::AsWritten)?
        .solution_output
        .unwrap_or_default();
    match &puzzle.explainer {
        Some(explainer) if with_working => {
            Ok(format!("{}\nOutput:\n{output}", explainer.working(input)?))
        }
        _ => Ok(output),
    }
}
