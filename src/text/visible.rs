//! Untrusted bytes as text that no terminal, page or XML parser acts on.

use std::borrow::Cow;
use std::fmt::Write;

/// Control codes, and characters that are invisible, reorder text or are illegal in XML.
fn is_hidden(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

fn escape(text: &str, must_escape: impl Fn(char) -> bool) -> Cow<'_, str> {
    if !text.contains(&must_escape) {
        return Cow::Borrowed(text);
    }
    let mut escaped = String::with_capacity(text.len() + 8);
    for c in text.chars() {
        let _ = match c {
            _ if !must_escape(c) => escaped.write_char(c),
            '\t' | '\r' | '\n' => write!(escaped, "{}", c.escape_default()),
            _ if c.is_ascii() => write!(escaped, "\\x{:02x}", u32::from(c)),
            _ => write!(escaped, "{}", c.escape_unicode()),
        };
    }
    Cow::Owned(escaped)
}

/// Escapes every hidden character but the line feed.
pub fn printable(text: &str) -> Cow<'_, str> {
    escape(text, |c| c != '\n' && is_hidden(c))
}

/// Escapes the line feed too, for names.
pub fn printable_line(text: &str) -> Cow<'_, str> {
    escape(text, is_hidden)
}

/// Bytes as text, with hidden characters, look-alike spaces and invalid UTF-8 escaped.
pub fn visible(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text += &escape(chunk.valid(), |c| !matches!(c, ' ' | '\n') && (is_hidden(c) || c.is_whitespace()));
        for byte in chunk.invalid() {
            let _ = write!(text, "\\x{byte:02x}");
        }
    }
    text
}

/// At most `limit` characters, then an ellipsis.
pub fn clip(text: &str, limit: usize) -> Cow<'_, str> {
    match text.char_indices().nth(limit) {
        Some((end, _)) => Cow::Owned(format!("{}…", &text[..end])),
        None => Cow::Borrowed(text),
    }
}

/// The start of a stream, made visible.
pub fn excerpt(bytes: &[u8], limit: usize) -> String {
    let start = &bytes[..bytes.len().min(limit.saturating_mul(4) + 4)];
    clip(&visible(start), limit).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_codes_and_invalid_bytes_become_text() {
        assert_eq!(
            visible(b"\x1b[2J\xff\t\r\n\xc2\x9b\xef\xbf\xbf\xc2\xa0"),
            "\\x1b[2J\\xff\\t\\r\n\\u{9b}\\u{ffff}\\u{a0}"
        );
        assert_eq!(printable_line("Zoë\n\u{202e}"), "Zoë\\n\\u{202e}");
    }

    #[test]
    fn an_excerpt_is_cut_between_characters() {
        assert_eq!(excerpt("éééééééééé".as_bytes(), 2), "éé…");
    }
}
