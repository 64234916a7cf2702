//! From the value of `--submissions` to a roster.

use super::by_folder::neighbours_named;
use super::choose::{Choice, Chooser};
use super::class::{Class, is_puzzle_name};
use super::entries::{self, Entry};
use super::hand_in::HandIn;
use super::{Roster, Wanted, names};
use crate::base::archive::is_archive;
use crate::base::files::{FileError, failed};
use crate::program::build::Languages;
use crate::program::build::syntax::Outline;
use crate::puzzle::cases::{CaseFiles, Location};
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// Where and how programs are sought.
pub struct Search<'a> {
    /// A source file, a folder or an archive.
    pub root: &'a Path,
    /// The reports' folder, which may lie in `root`.
    pub out: &'a Path,
    /// All of `root` is one contestant's.
    pub is_single: bool,
    /// The path below `root` of the file at which that contestant's program starts, if it is known.
    pub entry: Option<&'a Path>,
    /// The real paths of what no program may read, and the cases, whose answers none may read either.
    pub private: &'a [PathBuf],
    pub cases: &'a [CaseFiles],
    /// The user ids on the teacher's Canvas gradebook, if there is one.
    pub canvas_ids: &'a BTreeSet<String>,
    pub languages: &'a Languages,
    pub wanted: &'a Wanted<'a>,
}

impl Search<'_> {
    /// Everyone's programs.
    pub fn roster(&self) -> Result<Roster, FileError> {
        let Self { root, wanted, .. } = *self;
        let only_one = match wanted.ids[..] {
            [only] => Some(only),
            _ => None,
        };
        let named_by_root = wanted.puzzles.named_in_path(&root.to_string_lossy());
        let chooser = Chooser {
            languages: self.languages,
            wanted,
            default: wanted
                .forced
                .or(named_by_root.map(|puzzle| &puzzle.id))
                .or(only_one),
            entry: self.entry,
            private: self.private_files(),
        };

        let is_folder = root.metadata().map_err(failed("read", root))?.is_dir();
        let is_packed = !is_folder && is_archive(root);
        let own = |entries: &[Entry], top: &Path| {
            let top = top.file_name().unwrap_or_default();
            let mut hand_in = HandIn::of_all(entries, top, is_folder);
            hand_in.is_lone_file = !is_folder && !is_packed;
            chooser.choose(&hand_in)
        };
        if !is_folder && (!is_packed || self.is_single) {
            let mut choice = own(&[Entry::of_file(root)], root);
            let programs = choice.submission.programs.iter_mut().zip(&choice.programs);
            for (file, source) in
                programs.filter_map(|(file, one)| Some((file, one.code.source()?)))
            {
                file.companions.extend(neighbours_named(
                    &Outline::of(source, self.languages),
                    &source.path,
                ));
            }
            return Ok(Roster::of_one(choice));
        }
        let (entries, top) = match is_folder {
            true => (
                entries::of_folder(root, self.out)?,
                root.canonicalize().map_err(failed("read", root))?,
            ),
            false => (entries::of_archive(root)?, root.to_owned()),
        };
        if self.is_single {
            return Ok(Roster::of_one(own(&entries, &top)));
        }
        let mut class = Class::sort(&entries, is_packed, wanted.puzzles, self.canvas_ids);
        let own_names = class
            .hand_ins
            .iter()
            .filter(|one| self.is_part_of_a_project(one));
        let own_names: Vec<_> = own_names.collect();
        // A lone `main.py` or `src` in a folder has always named its contestant.
        let is_plain = |one: &HandIn| {
            is_folder && !is_puzzle_name(one.submission.name.as_ref().as_ref(), wanted.puzzles)
        };
        if !own_names.is_empty() && !matches!(&class.hand_ins[..], [only] if is_plain(only)) {
            let choice = own(&entries, &top);
            let starts_in_project = |file: &str| {
                let mut files = own_names.iter().flat_map(|one| &one.files);
                files.any(|own| file.starts_with(&own.label))
            };
            let programs = &choice.submission.programs;
            let is_one_project = !programs.is_empty()
                && !choice.has_spare_code
                && programs
                    .iter()
                    .all(|program| starts_in_project(&program.file));
            if is_one_project || own_names.len() == class.hand_ins.len() {
                return Ok(Roster::of_one(choice));
            }
            let name = &own_names[0].submission.name;
            class.warnings.push(format!(
                "{name} is taken for a contestant; if all of this is one person's, pass --single"
            ));
        }

        let mut roster = Roster {
            warnings: class.warnings,
            ..Roster::default()
        };
        let hand_ins = class.hand_ins.par_iter().with_max_len(1);
        for choice in hand_ins.map(|one| chooser.choose(one)).collect::<Vec<_>>() {
            roster.add_choice(choice);
        }
        Ok(roster)
    }

    /// What lies in `root` and is no contestant's, as where a student grades their own folder.
    fn private_files(&self) -> BTreeSet<PathBuf> {
        let root = self.root.canonicalize().unwrap_or_default();
        let entry = root.join(self.entry.unwrap_or(Path::new("")));
        let answers = self.cases.iter().filter_map(|case| match &case.location {
            Location::Files { expected, .. } if root.is_dir() => {
                expected.as_ref()?.canonicalize().ok()
            }
            _ => None,
        });
        let all = self.private.iter().cloned().chain(answers);
        all.filter(|path| path.starts_with(&root) && ![&root, &entry].contains(&path))
            .collect()
    }

    /// Whether what would be a contestant's name is rather that of a file or a folder of a project.
    fn is_part_of_a_project(&self, hand_in: &HandIn) -> bool {
        let name = &*hand_in.submission.name;
        hand_in.submission.lms.is_none()
            && (is_puzzle_name(name.as_ref(), self.wanted.puzzles)
                || names::is_general(name)
                || names::is_source_folder(name))
    }
}

impl Roster {
    fn of_one(choice: Choice) -> Self {
        let mut roster = Self {
            is_single: true,
            ..Self::default()
        };
        roster.add_choice(choice);
        roster
    }

    fn add_choice(&mut self, choice: Choice) {
        self.submissions.push(choice.submission);
        self.programs.extend(choice.programs);
        self.unmatched.programs.extend(choice.unmatched);
    }
}
