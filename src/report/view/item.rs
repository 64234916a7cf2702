//! One thing that has a verdict: a result of `grade`, or a trial of `stress`.

use crate::base::text::printable_line;
use crate::record::{CaseResult, Finding, Outcome, PuzzleId, Trial, Verdict};
use std::borrow::Cow;

/// One program on one case, or on all of its generated inputs.
#[derive(Clone, Copy)]
pub enum Item<'a> {
    Result(&'a CaseResult),
    Trial(&'a Trial, Option<&'a Finding>),
}

impl<'a> Item<'a> {
    /// The contestant's name.
    pub fn submission(self) -> &'a str {
        match self {
            Self::Result(result) => &result.submission,
            Self::Trial(trial, _) => &trial.submission,
        }
    }

    /// The puzzle that was judged.
    pub fn puzzle(self) -> &'a PuzzleId {
        match self {
            Self::Result(result) => &result.puzzle,
            Self::Trial(trial, _) => &trial.puzzle,
        }
    }

    /// What the program was tried on.
    pub fn title(self) -> &'a str {
        match self {
            Self::Result(result) => &result.case,
            Self::Trial(..) => "generated inputs",
        }
    }

    /// The verdict.
    pub fn verdict(self) -> Verdict {
        match self {
            Self::Result(result) => result.outcome.verdict,
            Self::Trial(_, Some(finding)) => finding.outcome.verdict,
            Self::Trial(trial, None) => trial.verdict,
        }
    }

    /// The evidence. A trial has some only if it has a finding.
    pub fn outcome(self) -> Option<&'a Outcome> {
        match self {
            Self::Result(result) => Some(&result.outcome),
            Self::Trial(_, finding) => finding.map(|finding| &finding.outcome),
        }
    }

    /// Whether its evidence has a diff.
    pub fn has_diff(self) -> bool {
        self.outcome().is_some_and(|outcome| outcome.diff.is_some())
    }

    /// What went wrong, in a line.
    pub fn message(self) -> Option<&'a str> {
        match self {
            Self::Trial(trial, None) => trial.message.as_deref(),
            _ => self.outcome()?.message.as_deref(),
        }
    }

    /// The shrunk failure, if this is a stress result that has one.
    pub fn finding(self) -> Option<&'a Finding> {
        match self {
            Self::Result(_) => None,
            Self::Trial(_, finding) => finding,
        }
    }

    /// What an obstacle is listed under: the case for a case error, else the contestant.
    pub fn culprit(self) -> Cow<'a, str> {
        printable_line(if self.verdict() == Verdict::CaseError {
            self.title()
        } else {
            self.submission()
        })
    }
}
