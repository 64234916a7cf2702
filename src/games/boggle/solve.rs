//! The reference solver.

use super::search::Searcher;
use super::{Fate, Game, MIN_WORD, SolvedGame, Tally};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

/// Two or more players share first place.
#[derive(Debug)]
pub struct Tie {
    pub game: Box<Game>,
    pub tallies: Vec<Tally>,
    pub leaders: Vec<usize>,
}

impl Fate {
    /// What the word adds to its player's score.
    pub fn points(self) -> u64 {
        match self {
            Self::Scores(points) => points.into(),
            _ => 0,
        }
    }
}

/// Scores a game. One without a single winner has no answer.
pub fn solve(game: Game) -> Result<SolvedGame, Tie> {
    let tallies = tally(&game);
    let leaders = (0..tallies.len()).max_set_by_key(|&player| tallies[player].score);
    match leaders[..] {
        [winner] => Ok(SolvedGame {
            game,
            tallies,
            winner,
        }),
        _ => Err(Tie {
            game: Box::new(game),
            tallies,
            leaders,
        }),
    }
}

fn tally(game: &Game) -> Vec<Tally> {
    // Only words that score are looked up across players. A table of all words would outgrow the
    // CPU's cache in a large game.
    let mut first_scored = FxHashMap::default();
    let mut own_words = FxHashSet::default();
    let mut searcher = Searcher::new(&game.board);
    let mut tallies: Vec<Tally> = Vec::with_capacity(game.players.len());
    for (player, notepad) in game.players.iter().enumerate() {
        own_words.clear();
        own_words.reserve(notepad.words.len());
        let mut fates = Vec::with_capacity(notepad.words.len());
        for (at, word) in notepad.words.iter().enumerate() {
            let mut fate = match own_words.insert(word.as_str()) {
                true => fate_alone(&mut searcher, word),
                false => Fate::Repeat,
            };
            if let Fate::Scores(_) = fate {
                let (first, place) = *first_scored.entry(word.as_str()).or_insert((player, at));
                if first != player {
                    tallies[first].fates[place] = Fate::Shared;
                    fate = Fate::Shared;
                }
            }
            fates.push(fate);
        }
        tallies.push(Tally { fates, score: 0 });
    }
    for tally in &mut tallies {
        tally.score = tally.fates.iter().map(|fate| fate.points()).sum();
    }
    tallies
}

fn fate_alone(searcher: &mut Searcher, word: &str) -> Fate {
    let length = searcher.trace(word).map(<[u8]>::len);
    match length {
        None if word.chars().count() >= MIN_WORD => Fate::NotOnBoard,
        None | Some(..MIN_WORD) => Fate::TooShort,
        Some(3 | 4) => Fate::Scores(1),
        Some(5) => Fate::Scores(2),
        Some(6) => Fate::Scores(3),
        Some(7) => Fate::Scores(5),
        Some(_) => Fate::Scores(11),
    }
}
