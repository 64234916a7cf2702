//! Finds what a number in an input may count: lines, tokens or characters.

use super::dimension::Axis;
use super::layout::Layout;
use itertools::{Itertools, chain};
use std::cmp::Reverse;
use std::ops::Range;

/// The most tokens in a line that states counts.
pub const MAX_HEADER_WIDTH: usize = 5;
/// How many lines at the start of an input or a block are taken to state counts.
const LEADING_LINES: usize = 3;
/// In so few lines, any may.
const FEW_LINES: usize = 12;
const MAX_HEADERS: usize = 24;
const MAX_RUNS: usize = 3;
/// A larger number is a bound on values. Nothing that large is counted out.
const MAX_COUNT: usize = 2_000_000;
/// From this size on, it is no accident that a number equals a length.
const TELLING_SIZE: usize = 6;

/// How much speaks for a guess, in points.
pub type Evidence = i32;
/// The evidence for a guess that has two good signs.
pub const LIKELY: Evidence = 4;
/// The evidence for a guess that has three.
const SURE: Evidence = 6;

/// A number that may be a count, and what it may count.
#[derive(Default)]
pub struct Count {
    pub token: usize,
    pub line: usize,
    pub size: usize,
    /// What speaks against its being a count at all.
    pub doubt: Evidence,
    /// Runs of lines. The likeliest comes first, here and in `across`.
    pub runs: Vec<(Range<usize>, Evidence)>,
    /// Tokens or characters within lines.
    pub across: Vec<(Axis, Evidence)>,
}

/// The counts among `scope`, which is the input's lines or a block's.
pub fn find(layout: &Layout<'_>, scope: &Range<usize>) -> Vec<Count> {
    let mut counts = Vec::new();
    // What follows the lines that one number counts is often another.
    let mut run_ends = Vec::new();
    // The numbers in a long run that is counted are its data, and count nothing beyond their line.
    let mut data: Vec<Range<usize>> = Vec::new();
    let mut headers = 0;
    for line in scope.clone() {
        let width = layout.width(line);
        let is_like = |other: usize| other < scope.end && layout.width(other) == width;
        let is_leading = line < scope.start + LEADING_LINES;
        let follows_a_run = run_ends.contains(&line);
        let is_expected = is_leading || follows_a_run;
        if !is_expected && (headers >= MAX_HEADERS || scope.len() > FEW_LINES && is_like(line - 1))
        {
            continue;
        }
        headers += 1;
        let is_header = width <= MAX_HEADER_WIDTH && !data.iter().any(|run| run.contains(&line));
        for token in layout.tokens_of(line).take(MAX_HEADER_WIDTH) {
            let Some(size @ 1..=MAX_COUNT) = layout.count(token) else {
                continue;
            };
            let mut count = Count {
                token,
                line,
                size,
                ..Count::default()
            };
            // Among small numbers, many fit something by chance. A line like the next is likely data.
            if line > scope.start && !follows_a_run && size < TELLING_SIZE {
                let stands_out = is_leading && !is_like(line + 1);
                count.doubt = if stands_out { 1 } else { 4 };
            }
            if is_header {
                count.find_runs(layout, scope.end, &run_ends);
                count.find_in_later_lines(layout, scope.end);
            }
            count.find_in_own_line(layout);
            count.across.sort_by_key(|(_, evidence)| Reverse(*evidence));
            if let Some((lines, evidence @ LIKELY..)) = count.runs.first()
                && run_ends.len() < MAX_HEADERS
            {
                run_ends.push(lines.end);
                if lines.len() >= TELLING_SIZE && *evidence >= SURE {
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

impl Count {
    /// The evidence for the likeliest thing that it counts.
    pub fn evidence(&self) -> Evidence {
        let run = self.runs.first().map(|(_, evidence)| *evidence);
        let across = self.across.first().map(|(_, evidence)| *evidence);
        run.max(across).unwrap_or(0)
    }

    /// A count stands for as many things as it says or, as in a tree, for one fewer.
    fn lengths(&self) -> impl Iterator<Item = usize> + use<> {
        ((self.size - 1).max(1)..=self.size).rev()
    }

    fn find_runs(&mut self, layout: &Layout<'_>, scope_end: usize, run_ends: &[usize]) {
        let next = self.line + 1;
        let changes_at = |line| line == scope_end || layout.width(line) != layout.width(line - 1);
        for length in self.lengths() {
            let starts = chain!(
                next..next + LEADING_LINES,
                run_ends.iter().copied(),
                scope_end.checked_sub(length),
                (next..scope_end)
                    .filter(|&line| changes_at(line))
                    .take(MAX_HEADERS),
            );
            let fitting = starts.filter(|&start| start >= next && start + length <= scope_end);
            for start in fitting.sorted().dedup() {
                let end = start + length;
                let is_uniform = !(start + 1..end).any(changes_at);
                let signs = [
                    (start == next || run_ends.contains(&start), 2),
                    (start == next || changes_at(start), 2),
                    (end == scope_end, 2),
                    (end == scope_end && length >= TELLING_SIZE, 1),
                    (is_uniform && changes_at(end), 2),
                    (!is_uniform && end < scope_end, -3),
                    (length < self.size, -1),
                ];
                let points = signs.map(|(holds, points)| if holds { points } else { 0 });
                let evidence: Evidence = points.iter().sum();
                if evidence > 1 {
                    self.runs.push((start..end, evidence - self.doubt));
                }
            }
        }
        self.runs.sort_by_key(|(_, evidence)| Reverse(*evidence));
        self.runs.truncate(MAX_RUNS);
    }

    /// The lines that have as many tokens as the number says, or words of as many characters.
    fn find_in_later_lines(&mut self, layout: &Layout<'_>, scope_end: usize) {
        let later = self.line + 1..scope_end;
        for length in self.lengths() {
            let lines = later.clone().filter(|&line| layout.width(line) == length);
            for (lines, evidence) in self.selections(lines.collect()) {
                let penalty = if length < self.size { 2 } else { 0 };
                self.add(Axis::Tokens { lines, length }, evidence - penalty);
            }
        }
        let length = self.size;
        let last_token = |line: usize| layout.tokens_of(line).end - 1;
        let has_word = |&line: &usize| {
            (1..=2).contains(&layout.width(line))
                && layout.word(last_token(line)).chars().count() == length
        };
        let is_number = |&token: &usize| layout.tokens[token].value.is_some();
        for (lines, evidence) in self.selections(later.filter(has_word).collect()) {
            let tokens = lines.into_iter().map(last_token).collect_vec();
            let penalty = if tokens.iter().all(is_number) { 2 } else { 0 };
            self.add(Axis::Chars { tokens, length }, evidence - penalty);
        }
    }

    /// Which of some lines of the right length may be meant: all, the first stretch, or just one.
    fn selections(&self, lines: Vec<usize>) -> Vec<(Vec<usize>, Evidence)> {
        let Some(stretch) = lines.chunk_by(|line, next| line + 1 == *next).next() else {
            return Vec::new();
        };
        let best = if self.size >= TELLING_SIZE { 7 } else { 3 };
        let rated = |(lines, rank): (&[usize], Evidence)| {
            let bonus = if lines[0] == self.line + 1 { 2 } else { 0 };
            (lines.to_vec(), best - rank + bonus)
        };
        let selections = chain([&lines[..], stretch], lines.chunks(1).take(2));
        selections.dedup().zip(0..).map(rated).collect()
    }

    /// As in `3 7 8 9` or `3 abc`.
    fn find_in_own_line(&mut self, layout: &Layout<'_>) {
        let rest = self.token + 1..layout.tokens_of(self.line).end;
        let length = self.size;
        let evidence = if length >= TELLING_SIZE { 8 } else { 3 };
        if rest.len() == length {
            let lines = vec![self.line];
            self.add(Axis::Tokens { lines, length }, evidence);
        } else if rest.len() == 1 && layout.word(rest.start).chars().count() == length {
            let tokens = vec![rest.start];
            self.add(Axis::Chars { tokens, length }, evidence);
        }
    }

    fn add(&mut self, axis: Axis, evidence: Evidence) {
        self.across.push((axis, evidence - self.doubt));
    }
}
