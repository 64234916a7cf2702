//! Turns each chosen candidate into a program, and says what is in doubt about it.

use super::Choice;
use super::candidates::Chosen;
use crate::base::text::listed;
use crate::course::submission::names;
use crate::course::submission::roster::Contestant;
use crate::program::project::Link;
use crate::program::syntax::Outline;
use crate::program::{Code, SourceError};
use crate::record::ProgramFile;
use itertools::chain;

impl<'a> Choice<'a> {
    /// The error is why its files cannot be put together.
    pub(super) fn add_program(
        &mut self,
        contestant: &mut Contestant,
        chosen: &Chosen<'a>,
    ) -> Result<(), SourceError> {
        let Chosen {
            puzzle,
            winner,
            doubts,
        } = chosen;
        let (files, code, entry) = (&self.project.files, &winner.files, winner.entry());
        let is_elsewhere = |&at: &usize| {
            self.is_for_another[at] || self.named[at].is_some_and(|named| named != *puzzle)
        };
        let (elsewhere, here): (Vec<_>, Vec<_>) = self.listed().partition(is_elsewhere);
        let assembled = self.project.assemble(code, &elsewhere)?;

        let (label, language) = (&self.handed[entry].label, files[entry].language());
        let mut program = ProgramFile::new((*puzzle).clone(), label.clone(), Some(language.into()));
        program.others = self.labels(chain(&code[1..], &assembled.data).copied());
        let is_unusable = |&&at: &&usize| {
            let (path, flaw) = (&files[at].path, &self.handed[at].flaw);
            let may_be_the_start = !doubts.is_whole && !names::is_clutter(path) && flaw.is_none();
            (names::is_other_code(path) || may_be_the_start)
                && !self.has_source(at)
                && files[at].aside.is_none()
        };
        let unusable = here.iter().filter(is_unusable);
        program.companions =
            self.labels(chain!(&doubts.rivals, &assembled.left_out, unusable).copied());
        program.companions.extend(self.leftovers_needed_by(code));
        if self.chooser.is_lone_file {
            let outline = Outline::of(&assembled.source, self.chooser.search.languages);
            (program.companions).extend(self.handed[entry].neighbours_named_in(&outline));
        }
        let mut helpers = self.project.alternatives_to(code);
        helpers.retain(|at| !is_elsewhere(at));
        program.rivals = self.labels(chain(doubts.close.clone(), helpers));
        program.guessed = matches!(winner.link, Link::Misspelt | Link::Built | Link::Shared);

        let why = match winner.link {
            Link::Named => "its path, or that of a file that it uses, names the puzzle",
            Link::Misspelt => "its path nearly names the puzzle",
            Link::Built => "a line of a build file names both",
            Link::Shared => "it uses files that are named after several puzzles",
            Link::Default => "no other puzzle can be meant",
        };
        let others = &program.others;
        tracing::debug!("{label} is the program for {puzzle}, as {why}; it uses {others:?}");
        let notes = &mut contestant.submission.notes;
        if matches!(winner.link, Link::Misspelt | Link::Built) {
            notes.push(format!("{label} is taken for {puzzle}"));
        } else if !doubts.rivals.is_empty() {
            let others = listed(self.labels(doubts.rivals.clone()));
            notes.push(format!("{label} is taken for {puzzle}, and not {others}"));
        }

        let text = |&at: &usize| (self.handed[at].label.clone(), files[at].text().to_owned());
        let texts = code.iter().map(text).collect();
        contestant.add_program(program, Code::Source(assembled.source), texts);
        self.entries.insert(puzzle, entry);
        self.used.extend(chain(code, &assembled.data));
        Ok(())
    }

    /// The folders that are too large for a program to get, and that its `code` may need.
    fn leftovers_needed_by(&self, code: &[usize]) -> impl Iterator<Item = String> {
        let has =
            |text: String| (code.iter()).any(|&at| self.project.files[at].text().contains(&text));
        let is_needed = move |name: &str| {
            names::is_dependency(name) || has(format!("{name}/")) || has(format!("{name}."))
        };
        (self.unpacked.leftovers.iter())
            .filter(move |(_, one)| !one.files.is_empty() && is_needed(&one.name))
            .map(|(label, _)| label.clone())
    }
}
