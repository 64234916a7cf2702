//! Finds the cases that the arguments name, and gives each an id.

use super::folders::{Homes, Landmarks, PuzzleFolder};
use super::layout::LAYOUTS;
use super::pair::{Partners, pair};
use super::walk::{Located, slashed};
use super::{CaseFiles, Location, Misnamed};
use crate::base::files::{real_folder, shown};
use crate::base::text::listed;
use crate::puzzle::Puzzles;
use crate::record::PuzzleId;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Why there is nothing to grade.
#[derive(Debug, thiserror::Error)]
pub enum NoCases {
    #[error(
        "no cases in {0}. These layouts were looked for, at any depth:\n{LAYOUTS}\n\
         `tilejudge generate` writes a first set."
    )]
    Anywhere(String),
    #[error("none of the cases is for {0}")]
    ForPuzzle(PuzzleId),
}

impl NoCases {
    /// The error for arguments of which none has a case.
    pub fn among(arguments: &[PathBuf]) -> Self {
        let described = arguments.iter().map(|path| {
            let remark = if path.exists() { "" } else { " (not found)" };
            format!("{}{remark}", shown(path))
        });
        Self::Anywhere(listed(described))
    }
}

/// Whether `puzzle.toml` and `problem.yaml` count for anything.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PuzzleFiles<'a> {
    /// Except in the contestants' folder, if that lies below an argument. It has no cases either.
    Heeded {
        class: Option<&'a Path>,
    },
    Ignored,
}

/// What the arguments hold.
pub struct Discovery {
    /// In natural order of id. There are none unless some argument has a case.
    pub cases: Vec<CaseFiles>,
    pub folders: Vec<PuzzleFolder>,
    /// The files at, below and above the arguments that were meant to describe a puzzle.
    pub misnamed: Vec<Misnamed>,
}

/// Every case at or below the arguments. `puzzles` are those that a path can name.
pub fn discover(arguments: &[PathBuf], puzzles: &Puzzles, files: PuzzleFiles<'_>) -> Discovery {
    let mut folders = Vec::new();
    let mut misnamed = Vec::new();
    let mut looked_around = FxHashSet::default();
    let is_one_of_several = arguments.len() > 1;
    let mut partners = Partners::default();
    let mut cases = Vec::new();
    // An argument without cases is reported as a broken case, so that the others are still graded.
    let mut barren = Vec::new();
    for argument in arguments {
        let mut landmarks = Landmarks::default();
        let (base, mut found) = match std::fs::metadata(argument) {
            Ok(metadata) if metadata.is_dir() => (
                argument.as_path(),
                pair(argument, usize::MAX, &mut landmarks),
            ),
            Ok(_) => {
                let (base, case) = partners.case_of(argument);
                (base, vec![case])
            }
            Err(error) => {
                let reason = format!("cannot read {}: {error}", shown(argument));
                barren.push(CaseFiles::broken(&slashed(argument), reason));
                continue;
            }
        };
        if found.is_empty() && is_one_of_several {
            let reason = NoCases::Anywhere(shown(argument)).to_string();
            barren.push(CaseFiles::broken(&slashed(argument), reason));
        }
        let mut homes = Homes::default();
        if let PuzzleFiles::Heeded { class } = files {
            if let Some(class) = class {
                landmarks.distrust(base, class);
            }
            found.retain(|case| !landmarks.is_foreign(&case.id));
            misnamed.extend(landmarks.misnamed_below(base));
            if looked_around.insert(base) {
                misnamed.extend(Misnamed::around(base));
            }
            homes = landmarks.into_homes(base, puzzles, &mut folders);
        }
        let folder = slashed(base);
        let folder = folder.trim_start_matches("./").trim_end_matches('/');
        let named_by_folder = puzzles.named_in_path(folder);
        let prefix =
            Some(folder).filter(|folder| is_one_of_several && !matches!(*folder, "" | "."));
        let start: Arc<Path> = prefix.map_or(base, |_| Path::new("")).into();
        cases.par_extend(found.into_par_iter().map(|Located { id, location }| {
            let named = puzzles.named_in_path(&id).or(named_by_folder);
            CaseFiles {
                place: homes.place(&id, &location),
                id: full_id(id, prefix, base),
                named: named.map(|puzzle| puzzle.id.clone()),
                base: start.clone(),
                location,
                hidden: false,
            }
        }));
    }
    if !cases.is_empty() {
        cases.append(&mut barren);
    }
    cases.par_sort_unstable_by(|left, right| natural_order(&left.id, &right.id));
    cases.dedup_by(|second, first| {
        let same_id = second.id == first.id;
        if same_id && second.location.input() != first.location.input() {
            first.location = Location::clash(first.location.input(), second.location.input());
        }
        same_id
    });
    Discovery {
        cases,
        folders,
        misnamed,
    }
}

/// A case's id in the run. `id` is empty when the folder `base` is itself the case.
fn full_id(id: String, prefix: Option<&str>, base: &Path) -> Arc<str> {
    match prefix {
        Some(prefix) if id.is_empty() => prefix.into(),
        Some(prefix) => format!("{prefix}/{id}").into(),
        None if id.is_empty() => folder_name(base).as_deref().unwrap_or("case").into(),
        None => id.into(),
    }
}

/// A folder's own name, even if it was given as `.`.
pub fn folder_name(folder: &Path) -> Option<String> {
    let real = real_folder(folder)?;
    Some(slashed(Path::new(real.file_name()?)).into_owned())
}

fn natural_order(left: &str, right: &str) -> std::cmp::Ordering {
    // Ids share long starts. Skipping those, up to any number that is under way, is most of the
    // work.
    let alike = left
        .bytes()
        .zip(right.bytes())
        .take_while(|(left, right)| left == right)
        .count();
    let from = left.as_bytes()[..alike]
        .iter()
        .rposition(|byte| byte.is_ascii() && !byte.is_ascii_digit())
        .unwrap_or(0);
    alphanumeric_sort::compare_str(&left[from..], &right[from..]).then_with(|| left.cmp(right))
}
