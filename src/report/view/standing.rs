//! Each contestant's items and scores, ranked.

use super::item::{self, Item};
use crate::base::limits::Millis;
use crate::base::text::printable_line;
use crate::record::{
    GroupScore, PuzzleId, Rubric, Run, Score, SourceText, Status, Submission, Trial, Verdict,
};
use itertools::Itertools;
use std::borrow::Cow;
use std::cmp::Reverse;

/// One contestant on one puzzle.
pub struct Entry<'a> {
    pub run: &'a Run,
    pub score: &'a Score,
    pub items: Vec<Item<'a>>,
    /// The findings after the trial's own, which only break a house rule, or are proposals.
    pub more_findings: Vec<Item<'a>>,
    pub has_program: bool,
    /// The worst verdict that is not a case's fault.
    pub worst: Option<Verdict>,
    pub trial: Option<&'a Trial>,
    pub rubric: Option<&'a Rubric>,
    pub sources: Vec<&'a SourceText>,
}

/// One contestant.
pub struct Standing<'a> {
    run: &'a Run,
    /// `None` while any of the work is not graded.
    rank: Option<usize>,
    pub submission: &'a Submission,
    pub entries: Vec<Entry<'a>>,
    /// The results on cases whose puzzle is unknown.
    pub strays: Vec<Item<'a>>,
}

impl<'a> Entry<'a> {
    /// Whether nothing of the judge's or the teacher's stands between this and a grade.
    pub fn is_graded(&self) -> bool {
        self.score.points.is_some()
    }

    /// Whether it passed everything, failed something, or is not fully graded.
    pub fn status(&self) -> Status {
        match self.worst {
            Some(verdict) if self.is_graded() || self.run.is_excerpt() => verdict.status(),
            _ => Status::Unjudged,
        }
    }

    /// The verdict of most of its failures. What could not be judged comes first.
    pub fn usual(&self) -> Option<Verdict> {
        let failed = self
            .items
            .iter()
            .filter(|item| item.verdict.is_failure() && item.verdict != Verdict::NotRun);
        let commonest = item::count_verdicts(failed)
            .into_iter()
            .max_by_key(|&(_, count)| count);
        let worst = self.worst?;
        Some(
            commonest
                .filter(|_| worst.is_failure())
                .map_or(worst, |(verdict, _)| verdict),
        )
    }

    /// Its usual verdict, or why it has none.
    pub fn state(&self) -> &'static str {
        match self.usual() {
            _ if let Some(proposal) = self.proposal() => proposal.label(),
            Some(verdict) => item::label(self.run, verdict),
            None if self.has_program || !self.is_graded() => "not graded",
            None => "no program",
        }
    }

    /// Its failure on an input that may be illegal.
    pub fn proposal(&self) -> Option<&Item<'a>> {
        self.more_findings.iter().find(|item| item.is_proposal())
    }

    /// The time of its slowest case.
    pub fn slowest(&self) -> Option<Millis> {
        let cases = self.items.iter().filter(|item| item.finding.is_none());
        cases.filter_map(|item| item.outcome.time_ms).max()
    }

    /// New ones come first, and then the one that is least to read.
    pub fn failures(&self) -> Vec<&Item<'a>> {
        (self.items.iter())
            .filter(|item| item.verdict.is_failure() && item.verdict != Verdict::NotRun)
            .sorted_by_cached_key(|item| (!item.is_new, item.effort()))
            .collect()
    }
}

impl<'a> Standing<'a> {
    /// The name, safe to print.
    pub fn name(&self) -> Cow<'a, str> {
        printable_line(&self.submission.name)
    }

    /// The rank, or a dash for none.
    pub fn place(&self) -> String {
        self.rank.map_or("–".to_owned(), |rank| rank.to_string())
    }

    pub fn is_graded(&self) -> bool {
        !self.run.is_excerpt() && self.entries.iter().all(Entry::is_graded)
    }

    /// How many cases were passed, over all puzzles.
    pub fn passed(&self) -> usize {
        self.entries.iter().map(|entry| entry.score.passed).sum()
    }

    /// The points over all puzzles, unless any of the work is not graded.
    pub fn total(&self) -> Option<f64> {
        let points = self.entries.iter().filter_map(|entry| entry.score.points);
        (self.is_graded() && !self.entries.is_empty()).then(|| points.sum())
    }

    /// The most that the total could be, unless a puzzle has no bound.
    pub fn max(&self) -> Option<f64> {
        self.entries.iter().map(|entry| entry.score.max).sum()
    }

    /// Each group that gives a part of its puzzle's points. All standings have the same ones.
    pub fn groups(&self) -> impl Iterator<Item = (&'a PuzzleId, &'a GroupScore)> {
        (self.entries.iter().map(|entry| entry.score))
            .filter(|score| score.groups.len() > 1 && !self.run.settings.by_folder)
            .flat_map(|score| score.groups.iter().map(move |group| (&score.puzzle, group)))
            .filter(|(_, group)| group.max != Some(0.0))
    }

    pub fn items(&self) -> impl Iterator<Item = &Item<'a>> {
        let of_entries = self.entries.iter().flat_map(|entry| &entry.items);
        of_entries.chain(&self.strays)
    }

    /// The total, rounded so that equal sums of fractions are equal.
    fn merit(&self) -> i128 {
        if self.run.is_excerpt() {
            return self.passed() as i128;
        }
        (self.total().unwrap_or_default() * 1e6).round() as i128
    }
}

pub fn ranked<'a>(run: &'a Run) -> Vec<Standing<'a>> {
    let mut standings = collect(run);
    if run.settings.by_folder {
        // Programs for different puzzles do not compete. Those that need a look come first.
        standings.sort_by_key(|one| match one.entries.first().map(Entry::status) {
            Some(Status::Failed) => 0,
            Some(Status::Unjudged) | None => 1,
            Some(Status::Success) => 2,
        });
        return standings;
    }
    standings.sort_by_key(|standing| (!standing.is_graded(), Reverse(standing.merit())));
    for at in 0..standings.partition_point(Standing::is_graded) {
        standings[at].rank = match standings[..at].last() {
            Some(better) if better.merit() == standings[at].merit() => better.rank,
            _ => Some(at + 1),
        };
    }
    standings
}

fn collect<'a>(run: &'a Run) -> Vec<Standing<'a>> {
    let mut all_items = item::collect(run);
    let scores = run.scores.iter().into_group_map_by(|one| &one.submission);
    let trials = (run.trials.iter()).into_group_map_by(|one| (&one.submission, &one.puzzle));
    let rubrics = (run.rubrics.iter()).into_group_map_by(|one| (&one.submission, &one.puzzle));
    let mut sources = (run.sources.iter()).into_group_map_by(|one| (&one.submission, &one.puzzle));
    let mut standings = Vec::new();
    for submission in &run.submissions {
        let mut own_items = all_items.remove(&*submission.name).unwrap_or_default();
        let own_scores = scores.get(&submission.name).into_iter().flatten();
        let mut entries = Vec::new();
        for &score in own_scores.unique_by(|score| &score.puzzle) {
            let program = (&score.submission, &score.puzzle);
            let mut items = own_items.remove(&score.puzzle).unwrap_or_default();
            let more_findings = items.extract_if(items.len().min(1).., |one| one.finding.is_some());
            let more_findings = more_findings.collect();
            let verdicts = items.iter().map(|item| item.verdict);
            entries.push(Entry {
                run,
                score,
                has_program: !items.is_empty() || submission.program(&score.puzzle).is_some(),
                worst: verdicts.filter(|&one| one != Verdict::CaseError).max(),
                items,
                more_findings,
                trial: trials.get(&program).map(|trials| trials[0]),
                rubric: rubrics.get(&program).map(|rubrics| rubrics[0]),
                sources: sources.remove(&program).unwrap_or_default(),
            });
        }
        standings.push(Standing {
            run,
            rank: None,
            submission,
            entries,
            strays: own_items.into_values().flatten().collect(),
        });
    }
    standings
}
