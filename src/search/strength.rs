//! Which catalogued mistakes a set of cases lets through, and small cases that catch them.

use super::diagnose::{Mistake, Sample, Variant};
use super::shrink::{Shrink, shrink};
use crate::base::random::{Seed, Size};
use itertools::Itertools;
use std::ops::ControlFlow;

/// Far more inputs than the rarest variant needs.
const SEARCH_LIMIT: usize = 50_000;
/// Above the size of any fair input.
const MAX_INPUT_BYTES: usize = 48 * 1024;
/// How many catching inputs are compared before one is shrunk.
const CANDIDATES: usize = 12;
/// What any case costs its reader besides its length, so that a tiny one does not always win.
const OVERHEAD_BYTES: usize = 400;

/// What making new cases needs of a puzzle. Each method returns `None` if the puzzle cannot do it.
pub trait CaseMaker {
    /// The input at `index` of the sequence that `seed` names.
    fn generate(&self, seed: Seed, index: usize, size: Size) -> Option<String>;

    fn sample(&self, input: &str) -> Option<Sample>;

    fn shrinkable(&self, input: &str) -> Option<Box<dyn Shrink>>;

    /// Whether the input's answer depends on a rule that the statement leaves open.
    fn needs_house_rule(&self, input: &str) -> bool;
}

/// The variants of mistakes that pass every case seen so far.
pub struct Survivors<'a> {
    catalogue: &'a [Mistake],
    variants: Vec<Variant>,
}

/// A new case, and the mistake that it was made for.
pub struct NewCase<'a> {
    pub mistake: &'a Mistake,
    pub input: String,
    pub expected: String,
}

impl<'a> Survivors<'a> {
    /// Before any case, every mistake survives.
    pub fn new(catalogue: &'a [Mistake]) -> Self {
        Self {
            catalogue,
            variants: Variant::all(catalogue),
        }
    }

    /// Strikes off what a case catches. `sample` is not called once nothing is left to catch.
    pub fn add_case(&mut self, sample: impl FnOnce() -> Option<Sample>) {
        // On an input that is too much for the model, every mistake would seem to be caught.
        if !self.variants.is_empty()
            && let Some(sample) = sample()
            && sample.input.len() <= MAX_INPUT_BYTES
            && sample.model.predict(&[]).prints(&sample.expected)
        {
            self.variants.retain(|&variant| !sample.catches(variant));
        }
    }

    /// The mistakes that survive in at least one of their forms.
    pub fn mistakes(&self) -> Vec<&'a Mistake> {
        let places = self.variants.iter().map(|variant| variant.mistake).dedup();
        places.map(|place| &self.catalogue[place]).collect()
    }

    /// Makes a small case for the last survivor, which also catches as many others as it can.
    ///
    /// A mistake's last form is its largest, and a case for that catches the smaller ones too.
    pub fn next_case(&mut self, maker: &dyn CaseMaker) -> Option<NewCase<'a>> {
        let (catalogue, target) = (self.catalogue, *self.variants.last()?);
        // A case for the house rule is kept to that alone, so that dropping it loses nothing else.
        let is_house = |variant: Variant| catalogue[variant.mistake].rule.is_house_rule();
        let catches =
            |sample: &Sample, one| is_house(one) == is_house(target) && sample.catches(one);
        let usable = |input: &str| {
            let is_usable = is_house(target) || !maker.needs_house_rule(input);
            if is_usable { maker.sample(input) } else { None }
        };

        let seed = Seed(target.mistake as u64);
        let (input, caught) = (0..SEARCH_LIMIT)
            .map_while(|index| maker.generate(seed, index, Size::ramp(index, SEARCH_LIMIT)))
            .filter_map(|input| usable(&input).filter(|sample| sample.catches(target)))
            .take(CANDIDATES)
            .map(|sample| {
                let mut caught = self.variants.clone();
                caught.retain(|&variant| catches(&sample, variant));
                (sample.input, caught)
            })
            .max_by_key(|(input, caught)| {
                let per_byte = caught.len() * 1000 / (input.len() + OVERHEAD_BYTES);
                (per_byte, caught.len())
            })?;

        let catches_as_much = |sample: Sample| caught.iter().rev().all(|&one| sample.catches(one));
        let shrunk = shrink(maker.shrinkable(&input)?, |input| {
            ControlFlow::Continue(usable(input).is_some_and(catches_as_much))
        });
        let sample = maker.sample(&shrunk.input)?;
        self.variants.retain(|&variant| !catches(&sample, variant));
        Some(NewCase {
            mistake: &catalogue[target.mistake],
            input: sample.input,
            expected: sample.expected,
        })
    }
}
