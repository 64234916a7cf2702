//! What a contestant had before `--regrade`, to print beside what they have now.

use crate::base::text::{printable_line, push_line, rounded};
use crate::commands::publish::read_report;
use crate::record::{EnteredGrade, Run, RunKind, Score};
use crate::report::out_dir::OutDir;
use std::sync::Arc;

/// One contestant's points in the last run that graded them.
pub struct OldGrade {
    name: Arc<str>,
    /// `None` if `--out` has no such run.
    scores: Option<Vec<Score>>,
    entered: Vec<EnteredGrade>,
}

impl OldGrade {
    /// Looks through the runs in `out` for those of the puzzles of `run`.
    pub fn find(names: &[Arc<str>], out: &OutDir, run: &Run) -> Vec<Self> {
        let unknown = |name: &Arc<str>| Self {
            name: name.clone(),
            scores: None,
            entered: Vec::new(),
        };
        let mut grades: Vec<_> = names.iter().map(unknown).collect();
        grades.dedup_by(|left, right| left.name == right.name);
        let ids = |run: &Run| Vec::from_iter(run.puzzles.iter().map(|one| one.puzzle.clone()));
        let is_comparable = |old: &Run| {
            let is_whole = !old.partial && old.shard.is_none() && !old.settings.skips_cases();
            old.kind == RunKind::Programs && is_whole && ids(old) == ids(run)
        };
        for path in out.earlier_reports() {
            if grades.iter().all(|grade| grade.scores.is_some()) {
                break;
            }
            let Some(old) = read_report(&path).ok().filter(is_comparable) else {
                continue;
            };
            for grade in grades.iter_mut().filter(|grade| grade.scores.is_none()) {
                grade.scores = Some(scores_of(&old, &grade.name)).filter(|own| !own.is_empty());
                grade.entered = old.entered_grades(&grade.name);
            }
        }
        grades
    }

    /// `Regraded ada: 50 → 100 of 200 points`, and a line for each column of the gradebook.
    pub fn compared_with(&self, run: &Run) -> String {
        let total = |scores: &[Score]| scores.iter().map(|one| one.points).sum::<Option<f64>>();
        let old = match &self.scores {
            Some(scores) => total(scores).map_or("not graded".to_owned(), rounded),
            None => "no earlier grade".to_owned(),
        };
        let scores = scores_of(run, &self.name);
        let max: Option<f64> = scores.iter().map(|one| one.max).sum();
        let new = match (total(&scores), max) {
            (None, _) => "not graded".to_owned(),
            (Some(points), None) => format!("{} points", rounded(points)),
            (Some(points), Some(max)) => format!("{} of {} points", rounded(points), rounded(max)),
        };
        let mut text = format!("Regraded {}: {old} → {new}\n", printable_line(&self.name));
        for new in run.entered_grades(&self.name) {
            let old = self.entered.iter().find(|old| old.column == new.column);
            let old = old.map_or(String::new(), |old| rounded(old.grade) + " → ");
            push_line!(text, "  in {}: {old}{new}", printable_line(&new.column));
        }
        text
    }
}

fn scores_of(run: &Run, name: &str) -> Vec<Score> {
    let own = run.scores.iter().filter(|one| *one.submission == *name);
    own.cloned().collect()
}
