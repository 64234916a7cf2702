//! Tells a file that only seems to be plain text.

use super::Diagnostic;

const MARK: &str = "\u{feff}";
/// The bytes of a UTF-8 mark, after they were read as Windows-1252 and saved again.
const GARBLED_MARK: &str = "ï»¿";
const CTRL_Z: &str = "\x1a";

fn refuse(text: &str, at: usize, found: &str, message: &str, fix: &str) -> Result<(), Diagnostic> {
    let span = at..at + found.len();
    Err(Diagnostic::new("not-plain-text", text, span, message, fix))
}

/// Fails at what an editor or a conversion has left in `text`, and no program would print or
/// expect. It was decoded from `bytes`.
pub fn ensure_plain(text: &str, bytes: &[u8]) -> Result<(), Diagnostic> {
    for (start, format) in [
        ("{\\rtf", "rich text (RTF)"),
        ("%PDF-", "a PDF"),
        ("PK\x03\x04", "a zip or a Word file"),
    ] {
        if text.starts_with(start) {
            let message = format!("the file is {format}, and not plain text");
            return refuse(text, 0, start, &message, "save it as plain text");
        }
    }
    if let Some(at) = text.find('\0').filter(|_| is_wide(bytes)) {
        let message = "the file has NUL bytes, as UTF-16 without a byte order mark does";
        return refuse(text, at, "\0", message, "save it as UTF-8");
    }
    // Joining marked files leaves a mark at the start of a line.
    let marks = [MARK, GARBLED_MARK].into_iter();
    for mark in marks.filter(|_| !text.is_ascii()) {
        let mut places = text.match_indices(mark).map(|(at, _)| at);
        if let Some(at) = places.find(|&at| at == 0 || text[..at].ends_with('\n')) {
            let message = "the file has a second byte order mark, which editors do not show";
            return refuse(text, at, mark, message, "delete it, or type the line again");
        }
    }
    Ok(())
}

/// Whether most of every second byte is NUL, as in UTF-16. Other NULs may be a case's data.
fn is_wide(bytes: &[u8]) -> bool {
    let nuls = |side| {
        let units = bytes.chunks_exact(2);
        units.filter(|unit: &&[u8]| unit[side] == 0).count()
    };
    2 * nuls(0).max(nuls(1)) > bytes.len().div_ceil(2)
}

/// Fails at a last Ctrl-Z. A program can read past one, but would not print it.
pub fn ensure_no_ctrl_z(text: &str) -> Result<(), Diagnostic> {
    if let Some(before) = text.trim_end().strip_suffix(CTRL_Z) {
        let message = "the file ends in a Ctrl-Z, as the `copy` of Windows leaves it";
        return refuse(text, before.len(), CTRL_Z, message, "delete that character");
    }
    Ok(())
}
