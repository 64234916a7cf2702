//! The ways in which an output can be wrong, and which of them one shows.

use super::catalogue::rule::*;
use super::claims::{Claims, Listed};
use super::render::WRITES;
use super::{Fate, Player, SolvedGame};
use crate::search::{Blame, Reading, Symptom};
use rustc_hash::FxHashMap;

pub static CUT_SHORT: Symptom = Symptom {
    summary: "names or words are cut short",
    verb: "cuts the name or a word short for",
    noun: "player",
    blame: Blame::Always(WHOLE_INPUT),
    follows: &[],
};
pub static PLAYER_MISSING: Symptom = Symptom {
    summary: "players are missing from the scores",
    verb: "leaves out",
    noun: "player",
    blame: Blame::Usually(LISTING),
    follows: &[WHOLE_INPUT],
};
pub static WORD_MISSING: Symptom = Symptom {
    summary: "words that should score do not",
    verb: "leaves out",
    noun: "scoring word",
    blame: Blame::Usually(PATH),
    follows: &[WHOLE_INPUT],
};
pub static WORD_INVENTED: Symptom = Symptom {
    summary: "words score that their player did not write",
    verb: "counts an unwritten word for",
    noun: "player",
    blame: Blame::Always(WHOLE_INPUT),
    follows: &[POINTS],
};
/// Of a word that is not on the board.
pub static FALSE_WORD_SCORES: Symptom = Symptom {
    summary: "words score that cannot be traced on the board",
    verb: "counts",
    noun: "untraceable word",
    blame: Blame::Otherwise(PATH),
    follows: &[WHOLE_INPUT],
};
/// Of a later copy of a word that scores.
pub static REPEAT_SCORES: Symptom = Symptom {
    summary: "a repeated word scores again",
    verb: "counts",
    noun: "repeat",
    blame: Blame::Always(REPEAT),
    follows: &[],
};
pub static SHARED_SCORES: Symptom = Symptom {
    summary: "words score that another player wrote too",
    verb: "counts",
    noun: "shared word",
    blame: Blame::Always(SHARED),
    follows: &[WHOLE_INPUT],
};
pub static WRONG_POINTS: Symptom = Symptom {
    summary: "words get the wrong points",
    verb: "gives the wrong points to",
    noun: "scoring word",
    blame: Blame::Always(POINTS),
    follows: &[],
};
pub static WRONG_SUM: Symptom = Symptom {
    summary: "a player's score is not the sum of the listed words",
    verb: "gets the sum wrong for",
    noun: "player",
    blame: Blame::Otherwise(POINTS),
    follows: &[WHOLE_INPUT, POINTS],
};
pub static WRONG_WINNER: Symptom = Symptom {
    summary: "the winner is not the player with the highest score",
    verb: "names the wrong winner on",
    noun: "input",
    blame: Blame::Always(WINNER),
    follows: &[WHOLE_INPUT],
};
pub static WRONG_LIST: Symptom = Symptom {
    summary: "a player's score is right, but the word list has too much or too little",
    verb: "gets the word list wrong for",
    noun: "player",
    blame: Blame::Otherwise(LISTING),
    follows: &[WHOLE_INPUT, POINTS],
};
/// Of a player with several scoring words.
pub static WORDS_REORDERED: Symptom = Symptom {
    summary: "words are not listed in the order in which they were written",
    verb: "reorders the words of",
    noun: "player",
    blame: Blame::Otherwise(LISTING),
    follows: &[WHOLE_INPUT, REPEAT],
};
pub static PLAYERS_REORDERED: Symptom = Symptom {
    summary: "players are not listed in the order of the input",
    verb: "reorders the players on",
    noun: "input",
    blame: Blame::Always(LISTING),
    follows: &[WHOLE_INPUT],
};

/// The tables of words. A word's place in one is the number of its kind that were written before.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Scoring,
    /// A later copy of a word that scores.
    Repeat,
    Shared,
    False,
}

/// One word on a notepad.
#[derive(Clone, Copy, Default)]
pub struct Written<'a> {
    pub text: &'a str,
    pub kind: Kind,
    pub points: u64,
    pub seat: usize,
    /// Its place on the notepad, and in the table of its kind.
    pub at: usize,
    pub place: usize,
    /// How many words are written before it in the game, and how long its line is up to its end.
    pub earlier_words: usize,
    pub column: usize,
}

/// Every written word, but for the later copies of those that do not score.
pub fn written(solved: &SolvedGame) -> Vec<Written<'_>> {
    let mut all = Vec::new();
    let (mut counts, mut earlier_words) = ([0; 4], 0);
    for (seat, (player, tally)) in solved.results().enumerate() {
        let mut first_fates = FxHashMap::default();
        let mut column = player.name.len() + WRITES.len();
        for (at, (text, &fate)) in player.words.iter().zip(&tally.fates).enumerate() {
            column += text.len() + 1;
            let kind = match (fate, *first_fates.entry(text).or_insert(fate)) {
                (Fate::Scores(_), _) => Kind::Scoring,
                (Fate::Repeat, Fate::Scores(_)) => Kind::Repeat,
                (Fate::Repeat, _) => continue,
                (Fate::Shared, _) => Kind::Shared,
                (Fate::TooShort | Fate::NotOnBoard, _) => Kind::False,
            };
            all.push(Written {
                text,
                kind,
                points: fate.points(),
                seat,
                at,
                place: counts[kind as usize],
                earlier_words: earlier_words + at,
                column,
            });
            counts[kind as usize] += 1;
        }
        earlier_words += player.words.len();
    }
    all
}

/// Those of the `written` words that are one player's.
pub fn notepad<'a>(written: &'a [Written<'a>], seat: usize) -> &'a [Written<'a>] {
    let start_of = |seat| written.partition_point(|word| word.seat < seat);
    &written[start_of(seat)..start_of(seat + 1)]
}

/// What is wrong with an output.
pub fn read(solved: &SolvedGame, output: &str) -> Reading {
    let mut reading = Reading::default();
    let Some(claims) = Claims::read(output) else {
        reading.has_foreign_text = true;
        return reading;
    };
    let (game, players) = (&solved.game, &solved.game.players);
    let in_scores: Vec<_> = claims.scores.iter().map(|line| line.0).collect();
    let in_words: Vec<_> = claims.words.iter().map(|line| line.0).collect();
    let starts = |name: &str, start: &str| !start.is_empty() && name.starts_with(start);
    let is_foreign = |name: &&str| !players.iter().any(|player| starts(&player.name, name));
    let mut names = in_scores.iter().chain(&in_words);
    reading.has_foreign_text = claims.winner().is_none() || names.any(is_foreign);

    let written = written(solved);
    for (seat, Player { name, .. }) in players.iter().enumerate() {
        let is_cut = |start: &&str| starts(name, start) && game.seat_of(start).is_none();
        match claims.score(name) {
            Some(_) => read_player(solved, &claims, seat, notepad(&written, seat), &mut reading),
            None if in_scores.iter().any(is_cut) => reading.add(&CUT_SHORT, seat),
            None => reading.add(&PLAYER_MISSING, seat),
        }
    }
    // A program is held to its own scores, whose faults have other symptoms.
    let number = |score: &str| score.parse::<i64>().ok();
    let best = claims.scores.iter().map(|line| number(line.1)).max();
    if let Some(winner) = claims.winner()
        && claims.scores.iter().all(|line| number(line.1).is_some())
        && winner != solved.winner_name()
        && best > Some(Some(0))
        && claims.score(winner).map(number) != best
    {
        reading.add(&WRONG_WINNER, 0);
    }
    let seats = |names: Vec<_>| names.into_iter().filter_map(|name| game.seat_of(name));
    if !seats(in_scores).is_sorted_by(|a, b| a < b) || !seats(in_words).is_sorted_by(|a, b| a < b) {
        reading.add(&PLAYERS_REORDERED, 0);
    }
    reading
}

fn read_player(
    solved: &SolvedGame,
    claims: &Claims<'_>,
    seat: usize,
    notepad: &[Written<'_>],
    reading: &mut Reading,
) {
    let name = solved.game.players[seat].name.as_str();
    let listed: Vec<_> = claims.words_of(name).collect();
    let score = claims.score(name).and_then(|text| text.parse::<i64>().ok());
    let mut points = listed.iter().map(|line| line.points.parse::<i64>().ok());
    let sum = points.try_fold(0, |sum, points| points?.checked_add(sum));
    let is_right = score == i64::try_from(solved.tallies[seat].score).ok();

    // A score that is no number is not over 0, so the player's words go unlisted.
    if score.is_none() && listed.is_empty() {
        return reading.add(&WRONG_SUM, seat);
    }

    let Matched { faults, order } = match_words(notepad, &listed, seat);
    if is_right && score != sum {
        let mispriced = |fault: &&(&Symptom, usize)| std::ptr::eq(fault.0, &WRONG_POINTS);
        match faults.iter().find(mispriced) {
            Some(&(symptom, place)) => reading.add(symptom, place),
            None => reading.add(&WRONG_LIST, seat),
        }
        return;
    }
    let has_zero = listed.iter().any(|line| line.points == "0");
    if faults.is_empty() && (has_zero || (claims.lists(name) && listed.is_empty())) {
        reading.add(&WRONG_LIST, seat);
    }
    if score != sum {
        reading.add(&WRONG_SUM, seat);
    }
    if !order.is_sorted() {
        reading.add(&WORDS_REORDERED, seat);
    }
    for (symptom, place) in faults {
        reading.add(symptom, place);
    }
}

/// A player's listed words, held against the notepad.
struct Matched {
    faults: Vec<(&'static Symptom, usize)>,
    /// Where each scoring word that is listed stands on the notepad.
    order: Vec<usize>,
}

fn match_words(notepad: &[Written<'_>], listed: &[Listed<'_>], seat: usize) -> Matched {
    // The copies of each word that no line has taken yet, with the first one last.
    let mut copies: FxHashMap<&str, Vec<Written<'_>>> = FxHashMap::default();
    for word in notepad.iter().rev() {
        copies.entry(word.text).or_default().push(*word);
    }
    let (mut faults, mut order) = (Vec::new(), Vec::new());
    for line in listed {
        let Some(left) = copies.get_mut(line.word) else {
            let is_cut = notepad.iter().any(|word| word.text.starts_with(line.word));
            faults.push((if is_cut { &CUT_SHORT } else { &WORD_INVENTED }, seat));
            continue;
        };
        let Some(word) = left.pop() else { continue };
        let symptom = match word.kind {
            Kind::Scoring => {
                order.push(word.at);
                Some(&WRONG_POINTS).filter(|_| line.points != word.points.to_string())
            }
            _ if line.points == "0" => None,
            Kind::Repeat => Some(&REPEAT_SCORES),
            Kind::Shared => Some(&SHARED_SCORES),
            Kind::False => Some(&FALSE_WORD_SCORES),
        };
        faults.extend(symptom.map(|symptom| (symptom, word.place)));
    }
    for word in copies.values().flatten() {
        if word.kind == Kind::Scoring {
            faults.push((&WORD_MISSING, word.place));
        }
    }
    Matched { faults, order }
}
