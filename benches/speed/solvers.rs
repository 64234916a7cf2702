//! The solvers and generators, on one core.

use crate::measure::{report, side_by_side, time};
use std::hint::black_box;
use tilejudge::Puzzle;

fn solve(board: &str, notepads: &[String]) -> impl Fn() + use<> {
    let rows: Vec<_> = (0..4).map(|row| &board[row * 4..][..4]).collect();
    let lines: String = notepads
        .iter()
        .enumerate()
        .map(|(seat, words)| format!("P{seat} writes: {words}\n"))
        .collect();
    let input = format!("{}\n{}\n{lines}", rows.join("\n"), notepads.len());
    move || drop(black_box(Puzzle::Boggle.solve(input.as_bytes()).unwrap()))
}

/// The first two defeat plain backtracking. The others are the worst that a hill climb on the
/// search's steps found.
pub fn worst_words() {
    let hard = [
        ("AAAAAAAAAAAAAAAA", "AAAAAAAAAAAAAAAB"),
        ("BAAAAAAAAAAAAAAB", "AAAAAAAAAAAABABA"),
        ("BAABAAAAAAAABAAB", "BAAAAAAABABAA"),
        ("BAABAAAAAAAABAAB", "AAAABABAAAAAAAB"),
        ("AAABAAAABAAAAAAB", "AAABABAAAAAAAAB"),
    ];
    for (board, word) in hard {
        let [taken, easy] = side_by_side(
            101,
            [
                &solve(board, &[word.to_owned()]),
                &solve(board, &["AAA".to_owned()]),
            ],
        );
        report(&format!("{word} on {board}"), taken, "AAA", easy);
    }
}

pub fn many_words() {
    const BOARD: &str = "ABCDEFGHIJKLMNOP";
    let word = |number: usize| {
        (0..6)
            .map(|place| char::from(BOARD.as_bytes()[(number * 7919) >> (4 * place) & 15]))
            .collect::<String>()
    };
    let game = |players: usize| {
        let notepad = |seat: usize| {
            (0..1000)
                .map(|at| word(seat * 1000 + at))
                .collect::<Vec<_>>()
                .join(" ")
        };
        let winner = "ABCDHGFEI ABCDHGFEIJ ABCDHGFEIJK ABCDHGFEIJKL ABCDHGFEIJKLP".to_owned();
        solve(
            BOARD,
            &(0..players)
                .map(notepad)
                .chain([winner])
                .collect::<Vec<_>>(),
        )
    };
    let [large, half, tenth] = side_by_side(5, [&game(1000), &game(500), &game(100)]);
    report(
        "1,000 players with 1,000 words each",
        large,
        "500 players",
        half,
    );
    report(
        "1,000 players with 1,000 words each",
        large,
        "100 players",
        tenth,
    );
}

pub fn generating() {
    const INPUTS: usize = 50_000;
    for puzzle in [Puzzle::Boggle, Puzzle::Scrabble] {
        let pair = |index| tilejudge::internals::games::generated_pair(puzzle, index);
        let inputs: Vec<_> = (0..INPUTS).map(|index| pair(index).0).collect();
        let generating = time(|| (0..INPUTS).for_each(|index| drop(black_box(pair(index)))));
        let solving = time(|| {
            inputs
                .iter()
                .for_each(|input| drop(black_box(puzzle.solve(input.as_bytes()))))
        });
        let rate = INPUTS as f64 / generating.as_secs_f64();
        report(
            &format!("{puzzle}, generated and solved at {rate:.0} a second"),
            generating,
            "parsed and solved",
            solving,
        );
    }
}
