//! The table of results.

use crate::base::text::{counted, printable_line, rounded};
use crate::record::{GroupScore, RunKind, Status, Verdict};
use crate::report::view::{Entry, Standing, View};

/// With more groups than this, only the total is shown.
const MAX_GROUPS: usize = 8;
/// With more puzzles than this, each gets one column, so that a row fits a screen.
const MAX_PUZZLES_IN_FULL: usize = 3;
/// A table of more programs than this leaves out those that pass.
const MAX_PROGRAMS: usize = 20;

pub struct Cell {
    /// That of its column.
    pub title: String,
    pub text: String,
    /// For a cell that shows how a program fared.
    pub status: Option<Status>,
}

fn cell(title: &str, text: impl ToString) -> Cell {
    Cell {
        title: title.to_owned(),
        text: text.to_string(),
        status: None,
    }
}

/// The rows, which all have the same columns. Unless `is_whole`, a large table is made smaller.
pub fn table(view: &View<'_>, is_whole: bool) -> Vec<Vec<Cell>> {
    if view.is_reference() || view.is_by_folder() {
        let has_all = is_whole || view.entries().count() <= MAX_PROGRAMS;
        let is_listed = |entry: &&Entry<'_>| has_all || entry.status() != Status::Success;
        let listed = view.entries().filter(is_listed);
        return listed.map(row_of_program).collect();
    }
    let is_wide = is_whole || view.columns.len() <= MAX_PUZZLES_IN_FULL;
    let row = |standing: &Standing<'_>| {
        let mut row = vec![
            cell("#", standing.place()),
            cell("contestant", standing.name()),
        ];
        for entry in &standing.entries {
            let puzzle = entry.score.puzzle.as_str();
            if is_wide {
                row.extend(results(entry, puzzle));
            } else if entry.worst.is_some_and(|worst| !worst.is_unjudged()) {
                row.push(tinted(entry, cell(puzzle, tally(entry))));
            } else {
                row.push(tinted(entry, cell(puzzle, entry.state())));
            }
        }
        row.extend(points(view, standing));
        row
    };
    view.standings.iter().map(row).collect()
}

fn row_of_program(entry: &Entry<'_>) -> Vec<Cell> {
    let (name, puzzle) = (printable_line(&entry.score.submission), &entry.score.puzzle);
    let mut row = match entry.run.kind {
        RunKind::Reference => vec![cell("solver", puzzle)],
        _ => vec![cell("program", name), cell("puzzle", puzzle)],
    };
    row.extend(results(entry, "passed"));
    row
}

fn results(entry: &Entry<'_>, title: &str) -> Vec<Cell> {
    let verdict = tinted(entry, cell("verdict", entry.state()));
    let mut cells = vec![cell(title, tally(entry)), verdict];
    if entry.run.kind == RunKind::Programs {
        let slowest = entry.slowest().map(|time| time.to_string());
        cells.push(cell("slowest", slowest.unwrap_or_default()));
    }
    cells
}

fn tinted(entry: &Entry<'_>, cell: Cell) -> Cell {
    let status = entry.worst.map(Verdict::status);
    Cell { status, ..cell }
}

/// `12/14`, or for a stress run how far the program got.
pub fn tally(entry: &Entry<'_>) -> String {
    let score = entry.score;
    if let Some(finding) = entry.items.first().and_then(|item| item.finding) {
        return format!("fails input {}", finding.found_at);
    }
    let cases = format!("{}/{}", score.passed, score.total);
    match (entry.trial, score.points) {
        (Some(trial), _) if trial.verdict == Verdict::Accepted => counted(trial.passed, "input"),
        _ if entry.run.kind == RunKind::Stress || score.total == 0 => "–".to_owned(),
        (_, Some(points)) if is_weighted(entry) => cases + ", " + &out_of(points, score.max),
        _ => cases,
    }
}

/// Whether its points are more than a count of the cases passed.
fn is_weighted(entry: &Entry<'_>) -> bool {
    let is_plain = |group: &GroupScore| group.name == "all" && group.max == Some(100.0);
    !entry.score.groups.iter().all(is_plain)
        || entry.items.iter().any(|item| item.outcome.credit.is_some())
}

/// `35 of 70 points`
pub fn out_of(points: f64, max: Option<f64>) -> String {
    let max = max.map(|max| format!(" of {}", rounded(max)));
    format!("{}{} points", rounded(points), max.unwrap_or_default())
}

/// A cell for each group and for the total, under titles such as `exam /70`, if there is anything
/// to add up.
pub fn points(view: &View<'_>, standing: &Standing<'_>) -> Vec<Cell> {
    let (groups, has_many) = (standing.groups().count(), view.columns.len() > 1);
    let gives_grades = view.run.kind == RunKind::Programs && !view.run.is_excerpt();
    if !gives_grades || view.is_by_folder() || (groups == 0 && !has_many) {
        return Vec::new();
    }
    let column = |name: &str, points: Option<f64>, max: Option<f64>| {
        let bound = max.map_or(String::new(), |max| format!(" /{}", rounded(max)));
        let title = format!("{}{bound}", printable_line(name));
        cell(&title, points.map_or("–".to_owned(), rounded))
    };
    let mut cells = Vec::new();
    for (puzzle, group) in standing.groups().filter(|_| groups <= MAX_GROUPS) {
        let name = match has_many {
            true => &format!("{puzzle} {}", group.name),
            false => &group.name,
        };
        cells.push(column(name, group.points, group.max));
    }
    cells.push(column("total", standing.total(), standing.max()));
    cells
}
