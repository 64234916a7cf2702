//! A case is hidden by its content, under whatever path it is graded.

use super::homes::gather;
use super::survey::{Found, read_homes};
use super::{BadPuzzle, Request};
use crate::base::digest::Digest;
use crate::base::files::real_folder;
use crate::puzzle::cases::{
    self, Case, CaseFiles, PuzzleFiles, PuzzleFolder, discover, folders_around,
};
use crate::puzzle::{InputForm, Puzzles};
use crate::record::PuzzleId;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;
use std::path::PathBuf;

/// What some hidden cases hold.
struct Secrets {
    inputs: FxHashSet<Digest>,
    pairs: FxHashSet<Digest>,
}

/// Hashes of the words in a case's files.
struct Content {
    input: Digest,
    pair: Digest,
}

impl Content {
    fn of(files: &CaseFiles, puzzles: &Puzzles) -> Option<Self> {
        let case = Case::load(files, puzzles, Some(&PuzzleId::NONE), InputForm::Unchecked)?;
        let words = |text: &str| Digest::of([Vec::from_iter(text.split_whitespace()).join(" ")]);
        let input = words(&case.input.ok()?.text);
        let answer = case.answer.and_then(Result::ok).map(|answer| answer.text);
        let pair = Digest::of([input, words(&answer.unwrap_or_default())]);
        Some(Self { input, pair })
    }
}

impl Secrets {
    /// Reads `hidden`. Any `puzzles` will do.
    fn of(hidden: Vec<&CaseFiles>, puzzles: &Puzzles) -> Self {
        let contents = hidden
            .into_par_iter()
            .filter_map(|case| Content::of(case, puzzles));
        let (inputs, pairs) = contents
            .map(|content| (content.input, content.pair))
            .unzip();
        Self { inputs, pairs }
    }

    /// Hides those of `cases` that are among them. Different puzzles may well share an input, so
    /// there the expected output must be the same too.
    fn hide_copies(&self, cases: &mut [CaseFiles], is_same_puzzle: bool, puzzles: &Puzzles) {
        if self.inputs.is_empty() {
            return;
        }
        let is_secret = |content: Content| match is_same_puzzle {
            true => self.inputs.contains(&content.input),
            false => self.pairs.contains(&content.pair),
        };
        cases.par_iter_mut().for_each(|case| {
            if may_be_a_copy(case) && Content::of(case, puzzles).is_some_and(is_secret) {
                case.hide();
            }
        });
    }
}

/// A package's samples are in its statement, even where its secret cases repeat them.
fn may_be_a_copy(case: &CaseFiles) -> bool {
    !case.is_hidden()
        && case
            .place
            .as_ref()
            .is_none_or(|place| place.options.is_none())
}

impl Found {
    /// Its hidden cases, named or not. If its files are at fault, any may be meant as one.
    fn hidden(&self) -> impl Iterator<Item = &CaseFiles> {
        let all = self.definition.all_cases.as_ref().unwrap_or(&self.cases);
        all.iter()
            .filter(|case| case.is_hidden() || self.definition.error.is_some())
    }
}

/// Hides each case that some puzzle hides under another path, or would if its files were heeded.
pub fn hide_copies(
    found: &mut [Found],
    loose: &mut [CaseFiles],
    heeds_files: bool,
    request: &Request<'_>,
    built_in: &Puzzles,
) -> Result<(), BadPuzzle> {
    let mut unread = BTreeSet::new();
    if !heeds_files {
        unread.extend(
            request
                .arguments
                .iter()
                .filter(|path| path.exists())
                .cloned(),
        );
    }
    // A symlink may lead into a puzzle that is no part of the run.
    let known: BTreeSet<_> = found
        .iter()
        .filter_map(|one| real_folder(one.definition.root.as_ref()?))
        .collect();
    let lists = found.iter().map(|one| &one.cases[..]).chain([&*loose]);
    for place in lists.flat_map(cases::places) {
        let Ok(real) = place.canonicalize() else {
            continue;
        };
        if known.iter().all(|root| !real.starts_with(root))
            && folders_around(&real)
                .iter()
                .any(|folder| PuzzleFolder::is_at(&folder.real))
        {
            unread.insert(real);
        }
    }
    let others = read_others(&Vec::from_iter(unread), request, built_in)?;

    for one in found
        .iter_mut()
        .filter(|one| one.cases.iter().any(may_be_a_copy))
    {
        Secrets::of(one.hidden().collect(), built_in).hide_copies(&mut one.cases, true, built_in);
    }
    let foreign = |one: &Found| {
        one.cases.iter().any(may_be_a_copy) && (found.len() > 1 || !others.is_empty())
    };
    if !loose.is_empty() || found.iter().any(foreign) {
        let usable = found.iter().filter(|one| one.definition.error.is_none());
        let hidden = usable.chain(&others).flat_map(Found::hidden);
        let secrets = Secrets::of(hidden.collect(), built_in);
        for cases in found
            .iter_mut()
            .map(|one| &mut one.cases[..])
            .chain([loose])
        {
            secrets.hide_copies(cases, false, built_in);
        }
    }
    Ok(())
}

/// The puzzles that files describe at, below or above `paths`.
fn read_others(
    paths: &[PathBuf],
    request: &Request<'_>,
    built_in: &Puzzles,
) -> Result<Vec<Found>, BadPuzzle> {
    let files = PuzzleFiles::Heeded {
        class: request.class,
    };
    let mut discovery = discover(paths, built_in, files);
    if let Some(misnamed) = discovery.misnamed.pop() {
        return Err(misnamed.into());
    }
    let (homes, _) = gather(discovery.cases, discovery.folders, request, built_in);
    Ok(read_homes(homes, request, built_in))
}
