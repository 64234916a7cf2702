//! Reduces an input for as long as a predicate holds.

use crate::games::Problem;
use rustc_hash::FxHashSet;
use std::ops::ControlFlow;

pub struct Shrunk {
    pub problem: Box<dyn Problem>,
    /// No single edit keeps the predicate true. False if the predicate called a halt first.
    pub is_minimal: bool,
}

/// Lower is simpler: shorter first, then emptier, with earlier letters and smaller numbers.
fn weight(input: &str) -> (usize, usize, usize) {
    let rank = |byte: u8| match byte {
        b'.' | b' ' | b'\n' => 0,
        b'1' => 1,
        b'0' => 2,
        b'2'..=b'9' => 1 + usize::from(byte - b'0'),
        // The doubles sit below the triples, which are their capitals.
        b'l' | b'w' => usize::from(byte - b'a'),
        b'A'..=b'Z' => 1 + usize::from(byte - b'A'),
        _ => usize::from(byte),
    };
    (
        input.len(),
        input.bytes().filter(|&byte| byte != b'.').count(),
        input.bytes().map(rank).sum(),
    )
}

/// Every input that `holds` sees is legal, fair, new, and simpler than the last one that held.
pub fn shrink(
    mut problem: Box<dyn Problem>,
    mut holds: impl FnMut(&dyn Problem) -> ControlFlow<(), bool>,
) -> Shrunk {
    let mut tried = FxHashSet::default();
    // Going on from the last edit that worked saves retrying all of the bolder ones after each step.
    let mut resume = 0;
    loop {
        let limit = weight(&problem.input());
        let edits = problem.neighbours();
        let mut outcome = ControlFlow::Continue(None);
        for at in (resume..edits.len()).chain(0..resume.min(edits.len())) {
            let Some(candidate) = edits[at]() else {
                continue;
            };
            let input = candidate.input();
            if weight(&input) >= limit
                || !tried.insert(crate::digest::Digest::of([input]))
                || !candidate.is_fair()
            {
                continue;
            }
            outcome = holds(&*candidate).map_continue(|held| held.then_some((at, candidate)));
            if !matches!(outcome, ControlFlow::Continue(None)) {
                break;
            }
        }
        drop(edits);
        match outcome {
            ControlFlow::Continue(Some((at, simpler))) => (resume, problem) = (at, simpler),
            stop => {
                return Shrunk {
                    problem,
                    is_minimal: stop.is_continue(),
                };
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::{Puzzle, Seed, Size};

    #[test]
    fn keeps_what_the_predicate_needs_and_nothing_else() {
        let has_bonus = |problem: &dyn Problem| problem.output().contains("Bonus 50");
        let problems = (0..).map(|index| Seed(1).problem(Puzzle::Scrabble, index, Size::FULL));
        let start = problems
            .into_iter()
            .find(|problem| has_bonus(&**problem) && problem.input().len() > 500)
            .unwrap();
        let shrunk = shrink(start, |problem| ControlFlow::Continue(has_bonus(problem)));
        assert!(shrunk.is_minimal);
        assert!(
            shrunk.problem.input().starts_with("2\nA 1\nB 1\n7 4\n"),
            "{}",
            shrunk.problem.input()
        );
        assert_eq!(shrunk.problem.output(), "AAAAAAA 7\nBonus 50\nTotal 57\n");
    }

    #[test]
    fn a_halt_returns_the_best_so_far_and_says_so() {
        let start = Seed(1).problem(Puzzle::Boggle, 0, Size::FULL);
        let input = start.input();
        let shrunk = shrink(start, |_| ControlFlow::Break(()));
        assert_eq!((shrunk.problem.input(), shrunk.is_minimal), (input, false));
    }
}
