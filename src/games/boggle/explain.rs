//! The working behind a result, and where another program's result departs from it.

use super::claims::{Claims, Listed};
use super::render::{self, WINNER};
use super::search::Searcher;
use super::{DICE, Fate, SIDE, SolvedGame};
use crate::base::text::{clip, counted, listed, push_line};
use crate::games::layout_difference;
use crate::search::explanation::Drawing;
use rustc_hash::{FxHashMap, FxHashSet};

/// Who wrote each word, once each.
type Writers<'a> = FxHashMap<&'a str, Vec<&'a str>>;

fn writers(solved: &SolvedGame) -> Writers<'_> {
    let mut writers = Writers::default();
    for (player, tally) in solved.game.players.iter().zip(&solved.tallies) {
        for (word, _) in player
            .words
            .iter()
            .zip(&tally.fates)
            .filter(|(_, fate)| **fate == Fate::Shared)
        {
            writers.entry(word).or_default().push(&player.name);
        }
    }
    writers
}

fn reason(writers: &Writers<'_>, name: &str, word: &str, fate: Fate) -> String {
    match fate {
        Fate::Scores(points) => {
            format!(
                "{}, {}",
                counted(word.chars().count(), "letter"),
                counted(points.into(), "point")
            )
        }
        Fate::Repeat => "a repeat; only the first one counts".to_owned(),
        Fate::TooShort => "under 3 letters".to_owned(),
        Fate::NotOnBoard => "not on the board".to_owned(),
        Fate::Shared => format!(
            "also written by {}",
            listed(writers[word].iter().filter(|other| **other != name))
        ),
    }
}

/// How the answer comes about, word by word.
pub fn working(solved: &SolvedGame) -> String {
    let (writers, mut searcher) = (writers(solved), Searcher::new(&solved.game.board));
    let mut text = String::new();
    for (player, tally) in solved.game.players.iter().zip(&solved.tallies) {
        push_line!(text, "{} scores {}", player.name, tally.score);
        for (word, &fate) in player.words.iter().zip(&tally.fates) {
            push_line!(
                text,
                "  {word}: {}",
                reason(&writers, &player.name, word, fate)
            );
            if fate.points() > 0
                && let Some(path) = searcher.trace(word)
            {
                draw(&mut text, solved, path);
            }
        }
    }
    text
}

/// The board, with each die of the path numbered.
fn draw(text: &mut String, solved: &SolvedGame, path: &[u8]) {
    for row in (0..DICE).step_by(SIDE) {
        let dice = (row..row + SIDE).map(|die| {
            match path.iter().position(|&step| usize::from(step) == die) {
                Some(step) => format!("{}{:<3}", solved.game.board[die], step + 1),
                None => format!("{:<4}", solved.game.board[die].to_lowercase().to_string()),
            }
        });
        push_line!(text, "      {}", dice.collect::<String>().trim_end());
    }
}

/// Each word that `claims` treats wrongly, with a sentence on it.
fn disputes<'a>(solved: &'a SolvedGame, claims: &Claims<'a>) -> Vec<(&'a str, String)> {
    let writers = writers(solved);
    let mut disputes = Vec::new();
    for (player, tally) in solved.game.players.iter().zip(&solved.tallies) {
        let name = player.name.as_str();
        let written = || {
            player
                .words
                .iter()
                .map(|word| word.as_str())
                .zip(tally.fates.iter().copied())
        };
        let fates: FxHashMap<_, _> = written()
            .filter(|(_, fate)| *fate != Fate::Repeat)
            .collect();
        let mut seen = FxHashSet::default();
        for Listed { word, points } in claims.words_of(name) {
            let fault = match (fates.get(word), seen.insert(word)) {
                (None, _) => "is listed, but is not on that notepad".to_owned(),
                (Some(_), false) => "is listed again, but only the first one counts".to_owned(),
                (Some(&fate @ Fate::Scores(right)), _) if points != right.to_string() => {
                    format!("is given {points}: {}", reason(&writers, name, word, fate))
                }
                (Some(Fate::Scores(_)), _) => continue,
                (Some(&fate), _) => format!(
                    "is listed, but scores nothing: {}",
                    reason(&writers, name, word, fate)
                ),
            };
            disputes.push((word, format!("{name}'s word {} {fault}", clip(word, 40))));
        }
        for (word, fate) in
            written().filter(|(word, fate)| fate.points() > 0 && !seen.contains(word))
        {
            disputes.push((
                word,
                format!(
                    "{name}'s word {word} is missing: {}",
                    reason(&writers, name, word, fate)
                ),
            ));
        }
    }
    disputes
}

/// What `actual` gets wrong, in the puzzle's own terms.
pub fn differences(solved: &SolvedGame, actual: &str) -> Vec<String> {
    let Some(claims) = Claims::read(actual) else {
        return vec![
            "the output is not in the statement's format: two headings, then `points WORD` lines"
                .to_owned(),
        ];
    };
    let mut found: Vec<_> = disputes(solved, &claims)
        .into_iter()
        .map(|(_, sentence)| sentence)
        .collect();
    for (player, tally) in solved.game.players.iter().zip(&solved.tallies) {
        let (name, score) = (player.name.as_str(), tally.score);
        match claims.score(name) {
            None => found.push(format!("{name} is missing from the scores")),
            Some(claimed) if claimed != score.to_string() => {
                found.push(format!("{name} scores {score}, not {claimed}"))
            }
            Some(_)
                if score == 0 && claims.lists(name) && claims.words_of(name).next().is_none() =>
            {
                found.push(format!(
                    "{name} scores nothing, so has no place in the word list"
                ));
            }
            Some(_) => {}
        }
    }
    found.extend(faults_of_head(solved, &claims.head));
    if found.is_empty() {
        found.push(layout_difference(&render::output(solved), actual));
    }
    found
}

/// What is wrong with the lines before the scores, apart from the wording around the winner's name.
fn faults_of_head(solved: &SolvedGame, head: &[&str]) -> Vec<String> {
    let is_player = |word: &str| solved.game.players.iter().any(|player| player.name == word);
    let first_word = |line: &str| line.split(' ').next().unwrap_or_default().to_owned();
    let announces = head
        .iter()
        .rposition(|line| line.to_lowercase().contains("winner"));
    let winner_line =
        announces.or_else(|| head.iter().rposition(|line| is_player(&first_word(line))));

    let mut found = Vec::new();
    let winner = solved.game.players[solved.winner].name.as_str();
    match winner_line.map(|at| head[at]) {
        None => found.push(format!("the line `{winner}{WINNER}` is missing")),
        Some(line) => {
            let mut words = line
                .split(' ')
                .map(|word| word.trim_end_matches(['!', '.', ':']));
            let claimed = line
                .strip_suffix(WINNER)
                .or_else(|| words.find(|word| is_player(word)));
            match claimed.map(str::trim) {
                Some(claimed) if claimed == winner => {}
                Some(claimed) => {
                    found.push(format!("the winner is {winner}, not {}", clip(claimed, 40)))
                }
                None => found.push(format!("the winner is {winner}, who is not named")),
            }
        }
    }
    if let Some(stray) = (0..head.len()).find(|&at| Some(at) != winner_line) {
        found.push(format!(
            "`{}` does not belong in the output; debugging goes to stderr",
            clip(head[stray], 40)
        ));
    }
    found
}

/// The board, with the path of the first word that `actual` gets wrong.
pub fn drawing(solved: &SolvedGame, actual: &str) -> Drawing {
    let mut drawing = Drawing {
        width: SIDE,
        faces: solved.game.board.iter().collect(),
        is_path_numbered: true,
        ..Drawing::default()
    };
    let disputes = Claims::read(actual)
        .map(|claims| disputes(solved, &claims))
        .unwrap_or_default();
    if let Some(&(word, _)) = disputes.first() {
        let mut searcher = Searcher::new(&solved.game.board);
        let prefixes = word
            .char_indices()
            .take(DICE)
            .map(|(at, letter)| &word[..at + letter.len_utf8()]);
        let traced = prefixes
            .map_while(|prefix| Some((prefix, searcher.trace(prefix)?.to_vec())))
            .last();
        let (prefix, path) = traced.unwrap_or_default();
        drawing.path = path.into_iter().map(usize::from).collect();
        drawing.caption = match prefix {
            _ if prefix == word => format!("The path of {word}."),
            "" => format!("No die starts {}.", clip(word, 40)),
            _ => format!("{} can be traced only as far as {prefix}.", clip(word, 40)),
        };
    }
    drawing
}
