//! What a release stored opens, whole, in every later one. The samples in `tests/stored` never change.

use crate::support::Desk;
use serde_json::Value;

fn desk() -> Desk {
    let desk = Desk::new();
    desk.copy("tests/stored/format-1/.", ".");
    desk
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
    let desk = desk();
    for (report, code) in [("grade.json", 2), ("stress.json", 1)] {
        let ran = desk.run(
            &format!("report {report} --format json,html,junit,csv,markdown"),
            code,
        );
        assert!(holds_all_of(&ran.report, &desk.json(report)), "{report}");
    }
    assert_eq!(
        desk.run("report shard-1.json shard-2.json", 0)
            .results(&["case"]),
        ["1", "2"]
    );
}

#[test]
fn a_journal_settings_and_cases_of_format_1_resume_without_a_run() {
    let desk = desk();
    std::fs::create_dir(desk.path("reports")).unwrap();
    std::fs::rename(
        desk.path("journal.jsonl"),
        desk.path("reports/journal.jsonl"),
    )
    .unwrap();
    let ran = desk.run("grade --cmd 'tee -a ran.log' --puzzle none --resume", 0);
    assert!(!desk.path("ran.log").exists() && ran.results(&["verdict"]) == ["accepted"; 2]);
    assert!(holds_all_of(
        &ran.report["settings"],
        &desk.json("shard-1.json")["settings"]
    ));
    desk.write("ada.copy", "");
    desk.run(
        "grade --submissions ada.copy --puzzle none --config tilejudge.toml",
        0,
    );
}

#[test]
fn a_later_format_is_refused_and_left_as_it_is() {
    let desk = desk();
    let later = "{\"format\": 2}\n";
    desk.write("later.json", later);
    desk.write("reports/journal.jsonl", later);
    desk.run("report later.json", 2)
        .says(&["format 2", "upgrade"]);
    desk.run("grade --cmd cat --puzzle none --resume", 2)
        .says(&["format 2", "upgrade"]);
    assert_eq!(desk.read("reports/journal.jsonl"), later);
}
