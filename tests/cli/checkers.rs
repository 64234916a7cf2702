//! A puzzle's checker, and what comes of a failure of any of its own programs.

use crate::packages::{SPIN, package};
use crate::puzzle_toml::half;
use crate::support::{Finished, needs};

/// Grades a program that prints 0.50 with this checker.
fn checked(keys: &str, file: &str, checker: &str, code: i32) -> Finished {
    let dir = half(&format!("checker = '{file}'\n{keys}"));
    dir.write(&format!("half/{file}"), checker);
    dir.write("ada.sh", "echo 0.50");
    dir.run("grade half --submissions ada.sh --time-limit 0.1", code)
}

/// A testlib checker that passes its trial, and gives `reply` to the output 0.50.
fn testlib(reply: &str) -> String {
    format!("cmp -s $2 $3 && exit; [[ $(cat $2) = 0.50 ]] || exit 1\n{reply}")
}

/// The same by Kattis's convention.
fn kattis(reply: &str) -> String {
    format!("read out; [[ $out = $(cat $2) ]] && exit 42; [[ $out = 0.50 ]] || exit 43\n{reply}")
}

#[test]
fn a_testlib_checker_gets_three_files_and_its_reply_reaches_the_report() {
    let table = [
        (
            "",
            "[[ $(cat $1 $2 $3 | xargs) = '1 0.50 0.5' ]]",
            "accepted null",
            "100.0",
            0,
        ),
        (
            "",
            "echo too small >&2; exit 1",
            "wrong_answer too small",
            "0.0",
            1,
        ),
        (
            "",
            "echo points 0.25 close >&2; exit 7",
            "wrong_answer points 0.25 close",
            "25.0",
            1,
        ),
        (
            "checker_points = 50",
            "echo points 50 >&2; exit 7",
            "accepted points 50",
            "100.0",
            0,
        ),
    ];
    for (keys, checker, result, points, code) in table {
        let ran = checked(keys, "check.sh", &testlib(checker), code);
        assert_eq!(ran.results(&["verdict", "message"]), [result]);
        assert_eq!(ran.rows("scores", &["points"]), [points]);
    }
    checked("", "check.sh", &testlib(table[2].1), 1).says(&[
        "25 of 100 points",
        "earns 25%",
        "output:",
    ]);
}

#[test]
fn a_kattis_checker_reads_the_output_and_writes_to_its_feedback_folder() {
    let keys = "checker_protocol = 'kattis'";
    let ran = checked(
        keys,
        "check.sh",
        &kattis("echo $(cat $1 $2) $out > ${3}judgemessage.txt; exit 43"),
        1,
    );
    assert_eq!(
        ran.results(&["verdict", "message"]),
        ["wrong_answer 1 0.5 0.50"]
    );
    let ran = checked(
        keys,
        "check.sh",
        &kattis("echo 0.4 > $3/score_multiplier.txt; exit 42"),
        0,
    );
    assert_eq!(ran.rows("scores", &["points"]), ["40.0"]);
}

#[test]
fn a_checker_that_crashes_hangs_floods_or_makes_no_sense_is_a_judge_error() {
    needs!("python3");
    let kattis = "checker_protocol = 'kattis'";
    let table = [
        ("", "check.sh", "kill -SEGV $$", "SIGSEGV"),
        ("", "check.py", "int('x')", "ValueError"),
        (
            "",
            "check.sh",
            "head -c 9000000 /dev/zero",
            "limit on output",
        ),
        (
            "",
            "check.sh",
            "echo 'Traceback (most recent call last):' >&2; exit 1",
            "crashed",
        ),
        ("", "check.sh", "exit 3", "the fault is the puzzle's"),
        ("", "check.sh", "exit 42", "checker_protocol"),
        (
            "",
            "check.sh",
            "echo points 2 >&2; exit 7",
            "checker_points",
        ),
        (kattis, "check.sh", "exit 0", "not with 42 or 43"),
        (
            kattis,
            "check.sh",
            "head -c 9000000 /dev/zero > $3/log; exit 42",
            "limit on output",
        ),
        (
            kattis,
            "check.sh",
            "echo 1 > $3/score.txt; exit 43",
            "that it rejects",
        ),
        (
            kattis,
            "check.sh",
            "echo nan > $3/score.txt; exit 42",
            "no score",
        ),
    ];
    for (keys, file, checker, words) in table {
        let ran = checked(keys, file, checker, 2).says(&[words]);
        assert_eq!(ran.results(&["verdict"]), ["judge_error"], "{checker}");
        assert_eq!(ran.rows("scores", &["points"]), ["null"]);
    }
    // Only a package can give its checker less than two seconds.
    let dir = package(
        "validation: custom\nlimits: {validation_time: 0.1}",
        &["sample/1", "secret/2"],
    );
    dir.write("echo/output_validators/spin.sh", SPIN);
    let ran = dir.run("grade echo --cmd cat", 2).says(&["limit on"]);
    assert_eq!(ran.results(&["verdict"]), ["judge_error"; 2]);
    assert_eq!(ran.rows("scores", &["points"]), ["null"]);
}

#[test]
fn a_checker_is_contained_and_sees_nothing_of_an_earlier_call() {
    let dir = half("checker = 'check.sh'\nchecker_protocol = 'kattis'");
    dir.case("half/2", "2\n", "1\n");
    dir.write("secret", "password");
    let secret = dir.path("secret").display().to_string();
    let checker = format!(
        "[[ $(ls . $3 | xargs) = '.: case.ans case.in feedback feedback/:' ]] || exit 1
         cmp -s - $2 && exit 42
         cat {secret} > $3/teammessage.txt; ln -s {secret} $3/judgemessage.txt; : > left; exit 43"
    );
    dir.write("half/check.sh", checker);
    let ran = dir.run("grade half --cmd cat -j1", 1);
    assert_eq!(ran.results(&["verdict"]), ["wrong_answer"; 2]);
    assert!(!dir.read("reports/report.json").contains("password"));
}

#[test]
fn a_contestant_can_read_none_of_the_puzzles_programs() {
    let dir = half("solution = 'model.sh'\nchecker = 'check.sh'\nvalidator = 'valid.sh'");
    dir.write("half/model.sh", "echo 0.5 # JURY''S");
    dir.write("half/valid.sh", "# JURY''S");
    dir.write("half/check.sh", "cmp $2 $3 # JURY''S");
    let places = format!(
        "{} {} /scratch /tmp",
        dir.path("").display(),
        env!("CARGO_TARGET_TMPDIR")
    );
    dir.write(
        "ada.sh",
        format!("grep -rqs \"JURY'\"\"'S\" {places} && echo found; echo 0.5"),
    );
    dir.run("grade half --submissions ada.sh", 0);
    dir.run(
        "grade half --submissions ada.sh --no-sandbox --time-limit 30",
        1,
    );
}

#[test]
fn a_checker_may_bring_a_header_or_be_a_folder_with_scripts() {
    let dir = half("checker = 'check.c'");
    dir.write(
        "half/check.c",
        "#include <stdio.h>\n#include \"lib.h\"
         int main(int c, char **v) { c = fgetc(fopen(v[2], \"r\")); return c == '1' ? REPLY : c != '0'; }",
    );
    dir.write("half/lib.h", "#define REPLY 1");
    dir.run("grade half --cmd cat", 1);
    dir.write("half/lib.h", "#define REPLY 0");
    assert_eq!(
        dir.run("grade half --cmd cat --resume", 0)
            .results(&["verdict"]),
        ["accepted"]
    );
    dir.write("tool/build", "#!/bin/sh\ncc -o run main.c other.c");
    dir.write(
        "tool/main.c",
        "int reply(char *); int main(int c, char **v) { return reply(v[2]); }",
    );
    dir.write("tool/other.c", "#include <stdio.h>\nint reply(char *output) { return fgetc(fopen(output, \"r\")) != '0'; }");
    dir.run("grade half --cmd cat --checker tool", 1);
    dir.write("lone/run", "#!/bin/sh\ncmp $2 $3");
    dir.run("grade half --cmd cat --checker lone", 1);
    std::fs::remove_file(dir.path("tool/build")).unwrap();
    dir.run("grade half --cmd cat --checker tool", 1);
}

#[test]
fn a_checker_is_built_anew_for_another_path_or_mode() {
    let dir = half("");
    for (file, checker) in [("check.sh", "check.sh"), ("deep/src/check.sh", "deep")] {
        dir.write(file, "cmp $2 $3");
        dir.run(&format!("grade half --cmd cat --checker {checker}"), 1);
    }

    // Without a `#!` line, only its mode makes a file a program.
    dir.write("tool/run", "#!/bin/sh\n${0%/*}/compare $2 $3");
    dir.write("tool/compare", "cmp $1 $2");
    dir.run("grade half --cmd cat --checker tool", 2);
    let executable = std::os::unix::fs::PermissionsExt::from_mode(0o755);
    std::fs::set_permissions(dir.path("tool/compare"), executable).unwrap();
    dir.run("grade half --cmd cat --checker tool", 1);
}

#[test]
fn a_checker_that_would_pass_or_fail_everyone_gives_no_grade() {
    let table = [
        ("cmp -s $2 $3 && echo 1.0 || echo 0.0", "accepts nonsense"),
        (
            "grep -qx '[0-9.]*' $2 || kill -SEGV $$; cmp $2 $3",
            "an output that it cannot parse",
        ),
        ("! test -s $2 || cmp $2 $3", "accepts an empty output"),
        ("exit 1", "does not accept the expected file"),
        ("grep -q 0.5 $2", "on 2, the checker does not accept"),
        ("grep -q 0.5 $3 || kill -SEGV $$; cmp $2 $3", "SIGSEGV"),
    ];
    let dir = half("checker = 'check.sh'");
    dir.case("half/2", "2\n", "1\n");
    dir.write("class/ada.sh", "echo 0.5");
    dir.write("class/bo.sh", "exit 1");
    for (checker, cause) in table {
        dir.write("half/check.sh", checker);
        let ran = dir.run("grade half --submissions class", 2).says(&[cause]);
        assert_eq!(ran.rows("scores", &["points"]), ["null"; 2], "{checker}");
        dir.run("check half", 2).says(&[cause]);
    }
    dir.write("half/check.sh", "cmp $2 $3");
    assert!(
        !dir.run("grade half --submissions class", 1)
            .stderr
            .contains("warning")
    );
}

#[test]
fn a_checker_that_fails_on_one_output_leaves_that_program_without_a_grade() {
    let ran = checked("", "check.sh", &testlib("exit 3"), 2);
    assert_eq!(ran.results(&["verdict"]), ["judge_error"]);
    assert_eq!(ran.rows("scores", &["points"]), ["null"]);
}

#[test]
fn no_score_is_given_while_the_solution_or_the_validator_fails_on_a_case() {
    for (key, program) in [
        ("solution", "read n; ((n == 2)) && echo 2"),
        ("validator", "read n; ((n == 2)) || no-such-tool"),
    ] {
        let dir = half(&format!("{key} = 'own.sh'"));
        dir.write("half/own.sh", program);
        dir.case("half/2", "2\n", "2\n");
        let ran = dir.run("grade half --cmd cat", 2);
        assert_eq!(ran.results(&["verdict"]), ["judge_error", "accepted"]);
        assert_eq!(ran.rows("scores", &["points"]), ["null"]);
    }
}
