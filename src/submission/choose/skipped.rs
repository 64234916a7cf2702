//! Gives each file that is in no program a reason, and tells whether it may be a lost program.

use super::{Choice, Sorting};
use crate::record::{Lms, Skipped, UnmatchedProgram};
use crate::submission::names;
use crate::submission::project::Start;
use crate::submission::unpack::Unpacked;
use crate::text::listed;

impl Sorting<'_> {
    /// Lists every file that is in no program.
    pub(super) fn add_skipped(&self, choice: &mut Choice, unpacked: &Unpacked) {
        let (used, spare) = (self.used(), self.spare_code());
        choice.has_spare_code = !spare.is_empty();
        let is_from_canvas = choice.submission.lms == Some(Lms::Canvas);
        let skipped = &mut choice.submission.skipped;
        for at in (0..self.project.files.len()).filter(|at| !used.contains(at)) {
            let other_puzzle =
                self.named[at].filter(|puzzle| !self.chooser.wanted.ids.contains(puzzle));
            let reason = match other_puzzle {
                Some(puzzle) => format!("it is for {puzzle}, which is not being graded"),
                None => self.reason(at, is_from_canvas),
            };
            if other_puzzle.is_some() && self.is_code(at) {
                let (file, reason) = (self.label(at), reason.clone());
                choice.unmatched.push(UnmatchedProgram { file, reason });
            }
            skipped.push(Skipped {
                file: self.label(at),
                reason,
                needs_attention: self.could_fill_a_gap(at, spare.contains(&at)),
            });
        }
        let mut add = |file: &String, reason: &str| {
            skipped.push(Skipped {
                file: file.clone(),
                reason: reason.to_owned(),
                needs_attention: false,
            });
        };
        for folder in unpacked.leftovers.keys() {
            let reason = "it is taken for what a build or a package manager leaves";
            add(folder, reason);
        }
        for file in &unpacked.replaced {
            add(file, "a later attempt has a file of this name");
        }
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
    fn reason(&self, at: usize, is_from_canvas: bool) -> String {
        let file = &self.project.files[at];
        let contest = self.rivals.iter().find(|(_, rivals)| rivals.contains(&at));
        if let (Some((puzzle, rivals)), Ok(_)) = (contest, &file.source) {
            let labels = listed(rivals.iter().map(|&at| self.label(at)));
            let advice = if is_from_canvas {
                ", or if they are different people's, give each a folder"
            } else {
                ""
            };
            return format!(
                "it is unclear which of {labels} is the program for {puzzle}; keep one{advice}"
            );
        }
        let has_no_puzzle = self.named[at].or(self.chooser.default).is_none();
        match (&file.source, file.aside) {
            (Err(_), _) if file.handed.flaw.is_none() && names::is_clutter(&file.path) => {
                "it is not code".to_owned()
            }
            (Err(reason), _) => reason.clone(),
            (Ok(_), Some(aside)) => aside.reason().to_owned(),
            (Ok(_), None) if has_no_puzzle && file.start() != Start::No && self.has_gap() => {
                format!(
                    "its path names none of {}; rename it, or pass --puzzle",
                    self.chooser.wanted.puzzles.names()
                )
            }
            (Ok(_), None) => "no program that is graded uses it".to_owned(),
        }
    }

    fn has_gap(&self) -> bool {
        self.chosen.len() < self.chooser.wanted.ids.len()
    }

    /// Whether a file that is not used could be the program for a puzzle that has none.
    fn could_fill_a_gap(&self, at: usize, is_spare_code: bool) -> bool {
        let (file, wanted) = (&self.project.files[at], self.chooser.wanted);
        if self.rivals.values().any(|rivals| rivals.contains(&at)) {
            return true;
        }
        let is_settled =
            |puzzle| self.chosen.contains_key(puzzle) || self.rivals.contains_key(puzzle);
        if wanted.ids.iter().all(is_settled) {
            return false;
        }
        match self.named[at] {
            // A handle such as `scrabblefan` names a puzzle by accident.
            Some(puzzle) if !wanted.ids.contains(&puzzle) => {
                let mut stems = file.path.split('/').map(names::stem);
                stems.all(|stem| wanted.puzzles.called(stem).is_empty())
            }
            Some(puzzle) if !is_settled(&puzzle) => true,
            _ if file.source.is_ok() => is_spare_code && file.start() != Start::No,
            _ => !names::is_clutter(&file.path),
        }
    }
}
