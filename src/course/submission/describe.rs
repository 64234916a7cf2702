//! What a run's record says of its roster.

use super::{Program, Roster};
use crate::base::digest::Digest;
use crate::base::text::clip;
use crate::record::{Identical, Run, SourceText};
use itertools::Itertools;
use rustc_hash::FxHashSet;

impl Roster {
    /// Adds the contestants to a run that has its results, and the sources that those are of.
    pub fn describe_in(&self, run: &mut Run) {
        run.unmatched.clone_from(&self.unmatched);
        run.submissions.clone_from(&self.submissions);
        if self.programs.is_empty() {
            return;
        }
        // In a repository, one author's programs are meant to be alike.
        if !run.settings.by_folder {
            run.identical = self.identical();
        }
        let of_results = run.results.iter();
        let of_results = of_results.map(|one| (&one.submission, &one.puzzle, one.outcome.verdict));
        let of_trials = run.trials.iter();
        let of_trials = of_trials.map(|one| (&one.submission, &one.puzzle, one.verdict));
        // A repository is at hand anyway, so only what a failure shows is kept of it.
        let by_folder = run.settings.by_folder;
        let kept: FxHashSet<_> = of_results
            .chain(of_trials)
            .filter(|(_, _, verdict)| !by_folder || verdict.is_failure())
            .map(|(submission, puzzle, _)| (submission, puzzle))
            .collect();
        let is_kept = |one: &&Program| kept.contains(&(&one.submission, &one.puzzle));
        let programs = self.programs.iter().filter(is_kept);
        run.sources = programs.flat_map(Program::source_texts).collect();
        run.sort_sources();
    }

    /// In the order of the puzzles, and then of each set's first contestant.
    fn identical(&self) -> Vec<Identical> {
        let keyed =
            self.programs.iter().enumerate().filter_map(|(at, one)| {
                Some(((&one.puzzle, one.digest_without_whitespace()?), at))
            });
        let sets = keyed.into_group_map().into_iter();
        let name = |at: usize| self.programs[at].submission.clone();
        (sets.filter(|(_, places)| places.len() > 1))
            .sorted_by_key(|((puzzle, _), places)| (*puzzle, places[0]))
            .map(|((puzzle, _), places)| Identical {
                puzzle: puzzle.clone(),
                submissions: places.into_iter().map(name).collect(),
            })
            .collect()
    }
}

impl Program {
    /// There is none for a program without any code.
    fn digest_without_whitespace(&self) -> Option<Digest> {
        let texts = (self.texts.iter()).map(|(_, text)| text.replace(char::is_whitespace, ""));
        let texts = texts.filter(|text| !text.is_empty()).sorted();
        (texts.len() > 0).then(|| Digest::of(texts))
    }

    fn source_texts(&self) -> impl Iterator<Item = SourceText> {
        let mut room = SourceText::MAX_CHARS;
        self.texts.iter().map(move |(file, text)| {
            let text = clip(text, room).into_owned();
            room = room.saturating_sub(text.chars().count());
            SourceText {
                submission: self.submission.clone(),
                puzzle: self.puzzle.clone(),
                file: file.clone(),
                text,
            }
        })
    }
}
