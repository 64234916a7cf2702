//! New inputs for a puzzle, for `stress`, `generate` and `check --strengthen` alike. They come from
//! its generator, or else are made in the format of its cases.
//!
//! An input is *vouched for* if it is a case, comes from the generator, or passes the validator.
//! Any other is a *proposal*, which may break a rule of the statement.

mod learnt;
pub mod proposals;
mod referees;

pub use referees::Objection;

use super::judge::Judge;
use crate::base::random::{Seed, Size};
use crate::puzzle::cases::{Case, CaseFiles};
use crate::puzzle::{GenerateError, Input, InputForm, Loaded, Puzzle, Refusal};
use crate::record::PuzzleId;
use crate::search::{Format, Habit};
use learnt::Learnt;
use rayon::prelude::*;
use referees::Referees;

/// How many texts are tried for one input.
const TRIES: usize = 6;

/// Why a puzzle gives no inputs. It is never a contestant's fault.
#[derive(Debug, thiserror::Error)]
pub enum InputError {
    #[error(
        "{0} has no solution to give the right answers; name one in puzzle.toml, or pass --solution"
    )]
    NoSolution(PuzzleId),
    #[error("{0} has neither a generator nor a case to start from; add one of them")]
    NoCases(PuzzleId),
    #[error(transparent)]
    Generated(#[from] GenerateError),
    #[error("{0}\nMend that, or make the validator reject such inputs.")]
    Unsolved(GenerateError),
}

/// How large an input is to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bulk {
    /// At its full size, a person can still read it.
    Usual(Size),
    /// It has thousands of things, if it may.
    Large,
    /// The large one of its number, at the greatest size that the puzzle allows.
    Largest,
}

/// Where one puzzle's new inputs come from.
pub struct InputSource<'a> {
    pub puzzle: &'a Puzzle,
    seed: Seed,
    /// What the inputs are modelled on, smallest first. There are none if they are generated.
    pub cases: Vec<(&'a CaseFiles, Input)>,
    learnt: Option<Learnt<'a>>,
    referees: Referees<'a>,
}

impl<'a> InputSource<'a> {
    /// The puzzle's generator if it has one, and else its cases.
    pub fn new(
        puzzle: &'a Puzzle,
        loaded: &'a Loaded,
        judge: &'a Judge,
        seed: Seed,
    ) -> Result<Self, InputError> {
        if !puzzle.can_solve() {
            return Err(InputError::NoSolution(puzzle.id.clone()));
        } else if !puzzle.can_generate() {
            return Self::from_cases(puzzle, loaded, judge, seed);
        }
        puzzle.test_generator(seed)?;
        let referees = Referees::new(puzzle, loaded, judge);
        Ok(Self {
            puzzle,
            seed,
            cases: Vec::new(),
            learnt: None,
            referees,
        })
    }

    /// Inputs like the puzzle's cases, even if it has a generator.
    pub fn from_cases(
        puzzle: &'a Puzzle,
        loaded: &'a Loaded,
        judge: &'a Judge,
        seed: Seed,
    ) -> Result<Self, InputError> {
        let files = loaded
            .spec(&puzzle.id)
            .map_or(Vec::new(), |spec| spec.all_cases_among(&loaded.cases));
        let mut cases: Vec<_> = files
            .into_par_iter()
            .filter_map(|files| load(files, puzzle, loaded))
            .collect();
        let model = model_case(puzzle, cases.iter().map(|(files, _)| *files));
        cases.sort_by_key(|(_, input)| input.text.len());
        if cases.is_empty() {
            return Err(InputError::NoCases(puzzle.id.clone()));
        }
        let learnt = Some(Learnt::new(puzzle, &cases, model));
        let referees = Referees::new(puzzle, loaded, judge);
        Ok(Self {
            puzzle,
            seed,
            cases,
            learnt,
            referees,
        })
    }

    /// Whether the inputs that it draws are vouched for.
    pub fn vouches(&self) -> bool {
        self.learnt
            .as_ref()
            .is_none_or(|learnt| learnt.is_validated)
    }

    pub fn format(&self) -> Option<&Format> {
        self.learnt.as_ref()?.format.as_ref()
    }

    /// The input of this number with its solution's output, unless no legal one was found. It is
    /// the same whenever it is asked for.
    pub fn draw(&self, number: usize, bulk: Bulk) -> Result<Option<Input>, InputError> {
        let Some(learnt) = &self.learnt else {
            let size = if let Bulk::Usual(size) = bulk {
                size
            } else {
                Size::FULL
            };
            return Ok(Some(self.puzzle.generate_input(self.seed, number, size)?));
        };
        let mut random = self.seed.stream(number);
        let is_usual = matches!(bulk, Bulk::Usual(_));
        for attempt in 0..if is_usual { TRIES } else { 2 } {
            let Some(input) = learnt.draw(&self.cases, bulk, attempt, &mut random) else {
                continue;
            };
            match self.solved_if_legal(input, "an input that was made to be like the cases") {
                Ok(None) => {}
                // A validator may allow sizes that nobody meant the solution for.
                Err(_) if !is_usual => {}
                solved => return solved.map_err(InputError::Unsolved),
            }
        }
        Ok(None)
    }

    /// A proposal that breaks one habit of the cases.
    pub fn draw_breaking(&self, habit: Habit, number: usize) -> Option<Input> {
        let learnt = self.learnt.as_ref()?;
        let text = self
            .format()?
            .draw_breaking(habit, &mut self.seed.stream(number))?;
        self.proposal(learnt.input(text))
    }

    /// `input` with its solution's output, unless the solution seems not to be made for it.
    fn proposal(&self, input: Input) -> Option<Input> {
        let solved = self.puzzle.solve_input(input, "a proposal").ok()?;
        // A statement seldom allows an input that asks for nothing.
        (!self.puzzle.expects_output() || !solved.expected().trim().is_empty()).then_some(solved)
    }

    /// Whether anything can tell that a changed input is still legal: the validator, or for a
    /// proposal the format of the cases.
    pub fn can_shrink(&self) -> bool {
        self.puzzle.validator.is_some() || !self.vouches()
    }

    /// `input` with its solution's output, unless it seems illegal. An error calls it `name`.
    pub fn solved_if_legal(
        &self,
        input: Input,
        name: &str,
    ) -> Result<Option<Input>, GenerateError> {
        if !self.vouches() {
            let is_admitted = self
                .format()
                .is_some_and(|format| format.admits(&input.text));
            return Ok(is_admitted.then(|| self.proposal(input)).flatten());
        }
        match self.puzzle.solve_input(input, name) {
            Err(GenerateError::Refused {
                refusal: Refusal::Illegal(_),
                ..
            }) => Ok(None),
            solved => solved.map(Some),
        }
    }

    /// Why nobody should be held to the solution's output for `input`, if there is a reason. This
    /// takes several runs.
    pub fn objection_to(&self, input: &Input) -> Option<Objection> {
        self.referees.objection_to(input)
    }
}

/// The case that new ones are put beside, and whose validator's flags they get: the last hidden
/// one, or else the last that is no sample. In a package it is the last secret one, if there is any.
pub fn model_case<'c>(
    puzzle: &Puzzle,
    cases: impl Iterator<Item = &'c CaseFiles>,
) -> Option<&'c CaseFiles> {
    let is_sample = |case: &CaseFiles| {
        ["sample", "example"]
            .iter()
            .any(|word| case.name().to_lowercase().contains(word))
    };
    let fitting =
        cases.filter(|case| puzzle.options.is_none() || case.name().starts_with("data/secret/"));
    fitting.max_by_key(|case| (case.is_hidden(), !is_sample(case)))
}

/// A case and its input.
fn load<'a>(
    files: &'a CaseFiles,
    puzzle: &Puzzle,
    loaded: &Loaded,
) -> Option<(&'a CaseFiles, Input)> {
    let case = Case::load(
        files,
        &loaded.puzzles,
        Some(&puzzle.id),
        InputForm::Unchecked,
    )?;
    let mut input = case.input.ok()?;
    // A package's checker may want more of an answer file than a right output has.
    if let Some(Ok(answer)) = case
        .answer
        .filter(|_| input.options.is_some() && puzzle.interactor.is_none())
    {
        let checked = puzzle
            .checker
            .check(&input, &answer, answer.text.as_bytes());
        let is_output = checked.is_ok_and(|judgement| judgement.is_accepted);
        input.solution_output = is_output.then_some(answer.text);
    }
    Some((files, input))
}
