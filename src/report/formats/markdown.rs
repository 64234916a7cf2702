//! `summary.md`, for a CI job's summary page.

use crate::base::text::{clip, listed, printable_line, push_line};
use crate::record::{Changes, Containment, Status};
use crate::report::view::View;
use crate::report::view::item::Item;
use crate::report::wording::failure::FailureCard;
use crate::report::wording::remarks::Remarks;
use crate::report::wording::scoreboard::PointsColumn;

/// GitHub takes 1 MiB a step. The rest is left for the closing note, and for whatever else the step
/// adds.
const MAX_BYTES: usize = 900_000;
const MAX_LISTED: usize = 50;
const MAX_INLINE_CHARS: usize = 300;

/// The run as a Markdown summary.
pub fn render(view: &View<'_>) -> String {
    // Each block is kept or left out whole.
    let mut blocks = vec![format!("## tilejudge\n\n{}\n", view.summary())];
    blocks.extend(view.programs_summary().map(|line| format!("\n{line}\n")));
    let reduced_sandbox = view.run.sandbox.as_ref().and_then(Containment::caveat);
    for caveat in view.caveats().into_iter().chain(reduced_sandbox) {
        blocks.push(format!("\n> {caveat}\n"));
    }
    if let Some(changes) = &view.run.baseline {
        add_changes(&mut blocks, changes);
    }
    if view.is_by_folder() {
        add_table_of_programs(&mut blocks, view);
    } else {
        add_table(&mut blocks, view);
    }
    add_list(&mut blocks, "Mistakes", mistakes(view));
    add_list(&mut blocks, "Could not be judged", obstacles(view));
    add_list(&mut blocks, "Smallest failures", smallest_failures(view));

    for Remarks { title, lines, .. } in view.remarks() {
        let entries = lines.iter().map(|line| format!("- {}\n", inline(line)));
        add_list(&mut blocks, title, entries.collect());
    }

    let mut text = String::new();
    for block in blocks {
        if text.len() + block.len() > MAX_BYTES {
            push_line!(
                text,
                "\nThe rest is left out for size; report.json has all of it."
            );
            break;
        }
        text += &block;
    }
    text
}

fn add_changes(blocks: &mut Vec<String>, changes: &Changes) {
    for (title, changes) in changes.groups() {
        if !changes.is_empty() {
            blocks.push(format!(
                "\n### Since the baseline: {} {title}\n\n",
                changes.len()
            ));
        }
        for change in changes.iter().take(MAX_LISTED) {
            blocks.push(format!(
                "- **{}**, {}: {}\n",
                inline(&change.submission),
                inline(&change.case),
                change.label()
            ));
        }
    }
}

fn add_table(blocks: &mut Vec<String>, view: &View<'_>) {
    let points = PointsColumn::for_table(view);
    let of_puzzles = view.columns.iter().map(|puzzle| puzzle.to_string());
    let of_points = points.iter().map(|column| inline(&column.title(view)));
    let titles = of_puzzles.chain(of_points);
    let titles: String = titles.map(|title| format!(" {title} |")).collect();
    let rules = "---|".repeat(view.columns.len() + points.len());
    blocks.push(format!("\n| # | Contestant |{titles}\n|--:|---|{rules}\n"));
    for standing in &view.standings {
        let mut row = format!(
            "| {} | {} |",
            standing.place(),
            inline(&standing.submission.name)
        );
        for entry in &standing.entries {
            row += &format!(" {}, {} |", view.tally(entry), view.state(entry));
        }
        for column in &points {
            row += &format!(" {} |", column.cell(standing));
        }
        blocks.push(row + "\n");
    }
}

/// A long table leaves out the programs that pass.
fn add_table_of_programs(blocks: &mut Vec<String>, view: &View<'_>) {
    let is_short = view.standings.len() <= MAX_LISTED;
    let mut entries = view
        .entries()
        .filter(|entry| is_short || entry.status() != Status::Success)
        .peekable();
    if entries.peek().is_some() {
        blocks.push("\n| Program | Puzzle | Result |\n|---|---|---|\n".to_owned());
    }
    for entry in entries {
        let (name, puzzle) = (
            inline(&entry.score.submission),
            inline(entry.score.puzzle.as_str()),
        );
        blocks.push(format!(
            "| {name} | {puzzle} | {}, {} |\n",
            view.tally(entry),
            view.state(entry)
        ));
    }
}

fn add_list(blocks: &mut Vec<String>, title: &str, entries: Vec<String>) {
    if entries.is_empty() {
        return;
    }
    blocks.push(format!("\n### {title}\n\n"));
    let more = entries.len().saturating_sub(MAX_LISTED);
    blocks.extend(entries.into_iter().take(MAX_LISTED));
    if more > 0 {
        blocks.push(format!("\n… and {more} more in report.json.\n"));
    }
}

fn mistakes(view: &View<'_>) -> Vec<String> {
    let mut lines = Vec::new();
    for mistake in view.common_mistakes() {
        let summary = inline(mistake.summary);
        let names = inline(&listed(&mistake.names));
        lines.push(format!(
            "- {} of {} in {}: {summary} ({names})\n",
            mistake.names.len(),
            mistake.of,
            mistake.puzzle
        ));
    }
    lines
}

fn obstacles(view: &View<'_>) -> Vec<String> {
    let mut entries = Vec::new();
    for file in view.run.lost_files() {
        entries.push(format!(
            "- **{}**: {}\n",
            inline(&file.file),
            inline(&file.reason)
        ));
    }
    entries.extend(view.obstacles().into_iter().map(|item| failure(view, item)));
    entries
}

/// One for each program. Each failure of a built-in solver is a wrong case of its own.
fn smallest_failures(view: &View<'_>) -> Vec<String> {
    let for_each_entry = if view.is_reference() { usize::MAX } else { 1 };
    let items = view
        .entries()
        .flat_map(|entry| view.failures(entry).into_iter().take(for_each_entry));
    items.map(|item| failure(view, item)).collect()
}

fn failure<'a>(view: &View<'a>, item: Item<'a>) -> String {
    format!(
        "\n**{}**, {}: {}\n\n{}",
        inline(item.submission()),
        inline(item.title()),
        view.label(item.verdict()),
        fenced(&FailureCard::new(view, item).plain_text())
    )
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

/// The fence is longer than any run of backticks inside.
fn fenced(text: &str) -> String {
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}diff\n{text}\n{fence}\n")
}
