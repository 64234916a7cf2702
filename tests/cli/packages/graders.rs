//! Legacy packages that have a grader of their own.

use super::{package, points};
use crate::support::TestDir;

/// The square of the number of passes, times its flag. A crash fails the group.
const SQUARE: &str = "all=$(cat); [[ $all = *RTE* ]] && echo RTE 99 && exit
passes=$(grep -c AC <<< $all); echo AC $((passes * passes * $1))";

fn with_grader(grader: &str) -> TestDir {
    let dir = package(
        "type: scoring\nlimits: {time_limit: 1}",
        &["sample/0", "secret/1", "secret/2", "secret/3"],
    );
    dir.write(
        "echo/data/testdata.yaml",
        "on_reject: continue\ngrader_flags: ignore_sample",
    );
    dir.write(
        "echo/data/secret/testdata.yaml",
        "grading: custom\ngrader_flags: '10'",
    );
    dir.write("echo/graders/square.sh", grader);
    dir
}

#[test]
fn it_gives_the_points_in_grade_and_check() {
    let dir = with_grader(SQUARE);
    assert_eq!(points(&dir, "cat"), "90.0 90.0");
    assert_eq!(points(&dir, "tr 2 9"), "40.0 90.0");
    assert_eq!(points(&dir, "grep -v 2"), "0.0 90.0");
    dir.write("echo/submissions/partially_accepted/a.sh", "tr 23 99");
    dir.run("check echo -v", 0).says(&["10 points"]);
}

#[test]
fn shards_are_merged_without_the_package() {
    let dir = with_grader(SQUARE);
    for (name, program) in [("ada", "cat"), ("bo", "tr 2 9"), ("cy", "tr 23 99")] {
        dir.write(&format!("class/{name}.sh"), program);
    }
    let whole = dir.run("grade echo --submissions class", 1);
    for shard in 1..=3 {
        dir.finish(&mut dir.command(&format!(
            "grade echo --submissions class --shard {shard}/3 --out {shard}"
        )));
    }
    // The solution's run is split in the same way.
    for shard in 1..=2 {
        dir.run(&format!("grade echo --shard {shard}/2 --out own{shard}"), 0);
    }
    dir.run("report own1 own2", 0);
    std::fs::remove_dir_all(dir.path("echo")).unwrap();
    let merged = dir.run("report 1 2 3", 1);
    assert_eq!(merged.rows("scores", &["points"]), ["90.0", "40.0", "10.0"]);
    let fields = ["submission", "case", "verdict"];
    assert_eq!(merged.results(&fields), whole.results(&fields));
    assert_eq!(
        merged.report["graded_groups"],
        whole.report["graded_groups"]
    );
}

#[test]
fn where_it_fails_there_is_no_grade() {
    let dir = with_grader("grep -q WA && echo oops || echo AC 5");
    assert_eq!(points(&dir, "cat"), "5.0 5.0");
    dir.write("bo.c", "no program");
    assert_eq!(
        dir.run("grade echo --submissions bo.c", 1)
            .rows("scores", &["points"]),
        ["0.0"]
    );
    assert_eq!(points(&dir, "tr 2 9"), "null 5.0");
    dir.run("grade echo --submissions ada.sh", 2)
        .says(&["must print a verdict and a score", "oops"]);
    with_grader("exit 3")
        .run("check echo", 2)
        .says(&["the grader", "exited with code 3"]);
}
