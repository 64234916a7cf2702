//! The columns of points that follow the puzzles in a table: each group, and the total.

use crate::base::text::{printable_line, rounded};
use crate::record::{GroupScore, PuzzleId, RunKind};
use crate::report::view::View;
use crate::report::view::standing::Standing;

/// With more groups than this, a table for people shows only the total.
const MAX_GROUPS_SHOWN: usize = 8;

/// One column of points.
pub enum PointsColumn<'a> {
    Group {
        puzzle: &'a PuzzleId,
        /// The puzzle's place among a standing's entries.
        entry: usize,
        /// The group's place in that entry's score.
        place: usize,
        /// The first contestant's score on it, for its name and its bound.
        sample: &'a GroupScore,
    },
    Total {
        max: Option<f64>,
    },
}

impl<'a> PointsColumn<'a> {
    /// A column for each group that gives a part of its puzzle's points.
    pub fn of_groups(view: &View<'a>) -> Vec<Self> {
        let first = view.standings.first().filter(|_| !view.is_by_folder());
        let mut columns = Vec::new();
        for (entry, own) in first.iter().flat_map(|one| one.entries.iter().enumerate()) {
            let score = own.score;
            for (place, sample) in score.groups.iter().enumerate() {
                if score.groups.len() > 1 && sample.max != Some(0.0) {
                    columns.push(Self::Group {
                        puzzle: &score.puzzle,
                        entry,
                        place,
                        sample,
                    });
                }
            }
        }
        columns
    }

    /// The columns of a table for people. There are none if there is nothing to add up.
    pub fn for_table(view: &View<'a>) -> Vec<Self> {
        if view.run.kind != RunKind::Programs || view.is_by_folder() || view.run.is_excerpt() {
            return Vec::new();
        }
        let mut columns = Self::of_groups(view);
        let has_total = !columns.is_empty() || view.columns.len() > 1;
        if columns.len() > MAX_GROUPS_SHOWN {
            columns.clear();
        }
        if has_total {
            let max = view.standings.first().and_then(Standing::max);
            columns.push(Self::Total { max });
        }
        columns
    }

    /// `exam /70`. With several puzzles, a group has its puzzle's name before its own.
    pub fn title(&self, view: &View<'_>) -> String {
        let (name, max) = match self {
            Self::Group { puzzle, sample, .. } if view.columns.len() > 1 => {
                (format!("{puzzle} {}", sample.name), sample.max)
            }
            Self::Group { sample, .. } => (sample.name.clone(), sample.max),
            Self::Total { max } => ("total".to_owned(), *max),
        };
        let bound = max.map(|max| format!(" /{}", rounded(max)));
        format!("{}{}", printable_line(&name), bound.unwrap_or_default())
    }

    /// A contestant's points, unless the work is not graded.
    pub fn points(&self, standing: &Standing<'_>) -> Option<f64> {
        match *self {
            Self::Group { entry, place, .. } => {
                standing.entries.get(entry)?.score.groups.get(place)?.points
            }
            Self::Total { .. } => standing.total(),
        }
    }

    /// The points, or a dash for none.
    pub fn cell(&self, standing: &Standing<'_>) -> String {
        self.points(standing)
            .map_or_else(|| "–".to_owned(), rounded)
    }
}
