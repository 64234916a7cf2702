//! Gives each file that is in no program a reason, and tells whether it may be a lost program.

use super::Choice;
use crate::course::submission::hand_in::skipped;
use crate::course::submission::names::{self, Aside};
use crate::course::submission::reason::Reason;
use crate::course::submission::roster::Contestant;
use crate::program::syntax::Runnable;
use crate::record::UnmatchedProgram;

impl Choice<'_> {
    /// Lists every file that is in no program.
    pub(super) fn add_skipped(&self, contestant: &mut Contestant) {
        let spare = self.spare_code();
        contestant.has_spare_code = !spare.is_empty();
        let all = &mut contestant.submission.skipped;
        for at in self.listed().filter(|at| !self.used.contains(at)) {
            if self.project.files[at].aside == Some(Aside::Leftover) {
                continue;
            }
            let (label, reason) = (&self.handed[at].label, self.reason(at));
            if matches!(reason, Reason::OtherPuzzle(_) | Reason::OtherExercise) && self.is_code(at)
            {
                let (file, reason) = (label.clone(), reason.to_string());
                contestant.unmatched.push(UnmatchedProgram { file, reason });
            }
            let is_lost = self.could_fill_a_gap(at, spare.contains(&at));
            all.push(skipped(label, reason, is_lost));
        }
        for (label, leftover) in &self.unpacked.leftovers {
            if !names::is_hidden(&leftover.name) {
                all.push(skipped(label, Reason::Aside(Aside::Leftover), false));
            }
        }
        let replaced = self.unpacked.replaced.iter();
        all.extend(replaced.map(|label| skipped(label, Reason::Replaced, false)));
        // Whoever handed in no code at all has surely sent the wrong files.
        let is_explained =
            !contestant.unmatched.is_empty() || all.iter().any(|file| file.needs_attention);
        for file in all {
            file.needs_attention |= self.entries.is_empty() && !is_explained;
        }
    }

    /// Why a file is in no program.
    fn reason(&self, at: usize) -> Reason {
        let (search, aside) = (self.chooser.search, self.project.files[at].aside);
        let has_gap = self.entries.len() < search.wanted.ids.len();
        match self.named[at] {
            Some(id) if !search.wanted.ids.contains(&id) => Reason::OtherPuzzle(id.clone()),
            _ if self.is_for_another[at] => Reason::OtherExercise,
            _ if !self.has_source(at) => {
                (self.handed[at].source(search.languages).err()).unwrap_or(Reason::Unused)
            }
            _ if let Some((_, reason)) = self.refused.get(&at) => reason.clone(),
            None if self.chooser.default.is_none() && has_gap && self.may_be_a_program(at) => {
                Reason::NamesNoneOf(search.wanted.puzzles.names())
            }
            _ => aside.map_or(Reason::Unused, Reason::Aside),
        }
    }

    /// The code that is in no program, and is neither a copy of what is, nor a test or the like.
    fn spare_code(&self) -> Vec<usize> {
        let (files, mut used) = (&self.project.files, self.used.clone());
        // What a program for a puzzle without cases uses is accounted for too.
        for at in (0..files.len()).filter(|&at| self.is_for_another[at] && files[at].is_unit()) {
            used.extend(&self.project.gather(at)[1..]);
        }
        let looks = |at: usize| (names::file_name(&files[at].path), files[at].text().trim());
        let is_spare = |&at: &usize| {
            let is_new_code = match self.has_source(at) {
                true => used.iter().all(|&other| looks(other) != looks(at)),
                false => self.is_code(at) && !names::is_any_archive(&files[at].path),
            };
            is_new_code
                && !used.contains(&at)
                && files[at].aside.is_none()
                && !files[at].path.ends_with("__init__.py")
        };
        (0..files.len()).filter(is_spare).collect()
    }

    /// Whether a file's code could be a solution, whatever its name says.
    fn may_be_a_program(&self, at: usize) -> bool {
        let (file, gathered) = (&self.project.files[at], self.project.gather(at));
        let is_test = self.entries.values().any(|entry| gathered.contains(entry));
        let reads = self.project.reads_stdin(&gathered);
        match file.aside {
            None => {
                file.runnable() == Runnable::Yes
                    || reads
                    || (file.runnable() == Runnable::Maybe && file.is_opaque())
            }
            Some(Aside::Output | Aside::OldCopy | Aside::Leftover) => false,
            Some(Aside::Test | Aside::Script) => reads && !is_test,
        }
    }

    /// Whether a file that is not used could be the program for a puzzle that has none.
    fn could_fill_a_gap(&self, at: usize, is_spare_code: bool) -> bool {
        let (file, wanted) = (&self.project.files[at], self.chooser.search.wanted);
        let is_settled = |puzzle| {
            self.entries.contains_key(puzzle) || self.refused.values().any(|one| one.0 == puzzle)
        };
        match self.named[at] {
            _ if self.refused.contains_key(&at) => true,
            _ if self.is_for_another[at] || wanted.ids.iter().copied().all(is_settled) => false,
            // A handle such as `scrabblefan` names a puzzle by accident.
            Some(puzzle) if !wanted.ids.contains(&puzzle) => true,
            Some(puzzle) if is_settled(puzzle) => false,
            // A sample is no attempt, but `ex2.pdf` or `ex2.txt` may be one.
            Some(_) => !names::is_sample(&file.path),
            None if self.has_source(at) => {
                (is_spare_code || file.aside.is_some()) && self.may_be_a_program(at)
            }
            None => self.handed[at].flaw.is_some() || (self.is_code(at) && file.aside.is_none()),
        }
    }
}
