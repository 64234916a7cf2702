//! How one of a puzzle's own programs can fail.

use crate::program::BuildError;
use crate::program::sandbox::{Breach, End, Failure};

/// `title` is what the program is called, such as `the checker mean/check.py`.
#[derive(Debug, thiserror::Error)]
#[error("{title} {fault}{}{printed}", if printed.is_empty() { "" } else { "\n" })]
pub struct JuryError {
    title: String,
    fault: Fault,
    /// Its own words, or its compiler's.
    printed: String,
}

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("does not compile:")]
    Rejected,
    #[error("cannot be built: {0}")]
    NotBuilt(Box<BuildError>),
    #[error("could not be run: {0}")]
    NotRun(Box<Failure>),
    #[error("was stopped at its limit on {}", .0.resource())]
    Stopped(Breach),
    #[error("{0}")]
    Ended(End),
    #[error("printed what is not text: {0}")]
    NotText(crate::base::text::Diagnostic),
    #[error("crashed")]
    Crashed,
    #[error("says that the fault is the puzzle's")]
    BlamesPuzzle,
    #[error("gave points without a line such as `points 0.5`")]
    NoPoints,
    #[error("exited with code {0}; set checker_protocol to kattis")]
    KattisReply(i32),
    #[error("exited with code {0}, which is no reply of testlib's")]
    NoTestlibReply(i32),
    #[error("exited with code {0}, and not with 42 or 43")]
    NoKattisReply(i32),
    #[error("wrote nextpass.in, but the puzzle allows no further pass")]
    TooManyPasses,
    #[error("wrote nextpass.in for an output that it rejects")]
    PassAfterRejection,
    #[error(
        "and the program each waited for the other, and it said more only afterwards. Either may \
         have failed to flush; name a `solution`, which shows which"
    )]
    HeldBack,
    #[error(
        "wrote to its output file, and nothing holds that against the expected one; name a \
         `checker`, or set `compare`"
    )]
    UnjudgedOutput,
    #[error("and the interactor each wait for the other; one of them must flush its output")]
    Deadlock,
    #[error("is not accepted: {0}")]
    NotAccepted(String),
    #[error("is not accepted with an empty answer file, as any new input has: {0}")]
    NotAcceptedWithoutAnswer(String),
    #[error("must print a verdict and a score, such as `AC 10`, but printed:")]
    NoGrade,
    #[error("wrote no score to {0}")]
    BadScore(&'static str),
    #[error("accepted the output, and wrote no score.txt")]
    NoScore,
    #[error("gave a score to an output that it rejects")]
    ScoredRejection,
    #[error("wrote a score_multiplier.txt that this case cannot take")]
    BadMultiplier,
    #[error("gave a score in a group that is passed or failed")]
    ForbiddenScore,
    #[error("gave {0} points, where a right output earns {1} (checker_points in puzzle.toml)")]
    TooManyPoints(f64, f64),
}

impl Fault {
    pub fn of(self, title: &str, printed: &str) -> JuryError {
        JuryError {
            title: title.to_owned(),
            fault: self,
            printed: printed.trim_end().to_owned(),
        }
    }
}
