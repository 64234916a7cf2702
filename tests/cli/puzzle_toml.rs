//! Puzzles of the user's own: `puzzle.toml`, and the same keys as flags.

use crate::support::{TestDir, needs};

/// The puzzle `half`, with `keys` and one case whose answer is 0.5.
pub fn half(keys: &str) -> TestDir {
    let dir = TestDir::new();
    dir.write("half/puzzle.toml", keys);
    dir.case("half/1", "1\n", "0.5\n");
    dir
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
            "\nchecker_protocol = 'kattis'",
            &["half/puzzle.toml:2:1", "names none"],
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
fn a_decimal_comma_and_a_path_of_windows_are_named_as_the_cause() {
    let table = [
        ("tolerance = 0,001", "decimal point"),
        (r#"solution = "src\model.py""#, "`/` between folders"),
        (r#"solution = "src\new.py""#, "`/` between folders"),
        (r"include = ['src\words.txt']", "`/` between folders"),
    ];
    for (keys, words) in table {
        half(keys)
            .run("check half", 2)
            .says(&["half/puzzle.toml:1:", words]);
    }
}
