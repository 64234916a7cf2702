//! One thing that has a verdict: a result of `grade`, or a trial of `stress`.

use crate::base::compare::Comparison;
use crate::games::{self, BuiltIn};
use crate::record::{
    CaseResult, CaseText, Cause, Conclusion, Finding, Outcome, PuzzleId, Run, RunKind, Verdict,
};
use crate::search::Mistake;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;
use std::hash::Hash;
use std::sync::LazyLock;

static NO_EVIDENCE: LazyLock<Outcome> = LazyLock::new(Outcome::default);

/// One program on one case, or on all of its generated inputs.
#[derive(Clone, Copy)]
pub struct Item<'a> {
    pub run: &'a Run,
    pub submission: &'a str,
    pub puzzle: &'a PuzzleId,
    /// The built-in puzzle by whose rules a failure can be explained.
    pub game: Option<BuiltIn>,
    /// What the program was tried on.
    pub title: &'a str,
    pub verdict: Verdict,
    pub message: Option<&'a str>,
    /// It is empty for a trial without a finding.
    pub outcome: &'a Outcome,
    pub case: Option<&'a CaseText>,
    pub finding: Option<&'a Finding>,
    /// The diagnosis of its finding, or else of its program.
    pub conclusion: Option<&'a Conclusion>,
    /// Each of its program's failures has a difference of one kind, which is then said only once.
    pub sole_fault: Option<SoleFault>,
    /// It fails, and did not in the baseline.
    pub is_new: bool,
}

/// A matter of form that explains all of a program's failures.
#[derive(Clone, Copy)]
pub struct SoleFault {
    pub failures: usize,
    /// The strictest value of `compare` that would accept them all.
    pub accepted_by: Option<Comparison>,
}

impl SoleFault {
    /// A failure that is not disclosed has no message, and plays no part.
    fn of<'a>(outcomes: impl Iterator<Item = &'a Outcome>) -> Option<Self> {
        let failures = outcomes.filter(|one| one.verdict.is_failure() && one.message.is_some());
        let all: Vec<_> = failures
            .map(|one| one.difference.as_deref())
            .collect::<Option<_>>()?;
        all.iter().map(|one| one.kind).all_equal_value().ok()?;
        Some(Self {
            failures: all.len(),
            accepted_by: Comparison::loosest(all.iter().map(|one| one.accepted_by)),
        })
    }
}

impl<'a> Item<'a> {
    pub fn label(&self) -> &'static str {
        if self.is_proposal() {
            "may be wrong"
        } else {
            label(self.run, self.verdict)
        }
    }

    /// Whether it is a compile error, which is the same on every case.
    pub fn is_unbuilt(&self) -> bool {
        self.verdict == Verdict::CompileError
    }

    /// Whether it is a failure on an input that may be illegal.
    pub fn is_proposal(&self) -> bool {
        self.finding.is_some_and(|finding| !finding.confirmed)
    }

    /// Whether contestants may learn nothing of it but its verdict.
    pub fn is_hidden(&self) -> bool {
        match (self.finding, self.run.kind) {
            (Some(finding), _) => finding.hidden,
            // Its finding has been taken out.
            (None, RunKind::Stress) => self.verdict.is_failure() && !self.is_unbuilt(),
            (None, _) => self.run.hidden_cases.contains(self.title),
        }
    }

    /// The input that it failed on, if the run kept it.
    pub fn input(&self) -> Option<&'a str> {
        match self.finding {
            Some(finding) => Some(&finding.input),
            None => Some(&self.case?.input),
        }
    }

    /// How much its input asks of a reader. A dialogue that may not be shown tells them least.
    pub fn effort(&self) -> usize {
        if self.outcome.transcript.is_some() && self.shown_transcript().is_none() {
            return usize::MAX;
        }
        let effort = |input| games::effort(self.game, input);
        self.input().map_or(usize::MAX, effort)
    }

    /// A finding's dialogue, or a case's if that is not hidden.
    pub fn shown_transcript(&self) -> Option<&'a str> {
        (self.outcome.transcript.as_deref()).filter(|_| self.finding.is_some() || !self.is_hidden())
    }

    /// The output that was expected, if the run kept it.
    pub fn expected(&self) -> Option<&'a str> {
        match self.finding {
            Some(finding) => Some(&finding.expected),
            None => self.case?.expected.as_deref(),
        }
    }

    /// The ids of the named mistakes, unless it is a failure that none could explain.
    pub fn mistake_ids(&self) -> &'a [String] {
        let is_compared = matches!(self.verdict, Verdict::WrongAnswer | Verdict::RuntimeError);
        self.conclusion
            .filter(|_| is_compared)
            .map_or(&[], |all| &all.mistakes)
    }

    /// The causes that this very failure is put down to.
    pub fn causes(&self) -> Vec<&'a Cause> {
        let all = self.conclusion.iter().flat_map(|all| &all.causes);
        all.filter(|cause| self.is_explained_by(cause)).collect()
    }

    /// Two failures of one program with an equal one are explained alike.
    pub fn diagnosis(&self) -> impl Hash + Eq + use<'a> {
        let summaries = self.causes().into_iter().map(|cause| &cause.summary);
        (self.mistake_ids(), summaries.collect_vec())
    }

    pub fn is_explained_by(&self, cause: &Cause) -> bool {
        match &cause.cases[..] {
            _ if self.finding.is_some() => !cause.elsewhere,
            // Not every report lists them.
            [] => self.verdict == Verdict::WrongAnswer,
            cases => cases.iter().any(|case| **case == *self.title),
        }
    }

    /// An entry of its puzzle's catalogue. A report may have an id of another version's.
    pub fn mistake(&self, id: &str) -> Option<&'a Mistake> {
        let catalogue = self.game?.rules().catalogue();
        catalogue.iter().find(|one| one.id == id)
    }

    /// What a rule of its puzzle says.
    pub fn rule(&self, id: &str) -> Option<&'a str> {
        let rules = self.game?.rules().list();
        Some(rules.iter().find(|one| one.id == id)?.text)
    }

    /// Two failures with equal evidence read alike.
    pub fn evidence(&self) -> impl Hash + Eq + use<'a> {
        let outcome = self.outcome;
        let input = self.finding.map_or(self.title, |finding| &finding.input);
        let tried_on = (self.puzzle, (!self.is_unbuilt()).then_some(input));
        // After a crash, an output has no digest.
        let printed = (
            outcome.output_digest.ok_or(&outcome.actual),
            &outcome.stderr,
            &outcome.transcript,
        );
        let fixes = self.finding.map(|finding| (&finding.fix, &finding.fixes));
        let hints = (&outcome.note, &outcome.location, &outcome.inspection, fixes);
        let form = self.sole_fault.map(|one| one.accepted_by);
        (tried_on, self.verdict, self.message, printed, hints, form)
    }
}

/// A verdict in words. Where a puzzle's solution and a case disagree, it is the case that is wrong.
pub fn label(run: &Run, verdict: Verdict) -> &'static str {
    match (run.kind, verdict) {
        (RunKind::Reference, Verdict::WrongAnswer) => "wrong expected file",
        _ => verdict.label(),
    }
}

pub fn count_verdicts<'a>(items: impl Iterator<Item = &'a Item<'a>>) -> BTreeMap<Verdict, usize> {
    let mut counts = BTreeMap::new();
    for item in items {
        *counts.entry(item.verdict).or_default() += 1;
    }
    counts
}

/// By contestant, and then by puzzle.
pub type Items<'a> = FxHashMap<&'a str, BTreeMap<&'a PuzzleId, Vec<Item<'a>>>>;

/// An item for each result, for each finding, and for each trial that has no confirmed one.
pub fn collect<'a>(run: &'a Run) -> Items<'a> {
    let cases: FxHashMap<_, _> = run.cases.iter().map(|one| (&one.case, one)).collect();
    let changes = run.baseline.iter().flat_map(|all| &all.newly_failing);
    let new: FxHashSet<_> = changes.map(|one| (&one.submission, &one.case)).collect();
    let diagnoses: FxHashMap<_, _> = (run.diagnoses.iter())
        .map(|one| ((&*one.submission, &one.puzzle), &one.conclusion))
        .collect();
    let findings = (run.findings.iter()).into_group_map_by(|one| (&one.submission, &one.puzzle));
    let of_program = |submission: &'a str, puzzle: &'a PuzzleId| Item {
        run,
        submission,
        puzzle,
        game: run.game(puzzle),
        title: "generated inputs",
        verdict: Verdict::Accepted,
        message: None,
        outcome: &NO_EVIDENCE,
        case: None,
        finding: None,
        conclusion: diagnoses.get(&(submission, puzzle)).copied(),
        sole_fault: None,
        is_new: false,
    };

    let mut items = Items::default();
    for results in run.results.chunk_by(CaseResult::same_program) {
        let program = of_program(&results[0].submission, &results[0].puzzle);
        let own = items.entry(program.submission).or_default();
        let own = own.entry(program.puzzle).or_default();
        let sole_fault = SoleFault::of(results.iter().map(|result| &result.outcome));
        own.extend(results.iter().map(|result| Item {
            sole_fault,
            title: &result.case,
            verdict: result.outcome.verdict,
            message: result.outcome.message.as_deref(),
            outcome: &result.outcome,
            case: cases.get(&result.case).copied(),
            is_new: new.contains(&(&result.submission, &result.case)),
            ..program
        }));
    }
    for trial in &run.trials {
        let program = of_program(&trial.submission, &trial.puzzle);
        let own = items.entry(program.submission).or_default();
        let own = own.entry(program.puzzle).or_default();
        let findings = findings
            .get(&(&trial.submission, &trial.puzzle))
            .map_or(&[][..], Vec::as_slice);
        if !findings.iter().any(|one| one.confirmed) {
            own.push(Item {
                verdict: trial.verdict,
                message: trial.message.as_deref(),
                ..program
            });
        }
        own.extend(findings.iter().map(|&finding| Item {
            verdict: finding.outcome.verdict,
            message: finding.outcome.message.as_deref(),
            outcome: &finding.outcome,
            finding: Some(finding),
            conclusion: Some(&finding.conclusion),
            ..program
        }));
    }
    items
}
