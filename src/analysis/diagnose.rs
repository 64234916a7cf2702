//! Which catalogued mistakes reproduce what a program did. Source text plays no part.

use crate::compare::Comparison;
use crate::digest::Digest;
use crate::games::{Fault, Mistake, Prediction, Problem, Puzzle};

/// With fewer outputs than this, a mistake can fit them all by chance.
const MIN_OUTPUTS: usize = 8;
/// One wrong output can be reached in many ways.
const MIN_WRONG_OUTPUTS: usize = 2;
/// A crash says less still: only that something went wrong.
const CRASHES_PER_OUTPUT: usize = 4;
/// How many inputs of each kind decide whether a fault may be half of a pair.
const PAIR_SAMPLE: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Behaviour {
    Right,
    /// A wrong output, by its digest.
    Printed(Digest),
    Crashed,
}

#[derive(Clone, Copy)]
pub struct Observation<'a> {
    pub problem: &'a dyn Problem,
    pub behaviour: Behaviour,
}

/// One fault, or two of different mistakes.
pub type Theory = Vec<Fault>;

pub struct Diagnoser {
    pub puzzle: Puzzle,
    pub mode: Comparison,
}

impl Diagnoser {
    /// Whether the faults make this input fail.
    pub fn fails(&self, problem: &dyn Problem, prediction: &Prediction) -> bool {
        let expected = problem.output();
        !prediction
            .outputs
            .iter()
            .any(|output| self.mode.accepts(expected.as_bytes(), output.as_bytes()))
    }

    pub fn explains(&self, theory: &[Fault], seen: &Observation<'_>) -> bool {
        let prediction = seen.problem.predict(theory);
        match seen.behaviour {
            Behaviour::Right => !self.fails(seen.problem, &prediction),
            Behaviour::Printed(digest) => prediction
                .outputs
                .iter()
                .any(|output| self.mode.digest(output.as_bytes()) == digest),
            Behaviour::Crashed => prediction.outputs.is_empty() || prediction.overran,
        }
    }

    /// The single faults that reproduce every observation or, failing that, the pairs.
    pub fn theories(&self, seen: &[Observation<'_>]) -> Vec<Theory> {
        // Small failures come first, as they refute most theories soonest.
        let mut seen = seen.to_vec();
        seen.sort_by_cached_key(|seen| {
            (
                seen.behaviour == Behaviour::Right,
                seen.problem.input().len(),
            )
        });
        let (failed, passed) =
            seen.split_at(seen.partition_point(|seen| seen.behaviour != Behaviour::Right));
        if failed.is_empty() {
            return Vec::new();
        }
        let fits = |theory: &Theory| seen.iter().all(|seen| self.explains(theory, seen));
        let faults = Fault::all(self.puzzle.rules().catalogue());
        let singles: Vec<_> = faults
            .iter()
            .map(|&fault| vec![fault])
            .filter(fits)
            .collect();
        if !singles.is_empty() {
            return singles;
        }

        // Half of a pair shows on some failing input, and on almost no passing one: the other half may mask it.
        let (failed, passed) = (
            &failed[..failed.len().min(PAIR_SAMPLE)],
            &passed[..passed.len().min(PAIR_SAMPLE)],
        );
        let shows = |fault: Fault, seen: &Observation<'_>| {
            let prediction = seen.problem.predict(&[fault]);
            self.fails(seen.problem, &prediction)
                || (prediction.overran && seen.behaviour == Behaviour::Crashed)
        };
        let halves = faults.into_iter().filter(|&fault| {
            passed
                .iter()
                .filter(|seen| shows(fault, seen))
                .nth(passed.len() / 10)
                .is_none()
                && failed.iter().any(|seen| shows(fault, seen))
        });
        let halves: Vec<_> = halves.collect();
        let pairs = halves.iter().enumerate().flat_map(|(at, &first)| {
            halves[at + 1..]
                .iter()
                .map(move |&second| vec![first, second])
        });
        pairs
            .filter(|pair| pair[0].mistake != pair[1].mistake)
            .filter(fits)
            .collect()
    }

    /// The mistakes to name: none unless the evidence is ample and every theory has the same ones.
    pub fn conclude(&self, theories: &[Theory], seen: &[Observation<'_>]) -> Vec<&'static Mistake> {
        let mistakes =
            |theory: &Theory| theory.iter().map(|fault| fault.mistake).collect::<Vec<_>>();
        let Some(first) = theories.first().filter(|first| {
            theories
                .iter()
                .all(|other| mistakes(other) == mistakes(first))
        }) else {
            return Vec::new();
        };
        // Each fault needs its own evidence: failures that the rest of the theory does not explain.
        let is_needed = |fault: &Fault| {
            let rest: Theory = first
                .iter()
                .copied()
                .filter(|other| other != fault)
                .collect();
            let weight = |seen: &Observation<'_>| {
                if seen.behaviour == Behaviour::Crashed {
                    1
                } else {
                    CRASHES_PER_OUTPUT
                }
            };
            let failures = seen
                .iter()
                .filter(|seen| seen.behaviour != Behaviour::Right);
            failures
                .filter(|seen| !self.explains(&rest, seen))
                .map(weight)
                .sum::<usize>()
                >= MIN_WRONG_OUTPUTS * CRASHES_PER_OUTPUT
        };
        let outputs = seen
            .iter()
            .filter(|seen| seen.behaviour != Behaviour::Crashed)
            .count();
        if outputs < MIN_OUTPUTS || !first.iter().all(is_needed) {
            return Vec::new();
        }
        first
            .iter()
            .map(|fault| &self.puzzle.rules().catalogue()[fault.mistake])
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::{Seed, Size};

    /// Diagnoses a program that is the naive solver with `planted`, and then `garble` on its output.
    fn diagnose(
        puzzle: Puzzle,
        planted: &[&str],
        inputs: usize,
        garble: fn(String) -> String,
    ) -> Vec<&'static str> {
        let catalogue = puzzle.rules().catalogue();
        let mut faults = Fault::all(catalogue);
        faults.retain(|fault| planted.contains(&catalogue[fault.mistake].id));
        let diagnoser = Diagnoser {
            puzzle,
            mode: Comparison::Lines,
        };
        let problems: Vec<_> = (0..inputs)
            .map(|index| Seed(5).problem(puzzle, index, Size::FULL))
            .collect();
        let observe =
            |problem: &'_ dyn Problem| match problem.predict(&faults).outputs.pop().map(garble) {
                Some(output) if output == problem.output() => Behaviour::Right,
                Some(output) => Behaviour::Printed(Comparison::Lines.digest(output.as_bytes())),
                None => Behaviour::Crashed,
            };
        let seen: Vec<_> = problems
            .iter()
            .map(|problem| Observation {
                problem: &**problem,
                behaviour: observe(&**problem),
            })
            .collect();
        diagnoser
            .conclude(&diagnoser.theories(&seen), &seen)
            .iter()
            .map(|mistake| mistake.id)
            .collect()
    }

    #[test]
    fn names_one_mistake_or_a_pair() {
        let planted: [(Puzzle, &[&str]); 4] = [
            (Puzzle::Boggle, &["no-diagonals"]),
            (Puzzle::Boggle, &["repeats-count", "zero-scorer-listed"]),
            (Puzzle::Scrabble, &["edge-unchecked"]),
            (
                Puzzle::Scrabble,
                &["premium-under-old-tile", "bonus-not-in-total"],
            ),
        ];
        for (puzzle, mistakes) in planted {
            assert_eq!(diagnose(puzzle, mistakes, 150, |output| output), mistakes);
        }
    }

    #[test]
    fn names_nothing_when_one_output_is_left_unexplained() {
        let named = diagnose(Puzzle::Scrabble, &["bonus-missing"], 150, |output| {
            output.replace("Total 1", "Total 7")
        });
        assert_eq!(named, [""; 0]);
    }

    #[test]
    fn names_nothing_for_a_program_that_always_crashes_or_seldom_does() {
        let diagnoser = Diagnoser {
            puzzle: Puzzle::Boggle,
            mode: Comparison::Lines,
        };
        let catalogue = Puzzle::Boggle.rules().catalogue();
        let theory = vec![Fault {
            mistake: catalogue
                .iter()
                .position(|mistake| mistake.id == "players-lost")
                .unwrap(),
            value: 10,
        }];
        let problems = (0..300).map(|index| Seed(5).problem(Puzzle::Boggle, index, Size::FULL));
        let (many, few): (Vec<_>, Vec<_>) =
            problems.partition(|problem| problem.predict(&theory).overran);
        let named = |crashes: usize, passes: usize| {
            let crashed = many[..crashes].iter().map(|problem| Observation {
                problem: &**problem,
                behaviour: Behaviour::Crashed,
            });
            let passed = few[..passes].iter().map(|problem| Observation {
                problem: &**problem,
                behaviour: Behaviour::Right,
            });
            diagnoser
                .conclude(
                    std::slice::from_ref(&theory),
                    &crashed.chain(passed).collect::<Vec<_>>(),
                )
                .len()
        };
        assert_eq!([named(12, 0), named(3, 50), named(12, 50)], [0, 0, 1]);
    }

    #[test]
    fn names_nothing_on_little_evidence() {
        assert_eq!(
            diagnose(
                Puzzle::Boggle,
                &["word-before-points"],
                MIN_OUTPUTS - 1,
                |output| output
            ),
            [""; 0]
        );
    }
}
