//! How well one feature sets the wrong parts apart from the right ones.

use super::parts::{Feature, Table};
use crate::base::text::counted;

/// The parts of one input are alike in many ways. So its wrong parts weigh no more than this many
/// together, and the same goes for its right ones.
const MAX_PARTS_OF_AN_INPUT: f64 = 4.0;

/// One input's parts, and which of them the program got wrong.
pub struct Marked<'a> {
    pub table: &'a Table,
    pub is_wrong: Vec<bool>,
}

/// A number of parts, counted and weighed.
#[derive(Clone, Copy, Default)]
struct Amount {
    count: usize,
    weight: f64,
}

/// Some parts, by how the program treats them.
#[derive(Clone, Copy, Default)]
pub struct Side {
    wrong: Amount,
    right: Amount,
}

/// All parts, on the two sides of a test.
#[derive(Clone, Copy, Default)]
pub struct Sides {
    with: Side,
    without: Side,
}

/// All parts, by whether they have a feature.
#[derive(Clone, Copy)]
pub struct Split {
    pub feature: Feature,
    /// The feature's place in the tables.
    pub column: usize,
    /// The least value with which a part has the feature.
    pub least: u32,
    pub sides: Sides,
}

impl Side {
    fn count(self) -> usize {
        self.wrong.count + self.right.count
    }

    fn weight(self) -> f64 {
        self.wrong.weight + self.right.weight
    }

    fn wrong_share(self) -> f64 {
        self.wrong.weight / self.weight().max(f64::MIN_POSITIVE)
    }

    /// The log-likelihood of these parts, if each goes wrong with the same chance.
    fn likelihood(self) -> f64 {
        let weights = [self.wrong.weight, self.right.weight].into_iter();
        let present = weights.filter(|&weight| weight > 0.0);
        present
            .map(|weight| weight * (weight / self.weight()).ln())
            .sum()
    }
}

impl Sides {
    /// Parts the parts by `has`, which is given a table and a place in it.
    pub fn by(inputs: &[Marked<'_>], has: impl Fn(&Table, usize) -> bool) -> Self {
        let mut sides = Self::default();
        for Marked { table, is_wrong } in inputs {
            let wrong = is_wrong.iter().filter(|&&is_wrong| is_wrong).count();
            let [wrong_weight, right_weight] = [wrong, is_wrong.len() - wrong]
                .map(|parts| (MAX_PARTS_OF_AN_INPUT / parts as f64).min(1.0));
            for (place, &is_wrong) in is_wrong.iter().enumerate() {
                let side = match has(table, place) {
                    true => &mut sides.with,
                    false => &mut sides.without,
                };
                let (amount, weight) = match is_wrong {
                    true => (&mut side.wrong, wrong_weight),
                    false => (&mut side.right, right_weight),
                };
                amount.count += 1;
                amount.weight += weight;
            }
        }
        sides
    }

    /// The share of the wrong parts that have the feature.
    pub fn coverage(self) -> f64 {
        self.with.wrong.weight / (self.with.wrong.weight + self.without.wrong.weight)
    }

    /// The share of the parts with the feature that are wrong.
    pub fn precision(self) -> f64 {
        self.with.wrong_share()
    }

    /// The G-test's statistic, or 0 if parts with the feature go wrong no more often than others.
    pub fn strength(self) -> f64 {
        if self.with.wrong_share() <= self.without.wrong_share() {
            return 0.0;
        }
        let mut all = self.with;
        all.wrong.weight += self.without.wrong.weight;
        all.right.weight += self.without.right.weight;
        2.0 * (self.with.likelihood() + self.without.likelihood() - all.likelihood())
    }

    /// `all 143 words with a blank, and none of the other 857`, for the phrase `with a blank`.
    pub fn in_words(self, noun: &str, phrase: &str) -> String {
        let (wrong, all) = (self.with.wrong.count, self.with.count());
        let with = match all {
            1 => format!("the only {noun}"),
            _ if wrong == all => format!("all {}", counted(all, noun)),
            _ => format!("{wrong} of the {}", counted(all, noun)),
        };
        let with = [&with, phrase].join(" ").trim_end().to_owned();
        match (self.without.wrong.count, self.without.count()) {
            (_, 0) => with,
            (0, others) => format!("{with}, and none of the other {others}"),
            (wrong, others) => format!("{with}, and {wrong} of the other {others}"),
        }
    }
}

impl Split {
    /// The split by each feature that some wrong part has.
    pub fn all(inputs: &[Marked<'_>]) -> Vec<Self> {
        let columns = inputs.first().map_or(&[][..], |first| &first.table.columns);
        let mut splits = Vec::new();
        for (column, first) in columns.iter().enumerate() {
            let value = |table: &Table, place: usize| table.columns[column].values[place];
            let of_wrong_parts = inputs.iter().flat_map(|input| {
                let places = (0..input.is_wrong.len()).filter(|&place| input.is_wrong[place]);
                places.map(|place| value(input.table, place))
            });
            if let Some(least) = of_wrong_parts.filter(|&value| value > 0).min() {
                splits.push(Self {
                    feature: first.feature,
                    column,
                    least,
                    sides: Sides::by(inputs, |table, place| value(table, place) >= least),
                });
            }
        }
        splits
    }

    /// Whether the part at `place` has the feature.
    pub fn has(&self, table: &Table, place: usize) -> bool {
        table.columns[self.column].values[place] >= self.least
    }

    /// The feature in words.
    pub fn phrase(&self) -> String {
        self.feature.phrase.replace("{}", &self.least.to_string())
    }
}
