//! `grades.csv`: a row for each contestant.

use super::view::View;
use crate::text::printable_line;
use std::io::{self, Write};

/// Excel runs a cell that starts like a formula, unless an apostrophe comes first.
/// Where its separator is `;`, it would also start a cell after each of those.
fn defused(text: &str) -> String {
    let defuse = |part: &str| {
        format!(
            "{}{part}",
            if part
                .trim_start_matches([' ', '"'])
                .starts_with(['=', '+', '-', '@'])
            {
                "'"
            } else {
                ""
            }
        )
    };
    printable_line(text)
        .split(';')
        .map(defuse)
        .collect::<Vec<_>>()
        .join(";")
}

pub fn write(view: &View<'_>, mut file: impl Write) -> io::Result<()> {
    // Without the byte order mark, Excel reads UTF-8 as the local code page.
    file.write_all("\u{feff}".as_bytes())?;
    let mut table = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(file);
    let columns = view.puzzles.iter().flat_map(|puzzle| {
        ["passed", "total", "percent"].map(|column| format!("{puzzle}_{column}"))
    });
    table.write_record(
        ["submission", "id"]
            .map(String::from)
            .into_iter()
            .chain(columns)
            .chain(["notes".to_owned()]),
    )?;
    for standing in &view.standings {
        let mut row = vec![
            defused(&standing.submission.name),
            defused(standing.submission.lms_id.as_deref().unwrap_or_default()),
        ];
        let mut notes = Vec::new();
        for score in &standing.scores {
            let percent = score
                .percent()
                .map(|percent| ((percent * 10.0).round() / 10.0).to_string());
            if score.is_final || score.total > 0 {
                row.extend([
                    score.passed.to_string(),
                    score.total.to_string(),
                    percent.unwrap_or_default(),
                ]);
            } else {
                // A 0 here would be taken for a mark.
                row.extend([String::new(), String::new(), String::new()]);
            }
            match (score.is_final, score.has_program) {
                (false, _) => notes.push(format!("{} is not fully graded", score.puzzle)),
                (true, false) => notes.push(format!("no program for {}", score.puzzle)),
                (true, true) => {}
            }
        }
        row.push(notes.join(", "));
        table.write_record(row)?;
    }
    table.flush()
}
