//! Finds the suspects that pass every case, and an input that catches each.

use super::Budget;
use super::pool::{Candidate, Pool};
use super::suspects::{Conduct, Specimen, Suspects};
use crate::commands::inputs::Objection;
use crate::commands::{Console, workers};
use crate::puzzle::Puzzle;
use itertools::Itertools;
use rayon::prelude::*;
use std::cmp::Reverse;
use std::sync::atomic::{AtomicUsize, Ordering};

/// For each minute of the budget: how many inputs a mutant in C is tried on. With more than
/// `USUAL_MUTANTS`, each gets fewer.
const INPUTS: usize = 500;
const USUAL_MUTANTS: usize = 200;
const LARGE_INPUTS: usize = 32;
/// A program that is known to be wrong gets this many more.
const FURTHER_INPUTS: usize = 2000;
/// On how many inputs the solution is run again at the start.
const STEADY_INPUTS: usize = 6;
/// The first round on the cases ends once this part of the budget is gone, in percent, which leaves
/// time to draw inputs. The hunt ends at the second.
const LAST_CASE: u32 = 25;
const LAST_RUN: u32 = 70;

/// All that the work on one puzzle needs.
pub struct Lab<'a, 's> {
    pub pool: Pool<'a, 's>,
    pub suspects: &'s Suspects<'a>,
    pub budget: Budget,
    pub console: &'s dyn Console,
}

/// What has become of one suspect.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    /// One of the cases catches it.
    Caught,
    /// It passes them all, and fails on this input.
    Exposed(Place),
    /// It passes whatever it was given.
    Unexposed,
    /// The time ran out.
    Untried,
}

/// A place in the pool.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Place {
    Usual(usize),
    Large(usize),
}

impl<'a> Lab<'a, '_> {
    pub fn at(&self, place: Place) -> &Candidate<'a> {
        match place {
            Place::Usual(at) => &self.pool.usual[at],
            Place::Large(at) => &self.pool.large[at],
        }
    }

    /// How many runs the budget buys, given how many a minute does of a program in C.
    pub fn affordable(&self, a_minute: usize) -> usize {
        self.budget.buys(a_minute * self.suspects.speed / 100)
    }

    /// Fails if the solution has answered one input in two ways.
    pub fn ensure_steady(&self) -> anyhow::Result<()> {
        match self
            .pool
            .objections()
            .find(|(objection, _)| matches!(objection, Objection::Unsteady))
        {
            Some((objection, input)) => {
                anyhow::bail!("{objection}\n{}", Puzzle::quote(&input.text))
            }
            None => Ok(()),
        }
    }

    /// Each suspect's fate, in their order.
    pub fn hunt(&mut self) -> anyhow::Result<Vec<Fate>> {
        let (budget, count) = (self.budget, self.suspects.all.len());
        self.console.begin("trying the mutants on the cases", count);
        let catches = Vec::from_iter(self.pool.cases.iter().map(|_| AtomicUsize::new(0)));
        let mut fates = self.for_each(&vec![Fate::Untried; count], LAST_CASE, |suspect| {
            self.try_quick_cases(suspect, &catches)
        });

        let inputs = self.affordable(INPUTS * USUAL_MUTANTS / count.max(USUAL_MUTANTS));
        self.pool
            .grow(inputs, budget.buys(LARGE_INPUTS), budget, self.console)?;
        self.pool.enlarge(budget, self.console)?;
        anyhow::ensure!(
            !self.pool.usual.is_empty(),
            "no new input that seems legal could be made in time; add a case or a generator, or raise --budget"
        );
        let spread = self.pool.usual.par_iter().rev().take(STEADY_INPUTS);
        spread.for_each(|candidate| _ = self.pool.is_sound(candidate));
        self.ensure_steady()?;

        self.console
            .begin("seeking inputs that catch the others", count);
        fates = self.for_each(&fates, LAST_RUN, |suspect| self.search(suspect));
        let is_at_large =
            |suspect: usize| fates[suspect] == Fate::Unexposed && self.suspects.is_wrong(suspect);
        if let at_large @ [_, ..] = &(0..count)
            .filter(|&suspect| is_at_large(suspect))
            .collect_vec()[..]
        {
            self.pool
                .grow(budget.buys(FURTHER_INPUTS), 0, budget, self.console)?;
            let found: Vec<_> = at_large
                .par_iter()
                .map(|&suspect| self.search(suspect))
                .collect();
            at_large
                .iter()
                .zip(found)
                .for_each(|(&suspect, fate)| fates[suspect] = fate);
        }
        Ok(fates)
    }

    /// `fates`, with what `step` finds for those that are untried, until `percent` of the budget is gone.
    fn for_each(
        &self,
        fates: &[Fate],
        percent: u32,
        step: impl Fn(usize) -> Fate + Sync,
    ) -> Vec<Fate> {
        let next = |suspect: usize| {
            self.console.advance(1);
            let is_due = fates[suspect] == Fate::Untried && !self.budget.is_spent(percent);
            if is_due {
                step(suspect)
            } else {
                fates[suspect]
            }
        };
        workers::in_order(fates.len(), next, |_, _| false)
    }

    /// The case that has caught the most so far is the likeliest to catch this one.
    fn try_quick_cases(&self, suspect: usize, catches: &[AtomicUsize]) -> Fate {
        let cases = self.pool.cases.iter().zip(catches);
        for (case, caught) in
            cases.sorted_by_cached_key(|(_, caught)| Reverse(caught.load(Ordering::Relaxed)))
        {
            if self.budget.is_spent(LAST_RUN) {
                break;
            } else if self.suspects.is_quick(suspect, case) && !self.passes(suspect, case) {
                caught.fetch_add(1, Ordering::Relaxed);
                return Fate::Caught;
            }
        }
        Fate::Untried
    }

    /// Most mutants that get this far are equivalent. So the slow cases are left until it is known
    /// that this one is not.
    fn search(&self, suspect: usize) -> Fate {
        let (pool, suspects) = (&self.pool, self.suspects);
        let large = (0..pool.large.len())
            .filter(|_| suspects.needs_size(suspect))
            .map(Place::Large);
        for place in (0..pool.usual.len()).map(Place::Usual).chain(large) {
            let candidate = self.at(place);
            if self.budget.is_spent(LAST_RUN) {
                return Fate::Untried;
            }
            let is_worth_it = suspects.needs_size(suspect)
                || (candidate.is_small() && suspects.is_quick(suspect, &candidate.specimen));
            if is_worth_it
                && !candidate.has_objection()
                && suspects.is_caught(suspect, &candidate.specimen)
                && pool.is_sound(candidate)
            {
                let fate_on = |case| match self.budget.is_spent(LAST_RUN) {
                    true => Some(Fate::Untried),
                    false => (!self.passes(suspect, case)).then_some(Fate::Caught),
                };
                return pool
                    .cases
                    .iter()
                    .find_map(fate_on)
                    .unwrap_or(Fate::Exposed(place));
            }
        }
        match pool.is_cut_short {
            true => Fate::Untried,
            false => Fate::Unexposed,
        }
    }

    fn passes(&self, suspect: usize, case: &Specimen<'_>) -> bool {
        self.suspects.conduct(suspect, case) == Conduct::Passes
    }
}
