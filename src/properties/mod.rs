//! The invariants that the tests and the targets in `fuzz/` share. Each panics where one fails.
//!
//! This is not a stable interface.

mod any_puzzle;
pub mod shown;

pub use crate::course::gradebook::properties::only_the_grades_change as gradebook;
pub use any_puzzle::{manifest_parser, shrinker, tolerance};

use crate::base::compare::{Comparison, diff};
use crate::base::random::{Choices, Seed, Size};
use crate::base::text::{decode, visible};
use crate::games::{BuiltIn, Solved, boggle, scrabble};
use crate::record::{CaseResult, Changes, Outcome, Run, Shard, Verdict, merge};

/// The size of the games of `boggle_games`: a few players, with a few words each.
const SMALL: Size = Size::percent(5);

/// A check on any bytes.
pub type Property = fn(&[u8]);

/// Every fuzz target, by the name of its folder in `fuzz/corpus`.
pub const TARGETS: [(&str, Property); 13] = [
    ("boggle_parser", boggle_parser),
    ("scrabble_parser", scrabble_parser),
    ("path_search", path_search),
    ("worst_search", worst_search),
    ("boggle_games", boggle_games),
    ("large_games", large_games),
    ("scrabble_moves", scrabble_moves),
    ("compare", compare),
    ("report_parser", report_parser),
    ("manifest_parser", manifest_parser),
    ("tolerance", tolerance),
    ("shrinker", shrinker),
    ("gradebook", gradebook),
];

/// An error points inside the input; whatever parses is written and read back equal.
pub fn boggle_parser(bytes: &[u8]) {
    parser(
        BuiltIn::Boggle,
        bytes,
        boggle::properties::reads_what_is_written,
    );
}

/// An error points inside the input; whatever parses is written and read back equal.
pub fn scrabble_parser(bytes: &[u8]) {
    parser(
        BuiltIn::Scrabble,
        bytes,
        scrabble::properties::reads_what_is_written,
    );
}

fn parser(puzzle: BuiltIn, bytes: &[u8], reads_what_is_written: fn(&str)) {
    let Ok(decoded) = decode(bytes) else { return };
    let text = &*decoded.text;
    match puzzle.rules().load(text) {
        Ok(solved) => {
            reads_what_is_written(text);
            let again = puzzle
                .rules()
                .load(&solved.input())
                .expect("the clean form is accepted");
            assert_eq!(
                (again.input(), again.output()),
                (solved.input(), solved.output())
            );
            assert!(!solved.working().is_empty() && !solved.sketch().is_empty());
            assert!(
                !solved.is_fair() || solved.unusual().is_empty(),
                "a fair input is legal"
            );
        }
        Err(error) => {
            let line = text
                .split('\n')
                .nth(error.line() - 1)
                .expect("the line is in the input");
            assert!(
                (1..=line.chars().count() + 1).contains(&error.column()),
                "the column is on the line"
            );
            let rendered = error.render("input");
            assert!(
                rendered.contains(&format!("input:{}:{}", error.line(), error.column())),
                "{rendered}"
            );
            assert!(
                !rendered.contains(|c: char| c.is_control() && c != '\n'),
                "{rendered:?}"
            );
        }
    }
}

/// The search agrees with an independent one, returns real paths, is bounded, and ignores turning
/// the board. A word that is costly to check is left to [`worst_search`].
pub fn path_search(bytes: &[u8]) {
    boggle::properties::Query::new(&mut Choices::new(bytes)).check_if_cheap();
}

/// The same of any word.
pub fn worst_search(bytes: &[u8]) {
    boggle::properties::Query::new(&mut Choices::new(bytes)).check_at_any_cost();
}

/// The reference agrees with the naive solver, and the players' order does not change a score.
pub fn boggle_games(bytes: &[u8]) {
    game_of(bytes, SMALL);
}

/// The same of games of any size.
pub fn large_games(bytes: &[u8]) {
    game_of(bytes, Size::FULL);
}

fn game_of(bytes: &[u8], size: Size) {
    let solved = generated(BuiltIn::Boggle, bytes, size);
    boggle::properties::seating_is_irrelevant(&solved.input(), &mut Choices::new(bytes));
}

/// The reference agrees with the naive solver, and transposing the board does not change a score.
pub fn scrabble_moves(bytes: &[u8]) {
    scrabble::properties::transposing_is_irrelevant(
        &generated(BuiltIn::Scrabble, bytes, Size::FULL).input(),
    );
}

fn generated(puzzle: BuiltIn, bytes: &[u8], size: Size) -> Box<dyn Solved> {
    let solved = puzzle.rules().generate(&mut Choices::new(bytes), size);
    let (input, output) = (solved.input(), solved.output());
    assert!(
        solved.is_fair(),
        "not fair: {:?}\n{input}",
        solved.unusual()
    );
    for other in BuiltIn::ALL {
        assert_eq!(other.rules().resembles(&input), other == puzzle, "{input}");
    }
    assert_eq!(
        puzzle
            .solve(input.as_bytes())
            .expect("a generated input is accepted"),
        output
    );
    assert_eq!(
        solved.predict(&[]).outputs,
        [output],
        "the naive solver disagrees on\n{input}"
    );
    solved
}

/// For the benchmark: a generated input of full size, and its output.
pub fn generated_pair(puzzle: BuiltIn, index: usize) -> (String, String) {
    let solved = puzzle.generated(Seed(1), index, Size::FULL);
    (solved.input(), solved.output())
}

/// Decoding, comparison and diff on two byte strings, which the first `\0\0` parts.
pub fn compare(bytes: &[u8]) {
    let at = bytes.windows(2).position(|pair| pair == b"\0\0");
    let (expected, actual) = at.map_or(bytes.split_at(bytes.len() / 2), |at| {
        (&bytes[..at], &bytes[at + 2..])
    });
    let modes = [Comparison::Exact, Comparison::Lines, Comparison::Tokens];
    let accepted = modes.map(|mode| mode.accepts(expected, actual));
    assert!(
        accepted.is_sorted(),
        "each mode accepts what a stricter one does"
    );
    assert_eq!(accepted[0], expected == actual);
    for (mode, accepted) in modes.into_iter().zip(accepted) {
        assert_eq!(mode.accepts(actual, expected), accepted);
        assert_eq!(mode.digest(expected) == mode.digest(actual), accepted);
        if !accepted {
            let shown = diff(mode, expected, actual);
            assert!(
                shown.lines().any(|line| line.starts_with(['-', '+'])),
                "a rejected output shows a change"
            );
            assert!(
                shown.len() < 32 * 1024 && !shown.contains(|c: char| c.is_control() && c != '\n'),
                "{shown:?}"
            );
            assert!(mode.describe(expected, actual).starts_with("the output"));
        }
    }
    if let Ok(decoded) = decode(expected) {
        let text = &*decoded.text;
        assert!(!text.contains('\r'));
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let utf16: Vec<_> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for saved in [marked.as_bytes(), &utf16] {
            assert_eq!(decode(saved).expect("it is valid").text, text);
        }
    }
    for puzzle in BuiltIn::ALL {
        explanation(
            puzzle,
            &expected[..expected.len().min(40)],
            &visible(actual),
        );
    }
}

/// Any output can be explained, and a wrong number in a right output is what gets named.
fn explanation(puzzle: BuiltIn, choices: &[u8], printed: &str) {
    let solved = puzzle
        .rules()
        .generate(&mut Choices::new(choices), Size::ramp(0, 2));
    let drawing = solved.drawing(printed);
    assert!(
        drawing
            .path
            .iter()
            .all(|&cell| cell < drawing.faces.chars().count())
    );
    for sentence in solved.differences(printed) {
        assert!(!sentence.contains('\n'), "{sentence:?}");
    }

    // In both puzzles, a line that ends in a digit ends in a score.
    const WRONG_SCORE: &str = "987654";
    let output = solved.output();
    let mut lines: Vec<_> = output.lines().map(str::to_owned).collect();
    let mut scores: Vec<_> = lines
        .iter_mut()
        .filter(|line| line.ends_with(|c: char| c.is_ascii_digit()))
        .collect();
    let chosen = printed.len() % scores.len();
    *scores[chosen] = format!(
        "{}{WRONG_SCORE}",
        scores[chosen].trim_end_matches(|c: char| c.is_ascii_digit())
    );
    let differences = solved.differences(&lines.join("\n"));
    assert!(
        differences.len() == 1 && differences[0].contains(WRONG_SCORE),
        "{differences:?} for {lines:?}"
    );
}

/// A report that is read is written and read back equal, and merges or is refused. So is a shard's
/// name.
pub fn report_parser(bytes: &[u8]) {
    if let Ok(shard) = String::from_utf8_lossy(bytes).parse::<Shard>() {
        assert_eq!(shard.to_string().parse(), Ok(shard));
    }
    let Ok(run) = Run::from_json(bytes) else {
        return;
    };
    let written = serde_json::to_vec(&run).expect("a run can be written");
    assert_eq!(
        Run::from_json(&written).expect("what is written is read"),
        run
    );
    baseline_shows_one_more_result(&run);
    if let Ok(merged) = merge(vec![run.clone()]) {
        assert_eq!(
            (merged.results, run.shard.map(|mark| mark.shard.count)),
            (run.results, Some(1))
        );
    }
}

/// A failure that only one of two runs has is new in one direction, and gone in the other.
fn baseline_shows_one_more_result(run: &Run) {
    let Some(first) = run.results.first() else {
        return;
    };
    let longest = run
        .results
        .iter()
        .map(|result| result.case.len())
        .max()
        .unwrap_or(0);
    let extra = CaseResult {
        case: "x".repeat(longest + 1).into(),
        outcome: Outcome::error(Verdict::WrongAnswer, ""),
        ..first.clone()
    };
    let without = Run {
        results: vec![first.clone()],
        shard: None,
        partial: false,
        ..run.clone()
    };
    let with = Run {
        results: vec![first.clone(), extra.clone()],
        ..without.clone()
    };
    let counts = |changes: Changes| {
        assert!(
            changes
                .groups()
                .iter()
                .flat_map(|(_, list)| *list)
                .all(|change| change.case == extra.case)
        );
        [
            changes.newly_failing.len(),
            changes.fixed.len(),
            changes.added.len(),
            changes.removed.len(),
        ]
    };
    assert_eq!(counts(Changes::between(&without, &with)), [1, 0, 1, 0]);
    assert_eq!(counts(Changes::between(&with, &without)), [0, 0, 0, 1]);
}

#[cfg(test)]
mod tests {
    use super::*;

    const SHA1_DIGITS: usize = 40;

    fn seeds(target: &str) -> Vec<Vec<u8>> {
        let folder = format!("{}/fuzz/corpus/{target}", env!("CARGO_MANIFEST_DIR"));
        let entries = std::fs::read_dir(folder).unwrap();
        let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
        // What the fuzzer has added is named by its hash, and is not the same on any two machines.
        paths.retain(|path| path.file_name().unwrap().len() != SHA1_DIGITS);
        paths.sort();
        let seeds: Vec<_> = paths
            .iter()
            .map(|path| std::fs::read(path).unwrap())
            .collect();
        assert!(!seeds.is_empty(), "{target} has no seeds");
        seeds
    }

    #[test]
    fn every_property_holds_on_its_seeds_and_on_mutations_of_them() {
        for (target, property) in TARGETS {
            let seeds = seeds(target);
            seeds.iter().for_each(|seed| property(seed));
            for round in 0..1000 {
                let noise = Seed(11).bytes(round);
                let (mut choices, mut bytes) =
                    (Choices::new(&noise), seeds[round % seeds.len()].clone());
                for _ in 0..choices.between(1, 3) {
                    let start = choices.between(0, bytes.len());
                    let end = choices.between(start, bytes.len().min(start + 2));
                    let new = choices.pick(&[
                        "", "", " ", "\n", "\r", "A", "b", ".", "1", "9", "é", ":", ",", "\t", "\0",
                    ]);
                    bytes.splice(start..end, new.bytes());
                }
                property(&bytes);
            }
        }
    }

    #[test]
    fn an_input_is_shown_as_the_game_that_it_stands_for() {
        let bytes = &seeds("boggle_games")[0];
        assert_eq!(
            shown::small_game(bytes),
            generated(BuiltIn::Boggle, bytes, SMALL).input()
        );
        assert_eq!(shown::board_and_word(&[]), "A A A A\n".repeat(4) + "A\n");
    }

    #[test]
    fn every_property_holds_on_random_bytes_of_any_length() {
        for (_, property) in TARGETS {
            for round in 0..1000 {
                property(&Seed(12).bytes(round)[..if round < 300 { round / 10 } else { 4096 }]);
            }
            (0..=255).for_each(|byte| property(&[byte]));
        }
    }
}
