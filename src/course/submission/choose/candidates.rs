//! Which puzzle each file could be the program for. The project then tells which of them it is.

use super::Choice;
use crate::base::text::listed;
use crate::course::submission::names::Aside;
use crate::course::submission::puzzle_names::misspelt_in;
use crate::course::submission::reason::Reason;
use crate::program::project::{Candidate, Doubts, Link, Sought};
use crate::program::syntax::Runnable;
use crate::record::PuzzleId;
use itertools::Itertools;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// The program for one puzzle.
pub struct Chosen<'a> {
    pub puzzle: &'a PuzzleId,
    pub winner: Candidate,
    pub doubts: Doubts,
}

impl<'a> Choice<'a> {
    /// The programs, in the order of their puzzles.
    pub(super) fn decide(&mut self) -> Vec<Chosen<'a>> {
        let (chooser, files) = (self.chooser, &self.project.files);
        let is_picked = |at: usize| match chooser.search.entry {
            Some(entry) => Path::new(&self.handed[at].name) == entry,
            None => files[at].aside != Some(Aside::Leftover),
        };
        let units = (0..files.len()).filter(|&at| files[at].is_unit() && is_picked(at));
        // A lone file may have its author's name, which is no slip.
        let is_lone = chooser.default.is_some() && units.clone().count() == 1;
        let mut pools = BTreeMap::<_, Vec<_>>::new();
        for at in units {
            let files = self.project.gather(at);
            let (puzzles, link) = self.puzzles_of(&files, chooser.heeds_names && !is_lone);
            let candidate = Candidate {
                files,
                link,
                attempt: self.handed[at].attempt,
                is_for_another: self.is_for_another[at],
            };
            for puzzle in puzzles {
                pools.entry(puzzle).or_default().push(candidate.clone());
            }
        }
        pools.retain(|puzzle, _| chooser.search.wanted.ids.contains(puzzle));
        let pick = |(puzzle, pool)| self.pick(puzzle, pool);
        let mut chosen = pools.into_iter().filter_map(pick).collect_vec();
        // A helper that has a puzzle's name in its own is no program for that puzzle.
        let helpers =
            BTreeSet::from_iter(chosen.iter().flat_map(|one| one.winner.files[1..].to_vec()));
        chosen.retain(|Chosen { winner, .. }| {
            files[winner.entry()].runnable() == Runnable::Yes || !helpers.contains(&winner.entry())
        });
        chosen
    }

    /// The puzzles whose program the `gathered` files could be. The first of these decides: the
    /// first file's path; that with a slip; the other files' paths; a build file; the cases.
    fn puzzles_of(&self, gathered: &[usize], seeks_slips: bool) -> (Vec<&'a PuzzleId>, Link) {
        let (entry, puzzles) = (gathered[0], self.chooser.search.wanted.puzzles);
        let misspelt =
            |at: usize| misspelt_in(&self.project.files[at].path, puzzles).filter(|_| seeks_slips);
        let meant = |&at: &usize| self.named[at].or_else(|| misspelt(at));
        let of_all = gathered.iter().filter_map(meant).unique().collect_vec();
        let by_default = (Vec::from_iter(self.chooser.default), Link::Default);
        match (self.named[entry], misspelt(entry), of_all.len()) {
            (Some(named), ..) => (vec![named], Link::Named),
            _ if self.is_for_another[entry] => by_default,
            (_, Some(meant), _) => (vec![meant], Link::Misspelt),
            (.., 1) => (of_all, Link::Named),
            (.., 2..) => (of_all, Link::Shared),
            _ => (self.built_into(entry)).map_or(by_default, |id| (vec![id], Link::Built)),
        }
    }

    /// The one puzzle that the build files name beside the file at `at`, if a program can start there.
    fn built_into(&self, at: usize) -> Option<&'a PuzzleId> {
        let (chooser, lines) = (self.chooser, self.project.build_lines_about(at));
        let named = (lines.iter()).filter_map(|line| chooser.search.wanted.puzzles.named_in(line));
        let only = named.map(|puzzle| &puzzle.id).all_equal_value().ok();
        only.filter(|_| chooser.heeds_names && self.project.files[at].runnable() == Runnable::Yes)
    }

    /// The program among one puzzle's candidates. If that is unclear, they are refused.
    fn pick(&mut self, puzzle: &'a PuzzleId, mut pool: Vec<Candidate>) -> Option<Chosen<'a>> {
        let (project, files) = (self.project, &self.project.files);
        let rules = &self.chooser.search.wanted.puzzles.get(puzzle)?.source_rules;
        let sought = Sought {
            name: puzzle.as_str(),
            languages: rules.languages.as_deref(),
            included: &|language| rules.included_in(language),
        };
        // A file with another exercise's number is tried only where it is the one program there is.
        let is_for_it = |one: &Candidate| !one.is_for_another;
        let reads = |one: &&Candidate| {
            files[one.entry()].aside.is_none() && project.reads_stdin(&one.files)
        };
        let readers = pool.iter().filter(reads).collect_vec();
        if readers.len() > 1 || readers.into_iter().any(is_for_it) {
            pool.retain(is_for_it);
        }
        let mut left = project.entry_points(&sought, &pool);
        let mut rivals = left.iter().map(Candidate::entry).collect_vec();
        // `boggle.hs` cannot be graded, but it shows that `gen.py` may not be the program.
        if left.iter().all(|one| one.link != Link::Named) {
            let named = self.listed().filter(|&at| self.named[at] == Some(puzzle));
            rivals.extend(named.filter(|&at| !self.has_source(at) && self.is_code(at)));
        }
        rivals.sort_unstable();
        let labels = listed(self.labels(rivals.clone()));
        let unclear = Reason::Unclear(labels, puzzle.clone());
        let reason = match left.pop().filter(|_| rivals.len() == 1) {
            Some(winner) => {
                let language = files[winner.entry()].language();
                if sought.allows(language) {
                    let doubts = project.doubts(&sought, &winner, &pool);
                    return Some(Chosen {
                        puzzle,
                        winner,
                        doubts,
                    });
                }
                let allowed = sought.languages.unwrap_or_default().join(" or ");
                Reason::WrongLanguage(language.into(), puzzle.clone(), allowed)
            }
            None if self.is_from_canvas => Reason::MayBeSeveralPeoples(unclear.into()),
            None => unclear,
        };
        (self.refused).extend(rivals.into_iter().map(|at| (at, (puzzle, reason.clone()))));
        None
    }
}
