//! The `puzzle.toml` files that hold for one folder: its own, and those above it.

use super::folder_names::sorts_cases;
use super::{BadPuzzle, Manifest, Request};
use crate::base::files::real_folder;
use crate::puzzle::cases::{
    CaseFiles, PUZZLE_TOML, PuzzleFolder, SUBMISSIONS, folders_around, own_pairs,
};
use crate::puzzle::manifest::{LimitsTable, Pattern, PuzzleToml};
use std::path::{Path, PathBuf};

/// One file. The paths in it start from its own folder.
pub struct Layer {
    pub folder: PathBuf,
    pub real: PathBuf,
    pub manifest: Manifest,
    pub keys: PuzzleToml,
    /// The way down from its folder to the puzzle's.
    pub below: PathBuf,
    /// What it hides below its folder, even where its groups are not passed down.
    pub hidden: Vec<Pattern>,
}

/// Outermost first, so that a nearer file overrides. The last is the folder's own, which is empty
/// if there is none.
pub struct Layers(Vec<Layer>);

impl Layer {
    fn read(folder: PathBuf, real: PathBuf, below: PathBuf) -> Result<Self, BadPuzzle> {
        let manifest = Manifest::read_if_there(folder.join(PUZZLE_TOML))?;
        let keys = manifest.parse(PuzzleToml::parse)?;
        Ok(Self {
            folder,
            real,
            manifest,
            below,
            hidden: keys.patterns_with_hidden(true),
            keys,
        })
    }

    /// Whether its folder is a puzzle itself, whose programs and groups are for its own cases.
    fn has_own_pairs(&self) -> bool {
        let is_part = |folder: &Path| sorts_cases(folder) || self.keys.has_group_for(folder);
        own_pairs(&self.real, is_part).next().is_some()
    }

    /// Where a path leads that is written under `key`.
    pub fn path_at(&self, key: &str, written: &Path) -> Result<PathBuf, BadPuzzle> {
        let path = self.folder.join(written);
        // In double quotes, the `\t` of `src\test.py` has become a tab.
        let is_of_windows = |c: char| c == '\\' || c.is_control();
        if !path.exists() && written.to_string_lossy().contains(is_of_windows) {
            return Err(self.manifest.error(
                &[key],
                "this path has a `\\`",
                "write `/` between folders",
            ));
        }
        Ok(path)
    }

    /// The paths of its solution, checker, validator and generator.
    pub fn programs(&self) -> impl Iterator<Item = &PathBuf> {
        let keys = &self.keys;
        let named = [
            &keys.solution,
            &keys.checker,
            &keys.validator,
            &keys.generator,
        ];
        named.into_iter().flatten()
    }
}

impl Layers {
    /// Reads those of `folder`.
    pub fn read(folder: &PuzzleFolder, request: &Request<'_>) -> Result<Self, BadPuzzle> {
        let class = request.class.and_then(real_folder);
        let is_named = |real: &Path| {
            let mut named = request
                .arguments
                .iter()
                .filter_map(|path| real_folder(path));
            named.any(|argument| real.starts_with(argument))
        };
        let mut layers = Vec::new();
        for above in folders_around(&folder.path).into_iter().rev() {
            let file = above.path.join(PUZZLE_TOML);
            if above.real == folder.real || file.symlink_metadata().is_err() {
                continue;
            }
            if class.as_ref() == Some(&above.real) && !is_named(&above.real) {
                let message = "this file lies among the submissions, and would set the rules for \
                               the cases below it; remove it or, if it is yours, name its folder \
                               as the cases";
                return Err(BadPuzzle::of(&file, message));
            }
            let mut layer = Layer::read(above.path, above.real, above.below)?;
            if layer.keys.has_programs_or_groups() && layer.has_own_pairs() {
                layer.keys = layer.keys.only_settings();
            }
            layers.push(layer);
        }
        layers.push(Layer::read(
            folder.path.clone(),
            folder.real.clone(),
            PathBuf::new(),
        )?);
        Ok(Self(layers))
    }

    /// Outermost first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Layer> {
        self.0.iter()
    }

    /// The folder's own file.
    pub fn own(&self) -> &Layer {
        &self.0[self.0.len() - 1]
    }

    /// Whether any of the files has such keys.
    pub fn any(&self, test: impl Fn(&PuzzleToml) -> bool) -> bool {
        self.iter().any(|layer| test(&layer.keys))
    }

    /// The nearest file that has groups.
    pub fn with_groups(&self) -> Option<&Layer> {
        self.iter().rfind(|layer| !layer.keys.groups.is_empty())
    }

    /// Each limit from the nearest file that has it.
    pub fn limits(&self) -> LimitsTable {
        let nearer = |outer: LimitsTable, layer: &Layer| layer.keys.limits.or(&outer);
        self.iter().fold(LimitsTable::default(), nearer)
    }

    /// Takes out of `cases` what only looks like one: the files of a program, and included files.
    pub fn sift(&self, cases: &mut Vec<CaseFiles>) {
        let is_in_a_program = |case: &CaseFiles| {
            let folder = Path::new(case.name()).parent().unwrap_or(Path::new(""));
            folder.starts_with(SUBMISSIONS)
                || self.own().programs().any(|path| folder.starts_with(path))
        };
        let mut included = Vec::new();
        for layer in self.iter() {
            let paths = layer.keys.include.0.iter();
            included.extend(paths.filter_map(|path| layer.real.join(path).canonicalize().ok()));
        }
        let is_included = |case: &CaseFiles| {
            let real = case
                .location
                .lone_file()
                .and_then(|file| file.canonicalize().ok());
            real.is_some_and(|real| included.iter().any(|path| real.starts_with(path)))
        };
        cases.retain(|case| !is_in_a_program(case) && !is_included(case));
    }
}
