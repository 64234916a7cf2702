//! An input as lines and tokens, and edits to it.

use std::cmp::Reverse;
use std::ops::Range;

/// A run of characters between whitespace.
pub struct Token {
    pub span: Range<usize>,
    /// Its value, if it is a whole number that is written plainly.
    pub value: Option<i64>,
}

pub struct Line {
    /// With its line end.
    pub span: Range<usize>,
    pub tokens: Range<usize>,
}

/// Some bytes, and the text that takes their place.
pub type Patch = (Range<usize>, String);

/// The lines and tokens of a text. They are referred to by their places in these lists.
pub struct Layout<'a> {
    pub text: &'a str,
    pub lines: Vec<Line>,
    pub tokens: Vec<Token>,
}

impl<'a> Layout<'a> {
    pub fn new(text: &'a str) -> Self {
        let (mut lines, mut all) = (Vec::new(), Vec::new());
        let mut start = 0;
        for line in text.split_inclusive('\n') {
            let first_token = all.len();
            let mut at = start;
            for word in line.split(|c: char| c.is_ascii_whitespace()) {
                if !word.is_empty() {
                    let (span, value) = (at..at + word.len(), plain_number(word));
                    all.push(Token { span, value });
                }
                at += word.len() + 1;
            }
            let (span, tokens) = (start..start + line.len(), first_token..all.len());
            lines.push(Line { span, tokens });
            start += line.len();
        }
        Self {
            text,
            lines,
            tokens: all,
        }
    }

    pub fn word(&self, token: usize) -> &'a str {
        &self.text[self.tokens[token].span.clone()]
    }

    /// A token's value, if it could count something.
    pub fn count(&self, token: usize) -> Option<usize> {
        self.tokens[token].value?.try_into().ok()
    }

    pub fn tokens_of(&self, line: usize) -> Range<usize> {
        self.lines[line].tokens.clone()
    }

    /// How many tokens a line has.
    pub fn width(&self, line: usize) -> usize {
        self.lines[line].tokens.len()
    }

    /// Whether `line` is the sentinel, or with none, whether only blank lines are left from it on.
    pub fn ends_at(&self, line: usize, sentinel: Option<&str>) -> bool {
        let mut rest = self.lines.iter().skip(line);
        match sentinel {
            Some(wanted) => rest
                .next()
                .is_some_and(|one| self.text[one.span.clone()].trim() == wanted),
            None => rest.all(|one| one.tokens.is_empty()),
        }
    }

    /// The bytes of some lines, of which there must be one.
    pub fn span_of(&self, lines: Range<usize>) -> Range<usize> {
        self.lines[lines.start].span.start..self.lines[lines.end - 1].span.end
    }

    /// Writes something else in a token's place.
    pub fn replace(&self, token: usize, text: impl ToString) -> Patch {
        (self.tokens[token].span.clone(), text.to_string())
    }

    pub fn remove_lines(&self, lines: Range<usize>) -> Patch {
        (self.span_of(lines), String::new())
    }

    /// Takes tokens out of a line, each with a space beside it.
    pub fn remove_tokens(&self, line: usize, is_removed: impl Fn(usize) -> bool) -> Vec<Patch> {
        let tokens = self.tokens_of(line);
        let last_kept = tokens.clone().rfind(|&token| !is_removed(token));
        let span = |token: usize| self.tokens[token].span.clone();
        let with_space = |token: usize| match last_kept {
            Some(kept) if token < kept => span(token).start..span(token + 1).start,
            _ if token > tokens.start => span(token - 1).end..span(token).end,
            _ => span(token),
        };
        let removed = tokens.clone().filter(|&token| is_removed(token));
        Vec::from_iter(removed.map(|token| (with_space(token), String::new())))
    }

    /// The text with the patches. One that lies inside another has no effect.
    pub fn patched(&self, mut patches: Vec<Patch>) -> String {
        patches.sort_by_key(|(span, new)| (span.start, Reverse(span.len()), !new.is_empty()));
        let mut text = String::with_capacity(self.text.len());
        let mut copied = 0;
        for (span, new) in patches {
            if span.start >= copied {
                text.extend([&self.text[copied..span.start], &new]);
            }
            copied = copied.max(span.end);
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
