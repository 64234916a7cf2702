//! A puzzle that is known to be broken gives an error, and no grade.

use crate::support::{TestDir, needs};

#[test]
fn a_case_file_that_is_not_plain_text_is_a_case_error_that_names_the_cause() {
    let table: [(&[u8], &str); 7] = [
        (b"3\0\n\0", "UTF-16 without"),
        (b"\xff\xfe\0\x003\0\0\0", "NUL bytes"),
        (b"\xef\xbb\xbf\xef\xbb\xbf3\n", "second byte order mark"),
        (b"3\n\xef\xbb\xbf3\n", "second byte order mark"),
        ("ï»¿3\n".as_bytes(), "second byte order mark"),
        (b"3\r\n\x1a", "Ctrl-Z"),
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
    let dir = TestDir::new();
    dir.write("echo/problem.yaml", problem);
    dir.write("echo/input_validators/valid.sh", "read word && exit 42");
    for file in ["echo/submissions/accepted/cat.sh", "ada.sh"] {
        dir.write(file, "cat");
    }
    for (case, text) in [("sample/1", "1\n"), ("secret/2", "22\n")] {
        dir.write(&format!("echo/data/{case}.in"), text);
        dir.write(&format!("echo/data/{case}.ans"), text);
    }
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
    dir.write("echo/input_validators/v.ctd", "INT(1,9) NEWLINE");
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
        ("data/secret/2.in", "22\r\n", "input has CRLF"),
        ("data/secret/2.ans", "22\r\n", "answer has CRLF"),
        ("data/secret/2.ans", "22", "does not end with a newline"),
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
