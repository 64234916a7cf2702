//! Text to a game.

use super::solve::solve;
use super::{Board, DICE, Game, MIN_WORD, Player, SIDE, SolvedGame, Word};
use crate::base::text::{Diagnostic, Lines, Token, counted, listed};
use itertools::Itertools;
use rustc_hash::FxHashSet;

const KEYWORD: &str = "writes:";

/// Whether `text` has the shape of a Boggle input, valid or not.
pub fn resembles(text: &str) -> bool {
    let starts_with_letter = text.trim_start().starts_with(char::is_alphabetic);
    let first_row = text.trim_start().lines().next().unwrap_or_default();
    (starts_with_letter && first_row.chars().filter(|c| !c.is_whitespace()).count() == SIDE)
        || find_keyword(text).is_some()
}

/// Parses and solves an input.
pub fn load(text: &str) -> Result<SolvedGame, Diagnostic> {
    let mut lines = Lines::new(text)?;
    let board = board(&mut lines)?;
    let count_line = lines.require("the number of players")?;
    if count_line.cells().all(|(c, _)| c.is_alphabetic()) && count_line.cells().count() == SIDE {
        let message = "the board has more than 4 rows";
        return Err(count_line.refuse("board-size", message, "keep 4 rows of 4 letters"));
    }
    let count: usize = count_line.number("the number of players")?;

    // The stated count may be far more than the text holds.
    let room = count.min(32);
    let (mut players, mut names) = (Vec::with_capacity(room), Vec::with_capacity(room));
    let mut taken = FxHashSet::with_capacity_and_hasher(room, Default::default());
    for line in lines {
        let (name, words) = notepad(line)?;
        if !taken.insert(name.text) {
            let message = format!("two players are named {}", name.text);
            let help = "rename one, or put their words on one line";
            return Err(name.refuse("duplicate-player", message, help));
        }
        names.push(name);
        let name = name.text.into();
        players.push(Player { name, words });
    }
    if players.is_empty() {
        let help = "add a line such as `Ada writes: WORD`";
        return Err(count_line.refuse("player-count", "the game has no notepads", help));
    }
    if players.len() != count {
        let notepads = counted(players.len(), "notepad");
        let message = format!("the count is {count}, but the input has {notepads}");
        let help = format!("write {} here, or give each player one line", players.len());
        return Err(count_line.refuse("player-count", message, help));
    }

    solve(Game { board, players }).map_err(|tie| {
        let tied = listed(tie.leaders.iter().map(|&player| names[player].text));
        let score = tie.tallies[tie.leaders[0]].score;
        let message = format!("no clear winner: {tied} tie with a score of {score}");
        let help = "add or remove a scoring word, so that one player leads";
        names[tie.leaders[1]].refuse("tie", message, help)
    })
}

fn board(lines: &mut Lines<'_>) -> Result<Board, Diagnostic> {
    let mut board = ['A'; DICE];
    for dice in board.chunks_mut(SIDE) {
        let line = lines.require("4 board rows of 4 letters")?;
        let mut width = 0;
        for (letter, place) in line.cells() {
            if !letter.is_alphabetic() {
                let message = format!("expected a letter of the board, found `{letter}`");
                let help = "start the input with 4 rows of 4 letters";
                return Err(place.refuse("board-letter", message, help));
            }
            if let Some(die) = dice.get_mut(width) {
                *die = upper(letter);
            }
            width += 1;
        }
        if width != SIDE {
            let message = format!("this board row has {}, not 4", counted(width, "letter"));
            let help = "write 4 letters a row, such as `B E M Y`; a die holds one letter";
            return Err(line.refuse("board-size", message, help));
        }
    }
    Ok(board)
}

/// Where `writes:` stands as a word of its own.
fn find_keyword(line: &str) -> Option<usize> {
    line.match_indices(':')
        .filter_map(|(colon, _)| (colon + 1).checked_sub(KEYWORD.len()))
        .find(|&start| {
            line.as_bytes()[start..start + KEYWORD.len()].eq_ignore_ascii_case(KEYWORD.as_bytes())
                && line[..start].ends_with(char::is_whitespace)
        })
}

fn notepad(line: Token<'_>) -> Result<(Token<'_>, Vec<Word>), Diagnostic> {
    let Some(start) = find_keyword(line.text) else {
        let help = "write the line as `Name writes: WORD WORD`";
        return Err(line.refuse("notepad", "expected a name, then `writes:`", help));
    };
    let name = line.part(line.text[..start].trim_end());
    if name.text.contains(char::is_whitespace) {
        let help = "join its parts, as in `Mary-Jane`";
        return Err(name.refuse("name", "a name must be one word", help));
    }
    let written = line.part(&line.text[start + KEYWORD.len()..]);
    let mut words = Vec::with_capacity(written.text.len() / (MIN_WORD + 1));
    for token in written.split(|c| c == ',' || c.is_whitespace()) {
        words.push(word(token)?);
    }
    Ok((name, words))
}

fn word(token: Token<'_>) -> Result<Word, Diagnostic> {
    if token.text.bytes().all(|byte| byte.is_ascii_uppercase()) {
        return Ok(token.text.into());
    }
    if let Some((c, place)) = token.cells().find(|(c, _)| !c.is_alphabetic()) {
        let help = "write words in letters only, with spaces between them and one notepad a line";
        return Err(place.refuse("word-letter", format!("`{c}` is not a letter"), help));
    }
    Ok(token.text.chars().map(upper).collect())
}

/// Keeps a letter such as `ß` whose capital is two letters, as it still takes one die.
fn upper(letter: char) -> char {
    Itertools::exactly_one(letter.to_uppercase()).unwrap_or(letter)
}
