//! How a file was saved never changes its text.

use super::Diagnostic;
use encoding_rs::{UTF_8, WINDOWS_1252};
use std::borrow::Cow;

/// A file's text, with LF line ends and no byte order mark.
#[derive(Debug)]
pub struct Decoded<'a> {
    pub text: Cow<'a, str>,
    /// It is not UTF-8, and has no mark.
    is_guessed: bool,
}

impl Decoded<'_> {
    /// A warning if the encoding had to be guessed.
    pub fn warning(&self, file: impl FnOnce() -> String) -> Option<String> {
        (self.is_guessed).then(|| format!("{} is not UTF-8, so it is read as Windows-1252", file()))
    }
}

/// Refuses only a file that contradicts its own byte order mark.
pub fn decode(bytes: &[u8]) -> Result<Decoded<'_>, Diagnostic> {
    let is_utf8 = std::str::from_utf8(bytes).is_ok();
    // A byte order mark overrides this.
    let unmarked = if is_utf8 { UTF_8 } else { WINDOWS_1252 };
    let (mut text, used, is_damaged) = unmarked.decode(bytes);
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n").into();
    }
    if is_damaged {
        let start = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        let span = start..start + char::REPLACEMENT_CHARACTER.len_utf8();
        let name = used.name();
        let message = format!("the file is marked as {name}, but these bytes are not {name}");
        let fix = "retype this character and save the file as UTF-8";
        let damage = Diagnostic::new("damaged-encoding", &text, span, message, fix);
        return Err(damage);
    }
    let is_guessed = used == WINDOWS_1252;
    Ok(Decoded { text, is_guessed })
}
