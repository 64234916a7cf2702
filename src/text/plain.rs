//! Tells a file that only seems to be plain text.

use super::Diagnostic;

const MARK: &str = "\u{feff}";
/// The bytes of a UTF-8 mark, after they were read as Windows-1252 and saved again.
const GARBLED_MARK: &str = "ï»¿";
const CTRL_Z: &str = "\x1a";

/// Fails at what an editor or a conversion has left in a decoded text, and no program would print
/// or expect.
pub fn ensure_plain(text: &str) -> Result<(), Diagnostic> {
    let refuse = |at: usize, found: &str, message: &str, fix: &str| {
        Err(Diagnostic::new(
            "not-plain-text",
            text,
            at..at + found.len(),
            message,
            fix,
        ))
    };
    for (start, format) in [
        ("{\\rtf", "rich text (RTF)"),
        ("%PDF-", "a PDF"),
        ("PK\x03\x04", "a zip or a Word file"),
    ] {
        if text.starts_with(start) {
            let message = format!("the file is {format}, and not plain text");
            return refuse(0, start, &message, "save it as plain text");
        }
    }
    if let Some(at) = text.find('\0') {
        let message = "the file has NUL bytes, as UTF-16 without a byte order mark does";
        return refuse(at, "\0", message, "save it as UTF-8");
    }
    // Joining marked files leaves a mark at the start of a line.
    for mark in [MARK, GARBLED_MARK]
        .into_iter()
        .filter(|_| !text.is_ascii())
    {
        let mut places = text.match_indices(mark).map(|(at, _)| at);
        if let Some(at) = places.find(|&at| at == 0 || text[..at].ends_with('\n')) {
            let message = "the file has a second byte order mark, which editors do not show";
            return refuse(at, mark, message, "delete it, or type the line again");
        }
    }
    if let Some(before) = text.trim_end().strip_suffix(CTRL_Z) {
        let message = "the file ends in a Ctrl-Z, as the `copy` of Windows leaves it";
        return refuse(before.len(), CTRL_Z, message, "delete that character");
    }
    Ok(())
}
