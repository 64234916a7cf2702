//! Who handed in what. Every file ends up in a program, or is named with a reason.
//!
//! `listing` finds the files, `class` tells whose they are, `unpack` opens each hand-in's archives,
//! and `choose` finds its programs. `discover` takes those steps, and gives a [`Roster`].

mod by_folder;
mod choose;
mod class;
mod discover;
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

use crate::program::Languages;
use crate::puzzle::Puzzles;
use crate::puzzle::cases::CaseFiles;
use crate::record::PuzzleId;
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

/// The puzzles that programs are sought for.
pub struct Wanted<'a> {
    /// All that a name could point to.
    pub puzzles: &'a Puzzles,
    /// The value of `--puzzle`.
    pub forced: Option<&'a PuzzleId>,
    /// The puzzles that there are inputs for.
    pub ids: Vec<&'a PuzzleId>,
}
