//! What a release stored opens, whole, in every later one. The samples in `tests/stored` never
//! change.

use crate::support::TestDir;
use serde_json::Value;

fn dir() -> TestDir {
    let dir = TestDir::new();
    dir.copy("tests/stored/format-1/.", ".");
    dir
}

/// Later versions may add fields, and may lose none.
fn holds_all_of(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => old
            .iter()
            .all(|(field, old)| new.get(field).is_some_and(|new| holds_all_of(new, old))),
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| holds_all_of(new, old))
        }
        _ => new == old,
    }
}

#[test]
fn reports_of_format_1_open_whole() {
    let dir = dir();
    for (report, code) in [("grade.json", 2), ("stress.json", 1)] {
        let ran = dir.run(
            &format!("report {report} --format json,html,junit,csv,markdown"),
            code,
        );
        assert!(holds_all_of(&ran.report, &dir.json(report)), "{report}");
    }
    assert_eq!(
        dir.run("report shard-1.json shard-2.json", 0)
            .results(&["case"]),
        ["1", "2"]
    );
}

#[test]
fn a_journal_settings_and_cases_of_format_1_resume_without_a_run() {
    let dir = dir();
    std::fs::create_dir(dir.path("reports")).unwrap();
    std::fs::rename(dir.path("journal.jsonl"), dir.path("reports/journal.jsonl")).unwrap();
    let ran = dir.run("grade --cmd 'tee -a ran.log' --puzzle none --resume", 0);
    assert!(!dir.path("ran.log").exists() && ran.results(&["verdict"]) == ["accepted"; 2]);
    assert!(holds_all_of(
        &ran.report["settings"],
        &dir.json("shard-1.json")["settings"]
    ));
    dir.write("ada.copy", "");
    dir.run(
        "grade --submissions ada.copy --puzzle none --config tilejudge.toml",
        0,
    );
}

#[test]
fn a_puzzle_of_format_1_is_graded_and_stressed() {
    let dir = TestDir::new();
    dir.copy("tests/stored/puzzle-1", "cases");
    let scores = dir
        .run("grade --cmd cat", 0)
        .rows("scores", &["puzzle", "points"]);
    assert_eq!(scores, ["echo 85.0", "near 100.0"]);
    dir.run("stress cases --puzzle echo --cmd cat --runs 3", 0);
}

#[test]
fn a_language_that_a_user_defined_before_it_was_built_in_stands_by_itself() {
    let dir = dir();
    dir.write("class/ada.lua", "not Lua, but nothing checks that");
    dir.write(
        "tilejudge.toml",
        "[languages.lua]\nextensions = ['lua']\nrun = ['cat']",
    );
    dir.run("grade --submissions class --puzzle none", 0);
}

#[test]
fn a_later_format_is_refused_and_left_as_it_is() {
    let dir = dir();
    let later = "{\"format\": 2}\n";
    dir.write("later.json", later);
    dir.write("reports/journal.jsonl", later);
    dir.run("report later.json", 2)
        .says(&["format 2", "upgrade"]);
    dir.run("grade --cmd cat --puzzle none --resume", 2)
        .says(&["format 2", "upgrade"]);
    assert_eq!(dir.read("reports/journal.jsonl"), later);
}
