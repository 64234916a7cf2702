//! A run arranged for reading: the same for `grade` and `stress`, and for every format.
//!
//! A view has a [`Standing`] for each contestant, with an [`Entry`] for each puzzle, with an
//! [`Item`] for each case.

pub mod alike;
pub mod groups;
mod item;
mod standing;

pub use item::{Item, count_verdicts, label};
pub use standing::{Entry, Standing};

use crate::record::{PuzzleId, Run, RunKind};
use itertools::Itertools;

pub struct View<'a> {
    pub run: &'a Run,
    /// The puzzles, in the order of each standing's entries. With `--by-folder` a standing has
    /// only its own puzzle's.
    pub columns: Vec<&'a PuzzleId>,
    /// The best comes first, and those who are not fully graded last.
    pub standings: Vec<Standing<'a>>,
}

impl<'a> View<'a> {
    /// `run` must have its scores.
    pub fn new(run: &'a Run) -> Self {
        let ids = run.scores.iter().map(|score| &score.puzzle);
        Self {
            run,
            columns: ids.unique().sorted().collect(),
            standings: standing::ranked(run),
        }
    }

    pub fn is_stress(&self) -> bool {
        self.run.kind == RunKind::Stress
    }

    /// Whether each standing is one program, for one of many puzzles.
    pub fn is_by_folder(&self) -> bool {
        self.run.settings.by_folder
    }

    /// Whether the puzzles' solutions ran, and not contestants' programs.
    pub fn is_reference(&self) -> bool {
        self.run.kind == RunKind::Reference
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry<'a>> {
        self.standings.iter().flat_map(|standing| &standing.entries)
    }

    pub fn items(&self) -> impl Iterator<Item = &Item<'a>> {
        self.standings.iter().flat_map(Standing::items)
    }
}
