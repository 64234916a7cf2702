//! The scoreboard, as a table with aligned columns.

use super::{Screen, colour};
use crate::base::text::{clip, push_line};
use crate::record::Status;
use crate::report::style::{BOLD, DIM};
use crate::report::view::standing::Standing;
use crate::report::wording::scoreboard::PointsColumn;
use anstyle::Style;
use unicode_width::UnicodeWidthStr;

const MAX_NAME_CHARS: usize = 40;
const MAX_PATH_CHARS: usize = 60;

/// One cell of the table.
struct Cell {
    text: String,
    style: Style,
}

impl Cell {
    fn styled(text: impl ToString, style: Style) -> Self {
        Self {
            text: text.to_string(),
            style,
        }
    }

    fn plain(text: impl ToString) -> Self {
        Self::styled(text, Style::new())
    }
}

impl<'a> Screen<'_, 'a> {
    /// A row for each contestant.
    pub(super) fn table(&mut self) {
        let mut titles = vec!["#", "contestant"];
        for puzzle in &self.view.columns {
            titles.extend([puzzle.as_str(), "verdict"]);
            if !self.view.is_stress() {
                titles.push("slowest");
            }
        }
        let points = PointsColumn::for_table(self.view);
        let of_points: Vec<_> = points.iter().map(|one| one.title(self.view)).collect();
        titles.extend(of_points.iter().map(String::as_str));
        let row = |standing: &Standing<'a>| {
            let name = clip(&standing.name(), MAX_NAME_CHARS).into_owned();
            let mut row = self.row([standing.place(), name], standing);
            row.extend(points.iter().map(|one| Cell::plain(one.cell(standing))));
            row
        };
        let rows = self.view.standings.iter().map(row).collect();
        self.aligned(&titles, rows);
    }

    /// A long table leaves out the programs that pass.
    pub(super) fn table_of_programs(&mut self) {
        let is_short = self.view.standings.len() <= self.most;
        let mut rows = Vec::new();
        for standing in &self.view.standings {
            if let [entry] = &standing.entries[..]
                && (is_short || entry.status() != Status::Success)
            {
                let puzzle = clip(entry.score.puzzle.as_str(), MAX_NAME_CHARS).into_owned();
                let name = clip(&standing.name(), MAX_PATH_CHARS).into_owned();
                rows.push(self.row([name, puzzle], standing));
            }
        }
        if !rows.is_empty() {
            self.aligned(&["program", "puzzle", "passed", "verdict", "slowest"], rows);
        }
    }

    fn aligned(&mut self, titles: &[&str], mut rows: Vec<Vec<Cell>>) {
        rows.insert(
            0,
            titles
                .iter()
                .map(|title| Cell::styled(title, BOLD))
                .collect(),
        );

        let mut widths = vec![0; titles.len()];
        for row in &rows {
            for (width, cell) in widths.iter_mut().zip(row) {
                *width = cell.text.width().max(*width);
            }
        }
        for row in rows {
            let mut line = String::new();
            for (Cell { text, style }, width) in row.iter().zip(&widths) {
                let padding = " ".repeat(width - text.width() + 2);
                line += &format!("{style}{text}{style:#}{padding}");
            }
            push_line!(self.text, "{}", line.trim_end());
        }
        self.text.push('\n');
    }

    fn row(&self, first: [String; 2], standing: &Standing<'a>) -> Vec<Cell> {
        let mut row = Vec::from(first.map(Cell::plain));
        for entry in &standing.entries {
            row.push(Cell::plain(self.view.tally(entry)));
            row.push(Cell::styled(
                self.view.state(entry),
                entry.worst.map_or(DIM, colour),
            ));
            if !self.view.is_stress() {
                row.push(entry.slowest.map_or_else(|| Cell::plain(""), Cell::plain));
            }
        }
        row
    }
}
