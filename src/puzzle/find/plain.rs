//! The puzzles that no file describes: plain folders of pairs, and those that the flags make.

use super::{Finder, grouped, refuse_nesting};
use crate::base::files::{real_folder, shown};
use crate::puzzle::cases::folder_names::{holds_all_cases, puzzle_folder, sorts_cases};
use crate::puzzle::cases::{Case, CaseFiles, Location, PuzzleFolder};
use crate::puzzle::cases::{folders_around, name_at_or_above, own_cases};
use crate::puzzle::{InputForm, PuzzleError, Spec, kattis};
use crate::record::PuzzleId;
use std::collections::BTreeSet;
use std::mem::take;
use std::path::{Path, PathBuf};
use tracing::debug;

/// The folder that commands read by default.
const DEFAULT_FOLDER: &str = "cases";
/// How many of a folder's cases are read to tell whether they are a built-in puzzle's.
const MAX_LOOKED_AT: usize = 16;

impl Finder<'_> {
    /// Makes puzzles of the loose cases, unless `--puzzle` names a folder for them. `named` is its
    /// value if that is a built-in puzzle or `none`.
    pub(super) fn add_undescribed(
        &mut self,
        named: Option<&PuzzleId>,
        names_a_folder: bool,
    ) -> Result<(), PuzzleError> {
        let (request, described) = (self.request, self.specs.len());
        let flags = request.overrides;
        // To solve or to generate takes a program, and one that a flag names makes one puzzle.
        let takes_pairs = request.needs_only_pairs() && flags.programs().next().is_none();
        if takes_pairs && named.is_none() && !names_a_folder && !request.by_folder {
            let folders = self.plain_folders();
            let are_several = folders.len() > 1 && refuse_nesting(&folders).is_ok();
            if flags.tolerance.is_none() || (are_several && request.choice.is_none()) {
                self.add_plain(&folders)?;
            }
        }
        if self.has_contestants() {
            hide_by_folder(&mut self.loose);
        }
        if request.by_folder {
            self.add_by_folder();
            return Ok(());
        } else if flags.says_how_to_judge() && !names_a_folder {
            self.add_for_flags(named.map(PuzzleId::as_str).or(request.choice));
        }
        if named != Some(&PuzzleId::NONE) {
            note_parts(
                &mut self.specs[described..],
                request.arguments,
                flags.interactor.is_some(),
            );
        }
        Ok(())
    }

    /// The folders of the loose cases that are puzzles. A stray pair beside a built-in puzzle's
    /// cases or above another puzzle's folder makes none, and so stays a case error.
    fn plain_folders(&self) -> BTreeSet<PathBuf> {
        let has_input = |case: &&CaseFiles| case.location.input().is_some();
        let mut folders = grouped(self.loose.iter().filter(has_input), |case| folder_of(case));
        let is_named = |cases: &[&CaseFiles]| cases.iter().any(|case| case.named.is_some());
        let named = folders.extract_if(.., |_, cases| is_named(cases));
        let mut taken = Vec::from_iter(named.filter_map(|(folder, _)| real_folder(&folder)));
        taken.extend(self.real_roots());
        let mut looked_at = (folders.values()).flat_map(|cases| cases.iter().take(MAX_LOOKED_AT));
        if let Some(case) = looked_at.find(|case| self.is_built_in(case)) {
            debug!("{} is a built-in puzzle's, so no folder is plain", case.id);
            return BTreeSet::new();
        }
        let is_alone = folders.len() == 1 && taken.is_empty();
        folders.retain(|folder, cases| {
            let real = real_folder(folder).unwrap_or_default();
            let has_pair = cases.iter().any(|case| case.location.expected().is_some());
            let holds_puzzles = taken.iter().any(|other| other.starts_with(&real));
            debug!(
                has_pair,
                holds_puzzles,
                "no file describes {}",
                shown(&real)
            );
            (is_alone || has_pair) && !holds_puzzles
        });
        folders.into_keys().collect()
    }

    /// Whether a built-in puzzle can solve the case, or else both of its files look like one's.
    fn is_built_in(&self, files: &CaseFiles) -> bool {
        Case::load(files, &self.built_in, None, InputForm::AsWritten).is_some_and(|case| {
            let game = case.puzzle.and_then(|puzzle| puzzle.game);
            let answer = case.answer.and_then(Result::ok).zip(game);
            case.input.is_ok()
                || answer.is_some_and(|(one, game)| game.rules().resembles_output(&one.text))
        })
    }

    fn add_plain(&mut self, paths: &BTreeSet<PathBuf>) -> Result<(), PuzzleError> {
        (paths.iter().flat_map(|path| path.ancestors())).try_for_each(kattis::refuse_incomplete)?;
        refuse_nesting(paths)?;
        let placed = self.loose.extract_if(.., |case| {
            // An argument that cannot be read, or has no case, is no part of any puzzle.
            let is_argument = *case.base == *"" && matches!(case.location, Location::Broken(_));
            !paths.is_empty() && !is_argument && paths.contains(&folder_of(case))
        });
        let mut folders = Vec::new();
        for (path, mut cases) in grouped(placed, folder_of) {
            // `cases` itself is the puzzle's folder where no other is typed.
            let root = |case: &CaseFiles| match path.file_name() {
                Some(_) => path.clone(),
                None => case.base.to_path_buf(),
            };
            for case in &mut cases {
                case.name_in_puzzle = Some(below(&root(case), &case.base.join(&*case.id)));
            }
            folders.push(PuzzleFolder::new(&root(&cases[0]), cases));
        }
        self.note_several(&folders);
        let is_alone = self.specs.is_empty() && folders.len() == 1;
        let is_default = is_alone && self.names_only_cases(&folders[0]);
        self.specs.extend(self.read(folders));
        if is_default {
            self.specs[0].id = PuzzleId::from_name(DEFAULT_FOLDER);
        }
        Ok(())
    }

    /// Whether the arguments name only the puzzle's folder `cases`, or what is in it. The folder
    /// above is then just where the user works, and may be another on each machine.
    fn names_only_cases(&self, folder: &PuzzleFolder) -> bool {
        let top = folder.real.ancestors().find(|one| !sorts_cases(one));
        self.request.arguments.iter().all(|argument| {
            let real = argument.canonicalize().unwrap_or_default();
            let below = top.and_then(|top| real.strip_prefix(top).ok());
            below.is_some_and(|below| below.iter().any(|name| name == DEFAULT_FOLDER))
        })
    }

    /// A puzzle for each folder that holds cases, whatever they look like.
    fn add_by_folder(&mut self) {
        let folder_of = |case: &CaseFiles| puzzle_folder(Path::new(&*case.id), |_| false);
        for (path, cases) in grouped(take(&mut self.loose), folder_of) {
            let name = path.file_name().map(|name| name.to_string_lossy().into());
            let name = name.unwrap_or_else(|| self.name_of_arguments());
            self.specs.push(Spec::plain(&name, Some(&path), cases));
        }
    }

    /// One puzzle of the loose cases, which the flags describe. A checker or a tolerance alone
    /// leaves a built-in puzzle its cases.
    fn add_for_flags(&mut self, chosen: Option<&str>) {
        let usual = chosen.map_or_else(|| self.name_of_arguments(), str::to_owned);
        let is_none = chosen == Some(PuzzleId::NONE.as_str());
        let keeps_names = !self.request.overrides.has_own_inputs() && !is_none;
        let mut by_name = grouped(take(&mut self.loose), |case| {
            let named = case.named.as_ref().filter(|_| keeps_names);
            named.map_or(usual.clone(), PuzzleId::to_string)
        });
        if by_name.is_empty() && self.specs.is_empty() {
            by_name.insert(usual, Vec::new());
        }
        for (name, cases) in by_name {
            debug!("the flags describe the puzzle {name}");
            let mut spec = Spec::plain(&name, None, cases);
            match name == PuzzleId::NONE.as_str() {
                true => spec.id = PuzzleId::NONE,
                false => spec.built_in = self.built_in.get(&spec.id).map(|one| one.id.clone()),
            }
            match self.specs.iter_mut().find(|same| same.id == spec.id) {
                Some(same) => same.cases.extend(spec.cases),
                None => self.specs.push(spec),
            }
        }
    }

    fn name_of_arguments(&self) -> String {
        let first = self.request.arguments.first().map(|one| folder_at(one));
        name_at_or_above(first.unwrap_or(Path::new("."))).unwrap_or_default()
    }
}

fn hide_by_folder(cases: &mut [CaseFiles]) {
    for case in cases {
        case.hide_if(case.is_in_a_hidden_folder());
    }
}

fn folder_of(case: &CaseFiles) -> PathBuf {
    puzzle_folder(&case.base.join(&*case.id), |_| false)
}

/// The argument, or the folder that it lies in if it is a file.
fn folder_at(argument: &Path) -> &Path {
    let parent = argument.parent().filter(|_| argument.is_file());
    parent.unwrap_or(argument)
}

/// The way from `folder` down to `path`.
fn below(folder: &Path, path: &Path) -> String {
    let [folder, path] = [folder, path].map(|path| path.strip_prefix(".").unwrap_or(path));
    let below = path.strip_prefix(folder).unwrap_or(path);
    below.to_string_lossy().into()
}

/// Gives each of `specs` all its cases, if some lie beside the arguments, as `add/hidden` lies
/// beside `add/sample`.
fn note_parts(specs: &mut [Spec], arguments: &[PathBuf], is_interactive: bool) {
    let real = |case: &CaseFiles| case.location.input()?.canonicalize().ok();
    let real_inputs = |cases: &[CaseFiles]| BTreeSet::from_iter(cases.iter().filter_map(real));
    let whole_around = |start| {
        let mut around = folders_around(start).into_iter().map(|folder| folder.real);
        around.find(|folder| holds_all_cases(folder) || !sorts_cases(folder))
    };
    let starts = BTreeSet::from_iter(arguments.iter().map(|one| folder_at(one)));
    let wholes = BTreeSet::from_iter(starts.into_iter().filter_map(whole_around));
    let named = BTreeSet::from_iter(arguments.iter().filter_map(|one| real_folder(one)));
    for whole in wholes.difference(&named) {
        let mut all = Vec::from_iter(own_cases(whole, is_interactive, sorts_cases));
        hide_by_folder(&mut all);
        let in_all = real_inputs(&all);
        let is_among_them = |spec: &&mut Spec| !real_inputs(&spec.cases).is_disjoint(&in_all);
        if let Some(spec) = specs.iter_mut().find(is_among_them)
            && !in_all.is_subset(&real_inputs(&spec.cases))
        {
            spec.all_cases = Some(all);
        }
    }
}
