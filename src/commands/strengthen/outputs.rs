//! What is special about an expected output.

use crate::puzzle::Input;
use itertools::{Itertools, iproduct};

/// So many values of each line are looked at.
const PLACES: usize = 4;

/// The kind of one value of an output.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Answer {
    Word(Option<char>),
    Negative,
    Zero,
    /// With about so many times 8 bits.
    Positive(u32),
}

/// The kinds of value that the output has, each with its place on its line.
pub fn answers(input: &Input) -> impl Iterator<Item = (usize, Answer)> {
    let answer = |word: &str| match word.parse::<f64>() {
        Ok(0.0) => Answer::Zero,
        Ok(..0.0) => Answer::Negative,
        Ok(number) => Answer::Positive((number.log2() + 1.0) as u32 / 8),
        // A word in small letters is mostly one of the input's, and no verdict.
        Err(_) => Answer::Word(word.chars().next().filter(|first| !first.is_lowercase())),
    };
    values(input)
        .map(move |(place, word)| (place, answer(word)))
        .unique()
}

/// The places of the inputs whose outputs have the greatest number at some place of a line, or the
/// most negative. The most extreme comes first, as it is the likeliest to overflow something.
pub fn record_holders<'a>(inputs: impl Iterator<Item = &'a Input>) -> Vec<usize> {
    let numbers = inputs.enumerate().flat_map(|(at, input)| {
        values(input).filter_map(move |(place, word)| Some((at, place, word.parse::<f64>().ok()?)))
    });
    let numbers = numbers.collect_vec();
    let record = |(wanted, sign): (usize, f64)| {
        let own = numbers.iter().filter(|(_, place, _)| *place == wanted);
        let sizes = own.map(|&(at, _, number)| (at, number * sign));
        // -1 mostly stands for "none".
        sizes
            .filter(|(_, size)| *size > 1.0)
            .max_by(|a, b| a.1.total_cmp(&b.1))
    };
    let records = iproduct!(0..PLACES, [1.0, -1.0]).filter_map(record);
    records
        .sorted_by(|a, b| b.1.total_cmp(&a.1))
        .map(|(at, _)| at)
        .unique()
        .collect()
}

fn values(input: &Input) -> impl Iterator<Item = (usize, &str)> {
    input
        .expected()
        .lines()
        .flat_map(|line| line.split_whitespace().take(PLACES).enumerate())
}
