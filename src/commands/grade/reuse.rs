//! Which stored results a run may keep, and what it says of those that it kept.

use super::grading::{Graded, Grading};
use super::plan::{ProgramTask, Task};
use crate::base::text::{counted, listed};
use crate::record::{Outcome, Verdict};
use std::sync::Arc;

/// What a run took from its journal. It displays as the line that tells the user.
#[derive(Default)]
pub struct Reused {
    kept: usize,
    anew: usize,
    /// The contestants who have a result that is not kept.
    regraded: Vec<Arc<str>>,
}

impl Grading<'_> {
    /// The stored outcome of a task, if it may be kept.
    pub(super) fn recall(&self, program: ProgramTask) -> Option<&Outcome> {
        let journal = self.journal.filter(|_| program.may_reuse)?;
        let must_be_cold = || self.settings.cold || self.lost_trust_earlier(program);
        journal
            .recall(program.key)
            .filter(|outcome| !outcome.warm || !must_be_cold())
    }

    /// Keeps a run that is resumed from reusing the warm results of this program.
    pub(super) fn note_lost_trust(&self, program: ProgramTask) {
        if let Some(journal) = self.journal {
            journal.record(program.trust_key, &Outcome::default());
        }
    }

    /// Whether an earlier run has noted that.
    pub(super) fn lost_trust_earlier(&self, program: ProgramTask) -> bool {
        let journal = self.journal.filter(|_| program.may_reuse);
        journal.is_some_and(|journal| journal.recall(program.trust_key).is_some())
    }

    /// How many of the tasks the journal answers.
    pub(super) fn count_reused(&self, tasks: &[Task], graded: &[Graded]) -> Reused {
        let mut reused = Reused::default();
        for (task, graded) in tasks.iter().zip(graded) {
            let is_skipped =
                matches!(graded, Graded::Done(result) if result.outcome.verdict == Verdict::NotRun);
            let Some(program) = task.program.filter(|_| !is_skipped) else {
                continue;
            };
            if self.recall(program).is_some() {
                reused.kept += 1;
            } else if self.needs_judging(task) {
                reused.anew += 1;
                let name = &self.roster.submissions[task.submission].name;
                if reused.regraded.last() != Some(name) {
                    reused.regraded.push(name.clone());
                }
            }
        }
        reused
    }
}

impl std::fmt::Display for Reused {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "Reused {} from the earlier run; ",
            counted(self.kept, "result")
        )?;
        match self.anew {
            0 => f.write_str("nothing had to be judged anew"),
            anew => write!(
                f,
                "{anew} had to be judged anew, for {}",
                listed(&self.regraded)
            ),
        }
    }
}
