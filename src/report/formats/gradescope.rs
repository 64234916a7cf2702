//! Gradescope's `results.json`. Its student reads all of it, but what tells of hidden cases only
//! once the grades are published.

use super::{File, write_json};
use crate::base::text::{clip, printable, printable_line, push_line};
use crate::report::disclosure::Disclosed;
use crate::report::view::View;
use crate::report::wording::diagnosis::{DiagnosisCard, rubric};
use crate::report::wording::failure::FailureCard;
use crate::report::wording::feedback::{Feedback, Section, failure_title};
use itertools::Itertools;
use serde_json::{Value, json};
use std::io;

/// Gradescope states no limit, so these keep the file to about a megabyte.
const MAX_FAILURES_SHOWN: usize = 10;
const MAX_INPUT_CHARS: usize = 2000;
const MAX_OUTPUT_CHARS: usize = 1_000_000;

pub fn write(view: &View<'_>, file: &mut File<'_>) -> io::Result<()> {
    let [standing] = &view.standings[..] else {
        let why = "it is for one contestant; grade one, or pass --only";
        return Err(io::Error::other(why));
    };
    let disclosed = Disclosed::new(view, standing);
    write_json(&results(&Feedback::new(&disclosed)), file)
}

fn results(feedback: &Feedback<'_>) -> Value {
    let (total, reasons) = (feedback.standing().total(), feedback.reasons());
    let sections = feedback.sections();
    let room = MAX_OUTPUT_CHARS / sections.len().max(1);
    let mut tests = Vec::new();
    let mut add = |section: &Section<'_>, visibility: &str, output: String| {
        let mut test = json!({
                "name": section.title,
                "status": if section.is_passed() { "passed" } else { "failed" },
                "visibility": visibility,
                "output": clip(&printable(&output), room),
        });
        set_points(&mut test, "score", total.and(section.points));
        set_points(&mut test, "max_score", total.and(section.max));
        tests.push(test);
    };
    for section in &sections {
        if section.hidden_cases() == 0 {
            add(section, "visible", marks(section) + &failures(section));
            continue;
        }
        // Until then, Gradescope hides the total too.
        add(
            section,
            "after_published",
            marks(section) + &reasons.join("\n"),
        );
        if let Some(open) = section.open_part() {
            add(&open, "visible", open.outcome() + "\n" + &failures(&open));
        }
    }
    let later = "Some cases are hidden. Their points, and the total, may be shown only later.";
    let heading = match sections.iter().any(|section| section.hidden_cases() > 0) {
        true => vec![total.map_or("No grade", |_| later).to_owned()],
        false => [vec![feedback.summary()], reasons].concat(),
    };
    let output = [heading, feedback.notes()].concat().join("\n");
    let mut results = json!({
        "extra_data": {"tilejudge": feedback.view.run.tilejudge, "graded": total.is_some()},
        "output": output,
        // The other formats render HTML, and the top level has one of those by default.
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        // What tilejudge prints is for the teacher, and has the hidden cases in it.
        "stdout_visibility": "hidden",
        "tests": tests,
    });
    // Without it, Gradescope takes the run for a failed one: the nearest it has to "not graded".
    set_points(&mut results, "score", total);
    results
}

fn set_points(object: &mut Value, key: &str, points: Option<f64>) {
    if let Some(points) = points {
        object[key] = json!((points * 100.0).round() / 100.0 + 0.0);
    }
}

/// How many cases were passed, and the points for each rule.
fn marks(section: &Section<'_>) -> String {
    let mut text = section.outcome() + "\n";
    for row in rubric(section.entry).unwrap_or_default() {
        push_line!(text, "{}, {}: {}", row.points, row.state, row.text);
    }
    text
}

/// The diagnosis, and the first failures that can be shown.
fn failures(section: &Section<'_>) -> String {
    let mut text = String::new();
    let distinct = section.failures.iter().unique_by(|item| item.diagnosis());
    let cards = distinct.filter_map(|item| DiagnosisCard::new(item));
    let causes = cards.flat_map(|card| card.causes).unique();
    for (headline, lines) in causes {
        push_line!(text, "\n{headline}\n{}", lines.join("\n"));
    }
    for item in section.failures.iter().take(MAX_FAILURES_SHOWN) {
        // The student has no file of the case, so a large input is shown too.
        let input = item.input().filter(|_| !item.is_unbuilt());
        let input = input.map(|input| clip(input, MAX_INPUT_CHARS));
        let mut card = FailureCard::explained(item);
        card.input = input.as_deref();
        let (title, verdict) = (printable_line(failure_title(item)), item.verdict);
        push_line!(text, "\n--- {title}: {verdict}\n{}", card.plain_text());
    }
    if let more @ 1.. = section.failures.len().saturating_sub(MAX_FAILURES_SHOWN) {
        push_line!(text, "\n… and {more} more that fail");
    }
    text
}
