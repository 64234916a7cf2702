//! Splitting a run's rows among machines, and putting them back together.

use super::{PuzzleId, PuzzleSize, Run};
use crate::base::digest::Digest;
use crate::base::limits::Millis;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::{fmt, str::FromStr};

/// How many blocks of neighbouring rows a shard gets. Many blocks even out slow programs;
/// few keep a program's rows together, so that few shards have to compile it.
const BLOCKS: usize = 16;

/// One share of a run, as `--shard INDEX/COUNT` names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Shard {
    /// From 1.
    pub index: usize,
    pub count: usize,
}

/// What a shard's report says about its place in the whole run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ShardMark {
    #[serde(flatten)]
    pub shard: Shard,
    /// A hash of the settings, cases and programs. All shards of one run have the same.
    pub plan: Digest,
}

/// The shard, from 0, that `row` of `rows` goes to. Shares differ by at most one row.
fn owner(row: usize, rows: usize, count: usize) -> usize {
    let block = (rows / count / BLOCKS).max(1);
    let in_blocks = rows - rows % (block * count);
    if row < in_blocks {
        row / block % count
    } else {
        (row - in_blocks) % count
    }
}

impl Shard {
    /// This shard's share of `rows`.
    pub fn take<T>(self, rows: Vec<T>) -> Vec<T> {
        let total = rows.len();
        let own = rows
            .into_iter()
            .enumerate()
            .filter(|(row, _)| owner(*row, total, self.count) + 1 == self.index);
        own.map(|(_, row)| row).collect()
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let shard = text.split_once('/').and_then(|(index, count)| {
            Some(Self {
                index: index.parse().ok()?,
                count: count.parse().ok()?,
            })
        });
        shard
            .filter(|shard| (1..=shard.count).contains(&shard.index))
            .ok_or("write K/N with K from 1 to N, such as 2/8")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

/// Why some reports cannot be merged.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum MergeError {
    #[error(
        "only the shards of one run can be merged, \
         and one of these reports was made without --shard"
    )]
    NotAShard,
    #[error(
        "shards {0} and {1} are of different runs: their settings, cases, \
         points, programs or number of shards differ"
    )]
    Mismatched(Shard, Shard),
    #[error(
        "the shards have measured different time limits for {0}, from {1} to {2}; \
         grade them all again with one --time-limit, or give the package a limit"
    )]
    TimeLimits(PuzzleId, Millis, Millis),
    #[error(
        "the program of {0} acts differently when it is started warm, as it was in shard {1}; \
         grade the shards again with --cold --resume"
    )]
    Warm(String, Shard),
    #[error("shard {0} is given twice")]
    Repeated(Shard),
    #[error("shard {0} is missing")]
    Missing(Shard),
    #[error("shard {0} is incomplete; finish it with --resume")]
    Incomplete(Shard),
}

/// The run that these shards make up, without scores or diagnoses.
pub fn merge(runs: Vec<Run>) -> Result<Run, MergeError> {
    let marked = runs
        .into_iter()
        .map(|mut run| Some((run.shard.take()?, run)));
    let mut shards: Vec<_> = marked.collect::<Option<_>>().ok_or(MergeError::NotAShard)?;
    shards.sort_by_key(|(mark, _)| mark.shard.index);
    let first = shards.first().ok_or(MergeError::NotAShard)?.0;
    let count = first.shard.count;
    if let Some((odd, _)) = shards.iter().find(|(mark, _)| {
        (mark.plan, mark.shard.count) != (first.plan, count)
            || !(1..=count).contains(&mark.shard.index)
    }) {
        return Err(MergeError::Mismatched(first.shard, odd.shard));
    }
    if let Some(pair) = shards.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        return Err(MergeError::Repeated(pair[0].0.shard));
    }
    if let Some(index) = (1..=count).find(|&index| {
        shards
            .get(index - 1)
            .is_none_or(|(mark, _)| mark.shard.index != index)
    }) {
        return Err(MergeError::Missing(Shard { index, count }));
    }
    if let Some((mark, _)) = shards.iter().find(|(_, run)| run.partial) {
        return Err(MergeError::Incomplete(mark.shard));
    }
    check_time_limits(&shards)?;
    check_warm_starts(&shards)?;
    if let Some((odd, _)) = shards.iter().find(|(_, run)| !is_like(run, &shards[0].1)) {
        return Err(MergeError::Mismatched(first.shard, odd.shard));
    }

    let rows = shards.iter().map(|(_, run)| run.results.len()).sum();
    let mut shares: Vec<_> = shards
        .iter_mut()
        .map(|(_, run)| std::mem::take(&mut run.results).into_iter())
        .collect();
    let results = (0..rows).map(|row| owner(row, rows, count)).map(|at| {
        shares[at].next().ok_or(MergeError::Incomplete(Shard {
            index: at + 1,
            count,
        }))
    });
    let results = results.collect::<Result<_, _>>()?;

    let mut merged = Run {
        results,
        baseline: None,
        must_be_cold: Vec::new(),
        scores: Vec::new(),
        ..shards.swap_remove(0).1
    };
    for (_, run) in shards {
        merged.settings.cold &= run.settings.cold;
        merged.cases.extend(run.cases);
        merged.sources.extend(run.sources);
        merged.hidden_cases.extend(run.hidden_cases);
        if let (Some(all), Some(own)) = (&mut merged.sandbox, run.sandbox) {
            all.enabled &= own.enabled;
            all.portable |= own.portable;
            all.missing.extend(own.missing);
            all.missing.sort_unstable();
            all.missing.dedup();
        }
    }
    merged
        .cases
        .sort_by(|left, right| left.case.cmp(&right.case));
    merged.cases.dedup_by(|left, right| left.case == right.case);
    let mut seen = BTreeSet::new();
    merged
        .sources
        .retain(|one| seen.insert((one.submission.clone(), one.puzzle.clone(), one.file.clone())));
    merged.sort_sources();
    Ok(merged)
}

/// A limit that is measured is no part of the plan.
fn check_time_limits(shards: &[(ShardMark, Run)]) -> Result<(), MergeError> {
    for PuzzleSize { puzzle, .. } in &shards[0].1.puzzles {
        let limit = |(_, run): &(ShardMark, Run)| {
            let size = run.puzzles.iter().find(|size| size.puzzle == *puzzle)?;
            Some(size.limits.or(run.settings.limits)?.time_ms)
        };
        let limits: BTreeSet<_> = shards.iter().filter_map(limit).collect();
        if let (Some(&least), Some(&most)) = (limits.first(), limits.last())
            && least != most
        {
            return Err(MergeError::TimeLimits(puzzle.clone(), least, most));
        }
    }
    Ok(())
}

/// A whole run would have run such a program cold on every case.
fn check_warm_starts(shards: &[(ShardMark, Run)]) -> Result<(), MergeError> {
    let cold = shards.iter().flat_map(|(_, run)| &run.must_be_cold);
    let cold: BTreeSet<_> = cold.map(|(name, puzzle)| (name, puzzle)).collect();
    for (mark, run) in shards {
        let mut warm = run.results.iter().filter(|one| one.outcome.warm);
        if let Some(one) = warm.find(|one| cold.contains(&(&one.submission, &one.puzzle))) {
            return Err(MergeError::Warm(one.submission.to_string(), mark.shard));
        }
    }
    Ok(())
}

/// Whether two shards agree on what bears on a score, and on no verdict.
fn is_like(left: &Run, right: &Run) -> bool {
    let names = |run: &Run| Vec::from_iter(run.submissions.iter().map(|one| one.name.clone()));
    left.puzzles == right.puzzles
        && left.rules_of == right.rules_of
        && left.settings.has_some_cases() == right.settings.has_some_cases()
        && names(left) == names(right)
}
