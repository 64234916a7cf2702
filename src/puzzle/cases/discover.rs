//! Finds the cases that the arguments name, gives each an id, and notes the puzzles' folders.

use super::folders::slashed;
use super::layout::LAYOUTS;
use super::pair::{Located, Partners, pair};
use super::{CaseFiles, Location, Misnamed, PuzzleFolder, folder_name, folders_around};
use super::{DESCRIPTIONS, SUBMISSIONS};
use crate::base::files::{real_folder, shown};
use crate::base::text::listed;
use crate::base::unpacked;
use crate::puzzle::Puzzles;
use crate::puzzle::manifest::SubmissionsYaml;
use crate::record::PuzzleId;
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tracing::debug;

/// Why there is nothing to grade.
#[derive(Clone, Debug, thiserror::Error)]
pub enum NoCases {
    #[error(
        "no cases in {0}. These layouts were looked for, at any depth:\n{LAYOUTS}\n\
         `tilejudge generate` writes a first set."
    )]
    Anywhere(String),
    #[error("none of the cases is for {0}")]
    ForPuzzle(PuzzleId),
}

impl NoCases {
    /// The error for arguments of which none has a case.
    pub fn among(arguments: &[PathBuf]) -> Self {
        let remark = |path: &Path| if path.exists() { "" } else { " (not found)" };
        Self::Anywhere(listed(arguments.iter().map(|one| shown(one) + remark(one))))
    }
}

/// Whether `puzzle.toml` and `problem.yaml` count for anything.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PuzzleFiles<'a> {
    /// Except in the contestants' folder, if that lies below an argument. It has no cases either.
    HeededOutside(Option<&'a Path>),
    Ignored,
}

/// What the arguments hold. Cases are in natural order of id.
#[derive(Default)]
pub struct Discovery {
    /// Those that a file describes, each with its cases.
    pub folders: Vec<PuzzleFolder>,
    /// The cases that lie in none of them.
    pub loose: Vec<CaseFiles>,
    /// A file at, below or above an argument that was meant to describe a puzzle.
    pub misnamed: Option<Misnamed>,
}

/// One of the folders, as seen from an argument.
struct Seen {
    at: usize,
    /// How the ids of its cases start, and what stands in place of that in their names.
    prefix: String,
    lead: String,
}

/// Every case at or below the arguments. `puzzles` are those that a path can name.
pub fn discover(arguments: &[PathBuf], puzzles: &Puzzles, files: PuzzleFiles<'_>) -> Discovery {
    let mut discovery = Discovery::default();
    let (mut partners, mut looked_around) = (Partners::default(), BTreeSet::new());
    // An argument without cases is reported as a broken case, so that the others are still graded.
    let (mut cases, mut barren) = (Vec::new(), Vec::new());
    for argument in arguments {
        let broken = |reason| (CaseFiles::broken(&slashed(argument), reason), None);
        let (base, (mut found, others)) = match std::fs::metadata(argument) {
            Ok(metadata) if metadata.is_dir() => (&**argument, pair(argument, usize::MAX)),
            Ok(_) => {
                let (base, case) = partners.case_of(argument);
                (base, (vec![case], Vec::new()))
            }
            Err(error) => {
                barren.push(broken(format!("cannot read {}: {error}", shown(argument))));
                continue;
            }
        };
        if found.is_empty() {
            barren.push(broken(NoCases::Anywhere(shown(argument)).to_string()));
        }
        let mut seen = Vec::new();
        if let PuzzleFiles::HeededOutside(class) = files {
            let others = keep_the_users_own(base, class, &mut found, others);
            let around = looked_around.insert(base).then(|| Misnamed::around(base));
            let below = || Misnamed::among(base, &others);
            discovery.misnamed = discovery.misnamed.or(around.flatten()).or_else(below);
            seen = discovery.add_folders(base, &others, puzzles);
        }
        let typed = unpacked::as_typed(base);
        let folder = slashed(typed.as_deref().unwrap_or(base));
        let folder = folder.trim_start_matches("./").trim_end_matches('/');
        let named_by_folder = puzzles.named_in_path(folder);
        let has_prefix = arguments.len() > 1 && !matches!(folder, "" | ".");
        let start: Arc<Path> = if has_prefix { Path::new("") } else { base }.into();
        cases.par_extend(found.into_par_iter().map(|case| {
            let named = puzzles.named_in_path(&case.id).or(named_by_folder);
            let (at, name) = seen.iter().rev().find_map(|one| one.place(&case)).unzip();
            // The id is empty when the folder is itself the case.
            let id = match (has_prefix, case.id.is_empty()) {
                (true, true) => folder.into(),
                (true, false) => format!("{folder}/{}", case.id),
                (false, true) => folder_name(base).unwrap_or("case".into()),
                (false, false) => case.id,
            };
            let mut case = CaseFiles::new(id.into(), start.clone(), case.location);
            (case.named, case.name_in_puzzle) = (named.map(|puzzle| puzzle.id.clone()), name);
            (case, at)
        }));
    }
    if !cases.is_empty() {
        cases.append(&mut barren);
    }
    cases.par_sort_unstable_by(|(left, _), (right, _)| natural_order(&left.id, &right.id));
    cases.dedup_by(|(second, _), (first, _)| {
        let inputs = [first.location.input(), second.location.input()];
        if second.id == first.id && inputs[0] != inputs[1] {
            first.location = Location::clash(inputs.into_iter().flatten());
        }
        second.id == first.id
    });
    for (case, at) in cases {
        match at {
            Some(at) => discovery.folders[at].cases.push(case),
            None => discovery.loose.push(case),
        }
    }
    discovery
}

/// Leaves out the `cases` and `others` below `base` that are an earlier run's or a contestant's.
fn keep_the_users_own(
    base: &Path,
    class: Option<&Path>,
    cases: &mut Vec<Located>,
    mut others: Vec<String>,
) -> Vec<String> {
    let reports = (others.iter()).filter_map(|path| path.strip_suffix("/report.json"));
    let parts = |folder| [format!("{folder}/findings/"), format!("{folder}/previous/")];
    let mut foreign: Vec<_> = reports.flat_map(parts).collect();
    let real = class.and_then(real_folder).zip(real_folder(base));
    match real.and_then(|(class, base)| Some(class.strip_prefix(base).ok()?.to_owned())) {
        // Any folder in it may be a contestant's.
        Some(below) if below == *"" => others.retain(|path| !path.contains('/')),
        Some(below) => foreign.push(format!("{}/", slashed(&below))),
        None => {}
    }
    for folder in &foreign {
        debug!(
            "{}: left out, as it holds reports or hand-ins",
            shown(&base.join(folder))
        );
        cases.retain(|case| !case.id.starts_with(folder));
        others.retain(|path| !path.starts_with(folder));
    }
    others
}

impl Discovery {
    /// The place in `folders` of the one at `path`, which is added if it is new.
    pub fn add_folder(&mut self, path: &Path, is_whole: bool) -> usize {
        let new = PuzzleFolder::new(path, Vec::new());
        let known = self.folders.iter().position(|one| one.real == new.real);
        let at = known.unwrap_or(self.folders.len());
        self.folders.extend(known.is_none().then_some(new));
        self.folders[at].is_whole |= is_whole;
        at
    }

    /// Adds the puzzles' folders above, at and below `base`, and gives them outermost first.
    /// `others` are the files below it that are no case's.
    fn add_folders(&mut self, base: &Path, others: &[String], puzzles: &Puzzles) -> Vec<Seen> {
        let path_of = |prefix: &str| match prefix.strip_suffix('/') {
            Some(below) => base.join(below),
            None => base.to_owned(),
        };
        let described = others.iter().filter_map(|path| {
            let (folder, name) = path.split_at(path.rfind('/').map_or(0, |at| at + 1));
            let describes = DESCRIPTIONS.contains(&name);
            (describes && PuzzleFolder::is_at(&path_of(folder))).then_some(folder)
        });
        let built_in_with_examples = others.iter().filter_map(|path| {
            let (folder, below) = path.split_once("submissions/")?;
            SubmissionsYaml::folders().find(|usual| below.starts_with(&format!("{usual}/")))?;
            puzzles.named_in(&folder_name(&path_of(folder))?)?;
            (folder.is_empty() || folder.ends_with('/')).then_some(folder)
        });
        let mut seen: Vec<Seen> = Vec::new();
        for prefix in BTreeSet::from_iter(described.chain(built_in_with_examples)) {
            let holds = |one: &Seen| prefix.starts_with(&format!("{}{SUBMISSIONS}/", one.prefix));
            if !seen.iter().any(holds) {
                let (at, lead) = (self.add_folder(&path_of(prefix), true), String::new());
                seen.push(Seen {
                    at,
                    prefix: prefix.to_owned(),
                    lead,
                });
            }
        }
        let mut around = std::iter::once(base).flat_map(folders_around);
        if seen.first().is_none_or(|first| !first.prefix.is_empty())
            && let Some(above) = around.find(|one| PuzzleFolder::is_at(&one.real))
            && (above.below.starts_with("data") || !PuzzleFolder::is_package(&above.real))
        {
            let lead = slashed(&above.below.join("")).into_owned();
            let (at, prefix) = (self.add_folder(&above.path, false), String::new());
            seen.insert(0, Seen { at, prefix, lead });
        }
        seen
    }
}

impl Seen {
    /// The folder's place and the case's name in it, if the case lies there.
    fn place(&self, Located { id, location }: &Located) -> Option<(usize, String)> {
        // The id of `a/input.txt` is `a`, and yet it lies in that folder.
        let file = location.input().or(location.lone_file());
        let is_folder_itself = self.prefix.strip_suffix('/') == Some(id)
            && file
                .and_then(Path::parent)
                .is_some_and(|folder| folder.ends_with(id));
        let below = (id.strip_prefix(&self.prefix)).or(is_folder_itself.then_some(""))?;
        Some((self.at, format!("{}{below}", self.lead)))
    }
}

fn natural_order(left: &str, right: &str) -> std::cmp::Ordering {
    // Ids share long starts. Skipping those, up to any number under way, is most of the work.
    let pairs = left.bytes().zip(right.bytes());
    let alike = &left.as_bytes()[..pairs.take_while(|(a, b)| a == b).count()];
    let is_outside_numbers = |byte: &u8| byte.is_ascii() && !byte.is_ascii_digit();
    let from = alike.iter().rposition(is_outside_numbers).unwrap_or(0);
    alphanumeric_sort::compare_str(&left[from..], &right[from..]).then_with(|| left.cmp(right))
}
