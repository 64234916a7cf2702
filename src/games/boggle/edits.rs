//! The edits by which a game shrinks.

use super::generate::dud;
use super::solve::solve;
use super::{DICE, Game, MIN_WORD, SolvedGame, Word};
use crate::games::edits::{Edits, spans};
use crate::search::Edit;

impl<'a> Edits<'a, Game> {
    /// Changes every copy of a word, so that it stays shared or repeated.
    fn rewrite(&mut self, word: &'a Word, new: Word) {
        self.add(move |game| {
            words_mut(game)
                .filter(|other| *other == word)
                .for_each(|other| other.clone_from(&new))
        });
    }
}

fn words_mut(game: &mut Game) -> impl Iterator<Item = &mut Word> {
    game.players.iter_mut().flat_map(|player| &mut player.words)
}

/// Removes a word everywhere, and gives an emptied notepad one that scores nothing.
fn strike(game: &mut Game, is_struck: impl Fn(&Word) -> bool) {
    for player in &mut game.players {
        player.words.retain(|word| !is_struck(word));
        if player.words.is_empty() {
            player.words.push(dud(&game.board));
        }
    }
}

/// The edits that may make a game smaller or plainer.
pub fn edits(solved: &SolvedGame) -> Vec<Edit<'_>> {
    let game = &solved.game;
    let mut edits = Edits::new(game, |game| Some(Box::new(solve(game).ok()?)));
    let mut distinct: Vec<&Word> = game.words().collect();
    distinct.sort_by_key(|word| (std::cmp::Reverse(word.len()), *word));
    distinct.dedup();

    for span in spans(game.players.len()) {
        edits.add(move |game| drop(game.players.drain(span.clone())));
    }
    edits.add(|game| {
        game.players
            .iter_mut()
            .zip('A'..='Z')
            .for_each(|(player, name)| player.name = [name].iter().collect())
    });
    for seat in 0..game.players.len() {
        edits.add(move |game| game.players[seat].words = vec![dud(&game.board)]);
    }
    for (seat, player) in game.players.iter().enumerate() {
        for span in spans(player.words.len()) {
            edits.add(move |game| drop(game.players[seat].words.drain(span.clone())));
        }
    }
    for &word in &distinct {
        edits.add(move |game| strike(game, |other| other == word));
        // A word may only be there to prevent a tie; the first three dice do that in fewer letters.
        edits.rewrite(word, game.board[..MIN_WORD].iter().collect());
    }
    for &word in distinct
        .iter()
        .filter(|word| word.len() > MIN_WORD && word.is_ascii())
    {
        let length = word.len();
        for kept in [MIN_WORD, (length + MIN_WORD) / 2, length - 1] {
            edits.rewrite(word, word[..kept].into());
            edits.rewrite(word, word[length - kept..].into());
        }
        for at in 1..length - 1 {
            edits.rewrite(word, [&word[..at], &word[at + 1..]].concat().into());
        }
    }
    shorten_names(&mut edits);
    simplify_letters(&mut edits);
    edits.list
}

fn shorten_names(edits: &mut Edits<'_, Game>) {
    for (seat, player) in edits.input.players.iter().enumerate() {
        let unused = ('A'..='Z')
            .map(String::from)
            .find(|name| edits.input.players.iter().all(|other| other.name != name));
        let length = player.name.chars().count();
        let cut = [1, length / 2, length - 1].map(|kept| player.name.chars().take(kept).collect());
        let names = unused.into_iter().chain(cut).chain(["A".repeat(length)]);
        for name in names.filter(|name| edits.input.players.iter().all(|other| other.name != name))
        {
            edits.add(move |game| game.players[seat].name = name.as_str().into());
        }
    }
}

/// Leaves the dice that matter as A, B, C and so on, among a single filler letter.
fn simplify_letters(edits: &mut Edits<'_, Game>) {
    let game = edits.input;
    let is_written = |letter: char| game.words().any(|word| word.contains(letter));
    if let Some(filler) = ('A'..='Z').find(|&letter| letter != 'Q' && !is_written(letter)) {
        let idle: Vec<_> = (0..DICE)
            .filter(|&die| !is_written(game.board[die]))
            .collect();
        edits.add(move |game| idle.iter().for_each(|&die| game.board[die] = filler));
    }
    edits.add(|game| {
        let mut order: Vec<char> = Vec::new();
        let mut by_frequency = game.board;
        by_frequency.sort_by_key(|&letter| {
            std::cmp::Reverse(game.board.iter().filter(|&&die| die == letter).count())
        });
        for letter in by_frequency
            .into_iter()
            .chain(game.words().flat_map(|word| word.chars()))
        {
            if !order.contains(&letter) {
                order.push(letter);
            }
        }
        let plain = |letter| {
            order
                .iter()
                .zip(('A'..='Z').filter(|&c| c != 'Q'))
                .find(|(old, _)| **old == letter)
                .map_or(letter, |pair| pair.1)
        };
        game.board = game.board.map(plain);
        words_mut(game).for_each(|word| *word = word.chars().map(plain).collect());
    });
    for span in spans(DICE) {
        edits.add(move |game| game.board[span.clone()].fill('A'));
    }
}
