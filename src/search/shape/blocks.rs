//! Finds the blocks of an input that holds several tests.
//!
//! A block's first line says how long it is. Each way of reading that is tried, and kept if it
//! leads from block to block to the input's very end.

use super::dimension::{Axis, Dimension};
use super::layout::Layout;

const MAX_HEADER_WIDTH: usize = 4;
const MAX_FIXED_LINES: usize = 4;
const MAX_READINGS: usize = 3;

/// A line of numbers, and the lines that they count.
#[derive(Clone, Copy)]
struct Section {
    /// A bit for each of the line's numbers that counts lines.
    counting: u8,
    /// How many lines it has besides those. It is 0 for a tree, whose n stands for n - 1 lines.
    fixed: usize,
}

impl Section {
    fn all() -> impl Iterator<Item = Self> + Clone {
        let with_fixed =
            |counting| (0..=MAX_FIXED_LINES).map(move |fixed| Self { counting, fixed });
        (0..1 << MAX_HEADER_WIDTH).flat_map(with_fixed)
    }

    /// The line after the section that starts at `start`.
    fn end(self, layout: &Layout<'_>, start: usize) -> Option<usize> {
        let tokens = layout.lines.get(start)?.tokens.clone();
        let mut length = self.fixed;
        for bit in (0..MAX_HEADER_WIDTH).filter(|bit| self.counting >> bit & 1 == 1) {
            let token = tokens
                .clone()
                .nth(bit)
                .filter(|_| tokens.len() <= MAX_HEADER_WIDTH)?;
            length = length.checked_add(layout.count(token)?)?;
        }
        start
            .checked_add(length)
            .filter(|&end| end > start && end <= layout.lines.len())
    }
}

/// Where the blocks may lie.
#[derive(Clone, Copy)]
struct Frame {
    start: usize,
    end: usize,
    /// The token that says how many there are.
    count: Option<usize>,
}

/// The likeliest ways to read the input as blocks.
pub fn find(layout: &Layout<'_>) -> Vec<Dimension> {
    let lines = layout.lines.len();
    let mut frames = Vec::new();
    if lines > 2 {
        let count = Some(0).filter(|_| layout.width(0) == 1 && layout.count(0).is_some());
        if count.is_some() {
            frames.push(Frame {
                start: 1,
                end: lines,
                count,
            });
        }
        // Up to a sentinel, or to the end of the file.
        frames.extend([lines - 1, lines].map(|end| Frame {
            start: 0,
            end,
            count: None,
        }));
    }
    let mut found: Vec<Dimension> = Vec::new();
    for frame in frames {
        let singles = Section::all().map(|only| vec![only]);
        let counting = Section::all().filter(|section| section.counting != 0);
        let pairs =
            Section::all().flat_map(|first| counting.clone().map(move |next| vec![first, next]));
        let by_sections = singles
            .chain(pairs)
            .filter_map(|sections| follow(layout, frame, &sections));
        for starts in between_blank_lines(layout, frame)
            .into_iter()
            .chain(by_sections)
        {
            let dimension = Dimension {
                count: frame.count,
                ..Dimension::uncounted(Axis::Blocks(starts))
            };
            let is_as_counted = frame
                .count
                .is_none_or(|count| layout.count(count) == Some(dimension.size));
            let is_news = dimension.size > 1 && dimension.size < frame.end - frame.start;
            if is_as_counted && is_news && !found.contains(&dimension) {
                found.push(dimension);
            }
            if found.len() == MAX_READINGS {
                return found;
            }
        }
    }
    found
}

/// The blocks' bounds, if blocks of these sections fill the frame.
fn follow(layout: &Layout<'_>, frame: Frame, sections: &[Section]) -> Option<Vec<usize>> {
    let is_fixed = sections.iter().all(|section| section.counting == 0);
    let mut starts = vec![frame.start];
    let mut at = frame.start;
    while at < frame.end {
        if !is_fixed && layout.width(at) != layout.width(frame.start) {
            return None;
        }
        for section in sections {
            at = section.end(layout, at)?;
        }
        starts.push(at);
    }
    // Any lines can be taken in twos or threes. Without a count, they must at least start alike.
    let starts_alike = || {
        let mut firsts = starts[..starts.len() - 1].iter();
        firsts.all(|&start| layout.width(start) == layout.width(frame.start))
            && (frame.start..frame.end).any(|line| layout.width(line) != layout.width(frame.start))
    };
    (at == frame.end && (!is_fixed || frame.count.is_some() || starts_alike())).then_some(starts)
}

fn between_blank_lines(layout: &Layout<'_>, frame: Frame) -> Option<Vec<usize>> {
    let is_blank = |line: usize| layout.width(line) == 0;
    // A block has the blank line before it, or else the one after it.
    let offset = usize::from(!is_blank(frame.start));
    let blanks = (frame.start + 1..frame.end - offset).filter(|&line| is_blank(line));
    let mut starts = vec![frame.start];
    starts.extend(blanks.map(|line| line + offset));
    starts.push(frame.end);
    (starts.len() > 2).then_some(starts)
}
