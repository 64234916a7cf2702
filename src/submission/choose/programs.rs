//! Turns each chosen candidate into a program, and says what is in doubt about it.

use super::{Choice, Sorting};
use crate::build::Code;
use crate::record::{ProgramFile, PuzzleId};
use crate::submission::entry_point::{Candidate, Link};
use crate::submission::project::Start;
use crate::submission::unpack::Unpacked;
use crate::submission::{Listing, Program, names};
use crate::text::listed;

impl Sorting<'_> {
    /// The error is why its files cannot be put together.
    pub(super) fn add_program(
        &self,
        choice: &mut Choice,
        puzzle: &PuzzleId,
        candidate: &Candidate,
        unpacked: &Unpacked,
    ) -> Result<(), String> {
        let files = &self.project.files;
        let source = self.project.assemble(&candidate.files)?;
        let entry = &files[candidate.entry()];
        let label = &entry.handed.label;
        let mut program =
            ProgramFile::new(puzzle.clone(), label.clone(), Some(source.language.clone()));
        let others = candidate.files[1..]
            .iter()
            .copied()
            .chain(self.project.data_of(&candidate.files));
        program.others = others.map(|at| self.label(at)).collect();

        let mut spare = self.spare_code();
        spare.retain(|&at| self.named[at].is_none_or(|named| named == puzzle));
        let mut runnable = spare.clone();
        runnable
            .retain(|&at| files[at].start() == Start::Yes && self.chooser.default == Some(puzzle));
        // Cargo's build script may write a part of the code.
        spare
            .extend((0..files.len()).filter(|&at| names::file_name(&files[at].path) == "build.rs"));
        program.companions = spare.into_iter().map(|at| self.label(at)).collect();
        let dependencies = unpacked
            .leftovers
            .iter()
            .filter(|(_, name)| names::is_dependency(name));
        program
            .companions
            .extend(dependencies.map(|(label, _)| label.clone()));

        let languages = candidate.files.iter().filter(|&&at| files[at].is_unit());
        let mut languages = languages.filter_map(|&at| files[at].source.as_ref().ok());
        program.guessed = matches!(candidate.link, Link::Misspelt | Link::Built | Link::Shared)
            || (entry.aside.is_some() && files.iter().filter(|file| file.is_unit()).count() > 1)
            || (entry.start() == Start::No && candidate.files.len() > 1)
            || languages.any(|other| other.language != source.language);
        let notes = &mut choice.submission.notes;
        if matches!(candidate.link, Link::Misspelt | Link::Built) {
            notes.push(format!("{label} is taken for {puzzle}"));
        } else if !runnable.is_empty() {
            let others = listed(runnable.into_iter().map(|at| self.label(at)));
            notes.push(format!("{label} is taken for {puzzle}, and not {others}"));
        }

        let listing = |&at: &usize| Listing {
            file: self.label(at),
            text: files[at].text().to_owned(),
        };
        choice.programs.push(Program {
            submission: choice.submission.name.clone(),
            puzzle: puzzle.clone(),
            code: Code::Source(source),
            listings: candidate.files.iter().map(listing).collect(),
        });
        choice.submission.programs.push(program);
        Ok(())
    }
}
