//! `tilejudge bless`: writes expected files from the puzzles' solutions.

use super::session::Session;
use super::{Config, Console};
use crate::base::files::{Staged, shown};
use crate::base::text::{counted, push_line};
use crate::puzzle::cases::{Case, Location, expected_path_for};
use crate::puzzle::{InputForm, Loaded, Purpose, Puzzle};
use crate::record::{Status, Verdict};
use crate::report::Wrong;
use crate::report::style::{BOLD, quote_diff};
use anyhow::Context;
use rayon::prelude::*;
use std::path::Path;

/// How many cases are solved side by side, and held in memory.
const BATCH: usize = 64;
const NO_SOLUTION: &str = "bless has no solver for this puzzle; \
                           pass --solution, or name one in puzzle.toml";

/// What became of a case's expected file.
#[derive(PartialEq, Eq)]
enum Blessing {
    Right,
    Written,
    LeftBroken,
}

/// Writes those that are missing and, with `force`, those that are wrong.
pub fn bless(config: &Config, force: bool, console: &dyn Console) -> anyhow::Result<Status> {
    let session = Session::open(config, Purpose::Solve, console)?;
    session.archives.refuse_writing()?;
    let Loaded {
        puzzles,
        cases,
        chosen,
        ..
    } = &session.loaded;
    anyhow::ensure!(session.chosen().is_none_or(Puzzle::can_solve), NO_SOLUTION);
    let mut blessings = Vec::new();
    for batch in cases.chunks(BATCH) {
        let load = |files| Case::load(files, puzzles, chosen.as_ref(), InputForm::AsWritten);
        for case in batch.par_iter().filter_map(load).collect::<Vec<_>>() {
            for warning in &case.warnings {
                console.warn(warning);
            }
            let id = &case.files.id;
            blessings.push(bless_case(case, force, console).unwrap_or_else(|error| {
                console.error(&format!("{id}: {error:#}"));
                Blessing::LeftBroken
            }));
        }
    }
    let count = |wanted| blessings.iter().filter(|one| **one == wanted).count();
    let broken = count(Blessing::LeftBroken);
    console.print(&format!(
        "{BOLD}{}: {} written, {} already right, {broken} left broken{BOLD:#}\n",
        counted(blessings.len(), "case"),
        count(Blessing::Written),
        count(Blessing::Right)
    ));
    Ok(if broken > 0 || blessings.is_empty() {
        Status::Unjudged
    } else {
        Status::Success
    })
}

fn bless_case(case: Case<'_>, force: bool, console: &dyn Console) -> anyhow::Result<Blessing> {
    let output = match &case.input {
        Ok(input) => input.solution_output.clone(),
        Err(error) => anyhow::bail!("{error}"),
    };
    let (Some(output), Location::Files { input, expected }) = (output, &case.files.location) else {
        anyhow::bail!(NO_SOLUTION);
    };
    let Some(expected) = expected else {
        if (case.puzzle).is_some_and(|one| !one.needs_expected_files()) {
            return Ok(Blessing::Right);
        }
        let mut path =
            expected_path_for(input).context("its layout has no place for an expected file")?;
        if let Some(puzzle) = case.puzzle.filter(|_| path == input.with_extension("out")) {
            path.set_extension(puzzle.answer_extension());
        }
        Staged::text(&path, &output)?.create()?;
        console.print(&format!("wrote {}\n", shown(&path)));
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
            "{} is wrong; --force rewrites it (- the file, + the solution's output)",
            shown(expected)
        );
    }
    quote_diff(
        &mut text,
        contradiction.diff.as_deref().unwrap_or_default(),
        Wrong::File,
    );
    console.print(&text);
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
