//! The source of every decision that a generator makes.

use arbitrary::Unstructured;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

pub type Random = ChaCha8Rng;

/// How far towards the top of each range an input may go, in percent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size(u8);

impl Size {
    /// No range is held back.
    pub const FULL: Self = Self(100);

    /// This many percent, or else the full size.
    #[cfg(feature = "internals")]
    pub const fn percent(percent: u8) -> Self {
        Self(if percent < 100 { percent } else { 100 })
    }

    /// Small at first, and full from the 200th input or the middle of the run.
    pub fn ramp(index: usize, total: usize) -> Self {
        let ramp = (total / 2).clamp(1, 200);
        Self((index.min(ramp) * 100 / ramp) as u8)
    }

    /// The top of the range from `low` to `high`, at this size.
    pub fn cap(self, low: usize, high: usize) -> usize {
        low + (high - low) * usize::from(self.0) / 100
    }
}

/// Names a sequence of inputs that is the same on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Seed(pub u64);

impl Seed {
    /// The bytes behind the input at `index`.
    pub fn bytes(self, index: usize) -> [u8; 4096] {
        let mut bytes = [0; 4096];
        self.stream(index).fill_bytes(&mut bytes);
        bytes
    }

    /// The same without end.
    pub fn stream(self, index: usize) -> Random {
        let mut stream = Random::seed_from_u64(self.0);
        stream.set_stream(index as u64);
        stream
    }

    /// A seed of its own for the input at `index`. It fits a 32-bit `int`.
    pub fn number(self, index: usize) -> u32 {
        let [a, b, c, d, ..] = self.bytes(index);
        u32::from_le_bytes([a, b, c, d]) >> 1
    }
}

/// Decisions drawn from bytes. With no bytes, each is its lowest value.
pub struct Choices<'a> {
    bytes: &'a [u8],
    rest: Unstructured<'a>,
}

impl<'a> Choices<'a> {
    /// Starts at the first of `bytes`.
    pub fn new(bytes: &'a [u8]) -> Self {
        Self {
            bytes,
            rest: Unstructured::new(bytes),
        }
    }

    /// A number in `low..=high`.
    pub fn between(&mut self, low: usize, high: usize) -> usize {
        // Reading the bytes again lets a few of them describe the largest inputs.
        if self.rest.is_empty() {
            self.rest = Unstructured::new(self.bytes);
        }
        self.rest
            .int_in_range(low as u32..=high as u32)
            .map_or(low, |number| number as usize)
    }

    /// A number in `0..count`.
    pub fn below(&mut self, count: usize) -> usize {
        self.between(0, count - 1)
    }

    /// True once in `count` times.
    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == count - 1
    }

    /// One of the items.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// Like [`Self::between`], but often at either end, where faults sit.
    pub fn edgy(&mut self, low: usize, high: usize) -> usize {
        match self.below(8) {
            0 => low,
            1 => high,
            2..=4 => self.between(low, low + (high - low) / 3),
            _ => self.between(low, high),
        }
    }

    /// Puts the items in any order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for at in 1..items.len() {
            items.swap(at, at - self.below(at + 1));
        }
    }
}
