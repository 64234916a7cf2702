//! A game and its result as the statement prints them.

use super::{Fate, Game, Player, SIDE, SolvedGame};
use crate::base::text::push_line;

/// What follows the winner's name.
pub const WINNER: &str = " is the winner!";
pub const SCORES: &str = "===Each Player's Score===";
pub const WORDS: &str = "===Each Scoring Player's Scoring Words===";
/// What follows a player's name in the input.
pub const WRITES: &str = " writes:";

impl Player {
    /// The length of this player's input line.
    pub fn line_length(&self) -> usize {
        self.name.len() + WRITES.len() + self.words.iter().map(|word| word.len() + 1).sum::<usize>()
    }
}

pub fn input(game: &Game) -> String {
    let mut text = String::with_capacity(512);
    for (die, &letter) in game.board.iter().enumerate() {
        text.extend([letter, if die % SIDE == SIDE - 1 { '\n' } else { ' ' }]);
    }
    push_line!(text, "{}", game.players.len());
    for player in &game.players {
        text.extend([&player.name, WRITES]);
        text.extend(player.words.iter().flat_map(|word| [" ", word]));
        text.push('\n');
    }
    text
}

pub fn output(solved: &SolvedGame) -> String {
    let mut digits = itoa::Buffer::new();
    let mut text = String::with_capacity(1024);
    text.extend([solved.winner_name(), WINNER, "\n\n", SCORES, "\n"]);
    for (player, tally) in solved.results() {
        text.extend([&player.name, " ", digits.format(tally.score), "\n"]);
    }
    text.extend(["\n", WORDS, "\n"]);
    for (player, tally) in solved.results().filter(|(_, tally)| tally.score > 0) {
        text.extend([&player.name, "\n"]);
        for (word, fate) in player.words.iter().zip(&tally.fates) {
            if let Fate::Scores(points) = *fate {
                text.extend([digits.format(points), " ", word, "\n"]);
            }
        }
    }
    text
}
