//! What one contestant may see of a run. Every contestant-facing format is made from this alone,
//! so it is the one place where hidden cases are left out.
//!
//! It starts from an empty run and copies in what is allowed, so a new field stays out until it is
//! added here.

use super::view::{Entry, Item, Standing, View};
use crate::puzzle::Puzzles;
use crate::record::{
    CaseResult, Diagnosis, Finding, GradebookSummary, Group, Member, Outcome, PuzzleSize, Run,
    Settings, Trial, Verdict,
};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// By a case's id, the name that the contestant knows it by.
type Names<'a> = FxHashMap<&'a str, Arc<str>>;

/// A run with one contestant, and with nothing of a hidden case or of the teacher's files.
pub struct Disclosed<'a> {
    run: Run,
    puzzles: &'a Puzzles,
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
        let mut names = Names::default();
        for entry in &standing.entries {
            run.scores.push(entry.score.clone());
            run.rubrics.extend(entry.rubric.cloned());
            run.sources.extend(entry.sources.iter().copied().cloned());
            if let Some(trial) = entry.trial {
                add_trial(&mut run, entry, trial);
                continue;
            }
            for item in &entry.items {
                names.insert(item.title, add_result(&mut run, entry, item));
            }
            run.diagnoses.extend(shown_diagnosis(entry));
        }
        run.puzzles
            .extend(whole.puzzles.iter().map(|size| PuzzleSize {
                puzzle: size.puzzle.clone(),
                cases: size.cases,
                groups: size.groups.iter().map(|one| renamed(one, &names)).collect(),
                limits: size.limits,
            }));
        let puzzles = view.puzzles;
        Self { run, puzzles }
    }

    pub fn view(&self) -> View<'_> {
        View::new(&self.run, self.puzzles)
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
    let findings = items.filter_map(|item| item.finding.filter(|one| !one.hidden));
    run.findings.extend(findings.map(|finding| Finding {
        outcome: shown_evidence(&finding.outcome),
        reproduce: None,
        ..finding.clone()
    }));
}

/// An outcome without what a checker wrote for the judges alone.
fn shown_evidence(outcome: &Outcome) -> Outcome {
    let mut shown = outcome.clone();
    shown.message = shown.team_message.take().or(shown.message);
    shown
}

/// A program's diagnosis, without the causes that only hidden cases show.
fn shown_diagnosis(entry: &Entry<'_>) -> Option<Diagnosis> {
    // Without a failure that can be shown, it would tell what the hidden cases test.
    let is_shown_failure = |item: &&Item<'_>| item.verdict.is_failure() && !item.is_hidden();
    let mut conclusion = entry
        .items
        .iter()
        .find(is_shown_failure)?
        .conclusion?
        .clone();
    conclusion.causes.retain(|cause| !cause.hidden);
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

/// A group with only the cases that have a name for the contestant, under that name.
fn renamed(group: &Group, names: &Names<'_>) -> Group {
    let rename = |member: &Member| match member {
        Member::Case(id) => Some(Member::Case(names.get(&**id)?.clone())),
        Member::Group(inner) => Some(Member::Group(renamed(inner, names))),
    };
    let members = group.members.as_ref();
    Group {
        name: group.name.clone(),
        points: group.points,
        scoring: group.scoring,
        members: members.map(|members| members.iter().filter_map(rename).collect()),
        requires: group.requires.clone(),
    }
}
