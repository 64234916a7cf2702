//! Grades the built-in solvers or programs on cases, in parallel.

mod programs;
mod reference;

pub use programs::{Exam, grade_programs};
pub use reference::grade_reference;

use crate::record::Run;
use rayon::prelude::*;

/// Where workers say how they are getting on.
pub trait Progress: Sync {
    fn begin(&self, what: &'static str, steps: usize);
    fn advance(&self, steps: usize);
    fn warn(&self, message: &str);
}

/// Does what needs all of a run's results: the last of the blame, and the diagnoses.
pub fn conclude(run: &mut Run) {
    crate::judge::excuse_incomplete_programs(run);
    run.conclude(|programs| {
        programs
            .par_iter()
            .filter_map(|evidence| evidence.diagnose())
            .collect()
    });
}
