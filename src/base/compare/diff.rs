//! A short line and word diff. It is for display: no verdict depends on it.

use super::Comparison;
use crate::base::text::{counted, excerpt};
use similar::{Algorithm, DiffOp, DiffTag, TextDiff};
use std::iter::zip;
use std::time::{Duration, Instant};
use unicode_width::UnicodeWidthStr;

/// Lines compared, from just before the first difference.
const WINDOW: usize = 300;
const MAX_ROWS: usize = 30;
/// Each side keeps its share of the rows, so that a flood does not hide what was expected.
const MAX_SIDE: usize = 10;
const MAX_WIDTH: usize = 160;
const CONTEXT: usize = 2;
const DEADLINE: Duration = Duration::from_millis(500);

/// Lines that start with `-` are expected, and lines that start with `+` were printed.
/// One that starts with `?` has carets under the words that differ.
pub fn diff(mode: Comparison, expected: &[u8], actual: &[u8]) -> String {
    let mode = match mode {
        Comparison::Exact | Comparison::Lines => mode,
        Comparison::Tokens => Comparison::Lines,
    };
    let skipped = mode.equal_units(expected, actual).saturating_sub(CONTEXT);
    let window = |output| Vec::from_iter(mode.units(output).skip(skipped).take(WINDOW));
    let (old, new) = (window(expected), window(actual));
    let deadline = Some(Instant::now() + DEADLINE);
    let changes = similar::capture_diff_slices_deadline(Algorithm::Myers, &old, &new, deadline);

    let mut rows = Vec::new();
    let mut is_cut = old.len().max(new.len()) == WINDOW;
    for hunk in similar::group_diff_ops(changes, CONTEXT) {
        let first = skipped + hunk[0].old_range().start + 1;
        rows.push(format!("@ line {first}"));
        for (tag, removed, added) in hunk.iter().map(DiffOp::as_tag_tuple) {
            let (removed, added) = (&old[removed], &new[added]);
            let Some(room) = MAX_ROWS.checked_sub(rows.len()) else {
                break;
            };
            if tag == DiffTag::Equal {
                let lines = removed.iter().map(|line| shown(mode, line, 0));
                rows.extend(lines.map(|line| format!("  {line}")));
            } else if removed.len() == added.len() {
                let pairs = zip(removed, added).flat_map(|(old, new)| pair(mode, old, new));
                rows.extend(pairs.take(room + 1));
            } else {
                is_cut |= removed.len().max(added.len()) > MAX_SIDE;
                rows.extend(side(mode, '-', removed).chain(side(mode, '+', added)));
            }
        }
    }
    if is_cut || rows.len() > MAX_ROWS {
        let extent = extent(mode, expected, actual);
        rows.truncate(MAX_ROWS);
        rows.push(format!("@ the rest is not shown; {extent}"));
    }
    rows.into_iter().map(|row| row + "\n").collect()
}

/// How much of two whole outputs differs.
fn extent(mode: Comparison, expected: &[u8], actual: &[u8]) -> String {
    let (wanted, printed) = (mode.units(expected).count(), mode.units(actual).count());
    // With their ends set side by side, a line too many or too few does not make all that follow it
    // differ.
    let old = mode.units(expected).skip(wanted.saturating_sub(printed));
    let new = mode.units(actual).skip(printed.saturating_sub(wanted));
    let are_equal = zip(old, new).map(|(old, new)| old == new);
    if wanted == printed {
        let differing = are_equal.filter(|is_equal| !is_equal).count();
        let verb = if differing == 1 { "differs" } else { "differ" };
        return format!("in all, {differing} of {wanted} lines {verb}");
    }
    let ending = match are_equal.fold(0, |run, is_equal| if is_equal { run + 1 } else { 0 }) {
        0 => "the last ones differ".to_owned(),
        1 => "the last one is the same".to_owned(),
        count => format!("the last {count} are the same"),
    };
    let printed = counted(printed, "line");
    format!("the output has {printed} in place of {wanted}, and {ending}")
}

/// The rows for lines that only one output has.
fn side(mode: Comparison, sign: char, lines: &[&[u8]]) -> impl Iterator<Item = String> {
    let more = lines.len().saturating_sub(MAX_SIDE);
    (lines.iter().take(MAX_SIDE))
        .map(move |line| marked(&shown(mode, line, 0)))
        .chain((more > 0).then(|| format!("… and at least {more} more")))
        .map(move |text| format!("{sign} {text}"))
}

/// The rows for a line that has changed. A long one is shown from just before the change.
fn pair(mode: Comparison, old: &[u8], new: &[u8]) -> Vec<String> {
    let alike = zip(old, new).take_while(|(old, new)| old == new).count();
    let is_deep = alike > MAX_WIDTH * 3 / 4;
    let start = if is_deep { alike - MAX_WIDTH / 4 } else { 0 };
    let starts_a_character = |&at: &usize| old[at] & 0xc0 != 0x80;
    let from = (1..=start).rfind(starts_a_character).unwrap_or(0);
    let [old, new] = [old, new].map(|line| marked(&shown(mode, line, from)));
    let mut rows = vec![format!("- {old}"), format!("+ {new}")];
    rows.extend(carets(&old, &new).map(|carets| format!("? {carets}")));
    rows
}

fn shown(mode: Comparison, line: &[u8], from: usize) -> String {
    let ended = line.strip_suffix(b"\n");
    let text = excerpt(&ended.unwrap_or(line)[from..], MAX_WIDTH);
    let lead = if from > 0 { "…" } else { "" };
    match (mode, ended) {
        (Comparison::Exact, None) => format!("{lead}{text} (no line end)"),
        _ => format!("{lead}{text}"),
    }
}

/// Draws each space that is not a single one between words as `·`.
fn marked(line: &str) -> String {
    if line.is_empty() {
        return "(blank line)".to_owned();
    }
    let is_ink = |c| c != ' ';
    let is_usual = |at: usize| line[..at].ends_with(is_ink) && line[at + 1..].starts_with(is_ink);
    line.char_indices()
        .map(|(at, c)| if is_ink(c) || is_usual(at) { c } else { '·' })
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
