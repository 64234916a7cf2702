//! Chooses the program for each puzzle, and says what is in doubt about it. The names tell which
//! puzzle each file could be for, and the project then tells which of those files it is.

use super::Choice;
use crate::base::text::listed;
use crate::course::submission::names::{self, Aside};
use crate::course::submission::puzzle_names::misspelt_in;
use crate::course::submission::reason::Reason;
use crate::course::submission::roster::Contestant;
use crate::program::project::{Candidate, Doubts, Link, Sought};
use crate::program::syntax::{Outline, Runnable};
use crate::program::{Code, SourceError};
use crate::record::{ProgramFile, PuzzleId};
use itertools::{Itertools, chain};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

impl<'a> Choice<'a> {
    /// Adds the programs, in the order of their puzzles. The error is why the files of one cannot
    /// be put together.
    pub(super) fn add_programs(&mut self, contestant: &mut Contestant) -> Result<(), SourceError> {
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
        let pick = |(puzzle, pool)| Some((puzzle, self.pick(puzzle, pool)?));
        let chosen = pools.into_iter().filter_map(pick).collect_vec();
        // A helper that has a puzzle's name in its own is no program for that puzzle.
        let helpers = chosen.iter().flat_map(|(_, (one, _))| &one.files[1..]);
        let helpers = BTreeSet::from_iter(helpers);
        for (puzzle, (winner, doubts)) in &chosen {
            let entry = winner.entry();
            if files[entry].runnable() == Runnable::Yes || !helpers.contains(&entry) {
                self.add_program(contestant, puzzle, winner, doubts)?;
            }
        }
        Ok(())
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
    fn pick(
        &mut self,
        puzzle: &'a PuzzleId,
        mut pool: Vec<Candidate>,
    ) -> Option<(Candidate, Doubts)> {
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
                    return Some((winner, doubts));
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

    fn add_program(
        &mut self,
        contestant: &mut Contestant,
        puzzle: &'a PuzzleId,
        winner: &Candidate,
        doubts: &Doubts,
    ) -> Result<(), SourceError> {
        let (files, code, entry) = (&self.project.files, &winner.files, winner.entry());
        let is_elsewhere = |&at: &usize| {
            self.is_for_another[at] || self.named[at].is_some_and(|named| named != puzzle)
        };
        let (elsewhere, here): (Vec<_>, Vec<_>) = self.listed().partition(is_elsewhere);
        let assembled = self.project.assemble(code, &elsewhere)?;

        let (label, language) = (&self.handed[entry].label, files[entry].language());
        let mut program = ProgramFile::new(puzzle.clone(), label.clone(), Some(language.into()));
        program.others = self.labels(chain(&code[1..], &assembled.data).copied());
        let is_unusable = |&&at: &&usize| {
            let (path, flaw) = (&files[at].path, &self.handed[at].flaw);
            let may_be_the_start = !doubts.is_whole && !names::is_clutter(path) && flaw.is_none();
            (names::is_other_code(path) || may_be_the_start)
                && !self.has_source(at)
                && files[at].aside.is_none()
        };
        let unusable = here.iter().filter(is_unusable);
        program.companions =
            self.labels(chain!(&doubts.rivals, &assembled.left_out, unusable).copied());
        program.companions.extend(self.leftovers_needed_by(code));
        if self.chooser.is_lone_file {
            let outline = Outline::of(&assembled.source, self.chooser.search.languages);
            (program.companions).extend(self.handed[entry].neighbours_named_in(&outline));
        }
        let mut helpers = self.project.alternatives_to(code);
        helpers.retain(|at| !is_elsewhere(at));
        program.rivals = self.labels(chain(doubts.close.clone(), helpers));
        program.guessed = matches!(winner.link, Link::Misspelt | Link::Built | Link::Shared);

        let why = match winner.link {
            Link::Named => "its path, or that of a file that it uses, names the puzzle",
            Link::Misspelt => "its path nearly names the puzzle",
            Link::Built => "a line of a build file names both",
            Link::Shared => "it uses files that are named after several puzzles",
            Link::Default => "no other puzzle can be meant",
        };
        let others = &program.others;
        tracing::debug!("{label} is the program for {puzzle}, as {why}; it uses {others:?}");
        let notes = &mut contestant.submission.notes;
        if matches!(winner.link, Link::Misspelt | Link::Built) {
            notes.push(format!("{label} is taken for {puzzle}"));
        } else if !doubts.rivals.is_empty() {
            let others = listed(self.labels(doubts.rivals.clone()));
            notes.push(format!("{label} is taken for {puzzle}, and not {others}"));
        }

        let text = |&at: &usize| (self.handed[at].label.clone(), files[at].text().to_owned());
        let texts = code.iter().map(text).collect();
        contestant.add_program(program, Code::Source(assembled.source), texts);
        self.entries.insert(puzzle, entry);
        self.used.extend(chain(code, &assembled.data));
        Ok(())
    }

    /// The folders that are too large for a program to get, and that its `code` may need.
    fn leftovers_needed_by(&self, code: &[usize]) -> impl Iterator<Item = String> {
        let has =
            |text: String| (code.iter()).any(|&at| self.project.files[at].text().contains(&text));
        let is_needed = move |name: &str| {
            names::is_dependency(name) || has(format!("{name}/")) || has(format!("{name}."))
        };
        (self.unpacked.leftovers.iter())
            .filter(move |(_, one)| !one.files.is_empty() && is_needed(&one.name))
            .map(|(label, _)| label.clone())
    }
}
