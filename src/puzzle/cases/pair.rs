//! Pairs inputs with their answers.

use super::folders::{Landmarks, PuzzleFolder};
use super::layout::{self, LAYOUTS, Role};
use super::walk::{Entry, Located, slashed, walk};
use super::{CaseFiles, Location};
use crate::base::files::{extension, shown};
use rustc_hash::FxHashMap;
use std::path::Path;
use std::sync::Arc;
use walkdir::WalkDir;

/// The cases in `root`, down to `max_depth` folders below it. The other files go to
/// `landmarks`.
pub fn pair(root: &Path, max_depth: usize, landmarks: &mut Landmarks) -> Vec<Located> {
    let mut slots = Slots::default();
    let mut cases = walk(root, max_depth, |entry| {
        let in_place = entry.classify(layout::in_place);
        if let Some((role, id)) = in_place.or_else(|| entry.classify(layout::in_role_folder)) {
            slots.entry(id).or_default().put(role, entry);
        } else {
            landmarks.notice(&entry.below_root());
        }
    });
    if slots.values().any(Slot::is_half) {
        pair_across_folders(&mut slots);
        pair_across_letter_case(&mut slots);
    }
    cases.extend(slots.into_iter().map(|(id, slot)| Located {
        id,
        location: slot.finish(),
    }));
    cases
}

/// What has no partner beside it may have one in a twin folder, as `input/1.in` has in
/// `output/1.out`.
fn pair_across_folders(slots: &mut Slots) {
    let halves: Vec<_> = slots.extract_if(|_, slot| slot.is_half()).collect();
    for (id, slot) in halves {
        for (role, entry) in slot.into_entries() {
            let id = match entry.classify(layout::in_role_folder) {
                Some((_, id_in_folder)) => id_in_folder,
                None => id.clone(),
            };
            slots.entry(id).or_default().put(role, entry);
        }
    }
}

/// Gives a lone answer to the lone input whose id differs from its own only in letter case.
fn pair_across_letter_case(slots: &mut Slots) {
    let lone_inputs: FxHashMap<_, _> = slots
        .iter()
        .filter(|(_, slot)| slot.is_half() && slot.input.is_some())
        .map(|(id, _)| (id.to_lowercase(), id.clone()))
        .collect();
    let lone_answers: Vec<_> = slots
        .extract_if(|_, slot| slot.is_half() && slot.input.is_none())
        .collect();
    for (id, slot) in lone_answers {
        let id = lone_inputs.get(&id.to_lowercase()).cloned().unwrap_or(id);
        let home = slots.entry(id).or_default();
        for (role, entry) in slot.into_entries() {
            home.put(role, entry);
        }
    }
}

type Slots = FxHashMap<String, Slot>;

/// The files found so far for one id.
#[derive(Default)]
struct Slot {
    input: Option<Entry>,
    answer: Option<(Role, Entry)>,
    clash: Option<Box<Location>>,
}

impl Slot {
    fn put(&mut self, role: Role, entry: Entry) {
        match (role, &self.input, &self.answer) {
            (Role::Input, None, _) => self.input = Some(entry),
            (Role::Input, Some(held), _) => {
                self.clash = Some(Location::clash(Some(&held.path), Some(&entry.path)).into())
            }
            (_, _, Some((rank, held))) if *rank == role => {
                self.clash = Some(Location::clash(Some(&held.path), Some(&entry.path)).into())
            }
            (_, _, Some((rank, _))) if *rank < role => {}
            _ => self.answer = Some((role, entry)),
        }
    }

    fn is_half(&self) -> bool {
        self.clash.is_none() && (self.input.is_none() || self.answer.is_none())
    }

    fn into_entries(self) -> impl Iterator<Item = (Role, Entry)> {
        self.input
            .map(|entry| (Role::Input, entry))
            .into_iter()
            .chain(self.answer)
    }

    fn finish(self) -> Location {
        match (
            self.clash,
            self.input,
            self.answer.map(|(_, entry)| entry.path),
        ) {
            (Some(clash), ..) => *clash,
            (None, Some(input), expected) => Location::Files {
                input: input.path,
                expected,
            },
            (None, None, answer) => Location::Orphan(answer.unwrap_or_default()),
        }
    }
}

/// The cases with both of their files that lie right in `root`, or in the folders below it that
/// `is_part` chooses. The folders of other puzzles are left out.
pub fn own_pairs(root: &Path, is_part: impl Fn(&Path) -> bool) -> impl Iterator<Item = CaseFiles> {
    let is_own = move |folder: &Path| is_part(folder) && !PuzzleFolder::is_at(folder);
    let walk = WalkDir::new(root).follow_links(true).into_iter();
    let folders = walk.filter_entry(move |entry| {
        entry.depth() == 0 || (entry.file_type().is_dir() && is_own(entry.path()))
    });
    folders.flatten().flat_map(|folder| {
        let base: Arc<Path> = folder.path().into();
        let mut cases = pair(&base, 2, &mut Landmarks::default());
        cases.retain(|Located { id, location }| {
            location.expected().is_some()
                && !id.contains('/')
                && !PuzzleFolder::is_at(&base.join(id))
        });
        cases.into_iter().map(move |found| CaseFiles {
            id: found.id.into(),
            base: base.clone(),
            named: None,
            location: found.location,
            place: None,
            hidden: false,
        })
    })
}

/// Whether a file is the input or the expected file of a case that has both.
pub fn is_part_of_a_pair(file: &Path) -> bool {
    let (_, case) = Partners::default().case_of(file);
    case.location.expected().is_some()
}

/// A folder in which a file's partner may lie, and how deep to look.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Neighbourhood<'a> {
    base: &'a Path,
    depth: usize,
}

/// Finds the partners of files that were named one by one. Each folder is walked once.
#[derive(Default)]
pub struct Partners<'a>(FxHashMap<Neighbourhood<'a>, Vec<Located>>);

impl<'a> Partners<'a> {
    /// The folder that the id is relative to, and the case that `file` is part of.
    pub fn case_of(&mut self, file: &'a Path) -> (&'a Path, Located) {
        let mut unpaired = None;
        for neighbourhood in neighbourhoods(file) {
            let Neighbourhood { base, depth } = neighbourhood;
            let root = if base.as_os_str().is_empty() {
                Path::new(".")
            } else {
                base
            };
            let wanted = root.join(file.strip_prefix(base).unwrap_or(file));
            let cases = self
                .0
                .entry(neighbourhood)
                .or_insert_with(|| pair(root, depth, &mut Landmarks::default()));
            for case in cases.iter() {
                let Location::Files { input, expected } = &case.location else {
                    continue;
                };
                match expected {
                    Some(expected) if *input == wanted || *expected == wanted => {
                        return (base, case.clone());
                    }
                    None if *input == wanted => unpaired = Some((base, case.clone())),
                    _ => {}
                }
            }
        }
        unpaired.unwrap_or_else(|| {
            let id = slashed(Path::new(file.file_stem().unwrap_or_default())).into_owned();
            let is_archive = ["zip", "kpp"].contains(&&*extension(file));
            let location = Location::Broken(if is_archive {
                format!(
                    "{} is an archive; unpack it, and name its folder",
                    shown(file)
                )
            } else {
                format!(
                    "{} has no partner. These layouts were looked for:\n{LAYOUTS}",
                    shown(file)
                )
            });
            (file.parent().unwrap_or(file), Located { id, location })
        })
    }
}

/// The file's own folder, and then the one that holds its `input` or `output` folder, if any.
fn neighbourhoods(file: &Path) -> Vec<Neighbourhood<'_>> {
    let mut found = Vec::new();
    if let Some(base) = file.parent() {
        found.push(Neighbourhood { base, depth: 1 });
    }
    for (height, folder) in file.ancestors().enumerate().skip(1) {
        let name = folder.file_name().and_then(|name| name.to_str());
        if name.and_then(layout::folder_role).is_some() {
            let depth = height + 1;
            found.extend(folder.parent().map(|base| Neighbourhood { base, depth }));
            break;
        }
    }
    found
}
