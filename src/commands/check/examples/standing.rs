//! Holds what an example submission did against what it must do.

use super::run::{Trial, is_judged_by_grader};
use super::{NamedCase, Verification};
use crate::base::limits::Millis;
use crate::puzzle::load::ExampleProgram;
use crate::puzzle::manifest::{Code, Rule};
use crate::record::score::{Mark, Scorer};
use crate::record::{Outcome, Verdict};

/// How one program stands to its demands.
pub enum Standing<'a> {
    Met {
        /// What it did, in a few words.
        summary: String,
        warning: Option<String>,
    },
    Missed(Miss<'a>),
    /// A fault of the judge or of a case stood in the way.
    Unjudged(Miss<'a>),
}

/// What went otherwise than it should.
pub struct Miss<'a> {
    pub reason: String,
    pub evidence: Option<&'a Outcome>,
}

type Results<'a> = [(&'a NamedCase<'a>, &'a Outcome)];

/// Scores are sums of fractions, so they are compared to this many points.
const ROUNDING: f64 = 1e-6;

/// How `program` stands after `trial`, under the time limit `limit`.
pub fn standing<'a>(
    verification: &'a Verification<'a>,
    program: &ExampleProgram,
    trial: &'a Trial,
    limit: Millis,
) -> Standing<'a> {
    let miss = |reason: String, evidence| Miss { reason, evidence };
    if let Some(outcome) = &trial.unbuilt {
        return match outcome.verdict {
            Verdict::CompileError => {
                Standing::Missed(miss("it does not compile".into(), Some(outcome)))
            }
            _ => Standing::Unjudged(miss("it cannot be built".into(), Some(outcome))),
        };
    }
    let results: Vec<_> = trial.outcomes_on(&verification.cases).collect();
    if let Some((case, outcome)) = results
        .iter()
        .find(|(_, outcome)| outcome.verdict.is_unjudged())
    {
        return Standing::Unjudged(miss(
            format!("it cannot be judged on {}", case.id),
            Some(outcome),
        ));
    }
    if results.is_empty() {
        return Standing::Unjudged(miss("there is no case to run it on".into(), None));
    }

    let groups = &verification.puzzle.groups;
    let ids: Vec<_> = results.iter().map(|(case, _)| case.id).collect();
    let mut scorer = Scorer::new(&ids, |id| {
        Mark::of(results.iter().find(|(case, _)| case.id == id)?.1)
    });
    let total = scorer.total(groups);
    let points = total.map_or(0.0, |value| value.points);
    let most: Option<f64> = groups.iter().map(|group| group.points).sum();
    let first_failure = results
        .iter()
        .find(|(_, outcome)| outcome.verdict.is_failure());

    let by_grader = is_judged_by_grader(program, verification.puzzle);
    if by_grader && !total.is_some_and(|value| value.is_passed) {
        let reason = "the package's grader does not accept it".to_owned();
        return Standing::Missed(miss(reason, first_failure.map(|(_, outcome)| *outcome)));
    }
    for rule in &program.rules {
        let verdicts = if by_grader {
            None
        } else {
            check_verdicts(rule, &results)
        };
        let scores = match &rule.cases {
            None => vec![points],
            Some(pattern) => {
                let scored = scorer.scored.iter();
                let fitting = scored.filter(|scored| pattern.fits_exactly(&scored.group.name));
                fitting
                    .map(|scored| scored.value.map_or(0.0, |value| value.points))
                    .collect()
            }
        };
        if let Some(miss) = verdicts.or_else(|| check_scores(rule, &scores)) {
            return Standing::Missed(miss);
        }
    }
    let is_full = most.is_some_and(|most| points >= most - ROUNDING);
    if most.is_some_and(|most| points > most + ROUNDING) {
        return Standing::Missed(miss(
            format!("its {points} points are more than the most"),
            None,
        ));
    }
    if program.folder() == "partially_accepted" && is_full {
        return Standing::Missed(miss(format!("it gets all {points} points"), None));
    }

    let package = verification.definition.package.as_ref();
    let slowest = results
        .iter()
        .filter_map(|(_, outcome)| outcome.time_ms)
        .max();
    let is_required = |outcome: &Outcome| {
        let asks_for = |code| {
            program
                .rules
                .iter()
                .all(|rule| rule.required.contains(&code))
        };
        outcome.verdict.is_failure() && Code::of(outcome.verdict).is_some_and(asks_for)
    };
    let evidence = results.iter().find(|(_, outcome)| is_required(outcome));
    let mut summary = match evidence.or(first_failure) {
        Some((case, outcome)) => format!("{} on {}", outcome.verdict, case.id),
        None => format!("accepted in {}", slowest.unwrap_or_default()),
    };
    let mut warning = None;
    if let Some(package) = package {
        if package.is_scoring {
            summary += &format!(", {points} points");
        }
        if trial.misses_margin {
            let margin = package.timing.margin;
            warning = Some(format!(
                "it is too slow, but not by {margin} times the limit of {limit}"
            ));
        } else if program.folder() == "accepted" && most.is_some() && !is_full {
            warning = Some(format!("it gets only {points} points"));
        }
    }
    Standing::Met { summary, warning }
}

fn check_verdicts<'a>(rule: &Rule, results: &Results<'a>) -> Option<Miss<'a>> {
    let under: Vec<_> = results
        .iter()
        .filter(|(case, _)| case.is_under(rule))
        .collect();
    let is_among = |codes: &[Code], outcome: &Outcome| {
        Code::of(outcome.verdict).is_some_and(|code| codes.contains(&code))
    };
    if let Some((case, outcome)) = under
        .iter()
        .find(|(_, outcome)| !is_among(&rule.permitted, outcome))
    {
        return Some(Miss {
            reason: format!("{} on {}", outcome.verdict, case.id),
            evidence: Some(outcome),
        });
    }
    let scope = rule.cases.as_ref().map(|cases| format!(" of {cases}"));
    let scope = scope.unwrap_or_default();
    let says = |text: &str| {
        let mut messages = under
            .iter()
            .filter_map(|(_, outcome)| outcome.message.as_deref());
        messages.any(|message| message.contains(text))
    };
    let reason = if !under
        .iter()
        .any(|(_, outcome)| is_among(&rule.required, outcome))
    {
        let wanted: Vec<_> = rule
            .required
            .iter()
            .map(|code| code.verdict().label())
            .collect();
        format!("no case{scope} gives {}", wanted.join(" or "))
    } else {
        let unsaid = rule
            .message
            .as_ref()
            .filter(|text| !text.is_empty() && !says(text))?;
        format!("on no case{scope} does the checker say `{unsaid}`")
    };
    Some(Miss {
        reason,
        evidence: None,
    })
}

fn check_scores<'a>(rule: &Rule, scores: &[f64]) -> Option<Miss<'a>> {
    let (low, high) = rule.score.clone()?.into_inner();
    let is_outside = |score: &&f64| !(low - ROUNDING..=high + ROUNDING).contains(*score);
    let reason = match scores.iter().find(is_outside) {
        Some(score) => format!("it gets {score} points, and not {low} to {high}"),
        None if scores.is_empty() => {
            "its score is laid down for a group that is not there".to_owned()
        }
        None => return None,
    };
    Some(Miss {
        reason,
        evidence: None,
    })
}
