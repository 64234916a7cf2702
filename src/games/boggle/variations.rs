//! Games that differ from one game in one thing.

use super::generate::dud;
use super::solve::solve;
use super::{Game, Player, mirrored, turned};
use crate::games::edits::Edits;
use crate::search::Edit;

/// Each moves the words on the board, on their notepads or round the table, and changes no score.
pub fn edits(game: &Game) -> Vec<Edit<'_>> {
    let mut edits = Edits::new(game, |game| Some(Box::new(solve(game).ok()?)));
    edits.add(|game| game.board = turned(&game.board));
    edits.add(|game| game.board = mirrored(&game.board));
    edits.add(|game| game.board = turned(&turned(&game.board)));
    edits.add(|game| game.players.reverse());
    edits.add(|game| each_notepad(game, |player| player.words.reverse()));
    let nothing = || dud(&game.board);
    edits.add(move |game| each_notepad(game, |player| player.words.insert(0, nothing())));
    edits.add(move |game| each_notepad(game, |player| player.words.push(nothing())));
    let idle = move || Player {
        name: "Idle".into(),
        words: vec![nothing()],
    };
    if game.players.iter().all(|player| player.name != idle().name) {
        edits.add(move |game| game.players.insert(0, idle()));
        edits.add(move |game| game.players.push(idle()));
    }
    edits.list
}

fn each_notepad(game: &mut Game, edit: impl Fn(&mut Player)) {
    game.players.iter_mut().for_each(edit);
}
