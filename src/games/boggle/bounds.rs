//! The statement's constraints, and the narrower fair bounds.

use super::search::Searcher;
use super::{DICE, Game, MIN_WORD, Player, Word};
use crate::base::text::listed;
use crate::search::Measure;

pub const MIN_PLAYERS: usize = 2;
pub const MAX_PLAYERS: usize = 20;
pub const MAX_NAME: usize = 20;
/// CodinGame's starter code reads no longer line.
pub const MAX_LINE: usize = 2000;
/// The statement promises real words, on which plain backtracking is quick.
pub const MAX_PLAIN_COST: u32 = 200_000;

/// A warning for each way in which a game lies outside what programs expect.
pub fn unusual(game: &Game) -> Vec<String> {
    let mut warnings = Vec::new();
    let mut warn = |found: String, constraint: &str| {
        if !found.is_empty() {
            warnings.push(format!("{constraint} (found: {found})"));
        }
    };

    let dice =
        |test: fn(&char) -> bool| listed(game.board.into_iter().filter(test).map(String::from));
    warn(
        dice(|&die| die == 'Q'),
        "the statement allows no Q on the board; it counts as a plain letter",
    );
    let foreign = dice(|die| !die.is_ascii_uppercase());
    warn(foreign, "the statement has dice from A to Z");

    let players = |test: &dyn Fn(&Player) -> bool| {
        let found = game.players.iter().filter(|player| test(player));
        listed(found.map(|player| &player.name))
    };
    let alone = players(&|_| game.players.len() < MIN_PLAYERS);
    warn(alone, "the statement has at least 2 players");
    let idle = players(&|player| player.words.is_empty());
    warn(idle, "the statement has every player write a word");
    let odd = players(&|player| !player.name.bytes().all(|byte| byte.is_ascii_alphabetic()));
    warn(odd, "the statement has names of one plain word");

    let words = |test: fn(&str) -> bool| listed(game.words().filter(|word| test(word)));
    let short = words(|word| word.chars().count() < MIN_WORD);
    warn(short, "the statement has words of at least 3 letters");
    let long = words(|word| word.chars().count() > DICE);
    warn(long, "a word over 16 letters fits no board");
    let foreign = words(|word| !word.is_ascii());
    warn(foreign, "the statement has words from A to Z");
    warnings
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
    let spend = |left, word: &Word| Some(left - searcher.plain_cost(word, left)?);
    game.words().try_fold(MAX_PLAIN_COST, spend).is_some()
}

/// The sizes that a program's time may grow with.
pub fn measures(game: &Game) -> Vec<Measure> {
    let longest = game.words().map(|word| word.chars().count()).max();
    let alike = |face: &char| game.board.iter().filter(|&die| die == face).count();
    let most_alike = game.board.iter().map(alike).max().unwrap_or(0);
    Measure::all([
        ("the length of the longest word", longest.unwrap_or(0)),
        ("the number of words", game.words().count()),
        ("the number of players", game.players.len()),
        ("the number of dice with one letter", most_alike),
    ])
}
