//! What a run's record says of its roster.

use super::{Program, Roster};
use crate::record::{Run, SourceText};
use crate::text::clip;
use rustc_hash::FxHashSet;

impl Roster {
    /// Adds the contestants to a run that has its results, and the sources of those who failed.
    pub fn describe_in(&self, run: &mut Run) {
        run.unmatched.clone_from(&self.unmatched);
        run.submissions.clone_from(&self.submissions);
        if self.programs.is_empty() {
            return;
        }
        let of_results = run.results.iter();
        let of_results = of_results.map(|one| (&one.submission, &one.puzzle, one.outcome.verdict));
        let of_trials = run.trials.iter();
        let of_trials = of_trials.map(|one| (&one.submission, &one.puzzle, one.verdict));
        let failed: FxHashSet<_> = of_results
            .chain(of_trials)
            .filter(|(_, _, verdict)| verdict.is_failure())
            .map(|(submission, puzzle, _)| (submission, puzzle))
            .collect();
        let has_failed = |one: &&Program| failed.contains(&(&one.submission, &one.puzzle));
        let programs = self.programs.iter().filter(has_failed);
        run.sources = programs.flat_map(Program::source_texts).collect();
        run.sort_sources();
    }
}

impl Program {
    fn source_texts(&self) -> Vec<SourceText> {
        let mut room = SourceText::MAX_CHARS;
        let mut texts = Vec::new();
        for listing in &self.listings {
            let text = clip(&listing.text, room).into_owned();
            room = room.saturating_sub(text.chars().count());
            texts.push(SourceText {
                submission: self.submission.clone(),
                puzzle: self.puzzle.clone(),
                file: listing.file.clone(),
                text,
            });
        }
        texts
    }
}
