//! The flags that name the programs to judge.

use super::console;
use super::session::Session;
use crate::files::shown;
use crate::submission::{Roster, Wanted};
use crate::text::listed;
use std::path::{Path, PathBuf};

/// What to run.
#[derive(clap::Args, Default)]
#[command(next_help_heading = "Programs")]
pub struct ProgramArgs {
    /// A source file, or a folder of contestants: untrusted, and contained
    #[arg(long, value_name = "PATH", group = "program")]
    pub submissions: Option<PathBuf>,
    /// Your own program: trusted, with limits only
    #[arg(long, value_name = "COMMAND", group = "program")]
    pub cmd: Option<String>,
}

impl ProgramArgs {
    /// Whether there is anything to run but the puzzles' own solutions.
    pub fn has_program(&self) -> bool {
        self.submissions.is_some() || self.cmd.is_some()
    }

    /// The contestants of `--submissions`, or the one of `--cmd`.
    pub fn roster(
        &self,
        session: &Session,
        wanted: &Wanted<'_>,
        out: &Path,
    ) -> anyhow::Result<Roster> {
        let Some(path) = &self.submissions else {
            let command = self.cmd.as_deref().unwrap_or_default();
            return Ok(Roster::of_command(command, wanted));
        };
        let languages = &session.judge.builder.languages;
        let settings = &session.settings;
        let mut roster = if settings.by_folder {
            Roster::by_folder(path, out, &session.program_paths(), languages, wanted)?
        } else {
            Roster::discover(path, out, languages, wanted)?
        };
        if settings.by_folder || settings.strict {
            roster.note_unmatched(wanted);
        }
        for file in &roster.paperwork {
            console::warn(&format!(
                "{file} is taken to be yours, and not a submission"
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
            shown(path)
        );
        Ok(roster)
    }
}
