//! All that is said of one failure, or of one obstacle to judging.

use crate::base::compare::Comparison;
use crate::base::text::{clip, printable, rounded};
use crate::record::{Credit, Edit, Fix, Outcome, RunKind, Speaker, Verdict};
use crate::report::view::Item;
use crate::search::Drawing;
use itertools::{Itertools, chain};
use std::borrow::Cow;

/// A case's input is shown beside its failure if it is no larger than this.
const SMALL_INPUT_LINES: usize = 10;
const SMALL_INPUT_BYTES: usize = 400;
const MAX_DIFFERENCES: usize = 6;
const MAX_SENTENCE_CHARS: usize = 300;

/// Which side of a diff is the wrong one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wrong {
    Output,
    /// The expected file, which the puzzle's solution contradicts.
    File,
}

impl Wrong {
    /// What the signs of the diff stand for.
    pub fn legend(self) -> &'static str {
        match self {
            Self::Output => "(- expected, + got)",
            Self::File => "(- expected file, + the puzzle's solution)",
        }
    }
}

pub struct FailureCard<'a> {
    /// A sentence, or a compiler's message.
    pub message: Cow<'a, str>,
    /// A finding's input, or a case's if that is small and not hidden.
    pub input: Option<&'a str>,
    pub diff: Option<&'a str>,
    pub wrong: Wrong,
    /// What the program printed, where a checker has rejected that and there is no diff.
    pub output: Option<&'a str>,
    pub transcript: Option<&'a str>,
    pub stderr: Option<&'a str>,
    /// Partial points, the place in the source and what else may help, a sentence each.
    pub notes: Vec<String>,
    /// What the output gets wrong: in its form, or in the puzzle's terms. [`Self::explained`] adds
    /// the latter, and the next two.
    pub differences: Vec<String>,
    pub drawing: Option<Drawing>,
    /// A finding's input, laid out for a person.
    pub sketch: Option<String>,
}

impl<'a> FailureCard<'a> {
    /// The card from the stored evidence alone, which is cheap.
    pub fn new(item: &Item<'a>) -> Self {
        let is_wrong_answer = item.verdict == Verdict::WrongAnswer;
        let blames_file = is_wrong_answer && item.run.kind == RunKind::Reference;
        let message = item.message.unwrap_or_default();
        let diff = item.outcome.diff.as_deref();
        // Contestants may read a CI job's log and reports.
        let is_shown = |input: &&str| {
            let is_small =
                input.len() <= SMALL_INPUT_BYTES && input.lines().count() <= SMALL_INPUT_LINES;
            item.finding.is_some()
                || (is_small && item.verdict.is_of_an_execution() && !item.is_hidden())
        };
        Self {
            message: match blames_file {
                true => crate::puzzle::cases::contradiction(message).into(),
                false => message.into(),
            },
            input: item.input().filter(is_shown),
            diff,
            wrong: match blames_file || item.verdict == Verdict::CaseError {
                true => Wrong::File,
                false => Wrong::Output,
            },
            output: (item.outcome.actual.as_deref()).filter(|_| is_wrong_answer && diff.is_none()),
            transcript: item.shown_transcript(),
            stderr: item.outcome.stderr.as_deref(),
            notes: notes(item),
            differences: (item.outcome.difference.iter())
                .flat_map(|one| chain([one.text.clone()], one.accepted_by.map(would_accept)))
                .collect(),
            drawing: None,
            sketch: None,
        }
    }

    /// The card with what a built-in puzzle can add, for which the input is solved again. It
    /// leaves to the diagnosis what holds for all of the program's failures.
    pub fn explained(item: &Item<'a>) -> Self {
        let mut card = Self::new(item);
        if item.sole_fault.is_some() {
            card.differences.clear();
        }
        let wrong_text = match card.wrong {
            Wrong::File => item.expected(),
            Wrong::Output => item.outcome.actual.as_deref(),
        };
        let actual = (wrong_text.filter(|_| item.verdict == Verdict::WrongAnswer))
            .and_then(Outcome::plain_output)
            .filter(|output| !output.trim().is_empty());
        if item.verdict.is_of_an_execution()
            && !item.case.is_some_and(|case| case.cut)
            && let (Some(game), Some(input)) = (item.game, item.input())
            && let Ok(solved) = game.rules().load(input)
        {
            let differences = actual.iter().flat_map(|actual| solved.differences(actual));
            let clipped = |sentence: String| clip(&sentence, MAX_SENTENCE_CHARS).into_owned();
            card.differences
                .extend(differences.take(MAX_DIFFERENCES).map(clipped));
            // Without an output to go by, no word is marked.
            card.drawing = Some(solved.drawing(&actual.unwrap_or_else(|| solved.output())));
            card.sketch = item.finding.map(|_| solved.sketch());
        }
        card
    }

    /// For a format that has no layout of its own.
    pub fn plain_text(&self) -> String {
        let titled =
            |title: &str, text: Option<&str>| Some(format!("{title}:\n{}", text?.trim_end()));
        let parts = [
            Some(self.message.to_string()).filter(|message| !message.is_empty()),
            titled("input", self.input),
            titled(&format!("diff {}", self.wrong.legend()), self.diff),
            titled("dialogue (< the judge, > the program)", self.transcript),
            titled("output", self.output),
            titled("stderr", self.stderr),
        ];
        let sentences = self.differences.iter().chain(&self.notes);
        printable(&parts.iter().flatten().chain(sentences).join("\n")).into_owned()
    }
}

/// One line of a dialogue.
pub struct Turn<'a> {
    /// It is empty for a remark, such as where the next pass starts.
    pub speaker: &'static str,
    pub words: &'a str,
}

pub fn dialogue(transcript: &str) -> Vec<Turn<'_>> {
    let turn = |(speaker, words)| Turn {
        speaker: match speaker {
            Some(Speaker::Judge) => "judge",
            Some(Speaker::Program) => "program",
            None => "",
        },
        words,
    };
    transcript.lines().map(Speaker::of).map(turn).collect()
}

/// The line with the command that shows a finding again. It names the teacher's files.
pub fn reproduce(item: &Item<'_>) -> Option<String> {
    Some(format!("Reproduce: {}", item.finding?.reproduce.as_ref()?))
}

/// For the teacher alone.
pub fn would_accept(mode: Comparison) -> String {
    format!("`compare = \"{mode:?}\"` in puzzle.toml would accept it.").to_lowercase()
}

fn notes(item: &Item<'_>) -> Vec<String> {
    let outcome = item.outcome;
    let earned = outcome.credit.map(|credit| match credit {
        Credit::Share(share) => format!("{}% of this case's points", rounded(share * 100.0)),
        Credit::Points(points) => format!("{} points", rounded(points)),
    });
    let mut notes = Vec::from_iter(earned.map(|earned| format!("It earns {earned}.")));
    let inspection = outcome.inspection.as_deref().cloned().unwrap_or_default();
    let is_said = |fault: &String| item.message.is_some_and(|text| text.contains(fault));
    let mut place = outcome.location.as_deref();
    if let Some(fault) = inspection.fault.filter(|fault| !is_said(fault)) {
        let at = (inspection.location.as_ref()).map_or(String::new(), |own| format!(" at {own}"));
        notes.push(format!(
            "Run again with sanitizers, it has undefined behaviour{at}: {fault}."
        ));
        place = place.filter(|&place| Some(place) != inspection.location.as_ref());
    }
    let fixes = item
        .finding
        .iter()
        .flat_map(|finding| finding.all_fixes())
        .collect_vec();
    notes.extend(
        place
            .filter(|_| fixes.is_empty())
            .map(|place| format!("Look at {place}.")),
    );
    if fixes.len() > 1 {
        notes.push(format!(
            "A change to any one of {} lines mends it.",
            fixes.len()
        ));
    }
    notes.extend(fixes.iter().map(|Fix { location, edit }| match edit {
        Some(Edit { before, after }) => {
            format!("Fix at {location}: `{after}` in place of `{before}`.")
        }
        None => format!("Look at {location}."),
    }));
    for warning in inspection.warnings {
        notes.push(format!("The compiler warns of {warning}"));
    }
    let unchecked = |why| format!("It was not checked for undefined behaviour: {why}.");
    notes.extend(inspection.unavailable.map(unchecked));
    let case = item.case.filter(|_| item.verdict.is_of_an_execution());
    notes.extend(case.and_then(|case| Some(format!("Hint: {}", case.hint.as_ref()?))));
    // A stored run may have a note about CodinGame on a puzzle that cannot be one of theirs.
    if item.game.is_some() || item.run.settings.by_folder {
        notes.extend(outcome.note.as_deref().map(str::to_owned));
    }
    notes
}
