//! The games that are one edit away: simpler ones to shrink to, and variations to diagnose by.

use super::generate::dud;
use super::solve::solve;
use super::{DICE, Game, MIN_WORD, Player, SolvedGame, Word, bounds, mirrored, render, turned};
use crate::games::complexity;
use crate::games::edits::{Edits, renamed, spans};
use crate::search::{Complexity, Edit, Shrink};
use itertools::Itertools;
use std::cmp::Reverse;

impl Shrink for SolvedGame {
    fn input(&self) -> String {
        render::input(&self.game)
    }

    fn complexity(&self, input: &str) -> Complexity {
        complexity(input)
    }

    fn is_fair(&self) -> bool {
        bounds::is_fair(&self.game)
    }

    fn neighbours(&self) -> Vec<Edit<'_>> {
        let mut edits = Edits::of_game(&self.game);
        edits.thin_out_players();
        edits.shorten_words();
        edits.shorten_names();
        edits.simplify_letters();
        edits.list
    }
}

/// Each moves the words on the board, on their notepads or round the table, and changes no score.
pub fn variations(game: &Game) -> Vec<Edit<'_>> {
    let mut edits = Edits::of_game(game);
    edits.add(|game| game.board = turned(&game.board));
    edits.add(|game| game.board = mirrored(&game.board));
    edits.add(|game| game.board = turned(&turned(&game.board)));
    edits.add(|game| game.players.reverse());
    edits.on_notepads(|words| words.reverse());
    edits.on_notepads(|words| words.insert(0, dud(&game.board)));
    edits.on_notepads(|words| words.push(dud(&game.board)));
    let idle = || Player {
        name: "Idle".into(),
        words: vec![dud(&game.board)],
    };
    if game.seat_of(&idle().name).is_none() {
        edits.add(move |game| game.players.insert(0, idle()));
        edits.add(move |game| game.players.push(idle()));
    }
    edits.list
}

impl<'a> Edits<'a, Game> {
    fn of_game(game: &'a Game) -> Self {
        Self::new(game, |game| Some(Box::new(solve(game).ok()?)))
    }

    fn on_notepads(&mut self, edit: impl Fn(&mut Vec<Word>) + 'a) {
        self.add(move |game| {
            for player in &mut game.players {
                edit(&mut player.words);
            }
        });
    }

    fn rewrite(&mut self, word: &'a Word, new: Word) {
        self.add(move |game| game.replace(word, &new));
    }

    fn thin_out_players(&mut self) {
        let players = &self.input.players;
        for span in spans(players.len()) {
            self.add(move |game| drop(game.players.drain(span.clone())));
        }
        self.add(|game| {
            for (player, name) in game.players.iter_mut().zip('A'..='Z') {
                player.name = [name].iter().collect();
            }
        });
        for seat in 0..players.len() {
            self.add(move |game| game.players[seat].words = vec![dud(&game.board)]);
        }
        for (seat, player) in players.iter().enumerate() {
            for span in spans(player.words.len()) {
                self.add(move |game| drop(game.players[seat].words.drain(span.clone())));
            }
        }
    }

    fn shorten_words(&mut self) {
        let game = self.input;
        let mut distinct: Vec<&Word> = game.words().collect();
        distinct.sort_by_key(|word| (Reverse(word.len()), *word));
        distinct.dedup();
        for &word in &distinct {
            self.on_notepads(move |words| {
                words.retain(|other| other != word);
                if words.is_empty() {
                    words.push(dud(&game.board));
                }
            });
            // A word may only be there to prevent a tie. Three dice do that in fewer letters.
            self.rewrite(word, game.board[..MIN_WORD].iter().collect());
        }
        distinct.retain(|word| word.len() > MIN_WORD && word.is_ascii());
        for word in distinct {
            let length = word.len();
            for kept in [MIN_WORD, (length + MIN_WORD) / 2, length - 1] {
                self.rewrite(word, word[..kept].into());
                self.rewrite(word, word[length - kept..].into());
            }
            for at in 1..length - 1 {
                self.rewrite(word, [&word[..at], &word[at + 1..]].concat().into());
            }
        }
    }

    fn shorten_names(&mut self) {
        let game = self.input;
        let is_free = |name: &String| game.seat_of(name).is_none();
        let unused = ('A'..='Z').map(String::from).find(is_free);
        for (seat, Player { name, .. }) in game.players.iter().enumerate() {
            let length = name.chars().count();
            let cut = [1, length / 2, length - 1].map(|kept| name.chars().take(kept).collect());
            let names = unused.iter().cloned().chain(cut);
            for name in names.chain(["A".repeat(length)]).filter(is_free) {
                self.add(move |game| game.players[seat].name = name.as_str().into());
            }
        }
    }

    /// Leaves the dice that matter as A, B, C and so on, among a single filler letter.
    fn simplify_letters(&mut self) {
        let game = self.input;
        let alphabet = || ('A'..='Z').filter(|&letter| letter != 'Q');
        let is_written = move |letter: char| game.words().any(|word| word.contains(letter));
        if let Some(filler) = alphabet().find(|&letter| !is_written(letter)) {
            let filled = move |die| if is_written(die) { die } else { filler };
            self.add(move |game| game.board = game.board.map(filled));
        }
        self.add(move |game| {
            let count = |letter| game.board.iter().filter(|&&die| die == letter).count();
            let by_frequency = (game.board.into_iter()).sorted_by_key(|&die| Reverse(count(die)));
            let written = game.words().flat_map(|word| word.chars());
            let order: Vec<_> = by_frequency.chain(written).unique().collect();
            let plain = |letter| renamed(letter, &order, alphabet());
            game.board = game.board.map(plain);
            (game.words_mut()).for_each(|word| *word = word.chars().map(plain).collect());
        });
        for span in spans(DICE) {
            self.add(move |game| game.board[span.clone()].fill('A'));
        }
    }
}
