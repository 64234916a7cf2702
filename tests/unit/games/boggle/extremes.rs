//! The ends of every fair range, alone and together. The generator and the shipped cases must reach
//! each.

use tilejudge::internals::games::boggle::bounds::{MAX_LINE, MAX_NAME, MAX_PLAYERS, MIN_PLAYERS};
use tilejudge::internals::games::boggle::{DICE, Fate, MIN_WORD, Player, SolvedGame};

/// Each extreme by name, and whether this game reaches it.
pub fn reached(solved: &SolvedGame) -> Vec<(&'static str, bool)> {
    let SolvedGame {
        game,
        tallies,
        winner,
    } = solved;
    let player = |test: &dyn Fn(&Player) -> bool| game.players.iter().any(test);
    let word = |test: &dyn Fn(&str, Fate) -> bool| {
        game.words()
            .zip(tallies.iter().flat_map(|tally| &tally.fates))
            .any(|(word, &fate)| test(word, fate))
    };
    let scoring = |test: &dyn Fn(&str) -> bool| word(&|word, fate| fate.points() > 0 && test(word));
    let scorers = tallies.iter().filter(|tally| tally.score > 0).count();
    let (full_table, full_line) = (
        game.players.len() == MAX_PLAYERS,
        player(&|p| p.line_length() == MAX_LINE),
    );
    let letters = game
        .board
        .iter()
        .collect::<rustc_hash::FxHashSet<_>>()
        .len();
    let by_all = |word: &str| {
        game.players
            .iter()
            .all(|player| player.words.iter().any(|other| other == word))
    };
    let two = |test: &dyn Fn(&Player, &Player) -> bool| {
        player(&|one| player(&|other| one.name != other.name && test(one, other)))
    };
    let join_alike = |one: &Player, other: &Player| {
        let start = other.name.strip_prefix(&*one.name);
        let rests = one
            .words
            .iter()
            .filter_map(|word| word.strip_prefix(start?));
        rests
            .into_iter()
            .any(|rest| other.words.iter().any(|word| word == rest))
    };
    vec![
        (
            "two-notepads-alike",
            two(&|one, other| one.words == other.words),
        ),
        ("name-and-word-join-alike", two(&join_alike)),
        (
            "twenty-full-notepads",
            full_table && !player(&|p| p.line_length() < MAX_LINE - DICE),
        ),
        ("two-players", game.players.len() == MIN_PLAYERS),
        ("twenty-players", full_table),
        ("one-letter-name", player(&|p| p.name.len() == 1)),
        ("twenty-letter-name", player(&|p| p.name.len() == MAX_NAME)),
        ("one-word-notepad", player(&|p| p.words.len() == 1)),
        ("longest-notepad", full_line),
        ("most-words-on-a-notepad", player(&|p| p.words.len() >= 490)),
        ("three-letter-word", scoring(&|word| word.len() == MIN_WORD)),
        ("sixteen-letter-word", scoring(&|word| word.len() == DICE)),
        (
            "sixteen-letters-not-on-board",
            word(&|word, fate| word.len() == DICE && fate == Fate::NotOnBoard),
        ),
        ("letter-a-scores", scoring(&|word| word.contains('A'))),
        ("letter-z-scores", scoring(&|word| word.contains('Z'))),
        ("q-in-a-word", word(&|word, _| word.contains('Q'))),
        ("all-dice-alike", letters == 1),
        ("all-dice-different", letters == DICE),
        ("first-player-wins", *winner == 0),
        ("last-player-wins", *winner == game.players.len() - 1),
        ("winner-has-one-point", tallies[*winner].score == 1),
        (
            "winner-has-a-thousand-points",
            tallies[*winner].score >= 1000,
        ),
        (
            "win-by-one-point",
            tallies
                .iter()
                .any(|tally| tally.score + 1 == tallies[*winner].score),
        ),
        ("one-player-scores", scorers == 1),
        ("every-player-scores", scorers == game.players.len()),
        (
            "word-shared-by-all",
            game.players.len() > 2 && word(&|word, fate| fate == Fate::Shared && by_all(word)),
        ),
        (
            "twenty-players-and-last-wins",
            full_table && *winner == MAX_PLAYERS - 1,
        ),
        (
            "twenty-players-and-longest-notepad",
            full_table && full_line,
        ),
        (
            "twenty-players-and-sixteen-letter-word",
            full_table && scoring(&|word| word.len() == DICE),
        ),
        (
            "longest-name-and-longest-notepad",
            player(&|p| p.name.len() == MAX_NAME && p.line_length() == MAX_LINE),
        ),
        ("two-thousand-words", game.words().count() >= 2000),
    ]
}
