//! What is printed when a run ends.

use super::{run_of, stored};
use insta::assert_snapshot;
use serde_json::{Value, json};
use tilejudge::internals::record::Run;
use tilejudge::internals::report::terminal;

fn printed(run: &Run, verbose: bool) -> String {
    anstream::adapter::strip_str(&terminal::render(run, verbose)).to_string()
}

#[test]
fn each_kind_of_run() {
    for name in ["class", "stress", "solvers", "by-folder"] {
        assert_snapshot!(name, printed(&stored(name), false));
    }
    assert_snapshot!("verbose", printed(&stored("class"), true));
}

fn wrong(name: &str, puzzle: &str, output: usize) -> Value {
    json!({
        "submission": name, "puzzle": puzzle, "case": "1", "verdict": "wrong_answer",
        "message": "it differs", "diff": format!("- right\n+ wrong {output}\n"),
        "output_digest": format!("{output:x}"),
    })
}

#[test]
fn a_class_takes_its_table_and_a_screen_and_starts_with_its_commonest_failure() {
    let names: Vec<_> = (10..50).map(|number| format!("s{number}")).collect();
    let late = |name| json!({"name": name, "late": true, "notes": ["it was unpacked"]});
    let result = |(at, name): (usize, &String)| wrong(name, "sum", at.min(30));
    let run = run_of(json!({
        "submissions": Vec::from_iter(names.iter().map(late)),
        "results": Vec::from_iter(names.iter().enumerate().map(result)),
    }));
    let text = printed(&run, false);
    let below_table = text.split_once("\n\n").unwrap().1;
    assert!(below_table.lines().count() <= 52);
    assert_snapshot!(below_table);

    let verbose = printed(&run, true);
    assert_eq!(verbose.matches("+ wrong").count(), 31);
    assert!(verbose.contains(&names[30..].join(", ")) && !verbose.contains('…'));
}

#[test]
fn many_puzzles_get_a_column_each_and_one_contestant_sees_every_failure() {
    let result = |number| wrong("ada", &format!("p{number}"), number);
    let run = run_of(json!({"results": Vec::from_iter((10..22).map(result))}));
    let text = printed(&run, false);
    assert_eq!(text.matches("+ wrong").count(), 12);
    assert_snapshot!(text.split_once("\n\n").unwrap().0);
}

#[test]
fn an_input_is_shown_only_if_it_is_small_and_not_hidden() {
    let shows = |input: &str, hidden: &[&str]| {
        let run = run_of(json!({
            "results": [wrong("ada", "sum", 0)], "hidden_cases": hidden,
            "cases": [{"case": "1", "puzzle": "sum", "input": input}],
        }));
        printed(&run, true).contains("zq")
    };
    assert!(shows("zq\n", &[]));
    assert!(!shows("zq\n", &["1"]));
    assert!(!shows(&"zq\n".repeat(11), &[]) && !shows(&"zq".repeat(201), &[]));
}

#[test]
fn a_note_on_codingame_is_shown_only_on_its_puzzles() {
    let shows = |puzzle| {
        let mut result = wrong("ada", puzzle, 0);
        result["note"] = json!("CodinGame's is 11.");
        printed(&run_of(json!({"results": [result]})), false).contains("CodinGame")
    };
    assert_eq!(["boggle", "sum"].map(shows), [true, false]);
}

#[test]
fn a_judge_error_is_shown_once_with_all_whom_it_holds_up() {
    let mut results = Vec::new();
    for (name, case) in [("ada", "1"), ("ada", "2"), ("bo", "1"), ("bo", "2")] {
        results.push(json!({
            "submission": name, "puzzle": "sum", "case": case, "verdict": "judge_error",
            "message": "gcc was not found; install it",
        }));
    }
    assert_snapshot!(printed(&run_of(json!({"results": results})), false));
}
