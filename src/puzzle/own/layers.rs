//! The `puzzle.toml` files that hold for one folder: its own, and those above it.

use crate::base::files::{real_folder, shown};
use crate::base::unpacked;
use crate::program::Source;
use crate::puzzle::cases::folder_names::sorts_cases;
use crate::puzzle::cases::{Around, CaseFiles, PUZZLE_TOML, PuzzleFolder, SUBMISSIONS};
use crate::puzzle::cases::{exists, folders_around, own_cases};
use crate::puzzle::jury::ProgramReader;
use crate::puzzle::manifest::{Pattern, PuzzleToml};
use crate::puzzle::spec::Manifest;
use crate::puzzle::{PuzzleError, Request};
use std::path::{Path, PathBuf};

pub(super) const NAME_A_PATH: &str = "name a file or a folder, as seen from this file's folder";

/// One file. The paths in it start from its own folder.
pub struct Layer {
    pub folder: Around,
    pub file: Manifest,
    pub keys: PuzzleToml,
    /// What it hides below its folder, even where its groups are not passed down.
    pub hidden: Vec<Pattern>,
}

/// Outermost first, so that a nearer file overrides. The last is the folder's own, which is empty
/// if there is none.
pub struct Layers(Vec<Layer>);

impl Layer {
    fn read(folder: Around) -> Result<Self, PuzzleError> {
        let file = Manifest::read(folder.path.join(PUZZLE_TOML))?;
        let keys = file.parse(PuzzleToml::parse)?;
        let hidden = keys.patterns_with_hidden(true).cloned().collect();
        Ok(Self {
            folder,
            file,
            keys,
            hidden,
        })
    }

    /// Where a path leads that is written under `key`.
    pub(super) fn path_at(&self, key: &str, written: &Path) -> Result<PathBuf, PuzzleError> {
        let path = self.folder.path.join(written);
        // In double quotes, the `\t` of `src\test.py` has become a tab.
        let is_of_windows = |c: char| c == '\\' || c.is_control();
        if !path.exists() && written.to_string_lossy().contains(is_of_windows) {
            let cause = "this path has a `\\`";
            return self.file.refuse(&[key], cause, "write `/` between folders");
        }
        Ok(path)
    }

    /// Whether `path` leads to something inside its folder.
    pub(super) fn holds(&self, path: &Path) -> bool {
        let real = path.canonicalize().unwrap_or_default();
        real.starts_with(&self.folder.real) && real != self.folder.real
    }

    /// The program at the path that `key` gives.
    pub(super) fn program(
        &self,
        key: &str,
        written: &Path,
        reader: ProgramReader<'_>,
    ) -> Result<Source, PuzzleError> {
        let path = self.path_at(key, written)?;
        // All the files of a folder are handed to its program, and the puzzle may be a stranger's.
        if path.is_dir() && !self.holds(&path) {
            let cause = "a program's folder must lie inside the puzzle's";
            let fix = "move it there, or name one file";
            return self.file.refuse(&[key], cause, fix);
        }
        reader.read_jury(&path).or_else(|error| {
            let fix = match error.is_in_another_language() {
                true => "name a source file, or a folder with a `run` script",
                false => NAME_A_PATH,
            };
            self.file
                .refuse(&[key], &format!("cannot use the {key}: {error}"), fix)
        })
    }
}

/// As `folders_around`. Above an unpacked archive lie the folders that are above the archive.
fn folders_above(folder: &PuzzleFolder) -> Vec<Around> {
    let mut around = folders_around(&folder.path);
    if let Some((root, archive)) = unpacked::origin(&folder.real) {
        around.retain(|one| one.real.starts_with(&root));
        let inside = around
            .last()
            .map(|top| top.below.clone())
            .unwrap_or_default();
        let name = Path::new(archive.file_stem().unwrap_or_default());
        for mut outside in folders_around(archive.parent().unwrap_or(&archive)) {
            outside.below.extend(name.iter().chain(&inside));
            around.push(outside);
        }
    }
    around
}

impl Layers {
    pub fn read(folder: &PuzzleFolder, request: &Request<'_>) -> Result<Self, PuzzleError> {
        let class = request.class.and_then(real_folder);
        let mut layers = Vec::new();
        for above in folders_above(folder).into_iter().rev() {
            let file = above.path.join(PUZZLE_TOML);
            if above.real == folder.real || !exists(&file) {
                continue;
            }
            let mut named = request.arguments.iter().filter_map(|one| real_folder(one));
            if class.as_ref() == Some(&above.real) && !named.any(|one| above.real.starts_with(one))
            {
                let advice = "this file lies among the submissions, and would set the rules for \
                              the cases below it; remove it or, if it is yours, name its folder \
                              as the cases";
                return PuzzleError::at(&file, advice);
            }
            let mut layer = Layer::read(above)?;
            let is_part = |folder: &Path| sorts_cases(folder) || layer.keys.has_group_for(folder);
            if (layer.keys.programs().next().is_some() || !layer.keys.groups.is_empty())
                && own_cases(&layer.folder.real, layer.keys.interactor.is_some(), is_part)
                    .next()
                    .is_some()
            {
                tracing::debug!(
                    "{} keeps its programs and groups for its own cases",
                    shown(&file)
                );
                layer.keys = layer.keys.only_settings();
            }
            layers.push(layer);
        }
        let (path, real, below) = (folder.path.clone(), folder.real.clone(), PathBuf::new());
        layers.push(Layer::read(Around { path, real, below })?);
        Ok(Self(layers))
    }

    /// Outermost first.
    pub(super) fn iter(&self) -> std::slice::Iter<'_, Layer> {
        self.0.iter()
    }

    pub fn own(&self) -> &Layer {
        &self.0[self.0.len() - 1]
    }

    pub fn any(&self, test: impl Fn(&PuzzleToml) -> bool) -> bool {
        self.iter().any(|layer| test(&layer.keys))
    }

    /// The nearest file that has groups.
    pub fn with_groups(&self) -> Option<&Layer> {
        self.iter().rfind(|layer| !layer.keys.groups.is_empty())
    }

    /// Takes out what only looks like a case: a program's files, and included ones.
    pub fn sift(&self, folder: &mut PuzzleFolder) {
        let programs = self.own().keys.programs().map(|(_, path)| path);
        let programs = Vec::from_iter(programs.chain([Path::new(SUBMISSIONS)]));
        let included = self.iter().flat_map(|layer| {
            let paths = layer.keys.include.0.iter();
            paths.flat_map(|path| layer.folder.real.join(path).canonicalize())
        });
        let included = Vec::from_iter(included);
        let is_case = |case: &CaseFiles| {
            let folder = Path::new(case.name()).parent().unwrap_or(Path::new(""));
            let lone_file = case.location.lone_file().map(Path::canonicalize);
            let real = lone_file.and_then(Result::ok).unwrap_or_default();
            !programs.iter().any(|path| folder.starts_with(path))
                && !included.iter().any(|path| real.starts_with(path))
        };
        folder.lists().for_each(|cases| cases.retain(is_case));
    }
}
