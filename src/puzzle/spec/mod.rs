//! From folders and flags to puzzles: `puzzle.toml`, Kattis packages, and plain folders of cases.
//!
//! [`survey`] reads what there is, and runs none of a puzzle's programs. [`Assembler`] then builds the programs.

#[path = "build.rs"]
mod assemble;
#[path = "../own/course_rules.rs"]
mod course;
#[path = "../kattis/domjudge.rs"]
mod domjudge;
mod examples;
#[path = "../find/plain.rs"]
mod excerpt;
#[path = "request.rs"]
mod flags;
#[path = "../cases/folder_names.rs"]
mod folder_names;
#[path = "../load/found.rs"]
pub mod found;
#[path = "../own/groups.rs"]
mod groups;
#[path = "../find/hidden.rs"]
mod hidden;
#[path = "../find/described.rs"]
mod homes;
#[path = "../kattis/mod.rs"]
mod kattis;
#[path = "../kattis/data.rs"]
mod kattis_data;
#[path = "../kattis/groups.rs"]
mod kattis_groups;
#[path = "../own/layers.rs"]
mod layers;
#[path = "../listing.rs"]
pub mod listing;
#[path = "../own/mod.rs"]
mod own;
#[path = "../find/mod.rs"]
mod survey;
#[path = "../load/unclear.rs"]
mod unclear;

pub use assemble::{Assembler, Purpose};
pub use examples::{ExampleProgram, Examples};
pub use kattis_data::{SelfTest, SelfTestKind};
pub use survey::{Request, Survey, survey};

use crate::base::compare::{Comparison, Tolerance};
use crate::base::files::{self, FileError, shown};
use crate::base::text::{Diagnostic, decode};
use crate::program::build::Source;
use crate::puzzle::cases::{CaseFiles, Misnamed};
use crate::puzzle::manifest::{Document, Edition, LimitsTable, MAX_MANIFEST, Protocol, Timing};
use crate::puzzle::{CaseOptions, SourceRules};
use crate::record::{Group, PuzzleId};
use rustc_hash::FxHashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// All that its files and the flags say of one puzzle.
pub struct Definition {
    pub id: PuzzleId,
    /// The name of its folder.
    pub folder_name: String,
    pub root: Option<PathBuf>,
    /// The built-in puzzle that it adds to.
    pub built_in: Option<PuzzleId>,
    pub limits: LimitsTable,
    /// It is a package to which nobody gave a time limit.
    pub needs_time_limit: bool,
    judging: Judging,
    protocol: Protocol,
    checker_points: f64,
    /// The first that can be built is used.
    solutions: Vec<Source>,
    /// They were named as that, and are not merely its accepted examples.
    names_its_solution: bool,
    validators: Vec<Source>,
    generator: Option<Source>,
    groups: Vec<Group>,
    source_rules: SourceRules,
    pub package: Option<Package>,
    pub examples: Examples,
    /// All of its cases, where the arguments name only some. Its examples need them.
    pub all_cases: Option<Vec<CaseFiles>>,
    /// What is doubtful about it.
    pub warnings: Vec<String>,
    /// Why it cannot be used. Then it is only a name.
    pub error: Option<BadPuzzle>,
}

/// How outputs are judged.
enum Judging {
    /// As the run's settings say.
    Usual,
    Mode(Comparison),
    Within(Tolerance),
    /// By Kattis's default validator, with each case's flags.
    KattisDefault,
    Checkers(Vec<Source>),
}

/// What only a Kattis package has.
pub struct Package {
    pub edition: Edition,
    pub is_scoring: bool,
    pub timing: Timing,
    pub self_tests: Vec<SelfTest>,
    pub has_sample: bool,
    /// One of its input validators is in a language that cannot be run here.
    pub has_foreign_validator: bool,
    validator_limits: LimitsTable,
    /// For an input that is none of its cases.
    options: Arc<CaseOptions>,
}

/// What is wrong with a puzzle's files: where, and how to mend it.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadPuzzle(pub String);

impl BadPuzzle {
    /// A fault of a whole file or folder. `message` ends with the fix.
    fn of(path: &Path, message: impl std::fmt::Display) -> Self {
        Self(format!("{}: {message}", shown(path)))
    }
}

impl From<FileError> for BadPuzzle {
    fn from(error: FileError) -> Self {
        Self(error.to_string())
    }
}

impl From<Misnamed> for BadPuzzle {
    fn from(error: Misnamed) -> Self {
        Self(error.to_string())
    }
}

impl Definition {
    /// A puzzle of which nothing is known but its name.
    fn plain(folder_name: &str, root: Option<&Path>) -> Self {
        Self {
            id: PuzzleId::from_name(folder_name),
            folder_name: folder_name.to_owned(),
            root: root.map(Path::to_owned),
            built_in: None,
            limits: LimitsTable::default(),
            needs_time_limit: false,
            judging: Judging::Usual,
            protocol: Protocol::default(),
            checker_points: 1.0,
            solutions: Vec::new(),
            names_its_solution: false,
            validators: Vec::new(),
            generator: None,
            groups: Group::all_alike(),
            source_rules: SourceRules::default(),
            package: None,
            examples: Examples::default(),
            all_cases: None,
            warnings: Vec::new(),
            error: None,
        }
    }

    /// Notes it if `chosen` are only some of `all` the cases. A stray `a.out` is none.
    fn note_if_partial(&mut self, chosen: &[CaseFiles], all: Option<Vec<CaseFiles>>) {
        let Some(mut all) = all else { return };
        let names: FxHashSet<_> = chosen.iter().map(CaseFiles::name).collect();
        let is_left_out =
            |case: &CaseFiles| case.location.expected().is_some() && !names.contains(case.name());
        if all.iter().any(is_left_out) {
            all.iter_mut().for_each(|case| case.named = None);
            self.all_cases = Some(all);
        }
    }

    /// Whether groups can give points, which they cannot for only some of the cases.
    fn can_weigh(&mut self) -> bool {
        if self.all_cases.is_some() {
            let warning = "only some of its cases are named, so its groups' points are left out";
            self.warnings.push(warning.to_owned());
        }
        self.all_cases.is_none()
    }

    fn checkers(&self) -> &[Source] {
        match &self.judging {
            Judging::Checkers(checkers) => checkers,
            _ => &[],
        }
    }

    /// Its checkers, solutions, validators and generator.
    pub fn programs(&self) -> impl Iterator<Item = &Source> {
        let listed = [self.checkers(), &self.solutions, &self.validators];
        listed.into_iter().flatten().chain(&self.generator)
    }
}

/// A TOML or YAML file, which can say where an error is.
struct Manifest {
    path: PathBuf,
    document: Document,
}

impl Manifest {
    fn read(path: PathBuf) -> Result<Self, BadPuzzle> {
        let bytes = files::read(&path, MAX_MANIFEST)?;
        let mut manifest = Self {
            path,
            document: Document::default(),
        };
        let decoded = decode(&bytes).map_err(|error| manifest.fault(&error))?;
        manifest.document = Document(decoded.text.into_owned());
        Ok(manifest)
    }

    /// A file that is not there reads as an empty one.
    fn read_if_there(path: PathBuf) -> Result<Self, BadPuzzle> {
        if path.symlink_metadata().is_ok() {
            return Self::read(path);
        }
        let document = Document::default();
        Ok(Self { path, document })
    }

    fn parse<T>(
        &self,
        parser: impl FnOnce(&Document) -> Result<T, Diagnostic>,
    ) -> Result<T, BadPuzzle> {
        parser(&self.document).map_err(|error| self.fault(&error))
    }

    /// An error at the last of `keys`.
    fn error(&self, keys: &[&str], message: impl AsRef<str>, fix: impl AsRef<str>) -> BadPuzzle {
        self.fault(&self.document.error(keys, message, fix))
    }

    fn fault(&self, error: &Diagnostic) -> BadPuzzle {
        BadPuzzle(error.describe(&shown(&self.path)))
    }
}
