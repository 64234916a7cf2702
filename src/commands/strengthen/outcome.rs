//! Writes the new cases, and says what each is for.

use super::cover::NewCase;
use super::hunt::{Fate, Lab};
use crate::base::files::{self, FileError, shown};
use crate::base::text::{counted, listed, printable_line, push_line};
use crate::commands::inputs::proposals;
use crate::commands::{Config, Console};
use crate::puzzle::cases::{CaseFiles, PairPaths, STRONG};
use crate::puzzle::{Input, Puzzle, Spec};
use crate::record::Status;
use crate::report::style::BOLD;
use crate::search::Habit;
use itertools::Itertools;
use std::path::{Path, PathBuf};

/// What the work on one puzzle has come to.
pub struct Strengthened<'a> {
    puzzle: &'a Puzzle,
    /// The folder that its new cases belong in.
    home: PathBuf,
    is_vouched: bool,
    /// What is said of the mutants as a whole.
    summary: String,
    /// Each with the names of the suspects that it is there for.
    cases: Vec<(NewCase, Vec<String>)>,
}

impl<'a> Strengthened<'a> {
    /// The cases go beside `model`.
    pub fn new(
        lab: &Lab<'a, '_>,
        spec: &Spec,
        model: Option<&CaseFiles>,
        fates: &[Fate],
        new: Vec<NewCase>,
    ) -> Self {
        let source = &lab.pool.sources[0];
        let named = |case: NewCase| {
            let names = case
                .catches
                .iter()
                .sorted()
                .map(|&one| lab.suspects.name(one))
                .collect();
            (case, names)
        };
        Self {
            puzzle: source.puzzle,
            home: model.map_or_else(
                || spec.folder_for_cases().unwrap_or_default(),
                CaseFiles::folder,
            ),
            is_vouched: source.vouches(),
            summary: summary(lab, fates),
            cases: new.into_iter().map(named).collect(),
        }
    }

    pub fn publish(&self, config: &Config, console: &dyn Console) -> anyhow::Result<Status> {
        let (id, mut text) = (&self.puzzle.id, self.summary.clone());
        let (folder, stem, verb, noun) = match self.is_vouched {
            true => (self.home.clone(), STRONG.to_owned(), "now catches", "case"),
            false => (
                proposals::folder(&config.out),
                format!("{id}-{STRONG}"),
                "would catch",
                "proposal",
            ),
        };
        if !self.is_vouched && !self.cases.is_empty() {
            proposals::create(&config.out)?;
        }
        let mut rich = Vec::new();
        for (case, suspects) in &self.cases {
            let path = self.write(&folder, &stem, &case.input)?;
            let name = shown(&path.with_extension(""));
            for suspect in suspects {
                push_line!(
                    text,
                    "  {} passed all your cases; {name} {verb} it",
                    printable_line(suspect)
                );
            }
            if let Some(Habit { breach, .. }) = case.breaks {
                push_line!(
                    text,
                    "  Unlike your cases, {name} has {breach}. Does the statement allow that?"
                );
            } else if suspects.is_empty() {
                rich.extend(path.file_stem().map(|stem| stem.display().to_string()));
            }
        }
        if !rich.is_empty() {
            push_line!(
                text,
                "  Rich and extreme inputs, for faults that no mutant has: {}",
                listed(rich)
            );
        }
        match self.cases.len() {
            0 => push_line!(text, "{BOLD}{id}: there is nothing to add{BOLD:#}"),
            count => push_line!(
                text,
                "{BOLD}{id}: wrote {} to {}{BOLD:#}",
                counted(count, noun),
                shown(&folder)
            ),
        }
        if !self.is_vouched && !self.cases.is_empty() {
            text += &proposals::advice(&self.home);
        }
        console.print(&(text + "\n"));
        let leaves_survivors =
            !self.is_vouched && self.cases.iter().any(|(_, suspects)| !suspects.is_empty());
        Ok(if leaves_survivors && config.settings.strict {
            Status::Failed
        } else {
            Status::Success
        })
    }

    /// Writes a case under the first number that no other case has, and gives its input's path.
    fn write(&self, folder: &Path, stem: &str, case: &Input) -> Result<PathBuf, FileError> {
        files::create_dir(folder)?;
        let mut number = 1;
        loop {
            let paths = PairPaths::for_puzzle(self.puzzle, folder, &format!("{stem}-{number}"));
            if paths.differing(case).is_none() {
                return paths.complete(case).map(|_| paths.input);
            }
            number += 1;
        }
    }
}

fn summary(lab: &Lab<'_, '_>, fates: &[Fate]) -> String {
    let (suspects, id) = (lab.suspects, &lab.pool.sources[0].puzzle.id);
    let (wrong, mutants): (Vec<_>, Vec<_>) =
        (0..fates.len()).partition(|&one| suspects.is_wrong(one));
    let count = |wanted: Fate| mutants.iter().filter(|&&one| fates[one] == wanted).count();
    let originals = listed(suspects.families.iter().map(|(name, _)| name));
    let mut text = format!(
        "{BOLD}{id}: your cases catch {} of {}{BOLD:#}, which are copies of {} with one slip each\n",
        count(Fate::Caught),
        counted(mutants.len(), "mutant"),
        printable_line(&originals)
    );
    if let alike @ 1.. = count(Fate::Unexposed) {
        push_line!(
            text,
            "  No new input tells {alike} of them from the original, so most of those are right too"
        );
    }
    for suspect in wrong
        .into_iter()
        .filter(|&one| fates[one] == Fate::Unexposed)
    {
        push_line!(
            text,
            "  {} still passes, as no input was found that it gets wrong",
            printable_line(&suspects.name(suspect))
        );
    }
    if let untried @ 1.. = fates.iter().filter(|&&fate| fate == Fate::Untried).count() {
        push_line!(
            text,
            "  The time ran out with {untried} still to try; --budget gives more"
        );
    }
    text
}
