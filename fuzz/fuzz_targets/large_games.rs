//! What `boggle_games` asserts, of games of any size. The naive solver is slow on them, so they are
//! a target of their own.

#![cfg_attr(not(test), no_main)]

#[path = "common/generated.rs"]
mod generated;
#[path = "common/seating.rs"]
mod seating;

use arbitrary::Arbitrary;
use std::fmt;
use tilejudge::internals::base::random::{Choices, Size};
use tilejudge::internals::games::boggle::generate::generate;
use tilejudge::internals::games::boggle::{Boggle, SolvedGame};
use tilejudge::internals::search::Shrink;

#[derive(Arbitrary)]
pub struct Input<'a> {
    /// Every decision of the generator.
    choices: &'a [u8],
}

impl Input<'_> {
    fn game(&self) -> SolvedGame {
        generate(&mut Choices::new(self.choices), Size::FULL)
    }
}

#[cfg(not(test))]
libfuzzer_sys::fuzz_target!(|input: Input<'_>| check(input));

pub fn check(input: Input<'_>) {
    let game = input.game();
    generated::assert_is_fair_and_solvers_agree(&Boggle, &game);
    seating::assert_is_irrelevant(&game, &mut Choices::new(input.choices));
}

/// What `cargo fuzz fmt` and a crash show.
impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.game().input())
    }
}
