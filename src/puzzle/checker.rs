//! Decides whether an output is right.

use crate::compare::{Answer, Comparison, diff};
use crate::digest::Digest;

/// Judges an output.
pub trait Checker: Sync {
    /// Says whether `output` is right for `input`, whose case expects `answer`.
    fn check(&self, input: &str, answer: &Answer, output: &[u8])
    -> Result<Judgement, CheckerError>;
}

/// What a checker makes of an output.
pub enum Judgement {
    Accepted,
    Rejected {
        /// One line on what is wrong.
        message: String,
        diff: Option<String>,
        /// The same for two outputs exactly when the checker cannot tell them apart.
        digest: Option<Digest>,
    },
}

/// The checker could not decide, which is never the contestant's fault.
#[derive(Debug, thiserror::Error)]
#[error("the checker failed: {0}")]
pub struct CheckerError(pub String);

impl Checker for Comparison {
    fn check(&self, _: &str, answer: &Answer, output: &[u8]) -> Result<Judgement, CheckerError> {
        let expected = answer.text.as_bytes();
        if self.accepts(expected, output) || answer.is_file_as_saved(*self, output) {
            return Ok(Judgement::Accepted);
        }
        Ok(Judgement::Rejected {
            message: self.describe(expected, output),
            diff: Some(diff(*self, expected, output)),
            digest: Some(self.digest(output)),
        })
    }
}
