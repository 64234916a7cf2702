//! Walks folders and pairs inputs with their answers.

use super::layout::{self, LAYOUTS, Role};
use super::{CaseFiles, Location};
use crate::files::{as_text, shown};
use crate::puzzle::Puzzles;
use crate::record::PuzzleId;
use crate::text::listed;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::path::{Path, PathBuf};
use walkdir::cursor::Cursor;

/// Why there is nothing to grade.
#[derive(Debug, thiserror::Error)]
pub enum NoCases {
    #[error(
        "no cases in {0}. These layouts were looked for, at any depth:\n{LAYOUTS}\n`tilejudge generate` writes a first set."
    )]
    Anywhere(String),
    #[error("none of the cases is for {0}")]
    ForPuzzle(PuzzleId),
}

/// Every case at or below the arguments, in natural order of id.
pub fn discover(arguments: &[PathBuf], puzzles: &Puzzles) -> Result<Vec<CaseFiles>, NoCases> {
    let mut cases = Vec::new();
    let mut neighbourhoods = FxHashMap::default();
    let mut absent = Vec::new();
    for argument in arguments {
        let (base, location) = match std::fs::metadata(argument) {
            Ok(metadata) if metadata.is_dir() => (argument.as_path(), pair(argument, usize::MAX)),
            Ok(_) => single(argument, &mut neighbourhoods),
            Err(error) => {
                absent.push(CaseFiles {
                    id: slashed(argument).into(),
                    named: None,
                    location: unreadable(argument, &error),
                });
                continue;
            }
        };
        let prefix = slashed(base);
        let prefix = prefix.trim_start_matches("./").trim_end_matches('/');
        let named_by_base = puzzles.named_in_path(prefix);
        let own_name = || {
            std::fs::canonicalize(base.join("."))
                .ok()
                .and_then(|base| Some(slashed(Path::new(base.file_name()?)).into_owned()))
        };
        if location.is_empty() && arguments.len() > 1 {
            let location = Location::Broken(NoCases::Anywhere(shown(argument)).to_string());
            absent.push(CaseFiles {
                id: slashed(argument).into(),
                named: None,
                location,
            });
        }
        cases.par_extend(location.into_par_iter().map(|(id, location)| {
            let named = puzzles
                .named_in_path(&id)
                .or(named_by_base)
                .map(|puzzle| puzzle.id.clone());
            let id = match (
                arguments.len() > 1 && !matches!(prefix, "" | "."),
                id.is_empty(),
            ) {
                (true, true) => prefix.into(),
                (true, false) => format!("{prefix}/{id}").into(),
                (false, true) => own_name().unwrap_or_else(|| "case".to_owned()).into(),
                (false, false) => id.into(),
            };
            CaseFiles {
                id,
                named,
                location,
            }
        }));
    }
    if cases.is_empty() {
        let described = arguments.iter().map(|path| {
            format!(
                "{}{}",
                shown(path),
                if path.exists() { "" } else { " (not found)" }
            )
        });
        return Err(NoCases::Anywhere(listed(described)));
    }
    cases.append(&mut absent);
    cases.par_sort_unstable_by(|left, right| natural_order(&left.id, &right.id));
    cases.dedup_by(|second, first| {
        let same_id = second.id == first.id;
        if same_id && second.location.input() != first.location.input() {
            first.location = clash(first.location.input(), second.location.input());
        }
        same_id
    });
    Ok(cases)
}

fn natural_order(left: &str, right: &str) -> std::cmp::Ordering {
    // Ids share long starts. Skipping those, up to any number that is under way, is most of the
    // work.
    let alike = left
        .bytes()
        .zip(right.bytes())
        .take_while(|(left, right)| left == right)
        .count();
    let from = left.as_bytes()[..alike]
        .iter()
        .rposition(|byte| byte.is_ascii() && !byte.is_ascii_digit())
        .unwrap_or(0);
    alphanumeric_sort::compare_str(&left[from..], &right[from..]).then_with(|| left.cmp(right))
}

impl Location {
    /// The input file, unless the case is broken.
    pub fn input(&self) -> Option<&Path> {
        match self {
            Self::Files { input, .. } => Some(input),
            Self::Broken(_) => None,
        }
    }
}

fn clash(first: Option<&Path>, second: Option<&Path>) -> Location {
    let mut files: Vec<_> = [first, second].into_iter().flatten().map(shown).collect();
    files.sort_unstable();
    Location::Broken(format!(
        "two cases have this id ({}); rename one",
        files.join(" and ")
    ))
}

fn unreadable(path: &Path, cause: &dyn std::fmt::Display) -> Location {
    Location::Broken(format!("cannot read {}: {cause}", shown(path)))
}

/// A path with `/`.
fn slashed(path: &Path) -> Cow<'_, str> {
    let text = as_text(path);
    if cfg!(windows) {
        text.replace('\\', "/").into()
    } else {
        text
    }
}

type Paired = Vec<(String, Location)>;

/// The case that `file` is part of, and the folder that its id is relative to.
fn single<'a>(
    file: &'a Path,
    neighbourhoods: &mut FxHashMap<(&'a Path, usize), Paired>,
) -> (&'a Path, Paired) {
    let is_role_folder = |folder: &Path| {
        folder
            .file_name()
            .and_then(|name| layout::folder_role(name.to_str()?))
            .is_some()
    };
    let role_folder = file
        .ancestors()
        .enumerate()
        .skip(1)
        .find(|(_, folder)| is_role_folder(folder));
    let bases = [
        file.parent().map(|base| (base, 1)),
        role_folder.and_then(|(depth, folder)| Some((folder.parent()?, depth + 1))),
    ];
    let mut unpaired = None;
    for (base, depth) in bases.into_iter().flatten() {
        let root = if base.as_os_str().is_empty() {
            Path::new(".")
        } else {
            base
        };
        let wanted = root.join(file.strip_prefix(base).unwrap_or(file));
        for (id, location) in neighbourhoods
            .entry((base, depth))
            .or_insert_with(|| pair(root, depth))
            .iter()
        {
            if let Location::Files { input, expected } = location
                && (*input == wanted || expected.as_ref() == Some(&wanted))
            {
                let case = (
                    base,
                    vec![(
                        id.clone(),
                        Location::Files {
                            input: input.clone(),
                            expected: expected.clone(),
                        },
                    )],
                );
                if expected.is_some() {
                    return case;
                }
                unpaired = Some(case);
            }
        }
    }
    unpaired.unwrap_or_else(|| {
        let id = slashed(Path::new(file.file_stem().unwrap_or_default())).into_owned();
        let location = Location::Broken(format!(
            "{} has no partner. These layouts were looked for:\n{LAYOUTS}",
            shown(file)
        ));
        (file.parent().unwrap_or(file), vec![(id, location)])
    })
}

/// A file below the root.
struct Entry {
    path: PathBuf,
    /// Where the part below the root starts in `path`.
    below: usize,
}

impl Entry {
    fn classify(&self, by: fn(&str) -> Option<(Role, String)>) -> Option<(Role, String)> {
        by(&slashed(&self.path)[self.below..])
    }
}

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
                self.clash = Some(clash(Some(&held.path), Some(&entry.path)).into())
            }
            (_, _, Some((rank, held))) if *rank == role => {
                self.clash = Some(clash(Some(&held.path), Some(&entry.path)).into())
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
            (None, None, answer) => Location::Broken(format!(
                "{} has no input file; add it, or remove this file",
                shown(&answer.unwrap_or_default())
            )),
        }
    }
}

fn pair(root: &Path, max_depth: usize) -> Paired {
    let mut slots: FxHashMap<String, Slot> = FxHashMap::default();
    let mut paired = walk(root, max_depth, |entry| {
        if let Some((role, id)) = entry
            .classify(layout::in_place)
            .or_else(|| entry.classify(layout::in_role_folder))
        {
            slots.entry(id).or_default().put(role, entry);
        }
    });

    // What has no partner beside it may have one in a twin folder, as `input/1.in` has in
    // `output/1.out`.
    for (id, slot) in slots
        .extract_if(|_, slot| slot.is_half())
        .collect::<Vec<_>>()
    {
        for (role, entry) in slot.into_entries() {
            let id = entry
                .classify(layout::in_role_folder)
                .map_or_else(|| id.clone(), |(_, id)| id);
            slots.entry(id).or_default().put(role, entry);
        }
    }
    // Or it may have one whose name differs in letter case.
    let lone_inputs = slots
        .iter()
        .filter(|(_, slot)| slot.is_half() && slot.input.is_some());
    let lone_inputs: FxHashMap<_, _> = lone_inputs
        .map(|(id, _)| (id.to_lowercase(), id.clone()))
        .collect();
    for (id, slot) in slots
        .extract_if(|_, slot| slot.is_half() && slot.input.is_none())
        .collect::<Vec<_>>()
    {
        let home = slots
            .entry(lone_inputs.get(&id.to_lowercase()).cloned().unwrap_or(id))
            .or_default();
        slot.into_entries()
            .for_each(|(role, entry)| home.put(role, entry));
    }
    paired.extend(slots.into_iter().map(|(id, slot)| (id, slot.finish())));
    paired
}

/// Passes every file to `visit`, and returns what could not be walked.
fn walk(root: &Path, max_depth: usize, mut visit: impl FnMut(Entry)) -> Paired {
    let below = slashed(&root.join("x")).len() - 1;
    let is_junk = |path: &Path| {
        path.file_name()
            .is_some_and(|name| name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX")
    };
    let mut faults = Vec::new();
    let mut cursor = Cursor::builder()
        .follow_links(true)
        .min_depth(1)
        .max_depth(max_depth)
        .build(root);
    while let Some(step) = cursor.next() {
        match step {
            Ok(step) => match (
                step.dir_entry().file_type().is_dir(),
                is_junk(step.dir_entry().path()),
            ) {
                (true, true) => cursor.skip_current_dir(),
                (false, false) => visit(Entry {
                    path: step.dir_entry().path().to_owned(),
                    below,
                }),
                _ => {}
            },
            Err(error) => {
                let entry = Entry {
                    path: error.path().unwrap_or(root).to_owned(),
                    below,
                };
                if error.depth() > 0 && is_junk(&entry.path) {
                    continue;
                }
                let id = slashed(&entry.path)
                    .get(below..)
                    .unwrap_or_default()
                    .to_owned();
                match (error.loop_ancestor(), error.io_error()) {
                    (Some(ancestor), _) => faults.push((
                        id,
                        unreadable(
                            &entry.path,
                            &format!("it is a symlink loop back to {}", shown(ancestor)),
                        ),
                    )),
                    // A dangling link that is part of a case is reported when the case is read.
                    _ if !entry.path.is_dir()
                        && (layout::in_place(&id).is_some()
                            || layout::in_role_folder(&id).is_some()) =>
                    {
                        visit(entry)
                    }
                    (None, Some(cause)) => faults.push((id, unreadable(&entry.path, cause))),
                    (None, None) => faults.push((id, unreadable(&entry.path, &error))),
                }
            }
        }
    }
    faults
}
