//! A second, plain solver with switchable mistakes. With none, it agrees with the reference.

use super::Game;
use super::catalogue::Slip;
use super::naive_search::NaiveSearch;
use crate::games::mistake::Switches;
use crate::text::push_line;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

struct Notepad<'a> {
    name: &'a str,
    words: Vec<&'a str>,
}

struct Sheet<'a> {
    name: String,
    score: i64,
    words: Vec<(i64, &'a str)>,
}

/// `None` for a crash.
pub fn solve(game: &Game, slips: &Switches<'_>) -> Option<String> {
    let notepads = read(game, slips);
    let mut writers: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
    for (player, notepad) in notepads.iter().enumerate() {
        for word in &notepad.words {
            let writers = writers.entry(word).or_default();
            if writers.last() != Some(&player) {
                writers.push(player);
            }
        }
    }

    let mut search = NaiveSearch::new(&game.board, slips);
    let mut sheets: Vec<Sheet<'_>> = Vec::new();
    for (player, notepad) in notepads.iter().enumerate() {
        let mut words = Vec::new();
        for (at, &word) in notepad.words.iter().enumerate() {
            if is_repeat(&notepad.words, at, slips) {
                continue;
            }
            let counts =
                !is_shared(&notepads, &writers[word], player, word, slips) && search.finds(word)?;
            let points = if counts {
                points(word.chars().count(), slips)
            } else {
                0
            };
            if points > 0 || slips.has(Slip::ZeroWordsListed) {
                words.push((points, word));
            }
        }
        let carried = sheets
            .last()
            .filter(|_| slips.has(Slip::ScoreCarriesOver))
            .map_or(0, |sheet| sheet.score);
        let score = slips.wrap(
            Slip::ScoreOverflows,
            carried + words.iter().map(|word| word.0).sum::<i64>(),
        );
        let name = match slips.value(Slip::NameCaseChanged) {
            Some(0) => notepad.name.to_uppercase(),
            Some(_) => capitalised(notepad.name),
            None => notepad.name.to_owned(),
        };
        sheets.push(Sheet { name, score, words });
    }
    print(sheets, slips)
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

fn read<'a>(game: &'a Game, slips: &Switches<'_>) -> Vec<Notepad<'a>> {
    let mut count = slips.fit(Slip::PlayersLost, game.players.len());
    while count > 9 && slips.has(Slip::CountIsOneDigit) {
        count /= 10;
    }
    let mut words_left = slips.fit(Slip::AllWordsLost, game.words().count() + count);
    let mut notepads = Vec::new();
    for player in &game.players[..count] {
        let mut room = slips
            .fit(Slip::LineCut, player.line_length())
            .saturating_sub(player.name.len() + " writes:".len());
        let mut words = Vec::new();
        for word in &player.words {
            let kept = cut(word, room.saturating_sub(1));
            room = room.saturating_sub(word.len() + 1);
            words.push(cut(kept, slips.fit(Slip::WordCut, kept.len())));
        }
        words.retain(|word| !word.is_empty());
        if slips.has(Slip::FirstWordSkipped) && !words.is_empty() {
            words.remove(0);
        }
        if slips.has(Slip::LastWordSkipped) {
            words.pop();
        }
        if slips.has(Slip::NameIsAWord) {
            words.insert(0, &player.name);
        }
        words.truncate(slips.fit(Slip::WordsLost, words.len()).min(words_left));
        words_left -= words.len();
        notepads.push(Notepad {
            name: cut(&player.name, slips.fit(Slip::NameCut, player.name.len())),
            words,
        });
    }
    notepads
}

fn is_repeat(words: &[&str], at: usize, slips: &Switches<'_>) -> bool {
    let (earlier, word, later) = (&words[..at], words[at], &words[at + 1..]);
    if slips.has(Slip::RepeatsCount) {
        false
    } else if slips.has(Slip::RepeatCancels) {
        earlier.contains(&word) || later.contains(&word)
    } else if slips.has(Slip::LastRepeatKept) {
        later.contains(&word)
    } else if slips.has(Slip::AdjacentRepeatsOnly) {
        earlier.last() == Some(&word)
    } else if slips.has(Slip::RepeatBySubstring) {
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
    slips: &Switches<'_>,
) -> bool {
    let is_last = writers.last() == Some(&player);
    if slips.has(Slip::SharedCounts) {
        false
    } else if slips.has(Slip::FirstWriterKeeps) {
        writers[0] != player
    } else if slips.has(Slip::LastWriterKeeps) {
        !is_last
    } else if let Some(form) = slips.value(Slip::SharedInPairs) {
        if form == 0 {
            writers.len() == 2
        } else {
            writers.len().is_multiple_of(2) || !is_last
        }
    } else if slips.has(Slip::SharedByAllOnly) {
        writers.len() == notepads.len()
    } else if slips.has(Slip::NeighboursOnly) {
        writers.iter().any(|other| other.abs_diff(player) == 1)
    } else if slips.has(Slip::SharedBySubstring) {
        let mut others = notepads
            .iter()
            .enumerate()
            .filter(|(other, _)| *other != player);
        others.any(|(_, notepad)| notepad.words.iter().any(|other| other.contains(word)))
    } else {
        writers.len() > 1
    }
}

fn points(length: usize, slips: &Switches<'_>) -> i64 {
    if slips.fit(Slip::PointsTableEnds, length) < length
        || (length == 3 && slips.has(Slip::ThreeLettersIgnored))
    {
        return 0;
    }
    match slips.value(Slip::WrongPoints) {
        Some(wrong) if wrong / 100 == length.min(8) => (wrong % 100) as i64,
        _ => [0, 0, 0, 1, 1, 2, 3, 5, 11][length.min(8)],
    }
}

fn winner<'a>(sheets: &'a [Sheet<'_>], slips: &Switches<'_>) -> Option<&'a str> {
    let entrants = sheets.len() - usize::from(slips.has(Slip::LastCannotWin));
    let mut best = sheets.first()?;
    for at in 1..entrants {
        let sheet = &sheets[at];
        let leads = if slips.has(Slip::MostWordsWin) {
            sheet.words.len() > best.words.len()
        } else if slips.has(Slip::ScoresComparedAsText) {
            sheet.score.to_string() > best.score.to_string()
        } else {
            match slips.value(Slip::BestNotUpdated) {
                Some(0) => sheet.score > 0,
                Some(_) => sheet.score > sheets[at - 1].score,
                None => sheet.score > best.score,
            }
        };
        if leads {
            best = sheet;
        }
    }
    let ties = |sheet: &&Sheet<'_>| {
        if slips.has(Slip::MostWordsWin) {
            sheet.words.len() == best.words.len()
        } else {
            sheet.score == best.score
        }
    };
    let tied: Vec<&str> = sheets[..entrants]
        .iter()
        .filter(ties)
        .map(|sheet| sheet.name.as_str())
        .collect();
    match tied[..] {
        [first, .., last] if !slips.has(Slip::BestNotUpdated) => {
            Some(slips.either(&[first, last, tied.iter().min()?, tied.iter().max()?]))
        }
        _ => Some(&best.name),
    }
}

fn print(mut sheets: Vec<Sheet<'_>>, slips: &Switches<'_>) -> Option<String> {
    let gap = |which: usize| {
        if slips.value(Slip::BlankLinesMissing).unwrap_or(0) & which == 0 {
            "\n"
        } else {
            ""
        }
    };
    let mut text = format!(
        "{} is the winner!\n{}===Each Player's Score===\n",
        winner(&sheets, slips)?,
        gap(1)
    );
    if slips.has(Slip::PlayersByScore) {
        sheets.sort_by_key(|sheet| Reverse(sheet.score));
    } else if slips.has(Slip::PlayersByName) {
        sheets.sort_by(|left, right| left.name.cmp(&right.name));
    }
    for sheet in sheets
        .iter()
        .filter(|sheet| sheet.score != 0 || !slips.has(Slip::ZeroScorerHidden))
    {
        push_line!(text, "{} {}", sheet.name, sheet.score);
    }
    push_line!(text, "{}===Each Scoring Player's Scoring Words===", gap(2));
    for sheet in sheets
        .iter_mut()
        .filter(|sheet| sheet.score > 0 || slips.has(Slip::ZeroScorerListed))
    {
        match slips.value(Slip::WordsSorted) {
            Some(0) => sheet.words.sort_by_key(|word| word.1),
            Some(1) => sheet.words.sort_by_key(|word| word.0),
            Some(_) => sheet.words.sort_by_key(|word| Reverse(word.0)),
            None => {}
        }
        push_line!(text, "{}", sheet.name);
        for (points, word) in &sheet.words {
            if slips.has(Slip::WordBeforePoints) {
                push_line!(text, "{word} {points}");
            } else {
                push_line!(text, "{points} {word}");
            }
        }
    }
    Some(text)
}
