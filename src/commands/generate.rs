//! `tilejudge generate`

use super::args::CommonArgs;
use super::console;
use crate::base::digest::Digest;
use crate::base::files::{self, shown};
use crate::base::interrupt;
use crate::base::random::{Seed, Size};
use crate::base::text::counted;
use crate::commands::session::Opening;
use crate::puzzle::Example;
use crate::puzzle::cases::{HOUSE_RULE_SUFFIX, PairPaths, suffix_for};
use crate::puzzle::load::Purpose;
use crate::record::Status;
use anyhow::Context;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

/// Sizes grow as in a stress run of this many inputs, whatever the count, so a larger count only
/// adds cases.
const RAMP: usize = 20;
/// How many cases are made side by side, and held in memory.
const BATCH: usize = 64;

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
    interrupt::listen()?;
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
    if puzzle.statement.is_none() {
        puzzle
            .try_generator(generator, Seed(seed))
            .map_err(anyhow::Error::msg)?;
    }
    files::create_dir(&folder)?;

    let count = args.count.get() as usize;
    let paths = |index: usize, suffix| {
        PairPaths::for_puzzle(
            puzzle,
            &folder,
            &format!("{id}-{seed}-{:04}{suffix}", index + 1),
        )
    };
    let draw = |index| {
        let input = puzzle.generated(generator, Seed(seed), index, Size::ramp(index, RAMP));
        let example = input.map_err(anyhow::Error::msg)?.into_example();
        anyhow::Ok((paths(index, suffix_for(puzzle, &example.input)), example))
    };

    // What an earlier run has written is kept, so the same command finishes an interrupted one.
    let is_taken =
        |&index: &usize| paths(index, "").is_taken() || paths(index, HOUSE_RULE_SUFFIX).is_taken();
    let checked = (0..count).into_par_iter().filter(is_taken).try_for_each(|index| {
        let (_, example) = draw(index)?;
        for suffix in ["", HOUSE_RULE_SUFFIX] {
            if let Some(path) = paths(index, suffix).differing(&example) {
                anyhow::bail!(
                    "{} holds another case, so nothing was written; pass another --seed or --out",
                    shown(path)
                );
            }
        }
        Ok(())
    });
    let mut tally = Tally::default();
    let written = checked.and_then(|()| tally.write(count, &draw));
    if written.is_ok() || tally.written > 0 {
        console::print(&tally.describe(&folder))?;
    }
    anyhow::ensure!(
        !interrupt::requested(),
        "interrupted; run the same command again to write the rest"
    );
    written.map(|()| Status::Success)
}

/// What has become of the cases so far.
#[derive(Default)]
struct Tally {
    written: usize,
    /// An earlier run has written them.
    kept: usize,
    repeats: usize,
}

impl Tally {
    /// Writes the distinct ones among the first `count` cases, until it is interrupted.
    fn write(
        &mut self,
        count: usize,
        draw: &(dyn Fn(usize) -> anyhow::Result<(PairPaths, Example)> + Sync),
    ) -> anyhow::Result<()> {
        let mut inputs = FxHashSet::default();
        for start in (0..count)
            .step_by(BATCH)
            .take_while(|_| !interrupt::requested())
        {
            let batch = start..count.min(start + BATCH);
            let mut cases: Vec<_> = batch
                .clone()
                .into_par_iter()
                .map(draw)
                .collect::<Result<_, _>>()?;
            cases.retain(|(_, example)| inputs.insert(Digest::of([&example.input])));
            self.repeats += batch.len() - cases.len();
            let completed = cases
                .par_iter()
                .map(|(paths, example)| paths.complete(example));
            for is_new in completed.collect::<Vec<_>>() {
                match is_new? {
                    true => self.written += 1,
                    false => self.kept += 1,
                }
            }
        }
        Ok(())
    }

    fn describe(&self, folder: &Path) -> String {
        let mut text = format!(
            "wrote {} to {}",
            counted(self.written, "case"),
            shown(folder)
        );
        if self.kept > 0 {
            text += &format!(", beside {} from an earlier run", self.kept);
        }
        if self.repeats > 0 {
            text += &format!(", and left out {}", counted(self.repeats, "repeated input"));
        }
        text + "\n"
    }
}
