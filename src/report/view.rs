//! A run arranged for reading: the same for `grade` and `stress`, and for every format.

use crate::games::{Problem, Subject};
use crate::limits::Millis;
use crate::record::{
    CaseText, Command, Finding, MistakeNote, Outcome, REFERENCE, Run, Submission, Verdict,
};
use crate::text::{counted, printable_line};
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// What stands for the case's name in a stress run.
const GENERATED: &str = "generated inputs";

/// Which side of a diff is the wrong one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wrong {
    Output,
    /// The expected file, which the reference solver contradicts.
    File,
}

impl Wrong {
    /// What the diff's signs stand for.
    pub fn sides(self) -> &'static str {
        match self {
            Self::Output => "(- expected, + got)",
            Self::File => "(- expected file, + reference solver)",
        }
    }
}

/// One result, or one stress trial.
#[derive(Clone, Copy)]
pub struct Item<'a> {
    pub submission: &'a str,
    pub puzzle: Subject,
    pub case: &'a str,
    pub outcome: &'a Outcome,
    pub finding: Option<&'a Finding>,
}

/// One contestant on one puzzle.
pub struct Score<'a> {
    pub puzzle: Subject,
    pub items: Vec<Item<'a>>,
    pub passed: usize,
    /// What was judged or, for a contestant who handed in no program, what there was to pass.
    pub total: usize,
    pub has_program: bool,
    /// Nothing of the judge's or the teacher's stands between this and a grade.
    pub is_final: bool,
    /// The worst verdict that is not a case's fault.
    pub worst: Option<Verdict>,
    pub slowest: Option<Millis>,
    pub mistakes: Vec<MistakeNote<'a>>,
    /// How many outputs the mistakes explain.
    pub compared: usize,
}

impl Score<'_> {
    pub fn percent(&self) -> Option<f64> {
        (self.is_final && self.total > 0).then(|| self.passed as f64 * 100.0 / self.total as f64)
    }
}

pub struct Standing<'a> {
    /// `None` while any of the work is not graded.
    pub rank: Option<usize>,
    pub submission: &'a Submission,
    /// In the order of [`View::puzzles`].
    pub scores: Vec<Score<'a>>,
    /// The results on cases whose puzzle is unknown.
    pub strays: Vec<Item<'a>>,
}

impl<'a> Standing<'a> {
    pub fn name(&self) -> Cow<'a, str> {
        printable_line(&self.submission.name)
    }

    /// The rank, or a dash for none.
    pub fn place(&self) -> String {
        self.rank
            .map_or_else(|| "–".to_owned(), |rank| rank.to_string())
    }

    /// Whether all of the work is graded.
    pub fn is_final(&self) -> bool {
        self.scores.iter().all(|score| score.is_final)
    }

    pub fn passed(&self) -> usize {
        self.scores.iter().map(|score| score.passed).sum()
    }

    pub fn items(&self) -> impl Iterator<Item = &Item<'a>> {
        self.scores
            .iter()
            .flat_map(|score| &score.items)
            .chain(&self.strays)
    }
}

/// A mistake, and who makes it.
pub struct Common<'a> {
    pub puzzle: Subject,
    pub note: MistakeNote<'a>,
    pub names: Vec<Cow<'a, str>>,
    /// How many contestants have a program for the puzzle.
    pub of: usize,
}

pub struct View<'a> {
    pub run: &'a Run,
    pub puzzles: Vec<Subject>,
    /// Best first.
    pub standings: Vec<Standing<'a>>,
    texts: FxHashMap<&'a str, &'a CaseText>,
}

/// Calls `read` with the view of `run`.
pub fn with_view<T>(run: &Run, read: impl FnOnce(&View<'_>) -> T) -> T {
    let bare = |trial: &crate::record::Trial| Outcome {
        verdict: trial.verdict,
        message: trial.message.clone(),
        ..Outcome::default()
    };
    let trial_outcomes: Vec<_> = run.trials.iter().map(bare).collect();
    // A report that was written by hand may have results only.
    let unlisted = run
        .results
        .chunk_by(|left, right| left.submission == right.submission)
        .filter(|_| run.submissions.is_empty());
    let unlisted: Vec<_> = unlisted
        .map(|results| Submission {
            name: results[0].submission.clone(),
            ..Submission::default()
        })
        .collect();

    let mut items: FxHashMap<&str, BTreeMap<Subject, Vec<Item<'_>>>> = FxHashMap::default();
    for results in run
        .results
        .chunk_by(crate::record::CaseResult::same_program)
    {
        let (submission, puzzle) = (&*results[0].submission, results[0].puzzle);
        let rows = results.iter().map(|result| Item {
            submission,
            puzzle,
            case: &result.case,
            outcome: &result.outcome,
            finding: None,
        });
        items
            .entry(submission)
            .or_default()
            .entry(puzzle)
            .or_default()
            .extend(rows);
    }
    let findings: FxHashMap<_, _> = run
        .findings
        .iter()
        .map(|finding| ((&finding.submission, finding.puzzle), finding))
        .collect();
    for (trial, bare) in run.trials.iter().zip(&trial_outcomes) {
        let finding = findings.get(&(&trial.submission, trial.puzzle)).copied();
        let outcome = finding.map_or(bare, |finding| &finding.outcome);
        let item = Item {
            submission: &trial.submission,
            puzzle: trial.puzzle,
            case: GENERATED,
            outcome,
            finding,
        };
        items
            .entry(&trial.submission)
            .or_default()
            .entry(trial.puzzle)
            .or_default()
            .push(item);
    }
    read(&View::new(
        run,
        run.submissions.iter().chain(&unlisted),
        items,
    ))
}

impl<'a> View<'a> {
    fn new(
        run: &'a Run,
        submissions: impl Iterator<Item = &'a Submission>,
        mut items: FxHashMap<&str, BTreeMap<Subject, Vec<Item<'a>>>>,
    ) -> Self {
        let mut sizes: BTreeMap<_, _> = items
            .values()
            .flat_map(BTreeMap::keys)
            .map(|&puzzle| (puzzle, 0))
            .collect();
        sizes.extend(run.puzzles.iter().map(|size| (size.puzzle, size.cases)));
        sizes.remove(&Subject::Unknown);
        let by_grade = run.diagnoses.iter().map(|found| {
            (
                (&*found.submission, found.puzzle),
                (&found.mistakes, found.compared),
            )
        });
        let by_stress = run.findings.iter().map(|found| {
            (
                (&*found.submission, found.puzzle),
                (&found.mistakes, found.compared),
            )
        });
        let diagnoses: FxHashMap<_, _> = by_grade.chain(by_stress).collect();

        let standing = |submission: &'a Submission| {
            let mut own = items.remove(&*submission.name).unwrap_or_default();
            let score = |(&puzzle, &size): (&Subject, &usize)| {
                let items = own.remove(&puzzle).unwrap_or_default();
                let verdicts = || items.iter().map(|item| item.outcome.verdict);
                let has_program = !items.is_empty()
                    || submission
                        .programs
                        .iter()
                        .any(|program| program.puzzle == puzzle);
                let passed = verdicts()
                    .filter(|&verdict| verdict == Verdict::Accepted)
                    .count();
                let judged = passed + verdicts().filter(|verdict| verdict.is_failure()).count();
                let is_final = if has_program {
                    judged >= size
                } else {
                    submission.skipped.iter().all(|file| !file.needs_attention)
                };
                let total = if is_final && !has_program {
                    size
                } else {
                    judged
                };
                let (mistakes, compared) = diagnoses
                    .get(&(&*submission.name, puzzle))
                    .map_or((&[][..], 0), |(ids, compared)| (&ids[..], *compared));
                Score {
                    is_final,
                    worst: verdicts()
                        .filter(|&verdict| verdict != Verdict::CaseError)
                        .max(),
                    slowest: items.iter().filter_map(|item| item.outcome.time_ms).max(),
                    mistakes: mistakes
                        .iter()
                        .map(|id| MistakeNote::new(puzzle, id))
                        .collect(),
                    puzzle,
                    items,
                    passed,
                    total,
                    has_program,
                    compared,
                }
            };
            let scores = sizes.iter().map(score).collect();
            Standing {
                rank: None,
                submission,
                scores,
                strays: own.into_values().flatten().collect(),
            }
        };
        let mut standings: Vec<_> = submissions.map(standing).collect();
        standings.sort_by_key(|standing| (!standing.is_final(), Reverse(standing.passed())));
        for at in 0..standings.partition_point(Standing::is_final) {
            let is_tied = at > 0 && standings[at].passed() == standings[at - 1].passed();
            standings[at].rank = if is_tied {
                standings[at - 1].rank
            } else {
                Some(at + 1)
            };
        }
        let texts = run.cases.iter().map(|text| (&*text.case, text)).collect();
        Self {
            run,
            puzzles: sizes.into_keys().collect(),
            standings,
            texts,
        }
    }

    pub fn is_stress(&self) -> bool {
        self.run.command == Command::Stress
    }

    /// Whether programs ran, and not the built-in solvers.
    pub fn has_programs(&self) -> bool {
        self.run.sandbox.is_some()
    }

    pub fn items(&self) -> impl Iterator<Item = &Item<'a>> {
        self.standings.iter().flat_map(Standing::items)
    }

    pub fn input(&self, item: &Item<'a>) -> Option<&'a str> {
        item.finding
            .map(|finding| finding.input.as_str())
            .or_else(|| Some(self.texts.get(item.case)?.input.as_str()))
    }

    pub fn problem(&self, item: &Item<'a>) -> Option<Box<dyn Problem>> {
        match item.finding {
            Some(finding) => item.puzzle.puzzle()?.rules().load(&finding.input).ok(),
            None => self.texts.get(item.case)?.problem(),
        }
    }

    /// A program's failures, on the smallest input first.
    pub fn failures<'s>(&self, score: &'s Score<'a>) -> Vec<&'s Item<'a>> {
        let mut failures: Vec<_> = score
            .items
            .iter()
            .filter(|item| item.outcome.verdict.is_failure())
            .collect();
        // A crowded board is more to read than an empty one of the same size.
        let size = |input: &str| input.len() + input.bytes().filter(|&byte| byte != b'.').count();
        failures.sort_by_cached_key(|item| self.input(item).map_or(0, size));
        failures
    }

    /// A verdict in words. Where the built-in solvers and a case disagree, it is the case that is wrong.
    pub fn label(&self, verdict: Verdict) -> &'static str {
        match verdict {
            Verdict::WrongAnswer if self.is_of_reference() => "wrong expected file",
            _ => verdict.label(),
        }
    }

    /// A score's worst verdict, or why it has none.
    pub fn state(&self, score: &Score<'_>) -> &'static str {
        match score.worst {
            Some(verdict) => self.label(verdict),
            None if score.has_program || !score.is_final => "not graded",
            None => "no program",
        }
    }

    fn is_of_reference(&self) -> bool {
        !self.has_programs()
            && self
                .run
                .submissions
                .iter()
                .any(|submission| &*submission.name == REFERENCE)
    }

    /// The message, the diff and stderr as plain text.
    pub fn evidence(&self, item: &Item<'_>) -> String {
        let Outcome {
            verdict,
            message,
            diff,
            stderr,
            note,
            ..
        } = item.outcome;
        let sides = if self.is_of_reference() || *verdict == Verdict::CaseError {
            Wrong::File
        } else {
            Wrong::Output
        }
        .sides();
        let parts = [
            message.as_deref().map(str::to_owned),
            item.finding
                .map(|finding| format!("input:\n{}", finding.input.trim_end())),
            diff.as_deref()
                .map(|diff| format!("diff {sides}:\n{}", diff.trim_end())),
            stderr.as_deref().map(|stderr| format!("stderr:\n{stderr}")),
            note.as_deref().map(str::to_owned),
        ];
        crate::text::printable(&parts.into_iter().flatten().collect::<Vec<_>>().join("\n"))
            .into_owned()
    }

    /// `12/14`, or for a stress run how far the program got.
    pub fn tally(&self, score: &Score<'_>) -> String {
        match (score.items.first(), self.run.settings.runs) {
            (
                Some(Item {
                    finding: Some(finding),
                    ..
                }),
                _,
            ) => format!("fails input {}", finding.found_at),
            (_, Some(runs)) if score.passed > 0 => counted(runs, "input"),
            (_, Some(_)) => "–".to_owned(),
            _ if score.total == 0 => "–".to_owned(),
            _ => format!("{}/{}", score.passed, score.total),
        }
    }

    /// `12 accepted, 2 wrong answer`
    pub fn summary(&self) -> String {
        let mut counts = BTreeMap::new();
        self.items()
            .for_each(|item| *counts.entry(item.outcome.verdict).or_insert(0) += 1);
        let noun = match self.run.command {
            Command::Stress => "program",
            Command::Grade if self.standings.len() > 1 => "result",
            Command::Grade => "case",
        };
        let parts: Vec<_> = counts
            .iter()
            .map(|(verdict, count)| format!("{count} {}", self.label(*verdict)))
            .collect();
        if parts.is_empty() {
            "nothing was judged".to_owned()
        } else {
            format!(
                "{}: {}",
                counted(counts.values().sum(), noun),
                parts.join(", ")
            )
        }
    }

    /// What a reader must know before trusting the figures.
    pub fn caveats(&self) -> Vec<String> {
        let partial = self.run.partial.then(|| {
            let remedy = if self.is_stress() {
                ""
            } else {
                "; run it again with --resume"
            };
            format!("This report is partial: the run was interrupted{remedy}.")
        });
        let shard = self.run.shard.map(|mark| {
            format!(
                "This is shard {}; `tilejudge report` merges the shards.",
                mark.shard
            )
        });
        partial.into_iter().chain(shard).collect()
    }

    /// Most common first.
    pub fn common_mistakes(&self) -> Vec<Common<'a>> {
        let mut groups: BTreeMap<(Subject, &str), Common<'a>> = BTreeMap::new();
        for (column, &puzzle) in self.puzzles.iter().enumerate() {
            let of = self
                .standings
                .iter()
                .filter(|standing| standing.scores[column].has_program)
                .count();
            for standing in &self.standings {
                for &note in &standing.scores[column].mistakes {
                    groups
                        .entry((puzzle, note.id))
                        .or_insert(Common {
                            puzzle,
                            note,
                            names: Vec::new(),
                            of,
                        })
                        .names
                        .push(standing.name());
                }
            }
        }
        let mut groups: Vec<_> = groups.into_values().collect();
        groups.sort_by_key(|group| Reverse(group.names.len()));
        groups
    }

    /// Each case error and each distinct judge error, once.
    pub fn obstacles(&self) -> Vec<&Item<'a>> {
        let mut seen = rustc_hash::FxHashSet::default();
        let is_new = |item: &&Item<'a>| match item.outcome.verdict {
            Verdict::CaseError => seen.insert(("", Some(item.case))),
            Verdict::JudgeError => seen.insert((item.submission, item.outcome.message.as_deref())),
            _ => false,
        };
        self.items().filter(is_new).collect()
    }
}

impl Item<'_> {
    /// The case for a case error, else the contestant.
    pub fn culprit(&self) -> Cow<'_, str> {
        printable_line(if self.outcome.verdict == Verdict::CaseError {
            self.case
        } else {
            self.submission
        })
    }
}
