//! `grades.csv`: a row for each contestant.

use super::File;
use crate::base::text::{printable_line, rounded};
use crate::record::Score;
use crate::report::view::{Entry, Standing, View};
use itertools::Itertools;
use std::io::{self, Write};

pub fn write(view: &View<'_>, file: &mut File<'_>) -> io::Result<()> {
    // Without the byte order mark, Excel reads UTF-8 as the local code page.
    file.write_all("\u{feff}".as_bytes())?;
    let mut table = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(file);
    for (at, standing) in view.standings.iter().enumerate() {
        let row = row(view, standing);
        if at == 0 {
            table.write_record(row.iter().map(|(title, _)| defused(title)))?;
        }
        table.write_record(row.iter().map(|(_, text)| text))?;
    }
    table.flush()
}

/// Each cell, after the title of its column.
fn row(view: &View<'_>, standing: &Standing<'_>) -> Vec<(String, String)> {
    let (submission, entries) = (standing.submission, &standing.entries);
    let points = |points: Option<f64>| points.map(rounded).unwrap_or_default();
    let mut row = Vec::new();
    let mut add = |title: &str, text: String| row.push((title.to_owned(), text));
    add("submission", defused(&submission.name));
    add("id", defused(submission.lms_id.as_deref().unwrap_or("")));
    for Entry { score, .. } in entries {
        let mut prefix = format!("{}_", score.puzzle);
        if view.is_by_folder() {
            add("puzzle", score.puzzle.to_string());
            prefix.clear();
        }
        let texts = match score.total {
            // A 0 here would be taken for a mark.
            0 => Default::default(),
            total => [score.passed.to_string(), total.to_string(), percent(score)],
        };
        for (title, text) in ["passed", "total", "percent"].into_iter().zip(texts) {
            add(&format!("{prefix}{title}"), text);
        }
    }
    add("notes", entries.iter().filter_map(note).join(", "));
    add("total_points", points(standing.total()));
    add("max_points", points(standing.max()));
    for Entry { score, .. } in entries.iter().filter(|_| !view.is_by_folder()) {
        add(&format!("{}_points", score.puzzle), points(score.points));
    }
    for (puzzle, group) in standing.groups() {
        let title = format!("{puzzle}_{}_points", group.name);
        add(&title, points(group.points));
    }
    add("late", if submission.late { "late" } else { "" }.to_owned());
    row
}

fn note(entry: &Entry<'_>) -> Option<String> {
    let puzzle = &entry.score.puzzle;
    if entry.run.is_excerpt() && entry.has_program {
        Some(format!("only some cases of {puzzle} were run"))
    } else if !entry.is_graded() {
        Some(format!("{puzzle} is not fully graded"))
    } else {
        (!entry.has_program).then(|| format!("no program for {puzzle}"))
    }
}

/// To one decimal place, or empty for work that is not fully graded.
fn percent(score: &Score) -> String {
    let (Some(points), Some(max)) = (score.points, score.max.filter(|&max| max > 0.0)) else {
        return String::new();
    };
    let percent = points * (100.0 / max);
    ((percent * 10.0).round() / 10.0).to_string()
}

/// Excel runs a cell that starts like a formula, unless an apostrophe comes first.
/// Where its separator is `;`, it would also start a cell after each of those.
fn defused(text: &str) -> String {
    let defuse = |part: &str| {
        let start = part.trim_start_matches([' ', '"']);
        match start.starts_with(['=', '+', '-', '@']) {
            true => format!("'{part}"),
            false => part.to_owned(),
        }
    };
    printable_line(text).split(';').map(defuse).join(";")
}
