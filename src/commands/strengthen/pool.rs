//! The puzzle's cases, and the new inputs that cases are chosen from.

use super::Budget;
use super::outputs::record_holders;
use super::suspects::{Specimen, Suspects};
use crate::base::digest::Digest;
use crate::base::progress::Progress;
use crate::base::random::Size;
use crate::commands::inputs::{Bulk, InputError, InputSource, Objection};
use crate::commands::workers;
use crate::puzzle::Input;
use crate::puzzle::cases::Pair;
use itertools::Itertools;
use rustc_hash::FxHashSet;
use std::mem::discriminant;
use std::sync::OnceLock;

/// The inputs grow as in a stress run of this many.
const RAMP: usize = 80;
/// The large inputs are numbered from here.
const FIRST_LARGE: usize = 1 << 30;
/// For each minute of the budget.
const LARGEST_INPUTS: usize = 3;
const MAX_SMALL_BYTES: usize = 700;
/// Drawing ends once this part of the budget is gone, in percent.
const LAST_DRAW: u32 = 40;

pub struct Pool<'a, 's> {
    pub sources: &'s [InputSource<'a>],
    suspects: &'s Suspects<'a>,
    /// Smallest first.
    pub cases: Vec<Specimen<'a>>,
    /// In the order in which they were drawn.
    pub usual: Vec<Candidate<'a>>,
    pub large: Vec<Candidate<'a>>,
    numbers_of_large: Vec<usize>,
    /// How many inputs of the usual bulk have been asked for.
    drawn: usize,
    known: FxHashSet<Digest>,
    /// The time ran out before half of the first inputs were drawn.
    pub is_cut_short: bool,
}

/// An input that could become a case.
pub struct Candidate<'a> {
    pub specimen: Specimen<'a>,
    objection: OnceLock<Option<Objection>>,
}

impl<'a, 's> Pool<'a, 's> {
    pub fn new(
        sources: &'s [InputSource<'a>],
        cases: Vec<Pair<'a>>,
        suspects: &'s Suspects<'a>,
    ) -> Self {
        let cases = cases
            .into_iter()
            .map(|case| suspects.specimen(case))
            .collect();
        Self {
            sources,
            suspects,
            cases,
            usual: Vec::new(),
            large: Vec::new(),
            numbers_of_large: Vec::new(),
            drawn: 0,
            known: FxHashSet::default(),
            is_cut_short: false,
        }
    }

    /// Asks for so many more inputs of each bulk, and keeps those that are new.
    pub fn grow(
        &mut self,
        usual: usize,
        large: usize,
        budget: Budget,
        progress: &dyn Progress,
    ) -> Result<(), InputError> {
        let usual = (self.drawn..self.drawn + usual)
            .map(|number| (number, Bulk::Usual(Size::ramp(number, RAMP))));
        let mut wanted = usual.collect_vec();
        self.drawn += wanted.len();
        // The first large one takes long, so the other workers draw the small ones meanwhile.
        let mut large = (FIRST_LARGE..FIRST_LARGE + large).map(|number| (number, Bulk::Large));
        wanted.splice(..0, large.next());
        wanted.extend(large);
        let is_first = self.usual.is_empty();
        self.draw(&wanted, budget, progress)?;
        self.is_cut_short |=
            is_first && budget.is_spent(LAST_DRAW) && 2 * self.usual.len() < self.drawn;
        Ok(())
    }

    /// Adds the greatest size of the large inputs with the most extreme outputs, and of the longest.
    pub fn enlarge(&mut self, budget: Budget, progress: &dyn Progress) -> Result<(), InputError> {
        let records = record_holders(self.large.iter().map(Candidate::input))
            .into_iter()
            .take(budget.buys(LARGEST_INPUTS) - 1);
        let longest = self
            .large
            .iter()
            .position_max_by_key(|one| one.input().text.len());
        let chosen = records
            .chain(longest)
            .unique()
            .map(|at| (self.numbers_of_large[at], Bulk::Largest));
        self.draw(&chosen.collect_vec(), budget, progress)
    }

    fn draw(
        &mut self,
        wanted: &[(usize, Bulk)],
        budget: Budget,
        progress: &dyn Progress,
    ) -> Result<(), InputError> {
        progress.begin("making inputs", wanted.len());
        let draw = |at: usize| {
            let (number, bulk) = wanted[at];
            progress.advance(1);
            match budget.is_spent(LAST_DRAW) {
                true => Ok(None),
                false => self.sources[number % self.sources.len()].draw(number, bulk),
            }
        };
        for (drawn, &(number, bulk)) in workers::in_order(wanted.len(), draw, |_, one| one.is_err())
            .into_iter()
            .zip(wanted)
        {
            let Some(input) = drawn?.filter(|input| self.known.insert(Digest::of([&input.text])))
            else {
                continue;
            };
            let candidate = self.candidate(input);
            if let Bulk::Usual(_) = bulk {
                self.usual.push(candidate);
            } else {
                self.large.push(candidate);
                self.numbers_of_large.push(number);
            }
        }
        Ok(())
    }

    pub fn candidate(&self, input: Input) -> Candidate<'a> {
        let specimen = self
            .suspects
            .specimen(Pair::solved(self.sources[0].puzzle, input));
        Candidate {
            specimen,
            objection: OnceLock::new(),
        }
    }

    /// Whether every right program can be held to it.
    pub fn is_sound(&self, candidate: &Candidate<'_>) -> bool {
        candidate
            .objection
            .get_or_init(|| self.sources[0].objection_to(candidate.input()))
            .is_none()
    }

    /// What has been held against the inputs so far, each kind with its smallest input.
    pub fn objections(&self) -> impl Iterator<Item = (&Objection, &Input)> {
        let all = self.usual.iter().chain(&self.large);
        let objections = all.filter_map(|one| Some((one.objection.get()?.as_ref()?, one.input())));
        objections
            .sorted_by_key(|(_, input)| input.text.len())
            .unique_by(|(objection, _)| discriminant(*objection))
    }

    /// Those that show a fault of the puzzle's own programs. On a proposal, they more likely show
    /// that it is illegal.
    pub fn doubts(&self) -> impl Iterator<Item = (&Objection, &Input)> {
        let is_fault = |objection: &Objection| {
            matches!(objection, Objection::Undefined(_) | Objection::Disputed(_))
        };
        self.objections()
            .filter(move |(objection, _)| self.sources[0].vouches() && is_fault(objection))
    }
}

impl Candidate<'_> {
    pub fn input(&self) -> &Input {
        &self.specimen.case.input
    }

    /// Whether every mutant can afford a run on it.
    pub fn is_small(&self) -> bool {
        self.input().text.len() <= MAX_SMALL_BYTES
    }

    pub fn has_objection(&self) -> bool {
        matches!(self.objection.get(), Some(Some(_)))
    }
}
