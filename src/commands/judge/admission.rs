//! Holds a source to its puzzle's rules, and adds the puzzle's files to it.

use crate::program::{Code, Languages, SourceError};
use crate::puzzle::Puzzle;
use crate::record::{Outcome, Verdict};

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("this puzzle must be solved in {}", .0.join(" or "))]
    Language(Vec<String>),
    #[error("this puzzle allows at most {0} KiB of code")]
    Size(u32),
    #[error("cannot add the puzzle's files: {0}")]
    Included(#[from] SourceError),
}

impl Refusal {
    /// What the program then has on every case.
    pub fn outcome(&self) -> Outcome {
        let verdict = match self {
            Self::Size(_) => Verdict::CompileError,
            Self::Language(_) | Self::Included(_) => Verdict::JudgeError,
        };
        Outcome::error(verdict, self.to_string())
    }
}

/// The code to build.
pub fn admit(code: &Code, puzzle: &Puzzle, languages: &Languages) -> Result<Code, Refusal> {
    let (Code::Source(source), rules) = (code, &puzzle.source_rules) else {
        return Ok(code.clone());
    };
    if let Some(allowed) = &rules.languages
        && !allowed.contains(&source.language)
    {
        return Err(Refusal::Language(allowed.clone()));
    }
    if let Some(most) = rules.max_size
        && source.size_in_bytes().div_ceil(1024) > most.0 as usize
    {
        return Err(Refusal::Size(most.0));
    }
    let mut source = match rules.included_in(&source.language) {
        [] => source.clone(),
        included => source.including(included, languages)?,
    };
    source.flags = (rules.flags.get(&source.language).cloned()).unwrap_or_default();
    Ok(Code::Source(source))
}
