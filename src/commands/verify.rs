//! The names under which the command line knows the parts of `check`.

pub use super::check::checker::CheckerTrial;
pub use super::check::examples::{Miss, PuzzleRuns as Verification, Runner, Standing};
pub use super::check::validators::{accepts_junk, failed_self_tests};

use crate::base::progress::Progress;
use crate::commands::judge::Judge;
use crate::puzzle::cases::CaseFiles;
use crate::puzzle::manifest::LimitsTable;
use crate::puzzle::{Puzzles, Spec};

/// A `Runner`.
pub struct Verifier<'a>(Runner<'a>);

impl<'a> Verifier<'a> {
    /// See `Runner::of_parts`.
    pub fn new(
        specs: Vec<&'a Spec>,
        cases: &'a [CaseFiles],
        puzzles: &'a Puzzles,
        flags: LimitsTable,
        judge: &'a Judge,
        progress: &'a dyn Progress,
    ) -> Self {
        Self(Runner::of_parts(
            specs, cases, puzzles, flags, judge, progress,
        ))
    }
}

impl<'a> std::ops::Deref for Verifier<'a> {
    type Target = Runner<'a>;

    fn deref(&self) -> &Runner<'a> {
        &self.0
    }
}

impl std::ops::DerefMut for Verifier<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

/// Tests one puzzle's checker.
pub fn try_checker(
    spec: &Spec,
    cases: &[CaseFiles],
    puzzles: &Puzzles,
) -> Result<CheckerTrial, String> {
    super::check::checker::test(spec, cases, puzzles).map_err(|fault| fault.to_string())
}
