//! How a file was saved never changes its text.

use super::Diagnostic;
use encoding_rs::{UTF_8, WINDOWS_1252};
use std::borrow::Cow;

/// How sure the decoder is of a file's encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// Valid UTF-8, or whatever a byte order mark declares.
    Unicode,
    /// Not UTF-8, so read as Windows-1252. It deserves a warning.
    Windows1252,
}

impl Encoding {
    /// A warning if the encoding had to be guessed.
    pub fn warning(self, file: impl FnOnce() -> String) -> Option<String> {
        (self == Self::Windows1252)
            .then(|| format!("{} is not UTF-8, so it is read as Windows-1252", file()))
    }
}

/// A file's text, with LF line ends and no byte order mark.
#[derive(Debug)]
pub struct Decoded<'a> {
    pub text: Cow<'a, str>,
    pub encoding: Encoding,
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
    let encoding = match used == WINDOWS_1252 {
        true => Encoding::Windows1252,
        false => Encoding::Unicode,
    };
    Ok(Decoded { text, encoding })
}
