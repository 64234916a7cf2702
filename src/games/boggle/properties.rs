//! The Boggle invariants that need its private types.

use super::parse::load;
use super::search::Searcher;
use super::solve::solve;
use super::variations::{mirrored, turned};
use super::{Board, DICE, SIDE};
use crate::base::random::Choices;
use std::sync::LazyLock;

/// A hill climb over boards and words reaches 14,000; plain backtracking takes millions.
pub const MAX_STEPS: u32 = 30_000;
/// A word on which plain backtracking takes more steps is a costly one.
const MAX_CHEAP_STEPS: u32 = 300;

/// The dice that touch each die.
static NEIGHBOURS: LazyLock<[Vec<usize>; DICE]> = LazyLock::new(|| {
    std::array::from_fn(|die| (0..DICE).filter(|&other| touch(die, other)).collect())
});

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
    let all: Vec<_> = (0..DICE).collect();
    let mut states = vec![(&all, 0_usize)];
    // For each set of used dice, the last dice that it has been reached with.
    let mut seen = vec![0_u16; 1 << DICE];
    for &letter in word {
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

/// Plain backtracking, which gives `None` once it has entered `steps_left` dice.
fn depth_first(
    board: &Board,
    word: &[char],
    free: &mut [bool; DICE],
    next: &[usize],
    steps_left: &mut u32,
) -> Option<bool> {
    let Some((&letter, rest)) = word.split_first() else {
        return Some(true);
    };
    for &die in next {
        if board[die] == letter && free[die] {
            *steps_left = steps_left.checked_sub(1)?;
            free[die] = false;
            if depth_first(board, rest, free, &NEIGHBOURS[die], steps_left)? {
                return Some(true);
            }
            free[die] = true;
        }
    }
    Some(false)
}

/// A word to search a board for.
pub struct Query {
    board: Board,
    word: Vec<char>,
}

impl Query {
    /// Few letters, mostly the first, make the worst cases.
    pub fn new(choices: &mut Choices<'_>) -> Self {
        let variety = choices.between(2, 6);
        let odd_one_in = choices.pick(&[2, 2, 2, 2, 2, 2, 3, 6]);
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
        Self { board, word }
    }

    /// Checks the search if plain backtracking soon has the answer. The pruning and the memo are on
    /// from the first step, as so easy a word would not reach them.
    pub fn check_if_cheap(&self) {
        let (mut free, mut steps_left) = ([true; DICE], MAX_CHEAP_STEPS);
        let all: [usize; DICE] = std::array::from_fn(|die| die);
        if let Some(exists) = depth_first(&self.board, &self.word, &mut free, &all, &mut steps_left)
        {
            self.check(&self.board, exists, Some(0));
            self.check(&turned(&self.board), exists, None);
        }
    }

    /// Checks the search as the solver uses it.
    pub fn check_at_any_cost(&self) {
        let exists = breadth_first(&self.board, &self.word);
        for board in [self.board, turned(&self.board), mirrored(&self.board)] {
            self.check(&board, exists, None);
        }
    }

    fn check(&self, board: &Board, exists: bool, memo_after: Option<u32>) {
        let text: String = self.word.iter().collect();
        let mut searcher = Searcher::new(board);
        searcher.memo_after = memo_after.unwrap_or(searcher.memo_after);
        let path = searcher.trace(&text);
        assert_eq!(path.is_some(), exists, "{text} on {board:?}");
        if let Some(path) = path {
            let dice = || path.iter().map(|&die| usize::from(die));
            let letters = dice().map(|die| board[die]);
            assert!(letters.eq(text.chars()), "the path spells the word");
            let mut steps = dice().zip(dice().skip(1));
            assert!(
                steps.all(|(from, to)| touch(from, to)),
                "each die touches the last"
            );
            let used = dice().fold(0_u32, |used, die| used | 1 << die);
            assert_eq!(
                used.count_ones() as usize,
                path.len(),
                "no die is used twice"
            );
        }
        let steps = searcher.steps;
        assert!(steps <= MAX_STEPS, "{steps} steps for {text} on {board:?}");
    }
}

impl std::fmt::Display for Query {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        for row in self.board.chunks(SIDE) {
            let letters: Vec<_> = row.iter().map(char::to_string).collect();
            writeln!(f, "{}", letters.join(" "))?;
        }
        writeln!(f, "{}", String::from_iter(&self.word))
    }
}
