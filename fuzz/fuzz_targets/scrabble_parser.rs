//! Scrabble's parser, on any bytes. It refuses them at a place in the text, or reads exactly what
//! they say, which the naive solver then scores as the reference solver does.

#![cfg_attr(not(test), no_main)]

#[path = "common/parser.rs"]
mod parser;

use arbitrary::Arbitrary;
use std::fmt;
use tilejudge::internals::base::text::{decode, visible};
use tilejudge::internals::games::Solved;
use tilejudge::internals::games::scrabble::{Scrabble, SolvedMove, parse};

#[derive(Arbitrary)]
pub struct Input<'a> {
    /// A case's input, in any encoding.
    file: &'a [u8],
}

#[cfg(not(test))]
libfuzzer_sys::fuzz_target!(|input: Input<'_>| check(input));

pub fn check(input: Input<'_>) {
    let Ok(file) = decode(input.file) else { return };
    match parse::load(&file.text) {
        Ok(solved) => {
            assert_holds_what_is_written(&solved, &file.text);
            parser::assert_reads_back(&Scrabble, &solved);
            // The naive solver has no guard against overflow.
            let mut values = solved.play.tiles.iter().map(|tile| tile.value);
            if values.all(|value| value.unsigned_abs() < 1 << 32) {
                assert_solvers_agree(&solved);
            }
        }
        Err(error) => parser::assert_points_into(&file.text, &error),
    }
}

/// The move has exactly the numbers and cells of the text.
fn assert_holds_what_is_written(solved: &SolvedMove, text: &str) {
    let lines = |text| -> Vec<_> {
        let lines = str::lines(text).filter(|line| !line.trim().is_empty());
        lines.map(str::split_whitespace).collect()
    };
    let clean = (solved as &dyn Solved).input();
    let (written, read) = (lines(text), lines(&clean));
    assert_eq!(written.len(), read.len());
    let lines_before_boards = solved.play.tiles.len() + 2;
    for (at, (written, read)) in written.into_iter().zip(read).enumerate() {
        if at < lines_before_boards {
            let value = |word: &str| word.parse::<i128>().map_err(|_| word.to_owned());
            assert!(written.map(value).eq(read.map(value)), "line {at}");
        } else {
            assert_eq!(written.collect::<String>(), read.collect::<String>());
        }
    }
}

fn assert_solvers_agree(solved: &dyn Solved) {
    let naive = solved.predict(&[]);
    assert!(naive.prints(&solved.output()), "{}", solved.input());
}

/// What `cargo fuzz fmt` and a crash show.
impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&visible(self.file))
    }
}
