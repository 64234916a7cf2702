//! What every puzzle must do. A new puzzle inherits these tests.

use super::{Fault, Problem, Puzzle, Seed, Size};
use crate::analysis::shrink::shrink;
use crate::analysis::strength::{Survivors, catches};
use std::collections::BTreeMap;
use std::ops::ControlFlow;

struct Shipped {
    name: String,
    input: String,
    expected: String,
    problem: Box<dyn Problem>,
}

fn shipped(puzzle: Puzzle) -> Vec<Shipped> {
    let paths = std::fs::read_dir(format!("{}/cases/{puzzle}", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let read = |path: std::path::PathBuf| {
        let [input, expected] = ["in", "out"]
            .map(|extension| std::fs::read_to_string(path.with_extension(extension)).unwrap());
        Shipped {
            name: path.file_stem().unwrap().to_string_lossy().into(),
            problem: puzzle.rules().load(&input).unwrap(),
            input,
            expected,
        }
    };
    paths
        .filter(|path| path.extension().is_some_and(|extension| extension == "in"))
        .map(read)
        .collect()
}

#[test]
fn shipped_cases_are_solved_clean_and_fair() {
    for puzzle in Puzzle::ALL {
        let cases = shipped(puzzle);
        assert!(cases.len() <= 100 && cases.iter().any(|case| case.name == "example"));
        for Shipped {
            name,
            input,
            expected,
            problem,
        } in cases
        {
            assert_eq!(
                (problem.input(), problem.output()),
                (input, expected),
                "{name}"
            );
            assert!(problem.is_fair(), "{name}");
            assert_eq!(
                problem.needs_house_rule(),
                name.ends_with("-house-rule"),
                "{name}"
            );
        }
    }
}

#[test]
fn shipped_cases_catch_every_mistake_and_reach_every_extreme() {
    for puzzle in Puzzle::ALL {
        let (mut survivors, mut reached) = (Survivors::new(puzzle), BTreeMap::new());
        for case in shipped(puzzle) {
            survivors.face(&*case.problem);
            case.problem
                .extremes()
                .into_iter()
                .for_each(|(name, hit)| *reached.entry(name).or_insert(false) |= hit);
        }
        assert_eq!(
            survivors
                .mistakes()
                .iter()
                .map(|mistake| mistake.id)
                .collect::<Vec<_>>(),
            [""; 0]
        );
        reached.retain(|_, hit| !*hit);
        assert_eq!(reached, BTreeMap::new());
    }
}

#[test]
fn how_a_file_was_saved_never_changes_its_result() {
    for puzzle in Puzzle::ALL {
        let Shipped {
            input, expected, ..
        } = shipped(puzzle)
            .into_iter()
            .find(|case| case.name == "example")
            .unwrap();
        let utf16 = |bytes: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{input}")
                .encode_utf16()
                .flat_map(bytes)
                .collect()
        };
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
        let windows_1252 = input
            .bytes()
            .map(|byte| if byte == b' ' { 0xa0 } else { byte })
            .collect();
        for saved in texts.map(String::into_bytes).into_iter().chain([
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
            windows_1252,
        ]) {
            let text = crate::text::decode(&saved).unwrap().text;
            let problem = puzzle.rules().load(&text).unwrap();
            assert_eq!(
                (
                    &problem.input(),
                    &problem.output(),
                    Puzzle::recognise(&text)
                ),
                (&input, &expected, Some(puzzle)),
                "{text:?}"
            );
        }
    }
}

#[test]
fn the_generator_reaches_every_extreme_and_every_fault_once_in_300_inputs() {
    const INPUTS: usize = 12_000;
    const NEEDED: usize = INPUTS / 300;
    for puzzle in Puzzle::ALL {
        let catalogue = puzzle.rules().catalogue();
        let mut faults: Vec<_> = Fault::all(catalogue)
            .into_iter()
            .map(|fault| (fault, 0))
            .collect();
        let mut counts = BTreeMap::new();
        for index in 0..INPUTS {
            let problem = Seed(2).problem(puzzle, index, Size::FULL);
            problem.extremes().into_iter().for_each(|(name, hit)| {
                *counts.entry(name.to_owned()).or_insert(0) += usize::from(hit)
            });
            let output = problem.output();
            for (fault, count) in faults.iter_mut().filter(|(_, count)| *count < NEEDED) {
                *count += usize::from(catches(&*problem, &output, *fault));
            }
        }
        counts.extend(faults.into_iter().map(|(fault, count)| {
            (
                format!("{} {}", catalogue[fault.mistake].id, fault.value),
                count,
            )
        }));
        counts.retain(|_, count| *count < NEEDED);
        assert_eq!(
            counts,
            BTreeMap::new(),
            "these are too rare in {INPUTS} inputs of {puzzle}"
        );
    }
}

#[test]
fn inputs_of_every_size_are_fair_and_shrink_to_tiny_ones_through_fair_steps() {
    for puzzle in Puzzle::ALL {
        for index in 0..200 {
            let problem = Seed(3).problem(puzzle, index, Size::ramp(index, 300));
            assert!(problem.is_fair(), "{}", problem.input());
            let shrunk = shrink(problem, |step| {
                assert!(
                    step.is_fair()
                        && puzzle.solve(step.input().as_bytes()).unwrap() == step.output()
                );
                ControlFlow::Continue(true)
            });
            assert!(
                shrunk.is_minimal && shrunk.problem.input().len() <= 80,
                "{}",
                shrunk.problem.input()
            );
        }
    }
}

#[test]
fn a_catalogue_has_at_least_25_mistakes_with_distinct_ids() {
    for puzzle in Puzzle::ALL {
        let catalogue = puzzle.rules().catalogue();
        let ids: std::collections::BTreeSet<_> =
            catalogue.iter().map(|mistake| mistake.id).collect();
        assert!(ids.len() == catalogue.len() && ids.len() >= 25);
    }
}
