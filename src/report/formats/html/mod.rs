//! `report.html` and the feedback pages: one file each, with all that it needs inside.

mod board;
mod data;
mod feedback;
mod mark;
mod parts;
mod teacher;

pub use feedback::write as write_feedback;
pub use teacher::write as write_report;

use crate::base::limits::Limits;
use crate::base::text::printable_line;
use crate::report::view::View;

const MAX_OWN_LIMITS: usize = 20;

fn footer(view: &View<'_>) -> String {
    let settings = &view.run.settings;
    let mut text = String::new();
    let mut add = |scope: &str, limits: Limits| {
        text += &format!(
            "Limits{scope}: {} of CPU time, {} of memory, {} of output. ",
            limits.time_ms, limits.memory_mib, limits.output_mib
        );
    };
    let puzzles = &view.run.puzzles;
    let has_usual = puzzles.is_empty() || puzzles.iter().any(|size| size.limits.is_none());
    if let Some(limits) = settings.limits.filter(|_| has_usual) {
        add("", limits);
    }
    let own = puzzles
        .iter()
        .filter_map(|size| Some((&size.puzzle, size.limits?)));
    for (puzzle, limits) in own.take(MAX_OWN_LIMITS) {
        add(&format!(" for {puzzle}"), limits);
    }
    if let Some(seed) = settings.seed {
        text += &format!("Seed {}. ", seed.0);
    }
    text + &format!("Made by tilejudge {}.", printable_line(&view.run.tilejudge))
}
