//! Comparing with an earlier run, and splitting one among machines.

use crate::support::{BINARY, MOVE, SCORE, TestDir, needs};
use serde_json::Value;

#[test]
fn only_a_failure_that_the_baseline_lacks_fails_the_run() {
    let dir = TestDir::new();
    for (name, expected) in [
        ("known", "x"),
        ("mended", "x"),
        ("fine", SCORE),
        ("dropped", SCORE),
    ] {
        dir.case(&format!("cases/{name}"), MOVE, expected);
    }
    dir.run("grade --out before", 1);
    dir.write("cases/mended.out", SCORE);
    dir.case("cases/new", MOVE, SCORE);
    ["in", "out"]
        .iter()
        .for_each(|part| std::fs::remove_file(dir.path(&format!("cases/dropped.{part}"))).unwrap());
    let grade = |code| {
        dir.run(
            "grade --baseline before/report.json --format markdown",
            code,
        )
    };
    let ran = grade(0).says(&[
        "0 newly failing, 1 fixed, 1 added, 1 removed",
        "fixed: reference  mended",
        "added: reference  new",
    ]);
    assert!(
        ran.stderr.contains("warning")
            && ran.stderr.contains("dropped")
            && dir.read("reports/summary.md").contains("1 fixed")
    );
    for broken in ["new", "fine"] {
        dir.write(&format!("cases/{broken}.out"), "x");
        assert_eq!(
            grade(1).report["baseline"]["newly_failing"][0]["case"],
            broken
        );
    }
    dir.run("grade --baseline cases/new.in", 2)
        .says(&["not a tilejudge report"]);
}

#[test]
fn a_program_that_passed_and_is_gone_is_a_new_failure() {
    let dir = TestDir::with_two_puzzles();
    dir.write("class/ada/copy.sh", "cat");
    dir.write("class/ada/double.sh", "echo 4");
    dir.write("class/bo/copy.sh", "cat");
    dir.write("class/cy/copy.sh", "echo never");
    dir.run("grade --submissions class --out before", 1);
    let gone = |flags: &str, code| {
        let line =
            format!("grade --submissions class --baseline before --format html,junit {flags}");
        let changes = dir.run(&line, code).report["baseline"].take();
        let name = |one: &Value| format!("{} {}", one["submission"], one["case"]).replace('"', "");
        Vec::from_iter(
            changes["newly_failing"]
                .as_array()
                .unwrap()
                .iter()
                .map(name),
        )
    };
    std::fs::remove_dir_all(dir.path("class/cy")).unwrap();
    assert_eq!(gone("", 0), [""; 0]);
    std::fs::remove_dir_all(dir.path("class/bo")).unwrap();
    assert_eq!(gone("--only ada", 0), [""; 0]);
    std::fs::remove_file(dir.path("class/ada/double.sh")).unwrap();
    assert_eq!(gone("--only ada", 1), ["ada double/2"]);
    assert_eq!(gone("", 1), ["ada double/2", "bo copy/1", "bo copy/2"]);
    for file in ["report.html", "junit.xml"] {
        assert!(
            dir.read(&format!("reports/{file}"))
                .contains("the program is gone")
        );
    }
}

#[test]
fn a_program_is_gone_whatever_id_the_baseline_has_for_its_puzzle() {
    let dir = TestDir::with_echo_cases(1);
    dir.write("class/ada.sh", "cat");
    dir.write("class/bo.sh", "cat");
    dir.run("grade --submissions class --puzzle none --out before", 0);
    let line = "grade --submissions class --baseline before";
    dir.run(line, 0);
    std::fs::remove_file(dir.path("class/bo.sh")).unwrap();
    dir.run(line, 1)
        .says(&["1 newly failing", "the program is gone"]);
}

fn class() -> TestDir {
    let dir = TestDir::new();
    dir.copy("cases", "cases");
    dir.write("cases/lone.in", MOVE);
    dir.copy("examples/class/ada", "class/ada");
    dir.copy(
        "tests/programs/faulty/boggle/rows-run-on.c",
        "class/bo/boggle.c",
    );
    dir.write("class/cy/scrabble.c", "not C");
    dir
}

/// The report, less what is measured.
fn settled(mut report: Value) -> Value {
    for result in report["results"].as_array_mut().unwrap() {
        result
            .as_object_mut()
            .unwrap()
            .retain(|field, _| field != "time_ms" && field != "memory_kib");
    }
    report
}

#[test]
#[ignore = "slow"]
fn shards_run_by_gnu_parallel_merge_into_what_a_single_run_gives() {
    needs!("parallel");
    let dir = class();
    for programs in ["--submissions class", ""] {
        let single = dir.run(&format!("grade {programs} --format csv"), 2).report;
        let grades = dir.read("reports/grades.csv");
        let mut parallel = dir.command_of("parallel", "--will-cite --quote");
        dir.finish(
            parallel.arg(BINARY).args(
                format!("grade {programs} --shard {{}}/3 --out shards/{{}} ::: 1 2 3")
                    .split_whitespace(),
            ),
        );
        let sizes = [1, 2, 3].map(|shard| {
            dir.json(&format!("shards/{shard}/report.json"))["results"]
                .as_array()
                .unwrap()
                .len()
        });
        assert!(sizes[0] - sizes[2] <= 1, "{sizes:?}");
        let merged = dir
            .run(
                "report shards/3/report.json shards/1/report.json shards/2 --format csv",
                2,
            )
            .report;
        assert_eq!(
            (settled(merged), dir.read("reports/grades.csv")),
            (settled(single), grades)
        );
    }
}

#[test]
fn shards_keep_each_cases_text_once_and_the_one_that_they_show() {
    let dir = TestDir::with_echo_cases(40);
    for shard in 1..=4 {
        let line = format!("grade --cmd true --puzzle none --shard {shard}/4 --out {shard}");
        dir.run(&line, 1);
        let texts = dir.json(&format!("{shard}/report.json"))["cases"].take();
        assert!((10..=11).contains(&texts.as_array().unwrap().len()));
    }
    assert_eq!(
        dir.run("report 1 2 3 4", 1).rows("cases", &["input"]).len(),
        40
    );
}

#[test]
fn missing_repeated_and_mismatched_shards_are_refused() {
    let dir = TestDir::with_echo_cases(2);
    let grade = |shard: &str, out: &str, flags: &str| {
        dir.run(
            &format!("grade --cmd cat --puzzle none --shard {shard} --out {out} {flags}"),
            0,
        )
    };
    for (shard, out, flags) in [
        ("1/3", "a", ""),
        ("2/3", "b", ""),
        ("3/3", "empty", ""),
        ("2/2", "halves", ""),
        ("2/3", "slower", "--time-limit 9"),
    ] {
        grade(shard, out, flags);
    }
    dir.run("grade --cmd cat --puzzle none --out whole", 0);
    dir.case("cases/1", "changed", "changed");
    grade("2/3", "changed", "");
    let refusals = [
        ("a b", "3/3 is missing"),
        ("a", "2/3 is missing"),
        ("a b b empty", "2/3 is given twice"),
        ("a halves", "different runs"),
        ("a slower empty", "different runs"),
        ("a changed empty", "different runs"),
        ("a whole", "without --shard"),
    ];
    for (shards, cause) in refusals {
        assert!(
            dir.run(&format!("report {shards}"), 2)
                .says(&[cause])
                .report
                .is_null()
        );
    }
    assert_eq!(
        dir.run("report a b empty", 0).results(&["case"]),
        ["1", "2"]
    );
}

#[test]
fn merged_shards_claim_the_sandbox_only_if_each_had_it() {
    let dir = TestDir::with_echo_cases(2);
    dir.write("ada.sh", "cat");
    dir.run(
        "grade --submissions ada.sh --puzzle none --shard 1/2 --out a",
        0,
    );
    dir.run(
        "grade --submissions ada.sh --puzzle none --shard 2/2 --out b --no-sandbox",
        0,
    );
    assert_eq!(dir.run("report a b", 0).report["sandbox"]["enabled"], false);
}
