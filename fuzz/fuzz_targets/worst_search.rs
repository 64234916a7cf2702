//! The search for any Boggle word, however hard, against a breadth-first search.

#![cfg_attr(not(test), no_main)]

#[path = "common/query.rs"]
mod query;

use arbitrary::Arbitrary;
use query::{Alphabet, NEIGHBOURS, Query, Word};
use std::fmt;
use tilejudge::internals::games::boggle::{DICE, mirrored, turned};

#[derive(Arbitrary)]
pub struct Input {
    alphabet: Alphabet,
    /// Each picks a letter of the alphabet, row by row.
    dice: [u8; DICE],
    word: Word,
}

#[cfg(not(test))]
libfuzzer_sys::fuzz_target!(|input: Input| check(input));

pub fn check(input: Input) {
    let query = Query::new(input.alphabet, input.dice, &input.word);
    let exists = breadth_first(&query);
    query.assert_search_says(exists);
    query.on(turned).assert_search_says(exists);
    query.on(mirrored).assert_search_says(exists);
}

/// The oracle. It keeps every reachable pair of last die and used dice, letter by letter, so it
/// neither backtracks nor prunes.
fn breadth_first(Query { board, word }: &Query) -> bool {
    let every_die: Vec<_> = (0..DICE).collect();
    let mut states = vec![(&every_die, 0_usize)];
    // For each set of used dice, the last dice that it has been reached with.
    let mut seen = vec![0_u16; 1 << DICE];
    for letter in word.chars() {
        for (near, used) in std::mem::take(&mut states) {
            for &die in near.iter().filter(|&&die| board[die] == letter) {
                let more = used | 1 << die;
                if more != used && seen[more] >> die & 1 == 0 {
                    seen[more] |= 1 << die;
                    states.push((&NEIGHBOURS[die], more));
                }
            }
        }
    }
    !states.is_empty()
}

/// What `cargo fuzz fmt` and a crash show.
impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", Query::new(self.alphabet, self.dice, &self.word))
    }
}
