//! The folders that a file describes. A `puzzle.toml` is one puzzle's, or else a lab's, and then
//! gives its keys to the puzzles below it.

use super::{Finder, grouped, refuse_nesting};
use crate::base::files::{real_folder, shown};
use crate::puzzle::cases::folder_names::{holds_all_cases, may_be_an_exercise, puzzle_folder};
use crate::puzzle::cases::{CaseFiles, PUZZLE_TOML, PuzzleFiles, PuzzleFolder, discover};
use crate::puzzle::manifest::PuzzleToml;
use crate::puzzle::own::Layers;
use crate::puzzle::{PuzzleError, kattis};
use std::collections::BTreeSet;
use std::fs::canonicalize;
use std::path::{Path, PathBuf};
use tracing::debug;

impl Finder<'_> {
    /// Looks at the whole of each folder of which the arguments name only a part.
    pub(super) fn with_all_cases(&self, mut folders: Vec<PuzzleFolder>) -> Vec<PuzzleFolder> {
        let reals = Vec::from_iter(folders.iter().map(|folder| folder.real.clone()));
        for folder in &mut folders {
            let mut others = Vec::new();
            if !folder.is_whole {
                let class = self.whole_class();
                let files = PuzzleFiles::HeededOutside(class.as_deref());
                others = discover(&[folder.path.join(".")], &self.built_in, files).folders;
                let itself = others.extract_if(.., |one| one.real == folder.real).next();
                folder.all = Some(itself.unwrap_or_default().cases);
            }
            let mut reals = reals.iter().chain(others.iter().map(|other| &other.real));
            folder.holds_puzzles =
                reals.any(|one| one.starts_with(&folder.real) && *one != folder.real);
        }
        folders
    }

    /// The outermost folder around the submissions that has no argument in it. Where one contestant
    /// is named, it has the others' files too.
    fn whole_class(&self) -> Option<PathBuf> {
        let class = self.request.class?.canonicalize().ok()?;
        let named = Vec::from_iter(self.request.arguments.iter().flat_map(canonicalize));
        let is_apart = |folder: &&Path| named.iter().all(|path| !path.starts_with(folder));
        let outermost = class.ancestors().take_while(is_apart).last();
        Some(outermost.unwrap_or(&class).to_owned())
    }

    /// The folder itself, or else the puzzles below it to which its `puzzle.toml` gives its keys.
    pub(super) fn puzzles_in(
        &mut self,
        mut lab: PuzzleFolder,
    ) -> Result<Vec<PuzzleFolder>, PuzzleError> {
        let (path, flags) = (lab.path.clone(), self.request.overrides);
        let has_toml = path.join(PUZZLE_TOML).exists() && !PuzzleFolder::is_package(&path);
        // Reading it as one puzzle reports what is wrong with the file.
        let Some(Ok(layers)) = has_toml.then(|| Layers::read(&lab, &self.request)) else {
            return Ok(vec![lab]);
        };
        let own = &layers.own().keys;
        if kattis::has_checker(&path) && !own.says_how_to_compare() && !flags.says_how_to_compare()
        {
            kattis::refuse_incomplete(&path)?;
        }
        layers.sift(&mut lab);

        let groups = layers.with_groups().map(|layer| &layer.keys);
        let is_group = |folder: &Path| groups.is_some_and(|keys| keys.has_group_for(folder));
        let fits_a_glob =
            |case: &CaseFiles| groups.is_some_and(|keys| keys.has_glob_for(case.name()));
        let folder_of = |case: &CaseFiles| puzzle_folder(case.name().as_ref(), is_group);
        let is_own = |case: &CaseFiles| folder_of(case) == *"";
        // Beside a folder such as `cases`, the pairs in other folders are somebody else's.
        let is_whole = |real: PathBuf| holds_all_cases(&real) && real.parent() == Some(&lab.real);
        if let Some(all) = &mut lab.all
            && (self.request.arguments.iter()).all(|one| real_folder(one).is_some_and(is_whole))
        {
            let named: BTreeSet<_> = lab.cases.iter().map(CaseFiles::name).collect();
            all.retain(|case| is_own(case) || fits_a_glob(case) || named.contains(case.name()));
        }
        let all = lab.all.as_ref().unwrap_or(&lab.cases);
        if all.is_empty() && lab.holds_puzzles {
            return Ok(Vec::new());
        }

        // A stray `a.out` or `input.txt` says nothing about what is a puzzle.
        let inputs = all.iter().filter(|case| case.location.input().is_some());
        let mut below = grouped(inputs, |case| folder_of(case));
        let mut own_pairs = below.remove(Path::new("")).unwrap_or_default();
        own_pairs.retain(|case| case.location.expected().is_some());
        let below: BTreeSet<_> = below.into_keys().collect();
        let anywhere = |has: fn(&PuzzleToml) -> bool| layers.any(has) || has(flags);
        let may_be_a_lab = lab.holds_puzzles || own.has_course_rules();
        let doubt = doubtful_exercise(&own_pairs, is_group).filter(|_| may_be_a_lab);
        let has_checker = anywhere(|keys| keys.checker.is_some());
        let has_built_in_name = self.built_in.called(&lab.own_name()).len() == 1;
        let reasons_to_be_one = [
            (own.name.is_some(), "a name"),
            (anywhere(PuzzleToml::has_own_inputs), "its own programs"),
            (has_checker && !lab.holds_puzzles, "a checker"),
            (has_built_in_name, "a built-in puzzle's name"),
            (all.iter().any(fits_a_glob), "a glob that fits its cases"),
            (below.is_empty(), "no folder that could be a puzzle"),
            (!own_pairs.is_empty() && doubt.is_none(), "its own pairs"),
            (!may_be_a_lab && groups.is_some(), "groups"),
            (!may_be_a_lab && below.len() == 1, "just one folder"),
        ];
        if let Some((_, reason)) = reasons_to_be_one.iter().find(|(holds, _)| *holds) {
            debug!("{} is one puzzle, as it has {reason}", shown(&path));
            return Ok(vec![lab]);
        } else if let Some(folder) = doubt {
            return Err(PuzzleError::PartOrPuzzle(path.join(folder)));
        }
        debug!("{} gives its keys to the puzzles {below:?}", shown(&path));
        self.split(lab, &below, folder_of)
    }

    /// Makes a puzzle of each folder `below` the lab. The stray files that are left become loose.
    fn split(
        &mut self,
        lab: PuzzleFolder,
        below: &BTreeSet<PathBuf>,
        folder_of: impl Fn(&CaseFiles) -> PathBuf,
    ) -> Result<Vec<PuzzleFolder>, PuzzleError> {
        refuse_nesting(&below.iter().map(|folder| lab.path.join(folder)).collect())?;
        let mut all = grouped(lab.all.into_iter().flatten(), &folder_of);
        let mut puzzles = Vec::new();
        for (folder, cases) in grouped(lab.cases, &folder_of) {
            let mut puzzle = PuzzleFolder::new(&lab.path.join(&folder), cases);
            puzzle.all = all.remove(&folder);
            for case in puzzle.lists().flatten() {
                let name = Path::new(case.name()).strip_prefix(&folder).ok();
                let name = name.filter(|_| below.contains(&folder));
                case.name_in_puzzle = name.map(|name| name.to_string_lossy().into());
            }
            match below.contains(&folder) {
                true => puzzles.push(puzzle),
                false => self.loose.extend(puzzle.cases),
            }
        }
        self.note_several(&puzzles);
        Ok(puzzles)
    }
}

/// A folder of a lab's `own` pairs, if all lie in such as `random`, which may be exercises.
fn doubtful_exercise<'a>(
    own: &[&'a CaseFiles],
    is_group: impl Fn(&Path) -> bool,
) -> Option<&'a Path> {
    let doubtful = |case: &&'a CaseFiles| {
        let folder = Path::new(case.name().split_once('/')?.0);
        (may_be_an_exercise(folder) && !is_group(folder)).then_some(folder)
    };
    let folders: Option<BTreeSet<_>> = own.iter().map(doubtful).collect();
    folders?.pop_first()
}
