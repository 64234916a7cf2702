//! The inputs that one puzzle's programs are tried on: from its generator, or else from its cases.

use super::Stress;
use super::halt::{Halt, PuzzleFault};
use crate::base::compare::Answer;
use crate::base::digest::Digest;
use crate::base::random::{Choices, Seed, Size};
use crate::commands::check::checker::{CASES_TO_TRY, test_on_wrong_outputs};
use crate::puzzle::cases::{Case, CaseFiles};
use crate::puzzle::{GenerateError, Input, InputForm, Puzzle, Puzzles, Refusal};
use crate::search::mutate;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

/// How many mutations are offered to the validator for one input.
const MUTATION_TRIES: usize = 4;
/// A larger case is mutated only if all are.
const MAX_MUTATED_BYTES: usize = 64 * 1024;
/// What the inputs that are kept for the next program may take.
const MAX_KEPT_BYTES: usize = 256 << 20;
const MAX_KEPT: usize = 100_000;

/// An input with its solution's output, or `None` where no legal one was found.
type Drawn = Result<Option<Input>, Halt>;

/// The endless sequence of inputs for one puzzle. The search takes the first `runs` of them.
pub struct Inputs<'a> {
    pub puzzle: &'a Puzzle,
    seed: Seed,
    pub runs: usize,
    /// Each with its id, smallest first. There are none if there is a generator.
    cases: Vec<(&'a str, Input)>,
    /// The hashes of the hidden cases' inputs.
    hidden: FxHashSet<Digest>,
    /// Making an input may take three programs, so it is done once for a whole class.
    kept: Vec<OnceLock<Drawn>>,
    kept_bytes: AtomicUsize,
}

impl<'a> Inputs<'a> {
    /// Fails if the puzzle lacks something, or its generator or checker would let any program pass.
    pub fn new(stress: &Stress<'a>, puzzle: &'a Puzzle) -> Result<Self, Halt> {
        if !puzzle.can_solve() {
            return Err(PuzzleFault::NoSolution(puzzle.id.clone()).into());
        }
        let own = (stress.cases.par_iter()).filter(|case| case.named.as_ref() == Some(&puzzle.id));
        let digest = |files| {
            let case = Case::load(files, stress.puzzles, None, InputForm::Unchecked)?;
            Some(Digest::of([case.input.ok()?.text]))
        };
        let hidden = own.clone().filter(|case| case.is_hidden());
        let (mut cases, mut runs) = (Vec::new(), stress.runs);
        if !puzzle.can_generate() {
            cases.par_extend(own.filter_map(|files| load(files, puzzle, stress.puzzles)));
            cases.sort_by_key(|(_, input)| input.text.len());
            if cases.is_empty() {
                return Err(PuzzleFault::NoInputs(puzzle.id.clone()).into());
            }
            if puzzle.validator.is_none() {
                runs = runs.min(cases.len());
            }
        }
        let (id, cases_used) = (&puzzle.id, cases.len());
        tracing::debug!("{id}: stress tries up to {runs} inputs, of which {cases_used} are cases");
        let kept = if puzzle.game.is_some() { 0 } else { runs };
        let inputs = Self {
            puzzle,
            seed: stress.seed,
            runs,
            cases,
            hidden: hidden.filter_map(digest).collect(),
            kept: vec![OnceLock::new(); kept.min(MAX_KEPT)],
            kept_bytes: AtomicUsize::new(0),
        };

        puzzle.test_generator(stress.seed)?;
        if puzzle.checker.is_program() {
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

    /// The input at `index`, if there is one and it gives no hidden case away.
    pub fn open(&self, index: usize) -> Option<Input> {
        (self.get(index).ok()?).filter(|input| !self.may_reveal_hidden(index, &input.text))
    }

    /// At most `count` open inputs with their indexes, evenly spread over the run.
    pub fn spread(&self, count: usize) -> impl Iterator<Item = (usize, Input)> {
        (self.indexes(count)).filter_map(|index| Some((index, self.open(index)?)))
    }

    fn indexes(&self, count: usize) -> impl Iterator<Item = usize> {
        (0..self.runs).step_by(self.runs.div_ceil(count).max(1))
    }

    /// Whether `shrunk`, which was made from the input at `index`, could give a hidden case away.
    pub fn may_reveal_hidden(&self, index: usize, shrunk: &str) -> bool {
        let is_hidden = |text: &str| self.hidden.contains(&Digest::of([text]));
        let has_hidden_origin = match self.cases.get(index) {
            Some((_, input)) => is_hidden(&input.text),
            // A mutation may be of any case.
            None => !self.cases.is_empty() && !self.hidden.is_empty(),
        };
        has_hidden_origin || is_hidden(shrunk)
    }

    /// `text`, which was made from `origin`, with its solution's output. An error calls it `name`.
    pub fn solved_if_legal(
        &self,
        text: String,
        origin: &Input,
        name: &str,
    ) -> Result<Option<Input>, GenerateError> {
        let mut input = Input::new(text);
        input.options.clone_from(&origin.options);
        match self.puzzle.solve_input(input, name) {
            Err(GenerateError::Refused {
                refusal: Refusal::Illegal(_),
                ..
            }) => Ok(None),
            solved => solved.map(Some),
        }
    }

    fn draw(&self, index: usize) -> Drawn {
        let puzzle = self.puzzle;
        let size = match index < self.runs {
            true => Size::ramp(index, self.runs),
            false => Size::FULL,
        };
        Ok(Some(match self.cases.get(index) {
            Some((_, input)) if input.solution_output.is_some() => input.clone(),
            Some((id, input)) => puzzle.solve_input(input.clone(), &format!("the case {id}"))?,
            None if self.cases.is_empty() => puzzle.generate_input(self.seed, index, size)?,
            None => return self.mutated(index),
        }))
    }

    fn mutated(&self, index: usize) -> Drawn {
        let bytes = self.seed.bytes(index);
        let mut choices = Choices::new(&bytes);
        let small = self
            .cases
            .partition_point(|(_, one)| one.text.len() <= MAX_MUTATED_BYTES);
        for _ in 0..MUTATION_TRIES {
            let (id, case) = &self.cases[choices.below(small.max(1))];
            let text = mutate(&case.text, &mut choices);
            let name = format!("an input made by changing the case {id}");
            if text != case.text
                && let Some(solved) = self.solved_if_legal(text, case, &name).transpose()
            {
                return Ok(Some(solved.map_err(PuzzleFault::MutatedInput)?));
            }
        }
        Ok(None)
    }
}

/// A case's id and input.
fn load<'a>(files: &'a CaseFiles, puzzle: &Puzzle, all: &Puzzles) -> Option<(&'a str, Input)> {
    let case = Case::load(files, all, None, InputForm::Unchecked)?;
    let mut input = case.input.ok()?;
    // A package's checker may want more of an answer file than a right output has.
    if let Some(Ok(answer)) = case.answer.filter(|_| input.options.is_some()) {
        let checked = puzzle
            .checker
            .check(&input, &answer, answer.text.as_bytes());
        let is_output = checked.is_ok_and(|judgement| judgement.is_accepted);
        input.solution_output = is_output.then_some(answer.text);
    }
    Some((&files.id, input))
}
