//! Rich and extreme cases, for the faults that no mutant has: a wrong idea, or a small infinity.
//!
//! Each is the input that adds the most to those before it, in what is special about it and about
//! its output, and in how many of the mutants it catches that few inputs do.

use super::cover::NewCase;
use super::hunt::{Fate, Lab, Place};
use super::outputs::{Answer, answers, record_holders};
use super::suspects::Conduct;
use crate::puzzle::Input;
use crate::search::Trait;
use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

/// How many cases are added in all, unless that leaves room for fewer than `MIN_RICH`.
const USUAL_TOTAL: usize = 12;
const MIN_RICH: usize = 3;
const MAX_LARGE: usize = 4;
/// How many small inputs are compared.
const COMPARED: usize = 80;
const MAX_BOLD: usize = 2;
/// How many inputs are compared for each bold one.
const BOLD_COMPARED: usize = 20;
/// A mutant that each of so many inputs catches tells none from another.
const BLATANT_AFTER: usize = 4;
/// How many of the others are asked.
const MAX_SUBTLE: usize = 32;
/// What those are worth together, where a trait is worth 1.
const MUTANTS_WORTH: f64 = 30.0;
/// The part of its worth that a feature keeps when a case has it. A mutant stands for many faults,
/// so it pays to catch it again.
const TRAIT_AGAIN: f64 = 0.3;
const MUTANT_AGAIN: f64 = 0.7;
/// What the most extreme output is worth. The next is worth half as much, and so on.
const RECORD_WORTH: f64 = 40.0;
/// Mutants are run until this part of the budget is gone, in percent.
const LAST_RUN: u32 = 95;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Feature {
    Input {
        of: Trait,
        is_large: bool,
    },
    /// The kind of a value, at this place of a line.
    Output(usize, Answer),
    /// Its output is the most extreme, or the next, and so on.
    Record(usize),
    Catches(usize),
}

/// What each feature would still add to the cases.
#[derive(Default)]
struct Worth<'a> {
    /// Any other has its own worth.
    of_features: FxHashMap<Feature, f64>,
    /// What the cases expect so far.
    outputs: Vec<&'a str>,
}

impl Lab<'_, '_> {
    /// `small` are the cases that are added anyway.
    pub fn rich(&self, fates: &[Fate], small: &[NewCase]) -> Vec<NewCase> {
        let usual = self.compared().take(COMPARED).collect_vec();
        let places = usual
            .iter()
            .copied()
            .chain((0..self.pool.large.len()).map(Place::Large));
        let is_large = |place: Place| matches!(place, Place::Large(_));
        let mut offers = Vec::from_iter(places.map(|place| {
            (
                place,
                self.features(self.at(place).input(), is_large(place)),
            )
        }));
        let mut worth = Worth::default();
        let subtle = self.subtle(fates, &usual);
        let rarity = |catching: &[usize]| (usual.len() as f64 / catching.len() as f64).ln().sqrt();
        let all: f64 = subtle.iter().map(|(_, catching)| rarity(catching)).sum();
        for (suspect, catching) in subtle {
            worth.of_features.insert(
                Feature::Catches(suspect),
                MUTANTS_WORTH * rarity(&catching) / all.max(1.0),
            );
            catching
                .into_iter()
                .for_each(|at| offers[at].1.push(Feature::Catches(suspect)));
        }
        let records = record_holders(offers.iter().map(|(place, _)| self.at(*place).input()));
        for (rank, at) in records.into_iter().enumerate() {
            worth
                .of_features
                .insert(Feature::Record(rank), RECORD_WORTH / f64::from(1 << rank));
            offers[at].1.push(Feature::Record(rank));
        }
        for input in self
            .pool
            .cases
            .iter()
            .map(|one| &one.case.input)
            .chain(small.iter().map(|one| &one.input))
        {
            worth.take(input, &self.features(input, false));
            offers.retain(|(place, _)| self.at(*place).input().text != input.text);
        }

        let (wanted, mut chosen) = (
            USUAL_TOTAL.saturating_sub(small.len()).max(MIN_RICH),
            Vec::new(),
        );
        let gain = |worth: &Worth<'_>, (place, features): &(Place, Vec<Feature>)| {
            worth.gain(self.at(*place).input(), features)
        };
        while chosen.len() < wanted
            && let Some(best) = offers
                .iter()
                .map(|offer| gain(&worth, offer))
                .position_max_by(f64::total_cmp)
        {
            let (place, features) = offers.remove(best);
            if self.pool.is_sound(self.at(place)) {
                worth.take(self.at(place).input(), &features);
                chosen.push(place);
            }
            let has_room = chosen.iter().filter(|&&place| is_large(place)).count() < MAX_LARGE;
            offers.retain(|&(place, _)| has_room || !is_large(place));
        }
        let inputs = chosen
            .into_iter()
            .map(|place| self.at(place).input().clone())
            .sorted_by_key(|input| input.text.len());
        inputs
            .map(|input| NewCase {
                input,
                catches: Vec::new(),
                breaks: None,
            })
            .collect()
    }

    /// A proposal for each of a few habits of the cases, which breaks it.
    pub fn bold(&self) -> Vec<NewCase> {
        let source = &self.pool.sources[0];
        let format = source.format().filter(|_| !source.vouches());
        let mut worth = Worth::default();
        worth
            .outputs
            .extend(self.pool.cases.iter().map(|one| one.case.input.expected()));
        let gain = |input: &Input| worth.gain(input, &self.features(input, false));
        let breaking = |habit| {
            let drawn = (0..BOLD_COMPARED).filter_map(|number| source.draw_breaking(habit, number));
            let mut ranked = drawn.sorted_by(|one, other| gain(other).total_cmp(&gain(one)));
            Some(NewCase {
                input: ranked.find(|input| source.objection_to(input).is_none())?,
                catches: Vec::new(),
                breaks: Some(habit),
            })
        };
        let habits = format.iter().flat_map(|format| format.habits());
        habits
            .unique_by(|habit| habit.breach)
            .filter_map(breaking)
            .take(MAX_BOLD)
            .collect()
    }

    /// The suspects that some of the inputs catch and some do not, each with the places in `inputs`
    /// of those that do. One that hangs is left out.
    fn subtle(&self, fates: &[Fate], inputs: &[Place]) -> Vec<(usize, Vec<usize>)> {
        let conduct = |suspect, place: &Place| {
            let specimen = &self.at(*place).specimen;
            match !self.budget.is_spent(LAST_RUN) && self.suspects.is_quick(suspect, specimen) {
                true => self.suspects.conduct(suspect, specimen),
                false => Conduct::Unknown,
            }
        };
        self.console.begin("choosing rich cases", fates.len());
        let is_subtle = |&suspect: &usize| {
            let mut first = inputs
                .iter()
                .take(BLATANT_AFTER)
                .map(|place| conduct(suspect, place));
            match fates[suspect] {
                Fate::Exposed(_) => true,
                Fate::Caught => first
                    .find(|&one| one != Conduct::Fails)
                    .is_some_and(|one| one != Conduct::Hangs),
                Fate::Unexposed | Fate::Untried => false,
            }
        };
        let subtle: Vec<_> = (0..fates.len())
            .into_par_iter()
            .inspect(|_| self.console.advance(1))
            .filter(is_subtle)
            .collect();
        let catching = |&suspect: &usize| {
            let mut places = Vec::new();
            for (at, place) in inputs.iter().enumerate() {
                match conduct(suspect, place) {
                    Conduct::Hangs => return None,
                    Conduct::Fails => places.push(at),
                    Conduct::Passes | Conduct::Unknown => {}
                }
            }
            (!places.is_empty()).then_some((suspect, places))
        };
        let asked = subtle
            .par_iter()
            .step_by(subtle.len().div_ceil(MAX_SUBTLE).max(1));
        let all: Vec<_> = asked.with_max_len(1).filter_map(catching).collect();
        // Mutants that fail together have much the same fault, which should count once.
        all.into_iter()
            .unique_by(|(_, places)| places.clone())
            .collect()
    }

    fn features(&self, input: &Input, is_large: bool) -> Vec<Feature> {
        let format = self.pool.sources.iter().find_map(|source| source.format());
        let traits = format.iter().flat_map(|format| format.traits(&input.text));
        let of_output = answers(input).map(|(place, answer)| Feature::Output(place, answer));
        traits
            .map(|of| Feature::Input { of, is_large })
            .chain(of_output)
            .collect()
    }
}

impl Feature {
    fn worth(self) -> f64 {
        match self {
            Self::Input {
                of,
                is_large: false,
            } => of.worth(),
            _ => 1.0,
        }
    }
}

impl<'a> Worth<'a> {
    fn gain(&self, input: &Input, features: &[Feature]) -> f64 {
        let sum: f64 = features
            .iter()
            .map(|one| self.of_features.get(one).copied().unwrap_or(one.worth()))
            .sum();
        // An answer that is easily guessed, such as 0, hides most faults.
        let repeats = self
            .outputs
            .iter()
            .filter(|&&output| output == input.expected())
            .count();
        sum / (1 + repeats) as f64
    }

    /// Notes that a case has these features.
    fn take(&mut self, input: &'a Input, features: &[Feature]) {
        self.outputs.push(input.expected());
        for &feature in features {
            *self.of_features.entry(feature).or_insert(feature.worth()) *= match feature {
                Feature::Catches(_) => MUTANT_AGAIN,
                _ => TRAIT_AGAIN,
            };
        }
    }
}
