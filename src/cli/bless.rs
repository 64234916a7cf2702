//! `tilejudge bless`

use super::console;
use super::options::CaseArgs;
use crate::cases::{Case, CaseFiles, Input, Location, contradiction, discover, expected_path_for};
use crate::compare::Comparison;
use crate::files::{Staged, shown};
use crate::games::Subject;
use crate::record::Status;
use crate::report::Wrong;
use crate::report::terminal::{BOLD, quote_diff};
use crate::text::{counted, push_line};
use anyhow::{Context, anyhow};
use std::path::Path;

/// Write missing expected files from the reference solvers
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  tilejudge bless cases/\n  tilejudge bless cases/boggle/new.in --force"
)]
pub struct Args {
    #[command(flatten)]
    cases: CaseArgs,
    /// Also rewrite the expected files that the reference contradicts
    #[arg(long)]
    force: bool,
}

enum Blessing {
    Right,
    Written,
    LeftWrong,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    anyhow::ensure!(
        args.cases.puzzle != Some(Subject::Other),
        "bless has no solver for another puzzle; write each expected file with a solution of your own, as in `./solve < 1.in > 1.out`"
    );
    let (mode, mut counts) = (args.cases.mode()?, [0; 3]);
    for files in discover(&args.cases.cases)? {
        let Some(case) = Case::load(&files, args.cases.puzzle) else {
            continue;
        };
        case.warnings
            .iter()
            .for_each(|warning| console::warn(warning));
        let blessing = bless(&files, case, mode, args.force).unwrap_or_else(|error| {
            console::error(&format!("{}: {error:#}", files.id));
            Blessing::LeftWrong
        });
        counts[blessing as usize] += 1;
    }
    let [right, written, wrong] = counts;
    console::print(&format!(
        "{BOLD}{}: {written} written, {right} already right, {wrong} left broken{BOLD:#}\n",
        counted(counts.iter().sum(), "case")
    ))?;
    Ok(if wrong > 0 || right + written == 0 {
        Status::Unjudged
    } else {
        Status::Success
    })
}

fn bless(files: &CaseFiles, case: Case, mode: Comparison, force: bool) -> anyhow::Result<Blessing> {
    let (
        Input::Solved(problem),
        Location::Files {
            input,
            expected: path,
        },
    ) = (
        case.input.map_err(|message| anyhow!(message))?,
        &files.location,
    )
    else {
        anyhow::bail!("there is no reference solver for it");
    };
    let (Some(path), Some(expected)) = (path, case.expected) else {
        let path =
            expected_path_for(input).context("its layout has no place for an expected file")?;
        Staged::text(&path, &problem.output())?.create()?;
        console::print(&format!("wrote {}\n", shown(&path)))?;
        return Ok(Blessing::Written);
    };
    let Some(error) = contradiction(
        mode,
        &expected.map_err(|message| anyhow!(message))?,
        &*problem,
    ) else {
        return Ok(Blessing::Right);
    };
    let mut text = String::new();
    if force {
        let real = |path: &Path| path.canonicalize().ok();
        anyhow::ensure!(
            path.is_symlink() || real(input) != real(path),
            "{} is a link to its expected file; give the input a file of its own",
            shown(input)
        );
        if path.is_symlink() {
            push_line!(
                text,
                "{} was a symlink; the file that it led to is left as it is",
                shown(path)
            );
        }
        Staged::text(path, &problem.output())?.replace()?;
        push_line!(text, "rewrote {} (- before, + now)", shown(path));
    } else {
        push_line!(
            text,
            "{} is wrong; --force rewrites it (- the file, + the reference)",
            shown(path)
        );
    }
    quote_diff(
        &mut text,
        error.diff.as_deref().unwrap_or_default(),
        Wrong::File,
    );
    console::print(&text)?;
    Ok(if force {
        Blessing::Written
    } else {
        Blessing::LeftWrong
    })
}
