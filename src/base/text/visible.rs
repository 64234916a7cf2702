//! Untrusted bytes as text that no terminal, page or XML parser acts on.

use std::borrow::Cow;
use std::fmt::Write;
use std::path::Path;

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
    // In Persian and in India's scripts, a joiner between letters is a part of the spelling.
    let is_joiner = |c: char| matches!(c, '\u{200c}' | '\u{200d}');
    let is_spelling = |(at, joiner): (usize, &str)| {
        let is_foreign = |c: char| !c.is_ascii() && !is_hidden(c);
        text[..at].ends_with(is_foreign) && text[at + joiner.len()..].starts_with(is_foreign)
    };
    let keeps_joiners = text.match_indices(is_joiner).all(is_spelling);
    escape(text, |c| is_hidden(c) && !(keeps_joiners && is_joiner(c)))
}

/// Bytes as text, with hidden characters, look-alike spaces and invalid UTF-8 escaped.
pub fn visible(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text += &escape(chunk.valid(), |c| {
            !matches!(c, ' ' | '\n') && (is_hidden(c) || c.is_whitespace())
        });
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

/// The start and the end of a stream, made visible, with a line that marks what is left out.
pub fn both_ends(bytes: &[u8], head_chars: usize, tail_chars: usize) -> String {
    let most_bytes = (head_chars + tail_chars) * 4 + 4;
    let tail = visible(&bytes[bytes.len().saturating_sub(most_bytes)..]);
    let length = tail.chars().count();
    if length <= head_chars + tail_chars {
        return tail;
    }
    let head = excerpt(bytes, head_chars);
    let tail: String = tail.chars().skip(length - tail_chars).collect();
    // Whole lines are easier to read, where the cut leaves any.
    let head = head.rsplit_once('\n').map_or(&*head, |(lines, _)| lines);
    let tail = tail.split_once('\n').map_or(&*tail, |(_, lines)| lines);
    format!("{head}\n[…]\n{tail}")
}

/// What a compiler or a runtime printed, with spaces for tabs and without the build's `folder` in
/// its paths.
pub fn tool_output(printed: &[u8], folder: Option<&Path>) -> Vec<u8> {
    let prefix = folder.map(|folder| format!("{}/", folder.display()));
    let mut tidy = Vec::with_capacity(printed.len());
    for chunk in printed.trim_ascii_end().utf8_chunks() {
        let mut text = chunk.valid().replace('\t', "    ");
        if let Some(prefix) = &prefix {
            text = text.replace(prefix, "");
        }
        tidy.extend_from_slice(text.as_bytes());
        tidy.extend_from_slice(chunk.invalid());
    }
    tidy
}
