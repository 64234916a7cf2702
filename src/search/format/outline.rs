//! The ways in which the cases' lines may be counted, whatever is on them.

use crate::search::shape::Layout;
use itertools::iproduct;
use std::collections::VecDeque;

/// Only so many numbers at the start of a line can be counts.
pub const MAX_PLACE: usize = 4;
const MAX_SECTIONS: usize = 9;
/// Blocks of several lines start after fewer sections than this, and have at most so many.
const MAX_BEFORE_BLOCKS: usize = 3;
const MAX_IN_BLOCK: usize = 4;
/// Among small numbers, nearly any can count something, so the search must end somewhere.
const MAX_EXTENDED: usize = 2000;
const MAX_SENTINEL_BYTES: usize = 12;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Section {
    /// One line. These are numbered through the outline.
    Line(usize),
    Repeat(Times, Vec<Section>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Times {
    Stated {
        by: Token,
        is_short: bool,
    },
    /// Up to this line, or else to the end.
    Until(Option<String>),
}

/// A place on one of an outline's lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub line: usize,
    pub place: usize,
}

/// Follows an outline through one case.
pub struct Walk<'a> {
    pub case: &'a Layout<'a>,
    at: usize,
    /// For each line of the outline, the case's line that it stood for last.
    pub latest: Vec<usize>,
}

impl<'a> Walk<'a> {
    pub fn new(case: &'a Layout<'a>) -> Self {
        Self {
            case,
            at: 0,
            latest: Vec::new(),
        }
    }

    /// Calls `visit` with the number of each of the outline's lines, as it is passed.
    pub fn follow(
        &mut self,
        sections: &[Section],
        visit: &mut dyn FnMut(&Self, usize),
    ) -> Option<()> {
        for section in sections {
            match section {
                &Section::Line(number) => {
                    self.case.lines.get(self.at)?;
                    self.latest.resize(self.latest.len().max(number + 1), 0);
                    self.latest[number] = self.at;
                    visit(self, number);
                    self.at += 1;
                }
                Section::Repeat(Times::Stated { by, is_short }, body) => {
                    let stated = count_at(self.case, &self.latest, *by)?;
                    for _ in 0..stated.checked_sub((*is_short).into())? {
                        self.follow(body, visit)?;
                    }
                }
                Section::Repeat(Times::Until(sentinel), body) => {
                    while !self.case.ends_at(self.at, sentinel.as_deref()) {
                        self.follow(body, visit)?;
                    }
                    self.at += usize::from(sentinel.is_some());
                }
            }
        }
        Some(())
    }
}

/// What a token stands for, given where each line of the outline was seen last.
pub fn count_at(case: &Layout<'_>, latest: &[usize], token: Token) -> Option<usize> {
    case.count(case.tokens_of(*latest.get(token.line)?).nth(token.place)?)
}

/// Up to `most` outlines that lead through each case to its end, with the shortest first.
pub fn all(cases: &[Layout<'_>], most: usize) -> Vec<Vec<Section>> {
    let sentinels = sentinels(cases);
    let (mut found, mut waiting) = (Vec::new(), VecDeque::from([Vec::new()]));
    for _ in 0..MAX_EXTENDED.min(most * MAX_SECTIONS) {
        let Some(start) = waiting.pop_front().filter(|_| found.len() < most) else {
            break;
        };
        for section in next_sections(&start, &sentinels) {
            let has_blocks = matches!(&section, Section::Repeat(_, body) if body.len() > 1);
            let outline = [&start[..], &[section]].concat();
            match reaches_ends(&outline, cases) {
                Some(true) => found.push(outline),
                Some(false) if !has_blocks && outline.len() < MAX_SECTIONS => {
                    waiting.push_back(outline);
                }
                _ => {}
            }
        }
    }
    found
}

/// `None` if some case does not even start as the outline says.
fn reaches_ends(outline: &[Section], cases: &[Layout<'_>]) -> Option<bool> {
    cases.iter().try_fold(true, |all, case| {
        let mut walk = Walk::new(case);
        walk.follow(outline, &mut |_, _| {})?;
        Some(all && case.ends_at(walk.at, None))
    })
}

fn next_sections(start: &[Section], sentinels: &[String]) -> Vec<Section> {
    let first = lines_in(start);
    let mut bodies = vec![vec![Section::Line(first)]];
    let mut extended = 0;
    while start.len() < MAX_BEFORE_BLOCKS
        && let Some(body) = bodies.get(extended).filter(|one| one.len() < MAX_IN_BLOCK)
    {
        let line = Section::Line(first + lines_in(body));
        let runs = stated(body).map(|times| Section::Repeat(times, vec![line.clone()]));
        let longer = runs
            .chain([line.clone()])
            .map(|next| [&body[..], &[next]].concat());
        bodies.extend(Vec::from_iter(longer));
        extended += 1;
    }
    let ends = sentinels.iter().cloned().map(Some).chain([None]);
    let times = stated(start).chain(ends.map(Times::Until));
    let repeats = iproduct!(times, bodies).map(|(times, body)| Section::Repeat(times, body));
    [Section::Line(first)].into_iter().chain(repeats).collect()
}

/// Each way in which a number on one of these lines may count what follows.
fn stated(sections: &[Section]) -> impl Iterator<Item = Times> {
    let tokens = iproduct!(single_lines(sections), 0..MAX_PLACE, [false, true]);
    tokens.map(|(line, place, is_short)| Times::Stated {
        by: Token { line, place },
        is_short,
    })
}

/// The numbers of the lines that are not repeated among `sections`.
pub fn single_lines(sections: &[Section]) -> impl Iterator<Item = usize> + Clone {
    sections.iter().filter_map(|section| match section {
        Section::Line(number) => Some(*number),
        Section::Repeat(..) => None,
    })
}

pub fn lines_in(sections: &[Section]) -> usize {
    let count = |section: &Section| match section {
        Section::Line(_) => 1,
        Section::Repeat(_, body) => lines_in(body),
    };
    sections.iter().map(count).sum()
}

/// The short lines that every case has once, and that have no number but 0 or -1.
fn sentinels(cases: &[Layout<'_>]) -> Vec<String> {
    fn lines<'a>(case: &Layout<'a>) -> impl Iterator<Item = &'a str> {
        case.text.lines().map(str::trim)
    }
    let is_marker = |line: &&str| {
        let mut numbers = line.split(' ').filter(|word| word.parse::<f64>().is_ok());
        line.len() <= MAX_SENTINEL_BYTES && numbers.all(|word| ["0", "-1"].contains(&word))
    };
    let is_in_all = |wanted: &&str| {
        let has_it_once = |case| lines(case).filter(|line| line == wanted).count() == 1;
        cases.iter().all(has_it_once)
    };
    // With few cases, any word is in all of them by chance. So the last lines are preferred.
    let mut all = Vec::from_iter(cases.iter().take(1).flat_map(|case| lines(case).skip(1)));
    all.reverse();
    let candidates = all.into_iter().filter(is_marker).take(MAX_SECTIONS * 2);
    candidates.filter(is_in_all).map(str::to_owned).collect()
}
