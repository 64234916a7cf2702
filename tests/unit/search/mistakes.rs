//! Naming the mistakes of a made-up puzzle.

use std::sync::{Arc, Mutex};
use tilejudge::internals::base::compare::Comparison;
use tilejudge::internals::search::{
    Behaviour, Diagnoser, Mistake, Observation, Predict, Prediction, Rule, RuleKind, Sample,
    Variant,
};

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

struct Model<F>(F);

impl<F: Fn(&[Variant]) -> Prediction + Send + Sync> Predict for Model<F> {
    fn predict(&self, variants: &[Variant]) -> Prediction {
        self.0(variants)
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
    Sample::new(input.to_owned(), input.to_owned(), Box::new(Model(model)))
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
    let sample = &Sample::new("xa".to_owned(), "xa".to_owned(), Box::new(Model(model)));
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
