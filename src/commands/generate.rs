//! `tilejudge generate`: writes random legal cases with their expected outputs.

use super::inputs::{Bulk, InputSource, proposals};
use super::session::Session;
use super::{Config, Console};
use crate::base::digest::Digest;
use crate::base::files::{self, shown};
use crate::base::interrupt;
use crate::base::random::{Seed, Size};
use crate::base::text::counted;
use crate::puzzle::cases::{HOUSE_RULE_SUFFIX, PairPaths, suffix_for};
use crate::puzzle::{Input, Loaded, Purpose, Spec};
use crate::record::Status;
use anyhow::Context;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::path::Path;

/// Sizes grow as in a stress run of this many inputs, whatever the count, so a larger count only
/// adds cases. Without a generator, two in so many are large.
const RAMP: usize = 20;
/// How many cases are made side by side, and held in memory.
const BATCH: usize = 64;

/// Writes up to `count` cases.
pub fn generate(
    config: &Config,
    seed: Seed,
    count: usize,
    console: &dyn Console,
) -> anyhow::Result<Status> {
    let session = Session::open(config, Purpose::Generate, console)?;
    if config.save.is_none() {
        session.archives.refuse_writing()?;
    }
    let Loaded { puzzles, specs, .. } = &session.loaded;
    let [id] = session.named_puzzles()[..] else {
        anyhow::bail!(
            "name one puzzle: its folder, or with --puzzle one of {}",
            puzzles.names()
        );
    };
    let puzzle = puzzles
        .get(id)
        .with_context(|| format!("no puzzle is named {id}"))?;
    let source = InputSource::new(puzzle, &session.loaded, &session.judge, seed)?;
    let own_folder = specs
        .first()
        .and_then(Spec::folder_for_cases)
        .or(config.cases.first().cloned());
    let own_folder = own_folder.unwrap_or_else(|| Path::new("cases").join(id.as_str()));
    let folder = if source.vouches() {
        config.save.clone().unwrap_or(own_folder.clone())
    } else {
        let out = config.save.as_deref().unwrap_or(Path::new("reports"));
        proposals::create(out)?;
        proposals::folder(out)
    };
    files::create_dir(&folder)?;

    let paths = |index: usize, suffix| {
        PairPaths::for_puzzle(
            puzzle,
            &folder,
            &format!("{id}-{}-{:04}{suffix}", seed.0, index + 1),
        )
    };
    let draw = |index| {
        let bulk = match (index + 1) % RAMP {
            _ if puzzle.can_generate() => Bulk::Usual(Size::ramp(index, RAMP)),
            0 => Bulk::Largest,
            turn if turn == RAMP / 2 => Bulk::Large,
            _ => Bulk::Usual(Size::ramp(index, RAMP)),
        };
        let is_sound =
            |input: &Input| puzzle.can_generate() || source.objection_to(input).is_none();
        let input = source.draw(index, bulk)?.filter(is_sound);
        anyhow::Ok(input.map(|input| (paths(index, suffix_for(puzzle, &input.text)), input)))
    };

    // What an earlier run has written is kept, so the same command finishes an interrupted one.
    let is_taken =
        |&index: &usize| paths(index, "").is_taken() || paths(index, HOUSE_RULE_SUFFIX).is_taken();
    let checked = (0..count).into_par_iter().filter(is_taken).try_for_each(|index| {
        let Some((_, input)) = draw(index)? else { return Ok(()) };
        for suffix in ["", HOUSE_RULE_SUFFIX] {
            if let Some(path) = paths(index, suffix).differing(&input) {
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
        console.print(&tally.describe(&folder));
        if !source.vouches() {
            console.print(&proposals::advice(&own_folder));
        }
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
        draw: &(dyn Fn(usize) -> anyhow::Result<Option<(PairPaths, Input)>> + Sync),
    ) -> anyhow::Result<()> {
        let mut inputs = FxHashSet::default();
        for start in (0..count)
            .step_by(BATCH)
            .take_while(|_| !interrupt::requested())
        {
            let batch = start..count.min(start + BATCH);
            let mut cases: Vec<_> = batch
                .into_par_iter()
                .filter_map(|index| draw(index).transpose())
                .collect::<Result<_, _>>()?;
            let drawn = cases.len();
            cases.retain(|(_, input)| inputs.insert(Digest::of([&input.text])));
            self.repeats += drawn - cases.len();
            let completed = cases.par_iter().map(|(paths, input)| paths.complete(input));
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
