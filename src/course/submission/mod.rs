//! Who handed in what. Every file ends up in a program, or is named with a reason.
//!
//! `listing` finds the files, `class` tells whose they are, `unpack` opens each hand-in's archives,
//! and `choose` finds its programs. [`Search::roster`] takes those steps.

mod by_folder;
mod choose;
mod class;
mod hand_in;
mod listing;
mod names;
mod private;
mod puzzle_names;
mod reason;
mod roster;
mod slips;
mod unpack;

pub use roster::{Program, Roster};

use crate::base::archive::is_archive;
use crate::base::files::{FileError, as_text, real_folder, shown};
use crate::program::Languages;
use crate::puzzle::Puzzles;
use crate::puzzle::cases::CaseFiles;
use crate::record::PuzzleId;
use choose::Chooser;
use class::is_puzzle_name;
use hand_in::HandIn;
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use tracing::debug;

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

/// The puzzles that programs are sought for.
pub struct Wanted<'a> {
    /// All that a name could point to.
    pub puzzles: &'a Puzzles,
    /// The value of `--puzzle`.
    pub forced: Option<&'a PuzzleId>,
    /// The puzzles that there are inputs for.
    pub ids: Vec<&'a PuzzleId>,
}

impl Search<'_> {
    /// Everyone's programs.
    pub fn roster(&self) -> Result<Roster, FileError> {
        let (root, is_folder) = (self.root, self.root.is_dir());
        let is_packed = root.is_file() && is_archive(root);
        let is_lone_file = !is_folder && !is_packed;
        let chooser = Chooser::new(self, is_lone_file);
        let files = match is_packed && !self.is_single {
            true => listing::of_archive(root)?,
            false => listing::of_path(root, self.out)?,
        };
        let as_one_persons = || {
            let real = real_folder(root).unwrap_or_else(|| root.to_owned());
            let top = as_text(real.file_name().unwrap_or_default().as_ref());
            chooser.choose(&HandIn::of_all(files.clone(), &top, is_folder))
        };
        let only = |contestant| {
            debug!("all of {} is one contestant's work", shown(root));
            Ok(Roster {
                is_single: true,
                ..Roster::of([contestant])
            })
        };
        if self.is_single || is_lone_file {
            return only(as_one_persons());
        }

        let mut warnings = Vec::new();
        let hand_ins = self.hand_ins(&files, is_packed, &mut warnings);
        let parts = Vec::from_iter(hand_ins.iter().filter(|one| self.is_part_of_a_project(one)));
        if let Some(name) = parts.first().map(|part| &part.submission.name) {
            debug!("{name:?} may be no person's name, so all is first read as one project");
            let contestant = as_one_persons();
            let programs = &contestant.submission.programs;
            let starts_in_a_part = |file: &str| {
                let mut files = parts.iter().flat_map(|part| &part.files);
                files.any(|own| file.starts_with(&own.label))
            };
            let is_one_project = !programs.is_empty()
                && !contestant.has_spare_code
                && programs.iter().all(|one| starts_in_a_part(&one.file));
            if is_one_project || parts.len() == hand_ins.len() {
                return only(contestant);
            }
            warnings.push(format!(
                "{name} is taken for a contestant; if all of this is one person's, pass --single"
            ));
        }
        let hand_ins = hand_ins.par_iter().with_max_len(1);
        let roster = Roster::of(hand_ins.map(|one| chooser.choose(one)).collect::<Vec<_>>());
        Ok(Roster { warnings, ..roster })
    }

    /// Whether what would be a contestant's name is rather that of a file or a folder of a project.
    fn is_part_of_a_project(&self, hand_in: &HandIn) -> bool {
        let name = &*hand_in.submission.name;
        hand_in.submission.lms.is_none()
            && (is_puzzle_name(name, self.wanted.puzzles)
                || names::is_general(name)
                || names::is_source_folder(name))
    }
}
