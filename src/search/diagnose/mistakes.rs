//! Which catalogued mistakes reproduce what a program did. Source text plays no part.

use super::{Mistake, Prediction, Sample, Variant};
use crate::base::compare::Comparison;
use crate::base::digest::Digest;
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

/// What a program did on one input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Behaviour {
    Right,
    /// A wrong output, by its digest.
    Printed(Digest),
    Crashed,
}

/// An input, and what the program did on it.
#[derive(Clone, Copy)]
pub struct Observation<'a> {
    pub sample: &'a Sample,
    pub behaviour: Behaviour,
}

/// A guess at what is wrong with a program: one variant, or two of different mistakes.
pub type Theory = Vec<Variant>;

/// A prediction, as far as it can be compared with a [`Behaviour`].
struct Forecast {
    mode: Comparison,
    digests: Vec<Digest>,
    fails: bool,
    overran: bool,
}

/// What each theory predicts for one sample. A whole class is tested against the same theories.
#[derive(Default)]
pub(super) struct Forecasts(Mutex<FxHashMap<Theory, Arc<Forecast>>>);

/// Tests theories against what a program did.
pub struct Diagnoser<'a> {
    pub catalogue: &'a [Mistake],
    pub mode: Comparison,
}

impl<'a> Diagnoser<'a> {
    /// Whether none of the predicted outputs would be accepted.
    pub fn fails(&self, sample: &Sample, prediction: &Prediction) -> bool {
        let is_accepted = |output: &String| {
            self.mode
                .accepts(sample.expected.as_bytes(), output.as_bytes())
        };
        !prediction.outputs.iter().any(is_accepted)
    }

    fn forecast(&self, sample: &Sample, theory: &[Variant]) -> Arc<Forecast> {
        let known = || {
            sample
                .forecasts
                .0
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
        };
        if let Some(forecast) = known().get(theory).filter(|one| one.mode == self.mode) {
            return forecast.clone();
        }
        let prediction = sample.model.predict(theory);
        let digest = |output: &String| self.mode.digest(output.as_bytes());
        let forecast = Arc::new(Forecast {
            mode: self.mode,
            digests: prediction.outputs.iter().map(digest).collect(),
            fails: self.fails(sample, &prediction),
            overran: prediction.overran,
        });
        known().insert(theory.to_vec(), forecast.clone());
        forecast
    }

    fn explains(&self, theory: &[Variant], seen: &Observation<'_>) -> bool {
        let forecast = self.forecast(seen.sample, theory);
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
        seen.sort_by_key(|seen| (seen.behaviour == Behaviour::Right, seen.sample.input.len()));
        let (failed, passed) =
            seen.split_at(seen.partition_point(|seen| seen.behaviour != Behaviour::Right));
        if failed.is_empty() {
            return Vec::new();
        }
        let fits = |theory: &Theory| seen.iter().all(|seen| self.explains(theory, seen));

        let mut variants = Variant::all(self.catalogue);
        let singles: Vec<_> = variants
            .iter()
            .map(|&variant| vec![variant])
            .filter(fits)
            .collect();
        if !singles.is_empty() {
            return singles;
        }

        variants.retain(|&variant| self.may_be_half_of_a_pair(variant, failed, passed));
        let mut pairs = Vec::new();
        for (at, &first) in variants.iter().enumerate() {
            for &second in &variants[at + 1..] {
                let pair = vec![first, second];
                if first.mistake != second.mistake && fits(&pair) {
                    pairs.push(pair);
                }
            }
        }
        pairs
    }

    /// Half of a pair shows on some failed input. It shows on few passed ones, where the other half
    /// masks it.
    fn may_be_half_of_a_pair(
        &self,
        variant: Variant,
        failed: &[Observation<'_>],
        passed: &[Observation<'_>],
    ) -> bool {
        let shows = |seen: &&Observation<'_>| {
            let forecast = self.forecast(seen.sample, &[variant]);
            forecast.fails || (forecast.overran && seen.behaviour == Behaviour::Crashed)
        };
        let passed = &passed[..passed.len().min(PAIR_SAMPLE)];
        let most_masked = passed.len() / 10;
        passed.iter().filter(shows).take(most_masked + 1).count() <= most_masked
            && failed.iter().take(PAIR_SAMPLE).any(|seen| shows(&seen))
    }

    /// The mistakes to name. There are none unless the evidence is ample and all theories agree.
    pub fn conclude(&self, theories: &[Theory], seen: &[Observation<'_>]) -> Vec<&'a Mistake> {
        let Some(first) = theories.first() else {
            return Vec::new();
        };
        let mistakes =
            |theory: &Theory| -> Vec<_> { theory.iter().map(|variant| variant.mistake).collect() };
        let all_agree = theories
            .iter()
            .all(|other| mistakes(other) == mistakes(first));
        let outputs = seen
            .iter()
            .filter(|seen| seen.behaviour != Behaviour::Crashed)
            .count();
        if !all_agree
            || outputs < MIN_OUTPUTS
            || !first
                .iter()
                .all(|&variant| self.is_needed(variant, first, seen))
        {
            return Vec::new();
        }
        first
            .iter()
            .map(|variant| &self.catalogue[variant.mistake])
            .collect()
    }

    /// Whether enough failures are left unexplained by the rest of the theory.
    fn is_needed(&self, variant: Variant, theory: &Theory, seen: &[Observation<'_>]) -> bool {
        let rest: Theory = theory
            .iter()
            .copied()
            .filter(|&other| other != variant)
            .collect();
        let mut evidence_in_crashes = 0;
        for seen in seen {
            let weight = match seen.behaviour {
                Behaviour::Right => continue,
                Behaviour::Printed(_) => CRASHES_PER_OUTPUT,
                Behaviour::Crashed => 1,
            };
            if !self.explains(&rest, seen) {
                evidence_in_crashes += weight;
            }
        }
        evidence_in_crashes >= MIN_WRONG_OUTPUTS * CRASHES_PER_OUTPUT
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;
    use crate::search::{Rule, RuleKind};

    /// The puzzle is to print the input, and each mistake drops one letter. Dropping `c` crashes.
    pub static CATALOGUE: [Mistake; 3] = [drops("a"), drops("b"), drops("c")];

    const fn drops(id: &'static str) -> Mistake {
        Mistake {
            id,
            summary: "",
            rule: &Rule {
                id: "",
                text: "",
                kind: RuleKind::Substance,
            },
            hint: "",
            forms: 1,
        }
    }

    pub fn sample(input: &str) -> Sample {
        let text = input.to_owned();
        let model = move |variants: &[Variant]| {
            let mut output = text.clone();
            for letter in variants.iter().map(|variant| CATALOGUE[variant.mistake].id) {
                if letter == "c" && output.contains(letter) {
                    return Prediction {
                        outputs: Vec::new(),
                        overran: false,
                    };
                }
                output = output.replace(letter, "");
            }
            Prediction {
                outputs: vec![output],
                overran: false,
            }
        };
        Sample::new(input.to_owned(), input.to_owned(), Box::new(model))
    }

    /// The mistakes that are named for `program`, which returns `None` for a crash.
    fn diagnose(inputs: &str, program: impl Fn(&str) -> Option<String>) -> Vec<&'static str> {
        let samples: Vec<_> = inputs.split(' ').map(sample).collect();
        let mut seen = Vec::new();
        for sample in &samples {
            let behaviour = match program(&sample.input) {
                Some(output) if output == sample.expected => Behaviour::Right,
                Some(output) => Behaviour::Printed(Comparison::Lines.digest(output.as_bytes())),
                None => Behaviour::Crashed,
            };
            seen.push(Observation { sample, behaviour });
        }
        let diagnoser = Diagnoser {
            catalogue: &CATALOGUE,
            mode: Comparison::Lines,
        };
        let named = diagnoser.conclude(&diagnoser.theories(&seen), &seen);
        named.iter().map(|mistake| mistake.id).collect()
    }

    const INPUTS: &str = "xa ya xb yb xab x y z";

    #[test]
    fn names_one_mistake_or_a_pair() {
        assert_eq!(
            diagnose(INPUTS, |input| Some(input.replace('a', ""))),
            ["a"]
        );
        assert_eq!(
            diagnose(INPUTS, |input| Some(input.replace(['a', 'b'], ""))),
            ["a", "b"]
        );
    }

    #[test]
    fn a_second_program_on_the_same_sample_costs_no_prediction() {
        let count = Arc::new(Mutex::new(0));
        let (plain, counter) = (sample("xa"), count.clone());
        let model = move |variants: &[Variant]| {
            *counter.lock().unwrap() += 1;
            plain.model.predict(variants)
        };
        let sample = &Sample::new("xa".to_owned(), "xa".to_owned(), Box::new(model));
        let mode = Comparison::Lines;
        let behaviour = Behaviour::Printed(mode.digest(b"x"));
        for _ in 0..2 {
            let catalogue = &CATALOGUE;
            let seen = [Observation { sample, behaviour }];
            assert_eq!(Diagnoser { catalogue, mode }.theories(&seen).len(), 1);
            assert_eq!(*count.lock().unwrap(), CATALOGUE.len());
        }
    }

    #[test]
    fn names_nothing_when_one_output_is_left_unexplained() {
        assert_eq!(
            diagnose(INPUTS, |input| Some(input.replace(['a', 'z'], ""))),
            [""; 0]
        );
    }

    #[test]
    fn names_nothing_on_few_outputs_or_on_one_wrong_one() {
        let drops_a = |input: &str| Some(input.replace('a', ""));
        assert_eq!(diagnose("xa ya xb yb x y z", drops_a), [""; 0]);
        assert_eq!(diagnose("xa y xb yb b x y z", drops_a), [""; 0]);
    }

    #[test]
    fn names_a_crash_only_if_it_is_frequent_and_other_runs_end_well() {
        let named = |crashes: usize, passes: usize| {
            let inputs = "c ".repeat(crashes) + &"x ".repeat(passes);
            diagnose(inputs.trim(), |input| {
                (input != "c").then(|| input.to_owned())
            })
            .len()
        };
        assert_eq!([named(12, 0), named(7, 50), named(8, 8)], [0, 0, 1]);
    }
}
