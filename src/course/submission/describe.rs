//! What a run's record says of its roster.

use super::{Program, Roster};
use crate::base::digest::Digest;
use crate::base::text::clip;
use crate::record::{Identical, Run, SourceText};
use rustc_hash::{FxHashMap, FxHashSet};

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
        let mut sets: Vec<Identical> = Vec::new();
        let mut places = FxHashMap::default();
        for program in &self.programs {
            let Some(digest) = program.digest_without_whitespace() else {
                continue;
            };
            let at = *places
                .entry((&program.puzzle, digest))
                .or_insert(sets.len());
            if at == sets.len() {
                sets.push(Identical {
                    puzzle: program.puzzle.clone(),
                    submissions: Vec::new(),
                });
            }
            sets[at].submissions.push(program.submission.clone());
        }
        sets.retain(|set| set.submissions.len() > 1);
        sets.sort_by(|left, right| left.puzzle.cmp(&right.puzzle));
        sets
    }
}

impl Program {
    /// There is none for a program without any code.
    fn digest_without_whitespace(&self) -> Option<Digest> {
        let texts = self
            .listings
            .iter()
            .map(|one| one.text.replace(char::is_whitespace, ""));
        let mut texts: Vec<_> = texts.filter(|text| !text.is_empty()).collect();
        texts.sort_unstable();
        (!texts.is_empty()).then(|| Digest::of(texts))
    }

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
