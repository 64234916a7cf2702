//! A game and its result as the statement prints them.

use super::{Fate, Game, Player, SIDE, SolvedGame};
use crate::base::text::push_line;

/// What follows the winner's name.
pub const WINNER: &str = " is the winner!";
/// The heading of the scores.
pub const SCORES: &str = "===Each Player's Score===";
/// The heading of the scoring words.
pub const WORDS: &str = "===Each Scoring Player's Scoring Words===";
const WRITES: &str = " writes:";

impl Player {
    /// The length of this player's input line.
    pub fn line_length(&self) -> usize {
        self.name.len() + WRITES.len() + self.words.iter().map(|word| word.len() + 1).sum::<usize>()
    }
}

/// A game as the text that a program reads.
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

/// The text that a program must print.
pub fn output(solved: &SolvedGame) -> String {
    let results = || solved.game.players.iter().zip(&solved.tallies);
    let mut text = String::with_capacity(1024);
    text.extend([
        &solved.game.players[solved.winner].name,
        WINNER,
        "\n\n",
        SCORES,
        "\n",
    ]);
    for (player, tally) in results() {
        text.extend([
            &player.name,
            " ",
            itoa::Buffer::new().format(tally.score),
            "\n",
        ]);
    }
    text.extend(["\n", WORDS, "\n"]);
    for (player, tally) in results().filter(|(_, tally)| tally.score > 0) {
        text.extend([&player.name, "\n"]);
        for (word, fate) in player.words.iter().zip(&tally.fates) {
            if let Fate::Scores(points) = *fate {
                text.extend([itoa::Buffer::new().format(points), " ", word, "\n"]);
            }
        }
    }
    text
}
