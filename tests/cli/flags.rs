//! The help, the flags that a run has no use for, and the debug log.

use crate::support::TestDir;
use std::fmt::Write;

#[test]
fn the_short_help_has_the_common_flags_and_the_long_help_has_all() {
    let dir = TestDir::new();
    insta::assert_snapshot!(dir.run("grade -h", 0).stdout);
    let long = dir.run("grade --help", 0).stdout;
    let flags = long
        .lines()
        .filter(|line| line.starts_with("      --") || line.starts_with("  -"));
    assert_eq!(flags.count(), 42, "{long}");
}

#[test]
fn a_flag_without_effect_is_an_error_that_says_why() {
    let dir = TestDir::with_echo_cases(1);
    dir.write("class/ada.sh", "cat");
    dir.copy("cases/scrabble/example.in", "scrabble/1.in");
    dir.copy("cases/scrabble/example.out", "scrabble/1.out");
    dir.case("checked/1", "1\n", "1\n");
    dir.write("checked/puzzle.toml", "checker = 'check.sh'");
    dir.write("checked/check.sh", "cmp $2 $3");
    let mut said = String::new();
    for line in [
        "grade scrabble --time-limit 1",
        "grade scrabble --resume",
        "grade scrabble --strict",
        "bless scrabble --exit-code ignore",
        "grade --cmd cat --no-sandbox",
        "grade --cmd cat --cold",
        "grade --cmd cat --score rules",
        "grade --cmd cat --house-rules ignore",
        "grade --cmd cat --generator class/ada.sh",
        "grade checked --cmd cat --tolerance 0.1",
        "grade --submissions class --sanitize",
        "generate --puzzle boggle --compare exact",
    ] {
        write!(said, "$ {line}\n{}", dir.run(line, 2).stderr).unwrap();
        assert!(!dir.path("reports/report.json").exists(), "{line}");
    }
    insta::assert_snapshot!(said);

    // A settings file serves many runs, so it may say more than one of them needs.
    dir.write("tilejudge.toml", "cold = true\nhouse_rules = 'ignore'");
    dir.run("grade --cmd cat", 0);
}

#[test]
fn the_debug_log_shows_what_is_chosen_built_and_run() {
    let dir = TestDir::with_echo_cases(1);
    dir.write(
        "class/ada/copy.c",
        "int getchar(), putchar(int);\nint main() { putchar(getchar()); }",
    );
    dir.write("class/ada/notes.txt", "");
    // A cache of its own, so that it has to build.
    let mut command = dir.command("grade --submissions class");
    command
        .env("TILEJUDGE_LOG", "debug")
        .env("TILEJUDGE_CACHE", dir.path("cache"));
    let log = dir.finish(&mut command).exits(0).stderr;
    let has = |word: &str| {
        log.lines()
            .any(|line| line.contains("DEBUG") && line.contains(word))
    };
    assert!(
        ["copy.c", "notes.txt", "gcc", "running"]
            .into_iter()
            .all(has),
        "{log}"
    );
    assert!(
        !dir.run("grade --submissions class", 0)
            .stderr
            .contains("DEBUG")
    );
}
