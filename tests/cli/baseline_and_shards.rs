//! Comparing with an earlier run, and splitting one among machines.

use crate::support::{BINARY, Desk, MOVE, SCORE, needs};
use serde_json::Value;

#[test]
fn only_a_failure_that_the_baseline_lacks_fails_the_run() {
    let desk = Desk::new();
    for (name, expected) in [
        ("known", "x"),
        ("mended", "x"),
        ("fine", SCORE),
        ("dropped", SCORE),
    ] {
        desk.case(&format!("cases/{name}"), MOVE, expected);
    }
    desk.run("grade --out before", 1);
    desk.write("cases/mended.out", SCORE);
    desk.case("cases/new", MOVE, SCORE);
    ["in", "out"].iter().for_each(|part| {
        std::fs::remove_file(desk.path(&format!("cases/dropped.{part}"))).unwrap()
    });
    let grade = |code| {
        desk.run(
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
            && desk.read("reports/summary.md").contains("1 fixed")
    );
    for broken in ["new", "fine"] {
        desk.write(&format!("cases/{broken}.out"), "x");
        assert_eq!(
            grade(1).report["baseline"]["newly_failing"][0]["case"],
            broken
        );
    }
    desk.run("grade --baseline cases/new.in", 2)
        .says(&["not a tilejudge report"]);
}

fn class() -> Desk {
    let desk = Desk::new();
    desk.copy("cases", "cases");
    desk.write("cases/lone.in", MOVE);
    desk.copy("examples/class/ada", "class/ada");
    desk.copy(
        "tests/programs/faulty/boggle/rows-run-on.c",
        "class/bo/boggle.c",
    );
    desk.write("class/cy/scrabble.c", "not C");
    desk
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
fn shards_run_by_gnu_parallel_merge_into_what_a_single_run_gives() {
    needs!("parallel");
    let desk = class();
    for programs in ["--submissions class", ""] {
        let single = desk
            .run(&format!("grade {programs} --format csv"), 2)
            .report;
        let grades = desk.read("reports/grades.csv");
        let mut parallel = desk.command_of("parallel", "--will-cite --quote");
        desk.finish(
            parallel.arg(BINARY).args(
                format!("grade {programs} --shard {{}}/3 --out shards/{{}} ::: 1 2 3")
                    .split_whitespace(),
            ),
        );
        let sizes = [1, 2, 3].map(|shard| {
            desk.json(&format!("shards/{shard}/report.json"))["results"]
                .as_array()
                .unwrap()
                .len()
        });
        assert!(sizes[0] - sizes[2] <= 1, "{sizes:?}");
        let merged = desk
            .run(
                "report shards/3/report.json shards/1/report.json shards/2 --format csv",
                2,
            )
            .report;
        assert_eq!(
            (settled(merged), desk.read("reports/grades.csv")),
            (settled(single), grades)
        );
    }
}

#[test]
fn missing_repeated_and_mismatched_shards_are_refused() {
    let desk = Desk::with_echo_cases(2);
    let grade = |shard: &str, out: &str, flags: &str| {
        desk.run(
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
    desk.run("grade --cmd cat --puzzle none --out whole", 0);
    desk.case("cases/1", "changed", "changed");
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
            desk.run(&format!("report {shards}"), 2)
                .says(&[cause])
                .report
                .is_null()
        );
    }
    assert_eq!(
        desk.run("report a b empty", 0).results(&["case"]),
        ["1", "2"]
    );
}

#[test]
fn merged_shards_claim_the_sandbox_only_if_each_had_it() {
    let desk = Desk::with_echo_cases(2);
    desk.write("ada.sh", "cat");
    desk.run(
        "grade --submissions ada.sh --puzzle none --shard 1/2 --out a",
        0,
    );
    desk.run(
        "grade --submissions ada.sh --puzzle none --shard 2/2 --out b --no-sandbox",
        0,
    );
    assert_eq!(
        desk.run("report a b", 0).report["sandbox"]["enabled"],
        false
    );
}
