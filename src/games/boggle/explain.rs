//! The working behind a result, and where another program's result departs from it.

use super::claims::{Claims, Listed};
use super::render::{self, WINNER};
use super::search::Searcher;
use super::{Board, DICE, Fate, Player, SIDE, SolvedGame, Tally};
use crate::base::text::{clip, counted, listed, push_line};
use crate::games::{Explain, layout_difference};
use crate::search::Drawing;
use rustc_hash::{FxHashMap, FxHashSet};

const NOT_THE_FORMAT: &str =
    "the output is not in the statement's format: two headings, then `points WORD` lines";

impl Explain for SolvedGame {
    fn working(&self) -> String {
        let (writers, mut searcher) = (Writers::of(self), Searcher::new(&self.game.board));
        let mut text = String::new();
        for (player, tally) in self.results() {
            push_line!(text, "{} scores {}", player.name, tally.score);
            for (word, fate) in fates(player, tally) {
                push_line!(text, "  {word}: {}", writers.reason(player, word, fate));
                if fate.points() > 0
                    && let Some(path) = searcher.trace(word)
                {
                    draw(&mut text, &self.game.board, path);
                }
            }
        }
        text
    }

    fn sketch(&self) -> String {
        render::input(&self.game)
    }

    fn differences(&self, actual: &str) -> Vec<String> {
        let Some(claims) = Claims::read(actual) else {
            return vec![NOT_THE_FORMAT.to_owned()];
        };
        let mut found = Vec::from_iter(disputes(self, &claims).into_iter().map(|pair| pair.1));
        for (Player { name, .. }, &Tally { score, .. }) in self.results() {
            found.push(match claims.score(name) {
                None => format!("{name} is missing from the scores"),
                Some(claimed) if claimed != score.to_string() => {
                    format!("{name} scores {score}, not {claimed}")
                }
                _ if score == 0 && claims.lists(name) && claims.words_of(name).next().is_none() => {
                    format!("{name} scores nothing, so has no place in the word list")
                }
                _ => continue,
            });
        }
        found.extend(faults_of_head(self, &claims.head));
        if found.is_empty() {
            found.push(layout_difference(&render::output(self), actual));
        }
        found
    }

    /// The board, with the path of the first word that `actual` gets wrong.
    fn drawing(&self, actual: &str) -> Drawing {
        let mut drawing = Drawing {
            width: SIDE,
            faces: self.game.board.iter().collect(),
            is_path_numbered: true,
            ..Drawing::default()
        };
        let disputes = Claims::read(actual).map_or(Vec::new(), |claims| disputes(self, &claims));
        if let Some(&(word, _)) = disputes.first() {
            let mut searcher = Searcher::new(&self.game.board);
            let letters = word.char_indices().take(DICE);
            let starts = letters.map(|(at, letter)| &word[..at + letter.len_utf8()]);
            let traced = starts.map_while(|start| Some((start, searcher.trace(start)?.to_vec())));
            let (start, path) = traced.last().unwrap_or_default();
            drawing.path = path.into_iter().map(usize::from).collect();
            drawing.caption = match start {
                _ if start == word => format!("The path of {word}."),
                "" => format!("No die starts {}.", clip(word, 40)),
                _ => format!("{} can be traced only as far as {start}.", clip(word, 40)),
            };
        }
        drawing
    }
}

fn fates<'a>(player: &'a Player, tally: &Tally) -> impl Iterator<Item = (&'a str, Fate)> {
    let words = player.words.iter().map(|word| word.as_str());
    words.zip(tally.fates.iter().copied())
}

/// Who wrote each shared word.
struct Writers<'a>(FxHashMap<&'a str, Vec<&'a str>>);

impl<'a> Writers<'a> {
    fn of(solved: &'a SolvedGame) -> Self {
        let mut writers: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (player, tally) in solved.results() {
            for (word, _) in fates(player, tally).filter(|&(_, fate)| fate == Fate::Shared) {
                writers.entry(word).or_default().push(player.name.as_str());
            }
        }
        Self(writers)
    }

    /// Why a player's word scores what it does.
    fn reason(&self, player: &Player, word: &str, fate: Fate) -> String {
        match fate {
            Fate::Scores(points) => {
                let letters = counted(word.chars().count(), "letter");
                format!("{letters}, {}", counted(points.into(), "point"))
            }
            Fate::Repeat => "a repeat; only the first one counts".to_owned(),
            Fate::TooShort => "under 3 letters".to_owned(),
            Fate::NotOnBoard => "not on the board".to_owned(),
            Fate::Shared => {
                let others = self.0[word].iter().filter(|&&name| player.name != name);
                format!("also written by {}", listed(others))
            }
        }
    }
}

/// The board, with each die of the path numbered.
fn draw(text: &mut String, board: &Board, path: &[u8]) {
    let shown = |die: usize| match path.iter().position(|&step| usize::from(step) == die) {
        Some(step) => format!("{}{:<3}", board[die], step + 1),
        None => format!("{:<4}", board[die].to_lowercase().to_string()),
    };
    for first in (0..DICE).step_by(SIDE) {
        let row: String = (first..first + SIDE).map(shown).collect();
        push_line!(text, "      {}", row.trim_end());
    }
}

/// Each word that `claims` treats wrongly, with a sentence on it.
fn disputes<'a>(solved: &'a SolvedGame, claims: &Claims<'a>) -> Vec<(&'a str, String)> {
    let writers = Writers::of(solved);
    let mut disputes = Vec::new();
    for (player, tally) in solved.results() {
        let mut dispute = |word, fault: String| {
            let sentence = format!("{}'s word {} {fault}", player.name, clip(word, 40));
            disputes.push((word, sentence));
        };
        let reason = |word, fate| writers.reason(player, word, fate);
        let first_copies = || fates(player, tally).filter(|&(_, fate)| fate != Fate::Repeat);
        let written: FxHashMap<_, _> = first_copies().collect();
        let mut seen = FxHashSet::default();
        for Listed { word, points } in claims.words_of(&player.name) {
            let fault = match (written.get(word).copied(), seen.insert(word)) {
                (None, _) => "is listed, but is not on that notepad".to_owned(),
                (_, false) => "is listed again, but only the first one counts".to_owned(),
                (Some(Fate::Scores(right)), _) if points == right.to_string() => continue,
                (Some(fate @ Fate::Scores(_)), _) => {
                    format!("is given {points}: {}", reason(word, fate))
                }
                (Some(fate), _) => format!("is listed, but scores nothing: {}", reason(word, fate)),
            };
            dispute(word, fault);
        }
        for (word, fate) in first_copies() {
            if fate.points() > 0 && !seen.contains(word) {
                dispute(word, format!("is missing: {}", reason(word, fate)));
            }
        }
    }
    disputes
}

/// What is wrong with the lines before the scores, apart from the wording around the winner's name.
fn faults_of_head(solved: &SolvedGame, head: &[&str]) -> Vec<String> {
    let is_player = |word: &&str| solved.game.seat_of(word).is_some();
    let announces = |line: &&str| line.to_lowercase().contains("winner");
    let starts_with_player = |line: &&str| line.split(' ').next().iter().any(is_player);
    let winner_line = head.iter().rposition(announces);
    let winner_line = winner_line.or_else(|| head.iter().rposition(starts_with_player));

    let (winner, mut found) = (solved.winner_name(), Vec::new());
    if let Some(line) = winner_line.map(|at| head[at]) {
        let mut words = (line.split(' ')).map(|word| word.trim_end_matches(['!', '.', ':']));
        let named = line.strip_suffix(WINNER).or_else(|| words.find(is_player));
        match named.map(str::trim) {
            Some(named) if named == winner => {}
            Some(named) => found.push(format!("the winner is {winner}, not {}", clip(named, 40))),
            None => found.push(format!("the winner is {winner}, who is not named")),
        }
    } else {
        found.push(format!("the line `{winner}{WINNER}` is missing"));
    }
    let stray = (0..head.len()).find(|&at| Some(at) != winner_line);
    found.extend(stray.map(|at| {
        let line = clip(head[at], 40);
        format!("`{line}` does not belong in the output; debugging goes to stderr")
    }));
    found
}
