//! Finds what a number in an input may count: lines, tokens or characters.

use super::dimension::Axis;
use super::layout::Layout;
use std::cmp::Reverse;
use std::ops::Range;

/// The most tokens in a line that states counts.
pub const MAX_HEADER_WIDTH: usize = 5;
/// How many lines at the start of an input or a block are taken to state counts.
const LEADING_LINES: usize = 3;
/// In so few lines, any may.
const FEW_LINES: usize = 12;
const MAX_HEADERS: usize = 24;
/// A larger number is a bound on values. Nothing that large is counted out.
const MAX_COUNT: usize = 2_000_000;
/// From this size on, it is no accident that a number equals a length.
const TELLING_SIZE: usize = 6;

/// How much speaks for a reading, in points. Those with [`LIKELY`] or more are tried first.
pub type Evidence = i32;
/// The evidence for a reading that has two good signs.
pub const LIKELY: Evidence = 4;
/// The evidence for a reading that has three.
const SURE: Evidence = 6;

/// An axis that a number may count.
#[derive(Clone)]
pub struct Counted {
    pub axis: Axis,
    pub evidence: Evidence,
}

/// A number that may be a count, and what it may count.
pub struct Count {
    pub token: usize,
    pub line: usize,
    pub size: usize,
    /// What speaks against its being a count at all.
    pub doubt: Evidence,
    /// The likeliest comes first, here and in `across`.
    pub runs: Vec<Counted>,
    /// Tokens or characters within lines.
    pub across: Vec<Counted>,
}

/// The counts among `scope`, which is the input's lines or a block's.
pub fn find(layout: &Layout<'_>, scope: Range<usize>) -> Vec<Count> {
    let mut counts: Vec<Count> = Vec::new();
    // What follows the lines that one number counts is often another.
    let mut run_ends = Vec::new();
    // The numbers in a long run that is counted are its data, and count nothing beyond their line.
    let mut data: Vec<Range<usize>> = Vec::new();
    let mut headers = 0;
    for line in scope.clone() {
        let is_leading = line < scope.start + LEADING_LINES;
        let is_expected = is_leading || run_ends.contains(&line);
        if !is_expected
            && (headers >= MAX_HEADERS
                || (scope.len() > FEW_LINES && layout.width(line) == layout.width(line - 1)))
        {
            continue;
        }
        headers += 1;
        let is_header =
            layout.width(line) <= MAX_HEADER_WIDTH && !data.iter().any(|run| run.contains(&line));
        for token in layout.tokens_of(line).take(MAX_HEADER_WIDTH) {
            let Some(size @ 1..=MAX_COUNT) = layout.count(token) else {
                continue;
            };
            let mut count = Count {
                token,
                line,
                size,
                doubt: 0,
                runs: Vec::new(),
                across: Vec::new(),
            };
            if is_header {
                count.runs = runs(layout, &count, &scope, &run_ends);
                count.across = across(layout, &count, scope.end);
            }
            count.across.extend(in_own_line(layout, &count));
            count
                .across
                .sort_by_key(|counted| Reverse(counted.evidence));
            // Among small numbers, many fit something by chance. A line like the next is likely
            // data.
            let is_like =
                |other: usize| other < scope.end && layout.width(other) == layout.width(line);
            if line > scope.start && !run_ends.contains(&line) && size < TELLING_SIZE {
                count.doubt = if is_leading && !is_like(line + 1) {
                    1
                } else {
                    4
                };
            }
            for counted in count.runs.iter_mut().chain(&mut count.across) {
                counted.evidence -= count.doubt;
            }
            if let Some(Counted {
                axis: Axis::Lines(lines),
                evidence: LIKELY..,
            }) = count.runs.first()
                && run_ends.len() < MAX_HEADERS
            {
                run_ends.push(lines.end);
                if lines.len() >= TELLING_SIZE && count.runs[0].evidence >= SURE {
                    data.push(lines.clone());
                }
            }
            if (is_expected && is_header) || !count.runs.is_empty() || !count.across.is_empty() {
                counts.push(count);
            }
        }
    }
    counts
}

/// The runs of as many lines as the number says, or of one fewer.
fn runs(
    layout: &Layout<'_>,
    count: &Count,
    scope: &Range<usize>,
    run_ends: &[usize],
) -> Vec<Counted> {
    const MOST: usize = 3;
    let next = count.line + 1;
    let changes_at =
        |line: usize| line == scope.end || layout.width(line) != layout.width(line - 1);
    let mut found = Vec::new();
    for length in [count.size, count.size - 1]
        .into_iter()
        .filter(|&length| length > 0)
    {
        let mut starts: Vec<_> = (next..next + LEADING_LINES).collect();
        starts.extend(run_ends);
        starts.extend(scope.end.checked_sub(length));
        starts.extend(
            (next..scope.end)
                .filter(|&line| changes_at(line))
                .take(MAX_HEADERS),
        );
        starts.retain(|&start| start >= next && start + length <= scope.end);
        starts.sort_unstable();
        starts.dedup();
        for start in starts {
            let end = start + length;
            let is_uniform = (start + 1..end).all(|line| !changes_at(line));
            let follows_something = start == next || run_ends.contains(&start);
            let signs = [
                follows_something,
                changes_at(start) || start == next,
                end == scope.end,
                changes_at(end) && is_uniform,
            ];
            let mut evidence = 2 * signs.iter().filter(|&&sign| sign).count() as Evidence;
            evidence -= 3 * Evidence::from(!is_uniform && end < scope.end);
            evidence -= Evidence::from(length < count.size);
            evidence += Evidence::from(end == scope.end && length >= TELLING_SIZE);
            if evidence > 1 {
                found.push(Counted {
                    axis: Axis::Lines(start..end),
                    evidence,
                });
            }
        }
    }
    found.sort_by_key(|counted| Reverse(counted.evidence));
    found.truncate(MOST);
    found
}

/// The later lines that have as many tokens as the number says, or words of as many characters.
fn across(layout: &Layout<'_>, count: &Count, end: usize) -> Vec<Counted> {
    let later = || count.line + 1..end;
    let mut found = Vec::new();
    for length in [count.size, count.size - 1]
        .into_iter()
        .filter(|&length| length > 0)
    {
        let lines: Vec<_> = later()
            .filter(|&line| layout.width(line) == length)
            .collect();
        for (lines, evidence) in selections(lines, count) {
            let evidence = evidence - if length < count.size { 2 } else { 0 };
            found.push(Counted {
                axis: Axis::Tokens { lines, length },
                evidence,
            });
        }
    }
    let last_token = |line: usize| layout.tokens_of(line).end - 1;
    let has_word = |&line: &usize| {
        (1..=2).contains(&layout.width(line))
            && layout.word(last_token(line)).chars().count() == count.size
    };
    for (lines, evidence) in selections(later().filter(has_word).collect(), count) {
        let tokens: Vec<_> = lines.into_iter().map(last_token).collect();
        let are_numbers = tokens
            .iter()
            .all(|&token| layout.tokens[token].value.is_some());
        found.push(Counted {
            evidence: evidence - if are_numbers { 2 } else { 0 },
            axis: Axis::Chars {
                tokens,
                length: count.size,
            },
        });
    }
    found
}

/// Which of some lines of the right length may be meant: all, the first stretch, or just one.
fn selections(lines: Vec<usize>, count: &Count) -> Vec<(Vec<usize>, Evidence)> {
    let Some(stretch) = lines.chunk_by(|line, next| line + 1 == *next).next() else {
        return Vec::new();
    };
    let mut selections = vec![lines.clone(), stretch.to_vec()];
    selections.extend(lines.iter().take(2).map(|&line| vec![line]));
    selections.dedup();
    let mut evidence = if count.size >= TELLING_SIZE { 8 } else { 4 };
    let rated = |lines: Vec<usize>| {
        evidence -= 1;
        let is_next = lines[0] == count.line + 1;
        (lines, evidence + 2 * Evidence::from(is_next))
    };
    selections.into_iter().map(rated).collect()
}

/// The rest of the number's own line, as in `3 7 8 9` or `3 abc`.
fn in_own_line(layout: &Layout<'_>, count: &Count) -> Option<Counted> {
    let rest = count.token + 1..layout.tokens_of(count.line).end;
    let length = count.size;
    let axis = if rest.len() == length {
        Axis::Tokens {
            lines: vec![count.line],
            length,
        }
    } else if rest.len() == 1 && layout.word(rest.start).chars().count() == length {
        Axis::Chars {
            tokens: vec![rest.start],
            length,
        }
    } else {
        return None;
    };
    let evidence = if length >= TELLING_SIZE { 8 } else { 3 };
    Some(Counted { axis, evidence })
}
