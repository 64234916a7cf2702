//! The inputs that one puzzle's programs are tried on: from its generator, or else from its cases.

use crate::base::compare::Answer;
use crate::base::digest::Digest;
use crate::base::random::{Choices, Seed, Size};
use crate::puzzle::cases::{Case, CaseFiles};
use crate::puzzle::{Input, InputForm, Puzzle, Puzzles, Refusal};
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

/// An input with its solution's output, or `None` where no legal one was found. The error is the
/// puzzle's fault.
pub type Drawn = Result<Option<Input>, String>;

/// The endless sequence of inputs for one puzzle. The search takes the first `runs` of them.
pub struct Inputs<'a> {
    pub puzzle: &'a Puzzle,
    seed: Seed,
    pub runs: usize,
    /// Each with its id, smallest first. They are used only without a generator.
    cases: Vec<(&'a str, Input)>,
    /// The hashes of the hidden cases' inputs.
    hidden: FxHashSet<Digest>,
    /// Making an input may take three programs, so it is done once for a whole class.
    kept: Vec<OnceLock<Drawn>>,
    kept_bytes: AtomicUsize,
}

impl<'a> Inputs<'a> {
    /// Fails with what the puzzle lacks for being stressed. `files` may hold other puzzles' too.
    pub fn new(
        puzzle: &'a Puzzle,
        files: &'a [CaseFiles],
        puzzles: &Puzzles,
        seed: Seed,
        mut runs: usize,
    ) -> Result<Self, String> {
        let id = &puzzle.id;
        if puzzle.solution.is_none() {
            return Err(format!(
                "{id} has no solution to compare with; name one in puzzle.toml, or pass --solution"
            ));
        }
        let own = files
            .par_iter()
            .filter(|case| case.named.as_ref() == Some(id));
        let digest = |files| {
            let case = Case::load(files, puzzles, None, InputForm::Unchecked)?;
            Some(Digest::of([case.input.ok()?.text]))
        };
        let hidden = own.clone().filter(|case| case.is_hidden());
        let hidden = hidden.filter_map(digest).collect();
        let mut cases = Vec::new();
        if puzzle.generator.is_none() {
            let load = |files: &'a CaseFiles| {
                let case = Case::load(files, puzzles, None, InputForm::Unchecked)?;
                let mut input = case.input.ok()?;
                // A package's checker may want more of an answer file than a right output has.
                if let Some(Ok(answer)) = case.answer.filter(|_| input.options.is_some()) {
                    let checked = puzzle
                        .checker
                        .check(&input, &answer, answer.text.as_bytes());
                    let is_output = checked.is_ok_and(|judgement| judgement.is_accepted);
                    input.solution_output = Some(answer.text).filter(|_| is_output);
                }
                Some((&*files.id, input))
            };
            cases = own.filter_map(load).collect();
            cases.sort_by_key(|(_, input): &(_, Input)| input.text.len());
            if cases.is_empty() {
                return Err(format!(
                    "{id} has neither a generator nor a case to start from; add one of them"
                ));
            }
            if puzzle.validator.is_none() {
                runs = runs.min(cases.len());
            }
        }
        let kept = if puzzle.statement.is_some() {
            0
        } else {
            runs.min(MAX_KEPT)
        };
        let inputs = Self {
            puzzle,
            seed,
            runs,
            cases,
            hidden,
            kept: (0..kept).map(|_| OnceLock::new()).collect(),
            kept_bytes: AtomicUsize::new(0),
        };
        inputs.try_own_programs()?;
        Ok(inputs)
    }

    /// Fails if the puzzle's generator or checker would let any program pass.
    fn try_own_programs(&self) -> Result<(), String> {
        let puzzle = self.puzzle;
        if let Some(generator) = puzzle
            .generator
            .as_ref()
            .filter(|_| puzzle.statement.is_none())
        {
            puzzle.try_generator(&**generator, self.seed)?;
        }
        if !puzzle.checker.is_program() {
            return Ok(());
        }
        let spread = (0..self.runs).step_by(self.runs.div_ceil(Puzzle::INPUTS_TO_TRY).max(1));
        let inputs: Vec<_> = spread.filter_map(|index| self.get(index).ok()?).collect();
        let answers: Vec<Answer> = (inputs.iter())
            .map(|input| input.solution_output.clone().unwrap_or_default().into())
            .collect();
        puzzle.try_wrong_outputs(&Vec::from_iter(inputs.iter().zip(&answers)))
    }

    /// The input at `index`. It is the same whenever it is asked for.
    pub fn get(&self, index: usize) -> Drawn {
        let has_room = self.kept_bytes.load(Ordering::Relaxed) < MAX_KEPT_BYTES;
        match self
            .kept
            .get(index)
            .filter(|slot| has_room || slot.get().is_some())
        {
            Some(slot) => slot.get_or_init(|| self.draw_to_keep(index)).clone(),
            None => self.draw(index),
        }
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

    fn draw_to_keep(&self, index: usize) -> Drawn {
        let drawn = self.draw(index);
        if let Ok(Some(input)) = &drawn {
            let bytes = input.text.len() + input.solution_output.as_ref().map_or(0, String::len);
            self.kept_bytes.fetch_add(bytes, Ordering::Relaxed);
        }
        drawn
    }

    fn draw(&self, index: usize) -> Drawn {
        let puzzle = self.puzzle;
        if let Some(generator) = &puzzle.generator {
            let size = if index < self.runs {
                Size::ramp(index, self.runs)
            } else {
                Size::FULL
            };
            return puzzle
                .generated(&**generator, self.seed, index, size)
                .map(Some);
        }
        match self.cases.get(index) {
            Some((_, input)) if input.solution_output.is_some() => Ok(Some(input.clone())),
            Some((id, input)) => puzzle
                .solved(input.clone(), &|| format!("the case {id}"))
                .map(Some),
            None => self.mutated(index),
        }
    }

    fn mutated(&self, index: usize) -> Drawn {
        let bytes = self.seed.bytes(index);
        let mut choices = Choices::new(&bytes);
        let small = self
            .cases
            .partition_point(|(_, input)| input.text.len() <= MAX_MUTATED_BYTES);
        for _ in 0..MUTATION_TRIES {
            let (id, base) = &self.cases[choices.below(small.max(1))];
            let text = mutate(&base.text, &mut choices);
            if text == base.text {
                continue;
            }
            let quote = Puzzle::quote(&text);
            let input = Input {
                text,
                ..base.clone()
            };
            match self.puzzle.read_input(input, InputForm::Canonical) {
                Ok(input) => return Ok(Some(input)),
                Err(Refusal::Illegal(_)) => {}
                Err(fault) => {
                    let name = format!("a mutation of the case {id}");
                    let fix = "Mend that, or make the validator reject such inputs.";
                    return Err(format!("{}\n{quote}\n{fix}", fault.render(&name)));
                }
            }
        }
        Ok(None)
    }
}
