//! The puzzles that a command knows, and how a file's puzzle is told.

use super::{Puzzle, built_in};
use crate::base::limits::Millis;
use crate::base::text::{listed, name_key, words_of};
use crate::record::{Group, PuzzleId, Settings};
use crate::search::{Mistake, Rule};
use rustc_hash::FxHashMap;
use std::path::Path;

/// Every puzzle that a command can grade.
pub struct Puzzles {
    /// Those that a path or an input can point to, in order of id.
    named: Vec<Puzzle>,
    /// The places in `named` of those that are not built in, by the keys of their names.
    by_key: FxHashMap<String, Vec<usize>>,
    /// The puzzle `none`, which only `--puzzle` chooses.
    other: Puzzle,
}

impl Puzzles {
    /// The built-in puzzles and `none`, with the limits and the comparison of `settings`.
    pub fn built_in(settings: &Settings) -> Self {
        Self::new(settings, Vec::new(), true)
    }

    /// `own`, `none` and perhaps the built-in puzzles. One of `own` replaces another of its id.
    pub fn new(settings: &Settings, mut own: Vec<Puzzle>, with_built_in: bool) -> Self {
        let limits = settings.limits.unwrap_or_default();
        let other = match own.iter().position(|puzzle| puzzle.id == PuzzleId::NONE) {
            Some(at) => own.remove(at),
            None => Puzzle::plain(PuzzleId::NONE, limits, settings.compare),
        };
        let mut named = own;
        if with_built_in {
            named.extend(built_in::all(limits, settings.compare));
        }
        for puzzle in &mut named {
            puzzle.house_rules = settings.house_rules;
        }
        named.sort_by(|left, right| left.id.cmp(&right.id));
        named.dedup_by(|later, first| later.id == first.id);
        let mut by_key: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (at, puzzle) in named.iter().enumerate() {
            let mut keys = vec![name_key(puzzle.id.as_str()), name_key(&puzzle.folder_name)];
            keys.dedup();
            for key in keys.into_iter().filter(|_| puzzle.statement.is_none()) {
                by_key.entry(key).or_default().push(at);
            }
        }
        Self {
            named,
            by_key,
            other,
        }
    }

    /// The puzzle with this id, if it is known.
    pub fn get(&self, id: &PuzzleId) -> Option<&Puzzle> {
        match self.place_of(id) {
            Some(at) => Some(&self.named[at]),
            None => Some(&self.other).filter(|other| other.id == *id),
        }
    }

    /// Changes the time limit of a puzzle other than `none`.
    pub fn set_time_limit(&mut self, id: &PuzzleId, limit: Millis) {
        if let Some(at) = self.place_of(id) {
            self.named[at].limits.time_ms = limit;
        }
    }

    /// Makes every case of a puzzle a judge error, for this reason.
    pub fn set_fault(&mut self, id: &PuzzleId, fault: String) {
        match self.place_of(id) {
            Some(at) => self.named[at].fault = Some(fault),
            None => self.other.fault = Some(fault),
        }
    }

    /// Makes every case of a puzzle other than `none` count alike.
    pub fn drop_groups(&mut self, id: &PuzzleId) {
        let has_members = |at: &usize| {
            self.named[*at]
                .groups
                .iter()
                .any(|group| group.members.is_some())
        };
        if let Some(at) = self.place_of(id).filter(has_members) {
            self.named[at].groups = Group::all_alike();
        }
    }

    fn place_of(&self, id: &PuzzleId) -> Option<usize> {
        self.named.binary_search_by(|puzzle| puzzle.id.cmp(id)).ok()
    }

    /// The puzzles that have just this name, however it is spelt.
    pub fn called(&self, name: &str) -> Vec<&Puzzle> {
        let is_built_in = |puzzle: &&Puzzle| {
            puzzle.statement.is_some() && name.eq_ignore_ascii_case(puzzle.id.as_str())
        };
        let mut called: Vec<_> = self.named.iter().filter(is_built_in).collect();
        let own = self.by_key.get(&name_key(name)).into_iter().flatten();
        called.extend(own.map(|&at| &self.named[at]));
        called
    }

    /// An entry of a puzzle's catalogue, by its id.
    pub fn mistake(&self, puzzle: &PuzzleId, id: &str) -> Option<&Mistake> {
        self.get(puzzle)?
            .mistakes()
            .iter()
            .find(|mistake| mistake.id == id)
    }

    /// A rule of a puzzle, by its id.
    pub fn rule(&self, puzzle: &PuzzleId, id: &str) -> Option<&Rule> {
        let mut rules = self.get(puzzle)?.rules().iter();
        rules.find(|rule| rule.id == id).copied()
    }

    /// Every puzzle but `none`.
    pub fn named(&self) -> &[Puzzle] {
        &self.named
    }

    /// Their names, for messages.
    pub fn names(&self) -> String {
        listed(self.named.iter().map(|puzzle| puzzle.id.as_str()))
    }

    /// The one puzzle that a file or folder name mentions, in any letter case.
    pub fn named_in(&self, name: &str) -> Option<&Puzzle> {
        self.own_named_in(name)
            .or_else(|| self.built_in_named_in(name))
    }

    /// A name such as `a` or `sum` lies inside many others, so only whole words count, and only the
    /// longest name among them.
    fn own_named_in(&self, name: &str) -> Option<&Puzzle> {
        if self.by_key.is_empty() {
            return None;
        }
        let has_extension = Path::new(name)
            .extension()
            .is_some_and(|end| end.len() <= 4);
        let stem = name.rsplit_once('.').filter(|_| has_extension);
        let words = words_of(stem.map_or(name, |parts| parts.0));
        for length in (1..=words.len()).rev() {
            let runs = words.windows(length);
            let mut found: Vec<_> = runs
                .filter_map(|run| self.by_key.get(&run.concat()))
                .collect();
            found.dedup();
            match found[..] {
                [] => {}
                [places] if places.len() == 1 => return Some(&self.named[places[0]]),
                _ => return None,
            }
        }
        None
    }

    fn built_in_named_in(&self, name: &str) -> Option<&Puzzle> {
        self.only(|puzzle| {
            let wanted = puzzle.id.as_str().as_bytes();
            // Every case's path comes through here, and most places fail on the first letter.
            let is_match = |window: &[u8]| {
                window[0].eq_ignore_ascii_case(&wanted[0]) && window.eq_ignore_ascii_case(wanted)
            };
            puzzle.statement.is_some() && name.as_bytes().windows(wanted.len()).any(is_match)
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
                .statement
                .as_ref()
                .is_some_and(|statement| statement.resembles(text))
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
