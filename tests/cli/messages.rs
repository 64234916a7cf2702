//! What a failure says is true, and points the right way.

use crate::support::{GAME, MOVE, RESULT, SCORE, TestDir, needs};

#[test]
fn the_end_of_stderr_outlives_debugging() {
    needs!("python3");
    let dir = TestDir::with_echo_cases(1);
    let debugging = "import sys\nfor i in range(50000): print('step', i, file=sys.stderr)\n";
    dir.write("class/ada.py", format!("{debugging}1 / 0"));
    dir.write("class/bo.py", format!("{debugging}raise MemoryError"));
    let ran = dir
        .run("grade --submissions class --puzzle none", 1)
        .says(&["step 0", "[…]", "ZeroDivisionError"]);
    assert_eq!(ran.results(&["verdict"]), ["runtime_error", "memory_limit"]);
}

#[test]
fn a_wrong_answer_shows_its_stderr_as_it_was_written() {
    let dir = TestDir::with_echo_cases(1);
    dir.write("ada.sh", r"echo 'C:\temp' >&2; echo 2");
    dir.run("grade --submissions ada.sh --puzzle none", 1)
        .says(&[r"C:\temp"]);
}

#[test]
fn line_ends_and_stray_lines_do_not_hide_what_differs() {
    let outputs = [
        (
            MOVE,
            SCORE,
            "OF 6\r\nTotal 5\r\n".to_owned(),
            "OF scores 5, not 6",
        ),
        (
            GAME,
            RESULT,
            RESULT.replace("Ross 1", "Ross 2").replace('\n', "\r\n"),
            "Ross scores 1, not 2",
        ),
        (
            GAME,
            RESULT,
            format!("Ross is the winner\n{}", RESULT.split_once('\n').unwrap().1),
            ", not Ross",
        ),
        (
            GAME,
            RESULT,
            format!("[('A', 1)]\n{RESULT}"),
            "`[('A', 1)]` does not belong",
        ),
    ];
    for (input, expected, printed, sentence) in outputs {
        let dir = TestDir::new();
        dir.case("cases/1", input, expected);
        dir.write("printed.txt", printed);
        let ran = dir
            .run("grade --cmd 'cat printed.txt'", 1)
            .says(&[sentence]);
        assert!(
            !ran.stdout.contains("format") && !ran.stdout.contains("not [("),
            "{}",
            ran.stdout
        );
    }
}

#[test]
fn a_cut_diff_says_how_many_lines_differ() {
    let dir = TestDir::new();
    dir.case("cases/1", "", "same\n".repeat(400));
    dir.run("grade --puzzle none --cmd 'yes other | head -n 400'", 1)
        .says(&["400 of 400 lines differ"]);
}

#[test]
fn a_wrong_expected_file_is_called_that_and_shown_in_red() {
    let dir = TestDir::new();
    dir.case("cases/1", MOVE, "OF 6\nTotal 5\n");
    for (command, code) in [
        ("grade", 1),
        ("grade --cmd cat", 2),
        ("check", 2),
        ("bless", 2),
    ] {
        let ran = dir
            .finish(
                dir.command(command)
                    .env("CLICOLOR_FORCE", "1")
                    .env_remove("NO_COLOR"),
            )
            .exits(code);
        assert!(
            !ran.says(&["\x1b[31m- OF 6", "\x1b[32m+ OF 5"])
                .stdout
                .contains("wrong answer")
        );
    }
    dir.run("grade --format markdown", 1);
    assert!(
        dir.read("reports/summary.md")
            .contains("**reference**, 1: wrong expected file")
    );
}

#[test]
fn advice_on_another_puzzle_leads_somewhere() {
    let dir = TestDir::with_echo_cases(1);
    dir.run("check --puzzle none", 0).says(&["1 not validated"]);
    dir.write("cases/2.in", "2\n");
    dir.run("bless", 2)
        .says(&["write the expected files yourself"]);
    dir.run("bless --puzzle none", 2).says(&["--solution"]);
    for command in ["check --puzzle none", "grade --puzzle none --cmd cat"] {
        assert!(
            !dir.run(command, 2)
                .says(&["2.in has no expected file"])
                .stdout
                .contains("bless")
        );
    }
}

#[test]
fn settings_are_understood_as_people_write_them_and_an_error_names_their_file() {
    let dir = TestDir::with_echo_cases(1);
    let grade = |settings: &str, code| {
        dir.write("x.toml", settings);
        dir.run("grade --cmd cat --puzzle none --config x.toml", code)
    };
    let ran = grade(
        "compare = 'TOKENS'\nlimits = { time = '5', memory = '99' }\nlanguages.deno.like = 'typescript'",
        0,
    );
    let settings = &ran.report["settings"];
    assert_eq!(settings["compare"], "tokens");
    assert_eq!(
        [
            &settings["limits"]["time_ms"],
            &settings["limits"]["memory_mib"]
        ],
        [5000, 99]
    );
    for (settings, cause) in [
        ("languages.made-up.run = ['lua']", "extensions"),
        ("languages.a.like = 'b'\nlanguages.b.like = 'a'", "circle"),
        ("compare = 'words'", "lines, exact, tokens"),
    ] {
        assert!(
            !grade(settings, 2)
                .says(&["x.toml", cause])
                .stderr
                .contains("tilejudge.toml")
        );
    }
}
