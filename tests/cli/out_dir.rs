//! `--out` shows one run, and an earlier run is never destroyed.

use crate::support::{BINARY, MOVE, SCORE, TestDir};
use std::collections::BTreeMap;
use tilejudge::internals::base::files::Staged;
use tilejudge::internals::report::out_dir::{Moved, OutDir};

const EVERYTHING: &str = "grade --submissions class --format html,csv,junit,markdown";

fn class() -> TestDir {
    let dir = TestDir::new();
    dir.case("cases/scrabble/1", MOVE, SCORE);
    dir.write("class/ada.sh", format!("printf '{SCORE}'"));
    dir.write("class/bo.sh", "echo wrong");
    dir
}

/// Puts a report of so many contestants in `reports`, as a run does when it ends.
fn add_run(dir: &TestDir, contestants: usize, is_partial: bool) -> Option<Moved> {
    let submissions = vec![serde_json::json!({"name": "ada"}); contestants];
    let report =
        serde_json::json!({"format": 1, "partial": is_partial, "submissions": submissions});
    let out = OutDir::claim(&dir.path("reports")).unwrap();
    // A process that another test is starting may hold on to the lock for a moment.
    std::fs::remove_file(dir.path("reports/.lock")).unwrap();
    let staged = Staged::text(&dir.path("reports/report.json"), &report.to_string()).unwrap();
    out.replace_run(vec![staged], is_partial).unwrap()
}

fn add_runs(dir: &TestDir, count: usize, contestants: usize) {
    for _ in 0..count {
        add_run(dir, contestants, false);
    }
}

/// The visible files in a folder and one level down, apart from `previous`.
fn files(dir: &TestDir, folder: &str) -> BTreeMap<String, String> {
    let mut found = BTreeMap::new();
    for name in dir
        .list(folder)
        .into_iter()
        .filter(|name| !name.starts_with('.') && name != "previous")
    {
        let path = format!("{folder}/{name}");
        if dir.path(&path).is_dir() {
            found.extend(
                files(dir, &path)
                    .into_iter()
                    .map(|(inner, text)| (format!("{name}/{inner}"), text)),
            );
        } else {
            found.insert(name, dir.read(&path));
        }
    }
    found
}

fn names(dir: &TestDir, folder: &str) -> Vec<String> {
    files(dir, folder).into_keys().collect()
}

#[test]
fn a_stress_run_and_its_reproduce_command_keep_the_classs_run_whole() {
    let dir = class();
    dir.run(EVERYTHING, 1);
    let graded = files(&dir, "reports");
    let ran = dir.run(
        "stress --submissions class/bo.sh --puzzle scrabble --seed 1",
        1,
    );
    assert_eq!(ran.stderr.matches("reports/previous/0001-grade").count(), 1);
    assert_eq!(files(&dir, "reports/previous/0001-grade"), graded);
    let stressed = files(&dir, "reports");
    let expected = [
        "feedback/bo.html",
        "findings/bo-scrabble.in",
        "findings/bo-scrabble.out",
        "report.html",
        "report.json",
    ];
    assert_eq!(names(&dir, "reports"), expected);

    let reproduce = ran.rows("findings", &["reproduce"])[0].replacen("tilejudge ", "", 1);
    for _ in 0..2 {
        dir.run(&reproduce, 1).says(&["wrong answer"]);
    }
    assert_eq!(files(&dir, "reports/previous/0002-stress"), stressed);
    assert_eq!(files(&dir, "reports/previous/0001-grade"), graded);
    dir.run("grade --format json", 0);
    assert_eq!(names(&dir, "reports"), ["report.json"]);
}

#[test]
fn a_regrade_leaves_nothing_stale_and_the_users_own_files_stay() {
    let dir = class();
    dir.run(EVERYTHING, 1);
    for own in ["feedback/mine.html", "findings/notes.in", "summary.md"] {
        dir.write(&format!("reports/{own}"), "mine");
    }
    dir.run("grade --submissions class/ada.sh --format json", 0);
    assert_eq!(
        names(&dir, "reports"),
        [
            "feedback/mine.html",
            "findings/notes.in",
            "journal.jsonl",
            "report.json",
            "summary.md"
        ]
    );
    dir.run("grade --format markdown", 0);
    assert_eq!(dir.read("reports/previous/0002-grade/summary.md"), "mine");
}

#[test]
fn no_file_of_the_users_is_moved_unless_it_is_in_the_way_and_none_is_ever_deleted() {
    let dir = class();
    let own = [
        ("grades.csv", "submission,mark"),
        ("junit.xml", "<testsuites name=\"tilejudge\"/>"),
        ("findings/mine-scrabble.in", MOVE),
    ];
    for (name, text) in own {
        dir.write(&format!("reports/{name}"), text);
    }
    dir.write("reports/summary.md", "in the way");
    dir.write("reports/journal.jsonl", "my diary\n");
    dir.write("reports/previous/0001-grade/notes.txt", "mine");
    dir.run(
        "grade --submissions class --format html,markdown --resume",
        1,
    )
    .says(&["Your own journal.jsonl, summary.md"]);
    let page = dir.read("reports/feedback/bo.html") + "Well tried";
    dir.write("reports/feedback/bo.html", &page);
    dir.run("grade --format json", 0)
        .says(&["You have changed feedback/bo.html"]);
    dir.run("grade", 0);
    dir.write("reports/previous/0004-grade/report.json", "annotated");
    add_runs(&dir, 13, 1);
    let kept = [
        ("feedback/bo.html", &*page),
        ("previous/0001-grade/notes.txt", "mine"),
        ("previous/0002-grade/summary.md", "in the way"),
        ("previous/0002-grade/journal.jsonl", "my diary\n"),
        ("previous/0004-grade/report.json", "annotated"),
    ];
    for (name, text) in own.into_iter().chain(kept) {
        assert_eq!(dir.read(&format!("reports/{name}")), text);
    }
    assert!(!dir.path("reports/previous/0005-grade").exists());
}

#[test]
fn the_findings_for_an_own_puzzle_go_with_their_run_with_or_without_a_list() {
    let dir = TestDir::with_echo_cases(1);
    dir.write("cases/puzzle.toml", "name = 'echo'\nsolution = 'model.sh'");
    dir.write("cases/model.sh", "cat");
    let stress = |name: &str| {
        dir.write(&format!("{name}.sh"), "echo no");
        dir.run(&format!("stress cases --submissions {name}.sh --seed 1"), 1);
        let own = ["in", "out"].map(|end| format!("{name}-echo.{end}"));
        assert_eq!(dir.list("reports/findings"), own);
    };
    stress("ada");
    stress("bo");
    std::fs::remove_file(dir.path("reports/.written.json")).unwrap();
    stress("cy");

    std::fs::remove_file(dir.path("reports/.written.json")).unwrap();
    dir.write("reports/findings/mine-echo.in", "my own case");
    dir.run("grade --cmd cat", 0);
    assert_eq!(dir.list("reports/findings"), ["mine-echo.in"]);
}

#[test]
fn a_folder_without_a_list_is_moved_whole_and_never_deleted() {
    let dir = class();
    dir.run(&format!("{EVERYTHING} --only ada"), 0);
    std::fs::remove_file(dir.path("reports/.written.json")).unwrap();
    let released = files(&dir, "reports");
    add_runs(&dir, 13, 1);
    assert_eq!(names(&dir, "reports"), ["report.json"]);
    assert_eq!(files(&dir, "reports/previous/0001-grade"), released);
}

#[test]
fn adding_a_format_to_the_run_that_is_there_moves_nothing() {
    let dir = class();
    dir.run("grade --submissions class", 1);
    let before = files(&dir, "reports");
    dir.run("report reports --format csv", 1);
    let mut after = files(&dir, "reports");
    assert!(
        after.remove("grades.csv").is_some()
            && after == before
            && !dir.path("reports/previous").exists()
    );
}

#[test]
fn only_so_many_runs_are_kept_and_small_ones_never_push_out_the_class() {
    let dir = class();
    dir.run(EVERYTHING, 1);
    add_runs(&dir, 12, 1);
    dir.run("grade --format json", 0)
        .says(&["removed as too old: 0003-grade"]);
    let kept = dir.list("reports/previous");
    assert_eq!(
        (kept.len(), kept[0].as_str(), kept[1].as_str()),
        (11, "0001-grade", "0004-grade")
    );
}

#[test]
fn regrades_of_a_few_never_push_out_the_largest_class() {
    let dir = class();
    dir.write("class/cy.sh", "");
    dir.run("grade --submissions class --format json", 1);
    add_runs(&dir, 13, 2);
    assert_eq!(
        dir.list("reports/previous")[..2],
        ["0001-grade", "0004-grade"]
    );
}

#[test]
fn the_last_complete_report_stays_beside_any_number_of_partial_ones() {
    let dir = TestDir::new();
    let after_run = |is_partial| {
        let moved = add_run(&dir, 1, is_partial);
        assert!(moved.is_none_or(|moved| !moved.to_string().contains("You")));
        let is_kept = dir.path("reports/report.previous.json").exists();
        is_kept.then(|| dir.json("reports/report.previous.json")["partial"].clone())
    };
    let kept = [false, true, true, false].map(after_run);
    assert_eq!(kept, [None, Some(false.into()), Some(false.into()), None]);
}

#[test]
fn writing_a_format_again_keeps_the_file_if_it_was_edited() {
    let dir = class();
    dir.run(EVERYTHING, 1);
    dir.write("reports/grades.csv", "edited");
    dir.run("report reports --format csv,html", 1)
        .says(&["previous/0001-grade"]);
    assert_eq!(
        names(&dir, "reports/previous/0001-grade"),
        ["grades.csv", "report.json"]
    );
    assert_eq!(dir.read("reports/previous/0001-grade/grades.csv"), "edited");
}

#[test]
fn resume_finds_the_journal_after_a_run_that_has_none() {
    let dir = class();
    dir.write("log.sh", "echo >> log");
    let grade = "grade --cmd 'sh log.sh' --resume";
    dir.run(grade, 1);
    dir.run("grade", 0);
    dir.run(grade, 1);
    assert_eq!(dir.read("log"), "\n");
}

#[test]
fn a_report_or_a_journal_of_a_later_format_is_not_written_over() {
    for file in ["report.json", "journal.jsonl"] {
        let dir = class();
        let later = "{\"command\": 7, \"format\": 2}\n";
        dir.write(&format!("reports/{file}"), later);
        for command in [
            "grade",
            "grade --submissions class",
            "stress --submissions class --puzzle scrabble",
        ] {
            dir.run(command, 2).says(&["format 2", "upgrade"]);
        }
        assert_eq!(
            files(&dir, "reports"),
            BTreeMap::from([(file.to_owned(), later.to_owned())])
        );
    }
}

#[test]
fn resume_notices_a_new_extension() {
    let dir = TestDir::with_echo_cases(1);
    dir.write("class/ada.sh", "[[ $0 == *.sh ]] && cat");
    dir.run("grade --submissions class --puzzle none", 0);
    std::fs::rename(dir.path("class/ada.sh"), dir.path("class/ada.bash")).unwrap();
    dir.run("grade --submissions class --puzzle none --resume", 1);
}

#[test]
fn a_file_too_large_for_memory_is_refused() {
    let dir = class();
    for (file, bytes, line, cause) in [
        ("huge.json", 3 << 30, "report huge.json", "too large"),
        (
            "out/journal.jsonl",
            1 << 30,
            "grade --cmd cat --resume --jobs 1 --out out",
            "damaged",
        ),
    ] {
        dir.write(file, "");
        std::fs::File::create(dir.path(file))
            .unwrap()
            .set_len(bytes)
            .unwrap();
        let mut limited = dir.command_of("sh", "-c");
        dir.finish(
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
    let dir = TestDir::new();
    dir.case("cases/private", MOVE, "wrong");
    std::fs::set_permissions(
        dir.path("cases/private.out"),
        PermissionsExt::from_mode(0o600),
    )
    .unwrap();
    dir.write("cases/linked.in", MOVE);
    symlink("linked.in", dir.path("cases/linked.out")).unwrap();
    dir.write("cases/reversed.out", MOVE);
    symlink("reversed.out", dir.path("cases/reversed.in")).unwrap();
    dir.run("bless --force", 2)
        .says(&["linked.out was a symlink", "reversed.in is a link"]);
    assert_eq!(
        dir.path("cases/private.out")
            .metadata()
            .unwrap()
            .permissions()
            .mode()
            & 0o777,
        0o600
    );
    let read = ["private.out", "linked.in", "linked.out", "reversed.in"]
        .map(|name| dir.read(&format!("cases/{name}")));
    assert_eq!(read, [SCORE, MOVE, SCORE, MOVE]);
}
