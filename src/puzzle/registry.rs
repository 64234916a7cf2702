//! The puzzles that a command knows, and how a file's puzzle is told.

use super::{Puzzle, built_in};
use crate::analysis::Mistake;
use crate::record::{PuzzleId, Settings};

/// Every puzzle that a command can grade.
pub struct Puzzles {
    /// Those that a path or an input can point to.
    named: Vec<Puzzle>,
    /// The puzzle `none`, which only `--puzzle` chooses.
    other: Puzzle,
}

impl Puzzles {
    /// The built-in puzzles and `none`, with the limits and the comparison of `settings`.
    pub fn built_in(settings: &Settings) -> Self {
        let limits = settings.limits.unwrap_or_default();
        Self {
            named: built_in::all(limits, settings.compare),
            other: Puzzle::plain(PuzzleId::NONE, limits, settings.compare),
        }
    }

    /// The puzzle with this id, if it is known.
    pub fn get(&self, id: &PuzzleId) -> Option<&Puzzle> {
        self.named
            .iter()
            .chain([&self.other])
            .find(|puzzle| puzzle.id == *id)
    }

    /// An entry of a puzzle's catalogue, by its id.
    pub fn mistake(&self, puzzle: &PuzzleId, id: &str) -> Option<&Mistake> {
        self.get(puzzle)?
            .mistakes()
            .iter()
            .find(|mistake| mistake.id == id)
    }

    /// Every puzzle but `none`.
    pub fn named(&self) -> &[Puzzle] {
        &self.named
    }

    /// Their names, for messages.
    pub fn names(&self) -> String {
        let names: Vec<_> = self.named.iter().map(|puzzle| puzzle.id.as_str()).collect();
        names.join(", ")
    }

    /// The one puzzle that a file or folder name mentions, in any letter case.
    pub fn named_in(&self, name: &str) -> Option<&Puzzle> {
        self.only(|puzzle| {
            let wanted = puzzle.id.as_str().as_bytes();
            // Every case's path comes through here, and most places fail on the first letter.
            let is_match = |window: &[u8]| {
                window[0].eq_ignore_ascii_case(&wanted[0]) && window.eq_ignore_ascii_case(wanted)
            };
            name.as_bytes().windows(wanted.len()).any(is_match)
        })
    }

    /// The puzzle that the innermost part of a path mentions.
    pub fn named_in_path(&self, path: &str) -> Option<&Puzzle> {
        path.rsplit(std::path::is_separator)
            .find_map(|name| self.named_in(name))
    }

    /// The one puzzle that an input looks like.
    pub fn recognise(&self, text: &str) -> Option<&Puzzle> {
        self.only(|puzzle| {
            puzzle
                .validator
                .as_ref()
                .is_some_and(|validator| validator.resembles(text))
        })
    }

    /// What to say of an input that no puzzle recognises.
    pub fn unrecognised(&self, file: &str, text: &str) -> String {
        if text.trim().is_empty() {
            return format!("{file} is empty");
        }
        format!(
            "cannot tell which puzzle {file} is for; pass --puzzle with one of {}",
            self.names()
        )
    }

    fn only(&self, fits: impl Fn(&Puzzle) -> bool) -> Option<&Puzzle> {
        let mut fitting = self.named.iter().filter(|puzzle| fits(puzzle));
        let first = fitting.next()?;
        fitting.next().is_none().then_some(first)
    }
}
