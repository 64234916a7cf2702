//! What each fuzz target asserts, on its corpus, on mutations of that, and on seeded random bytes.

use arbitrary::{Arbitrary, Unstructured};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use tilejudge::internals::base::random::{Choices, Seed, Size};
use tilejudge::internals::games::Rules;
use tilejudge::internals::games::boggle::Boggle;

// Each target is a program of its own, and so brings its own copy of what it shares.
#[allow(clippy::duplicate_mod)]
#[path = "../../../fuzz/fuzz_targets"]
mod targets {
    pub mod boggle_games;
    pub mod boggle_parser;
    pub mod compare;
    pub mod gradebook;
    pub mod large_games;
    pub mod manifest_parser;
    pub mod path_search;
    pub mod report_parser;
    pub mod scrabble_moves;
    pub mod scrabble_parser;
    pub mod shrinker;
    pub mod tolerance;
    pub mod worst_search;
}

/// A test for each target, with its number of rounds. A slow target gets fewer.
macro_rules! test_targets {
    ($($target:ident: $rounds:literal,)*) => {
        const TESTED: &[&str] = &[$(stringify!($target)),*];

        $(#[test]
        fn $target() {
            for bytes in inputs(stringify!($target), $rounds) {
                targets::$target::check(input(&bytes));
            }
        })*
    };
}

test_targets! {
    boggle_games: 300,
    boggle_parser: 1000,
    compare: 300,
    gradebook: 200,
    large_games: 100,
    manifest_parser: 300,
    path_search: 1000,
    report_parser: 1000,
    scrabble_moves: 300,
    scrabble_parser: 1000,
    shrinker: 40,
    tolerance: 1000,
    worst_search: 100,
}

/// A target's input, as the fuzzer makes it.
fn input<'a, Input: Arbitrary<'a>>(bytes: &'a [u8]) -> Input {
    Input::arbitrary_take_rest(Unstructured::new(bytes)).unwrap()
}

fn files_in(folder: &str) -> BTreeSet<PathBuf> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    paths.filter(|path| path.is_file()).collect()
}

fn seeds(target: &str) -> Vec<Vec<u8>> {
    const SHA1_DIGITS: usize = 40;
    let mut paths = files_in(&format!("fuzz/corpus/{target}"));
    // What the fuzzer has added is named by its hash, and is not the same on any two machines.
    paths.retain(|path| path.file_name().unwrap().len() != SHA1_DIGITS);
    assert!(!paths.is_empty(), "{target} has no seeds");
    paths.iter().map(|path| fs::read(path).unwrap()).collect()
}

/// The seeds, every single byte, and for each round a mutated seed and some random bytes.
fn inputs(target: &str, rounds: usize) -> Vec<Vec<u8>> {
    let seeds = seeds(target);
    let mut inputs = seeds.clone();
    inputs.extend((0..=255).map(|byte| vec![byte]));
    for round in 0..rounds {
        inputs.push(mutated(seeds[round % seeds.len()].clone(), round));
        let noise = Seed(12).bytes(round);
        let is_short = round.is_multiple_of(3);
        inputs.push(
            noise[..if is_short {
                round / 3 % 30
            } else {
                noise.len()
            }]
                .to_vec(),
        );
    }
    inputs
}

fn mutated(mut bytes: Vec<u8>, round: usize) -> Vec<u8> {
    const PIECES: [&str; 15] = [
        "", "", " ", "\n", "\r", "A", "b", ".", "1", "9", "é", ":", ",", "\t", "\0",
    ];
    let noise = Seed(11).bytes(round);
    let mut choices = Choices::new(&noise);
    for _ in 0..choices.between(1, 3) {
        let start = choices.between(0, bytes.len());
        let end = choices.between(start, bytes.len().min(start + 2));
        bytes.splice(start..end, choices.pick(&PIECES).bytes());
    }
    bytes
}

#[test]
fn every_target_is_tested() {
    let files = files_in("fuzz/fuzz_targets");
    let names = files.iter().map(|path| path.file_stem().unwrap());
    assert_eq!(Vec::from_iter(names), TESTED);
}

#[test]
fn an_input_is_shown_as_the_game_that_it_stands_for() {
    let bytes = &seeds("boggle_games")[0];
    let game = Boggle.generate(&mut Choices::new(bytes), Size::percent(5));
    let shown = format!("{:?}", input::<targets::boggle_games::Input<'_>>(bytes));
    assert_eq!(shown, game.input());

    let shown = format!("{:?}", input::<targets::path_search::Input>(&[]));
    assert_eq!(shown, "A A A A\n".repeat(4) + "A\n");
}
