//! Walks a folder, and pairs the inputs in it with their answers.

use super::folders::slashed;
use super::layout::{self, LAYOUTS, Role};
use super::{CaseFiles, Location, PuzzleFolder};
use crate::base::files::shown;
use rustc_hash::FxHashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use walkdir::{WalkDir, cursor::Cursor};

/// The name of a folder of proposals, and of the file in it which says that they are no cases.
pub const PROPOSALS: &str = "proposed";
pub const PROPOSALS_MARK: &str = "PROPOSALS.md";

/// A case, under an id that is relative to the folder that was walked.
#[derive(Clone)]
pub struct Located {
    pub id: String,
    pub location: Location,
}

/// The cases in `root`, down to `max_depth` folders below it, and the other files' paths in it.
pub fn pair(root: &Path, max_depth: usize) -> (Vec<Located>, Vec<String>) {
    // The walker drops a final `.`, which would leave its paths shorter than the root.
    let root = &PathBuf::from_iter(root.components());
    let start = slashed(&root.join("x")).len() - 1;
    let below = |path: &Path| slashed(path).get(start..).unwrap_or_default().to_owned();
    let (mut slots, mut cases, mut others) = (Slots::default(), Vec::new(), Vec::new());
    let walk = Cursor::builder().follow_links(true).min_depth(1);
    let mut cursor = walk.max_depth(max_depth).build(root);
    while let Some(step) = cursor.next() {
        let (path, error) = match step.as_ref().map(|step| step.dir_entry()) {
            Ok(folder) if folder.file_type().is_dir() => {
                if is_junk(folder.path()) || holds_proposals(folder.path()) {
                    cursor.skip_current_dir();
                }
                continue;
            }
            Ok(file) => (file.path().to_owned(), None),
            Err(error) => (error.path().unwrap_or(root).to_owned(), Some(cause(error))),
        };
        let role = slashed(&path).get(start..).and_then(layout::role_of);
        match (role, error) {
            _ if is_junk(&path) && path != *root => {}
            // A dangling link that is part of a case is reported when the case is read.
            (Some((role, id)), error) if error.is_none() || !path.is_dir() => {
                slots.entry(id).or_default().put(role, path);
            }
            (_, Some(cause)) => cases.push(Located {
                id: below(&path),
                location: Location::Broken(format!("cannot read {}: {cause}", shown(&path))),
            }),
            (_, None) => others.push(below(&path)),
        }
    }

    // What has no partner beside it may have one in a twin folder, as `input/1.in` has in
    // `output/1.out`, or one whose id differs only in letter case.
    move_halves(&mut slots, |_, _, path| {
        Some(layout::in_role_folder(&below(path))?.1)
    });
    let mut lone_inputs = FxHashMap::default();
    for (id, _) in slots.iter().filter(|(_, slot)| slot.answer.is_none()) {
        lone_inputs.insert(id.to_lowercase(), id.clone());
    }
    move_halves(&mut slots, |id, role, _| match role {
        Role::Input => None,
        _ => lone_inputs.get(&id.to_lowercase()).cloned(),
    });
    cases.extend(slots.into_iter().map(|(id, slot)| slot.finish(id)));
    (cases, others)
}

fn cause(error: &walkdir::Error) -> String {
    match (error.loop_ancestor(), error.io_error()) {
        (Some(ancestor), _) => format!("it is a symlink loop back to {}", shown(ancestor)),
        (None, Some(cause)) => cause.to_string(),
        (None, None) => error.to_string(),
    }
}

/// Whether a file or folder is hidden, or was added by an archiver.
fn is_junk(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX"
}

fn holds_proposals(folder: &Path) -> bool {
    folder.ends_with(PROPOSALS) && folder.join(PROPOSALS_MARK).exists()
}

/// Files each half of a case anew, under the id that `other_id` gives it, if any.
fn move_halves(slots: &mut Slots, other_id: impl Fn(&str, Role, &Path) -> Option<String>) {
    for (id, slot) in Vec::from_iter(slots.extract_if(|_, slot| slot.is_half())) {
        if let Some((role, path)) = slot.input.or(slot.answer) {
            let id = other_id(&id, role, &path).unwrap_or(id);
            slots.entry(id).or_default().put(role, path);
        }
    }
}

type Slots = FxHashMap<String, Slot>;

/// The files found so far for one id.
#[derive(Default)]
struct Slot {
    input: Option<(Role, PathBuf)>,
    answer: Option<(Role, PathBuf)>,
    clash: Option<Box<Location>>,
}

impl Slot {
    fn put(&mut self, role: Role, path: PathBuf) {
        let half = match role {
            Role::Input => &mut self.input,
            _ => &mut self.answer,
        };
        match half {
            Some((rank, _)) if *rank < role => {}
            Some((rank, held)) if *rank == role => {
                // The inputs are named where both halves clash, in whatever order they are found.
                if role == Role::Input || self.clash.is_none() {
                    self.clash = Some(Location::clash([&**held, &*path]).into());
                }
            }
            _ => *half = Some((role, path)),
        }
    }

    fn is_half(&self) -> bool {
        self.clash.is_none() && (self.input.is_none() || self.answer.is_none())
    }

    fn finish(self, id: String) -> Located {
        let location = match (self.clash, self.input, self.answer.map(|(_, path)| path)) {
            (Some(clash), ..) => *clash,
            (None, Some((_, input)), expected) => Location::Files { input, expected },
            (None, None, answer) => Location::Orphan(answer.unwrap_or_default()),
        };
        Located { id, location }
    }
}

/// The whole cases that lie right in `root`, or in the folders below it that `is_part` chooses. The
/// folders of other puzzles are left out.
pub fn own_cases(
    root: &Path,
    is_interactive: bool,
    is_part: impl Fn(&Path) -> bool,
) -> impl Iterator<Item = CaseFiles> {
    let is_own = move |folder: &Path| is_part(folder) && !PuzzleFolder::is_at(folder);
    let walk = WalkDir::new(root).follow_links(true).into_iter();
    let folders = walk.filter_entry(move |entry| {
        entry.depth() == 0 || (entry.file_type().is_dir() && is_own(entry.path()))
    });
    folders.flatten().flat_map(move |folder| {
        let base: Arc<Path> = folder.path().into();
        let (mut cases, _) = pair(&base, 2);
        cases.retain(|Located { id, location }| {
            location.is_whole(is_interactive)
                && !id.contains('/')
                && !PuzzleFolder::is_at(&base.join(id))
        });
        let files =
            move |case: Located| CaseFiles::new(case.id.into(), base.clone(), case.location);
        cases.into_iter().map(files)
    })
}

/// Whether a file is the input or the expected file of a case that has both.
pub fn is_part_of_a_pair(file: &Path) -> bool {
    let (_, case) = Partners::default().case_of(file);
    case.location.expected().is_some()
}

/// Finds the partners of files that were named one by one. Each folder is walked once to a depth.
#[derive(Default)]
pub struct Partners<'a>(FxHashMap<(&'a Path, usize), Vec<Located>>);

impl<'a> Partners<'a> {
    /// The folder that the id is relative to, and the case that `file` is part of.
    pub fn case_of(&mut self, file: &'a Path) -> (&'a Path, Located) {
        // The file's own folder, and then the one that holds its `input` or `output` folder.
        let has_role = |folder| layout::folder_role(folder).is_some();
        let in_role = file.ancestors().skip(1).position(has_role);
        let mut unpaired = None;
        for depth in [1].into_iter().chain(in_role.map(|height| height + 2)) {
            let base = file.ancestors().nth(depth).unwrap_or(Path::new(""));
            let root = if base == "" { Path::new(".") } else { base };
            let wanted = root.join(file.strip_prefix(base).unwrap_or(file));
            let cases = self.0.entry((base, depth));
            let cases = cases.or_insert_with(|| pair(root, depth).0);
            let has_it = |case: &&Located| {
                [case.location.input(), case.location.expected()].contains(&Some(&wanted))
            };
            match cases.iter().find(has_it) {
                Some(case) if case.location.expected().is_some() => return (base, case.clone()),
                Some(case) => unpaired = Some((base, case.clone())),
                None => {}
            }
        }
        unpaired.unwrap_or_else(|| {
            let id = slashed(Path::new(file.file_stem().unwrap_or_default())).into_owned();
            let name = shown(file);
            let location = Location::Broken(format!(
                "{name} has no partner. These layouts were looked for:\n{LAYOUTS}"
            ));
            (file.parent().unwrap_or(file), Located { id, location })
        })
    }
}
