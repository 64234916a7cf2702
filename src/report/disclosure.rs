//! What one contestant may see of a run. Every contestant-facing format is made from this alone.
//!
//! It starts from an empty run and copies in what is allowed, so a new field stays out until it is
//! added here.

use crate::record::{
    Appeal, CaseResult, Conclusion, Diagnosis, Finding, GradebookSummary, Group, Member, Outcome,
    PuzzleSize, Run, Settings, Trial, Verdict,
};
use crate::report::view::View;
use crate::report::view::item::Item;
use crate::report::view::standing::Standing;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// By a case's id, the name that the contestant knows it by.
type Names<'a> = FxHashMap<&'a str, Arc<str>>;

/// A run with one contestant, and with nothing of a hidden case or of the teacher's files.
pub struct Disclosed(Run);

impl Disclosed {
    /// The part of `view` that the contestant of `standing` may see.
    pub fn new<'a>(view: &View<'a>, standing: &Standing<'a>) -> Self {
        let whole = view.run;
        let settings = Settings {
            limits: whole.settings.limits,
            fail_fast: whole.settings.fail_fast,
            max_timeouts: whole.settings.max_timeouts,
            // A glob may name a hidden case.
            part_of_a_puzzle: whole.is_excerpt(),
            ..Settings::default()
        };
        let mut own = Self(Run::new(whole.kind, settings));
        own.0.tilejudge.clone_from(&whole.tilejudge);
        own.0.submissions.push(standing.submission.clone());
        own.0.partial = whole.partial;
        let is_own = |appeal: &&Appeal| appeal.submission == standing.submission.name;
        own.0.appeals = whole.appeals.iter().filter(is_own).cloned().collect();
        own.0.gradebook = Some(GradebookSummary {
            entered: whole.entered_grades(&standing.submission.name),
            ..GradebookSummary::default()
        });
        let mut names = Names::default();
        for entry in &standing.entries {
            own.0.scores.push(entry.score.clone());
            own.0.rubrics.extend(view.rubric(entry).cloned());
            own.0.sources.extend_from_slice(view.sources(entry));
            for &item in &entry.items {
                match item {
                    Item::Result(result) => {
                        names.insert(&result.case, own.add_result(view, result));
                    }
                    Item::Trial(trial, _) => own.add_trial(trial, view.findings(entry)),
                }
            }
            // Without a failure that can be shown, a diagnosis would tell what the hidden cases test.
            let is_shown_failure =
                |&item: &Item<'a>| item.verdict().is_failure() && !view.is_hidden(item);
            let has_hidden_cases = entry.items.iter().any(|&item| view.is_hidden(item));
            if let Some(conclusion) = view.conclusion(entry)
                && let Some(conclusion) = shown_part(conclusion, has_hidden_cases)
                && entry.items.iter().any(is_shown_failure)
            {
                own.0.diagnoses.push(Diagnosis {
                    submission: entry.score.submission.clone(),
                    puzzle: entry.score.puzzle.clone(),
                    conclusion,
                });
            }
        }
        for size in &whole.puzzles {
            let groups = size.groups.iter().map(|group| renamed(group, &names));
            own.0.puzzles.push(PuzzleSize {
                puzzle: size.puzzle.clone(),
                cases: size.cases,
                groups: groups.collect(),
                limits: size.limits,
            });
        }
        own
    }

    /// The run, for a view of it.
    pub fn run(&self) -> &Run {
        &self.0
    }

    /// Returns the name that the contestant knows the case by.
    fn add_result<'a>(&mut self, view: &View<'a>, result: &'a CaseResult) -> Arc<str> {
        let item = Item::Result(result);
        let verdict = result.outcome.verdict;
        let mut case = result.case.clone();
        let is_hidden = view.is_hidden(item);
        if is_hidden {
            case = Arc::from(format!("hidden case {}", self.0.hidden_cases.len() + 1));
            self.0.hidden_cases.insert(case.clone());
        } else if verdict.is_failure() {
            self.0.cases.extend(view.case_text(item).cloned());
        }
        // A compiler has seen no case. Why something was not judged names the teacher's files.
        let has_evidence = verdict == Verdict::CompileError || (!is_hidden && verdict.is_failure());
        self.0.results.push(CaseResult {
            submission: result.submission.clone(),
            puzzle: result.puzzle.clone(),
            case: case.clone(),
            outcome: if has_evidence {
                shown_evidence(&result.outcome)
            } else {
                Outcome {
                    verdict,
                    ..Outcome::default()
                }
            },
        });
        case
    }

    fn add_trial(&mut self, trial: &Trial, findings: &[&Finding]) {
        let is_compilers = trial.verdict == Verdict::CompileError;
        self.0.trials.push(Trial {
            message: trial.message.clone().filter(|_| is_compilers),
            ..trial.clone()
        });
        for &finding in findings.iter().filter(|finding| !finding.hidden) {
            self.0.findings.push(Finding {
                outcome: shown_evidence(&finding.outcome),
                reproduce: None,
                ..finding.clone()
            });
        }
    }
}

/// An outcome without what a checker wrote for the judges alone.
fn shown_evidence(outcome: &Outcome) -> Outcome {
    let mut shown = outcome.clone();
    shown.message = shown.team_message.take().or(shown.message);
    shown
}

/// A conclusion without the causes that only hidden cases show. Evidence is drawn from all cases,
/// so none is kept where some are hidden.
fn shown_part(conclusion: &Conclusion, has_hidden_cases: bool) -> Option<Conclusion> {
    let mut shown = conclusion.clone();
    shown.causes.retain(|cause| !cause.hidden);
    for cause in shown.causes.iter_mut().filter(|_| has_hidden_cases) {
        cause.evidence = None;
    }
    // No page shows the ids, and some may be of those causes.
    shown.rules.clear();
    (!shown.is_empty()).then_some(shown)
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
