//! `tilejudge bless`

use super::args::CaseArgs;
use super::console;
use crate::cases::{Case, Location, discover, expected_path_for};
use crate::files::{Staged, shown};
use crate::puzzle::InputForm;
use crate::record::{PuzzleId, Status};
use crate::report::Wrong;
use crate::report::style::{BOLD, quote_diff};
use crate::text::{counted, push_line};
use anyhow::Context;
use std::path::Path;

/// Write missing expected files from the reference solvers
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tilejudge bless cases/
  tilejudge bless cases/boggle/new.in --force")]
pub struct Args {
    #[command(flatten)]
    cases: CaseArgs,
    /// Also rewrite the expected files that the reference contradicts
    #[arg(long)]
    force: bool,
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
    let forced = args.cases.puzzle.as_ref();
    anyhow::ensure!(
        forced != Some(&PuzzleId::NONE),
        "bless has no solver for another puzzle; \
         write each expected file with a solution of your own, \
         as in `./solve < 1.in > 1.out`"
    );
    let puzzles = args.cases.puzzles()?;
    let mut blessings = Vec::new();
    for files in discover(&args.cases.cases, &puzzles)? {
        let Some(case) = Case::load(&files, &puzzles, forced, InputForm::Canonical) else {
            continue;
        };
        for warning in &case.warnings {
            console::warn(warning);
        }
        blessings.push(bless(case, args.force).unwrap_or_else(|error| {
            console::error(&format!("{}: {error:#}", files.id));
            Blessing::LeftBroken
        }));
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
        anyhow::bail!("there is no reference solver for it");
    };
    let Some(expected) = expected else {
        let path =
            expected_path_for(input).context("its layout has no place for an expected file")?;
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
