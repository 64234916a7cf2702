//! `check --strengthen` on puzzles that are not built in, and proposals.

use crate::support::{Finished, TestDir, needs, signal, wait_until};

/// It prints how many of the numbers are at least 5.
const IN_C: &str = "#include <stdio.h>
int main(void) {
    int n, x, count = 0;
    scanf(\"%d\", &n);
    while (n--) {
        scanf(\"%d\", &x);
        if (x >= 5) count++;
    }
    printf(\"%d\\n\", count);
}
";
const IN_PYTHON: &str = "input()\ncount = 0\nfor word in input().split():\n\tif int(word) >= 5:\n\t\tcount += 1\nprint(count)\n";
const VALIDATOR: &str = "read n; read -r line; v=($line); [[ $line =~ ^[0-9](\\ [0-9])*$ && $n = ${#v[@]} && $n -le 20 ]] && ! read";
const SLIP: &str = "`>` for `>=`, passed all your cases";

/// No case has a 5.
fn puzzle(solution: &str, text: &str, keys: &str) -> TestDir {
    let dir = TestDir::new().without_sanitizers();
    dir.write(&format!("high/{solution}"), text);
    dir.write("high/valid.sh", VALIDATOR);
    dir.write(
        "high/puzzle.toml",
        format!("solution = '{solution}'\n{keys}"),
    );
    dir.case("high/sample/1", "3\n1 9 7\n", "2\n");
    dir.case("high/exam/1", "4\n8 2 2 3\n", "1\n");
    dir.write(
        "bo.sh",
        "read; for x in $(cat); do ((c += x > 5)); done; echo $c",
    );
    dir
}

fn validated() -> TestDir {
    puzzle("model.c", IN_C, "validator = 'valid.sh'")
}

fn strengthen(dir: &TestDir, flags: &str, code: i32) -> Finished {
    dir.run(
        &format!("check high --strengthen --budget 15 {flags}"),
        code,
    )
}

#[test]
fn the_new_cases_catch_the_slip_and_a_second_run_adds_nothing() {
    let dir = validated();
    dir.run("grade high --submissions bo.sh", 0);
    strengthen(&dir, "--strict", 0).says(&[&format!(
        "line 7, {SLIP}; high/exam/strong-1 now catches it"
    )]);
    // The 4 is for the mutant that counts from there.
    assert_eq!(dir.read("high/exam/strong-1.in"), "2\n4 5\n");
    let files = dir.list("high/exam");
    assert_eq!(
        (files.len(), dir.list("high/sample").len()),
        (2 + 2 * 12, 2)
    );
    dir.run("grade high --submissions bo.sh", 1);
    dir.run("grade high --submissions high/model.c", 0);
    strengthen(&dir, "", 0).says(&["nothing to add"]);
    assert_eq!(dir.list("high/exam"), files);
}

#[test]
fn without_a_validator_they_are_proposals_and_never_cases() {
    let dir = puzzle("model.c", IN_C, "");
    // The reports lie among the cases here.
    let proposed = || {
        strengthen(&dir, "--out high/out --strict", 1).says(&[
            SLIP,
            "would catch it",
            "move its two files to high/exam",
            "2 cases:",
        ]);
        dir.list("high/out/proposed")
    };
    assert_eq!(proposed(), proposed());
    assert_eq!(dir.list("high/exam").len(), 2);
    strengthen(&dir, "", 0);
    dir.run("grade high --submissions bo.sh", 0);
    for end in ["in", "out"] {
        dir.write(
            &format!("high/exam/2.{end}"),
            dir.read(&format!("reports/proposed/high-strong-1.{end}")),
        );
    }
    dir.run("grade high --submissions bo.sh", 1);
}

#[test]
fn a_proposal_of_stress_counts_against_nobody() {
    let dir = puzzle("model.c", IN_C, "");
    let stress = "stress high --submissions bo.sh --seed 1 --runs 100 --save high/exam";
    let ran = dir.run(stress, 0).says(&["may be wrong"]);
    assert_eq!(
        ran.rows("findings", &["input", "confirmed"]),
        ["1\n5\n false"]
    );
    assert_eq!(ran.rows("scores", &["passed"]), ["1"]);
    assert_eq!(dir.list("high/exam").len(), 2);
    assert!(dir.read("reports/report.html").contains("may not be legal"));
    let page = dir.read("reports/feedback/bo.html");
    assert!(
        !page.contains("may be wrong") && !page.contains("Expected output"),
        "{page}"
    );
    dir.run(&format!("{stress} --strict"), 1);

    let ran = dir.run(&format!("{stress} --validator high/valid.sh"), 1);
    assert_eq!(
        ran.rows("findings", &["input", "confirmed"]),
        ["1\n5\n true"]
    );
    assert_eq!(dir.list("high/exam").len(), 4);
}

#[test]
fn a_proposal_is_dropped_if_the_right_programs_differ_on_it() {
    let dir = puzzle("model.c", IN_C, "");
    dir.write("high/submissions/accepted/other.sh", dir.read("bo.sh"));
    let ran = dir.run(
        "stress high --submissions bo.sh --seed 1 --runs 30 --strict",
        0,
    );
    assert_eq!(ran.rows("findings", &[]).len(), 0);
}

#[test]
fn generate_needs_no_generator_and_only_proposes_without_a_validator() {
    let dir = puzzle("model.c", IN_C, "");
    dir.run("generate high --count 6 --out high/exam", 0)
        .says(&["only proposals"]);
    dir.run("check high", 0).says(&["2 cases:"]);
    let generate = "generate high --count 6 --out high/extra --validator high/valid.sh";
    dir.run(generate, 0);
    assert!(dir.list("high/extra").len() >= 8);
    dir.run(generate, 0).says(&["wrote 0 cases"]);
    dir.run("check high --validator high/valid.sh", 0);
}

#[test]
fn a_wrong_submission_is_caught_and_no_accepted_one_is_failed() {
    let dir = validated();
    let count = |test: &str| {
        format!("read n; for x in $(cat); do ((c += x >= 5)); done; (({test})) && c=99; echo $c")
    };
    dir.write("high/submissions/wrong_answer/long.sh", count("n > 12"));
    dir.write("high/submissions/accepted/short.sh", count("n == 1"));
    dir.run("check high", 1);
    strengthen(&dir, "", 0).says(&[
        "wrong_answer/long.sh passed all your cases",
        "the solution and accepted/short.sh disagree",
        "2 of 2 submissions as expected",
    ]);
}

#[test]
fn a_tolerance_and_a_checker_are_honoured() {
    let dir = puzzle("model.c", IN_C, "tolerance = 0.5");
    strengthen(&dir, "", 0).says(&[SLIP]);
    // It takes a count that is too low, so that slip is no fault.
    dir.write(
        "high/check.sh",
        "read got < $2; read right < $3; [[ $got =~ ^[0-9]+$ ]] && ((got <= right))",
    );
    dir.write(
        "high/puzzle.toml",
        "solution = 'model.c'\nchecker = 'check.sh'",
    );
    let ran = strengthen(&dir, "", 0).says(&["`4` for `5`, passed all your cases"]);
    assert!(!ran.stdout.contains(SLIP), "{}", ran.stdout);

    let rounded = IN_C.replace("\"%d\\n\", count", "\"%f\\n\", count + (n < -1) * 0.001");
    let dir = puzzle("model.c", &rounded, "tolerance = 0.01");
    let ran = strengthen(&dir, "", 0).says(&[SLIP]);
    assert!(!ran.stdout.contains("line 9"), "{}", ran.stdout);
}

#[test]
fn a_solution_that_cannot_be_trusted_or_mutated_is_refused() {
    let random = "#include <stdio.h>\n#include <sys/time.h>\nint main(void) { int n; scanf(\"%d\", &n); struct timeval t; gettimeofday(&t, 0); printf(\"%ld\\n\", CHOICE); }";
    let solutions = [
        (
            "model.c",
            IN_C.replace(">= 5", ">= 8"),
            "on the case sample/1, the puzzle's solution contradicts",
        ),
        (
            "model.c",
            random.replace("CHOICE", "t.tv_usec"),
            "not deterministic",
        ),
        (
            "model.c",
            random.replace("CHOICE", "n == 3 || n == 4 ? 5L - n : t.tv_usec"),
            "not deterministic",
        ),
        (
            "model.sh",
            "read n; echo $((5 - n))".to_owned(),
            "there are no mutants for bash; add a solution in C,",
        ),
    ];
    for (name, text, message) in solutions {
        let dir = puzzle(name, &text, "validator = 'valid.sh'");
        strengthen(&dir, "", 2).says(&[message, "nothing was written"]);
        assert_eq!(dir.list("high/exam").len(), 2);
    }
}

#[test]
fn an_interruption_leaves_the_cases_as_they_were() {
    let dir = validated();
    let log = std::fs::File::create(dir.path("log")).unwrap();
    let mut command = dir.command("check high --strengthen --budget 600");
    let mut child = command
        .env("TILEJUDGE_LOG", "debug")
        .stderr(log)
        .spawn()
        .unwrap();
    wait_until("it makes inputs", || {
        dir.read("log").contains("now making inputs")
    });
    signal(&child, "INT");
    assert_eq!(child.wait().unwrap().code(), Some(2));
    assert!(
        dir.read("log")
            .contains("interrupted; the cases are as they were")
    );
    assert_eq!(dir.list("high/exam").len(), 2);
}

/// Asserts that the slip is found, with all the mutants in one build.
#[track_caller]
fn assert_is_woven(name: &str, text: &str) {
    let dir = puzzle(name, text, "");
    let mut command = dir.command("check high --strengthen --budget 90");
    let ran = dir.finish(command.env("TILEJUDGE_LOG", "debug")).exits(0);
    assert!(ran.stdout.contains(SLIP), "{}", ran.stdout);
    assert!(!ran.stderr.contains("cannot be woven"), "{name}");
}

#[test]
#[ignore = "slow"]
fn mutants_are_woven_in_each_language() {
    needs!("python3", "g++", "javac", "node", "rustc");
    assert_is_woven(
        "model.py",
        &format!("from __future__ import annotations\n{IN_PYTHON}"),
    );
    assert_is_woven("model.cpp", IN_C);
    assert_is_woven(
        "Main.java",
        "public class Main { public static void main(String[] args) {
            java.util.Scanner in = new java.util.Scanner(System.in);
            int n, count = 0;
            n = in.nextInt();
            for (int i = 0; i < n; i++) if (in.nextInt() >= 5) count++;
            System.out.println(count);
        } }",
    );
    assert_is_woven(
        "model.js",
        "#!/usr/bin/env node\nconst all = require('fs').readFileSync(0, 'utf8').trim().split(/\\s+/);
        let count = 0;
        for (let i = 1; i < all.length; i++) if (all[i] >= 5) count++;
        console.log(count);",
    );
    assert_is_woven(
        "model.rs",
        "fn main() {
            let text = std::io::read_to_string(std::io::stdin()).unwrap();
            let mut count = 0;
            for word in text.split_whitespace().skip(1) {
                if word.parse::<i64>().unwrap() >= 5 { count += 1; }
            }
            println!(\"{count}\");
        }",
    );
}

#[test]
#[ignore = "slow"]
fn a_program_that_cannot_be_woven_still_has_mutants() {
    let picky = IN_C.replace(
        "main(void) {",
        "main(int words, char **all) { if (words > 1) return 1;",
    );
    strengthen(&puzzle("model.c", &picky, ""), "", 0).says(&["passed all your cases"]);
}

#[test]
#[ignore = "slow"]
fn a_package_with_only_samples_gets_secret_cases() {
    let dir = TestDir::new();
    dir.write("high/problem.yaml", "");
    dir.write("high/submissions/accepted/model.c", IN_C);
    dir.write(
        "high/input_validators/valid.sh",
        format!("{VALIDATOR} && exit 42"),
    );
    dir.write("high/data/sample/1.in", "3\n1 9 7\n");
    dir.write("high/data/sample/1.ans", "2\n");
    strengthen(&dir, "", 0).says(&[SLIP]);
    assert!(
        dir.list("high/data/secret")
            .contains(&"strong-1.ans".to_owned())
    );
}

#[test]
fn a_proposal_that_breaks_a_habit_of_the_cases_says_so() {
    let dir = puzzle("model.c", IN_C, "");
    dir.case("high/sample/1", "4\n1 3 7 9\n", "2\n");
    dir.case("high/exam/1", "4\n2 3 4 8\n", "1\n");
    strengthen(&dir, "", 0)
        .says(&["has a list that is not sorted. Does the statement allow that?"]);
}

#[test]
fn without_any_new_input_it_does_not_say_that_the_cases_are_enough() {
    let dir = validated();
    let ran = dir.run("check high --strengthen --budget 0.001", 2);
    ran.says(&["no new input", "nothing was written"]);
}
