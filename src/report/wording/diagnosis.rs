//! All that is said of a puzzle's rules: which ones a program breaks, and what that costs.

use super::failure::would_accept;
use crate::base::text::{counted, printable_line, rounded};
use crate::record::{Cause, RuleState, Verdict};
use crate::report::view::{Entry, Item};

/// What is said of the cause of one program's failures.
pub struct DiagnosisCard {
    /// For each mistake or cause, a headline and the lines below it. They are safe to print.
    pub causes: Vec<(String, Vec<String>)>,
    /// How far the diagnosis can be trusted, or why there is none.
    pub conclusion: Option<String>,
}

/// One line of a rubric: a rule, or the failures that fit none.
pub struct RubricRow {
    pub text: String,
    pub points: String,
    pub state: &'static str,
    pub is_earned: bool,
}

impl DiagnosisCard {
    /// What explains this failure. There is none where nothing can be added to its own evidence.
    pub fn new(item: &Item<'_>) -> Option<Self> {
        let mut causes = Vec::new();
        let safe = |text: &str| printable_line(text).into_owned();
        let mut add = |headline: String, lines: &[Option<String>]| {
            let lines = lines.iter().flatten().map(|line| safe(line));
            causes.push((safe(&headline), lines.collect()));
        };
        if let Some((fault, difference)) = item.sole_fault.zip(item.outcome.difference.as_ref()) {
            let others = (fault.failures > 1).then(|| {
                "The other cases that it fails have that kind of fault, and no other.".to_owned()
            });
            let others = others.filter(|_| item.run.hidden_cases.is_empty());
            add(
                difference.text.clone(),
                &[others, fault.accepted_by.map(would_accept)],
            );
        }
        let mut unsaid = item.causes();
        for id in item.mistake_ids() {
            let Some(mistake) = item.mistake(id) else {
                add(format!("Likely mistake: {id}."), &[]);
                continue;
            };
            let has_its_rule = |cause: &mut &Cause| cause.rule.as_deref() == Some(mistake.rule.id);
            let cause = unsaid.extract_if(.., has_its_rule).next();
            let lines = [
                cause.and_then(|cause| cause.evidence.clone()),
                Some(format!("Rule: {}", mistake.rule.text)),
                Some(format!("Hint: {}", mistake.hint)),
            ];
            add(format!("Likely mistake: {}.", mistake.summary), &lines);
        }
        for cause in unsaid {
            let rule = cause.rule.as_ref().and_then(|id| item.rule(id));
            let lines = [cause.evidence.clone(), rule.map(|it| format!("Rule: {it}"))];
            add(format!("Diagnosis: {}.", cause.summary), &lines);
        }

        let compared = item.conclusion.map_or(0, |all| all.compared);
        let all = format!("all {compared} of the outputs that were compared.");
        let conclusion = match item.mistake_ids().len() {
            0 if causes.is_empty() => Some(why_none(item, compared)?),
            0 => None,
            1 => Some(format!("This explains {all}")),
            _ => Some(format!("Together these explain {all}")),
        };
        Some(Self { causes, conclusion })
    }
}

/// A line for each cause of a program's other failures.
pub fn other_causes(item: &Item<'_>) -> Vec<String> {
    let unnamed = item.conclusion.filter(|all| all.mistakes.is_empty());
    let others = unnamed
        .iter()
        .flat_map(|all| &all.causes)
        .filter(|cause| !item.is_explained_by(cause));
    let line = |cause: &Cause| {
        let place = cause.cases.first().map_or("other inputs", |case| case);
        let evidence = cause.evidence.as_deref().unwrap_or_default();
        printable_line(
            format!(
                "Another fault shows on {place}: {}. {evidence}",
                cause.summary
            )
            .trim_end(),
        )
        .into_owned()
    };
    others.map(line).collect()
}

/// Why no cause is named for a finding, if that is worth saying.
fn why_none(item: &Item<'_>, compared: usize) -> Option<String> {
    if item.finding?.flaky && item.verdict != Verdict::TimeLimit {
        let why = "The program answers differently on the same input, so no cause is named.";
        return Some(why.to_owned());
    }
    let outputs = counted(compared, "output");
    (item.game.is_some() && compared > 0 && item.verdict == Verdict::WrongAnswer)
        .then(|| format!("No one rule is singled out by the {outputs} that were compared."))
}

/// The points for each rule, if the entry's points are by rules.
pub fn rubric(entry: &Entry<'_>) -> Option<Vec<RubricRow>> {
    let (rubric, points, max) = (entry.rubric?, entry.score.points?, entry.score.max?);
    let each = max / rubric.rules.len() as f64;
    let mut earned = 0.0;
    let mut rows = Vec::new();
    for mark in &rubric.rules {
        let text = entry.items.first().and_then(|item| item.rule(&mark.rule));
        let (own, state) = match mark.state {
            RuleState::Earned => (each, "earned"),
            RuleState::Broken => (0.0, "broken"),
            RuleState::NotShown => (0.0, "no case for it is passed"),
        };
        earned += own;
        rows.push(RubricRow {
            text: printable_line(text.unwrap_or(&mark.rule)).into_owned(),
            points: format!("{} of {}", rounded(own), rounded(each)),
            state,
            is_earned: mark.state == RuleState::Earned,
        });
    }
    if rubric.unexplained > 0 && earned > points {
        rows.push(RubricRow {
            text: counted(rubric.unexplained, "failure") + " that no rule explains",
            points: format!("−{}", rounded(earned - points)),
            state: "taken off",
            is_earned: false,
        });
    }
    Some(rows)
}
