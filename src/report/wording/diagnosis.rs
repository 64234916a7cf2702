//! All that is said of the cause of a program's failures, worded once.

use crate::base::text::{counted, printable_line};
use crate::record::{Cause, Conclusion, Finding, PuzzleId, Verdict};
use crate::report::view::View;
use crate::report::view::standing::Entry;

/// What is said of the cause of one program's failures.
pub struct DiagnosisCard {
    pub causes: Vec<Paragraph>,
    /// How far the diagnosis can be trusted, or why there is none.
    pub conclusion: Option<String>,
}

/// One mistake or cause. Its text is safe to print.
pub struct Paragraph {
    pub headline: String,
    pub lines: Vec<String>,
}

impl DiagnosisCard {
    /// Whether a program's diagnosis is about a failure with this verdict. It is drawn from the
    /// wrong answers, and says nothing of a crash or a time-out beside them.
    pub fn belongs_to(entry: &Entry<'_>, verdict: Verdict) -> bool {
        let mut verdicts = entry.items.iter().map(|item| item.verdict());
        verdict == Verdict::WrongAnswer || !verdicts.any(|other| other == Verdict::WrongAnswer)
    }

    /// There is none for a program that `grade` could not diagnose, or that `stress` found nothing
    /// on.
    pub fn new<'a>(view: &View<'a>, entry: &Entry<'a>) -> Option<Self> {
        match entry.items.first().and_then(|item| item.finding()) {
            Some(finding) => Self::of_finding(view, finding),
            None => Some(Self::of(view, &entry.score.puzzle, view.conclusion(entry)?)),
        }
    }

    /// There is none where nothing can be added to the failure's own evidence.
    pub fn of_finding(view: &View<'_>, finding: &Finding) -> Option<Self> {
        let Finding {
            conclusion,
            puzzle,
            outcome,
            ..
        } = finding;
        if !conclusion.is_empty() {
            return Some(Self::of(view, puzzle, conclusion));
        }
        let has_rules = (view.puzzles.get(puzzle)).is_some_and(|one| !one.rules().is_empty());
        let sentence = if finding.flaky && outcome.verdict != Verdict::TimeLimit {
            "The program answers differently on the same input, so no cause is named.".to_owned()
        } else if has_rules && conclusion.compared > 0 && outcome.verdict == Verdict::WrongAnswer {
            let outputs = counted(conclusion.compared, "output");
            format!("No one rule is singled out by the {outputs} that were compared.")
        } else {
            return None;
        };
        Some(Self {
            causes: Vec::new(),
            conclusion: Some(sentence),
        })
    }

    fn of(view: &View<'_>, puzzle: &PuzzleId, conclusion: &Conclusion) -> Self {
        let mut causes = Vec::new();
        let mut add = |headline: String, lines: [Option<String>; 3]| {
            let safe = |text: String| printable_line(&text).into_owned();
            causes.push(Paragraph {
                headline: safe(headline),
                lines: lines.into_iter().flatten().map(safe).collect(),
            });
        };
        let mut unsaid: Vec<_> = conclusion.causes.iter().collect();
        for id in &conclusion.mistakes {
            // An id from another version of the catalogue stands for itself.
            let Some(mistake) = view.puzzles.mistake(puzzle, id) else {
                add(format!("Likely mistake: {id}."), [None, None, None]);
                continue;
            };
            let has_its_rule = |cause: &mut &Cause| cause.rule.as_deref() == Some(mistake.rule.id);
            let cause = unsaid.extract_if(.., has_its_rule).next();
            add(
                format!("Likely mistake: {}.", mistake.summary),
                [
                    cause.and_then(|cause| cause.evidence.clone()),
                    Some(format!("Rule: {}", mistake.rule.text)),
                    Some(format!("Hint: {}", mistake.hint)),
                ],
            );
        }
        for cause in unsaid {
            let rule = (cause.rule.as_ref()).and_then(|id| view.puzzles.rule(puzzle, id));
            let rule = rule.map(|rule| format!("Rule: {}", rule.text));
            let headline = format!("Diagnosis: {}.", cause.summary);
            add(headline, [cause.evidence.clone(), rule, None]);
        }
        let all = format!(
            "all {} of the outputs that were compared.",
            conclusion.compared
        );
        Self {
            causes,
            conclusion: match conclusion.mistakes.len() {
                0 => None,
                1 => Some(format!("This explains {all}")),
                _ => Some(format!("Together these explain {all}")),
            },
        }
    }
}
