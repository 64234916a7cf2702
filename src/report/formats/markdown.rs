//! `summary.md`, for a CI job's summary page.

use super::File;
use crate::base::text::{clip, printable_line};
use crate::record::{Containment, Verdict};
use crate::report::view::View;
use crate::report::view::alike::{self, Alike};
use crate::report::wording::failure::FailureCard;
use crate::report::wording::{remarks, scoreboard, summary};
use itertools::Itertools;
use std::io::{self, Write};

/// GitHub takes 1 MiB a step. The rest is left for the closing note, and for whatever else the step
/// adds.
const MAX_BYTES: usize = 900_000;
const CLOSING_NOTE: &str = "\nThe rest is left out for size; report.json has all of it.\n";
const MAX_LISTED: usize = 50;
const MAX_INLINE_CHARS: usize = 300;

pub fn write(view: &View<'_>, file: &mut File<'_>) -> io::Result<()> {
    // Each block is kept or left out whole.
    let totals = summary::totals(view).join("\n\n");
    let mut blocks = vec![format!("## tilejudge\n\n{totals}\n")];
    let reduced_sandbox = view.run.sandbox.as_ref().and_then(Containment::caveat);
    for caveat in summary::caveats(view).into_iter().chain(reduced_sandbox) {
        blocks.push(format!("\n> {caveat}\n"));
    }
    let rows = scoreboard::table(view, false);
    if let Some(first) = rows.first() {
        let titles = first.iter().map(|cell| inline(&cell.title)).join(" | ");
        blocks.push(format!("\n| {titles} |\n|{}\n", "---|".repeat(first.len())));
    }
    for row in rows {
        let cells = row.iter().map(|cell| inline(&cell.text)).join(" | ");
        blocks.push(format!("| {cells} |\n"));
    }
    let (lists, mistakes) = (remarks::lists(view.run), remarks::mistakes(view));
    let bullet = |line: &String| format!("- {}\n", inline(line));
    for list in mistakes.iter().chain(&lists) {
        blocks.push(format!("\n### {}\n\n", list.title));
        add_entries(&mut blocks, &list.lines, bullet);
    }
    for (title, groups) in [
        ("Could not be judged", alike::obstacles(view)),
        ("Smallest failures", alike::failures(view)),
    ] {
        blocks.extend(groups.first().map(|_| format!("\n### {title}\n")));
        add_entries(&mut blocks, &groups, failure);
    }

    let mut size = 0;
    for block in blocks {
        size += block.len();
        if size > MAX_BYTES {
            return file.write_all(CLOSING_NOTE.as_bytes());
        }
        file.write_all(block.as_bytes())?;
    }
    Ok(())
}

fn add_entries<T>(blocks: &mut Vec<String>, entries: &[T], block: impl Fn(&T) -> String) {
    blocks.extend(entries.iter().take(MAX_LISTED).map(block));
    if let more @ 1.. = entries.len().saturating_sub(MAX_LISTED) {
        blocks.push(format!("\n… and {more} more in report.json.\n"));
    }
}

fn failure(alike: &Alike<'_>) -> String {
    let item = alike.items[0];
    let (subject, label) = (inline(&alike.subject()), item.label());
    let case = match item.verdict {
        Verdict::CaseError | Verdict::CompileError => String::new(),
        _ => format!(", {}", inline(item.title)),
    };
    let text = FailureCard::new(item).plain_text();
    // The fence is longer than any run of backticks inside.
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("\n**{subject}**{case}: {label}\n\n{fence}diff\n{text}\n{fence}\n")
}

/// Text that no Markdown or HTML renderer acts on.
fn inline(text: &str) -> String {
    let mut escaped = String::new();
    for c in printable_line(&clip(text, MAX_INLINE_CHARS)).chars() {
        match c {
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '!' | '$' | '@' | ':' => {
                escaped.extend(['\\', c])
            }
            _ => escaped.push(c),
        }
    }
    escaped
}
