//! What is on the lines that one line of an outline stands for.
//!
//! Each reading has a cost, which is higher the more it leaves unexplained. The cheapest is taken.

use super::field::{Field, Numbers, Pattern, Role, Words, split_at_digits};
use super::infer::Inference;
use super::outline::{MAX_PLACE, Token, count_at};
use super::{Count, FieldId, Row};
use crate::search::shape::Layout;
use itertools::{Itertools, iproduct};

pub type Cost = usize;

const FIELD: Cost = 2;
const LIST: Cost = 4;
const TAG: Cost = 3;
/// For each time that something has a length which the input does not state.
pub const UNSTATED: Cost = 6;
/// For a count that is one more than what it counts, and for one that is not first on its line.
pub const SHORT: Cost = 4;
const LATER_PLACE: Cost = 1;
/// For each number that stands among words, or word among numbers.
const STRAY: Cost = 5;
/// What a word costs more than one whose length is stated, as a grid's row is.
const FREE_LENGTH: Cost = 2;
const MAX_FIELDS: usize = 8;
const MAX_TAGS: usize = 8;
/// The largest number that is taken for a kind of query, where all kinds are as wide.
const MAX_NUMBERED_TAG: usize = 2;

/// One line of a case.
pub struct Sample<'a> {
    pub case: &'a Layout<'a>,
    /// Where each line of the outline was seen last, with this one.
    pub latest: Vec<usize>,
    pub words: Vec<&'a str>,
}

/// The lines that have one form, and the tokens that may state their lengths.
struct Lines<'s, 'a> {
    samples: Vec<&'s Sample<'a>>,
    /// The number of their line in the outline, and those of the lines that they can refer to.
    own: usize,
    earlier: &'s [usize],
    /// How many words at the start are a tag.
    skipped: usize,
}

/// How the lines of one form end, after their fields.
#[derive(Clone, Copy)]
enum Tail {
    Nothing,
    List(Option<(Token, bool)>),
    /// The rest of the line is one text, such as a formula.
    Text,
}

impl Inference {
    /// The forms of the outline's line `own`, which stands for `samples`.
    pub(super) fn rows(
        &mut self,
        samples: &[Sample<'_>],
        own: usize,
        earlier: &[usize],
    ) -> Vec<Row> {
        let lines = |samples, skipped| Lines {
            samples,
            own,
            earlier,
            skipped,
        };
        let whole = lines(samples.iter().collect(), 0);
        let by_tag = samples
            .iter()
            .into_group_map_by(|one| one.words.first().copied());
        let mut tagged = Vec::new();
        if by_tag.len() <= MAX_TAGS && (2..samples.len()).contains(&by_tag.len()) {
            let forms = by_tag.into_iter().sorted_by_key(|(tag, _)| *tag);
            tagged.extend(forms.map(|(tag, samples)| (tag, lines(samples, 1))));
        }
        let cost_of_tags: Cost = tagged.iter().map(|(_, form)| TAG + form.best().0).sum();
        let has_tags = !tagged.is_empty()
            && tagged.iter().all(|(tag, _)| tag.is_some())
            && (cost_of_tags < whole.best().0 || whole.starts_with_kinds(tagged.len()));
        if !has_tags {
            return vec![self.row(&whole)];
        }
        let row = |(tag, form): &(Option<&str>, Lines<'_, '_>)| {
            self.cost += TAG;
            Row {
                tag: tag.map(str::to_owned),
                ..self.row(form)
            }
        };
        tagged.iter().map(row).collect()
    }

    fn row(&mut self, lines: &Lines<'_, '_>) -> Row {
        let (cost, fields, tail) = lines.best();
        self.cost += cost;
        let mut row = Row::default();
        for place in lines.skipped..fields {
            let field = self.field(lines, place, place + 1, row.fields.last().copied());
            self.tokens.insert((lines.own, place), field);
            row.fields.push(field);
        }
        match tail {
            Tail::Nothing => {}
            Tail::List(stated) => {
                let count = self.count(stated);
                row.list = Some((self.field(lines, fields, usize::MAX, None), count));
            }
            Tail::Text => row.fields.push(self.words(None, true)),
        }
        row
    }

    /// A field for the words from one place up to another. `before` is the field to its left.
    fn field(
        &mut self,
        lines: &Lines<'_, '_>,
        from: usize,
        to: usize,
        before: Option<FieldId>,
    ) -> FieldId {
        let words = lines.words(from, to);
        let length = lines.stated_length(from, to);
        if let Some(numbers) = Numbers::like(&words).filter(|_| length.is_none()) {
            return self.add(Field::Number(numbers));
        }
        let (texts, runs): (Vec<_>, Vec<_>) =
            words.iter().map(|word| split_at_digits(word)).unzip();
        let is_short = |run: &&str| run.len() < 10;
        let is_span = |texts: &Vec<&str>| *texts == ["", ""] || *texts == ["", "-", ""];
        let rises = |runs: &Vec<&str>| {
            runs.iter().all(is_short)
                && runs
                    .iter()
                    .map(|run| run.parse::<i64>().ok())
                    .is_sorted_by(|a, b| a < b)
        };
        if texts.iter().all(is_span) && !texts.iter().all_equal() && runs.iter().all(rises) {
            let (texts, number) = (
                ["", "-", ""].map(String::from).into(),
                self.add(Field::Number(Numbers::new(Role::InPattern))),
            );
            return self.add(Field::Pattern(Pattern {
                texts,
                numbers: vec![number; 2],
                is_span: true,
            }));
        }
        let texts = match texts.into_iter().all_equal_value() {
            Ok(texts)
                if texts.len() > 1
                    && !texts.concat().is_empty()
                    && length.is_none()
                    && runs.iter().flatten().all(is_short) =>
            {
                texts
            }
            _ => return self.words(length, false),
        };
        let texts = Vec::from_iter(texts.into_iter().map(String::from));
        // The start and the end of a lecture have one range.
        if let Some(Field::Pattern(same)) = before.map(|field| &self.format.fields[field])
            && same.texts == texts
        {
            return self.add(Field::Pattern(same.clone()));
        }
        let number = |at: usize| {
            let padded = runs
                .iter()
                .map(|runs| runs[at])
                .find(|run| run.len() > 1 && run.starts_with('0'));
            let mut widths = runs.iter().map(|runs| runs[at].len());
            // Minutes have two digits, even if no case shows one below 10.
            let usual = widths
                .all_equal_value()
                .ok()
                .filter(|&width| width == 2 && texts.len() > 2);
            let width = padded.map(str::len).or(usual).unwrap_or(0);
            self.add(Field::Number(Numbers {
                width,
                ..Numbers::new(Role::InPattern)
            }))
        };
        let numbers = (0..texts.len() - 1).map(number).collect();
        self.add(Field::Pattern(Pattern {
            texts,
            numbers,
            is_span: false,
        }))
    }

    fn words(&mut self, length: Option<Token>, has_spaces: bool) -> FieldId {
        let length = self.count(length.map(|token| (token, false)));
        self.add(Field::Word(Words {
            length,
            has_spaces,
            has_kin: false,
            alphabet: Default::default(),
            seen: Default::default(),
            steps: Default::default(),
        }))
    }

    /// The count that a token states, or else a new one that is not stated.
    pub(super) fn count(&mut self, stated: Option<(Token, bool)>) -> Count {
        let Some((token, is_short)) = stated else {
            let field = self.add(Field::Number(Numbers::new(Role::UnstatedCount)));
            return Count {
                field,
                is_short: false,
            };
        };
        let field = self.tokens.get(&(token.line, token.place)).copied();
        match field.and_then(|field| Some((field, self.format.fields[field].numbers_mut()?))) {
            Some((field, numbers)) if numbers.decimals == 0 => {
                // Of the two sides of a square grid, each counts one thing.
                self.cost += 2 * LATER_PLACE * usize::from(numbers.role == Role::Count);
                self.cost += LATER_PLACE * token.place.min(1) + SHORT * usize::from(is_short);
                numbers.role = Role::Count;
                Count { field, is_short }
            }
            _ => {
                self.is_impossible = true;
                self.count(None)
            }
        }
    }

    fn add(&mut self, field: Field) -> FieldId {
        self.format.fields.push(field);
        self.format.fields.len() - 1
    }
}

impl<'a> Lines<'_, 'a> {
    /// The cheapest reading: its cost, the place at which its fields end, and what follows them.
    fn best(&self) -> (Cost, usize, Tail) {
        let widths = self.samples.iter().map(|sample| sample.words.len());
        let (least, most) = widths.clone().minmax().into_option().unwrap_or_default();
        let of_fields = |end| {
            (self.skipped..end)
                .map(|at| FIELD + self.cost(at, at + 1))
                .sum::<Cost>()
        };
        let mut readings = Vec::new();
        if least == most && most <= MAX_FIELDS {
            readings.push((of_fields(most), most, Tail::Nothing));
        }
        for end in (self.skipped..=least.min(MAX_PLACE - 1)).filter(|&end| end < most) {
            let states = |&(token, is_short): &(Token, bool)| {
                let length = |sample: &Sample<'_>| sample.words.len() - end + usize::from(is_short);
                self.samples
                    .iter()
                    .all(|one| one.count_at(token) == Some(length(one)))
            };
            let stated = iproduct!([false, true], self.tokens(end))
                .map(|(is_short, token)| (token, is_short))
                .find(states);
            let of_length = match stated {
                Some(_) => 0,
                None => UNSTATED * widths.clone().dedup().count(),
            };
            let start = of_fields(end) + LIST + of_length;
            readings.push((start + self.cost(end, usize::MAX), end, Tail::List(stated)));
            if stated.is_none() && end < least {
                let numbers = self
                    .words(end, usize::MAX)
                    .into_iter()
                    .filter(is_number)
                    .count();
                readings.push((
                    start + STRAY + FREE_LENGTH + FIELD * numbers,
                    end,
                    Tail::Text,
                ));
            }
        }
        let cheapest = readings.into_iter().min_by_key(|reading| reading.0);
        cheapest.unwrap_or((0, 0, Tail::Nothing))
    }

    /// The tokens that come before `place`, the last lines first.
    fn tokens(&self, place: usize) -> impl Iterator<Item = Token> + Clone {
        let own = iproduct!([self.own], (self.skipped..place.min(MAX_PLACE)).rev());
        // A grid's width comes after its height.
        let earlier = iproduct!(self.earlier.iter().rev().copied(), (0..MAX_PLACE).rev());
        own.chain(earlier)
            .map(|(line, place)| Token { line, place })
    }

    fn words(&self, from: usize, to: usize) -> Vec<&'a str> {
        self.samples
            .iter()
            .flat_map(|sample| sample.between(from, to))
            .copied()
            .collect()
    }

    /// What it costs to take these words for one field.
    fn cost(&self, from: usize, to: usize) -> Cost {
        let words = self.words(from, to);
        let numbers = words.iter().copied().filter(is_number).count();
        let is_free = numbers < words.len() && self.stated_length(from, to).is_none();
        STRAY * numbers.min(words.len() - numbers) + FREE_LENGTH * usize::from(is_free)
    }

    /// The token that says how long these words are.
    fn stated_length(&self, from: usize, to: usize) -> Option<Token> {
        let words = self.words(from, to);
        // A number often has as many digits as another one says.
        let telling = if Numbers::like(&words).is_some() {
            4
        } else {
            2
        };
        words.iter().find(|word| word.len() >= telling)?;
        self.tokens(from).find(|&token| {
            self.samples.iter().all(|sample| {
                let mut lengths = sample
                    .between(from, to)
                    .iter()
                    .map(|word| word.chars().count());
                lengths.all(|length| sample.count_at(token) == Some(length))
            })
        })
    }

    /// Whether the lines look like numbered kinds of query, and not like the edges of a graph.
    fn starts_with_kinds(&self, kinds: usize) -> bool {
        let numbers = |place| {
            self.words(place, place + 1)
                .into_iter()
                .map(|word| word.parse::<usize>().ok())
        };
        numbers(0).all(|kind| kind.is_some_and(|kind| kind <= MAX_NUMBERED_TAG))
            && self.samples.len() >= 4 * kinds
            && self.samples.iter().all(|sample| sample.words.len() > 2)
            && numbers(1).max().flatten() > Some(MAX_NUMBERED_TAG + 1)
    }
}

impl<'a> Sample<'a> {
    fn count_at(&self, token: Token) -> Option<usize> {
        count_at(self.case, &self.latest, token)
    }

    fn between(&self, from: usize, to: usize) -> &[&'a str] {
        &self.words[from..to.min(self.words.len())]
    }
}

fn is_number(word: &&str) -> bool {
    word.trim_start_matches('-')
        .starts_with(|c: char| c.is_ascii_digit())
}
