//! Puzzles with an interactor.

mod commands;
mod endings;
mod waiting;

use crate::support::TestDir;

/// By testlib's convention. It says the case's number, and wants twice that.
pub const DOUBLING_JUDGE: &str = r#"read number < $1; echo $number; read reply
[[ $reply = $((2 * number)) ]] || { echo "$reply is not twice $number" >&2; exit 1; }"#;
pub const DOUBLE: &str = "read n; echo $((2 * n))";

/// The puzzle `twice`, with these further keys and the cases `1` and `2`.
pub fn puzzle(judge: &str, keys: &str) -> TestDir {
    let dir = TestDir::new();
    dir.write(
        "twice/puzzle.toml",
        format!("interactor = 'judge.sh'\n{keys}"),
    );
    dir.write("twice/judge.sh", judge);
    dir.write("twice/1.in", "1\n");
    dir.write("twice/2.in", "2\n");
    dir
}

#[test]
fn a_case_needs_no_expected_file_and_a_failure_shows_its_dialogue() {
    let dir = puzzle(DOUBLING_JUDGE, "");
    dir.write("class/ada.sh", DOUBLE);
    dir.write("class/bo.sh", "read n; echo $((n + 1)); echo too late");
    dir.write("class/cy.sh", "read n; printf '<i>\\e[2J\\n'");
    let ran = dir.run("grade twice --submissions class", 1);
    assert_eq!(ran.rows("scores", &["points"]), ["100.0", "50.0", "0.0"]);
    let transcripts = ran.results(&["transcript"]);
    assert_eq!([&transcripts[0], &transcripts[3]], ["null", "< 2\n> 3\n"]);
    insta::assert_snapshot!(ran.snapshot());
    let page = dir.read("reports/feedback/cy.html");
    assert!(
        page.contains("<b>program</b> &#60;i&#62;\\x1b[2J</span>"),
        "{page}"
    );
    assert!(!page.contains("Expected output"));
}

#[test]
fn the_flag_makes_a_puzzle_of_bare_inputs_and_a_part_of_them_gives_no_points() {
    let dir = TestDir::new();
    dir.write(
        "judge.sh",
        "read n < $1; echo $n; read reply; [[ $reply = $((2 * n)) ]] && exit 42; exit 43",
    );
    dir.write("twice/sample/1.in", "1\n");
    dir.write("twice/hidden/2.in", "2\n");
    dir.write("ada.sh", DOUBLE);
    let grade = |cases: &str, flags: &str, code| {
        dir.run(&format!("grade {cases} --submissions ada.sh {flags}"), code)
    };
    let flags = "--interactor judge.sh --checker-protocol kattis";
    assert_eq!(
        grade("twice", flags, 0).rows("scores", &["points"]),
        ["100.0"]
    );
    assert_eq!(
        grade("twice/sample", flags, 0).rows("scores", &["points"]),
        ["null"]
    );
    grade("twice", "--interactor judge.sh", 2).says(&["set checker_protocol to kattis"]);
    grade("twice", &format!("{flags} --compare exact"), 2).says(&["judges by itself"]);

    dir.write(
        "twice/puzzle.toml",
        "interactor = '../judge.sh'\nchecker_protocol = 'kattis'",
    );
    assert_eq!(
        grade("twice/sample", "", 0).rows("scores", &["points"]),
        ["null"]
    );
}

#[test]
fn no_report_but_report_json_has_the_dialogue_of_a_hidden_case() {
    let dir = puzzle("read n < $1; echo $n; read reply; [[ $reply = 1 ]]", "");
    dir.write("twice/secret/3.in", "7310000\n");
    dir.write("ada.sh", "read n; echo $((n < 9 ? 1 : 2 * n))");
    let formats = "json,html,junit,markdown,csv,gradescope";
    let ran = dir.run(
        &format!("grade twice --submissions ada.sh -v --format {formats}"),
        1,
    );
    assert_eq!(ran.results(&["transcript"])[2], "< 7310000\n> 14620000\n");
    assert!(!ran.stdout.contains("1462000"));
    let files = walkdir::WalkDir::new(dir.path("reports"))
        .into_iter()
        .flatten();
    let has_it = |file: &walkdir::DirEntry| {
        std::fs::read_to_string(file.path()).is_ok_and(|text| text.contains("1462000"))
    };
    let mut names = Vec::from_iter(files.filter(has_it).map(|file| file.file_name().to_owned()));
    names.retain(|name| !name.to_string_lossy().contains("journal"));
    assert_eq!(names, ["report.json"]);
}

#[test]
fn a_long_dialogue_keeps_its_verdict_and_both_its_ends() {
    let dir = TestDir::new().without_sanitizers();
    dir.copy("tests/programs/interactive/echo_judge.c", "echo/judge.c");
    dir.write("echo/puzzle.toml", "interactor = 'judge.c'");
    dir.write("echo/1.in", "5000\n");
    dir.copy("tests/programs/interactive/echo.c", "class/ada.c");
    dir.write(
        "class/bo.sh",
        "while read n; do echo $((n == 4000 ? 0 : n)); done",
    );
    dir.write(
        "class/cy.sh",
        "while read n; do ((n == 4000)) || echo $n; done",
    );
    dir.write("class/dev.sh", "read n; printf 'x%.0s' {1..5000}");
    let ran = dir.run("grade echo --submissions class", 1);
    assert_eq!(
        ran.results(&["verdict"]),
        ["accepted", "wrong_answer", "time_limit", "wrong_answer"]
    );
    let transcripts = ran.results(&["transcript"]);
    for (transcript, end) in
        transcripts[1..]
            .iter()
            .zip(["< 4000\n> 0\n", "> 3999\n< 4000\n", "xx…\n"])
    {
        assert!(
            transcript.starts_with("< 1\n") && transcript.ends_with(end),
            "{transcript}"
        );
        assert!(transcript.len() < 1000);
    }
    assert!(transcripts[1].contains("> 10\n[7920 lines left out]\n< 3971\n"));
}

#[test]
fn a_program_cannot_have_itself_started_again() {
    let dir = puzzle("[[ $(tail -n 1) = done ]]", "");
    dir.write("runs", "");
    let flood = "echo >> runs; head -c 2M /dev/zero; sleep 0.1; echo; echo done";
    dir.run(&format!("grade twice/1.in --cmd '{flood}'"), 0);
    assert_eq!(dir.read("runs"), "\n");
}

#[test]
fn a_checker_or_a_comparison_judges_what_a_testlib_interactor_writes() {
    let judge = "cat $1; read reply && echo $reply > $2";
    let verdicts = |keys: &str, code| {
        let dir = puzzle(judge, keys);
        dir.write("twice/1.out", "2\n");
        dir.write("twice/2.out", "4\n");
        dir.write("twice/check.sh", "[[ $(cat $2) = $(cat $3) ]]");
        dir.write("ada.sh", "read n; echo $((n + 1))");
        dir.run("grade twice --submissions ada.sh", code)
    };
    for keys in ["checker = 'check.sh'", "compare = 'tokens'"] {
        assert_eq!(
            verdicts(keys, 1).results(&["verdict"]),
            ["accepted", "wrong_answer"]
        );
    }
    verdicts("", 2).says(&["name a `checker`, or set `compare`"]);

    // The solution's output stands in for a missing expected file.
    let dir = puzzle(judge, "compare = 'tokens'\nsolution = 'model.sh'");
    dir.write("twice/model.sh", DOUBLE);
    dir.write("ada.sh", "read n; echo $((n + 1))");
    let ran = dir.run("grade twice --submissions ada.sh", 1);
    assert_eq!(ran.results(&["verdict"]), ["accepted", "wrong_answer"]);
}

#[test]
fn points_count_only_for_a_program_that_ends_well() {
    let dir = puzzle("cat $1; read reply; echo points 0.25 >&2; exit 7", "");
    dir.write("class/ada.sh", DOUBLE);
    dir.write("class/bo.sh", "read n; echo 1; cat; exit 3");
    let ran = dir.run("grade twice --submissions class", 1);
    assert_eq!(ran.rows("scores", &["points"]), ["25.0", "0.0"]);
    let ran = dir.run("grade twice --submissions class --exit-code ignore", 1);
    assert_eq!(ran.rows("scores", &["points"]), ["25.0", "25.0"]);

    // They do not spare its output the check.
    let judge = "cat $1; read reply; echo $reply > $2; echo points 0.25 >&2; exit 7";
    let dir = puzzle(judge, "compare = 'tokens'");
    dir.write("twice/1.out", "2\n");
    dir.write("twice/2.out", "5\n");
    dir.write("ada.sh", DOUBLE);
    let ran = dir.run("grade twice --submissions ada.sh", 1);
    assert_eq!(ran.rows("scores", &["points"]), ["12.5"]);
}

#[test]
fn a_program_that_reads_turn_after_turn_passes_only_an_endless_puzzle() {
    let class = [
        (
            "ada",
            "while ((SECONDS < 20)); do read n; echo $((2 * n)); done",
        ),
        (
            "bo",
            "while read n; do echo $((2 * n)); done; kill -ABRT $$",
        ),
        ("cy", "while read n; do echo 2; done"),
        ("dev", "read n; exit 3"),
    ];
    let grade = |keys: &str| {
        let dir = puzzle(DOUBLING_JUDGE, &format!("limits.time = 0.1\n{keys}"));
        class
            .iter()
            .for_each(|(name, text)| dir.write(&format!("class/{name}.sh"), text));
        let ran = dir.run("grade twice/2.in --submissions class", 1);
        (ran, dir.read("reports/feedback/ada.html"))
    };
    let (ran, page) = grade("");
    assert_eq!(
        ran.results(&["verdict"]),
        [
            "time_limit",
            "runtime_error",
            "wrong_answer",
            "runtime_error"
        ]
    );
    assert_eq!(ran.results(&["transcript"])[0], "< 2\n> 4\n");
    ran.says(&["`endless = true` in puzzle.toml"]);
    assert!(page.contains("it must exit cleanly") && !page.contains("endless"));
    let (ran, _) = grade("endless = true");
    assert_eq!(
        ran.results(&["verdict"]),
        ["accepted", "accepted", "wrong_answer", "runtime_error"]
    );
}

#[test]
fn a_faulty_interactor_is_never_charged_to_the_contestant() {
    let hangs = DOUBLING_JUDGE.replace(
        "read reply",
        "read reply; [[ $reply = 2 ]] && while ((SECONDS < 20)); do :; done",
    );
    let table = [
        (
            "cat $1; read reply; exit 0",
            "",
            "a program that prints nothing is accepted",
        ),
        (
            "cat $1; read reply; kill -SEGV $$",
            "",
            "was ended by SIGSEGV",
        ),
        (
            &hangs,
            "limits.time = 0.1",
            "was stopped at its limit on CPU time",
        ),
        (
            "read reply; cat $1; exit 1",
            "",
            "Either may have failed to flush",
        ),
        (
            "cat $1; read reply; exit 1",
            "solution = 'model.sh'",
            "model.sh is not accepted",
        ),
    ];
    for (judge, keys, words) in table {
        let dir = puzzle(judge, keys);
        dir.write("twice/model.sh", DOUBLE);
        dir.write("ada.sh", DOUBLE);
        let ran = dir
            .run("grade twice --submissions ada.sh", 2)
            .says(&[words]);
        assert_eq!(ran.results(&["verdict"])[0], "judge_error", "{judge}");
        assert_eq!(ran.rows("scores", &["points"]), ["null"]);
    }
}

#[test]
fn check_warns_of_an_interactor_that_fails_when_a_program_ends_early() {
    let dir = puzzle(
        &DOUBLING_JUDGE.replace("read reply", "read reply || exit 9"),
        "",
    );
    dir.run("check twice", 0)
        .says(&["a program that prints nothing gets no grade", "code 9"]);
    dir.run("check twice --strict", 1);
    puzzle("read reply; cat $1; exit 1", "")
        .run("check twice", 0)
        .says(&["failed to flush"]);
}
