//! The cases of a run. They are held in memory only if several programs will need each.

use crate::base::digest::Digest;
use crate::base::progress::Progress;
use crate::puzzle::cases::{Case, CaseFiles, Pair};
use crate::puzzle::{CaseOptions, InputForm, Loaded, Puzzles};
use crate::record::{CaseText, Outcome, PuzzleId, Verdict};
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::sync::Arc;

/// A case that has been read.
pub struct LoadedCase<'a> {
    pub puzzle: PuzzleId,
    /// The case error, if it cannot be graded.
    pub pair: Result<Pair<'a>, Box<Outcome>>,
}

/// What planning needs to know of a case.
pub struct Summary {
    /// The case's place among all that were found.
    pub index: usize,
    pub puzzle: PuzzleId,
    pub is_usable: bool,
    /// A hash of all that bears on a result.
    pub digest: Digest,
}

/// The cases that were found, by index.
pub struct CaseSet<'a> {
    files: &'a [CaseFiles],
    pub puzzles: &'a Puzzles,
    /// The value of `--puzzle`.
    forced: Option<&'a PuzzleId>,
    /// Each case, or `None` for one that `--puzzle` leaves out. Empty if they are read as needed.
    held: Vec<Option<LoadedCase<'a>>>,
}

impl<'a> CaseSet<'a> {
    /// Cases that are read, judged and dropped, so that memory stays small however many there are.
    pub fn streamed(loaded: &'a Loaded) -> Self {
        Self {
            files: &loaded.cases,
            puzzles: &loaded.puzzles,
            forced: loaded.chosen.as_ref(),
            held: Vec::new(),
        }
    }

    /// Reads every case now. One that its puzzle's own solution fails becomes a case error.
    pub fn hold(mut self, progress: &dyn Progress) -> Self {
        let confirmed = |index| {
            let mut case = self.load(index, InputForm::Canonical, Some(progress))?;
            if let Ok(pair) = &case.pair
                && let Err(error) = pair.confirm()
            {
                case.pair = Err(error);
            }
            Some(case)
        };
        self.held = (0..self.len()).into_par_iter().map(confirmed).collect();
        self
    }

    /// How many were found, with those that `--puzzle` leaves out.
    pub fn len(&self) -> usize {
        self.files.len()
    }

    /// The id of the case at `index`.
    pub fn id(&self, index: usize) -> &Arc<str> {
        &self.files[index].id
    }

    /// The ids of those that contestants must not see.
    pub fn hidden_ids(&self) -> BTreeSet<Arc<str>> {
        let hidden = self.files.iter().filter(|case| case.is_hidden());
        hidden.map(|case| case.id.clone()).collect()
    }

    /// The puzzles of the cases that are held, with `unknown` if any case's cannot be told.
    pub fn puzzle_ids(&self) -> BTreeSet<&PuzzleId> {
        self.held
            .iter()
            .flatten()
            .map(|case| &case.puzzle)
            .collect()
    }

    /// Calls `read` with a case, unless it is left out.
    pub fn with<T>(&self, index: usize, read: impl FnOnce(&LoadedCase<'a>) -> T) -> Option<T> {
        self.visit(index, InputForm::Canonical, None, read)
    }

    /// As `with`, for the one reading that judges a case, whose warnings go to `progress`.
    pub fn judge_with<T>(
        &self,
        index: usize,
        progress: &dyn Progress,
        judge: impl FnOnce(&LoadedCase<'a>) -> T,
    ) -> Option<T> {
        // The cases of programs are always held, so one that is read now is for the puzzle's own
        // solution.
        self.visit(index, InputForm::AsWritten, Some(progress), judge)
    }

    /// `form` and `progress` matter only if the case is not held.
    fn visit<T>(
        &self,
        index: usize,
        form: InputForm,
        progress: Option<&dyn Progress>,
        read: impl FnOnce(&LoadedCase<'a>) -> T,
    ) -> Option<T> {
        match self.held.get(index) {
            Some(held) => held.as_ref().map(read),
            None => self.load(index, form, progress).as_ref().map(read),
        }
    }

    /// A summary of each case that is not left out.
    pub fn summaries(&self) -> Vec<Summary> {
        let summary = |index| {
            self.with(index, |case| Summary {
                index,
                puzzle: case.puzzle.clone(),
                // One that the puzzle's own program fails on is sound, so no score is whole without
                // it.
                is_usable: !case
                    .pair
                    .as_ref()
                    .is_err_and(|error| error.verdict == Verdict::CaseError),
                digest: digest(self.id(index), case),
            })
        };
        (0..self.len())
            .into_par_iter()
            .filter_map(summary)
            .collect()
    }

    /// The `count` lowest hashes of the texts of a puzzle's held cases. Few of them change when a
    /// case is added or corrected, and none when it is renamed.
    pub fn sample(&self, puzzle: &PuzzleId, count: usize) -> Vec<Digest> {
        let cases = self.held.iter().flatten();
        let own = cases.filter(|case| case.puzzle == *puzzle);
        let pairs = own.filter_map(|case| case.pair.as_ref().ok());
        let hash =
            |pair: &Pair<'_>| Digest::of([pair.input.text.as_bytes(), pair.answer.text.as_bytes()]);
        let mut hashes: Vec<_> = pairs.map(hash).collect();
        hashes.sort_unstable_by(|left, right| left.as_ref().cmp(right.as_ref()));
        hashes.dedup();
        hashes.truncate(count);
        hashes
    }

    /// A usable case's text, for the report.
    pub fn text(&self, index: usize) -> Option<CaseText> {
        self.with(index, |case| {
            let pair = case.pair.as_ref().ok()?;
            let (id, puzzle) = (self.id(index).clone(), case.puzzle.clone());
            Some(CaseText {
                hint: pair.input.options().hint.clone(),
                ..CaseText::new(id, puzzle, &pair.input.text, &pair.answer.text)
            })
        })?
    }

    fn load(
        &self,
        index: usize,
        form: InputForm,
        progress: Option<&dyn Progress>,
    ) -> Option<LoadedCase<'a>> {
        let case = Case::load(&self.files[index], self.puzzles, self.forced, form)?;
        if let Some(progress) = progress {
            case.warnings
                .iter()
                .for_each(|warning| progress.warn(warning));
        }
        Some(LoadedCase {
            puzzle: case.puzzle_id(),
            pair: case.into_pair(),
        })
    }
}

fn digest(id: &str, case: &LoadedCase<'_>) -> Digest {
    let options;
    let mut parts = vec![id.as_bytes(), case.puzzle.as_str().as_bytes()];
    match &case.pair {
        Ok(pair) => {
            parts.extend([pair.input.text.as_bytes(), pair.answer.text.as_bytes()]);
            parts.extend(pair.answer.as_saved.as_deref());
            options = pair.input.options.as_deref().map(CaseOptions::digest);
            parts.extend(options.as_ref().map(Digest::as_ref));
        }
        Err(_) => parts.extend([b"".as_slice(); 2]),
    }
    Digest::of(parts)
}
