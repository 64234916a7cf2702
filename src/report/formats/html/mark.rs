//! How a verdict is shown on a page, so that colour is never the only sign of it.

use crate::record::Verdict;
use crate::report::view::View;
use serde::Serialize;

/// How a verdict is shown in the grid.
#[derive(Clone, Copy, Serialize)]
pub struct Mark {
    pub glyph: char,
    pub label: &'static str,
    /// The CSS class.
    pub tone: &'static str,
}

impl Mark {
    /// The mark for a verdict, or for the lack of one.
    pub fn of(view: &View<'_>, verdict: Option<Verdict>) -> Self {
        let (glyph, tone) = match verdict {
            None => ('–', "none"),
            Some(Verdict::Accepted) => ('✓', "pass"),
            Some(Verdict::NotRun) => ('N', "limit"),
            Some(Verdict::WrongAnswer) => ('✗', "fail"),
            Some(Verdict::TimeLimit) => ('T', "limit"),
            Some(Verdict::MemoryLimit) => ('M', "limit"),
            Some(Verdict::OutputLimit) => ('O', "limit"),
            Some(Verdict::RuntimeError) => ('R', "crash"),
            Some(Verdict::CompileError) => ('C', "crash"),
            Some(Verdict::CaseError) => ('?', "other"),
            Some(Verdict::JudgeError) => ('!', "other"),
        };
        Self {
            glyph,
            tone,
            label: verdict.map_or("no result", |verdict| view.label(verdict)),
        }
    }
}
