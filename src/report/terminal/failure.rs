//! One failure in the terminal, with all who share it.

use super::style::{BOLD, colour, quote, quote_dialogue, quote_diff};
use crate::base::text::{clip, counted, listed, printable_line, push_line};
use crate::record::{Finding, RunKind, Verdict};
use crate::report::view::Item;
use crate::report::view::alike::Alike;
use crate::report::wording::diagnosis::{DiagnosisCard, other_causes};
use crate::report::wording::failure::{FailureCard, reproduce};
use itertools::Itertools;

const MAX_DIFFERENCES: usize = 3;
/// Of the start of a compiler's message, or of the end of stderr.
const MAX_QUOTED_LINES: usize = 12;
const FIRST_STDERR_LINES: usize = 3;
const MAX_LINE_CHARS: usize = 200;

/// The line for a case that was passed.
pub fn passed(item: &Item<'_>) -> String {
    let subject = match item.run.kind {
        RunKind::Reference => item.title.to_owned(),
        _ => format!("{}  {}", item.submission, item.title),
    };
    heading(item, &subject) + "\n"
}

/// A failure or an obstacle, and a blank line. `verbose` names everyone who has it.
pub fn paragraph(alike: &Alike<'_>, verbose: bool) -> String {
    let item = alike.items[0];
    let mut text = heading(item, &subject(alike, verbose));
    let details = details(alike).join(", ");
    if !details.is_empty() {
        text += &format!("  ({})", printable_line(&details));
    }
    text.push('\n');

    let card = FailureCard::explained(item);
    if item.verdict.is_unjudged() && card.diff.is_none() {
        // It ends with what to do, so none of it is cut.
        quote(&mut text, &card.message);
        if let Some(transcript) = card.transcript {
            quote_dialogue(&mut text, transcript);
        }
    } else {
        add_card(&mut text, &card);
    }
    let diagnosis = DiagnosisCard::new(item).filter(|_| item.verdict.is_failure());
    if item.finding.is_some() {
        text.push('\n');
    }
    if let Some(diagnosis) = diagnosis {
        for (headline, lines) in &diagnosis.causes {
            push_line!(text, "  {BOLD}{headline}{BOLD:#}");
            quote(&mut text, &lines.join("\n"));
        }
        quote(&mut text, &diagnosis.conclusion.unwrap_or_default());
    }
    if item.verdict.is_failure() {
        quote(&mut text, &other_causes(item).join("\n"));
    }
    quote(&mut text, &reproduce(item).unwrap_or_default());
    text + "\n"
}

fn heading(item: &Item<'_>, subject: &str) -> String {
    let (subject, label) = (printable_line(subject), item.label());
    let style = colour(item.verdict.status());
    format!("{BOLD}{subject}{BOLD:#}  {style}{label}{style:#}")
}

/// Whether it is the case that is at fault, and no contestant.
fn is_about_case(item: &Item<'_>) -> bool {
    item.verdict == Verdict::CaseError || item.run.kind == RunKind::Reference
}

fn subject(alike: &Alike<'_>, verbose: bool) -> String {
    if is_about_case(alike.items[0]) {
        return alike.items[0].title.to_owned();
    }
    let list = |name: for<'a> fn(&Item<'a>) -> &'a str| {
        let mut names = alike.items.iter().map(|item| name(item)).unique();
        match verbose {
            true => names.join(", "),
            false => listed(names),
        }
    };
    list(|item| item.submission) + "  " + &list(|item| item.puzzle.as_str())
}

/// Which input is shown, and why that one.
fn details(alike: &Alike<'_>) -> Vec<String> {
    let (item, programs) = (alike.items[0], alike.items.len());
    let mut details = Vec::new();
    if let Some(finding) = item.finding {
        let number = finding.found_at;
        details.push(format!("input {number}; {}", shrinking(finding)));
    } else if item.verdict.is_of_an_execution() && !is_about_case(item) {
        let kind = if item.is_hidden() { "hidden case " } else { "" };
        details.push(format!("{kind}{}", item.title));
        if programs == 1 && alike.picked_from > 1 && !item.is_new {
            details.push(format!("the smallest of {} that fail", alike.picked_from));
        }
    }
    if item.is_new {
        details.push("new since the baseline".to_owned());
    }
    if programs > 1 {
        details.push(format!("the same in {programs} programs"));
    }
    details
}

fn shrinking(finding: &Finding) -> String {
    let (lines, bytes) = (finding.input.lines().count(), finding.input.len());
    let size = if let Some(why) = &finding.not_shrunk {
        return format!("not shrunk: {why}");
    } else if lines < finding.original_lines {
        format!("from {} lines to {lines}", finding.original_lines)
    } else if bytes < finding.original_bytes {
        format!("from {} bytes to {bytes}", finding.original_bytes)
    } else {
        format!("to {}", counted(bytes, "byte"))
    };
    match finding.minimal {
        true => format!("shrunk {size}"),
        false => format!("shrunk {size}, though a smaller one may fail too"),
    }
}

fn add_card(text: &mut String, card: &FailureCard<'_>) {
    match (&card.sketch, card.input) {
        (Some(sketch), _) => quote(text, &format!("\n{sketch}\n")),
        (None, Some(input)) => add_titled(text, "input", start_of(input)),
        (None, None) => {}
    }
    if let Some(diff) = card.diff {
        quote(text, &format!("{} {}", card.message, card.wrong.legend()));
        quote_diff(text, diff, card.wrong);
    } else {
        for line in start_of(&card.message) {
            quote(text, &clip(line, MAX_LINE_CHARS));
        }
    }
    if let Some(transcript) = card.transcript {
        quote_dialogue(text, transcript);
    }
    if let Some(output) = card.output {
        add_titled(text, "output", start_of(output));
    }
    for sentence in card.differences.iter().take(MAX_DIFFERENCES) {
        quote(text, sentence);
    }
    if let Some(stderr) = card.stderr {
        // A traceback is at the end.
        let mut lines = stderr.lines().collect_vec();
        if lines.len() > FIRST_STDERR_LINES + MAX_QUOTED_LINES {
            lines.splice(FIRST_STDERR_LINES..lines.len() - MAX_QUOTED_LINES, ["[…]"]);
        }
        add_titled(text, "stderr", lines);
    }
    quote(text, &card.notes.join("\n"));
}

fn start_of(text: &str) -> Vec<&str> {
    let mut lines = text.lines();
    let mut start = lines.by_ref().take(MAX_QUOTED_LINES).collect_vec();
    start.extend(lines.next().map(|_| "…"));
    start
}

fn add_titled(text: &mut String, title: &str, lines: Vec<&str>) {
    let separator = if lines.len() > 1 { "\n  " } else { " " };
    let mut lines = lines.iter().map(|line| clip(line, MAX_LINE_CHARS));
    match lines.join(separator) {
        body if body.is_empty() => quote(text, &format!("{title}: (nothing)")),
        body => quote(text, &format!("{title}:{separator}{body}")),
    }
}
