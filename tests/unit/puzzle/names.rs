//! What the names of files and folders say.

use std::path::Path;
use tilejudge::internals::puzzle::cases::folder_names::{hides_cases, sorts_cases};
use tilejudge::internals::puzzle::cases::{Misnamed, PROBLEM_YAML, PUZZLE_TOML, expected_path_for};

fn is_slip_of(name: &str, right: &'static str) -> bool {
    Misnamed::of(Path::new(name), right).is_some()
}

#[test]
fn a_missing_answer_goes_where_its_layout_has_it() {
    let layouts = [
        ("a/1.in", "a/1.out"),
        ("a/input/b/1.txt", "a/output/b/1.txt"),
        ("Inputs/1", "Outputs/1"),
        ("1/input.txt", "1/output.txt"),
        ("input/input01.txt", "output/output01.txt"),
    ];
    for (input, answer) in layouts {
        assert_eq!(expected_path_for(Path::new(input)), Some(answer.into()));
    }
    assert_eq!(expected_path_for(Path::new("notes.txt")), None);
}

#[test]
fn a_slip_is_told_from_another_file() {
    let slips = "puzzle.toml.txt|Puzzle.toml|PUZZLE.TOML|puzzle.toml.toml|puzzle (1).toml|\
                     puzzles.toml|puzle.toml|puzzle.tml|puzzle.toml |.puzzle.toml|puzzle.toml.rtf";
    for name in slips.split('|') {
        assert!(is_slip_of(name, PUZZLE_TOML), "{name}");
    }
    let others = "puzzle.toml|puzzle.toml.bak|puzzle.toml~|puzzle.txt|puzzle.html|puzzle2.toml|\
                      puzzle.out|pyproject.toml|é|";
    for name in others.split('|') {
        assert!(!is_slip_of(name, PUZZLE_TOML), "{name}");
    }
    assert!(is_slip_of("problem.yml", PROBLEM_YAML));
}

#[test]
fn a_name_sorts_or_hides_in_any_spelling() {
    let table = [
        (
            "Hidden|hidden1|secrets|hidden_tests|hiddentests",
            true,
            true,
        ),
        ("tests-private|HiddenCases2", true, true),
        ("Samples|subtask_2|test_cases|edge-cases", true, false),
        ("hidden_final", false, true),
        ("secretary|ex01|01|01-random|random-walk|", false, false),
    ];
    for (names, sorts, hides) in table {
        for name in names.split('|').map(Path::new) {
            let found = (sorts_cases(name), hides_cases(name));
            assert_eq!(found, (sorts, hides), "{name:?}");
        }
    }
}
