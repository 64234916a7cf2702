//! What a release stored opens, whole, in every later one. The samples in `tests/stored` never
//! change.

use crate::support::{TestDir, needs};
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
fn the_reports_of_a_class_open_whole_and_its_work_gets_the_same_points_again() {
    let dir = TestDir::new();
    dir.copy("tests/stored/class-1/.", ".");
    let reports = [
        ("grade", 0),
        ("stress", 1),
        ("solvers", 2),
        ("by-folder", 0),
    ];
    for (name, code) in reports {
        let formats = "json,html,junit,csv,markdown";
        let ran = dir.run(
            &format!("report {name}.json --format {formats} --out {name}"),
            code,
        );
        let (new, mut old) = (
            dir.json(&format!("{name}/report.json")),
            dir.json(&format!("{name}.json")),
        );
        // What a gradebook got belongs to the folder that has the filled copy.
        old.as_object_mut().unwrap().remove("gradebook");
        assert!(holds_all_of(&new, &old), "{name}: {}", ran.stderr);
    }
    let scores = &dir.json("grade.json")["scores"];
    let merged = dir.run("report shard-1.json shard-2.json", 1);
    assert!(holds_all_of(&merged.report["scores"], scores));

    needs!("gcc", "python3");
    dir.write("reports/journal.jsonl", dir.read("journal.jsonl"));
    let line = "grade cases --submissions class --score rules --gradebook export.csv --resume";
    assert!(holds_all_of(&dir.run(line, 1).report["scores"], scores));
}

#[test]
fn a_journal_settings_and_cases_of_format_1_resume() {
    let dir = dir();
    dir.write("reports/journal.jsonl", dir.read("journal.jsonl"));
    let line = "grade --cmd cat --puzzle none --resume --config tilejudge.toml";
    let ran = dir.run(line, 0);
    assert_eq!(ran.results(&["verdict"]), ["accepted"; 2]);
    assert!(
        dir.read("reports/journal.jsonl")
            .starts_with(&dir.read("journal.jsonl"))
    );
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
fn an_out_folder_without_a_list_resumes_and_loses_nothing() {
    let dir = TestDir::new();
    dir.copy("tests/stored/out-0/.", ".");
    let files = ["grades.csv", "summary.md", "journal.jsonl", "report.json"];
    let before = files.map(|name| dir.read(&format!("reports/{name}")));
    let grade = "grade --cmd cat --format json --resume";
    dir.run(grade, 0).says(&["Reused"]);
    assert!(!dir.path("reports/grades.csv").exists());
    for _ in 0..12 {
        dir.run(grade, 0);
    }
    assert_eq!(
        dir.list("reports/previous")[..3],
        ["0001-grade", "0002-grade", "0005-grade"]
    );
    let after = files.map(|name| dir.read(&format!("reports/previous/0002-grade/{name}")));
    assert_eq!(
        after.map(|text| text.trim_end().to_owned()),
        before.map(|text| text.trim_end().to_owned())
    );
}

#[test]
fn an_appeal_and_a_list_of_files_of_format_1_hold() {
    let dir = TestDir::new();
    dir.copy("tests/stored/out-1/.", ".");
    let ran = dir.run("grade --submissions class --format json", 0);
    assert_eq!(ran.rows("appeals", &["submission", "name"]), ["ada fix.sh"]);
    assert!(!dir.path("reports/grades.csv").exists() && !ran.stderr.contains("You"));

    dir.write("reports/.written.json", "{\"format\": 2}");
    dir.run("grade --submissions class", 2)
        .says(&[".written.json", "upgrade"]);
}

#[test]
fn dialogues_and_a_packages_own_grades_of_format_1_open_whole() {
    let dir = TestDir::new();
    dir.copy("tests/stored/dialogue-1/.", ".");
    let fields = ["case", "verdict", "transcript", "deadlock"];
    let stored = dir.run("report grade.json", 1);
    assert!(holds_all_of(&stored.report, &dir.json("grade.json")));
    assert_eq!(stored.rows("scores", &["points", "max"])[0], "4.0 9.0");
    let again = dir.run("grade cases --submissions class", 1);
    assert_eq!(again.results(&fields), stored.results(&fields));
}

#[test]
fn a_users_language_wins_an_extension() {
    let dir = dir();
    dir.write("class/ada.lua", "not Lua, but nothing checks that");
    dir.write(
        "tilejudge.toml",
        "[languages.mylua]\nextensions = ['lua']\nrun = ['cat']",
    );
    dir.run(
        "grade --submissions class --puzzle none --config tilejudge.toml",
        0,
    );
}

#[test]
fn a_later_format_is_refused_and_left_as_it_is() {
    let dir = dir();
    let later = "{\"format\": 2}\n";
    dir.write("later.json", later);
    dir.write("reports/journal.jsonl", later);
    dir.run("report later.json", 2)
        .says(&["format 2", "upgrade"]);
    dir.run(
        "grade --cmd cat --puzzle none --resume --config tilejudge.toml",
        2,
    )
    .says(&["format 2", "upgrade"]);
    assert_eq!(dir.read("reports/journal.jsonl"), later);
}
