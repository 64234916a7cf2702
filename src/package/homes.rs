//! Which folders are puzzles.
//!
//! A folder of pairs is one. A folder such as `sample` only sorts the cases of the folder above.

use super::layers::Layers;
use super::{BadPuzzle, Request};
use crate::cases::{
    Case, CaseFiles, Location, PROBLEM_YAML, PUZZLE_TOML, Place, PuzzleFiles, PuzzleFolder,
    discover,
};
use crate::files::{real_folder, shown};
use crate::puzzle::{InputForm, Puzzles};
use crate::text::{listed, name_key};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// The names of folders that sort one puzzle's cases. Each may have a plural, or a number.
const CASE_FOLDERS: &str = "case data exam example hidden private public sample secret test testcase \
                            testdata testset visible basic easy medium hard small big large edge \
                            corner random extra generated batch group subtask";

/// How many of a folder's cases are read to tell whether they are a built-in puzzle's.
const MAX_LOOKED_AT: usize = 16;

/// A puzzle's folder and its cases.
pub struct Home {
    pub folder: PuzzleFolder,
    /// Those that the arguments name.
    pub cases: Vec<CaseFiles>,
    /// All of them, if the arguments may name only some.
    pub all: Option<Vec<CaseFiles>>,
    /// The folders of other puzzles lie in it.
    holds_puzzles: bool,
}

/// Whether a folder's name says that it is no puzzle.
pub fn sorts_cases(folder: &Path) -> bool {
    let key = name_key(&folder.file_name().unwrap_or_default().to_string_lossy());
    let word = key.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_it = |name| word == name || word.strip_suffix('s') == Some(name);
    CASE_FOLDERS.split_whitespace().any(is_it)
}

/// The nearest folder above the case at `path` that does not merely sort cases.
fn puzzle_folder(path: &Path, is_group: impl Fn(&Path) -> bool) -> &Path {
    let mut above = path.ancestors().skip(1);
    let found = above.find(|folder| !sorts_cases(folder) && !is_group(folder));
    found.unwrap_or(Path::new(""))
}

/// Each of `folders` with its cases, and the cases that lie in none.
pub fn gather(
    cases: Vec<CaseFiles>,
    folders: Vec<PuzzleFolder>,
    request: &Request<'_>,
    built_in: &Puzzles,
) -> (Vec<Home>, Vec<CaseFiles>) {
    if folders.is_empty() {
        return (Vec::new(), cases);
    }
    let reals: Vec<_> = folders.iter().map(|folder| folder.real.clone()).collect();
    let mut homes = Vec::new();
    for folder in folders {
        let is_inside = |real: &PathBuf| real.starts_with(&folder.real) && *real != folder.real;
        let mut holds_puzzles = reals.iter().any(is_inside);
        let all = (!folder.is_whole).then(|| {
            let files = PuzzleFiles::Heeded {
                class: request.class,
            };
            let mut whole = discover(&[folder.path.join(".")], built_in, files);
            holds_puzzles |= whole.folders.iter().any(|other| is_inside(&other.real));
            let is_own = |place: &Place| whole.folders[place.folder].real == folder.real;
            whole
                .cases
                .retain(|case| case.place.as_deref().is_some_and(is_own));
            whole.cases
        });
        homes.push(Home {
            folder,
            cases: Vec::new(),
            all,
            holds_puzzles,
        });
    }
    let mut loose = Vec::new();
    for case in cases {
        match &case.place {
            Some(place) => homes[place.folder].cases.push(case),
            None => loose.push(case),
        }
    }
    (homes, loose)
}

impl Home {
    /// Itself, or else the puzzles below it to which its `puzzle.toml` only gives settings.
    pub fn into_puzzles(
        mut self,
        request: &Request<'_>,
        notes: &mut Vec<String>,
    ) -> Result<Vec<Self>, BadPuzzle> {
        let path = &self.folder.path;
        let has_toml = path.join(PUZZLE_TOML).exists() && !PuzzleFolder::is_package(path);
        // Reading it as one puzzle reports what is wrong with the file.
        let Some(Ok(layers)) = has_toml.then(|| Layers::read(&self.folder, request)) else {
            return Ok(vec![self]);
        };
        layers.sift(&mut self.cases);
        self.all.iter_mut().for_each(|all| layers.sift(all));
        let all = self.all.as_ref().unwrap_or(&self.cases);
        if all.is_empty() && self.holds_puzzles {
            return Ok(Vec::new());
        }

        let groups = layers.with_groups().map(|layer| &layer.keys.groups);
        let mut globs = Vec::new();
        for (name, group) in groups
            .into_iter()
            .flatten()
            .filter(|(_, group)| group.has_globs())
        {
            globs.extend(group.patterns(name).unwrap_or_default());
        }
        let is_group = |folder: &Path| {
            let name = folder.file_name().unwrap_or_default().to_string_lossy();
            groups.is_some_and(|groups| groups.contains_key(&*name))
        };
        let folder_of =
            |case: &CaseFiles| puzzle_folder(Path::new(case.name()), is_group).to_owned();
        let below: BTreeSet<_> = all.iter().map(folder_of).collect();
        let is_one = layers.own().keys.name.is_some()
            || layers.any(|keys| keys.has_own_inputs())
            || request.flags.has_own_inputs()
            || all
                .iter()
                .any(|case| globs.iter().any(|glob| glob.fits(case.name())))
            || below.contains(Path::new(""))
            || (below.len() < 2 && !self.holds_puzzles);
        if is_one {
            return Ok(vec![self]);
        }
        refuse_nesting(&below.iter().map(|folder| path.join(folder)).collect())?;

        let mut parts: BTreeMap<PathBuf, Self> = BTreeMap::new();
        for mut case in self.cases {
            let folder = folder_of(&case);
            case.place = Some(place_in(&folder, Path::new(case.name())));
            let new = || Self::of_pairs(&path.join(&folder));
            parts
                .entry(folder.clone())
                .or_insert_with(new)
                .cases
                .push(case);
        }
        for mut case in self.all.into_iter().flatten() {
            let folder = folder_of(&case);
            if let Some(part) = parts.get_mut(&folder) {
                case.place = Some(place_in(&folder, Path::new(case.name())));
                part.all.get_or_insert_default().push(case);
            }
        }
        notes.extend(note_on_several(
            parts.keys().map(|folder| path.join(folder)),
        ));
        Ok(parts.into_values().collect())
    }

    /// Where single files are named, takes the cases that lie beside them for the whole puzzle.
    pub fn look_beside_files(&mut self, request: &Request<'_>, built_in: &Puzzles) {
        if !request.arguments.iter().all(|argument| argument.is_file()) {
            return;
        }
        let inputs = self.cases.iter().filter_map(|case| case.location.input());
        let folders: BTreeSet<_> = inputs.filter_map(Path::parent).collect();
        let listed = folders
            .into_iter()
            .flat_map(std::fs::read_dir)
            .flatten()
            .flatten();
        let files: Vec<_> = listed
            .map(|entry| entry.path())
            .filter(|path| path.is_file())
            .collect();
        let mut all = discover(&files, built_in, PuzzleFiles::Ignored).cases;
        all.retain(|case| case.location.expected().is_some());
        for case in &mut all {
            case.place = Some(place_in(&self.folder.path, &case.base.join(&*case.id)));
        }
        self.all = Some(all);
    }

    fn of_pairs(path: &Path) -> Self {
        Self {
            folder: PuzzleFolder::new(path, true),
            cases: Vec::new(),
            all: None,
            holds_puzzles: false,
        }
    }
}

/// Cases that no file describes, by the folders that are their puzzles.
pub struct PlainFolders(BTreeSet<PathBuf>);

impl PlainFolders {
    /// Those of `loose`. A stray pair beside a built-in puzzle's cases or above another puzzle's
    /// folder makes none, and so stays a case error.
    pub fn among(loose: &[CaseFiles], homes: &[Home], built_in: &Puzzles) -> Self {
        let mut by_folder: BTreeMap<PathBuf, Vec<&CaseFiles>> = BTreeMap::new();
        for case in loose.iter().filter(|case| case.location.input().is_some()) {
            by_folder
                .entry(Self::folder_of(case))
                .or_default()
                .push(case);
        }
        let mut taken: Vec<_> = homes.iter().map(|home| home.folder.real.clone()).collect();
        let is_named = |_: &PathBuf, cases: &mut Vec<&CaseFiles>| {
            cases.iter().any(|case| case.named.is_some())
        };
        taken.extend(
            by_folder
                .extract_if(.., is_named)
                .filter_map(|(folder, _)| real_folder(&folder)),
        );
        let mut looked_at = by_folder
            .values()
            .flat_map(|cases| cases.iter().take(MAX_LOOKED_AT));
        if looked_at.any(|case| is_built_in(case, built_in)) {
            return Self(BTreeSet::new());
        }
        let has_pair =
            |cases: &[&CaseFiles]| cases.iter().any(|case| case.location.expected().is_some());
        let is_alone = by_folder.len() == 1 && taken.is_empty();
        by_folder.retain(|folder, cases| {
            let real = real_folder(folder).unwrap_or_default();
            (is_alone || has_pair(cases)) && !taken.iter().any(|other| other.starts_with(&real))
        });
        Self(by_folder.into_keys().collect())
    }

    /// Whether there are two or more, and none lies in another.
    pub fn are_several(&self) -> bool {
        self.0.len() > 1 && refuse_nesting(&self.0).is_ok()
    }

    /// Takes their cases out of `loose`.
    pub fn into_homes(
        self,
        loose: &mut Vec<CaseFiles>,
        notes: &mut Vec<String>,
    ) -> Result<Vec<Home>, BadPuzzle> {
        refuse_nesting(&self.0)?;
        self.0
            .iter()
            .try_for_each(|folder| refuse_package(folder))?;
        let mut homes: BTreeMap<PathBuf, Home> = BTreeMap::new();
        // An argument that cannot be read, or has no case, is no part of any puzzle.
        let is_placed = |case: &mut CaseFiles| {
            let is_in_argument =
                !case.base.as_os_str().is_empty() || !matches!(case.location, Location::Broken(_));
            is_in_argument && self.0.contains(&Self::folder_of(case))
        };
        for mut case in loose.extract_if(.., is_placed) {
            let folder = Self::folder_of(&case);
            // `cases` itself is the puzzle's folder where no other is typed.
            let root = match folder.file_name() {
                Some(_) => folder.clone(),
                None => case.base.to_path_buf(),
            };
            case.place = Some(place_in(&root, &case.base.join(&*case.id)));
            homes
                .entry(folder)
                .or_insert_with(|| Home::of_pairs(&root))
                .cases
                .push(case);
        }
        notes.extend(note_on_several(self.0.into_iter()));
        Ok(homes.into_values().collect())
    }

    fn folder_of(case: &CaseFiles) -> PathBuf {
        puzzle_folder(&case.base.join(&*case.id), |_| false).to_owned()
    }
}

/// The place of the case at `path` in the puzzle at `folder`.
fn place_in(folder: &Path, path: &Path) -> Box<Place> {
    let [folder, path] = [folder, path].map(|path| path.strip_prefix(".").unwrap_or(path));
    let name = path.strip_prefix(folder).unwrap_or(path);
    Box::new(Place {
        folder: 0,
        name: name.to_string_lossy().into_owned(),
        options: None,
    })
}

/// Whether a built-in puzzle can solve the case, or else both of its files look like one's.
fn is_built_in(files: &CaseFiles, built_in: &Puzzles) -> bool {
    let case = Case::load(files, built_in, None, InputForm::AsWritten);
    let Some(Case {
        puzzle: Some(puzzle),
        input,
        answer,
        ..
    }) = case
    else {
        return false;
    };
    let answer = answer.and_then(Result::ok).zip(puzzle.statement.as_ref());
    input.is_ok()
        || answer.is_some_and(|(answer, statement)| statement.resembles_output(&answer.text))
}

/// Fails if one folder of pairs lies in another. It may be a puzzle, or a part of one.
fn refuse_nesting(folders: &BTreeSet<PathBuf>) -> Result<(), BadPuzzle> {
    let mut neighbours = folders.iter().zip(folders.iter().skip(1));
    let Some((outer, inner)) = neighbours.find(|(outer, inner)| inner.starts_with(outer)) else {
        return Ok(());
    };
    let outer = match outer.as_os_str().is_empty() {
        true => inner.iter().next().map_or(Path::new("."), Path::new),
        false => outer,
    };
    Err(BadPuzzle(format!(
        "cannot tell whether {inner} is a puzzle of its own, as there are more cases around it. \
         If all are one puzzle's, add an empty file {}. If not, give each puzzle its own folder, \
         side by side",
        shown(&outer.join(PUZZLE_TOML)),
        inner = shown(inner),
    )))
}

/// Fails for a package that lacks its `problem.yaml`. As plain pairs it would lose its checker.
fn refuse_package(folder: &Path) -> Result<(), BadPuzzle> {
    let parts = [
        "output_validators",
        "output_validator",
        "problem_statement",
        ".timelimit",
    ];
    if folder.join("data/secret").is_dir() && parts.iter().any(|part| folder.join(part).exists()) {
        let message =
            "this looks like a Kattis package, but the file is missing; add it, even if empty";
        return Err(BadPuzzle::of(&folder.join(PROBLEM_YAML), message));
    }
    Ok(())
}

/// Says how to undo it where only their names make several puzzles of some folders.
fn note_on_several(folders: impl ExactSizeIterator<Item = PathBuf>) -> Option<String> {
    let count = folders.len();
    (count > 1).then(|| {
        format!(
            "{count} folders are a puzzle each: {}. If they are one, give it a `name` in a \
             {PUZZLE_TOML} above them",
            listed(folders.map(|folder| shown(&folder)))
        )
    })
}
