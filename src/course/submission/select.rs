//! Picks contestants out of a roster by the names that a user has typed.

use super::Roster;
use crate::base::text::{listed, name_key, nearest};
use crate::record::{PuzzleId, Submission};
use std::sync::Arc;

/// A name that picks nobody, or several.
#[derive(Debug, thiserror::Error)]
pub enum UnknownName {
    #[error("no contestant is named {0}; {1}")]
    Nobody(String, String),
    #[error("{0} could be any of {1}; give the whole name")]
    Several(String, String),
}

impl Roster {
    /// The contestant who has this name or id, or else this name in another spelling.
    pub fn find(&self, typed: &str) -> Result<Arc<str>, UnknownName> {
        let tests: [&dyn Fn(&Submission) -> bool; 3] = [
            &|one| *one.name == *typed,
            &|one| one.lms_id.as_deref() == Some(typed),
            &|one| name_key(&one.name) == name_key(typed),
        ];
        for test in tests {
            let found = self.submissions.iter().filter(|one| test(one));
            match &found.map(|one| one.name.clone()).collect::<Vec<_>>()[..] {
                [] => {}
                [only] => return Ok(only.clone()),
                several => return Err(UnknownName::Several(typed.to_owned(), listed(several))),
            }
        }
        let names = || self.submissions.iter().map(|one| &*one.name);
        let holds_it = |name: &&str| name_key(name).contains(&name_key(typed));
        let advice = match nearest(typed, names()).or_else(|| names().find(holds_it)) {
            Some(near) => format!("the nearest is {near}"),
            None => format!("there are {}", listed(names())),
        };
        Err(UnknownName::Nobody(typed.to_owned(), advice))
    }

    /// Leaves out everyone else.
    pub fn keep_only(&mut self, names: &[Arc<str>]) {
        self.submissions.retain(|one| names.contains(&one.name));
        self.programs.retain(|one| names.contains(&one.submission));
    }

    /// Leaves out the programs for every other puzzle.
    pub fn keep_puzzles(&mut self, ids: &[&PuzzleId]) {
        self.programs.retain(|one| ids.contains(&&one.puzzle));
        for submission in &mut self.submissions {
            submission.programs.retain(|one| ids.contains(&&one.puzzle));
        }
    }

    /// Gives a contestant the programs of `other` in place of their own for the same puzzles.
    /// `puzzles` is how many are being graded.
    pub fn replace_work(&mut self, name: &Arc<str>, other: Self, puzzles: usize) {
        let Some(at) = self.submissions.iter().position(|one| one.name == *name) else {
            return;
        };
        let submission = &mut self.submissions[at];
        for file in other.submissions.into_iter().flat_map(|one| one.programs) {
            submission.programs.retain(|own| own.puzzle != file.puzzle);
            submission.programs.push(file);
        }
        submission
            .programs
            .sort_by(|left, right| left.puzzle.cmp(&right.puzzle));
        for file in &mut submission.skipped {
            file.needs_attention &= submission.programs.len() < puzzles;
        }
        for mut program in other.programs {
            program.submission = name.clone();
            self.programs
                .retain(|own| own.submission != *name || own.puzzle != program.puzzle);
            self.programs.push(program);
        }
        let submissions = &self.submissions;
        self.programs.sort_by_cached_key(|program| {
            let place = submissions
                .iter()
                .position(|one| one.name == program.submission);
            (place, program.puzzle.clone())
        });
    }
}
