//! The Scrabble invariants that need its private types.

use super::parse::load;
use super::solve::solve;
use super::{Move, naive, render};
use crate::games::switches::Switches;

/// The move holds exactly the numbers and cells of the text, and the naive solver scores it alike.
pub fn reads_what_is_written(text: &str) {
    let solved = load(text).expect("the caller has loaded it");
    let clean = render::input(&solved.play);
    let lines = |text| {
        str::lines(text)
            .filter(|line| !line.trim().is_empty())
            .collect::<Vec<_>>()
    };
    let (given, written) = (lines(text), lines(&clean));
    assert_eq!(given.len(), written.len());
    for (at, (given, written)) in given.into_iter().zip(written).enumerate() {
        let (given, written) = (given.split_whitespace(), written.split_whitespace());
        if at < solved.play.tiles.len() + 2 {
            let value = |word: &str| word.parse::<i128>().map_err(|_| word.to_owned());
            assert!(
                given.map(value).eq(written.map(value)),
                "line {at} of {clean}"
            );
        } else {
            assert_eq!(given.collect::<String>(), written.collect::<String>());
        }
    }
    // The naive solver has no guard against overflow.
    if solved
        .play
        .tiles
        .iter()
        .all(|tile| tile.value.unsigned_abs() < 1 << 32)
    {
        assert!(
            Switches::predict(&[], |switches| naive::solve(&solved.play, switches))
                .prints(&render::output(&solved)),
            "{clean}"
        );
    }
}

/// Asserts that a move scores the same with its rows as columns.
pub fn transposing_is_irrelevant(input: &str) {
    let solved = load(input).expect("the caller has loaded it");
    let tiles = solved.play.tiles.iter().rev().copied().collect();
    let transposed = solve(Move {
        tiles,
        grid: solved.play.grid.transposed(),
    })
    .expect("the move stays legal");
    assert_eq!(render::output(&transposed), render::output(&solved));
}
