//! A second, plain solver with switchable mistakes. With none, it agrees with the reference.

use super::catalogue::*;
use super::naive_search::NaiveSearch;
use super::{Game, SolvedGame};
use crate::base::text::push_line;
use crate::games::switches::Switches;
use crate::search::{Predict, Prediction, Variant};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

impl Predict for SolvedGame {
    fn predict(&self, variants: &[Variant]) -> Prediction {
        Switches::predict(variants, |switches| solve(&self.game, switches))
    }
}

struct Notepad<'a> {
    name: &'a str,
    words: Vec<&'a str>,
}

/// One player's part of the output.
struct Sheet<'a> {
    name: String,
    score: i64,
    /// Each listed word, with its points.
    words: Vec<(&'a str, i64)>,
}

/// What a program with these mistakes prints, or `None` if it crashes.
fn solve(game: &Game, switches: &Switches<'_>) -> Option<String> {
    let notepads = read(game, switches);
    let mut writers: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
    for (player, notepad) in notepads.iter().enumerate() {
        for word in &notepad.words {
            let writers = writers.entry(word).or_default();
            if writers.last() != Some(&player) {
                writers.push(player);
            }
        }
    }

    let mut search = NaiveSearch::new(&game.board, switches);
    let (mut sheets, mut score) = (Vec::new(), 0);
    for (player, notepad) in notepads.iter().enumerate() {
        if !switches.has(SCORE_CARRIES_OVER) {
            score = 0;
        }
        let mut words = Vec::new();
        for (at, &word) in notepad.words.iter().enumerate() {
            if is_repeat(&notepad.words, at, switches) {
                continue;
            }
            let is_shared = is_shared(&notepads, &writers[word], player, word, switches);
            let counts = !is_shared && search.finds(word)?;
            let points = if counts { points(word, switches) } else { 0 };
            score = switches.wrap(SCORE_OVERFLOWS, score + points);
            if points > 0 || switches.has(ZERO_WORDS_LISTED) {
                words.push((word, points));
            }
        }
        let name = match switches.form(NAME_CASE_CHANGED) {
            Some(NameCase::Upper) => notepad.name.to_uppercase(),
            Some(NameCase::Capitalised) => {
                let (first, rest) = notepad.name.split_at(notepad.name.ceil_char_boundary(1));
                first.to_ascii_uppercase() + &rest.to_lowercase()
            }
            None => notepad.name.to_owned(),
        };
        sheets.push(Sheet { name, score, words });
    }
    print(sheets, switches)
}

fn cut(text: &str, length: usize) -> &str {
    &text[..text.floor_char_boundary(length)]
}

fn read<'a>(game: &'a Game, switches: &Switches<'_>) -> Vec<Notepad<'a>> {
    let mut count = switches.fit(PLAYERS_LOST, game.players.len());
    while count > 9 && switches.has(COUNT_IS_ONE_DIGIT) {
        count /= 10;
    }
    let mut words_left = switches.fit(ALL_WORDS_LOST, game.words().count() + count);
    let mut notepads = Vec::new();
    for player in &game.players[..count] {
        let line = switches.fit(LINE_CUT, player.line_length());
        let mut room = line.saturating_sub(player.name.len() + " writes:".len());
        let mut words = Vec::new();
        for word in &player.words {
            let kept = cut(word, room.saturating_sub(1));
            room = room.saturating_sub(word.len() + 1);
            words.push(cut(kept, switches.fit(WORD_CUT, kept.len())));
        }
        words.retain(|word| !word.is_empty());
        if switches.has(FIRST_WORD_SKIPPED) && !words.is_empty() {
            words.remove(0);
        }
        if switches.has(LAST_WORD_SKIPPED) {
            words.pop();
        }
        if switches.has(NAME_IS_A_WORD) {
            words.insert(0, &player.name);
        }
        words.truncate(switches.fit(WORDS_LOST, words.len()).min(words_left));
        words_left -= words.len();
        let name = cut(&player.name, switches.fit(NAME_CUT, player.name.len()));
        notepads.push(Notepad { name, words });
    }
    notepads
}

fn is_repeat(words: &[&str], at: usize, switches: &Switches<'_>) -> bool {
    let (earlier, word, later) = (&words[..at], words[at], &words[at + 1..]);
    if switches.has(REPEATS_COUNT) {
        false
    } else if switches.has(REPEAT_CANCELS) {
        earlier.contains(&word) || later.contains(&word)
    } else if switches.has(LAST_REPEAT_KEPT) {
        later.contains(&word)
    } else if switches.has(ADJACENT_REPEATS_ONLY) {
        earlier.last() == Some(&word)
    } else if switches.has(REPEAT_BY_SUBSTRING) {
        earlier.iter().any(|other| other.contains(word))
    } else {
        earlier.contains(&word)
    }
}

fn is_shared(
    notepads: &[Notepad<'_>],
    writers: &[usize],
    player: usize,
    word: &str,
    switches: &Switches<'_>,
) -> bool {
    let is_last = writers.last() == Some(&player);
    if switches.has(SHARED_COUNTS) {
        false
    } else if switches.has(FIRST_WRITER_KEEPS) {
        writers[0] != player
    } else if switches.has(LAST_WRITER_KEEPS) {
        !is_last
    } else if let Some(form) = switches.form(SHARED_IN_PAIRS) {
        match form {
            Pairs::OnlyTwoWritersCancel => writers.len() == 2,
            Pairs::StruckTwoAtATime => writers.len().is_multiple_of(2) || !is_last,
        }
    } else if switches.has(SHARED_BY_ALL_ONLY) {
        writers.len() == notepads.len()
    } else if switches.has(NEIGHBOURS_ONLY) {
        writers.iter().any(|other| other.abs_diff(player) == 1)
    } else if switches.has(SHARED_BY_SUBSTRING) {
        let mut others = notepads[..player].iter().chain(&notepads[player + 1..]);
        others.any(|notepad| notepad.words.iter().any(|other| other.contains(word)))
    } else {
        writers.len() > 1
    }
}

fn points(word: &str, switches: &Switches<'_>) -> i64 {
    let length = word.chars().count();
    match switches.form(WRONG_POINTS) {
        _ if switches.fit(POINTS_TABLE_ENDS, length) < length => 0,
        _ if length == 3 && switches.has(THREE_LETTERS_IGNORED) => 0,
        Some((entry, points)) if entry == length.min(8) => points,
        _ => [0, 0, 0, 1, 1, 2, 3, 5, 11][length.min(8)],
    }
}

fn winner<'a>(sheets: &'a [Sheet<'_>], switches: &Switches<'_>) -> Option<&'a str> {
    let mut best = sheets.first()?;
    let contenders = &sheets[..sheets.len() - usize::from(switches.has(LAST_CANNOT_WIN))];
    let merit = |sheet: &Sheet<'_>| match switches.has(MOST_WORDS_WIN) {
        true => sheet.words.len() as i64,
        false => sheet.score,
    };
    for (previous, sheet) in contenders.iter().zip(contenders.iter().skip(1)) {
        let leads = match switches.form(BEST_NOT_UPDATED) {
            _ if switches.has(MOST_WORDS_WIN) => merit(sheet) > merit(best),
            _ if switches.has(SCORES_COMPARED_AS_TEXT) => {
                sheet.score.to_string() > best.score.to_string()
            }
            Some(ComparedWith::Zero) => sheet.score > 0,
            Some(ComparedWith::PreviousPlayer) => sheet.score > previous.score,
            None => sheet.score > best.score,
        };
        if leads {
            best = sheet;
        }
    }
    // No legal game has a tie, so a program may name the first or the last, by seat or by name.
    let tied = (contenders.iter()).filter(|sheet| merit(sheet) == merit(best));
    let tied: Vec<&str> = tied.map(|sheet| sheet.name.as_str()).collect();
    match tied[..] {
        [first, .., last] if !switches.has(BEST_NOT_UPDATED) => {
            Some(switches.either(&[first, last, tied.iter().min()?, tied.iter().max()?]))
        }
        _ => Some(&best.name),
    }
}

fn print(mut sheets: Vec<Sheet<'_>>, switches: &Switches<'_>) -> Option<String> {
    let gap = |heading| match switches.form(BLANK_LINES_MISSING) {
        Some(missing) if missing == heading || missing == Before::BothHeadings => "",
        _ => "\n",
    };
    let mut text = format!("{} is the winner!\n", winner(&sheets, switches)?);
    if switches.has(PLAYERS_BY_SCORE) {
        sheets.sort_by_key(|sheet| Reverse(sheet.score));
    } else if switches.has(PLAYERS_BY_NAME) {
        sheets.sort_by(|left, right| left.name.cmp(&right.name));
    }

    text.extend([gap(Before::Scores), "===Each Player's Score===\n"]);
    for Sheet { name, score, .. } in &sheets {
        if *score != 0 || !switches.has(ZERO_SCORER_HIDDEN) {
            push_line!(text, "{name} {score}");
        }
    }

    text += gap(Before::Words);
    text += "===Each Scoring Player's Scoring Words===\n";
    sheets.retain(|sheet| sheet.score > 0 || switches.has(ZERO_SCORER_LISTED));
    for Sheet { name, words, .. } in &mut sheets {
        match switches.form(WORDS_SORTED) {
            Some(WordOrder::Alphabetical) => words.sort_by_key(|&(word, _)| word),
            Some(WordOrder::FewestPointsFirst) => words.sort_by_key(|&(_, points)| points),
            Some(WordOrder::MostPointsFirst) => words.sort_by_key(|&(_, points)| Reverse(points)),
            None => {}
        }
        push_line!(text, "{name}");
        for (word, points) in words {
            match switches.has(WORD_BEFORE_POINTS) {
                true => push_line!(text, "{word} {points}"),
                false => push_line!(text, "{points} {word}"),
            }
        }
    }
    Some(text)
}
