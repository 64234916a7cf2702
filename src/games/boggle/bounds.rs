//! The statement's constraints, and the narrower fair bounds.

use super::search::Searcher;
use super::{DICE, Game, MIN_WORD, Player, SolvedGame, Word};
use crate::base::text::listed;
use crate::search::Measure;

/// The fewest players that a fair game has.
pub const MIN_PLAYERS: usize = 2;
/// The most players that a fair game has.
pub const MAX_PLAYERS: usize = 20;
/// The longest name that a fair game has.
pub const MAX_NAME: usize = 20;
/// CodinGame's starter code reads no longer line.
pub const MAX_LINE: usize = 2000;
/// The statement promises real words, on which plain backtracking is quick.
pub const MAX_PLAIN_COST: u32 = 200_000;

impl Game {
    /// Every word on every notepad.
    pub fn words(&self) -> impl Iterator<Item = &Word> {
        self.players.iter().flat_map(|player| &player.words)
    }
}

/// A warning for each way in which a game lies outside what programs expect.
pub fn unusual(game: &Game) -> Vec<String> {
    let players = |test: &dyn Fn(&Player) -> bool| {
        listed(
            game.players
                .iter()
                .filter(|player| test(player))
                .map(|player| &player.name),
        )
    };
    let words = |test: &dyn Fn(&str) -> bool| listed(game.words().filter(|word| test(word)));
    let dice =
        |test: fn(&char) -> bool| listed(game.board.iter().copied().filter(test).map(String::from));
    let outside = [
        (
            "the statement allows no Q on the board; it counts as a plain letter",
            dice(|&die| die == 'Q'),
        ),
        (
            "the statement has dice from A to Z",
            dice(|die| !die.is_ascii_uppercase()),
        ),
        (
            "the statement has at least 2 players",
            players(&|_| game.players.len() < MIN_PLAYERS),
        ),
        (
            "the statement has every player write a word",
            players(&|player| player.words.is_empty()),
        ),
        (
            "the statement has names of one plain word",
            players(&|player| !player.name.bytes().all(|byte| byte.is_ascii_alphabetic())),
        ),
        (
            "the statement has words of at least 3 letters",
            words(&|word| word.chars().count() < MIN_WORD),
        ),
        (
            "a word over 16 letters fits no board",
            words(&|word| word.chars().count() > DICE),
        ),
        (
            "the statement has words from A to Z",
            words(&|word| !word.is_ascii()),
        ),
    ];
    let broken = outside.into_iter().filter(|(_, found)| !found.is_empty());
    broken
        .map(|(constraint, found)| format!("{constraint} (found: {found})"))
        .collect()
}

/// Whether every right program can be expected to solve this game, and in time.
pub fn is_fair(game: &Game) -> bool {
    let fits = |player: &Player| {
        (1..=MAX_NAME).contains(&player.name.len()) && player.line_length() <= MAX_LINE
    };
    game.players.len() <= MAX_PLAYERS
        && game.players.iter().all(fits)
        && unusual(game).is_empty()
        && is_quick_to_search(game)
}

/// Whether a plain search finds all the words within `MAX_PLAIN_COST`.
fn is_quick_to_search(game: &Game) -> bool {
    let searcher = Searcher::new(&game.board);
    let mut left = MAX_PLAIN_COST;
    for word in game.words() {
        match searcher.plain_cost(word, left) {
            Some(cost) => left -= cost,
            None => return false,
        }
    }
    true
}

/// The sizes that a program's time may grow with.
pub fn measures(solved: &SolvedGame) -> Vec<Measure> {
    let game = &solved.game;
    let longest = game.words().map(|word| word.chars().count()).max();
    let alike = |face: &char| game.board.iter().filter(|&die| die == face).count();
    let most_alike = game.board.iter().map(alike).max();
    Measure::all([
        ("the length of the longest word", longest.unwrap_or(0)),
        ("the number of words", game.words().count()),
        ("the number of players", game.players.len()),
        (
            "the number of dice with one letter",
            most_alike.unwrap_or(0),
        ),
    ])
}
