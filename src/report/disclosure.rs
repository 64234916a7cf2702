//! What one contestant may see of a run. Every contestant-facing format is made from this alone,
//! so it is the one place where hidden cases are left out.
//!
//! It starts from an empty run and copies in what is allowed, so a new field stays out until it is
//! added here.

use super::view::{Entry, Item, Standing, View};
use crate::record::{
    CaseResult, Diagnosis, Finding, Fix, GradebookSummary, Outcome, PuzzleId, PuzzleSize, Run,
    Settings, Trial, Verdict,
};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

/// A run with one contestant, and with nothing of a hidden case or of the teacher's files.
pub struct Disclosed<'a> {
    run: Run,
    /// The cases of each puzzle's groups, by the names that the contestant knows them by.
    groups: FxHashMap<(&'a PuzzleId, &'a str), FxHashSet<Arc<str>>>,
}

impl<'a> Disclosed<'a> {
    pub fn new(view: &View<'a>, standing: &Standing<'a>) -> Self {
        let (whole, name) = (view.run, &standing.submission.name);
        let settings = Settings {
            limits: whole.settings.limits,
            fail_fast: whole.settings.fail_fast,
            max_timeouts: whole.settings.max_timeouts,
            // A glob may name a hidden case.
            part_of_a_puzzle: whole.is_excerpt(),
            ..Settings::default()
        };
        let appeals = whole.appeals.iter().filter(|one| one.submission == *name);
        let mut run = Run {
            tilejudge: whole.tilejudge.clone(),
            partial: whole.partial,
            submissions: vec![standing.submission.clone()],
            appeals: appeals.cloned().collect(),
            gradebook: Some(GradebookSummary {
                entered: whole.entered_grades(name),
                ..GradebookSummary::default()
            }),
            ..Run::new(whole.kind, settings)
        };
        let mut groups = FxHashMap::default();
        for entry in &standing.entries {
            run.scores.push(entry.score.clone());
            run.rubrics.extend(entry.rubric.cloned());
            run.sources.extend(entry.sources.iter().copied().cloned());
            if let Some(trial) = entry.trial {
                add_trial(&mut run, entry, trial);
                continue;
            }
            let mut names = FxHashMap::default();
            for item in &entry.items {
                names.insert(item.title, add_result(&mut run, entry, item));
            }
            let puzzle = &entry.score.puzzle;
            let size = whole.puzzles.iter().find(|size| size.puzzle == *puzzle);
            for group in &entry.score.groups {
                let outermost = size.iter().flat_map(|size| &size.groups);
                let ids = outermost.flat_map(|one| one.cases_in(&group.name));
                let cases = ids.filter_map(|id| names.get(id).cloned());
                groups.insert((puzzle, &*group.name), cases.collect());
            }
            run.diagnoses.extend(shown_diagnosis(entry));
        }
        let without_groups = |size: &PuzzleSize| PuzzleSize {
            puzzle: size.puzzle.clone(),
            groups: Vec::new(),
            ..*size
        };
        run.puzzles = whole.puzzles.iter().map(without_groups).collect();
        Self { run, groups }
    }

    pub fn view(&self) -> View<'_> {
        View::new(&self.run)
    }

    /// Whether a result of the view counts towards this group of its puzzle.
    pub fn is_in_group(&self, item: &Item<'_>, group: &str) -> bool {
        let cases = self.groups.get(&(item.puzzle, group));
        cases.is_some_and(|cases| cases.contains(item.title))
    }
}

/// Returns the name that the contestant knows the case by.
fn add_result(run: &mut Run, entry: &Entry<'_>, item: &Item<'_>) -> Arc<str> {
    let mut case = Arc::from(item.title);
    let mut outcome = Outcome {
        verdict: item.verdict,
        ..Outcome::default()
    };
    // Why something was not judged names the teacher's files, so only a failure has evidence.
    if item.is_hidden() {
        case = Arc::from(format!("hidden case {}", run.hidden_cases.len() + 1));
        run.hidden_cases.insert(Arc::clone(&case));
    } else if item.verdict.is_failure() {
        run.cases.extend(item.case.cloned());
        outcome = shown_evidence(item.outcome);
    }
    // A compiler has seen no case.
    if item.is_hidden() && item.is_unbuilt() {
        outcome = shown_evidence(item.outcome);
    }
    run.results.push(CaseResult {
        submission: entry.score.submission.clone(),
        puzzle: item.puzzle.clone(),
        case: Arc::clone(&case),
        outcome,
    });
    case
}

fn add_trial(run: &mut Run, entry: &Entry<'_>, trial: &Trial) {
    run.trials.push(Trial {
        message: (trial.message.clone()).filter(|_| trial.verdict == Verdict::CompileError),
        ..trial.clone()
    });
    let items = entry.items.iter().chain(&entry.more_findings);
    let findings = items.filter_map(|item| item.finding.filter(|one| one.confirmed && !one.hidden));
    run.findings.extend(findings.map(|finding| Finding {
        outcome: shown_evidence(&finding.outcome),
        fix: finding.fix.as_ref().map(only_the_line),
        fixes: finding.fixes.iter().map(only_the_line).collect(),
        reproduce: None,
        ..finding.clone()
    }));
}

/// The edit may have a constant of the solution's, and is the contestant's to find.
fn only_the_line(fix: &Fix) -> Fix {
    Fix {
        location: fix.location.clone(),
        edit: None,
    }
}

/// An outcome without what is for the judges alone.
fn shown_evidence(outcome: &Outcome) -> Outcome {
    let mut shown = outcome.clone();
    shown.message = shown.team_message.take().or(shown.message);
    if let Some(difference) = &mut shown.difference {
        difference.accepted_by = None;
    }
    shown
}

/// A program's diagnosis, without the causes that only hidden cases show.
fn shown_diagnosis(entry: &Entry<'_>) -> Option<Diagnosis> {
    // Without a failure that can be shown, it would tell what the hidden cases test.
    let is_shown_failure = |item: &&Item<'_>| item.verdict.is_failure() && !item.is_hidden();
    let failure = entry.items.iter().find(is_shown_failure)?;
    let mut conclusion = failure.conclusion?.clone();
    conclusion.causes.retain(|cause| !cause.hidden);
    for cause in &mut conclusion.causes {
        cause
            .cases
            .retain(|case| !entry.run.hidden_cases.contains(case));
    }
    // Evidence is drawn from all cases.
    if entry.items.iter().any(Item::is_hidden) {
        for cause in &mut conclusion.causes {
            cause.evidence = None;
        }
    }
    // No page shows the ids, and some may be of the hidden causes.
    conclusion.rules.clear();
    (!conclusion.is_empty()).then(|| Diagnosis {
        submission: entry.score.submission.clone(),
        puzzle: entry.score.puzzle.clone(),
        conclusion,
    })
}
