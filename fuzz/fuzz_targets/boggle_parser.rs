//! Boggle's parser, on any bytes. It refuses them at a place in the text, or reads exactly what
//! they say.

#![cfg_attr(not(test), no_main)]

#[path = "common/parser.rs"]
mod parser;

use arbitrary::Arbitrary;
use std::fmt;
use tilejudge::internals::base::text::{decode, visible};
use tilejudge::internals::games::boggle::{Boggle, Game, SIDE, parse};

#[derive(Arbitrary)]
pub struct Input<'a> {
    /// A case's input, in any encoding.
    file: &'a [u8],
}

#[cfg(not(test))]
libfuzzer_sys::fuzz_target!(|input: Input<'_>| check(input));

pub fn check(input: Input<'_>) {
    let Ok(file) = decode(input.file) else { return };
    match parse::load(&file.text) {
        Ok(solved) => {
            assert_holds_what_is_written(&solved.game, &file.text);
            parser::assert_reads_back(&Boggle, &solved);
        }
        Err(error) => parser::assert_points_into(&file.text, &error),
    }
}

/// The game has exactly the letters and names of the text.
fn assert_holds_what_is_written(game: &Game, text: &str) {
    let letters = |text: &str| -> String {
        let letters = text.chars().filter(|c| c.is_alphabetic());
        letters.flat_map(char::to_uppercase).collect()
    };
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let rows: String = lines.by_ref().take(SIDE).collect();
    assert_eq!(letters(&String::from_iter(game.board)), letters(&rows));
    assert_eq!(lines.next().map(str::parse), Some(Ok(game.players.len())));

    let notepads: Vec<_> = lines.collect();
    assert_eq!(notepads.len(), game.players.len());
    for (player, notepad) in game.players.iter().zip(notepads) {
        let (name, rest) = notepad.split_once(char::is_whitespace).unwrap();
        assert_eq!(player.name, name);
        let written = rest.split_once(':').unwrap().1.replace(',', " ");
        let read = player.words.iter().map(|word| letters(word));
        assert!(read.eq(written.split_whitespace().map(letters)));
    }
}

/// What `cargo fuzz fmt` and a crash show.
impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&visible(self.file))
    }
}
