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
            let has_escapes = !open.starts_with('/');
            rest = after_closing(&rest[open.len()..], close, has_escapes);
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

fn after_closing<'a>(text: &'a str, close: &str, has_escapes: bool) -> &'a str {
    let mut inside = text.chars();
    while !inside.as_str().is_empty() && !inside.as_str().starts_with(close) {
        if inside.next() == Some('\\') && has_escapes {
            inside.next();
        }
    }
    inside.as_str().strip_prefix(close).unwrap_or_default()
}
