//! Which of a catalogue's mistakes reproduce what a program did.

use super::catalogue::{Mistake, Predict, Prediction, Variant};
use super::outputs::Behaviour;
use crate::base::compare::Comparison;
use crate::base::digest::Digest;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex, PoisonError};

/// With fewer outputs than this, a mistake can fit them all by chance.
const MIN_OUTPUTS: usize = 8;
/// One wrong output can be reached in many ways.
const MIN_WRONG_OUTPUTS: usize = 2;
/// A crash says less still: only that something went wrong.
const CRASHES_PER_OUTPUT: usize = 4;
/// How many passed and how many failed inputs decide whether a variant may be half of a pair.
const PAIR_SAMPLE: usize = 60;

/// A guess at what is wrong with a program: one variant, or two of different mistakes.
pub type Theory = Vec<Variant>;

/// An input, its right output, and the model of faulty programs on it.
pub struct Sample {
    pub input: String,
    pub expected: String,
    pub model: Box<dyn Predict>,
    /// These are kept, as a whole class is tested against the same theories.
    forecasts: Mutex<FxHashMap<Theory, Arc<Forecast>>>,
}

/// A prediction, as far as it can be compared with a [`Behaviour`].
struct Forecast {
    mode: Comparison,
    digests: Vec<Digest>,
    fails: bool,
    overran: bool,
}

impl Sample {
    pub fn new(input: String, expected: String, model: Box<dyn Predict>) -> Self {
        Self {
            input,
            expected,
            model,
            forecasts: Mutex::default(),
        }
    }

    /// Whether a program with this variant of a mistake fails on the input.
    pub fn catches(&self, variant: Variant) -> bool {
        !self.model.predict(&[variant]).prints(&self.expected)
    }

    /// Whether `mode` would accept none of the predicted outputs.
    pub fn rejects(&self, prediction: &Prediction, mode: Comparison) -> bool {
        let mut outputs = prediction.outputs.iter();
        !outputs.any(|output| mode.accepts(self.expected.as_bytes(), output.as_bytes()))
    }

    fn forecast(&self, theory: &[Variant], mode: Comparison) -> Arc<Forecast> {
        let known = || (self.forecasts.lock()).unwrap_or_else(PoisonError::into_inner);
        if let Some(forecast) = known().get(theory).filter(|one| one.mode == mode) {
            return forecast.clone();
        }
        let prediction = self.model.predict(theory);
        let digest = |output: &String| mode.digest(output.as_bytes());
        let forecast = Arc::new(Forecast {
            mode,
            digests: prediction.outputs.iter().map(digest).collect(),
            fails: self.rejects(&prediction, mode),
            overran: prediction.overran,
        });
        known().insert(theory.to_vec(), forecast.clone());
        forecast
    }
}

/// An input, and what the program did on it.
#[derive(Clone, Copy)]
pub struct Observation<'a> {
    pub sample: &'a Sample,
    pub behaviour: Behaviour,
}

/// Tests theories against what a program did.
pub struct Diagnoser<'a> {
    pub catalogue: &'a [Mistake],
    pub mode: Comparison,
}

impl<'a> Diagnoser<'a> {
    fn explains(&self, theory: &[Variant], seen: &Observation<'_>) -> bool {
        let forecast = seen.sample.forecast(theory, self.mode);
        match seen.behaviour {
            Behaviour::Right => !forecast.fails,
            Behaviour::Printed(digest) => forecast.digests.contains(&digest),
            Behaviour::Crashed => forecast.digests.is_empty() || forecast.overran,
        }
    }

    /// The single variants that reproduce every observation or, if there are none, the pairs.
    pub fn theories(&self, seen: &[Observation<'_>]) -> Vec<Theory> {
        // Small failures come first, as they refute most theories soonest.
        let mut seen = seen.to_vec();
        let is_right = |seen: &Observation<'_>| seen.behaviour == Behaviour::Right;
        seen.sort_by_key(|seen| (is_right(seen), seen.sample.input.len()));
        let (failed, passed) = seen.split_at(seen.partition_point(|seen| !is_right(seen)));
        if failed.is_empty() {
            return Vec::new();
        }
        let fits = |theory: &Theory| seen.iter().all(|seen| self.explains(theory, seen));
        let mut variants = Variant::all(self.catalogue);
        let singles = Vec::from_iter(variants.iter().map(|&one| vec![one]).filter(fits));
        if !singles.is_empty() {
            return singles;
        }

        // Half of a pair shows on some failed input. It shows on few passed ones, where the other
        // half masks it.
        let passed = &passed[..passed.len().min(PAIR_SAMPLE)];
        variants.retain(|&variant| {
            let shows = |seen: &&Observation<'_>| {
                let forecast = seen.sample.forecast(&[variant], self.mode);
                forecast.fails || (forecast.overran && seen.behaviour == Behaviour::Crashed)
            };
            passed.iter().filter(shows).nth(passed.len() / 10).is_none()
                && failed.iter().take(PAIR_SAMPLE).any(|seen| shows(&seen))
        });
        let pairs = variants.into_iter().combinations(2);
        let pairs = pairs.filter(|pair| pair[0].mistake != pair[1].mistake);
        pairs.filter(fits).collect()
    }

    /// The mistakes to name. There are none unless all theories agree, enough executions ended
    /// without a crash, and each mistake is needed to explain enough failures.
    pub fn conclude(&self, theories: &[Theory], seen: &[Observation<'_>]) -> Vec<&'a Mistake> {
        let mistakes = |theory: &Theory| theory.iter().map(|one| one.mistake).collect_vec();
        let outputs = (seen.iter()).filter(|seen| seen.behaviour != Behaviour::Crashed);
        match theories.iter().map(mistakes).all_equal_value() {
            Ok(places)
                if outputs.count() >= MIN_OUTPUTS
                    && (0..places.len()).all(|at| self.is_needed(&theories[0], at, seen)) =>
            {
                places.iter().map(|&at| &self.catalogue[at]).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Whether enough failures are left unexplained by the theory without its variant `at`.
    fn is_needed(&self, theory: &Theory, at: usize, seen: &[Observation<'_>]) -> bool {
        let rest = [&theory[..at], &theory[at + 1..]].concat();
        let in_crashes = |seen: &Observation<'_>| match seen.behaviour {
            Behaviour::Printed(_) if !self.explains(&rest, seen) => CRASHES_PER_OUTPUT,
            Behaviour::Crashed if !self.explains(&rest, seen) => 1,
            _ => 0,
        };
        seen.iter().map(in_crashes).sum::<usize>() >= MIN_WRONG_OUTPUTS * CRASHES_PER_OUTPUT
    }
}
