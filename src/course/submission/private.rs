//! Keeps the cases, the puzzles' programs and our reports out of a hand-in, as they have the answers.
//! They lie in one where a student grades their own folder.

use super::Search;
use super::hand_in::{HandIn, HandedFile};
use super::names::leftover_in;
use crate::base::files::WRITTEN;
use crate::program::Languages;
use crate::puzzle::cases::{CaseFiles, Location};
use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// The real paths of what lies under `--submissions` and is no contestant's.
pub struct Private(BTreeSet<PathBuf>);

impl Private {
    pub fn of(search: &Search<'_>) -> Self {
        let root = search.root.canonicalize().unwrap_or_default();
        let entry = root.join(search.entry.unwrap_or(Path::new("")));
        let answer = |case: &CaseFiles| match &case.location {
            Location::Files { expected, .. } if root.is_dir() => {
                expected.as_ref()?.canonicalize().ok()
            }
            _ => None,
        };
        let all = (search.private.iter().cloned()).chain(search.cases.iter().filter_map(answer));
        let is_inside =
            |path: &PathBuf| path.starts_with(&root) && ![&root, &entry].contains(&path);
        Self(all.filter(is_inside).collect())
    }

    /// Takes those out of `files`, which are of `hand_in`.
    pub fn take_out(&self, files: &mut Vec<HandedFile>, hand_in: &HandIn, languages: &Languages) {
        let reports = folders_of_reports(&hand_in.files, languages);
        let real = |file: &HandedFile| file.location().canonicalize().unwrap_or_default();
        // An example submission is a hand-in of its own.
        let all = LazyCell::new(|| Vec::from_iter(hand_in.files.iter().map(real)));
        let holds_all = |path: &Path| all.iter().all(|one| one.starts_with(path));
        let is_private = |file: &HandedFile| {
            // Code may lie beside the cases.
            let (path, depth) = (real(file), file.is_code(languages).then_some(1));
            let mut holders = path.ancestors().take(depth.unwrap_or(usize::MAX));
            holders.any(|one| self.0.contains(one) && !holds_all(one))
        };
        let is_ours = |file: &mut HandedFile| {
            reports.iter().any(|folder| file.name.starts_with(folder))
                || (!self.0.is_empty() && is_private(file))
        };
        for HandedFile { label, .. } in files.extract_if(.., is_ours) {
            tracing::debug!("{label} is left out, as it is a puzzle's own file or a report");
        }
    }
}

/// The folders that hold reports and no program, each with its `/`. A student may have had the
/// reports written beside their code.
fn folders_of_reports<'a>(files: &'a [HandedFile], languages: &Languages) -> Vec<&'a str> {
    let names = || files.iter().map(|file| &*file.name);
    let is_source = |name| languages.for_file(name).is_some() && leftover_in(name).is_none();
    let has_source = |folder| names().any(|name| name.starts_with(folder) && is_source(name));
    let folders = names().filter_map(|name| name.strip_suffix(WRITTEN));
    Vec::from_iter(folders.filter(|&folder| folder.ends_with('/') && !has_source(folder)))
}
