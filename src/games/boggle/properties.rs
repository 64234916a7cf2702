//! The Boggle invariants that need its private types.

use super::parse::load;
use super::search::Searcher;
use super::solve::solve;
use super::variations::{mirrored, turned};
use super::{Board, DICE, SIDE};
use crate::random::Choices;
use rustc_hash::FxHashSet;

/// A hill climb over boards and words reaches 14,000; plain backtracking takes millions.
pub const MAX_STEPS: u32 = 30_000;

/// The game holds exactly the letters and names of the text.
pub fn reads_what_is_written(text: &str) {
    let game = load(text).expect("the caller has loaded it").game;
    let mut lines = text.lines().filter(|line| !line.trim().is_empty());
    let letters = |text: &str| {
        text.chars()
            .filter(|c| c.is_alphabetic())
            .flat_map(char::to_uppercase)
            .collect::<String>()
    };
    assert_eq!(
        letters(&game.board.iter().collect::<String>()),
        letters(&lines.by_ref().take(SIDE).collect::<String>())
    );
    assert_eq!(
        lines.next().map(|count| count.trim().parse()),
        Some(Ok(game.players.len()))
    );
    let notepads: Vec<_> = lines
        .map(|line| {
            line.trim()
                .split_once(char::is_whitespace)
                .expect("it has two words")
        })
        .collect();
    assert_eq!(notepads.len(), game.players.len());
    for (player, (name, rest)) in game.players.iter().zip(notepads) {
        let words = rest
            .split_once(':')
            .expect("it has `writes:`")
            .1
            .replace(',', " ");
        assert_eq!(player.name, name);
        assert!(
            player
                .words
                .iter()
                .map(|word| letters(word))
                .eq(words.split_whitespace().map(letters))
        );
    }
}

/// Asserts that reseating the players and turning the board change no one's score.
pub fn seating_is_irrelevant(input: &str, choices: &mut Choices<'_>) {
    let solved = load(input).expect("the caller has loaded it");
    let mut game = solved.game.clone();
    choices.shuffle(&mut game.players);
    game.board = turned(&game.board);
    let moved = solve(game).expect("the winner stays");
    for (player, tally) in solved.game.players.iter().zip(&solved.tallies) {
        let seat = moved
            .game
            .players
            .iter()
            .position(|other| other.name == player.name)
            .expect("nobody leaves");
        assert_eq!(
            (&moved.tallies[seat].fates, moved.tallies[seat].score),
            (&tally.fates, tally.score)
        );
    }
    assert_eq!(
        moved.game.players[moved.winner].name,
        solved.game.players[solved.winner].name
    );
}

fn touch(one: usize, other: usize) -> bool {
    (one / SIDE)
        .abs_diff(other / SIDE)
        .max((one % SIDE).abs_diff(other % SIDE))
        == 1
}

/// Keeps every reachable pair of last die and used dice, letter by letter, so it neither backtracks
/// nor prunes.
fn breadth_first(board: &Board, word: &[char]) -> bool {
    let mut states = FxHashSet::from_iter([(None, 0_u32)]);
    for &letter in word {
        let fits = |last: Option<usize>, used: u32, die: usize| {
            board[die] == letter && used >> die & 1 == 0 && last.is_none_or(|last| touch(last, die))
        };
        let next = |(last, used)| {
            (0..DICE)
                .filter(move |&die| fits(last, used, die))
                .map(move |die| (Some(die), used | 1 << die))
        };
        states = states.into_iter().flat_map(next).collect();
    }
    !states.is_empty()
}

/// Asserts that the reference's search agrees with the naive one.
pub fn path_search(choices: &mut Choices<'_>) {
    // Few letters, mostly the first, make the worst cases.
    let (variety, odd_one_in) = (
        choices.between(2, 6),
        choices.pick(&[2, 2, 2, 2, 2, 2, 3, 6]),
    );
    let letter = |choices: &mut Choices<'_>| {
        if choices.one_in(odd_one_in) || variety > 3 {
            ['B', 'É', 'C', 'D', 'Z', 'A'][choices.below(variety)]
        } else {
            'A'
        }
    };
    let board: Board = std::array::from_fn(|_| letter(choices));
    let mut word: Vec<char> = board.to_vec();
    choices.shuffle(&mut word);
    if choices.one_in(2) {
        word = (0..=DICE).map(|_| letter(choices)).collect();
    }
    word.truncate(choices.between(1, DICE + 1));
    let (exists, text) = (
        breadth_first(&board, &word),
        word.iter().collect::<String>(),
    );

    for board in [board, turned(&board), mirrored(&board)] {
        let mut searcher = Searcher::new(&board);
        let path: Option<Vec<usize>> = searcher
            .trace(&text)
            .map(|path| path.iter().map(|&die| die.into()).collect());
        assert_eq!(path.is_some(), exists, "{text} on {board:?}");
        assert!(
            searcher.steps <= MAX_STEPS,
            "{} steps for {text} on {board:?}",
            searcher.steps
        );
        if let Some(path) = path {
            assert!(
                path.iter().map(|&die| board[die]).eq(word.iter().copied()),
                "the path spells the word"
            );
            assert!(
                path.windows(2).all(|step| touch(step[0], step[1])),
                "each die touches the last"
            );
            assert_eq!(
                path.iter().collect::<FxHashSet<_>>().len(),
                path.len(),
                "no die is used twice"
            );
        }
    }
}
