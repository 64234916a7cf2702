//! Bytes to text, text to tokens, and errors that point into it.

mod decode;
mod diagnostic;
mod lines;
mod names;
mod plain;
mod visible;

pub use decode::decode;
pub use diagnostic::Diagnostic;
pub use lines::{Lines, Token};
pub use names::{best_fits, name_key, nearest, runs_of, words_of};
pub use plain::{ensure_no_ctrl_z, ensure_plain};
pub use visible::{both_ends, clip, excerpt, printable, printable_line, tool_output, visible};

use itertools::Itertools;

/// `1 word`, `2 words`.
pub fn counted(count: usize, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{plural}")
}

/// A number of points, with at most two decimals.
pub fn rounded(points: f64) -> String {
    // Adding 0 turns a negative zero, which an empty sum is, into a plain one.
    ((points * 100.0).round() / 100.0 + 0.0).to_string()
}

/// The first few names, and how many are left out.
pub fn listed<T: AsRef<str>>(names: impl IntoIterator<Item = T>) -> String {
    const SHOWN: usize = 6;
    let mut names = names.into_iter();
    let clipped = |name: T| clip(name.as_ref(), 60).into_owned();
    let shown = names.by_ref().take(SHOWN).map(clipped).join(", ");
    match names.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

/// Appends a formatted line to a `String`, which cannot fail.
macro_rules! push_line {
    ($text:expr, $($format:tt)*) => {{
        use std::fmt::Write as _;
        let _ = writeln!($text, $($format)*);
    }};
}
pub(crate) use push_line;
