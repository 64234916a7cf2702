//! `summary.md`, for a CI job's summary page.

use super::view::{Item, View};
use crate::text::{clip, listed, printable_line, push_line};

/// GitHub takes 1 MiB a step. The rest is left for the closing note, and for whatever else the step adds.
const MAX_BYTES: usize = 900_000;
const MAX_FAILURES: usize = 50;

/// Text that no Markdown or HTML renderer acts on.
fn inline(text: &str) -> String {
    let mut escaped = String::new();
    for c in printable_line(&clip(text, 300)).chars() {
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
    let fence = "`".repeat(
        text.split(|c| c != '`')
            .map(str::len)
            .max()
            .unwrap_or(0)
            .max(2)
            + 1,
    );
    format!("{fence}diff\n{text}\n{fence}\n")
}

fn failure(view: &View<'_>, item: &Item<'_>) -> String {
    format!(
        "\n**{}**, {}: {}\n\n{}",
        inline(item.submission),
        inline(item.case),
        view.label(item.outcome.verdict),
        fenced(&view.evidence(item))
    )
}

pub fn render(view: &View<'_>) -> String {
    let mut blocks = vec![format!("## tilejudge\n\n{}\n", view.summary())];
    let reduced = view
        .run
        .sandbox
        .as_ref()
        .and_then(crate::record::Containment::caveat);
    blocks.extend(
        view.caveats()
            .into_iter()
            .chain(reduced)
            .map(|caveat| format!("\n> {caveat}\n")),
    );
    for (title, changes) in view
        .run
        .baseline
        .iter()
        .flat_map(crate::record::Changes::groups)
        .filter(|(_, changes)| !changes.is_empty())
    {
        blocks.push(format!(
            "\n### Since the baseline: {} {title}\n\n",
            changes.len()
        ));
        blocks.extend(changes.iter().take(MAX_FAILURES).map(|change| {
            format!(
                "- **{}**, {}: {}\n",
                inline(&change.submission),
                inline(&change.case),
                change.verdict
            )
        }));
    }

    let titles: String = view
        .puzzles
        .iter()
        .map(|puzzle| format!(" {puzzle} |"))
        .collect();
    blocks.push(format!(
        "\n| # | Contestant |{titles}\n|--:|---|{}\n",
        "---|".repeat(view.puzzles.len())
    ));
    for standing in &view.standings {
        let scores: String = standing
            .scores
            .iter()
            .map(|score| format!(" {}, {} |", view.tally(score), view.state(score)))
            .collect();
        blocks.push(format!(
            "| {} | {} |{scores}\n",
            standing.place(),
            inline(&standing.submission.name)
        ));
    }

    let mut list = |title: &str, entries: Vec<String>| {
        blocks.extend((!entries.is_empty()).then(|| format!("\n### {title}\n\n")));
        let more = entries.len().saturating_sub(MAX_FAILURES);
        blocks.extend(
            entries
                .into_iter()
                .take(MAX_FAILURES)
                .chain((more > 0).then(|| format!("\n… and {more} more in report.json.\n"))),
        );
    };
    let mistakes = view.common_mistakes().into_iter().map(|group| {
        format!(
            "- {} of {} in {}: {} ({})\n",
            group.names.len(),
            group.of,
            group.puzzle,
            inline(group.note.summary),
            inline(&listed(&group.names))
        )
    });
    list("Mistakes", mistakes.collect());
    let lost = view
        .run
        .submissions
        .iter()
        .flat_map(|submission| &submission.skipped)
        .filter(|file| file.needs_attention);
    let lost = lost.map(|file| format!("- **{}**: {}\n", inline(&file.file), inline(&file.reason)));
    list(
        "Could not be judged",
        lost.chain(view.obstacles().into_iter().map(|item| failure(view, item)))
            .collect(),
    );
    let shown = if view.has_programs() { 1 } else { usize::MAX };
    let scores = view.standings.iter().flat_map(|standing| &standing.scores);
    list(
        "Smallest failures",
        scores
            .flat_map(|score| view.failures(score).into_iter().take(shown))
            .map(|item| failure(view, item))
            .collect(),
    );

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
