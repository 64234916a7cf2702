//! Puzzles of the user's own: `puzzle.toml`, the same keys as flags, and checkers.

use crate::support::{Finished, TestDir, needs};

/// The puzzle `half`, with `keys` and one case whose answer is 0.5.
fn half(keys: &str) -> TestDir {
    let dir = TestDir::new();
    dir.write("half/puzzle.toml", keys);
    dir.case("half/1", "1\n", "0.5\n");
    dir
}

/// Grades a program that prints 0.5 with this checker.
fn checked(keys: &str, file: &str, checker: &str, code: i32) -> Finished {
    let dir = half(&format!("checker = '{file}'\n{keys}"));
    dir.write(&format!("half/{file}"), checker);
    dir.write("ada.sh", "echo 0.5");
    dir.run("grade half --submissions ada.sh --time-limit 0.1", code)
}

#[test]
fn a_tolerance_comes_from_the_file_or_a_flag_and_none_ignores_the_file() {
    let dir = half("tolerance = 1e-3");
    for (name, output) in [("ada", "5.004e-1"), ("bo", "0.502"), ("cy", "nan")] {
        dir.write(&format!("class/{name}.sh"), format!("echo {output}"));
    }
    let grade = |arguments: &str| {
        let ran = dir.run(&format!("grade {arguments} --submissions class"), 1);
        ran.results(&["puzzle", "verdict"])
            .join(", ")
            .replace("wrong_answer", "wrong")
    };
    for cases in ["half", "half/1.in", "."] {
        assert_eq!(grade(cases), "half accepted, half wrong, half wrong");
    }
    assert_eq!(
        grade("half --tolerance 0.01"),
        "half accepted, half accepted, half wrong"
    );
    assert_eq!(
        grade("half --puzzle none"),
        "none wrong, none wrong, none wrong"
    );
    assert_eq!(
        grade("half --puzzle none --tolerance 1e-3"),
        "none accepted, none wrong, none wrong"
    );
    std::fs::remove_file(dir.path("half/puzzle.toml")).unwrap();
    assert_eq!(
        grade("half --tolerance 1e-3"),
        "half accepted, half wrong, half wrong"
    );
}

#[test]
fn a_testlib_checker_gets_three_files_and_its_reply_reaches_the_report() {
    let table = [
        (
            "",
            "[[ $(cat $1 $2 $3 | xargs) = '1 0.5 0.5' ]]",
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
        let ran = checked(keys, "check.sh", checker, code);
        assert_eq!(ran.results(&["verdict", "message"]), [result]);
        assert_eq!(ran.rows("scores", &["points"]), [points]);
    }
    checked("", "check.sh", table[2].1, 1).says(&["25 of 100 points", "earns 25%", "output:"]);
}

#[test]
fn a_kattis_checker_reads_the_output_and_writes_to_its_feedback_folder() {
    let keys = "checker_protocol = 'kattis'";
    let ran = checked(
        keys,
        "check.sh",
        "cat $1 $2 - | xargs > ${3}judgemessage.txt; exit 43",
        1,
    );
    assert_eq!(
        ran.results(&["verdict", "message"]),
        ["wrong_answer 1 0.5 0.5"]
    );
    let ran = checked(
        keys,
        "check.sh",
        "echo 0.4 > $3/score_multiplier.txt; exit 42",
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
            "while ((SECONDS < 20)); do :; done",
            "limit on",
        ),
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
}

#[test]
fn a_checker_is_contained_and_sees_nothing_of_an_earlier_call() {
    let dir = half("checker = 'check.sh'\nchecker_protocol = 'kattis'");
    dir.case("half/2", "2\n", "1\n");
    dir.write("secret", "password");
    let secret = dir.path("secret").display().to_string();
    let checker = format!(
        "[[ $(ls . $3 | xargs) = '.: case.ans case.in feedback feedback/:' ]] || exit 1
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
        format!("grep -rls \"JURY'\"\"'S\" {places}; echo 0.5"),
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
        "#include \"lib.h\"\nint main(void) { return REPLY; }",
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
        "int reply(void); int main(void) { return reply(); }",
    );
    dir.write("tool/other.c", "int reply(void) { return 1; }");
    dir.run("grade half --cmd cat --checker tool", 1);
    dir.write("lone/run", "#!/bin/sh\nexit 1");
    dir.run("grade half --cmd cat --checker lone", 1);
    std::fs::remove_file(dir.path("tool/build")).unwrap();
    dir.run("grade half --cmd cat --checker tool", 1);
}

#[test]
fn bless_check_and_generate_work_with_a_model_solution() {
    let dir = TestDir::new();
    dir.write(
        "twice/puzzle.toml",
        "solution = 'model.sh'\ngenerator = 'gen.sh'\nvalidator = 'valid.sh'",
    );
    dir.write("twice/model.sh", "read n; echo $((2 * n))");
    dir.write("twice/gen.sh", "echo $(($1 % 1000 * 1000 + $2))");
    dir.write("twice/valid.sh", "read n; ((n > 0)) && exit 42");
    dir.run("generate twice --count 3", 0);
    assert!(dir.read("twice/twice-1-0001.in").ends_with("001\n"));
    dir.write("twice/mine.in", "4\n");
    dir.run("check twice", 2).says(&["no expected file"]);
    dir.run("bless twice", 0);
    assert_eq!(dir.read("twice/mine.out"), "8\n");
    assert_eq!(
        dir.run("grade twice", 0).results(&["verdict"]),
        ["accepted"; 4]
    );

    dir.write("twice/mine.out", "9\n");
    dir.case("twice/zero", "0\n", "0\n");
    dir.run("check twice/zero.in", 1)
        .says(&["illegal", "the validator twice/valid.sh"]);
    dir.run("check twice/mine.in", 2).says(&["contradicts"]);
    let ran = dir.run("grade twice --submissions twice/model.sh", 2);
    assert_eq!(ran.rows("scores", &["points", "total"]), ["100.0 3"]);
}

#[test]
fn groups_and_limits_apply_to_a_puzzle_of_ones_own_and_to_a_built_in_one() {
    let keys = "limits.time = 3\n[groups.easy]\npoints = 30\n\
                [groups.rest]\npoints = 70\nscoring = 'all'\ncases = ['?', 'easy/1']";
    let dir = half(keys);
    dir.case("half/2", "2\n", "2\n");
    dir.case("half/easy/1", "3\n", "3\n");
    dir.case("half/easy/2", "4\n", "2\n");
    dir.write("tilejudge.toml", "limits = { time = 1, memory = 100 }");
    let ran = dir
        .run("grade half --cmd cat", 1)
        .says(&["15 of 100 points"]);
    let limits = &ran.report["puzzles"][0]["limits"];
    assert_eq!(
        (&limits["time_ms"], &limits["memory_mib"]),
        (&3000.into(), &100.into())
    );
    let ran = dir.run("grade half --cmd cat --time-limit 4", 1);
    assert_eq!(ran.report["settings"]["limits"]["time_ms"], 4000);
    assert!(ran.report["puzzles"][0]["limits"].is_null());

    dir.case(
        "cases/scrabble/exam/1",
        crate::support::MOVE,
        crate::support::SCORE,
    );
    dir.write("cases/scrabble/puzzle.toml", "groups.exam.points = 5");
    assert_eq!(
        dir.run("grade", 0).rows("scores", &["puzzle", "points"]),
        ["scrabble 5.0"]
    );
}

#[test]
fn a_broken_puzzle_gets_file_line_and_fix_and_the_others_are_still_graded() {
    let table = [
        (
            "\ntolerence = 1",
            &["half/puzzle.toml:2:1", "write `tolerance`"][..],
        ),
        (
            "\nchecker = 'gone.py'",
            &["half/puzzle.toml:2:1", "gone.py", "help:"],
        ),
        (
            "[groups.exam]\npoints = 1",
            &["half/puzzle.toml:1:9", "no case"],
        ),
        (
            "checker = 'bad.c'",
            &["the checker ./half/bad.c does not compile"],
        ),
    ];
    for (keys, words) in table {
        let dir = half(keys);
        dir.write("half/bad.c", "?");
        dir.write("echo/puzzle.toml", "");
        dir.case("echo/1", "1\n", "1\n");
        let ran = dir.run("grade . --cmd cat", 2).says(words);
        assert_eq!(
            ran.rows("scores", &["puzzle", "points"]),
            ["echo 100.0", "half null"]
        );
        assert!(ran.stderr.starts_with("error: "), "{}", ran.stderr);
    }
}

#[test]
fn a_files_name_picks_among_puzzles_by_whole_words() {
    let dir = TestDir::new();
    for puzzle in ["a", "sum", "sum-two"] {
        dir.write(&format!("cases/{puzzle}/puzzle.toml"), "");
        dir.case(&format!("cases/{puzzle}/1"), "", format!("{puzzle}\n"));
    }
    for (file, puzzle) in [("A", "a"), ("my_sum", "sum"), ("SumTwo", "sum-two")] {
        dir.write(
            &format!("class/scrabblefan/{file}.sh"),
            format!("echo {puzzle}"),
        );
    }
    assert_eq!(
        dir.run("grade --submissions class", 0)
            .results(&["verdict"]),
        ["accepted"; 3]
    );
    assert_eq!(
        dir.run("grade --submissions class --puzzle SumTwo", 0)
            .results(&["case"]),
        ["sum-two/1"]
    );
    dir.run("grade --submissions class --puzzle other", 2)
        .says(&["no puzzle is named other"]);
}

#[test]
fn example_submissions_beside_any_cases_must_get_their_folders_verdicts() {
    let dir = half("");
    dir.write("half/submissions/accepted/right.sh", "echo 0.5");
    dir.write("half/submissions/wrong_answer/one.sh", "echo 1");
    dir.run("check half", 0)
        .says(&["2 of 2 submissions as expected"]);
    dir.write("half/submissions/wrong_answer/two.sh", "echo 0.5");
    dir.run("check half", 1)
        .says(&["wrong_answer/two.sh", "no case gives wrong answer"]);

    dir.case(
        "cases/scrabble/1",
        crate::support::MOVE,
        crate::support::SCORE,
    );
    dir.write("cases/scrabble/submissions/run_time_error/a.sh", "exit 1");
    dir.run("check", 0)
        .says(&["scrabble: 1 of 1 submission as expected"]);
    dir.write("cases/scrabble/submissions/accepted/a.sh", "echo");
    dir.run("check", 1).says(&["wrong answer on scrabble/1"]);
}

#[test]
fn the_example_puzzle_is_sound() {
    needs!("python3");
    let dir = TestDir::new();
    dir.copy("examples/two-sum", "two-sum");
    dir.run("check two-sum --strict", 0)
        .says(&["2 of 2 submissions"]);
}

#[test]
fn a_contestants_files_describe_no_puzzle_and_a_puzzle_takes_no_folder_from_outside() {
    let dir = half("");
    dir.write("half/class/ada/half.sh", "echo 0.5");
    dir.write("half/class/ada/puzzle.toml", "not even TOML");
    dir.case("half/class/ada/mine", "", "");
    assert_eq!(
        dir.run("grade half --submissions half/class", 0)
            .results(&["case"]),
        ["1"]
    );
    dir.write("private/check.sh", "");
    for folder in ["../private", "."] {
        dir.write("half/puzzle.toml", format!("checker = '{folder}'"));
        dir.run("grade half/1.in --cmd cat", 2)
            .says(&["must lie inside"]);
    }
}

#[test]
fn groups_give_points_only_when_all_of_the_cases_are_named() {
    let dir = TestDir::new();
    dir.write(
        "puzzle.toml",
        "groups.exam = { points = 7, scoring = 'all' }",
    );
    dir.case("cases/exam/1", "1\n", "1\n");
    dir.case("cases/exam/2", "2\n", "3\n");
    for whole in ["", "cases"] {
        let ran = dir.run(&format!("grade {whole} --cmd cat"), 1);
        assert_eq!(ran.rows("scores", &["points", "max"]), ["0.0 7.0"]);
    }
    let part = dir
        .run("grade cases/exam/1.in --cmd cat", 0)
        .says(&["only some of its cases"]);
    assert!(!part.stdout.contains("points"));
}

#[test]
fn a_checker_that_would_pass_or_fail_everyone_is_warned_of() {
    checked("", "check.sh", "exit 0", 0).says(&["1: the checker accepts nonsense"]);
    checked("", "check.sh", "exit 1", 1).says(&["does not accept its expected file"]);
    assert!(
        !checked("", "check.sh", "cmp $2 $3", 0)
            .stderr
            .contains("warning")
    );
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
