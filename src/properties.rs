//! The invariants that the tests and the targets in `fuzz/` share. Each panics where one fails.
//!
//! This is not a stable interface.

use crate::compare::{Comparison, diff};
use crate::games::{Choices, Problem, Puzzle, Seed, Size, boggle, scrabble};
use crate::record::{Run, Shard, merge};
use crate::text::{decode, visible};

/// A check on any bytes.
pub type Property = fn(&[u8]);

/// Every fuzz target, by the name of its folder of seeds.
pub const TARGETS: [(&str, Property); 7] = [
    ("boggle_parser", boggle_parser),
    ("scrabble_parser", scrabble_parser),
    ("path_search", path_search),
    ("boggle_games", boggle_games),
    ("scrabble_moves", scrabble_moves),
    ("compare", compare),
    ("report_parser", report_parser),
];

/// An error points inside the input; whatever parses is written and read back equal.
pub fn boggle_parser(bytes: &[u8]) {
    parser(
        Puzzle::Boggle,
        bytes,
        boggle::properties::reads_what_is_written,
    );
}

/// An error points inside the input; whatever parses is written and read back equal.
pub fn scrabble_parser(bytes: &[u8]) {
    parser(
        Puzzle::Scrabble,
        bytes,
        scrabble::properties::reads_what_is_written,
    );
}

fn parser(puzzle: Puzzle, bytes: &[u8], reads_what_is_written: fn(&str)) {
    let Ok(decoded) = decode(bytes) else { return };
    let text = &*decoded.text;
    match puzzle.rules().load(text) {
        Ok(problem) => {
            reads_what_is_written(text);
            let again = puzzle
                .rules()
                .load(&problem.input())
                .expect("the clean form is accepted");
            assert_eq!(
                (again.input(), again.output()),
                (problem.input(), problem.output())
            );
            assert!(!problem.explain().is_empty() && !problem.sketch().is_empty());
            assert!(
                !problem.is_fair() || problem.unusual().is_empty(),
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

/// The search agrees with an independent one, returns real paths, is bounded, and ignores turning the board.
pub fn path_search(bytes: &[u8]) {
    boggle::properties::path_search(&mut Choices::new(bytes));
}

/// The reference agrees with the naive solver, and the players' order does not change a score.
pub fn boggle_games(bytes: &[u8]) {
    let problem = generated(Puzzle::Boggle, bytes);
    boggle::properties::seating_is_irrelevant(&problem.input(), &mut Choices::new(bytes));
}

/// The reference agrees with the naive solver, and transposing the board does not change a score.
pub fn scrabble_moves(bytes: &[u8]) {
    scrabble::properties::transposing_is_irrelevant(&generated(Puzzle::Scrabble, bytes).input());
}

fn generated(puzzle: Puzzle, bytes: &[u8]) -> Box<dyn Problem> {
    let problem = puzzle
        .rules()
        .generate(&mut Choices::new(bytes), Size::FULL);
    let (input, output) = (problem.input(), problem.output());
    assert!(
        problem.is_fair(),
        "not fair: {:?}\n{input}",
        problem.unusual()
    );
    assert_eq!(Puzzle::recognise(&input), Some(puzzle), "{input}");
    assert_eq!(
        puzzle
            .solve(input.as_bytes())
            .expect("a generated input is accepted"),
        output
    );
    assert_eq!(
        problem.predict(&[]).outputs,
        [output],
        "the naive solver disagrees on\n{input}"
    );
    problem
}

/// For the benchmark: a generated input of full size, and its output.
pub fn generated_pair(puzzle: Puzzle, index: usize) -> (String, String) {
    let problem = Seed(1).problem(puzzle, index, Size::FULL);
    (problem.input(), problem.output())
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
    // Each puzzle also reads a contestant's output, to say what differs.
    for puzzle in Puzzle::ALL {
        let (problem, printed) = (
            puzzle.rules().generate(
                &mut Choices::new(&expected[..expected.len().min(40)]),
                Size::ramp(0, 2),
            ),
            visible(actual),
        );
        let picture = problem.picture(&printed);
        assert!(
            picture
                .path
                .iter()
                .all(|&cell| cell < picture.faces.chars().count())
        );
        assert!(!problem.differences(&printed).is_empty());
    }
}

/// A report that is read is written and read back equal, and merges or is refused. So is a shard's name.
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
    assert!(
        crate::record::Changes::between(&run, &run)
            .removed
            .is_empty()
    );
    if let Ok(merged) = merge(vec![run.clone()]) {
        assert_eq!(
            (merged.results, run.shard.map(|mark| mark.shard.count)),
            (run.results, Some(1))
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seeds(target: &str) -> Vec<Vec<u8>> {
        let folder = format!("{}/fuzz/seeds/{target}", env!("CARGO_MANIFEST_DIR"));
        let seeds: Vec<_> = std::fs::read_dir(folder)
            .unwrap()
            .map(|entry| std::fs::read(entry.unwrap().path()).unwrap())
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
    fn every_property_holds_on_random_bytes_of_any_length() {
        for (_, property) in TARGETS {
            for round in 0..1000 {
                property(&Seed(12).bytes(round)[..if round < 300 { round / 10 } else { 4096 }]);
            }
            (0..=255).for_each(|byte| property(&[byte]));
        }
    }
}
