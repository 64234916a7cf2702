//! `grade` with the built-in solvers, `solve`, and what all commands share.

use crate::support::{GAME, MOVE, RESULT, SCORE, TestDir, shipped};
use std::process::Stdio;

#[test]
fn the_shipped_cases_pass_and_print_a_line_for_each_solver() {
    let dir = TestDir::new();
    let ran = dir
        .finish(dir.command("grade").arg(shipped("cases")))
        .exits(0);
    insta::assert_snapshot!(ran.stdout);
    assert_eq!(
        (&ran.report["format"], &ran.report["settings"]["compare"]),
        (&1.into(), &"lines".into())
    );
    assert!(
        ran.results(&["submission", "puzzle", "case", "verdict"])
            .contains(&"reference boggle boggle/example accepted".to_owned())
    );
}

#[test]
fn one_changed_digit_fails_with_a_diff_that_points_at_it() {
    let dir = TestDir::new();
    dir.case("cases/game", GAME, RESULT.replace("Ross 1", "Ross 2"));
    let ran = dir.run("grade", 1).says(&[
        "game  wrong expected file",
        "  - Ross 2\n  + Ross 1\n  ?      ^\n",
    ]);
    assert!(
        ran.results(&["diff"])[0].contains("- Ross 2\n+ Ross 1\n") && !ran.stdout.contains('\x1b')
    );
}

#[test]
fn the_comparison_mode_decides_on_whitespace() {
    let dir = TestDir::new();
    dir.case("cases/1", MOVE, "OF 5\r\nTotal 5\r\n");
    dir.case("cases/2", MOVE, "OF 5 \nTotal 5");
    dir.case("cases/3", MOVE, " OF  5 Total 5");
    let passed = |mode: &str, code| {
        dir.run(&format!("grade --compare {mode}"), code)
            .results(&["verdict"])
            .iter()
            .filter(|verdict| *verdict == "accepted")
            .count()
    };
    assert_eq!(
        [passed("exact", 1), passed("lines", 1), passed("tokens", 0)],
        [1, 2, 3]
    );
    dir.run("grade", 1)
        .says(&["Only the spacing is wrong", "- ·OF··5"]);
}

#[test]
fn a_file_that_is_not_utf8_is_graded_with_a_warning() {
    let dir = TestDir::new();
    let latin = |text: &str| {
        text.replace("Joey", "Zoë")
            .chars()
            .map(|c| c as u8)
            .collect::<Vec<_>>()
    };
    dir.case("cases/game", latin(GAME), RESULT.replace("Joey", "Zoë"));
    assert!(
        dir.run("grade", 0)
            .stderr
            .contains("cases/game.in is not UTF-8, so it is read as Windows-1252")
    );
}

#[test]
fn an_unwritable_out_fails_before_any_case_is_graded() {
    let dir = TestDir::new();
    dir.case("cases/move", MOVE, "wrong");
    assert_eq!(
        dir.run("grade --out cases/move.in/reports", 2)
            .says(&["cannot create the folder cases/move.in/reports"])
            .stdout,
        ""
    );
}

#[test]
fn solve_takes_a_file_or_stdin_and_can_show_its_working() {
    let dir = TestDir::new();
    dir.write("move.txt", MOVE);
    dir.write("game.txt", GAME);
    assert_eq!(dir.run("solve move.txt", 0).stdout, SCORE);
    assert_eq!(
        dir.finish(
            dir.command("solve")
                .stdin(std::fs::File::open(dir.path("game.txt")).unwrap())
        )
        .exits(0)
        .stdout,
        RESULT
    );
    dir.run("solve move.txt --explain", 0)
        .says(&[" . [F] .", "OF 5 = O 1 + F 4", SCORE]);
    assert_eq!(
        dir.run("solve move.txt --puzzle boggle", 2)
            .says(&["move.txt:1:1", "help:"])
            .stdout,
        ""
    );
    dir.run("solve", 2).says(&["<stdin> is empty"]);
    dir.run("solve absent.txt", 2)
        .says(&["cannot read absent.txt"]);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let dir = TestDir::new();
    dir.write("game.txt", GAME);
    let writer = std::io::pipe().unwrap().1;
    assert_eq!(
        dir.finish(
            dir.command("solve game.txt --explain")
                .stdout(Stdio::from(writer))
        )
        .exits(0)
        .stderr,
        ""
    );
}

#[test]
fn every_command_has_an_example_and_completions_know_the_flags() {
    let dir = TestDir::new();
    for command in [
        "",
        "grade",
        "stress",
        "solve",
        "check",
        "bless",
        "generate",
        "report",
        "doctor",
        "completions",
        "schema",
    ] {
        dir.run(&format!("{command} --help"), 0)
            .says(&["Example", &format!("  tilejudge {command}")]);
    }
    for shell in ["bash", "zsh", "fish"] {
        dir.run(&format!("completions {shell}"), 0)
            .says(&["no-sandbox"]);
    }
}

#[test]
fn bad_flags_and_settings_are_usage_errors() {
    let dir = TestDir::new();
    dir.case("cases/move", MOVE, SCORE);
    for flags in [
        "--jobs 0",
        "--time-limit nan",
        "--time-limit 1e99",
        "--memory-limit 0",
        "--shard 0/2",
        "--puzzle none",
        "--cmd a --submissions b",
    ] {
        assert!(
            dir.run(&format!("grade {flags}"), 2)
                .stderr
                .starts_with("error: "),
            "{flags}"
        );
    }
    for (settings, cause) in [
        ("[limits]\ntime = -1", "seconds"),
        ("jbos = 2", "jbos"),
        ("format = 2", "upgrade"),
        ("[languages.made-up]\nrun = ['lua']", "extensions"),
    ] {
        dir.write("tilejudge.toml", settings);
        dir.run("grade --config tilejudge.toml", 2)
            .says(&["tilejudge.toml", cause]);
    }
}
