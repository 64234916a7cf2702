//! The first step of loading: tells which folders are puzzles, and gives each case its puzzle.
//!
//! A folder is one if a file describes it (`described`), or else if it holds pairs (`plain`).

mod described;
mod hidden;
mod plain;

use crate::base::files::{numbered, real_folder, shown};
use crate::base::text::{counted, listed, name_key};
use crate::puzzle::cases::{CaseFiles, NoCases, PUZZLE_TOML, PuzzleFiles, PuzzleFolder, discover};
use crate::puzzle::{Loaded, Purpose, PuzzleError, Puzzles, Request, Spec, kattis, own};
use crate::record::{PuzzleId, Settings};
use itertools::Itertools;
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;
use std::path::{Path, PathBuf};
use tracing::debug;

/// The search, as far as it has come.
struct Finder<'a> {
    request: Request<'a>,
    built_in: Puzzles,
    specs: Vec<Spec>,
    /// The cases that are none of theirs.
    loose: Vec<CaseFiles>,
    notes: Vec<String>,
}

/// Reads the arguments, and runs nothing. A puzzle whose own files are at fault has its error.
pub fn find(request: &Request<'_>) -> Result<Loaded, PuzzleError> {
    let mut request = *request;
    request.class.take_if(|_| request.by_folder);
    let built_in = Puzzles::built_in(&Settings::default());
    let named = request.choice.and_then(|name| name.parse().ok());
    let named = named.filter(|id| built_in.get(id).is_some());
    let heeds_files = named != Some(PuzzleId::NONE);
    let files = match heeds_files {
        true => PuzzleFiles::HeededOutside(request.class),
        false => PuzzleFiles::Ignored,
    };
    let mut discovery = discover(request.arguments, &built_in, files);
    discovery.misnamed.take().map_or(Ok(()), Err)?;
    let folder = request.choice.filter(|_| named.is_none()).map(Path::new);
    let folder = folder.filter(|path| PuzzleFolder::is_at(path));
    let chosen_at = folder.map(|path| discovery.add_folder(path, false));
    // A finding is of the puzzle that is named, even if the reports lie in another's folder.
    for folder in discovery.folders.iter_mut().filter(|_| chosen_at.is_some()) {
        discovery
            .loose
            .extend(folder.cases.extract_if(.., |case| case.is_a_finding()));
    }
    let mut finder = Finder {
        request,
        built_in,
        specs: Vec::new(),
        loose: discovery.loose,
        notes: Vec::new(),
    };

    let mut folders = finder.with_all_cases(discovery.folders);
    if chosen_at.is_none() {
        let puzzles = folders.into_iter().map(|folder| finder.puzzles_in(folder));
        folders = puzzles.flatten_ok().try_collect()?;
    }
    finder.specs = finder.read(folders);
    finder.add_undescribed(named.as_ref(), chosen_at.is_some())?;
    finder.name_apart();
    let chosen = match (chosen_at, named, request.choice) {
        (Some(at), ..) => Some(finder.specs[at].id.clone()),
        (None, None, Some(name)) => Some(finder.id_of(name)?),
        (None, named, _) => named,
    };
    if finder.has_contestants() {
        finder.hide_copies(heeds_files)?;
    }
    finder.finish(chosen, chosen_at.is_some())
}

impl Finder<'_> {
    /// Only a run with contestants shows them anything.
    fn has_contestants(&self) -> bool {
        self.request.purpose == Purpose::Grade || self.request.class.is_some()
    }

    fn real_roots(&self) -> impl Iterator<Item = PathBuf> {
        (self.specs.iter()).filter_map(|spec| real_folder(spec.root.as_ref()?))
    }

    /// The puzzle in each of `folders`, in that order.
    fn read(&self, folders: Vec<PuzzleFolder>) -> Vec<Spec> {
        let read = |mut folder: PuzzleFolder| {
            let (name, path) = (folder.name(), folder.path.clone());
            let mut spec = Spec::plain(&name, Some(&path), Vec::new());
            let read = match PuzzleFolder::is_package(&path) {
                true => kattis::read(&mut spec, &mut folder, &self.request),
                false => own::read(&mut spec, &mut folder, &self.request, &self.built_in),
            };
            if let Err(error) = read {
                folder.cases.append(&mut spec.cases);
                spec = Spec::plain(&name, Some(&path), folder.cases);
                spec.error = Some(error);
            }
            spec
        };
        folders.into_par_iter().map(read).collect()
    }

    /// Says how to undo it where only their names make several puzzles of some folders.
    fn note_several(&mut self, folders: &[PuzzleFolder]) {
        if let count @ 2.. = folders.len() {
            self.notes.push(format!(
                "{count} folders are a puzzle each: {}. If they are one, give it a `name` in a \
                 {PUZZLE_TOML} above them",
                listed(folders.iter().map(|folder| shown(&folder.path)))
            ));
        }
    }

    /// Puzzles of one name get that of the folder above before it, or failing that a number.
    fn name_apart(&mut self) {
        let key = |spec: &Spec| name_key(spec.id.as_str());
        let (bearers, mut taken) = (self.specs.iter().counts_by(key), BTreeSet::new());
        for spec in self.specs.iter_mut().filter(|one| one.id != PuzzleId::NONE) {
            let root = spec.root.as_ref().filter(|_| bearers[&key(spec)] > 1);
            let above = root.and_then(|root| root.parent()?.file_name());
            let name = format!("{} {}", above.unwrap_or_default().display(), spec.id);
            let wanted = PuzzleId::from_name(&name);
            let mut ids = numbered(wanted.as_str()).flat_map(|id| id.parse::<PuzzleId>());
            let free = ids.find(|id| taken.insert(id.clone()));
            spec.id = free.unwrap_or(PuzzleId::UNKNOWN);
        }
    }

    /// The puzzle that `--puzzle` names.
    fn id_of(&self, name: &str) -> Result<PuzzleId, PuzzleError> {
        let ids = || self.specs.iter().map(|spec| &spec.id);
        let wanted = name_key(PuzzleId::from_name(name).as_str());
        let known = ids().chain(self.built_in.named().iter().map(|puzzle| &puzzle.id));
        let (name, known) = (name.to_owned(), listed(known.map(PuzzleId::as_str)));
        let id = ids().find(|id| name_key(id.as_str()) == wanted);
        id.cloned().ok_or(PuzzleError::Unknown { name, known })
    }

    /// Puts all the cases in one list, puzzle by puzzle. A chosen folder takes the loose ones.
    fn finish(self, chosen: Option<PuzzleId>, is_folder: bool) -> Result<Loaded, PuzzleError> {
        let (request, mut specs, mut cases) = (self.request, self.specs, self.loose);
        specs.retain(|spec| chosen.as_ref().is_none_or(|id| spec.id == *id));
        specs.sort_by(|left, right| left.id.cmp(&right.id));
        if is_folder {
            specs[0].cases.append(&mut cases);
        }
        debug!("{} cases are left to the built-in puzzles", cases.len());
        let needs_built_in = specs.is_empty() || !cases.is_empty();
        for spec in &mut specs {
            request.settle(spec)?;
            let (id, count) = (&spec.id, counted(spec.cases.len(), "case"));
            let (is_package, is_whole) = (spec.package.is_some(), spec.all_cases.is_none());
            debug!(folder = ?spec.root, is_package, is_whole, "the puzzle {id} has {count}");
            for mut case in take(&mut spec.cases) {
                case.named = Some(id.clone());
                cases.push(case);
            }
        }
        let has_no_error = specs.iter().all(|spec| spec.error.is_none());
        if cases.is_empty() && request.purpose != Purpose::Generate && has_no_error {
            return Err(NoCases::among(request.arguments).into());
        }
        Ok(Loaded {
            puzzles: self.built_in,
            specs,
            cases,
            chosen,
            notes: self.notes,
            needs_built_in,
        })
    }
}

/// The cases that have each key, in their order.
fn grouped<C, K: Ord>(
    cases: impl IntoIterator<Item = C>,
    key: impl Fn(&C) -> K,
) -> BTreeMap<K, Vec<C>> {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for case in cases {
        groups.entry(key(&case)).or_default().push(case);
    }
    groups
}

/// Fails if one folder of pairs lies in another. It may be a puzzle, or a part of one.
fn refuse_nesting(folders: &BTreeSet<PathBuf>) -> Result<(), PuzzleError> {
    let mut neighbours = folders.iter().cloned().tuple_windows();
    let Some((mut outer, inner)) = neighbours.find(|(outer, inner)| inner.starts_with(outer))
    else {
        return Ok(());
    };
    if outer == *"" {
        outer.extend(inner.iter().next());
    }
    Err(PuzzleError::Nested { outer, inner })
}
