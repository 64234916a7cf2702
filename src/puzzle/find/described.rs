//! Which folders are puzzles.
//!
//! A folder of pairs is one. A folder such as `sample` only sorts the cases of the folder above.

use super::folder_names::{holds_all_cases, sorts_cases};
use super::layers::Layers;
use super::unclear::{
    refuse_doubtful_exercise, refuse_lost_checker, refuse_nesting, refuse_package,
};
use super::{BadPuzzle, Request};
use crate::base::files::{real_folder, shown};
use crate::base::text::listed;
use crate::puzzle::cases::{
    Case, CaseFiles, Location, PUZZLE_TOML, Place, PuzzleFiles, PuzzleFolder, discover,
};
use crate::puzzle::{InputForm, Puzzles};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// The folder that commands read by default.
const DEFAULT_FOLDER: &str = "cases";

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

/// The nearest folder above the case at `path` that does not merely sort cases. All that lies below
/// a group's folder is sorted by it.
fn puzzle_folder(path: &Path, is_group: impl Fn(&Path) -> bool) -> &Path {
    let groups = path.ancestors().skip(1).filter(|folder| is_group(folder));
    let mut above = groups.last().unwrap_or(path).ancestors().skip(1);
    let found = above.find(|folder| !sorts_cases(folder));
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
    let class = whole_class(request);
    let mut homes = Vec::new();
    for folder in folders {
        let is_inside = |real: &PathBuf| real.starts_with(&folder.real) && *real != folder.real;
        let mut holds_puzzles = reals.iter().any(is_inside);
        let all = (!folder.is_whole).then(|| {
            let files = PuzzleFiles::Heeded {
                class: class.as_deref(),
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

/// The outermost folder around the submissions that has no argument in it. Where one contestant is
/// named, it has the others' files too.
fn whole_class(request: &Request<'_>) -> Option<PathBuf> {
    let class = request.class?.canonicalize().ok()?;
    let named = request.arguments.iter();
    let named: Vec<_> = named.filter_map(|path| path.canonicalize().ok()).collect();
    let is_apart = |folder: &&Path| named.iter().all(|path| !path.starts_with(folder));
    let outermost = class.ancestors().take_while(is_apart).last();
    Some(outermost.unwrap_or(&class).to_owned())
}

impl Home {
    /// Itself, or else the puzzles below it to which its `puzzle.toml` only gives settings. The
    /// stray files that then belong to none go to `loose`.
    pub fn into_puzzles(
        mut self,
        request: &Request<'_>,
        built_in: &Puzzles,
        loose: &mut Vec<CaseFiles>,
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
        refuse_lost_checker(path, &layers, request)?;

        let groups = layers.with_groups().map(|layer| &layer.keys);
        let mut globs = Vec::new();
        for (name, group) in groups.into_iter().flat_map(|keys| &keys.groups) {
            if group.has_globs() {
                globs.extend(group.patterns(name).unwrap_or_default());
            }
        }
        let fits_a_glob = |case: &CaseFiles| globs.iter().any(|glob| glob.fits(case.name()));
        let is_group = |folder: &Path| groups.is_some_and(|keys| keys.has_group_for(folder));
        let folder_of =
            |case: &CaseFiles| puzzle_folder(Path::new(case.name()), is_group).to_owned();
        let is_own = |case: &CaseFiles| folder_of(case).as_os_str().is_empty();
        // Beside a folder such as `cases`, the pairs in other folders are somebody else's.
        let is_whole = |argument: &PathBuf| {
            let real = real_folder(argument).unwrap_or_default();
            holds_all_cases(&real) && real.parent() == Some(&self.folder.real)
        };
        if let Some(all) = &mut self.all
            && request.arguments.iter().all(is_whole)
        {
            let named: BTreeSet<_> = self.cases.iter().map(CaseFiles::name).collect();
            all.retain(|case| is_own(case) || fits_a_glob(case) || named.contains(case.name()));
        }
        let all = self.all.as_ref().unwrap_or(&self.cases);
        if all.is_empty() && self.holds_puzzles {
            return Ok(Vec::new());
        }

        // A stray `a.out` or `input.txt` says nothing about what is a puzzle.
        let counts = |case: &&CaseFiles| match is_own(case) {
            true => case.location.expected().is_some(),
            false => case.location.input().is_some(),
        };
        let mut below: BTreeSet<_> = all.iter().filter(counts).map(folder_of).collect();
        let has_own_pairs = below.remove(Path::new(""));
        let has_checker =
            layers.any(|keys| keys.checker.is_some()) || request.flags.checker.is_some();
        let is_said_to_be_one = layers.own().keys.name.is_some()
            || layers.any(|keys| keys.has_own_inputs())
            || request.flags.has_own_inputs()
            || (has_checker && !self.holds_puzzles)
            || built_in.called(&self.folder.name()).len() == 1
            || all.iter().any(fits_a_glob);
        if is_said_to_be_one || below.is_empty() {
            return Ok(vec![self]);
        }
        let may_be_a_lab = self.holds_puzzles || layers.own().keys.has_course_rules();
        if has_own_pairs {
            if may_be_a_lab {
                let own = all.iter().filter(counts).filter(|case| is_own(case));
                refuse_doubtful_exercise(path, own, is_group)?;
            }
            return Ok(vec![self]);
        }
        if !may_be_a_lab && (groups.is_some() || below.len() == 1) {
            return Ok(vec![self]);
        }
        refuse_nesting(&below.iter().map(|folder| path.join(folder)).collect())?;

        let mut parts: BTreeMap<PathBuf, Self> = BTreeMap::new();
        for mut case in self.cases {
            let folder = folder_of(&case);
            if !below.contains(&folder) {
                case.place = None;
                loose.push(case);
                continue;
            }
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

    fn of_pairs(path: &Path) -> Self {
        Self {
            folder: PuzzleFolder::new(path, true),
            cases: Vec::new(),
            all: None,
            holds_puzzles: false,
        }
    }

    /// The name of the puzzle's folder, however its path was typed.
    pub fn name(&self) -> String {
        let PuzzleFolder { path, real, .. } = &self.folder;
        if PuzzleFolder::is_at(path) || (path.file_name().is_some() && !sorts_cases(path)) {
            return self.folder.name();
        }
        let named = real.ancestors().find(|folder| !sorts_cases(folder));
        let name = named.and_then(Path::file_name);
        name.map_or_else(|| self.folder.name(), |name| name.to_string_lossy().into())
    }

    /// `cases`, if the arguments name only that folder of the puzzle, or what is in it. The folder
    /// above is then just where the user works, and may be another on each machine.
    pub fn default_name(&self, arguments: &[PathBuf]) -> Option<&'static str> {
        let mut above = self.folder.real.ancestors();
        let top = above.find(|folder| !sorts_cases(folder))?;
        let is_in_it = |argument: &PathBuf| {
            let real = argument.canonicalize().unwrap_or_default();
            let below = real.strip_prefix(top);
            below.is_ok_and(|below| below.iter().any(|name| name == DEFAULT_FOLDER))
        };
        arguments.iter().all(is_in_it).then_some(DEFAULT_FOLDER)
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
        for folder in self.0.iter().flat_map(|folder| folder.ancestors()) {
            refuse_package(folder)?;
        }
        refuse_nesting(&self.0)?;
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
