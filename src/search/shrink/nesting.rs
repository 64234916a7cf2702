//! Edits that keep brackets matched, for expressions and the like.

use crate::search::shape::layout::Patch;
use std::cmp::Reverse;
use std::ops::Range;

const MAX_GROUPS: usize = 30;

/// For each of the largest bracketed groups: only what is inside it, just one word in its place,
/// and no brackets around it.
pub fn edits(text: &str) -> Vec<Vec<Patch>> {
    let mut edits = Vec::new();
    for (group, line) in groups(text) {
        let inside = &text[group.start + 1..group.end - 1];
        let mut words = inside.split(|c: char| !c.is_alphanumeric());
        let word = words.find(|word| !word.is_empty()).unwrap_or_default();
        for (span, text) in [(line, inside), (group.clone(), word), (group, inside)] {
            let text = text.to_owned();
            edits.push(vec![Patch { span, text }]);
        }
    }
    edits
}

/// Each group with its brackets, and the line that it is in, without its end.
fn groups(text: &str) -> Vec<(Range<usize>, Range<usize>)> {
    let mut groups = Vec::new();
    let mut line_start = 0;
    for line in text.split('\n') {
        let mut open = Vec::new();
        for (at, byte) in (line_start..).zip(line.bytes()) {
            match byte {
                b'(' | b'[' | b'{' => open.push(at),
                b')' | b']' | b'}' => {
                    let whole_line = line_start..line_start + line.len();
                    groups.extend(open.pop().map(|start| (start..at + 1, whole_line)));
                }
                _ => {}
            }
        }
        line_start += line.len() + 1;
    }
    groups.sort_by_key(|(group, _)| Reverse(group.len()));
    groups.truncate(MAX_GROUPS);
    groups
}
