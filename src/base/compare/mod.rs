//! Whether an output is the expected one.

mod diff;
mod form;
mod modes;
mod testlib;
mod tolerance;

pub use diff::diff;
pub use form::{Difference, DifferenceKind, Standard};
pub use modes::Comparison;
pub use testlib::TestlibReply;
pub use tolerance::{TokenRules, Tolerance, number};

/// The output that a case expects.
#[derive(Clone, Debug)]
pub struct Answer {
    /// UTF-8 with LF line ends.
    pub text: String,
    /// The bytes of its file, where they are not those of `text`.
    pub as_saved: Option<Vec<u8>>,
}

impl From<String> for Answer {
    fn from(text: String) -> Self {
        Self {
            text,
            as_saved: None,
        }
    }
}
