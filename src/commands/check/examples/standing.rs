//! Holds what an example submission did against what it must do.

use super::PuzzleRuns;
use super::run::{NamedCase, Results};
use crate::puzzle::ExampleProgram;
use crate::puzzle::manifest::Rule;
use crate::record::score::{Mark, Scorer};
use crate::record::{Outcome, Status, Verdict};
use itertools::Itertools;

/// Scores are sums of fractions, so they are compared to this many points.
const ROUNDING: f64 = 1e-6;

/// Whether one program does as it must.
pub struct Standing<'a> {
    /// `Unjudged` where a fault of the judge or of a case stood in the way.
    pub status: Status,
    /// What it did, or what went otherwise than it should, in a few words.
    pub details: String,
    pub evidence: Option<&'a Outcome>,
    pub warning: Option<String>,
}

fn standing(status: Status, details: String, evidence: Option<&Outcome>) -> Standing<'_> {
    Standing {
        status,
        details,
        evidence,
        warning: None,
    }
}

fn miss(reason: impl Into<String>, evidence: Option<&Outcome>) -> Standing<'_> {
    standing(Status::Failed, reason.into(), evidence)
}

fn unjudged(reason: impl Into<String>, evidence: Option<&Outcome>) -> Standing<'_> {
    standing(Status::Unjudged, reason.into(), evidence)
}

impl PuzzleRuns<'_> {
    pub(super) fn standing<'a>(
        &self,
        program: &ExampleProgram,
        results: &'a Results,
    ) -> Standing<'a> {
        let (cases, puzzle, package) = (&self.cases, self.puzzle, self.spec.package.as_ref());
        match results.unbuilt.as_deref() {
            Some(outcome) if outcome.verdict == Verdict::CompileError => {
                return miss("it does not compile", Some(outcome));
            }
            Some(outcome) => return unjudged("it cannot be built", Some(outcome)),
            None if results.outcomes.is_empty() => {
                return unjudged("there is no case to run it on", None);
            }
            None => {}
        }
        let outcomes = || results.outcomes.iter();
        let id = |at: &usize| &*cases[*at].files.id;
        let first =
            |is_it: &dyn Fn(Verdict) -> bool| outcomes().find(|(_, one)| is_it(one.verdict));
        if let Some((at, outcome)) = first(&Verdict::is_unjudged) {
            let reason = format!("it cannot be judged on {}", id(at));
            return unjudged(reason, Some(outcome));
        }
        let first_failure = first(&Verdict::is_failure);

        let ids = results.outcomes.keys().map(id).collect_vec();
        let mark = |case: &str| Mark::of(outcomes().find(|(at, _)| id(at) == case)?.1);
        let mut scorer = Scorer::new(&ids, mark).with_custom(puzzle.grader.as_ref());
        let total = scorer.total(&puzzle.groups);
        if let Some(error) = &scorer.grader_error {
            return unjudged(error.to_string().replace('\n', " "), None);
        }
        let points = total.map_or(0.0, |value| value.points);
        let by_grader = program.is_judged_by_grader(&puzzle.groups);
        if by_grader && !total.is_some_and(|value| value.is_passed()) {
            let evidence = first_failure.map(|(_, outcome)| outcome);
            return miss("the package's grader does not accept it", evidence);
        }
        for rule in &program.rules {
            let scores = rule.cases.as_ref().map_or(vec![points], |pattern| {
                let scored = scorer.scored.iter();
                let fitting = scored.filter(|one| pattern.fits_exactly(&one.group.name));
                Vec::from_iter(fitting.map(|one| one.value.map_or(0.0, |value| value.points)))
            });
            let of_verdicts = miss_of_verdicts(rule, results, cases).filter(|_| !by_grader);
            if let Some(miss) = of_verdicts.or_else(|| miss_of_scores(rule, &scores)) {
                return miss;
            }
        }
        let most: Option<f64> = puzzle.groups.iter().map(|group| group.points).sum();
        let is_full = most.is_some_and(|most| points >= most - ROUNDING);
        if let Some(most) = most.filter(|most| points > most + ROUNDING) {
            let reason = format!("its {points} points are more than the most, {most}");
            return miss(reason, None);
        } else if program.folder() == "partially_accepted" && is_full {
            return miss(format!("it gets all {points} points"), None);
        }

        let is_required = |verdict: Verdict| {
            verdict.is_failure() && program.rules.iter().all(|rule| rule.requires(verdict))
        };
        let slowest = outcomes().filter_map(|(_, outcome)| outcome.time_ms).max();
        let mut summary = match first(&is_required).or(first_failure) {
            Some((at, outcome)) => format!("{} on {}", outcome.verdict, id(at)),
            None => format!("accepted in {}", slowest.unwrap_or_default()),
        };
        if package.is_some_and(|package| package.is_scoring) {
            summary += &format!(", {points} points");
        }
        let warning = match package.map(|package| package.timing.margin) {
            Some(margin) if results.misses_margin => Some(format!(
                "it is too slow, but not by {margin} times the limit of {}",
                self.time_limit().limit
            )),
            Some(_) if program.folder() == "accepted" && most.is_some() && !is_full => {
                Some(format!("it gets only {points} points"))
            }
            _ => None,
        };
        Standing {
            warning,
            ..standing(Status::Success, summary, None)
        }
    }
}

fn miss_of_verdicts<'a>(
    rule: &Rule,
    results: &'a Results,
    cases: &[NamedCase<'_>],
) -> Option<Standing<'a>> {
    let under = || (results.outcomes.iter()).filter(|&(&at, _)| cases[at].is_under(rule));
    if let Some((&at, outcome)) = under().find(|(_, one)| !rule.permits(one.verdict)) {
        let reason = format!("{} on {}", outcome.verdict, cases[at].files.id);
        return Some(miss(reason, Some(outcome)));
    }
    let scope = rule.cases.as_ref().map(|cases| format!(" of {cases}"));
    let scope = scope.unwrap_or_default();
    if !under().any(|(_, outcome)| rule.requires(outcome.verdict)) {
        let mut wanted = rule.required.iter().map(|code| code.verdict().label());
        let reason = format!("no case{scope} gives {}", wanted.join(" or "));
        return Some(miss(reason, None));
    }
    let text = rule.message.as_deref().filter(|text| !text.is_empty())?;
    let mut messages = under().filter_map(|(_, outcome)| outcome.message.as_deref());
    let reason = format!("on no case{scope} does the checker say `{text}`");
    (!messages.any(|message| message.contains(text))).then(|| miss(reason, None))
}

fn miss_of_scores(rule: &Rule, scores: &[f64]) -> Option<Standing<'static>> {
    let (low, high) = rule.score.clone()?.into_inner();
    if scores.is_empty() {
        let reason = "submissions.yaml gives its score for a group that is not there";
        return Some(miss(reason, None));
    }
    let allowed = low - ROUNDING..=high + ROUNDING;
    let score = scores.iter().find(|score| !allowed.contains(*score))?;
    let reason = format!("it gets {score} points, and not {low} to {high}");
    Some(miss(reason, None))
}
