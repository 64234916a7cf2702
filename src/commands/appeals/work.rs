//! The programs in the work of an appeal, where it was given and in its copy.

use super::puzzles::RunPuzzles;
use crate::base::files::{lies_in, shown};
use crate::commands::Console;
use crate::course::submission::{Roster, Search, Wanted};
use crate::record::{Appeal, PuzzleId, Submission};
use crate::report::out_dir::is_copy_of_work;
use std::path::{Path, PathBuf};

/// What `--regrade NAME=PATH` names.
pub struct NewWork {
    pub appeal: Appeal,
    /// The file or folder to keep a copy of.
    pub root: PathBuf,
    pub roster: Roster,
}

impl NewWork {
    /// Reads it. A file of the contestant's own folder is graded with the rest of that folder.
    pub fn read(
        path: &Path,
        contestant: &Submission,
        class: &Search<'_>,
        puzzles: &RunPuzzles<'_>,
        console: &dyn Console,
    ) -> anyhow::Result<Self> {
        anyhow::ensure!(
            !holds_cases(path, class),
            "{} has the cases in it; name just the contestant's work",
            shown(path)
        );
        let (root, entry) = match own_folder(path, contestant, class) {
            Some(folder) => (folder, path.strip_prefix(folder).ok()),
            None => (path, None),
        };
        let roster = programs(root, entry, class, class.wanted.ids.clone())?;
        let mut skipped = roster.submissions.iter().flat_map(|one| &one.skipped);
        if let Some(lost) = skipped.find(|file| file.needs_attention && entry.is_none()) {
            let (root, file, reason) = (shown(root), &lost.file, &lost.reason);
            console.warn(&format!("of {root}, {file} is not graded: {reason}"));
        }
        let files = roster.submissions.iter().flat_map(|one| &one.programs);
        let beside = files.flat_map(|file| file.companions.clone());
        let ids = roster.programs.iter().map(|one| &one.puzzle);
        let appeal = Appeal {
            submission: contestant.name.clone(),
            lms_id: contestant.lms_id.clone(),
            hand_in: contestant.hand_in,
            name: shown(path.file_name().map_or(path, Path::new)),
            work: roster.submissions.first().and_then(|one| one.hand_in),
            entry: entry.and_then(Path::to_str).map(str::to_owned),
            companions: beside.filter(|_| root.is_file()).collect(),
            puzzles: ids.clone().cloned().collect(),
            marks: ids
                .map(|id| (id.clone(), puzzles.mark(id, contestant)))
                .collect(),
        };
        let root = root.to_owned();
        Ok(Self {
            appeal,
            root,
            roster,
        })
    }
}

/// The programs for the puzzles `ids` in the copy of an appeal's work.
pub fn stored_work(
    appeal: &Appeal,
    copy: &Path,
    class: &Search<'_>,
    ids: Vec<&PuzzleId>,
) -> anyhow::Result<Roster> {
    let count = ids.len();
    let mut work = programs(copy, appeal.entry.as_deref().map(Path::new), class, ids)?;
    anyhow::ensure!(
        work.programs.len() == count,
        "a program in {} is not found",
        shown(copy)
    );
    for file in work
        .submissions
        .iter_mut()
        .flat_map(|one| &mut one.programs)
    {
        if file.companions.is_empty() {
            file.companions.clone_from(&appeal.companions);
        }
    }
    Ok(work)
}

/// The folder above `file` that holds just what the contestant handed in.
fn own_folder<'a>(file: &'a Path, contestant: &Submission, class: &Search<'_>) -> Option<&'a Path> {
    let is_near = |folder: &&Path| {
        (lies_in(folder, class.root) || is_copy_of_work(folder)) && !holds_cases(folder, class)
    };
    let is_own = |&root: &&Path| {
        let search = Search {
            root,
            is_single: true,
            ..*class
        };
        let found = search.roster().unwrap_or_default().submissions;
        found.iter().any(|one| one.hand_in == contestant.hand_in)
    };
    let is_source =
        file.is_file() && !crate::base::archive::is_archive(file) && file.to_str().is_some();
    let above = file.ancestors().skip(1).filter(|_| is_source);
    above.take_while(is_near).find(is_own)
}

/// A copy of them would not be kept from the program.
fn holds_cases(folder: &Path, class: &Search<'_>) -> bool {
    let places = crate::puzzle::cases::places(class.cases);
    places.iter().any(|place| lies_in(place, folder))
}

/// The programs at `root`, for the puzzles `ids`. There is at least one.
fn programs(
    root: &Path,
    entry: Option<&Path>,
    class: &Search<'_>,
    ids: Vec<&PuzzleId>,
) -> anyhow::Result<Roster> {
    let wanted = Wanted {
        ids,
        ..*class.wanted
    };
    let search = Search {
        root,
        entry,
        is_single: true,
        wanted: &wanted,
        ..*class
    };
    let work = search.roster()?;
    let skipped = || work.submissions.iter().flat_map(|one| &one.skipped);
    let lost = skipped().find(|file| file.needs_attention);
    if work.programs.is_empty() {
        let why = lost.or(skipped().next());
        let why = why.map_or("it is empty".to_owned(), |file| {
            format!("{}: {}", file.file, file.reason)
        });
        anyhow::bail!("no program in {}: {why}", shown(root));
    }
    Ok(work)
}
