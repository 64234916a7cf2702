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
    table.write_record(titles(view))?;
    for standing in &view.standings {
        table.write_record(row(view, standing))?;
    }
    table.flush()
}

fn titles(view: &View<'_>) -> Vec<String> {
    let of_a_puzzle = ["passed", "total", "percent"];
    let mut titles = vec!["submission".to_owned(), "id".to_owned()];
    let mut of_points = Vec::from(["notes", "total_points", "max_points"].map(String::from));
    if view.is_by_folder() {
        titles.push("puzzle".to_owned());
        titles.extend(of_a_puzzle.map(String::from));
    } else {
        for puzzle in &view.columns {
            titles.extend(of_a_puzzle.map(|column| format!("{puzzle}_{column}")));
            of_points.push(format!("{puzzle}_points"));
        }
    }
    for (puzzle, group) in view.standings.iter().take(1).flat_map(Standing::groups) {
        of_points.push(defused(&format!("{puzzle}_{}_points", group.name)));
    }
    [titles, of_points, vec!["late".to_owned()]].concat()
}

fn row(view: &View<'_>, standing: &Standing<'_>) -> Vec<String> {
    let submission = standing.submission;
    let id = submission.lms_id.as_deref().unwrap_or_default();
    let mut row = vec![defused(&submission.name), defused(id)];
    let mut points = vec![standing.total(), standing.max()];
    for Entry { score, .. } in &standing.entries {
        match view.is_by_folder() {
            true => row.push(score.puzzle.to_string()),
            false => points.push(score.points),
        }
        row.extend(match score.total {
            // A 0 here would be taken for a mark.
            0 => Default::default(),
            total => [score.passed.to_string(), total.to_string(), percent(score)],
        });
    }
    points.extend(standing.groups().map(|(_, group)| group.points));
    row.push(standing.entries.iter().filter_map(note).join(", "));
    row.extend(
        points
            .iter()
            .map(|one| one.map(rounded).unwrap_or_default()),
    );
    row.push(if submission.late { "late" } else { "" }.to_owned());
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
