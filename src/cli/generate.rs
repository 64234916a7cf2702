//! `tilejudge generate`

use super::console;
use super::options::known_puzzle;
use crate::cases::{pair_paths, write_pair};
use crate::files::{self, shown};
use crate::games::{HOUSE_RULE_SUFFIX, Puzzle, Seed, Size};
use crate::record::Status;
use crate::text::counted;
use rayon::prelude::*;
use std::num::NonZeroU32;
use std::path::PathBuf;

/// Sizes grow as in a stress run of this many inputs, whatever the count, so a larger count only adds cases.
const RAMP: usize = 20;

/// Write random legal cases with their expected outputs
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  tilejudge generate --puzzle boggle --count 50 --seed 1 --out cases/boggle"
)]
pub struct Args {
    /// The puzzle to make cases for
    #[arg(long, value_parser = known_puzzle(), ignore_case = true)]
    puzzle: Puzzle,
    /// How many cases
    #[arg(long, value_name = "N", default_value = "50")]
    count: NonZeroU32,
    /// The same seed gives the same cases on every machine
    #[arg(long, default_value = "1")]
    seed: u64,
    /// The folder to write to [default: cases/PUZZLE]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let Args { puzzle, seed, .. } = *args;
    let folder = args
        .out
        .clone()
        .unwrap_or_else(|| ["cases", puzzle.name()].iter().collect());
    files::create_dir(&folder)?;
    let paths = |index: usize, suffix| {
        pair_paths(
            &folder,
            &format!("{puzzle}-{seed}-{:04}{suffix}", index + 1),
        )
    };
    let indices = || (0..args.count.get() as usize).into_par_iter();
    let taken = |index| {
        ["", HOUSE_RULE_SUFFIX]
            .into_iter()
            .flat_map(|suffix| paths(index, suffix))
            .find(|path| path.symlink_metadata().is_ok())
    };
    if let Some(path) = indices().find_map_first(taken) {
        anyhow::bail!(
            "{} exists, so nothing was written; pass another --seed or --out",
            shown(&path)
        );
    }
    indices().try_for_each(|index| {
        let problem = Seed(seed).problem(puzzle, index, Size::ramp(index, RAMP));
        write_pair(
            &paths(
                index,
                if problem.needs_house_rule() {
                    HOUSE_RULE_SUFFIX
                } else {
                    ""
                },
            ),
            &problem.input(),
            &problem.output(),
        )
    })?;
    console::print(&format!(
        "wrote {} to {}\n",
        counted(args.count.get() as usize, "case"),
        shown(&folder)
    ))?;
    Ok(Status::Success)
}
