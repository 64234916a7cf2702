//! All that is said of a failure, worded once. Each format only lays it out.

use super::item::Item;
use super::standing::Entry;
use super::view::{Diagnosed, View};
use crate::explanation::Drawing;
use crate::record::{Credit, Verdict};
use crate::text::{clip, counted, printable, rounded};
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
        Self {
            message: if blames_file {
                crate::cases::contradiction(message).into()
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
            .and_then(with_plain_line_ends);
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
        if let Some(stderr) = self.stderr {
            parts.push(format!("stderr:\n{stderr}"));
        }
        if let Some(note) = self.note {
            parts.push(note.to_owned());
        }
        printable(&parts.join("\n")).into_owned()
    }
}

/// A wrong output with plain line ends, unless it is blank or was too long to keep whole.
fn with_plain_line_ends(actual: &str) -> Option<String> {
    if actual.ends_with('…') {
        return None;
    }
    // The output is stored with its control codes escaped.
    let line_end = if actual.contains('\n') { "\n" } else { "\\r" };
    let mut output = String::new();
    for mut line in actual.split(line_end) {
        while let Some(rest) = ["\\r", "\\t", " "]
            .iter()
            .find_map(|blank| line.strip_suffix(blank))
        {
            line = rest;
        }
        output.extend([line, "\n"]);
    }
    (!output.trim().is_empty()).then_some(output)
}

/// What is said of the cause of one program's failures.
pub struct DiagnosisCard {
    pub mistakes: Vec<MistakeLines>,
    /// How far the diagnosis can be trusted, or why there is none.
    pub conclusion: String,
}

/// One mistake, in three sentences.
pub struct MistakeLines {
    pub headline: String,
    pub rule: String,
    pub hint: String,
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
        let Diagnosed {
            mistakes: ids,
            compared,
        } = view.diagnosed(entry);
        let finding = entry.items.first().and_then(|item| item.finding());
        let has_catalogue = view
            .puzzles
            .get(&entry.score.puzzle)
            .is_some_and(|puzzle| puzzle.catalogue.is_some());
        let conclusion = match ids.len() {
            0 if finding?.flaky => {
                "The program answers differently on the same input, so no cause is named."
                    .to_owned()
            }
            0 if !has_catalogue => return None,
            0 if compared == 0 => "The cause is unknown.".to_owned(),
            0 => format!(
                "The cause is unknown: no catalogued mistake is singled out by \
                 the {} that were compared.",
                counted(compared, "output")
            ),
            1 => format!("This explains all {compared} of the outputs that were compared."),
            _ => {
                format!("Together these explain all {compared} of the outputs that were compared.")
            }
        };
        let mut mistakes = Vec::new();
        for id in ids {
            // An id from another version of the catalogue stands for itself.
            let mistake = view.puzzles.mistake(&entry.score.puzzle, id);
            mistakes.push(MistakeLines {
                headline: format!(
                    "Likely mistake: {}.",
                    mistake.map_or(id.as_str(), |mistake| mistake.summary)
                ),
                rule: format!("Rule: {}", mistake.map_or("", |mistake| mistake.rule)),
                hint: format!("Hint: {}", mistake.map_or("", |mistake| mistake.hint)),
            });
        }
        Some(Self {
            mistakes,
            conclusion,
        })
    }
}
