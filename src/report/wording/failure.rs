//! All that is said of a failure, worded once. Each format only lays it out.

use crate::base::text::{clip, printable, rounded};
use crate::record::{Credit, Outcome, Verdict};
use crate::report::view::View;
use crate::report::view::item::Item;
use crate::search::explanation::Drawing;
use std::borrow::Cow;

const MAX_DIFFERENCES: usize = 6;
const MAX_SENTENCE_CHARS: usize = 300;

/// Which side of a diff is the wrong one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wrong {
    Output,
    /// The expected file, which the reference solver contradicts.
    File,
}

/// A diff, and how to read it.
pub struct Diff<'a> {
    pub text: &'a str,
    pub wrong: Wrong,
    /// What its signs stand for.
    pub legend: &'static str,
}

impl<'a> Diff<'a> {
    /// A diff, with the legend for the side that is wrong.
    pub fn new(text: &'a str, wrong: Wrong) -> Self {
        let legend = match wrong {
            Wrong::Output => "(- expected, + got)",
            Wrong::File => "(- expected file, + reference solver)",
        };
        Self {
            text,
            wrong,
            legend,
        }
    }
}

/// One failure, or one obstacle to judging.
pub struct FailureCard<'a> {
    /// A sentence, or a compiler's message.
    pub message: Cow<'a, str>,
    pub diff: Option<Diff<'a>>,
    /// What the program printed, where a checker has rejected that and there is no diff.
    pub output: Option<&'a str>,
    /// All that is kept of what it printed, if it was run.
    pub whole_output: Option<&'a str>,
    /// The partial points that a checker gave, as a sentence.
    pub credit: Option<String>,
    /// What is known of the place in the source, and the case's hint, a sentence each.
    pub pointers: Vec<String>,
    pub stderr: Option<&'a str>,
    /// What else may bear on the failure.
    pub note: Option<&'a str>,
    /// The line with the command that shows the failure again. It names the teacher's files.
    pub reproduce: Option<String>,
    /// What the output gets wrong, in the puzzle's terms. [`Self::explained`] fills this in, and
    /// the next two.
    pub differences: Vec<String>,
    pub drawing: Option<Drawing>,
    /// A finding's input, laid out for a person.
    pub sketch: Option<String>,
    /// A finding's input, which unlike a case's is in no file that the reader has.
    pub generated_input: Option<&'a str>,
}

impl<'a> FailureCard<'a> {
    /// The card from the stored evidence alone, which is cheap.
    pub fn new(view: &View<'a>, item: Item<'a>) -> Self {
        let blames_file = view.is_reference() && item.verdict() == Verdict::WrongAnswer;
        let wrong = if blames_file || item.verdict() == Verdict::CaseError {
            Wrong::File
        } else {
            Wrong::Output
        };
        let message = item.message().unwrap_or_default();
        let outcome = item.outcome();
        let finding = item.finding();
        let hint = (view.case_text(item))
            .filter(|_| item.verdict().is_of_an_execution())
            .and_then(|text| Some(format!("Hint: {}", printable(text.hint.as_ref()?))));
        Self {
            message: if blames_file {
                crate::puzzle::cases::contradiction(message).into()
            } else {
                message.into()
            },
            diff: outcome.and_then(|outcome| Some(Diff::new(outcome.diff.as_deref()?, wrong))),
            output: outcome
                .filter(|outcome| outcome.verdict == Verdict::WrongAnswer && outcome.diff.is_none())
                .and_then(|outcome| outcome.actual.as_deref()),
            whole_output: outcome
                .filter(|outcome| outcome.verdict.is_of_an_execution())
                .map(|outcome| outcome.actual.as_deref().unwrap_or_default()),
            credit: outcome
                .and_then(|outcome| outcome.credit)
                .map(|credit| match credit {
                    Credit::Share(share) => format!(
                        "It earns {}% of this case's points.",
                        rounded(share * 100.0)
                    ),
                    Credit::Points(points) => format!("It earns {} points.", rounded(points)),
                }),
            pointers: outcome.into_iter().flat_map(pointers).chain(hint).collect(),
            stderr: outcome.and_then(|outcome| outcome.stderr.as_deref()),
            note: outcome.and_then(|outcome| outcome.note.as_deref()),
            reproduce: finding
                .and_then(|finding| Some(format!("Reproduce: {}", finding.reproduce.as_ref()?))),
            differences: Vec::new(),
            drawing: None,
            sketch: None,
            generated_input: finding.map(|finding| finding.input.as_str()),
        }
    }

    /// The card with what the puzzle can add, for which the input is solved again.
    pub fn explained(view: &View<'a>, item: Item<'a>) -> Self {
        let mut card = Self::new(view, item);
        let is_cut = view.case_text(item).is_some_and(|text| text.cut);
        let explainer = view
            .puzzles
            .get(item.puzzle())
            .and_then(|puzzle| puzzle.explainer.as_ref());
        // Where the reference solver disagrees with a case, it is the expected file that is wrong.
        let wrong = match view.is_reference() {
            true => view.expected(item),
            false => card.whole_output,
        };
        let actual = wrong
            .filter(|_| item.verdict() == Verdict::WrongAnswer)
            .and_then(Outcome::plain_output)
            .filter(|output| !output.trim().is_empty());
        if item.verdict().is_of_an_execution()
            && !is_cut
            && let (Some(explainer), Some(input)) = (explainer, view.input(item))
            && let Some(explanation) = explainer.explain(input, actual.as_deref())
        {
            let differences = explanation.differences.iter().take(MAX_DIFFERENCES);
            card.differences = differences
                .map(|sentence| clip(sentence, MAX_SENTENCE_CHARS).into_owned())
                .collect();
            card.drawing = Some(explanation.drawing);
            card.sketch = card.generated_input.map(|_| explanation.sketch);
        }
        card
    }

    /// The stored evidence as plain text.
    pub fn plain_text(&self) -> String {
        let mut parts = Vec::new();
        if !self.message.is_empty() {
            parts.push(self.message.to_string());
        }
        if let Some(input) = self.generated_input {
            parts.push(format!("input:\n{}", input.trim_end()));
        }
        if let Some(diff) = &self.diff {
            parts.push(format!("diff {}:\n{}", diff.legend, diff.text.trim_end()));
        }
        if let Some(output) = self.output {
            parts.push(format!("output:\n{}", output.trim_end()));
        }
        parts.extend(self.credit.clone());
        parts.extend(self.pointers.clone());
        if let Some(stderr) = self.stderr {
            parts.push(format!("stderr:\n{stderr}"));
        }
        if let Some(note) = self.note {
            parts.push(note.to_owned());
        }
        printable(&parts.join("\n")).into_owned()
    }
}

fn pointers(outcome: &Outcome) -> Vec<String> {
    let mut sentences = Vec::new();
    let inspection = outcome.inspection.as_deref().cloned().unwrap_or_default();
    let is_said = |fault: &String| {
        outcome
            .message
            .as_ref()
            .is_some_and(|text| text.contains(fault))
    };
    let mut place = outcome.location.as_deref();
    if let Some(fault) = inspection.fault.filter(|fault| !is_said(fault)) {
        let at = inspection.location.as_ref().map(|own| format!(" at {own}"));
        let at = at.unwrap_or_default();
        sentences.push(format!(
            "Run again with sanitizers, it has undefined behaviour{at}: {fault}."
        ));
        place = place.filter(|&place| Some(place) != inspection.location.as_ref());
    }
    sentences.extend(place.map(|place| format!("Look at {place}.")));
    for warning in inspection.warnings {
        sentences.push(format!("The compiler warns of {warning}"));
    }
    if let Some(reason) = inspection.unavailable {
        sentences.push(format!(
            "It was not checked for undefined behaviour: {reason}."
        ));
    }
    sentences
}
