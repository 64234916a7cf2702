//! A contestant's rubric, worded once.

use crate::base::text::{counted, printable_line, rounded};
use crate::record::{PuzzleId, RuleState};
use crate::report::view::View;
use crate::report::view::standing::Entry;

/// The points that one program gets for each rule.
pub struct RubricCard<'a> {
    pub puzzle: &'a PuzzleId,
    pub rows: Vec<Row>,
}

/// One rule, or the failures that fit none.
pub struct Row {
    pub text: String,
    pub points: String,
    pub state: &'static str,
    pub is_earned: bool,
}

impl<'a> RubricCard<'a> {
    /// There is none unless the entry's points are by rules.
    pub fn new(view: &View<'a>, entry: &Entry<'a>) -> Option<Self> {
        let rubric = view.rubric(entry)?;
        let (points, max) = (entry.score.points?, entry.score.max?);
        let each = max / rubric.rules.len() as f64;
        let mut earned = 0.0;
        let mut rows = Vec::new();
        for mark in &rubric.rules {
            let rule = view.puzzles.rule(&rubric.puzzle, &mark.rule);
            let is_earned = mark.state == RuleState::Earned;
            let own = if is_earned { each } else { 0.0 };
            earned += own;
            rows.push(Row {
                text: printable_line(rule.map_or(&mark.rule, |rule| rule.text)).into_owned(),
                points: format!("{} of {}", rounded(own), rounded(each)),
                state: match mark.state {
                    RuleState::Earned => "earned",
                    RuleState::Broken => "broken",
                    RuleState::NotShown => "no case for it is passed",
                },
                is_earned,
            });
        }
        if rubric.unexplained > 0 && earned > points {
            let failures = counted(rubric.unexplained, "failure");
            rows.push(Row {
                text: format!("{failures} that no rule explains"),
                points: format!("−{}", rounded(earned - points)),
                state: "taken off",
                is_earned: false,
            });
        }
        Some(Self {
            puzzle: &rubric.puzzle,
            rows,
        })
    }
}
