//! Which of a run's puzzles an appeal is for. A puzzle's id alone does not tell: it changes with the
//! folders that are named, and another puzzle may come to have it.

use crate::base::digest::Digest;
use crate::commands::grade::CaseSet;
use crate::record::{Appeal, PuzzleId, PuzzleMark, Submission};
use std::collections::BTreeMap;

/// The puzzles of a run, each with the hashes of some of its cases.
pub struct RunPuzzles<'a>(BTreeMap<&'a PuzzleId, Vec<Digest>>);

/// The puzzle of the run that one of an appeal's puzzles is, or may be.
#[derive(Clone, Copy)]
pub struct Match<'a> {
    pub id: &'a PuzzleId,
    pub is_sure: bool,
}

/// By the id in the appeal. A puzzle that is not graded has no entry.
pub type Matches<'a> = BTreeMap<PuzzleId, Match<'a>>;

impl<'a> RunPuzzles<'a> {
    pub fn new(ids: &[&'a PuzzleId], cases: &CaseSet<'_>) -> Self {
        let sample = |id| cases.sample(id, PuzzleMark::MAX_CASES);
        Self(ids.iter().map(|&id| (id, sample(id))).collect())
    }

    /// What a new appeal stores of a puzzle.
    pub fn mark(&self, id: &PuzzleId, contestant: &Submission) -> PuzzleMark {
        PuzzleMark {
            cases: self.0.get(id).cloned().unwrap_or_default(),
            replaced: contestant.program(id).map(|one| one.file.clone()),
        }
    }

    /// Finds an appeal's puzzles. `contestant` must still have the hand-in's programs.
    pub fn find(&self, appeal: &Appeal, contestant: Option<&Submission>) -> Matches<'a> {
        let find = |old: &PuzzleId| Some((old.clone(), self.find_one(appeal, old, contestant)?));
        let mut matches: Matches<'a> = appeal.puzzles.iter().filter_map(find).collect();
        let sure = Vec::from_iter(matches.values().filter(|one| one.is_sure).map(|one| one.id));
        matches.retain(|_, one| one.is_sure || !sure.contains(&one.id));
        matches
    }

    /// It is the puzzle with at least two of three signs: the id, most of the cases, and the program
    /// in the hand-in. The cases alone or the program alone leave a doubt.
    fn find_one(
        &self,
        appeal: &Appeal,
        old: &PuzzleId,
        contestant: Option<&Submission>,
    ) -> Option<Match<'a>> {
        let Some(mark) = appeal.marks.get(old) else {
            let mut ids = self.0.keys().copied();
            let id = ids.clone().find(|&id| id == old).or(ids.next())?;
            let is_sure = id == old;
            return Some(Match { id, is_sure });
        };
        let mut candidates = Vec::new();
        for (&id, cases) in &self.0 {
            let program = contestant.and_then(|one| Some(&*one.program(id)?.file));
            let has_program = program == mark.replaced.as_deref();
            let has_cases = mark.has_most_of(cases);
            let signs = u8::from(id == old) + u8::from(has_cases) + u8::from(has_program);
            if signs > 1 || has_cases || (has_program && program.is_some()) {
                candidates.push((signs, id));
            }
        }
        let &(most, id) = candidates.iter().max()?;
        let best = candidates.iter().filter(|(signs, _)| *signs == most);
        let is_sure = most > 1 && best.count() == 1;
        Some(Match { id, is_sure })
    }
}
