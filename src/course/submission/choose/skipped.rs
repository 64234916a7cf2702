//! Gives each file that is in no program a reason, and tells whether it may be a lost program.

use super::{Choice, Sorting};
use crate::course::submission::names::{self, Aside};
use crate::course::submission::unpack::Unpacked;
use crate::program::build::syntax::Runnable;
use crate::record::{Skipped, UnmatchedProgram};

impl Sorting<'_> {
    /// Lists every file that is in no program.
    pub(super) fn add_skipped(&self, choice: &mut Choice, unpacked: &Unpacked) {
        let (used, spare) = (self.used(), self.spare_code());
        choice.has_spare_code = !spare.is_empty();
        let skipped = &mut choice.submission.skipped;
        let is_listed = |at: &usize| {
            !used.contains(at) && self.project.files[*at].aside != Some(Aside::Leftover)
        };
        for at in (0..self.listed).filter(is_listed) {
            let other_puzzle =
                self.named[at].filter(|puzzle| !self.chooser.wanted.ids.contains(puzzle));
            let reason = match other_puzzle {
                Some(puzzle) => format!("it is for {puzzle}, which is not being graded"),
                None if self.is_for_another[at] => {
                    "it is for an exercise that is not being graded".to_owned()
                }
                None => self.reason(at),
            };
            if (other_puzzle.is_some() || self.is_for_another[at]) && self.is_code(at) {
                let (file, reason) = (self.label(at), reason.clone());
                choice.unmatched.push(UnmatchedProgram { file, reason });
            }
            skipped.push(Skipped {
                file: self.label(at),
                reason,
                needs_attention: self.could_fill_a_gap(at, spare.contains(&at)),
            });
        }
        let folders = unpacked
            .leftovers
            .iter()
            .filter(|(_, one)| !names::is_hidden(&one.name));
        let folders = folders.map(|(label, _)| (label, Aside::Leftover.reason()));
        let replaced = unpacked
            .replaced
            .iter()
            .map(|label| (label, "a later attempt has a file of this name"));
        skipped.extend(folders.chain(replaced).map(|(label, reason)| Skipped {
            file: label.clone(),
            reason: reason.to_owned(),
            needs_attention: false,
        }));
        // Whoever handed in no code at all has surely sent the wrong files.
        let is_explained =
            !choice.unmatched.is_empty() || skipped.iter().any(|file| file.needs_attention);
        if self.chosen.is_empty() && !is_explained {
            skipped
                .iter_mut()
                .for_each(|file| file.needs_attention = true);
        }
    }

    /// Why a file is in no program.
    fn reason(&self, at: usize) -> String {
        let file = &self.project.files[at];
        if let (Some((_, reason)), Ok(_)) = (self.refused.get(&at), &file.source) {
            return reason.clone();
        }
        let has_no_puzzle = self.named[at].or(self.chooser.default).is_none();
        let has_gap = self.chosen.len() < self.chooser.wanted.ids.len();
        match (&file.source, file.aside) {
            (Err(_), _) if self.handed[at].flaw.is_none() && names::is_clutter(&file.path) => {
                "it is not code".to_owned()
            }
            (Err(reason), _) => reason.clone(),
            (Ok(_), _) if has_no_puzzle && has_gap && self.may_be_a_program(at) => format!(
                "its path names none of {}; rename it, or pass --puzzle",
                self.chooser.wanted.puzzles.names()
            ),
            (Ok(_), Some(aside)) => aside.reason().to_owned(),
            (Ok(_), None) => "no program that is graded seems to use it".to_owned(),
        }
    }

    /// Whether a file's code could be a solution, whatever its name says.
    fn may_be_a_program(&self, at: usize) -> bool {
        let (file, gathered) = (&self.project.files[at], self.project.gather(at));
        let is_test = self
            .chosen
            .values()
            .any(|one| gathered.contains(&one.candidate.entry()));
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
        let (file, wanted) = (&self.project.files[at], self.chooser.wanted);
        let is_settled = |puzzle| {
            self.chosen.contains_key(puzzle) || self.refused.values().any(|one| one.0 == puzzle)
        };
        match self.named[at] {
            _ if self.refused.contains_key(&at) => true,
            _ if self.is_for_another[at] || wanted.ids.iter().copied().all(is_settled) => false,
            // A handle such as `scrabblefan` names a puzzle by accident.
            Some(puzzle) if !wanted.ids.contains(&puzzle) => true,
            Some(puzzle) if is_settled(puzzle) => false,
            // A sample is no attempt, but `ex2.pdf` or `ex2.txt` may be one.
            Some(_) => !names::is_sample(&file.path),
            None if file.source.is_ok() => {
                (is_spare_code || file.aside.is_some()) && self.may_be_a_program(at)
            }
            None => self.handed[at].flaw.is_some() || (self.is_code(at) && file.aside.is_none()),
        }
    }
}
