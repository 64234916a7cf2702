//! A second, plain solver with switchable mistakes. With none, it agrees with the reference.

use super::Game;
use super::catalogue::*;
use super::forms::*;
use super::naive_search::NaiveSearch;
use crate::base::text::push_line;
use crate::games::switches::Switches;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

struct Notepad<'a> {
    name: &'a str,
    words: Vec<&'a str>,
}

/// One player's part of the output.
struct Sheet<'a> {
    name: String,
    score: i64,
    words: Vec<ListedWord<'a>>,
}

struct ListedWord<'a> {
    text: &'a str,
    points: i64,
}

/// What a program with these mistakes prints, or `None` if it crashes.
pub fn solve(game: &Game, switches: &Switches<'_>) -> Option<String> {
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
    let mut sheets: Vec<Sheet<'_>> = Vec::new();
    for (player, notepad) in notepads.iter().enumerate() {
        let mut words = Vec::new();
        for (at, &word) in notepad.words.iter().enumerate() {
            if is_repeat(&notepad.words, at, switches) {
                continue;
            }
            let counts = !is_shared(&notepads, &writers[word], player, word, switches)
                && search.finds(word)?;
            let points = if counts {
                points(word.chars().count(), switches)
            } else {
                0
            };
            if points > 0 || switches.has(ZERO_WORDS_LISTED) {
                words.push(ListedWord { text: word, points });
            }
        }
        let carried = sheets
            .last()
            .filter(|_| switches.has(SCORE_CARRIES_OVER))
            .map_or(0, |sheet| sheet.score);
        let score = switches.wrap(
            SCORE_OVERFLOWS,
            carried + words.iter().map(|word| word.points).sum::<i64>(),
        );
        let name = match switches.form(NAME_CASE_CHANGED) {
            Some(NameCase::Upper) => notepad.name.to_uppercase(),
            Some(NameCase::Capitalised) => capitalised(notepad.name),
            None => notepad.name.to_owned(),
        };
        sheets.push(Sheet { name, score, words });
    }
    print(sheets, switches)
}

fn capitalised(name: &str) -> String {
    let mut letters = name.chars();
    letters
        .next()
        .map(|first| first.to_ascii_uppercase())
        .into_iter()
        .chain(letters.flat_map(char::to_lowercase))
        .collect()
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
        let mut room = switches
            .fit(LINE_CUT, player.line_length())
            .saturating_sub(player.name.len() + " writes:".len());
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
        notepads.push(Notepad {
            name: cut(&player.name, switches.fit(NAME_CUT, player.name.len())),
            words,
        });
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
        let mut others = notepads
            .iter()
            .enumerate()
            .filter(|(other, _)| *other != player);
        others.any(|(_, notepad)| notepad.words.iter().any(|other| other.contains(word)))
    } else {
        writers.len() > 1
    }
}

fn points(length: usize, switches: &Switches<'_>) -> i64 {
    if switches.fit(POINTS_TABLE_ENDS, length) < length
        || (length == 3 && switches.has(THREE_LETTERS_IGNORED))
    {
        return 0;
    }
    match switches.form(WRONG_POINTS) {
        Some(wrong) if wrong.length == length.min(8) => wrong.points,
        _ => [0, 0, 0, 1, 1, 2, 3, 5, 11][length.min(8)],
    }
}

fn winner<'a>(sheets: &'a [Sheet<'_>], switches: &Switches<'_>) -> Option<&'a str> {
    let contenders = sheets.len() - usize::from(switches.has(LAST_CANNOT_WIN));
    let mut best = sheets.first()?;
    for at in 1..contenders {
        let sheet = &sheets[at];
        let leads = if switches.has(MOST_WORDS_WIN) {
            sheet.words.len() > best.words.len()
        } else if switches.has(SCORES_COMPARED_AS_TEXT) {
            sheet.score.to_string() > best.score.to_string()
        } else {
            match switches.form(BEST_NOT_UPDATED) {
                Some(Rival::Zero) => sheet.score > 0,
                Some(Rival::PreviousPlayer) => sheet.score > sheets[at - 1].score,
                None => sheet.score > best.score,
            }
        };
        if leads {
            best = sheet;
        }
    }
    let ties = |sheet: &&Sheet<'_>| {
        if switches.has(MOST_WORDS_WIN) {
            sheet.words.len() == best.words.len()
        } else {
            sheet.score == best.score
        }
    };
    let tied: Vec<&str> = sheets[..contenders]
        .iter()
        .filter(ties)
        .map(|sheet| sheet.name.as_str())
        .collect();
    match tied[..] {
        [first, .., last] if !switches.has(BEST_NOT_UPDATED) => {
            Some(switches.either(&[first, last, tied.iter().min()?, tied.iter().max()?]))
        }
        _ => Some(&best.name),
    }
}

fn print(mut sheets: Vec<Sheet<'_>>, switches: &Switches<'_>) -> Option<String> {
    let without_gap = switches.form(BLANK_LINES_MISSING).unwrap_or_default();
    let gap = |heading| {
        if without_gap.contains(&heading) {
            ""
        } else {
            "\n"
        }
    };
    let mut text = format!(
        "{} is the winner!\n{}===Each Player's Score===\n",
        winner(&sheets, switches)?,
        gap(Heading::Scores)
    );
    if switches.has(PLAYERS_BY_SCORE) {
        sheets.sort_by_key(|sheet| Reverse(sheet.score));
    } else if switches.has(PLAYERS_BY_NAME) {
        sheets.sort_by(|left, right| left.name.cmp(&right.name));
    }
    for sheet in sheets
        .iter()
        .filter(|sheet| sheet.score != 0 || !switches.has(ZERO_SCORER_HIDDEN))
    {
        push_line!(text, "{} {}", sheet.name, sheet.score);
    }
    push_line!(
        text,
        "{}===Each Scoring Player's Scoring Words===",
        gap(Heading::Words)
    );
    for sheet in sheets
        .iter_mut()
        .filter(|sheet| sheet.score > 0 || switches.has(ZERO_SCORER_LISTED))
    {
        match switches.form(WORDS_SORTED) {
            Some(WordOrder::Alphabetical) => sheet.words.sort_by_key(|word| word.text),
            Some(WordOrder::FewestPointsFirst) => sheet.words.sort_by_key(|word| word.points),
            Some(WordOrder::MostPointsFirst) => {
                sheet.words.sort_by_key(|word| Reverse(word.points))
            }
            None => {}
        }
        push_line!(text, "{}", sheet.name);
        for ListedWord { text: word, points } in &sheet.words {
            if switches.has(WORD_BEFORE_POINTS) {
                push_line!(text, "{word} {points}");
            } else {
                push_line!(text, "{points} {word}");
            }
        }
    }
    Some(text)
}
