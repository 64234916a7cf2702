//! A flag that would have no effect is an error, as whoever gave it expects one.

use crate::puzzle::{Purpose, Puzzle};

/// A flag as the user typed it, and what a run must have for it to matter.
pub struct GivenFlag {
    pub name: String,
    pub value: Option<String>,
    pub need: Need,
}

/// What a flag acts on.
#[derive(Clone, Copy)]
pub enum Need {
    Nothing,
    /// Programs other than the puzzles' own.
    Contestants,
    /// Something that runs as a process.
    Process,
    /// Something that is built from its source.
    Source,
    /// Inputs that are generated.
    Generating,
    /// Outputs that are judged.
    Judging,
    /// Outputs that are judged without a checker.
    Comparing,
    /// A puzzle with a rule that only this judge makes.
    HouseRule,
    /// A puzzle with rules to give points for.
    Rules,
}

/// What a run has for flags to act on.
pub(super) struct Scope<'a> {
    pub purpose: Purpose,
    pub puzzles: Vec<&'a Puzzle>,
    pub has_contestants: bool,
    pub has_sources: bool,
}

/// A flag without effect.
#[derive(Debug, thiserror::Error)]
#[error("{flag} has no effect here, as {reason}; leave it out")]
pub(super) struct IdleFlag {
    pub flag: String,
    pub reason: &'static str,
}

impl Scope<'_> {
    /// Fails if `flag` has nothing to act on.
    pub fn check(&self, flag: &GivenFlag) -> Result<(), IdleFlag> {
        let generates = self.purpose == Purpose::Generate;
        let mut puzzles = self.puzzles.iter();
        let mut rules = self.puzzles.iter().flat_map(|puzzle| puzzle.rules());
        let reason = match flag.need {
            Need::Contestants
                if !self.has_contestants
                    && !matches!(self.purpose, Purpose::Check | Purpose::Strengthen) =>
            {
                "it is about the programs of --submissions or --cmd, and there are none"
            }
            Need::Process | Need::Source if !self.has_sources && !self.has_contestants => {
                "no program is started"
            }
            Need::Source if !self.has_sources => {
                "--cmd always starts anew for each case, and outside the sandbox"
            }
            Need::Generating if !self.purpose.makes_inputs() => {
                "only `generate`, `stress` and `check --strengthen` make new inputs"
            }
            Need::Judging | Need::Comparing | Need::HouseRule
                if generates && !self.has_contestants =>
            {
                "no output is judged"
            }
            Need::Comparing if puzzles.all(|puzzle| puzzle.checker.is_program()) => {
                "the puzzle's checker judges the outputs"
            }
            Need::HouseRule if !rules.clone().any(|rule| rule.is_house_rule()) => {
                "it is only about the order of words in Scrabble"
            }
            Need::Rules if rules.next().is_none() => {
                "only Boggle and Scrabble have rules to give points for"
            }
            _ => return Ok(()),
        };
        let flag = flag.name.clone();
        Err(IdleFlag { flag, reason })
    }
}
