//! Finds the blocks of an input that holds several tests.
//!
//! A block's first line says how long it is. Each way of reading that is tried, and kept if it
//! leads from block to block to the input's very end.

use super::dimension::{Axis, Dimension};
use super::layout::Layout;
use itertools::{Itertools, chain, iproduct};
use std::ops::Range;

const MAX_HEADER_WIDTH: usize = 4;
const MAX_FIXED_LINES: usize = 4;
const MAX_GUESSES: usize = 3;

/// A line of numbers, and the lines that they count. A block has one or two sections.
#[derive(Clone, Copy)]
struct Section {
    /// A bit for each of the line's numbers that counts lines.
    counting: u8,
    /// How many lines it has besides those. It is 0 for a tree, whose n stands for n - 1 lines.
    fixed: usize,
}

impl Section {
    /// The line after the section that starts at `start`.
    fn end(self, layout: &Layout<'_>, start: usize) -> Option<usize> {
        let header = &layout.lines.get(start)?.tokens;
        let mut end = start + self.fixed;
        for bit in (0..MAX_HEADER_WIDTH).filter(|bit| self.counting >> bit & 1 == 1) {
            if header.len() <= bit || header.len() > MAX_HEADER_WIDTH {
                return None;
            }
            end = end.checked_add(layout.count(header.start + bit)?)?;
        }
        (end > start && end <= layout.lines.len()).then_some(end)
    }
}

/// The likeliest ways to read the input as blocks.
pub fn find(layout: &Layout<'_>) -> Vec<Dimension> {
    let end = layout.lines.len();
    if end <= 2 {
        return Vec::new();
    }
    // The first token counts the blocks, or they go on to a sentinel, or to the end of the file.
    let has_count = layout.width(0) == 1 && layout.count(0).is_some();
    let counted = has_count.then_some((1..end, Some(0)));
    let frames = chain(counted, [(0..end - 1, None), (0..end, None)]);
    let found = frames.flat_map(|(lines, count)| within(layout, lines, count));
    found.unique().take(MAX_GUESSES).collect()
}

/// The ways in which blocks fill `lines`, as many as the token `count` says.
fn within(
    layout: &Layout<'_>,
    lines: Range<usize>,
    count: Option<usize>,
) -> impl Iterator<Item = Dimension> {
    let sections = iproduct!(0..1 << MAX_HEADER_WIDTH, 0..=MAX_FIXED_LINES)
        .map(|(counting, fixed)| Section { counting, fixed });
    let counting = sections.clone().filter(|section| section.counting != 0);
    let singles = sections.clone().map(|only| vec![only]);
    let pairs = iproduct!(sections, counting).map(|(first, next)| vec![first, next]);
    let sizes = 2..lines.len();
    let by_blank_lines = between_blank_lines(layout, &lines);
    let by_sections = chain(singles, pairs)
        .filter_map(move |sections| follow(layout, &lines, &sections, count.is_some()));
    chain([by_blank_lines], by_sections)
        .map(move |starts| Dimension::along(Axis::Blocks(starts), count))
        .filter(move |blocks| sizes.contains(&blocks.size))
        .filter(move |blocks| count.is_none_or(|count| layout.count(count) == Some(blocks.size)))
}

/// The blocks' bounds, if blocks of these sections fill `lines`.
fn follow(
    layout: &Layout<'_>,
    lines: &Range<usize>,
    sections: &[Section],
    are_counted: bool,
) -> Option<Vec<usize>> {
    let is_like_first = |line: usize| layout.width(line) == layout.width(lines.start);
    let is_fixed = sections.iter().all(|section| section.counting == 0);
    let mut starts = vec![lines.start];
    let mut at = lines.start;
    while at < lines.end {
        if !(is_like_first(at) || is_fixed && are_counted) {
            return None;
        }
        for section in sections {
            at = section.end(layout, at)?;
        }
        starts.push(at);
    }
    // Any lines can be taken in twos or threes. Without a count, the first of each must stand out.
    let is_arbitrary = is_fixed && !are_counted && lines.clone().all(is_like_first);
    (at == lines.end && !is_arbitrary).then_some(starts)
}

fn between_blank_lines(layout: &Layout<'_>, lines: &Range<usize>) -> Vec<usize> {
    let is_blank = |line: usize| layout.width(line) == 0;
    // A block has the blank line before it, or else the one after it.
    let offset = usize::from(!is_blank(lines.start));
    let blanks = (lines.start + 1..lines.end - offset).filter(|&line| is_blank(line));
    chain!([lines.start], blanks.map(|line| line + offset), [lines.end]).collect()
}
