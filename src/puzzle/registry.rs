//! The puzzles that a command knows, and how a file's puzzle is told.

use super::{Puzzle, built_in};
use crate::base::text::{listed, name_key, words_of};
use crate::record::{Group, PuzzleId, Settings};

use itertools::Itertools;
use rustc_hash::FxHashMap;

/// Every puzzle that a command can grade.
pub struct Puzzles {
    /// Those that a path or an input can point to, in order of id.
    named: Vec<Puzzle>,
    /// The places in `named` of those that are not built in, by the keys of their names.
    by_key: FxHashMap<String, Vec<usize>>,
    /// The puzzle `none`, which only `--puzzle` chooses.
    none: Puzzle,
}

impl Puzzles {
    /// The built-in puzzles and `none`, with the limits and the comparison of `settings`.
    pub fn built_in(settings: &Settings) -> Self {
        Self::new(settings, Vec::new(), true)
    }

    /// Those `named`, `none` and perhaps the built-in puzzles, of which one of each id is kept.
    pub fn new(settings: &Settings, mut named: Vec<Puzzle>, with_built_in: bool) -> Self {
        let (limits, mode) = (settings.limits.unwrap_or_default(), settings.compare);
        let none = named.extract_if(.., |one| one.id == PuzzleId::NONE).next();
        let none = none.unwrap_or_else(|| Puzzle::plain(PuzzleId::NONE, limits, mode));
        named.extend(built_in::all(limits, mode).filter(|_| with_built_in));
        named.sort_by(|left, right| left.id.cmp(&right.id));
        named.dedup_by(|later, first| later.id == first.id);
        let mut by_key: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (at, puzzle) in named.iter_mut().enumerate() {
            puzzle.house_rules = settings.house_rules;
            let keys = [name_key(puzzle.id.as_str()), name_key(&puzzle.folder_name)];
            for key in keys.into_iter().dedup().filter(|_| puzzle.game.is_none()) {
                by_key.entry(key).or_default().push(at);
            }
        }
        Self {
            named,
            by_key,
            none,
        }
    }

    pub fn get(&self, id: &PuzzleId) -> Option<&Puzzle> {
        match self.named.binary_search_by(|puzzle| puzzle.id.cmp(id)) {
            Ok(at) => Some(&self.named[at]),
            Err(_) => Some(&self.none).filter(|none| none.id == *id),
        }
    }

    pub(super) fn change(&mut self, id: &PuzzleId, change: impl FnOnce(&mut Puzzle)) {
        let mut all = self.named.iter_mut().chain([&mut self.none]);
        if let Some(puzzle) = all.find(|puzzle| puzzle.id == *id) {
            change(puzzle);
        }
    }

    /// Makes every case of a puzzle a judge error, for this reason.
    pub fn set_fault(&mut self, id: &PuzzleId, fault: String) {
        self.change(id, |puzzle| puzzle.fault = Some(fault));
    }

    /// Makes every case of a puzzle count alike.
    pub fn drop_groups(&mut self, id: &PuzzleId) {
        self.change(id, |puzzle| {
            if puzzle.groups.iter().any(|group| group.members.is_some()) {
                puzzle.groups = Group::all_alike();
            }
        });
    }

    /// Every puzzle but `none`.
    pub fn named(&self) -> &[Puzzle] {
        &self.named
    }

    /// Their names, for messages.
    pub fn names(&self) -> String {
        listed(self.named.iter().map(|puzzle| puzzle.id.as_str()))
    }

    fn games(&self) -> impl Iterator<Item = &Puzzle> {
        self.named.iter().filter(|puzzle| puzzle.game.is_some())
    }

    /// The puzzles that have just this name, however it is spelt.
    pub fn called(&self, name: &str) -> Vec<&Puzzle> {
        let games = (self.games()).filter(|game| name.eq_ignore_ascii_case(game.id.as_str()));
        let own = self.by_key.get(&name_key(name)).into_iter().flatten();
        games.chain(own.map(|&at| &self.named[at])).collect()
    }

    /// The one puzzle that a file or folder name mentions, in any letter case.
    pub fn named_in(&self, name: &str) -> Option<&Puzzle> {
        let is_in_name = |game: &&Puzzle| {
            let wanted = game.id.as_str().as_bytes();
            // Every case's path comes through here, and most places fail on the first letter.
            name.as_bytes().windows(wanted.len()).any(|window| {
                window[0].eq_ignore_ascii_case(&wanted[0]) && window.eq_ignore_ascii_case(wanted)
            })
        };
        let game = || self.games().filter(is_in_name).exactly_one().ok();
        self.own_named_in(name).or_else(game)
    }

    /// A name such as `a` or `sum` lies inside many others, so only whole words count, and only the
    /// longest name among them.
    fn own_named_in(&self, name: &str) -> Option<&Puzzle> {
        if self.by_key.is_empty() {
            return None;
        }
        let words = match name.rsplit_once('.') {
            Some((stem, extension)) if !stem.is_empty() && extension.len() <= 4 => words_of(stem),
            _ => words_of(name),
        };
        let with_words = |count| {
            let runs = words.windows(count).map(<[String]>::concat);
            Vec::from_iter(runs.filter_map(|key| self.by_key.get(&key)).flatten())
        };
        let mut longest_first = (1..=words.len()).rev().map(with_words);
        let longest = longest_first.find(|found| !found.is_empty())?;
        Some(&self.named[*longest.into_iter().all_equal_value().ok()?])
    }

    /// The puzzle that the innermost part of a path mentions.
    pub fn named_in_path(&self, path: &str) -> Option<&Puzzle> {
        let mut names = path.rsplit(std::path::is_separator);
        names.find_map(|name| self.named_in(name))
    }

    /// The one puzzle that an input looks like.
    pub fn recognise(&self, text: &str) -> Option<&Puzzle> {
        let fits = |puzzle: &&Puzzle| puzzle.game.is_some_and(|game| game.rules().resembles(text));
        self.named.iter().filter(fits).exactly_one().ok()
    }

    /// What to say of an input that no puzzle recognises.
    pub fn unrecognised(&self, file: &str, text: &str) -> String {
        if text.trim().is_empty() {
            return format!("{file} is empty");
        }
        let names = self.names();
        format!("cannot tell which puzzle {file} is for; pass --puzzle with one of {names}")
    }
}
