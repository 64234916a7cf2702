//! Adds cases to a folder without overwriting or repeating any.

use super::{Case, PuzzleFiles, discover};
use crate::base::digest::Digest;
use crate::base::files::{self, FileError, MAX_CASE, Staged};
use crate::puzzle::{Example, InputForm, Puzzle, Puzzles};
use crate::record::{PuzzleId, Settings};
use crate::search::CaseMaker;
use rustc_hash::FxHashSet;
use std::path::{Path, PathBuf};

/// Ends the name of a case whose answer depends on a rule that the statement leaves open.
pub const HOUSE_RULE_SUFFIX: &str = "-house-rule";

/// The two files of a case that tilejudge writes.
pub struct PairPaths {
    pub input: PathBuf,
    pub expected: PathBuf,
}

impl PairPaths {
    /// The files `STEM.in` and `STEM.out` in `folder`.
    pub fn new(folder: &Path, stem: &str) -> Self {
        Self {
            input: folder.join(format!("{stem}.in")),
            expected: folder.join(format!("{stem}.out")),
        }
    }

    /// As `new`, with the extension that the puzzle's expected files have.
    pub fn for_puzzle(puzzle: &Puzzle, folder: &Path, stem: &str) -> Self {
        Self {
            expected: folder.join(format!("{stem}.{}", puzzle.answer_extension())),
            ..Self::new(folder, stem)
        }
    }

    /// Whether either exists.
    pub fn is_taken(&self) -> bool {
        exists(&self.input) || exists(&self.expected)
    }

    /// The first of the two that exists, and holds something other than its part of `example`.
    pub fn differing(&self, example: &Example) -> Option<&Path> {
        let holds = |path, text: &str| {
            files::read(path, MAX_CASE).is_ok_and(|bytes| bytes == text.as_bytes())
        };
        let mut parts = self.parts(example).into_iter();
        let (path, _) = parts.find(|(path, text)| exists(path) && !holds(path, text))?;
        Some(path)
    }

    /// Writes whichever of the two is missing. Returns whether any was.
    pub fn complete(&self, example: &Example) -> Result<bool, FileError> {
        if !self.is_taken() {
            return self.write(example).map(|()| true);
        }
        let missing = self
            .parts(example)
            .into_iter()
            .find(|(path, _)| !exists(path));
        let Some((path, text)) = missing else {
            return Ok(false);
        };
        Staged::text(path, text)?.create().map(|()| true)
    }

    fn parts<'e>(&self, example: &'e Example) -> [(&Path, &'e str); 2] {
        [
            (&self.input, &example.input),
            (&self.expected, &example.output),
        ]
    }

    /// Writes both files or neither. Fails if either exists.
    pub fn write(&self, example: &Example) -> Result<(), FileError> {
        let input = Staged::text(&self.input, &example.input)?;
        let expected = Staged::text(&self.expected, &example.output)?;
        input.create()?;
        expected
            .create()
            .inspect_err(|_| drop(std::fs::remove_file(&self.input)))
    }
}

fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// What must end the name of a case with this input.
pub fn suffix_for(puzzle: &Puzzle, input: &str) -> &'static str {
    if puzzle.needs_house_rule(input) {
        HOUSE_RULE_SUFFIX
    } else {
        ""
    }
}

/// A folder of cases that is being added to.
pub struct Store<'a> {
    root: PathBuf,
    puzzles: &'a Puzzles,
    ids: FxHashSet<String>,
    inputs: FxHashSet<Digest>,
}

impl<'a> Store<'a> {
    /// Reads the cases that the folder has, and makes it if need be.
    pub fn open(root: &Path, puzzles: &'a Puzzles) -> Result<Self, FileError> {
        files::create_dir(root)?;
        let mut store = Self {
            root: root.to_owned(),
            puzzles,
            ids: FxHashSet::default(),
            inputs: FxHashSet::default(),
        };
        // Reading a case for any other puzzle would run that puzzle's programs.
        let built_in = Puzzles::built_in(&Settings::default());
        for files in discover(&[root.to_owned()], &built_in, PuzzleFiles::Ignored).cases {
            store.ids.insert(files.id.to_string());
            let read = |forced: Option<&PuzzleId>| {
                Case::load(&files, &built_in, forced, InputForm::Canonical)?
                    .input
                    .ok()
            };
            if let Some(input) = read(None).or_else(|| read(Some(&PuzzleId::NONE))) {
                store.inputs.insert(Digest::of([input.text]));
            }
        }
        Ok(store)
    }

    /// Returns the path of the new input file, or `None` if the folder already has this input.
    pub fn add(
        &mut self,
        puzzle: &Puzzle,
        stem: &str,
        example: &Example,
    ) -> Result<Option<PathBuf>, FileError> {
        if !self.inputs.insert(Digest::of([&example.input])) {
            return Ok(None);
        }
        let suffix = suffix_for(puzzle, &example.input);
        let is_free = |id: &String| {
            !self.ids.contains(id) && !PairPaths::for_puzzle(puzzle, &self.root, id).is_taken()
        };
        let wanted = self.id_for(puzzle, stem);
        let id = files::numbered(&wanted).map(|id| id + suffix).find(is_free);
        let paths = PairPaths::for_puzzle(puzzle, &self.root, &id.unwrap_or_default());
        paths.write(example)?;
        Ok(Some(paths.input))
    }

    /// An id from which the case's puzzle can be told. A folder that is sorted by puzzle stays so.
    fn id_for(&self, puzzle: &Puzzle, stem: &str) -> String {
        let id = &puzzle.id;
        if self
            .puzzles
            .named()
            .iter()
            .any(|puzzle| self.root.join(puzzle.id.as_str()).is_dir())
        {
            return format!("{id}/{stem}");
        }
        let folder = self.root.file_name().unwrap_or_default().to_string_lossy();
        match self.puzzles.named_in(&folder) {
            Some(named) if named.id == *id => stem.to_owned(),
            _ => format!("{id}-{stem}"),
        }
    }
}
