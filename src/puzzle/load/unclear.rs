//! Refuses the layouts of folders that could be read in two ways.

use super::folder_names::may_be_an_exercise;
use super::layers::Layers;
use super::{BadPuzzle, Request};
use crate::base::files::shown;
use crate::puzzle::cases::{CaseFiles, PROBLEM_YAML, PUZZLE_TOML};
use crate::puzzle::manifest::PuzzleToml;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// Where a Kattis package has its checker.
const PACKAGE_CHECKERS: [&str; 2] = ["output_validators", "output_validator"];

/// Fails if one folder of pairs lies in another. It may be a puzzle, or a part of one.
pub fn refuse_nesting(folders: &BTreeSet<PathBuf>) -> Result<(), BadPuzzle> {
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

/// Fails if a lab's `own` pairs all lie in folders such as `random`, which may be exercises.
pub fn refuse_doubtful_exercise<'a>(
    lab: &Path,
    own: impl Iterator<Item = &'a CaseFiles>,
    is_group: impl Fn(&Path) -> bool,
) -> Result<(), BadPuzzle> {
    let doubtful = |case: &'a CaseFiles| {
        let folder = Path::new(case.name().split_once('/')?.0);
        (may_be_an_exercise(folder) && !is_group(folder)).then(|| lab.join(folder))
    };
    let folders: Option<BTreeSet<_>> = own.map(doubtful).collect();
    let Some(folder) = folders.and_then(|mut folders| folders.pop_first()) else {
        return Ok(());
    };
    Err(BadPuzzle(format!(
        "cannot tell whether {} is a puzzle of its own. If it is, add an empty file {}. If all the \
         cases are one puzzle's, give it a `name` in {}",
        shown(&folder),
        shown(&folder.join(PUZZLE_TOML)),
        shown(&lab.join(PUZZLE_TOML)),
    )))
}

/// Fails for a package with a checker, whose `puzzle.toml` does not say how to judge in its place.
pub fn refuse_lost_checker(
    folder: &Path,
    layers: &Layers,
    request: &Request<'_>,
) -> Result<(), BadPuzzle> {
    let judges = |keys: &PuzzleToml| {
        keys.checker.is_some() || keys.tolerance.is_some() || keys.compare.is_some()
    };
    let has_checker = PACKAGE_CHECKERS
        .iter()
        .any(|name| folder.join(name).exists());
    match has_checker && !judges(&layers.own().keys) && !judges(request.flags) {
        true => refuse_package(folder),
        false => Ok(()),
    }
}

/// Fails for a package that lacks its `problem.yaml`. As plain pairs it would lose its checker.
pub fn refuse_package(folder: &Path) -> Result<(), BadPuzzle> {
    let has = |part: &&str| folder.join(part).exists();
    let mut parts = PACKAGE_CHECKERS
        .iter()
        .chain(&["problem_statement", ".timelimit"]);
    if ["data/secret", "data/sample"].iter().any(has) && parts.any(has) {
        let message =
            "this looks like a Kattis package, but the file is missing; add it, even if empty";
        return Err(BadPuzzle::of(&folder.join(PROBLEM_YAML), message));
    }
    Ok(())
}
