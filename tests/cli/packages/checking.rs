//! A package's example submissions and validators, and the time limit that follows from them.

use super::{CURRENT, SPIN, package};

#[test]
fn check_holds_each_submission_to_its_folder() {
    let dir = package(
        &format!("{CURRENT}limits: {{time_limit: 0.1}}"),
        &["secret/1", "secret/2"],
    );
    let in_order = [
        ("wrong_answer/a.sh", "echo 1"),
        ("time_limit_exceeded/a.sh", SPIN),
        ("run_time_error/a.sh", "read n; echo $n; ((n == 1))"),
        ("rejected/a.sh", "exit 1"),
        ("brute_force/a.sh", SPIN),
        ("accepted/two/main.sh", "source $(dirname $0)/lib.sh"),
        ("accepted/two/lib.sh", "cat"),
        ("accepted/other.hs", ""),
    ];
    for (name, program) in in_order {
        dir.write(&format!("echo/submissions/{name}"), program);
    }
    dir.run("check echo", 0)
        .says(&["7 of 7 submissions", "not checked: accepted/other.hs"]);
    dir.run("check echo --strict", 1);

    let misplaced = [
        ("accepted/x.sh", "echo 1", "wrong answer on data/secret/2"),
        ("accepted/x.c", "?", "does not compile"),
        (
            "wrong_answer/x.sh",
            "read n; ((n == 1))",
            "runtime error on data/secret/2",
        ),
        (
            "time_limit_exceeded/x.sh",
            "cat",
            "no case gives time limit",
        ),
        ("brute_force/x.sh", "echo 1", "wrong answer on"),
    ];
    for (name, program, _) in misplaced {
        dir.write(&format!("echo/submissions/{name}"), program);
    }
    let ran = dir.run("check echo", 1).says(&["7 of 12 submissions"]);
    for (name, _, reason) in misplaced {
        let line = ran.stdout.lines().find(|line| line.contains(name));
        assert!(
            line.is_some_and(|line| line.contains(reason)),
            "{name}\n{}",
            ran.stdout
        );
    }
}

#[test]
fn the_legacy_format_stops_at_the_failure_that_gives_the_verdict() {
    let dir = package("", &["sample/1", "secret/2"]);
    dir.write("echo/submissions/wrong_answer/a.sh", "read n; ((n == 1))");
    dir.write("echo/submissions/run_time_error/a.sh", "read n; ((n == 1))");
    dir.run("check echo --strict", 0);
}

#[test]
fn strict_finds_a_slow_program_that_is_within_the_margin() {
    let limits = "limits: {time_limit: 0.1, time_multipliers: {time_limit_to_tle: 100}}";
    let dir = package(&format!("{CURRENT}{limits}"), &["secret/1"]);
    let program = "#include <time.h>\nint main(void) { while (clock() < CLOCKS_PER_SEC / 5); }";
    dir.write("echo/submissions/time_limit_exceeded/a.c", program);
    dir.run("check echo", 0);
    dir.run("check echo --strict", 1)
        .says(&["not by 100 times"]);
}

#[test]
fn inputs_must_pass_the_validators_and_the_validators_their_own_tests() {
    let dir = package(CURRENT, &["sample/0", "secret/a/1", "secret/b/2"]);
    dir.write(
        "echo/input_validators/valid.sh",
        "read n && ((n <= ${1:-0})) && exit 42",
    );
    dir.write(
        "echo/data/secret/a/test_group.yaml",
        "input_validator_args: [1]",
    );
    dir.write(
        "echo/data/secret/b/test_group.yaml",
        "input_validator_args: {valid: [2]}",
    );
    dir.write("echo/data/invalid_input/big.in", "7\n");
    for (folder, output) in [("valid_output", "A"), ("invalid_output", "b")] {
        dir.case(&format!("echo/data/{folder}/1"), "0\n", output);
        dir.write(&format!("echo/data/{folder}/1.ans"), "a");
    }
    dir.run("check echo --strict", 0);
    dir.write("echo/data/invalid_output/1.out", "a");
    dir.write("echo/data/invalid_input/big.in", "0\n");
    insta::assert_snapshot!(dir.run("check echo", 1).snapshot());
    dir.write("echo/input_validators/valid.sh", "exit 0");
    dir.run("check echo", 1).says(&["3 illegal"]);
}

#[test]
fn the_time_limit_comes_from_all_cases_and_sound_runs_and_a_new_one_is_judged_anew() {
    let dir = package(
        &format!("{CURRENT}limits: {{time_resolution: 0.1}}"),
        &["secret/0"],
    );
    let busy = |seconds: &str| {
        format!(
            "#include <stdio.h>\n#include <time.h>\nint main(void) {{ int n; scanf(\"%d\", &n);
             while (clock() < {seconds} * CLOCKS_PER_SEC); printf(\"%d\", n); }}"
        )
    };
    dir.write("echo/submissions/accepted/busy.c", busy("n * 0.15"));
    dir.write(
        "echo/submissions/accepted/broken.c",
        busy("0.15").replace("n); }", "9); }"),
    );
    dir.write("ada.c", busy("0.2"));
    dir.run("grade echo --submissions ada.c", 1)
        .says(&["limit is 100 ms", "broken.c fails here"]);
    dir.write("echo/data/secret/1.in", "1\n");
    dir.write("echo/data/secret/1.ans", "1\n");
    dir.run("grade echo --submissions ada.c --resume", 0);
    dir.run("grade echo/data/secret/0.in --submissions ada.c", 0);
}

#[test]
fn python_2_is_named_and_not_run() {
    crate::support::needs!("python3");
    let dir = package("", &["secret/1"]);
    let programs = [
        ("statement", "print input()"),
        ("function", "print(raw_input())"),
        ("both", "raw_input = input\nprint (raw_input())  # print 1"),
    ];
    for (name, code) in programs {
        dir.write(&format!("echo/submissions/accepted/{name}.py"), code);
    }
    dir.run("check echo", 0).says(&[
        "accepted/statement.py: it is Python 2",
        "accepted/function.py: it is Python 2",
        "2 of 2 submissions",
    ]);
}

#[test]
fn the_evidence_for_a_folder_is_the_failure_that_it_names() {
    let dir = package("", &["secret/1", "secret/2"]);
    let program = format!("read n; ((n == 2)) && exit 1; {SPIN}");
    dir.write("echo/submissions/run_time_error/a.sh", program);
    dir.run("check echo -v --time-limit 0.1", 0)
        .says(&["as expected: runtime error on data/secret/2"]);
}
