//! The flags that name the programs to judge.

use super::console;
use super::output::OutputArgs;
use crate::base::files::shown;
use crate::base::text::listed;
use crate::commands::session::Session;
use crate::course::submission::{Roster, Search, Wanted};
use std::path::PathBuf;

/// What to run.
#[derive(clap::Args, Default)]
#[command(next_help_heading = "Programs")]
pub struct ProgramArgs {
    /// A source file, or a folder or a zip of contestants: untrusted, and contained
    #[arg(long, value_name = "PATH", group = "program")]
    pub submissions: Option<PathBuf>,
    /// Your own program: trusted, with limits only
    #[arg(long, value_name = "COMMAND", group = "program")]
    pub cmd: Option<String>,
    /// All of --submissions is one contestant's work
    #[arg(long, requires = "submissions")]
    pub single: bool,
    /// Just this contestant, by name or id. May be repeated
    #[arg(long, value_name = "NAME", requires = "submissions")]
    pub only: Vec<String>,
    /// C and C++: undefined behaviour is a runtime error
    #[arg(long, requires = "submissions", conflicts_with = "cmd")]
    pub sanitize: bool,
}

impl ProgramArgs {
    /// Whether there is anything to run but the puzzles' own solutions.
    pub fn has_program(&self) -> bool {
        self.submissions.is_some() || self.cmd.is_some()
    }

    /// How `--submissions` is searched, if it is given.
    pub fn search<'a>(
        &'a self,
        session: &'a Session,
        wanted: &'a Wanted<'a>,
        output: &'a OutputArgs,
    ) -> Option<Search<'a>> {
        Some(Search {
            root: self.submissions.as_deref()?,
            out: &output.out,
            is_single: self.single || (output.is_for_one_contestant() && self.only.is_empty()),
            entry: None,
            canvas_ids: &session.canvas_ids,
            private: session.judge.builder.private(),
            cases: &session.cases,
            languages: &session.judge.builder.languages,
            wanted,
        })
    }

    /// The contestants of `--submissions`, or the one of `--cmd`.
    pub fn roster(
        &self,
        session: &Session,
        wanted: &Wanted<'_>,
        output: &OutputArgs,
    ) -> anyhow::Result<Roster> {
        let Some(search) = self.search(session, wanted, output) else {
            let command = self.cmd.as_deref().unwrap_or_default();
            return Ok(Roster::of_command(command, wanted));
        };
        let settings = &session.settings;
        let mut roster = if settings.by_folder {
            Roster::by_folder(&search, &session.program_paths())?
        } else {
            search.roster()?
        };
        if roster.submissions.len() == 1 {
            (session.config)
                .check_owner(search.root, &crate::puzzle::cases::places(&session.cases))?;
        }
        if !self.only.is_empty() {
            let names = self.only.iter().map(|typed| roster.find(typed));
            roster.keep_only(&names.collect::<Result<Vec<_>, _>>()?);
            roster.unmatched.programs.clear();
        } else if settings.by_folder || settings.strict {
            roster.note_unmatched(wanted);
        } else {
            roster.unmatched.programs.clear();
        }
        for warning in &roster.warnings {
            console::warn(warning);
        }
        if roster.programs.is_empty() && wanted.ids.len() > 1 && !session.definitions.is_empty() {
            console::warn(&format!(
                "no program is named after any of {}. If those are one puzzle, put a puzzle.toml \
                 with a `name` above them",
                listed(wanted.ids.iter().map(|id| id.as_str()))
            ));
        }
        if !settings.by_folder {
            for names in roster.near_namesakes(wanted.puzzles) {
                console::warn(&format!(
                    "{} are graded apart; if they are one person, put the files in one folder",
                    listed(names)
                ));
            }
        }
        anyhow::ensure!(
            !roster.submissions.is_empty() || !roster.unmatched.programs.is_empty(),
            "no submissions in {}",
            shown(search.root)
        );
        Ok(roster)
    }
}
