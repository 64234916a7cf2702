//! A case is hidden by its content, under whatever path it is graded.

use super::Finder;
use crate::base::digest::Digest;

use crate::puzzle::cases::{self, Case, CaseFiles, PuzzleFiles, PuzzleFolder};
use crate::puzzle::{InputForm, PuzzleError, Puzzles, Spec};
use crate::record::PuzzleId;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;
use std::fs::canonicalize;
use std::path::PathBuf;

impl Finder<'_> {
    /// Hides each case that a puzzle hides under another path, or would if its files were heeded.
    pub(super) fn hide_copies(&mut self, heeds_files: bool) -> Result<(), PuzzleError> {
        let (others, any) = (self.puzzles_outside(heeds_files)?, &self.built_in);
        if !self.lists().flatten().any(may_be_a_copy) {
            return Ok(());
        }
        let mut secrets = FxHashSet::default();
        for (at, spec) in self.specs.iter().chain(&others).enumerate() {
            let all = spec.all_cases.as_ref().unwrap_or(&spec.cases).par_iter();
            // If its files are at fault, any case may be meant as a hidden one.
            let hidden = all.filter(|case| case.is_hidden() || spec.error.is_some());
            let marks = hidden.filter_map(|case| marks(case, Some(at), any));
            secrets.par_extend(marks.flatten());
        }
        let hide = |cases: &mut [CaseFiles], at| {
            let is_in_doubt = |case: &&mut CaseFiles| !secrets.is_empty() && may_be_a_copy(case);
            cases.par_iter_mut().filter(is_in_doubt).for_each(|case| {
                let mut marks = marks(case, at, any).into_iter().flatten();
                case.hide_if(marks.any(|mark| secrets.contains(&mark)));
            });
        };
        hide(&mut self.loose, None);
        for (at, spec) in self.specs.iter_mut().enumerate() {
            hide(&mut spec.cases, Some(at));
        }
        Ok(())
    }

    fn lists(&self) -> impl Iterator<Item = &[CaseFiles]> {
        let own = self.specs.iter().map(|spec| &spec.cases[..]);
        own.chain([&self.loose[..]])
    }

    /// The puzzles that are no part of the run, and that its cases may come from.
    fn puzzles_outside(&self, heeds_files: bool) -> Result<Vec<Spec>, PuzzleError> {
        let roots = Vec::from_iter(self.real_roots());
        let is_outside = |real: &PathBuf| {
            roots.iter().all(|root| !real.starts_with(root))
                && real.ancestors().any(PuzzleFolder::is_at)
        };
        // A symlink may lead into one.
        let places = self.lists().flat_map(cases::places);
        let mut paths = BTreeSet::from_iter(places.flat_map(canonicalize).filter(is_outside));
        let arguments = self.request.arguments.iter().cloned();
        paths.extend(arguments.filter(|path| !heeds_files && path.exists()));
        let files = PuzzleFiles::HeededOutside(self.request.class);
        let discovery = cases::discover(&Vec::from_iter(paths), &self.built_in, files);
        discovery.misnamed.map_or(Ok(()), Err)?;
        Ok(self.read(self.with_all_cases(discovery.folders)))
    }
}

/// A package's samples are in its statement, even where its secret cases repeat them.
fn may_be_a_copy(case: &CaseFiles) -> bool {
    !case.is_hidden() && case.options.is_none()
}

/// Two hashes, of which a copy shares at least one. Within a puzzle the input's words are enough.
/// Different puzzles may well share an input, so there the expected output must be the same too.
fn marks(files: &CaseFiles, puzzle: Option<usize>, any: &Puzzles) -> Option<[Digest; 2]> {
    let case = Case::load(files, any, Some(&PuzzleId::NONE), InputForm::Unchecked)?;
    let words = |text: &str| Digest::of([Vec::from_iter(text.split_whitespace()).join(" ")]);
    let input = words(&case.input.ok()?.text);
    let answer = case.answer.and_then(Result::ok).map(|answer| answer.text);
    let others = [
        Digest::of(puzzle.map(usize::to_le_bytes)),
        words(&answer.unwrap_or_default()),
    ];
    Some(others.map(|other| Digest::of([input, other])))
}
