//! A grade depends on the work and the puzzle alone, and a part of a run is no grade.

use crate::support::{Finished, TestDir, needs, signal, wait_until};
use serde_json::{Value, json};
use std::process::Stdio;

const RIGHT: &str = include_str!("../../examples/class/ada/scrabble.c");
const SHAKY_COPY: &str = "read x; echo $((x == 4 ? 0 : x))";

/// Every fourth of the shipped Scrabble cases in each folder, and a class with a program for each.
fn scrabble(folders: &[&str]) -> TestDir {
    let dir = TestDir::new();
    dir.copy("cases/scrabble", "all");
    let names = dir.list("all");
    let stems = names.iter().filter_map(|name| name.strip_suffix(".in"));
    for stem in stems.step_by(4) {
        let [input, expected] = ["in", "out"].map(|end| dir.read(&format!("all/{stem}.{end}")));
        for folder in folders {
            dir.case(&format!("cases/{folder}/{stem}"), &input, &expected);
        }
    }
    for folder in folders {
        let file = folder.replace('/', "-");
        dir.write(&format!("class/ada/{file}.c"), RIGHT);
        let slip = RIGHT.replacen("'W' ? 3", "'W' ? 4", 1);
        dir.write(&format!("class/bo/{file}.c"), slip);
    }
    dir
}

/// Cases 1 and 2 are worth 40 points together, and 3 and 4 are worth 60. It has no time limit.
fn package(secret_keys: &str) -> TestDir {
    let dir = TestDir::new();
    dir.write("cases/problem.yaml", "name: Copy\ntype: scoring");
    dir.write("cases/data/testdata.yaml", "grader_flags: ignore_sample");
    dir.write("cases/data/secret/testdata.yaml", secret_keys);
    for (group, points, numbers) in [("a", 40, [1, 2]), ("b", 60, [3, 4])] {
        let folder = format!("cases/data/secret/{group}");
        let keys = format!("accept_score: {points}\ngrader_flags: min");
        dir.write(&format!("{folder}/testdata.yaml"), keys);
        for number in numbers {
            dir.write(&format!("{folder}/{number}.in"), format!("{number}\n"));
            dir.write(&format!("{folder}/{number}.ans"), format!("{number}\n"));
        }
    }
    dir.write("cases/submissions/accepted/copy.sh", "cat");
    dir.write("class/ada.sh", "cat");
    dir.write("class/bo.sh", SHAKY_COPY);
    dir
}

/// Copying: 20 points for the cases 1 and 2, and 80 for the hidden 3 and 4.
fn own_puzzle() -> TestDir {
    let dir = TestDir::new();
    let groups = "groups.sample.points = 20\ngroups.exam = { points = 80, hidden = true }";
    dir.write("cases/puzzle.toml", groups);
    for (group, number) in [("sample", 1), ("sample", 2), ("exam", 3), ("exam", 4)] {
        let text = format!("{number}\n");
        dir.case(&format!("cases/{group}/{number}"), &text, &text);
    }
    dir.write("class/ada.sh", "cat");
    dir.write("class/bo.sh", SHAKY_COPY);
    dir
}

/// The report, less what is measured, and the files that grades are read from.
fn reports(dir: &TestDir, ran: Finished) -> (Value, [String; 2]) {
    let mut report = ran.report;
    for result in report["results"].as_array_mut().unwrap() {
        let fields = result.as_object_mut().unwrap();
        fields.retain(|field, _| field != "time_ms" && field != "memory_kib");
    }
    let files = ["grades.csv", "feedback/bo.html"];
    (
        report,
        files.map(|name| dir.read(&format!("reports/{name}"))),
    )
}

/// Grades `class` whole, in shards and resumed, and returns each score.
#[track_caller]
fn points_in_every_way(dir: &TestDir, score: &str) -> Vec<String> {
    let grade = format!("grade cases --submissions class --score {score} --format csv,html");
    let whole = dir.run(&grade, 1);
    let points = whole.rows("scores", &["submission", "points"]);
    let whole = reports(dir, whole);

    let journal = dir.read("reports/journal.jsonl");
    dir.write("reports/journal.jsonl", &journal[..journal.len() / 2]);
    let resumed = dir.run(&format!("{grade} --resume"), 1);
    assert!(!resumed.stderr.contains("Reused 0") && !resumed.stderr.contains("nothing had to"));
    assert_eq!(reports(dir, resumed), whole, "resumed");

    for shard in 1..=3 {
        dir.finish(&mut dir.command(&format!("{grade} --shard {shard}/3 --out s{shard}")));
    }
    let merged = dir.run("report s1 s2 s3 --format csv,html", 1);
    assert_eq!(reports(dir, merged), whole, "merged");
    points
}

#[test]
fn whole_merged_and_resumed_runs_give_equal_reports() {
    let built_in = scrabble(&["scrabble"]);
    let weeks = scrabble(&["week1/scrabble", "week2/scrabble"]).without_sanitizers();
    weeks.write("cases/week1/scrabble/puzzle.toml", "points = 8");
    weeks.write("cases/week2/scrabble/puzzle.toml", "compare = 'tokens'");
    // It has the name of a built-in puzzle, and none of its rules.
    let namesake = own_puzzle();
    namesake.write(
        "cases/puzzle.toml",
        "name = 'scrabble'\nsolution = 'model.sh'",
    );
    namesake.write("cases/model.sh", "cat");
    let cheap = own_puzzle();
    cheap.write("cases/puzzle.toml", "points = 5");
    let lenient = package("grader_flags: always_accept\non_reject: continue");
    let table = [
        (&built_in, "cases", "ada 100.0, bo 37.5"),
        (&built_in, "rules", "ada 100.0, bo 87.5"),
        (&weeks, "cases", "ada 8.0, ada 100.0, bo 3.0, bo 37.5"),
        (&weeks, "rules", "ada 8.0, ada 100.0, bo 7.0, bo 87.5"),
        (&own_puzzle(), "cases", "ada 100.0, bo 60.0"),
        (&cheap, "cases", "ada 5.0, bo 3.75"),
        (&namesake, "cases", "ada 100.0, bo 75.0"),
        (&lenient, "cases", "ada 100.0, bo 40.0"),
    ];
    for (dir, score, expected) in table {
        assert_eq!(points_in_every_way(dir, score).join(", "), expected);
    }
    let by_rules = namesake.run("grade --submissions class --score rules", 2);
    by_rules.says(&["--score has no effect"]);
}

#[test]
fn a_puzzles_own_comparison_names_the_same_mistake_and_spacing_costs_one_rule() {
    let dir = TestDir::new().without_sanitizers();
    dir.copy("cases/boggle", "cases/boggle");
    dir.copy("tests/programs/faulty/boggle/rows-run-on.c", "class/bo.c");
    let spaced = dir.read("class/bo.c").replace("%d %s", "%d  %s");
    dir.write("class/cy.c", spaced);
    for (mode, of_cy) in [("lines", "cy 75.0"), ("tokens", "cy 87.5")] {
        dir.write("cases/boggle/puzzle.toml", format!("compare = '{mode}'"));
        let ran = dir.run("grade --submissions class --score rules", 1);
        assert_eq!(
            ran.rows("scores", &["submission", "points"]),
            ["bo 87.5", of_cy]
        );
        assert_eq!(
            ran.rows("diagnoses", &["mistakes"]),
            [r#"["rows-run-on"]"#; 2]
        );
    }
}

#[test]
fn a_measured_time_limit_holds_until_the_package_changes() {
    let dir = package("");
    let limit = |flags: &str| {
        let ran = dir.run(&format!("grade --submissions class {flags}"), 1);
        ran.report["puzzles"][0]["limits"]["time_ms"].clone()
    };
    assert_eq!(limit(""), 1000);
    // As if the machine had been busy then.
    let journal = dir.read("reports/journal.jsonl");
    let slower = journal.replacen("\"time_ms\":1000", "\"time_ms\":7000", 1);
    dir.write("reports/journal.jsonl", slower);
    assert_eq!([limit("--resume"), limit("--regrade bo")], [7000, 7000]);
    dir.write("cases/submissions/accepted/copy.sh", "cat -");
    assert_eq!(limit("--resume"), 1000);
}

#[test]
fn shards_that_differ_in_their_time_limit_or_their_points_are_not_merged() {
    let dir = package("");
    let grade = |shard: u32, out: &str| {
        let line = format!("grade --submissions class --shard {shard}/2 --out {out}");
        dir.finish(&mut dir.command(&line));
    };
    grade(1, "a");
    grade(2, "b");
    let mut slower = dir.json("b/report.json");
    slower["puzzles"][0]["limits"]["time_ms"] = json!(3000);
    dir.write("slower.json", slower.to_string());
    dir.run("report a slower.json", 2).says(&[
        "different time limits",
        "1.00 s to 3.00 s",
        "--time-limit",
    ]);
    dir.write("cases/data/secret/b/testdata.yaml", "accept_score: 5");
    grade(2, "cheaper");
    let refused = dir.run("report a cheaper", 2).says(&["different runs"]);
    assert!(refused.report.is_null());
}

#[test]
fn shards_are_not_merged_if_one_ran_warm_what_another_found_to_differ() {
    needs!("python3");
    let dir = TestDir::with_echo_cases(8);
    dir.write("ada.py", "print(input())");
    let grade = |shard: u32, flags: &str| {
        let line = format!("grade --submissions ada.py --puzzle none --shard {shard}/2");
        dir.run(&format!("{line} --out s{shard} {flags}"), 0);
        dir.json(&format!("s{shard}/report.json"))
    };
    let (mut first, mut second) = (grade(1, "--cold"), grade(2, "--cold"));
    first["must_be_cold"] = json!([["ada", "none"]]);
    second["results"][1]["warm"] = json!(true);
    dir.write("first.json", first.to_string());
    dir.write("second.json", second.to_string());
    dir.run("report first.json second.json", 2)
        .says(&["ada acts differently", "--cold --resume"]);
    assert!(dir.run("report first.json s2", 0).report["must_be_cold"].is_null());
}

#[test]
fn no_report_shows_a_part_of_a_run_as_a_grade() {
    let dir = own_puzzle();
    let parts = [
        ("--case sample", "Only some of the cases were run"),
        ("cases/sample", "Only some of the cases were run"),
        ("--shard 1/2", "Only some of the cases were run"),
        ("--fail-fast", "after its first failure"),
    ];
    for (part, reason) in parts {
        let line = format!("grade {part} --submissions class/bo.sh --format html,csv,gradescope");
        let ran = dir.finish(&mut dir.command(&line));
        assert_eq!(ran.rows("scores", &["points"]), ["null"], "{part}");
        let page = dir.read("reports/feedback/bo.html");
        assert!(
            page.contains(reason) && page.contains("No grade;"),
            "{page}"
        );
        assert!(!page.contains("0 points"), "{page}");
        assert!(dir.json("reports/results.json")["score"].is_null());
        let grades = dir.read("reports/grades.csv");
        let row: Vec<_> = grades.lines().nth(1).unwrap().split(',').collect();
        assert_eq!([row[4], row[6]], ["", ""], "{grades}");
    }
}

#[test]
fn a_shard_that_has_all_of_a_programs_results_gives_no_points_either() {
    let dir = own_puzzle();
    let ran = dir.run("grade --submissions class --shard 1/1", 1);
    assert_eq!(ran.rows("scores", &["points"]), ["null", "null"]);
    let merged = dir.run("report reports", 1);
    assert_eq!(merged.rows("scores", &["points"]), ["100.0", "60.0"]);
}

#[test]
fn after_ctrl_c_there_is_no_gradebook_and_the_page_says_why_there_is_no_grade() {
    let dir = own_puzzle();
    dir.write("class/bo.sh", "sleep 20");
    dir.write(
        "export.csv",
        "Student,ID,Section,Copy (7)\nada,1,,\nbo,2,,\n",
    );
    let line = "grade --submissions class --gradebook export.csv --jobs 1 --time-limit 20";
    let mut command = dir.command(line);
    let grader = command.stdout(Stdio::null()).stderr(Stdio::piped());
    let grader = grader.spawn().unwrap();
    wait_until("ada is graded", || {
        let journal = std::fs::read_to_string(dir.path("reports/journal.jsonl"));
        journal.is_ok_and(|text| text.matches("accepted").count() == 4)
    });
    signal(&grader, "INT");
    let ended = grader.wait_with_output().unwrap();
    let said = String::from_utf8(ended.stderr).unwrap();
    assert_eq!(ended.status.code(), Some(2));
    assert!(said.contains("no gradebook is written") && !said.contains("to import"));
    let page = dir.read("reports/feedback/bo.html");
    assert!(page.contains("stopped before all the cases were run"));
    dir.run("report reports --gradebook export.csv", 2)
        .says(&["no gradebook is written"]);
    assert!(!dir.path("reports/gradebook.csv").exists());
}

#[test]
fn a_page_says_why_cases_were_not_run() {
    let dir = own_puzzle();
    dir.write("bo.sh", "while ((SECONDS < 20)); do :; done");
    dir.run(
        "grade --submissions bo.sh --time-limit 0.1 --max-timeouts 1",
        1,
    );
    let page = dir.read("reports/feedback/bo.html");
    assert!(page.contains("After 1 time-out in a row") && page.contains("0 of 100 points"));
}

#[test]
fn a_total_of_0_beside_a_group_of_40_has_its_reason() {
    let dir = package("");
    let reason = "secret gives no points, as secret/b in it is not passed";
    let ran = dir.run("grade --submissions class", 1).says(&[reason]);
    assert_eq!(ran.rows("scores", &["points"]), ["100.0", "0.0"]);
    for page in ["report.html", "feedback/bo.html"] {
        assert!(dir.read(&format!("reports/{page}")).contains(reason));
    }
    assert!(
        !dir.read("reports/feedback/ada.html")
            .contains("gives no points")
    );
}
