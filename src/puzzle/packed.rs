//! Puzzles that are named as a `.zip` or a `.kpp`. They are unpacked before anything is looked for.

use super::cases::{DESCRIPTIONS, PROBLEM_YAML, PUZZLE_TOML, PuzzleFiles, discover};
use super::{PuzzleError, Puzzles};
use crate::base::files::{extension, lies_in};
use crate::base::unpacked::{Packed, UnpackError, Unpacked};
use crate::record::Settings;
use itertools::Itertools;
use std::collections::btree_map::{BTreeMap, Entry};
use std::path::{Path, PathBuf};

const POLYGON_XML: &str = "problem.xml";

/// The archives that have been unpacked, by their real paths. They last as long as this does.
#[derive(Default)]
pub struct Archives(BTreeMap<PathBuf, Unpacked>);

impl Archives {
    /// The arguments, with a folder in the place of each archive. A folder with no cases stands
    /// for the packed puzzles in it, of which the contestants' `class` is none.
    pub fn unpack_all(
        &mut self,
        arguments: &[PathBuf],
        class: Option<&Path>,
    ) -> Result<Vec<PathBuf>, PuzzleError> {
        let mut folders = Vec::new();
        for argument in arguments {
            let mut named = packed_puzzles_in(argument, class);
            if named.is_empty() || has_cases(argument, class) {
                named = vec![argument.clone()];
            }
            for path in named {
                folders.push(self.unpack(&path)?);
            }
        }
        Ok(folders)
    }

    /// Where a path leads, which may name an archive or something in one.
    pub fn unpack(&mut self, path: &Path) -> Result<PathBuf, PuzzleError> {
        let Some(archive) = path.ancestors().find(|one| is_archive(one)) else {
            return Ok(path.to_owned());
        };
        let refuse = |why: UnpackError| PuzzleError::Layout(archive.to_owned(), why.to_string());
        let unpacked = match self.0.entry(archive.canonicalize().unwrap_or_default()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let packed = Packed::open(archive).map_err(refuse)?;
                if packed.has(POLYGON_XML) && !has_a_puzzle(&packed) {
                    let advice = "this is a Polygon package; convert it as docs/packages.md says";
                    return PuzzleError::at(archive, advice);
                } else if !has_a_puzzle(&packed) {
                    let advice = format!(
                        "this archive has no {PROBLEM_YAML} or {PUZZLE_TOML}; unpack it, and name its folder"
                    );
                    return PuzzleError::at(archive, advice);
                }
                new.insert(packed.unpack().map_err(refuse)?)
            }
        };
        let mut folder = unpacked.root.clone();
        folder.extend(path.strip_prefix(archive).into_iter().flatten());
        Ok(folder)
    }

    /// Fails if there is any, for a command that writes cases.
    pub fn refuse_writing(&self) -> Result<(), PuzzleError> {
        match self.0.values().next() {
            Some(one) => PuzzleError::at(
                &one.root,
                "nothing can be added to an archive; unpack it, and name its folder",
            ),
            None => Ok(()),
        }
    }
}

fn is_archive(path: &Path) -> bool {
    matches!(&*extension(path), "zip" | "kpp") && path.is_file()
}

fn has_a_puzzle(packed: &Packed) -> bool {
    DESCRIPTIONS.iter().any(|name| packed.has(name))
}

/// One that cannot be read is among them, as it would be a puzzle lost in silence.
fn packed_puzzles_in(folder: &Path, class: Option<&Path>) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let archives = entries
        .map(|entry| entry.path())
        .filter(|path| is_archive(path));
    let own = archives.filter(|path| !class.is_some_and(|class| lies_in(path, class)));
    own.filter(|path| Packed::open(path).map_or(true, |packed| has_a_puzzle(&packed)))
        .sorted()
        .collect()
}

fn has_cases(folder: &Path, class: Option<&Path>) -> bool {
    let built_in = Puzzles::built_in(&Settings::default());
    let found = discover(
        &[folder.to_owned()],
        &built_in,
        PuzzleFiles::HeededOutside(class),
    );
    !found.loose.is_empty() || found.folders.iter().any(|one| !one.cases.is_empty())
}
