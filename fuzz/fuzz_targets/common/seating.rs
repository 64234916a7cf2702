//! What holds of every Boggle game, for `boggle_games` and `large_games`.

use tilejudge::internals::base::random::Choices;
use tilejudge::internals::games::boggle::solve::solve;
use tilejudge::internals::games::boggle::{SolvedGame, turned};

/// Reseating the players and turning the board change no word's fate, no score and no winner.
pub fn assert_is_irrelevant(solved: &SolvedGame, choices: &mut Choices<'_>) {
    let mut game = solved.game.clone();
    choices.shuffle(&mut game.players);
    game.board = turned(&game.board);
    let moved = solve(game).expect("there is still one winner");

    let (before, after) = (&solved.game.players, &moved.game.players);
    for (player, tally) in before.iter().zip(&solved.tallies) {
        let seat = after.iter().position(|other| other.name == player.name);
        assert_eq!(&moved.tallies[seat.expect("nobody leaves")], tally);
    }
    assert_eq!(after[moved.winner].name, before[solved.winner].name);
}
