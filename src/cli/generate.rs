//! `tilejudge generate`

use super::args::CommonArgs;
use super::console;
use super::session::Opening;
use crate::cases::{HOUSE_RULE_SUFFIX, PairPaths, suffix_for};
use crate::files::{self, shown};
use crate::package::Purpose;
use crate::random::{Seed, Size};
use crate::record::Status;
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
#[command(after_help = "Examples:
  tilejudge generate --puzzle boggle --count 50 --seed 1 --out cases/boggle
  tilejudge generate mean/ --out mean/exam")]
pub struct Args {
    /// The folder of a puzzle that is not built in
    folder: Option<PathBuf>,
    /// How many cases
    #[arg(long, value_name = "N", default_value = "50")]
    count: NonZeroU32,
    /// The same seed gives the same cases on every machine
    #[arg(long, default_value = "1")]
    seed: u64,
    /// The folder to write to [default: the puzzle's own, or cases/PUZZLE]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    common: CommonArgs,
}

/// Writes generated cases.
pub fn run(args: &Args) -> anyhow::Result<Status> {
    let folders = &args.common.cases(args.folder.as_slice(), &[]);
    let session = Opening::without_programs(folders, &args.common, Purpose::Generate).open()?;
    let id = match (session.forced(), &Vec::from_iter(session.puzzle_ids())[..]) {
        (Some(id), _) | (None, &[id]) => id,
        _ => anyhow::bail!(
            "name one puzzle: its folder, or with --puzzle one of {}",
            session.puzzles.names()
        ),
    };
    let puzzle = session
        .puzzles
        .get(id)
        .with_context(|| format!("no puzzle is named {id}"))?;
    let lack =
        |part: &str| format!("{id} has no {part}; name one in puzzle.toml, or pass --{part}");
    let generator = puzzle
        .generator
        .as_deref()
        .with_context(|| lack("generator"))?;
    anyhow::ensure!(puzzle.solution.is_some(), lack("solution"));
    let own_folder = session.definitions.first().and_then(|definition| {
        let below = if definition.package.is_some() {
            "data/secret"
        } else {
            ""
        };
        Some(definition.root.as_ref()?.join(below))
    });
    let folder = args.out.clone().or(own_folder).or(args.folder.clone());
    let folder = folder.unwrap_or_else(|| Path::new("cases").join(id.as_str()));
    let seed = args.seed;
    files::create_dir(&folder)?;

    let count = args.count.get() as usize;
    let paths = |index: usize, suffix| {
        PairPaths::for_puzzle(
            puzzle,
            &folder,
            &format!("{id}-{seed}-{:04}{suffix}", index + 1),
        )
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
        let input = puzzle.generated(generator, Seed(seed), index, Size::ramp(index, RAMP));
        let example = input.map_err(anyhow::Error::msg)?.into_example();
        anyhow::Ok(paths(index, suffix_for(puzzle, &example.input)).write(&example)?)
    })?;
    console::print(&format!(
        "wrote {} to {}\n",
        counted(count, "case"),
        shown(&folder)
    ))?;
    Ok(Status::Success)
}
