//! Picks contestants out of a roster by the names that a user has typed.

use super::Roster;
use crate::base::text::{best_fits, listed, name_key, nearest};
use std::sync::Arc;

/// A name that picks nobody, or several.
#[derive(Debug, thiserror::Error)]
pub enum UnknownName {
    #[error("no contestant is named {0}; the nearest is {1}")]
    Near(String, String),
    #[error("no contestant is named {0}; there are {1}")]
    Nobody(String, String),
    #[error("{0} could be any of {1}; give the whole name")]
    Several(String, String),
}

impl Roster {
    /// The contestant who has this name or id, or else this name in another spelling.
    pub fn find(&self, typed: &str) -> Result<Arc<str>, UnknownName> {
        let found = best_fits(&self.submissions, |one| {
            let (name, id) = (&*one.name, one.lms_id.as_deref());
            [
                name == typed,
                id == Some(typed),
                name_key(name) == name_key(typed),
            ]
        });
        let names = || self.submissions.iter().map(|one| &*one.name);
        let holds_it = |name: &&str| name_key(name).contains(&name_key(typed));
        let near = || nearest(typed, names()).or_else(|| names().find(holds_it));
        let several = listed(found.iter().map(|one| &one.name));
        match found[..] {
            [only] => Ok(only.name.clone()),
            [] if let Some(near) = near() => Err(UnknownName::Near(typed.into(), near.into())),
            [] => Err(UnknownName::Nobody(typed.into(), listed(names()))),
            _ => Err(UnknownName::Several(typed.into(), several)),
        }
    }

    /// Leaves out everyone else.
    pub fn keep_only(&mut self, names: &[Arc<str>]) {
        self.submissions.retain(|one| names.contains(&one.name));
        self.programs.retain(|one| names.contains(&one.submission));
    }

    /// Gives a contestant the programs of `other` in place of their own for the same puzzles.
    /// `puzzles` is how many are being graded.
    pub fn replace_work(&mut self, name: &Arc<str>, other: Self, puzzles: usize) {
        let Some(own) = self.submissions.iter_mut().find(|one| one.name == *name) else {
            return;
        };
        for file in other.submissions.into_iter().flat_map(|one| one.programs) {
            own.programs.retain(|old| old.puzzle != file.puzzle);
            own.programs.push(file);
        }
        own.programs.sort_by_key(|file| file.puzzle.clone());
        for file in &mut own.skipped {
            file.needs_attention &= own.programs.len() < puzzles;
        }
        for mut program in other.programs {
            program.submission = name.clone();
            (self.programs).retain(|old| old.submission != *name || old.puzzle != program.puzzle);
            self.programs.push(program);
        }
        let place = |name: &Arc<str>| self.submissions.iter().position(|one| one.name == *name);
        (self.programs).sort_by_cached_key(|one| (place(&one.submission), one.puzzle.clone()));
    }
}
