//! Asks a validator how far beyond the cases an input may go.
//!
//! Each question is an input that is new in just one way. A validator that accepts anything of some
//! kind has not been told the bound, so there the format stays within the cases.

use super::constraints::Constraint;
use super::draw::{Pin, Scale};
use super::edit::MAX_REPAIRED_LINES;
use super::field::{Field, MAX_NUMBER, Role};
use super::words::{EDGE, kind};
use super::{FieldId, Format};
use crate::base::digest::Digest;
use crate::base::random::{Random, Seed};
use itertools::{Itertools, chain, iproduct};
use rustc_hash::{FxHashMap, FxHashSet};

/// The validator.
pub type IsLegal<'a> = &'a dyn Fn(&str) -> bool;

/// A validator may reject an input for another reason than the one in question, so it gets several.
const QUESTIONS: usize = 4;
/// How many inputs are drawn in search of those.
const DRAWS: usize = 60;
/// How many inputs show whether a reading of the cases is right.
const TRIAL: usize = 12;
/// Counts are followed up to the first of these at first, as large inputs take long.
const SMALL_COUNT: i64 = 100;
const LARGE_COUNT: i64 = 1_000_001;
/// After so much, the bounds that have been found will do.
const MAX_BYTES_ASKED: usize = 10 << 20;
const MAX_KINDS: usize = 10;

/// What a validator makes of the inputs that only a wider format admits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Answer {
    AllIllegal,
    ThereAreNone,
    SomeLegal,
    AllLegal,
}

struct Inquiry<'a> {
    format: Format,
    is_legal: IsLegal<'a>,
    random: Random,
    answers: FxHashMap<Digest, bool>,
    bytes_asked: usize,
    widened_words: FxHashSet<FieldId>,
}

impl Format {
    /// The first of `readings` whose inputs are mostly legal, or else the best, as wide as it may be.
    pub fn widened(readings: Vec<Self>, is_legal: IsLegal<'_>) -> Option<Self> {
        let mut best: Option<(usize, Inquiry<'_>)> = None;
        for mut format in readings {
            format.constraints.append(&mut format.doubted.clone());
            let mut inquiry = Inquiry::new(format, is_legal);
            let legal = inquiry.trial();
            if best
                .as_ref()
                .is_none_or(|(most, _)| legal > most + TRIAL / 4)
            {
                best = Some((legal, inquiry));
            }
            if legal >= TRIAL / 2 {
                break;
            }
        }
        let (_, mut inquiry) = best?;
        inquiry.widen();
        Some(inquiry.format)
    }

    /// The format with the true bounds on its counts, however large those are.
    pub fn with_largest_sizes(&self, is_legal: IsLegal<'_>) -> Self {
        let mut inquiry = Inquiry::new(self.clone(), is_legal);
        for field in inquiry.fields(|_, field| field.is_count()) {
            inquiry.move_end(field, 1, LARGE_COUNT);
        }
        inquiry.format
    }
}

impl<'a> Inquiry<'a> {
    fn new(format: Format, is_legal: IsLegal<'a>) -> Self {
        Self {
            format,
            is_legal,
            random: Seed(0).stream(0),
            answers: FxHashMap::default(),
            bytes_asked: 0,
            widened_words: FxHashSet::default(),
        }
    }

    fn ask(&mut self, text: String) -> bool {
        *self.answers.entry(Digest::of([&text])).or_insert_with(|| {
            self.bytes_asked += text.len();
            (self.is_legal)(&text)
        })
    }

    fn trial(&mut self) -> usize {
        let is_legal = |_: &usize| {
            self.format
                .draw(Scale::UpTo(4), &mut self.random)
                .is_some_and(|text| self.ask(text))
        };
        (0..TRIAL).filter(is_legal).count()
    }

    fn fields(&self, test: impl Fn(FieldId, &Field) -> bool) -> Vec<FieldId> {
        self.format
            .fields
            .iter()
            .enumerate()
            .positions(|(at, field)| test(at, field))
            .collect()
    }

    /// A constraint may show only within wider ranges, and then keep other ranges narrow.
    fn widen(&mut self) {
        self.raise_lowest_counts();
        self.drop_constraints();
        self.free_references();
        self.widen_words();
        self.widen_numbers();
        if self.drop_constraints() {
            self.widen_words();
            self.widen_numbers();
        }
        self.lengthen_last_run();
    }

    /// No drawn input is long and legal if each line must fit those before it. A repaired one is.
    fn lengthen_last_run(&mut self) {
        const LONG: i64 = MAX_REPAIRED_LINES as i64;
        let is_short = |&(field, _): &(FieldId, _)| {
            self.format.fields[field]
                .numbers()
                .is_some_and(|one| one.high < LONG / 2)
        };
        let Some((field, _)) = self.format.last_run().filter(is_short) else {
            return;
        };
        for _ in 0..QUESTIONS {
            let long = self.format.draw_pinned(
                Pin {
                    field,
                    value: LONG,
                    other_counts: None,
                },
                &mut self.random,
            );
            let repaired = long.and_then(|text| {
                self.format
                    .read(&self.format.repaired(&text, self.is_legal)?)
            });
            for cell in repaired.iter().flatten().filter(|cell| cell.field == field) {
                if let (Some(numbers), Some(length)) =
                    (self.format.fields[field].numbers_mut(), cell.value.number())
                {
                    numbers.include(length..=length);
                }
            }
        }
    }

    /// A count of 1 was only presumed.
    fn raise_lowest_counts(&mut self) {
        for field in self.fields(|_, field| field.is_count()) {
            while let Some(numbers) = self.format.fields[field].numbers()
                && let low = numbers.low
                && low < *numbers.seen.start().min(&SMALL_COUNT)
                && self.allows(field, low) == Answer::AllIllegal
            {
                self.format.fields[field]
                    .numbers_mut()
                    .into_iter()
                    .for_each(|one| one.low += 1);
            }
        }
    }

    /// Says whether any has gone.
    fn drop_constraints(&mut self) -> bool {
        let before = self.format.constraints.len();
        for constraint in self.format.constraints.clone().into_iter().rev() {
            let needed = match constraint {
                // Most strings of brackets are legal in some puzzle, but few formulas.
                Constraint::Spelt(_) => Answer::AllLegal,
                // A line that must have a name from two places is seldom drawn at all.
                Constraint::Among { .. } => Answer::ThereAreNone,
                _ if self.format.doubted.contains(&constraint) => Answer::ThereAreNone,
                _ => Answer::SomeLegal,
            };
            let drop = |format: &mut Format| format.constraints.retain(|one| *one != constraint);
            let is_structural = matches!(
                constraint,
                Constraint::RefersBack { .. }
                    | Constraint::Connected { .. }
                    | Constraint::Among { .. }
            );
            if !is_structural {
                self.try_change(needed, drop);
            } else if !self.try_change(Answer::AllLegal, drop) && self.try_change(needed, drop) {
                self.format.advisable.push(constraint);
            }
        }
        self.format.constraints.len() < before
    }

    /// A reference goes as far as its bound does, unless it has a lower end of its own.
    fn free_references(&mut self) {
        for constraint in self.format.constraints.clone() {
            if let Constraint::AtMost { field, .. } = constraint {
                self.try_change(Answer::ThereAreNone, |format| {
                    format.fields[field]
                        .numbers_mut()
                        .into_iter()
                        .for_each(|one| one.high = MAX_NUMBER);
                });
            }
        }
    }

    fn widen_words(&mut self) {
        for field in self.fields(|_, field| field.words().is_some()) {
            if self.format.constraints.contains(&Constraint::Known(field)) {
                continue;
            }
            if !self.widened_words.insert(field) {
                continue;
            }
            let unchanged = self.format.clone();
            if self.add_letters(field, "é", Answer::SomeLegal) {
                self.format = unchanged;
                continue;
            }
            for (_, letters) in &('!'..='~')
                .sorted_by_key(|&letter| kind(letter))
                .chunk_by(|&letter| kind(letter))
            {
                let letters = String::from_iter(letters);
                let words = self.format.fields[field].words();
                let has_some = words.is_some_and(|one| {
                    letters.chars().any(|letter| one.alphabet.contains(&letter))
                });
                let is_single = letters.len() == 1;
                if is_single || (!self.add_letters(field, &letters, Answer::AllLegal) && has_some) {
                    letters.matches(|_| true).for_each(|letter| {
                        self.add_letters(field, letter, Answer::SomeLegal);
                    });
                }
            }
            if self.format.constraints.contains(&Constraint::Spelt(field)) {
                self.add_steps(field);
            }
        }
    }

    /// A new kind of character may stand wherever any other does, at first.
    fn add_letters(&mut self, field: FieldId, letters: &str, needed: Answer) -> bool {
        let words = self.format.fields[field].words();
        let is_new = |letter| words.is_some_and(|one| !one.alphabet.contains(&letter));
        letters.contains(is_new)
            && self.try_change(needed, |format| {
                if let Field::Word(words) = &mut format.fields[field] {
                    let is_new_kind =
                        |new: &char| words.alphabet.iter().all(|&old| kind(old) != *new);
                    let kinds = letters
                        .chars()
                        .map(kind)
                        .dedup()
                        .filter(is_new_kind)
                        .collect_vec();
                    for (new, (before, after)) in
                        iproduct!(kinds, Vec::from_iter(words.steps.clone()))
                    {
                        words.steps.extend([(before, new), (new, after)]);
                    }
                    words.alphabet.extend(letters.chars());
                }
            })
    }

    fn add_steps(&mut self, field: FieldId) {
        let Some(words) = self.format.fields[field].words().cloned() else {
            return;
        };
        let kinds = chain([EDGE], words.alphabet.iter().map(|&letter| kind(letter)))
            .unique()
            .take(MAX_KINDS)
            .collect_vec();
        for step in iproduct!(kinds.clone(), kinds).filter(|step| !words.steps.contains(step)) {
            self.try_change(Answer::SomeLegal, |format| {
                if let Field::Word(words) = &mut format.fields[field] {
                    words.steps.insert(step);
                }
            });
        }
    }

    /// Makes a change, if the inputs that it adds get at least the answer `needed`.
    fn try_change(&mut self, needed: Answer, change: impl Fn(&mut Format)) -> bool {
        let mut wider = self.format.clone();
        change(&mut wider);
        let options = std::mem::take(&mut wider.options);
        let drawn =
            (0..DRAWS).filter_map(|at| wider.draw(Scale::UpTo(3 + at / 8), &mut self.random));
        let count = if needed == Answer::AllLegal {
            2 * QUESTIONS
        } else {
            QUESTIONS
        };
        let new = drawn
            .filter(|text| !self.format.admits(text))
            .take(count)
            .collect_vec();
        let mut replies = new.into_iter().map(|text| self.ask(text)).peekable();
        let is_accepted = match needed {
            _ if replies.peek().is_none() => needed <= Answer::ThereAreNone,
            Answer::AllLegal => replies.all(|is_legal| is_legal),
            _ => replies.any(|is_legal| is_legal),
        };
        if is_accepted {
            self.format = Format { options, ..wider };
        }
        is_accepted
    }

    fn widen_numbers(&mut self) {
        let fields = self.fields(|_, field| field.numbers().is_some());
        let (counts, values): (Vec<_>, Vec<_>) = fields
            .iter()
            .partition(|&&at| self.format.fields[at].is_count());
        // The later of two ordered numbers must rise first, and the earlier fall first.
        for &field in values.iter().rev() {
            self.move_end(field, 1, MAX_NUMBER);
        }
        for &field in &values {
            let is_signed = self.format.fields[field].has_role(Role::Value);
            self.move_end(field, -1, if is_signed { -MAX_NUMBER } else { -1 });
        }
        for field in counts {
            self.move_end(field, -1, -1);
            self.move_end(field, 1, SMALL_COUNT);
        }
    }

    /// Moves one end of a range in `direction`, for as long as the numbers are legal. Only a small
    /// count is taken to be bounded by `limit`.
    fn move_end(&mut self, field: FieldId, direction: i64, limit: i64) {
        let Some(numbers) = self.format.fields[field].numbers() else {
            return;
        };
        let start = if direction > 0 {
            numbers.high
        } else {
            -numbers.low
        };
        let is_rough = self.format.fields[field].is_count();
        let is_legal = |far: i64| self.allows(field, far * direction) == Answer::SomeLegal;
        let end = match farthest(start, limit * direction, is_rough, is_legal) {
            end if end == limit * direction && limit != SMALL_COUNT => return,
            end => end * direction,
        };
        self.format.fields[field]
            .numbers_mut()
            .into_iter()
            .for_each(|one| one.include(end..=end));
    }

    /// Whether there are legal inputs in which a field has this value.
    fn allows(&mut self, field: FieldId, value: i64) -> Answer {
        let is_count = self.format.fields[field].is_count();
        let has_bytes_left = self.bytes_asked < MAX_BYTES_ASKED;
        // A graph needs enough vertices for its edges.
        let others = match is_count && value > 4 {
            true if value > 1000 => vec![None, Some(value.isqrt() * 2)],
            true => [None, Some(value), None, Some(value + 1)].repeat(2),
            false => vec![None; QUESTIONS],
        };
        let mut answer = Answer::ThereAreNone;
        for other_counts in others.into_iter().filter(|_| has_bytes_left) {
            let pin = Pin {
                field,
                value,
                other_counts,
            };
            match self
                .format
                .draw_pinned(pin, &mut self.random)
                .map(|text| self.ask(text))
            {
                Some(true) => return Answer::SomeLegal,
                Some(false) => answer = Answer::AllIllegal,
                None => {}
            }
        }
        answer
    }
}

/// The greatest number up to `limit` that is legal, given that `good` is. Bounds are mostly round
/// numbers, so those are tried first. A search that `is_rough` finds a large one only to two digits.
fn farthest(
    mut good: i64,
    limit: i64,
    is_rough: bool,
    mut is_legal: impl FnMut(i64) -> bool,
) -> i64 {
    let mut bad = None;
    loop {
        let is_costly = is_rough && good >= 1000;
        let is_close =
            bad.is_some_and(|bad: i64| is_costly && bad - good <= 10_i64.pow(good.ilog10() - 1));
        if good >= limit || is_close || bad == Some(good + 1) || !is_legal(good + 1) {
            return good;
        }
        good += 1;
        let next = match bad {
            _ if good >= limit => continue,
            None if good < 0 => 0,
            None => 10_i64.saturating_pow(good.max(1).ilog10() + 1).min(limit),
            Some(bad) if bad == good + 1 => continue,
            Some(bad) => roundest_between(good, bad),
        };
        match is_legal(next) {
            true => good = next,
            false => bad = Some(next),
        }
    }
}

/// The middle one of the roundest numbers that lie between two, which are not neighbours.
fn roundest_between(low: i64, high: i64) -> i64 {
    let middle = |unit: i64| {
        let (first, last) = (low.div_euclid(unit) + 1, (high - 1).div_euclid(unit));
        (first <= last).then(|| first.midpoint(last) * unit)
    };
    (0..=18)
        .rev()
        .find_map(|power| middle(10_i64.pow(power)))
        .unwrap_or(low + 1)
}
