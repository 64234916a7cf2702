//! Finds the programs that a run is to judge.

use super::Programs;
use super::needs::IdleFlag;
use super::session::{Session, program_paths};
use crate::base::files::shown;
use crate::base::text::listed;
use crate::course::submission::{Roster, Search, Wanted};
use crate::puzzle::cases;
use crate::record::PuzzleId;
use crate::report::Format;
use std::collections::BTreeSet;

impl Session<'_> {
    /// The puzzles with these ids, as those that programs are sought for.
    pub fn wanted<'a>(&'a self, ids: Vec<&'a PuzzleId>) -> Wanted<'a> {
        let (puzzles, forced) = (&self.loaded.puzzles, self.loaded.chosen.as_ref());
        Wanted {
            puzzles,
            forced,
            ids,
        }
    }

    /// How the hand-ins are searched, if there are any.
    pub fn search<'a>(
        &'a self,
        wanted: &'a Wanted<'a>,
        canvas_ids: &'a BTreeSet<String>,
    ) -> Option<Search<'a>> {
        let Programs::Submissions { path, is_single } = &self.config.programs else {
            return None;
        };
        Some(Search {
            root: path,
            out: &self.config.out,
            is_single: *is_single,
            entry: None,
            canvas_ids,
            private: &self.judge.builder.private,
            cases: &self.loaded.cases,
            languages: &self.judge.builder.languages,
            wanted,
        })
    }

    /// The contestants that `search` finds, or else the one of the user's own command.
    pub fn roster(
        &self,
        wanted: &Wanted<'_>,
        search: Option<&Search<'_>>,
    ) -> anyhow::Result<Roster> {
        let search = match (&self.config.programs, search) {
            (_, Some(search)) => search,
            (Programs::Command(command), None) => return Ok(Roster::of_command(command, wanted)),
            (_, None) => return Ok(Roster::of_reference()),
        };
        let settings = &self.settings;
        let mut roster = if settings.by_folder {
            Roster::by_folder(search, &Vec::from_iter(program_paths(&self.loaded.specs)))?
        } else {
            search.roster()?
        };
        if roster.submissions.len() == 1 {
            (self.config).check_settings_owner(search.root, &cases::places(&self.loaded.cases))?;
        }
        self.check_sanitize(&roster)?;
        if !settings.only.is_empty() {
            let names = settings.only.iter().map(|typed| roster.find(typed));
            roster.keep_only(&names.collect::<Result<Vec<_>, _>>()?);
        }
        if settings.only.is_empty() && (settings.by_folder || settings.strict) {
            roster.note_unmatched(wanted);
        } else {
            roster.unmatched.programs.clear();
        }
        self.warn_of(&roster, wanted);
        anyhow::ensure!(
            !roster.submissions.is_empty() || !roster.unmatched.programs.is_empty(),
            "no submissions in {}",
            shown(search.root)
        );
        Ok(roster)
    }

    /// Fails if sanitizers are asked for, and no program can have them.
    fn check_sanitize(&self, roster: &Roster) -> Result<(), IdleFlag> {
        // An autograder gives every student the same flags.
        let is_autograder = self.config.formats.contains(&Format::Gradescope);
        let mut programs = roster.programs.iter();
        if !self.settings.sanitize
            || is_autograder
            || roster.programs.is_empty()
            || programs.any(|program| self.judge.can_inspect(&program.code))
        {
            return Ok(());
        }
        Err(IdleFlag {
            flag: "--sanitize".to_owned(),
            reason: "no program is in C or C++",
        })
    }

    fn warn_of(&self, roster: &Roster, wanted: &Wanted<'_>) {
        roster
            .warnings
            .iter()
            .for_each(|warning| self.console.warn(warning));
        if roster.programs.is_empty() && wanted.ids.len() > 1 && !self.loaded.specs.is_empty() {
            self.console.warn(&format!(
                "no program is named after any of {}. If those are one puzzle, put a puzzle.toml \
                 with a `name` above them",
                listed(wanted.ids.iter().map(|id| id.as_str()))
            ));
        }
        if !self.settings.by_folder {
            for names in roster.near_namesakes(wanted.puzzles) {
                self.console.warn(&format!(
                    "{} are graded apart; if they are one person, put the files in one folder",
                    listed(names)
                ));
            }
        }
    }
}
