//! `--out` shows one run, and an earlier run is never destroyed.

use crate::support::{BINARY, Desk, MOVE, SCORE};
use std::collections::BTreeMap;

const EVERYTHING: &str = "grade --submissions class --format html,csv,junit,markdown";

fn class() -> Desk {
    let desk = Desk::new();
    desk.case("cases/scrabble/1", MOVE, SCORE);
    desk.write("class/ada.sh", format!("printf '{SCORE}'"));
    desk.write("class/bo.sh", "echo wrong");
    desk
}

/// The visible files in a folder and one level down, apart from `previous`.
fn files(desk: &Desk, folder: &str) -> BTreeMap<String, String> {
    let mut found = BTreeMap::new();
    for name in desk
        .list(folder)
        .into_iter()
        .filter(|name| !name.starts_with('.') && name != "previous")
    {
        let path = format!("{folder}/{name}");
        if desk.path(&path).is_dir() {
            found.extend(
                files(desk, &path)
                    .into_iter()
                    .map(|(inner, text)| (format!("{name}/{inner}"), text)),
            );
        } else {
            found.insert(name, desk.read(&path));
        }
    }
    found
}

fn names(desk: &Desk, folder: &str) -> Vec<String> {
    files(desk, folder).into_keys().collect()
}

#[test]
fn a_stress_run_and_its_reproduce_command_keep_the_classs_run_whole() {
    let desk = class();
    desk.run(EVERYTHING, 1);
    let graded = files(&desk, "reports");
    let ran = desk.run(
        "stress --submissions class/bo.sh --puzzle scrabble --seed 1",
        1,
    );
    assert_eq!(ran.stderr.matches("reports/previous/0001-grade").count(), 1);
    assert_eq!(files(&desk, "reports/previous/0001-grade"), graded);
    let stressed = files(&desk, "reports");
    let expected = [
        "feedback/bo.html",
        "findings/bo-scrabble.in",
        "findings/bo-scrabble.out",
        "report.html",
        "report.json",
    ];
    assert_eq!(names(&desk, "reports"), expected);

    let reproduce = ran.rows("findings", &["reproduce"])[0].replacen("tilejudge ", "", 1);
    for _ in 0..2 {
        desk.run(&reproduce, 1).says(&["wrong answer"]);
    }
    assert_eq!(files(&desk, "reports/previous/0002-stress"), stressed);
    assert_eq!(files(&desk, "reports/previous/0001-grade"), graded);
    desk.run("grade --format json", 0);
    assert_eq!(names(&desk, "reports"), ["report.json"]);
}

#[test]
fn a_regrade_leaves_nothing_stale_and_the_users_own_files_stay() {
    let desk = class();
    desk.run(EVERYTHING, 1);
    for own in ["feedback/mine.html", "findings/notes.in", "summary.md"] {
        desk.write(&format!("reports/{own}"), "mine");
    }
    desk.run("grade --submissions class/ada.sh --format json", 0);
    assert_eq!(
        names(&desk, "reports"),
        [
            "feedback/mine.html",
            "findings/notes.in",
            "journal.jsonl",
            "report.json",
            "summary.md"
        ]
    );
    desk.run("grade --format markdown", 0);
    assert_eq!(desk.read("reports/previous/0002-grade/summary.md"), "mine");
}

#[test]
fn adding_a_format_to_the_run_that_is_there_moves_nothing() {
    let desk = class();
    desk.run("grade --submissions class", 1);
    let before = files(&desk, "reports");
    desk.run("report reports --format csv", 1);
    let mut after = files(&desk, "reports");
    assert!(
        after.remove("grades.csv").is_some()
            && after == before
            && !desk.path("reports/previous").exists()
    );
}

#[test]
fn only_so_many_runs_are_kept_and_small_ones_never_push_out_the_class() {
    let desk = class();
    desk.run(EVERYTHING, 1);
    for _ in 0..12 {
        desk.run("grade --format json", 0);
    }
    desk.run("grade --format json", 0)
        .says(&["removed as too old: 0003-grade"]);
    let kept = desk.list("reports/previous");
    assert_eq!(
        (kept.len(), kept[0].as_str(), kept[1].as_str()),
        (11, "0001-grade", "0004-grade")
    );
}

#[test]
fn resume_finds_the_journal_after_a_run_that_has_none() {
    let desk = class();
    desk.write("log.sh", "echo >> log");
    let grade = "grade --cmd 'sh log.sh' --resume";
    desk.run(grade, 1);
    desk.run("grade", 0);
    desk.run(grade, 1);
    assert_eq!(desk.read("log"), "\n");
}

#[test]
fn a_report_or_a_journal_of_a_later_format_is_not_written_over() {
    for file in ["report.json", "journal.jsonl"] {
        let desk = class();
        let later = "{\"command\": 7, \"format\": 2}\n";
        desk.write(&format!("reports/{file}"), later);
        for command in [
            "grade",
            "grade --submissions class",
            "stress --submissions class --puzzle scrabble",
        ] {
            desk.run(command, 2).says(&["format 2", "upgrade"]);
        }
        assert_eq!(
            files(&desk, "reports"),
            BTreeMap::from([(file.to_owned(), later.to_owned())])
        );
    }
}

#[test]
fn resume_notices_a_new_extension() {
    let desk = Desk::with_echo_cases(1);
    desk.write("class/ada.sh", "[[ $0 == *.sh ]] && cat");
    desk.run("grade --submissions class --puzzle none", 0);
    std::fs::rename(desk.path("class/ada.sh"), desk.path("class/ada.bash")).unwrap();
    desk.run("grade --submissions class --puzzle none --resume", 1);
}

#[test]
fn a_file_too_large_for_memory_is_refused() {
    let desk = class();
    for (file, bytes, line, cause) in [
        ("huge.json", 3 << 30, "report huge.json", "too large"),
        (
            "out/journal.jsonl",
            1 << 30,
            "grade --cmd cat --resume --jobs 1 --out out",
            "damaged",
        ),
    ] {
        desk.write(file, "");
        std::fs::File::create(desk.path(file))
            .unwrap()
            .set_len(bytes)
            .unwrap();
        let mut limited = desk.command_of("sh", "-c");
        desk.finish(
            limited
                .arg(format!("ulimit -v 400000; exec \"$0\" {line}"))
                .arg(BINARY),
        )
        .exits(2)
        .says(&[cause]);
    }
}

#[test]
fn bless_keeps_a_files_mode_and_never_writes_into_an_input() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let desk = Desk::new();
    desk.case("cases/private", MOVE, "wrong");
    std::fs::set_permissions(
        desk.path("cases/private.out"),
        PermissionsExt::from_mode(0o600),
    )
    .unwrap();
    desk.write("cases/linked.in", MOVE);
    symlink("linked.in", desk.path("cases/linked.out")).unwrap();
    desk.write("cases/reversed.out", MOVE);
    symlink("reversed.out", desk.path("cases/reversed.in")).unwrap();
    desk.run("bless --force", 2)
        .says(&["linked.out was a symlink", "reversed.in is a link"]);
    assert_eq!(
        desk.path("cases/private.out")
            .metadata()
            .unwrap()
            .permissions()
            .mode()
            & 0o777,
        0o600
    );
    let read = ["private.out", "linked.in", "linked.out", "reversed.in"]
        .map(|name| desk.read(&format!("cases/{name}")));
    assert_eq!(read, [SCORE, MOVE, SCORE, MOVE]);
}
