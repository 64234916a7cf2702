//! A short line and word diff. It is for display: no verdict depends on it.

use super::Comparison;
use crate::base::text::{clip, counted, push_line, visible};
use similar::{DiffTag, TextDiff};
use std::time::Duration;
use unicode_width::UnicodeWidthStr;

/// Lines compared, from just before the first difference.
const WINDOW: usize = 300;
const MAX_ROWS: usize = 30;
const MAX_WIDTH: usize = 160;
const CONTEXT: usize = 2;
const DEADLINE: Duration = Duration::from_millis(500);

/// What a line of a rendered diff shows, told by its first character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiffLine {
    Expected,
    Actual,
    /// Carets under the words that differ.
    Marks,
    Context,
}

impl DiffLine {
    /// What a line of a diff is, from its first character.
    pub fn of(line: &str) -> Self {
        match line.bytes().next() {
            Some(b'-') => Self::Expected,
            Some(b'+') => Self::Actual,
            Some(b'?') => Self::Marks,
            _ => Self::Context,
        }
    }
}

/// Lines that start with `-` are expected, and lines that start with `+` were printed.
pub fn diff(mode: Comparison, expected: &[u8], actual: &[u8]) -> String {
    let by_line = if mode == Comparison::Exact {
        mode
    } else {
        Comparison::Lines
    };
    let skipped = by_line
        .equal_units(expected, actual)
        .saturating_sub(CONTEXT);
    let window = |output| {
        by_line
            .units(output)
            .skip(skipped)
            .take(WINDOW)
            .collect::<Vec<_>>()
    };
    let (old, new) = (window(expected), window(actual));
    let deadline = Some(std::time::Instant::now() + DEADLINE);
    let changes =
        similar::capture_diff_slices_deadline(similar::Algorithm::Myers, &old, &new, deadline);

    let mut rows = Rows {
        mode,
        text: String::new(),
        count: 0,
        is_cut: false,
    };
    for hunk in similar::group_diff_ops(changes, CONTEXT) {
        rows.push('@', || {
            format!("line {}", skipped + hunk[0].old_range().start + 1)
        });
        for (tag, removed, added) in hunk.iter().map(similar::DiffOp::as_tag_tuple) {
            let (removed, added) = (&old[removed], &new[added]);
            if tag == DiffTag::Equal {
                rows.push_all(' ', removed);
            } else if removed.len() == added.len() {
                removed
                    .iter()
                    .zip(added)
                    .for_each(|(old, new)| rows.push_pair(old, new));
            } else {
                // Each side keeps its share, so that a flood does not hide what was expected.
                rows.push_all('-', removed);
                rows.push_all('+', added);
            }
        }
    }
    if rows.is_cut || rows.count > MAX_ROWS || old.len().max(new.len()) == WINDOW {
        push_line!(
            rows.text,
            "@ the rest is not shown; {}",
            extent(by_line, expected, actual)
        );
    }
    rows.text
}

/// How much of two whole outputs differs.
fn extent(by_line: Comparison, expected: &[u8], actual: &[u8]) -> String {
    let lines = |output| by_line.units(output);
    let (wanted, printed) = (lines(expected).count(), lines(actual).count());
    if wanted == printed {
        let differing = lines(expected)
            .zip(lines(actual))
            .filter(|(old, new)| old != new)
            .count();
        let verb = if differing == 1 { "differs" } else { "differ" };
        return format!("in all, {differing} of {wanted} lines {verb}");
    }
    // With their ends set side by side, a line too many or too few does not make all that follow it
    // differ.
    let shorter = wanted.min(printed);
    let mut same_at_end = 0;
    for (old, new) in lines(expected)
        .skip(wanted - shorter)
        .zip(lines(actual).skip(printed - shorter))
    {
        same_at_end = if old == new { same_at_end + 1 } else { 0 };
    }
    let ending = match same_at_end {
        0 => "the last ones differ".to_owned(),
        1 => "the last one is the same".to_owned(),
        count => format!("the last {count} are the same"),
    };
    format!(
        "the output has {} in place of {wanted}, and {ending}",
        counted(printed, "line")
    )
}

struct Rows {
    mode: Comparison,
    text: String,
    count: usize,
    /// Some lines that differ are not shown.
    is_cut: bool,
}

impl Rows {
    fn push(&mut self, sign: char, line: impl FnOnce() -> String) {
        self.count += 1;
        if self.count <= MAX_ROWS {
            push_line!(self.text, "{sign} {}", line());
        }
    }

    fn push_all(&mut self, sign: char, lines: &[&[u8]]) {
        let mode = self.mode;
        for line in lines.iter().take(MAX_ROWS / 3) {
            self.push(sign, || {
                if sign == ' ' {
                    shown(mode, line, 0)
                } else {
                    marked(&shown(mode, line, 0))
                }
            });
        }
        if let more @ 1.. = lines.len().saturating_sub(MAX_ROWS / 3) {
            self.is_cut = true;
            self.push(sign, || format!("… and at least {more} more"));
        }
    }

    fn push_pair(&mut self, old: &[u8], new: &[u8]) {
        let alike = old
            .iter()
            .zip(new)
            .take_while(|(left, right)| left == right)
            .count();
        let mut from = if alike > MAX_WIDTH * 3 / 4 {
            alike - MAX_WIDTH / 4
        } else {
            0
        };
        while from > 0 && old[from] & 0xc0 == 0x80 {
            from -= 1;
        }
        let [old, new] = [old, new].map(|line| marked(&shown(self.mode, line, from)));
        let carets = if self.count < MAX_ROWS {
            carets(&old, &new)
        } else {
            None
        };
        self.push('-', || old);
        self.push('+', || new);
        if let Some(carets) = carets {
            self.push('?', || carets);
        }
    }
}

fn shown(mode: Comparison, line: &[u8], from: usize) -> String {
    let ended = line.strip_suffix(b"\n");
    let body = &ended.unwrap_or(line)[from..];
    let lead = if from > 0 { "…" } else { "" };
    let note = if mode == Comparison::Exact && ended.is_none() {
        " (no line end)"
    } else {
        ""
    };
    let text = visible(&body[..body.len().min(MAX_WIDTH * 4 + 4)]);
    format!("{lead}{}{note}", clip(&text, MAX_WIDTH))
}

/// Draws each space that is not a single one between words as `·`.
fn marked(line: &str) -> String {
    if line.is_empty() {
        return "(blank line)".to_owned();
    }
    let is_ink = |at: Option<usize>| {
        at.and_then(|at| line.as_bytes().get(at))
            .is_some_and(|&byte| byte != b' ')
    };
    let is_odd = |at: usize| !is_ink(at.checked_sub(1)) || !is_ink(Some(at + 1));
    line.char_indices()
        .map(|(at, c)| if c == ' ' && is_odd(at) { '·' } else { c })
        .collect()
}

/// Carets under the words of `new` that changed, unless the lines have no word in common.
fn carets(old: &str, new: &str) -> Option<String> {
    let words = TextDiff::configure().timeout(DEADLINE).diff_words(old, new);
    let mut carets = String::new();
    let mut shares_a_word = false;
    for change in words.iter_all_changes() {
        let mark = match change.tag() {
            similar::ChangeTag::Equal => " ",
            similar::ChangeTag::Insert => "^",
            similar::ChangeTag::Delete => continue,
        };
        shares_a_word |= mark == " " && !change.value().trim().is_empty();
        carets += &mark.repeat(change.value().width());
    }
    (shares_a_word && carets.contains('^')).then(|| carets.trim_end().to_owned())
}
