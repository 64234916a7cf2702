//! Gradescope's `results.json`. Its student reads all of it, but what tells of hidden cases only
//! once the grades are published.

use crate::base::text::{clip, printable, printable_line, push_line};
use crate::record::Verdict;
use crate::report::view::item::Item;
use crate::report::wording::diagnosis::DiagnosisCard;
use crate::report::wording::failure::FailureCard;
use crate::report::wording::feedback::{Feedback, Section};
use crate::report::wording::rubric::RubricCard;
use serde::Serialize;
use std::io::{self, Write};

/// Gradescope states no limit, so these keep the file to about a megabyte.
const MAX_FAILURES_SHOWN: usize = 10;
const MAX_INPUT_CHARS: usize = 2000;
const MAX_OUTPUT_CHARS: usize = 1_000_000;
/// The other formats render HTML, and the top level has one of those by default.
const TEXT: &str = "text";

#[derive(Serialize)]
struct Results {
    extra_data: Extra,
    /// Without it, Gradescope takes the run for a failed one. That is the nearest that it has to
    /// "not graded".
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
    output: String,
    output_format: &'static str,
    test_output_format: &'static str,
    test_name_format: &'static str,
    /// What tilejudge prints is for the teacher, and has the hidden cases in it.
    stdout_visibility: &'static str,
    tests: Vec<Test>,
}

#[derive(Serialize)]
struct Extra {
    tilejudge: String,
    graded: bool,
}

/// One group of cases.
#[derive(Serialize)]
struct Test {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_score: Option<f64>,
    status: Status,
    visibility: Visibility,
    output: String,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Visibility {
    Visible,
    /// Until then, Gradescope hides the total too.
    AfterPublished,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Status {
    Passed,
    Failed,
}

/// Writes one contestant's results.
pub fn write(feedback: &Feedback<'_>, mut file: impl Write) -> io::Result<()> {
    let view = &feedback.view;
    let total = feedback.standing().total();
    let sections = feedback.sections();
    let room = MAX_OUTPUT_CHARS / sections.len().max(1);
    let test = |section: &Section<'_, '_>, visibility, output: String| Test {
        name: section.title.clone(),
        score: total.and(section.points).map(hundredths),
        max_score: total.and(section.max).map(hundredths),
        status: if section.is_passed() {
            Status::Passed
        } else {
            Status::Failed
        },
        visibility,
        output: clip(&printable(&output), room).into_owned(),
    };
    let mut tests = Vec::new();
    let has_hidden_cases = sections.iter().any(|one| one.has_hidden_cases(view));
    let reasons = feedback.reasons();
    for section in &sections {
        let marks = marks(feedback, section);
        if !section.has_hidden_cases(view) {
            let output = marks + &failures(feedback, section);
            tests.push(test(section, Visibility::Visible, output));
            continue;
        }
        let output = marks + &reasons.join("\n");
        tests.push(test(section, Visibility::AfterPublished, output));
        if let Some(open) = section.open_part(view) {
            let output = open.outcome(view) + "\n" + &failures(feedback, &open);
            tests.push(test(&open, Visibility::Visible, output));
        }
    }
    let heading = match has_hidden_cases && total.is_some() {
        true => vec![
            "Some cases are hidden. Their points, and the total, may be shown only later."
                .to_owned(),
        ],
        false if has_hidden_cases => vec!["No grade".to_owned()],
        false => [vec![feedback.summary()], reasons].concat(),
    };
    let results = Results {
        extra_data: Extra {
            tilejudge: feedback.view.run.tilejudge.clone(),
            graded: total.is_some(),
        },
        score: total.map(hundredths),
        output: [heading, feedback.notes()].concat().join("\n"),
        output_format: TEXT,
        test_output_format: TEXT,
        test_name_format: TEXT,
        stdout_visibility: "hidden",
        tests,
    };
    serde_json::to_writer_pretty(&mut file, &results)?;
    file.write_all(b"\n")
}

fn hundredths(points: f64) -> f64 {
    (points * 100.0).round() / 100.0 + 0.0
}

/// How many cases were passed, and the points for each rule.
fn marks<'a>(feedback: &Feedback<'a>, section: &Section<'_, 'a>) -> String {
    let view = &feedback.view;
    let mut text = section.outcome(view) + "\n";
    for row in RubricCard::new(view, section.entry)
        .iter()
        .flat_map(|card| &card.rows)
    {
        push_line!(text, "{}, {}: {}", row.points, row.state, row.text);
    }
    text
}

/// The diagnosis, and the first failures that can be shown.
fn failures<'a>(feedback: &Feedback<'a>, section: &Section<'_, 'a>) -> String {
    let view = &feedback.view;
    let mut text = String::new();
    let is_diagnosed = |item: &Item<'_>| DiagnosisCard::belongs_to(section.entry, item.verdict());
    let diagnosis = DiagnosisCard::new(view, section.entry)
        .filter(|_| section.failures.iter().any(is_diagnosed));
    for cause in diagnosis.iter().flat_map(|card| &card.causes) {
        push_line!(text, "\n{}\n{}", cause.headline, cause.lines.join("\n"));
    }
    for &item in section.failures.iter().take(MAX_FAILURES_SHOWN) {
        let card = FailureCard::explained(view, item);
        let is_compilers = item.verdict() == Verdict::CompileError;
        let title = if is_compilers {
            "every case"
        } else {
            item.title()
        };
        push_line!(text, "\n--- {}: {}", printable_line(title), item.verdict());
        for sentence in &card.differences {
            push_line!(text, "{sentence}");
        }
        push_line!(text, "{}", card.plain_text());
        if let Some(case) = view.case_text(item).filter(|_| !is_compilers) {
            push_line!(
                text,
                "input:\n{}",
                clip(case.input.trim_end(), MAX_INPUT_CHARS)
            );
        }
    }
    if let Some(more @ 1..) = section.failures.len().checked_sub(MAX_FAILURES_SHOWN) {
        push_line!(text, "\n… and {more} more that fail");
    }
    text
}
