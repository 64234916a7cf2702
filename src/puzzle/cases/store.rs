//! Adds cases to a folder without overwriting or repeating any.

use super::{Case, PuzzleFiles, discover, exists};
use crate::base::digest::Digest;
use crate::base::files::{self, FileError, MAX_CASE, Staged};
use crate::puzzle::{Input, InputForm, Puzzle, Puzzles};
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
    /// The expected file is written even if it would be empty.
    needs_both: bool,
}

impl PairPaths {
    /// The files `STEM.in` and `STEM.out` in `folder`.
    pub fn new(folder: &Path, stem: &str) -> Self {
        let [input, expected] = ["in", "out"].map(|end| folder.join(format!("{stem}.{end}")));
        Self {
            input,
            expected,
            needs_both: true,
        }
    }

    /// As `new`, with the extension that the puzzle's expected files have.
    pub fn for_puzzle(puzzle: &Puzzle, folder: &Path, stem: &str) -> Self {
        let mut paths = Self::new(folder, stem);
        paths.expected.set_extension(puzzle.answer_extension());
        paths.needs_both = puzzle.needs_expected_files();
        paths
    }

    pub fn is_taken(&self) -> bool {
        exists(&self.input) || exists(&self.expected)
    }

    /// The first of the two that exists, and holds something other than its part of `case`.
    pub fn differing(&self, case: &Input) -> Option<&Path> {
        let differs = |&(path, text): &(&Path, &str)| {
            exists(path) && !files::read(path, MAX_CASE).is_ok_and(|held| held == text.as_bytes())
        };
        Some(self.parts(case).find(differs)?.0)
    }

    /// Writes whichever of the two is missing. Returns whether any was.
    pub fn complete(&self, case: &Input) -> Result<bool, FileError> {
        match self.parts(case).find(|(path, _)| !exists(path)) {
            None => return Ok(false),
            Some((path, text)) if self.is_taken() => Staged::text(path, text)?.create()?,
            Some(_) => self.write(case)?,
        }
        Ok(true)
    }

    fn parts<'e>(&self, case: &'e Input) -> impl Iterator<Item = (&Path, &'e str)> {
        let parts = [
            (&*self.input, &*case.text),
            (&self.expected, case.expected()),
        ];
        parts
            .into_iter()
            .take(1 + usize::from(self.has_expected(case)))
    }

    fn has_expected(&self, case: &Input) -> bool {
        self.needs_both || !case.expected().is_empty()
    }

    /// Writes both files or neither. Fails if either exists.
    pub fn write(&self, case: &Input) -> Result<(), FileError> {
        let input = Staged::text(&self.input, &case.text)?;
        if !self.has_expected(case) {
            return input.create();
        }
        let expected = Staged::text(&self.expected, case.expected())?;
        input.create()?;
        let undo = |_: &FileError| drop(std::fs::remove_file(&self.input));
        expected.create().inspect_err(undo)
    }
}

/// What must end the name of a case with this input.
pub fn suffix_for(puzzle: &Puzzle, input: &str) -> &'static str {
    match puzzle.needs_house_rule(input) {
        true => HOUSE_RULE_SUFFIX,
        false => "",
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
        // Reading a case for any other puzzle would run that puzzle's programs.
        let built_in = Puzzles::built_in(&Settings::default());
        let cases = discover(&[root.to_owned()], &built_in, PuzzleFiles::Ignored).loose;
        let none = PuzzleId::NONE;
        let digest = |files| {
            let read = |id| {
                Case::load(files, &built_in, id, InputForm::Canonical)?
                    .input
                    .ok()
            };

            Some(Digest::of([read(None).or_else(|| read(Some(&none)))?.text]))
        };
        Ok(Self {
            root: root.to_owned(),
            puzzles,
            ids: cases.iter().map(|case| case.id.to_string()).collect(),
            inputs: cases.iter().filter_map(digest).collect(),
        })
    }

    /// Returns the path of the new input file, or `None` if the folder already has this input.
    pub fn add(
        &mut self,
        puzzle: &Puzzle,
        stem: &str,
        case: &Input,
    ) -> Result<Option<PathBuf>, FileError> {
        if !self.inputs.insert(Digest::of([&case.text])) {
            return Ok(None);
        }
        let (wanted, suffix) = (self.id_for(puzzle, stem), suffix_for(puzzle, &case.text));
        let ids = files::numbered(&wanted).map(|id| id + suffix);
        let mut free = ids.filter(|id| !self.ids.contains(id));
        let paths = |id: &str| PairPaths::for_puzzle(puzzle, &self.root, id);
        let paths = paths(&free.find(|id| !paths(id).is_taken()).unwrap_or_default());
        paths.write(case)?;
        Ok(Some(paths.input))
    }

    /// An id from which the case's puzzle can be told. A folder that is sorted by puzzle stays so.
    fn id_for(&self, Puzzle { id, .. }: &Puzzle, stem: &str) -> String {
        let has_folder = |puzzle: &Puzzle| self.root.join(puzzle.id.as_str()).is_dir();
        let folder = self.root.file_name().unwrap_or_default().to_string_lossy();
        match self.puzzles.named_in(&folder) {
            _ if self.puzzles.named().iter().any(has_folder) => format!("{id}/{stem}"),
            Some(named) if named.id == *id => stem.to_owned(),
            _ => format!("{id}-{stem}"),
        }
    }
}
