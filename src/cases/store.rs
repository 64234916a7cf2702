//! Adds cases to a folder without overwriting or repeating any.

use super::{Case, Input, discover};
use crate::digest::Digest;
use crate::files::{self, FileError, Staged};
use crate::games::{HOUSE_RULE_SUFFIX, Problem, Puzzle};
use rustc_hash::FxHashSet;
use std::path::{Path, PathBuf};

pub fn pair_paths(folder: &Path, stem: &str) -> [PathBuf; 2] {
    ["in", "out"].map(|extension| folder.join(format!("{stem}.{extension}")))
}

/// Writes both files or neither. Fails if either exists.
pub fn write_pair(
    [input_path, output_path]: &[PathBuf; 2],
    input: &str,
    output: &str,
) -> Result<(), FileError> {
    let (input, output) = (
        Staged::text(input_path, input)?,
        Staged::text(output_path, output)?,
    );
    input.create()?;
    output
        .create()
        .inspect_err(|_| drop(std::fs::remove_file(input_path)))
}

pub struct Store {
    root: PathBuf,
    ids: FxHashSet<String>,
    inputs: FxHashSet<Digest>,
}

impl Store {
    pub fn open(root: &Path) -> Result<Self, FileError> {
        files::create_dir(root)?;
        let cases = discover(&[root.to_owned()]).unwrap_or_default();
        let digest = |files| match Case::load(files, None)?.input {
            Ok(Input::Solved(problem)) => Some(Digest::of([problem.input()])),
            _ => None,
        };
        let inputs = cases.iter().filter_map(digest).collect();
        Ok(Self {
            root: root.to_owned(),
            ids: cases.iter().map(|case| case.id.to_string()).collect(),
            inputs,
        })
    }

    /// The path of the new input file, or `None` if the folder already has this input.
    pub fn add(
        &mut self,
        puzzle: Puzzle,
        stem: &str,
        problem: &dyn Problem,
    ) -> Result<Option<PathBuf>, FileError> {
        let input = problem.input();
        if !self.inputs.insert(Digest::of([&input])) {
            return Ok(None);
        }
        // A folder that is sorted by puzzle stays so.
        let is_sorted = Puzzle::ALL
            .iter()
            .any(|puzzle| self.root.join(puzzle.name()).is_dir());
        let stem = match self
            .root
            .file_name()
            .and_then(|name| Puzzle::named_in(name.to_str()?))
        {
            _ if is_sorted => format!("{puzzle}/{stem}"),
            Some(named) if named == puzzle => stem.to_owned(),
            _ => format!("{puzzle}-{stem}"),
        };
        let is_free = |stem: &String| {
            !self.ids.contains(stem)
                && pair_paths(&self.root, stem)
                    .iter()
                    .all(|path| path.symlink_metadata().is_err())
        };
        let suffix = if problem.needs_house_rule() {
            HOUSE_RULE_SUFFIX
        } else {
            ""
        };
        let paths = pair_paths(
            &self.root,
            &files::numbered(&stem)
                .map(|stem| stem + suffix)
                .find(is_free)
                .unwrap_or_default(),
        );
        write_pair(&paths, &input, &problem.output())?;
        let [input_path, _] = paths;
        Ok(Some(input_path))
    }
}
