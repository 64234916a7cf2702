//! Which catalogued mistakes a set of cases lets through, and small cases that catch them.

use super::{Mistake, Sample, Shrink, Variant, shrink};
use crate::base::random::{Seed, Size};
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

impl Sample {
    /// Whether a program with this variant of a mistake fails on the input.
    pub fn catches(&self, variant: Variant) -> bool {
        !self.model.predict(&[variant]).prints(&self.expected)
    }

    fn caught(&self, variants: &[Variant]) -> Vec<Variant> {
        variants
            .iter()
            .copied()
            .filter(|&variant| self.catches(variant))
            .collect()
    }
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

/// A generated input, and the survivors that it catches.
struct Candidate {
    sample: Sample,
    caught: Vec<Variant>,
}

impl Candidate {
    /// Catches per byte, and then catches.
    fn merit(&self) -> (usize, usize) {
        (
            self.caught.len() * 1000 / (self.sample.input.len() + OVERHEAD_BYTES),
            self.caught.len(),
        )
    }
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
        if self.variants.is_empty() {
            return;
        }
        let Some(sample) = sample() else { return };
        // On an input that is too much for the model, every mistake would seem to be caught.
        if sample.input.len() <= MAX_INPUT_BYTES
            && sample.model.predict(&[]).prints(&sample.expected)
        {
            self.variants.retain(|&variant| !sample.catches(variant));
        }
    }

    /// The mistakes that survive in at least one of their forms.
    pub fn mistakes(&self) -> Vec<&'a Mistake> {
        let by_mistake = self
            .variants
            .chunk_by(|left, right| left.mistake == right.mistake);
        by_mistake
            .map(|forms| &self.catalogue[forms[0].mistake])
            .collect()
    }

    /// Makes a small case for the last survivor, which also catches as many others as it can.
    ///
    /// A mistake's last form is its largest, and a case for that catches the smaller ones too.
    pub fn next_case(&mut self, maker: &dyn CaseMaker) -> Option<NewCase<'a>> {
        let target = *self.variants.last()?;
        let mistake = &self.catalogue[target.mistake];
        // A case for the house rule is kept to that alone, so that dropping it loses nothing else.
        let mut wanted = self.variants.clone();
        wanted.retain(|variant| {
            self.catalogue[variant.mistake].rule.is_house_rule() == mistake.rule.is_house_rule()
        });
        let usable_sample = |input: &str| {
            let is_usable = mistake.rule.is_house_rule() || !maker.needs_house_rule(input);
            if is_usable { maker.sample(input) } else { None }
        };

        let seed = Seed(target.mistake as u64);
        let mut candidates = Vec::new();
        for index in 0..SEARCH_LIMIT {
            let input = maker.generate(seed, index, Size::ramp(index, SEARCH_LIMIT))?;
            if let Some(sample) = usable_sample(&input).filter(|sample| sample.catches(target)) {
                candidates.push(Candidate {
                    caught: sample.caught(&wanted),
                    sample,
                });
            }
            if candidates.len() == CANDIDATES {
                break;
            }
        }
        let best = candidates.into_iter().max_by_key(Candidate::merit)?;

        let catches_as_much = |sample: Sample| {
            best.caught
                .iter()
                .rev()
                .all(|&variant| sample.catches(variant))
        };
        let shrunk = shrink(maker.shrinkable(&best.sample.input)?, |input| {
            ControlFlow::Continue(usable_sample(input).is_some_and(catches_as_much))
        });
        let sample = maker.sample(&shrunk.input)?;
        let caught = sample.caught(&wanted);
        self.variants.retain(|variant| !caught.contains(variant));
        Some(NewCase {
            mistake,
            input: sample.input,
            expected: sample.expected,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::diagnose::mistakes::tests::{CATALOGUE, sample};
    use crate::search::shrink::neighbours::tests::Letters;

    /// Its inputs with `h` depend on a house rule.
    struct Maker;

    impl CaseMaker for Maker {
        fn generate(&self, _: Seed, index: usize, _: Size) -> Option<String> {
            Some(["xx", "hbc", "xcx", "xbxcx"][index % 4].to_owned())
        }

        fn sample(&self, input: &str) -> Option<Sample> {
            Some(sample(input))
        }

        fn shrinkable(&self, input: &str) -> Option<Box<dyn Shrink>> {
            Some(Box::new(Letters(input.to_owned())))
        }

        fn needs_house_rule(&self, input: &str) -> bool {
            input.contains('h')
        }
    }

    #[test]
    fn one_small_case_catches_all_that_it_can_of_what_survives() {
        let mut survivors = Survivors::new(&CATALOGUE);
        survivors.add_case(|| Some(sample("xa")));
        let ids: Vec<_> = survivors
            .mistakes()
            .iter()
            .map(|mistake| mistake.id)
            .collect();
        assert_eq!(ids, ["b", "c"]);
        let case = survivors.next_case(&Maker).unwrap();
        assert_eq!((case.mistake.id, case.input.as_str()), ("c", "bc"));
        assert!(survivors.next_case(&Maker).is_none());
    }
}
