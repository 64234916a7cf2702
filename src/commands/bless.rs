//! `tilejudge bless`

use super::args::CommonArgs;
use super::console;
use crate::base::files::{Staged, shown};
use crate::base::text::{counted, push_line};
use crate::commands::session::Opening;
use crate::puzzle::InputForm;
use crate::puzzle::cases::{Case, Location, expected_path_for};
use crate::puzzle::load::Purpose;
use crate::record::{Status, Verdict};
use crate::report::Wrong;
use crate::report::style::{BOLD, quote_diff};
use anyhow::Context;
use rayon::prelude::*;
use std::path::{Path, PathBuf};

/// How many cases are solved side by side, and held in memory.
const BATCH: usize = 64;
const NO_SOLUTION: &str = "bless has no solver for this puzzle; \
                           pass --solution, or name one in puzzle.toml";

/// Write missing expected files from the puzzles' solutions
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tilejudge bless cases/
  tilejudge bless cases/boggle/new.in --force
  tilejudge bless tests/ --solution model.py")]
pub struct Args {
    /// Folders of cases, or single case files [default: cases, or a puzzle's own folder]
    cases: Vec<PathBuf>,
    /// Also rewrite the expected files that the reference contradicts
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    common: CommonArgs,
}

/// What became of a case's expected file.
#[derive(PartialEq, Eq)]
enum Blessing {
    Right,
    Written,
    LeftBroken,
}

/// Writes the expected files from the reference.
pub fn run(args: &Args) -> anyhow::Result<Status> {
    let arguments = args.common.cases(&args.cases, &["cases"]);
    let session = Opening::without_programs(&arguments, &args.common, Purpose::Solve).open()?;
    let (puzzles, forced) = (&session.puzzles, session.forced());
    let chosen = forced.and_then(|id| puzzles.get(id));
    anyhow::ensure!(
        chosen.is_none_or(|puzzle| puzzle.solution.is_some()),
        NO_SOLUTION
    );
    let mut blessings = Vec::new();
    for batch in session.cases.chunks(BATCH) {
        let load = |files| Case::load(files, puzzles, forced, InputForm::AsWritten);
        for case in batch.par_iter().filter_map(load).collect::<Vec<_>>() {
            for warning in &case.warnings {
                console::warn(warning);
            }
            let id = &case.files.id;
            blessings.push(bless(case, args.force).unwrap_or_else(|error| {
                console::error(&format!("{id}: {error:#}"));
                Blessing::LeftBroken
            }));
        }
    }
    let count = |wanted| {
        blessings
            .iter()
            .filter(|blessing| **blessing == wanted)
            .count()
    };
    let broken = count(Blessing::LeftBroken);
    console::print(&format!(
        "{BOLD}{}: {} written, {} already right, {broken} left broken{BOLD:#}\n",
        counted(blessings.len(), "case"),
        count(Blessing::Written),
        count(Blessing::Right)
    ))?;
    Ok(if broken > 0 || blessings.is_empty() {
        Status::Unjudged
    } else {
        Status::Success
    })
}

fn bless(case: Case<'_>, force: bool) -> anyhow::Result<Blessing> {
    let output = match &case.input {
        Ok(input) => input.solution_output.clone(),
        Err(error) => anyhow::bail!("{error}"),
    };
    let (Some(output), Location::Files { input, expected }) = (output, &case.files.location) else {
        anyhow::bail!(NO_SOLUTION);
    };
    let Some(expected) = expected else {
        let mut path =
            expected_path_for(input).context("its layout has no place for an expected file")?;
        if let Some(puzzle) = case.puzzle.filter(|_| path == input.with_extension("out")) {
            path.set_extension(puzzle.answer_extension());
        }
        Staged::text(&path, &output)?.create()?;
        console::print(&format!("wrote {}\n", shown(&path)))?;
        return Ok(Blessing::Written);
    };
    let pair = case
        .into_pair()
        .map_err(|error| anyhow::anyhow!(error.message.unwrap_or_default()))?;
    let Err(contradiction) = pair.confirm() else {
        return Ok(Blessing::Right);
    };
    if contradiction.verdict == Verdict::JudgeError {
        anyhow::bail!(contradiction.message.unwrap_or_default());
    }

    let mut text = String::new();
    if force {
        if expected.is_symlink() {
            push_line!(
                text,
                "{} was a symlink; the file that it led to is left as it is",
                shown(expected)
            );
        }
        rewrite(input, expected, &output)?;
        push_line!(text, "rewrote {} (- before, + now)", shown(expected));
    } else {
        push_line!(
            text,
            "{} is wrong; --force rewrites it (- the file, + the reference)",
            shown(expected)
        );
    }
    quote_diff(
        &mut text,
        contradiction.diff.as_deref().unwrap_or_default(),
        Wrong::File,
    );
    console::print(&text)?;
    Ok(if force {
        Blessing::Written
    } else {
        Blessing::LeftBroken
    })
}

/// Replaces an expected file, unless that would change the input.
fn rewrite(input: &Path, expected: &Path, output: &str) -> anyhow::Result<()> {
    anyhow::ensure!(
        expected.is_symlink() || input.canonicalize().ok() != expected.canonicalize().ok(),
        "{} is a link to its expected file; give the input a file of its own",
        shown(input)
    );
    Ok(Staged::text(expected, output)?.replace()?)
}
