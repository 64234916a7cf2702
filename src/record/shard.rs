//! Splitting a run's rows among machines, and putting them back together.

use super::{CaseResult, Group, PuzzleId, PuzzleSize, Run, SourceText};
use crate::base::digest::Digest;
use crate::base::limits::Millis;
use itertools::Itertools;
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
        self.take_together(rows, |_, _| false)
    }

    /// Whether one shard must have all of a program's rows, as a package's own grader needs them.
    pub fn needs_whole_programs(groups: &[Group]) -> bool {
        groups.iter().any(Group::has_custom_grader)
    }

    /// As `take`, but a row goes with the one before it where the two `are_bound`.
    pub fn take_together<T>(self, rows: Vec<T>, are_bound: impl Fn(&T, &T) -> bool) -> Vec<T> {
        let mut is_own = Vec::with_capacity(rows.len());
        for bound in rows.chunk_by(are_bound) {
            let owner = owner(is_own.len(), rows.len(), self.count);
            is_own.extend(bound.iter().map(|_| owner + 1 == self.index));
        }
        let own = rows.into_iter().zip(is_own).filter(|(_, is_own)| *is_own);
        own.map(|(row, _)| row).collect()
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("write K/N with K from 1 to N, such as 2/8")]
pub struct BadShard;

impl FromStr for Shard {
    type Err = BadShard;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (index, count) = text.split_once('/').ok_or(BadShard)?;
        match (index.parse(), count.parse()) {
            (Ok(index), Ok(count)) if (1..=count).contains(&index) => Ok(Self { index, count }),
            _ => Err(BadShard),
        }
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
        "the program of {0} acts differently when one process runs it on case after case, as in \
         shard {1}; grade the shards again with --cold --resume"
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
pub fn merge(mut runs: Vec<Run>) -> Result<Run, MergeError> {
    runs.sort_by_key(|run| run.shard.map(|mark| mark.shard.index));
    let marks: Option<Vec<_>> = runs.iter().map(|run| run.shard).collect();
    let marks = marks.ok_or(MergeError::NotAShard)?;
    check_marks(&marks)?;
    let shards = || marks.iter().map(|mark| mark.shard).zip(&runs);
    if let Some((shard, _)) = shards().find(|(_, run)| run.partial) {
        return Err(MergeError::Incomplete(shard));
    }
    check_time_limits(&runs)?;
    // A whole run would have run such a program cold on every case.
    let cold = runs.iter().flat_map(|run| &run.must_be_cold);
    let cold: BTreeSet<_> = cold.map(|(name, puzzle)| (name, puzzle)).collect();
    for (shard, run) in shards() {
        let mut warm = run.results.iter().filter(|one| one.outcome.warm);
        if let Some(one) = warm.find(|one| cold.contains(&(&one.submission, &one.puzzle))) {
            return Err(MergeError::Warm(one.submission.to_string(), shard));
        }
        if !is_like(run, &runs[0]) {
            return Err(MergeError::Mismatched(marks[0].shard, shard));
        }
    }

    let rows = runs.iter().map(|run| run.results.len()).sum();
    let take_results = |run: &mut Run| std::mem::take(&mut run.results).into_iter().peekable();
    let mut shares: Vec<_> = runs.iter_mut().map(take_results).collect();
    let with_grader =
        (runs[0].puzzles.iter()).filter(|size| Shard::needs_whole_programs(&size.groups));
    let with_grader: BTreeSet<_> = with_grader.map(|size| size.puzzle.clone()).collect();
    let mut results: Vec<CaseResult> = Vec::with_capacity(rows);
    while results.len() < rows {
        let at = owner(results.len(), rows, marks.len());
        let first = shares[at]
            .next()
            .ok_or(MergeError::Incomplete(marks[at].shard))?;
        let is_bound =
            |next: &CaseResult| with_grader.contains(&first.puzzle) && next.same_program(&first);
        let others = shares[at].peeking_take_while(is_bound).collect_vec();
        results.push(first);
        results.extend(others);
    }
    let mut merged = Run {
        results,
        shard: None,
        baseline: None,
        must_be_cold: Vec::new(),
        scores: Vec::new(),
        ..runs.swap_remove(0)
    };
    for run in runs {
        merged.settings.cold &= run.settings.cold;
        merged.cases.extend(run.cases);
        merged.graded_groups.extend(run.graded_groups);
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
    merged.cases.sort_by_key(|text| text.case.clone());
    merged.cases.dedup_by_key(|text| text.case.clone());
    let file = |one: &SourceText| (one.submission.clone(), one.puzzle.clone(), one.file.clone());
    merged.sources = merged.sources.into_iter().unique_by(file).collect();
    merged.sort_sources();
    merged.sort_graded_groups();
    Ok(merged)
}

/// Fails unless these, in order, are all the shards of one run.
fn check_marks(marks: &[ShardMark]) -> Result<(), MergeError> {
    let ShardMark { shard: first, plan } = *marks.first().ok_or(MergeError::NotAShard)?;
    let count = first.count;
    for &ShardMark { shard, plan: own } in marks {
        if (own, shard.count) != (plan, count) || !(1..=count).contains(&shard.index) {
            return Err(MergeError::Mismatched(first, shard));
        }
    }
    if let Some(pair) = marks.windows(2).find(|pair| pair[0] == pair[1]) {
        return Err(MergeError::Repeated(pair[0].shard));
    }
    let is_missing = |&index: &usize| marks.iter().all(|mark| mark.shard.index != index);
    match (1..=count).find(is_missing) {
        Some(index) => Err(MergeError::Missing(Shard { index, count })),
        None => Ok(()),
    }
}

/// A limit that is measured is no part of the plan.
fn check_time_limits(runs: &[Run]) -> Result<(), MergeError> {
    for PuzzleSize { puzzle, .. } in &runs[0].puzzles {
        let limit = |run: &Run| {
            let size = run.puzzles.iter().find(|size| size.puzzle == *puzzle)?;
            Some(size.limits.or(run.settings.limits)?.time_ms)
        };
        if let Some((least, most)) = runs.iter().filter_map(limit).minmax().into_option()
            && least != most
        {
            return Err(MergeError::TimeLimits(puzzle.clone(), least, most));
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
