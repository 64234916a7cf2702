//! The inputs that one puzzle's programs are tried on: its cases unless it has a generator, and then
//! new ones, with the large ones last.

use super::Stress;
use super::halt::Halt;
use crate::base::compare::Answer;
use crate::base::digest::Digest;
use crate::base::random::Size;
use crate::commands::check::checker::{CASES_TO_TRY, test_on_wrong_outputs};
use crate::commands::check::interactor::test_interactor;
use crate::commands::inputs::{Bulk, InputSource};
use crate::puzzle::cases::{Case, Pair};
use crate::puzzle::{Input, InputForm, Puzzle};
use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

/// One input in so many is large, and one in so many is of the largest.
const RUNS_FOR_A_LARGE_ONE: usize = 50;
const RUNS_FOR_A_LARGEST_ONE: usize = 500;
/// What the inputs that are kept for the next program may take.
const MAX_KEPT_BYTES: usize = 256 << 20;
const MAX_KEPT: usize = 100_000;

/// An input with its solution's output, or `None` where no legal one was found.
type Drawn = Result<Option<Input>, Halt>;

/// The endless sequence of inputs for one puzzle. The search takes the first `runs` of them.
pub struct Inputs<'a> {
    pub source: InputSource<'a>,
    pub runs: usize,
    /// The hashes of the hidden cases' inputs.
    hidden: FxHashSet<Digest>,
    /// Making an input may take three programs, so it is done once for a whole class.
    kept: Vec<OnceLock<Drawn>>,
    kept_bytes: AtomicUsize,
}

impl<'a> Inputs<'a> {
    /// Fails if the puzzle lacks something, or its generator or checker would let any program pass.
    pub fn new(stress: &Stress<'a>, puzzle: &'a Puzzle) -> Result<Self, Halt> {
        let (loaded, runs) = (stress.loaded, stress.runs);
        let source = InputSource::new(puzzle, loaded, stress.judge, stress.seed)?;
        let own = (loaded.cases.par_iter()).filter(|case| case.named.as_ref() == Some(&puzzle.id));
        let digest = |files| {
            let case = Case::load(files, &loaded.puzzles, None, InputForm::Unchecked)?;
            Some(Digest::of([case.input.ok()?.text]))
        };
        let mut hidden: FxHashSet<_> = own
            .filter(|case| case.is_hidden())
            .filter_map(digest)
            .collect();
        let models = source.cases.iter().filter(|(files, _)| files.is_hidden());
        hidden.extend(models.map(|(_, input)| Digest::of([&input.text])));
        let (id, cases_used) = (&puzzle.id, source.cases.len());
        tracing::debug!("{id}: stress tries up to {runs} inputs, of which {cases_used} are cases");
        let kept = if puzzle.game.is_some() { 0 } else { runs };
        let inputs = Self {
            source,
            runs,
            hidden,
            kept: vec![OnceLock::new(); kept.min(MAX_KEPT)],
            kept_bytes: AtomicUsize::new(0),
        };

        if puzzle.interactor.is_some() {
            let drawn = (inputs.indexes(CASES_TO_TRY)).filter_map(|at| inputs.get(at).ok()?);
            let cases = drawn.map(|input| Pair::solved(puzzle, input)).collect_vec();
            test_interactor(&cases, stress.judge)?;
        } else if puzzle.checker.is_program() {
            let drawn = (inputs.indexes(CASES_TO_TRY)).filter_map(|at| inputs.get(at).ok()?);
            let answer = |input: &Input| input.expected().to_owned().into();
            let (answers, drawn): (Vec<Answer>, Vec<_>) = drawn.map(|it| (answer(&it), it)).unzip();
            test_on_wrong_outputs(puzzle, &Vec::from_iter(drawn.iter().zip(&answers)))?;
        }
        Ok(inputs)
    }

    /// The input at `index`. It is the same whenever it is asked for.
    pub fn get(&self, index: usize) -> Drawn {
        let has_room = self.kept_bytes.load(Ordering::Relaxed) < MAX_KEPT_BYTES;
        let count = |drawn: &Option<Input>| {
            let sizes = drawn
                .iter()
                .map(|one| one.text.len() + one.expected().len());
            self.kept_bytes.fetch_add(sizes.sum(), Ordering::Relaxed);
        };
        match self.kept.get(index) {
            Some(slot) if has_room || slot.get().is_some() => {
                slot.get_or_init(|| self.draw(index).inspect(count)).clone()
            }
            _ => self.draw(index),
        }
    }

    /// The input at `index`, if there is one that is vouched for and gives no hidden case away.
    pub fn open(&self, index: usize) -> Option<Input> {
        (self.get(index).ok()?)
            .filter(|input| self.is_vouched(index) && !self.may_reveal_hidden(index, &input.text))
    }

    /// At most `count` open inputs with their indexes, evenly spread over the run.
    pub fn spread(&self, count: usize) -> impl Iterator<Item = (usize, Input)> {
        (self.indexes(count)).filter_map(|index| Some((index, self.open(index)?)))
    }

    /// About `count` inputs that are not large: of every size in the run, and some from after it.
    pub fn fresh(&self, count: usize) -> Vec<Input> {
        let usual = self.runs - self.runs / RUNS_FOR_A_LARGE_ONE;
        let within = self.indexes(count * 3 / 4).filter(|&index| index < usual);
        let indexes = within.chain(self.runs..).take(count).collect::<Vec<_>>();
        indexes
            .into_par_iter()
            .filter_map(|index| self.get(index).ok()?)
            .collect()
    }

    /// Up to `count` cases and as many other inputs that are vouched for, each with whether it is open.
    pub fn survey(&self, count: usize) -> impl Iterator<Item = (Input, bool)> {
        let indexes = (0..self.source.cases.len().min(count))
            .chain(self.indexes(count))
            .unique();
        indexes
            .filter(|&index| self.is_vouched(index))
            .filter_map(|index| {
                let input = self.get(index).ok()??;
                let is_open = !self.may_reveal_hidden(index, &input.text);
                Some((input, is_open))
            })
    }

    fn indexes(&self, count: usize) -> impl Iterator<Item = usize> {
        (0..self.runs).step_by(self.runs.div_ceil(count).max(1))
    }

    /// Whether the input at `index` is known to be legal.
    pub fn is_vouched(&self, index: usize) -> bool {
        index < self.source.cases.len() || self.source.vouches()
    }

    /// Whether a failure on `input`, which is or was made of the one at `index`, is worth showing.
    pub fn may_be_held_against(&self, index: usize, input: &Input) -> bool {
        let is_learnt = (1..=index).contains(&self.source.cases.len());
        !is_learnt || self.source.objection_to(input).is_none()
    }

    /// Whether `shrunk`, which was made from the input at `index`, could give a hidden case away.
    pub fn may_reveal_hidden(&self, index: usize, shrunk: &str) -> bool {
        let is_hidden = |text: &str| self.hidden.contains(&Digest::of([text]));
        let has_hidden_origin = match self.source.cases.get(index) {
            Some((_, input)) => is_hidden(&input.text),
            // It may have the words and the numbers of any case.
            None => !self.source.cases.is_empty() && !self.hidden.is_empty(),
        };
        has_hidden_origin || is_hidden(shrunk)
    }

    fn draw(&self, index: usize) -> Drawn {
        let (source, runs) = (&self.source, self.runs);
        let bulk = match index {
            _ if index >= runs => Bulk::Usual(Size::FULL),
            _ if index >= runs - runs / RUNS_FOR_A_LARGEST_ONE => Bulk::Largest,
            _ if index >= runs - runs / RUNS_FOR_A_LARGE_ONE => Bulk::Large,
            _ => Bulk::Usual(Size::ramp(index, runs)),
        };
        Ok(match source.cases.get(index) {
            Some((_, input)) if input.solution_output.is_some() => Some(input.clone()),
            Some((files, input)) => Some(
                source
                    .puzzle
                    .solve_input(input.clone(), &format!("the case {}", files.id))?,
            ),
            None => source.draw(index, bulk)?,
        })
    }
}
