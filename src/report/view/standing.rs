//! The scoreboard: each contestant's items and scores, ranked.

use crate::base::limits::Millis;
use crate::base::text::printable_line;
use crate::record::{CaseResult, PuzzleId, Run, Score, Status, Submission, Verdict};
use crate::report::view::item::Item;
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// One contestant on one puzzle.
pub struct Entry<'a> {
    pub score: &'a Score,
    pub items: Vec<Item<'a>>,
    pub has_program: bool,
    /// The worst verdict that is not a case's fault.
    pub worst: Option<Verdict>,
    pub slowest: Option<Millis>,
    /// Its points are more than a count of the cases passed.
    pub is_weighted: bool,
    /// It is of a shard, or of only some cases, and so has no points however well it went.
    is_excerpt: bool,
}

/// One contestant.
pub struct Standing<'a> {
    /// `None` while any of the work is not graded.
    pub rank: Option<usize>,
    pub submission: &'a Submission,
    /// One for each puzzle of the run, in order of id.
    pub entries: Vec<Entry<'a>>,
    /// The results on cases whose puzzle is unknown.
    pub strays: Vec<Item<'a>>,
    /// It is of a shard, or of only some cases, and so has no total.
    is_excerpt: bool,
}

impl<'a> Entry<'a> {
    fn new(run: &Run, score: &'a Score, submission: &Submission, items: Vec<Item<'a>>) -> Self {
        let verdicts = items.iter().map(|item| item.verdict());
        Self {
            score,
            is_excerpt: run.is_excerpt(),
            has_program: !items.is_empty()
                || submission
                    .programs
                    .iter()
                    .any(|program| program.puzzle == score.puzzle),
            worst: verdicts
                .filter(|&verdict| verdict != Verdict::CaseError)
                .max(),
            is_weighted: score
                .groups
                .iter()
                .any(|group| group.name != "all" || group.max != Some(100.0))
                || items.iter().any(|item| {
                    item.outcome()
                        .is_some_and(|outcome| outcome.credit.is_some())
                }),
            slowest: items
                .iter()
                .filter_map(|item| item.outcome()?.time_ms)
                .max(),
            items,
        }
    }

    /// The contestant and the puzzle, by which the rest of a run is looked up.
    pub fn key(&self) -> (&'a str, &'a PuzzleId) {
        (&self.score.submission, &self.score.puzzle)
    }

    /// Whether nothing of the judge's or the teacher's stands between this and a grade.
    pub fn is_graded(&self) -> bool {
        self.score.points.is_some()
    }

    /// Whether it passed everything, failed something, or is not fully graded.
    pub fn status(&self) -> Status {
        match self.worst {
            Some(verdict) if self.is_graded() || self.is_excerpt => verdict.status(),
            _ => Status::Unjudged,
        }
    }
}

impl<'a> Standing<'a> {
    /// The name, safe to print.
    pub fn name(&self) -> Cow<'a, str> {
        printable_line(&self.submission.name)
    }

    /// The rank, or a dash for none.
    pub fn place(&self) -> String {
        self.rank
            .map_or_else(|| "–".to_owned(), |rank| rank.to_string())
    }

    /// Whether all of the work is graded.
    pub fn is_graded(&self) -> bool {
        !self.is_excerpt && self.entries.iter().all(Entry::is_graded)
    }

    /// How many cases were passed, over all puzzles.
    pub fn passed(&self) -> usize {
        self.entries.iter().map(|entry| entry.score.passed).sum()
    }

    /// The points over all puzzles, unless any of the work is not graded.
    pub fn total(&self) -> Option<f64> {
        let points = self.entries.iter().map(|entry| entry.score.points);
        points
            .sum::<Option<f64>>()
            .filter(|_| !self.is_excerpt && !self.entries.is_empty())
    }

    /// The most that the total could be, unless a puzzle has no bound.
    pub fn max(&self) -> Option<f64> {
        self.entries.iter().map(|entry| entry.score.max).sum()
    }

    /// The total, rounded so that equal sums of fractions are equal.
    fn merit(&self) -> u128 {
        if self.is_excerpt {
            return self.passed() as u128;
        }
        (self.total().unwrap_or_default() * 1e6).round() as u128
    }

    /// The contestant's results, puzzle by puzzle.
    pub fn items(&self) -> impl Iterator<Item = Item<'a>> {
        self.entries
            .iter()
            .flat_map(|entry| &entry.items)
            .chain(&self.strays)
            .copied()
    }
}

/// The contestants of a run that has been scored, best first. Those who are not fully graded come
/// last.
pub fn standings(run: &Run) -> Vec<Standing<'_>> {
    let mut items = items_by_contestant(run);
    let mut scores: FxHashMap<&str, BTreeMap<&PuzzleId, &Score>> = FxHashMap::default();
    for score in &run.scores {
        scores
            .entry(&score.submission)
            .or_default()
            .insert(&score.puzzle, score);
    }

    let mut standings = Vec::new();
    for submission in &run.submissions {
        let mut own_items = items.remove(&*submission.name).unwrap_or_default();
        let mut entries = Vec::new();
        for (&puzzle, &score) in scores.get(&*submission.name).into_iter().flatten() {
            entries.push(Entry::new(
                run,
                score,
                submission,
                own_items.remove(puzzle).unwrap_or_default(),
            ));
        }
        standings.push(Standing {
            rank: None,
            is_excerpt: run.is_excerpt(),
            submission,
            entries,
            strays: own_items.into_values().flatten().collect(),
        });
    }

    if run.settings.by_folder {
        // Programs for different puzzles do not compete. Those that need a look come first.
        standings.sort_by_key(|standing| {
            let status = standing.entries.first().map(Entry::status);
            (
                status != Some(Status::Failed),
                status == Some(Status::Success),
            )
        });
        return standings;
    }
    standings.sort_by_key(|standing| (!standing.is_graded(), Reverse(standing.merit())));
    for at in 0..standings.partition_point(Standing::is_graded) {
        let is_tied = at > 0 && standings[at].merit() == standings[at - 1].merit();
        standings[at].rank = if is_tied {
            standings[at - 1].rank
        } else {
            Some(at + 1)
        };
    }
    standings
}

type ItemsByPuzzle<'a> = BTreeMap<&'a PuzzleId, Vec<Item<'a>>>;

fn items_by_contestant(run: &Run) -> FxHashMap<&str, ItemsByPuzzle<'_>> {
    let mut items: FxHashMap<&str, ItemsByPuzzle<'_>> = FxHashMap::default();
    for results in run.results.chunk_by(CaseResult::same_program) {
        let own = items.entry(&results[0].submission).or_default();
        own.entry(&results[0].puzzle)
            .or_default()
            .extend(results.iter().map(Item::Result));
    }
    let mut findings = FxHashMap::default();
    // Of a program's findings, the first is its trial's.
    for finding in run.findings.iter().rev() {
        findings.insert((&finding.submission, &finding.puzzle), finding);
    }
    for trial in &run.trials {
        let finding = findings.get(&(&trial.submission, &trial.puzzle)).copied();
        let own = items.entry(&trial.submission).or_default();
        own.entry(&trial.puzzle)
            .or_default()
            .push(Item::Trial(trial, finding));
    }
    items
}
