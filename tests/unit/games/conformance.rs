//! What every built-in puzzle must do. A new one inherits these tests.

use super::{boggle, scrabble};
use sha2::{Digest, Sha256};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::ops::ControlFlow;
use tilejudge::internals::base::compare::Comparison;
use tilejudge::internals::base::random::{Choices, Seed, Size};
use tilejudge::internals::base::text::decode;
use tilejudge::internals::games::boggle::Boggle;
use tilejudge::internals::games::scrabble::Scrabble;
use tilejudge::internals::games::{self, Rules, Solved, sample};
use tilejudge::internals::search::{
    Attempt, Behaviour, Diagnoser, Observation, Parts, Sample, Survivors, Variant, attribute,
    shrink::shrink,
};

fn generated(puzzle: &dyn Rules, seed: Seed, index: usize, size: Size) -> Box<dyn Solved> {
    puzzle.generate(&mut Choices::new(&seed.bytes(index)), size)
}

/// Every end of a fair range, and whether this input reaches it.
fn extremes(puzzle: &dyn Rules, input: &str) -> Vec<(&'static str, bool)> {
    match puzzle.name() {
        "boggle" => boggle::extremes::reached(&games::boggle::parse::load(input).unwrap()),
        "scrabble" => scrabble::extremes::reached(&games::scrabble::parse::load(input).unwrap()),
        other => panic!("list the extremes of {other}"),
    }
}

struct Shipped {
    name: String,
    input: String,
    expected: String,
    solved: Box<dyn Solved>,
}

fn shipped(puzzle: &dyn Rules) -> Vec<Shipped> {
    let mut cases = Vec::new();
    for entry in fs::read_dir(format!(
        "{}/cases/{}",
        env!("CARGO_MANIFEST_DIR"),
        puzzle.name()
    ))
    .unwrap()
    {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "in") {
            let input = fs::read_to_string(&path).unwrap();
            cases.push(Shipped {
                name: path.file_stem().unwrap().to_string_lossy().into(),
                expected: fs::read_to_string(path.with_extension("out")).unwrap(),
                solved: puzzle.load(&input).unwrap(),
                input,
            });
        }
    }
    cases
}

#[test]
fn shipped_cases_are_solved_clean_and_fair() {
    for puzzle in games::all() {
        let cases = shipped(puzzle);
        assert!(cases.len() <= 100 && cases.iter().any(|case| case.name == "example"));
        for Shipped {
            name,
            input,
            expected,
            solved,
        } in cases
        {
            assert_eq!(
                (solved.input(), solved.output()),
                (input, expected),
                "{name}"
            );
            assert!(solved.is_fair(), "{name}");
            assert_eq!(
                solved.needs_house_rule(),
                name.ends_with("-house-rule"),
                "{name}"
            );
        }
    }
}

#[test]
fn shipped_cases_catch_every_mistake_and_reach_every_extreme() {
    for puzzle in games::all() {
        let mut survivors = Survivors::new(puzzle.catalogue());
        let mut reached = BTreeMap::new();
        for case in shipped(puzzle) {
            for (extreme, is_reached) in extremes(puzzle, &case.input) {
                *reached.entry(extreme).or_insert(false) |= is_reached;
            }
            survivors.add_case(|| Some(sample(case.solved)));
        }
        let ids: Vec<_> = survivors
            .mistakes()
            .iter()
            .map(|mistake| mistake.id)
            .collect();
        assert_eq!(ids, [""; 0]);
        reached.retain(|_, is_reached| !*is_reached);
        assert_eq!(reached, BTreeMap::new());
    }
}

#[test]
fn how_a_file_was_saved_never_changes_its_result() {
    for puzzle in games::all() {
        let Shipped {
            input, expected, ..
        } = shipped(puzzle)
            .into_iter()
            .find(|case| case.name == "example")
            .unwrap();
        let texts = [
            format!("\u{feff}{input}"),
            input.replace('\n', "\r\n"),
            input.replace('\n', "\r"),
            input.trim_end().to_owned(),
            format!("\n \n{}", input.replace('\n', "\n\n")),
            input.replace(' ', "\t"),
            input.replace(' ', "\u{a0}"),
            input.replace(' ', "   ").replace('\n', " \n  "),
        ];
        let mut files = texts.map(String::into_bytes).to_vec();
        for byte_order in [u16::to_le_bytes, u16::to_be_bytes] {
            files.push(
                format!("\u{feff}{input}")
                    .encode_utf16()
                    .flat_map(byte_order)
                    .collect(),
            );
        }
        // No-break spaces in Windows-1252.
        files.push(
            input
                .bytes()
                .map(|byte| if byte == b' ' { 0xa0 } else { byte })
                .collect(),
        );

        for file in files {
            let text = decode(&file).unwrap().text;
            let solved = puzzle.load(&text).unwrap();
            assert_eq!(
                (&solved.input(), &solved.output()),
                (&input, &expected),
                "{text:?}"
            );
            for other in games::all() {
                assert_eq!(
                    other.resembles(&text),
                    other.name() == puzzle.name(),
                    "{text:?}"
                );
            }
        }
    }
}

#[test]
fn a_seed_generates_the_inputs_that_it_did_in_every_release() {
    // `generate --count 400 --seed 1`, and then `cat *.in | sha256sum`.
    let digests = [
        "2c72ba1025a438ee2d02f21476cbf1eb0abbca3120dd4485c00b002c88d2be7f",
        "b9755af9a1cd2b8c160ddfacf4c170e1a413cb5d7217193c805b13f8181537da",
    ];
    for (puzzle, expected) in itertools::zip_eq(games::all(), digests) {
        let mut inputs = Sha256::new();
        for index in 0..400 {
            inputs.update(generated(puzzle, Seed(1), index, Size::ramp(index, 20)).input());
        }
        let digest = inputs.finalize();
        let digits: String = digest.iter().map(|byte| format!("{byte:02x}")).collect();
        assert_eq!(digits, expected, "{}", puzzle.name());
    }
}

#[test]
fn the_generator_reaches_every_extreme_and_every_variant_once_in_300_inputs() {
    const INPUTS: usize = 3_000;
    const NEEDED: usize = INPUTS / 300;
    for puzzle in games::all() {
        let catalogue = puzzle.catalogue();
        let mut catches: Vec<_> = Variant::all(catalogue)
            .into_iter()
            .map(|variant| (variant, 0))
            .collect();
        let mut counts = BTreeMap::new();
        for index in 0..INPUTS {
            let solved = generated(puzzle, Seed(2), index, Size::FULL);
            for (extreme, is_reached) in extremes(puzzle, &solved.input()) {
                *counts.entry(extreme.to_owned()).or_insert(0) += usize::from(is_reached);
            }
            let sample = sample(solved);
            for (variant, count) in catches.iter_mut().filter(|(_, count)| *count < NEEDED) {
                *count += usize::from(sample.catches(*variant));
            }
        }
        for (variant, count) in catches {
            counts.insert(
                format!("{}, form {}", catalogue[variant.mistake].id, variant.form),
                count,
            );
        }
        counts.retain(|_, count| *count < NEEDED);
        assert_eq!(
            counts,
            BTreeMap::new(),
            "these are too rare in {INPUTS} inputs of {}",
            puzzle.name()
        );
    }
}

#[test]
fn inputs_of_every_size_are_fair_and_shrink_to_tiny_ones_through_legal_steps() {
    for puzzle in games::all() {
        for index in 0..200 {
            let solved = generated(puzzle, Seed(3), index, Size::ramp(index, 300));
            assert!(solved.is_fair(), "{}", solved.input());
            // Each step is read back from its text, so this does not lean on the shrinker's own
            // test.
            let shrunk = shrink(solved, |step| {
                let reread = puzzle.load(step).unwrap();
                assert!(reread.is_fair() && reread.input() == step, "{step}");
                ControlFlow::Continue(true)
            });
            assert!(shrunk.input.len() <= 80, "{}", shrunk.input);
        }
    }
}

#[test]
fn a_shrunk_input_keeps_what_is_asked_for_and_no_neighbour_is_simpler() {
    for puzzle in games::all() {
        let has_five_lines =
            |input: &str| puzzle.load(input).unwrap().output().lines().count() >= 5;
        let inputs = (0..).map(|index| generated(puzzle, Seed(4), index, Size::FULL));
        for solved in inputs
            .filter(|solved| has_five_lines(&solved.input()))
            .take(20)
        {
            let shrunk = shrink(solved, |input| ControlFlow::Continue(has_five_lines(input))).input;
            assert!(has_five_lines(&shrunk), "{shrunk}");
            let reread = puzzle.load(&shrunk).unwrap();
            for neighbour in reread.neighbours().iter().filter_map(|edit| edit()) {
                let input = neighbour.input();
                let is_simpler = neighbour.complexity(&input) < reread.complexity(&shrunk);
                assert!(
                    !(is_simpler && neighbour.is_fair() && has_five_lines(&input)),
                    "{input} beats\n{shrunk}"
                );
            }
        }
    }
}

#[test]
fn a_scrabble_bonus_shrinks_to_seven_plain_tiles() {
    let puzzle = &Scrabble;
    let output = |input: &str| puzzle.load(input).unwrap().output();
    let has_bonus = |input: &str| output(input).contains("Bonus 50");
    let mut inputs = (0..).map(|index| generated(puzzle, Seed(1), index, Size::FULL));
    let large = inputs
        .find(|solved| solved.input().len() > 500 && has_bonus(&solved.input()))
        .unwrap();
    let shrunk = shrink(large, |input| ControlFlow::Continue(has_bonus(input))).input;
    assert!(shrunk.starts_with("2\nA 1\nB 1\n7 4\n"), "{shrunk}");
    assert_eq!(output(&shrunk), "AAAAAAA 7\nBonus 50\nTotal 57\n");
}

#[test]
fn a_planted_mistake_or_pair_is_told_from_the_rest_of_its_catalogue() {
    let plantings: [(&dyn Rules, &[&str]); 4] = [
        (&Boggle, &["no-diagonals"]),
        (&Boggle, &["repeats-count", "zero-scorer-listed"]),
        (&Scrabble, &["edge-unchecked"]),
        (&Scrabble, &["premium-under-old-tile", "bonus-not-in-total"]),
    ];
    for (puzzle, planted) in plantings {
        let diagnoser = Diagnoser {
            catalogue: puzzle.catalogue(),
            mode: Comparison::Lines,
        };
        let mut variants = Variant::all(diagnoser.catalogue);
        variants.retain(|variant| planted.contains(&diagnoser.catalogue[variant.mistake].id));
        let samples: Vec<_> = (0..150)
            .map(|index| sample(generated(puzzle, Seed(5), index, Size::FULL)))
            .collect();
        let mut seen = Vec::new();
        for sample in &samples {
            let behaviour = match sample.model.predict(&variants).outputs.pop() {
                Some(output) if output == sample.expected => Behaviour::Right,
                Some(output) => Behaviour::Printed(diagnoser.mode.digest(output.as_bytes())),
                None => Behaviour::Crashed,
            };
            seen.push(Observation { sample, behaviour });
        }
        let named = diagnoser.conclude(&diagnoser.theories(&seen), &seen);
        assert_eq!(
            named.iter().map(|mistake| mistake.id).collect::<Vec<_>>(),
            planted
        );
    }
}

/// The rules that are named, without the catalogue's help, for a program with one mistake.
fn rules_named(
    puzzle: &dyn Rules,
    inputs: &[(Sample, Parts)],
    variant: Variant,
) -> Vec<&'static str> {
    let print = |(sample, _): &(Sample, _)| sample.model.predict(&[variant]).outputs.pop();
    let outputs: Vec<_> = inputs.iter().map(print).collect();
    let mut attempts = Vec::new();
    for ((sample, parts), output) in inputs.iter().zip(&outputs) {
        attempts.push(Attempt {
            is_misprinted: false,
            expected: &sample.expected,
            behaviour: match output {
                Some(output) if *output == sample.expected => Behaviour::Right,
                Some(output) => Behaviour::Printed(Comparison::Lines.digest(output.as_bytes())),
                None => Behaviour::Crashed,
            },
            output: output.as_deref(),
            parts: Some(parts),
        });
    }
    let causes = attribute(puzzle.list(), &attempts).causes;
    causes.iter().filter_map(|one| Some(one.rule?.id)).collect()
}

#[test]
fn most_mistakes_are_put_down_to_their_rule_from_their_outputs_alone_and_hardly_any_wrongly() {
    // What these do is described as well by another rule than the one that they are listed under.
    const FITS_TWO_RULES: [&str; 4] = [
        "premium-ignored",
        "premium-used-once",
        "premiums-transposed",
        "tiles-lost",
    ];
    for puzzle in games::all() {
        let load = |input: &str| puzzle.load(input).unwrap();
        // The few largest cases would take most of the time, and add no kind of evidence.
        let inputs: Vec<_> = (shipped(puzzle).iter())
            .filter(|case| case.input.len() < 7000)
            .map(|case| (sample(load(&case.input)), Parts::new(load(&case.input))))
            .collect();
        let catalogue = puzzle.catalogue();
        let variants = Variant::all(catalogue);
        let (mut right, mut wrong) = (0, Vec::new());
        for &variant in &variants {
            let mistake = &catalogue[variant.mistake];
            let named = rules_named(puzzle, &inputs, variant);
            if named.contains(&mistake.rule.id) {
                right += usize::from(named.len() <= 2);
            } else if !named.is_empty() {
                wrong.push((mistake.id, named));
            }
        }
        assert!(
            right * 10 >= variants.len() * 8,
            "{right} of {}",
            variants.len()
        );
        wrong.retain(|(id, _)| !FITS_TWO_RULES.contains(id));
        assert_eq!(wrong, []);
    }
}

#[test]
fn a_catalogue_has_at_least_25_mistakes_with_distinct_ids() {
    for puzzle in games::all() {
        let catalogue = puzzle.catalogue();
        let ids: BTreeSet<_> = catalogue.iter().map(|mistake| mistake.id).collect();
        assert!(ids.len() == catalogue.len() && ids.len() >= 25);
    }
}
