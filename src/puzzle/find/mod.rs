//! Finds the cases and the puzzles that a command is about, and gives each case its puzzle.

use super::excerpt::note_excerpts;
use super::folder_names::sorts_cases;
use super::groups::hide_by_folder;
use super::hidden::hide_copies;
use super::homes::{Home, PlainFolders, gather};
use super::{BadPuzzle, Definition, Purpose, kattis, own};
use crate::base::files::{numbered, real_folder};
use crate::base::text::{listed, name_key};
use crate::program::build::Languages;
use crate::puzzle::Puzzles;
use crate::puzzle::cases::{CaseFiles, PuzzleFiles, PuzzleFolder, discover, folder_name};
use crate::puzzle::manifest::PuzzleToml;
use crate::record::{PuzzleId, Settings};
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// What the command line says.
pub struct Request<'a> {
    pub arguments: &'a [PathBuf],
    /// The value of `--puzzle`: a name, `none`, or a puzzle's folder.
    pub choice: Option<&'a str>,
    pub flags: &'a PuzzleToml,
    pub by_folder: bool,
    /// The contestants' folder, whose files say nothing about any puzzle.
    pub class: Option<&'a Path>,
    pub purpose: Purpose,
    pub languages: &'a Languages,
}

/// What was found.
pub struct Survey {
    /// In the order in which they are judged.
    pub cases: Vec<CaseFiles>,
    pub definitions: Vec<Definition>,
    /// The puzzle that `--puzzle` has chosen.
    pub forced: Option<PuzzleId>,
    /// Whether the built-in puzzles may be needed too.
    pub needs_built_in: bool,
    /// What the user should know of how the folders were read.
    pub notes: Vec<String>,
}

/// A puzzle and its cases.
pub(super) struct Found {
    pub definition: Definition,
    pub cases: Vec<CaseFiles>,
}

/// Reads the arguments. A puzzle whose own files are at fault comes back with its error.
pub fn survey(request: &Request<'_>) -> Result<Survey, BadPuzzle> {
    let built_in = Puzzles::built_in(&Settings::default());
    let named = request.choice.and_then(|name| {
        let id = name.parse().ok()?;
        built_in.get(&id).map(|_| id)
    });
    let files = match named {
        Some(ref id) if *id == PuzzleId::NONE => PuzzleFiles::Ignored,
        _ => PuzzleFiles::Heeded {
            class: request.class,
        },
    };
    let mut discovery = discover(request.arguments, &built_in, files);
    if let Some(misnamed) = discovery.misnamed.pop() {
        return Err(misnamed.into());
    }
    let chosen_folder = (request.choice.filter(|_| named.is_none()).map(Path::new))
        .filter(|path| PuzzleFolder::is_at(path))
        .map(|path| PuzzleFolder::add(&mut discovery.folders, path, false));
    let (described, mut loose) = gather(discovery.cases, discovery.folders, request, &built_in);

    let mut notes = Vec::new();
    let mut homes = Vec::new();
    for home in described {
        match chosen_folder {
            Some(_) => homes.push(home),
            None => homes.extend(home.into_puzzles(request, &built_in, &mut loose, &mut notes)?),
        }
    }
    let described = homes.len();
    let mut default_name = None;
    if named.is_none() && chosen_folder.is_none() && request.takes_plain_folders() {
        let plain = PlainFolders::among(&loose, &homes, &built_in);
        // Otherwise the flags describe one puzzle, with all of these cases.
        if !request.flags.says_how_to_judge() || (plain.are_several() && request.choice.is_none()) {
            homes.extend(plain.into_homes(&mut loose, &mut notes)?);
            if let ([only], 0) = (&homes[..], described) {
                default_name = only.default_name(request.arguments);
            }
        }
    }
    let mut found = read_homes(homes, request, &built_in);
    if let Some(name) = default_name {
        found[0].definition.id = PuzzleId::from_name(name);
    }
    // Only a run with contestants shows them anything.
    let has_contestants = request.purpose == Purpose::Grade || request.class.is_some();
    if has_contestants {
        hide_by_folder(&mut loose);
    }
    if request.by_folder {
        found.extend(by_folder(std::mem::take(&mut loose), request));
    } else if request.flags.says_how_to_judge() && chosen_folder.is_none() {
        let name = named.as_ref().map(PuzzleId::as_str).or(request.choice);
        let cases = std::mem::take(&mut loose);
        for (name, cases) in for_flags(cases, name, found.is_empty(), request) {
            add_for_flags(&mut found, &name, cases, &built_in);
        }
    }
    if files != PuzzleFiles::Ignored && !request.by_folder {
        note_excerpts(&mut found[described..], request);
    }
    name_apart(&mut found);

    let forced = match (chosen_folder, request.choice) {
        (Some(at), _) => Some(found[at].definition.id.clone()),
        (None, Some(name)) if named.is_none() => Some(choose(name, &found, &built_in)?),
        (None, _) => named,
    };
    if has_contestants {
        let heeds_files = files != PuzzleFiles::Ignored;
        hide_copies(&mut found, &mut loose, heeds_files, request, &built_in)?;
    }
    found.retain(|one| forced.as_ref().is_none_or(|id| one.definition.id == *id));
    for one in &mut found {
        one.definition
            .apply_flags(request.flags, request.languages)?;
    }
    let needs_built_in = found.is_empty() || (!loose.is_empty() && chosen_folder.is_none());
    if let ([chosen], Some(_)) = (&mut found[..], chosen_folder) {
        chosen.cases.append(&mut loose);
    }
    let (cases, definitions) = merge(found, loose);
    Ok(Survey {
        cases,
        definitions,
        forced,
        needs_built_in,
        notes,
    })
}

impl Request<'_> {
    /// Whether a folder of pairs is a puzzle as it is. To solve or to generate takes a program.
    fn takes_plain_folders(&self) -> bool {
        let needs_only_pairs = matches!(self.purpose, Purpose::Grade | Purpose::Check);
        let names_a_program = self.flags.has_own_inputs() || self.flags.checker.is_some();
        needs_only_pairs && !self.by_folder && !names_a_program
    }
}

/// The puzzle in each of `homes`, in that order.
pub(super) fn read_homes(
    homes: Vec<Home>,
    request: &Request<'_>,
    built_in: &Puzzles,
) -> Vec<Found> {
    let read = |mut home: Home| {
        let definition = if PuzzleFolder::is_package(&home.folder.path) {
            kattis::read(&mut home, request)
        } else {
            own::read(&mut home, request, built_in)
        };
        let name = home.name();
        let Home { folder, cases, .. } = home;
        let definition = definition.unwrap_or_else(|error| Definition {
            error: Some(error),
            ..Definition::plain(&name, Some(&folder.path))
        });
        Found { definition, cases }
    };
    homes.into_par_iter().map(read).collect()
}

/// A puzzle for each folder that holds cases.
fn by_folder(cases: Vec<CaseFiles>, request: &Request<'_>) -> Vec<Found> {
    let mut by_path: BTreeMap<PathBuf, Vec<CaseFiles>> = BTreeMap::new();
    for case in cases {
        let id = Path::new(&*case.id);
        let mut folders = id.ancestors().skip(1);
        let folder = folders.find(|folder| !sorts_cases(folder)).unwrap_or(id);
        by_path.entry(folder.to_owned()).or_default().push(case);
    }
    let found = |(path, cases): (PathBuf, _)| {
        let name = match path.file_name() {
            Some(name) => name.to_string_lossy().into_owned(),
            None => name_of_arguments(request),
        };
        let definition = Definition::plain(&name, Some(&path));
        Found { definition, cases }
    };
    by_path.into_iter().map(found).collect()
}

/// The name of the first argument's folder, or of the nearest above it that has a real name.
fn name_of_arguments(request: &Request<'_>) -> String {
    let first = request
        .arguments
        .first()
        .map_or(Path::new("."), PathBuf::as_path);
    let folder = if first.is_file() {
        first.parent()
    } else {
        None
    };
    let real = real_folder(folder.unwrap_or(first)).unwrap_or_default();
    let named = real.ancestors().find(|folder| !sorts_cases(folder));
    named.and_then(folder_name).unwrap_or_default()
}

/// The cases that only the flags describe, by the name of their puzzle.
fn for_flags(
    cases: Vec<CaseFiles>,
    chosen: Option<&str>,
    needs_one: bool,
    request: &Request<'_>,
) -> BTreeMap<String, Vec<CaseFiles>> {
    let fallback = chosen.map_or_else(|| name_of_arguments(request), str::to_owned);
    let keeps_names = !request.flags.has_own_inputs() && chosen != Some(PuzzleId::NONE.as_str());
    let mut by_name: BTreeMap<String, Vec<CaseFiles>> = BTreeMap::new();
    for case in cases {
        let named = case.named.as_ref().filter(|_| keeps_names);
        let name = named.map_or_else(|| fallback.clone(), PuzzleId::to_string);
        by_name.entry(name).or_default().push(case);
    }
    if by_name.is_empty() && needs_one {
        by_name.insert(fallback, Vec::new());
    }
    by_name
}

fn add_for_flags(
    found: &mut Vec<Found>,
    name: &str,
    mut cases: Vec<CaseFiles>,
    built_in: &Puzzles,
) {
    let mut definition = Definition::plain(name, None);
    if name == PuzzleId::NONE.as_str() {
        definition.id = PuzzleId::NONE;
    } else if built_in.get(&definition.id).is_some() {
        definition.built_in = Some(definition.id.clone());
    }
    match found
        .iter_mut()
        .find(|one| one.definition.id == definition.id)
    {
        Some(same) => same.cases.append(&mut cases),
        None => found.push(Found { definition, cases }),
    }
}

/// Puzzles of one name get that of the folder above before it, or failing that a number.
fn name_apart(found: &mut [Found]) {
    let mut bearers: BTreeMap<String, usize> = BTreeMap::new();
    for one in found.iter() {
        *bearers
            .entry(name_key(one.definition.id.as_str()))
            .or_default() += 1;
    }
    let mut taken = BTreeSet::new();
    for Found { definition, .. } in found {
        let mut name = definition.id.to_string();
        if bearers[&name_key(&name)] > 1 {
            let above = definition
                .root
                .as_ref()
                .and_then(|root| root.parent()?.file_name());
            name = format!("{} {name}", above.unwrap_or_default().to_string_lossy());
        }
        if definition.id != PuzzleId::NONE {
            let wanted = PuzzleId::from_name(&name);
            let ids = numbered(wanted.as_str()).filter_map(|id| id.parse::<PuzzleId>().ok());
            let mut free = ids.filter(|id| taken.insert(id.clone()));
            definition.id = free.next().unwrap_or(PuzzleId::UNKNOWN);
        }
    }
}

/// The puzzle among `found` that `--puzzle` names.
fn choose(name: &str, found: &[Found], built_in: &Puzzles) -> Result<PuzzleId, BadPuzzle> {
    let mut ids = found.iter().map(|one| &one.definition.id);
    let known = ids
        .clone()
        .chain(built_in.named().iter().map(|puzzle| &puzzle.id));
    let wanted = name_key(PuzzleId::from_name(name).as_str());
    ids.find(|id| name_key(id.as_str()) == wanted)
        .cloned()
        .ok_or_else(|| {
            BadPuzzle(format!(
                "no puzzle is named {name}; --puzzle takes {}, none, \
             or a folder with a puzzle.toml or a problem.yaml",
                listed(known.map(PuzzleId::as_str))
            ))
        })
}

/// All the cases in one list, puzzle by puzzle, and each with its puzzle's id.
fn merge(mut found: Vec<Found>, loose: Vec<CaseFiles>) -> (Vec<CaseFiles>, Vec<Definition>) {
    found.sort_by(|left, right| left.definition.id.cmp(&right.definition.id));
    let mut all = loose;
    let mut definitions = Vec::new();
    for Found { definition, cases } in found {
        for mut case in cases {
            case.named = Some(definition.id.clone());
            all.push(case);
        }
        definitions.push(definition);
    }
    (all, definitions)
}

impl Survey {
    /// Puts one broken case in the place of the cases of each puzzle that has an error.
    pub fn set_broken_puzzles_aside(&mut self) {
        for definition in &self.definitions {
            let Some(error) = &definition.error else {
                continue;
            };
            let named = Some(definition.id.clone());
            self.cases.retain(|case| case.named != named);
            let mut broken = CaseFiles::broken(definition.id.as_str(), error.to_string());
            broken.named = named;
            self.cases.push(broken);
        }
    }
}
