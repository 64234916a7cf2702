//! Splits a source in a language of C's family into words, well enough to find a declaration.

/// What opens and closes each kind of comment and literal.
const SKIPPED: [(&str, &str); 5] = [
    ("//", "\n"),
    ("/*", "*/"),
    ("\"\"\"", "\"\"\""),
    ("\"", "\""),
    ("'", "'"),
];

/// Identifiers and single symbols, without comments, strings and characters.
pub fn tokens(mut rest: &str) -> Vec<&str> {
    let is_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '$' | '.');
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        if let Some((open, close)) = SKIPPED.iter().find(|(open, _)| rest.starts_with(open)) {
            rest = after_closing(&rest[open.len()..], close);
            continue;
        }
        let length = if is_word(first) {
            rest.find(|c| !is_word(c)).unwrap_or(rest.len())
        } else {
            first.len_utf8()
        };
        if !first.is_whitespace() {
            tokens.push(&rest[..length]);
        }
        rest = &rest[length..];
    }
    tokens
}

/// What follows a comment or a literal that `text` is the inside of.
fn after_closing<'a>(text: &'a str, close: &str) -> &'a str {
    let is_literal = close.starts_with(['"', '\'']);
    let mut inside = text.chars();
    while !inside.as_str().starts_with(close) {
        match inside.next() {
            None => return "",
            // A lone quote, as in prose under `#if 0`, opens nothing beyond its line.
            Some('\n') if is_literal && close.len() == 1 => return inside.as_str(),
            Some('\\') if is_literal => drop(inside.next()),
            Some(_) => {}
        }
    }
    &inside.as_str()[close.len()..]
}
