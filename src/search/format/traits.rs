//! What is special about an input, so that a few can be chosen that differ the most.

use super::constraints::{Constraint, columns};
use super::field::{Field, Value};
use super::words::kind;
use super::{FieldId, Format};
use itertools::{Itertools, chain};
use std::collections::BTreeSet;

/// Something that people forget, in one field of an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Trait(FieldId, Quality);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Quality {
    /// It counts as few things as it can.
    Fewest,
    Lowest,
    Highest,
    Zero,
    /// Its line ends in the same two values as one with this field, and so ties or cancels out.
    Repeats(FieldId),
    /// Its values have different numbers of digits, and so sort differently as text.
    MixedLengths,
    AllEqual,
    AllNegative,
    AllLarge,
    Ties,
    /// Its words have this kind of character, or hardly any other.
    Has(char),
    Mostly(char),
    Sorted,
    Reversed,
    /// It is less than the count before it, or greater, as in a tall grid or a wide one.
    BelowOther,
    AboveOther,
    /// It equals its neighbour on the line, or breaks another habit of the cases.
    Breaks(usize),
}

impl Trait {
    /// How many faults it shows, where an ordinary trait shows 1.
    pub fn worth(self) -> f64 {
        match self.1 {
            Quality::Fewest | Quality::Repeats(_) => 5.0,
            _ => 1.0,
        }
    }
}

impl Format {
    /// There are none for a text in another format.
    pub fn traits(&self, text: &str) -> BTreeSet<Trait> {
        let cells = self.read(text).unwrap_or_default();
        let mut traits = BTreeSet::new();
        for (at, field) in self.fields.iter().enumerate() {
            for column in columns(&cells, at) {
                traits.extend(qualities(field, &column).map(|quality| Trait(at, quality)));
            }
        }
        for (before, cell) in cells.iter().tuple_windows() {
            if [before, cell]
                .iter()
                .all(|one| self.fields[one.field].is_count())
                && before.value != cell.value
            {
                let quality = if cell.value < before.value {
                    Quality::BelowOther
                } else {
                    Quality::AboveOther
                };
                traits.insert(Trait(cell.field, quality));
            }
        }
        let lines = cells.chunk_by(|one, next| one.line == next.line);
        let ends = lines.filter_map(|line| line.last_chunk());
        let twins = ends
            .map(|[one, last]| ((&one.value, &last.value), last.field))
            .into_group_map();
        for fields in twins.into_values() {
            let pairs = fields.into_iter().tuple_windows();
            traits.extend(pairs.map(|(earlier, later)| Trait(later, Quality::Repeats(earlier))));
        }
        let is_broken = |one: &Constraint| {
            matches!(
                one,
                Constraint::Unequal(..)
                    | Constraint::Ordered(..)
                    | Constraint::NoTwinEdges(..)
                    | Constraint::Connected { .. }
            ) && !one.holds(self, &cells)
        };
        traits.extend(
            self.options
                .iter()
                .positions(is_broken)
                .map(|at| Trait(0, Quality::Breaks(at))),
        );
        traits
    }
}

fn qualities(field: &Field, column: &[&Value]) -> impl Iterator<Item = Quality> {
    use Quality::*;
    let numbers = || column.iter().filter_map(|value| value.number());
    let (low, high) = field.numbers().map(|one| (one.low, one.high)).unzip();
    let has = |wanted: Option<i64>| numbers().any(|number| Some(number) == wanted);
    let is_several = column.len() > 1 && !field.is_count();
    let all = |test: &dyn Fn(i64) -> bool| is_several && low.is_some() && numbers().all(test);
    let is_even = column.iter().all_equal();
    let is_long = is_several && column.len() > 2 && !is_even;
    let lengths = numbers().map(|number| number.unsigned_abs().checked_ilog10());
    let qualities = [
        (if field.is_count() { Fewest } else { Lowest }, has(low)),
        (Highest, has(high)),
        (Zero, has(Some(0)) && low != Some(0)),
        (
            MixedLengths,
            is_several && lengths.flatten().unique().count() > 1,
        ),
        (AllEqual, is_several && is_even),
        (AllNegative, all(&|number| number < 0)),
        (AllLarge, all(&|number| Some(number.abs() * 2) > high)),
        (Ties, is_long && !column.iter().all_unique()),
        (Sorted, is_long && column.is_sorted()),
        (Reversed, is_long && column.iter().rev().is_sorted()),
    ];
    qualities
        .into_iter()
        .filter_map(|(quality, has_it)| has_it.then_some(quality))
        .chain(of_letters(column))
}

fn of_letters(column: &[&Value]) -> Vec<Quality> {
    let counts = column
        .iter()
        .flat_map(|value| value.text().chars())
        .counts_by(kind);
    let all: usize = counts.values().sum();
    let mostly = counts.iter().filter(|&(_, &count)| count * 10 > all * 9);
    chain(
        counts.keys().copied().map(Quality::Has),
        mostly.map(|(&kind, _)| Quality::Mostly(kind)),
    )
    .collect()
}
