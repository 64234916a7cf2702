//! An input as lines and tokens, and edits to it.

use std::cmp::Reverse;
use std::ops::Range;

/// A run of characters between whitespace.
pub struct Token {
    pub span: Range<usize>,
    /// Its value, if it is a whole number that is written plainly.
    pub value: Option<i64>,
}

/// One line.
pub struct Line {
    /// With its line end.
    pub span: Range<usize>,
    pub tokens: Range<usize>,
}

/// New text for some bytes.
pub struct Patch {
    pub span: Range<usize>,
    pub text: String,
}

impl Patch {
    /// Takes the bytes out.
    pub fn remove(span: Range<usize>) -> Self {
        let text = String::new();
        Self { span, text }
    }

    /// Puts `text` before the byte `at`.
    pub fn insert(at: usize, text: String) -> Self {
        Self { span: at..at, text }
    }
}

/// The lines and tokens of a text. They are referred to by their places in these lists.
pub struct Layout<'a> {
    pub text: &'a str,
    pub lines: Vec<Line>,
    pub tokens: Vec<Token>,
}

impl<'a> Layout<'a> {
    /// Splits any text.
    pub fn new(text: &'a str) -> Self {
        let (mut lines, mut tokens) = (Vec::new(), Vec::new());
        let mut start = 0;
        for line in text.split_inclusive('\n') {
            let first_token = tokens.len();
            let mut at = start;
            for word in line.split(|c: char| c.is_ascii_whitespace()) {
                if !word.is_empty() {
                    let span = at..at + word.len();
                    tokens.push(Token {
                        span,
                        value: plain_number(word),
                    });
                }
                at += word.len() + 1;
            }
            lines.push(Line {
                span: start..start + line.len(),
                tokens: first_token..tokens.len(),
            });
            start += line.len();
        }
        Self {
            text,
            lines,
            tokens,
        }
    }

    /// The text of a token.
    pub fn word(&self, token: usize) -> &'a str {
        &self.text[self.tokens[token].span.clone()]
    }

    /// A token's value, if it could count something.
    pub fn count(&self, token: usize) -> Option<usize> {
        self.tokens[token].value?.try_into().ok()
    }

    /// The tokens of a line.
    pub fn tokens_of(&self, line: usize) -> Range<usize> {
        self.lines[line].tokens.clone()
    }

    /// How many tokens a line has.
    pub fn width(&self, line: usize) -> usize {
        self.lines[line].tokens.len()
    }

    /// The bytes of some lines, of which there must be one.
    pub fn span_of(&self, lines: Range<usize>) -> Range<usize> {
        self.lines[lines.start].span.start..self.lines[lines.end - 1].span.end
    }

    /// Writes something else in a token's place.
    pub fn replace(&self, token: usize, text: impl ToString) -> Patch {
        Patch {
            span: self.tokens[token].span.clone(),
            text: text.to_string(),
        }
    }

    /// Takes tokens out of a line, each with a space beside it.
    pub fn remove_tokens(&self, line: usize, is_removed: impl Fn(usize) -> bool) -> Vec<Patch> {
        let tokens = self.tokens_of(line);
        let last_kept = tokens.clone().rfind(|&token| !is_removed(token));
        let span = |token: usize| self.tokens[token].span.clone();
        let patch = |token: usize| {
            Patch::remove(match last_kept {
                Some(kept) if token < kept => span(token).start..span(token + 1).start,
                _ if token > tokens.start => span(token - 1).end..span(token).end,
                _ => span(token),
            })
        };
        tokens
            .clone()
            .filter(|&token| is_removed(token))
            .map(patch)
            .collect()
    }

    /// The text with the patches. One that lies inside another has no effect.
    pub fn patched(&self, mut patches: Vec<Patch>) -> String {
        patches.sort_by_key(|patch| {
            (
                patch.span.start,
                Reverse(patch.span.len()),
                !patch.text.is_empty(),
            )
        });
        let mut text = String::with_capacity(self.text.len());
        let mut copied = 0;
        for patch in patches {
            if patch.span.start >= copied {
                text.extend([&self.text[copied..patch.span.start], &patch.text]);
            }
            copied = copied.max(patch.span.end);
        }
        text + &self.text[copied..]
    }
}

/// `007` and `+7` are left as words, as they may be rows of a grid.
fn plain_number(word: &str) -> Option<i64> {
    let digits = word.strip_prefix('-').unwrap_or(word);
    let is_plain = word == "0" || digits.starts_with(|c| matches!(c, '1'..='9'));
    word.parse().ok().filter(|_| is_plain)
}
