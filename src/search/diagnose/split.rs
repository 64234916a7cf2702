//! How well one feature sets the wrong parts apart from the right ones.

use super::parts::{Feature, Table};
use crate::base::text::counted;

/// The parts of one input are alike in many ways. So its wrong parts weigh no more than this many
/// together, and the same goes for its right ones.
const MAX_PARTS_OF_AN_INPUT: f64 = 4.0;

/// One input's parts, and for each whether the program got it wrong.
pub type Marked<'a> = (&'a Table, Vec<bool>);

/// Some parts, by how the program treats them.
#[derive(Clone, Copy, Default)]
struct Side {
    parts: usize,
    wrong_parts: usize,
    /// What the wrong parts weigh, and what the right ones do.
    wrong: f64,
    right: f64,
}

impl Side {
    fn wrong_share(self) -> f64 {
        self.wrong / (self.wrong + self.right).max(f64::MIN_POSITIVE)
    }
}

/// The log-likelihood of wrong and right parts of these weights, if each had the same chance.
fn likelihood(wrong: f64, right: f64) -> f64 {
    let present = [wrong, right].into_iter().filter(|&weight| weight > 0.0);
    (present.map(|weight| weight * (weight / (wrong + right)).ln())).sum()
}

/// All parts, on the two sides of a test.
#[derive(Clone, Copy)]
pub struct Sides {
    with: Side,
    without: Side,
}

impl Sides {
    /// Sorts the parts by `has`, which is given a table and a place in it.
    pub fn by(inputs: &[Marked<'_>], has: impl Fn(&Table, usize) -> bool) -> Self {
        let [mut with, mut without] = [Side::default(); 2];
        for (table, is_wrong) in inputs {
            let wrong = is_wrong.iter().filter(|&&is_wrong| is_wrong).count();
            let [wrong_weight, right_weight] = [wrong, is_wrong.len() - wrong]
                .map(|parts| (MAX_PARTS_OF_AN_INPUT / parts as f64).min(1.0));
            for (place, &is_wrong) in is_wrong.iter().enumerate() {
                let has = has(table, place);
                let side = if has { &mut with } else { &mut without };
                side.parts += 1;
                side.wrong_parts += usize::from(is_wrong);
                match is_wrong {
                    true => side.wrong += wrong_weight,
                    false => side.right += right_weight,
                }
            }
        }
        Self { with, without }
    }

    /// The share of the wrong parts that have the feature.
    pub fn coverage(self) -> f64 {
        self.with.wrong / (self.with.wrong + self.without.wrong)
    }

    /// The share of the parts with the feature that are wrong.
    pub fn precision(self) -> f64 {
        self.with.wrong_share()
    }

    /// The G-test's statistic, or 0 if parts with the feature go wrong no more often than others.
    pub fn strength(self) -> f64 {
        let Self { with, without } = self;
        if with.wrong_share() <= without.wrong_share() {
            return 0.0;
        }
        let apart = likelihood(with.wrong, with.right) + likelihood(without.wrong, without.right);
        2.0 * (apart - likelihood(with.wrong + without.wrong, with.right + without.right))
    }

    /// `all 143 words with a blank, and none of the other 857`, for the phrase `with a blank`.
    pub fn in_words(self, noun: &str, phrase: &str) -> String {
        let with = match (self.with.wrong_parts, self.with.parts) {
            (_, 1) => format!("the only {noun} {phrase}"),
            (wrong, all) if wrong == all => format!("all {} {phrase}", counted(all, noun)),
            (wrong, all) => format!("{wrong} of the {} {phrase}", counted(all, noun)),
        };
        let with = with.trim_end();
        match (self.without.wrong_parts, self.without.parts) {
            (_, 0) => with.to_owned(),
            (0, others) => format!("{with}, and none of the other {others}"),
            (wrong, others) => format!("{with}, and {wrong} of the other {others}"),
        }
    }
}

/// All parts, by whether they have a feature.
#[derive(Clone, Copy)]
pub struct Split<'a> {
    pub feature: &'a Feature,
    /// The feature's place in the tables.
    column: usize,
    /// The least value with which a part has the feature.
    least: u32,
    pub sides: Sides,
}

impl<'a> Split<'a> {
    /// The split by each feature that some wrong part has.
    pub fn all(inputs: &[Marked<'a>]) -> Vec<Self> {
        let split = |(column, feature): (usize, &'a Feature)| {
            let values = (inputs.iter())
                .flat_map(|(table, is_wrong)| table.features[column].values.iter().zip(is_wrong));
            let of_wrong_parts = values.filter(|&(&value, &is_wrong)| is_wrong && value > 0);
            let least = *of_wrong_parts.min()?.0;
            let has = |table: &Table, place: usize| table.features[column].values[place] >= least;
            Some(Self {
                feature,
                column,
                least,
                sides: Sides::by(inputs, has),
            })
        };
        let features = inputs
            .iter()
            .take(1)
            .flat_map(|&(first, _)| &first.features);
        features.enumerate().filter_map(split).collect()
    }

    /// Whether the part at `place` has the feature.
    pub fn has(&self, table: &Table, place: usize) -> bool {
        table.features[self.column].values[place] >= self.least
    }

    /// The feature in words.
    pub fn phrase(&self) -> String {
        self.feature.phrase.replace("{}", &self.least.to_string())
    }
}
