//! Which size of the input a program's time grows with.

use itertools::Itertools;
use std::time::Duration;

/// With fewer executions than this, any size can seem to go with the time.
const MIN_TIMINGS: usize = 12;
/// The least rank correlation between a size and the time.
const MIN_CORRELATION: f64 = 0.6;
/// How many times as long the large inputs must take as the small ones.
const MIN_FACTOR: u32 = 2;

/// One size of an input.
#[derive(Clone, Copy)]
pub struct Measure {
    /// "the number of words"
    pub name: &'static str,
    pub value: usize,
}

/// One execution. All of a puzzle's inputs have the same measures.
pub struct Timing {
    pub measures: Vec<Measure>,
    pub time: Duration,
}

/// The measure that the time follows most closely.
pub struct Growth {
    /// Its place among an input's measures.
    pub place: usize,
    /// The median value and time of the quarter of the inputs with the lowest values.
    pub small: (Measure, Duration),
    /// The same of the quarter with the highest.
    pub large: (Measure, Duration),
}

impl Measure {
    pub fn all<const N: usize>(pairs: [(&'static str, usize); N]) -> Vec<Self> {
        pairs.map(|(name, value)| Self { name, value }).into()
    }

    /// The sizes that any input has.
    pub fn of_text(input: &str) -> Vec<Self> {
        let magnitude = |word: &str| word.trim_start_matches('-').parse().ok();
        let largest = input.split_whitespace().filter_map(magnitude).max();
        Self::all([
            ("the number of bytes", input.len()),
            ("the number of lines", input.lines().count()),
            ("the largest number", largest.unwrap_or(0)),
        ])
    }
}

impl Growth {
    /// `None` if the time follows no measure.
    pub fn find(timings: &[Timing]) -> Option<Self> {
        if timings.len() < MIN_TIMINGS {
            return None;
        }
        let of_times = ranks(timings, |timing| timing.time);
        let closeness = |place: usize| {
            let of_values = ranks(timings, |timing| timing.measures[place].value);
            (place, correlation(&of_values, &of_times))
        };
        let (place, _) = (0..timings[0].measures.len())
            .map(closeness)
            .filter(|pair| pair.1 >= MIN_CORRELATION)
            .max_by(|left, right| left.1.total_cmp(&right.1))?;

        let mut sorted = timings.iter().collect_vec();
        sorted.sort_by_key(|timing| timing.measures[place].value);
        let quarter = sorted.len() / 4;
        let [small, large] = [&sorted[..quarter], &sorted[sorted.len() - quarter..]].map(|part| {
            let times = part.iter().map(|timing| timing.time).sorted().collect_vec();
            (part[quarter / 2].measures[place], times[quarter / 2])
        });
        (large.1 > small.1 * MIN_FACTOR).then_some(Self {
            place,
            small,
            large,
        })
    }
}

/// Each timing's rank by `key`, less the mean rank. Equal keys share theirs.
fn ranks<Key: Ord>(timings: &[Timing], key: impl Fn(&Timing) -> Key) -> Vec<f64> {
    let rank = |timing: &Timing| {
        let order = |other: &Timing| f64::from(key(timing).cmp(&key(other)) as i8);
        timings.iter().map(order).sum::<f64>() / 2.0
    };
    timings.iter().map(rank).collect()
}

/// Of two lists whose means are 0. It is not a number if either is constant.
fn correlation(left: &[f64], right: &[f64]) -> f64 {
    let dot = |left: &[f64], right: &[f64]| left.iter().zip(right).map(|(a, b)| a * b).sum::<f64>();
    dot(left, right) / (dot(left, left) * dot(right, right)).sqrt()
}
