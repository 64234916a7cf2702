//! A run arranged for reading: the same for `grade` and `stress`, and for every format.

pub mod item;
pub mod standing;

use crate::base::text::{counted, printable_line, rounded};
use crate::puzzle::Puzzles;
use crate::record::{
    CaseText, Conclusion, Finding, PuzzleId, Rubric, Run, RunKind, SourceText, Status, Verdict,
};
use crate::report::view::item::Item;
use crate::report::view::standing::{Entry, Standing, standings};
use rustc_hash::{FxHashMap, FxHashSet};
use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

/// A run, with its contestants ranked and its parts looked up.
pub struct View<'a> {
    pub run: &'a Run,
    pub puzzles: &'a Puzzles,
    /// The puzzles of the scoreboard, in the order of each standing's entries. With `--by-folder` a
    /// standing has only its own puzzle's.
    pub columns: Vec<&'a PuzzleId>,
    pub standings: Vec<Standing<'a>>,
    texts: FxHashMap<&'a str, &'a CaseText>,
    diagnoses: FxHashMap<(&'a str, &'a PuzzleId), &'a Conclusion>,
    /// Each program's findings, with the one that its trial shows first.
    findings: FxHashMap<(&'a str, &'a PuzzleId), Vec<&'a Finding>>,
    rubrics: FxHashMap<(&'a str, &'a PuzzleId), &'a Rubric>,
    sources: FxHashMap<(&'a str, &'a PuzzleId), &'a [SourceText]>,
    /// The contestants and cases that fail now, and did not in the baseline.
    new_failures: FxHashSet<(&'a str, &'a str)>,
}

/// A mistake or another cause of failures, and who makes it.
pub struct CommonMistake<'a> {
    pub puzzle: &'a PuzzleId,
    pub summary: &'a str,
    pub names: Vec<Cow<'a, str>>,
    /// How many contestants have a program for the puzzle.
    pub of: usize,
}

impl<'a> View<'a> {
    /// `run` must have its scores.
    pub fn new(run: &'a Run, puzzles: &'a Puzzles) -> Self {
        let mut diagnoses = FxHashMap::default();
        for one in &run.diagnoses {
            diagnoses.insert((&*one.submission, &one.puzzle), &one.conclusion);
        }
        let mut findings: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for one in &run.findings {
            let own = findings.entry((&*one.submission, &one.puzzle));
            own.or_default().push(one);
        }
        let rubrics = (run.rubrics.iter())
            .map(|one| ((&*one.submission, &one.puzzle), one))
            .collect();
        let mut sources = FxHashMap::default();
        let same_program = |left: &SourceText, right: &SourceText| {
            left.submission == right.submission && left.puzzle == right.puzzle
        };
        for files in run.sources.chunk_by(same_program) {
            sources.insert((&*files[0].submission, &files[0].puzzle), files);
        }
        let new_failures = run
            .baseline
            .iter()
            .flat_map(|changes| &changes.newly_failing);
        let columns: BTreeSet<_> = run.scores.iter().map(|score| &score.puzzle).collect();
        Self {
            run,
            puzzles,
            columns: columns.into_iter().collect(),
            standings: standings(run),
            texts: run.cases.iter().map(|text| (&*text.case, text)).collect(),
            diagnoses,
            findings,
            rubrics,
            sources,
            new_failures: new_failures
                .map(|new| (&*new.submission, &*new.case))
                .collect(),
        }
    }

    /// Whether the run was made by `stress`.
    pub fn is_stress(&self) -> bool {
        self.run.kind == RunKind::Stress
    }

    /// Whether each standing is one program, for one of many puzzles.
    pub fn is_by_folder(&self) -> bool {
        self.run.settings.by_folder
    }

    /// Whether the built-in solvers ran, and not programs.
    pub fn is_reference(&self) -> bool {
        self.run.kind == RunKind::Reference
    }

    /// Every item, contestant by contestant.
    pub fn items(&self) -> impl Iterator<Item = Item<'a>> {
        self.standings.iter().flat_map(Standing::items)
    }

    /// Every entry, contestant by contestant.
    pub fn entries(&self) -> impl Iterator<Item = &Entry<'a>> {
        self.standings.iter().flat_map(|standing| &standing.entries)
    }

    /// The stored text of an item's case. It may be cut.
    pub fn case_text(&self, item: Item<'a>) -> Option<&'a CaseText> {
        match item {
            Item::Result(result) => self.texts.get(&*result.case).copied(),
            Item::Trial(..) => None,
        }
    }

    /// Whether contestants may learn nothing of an item but its verdict.
    pub fn is_hidden(&self, item: Item<'a>) -> bool {
        match item {
            Item::Result(result) => self.run.hidden_cases.contains(&result.case),
            Item::Trial(_, Some(finding)) => finding.hidden,
            // Its finding has been taken out.
            Item::Trial(trial, None) => {
                trial.verdict.is_failure() && trial.verdict.is_of_an_execution()
            }
        }
    }

    /// The input that an item failed on, if the run kept it.
    pub fn input(&self, item: Item<'a>) -> Option<&'a str> {
        match item.finding() {
            Some(finding) => Some(&finding.input),
            None => Some(&self.case_text(item)?.input),
        }
    }

    /// The output that was expected of an item, if the run kept it.
    pub fn expected(&self, item: Item<'a>) -> Option<&'a str> {
        match item.finding() {
            Some(finding) => Some(&finding.expected),
            None => self.case_text(item)?.expected.as_deref(),
        }
    }

    /// A program's files.
    pub fn sources(&self, entry: &Entry<'a>) -> &'a [SourceText] {
        self.sources.get(&entry.key()).copied().unwrap_or_default()
    }

    /// Whether an item fails, and did not in the baseline.
    pub fn is_new(&self, item: Item<'a>) -> bool {
        self.new_failures
            .contains(&(item.submission(), item.title()))
    }

    /// What `grade` found wrong with one contestant's program.
    pub fn conclusion(&self, entry: &Entry<'a>) -> Option<&'a Conclusion> {
        self.diagnoses.get(&entry.key()).copied()
    }

    /// What `stress` found on one contestant's program.
    pub fn findings(&self, entry: &Entry<'a>) -> &[&'a Finding] {
        self.findings.get(&entry.key()).map_or(&[], Vec::as_slice)
    }

    /// The finding that is not a trial's own, as it only breaks a house rule.
    pub fn second_finding(&self, entry: &Entry<'a>) -> Option<Item<'a>> {
        match (entry.items.first()?, self.findings(entry).get(1)) {
            (Item::Trial(trial, _), Some(finding)) => Some(Item::Trial(trial, Some(finding))),
            _ => None,
        }
    }

    /// How a program fares on each rule, if its points are by rules.
    pub fn rubric(&self, entry: &Entry<'a>) -> Option<&'a Rubric> {
        self.rubrics.get(&entry.key()).copied()
    }

    /// A program's failures: new ones first, and then the one that is least to read first.
    pub fn failures(&self, entry: &Entry<'a>) -> Vec<Item<'a>> {
        let puzzle = self.puzzles.get(&entry.score.puzzle);
        let effort = |input: &str| puzzle.map_or(input.len(), |puzzle| puzzle.effort(input));
        let mut failures = entry.items.clone();
        failures.retain(|item| item.verdict().is_failure() && item.verdict() != Verdict::NotRun);
        failures.sort_by_cached_key(|&item| {
            (
                !self.is_new(item),
                self.input(item).map_or(usize::MAX, effort),
            )
        });
        failures
    }

    /// A verdict in words. Where the built-in solvers and a case disagree, it is the case that is
    /// wrong.
    pub fn label(&self, verdict: Verdict) -> &'static str {
        match verdict {
            Verdict::WrongAnswer if self.is_reference() => "wrong expected file",
            _ => verdict.label(),
        }
    }

    /// An entry's worst verdict, or why it has none.
    pub fn state(&self, entry: &Entry<'_>) -> &'static str {
        match entry.worst {
            Some(verdict) => self.label(verdict),
            None if entry.has_program || !entry.is_graded() => "not graded",
            None => "no program",
        }
    }

    /// `12/14`, or for a stress run how far the program got.
    pub fn tally(&self, entry: &Entry<'_>) -> String {
        match entry.items.first() {
            Some(Item::Trial(_, Some(finding))) => format!("fails input {}", finding.found_at),
            Some(Item::Trial(trial, None)) if trial.verdict == Verdict::Accepted => {
                counted(trial.passed, "input")
            }
            _ if self.is_stress() || entry.score.total == 0 => "–".to_owned(),
            _ => {
                let mut tally = format!("{}/{}", entry.score.passed, entry.score.total);
                if let Some(points) = entry.score.points.filter(|_| entry.is_weighted) {
                    let max = entry.score.max.map(|max| format!(" of {}", rounded(max)));
                    tally += &format!(", {}{} points", rounded(points), max.unwrap_or_default());
                }
                tally
            }
        }
    }

    /// With `--by-folder`: `12 programs for 10 puzzles: 9 pass, 2 fail, 1 not fully graded`
    pub fn programs_summary(&self) -> Option<String> {
        let count = |wanted| {
            self.entries()
                .filter(|entry| entry.status() == wanted)
                .count()
        };
        let puzzles = counted(self.columns.len(), "puzzle");
        self.is_by_folder().then(|| {
            format!(
                "{} for {puzzles}: {} pass, {} fail, {} not fully graded",
                counted(self.standings.len(), "program"),
                count(Status::Success),
                count(Status::Failed),
                count(Status::Unjudged),
            )
        })
    }

    /// `14 cases: 12 accepted, 2 wrong answer`
    pub fn summary(&self) -> String {
        let mut counts = BTreeMap::new();
        for item in self.items() {
            *counts.entry(item.verdict()).or_insert(0) += 1;
        }
        if counts.is_empty() {
            return "nothing was judged".to_owned();
        }
        let noun = match self.run.kind {
            RunKind::Stress => "program",
            _ if self.standings.len() > 1 => "result",
            _ => "case",
        };
        let parts: Vec<_> = counts
            .iter()
            .map(|(&verdict, count)| format!("{count} {}", self.label(verdict)))
            .collect();
        format!(
            "{}: {}",
            counted(counts.values().sum(), noun),
            parts.join(", ")
        )
    }

    /// The mistakes that were diagnosed, most common first.
    pub fn common_mistakes(&self) -> Vec<CommonMistake<'a>> {
        let mut programs: FxHashMap<&PuzzleId, usize> = FxHashMap::default();
        let mut makers: BTreeMap<(&PuzzleId, &str), Vec<_>> = BTreeMap::new();
        for standing in &self.standings {
            for entry in &standing.entries {
                let puzzle = &entry.score.puzzle;
                *programs.entry(puzzle).or_default() += usize::from(entry.has_program);
                let of_findings = self.findings(entry).iter().map(|one| &one.conclusion);
                for conclusion in of_findings.chain(self.conclusion(entry)) {
                    for summary in self.summaries(puzzle, conclusion) {
                        let names = makers.entry((puzzle, summary)).or_default();
                        names.push(standing.name());
                    }
                }
            }
        }
        let mut mistakes = Vec::new();
        for ((puzzle, summary), names) in makers {
            mistakes.push(CommonMistake {
                puzzle,
                summary,
                names,
                of: programs[puzzle],
            });
        }
        mistakes.sort_by_key(|mistake| Reverse(mistake.names.len()));
        mistakes
    }

    /// What each mistake does or, where none is named, each cause.
    fn summaries(&self, puzzle: &PuzzleId, conclusion: &'a Conclusion) -> Vec<&'a str> {
        let of_mistake = |id: &'a String| {
            self.puzzles
                .mistake(puzzle, id)
                .map_or(&**id, |one| one.summary)
        };
        match &conclusion.mistakes[..] {
            [] => conclusion.causes.iter().map(|one| &*one.summary).collect(),
            ids => ids.iter().map(of_mistake).collect(),
        }
    }

    /// Each case error once, and each contestant's distinct judge errors once.
    pub fn obstacles(&self) -> Vec<Item<'a>> {
        let mut cases = FxHashSet::default();
        let mut judge_errors = FxHashSet::default();
        let is_new = |item: &Item<'a>| match item.verdict() {
            Verdict::CaseError => cases.insert(item.title()),
            Verdict::JudgeError => judge_errors.insert((item.submission(), item.message())),
            _ => false,
        };
        self.items().filter(is_new).collect()
    }
}

impl std::fmt::Display for CommonMistake<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let names = crate::base::text::listed(&self.names);
        write!(
            f,
            "{} of {} in {}: {} ({names})",
            self.names.len(),
            self.of,
            self.puzzle,
            printable_line(self.summary)
        )
    }
}
