//! `tilejudge solve`

use super::console;
use super::options::known_puzzle;
use crate::files::{self, MAX_CASE, failed, shown};
use crate::games::Puzzle;
use crate::record::Status;
use crate::text::{Diagnostic, decode};
use anyhow::Context;
use std::path::{Path, PathBuf};

/// Print the puzzle's exact output for one input
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  tilejudge solve game.txt --explain\n  tilejudge solve --puzzle scrabble < move.txt"
)]
pub struct Args {
    /// The input [default: stdin]
    file: Option<PathBuf>,
    /// The puzzle [default: from the path, else from the content]
    #[arg(long, value_parser = known_puzzle(), ignore_case = true)]
    puzzle: Option<Puzzle>,
    /// Show the working before the output
    #[arg(long)]
    explain: bool,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let file = args.file.as_deref().filter(|path| *path != Path::new("-"));
    let name = file.map_or_else(|| "<stdin>".to_owned(), shown);
    let bytes = match file {
        Some(path) if path.is_file() => files::read(path, MAX_CASE)?,
        // A pipe that is named on purpose, as by `<(command)`, is welcome here.
        Some(path) => std::fs::File::open(path)
            .and_then(|pipe| files::read_stream(pipe, MAX_CASE))
            .map_err(failed("read", path))?,
        None => files::read_stream(std::io::stdin(), MAX_CASE).context("cannot read stdin")?,
    };
    let refuse = |diagnostic: Diagnostic| {
        console::note(&diagnostic.render(&name));
        Ok(Status::Unjudged)
    };
    let decoded = match decode(&bytes) {
        Ok(decoded) => decoded,
        Err(diagnostic) => return refuse(diagnostic),
    };
    decoded
        .encoding
        .warning(|| name.clone())
        .inspect(|warning| console::warn(warning));
    let puzzle = args
        .puzzle
        .or_else(|| Puzzle::named_in_path(&name))
        .or_else(|| Puzzle::recognise(&decoded.text));
    let puzzle = puzzle.with_context(|| Puzzle::unrecognised(&name, &decoded.text))?;
    match puzzle.rules().load(&decoded.text) {
        Ok(problem) if args.explain => console::print(&format!(
            "{}\nOutput:\n{}",
            problem.explain(),
            problem.output()
        ))?,
        Ok(problem) => console::print(&problem.output())?,
        Err(diagnostic) => return refuse(diagnostic),
    }
    Ok(Status::Success)
}
