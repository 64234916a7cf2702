//! Which stored results a run may keep, and what it says of those that it kept.

use super::Grading;
use super::plan::Task;
use crate::text::{counted, listed};
use std::sync::Arc;

/// Whose stored results may be kept.
pub enum Reuse {
    Nobodys,
    AllBut(Vec<Arc<str>>),
}

impl Reuse {
    /// Whether this contestant's may.
    pub fn allows(&self, name: &str) -> bool {
        match self {
            Self::Nobodys => false,
            Self::AllBut(names) => names.iter().all(|other| **other != *name),
        }
    }
}

/// What a run took from its journal. It displays as the line that tells the user.
#[derive(Default)]
pub struct Reused {
    kept: usize,
    anew: usize,
    /// The contestants who have a result that is not kept.
    regraded: Vec<Arc<str>>,
}

impl Grading<'_> {
    /// How many of the tasks the journal answers.
    pub(super) fn count_reused(&self, tasks: &[Task]) -> Reused {
        let mut reused = Reused::default();
        for task in tasks {
            let Some(program) = task.program else {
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
