//! A puzzle that is known to be broken gives an error, and no grade.

use crate::support::{TestDir, needs, signal, wait_until};
use std::process::Stdio;

#[test]
fn a_case_file_that_is_not_plain_text_is_a_case_error_that_names_the_cause() {
    let table: [(&[u8], &str); 6] = [
        (b"3\0\n\0", "UTF-16 without"),
        (b"\xff\xfe\0\x003\0\0\0", "NUL bytes"),
        (b"\xef\xbb\xbf\xef\xbb\xbf3\n", "second byte order mark"),
        (b"3\n\xef\xbb\xbf3\n", "second byte order mark"),
        ("ï»¿3\n".as_bytes(), "second byte order mark"),
        (b"{\\rtf1\\ansi 3}", "RTF"),
    ];
    let dir = TestDir::new();
    dir.case("cases/marked", b"\xff\xfe3\0", b"\xef\xbb\xbf3");
    for (bytes, cause) in table {
        dir.case("cases/in", bytes, "3\n");
        dir.case("cases/out", "3\n", bytes);
        let ran = dir.run("grade cases --cmd cat", 2);
        assert_eq!(
            ran.results(&["verdict"]),
            ["case_error", "accepted", "case_error"]
        );
        ran.says(&[cause, "cases/in.in:", "cases/out.out:"]);
        dir.run("check cases", 2).says(&[cause, "2 broken"]);
    }
}

/// The package `echo` with a sample and a secret case, and the right program `ada.sh`.
fn package(problem: &str) -> TestDir {
    let dir = crate::packages::package(problem, &["sample/1", "secret/2"]);
    dir.write("ada.sh", "cat");
    dir
}

#[test]
fn only_a_packages_secret_answer_need_not_be_an_output() {
    let dir = package("validation: custom");
    let grade = |code| dir.run("grade echo --submissions ada.sh --time-limit 1", code);
    dir.write(
        "echo/output_validators/v.sh",
        "cmp -s - $1 && exit 42; exit 43",
    );
    dir.write("echo/data/secret/2.ans", "a note\n");
    grade(0);
    dir.run("check echo", 0)
        .says(&["warning: the checker does not accept"]);
    dir.write("echo/data/sample/1.ans", "a note\n");
    grade(2).says(&["on data/sample/1, the checker does not accept"]);

    std::fs::remove_dir_all(dir.path("echo/data/sample")).unwrap();
    grade(0);
    dir.write("echo/output_validators/v.sh", "exit 43");
    let ran = grade(2).says(&["rejects even the accepted submissions"]);
    assert_eq!(ran.rows("scores", &["points"]), ["null"]);
}

#[test]
fn nobody_is_graded_without_the_validator_or_the_solution() {
    for key in ["validator", "solution"] {
        let dir = TestDir::with_echo_cases(1);
        dir.write("cases/puzzle.toml", format!("{key} = 'own.c'"));
        dir.write("cases/own.c", "?");
        let ran = dir.run("grade cases --cmd cat", 2);
        assert!(ran.report.is_null());
        ran.says(&[&format!("the {key} cases/own.c does not compile")]);
    }
}

#[test]
fn an_input_that_no_validator_has_seen_is_not_called_legal() {
    let dir = package("");
    std::fs::remove_file(dir.path("echo/input_validators/valid.sh")).unwrap();
    dir.run("check echo", 0).says(&["2 cases: 2 not validated"]);
    dir.write("echo/input_validators/valid.viva", "");
    dir.run("check echo", 2)
        .says(&["2 not validated", "valid.viva is not run"]);
}

#[test]
fn a_checktestdata_validator_is_run() {
    needs!("pyctd", "python3");
    let dir = package("");
    std::fs::remove_file(dir.path("echo/input_validators/valid.sh")).unwrap();
    dir.write("echo/data/testdata.yaml", "input_validator_flags: unused");
    dir.write("echo/input_validators/v.ctd", "INT(1,1) NEWLINE");
    dir.run("check echo", 1)
        .says(&["1 legal, 1 illegal", "data/secret/2  illegal"]);
    dir.write("echo/input_validators/v.ctd", "INT(1,");
    dir.run("check echo", 2)
        .says(&["v.ctd", "pyctd cannot read it"]);
}

#[test]
fn a_strict_check_finds_what_a_package_must_not_have() {
    package("").run("check echo --strict", 0);
    let table = [
        ("input_validators/valid.sh", "exit 42", "accepts junk"),
        ("data/secret/2.in", "2\r\n", "input has CRLF"),
        ("data/secret/2.ans", "2\r\n", "answer has CRLF"),
        ("data/secret/2.ans", "2", "does not end with a newline"),
    ];
    for (file, text, words) in table {
        let dir = package("");
        dir.write(&format!("echo/{file}"), text);
        dir.run("check echo --strict", 1).says(&[words]);
    }
    let dir = package("");
    std::fs::remove_dir_all(dir.path("echo/data/sample")).unwrap();
    dir.run("check echo --strict", 1)
        .says(&["it has no sample"]);
}

/// The puzzle `echo`, with these programs, and the right program `ada.sh`.
fn generating(generator: &str, solution: &str) -> TestDir {
    let dir = TestDir::new();
    dir.write(
        "echo/puzzle.toml",
        "generator = 'gen.sh'\nsolution = 'model.sh'",
    );
    dir.write("echo/gen.sh", generator);
    dir.write("echo/model.sh", solution);
    dir.write("ada.sh", "cat");
    dir
}

#[test]
fn a_generator_or_a_checker_that_tests_nothing_is_a_judge_error() {
    let table = [
        ("", "cat", "printed nothing; it must print an input"),
        ("[ $2 -gt 1 ] || echo $1", "cat", "it must print an input"),
        ("echo 1", "cat", "the same input"),
        ("echo $1", "", "the solution printed nothing"),
    ];
    for (generator, solution, cause) in table {
        let dir = generating(generator, solution);
        let ran = dir
            .run("stress echo --submissions ada.sh", 2)
            .says(&[cause]);
        assert_eq!(ran.rows("trials", &["verdict"]), ["judge_error"]);
        dir.run("generate echo", 2).says(&[cause]);
        assert_eq!(dir.list("echo").len(), 3);
    }
    let dir = generating("echo $1", "cat");
    dir.write("check.sh", "");
    dir.run("stress echo --submissions ada.sh --checker check.sh", 2)
        .says(&["accepts nonsense"]);
}

#[test]
fn counts_are_of_distinct_inputs() {
    let dir = generating("echo $(($1 % 3))", "cat");
    let ran = dir.run("stress echo --submissions ada.sh --seed 1 --runs 15", 0);
    assert_eq!(ran.rows("trials", &["passed"]), ["3"]);
    dir.run("generate echo --count 15 --out new", 0)
        .says(&["wrote 3 cases", "12 repeated inputs"]);
    assert_eq!(dir.list("new").len(), 6);
}

#[test]
fn an_interrupted_generate_says_so_and_the_same_command_finishes_it() {
    let dir = generating("echo $1", "cat");
    let mut command = dir.command("generate echo --count 100000 --out new");
    let child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    wait_until("a case is written", || {
        dir.path("new/echo-1-0001.out").exists()
    });
    signal(&child, "INT");
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("run the same command again"));

    let (first, count) = (
        dir.read("new/echo-1-0001.out"),
        dir.list("new").len() / 2 + 1,
    );
    std::fs::remove_file(dir.path("new/echo-1-0001.out")).unwrap();
    dir.run(&format!("generate echo --count {count} --out new"), 0)
        .says(&["wrote 2 cases"]);
    assert_eq!(dir.read("new/echo-1-0001.out"), first);
}

#[test]
fn an_input_may_have_a_nul_or_a_last_ctrl_z_and_an_expected_file_no_ctrl_z() {
    let dir = TestDir::new();
    dir.case("cases/1", "3\n\x1a", "3\n");
    dir.case("cases/2", "a\0b\n", "a\0b\n");
    dir.case("cases/3", "3\n", "3\r\n\x1a");
    let ran = dir.run("grade cases --cmd 'head -n 1'", 2);
    assert_eq!(
        ran.says(&["cases/3.out:", "Ctrl-Z"]).results(&["verdict"]),
        ["accepted", "accepted", "case_error"]
    );
}

#[test]
fn nobody_is_graded_on_expected_files_that_are_all_empty() {
    let dir = TestDir::new();
    dir.case("add/1", "1\n", "");
    dir.write("ada.sh", "true");
    let ran = dir.run("grade add --submissions ada.sh", 2);
    let ran = ran.says(&["all its expected files are empty"]);
    assert_eq!(ran.rows("scores", &["points"]), ["null"]);
    dir.run("check add", 2);
    dir.case("add/2", "2\n", "2\n");
    dir.run("grade add --submissions ada.sh", 1);
    dir.run("grade add/1.in --submissions ada.sh", 0);
}

#[test]
fn a_checker_must_reject_some_well_formed_answer() {
    let dir = TestDir::new();
    dir.write("add/puzzle.toml", "checker = 'check.sh'");
    dir.case("add/1", "1\n", "3\n");
    dir.case("add/2", "2\n", "12\n");
    dir.write(
        "add/check.sh",
        "grep -qx '[0-9]*' $2 || exit 1; cmp $2 $3; exit 0",
    );
    let ran = dir.run("grade add --cmd 'echo 99'", 2);
    let ran = ran.says(&["accepts every wrong answer"]);
    assert_eq!(ran.rows("scores", &["points"]), ["null"]);
    // Any number above the input is right, and so is the other case's answer.
    dir.write(
        "add/check.sh",
        "grep -qx '[0-9]*' $2 && [ $(<$2) -gt $(<$1) ]",
    );
    dir.run("grade add --cmd 'echo 99'", 0);
}

#[test]
fn a_package_without_its_yaml_never_loses_its_checker() {
    for checker in ["output_validators", "output_validator"] {
        let dir = TestDir::new();
        dir.case("p/data/sample/1", "1", "1");
        dir.case("p/data/secret/g/1", "1", "1");
        dir.write(&format!("p/{checker}/v.sh"), "exit 43");
        let grade = || dir.run("grade p --cmd cat", 2);
        grade().says(&["p/problem.yaml: this looks like a Kattis package"]);
        dir.write("p/puzzle.toml", "");
        grade().says(&["p/problem.yaml: this looks like a Kattis package"]);
        std::fs::remove_file(dir.path("p/puzzle.toml")).unwrap();
        dir.write("p/problem.yaml", "");
        grade().says(&[checker]);
    }
}
