//! Turns each chosen candidate into a program, and says what is in doubt about it.

use super::{Choice, Chosen, Sorting};
use crate::base::text::listed;
use crate::course::submission::entry_point::Link;
use crate::course::submission::unpack::{Leftover, Unpacked};
use crate::course::submission::{Listing, Program, names};
use crate::program::build::Code;
use crate::record::{ProgramFile, PuzzleId};

impl Sorting<'_> {
    /// The error is why its files cannot be put together.
    pub(super) fn add_program(
        &mut self,
        choice: &mut Choice,
        puzzle: &PuzzleId,
        Chosen {
            candidate,
            rivals,
            close,
            is_whole,
        }: &Chosen,
        unpacked: &Unpacked,
    ) -> Result<(), String> {
        let files = &self.project.files;
        let all = || 0..self.listed;
        let is_elsewhere = |at: usize| {
            self.is_for_another[at] || self.named[at].is_some_and(|named| named != puzzle)
        };
        let elsewhere: Vec<_> = all().filter(|&at| is_elsewhere(at)).collect();
        let assembled = self
            .project
            .assemble(&candidate.files, &elsewhere)
            .map_err(|why| why.to_string())?;

        let entry = &files[candidate.entry()];
        let label = &self.label(candidate.entry());
        let mut program = ProgramFile::new(
            puzzle.clone(),
            label.clone(),
            Some(entry.language().to_owned()),
        );
        let others = candidate.files[1..].iter().chain(&assembled.data);
        program.others = others.map(|&at| self.label(at)).collect();

        let is_unusable = |&at: &usize| {
            let file = &files[at];
            let may_be_the_start =
                !is_whole && !names::is_clutter(&file.path) && self.handed[at].flaw.is_none();
            (names::is_other_code(&file.path) || may_be_the_start)
                && file.source.is_err()
                && file.aside.is_none()
                && !is_elsewhere(at)
        };
        let doubts = rivals
            .iter()
            .chain(&assembled.left_out)
            .copied()
            .chain(all().filter(is_unusable));
        program.companions = doubts.map(|at| self.label(at)).collect();
        let may_be_needed = |(
            _,
            Leftover {
                name,
                files: left_out,
            },
        ): &(&String, &Leftover)| {
            let is_named = |&at: &usize| {
                [format!("{name}/"), format!("{name}.")]
                    .iter()
                    .any(|text| files[at].text().contains(text))
            };
            !left_out.is_empty()
                && (names::is_dependency(name) || candidate.files.iter().any(is_named))
        };
        let folders = unpacked.leftovers.iter().filter(may_be_needed);
        program
            .companions
            .extend(folders.map(|(label, _)| label.clone()));
        let helpers = self.project.alternatives_to(&candidate.files).into_iter();
        let as_likely = close
            .iter()
            .copied()
            .chain(helpers.filter(|&at| !is_elsewhere(at)));
        program.rivals = as_likely.map(|at| self.label(at)).collect();
        program.guessed = matches!(candidate.link, Link::Misspelt | Link::Built | Link::Shared);

        let notes = &mut choice.submission.notes;
        if matches!(candidate.link, Link::Misspelt | Link::Built) {
            notes.push(format!("{label} is taken for {puzzle}"));
        } else if !rivals.is_empty() {
            let others = listed(rivals.iter().map(|&at| self.label(at)));
            notes.push(format!("{label} is taken for {puzzle}, and not {others}"));
        }

        let listing = |&at: &usize| Listing {
            file: self.label(at),
            text: files[at].text().to_owned(),
        };
        choice.programs.push(Program {
            submission: choice.submission.name.clone(),
            puzzle: puzzle.clone(),
            code: Code::Source(assembled.source),
            listings: candidate.files.iter().map(listing).collect(),
        });
        choice.submission.programs.push(program);
        self.data.extend(assembled.data);
        Ok(())
    }
}
