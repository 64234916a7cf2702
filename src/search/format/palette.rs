//! Which part of its range a field draws on in one input.
//!
//! Values from all over a wide range never tie, cancel out or overflow. Those from a narrow part do.

use super::field::{Numbers, Value};
use crate::base::random::Random;
use rand::RngExt;
use rand::seq::IndexedRandom;
use std::ops::RangeInclusive;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mood {
    NearZero,
    Negative,
    /// Within what the cases have.
    Seen,
    /// Close together, somewhere in that.
    Cluster,
    Top,
    Bottom,
    Anywhere,
    /// Short numbers are as likely as long ones.
    AnyDigits,
    /// At or beside an end of the range, a round number or a landmark.
    Notable,
}

impl Mood {
    pub fn any(random: &mut Random) -> Self {
        use Mood::*;
        const MOODS: [Mood; 18] = [
            Cluster, Anywhere, NearZero, NearZero, NearZero, NearZero, NearZero, Seen, Seen, Seen,
            AnyDigits, AnyDigits, Notable, Notable, Top, Anywhere, Bottom, Negative,
        ];
        MOODS[random.random_range(0..MOODS.len())]
    }
}

pub struct Palette {
    pub mood: Mood,
    /// How far from its centre a narrow part reaches.
    reach: i64,
    /// Where a cluster lies, from 0 to 1.
    centre: f64,
    /// Once it has drawn this many values, it only repeats them.
    pub variety: usize,
    pub drawn: Vec<Value>,
    /// For a field of words. One that is listed twice is twice as likely.
    pub letters: Vec<char>,
    pub is_widened: bool,
}

impl Palette {
    pub fn new(mood: Mood, random: &mut Random) -> Self {
        Self {
            mood,
            reach: [1, 2, 2, 3, 3, 5, 9, 20][random.random_range(0..8)],
            variety: match random.random_range(0..16) {
                0 => 1,
                1 => 2,
                2 => 3,
                3 => 5,
                _ => usize::MAX,
            },
            centre: random.random(),
            drawn: Vec::new(),
            letters: Vec::new(),
            is_widened: false,
        }
    }

    pub fn is_untouched(&self) -> bool {
        self.drawn.is_empty()
    }

    /// Makes room for more values that differ.
    pub fn widen(&mut self) {
        self.is_widened = true;
        match self.mood {
            Mood::NearZero | Mood::Negative | Mood::Cluster if self.reach < 1 << 20 => {
                self.reach *= 2
            }
            _ => self.mood = Mood::Anywhere,
        }
    }

    /// A number in `range`, which must not be empty.
    pub fn number(
        &self,
        numbers: &Numbers,
        range: RangeInclusive<i64>,
        landmarks: &[i64],
        random: &mut Random,
    ) -> i64 {
        let (low, high) = range.into_inner();
        let mut unit = numbers.one();
        if unit > 1 && self.reach % 2 == 1 {
            unit = 1;
        }
        let reach = self.reach * unit;
        let zero = 0.clamp(low, high);
        let (from, to) = match self.mood {
            Mood::Negative if low < 0 => (-reach, -1),
            // A range far from zero, as that of years is, has nothing special at its low end.
            Mood::NearZero | Mood::Negative if low <= reach || self.reach == 1 => {
                (zero - reach, zero + reach)
            }
            Mood::NearZero | Mood::Negative | Mood::Cluster => {
                let (from, to) = numbers.seen.clone().into_inner();
                let centre = from + ((to - from) as f64 * self.centre) as i64;
                (centre - reach, centre + reach)
            }
            Mood::Seen => numbers.seen.clone().into_inner(),
            Mood::Top if self.reach > 5 => (high - (high - zero) / 4, high),
            Mood::Top => (high - reach + 1, high),
            Mood::Bottom if low < 0 => (low, low + reach - 1),
            Mood::Anywhere | Mood::Bottom => (low, high),
            Mood::AnyDigits => {
                let size = power_of(10, low.abs().max(high.abs()), random).saturating_mul(10);
                (zero.saturating_sub(size), zero.saturating_add(size))
            }
            Mood::Notable => {
                let landmark = landmarks
                    .choose(random)
                    .map_or(zero, |one| one.saturating_mul(numbers.one()));
                let round = power_of([2, 10][random.random_range(0..2)], high, random);
                let centres = [low, high, zero, landmark, landmark, round];
                let centre = centres[random.random_range(0..centres.len())].clamp(low, high);
                let off = i64::from(random.random::<bool>());
                (centre - off, centre + off)
            }
        };
        let (from, to) = (from.clamp(low, high), to.clamp(low, high));
        let number = random.random_range(from..=to);
        // A rounded one ties more often.
        Some(number / unit * unit)
            .filter(|one| (from..=to).contains(one))
            .unwrap_or(number)
    }
}

/// Any power of `base` up to `most`.
fn power_of(base: i64, most: i64, random: &mut Random) -> i64 {
    base.pow(random.random_range(0..=most.max(1).ilog(base)))
}
