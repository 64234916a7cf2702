//! `tilejudge generate`

use super::args::{built_in_puzzle, chosen};
use super::console;
use crate::cases::{HOUSE_RULE_SUFFIX, PairPaths, suffix_for};
use crate::files::{self, shown};
use crate::puzzle::Puzzles;
use crate::random::{Seed, Size};
use crate::record::{PuzzleId, Settings, Status};
use crate::text::counted;
use anyhow::Context;
use rayon::prelude::*;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

/// Sizes grow as in a stress run of this many inputs, whatever the count, so a larger count only
/// adds cases.
const RAMP: usize = 20;

/// Write random legal cases with their expected outputs
#[derive(clap::Args)]
#[command(after_help = "Example:
  tilejudge generate --puzzle boggle --count 50 --seed 1 --out cases/boggle")]
pub struct Args {
    /// The puzzle to make cases for
    #[arg(long, value_parser = built_in_puzzle(), ignore_case = true)]
    puzzle: PuzzleId,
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

/// Writes generated cases.
pub fn run(args: &Args) -> anyhow::Result<Status> {
    let Args {
        puzzle: id, seed, ..
    } = args;
    let puzzles = Puzzles::built_in(&Settings::default());
    let puzzle = chosen(&puzzles, id)?;
    let generator = puzzle
        .generator
        .as_ref()
        .with_context(|| format!("{id} has no generator"))?;
    let folder = args
        .out
        .clone()
        .unwrap_or_else(|| Path::new("cases").join(id.as_str()));
    files::create_dir(&folder)?;

    let count = args.count.get() as usize;
    let paths = |index: usize, suffix| {
        PairPaths::new(&folder, &format!("{id}-{seed}-{:04}{suffix}", index + 1))
    };
    let taken = |index| {
        paths(index, "")
            .taken()
            .or_else(|| paths(index, HOUSE_RULE_SUFFIX).taken())
    };
    if let Some(path) = (0..count).into_par_iter().find_map_first(taken) {
        anyhow::bail!(
            "{} exists, so nothing was written; pass another --seed or --out",
            shown(&path)
        );
    }
    (0..count).into_par_iter().try_for_each(|index| {
        let example = generator.generate(Seed(*seed), index, Size::ramp(index, RAMP));
        paths(index, suffix_for(puzzle, &example.input)).write(&example)
    })?;
    console::print(&format!(
        "wrote {} to {}\n",
        counted(count, "case"),
        shown(&folder)
    ))?;
    Ok(Status::Success)
}
