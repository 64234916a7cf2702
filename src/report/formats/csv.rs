//! `grades.csv`: a row for each contestant.

use crate::base::text::{printable_line, rounded};
use crate::record::Score;
use crate::report::view::View;
use crate::report::view::standing::Standing;
use crate::report::wording::scoreboard::PointsColumn;
use std::io::{self, Write};

/// Writes a row for each contestant.
pub fn write(view: &View<'_>, mut file: impl Write) -> io::Result<()> {
    // Without the byte order mark, Excel reads UTF-8 as the local code page.
    file.write_all("\u{feff}".as_bytes())?;
    let mut table = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(file);
    let mut titles = vec!["submission".to_owned(), "id".to_owned()];
    let of_a_puzzle = ["passed", "total", "percent"];
    if view.is_by_folder() {
        titles.push("puzzle".to_owned());
        titles.extend(of_a_puzzle.map(String::from));
    } else {
        for puzzle in &view.columns {
            titles.extend(of_a_puzzle.map(|column| format!("{puzzle}_{column}")));
        }
    }
    titles.push("notes".to_owned());
    titles.extend(["total_points", "max_points"].map(String::from));
    if !view.is_by_folder() {
        titles.extend(view.columns.iter().map(|id| format!("{id}_points")));
    }
    let groups = PointsColumn::of_groups(view);
    for column in &groups {
        if let PointsColumn::Group { puzzle, sample, .. } = column {
            titles.push(defused(&format!("{puzzle}_{}_points", sample.name)));
        }
    }
    titles.push("late".to_owned());
    table.write_record(titles)?;
    for standing in &view.standings {
        let mut row = row(view, standing);
        let points = points(view, standing, &groups).into_iter();
        row.extend(points.map(|points| points.map(rounded).unwrap_or_default()));
        row.push(if standing.submission.late { "late" } else { "" }.to_owned());
        table.write_record(row)?;
    }
    table.flush()
}

fn row(view: &View<'_>, standing: &Standing<'_>) -> Vec<String> {
    let submission = standing.submission;
    let mut row = vec![
        defused(&submission.name),
        defused(submission.lms_id.as_deref().unwrap_or_default()),
    ];
    let mut notes = Vec::new();
    for entry in &standing.entries {
        let score = entry.score;
        if view.is_by_folder() {
            row.push(score.puzzle.to_string());
        }
        if score.total > 0 {
            row.extend([
                score.passed.to_string(),
                score.total.to_string(),
                percent(score),
            ]);
        } else {
            // A 0 here would be taken for a mark.
            row.extend([String::new(), String::new(), String::new()]);
        }
        if view.run.is_excerpt() && entry.has_program {
            notes.push(format!("only some cases of {} were run", score.puzzle));
        } else if !entry.is_graded() {
            notes.push(format!("{} is not fully graded", score.puzzle));
        } else if !entry.has_program {
            notes.push(format!("no program for {}", score.puzzle));
        }
    }
    row.push(notes.join(", "));
    row
}

/// The total and its bound, and then the points of each puzzle and of each group.
fn points(
    view: &View<'_>,
    standing: &Standing<'_>,
    groups: &[PointsColumn<'_>],
) -> Vec<Option<f64>> {
    let mut points = vec![standing.total(), standing.max()];
    if !view.is_by_folder() {
        points.extend(standing.entries.iter().map(|entry| entry.score.points));
    }
    points.extend(groups.iter().map(|column| column.points(standing)));
    points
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
    let mut parts = Vec::new();
    for part in printable_line(text).split(';') {
        let is_formula = part
            .trim_start_matches([' ', '"'])
            .starts_with(['=', '+', '-', '@']);
        parts.push(if is_formula {
            format!("'{part}")
        } else {
            part.to_owned()
        });
    }
    parts.join(";")
}
