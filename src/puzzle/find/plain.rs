//! Notices where the arguments name only a part of a puzzle that no file describes.

use super::Request;
use super::folder_names::{holds_all_cases, sorts_cases};
use super::groups::hide_by_folder;
use super::survey::Found;
use crate::base::files::real_folder;
use crate::puzzle::cases::{CaseFiles, folders_around, own_pairs};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// Gives each of `found` all its cases, if some lie beside the arguments, as `add/hidden` lies
/// beside `add/sample`.
pub fn note_excerpts(found: &mut [Found], request: &Request<'_>) {
    for whole in wholes_around(request.arguments) {
        let mut all: Vec<_> = own_pairs(&whole, sorts_cases).collect();
        hide_by_folder(&mut all);
        let in_all = real_inputs(&all);
        let is_among_them = |one: &&mut Found| !real_inputs(&one.cases).is_disjoint(&in_all);
        if let Some(one) = found.iter_mut().find(is_among_them)
            && !in_all.is_subset(&real_inputs(&one.cases))
        {
            one.definition.all_cases = Some(all);
        }
    }
}

/// The folders of whole puzzles of which an argument is a part.
fn wholes_around(arguments: &[PathBuf]) -> BTreeSet<PathBuf> {
    let is_whole = |folder: &Path| holds_all_cases(folder) || !sorts_cases(folder);
    let starts: BTreeSet<_> = (arguments.iter())
        .filter_map(|argument| match argument.is_file() {
            true => argument.parent(),
            false => Some(argument.as_path()),
        })
        .collect();
    let named: BTreeSet<_> = arguments
        .iter()
        .filter_map(|one| real_folder(one))
        .collect();
    let whole_at = |start| {
        let mut around = folders_around(start).into_iter();
        Some(around.find(|folder| is_whole(&folder.real))?.real)
    };
    let wholes = starts.into_iter().filter_map(whole_at);
    wholes.filter(|whole| !named.contains(whole)).collect()
}

fn real_inputs(cases: &[CaseFiles]) -> BTreeSet<PathBuf> {
    let real = |case: &CaseFiles| case.location.input()?.canonicalize().ok();
    cases.iter().filter_map(real).collect()
}
