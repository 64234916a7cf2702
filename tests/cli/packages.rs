//! Kattis packages, in the legacy format and in that of 2025-09.

mod checking;
mod graders;
mod interactive;
mod zipped;

use crate::support::TestDir;

const CURRENT: &str = "problem_format_version: 2025-09\n";
pub const SPIN: &str = "while ((SECONDS < 20)); do :; done";

/// The package `echo`, whose answer is its input, with one case for each of `cases`.
pub fn package(problem: &str, cases: &[&str]) -> TestDir {
    let dir = TestDir::new();
    dir.write("echo/problem.yaml", problem);
    dir.write("echo/input_validators/valid.sh", "read word && exit 42");
    dir.write("echo/submissions/accepted/cat.sh", "cat");
    for case in cases {
        let word = format!("{}\n", case.rsplit('/').next().unwrap());
        dir.write(&format!("echo/data/{case}.in"), &word);
        dir.write(&format!("echo/data/{case}.ans"), &word);
    }
    dir
}

fn points(dir: &TestDir, program: &str) -> String {
    dir.write("ada.sh", program);
    let ran = dir.finish(&mut dir.command("grade echo --submissions ada.sh"));
    ran.rows("scores", &["points", "max"]).concat()
}

#[test]
fn a_package_gives_its_order_flags_limits_and_answers_and_nothing_else_is_a_case() {
    let problem = "validator_flags: float_absolute_tolerance 0.5\nlimits: {memory: 300}";
    let dir = package(
        problem,
        &["secret/10", "secret/9", "secret/strict/5", "sample/Yes"],
    );
    dir.write(
        "echo/data/secret/strict/testdata.yaml",
        "output_validator_flags: float_tolerance 0",
    );
    dir.write("echo/data/sample/Yes.out", "not the answer");
    for stray in [
        "data/invalid_input/1",
        "data/secret/-draft",
        "attachments/1",
    ] {
        dir.write(&format!("echo/{stray}.in"), "");
    }
    dir.write(
        "ada.sh",
        "read word; [[ $word = Yes ]] && echo YES || echo $word.25",
    );
    let ran = dir
        .run("grade echo --submissions ada.sh", 1)
        .says(&["the time limit is 1.00 s"]);
    let expected = [
        "data/sample/Yes accepted",
        "data/secret/10 accepted",
        "data/secret/9 accepted",
        "data/secret/strict/5 wrong_answer",
    ];
    assert_eq!(ran.results(&["case", "verdict"]), expected);
    let limits = &ran.report["puzzles"][0]["limits"];
    assert_eq!(
        (&limits["time_ms"], &limits["memory_mib"]),
        (&1000.into(), &300.into())
    );
    let part = dir.run("grade echo/data/secret/9.in --submissions ada.sh", 0);
    assert_eq!(part.results(&["puzzle", "case"]), ["echo 9"]);
}

#[test]
fn legacy_groups_are_scored_by_their_graders() {
    let cases = ["sample/0", "secret/a/1", "secret/a/2", "secret/b/3"];
    let dir = package("type: scoring", &cases);
    dir.write(
        "echo/data/testdata.yaml",
        "on_reject: continue\ngrader_flags: ignore_sample",
    );
    dir.write(
        "echo/data/secret/testdata.yaml",
        "grader_flags: accept_if_any_accepted",
    );
    dir.write(
        "echo/data/secret/a/testdata.yaml",
        "accept_score: 30\ngrader_flags: min",
    );
    dir.write("echo/data/secret/b/testdata.yaml", "accept_score: 70");
    assert_eq!(points(&dir, "tr 0 9"), "100.0 100.0");
    assert_eq!(points(&dir, "tr 2 9"), "70.0 100.0");
    dir.write("echo/submissions/partially_accepted/a.sh", "tr 3 9");
    dir.run("check echo -v", 0).says(&["30 points"]);
    dir.write("echo/submissions/partially_accepted/a.sh", "tr 0 9");
    dir.run("check echo", 1).says(&["it gets all 100 points"]);
}

#[test]
fn current_groups_have_bounds_requirements_and_the_checkers_scores() {
    let cases = ["sample/0", "secret/a/1", "secret/b/2", "secret/b/3"];
    let dir = package(&format!("{CURRENT}type: scoring"), &cases);
    dir.write("echo/data/secret/a/test_group.yaml", "max_score: 20");
    let keys = "max_score: 80\nscore_aggregation: sum\nrequire_pass: secret/a\noutput_validator_args: [10]";
    dir.write("echo/data/secret/b/test_group.yaml", keys);
    let checker = "read out; [[ $out = near ]] && echo $4 > $3/score.txt && exit 42
                   [[ $out = $(cat $2) ]] && exit 42; echo no > $3/judgemessage.txt; exit 43";
    dir.write("echo/output_validator/check.sh", checker);
    assert_eq!(points(&dir, "sed s/3/near/"), "70.0 100.0");
    assert_eq!(points(&dir, "tr 1 9"), "0.0 100.0");
    assert_eq!(points(&dir, "sed s/1/near/"), "null 100.0");

    dir.write("echo/submissions/part/a.sh", "tr 3 9");
    let demands = "part/*: {score: 60, message: 'no', secret/a: {permitted: [AC], score: 20}}";
    dir.write("echo/submissions/submissions.yaml", demands);
    dir.run("check echo", 0).says(&["2 of 2"]);
    for (right, wrong, words) in [
        ("60", "[61, 70]", "60 points"),
        ("'no'", "'yes'", "say `yes`"),
    ] {
        dir.write(
            "echo/submissions/submissions.yaml",
            demands.replace(right, wrong),
        );
        dir.run("check echo", 1).says(&[words]);
    }
}

#[test]
fn arguments_files_constants_included_code_and_languages_reach_the_program() {
    let problem =
        format!("{CURRENT}constants: {{n: 7}}\nlanguages: [bash, c]\nlimits: {{code: 1}}");
    let dir = package(&problem, &["secret/1", "secret/2"]);
    dir.write("echo/data/secret/test_group.yaml", "args: ['{{n}}']");
    dir.write("echo/data/secret/1.files/word", "file");
    dir.write("echo/data/secret/2.yaml", "args: [own]");
    dir.write("echo/data/secret/1.ans", "7 file\n");
    dir.write("echo/data/secret/2.ans", "own\n");
    dir.write("echo/submissions/accepted/cat.sh", "echo $1 $(cat word)");
    dir.write(
        "echo/include/c/main.c",
        "void solve(char *); int main(int c, char **v) { solve(v[1]); }",
    );
    dir.write("class/ada.sh", "echo $1 $(cat *)");
    dir.write(
        "class/bo.c",
        "#include <stdio.h>\nvoid solve(char *word) { puts(word); }",
    );
    dir.write("class/cy.pl", "");
    dir.write("class/dev.sh", "#".repeat(1025));
    let ran = dir
        .run("grade echo --submissions class -j1", 2)
        .says(&["in bash or c", "1 KiB"]);
    assert_eq!(
        ran.rows("scores", &["points"]),
        ["100.0", "50.0", "null", "0.0"]
    );
}

#[test]
fn what_would_change_the_judging_is_refused_by_name_and_the_others_are_still_checked() {
    let table = [
        (
            "problem.yaml",
            "\ntype: interactive",
            "problem.yaml:2:1",
            "one output validator",
        ),
        (
            "problem.yaml",
            "validation: custom",
            "problem.yaml:1:1",
            "has no program",
        ),
        (
            "problem.yaml",
            "validator_flags: sloppy",
            "problem.yaml:1:1",
            "`sloppy`",
        ),
        (
            "data/secret/testdata.yaml",
            "grading: custom",
            "graders",
            "type: scoring",
        ),
        (
            "data/secret/test_group.yaml",
            "",
            "test_group.yaml",
            "testdata.yaml",
        ),
        (
            "output_validators/a.sh",
            "",
            "problem.yaml",
            "validation: custom",
        ),
        (
            "static_validator/a.sh",
            "",
            "static_validator",
            "not supported",
        ),
    ];
    for (file, text, place, words) in table {
        let dir = package("", &["secret/1"]);
        let copied = dir.command_of("cp", "-r echo sound").status();
        assert!(copied.unwrap().success());
        dir.write(&format!("echo/{file}"), text);
        dir.run("check .", 2)
            .says(&[place, words, "sound: 1 of 1 submission"]);
    }
}

#[test]
fn a_symlink_may_lead_into_the_package_and_not_out_of_it() {
    let dir = package("", &["secret/1"]);
    let link =
        |target: &str, name: &str| std::os::unix::fs::symlink(target, dir.path(name)).unwrap();
    link("1.in", "echo/data/secret/2.in");
    link("1.ans", "echo/data/secret/2.ans");
    dir.run("check echo", 0).says(&["2 cases"]);
    dir.write("private", "");
    link("../../../private", "echo/data/secret/3.in");
    dir.run("check echo", 2).says(&["leads out"]);
}

#[test]
fn a_package_is_blessed_and_stressed_with_an_accepted_submission() {
    let dir = package("", &["secret/17"]);
    dir.write("echo/data/secret/new.in", "5\n");
    dir.run("bless echo", 0);
    assert_eq!(dir.read("echo/data/secret/new.ans"), "5\n");
    dir.write("ada.sh", "tr 7 8");
    let ran = dir.run("stress echo --submissions ada.sh", 1);
    assert_eq!(ran.rows("findings", &["input"]), ["7\n"]);
}

#[test]
fn a_file_at_the_top_of_data_counts_and_tokens_keeps_a_packages_tolerance() {
    let dir = package(CURRENT, &["secret/1"]);
    dir.write(
        "echo/data/test_group.yaml",
        "output_validator_args: [float_tolerance, 0.5]",
    );
    dir.run("grade echo --cmd 'echo 1.1' --compare tokens", 0);
    dir.run("grade echo --cmd 'echo 1.1' --compare lines", 1);
}

#[test]
fn an_included_file_is_delivered_whatever_its_mode_and_renames_no_source_without_need() {
    crate::support::needs!("python3");
    let dir = package("", &["secret/1"]);
    dir.write("echo/include/default/word", "1");
    assert!(
        dir.command_of("chmod", "+x echo/include/default/word")
            .status()
            .unwrap()
            .success()
    );
    dir.write(
        "heapq.py",
        "from heapq import nlargest\nprint(*nlargest(1, open('word')))",
    );
    dir.run("grade echo --submissions heapq.py", 0);

    dir.write("echo/include/python3/main.py", "import answer");
    for (file, code) in [("other", 1), ("answer", 0)] {
        dir.write(&format!("{file}/ada/{file}.py"), "print(1)");
        dir.run(&format!("grade echo --submissions {file} --resume"), code);
    }
}

#[test]
fn domjudges_files_give_the_time_limit() {
    let dir = package("", &["secret/1"]);
    let limit = || {
        let ran = dir.run("grade echo --cmd cat", 0);
        ran.report["puzzles"][0]["limits"]["time_ms"].clone()
    };
    dir.write(
        "echo/domjudge-problem.ini",
        "name='Echo'\r\ntimelimit='4.5' ; s\r\n",
    );
    assert_eq!(limit(), 4500);
    std::fs::remove_file(dir.path("echo/problem.yaml")).unwrap();
    assert_eq!(limit(), 4500);
    dir.write("echo/.timelimit", "5\n");
    assert_eq!(limit(), 5000);
    dir.write(
        "echo/problem.yaml",
        format!("{CURRENT}limits: {{time_limit: 6}}"),
    );
    assert_eq!(limit(), 6000);

    dir.write("echo/problem.yaml", "");
    dir.write("echo/.timelimit", "1,5\n");
    dir.run("grade echo --cmd cat", 2)
        .says(&[".timelimit:1:1", "no time limit"]);
    dir.write("echo/domjudge-problem.ini", "special_compare = float");
    dir.run("grade echo --cmd cat", 2)
        .says(&["not in the package"]);
}

#[test]
fn the_old_grading_keys_and_no_errors_are_read() {
    let grading = "grading: {on_reject: grade, accept_score: 10, reject_score: 1, range: 0 30}";
    let dir = package(
        &format!("type: scoring\n{grading}"),
        &["secret/1", "secret/2", "secret/3"],
    );
    dir.write("echo/data/testdata.yaml", "grader_flags: always_accept");
    assert_eq!(points(&dir, "tr 1 9"), "21.0 30.0");
    dir.write("echo/data/testdata.yaml", "grader_flags: no_errors");
    assert_eq!(points(&dir, "cat"), "30.0 30.0");
    assert_eq!(points(&dir, "tr 1 9"), "0.0 30.0");
    dir.write("echo/data/secret/testdata.yml", "");
    dir.run("check echo", 2)
        .says(&["rename it to testdata.yaml"]);
}

#[test]
fn all_of_a_packages_cpp_is_built_as_on_kattis() {
    crate::support::needs!("g++");
    let dir = package("", &["secret/1"]);
    let start = "static_assert(__cplusplus > 202002L);\nextern \"C\" int puts(const char *);";
    dir.write("ada.cpp", format!("{start} int main() {{ puts(\"1\"); }}"));
    dir.write(
        "echo/input_validators/valid.cpp",
        format!("{start} int main() {{ return 42; }}"),
    );
    dir.run("grade echo --submissions ada.cpp --time-limit 1", 0);
}
