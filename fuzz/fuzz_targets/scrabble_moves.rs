//! Scrabble's generator and solvers. A move is fair, the naive solver agrees with the reference
//! solver, and transposing the board changes no score.

#![cfg_attr(not(test), no_main)]

#[path = "common/generated.rs"]
mod generated;

use arbitrary::Arbitrary;
use std::fmt;
use tilejudge::internals::base::random::{Choices, Size};
use tilejudge::internals::games::Solved;
use tilejudge::internals::games::scrabble::generate::generate;
use tilejudge::internals::games::scrabble::solve::solve;
use tilejudge::internals::games::scrabble::{Move, Scrabble, SolvedMove};
use tilejudge::internals::search::Shrink;

#[derive(Arbitrary)]
pub struct Input<'a> {
    /// Every decision of the generator.
    choices: &'a [u8],
}

impl Input<'_> {
    fn solved(&self) -> SolvedMove {
        generate(&mut Choices::new(self.choices), Size::FULL)
    }
}

#[cfg(not(test))]
libfuzzer_sys::fuzz_target!(|input: Input<'_>| check(input));

pub fn check(input: Input<'_>) {
    let solved = input.solved();
    generated::assert_is_fair_and_solvers_agree(&Scrabble, &solved);

    let transposed = solve(Move {
        tiles: solved.play.tiles.iter().rev().copied().collect(),
        grid: solved.play.grid.transposed(),
    });
    let transposed = transposed.expect("the move stays legal");
    assert_eq!(transposed.output(), solved.output());
}

/// What `cargo fuzz fmt` and a crash show.
impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.solved().input())
    }
}
