//! What differs, who shares it, and the line.

use crate::support::{TestDir, needs, shipped};

/// It prints the sum of the numbers that are at least 5.
const RIGHT: &str = "#include <stdio.h>
int main(void) {
    int n, x, sum = 0;
    scanf(\"%d\", &n);
    while (n--) {
        scanf(\"%d\", &x);
        if (x >= 5) sum += x;
    }
    printf(\"Sum: %d\\n\", sum);
}
";

fn script(test: &str, print: &str) -> String {
    format!("read n; for x in $(cat); do (({test})) && ((s += x)); done; s=${{s:-0}}; {print}")
}

fn puzzle() -> TestDir {
    let dir = TestDir::new().without_sanitizers();
    dir.write("high/model.c", RIGHT);
    dir.write("high/puzzle.toml", "solution = 'model.c'");
    dir.case("high/sample/five", "1\n5\n", "Sum: 5\n");
    dir.case("high/sample/low", "2\n4 1\n", "Sum: 0\n");
    dir.case("high/sample/plain", "1\n8\n", "Sum: 8\n");
    dir.case("high/exam/all", "6\n9 5 4 1 7 6\n", "Sum: 27\n");
    dir
}

/// A class of 30, of whom 9, 7 and 5 share three mistakes.
fn class() -> TestDir {
    let dir = puzzle();
    let programs = [
        ("strict", 9, script("x > 5", "echo Sum: $s")),
        ("loose", 7, script("x >= 4", "echo Sum: $s")),
        ("chatty", 5, script("x >= 5", "echo Type n:; echo Sum: $s")),
        ("odd", 1, script("x >= 5", "echo Sum: 1$s")),
        ("right", 8, script("x >= 5", "echo Sum: $s")),
    ];
    for (name, count, text) in programs {
        for number in 1..=count {
            dir.write(
                &format!("class/{name}{number}.sh"),
                format!("{text} # {number}"),
            );
        }
    }
    dir
}

#[test]
fn a_class_starts_with_its_largest_groups_and_their_smallest_cases() {
    let dir = class();
    let ran = dir
        .run("grade high --submissions class", 1)
        .says(&["8 of 30 contestants passed"]);
    assert_eq!(
        ran.rows("failure_groups", &["case", "text"]),
        [
            "sample/five the same wrong outputs: \"Sum: 0\" for \"Sum: 5\"",
            "sample/low the same wrong outputs: \"Sum: 4\" for \"Sum: 0\"",
            "sample/five more than the answer is printed; for example, leave out \"Type n:\"",
        ]
    );
    let page = dir.read("reports/report.html");
    for (text, last) in [
        (&ran.stdout, "- expected, + got"),
        (&page, "scoreboard-title"),
    ] {
        let places = ["9 of 30", "7 of 30", "5 of 30", last].map(|part| text.find(part).unwrap());
        assert!(places.is_sorted(), "{text}");
    }
    let own = dir.read("reports/feedback/chatty1.html");
    assert_eq!(own.matches("Only the form is wrong").count(), 1, "{own}");
    assert!(!own.contains("chatty2") && !own.contains("of 30"));
}

#[test]
fn the_same_crash_and_the_same_compile_error_are_groups() {
    let dir = puzzle();
    for (name, gap) in [("ann", ""), ("bo", "\n\n")] {
        dir.write(
            &format!("class/{name}.c"),
            format!("{gap}int main(void) {{ return total; }}"),
        );
        dir.write(
            &format!("class/{name}2.sh"),
            format!("{gap}echo 'KeyError: {name}' >&2; exit 1"),
        );
    }
    dir.write("class/cy.c", "int main(void) { return 0 }");
    dir.write("class/cy2.sh", "echo 'IndexError: 3' >&2; exit 1");
    let groups = dir
        .run("grade high --submissions class", 1)
        .rows("failure_groups", &["submissions", "text"]);
    assert_eq!(groups.len(), 2, "{groups:?}");
    assert!(
        groups[0].contains("\"ann\",\"bo\"") && groups[0].contains("undeclared"),
        "{groups:?}"
    );
    assert!(
        groups[1].ends_with("the same crash: KeyError"),
        "{groups:?}"
    );
}

#[test]
fn the_teacher_alone_learns_which_comparison_would_accept_it() {
    let dir = puzzle();
    dir.write("class/ann.sh", script("x >= 5", "echo \"Sum:  $s\""));
    let ran = dir
        .run("grade high --submissions class", 1)
        .says(&["`compare = \"tokens\"`", "put \": \" before"]);
    assert!(!ran.stdout.contains("wrong everywhere"), "{}", ran.stdout);
    assert!(!dir.read("reports/feedback/ann.html").contains("compare ="));
    dir.run("grade high --submissions class --compare tokens", 0);
}

#[test]
fn no_sentence_and_no_group_gives_a_hidden_case_away() {
    let dir = puzzle();
    dir.case("high/hidden/covert", "1\n98765\n", "Sum: 98765\n");
    for name in ["ann", "bo"] {
        dir.write(
            &format!("class/{name}.sh"),
            script("x >= 5", "((s > 99)) && echo big=$s; echo Sum: $s"),
        );
    }
    dir.run("grade high --submissions class", 1)
        .says(&["2 of 2", "leave out \"big=98765\""]);
    dir.run(
        "grade high --submissions class/ann.sh --format gradescope --out one",
        1,
    );
    for text in [
        dir.read("reports/feedback/ann.html"),
        dir.read("one/results.json"),
    ] {
        for secret in ["98765", "covert", "form is wrong", "answer is printed"] {
            assert!(!text.contains(secret), "{secret} in {text}");
        }
    }
}

fn stress(dir: &TestDir, text: &str, flags: &str) -> crate::support::Finished {
    dir.write("class/ann.c", text);
    dir.run(
        &format!("stress high --submissions class --seed 1 --runs 200 {flags}"),
        1,
    )
}

#[test]
fn the_teacher_sees_the_edit_and_the_student_only_the_line() {
    let (dir, wrong) = (puzzle(), RIGHT.replace("sum += x", "sum = x"));
    let ran = stress(&dir, &wrong, "")
        .says(&["Fix at ann.c, line 7: `if (x >= 5) sum += x;` in place of"]);
    assert_eq!(
        ran.rows("findings", &["location"]),
        [r#"{"file":"ann.c","line":7}"#]
    );
    assert!(dir.read("reports/report.html").contains("sum += x"));
    let own = dir.read("reports/feedback/ann.html");
    assert!(
        own.contains("Look at ann.c, line 7.") && !own.contains("+="),
        "{own}"
    );
    assert!(!stress(&dir, &wrong, "--budget 0").stdout.contains("line 7"));
}

#[test]
fn the_expected_output_suggests_a_text() {
    stress(&puzzle(), &RIGHT.replace("Sum:", "Total ="), "")
        .says(&["line 9: `printf(\"Sum: %d\\n\", sum);`"]);
}

#[test]
fn an_edit_that_only_passes_the_cases_is_no_fix() {
    // No case has a 2 or a 3, so `>= 5` in place of `> 5` passes them all.
    let ran = stress(
        &puzzle(),
        &RIGHT.replace("x >= 5", "x > 5 || x * x == 9 || x * x * x == 8"),
        "",
    );
    assert!(!ran.stdout.contains("Fix at"), "{}", ran.stdout);
}

#[test]
fn fixes_on_two_lines_are_both_given() {
    let dir = puzzle();
    stress(&dir, &RIGHT.replace("sum = 0", "sum = 1"), "").says(&[
        "any one of 2 lines",
        "line 3:",
        "line 9:",
    ]);
    assert!(!dir.read("reports/report.json").contains("\"location\""));
}

#[test]
fn a_hidden_finding_gives_its_student_no_line() {
    let dir = puzzle();
    dir.case("high/hidden/covert", "1\n7\n", "Sum: 7\n");
    stress(&dir, &RIGHT.replace("sum += x", "sum += x - (x == 7)"), "")
        .says(&["Fix at ann.c, line 7"]);
    assert!(!dir.read("reports/feedback/ann.html").contains("line 7"));
}

#[test]
fn hidden_cases_show_that_the_answer_depends_on_the_input() {
    let dir = TestDir::new();
    dir.write(
        "echo/puzzle.toml",
        "solution = 'model.sh'\nvalidator = 'valid.sh'",
    );
    dir.write("echo/model.sh", "cat");
    dir.write("echo/valid.sh", "[[ $(cat) =~ ^[1-9][0-9]*$ ]]");
    for (case, text) in [
        ("sample/1", "9"),
        ("hidden/1", "987654"),
        ("hidden/2", "123456789012"),
    ] {
        dir.case(
            &format!("echo/{case}"),
            format!("{text}\n"),
            format!("{text}\n"),
        );
    }
    dir.write("ann.sh", "read n; ((n < 10)) && n=0; echo $n");
    let ran = dir.run("stress echo --submissions ann.sh --seed 1 --runs 40", 1);
    assert!(!ran.stdout.contains("does not depend"), "{}", ran.stdout);
}

#[test]
#[ignore = "slow"]
fn a_variable_without_a_value_is_named() {
    let dir = TestDir::new();
    dir.case("sum/1", "12 30\n", "42\n");
    dir.write(
        "ann.c",
        "#include <stdio.h>\nint main(void) {\n int x, total;\n while (scanf(\"%d\", &x) == 1)\n  total += x;\n printf(\"%d!\\n\", total);\n}",
    );
    dir.run("grade sum --submissions ann.c", 1)
        .says(&["total", "uninitialized"]);
}

#[test]
#[ignore = "slow"]
fn each_language_gets_its_line() {
    needs!("python3", "g++", "javac", "node", "rustc");
    let dir = puzzle();
    let programs = [
        (
            "a.py",
            "input()\nhigh = [int(x) for x in input().split() if int(x) > 5]\nprint('Sum:', sum(high))",
        ),
        (
            "b.js",
            "const all = require('fs').readFileSync(0, 'utf8').trim().split(/\\s+/).slice(1).map(Number);\nconst high = all.filter(x => x > 5);\nconsole.log('Sum:', high.reduce((a, b) => a + b, 0));",
        ),
        (
            "c.java",
            "class Main { public static void main(String[] args) { var in = new java.util.Scanner(System.in); int sum = 0; in.next();\nwhile (in.hasNext()) { int x = in.nextInt(); if (x > 5) sum += x; }\nSystem.out.println(\"Sum: \" + sum); } }",
        ),
        (
            "d.cpp",
            "#include <cstdio>\nint main() { int x, sum = 0; scanf(\"%*d\"); while (scanf(\"%d\", &x) == 1) if (x > 5) sum += x;\nprintf(\"Sum: %d\\n\", sum); }",
        ),
        (
            "e.rs",
            "fn main() { let mut sum = 0; let text = std::io::read_to_string(std::io::stdin()).unwrap();\nfor word in text.split_whitespace().skip(1) { let x: i32 = word.parse().unwrap(); if x > 5 { sum += x; } }\nprintln!(\"Sum: {sum}\"); }",
        ),
    ];
    for (name, text) in programs {
        dir.write(name, text);
        let command = format!("stress high --submissions {name} --seed 1 --runs 100 --budget 120");
        dir.run(&command, 1)
            .says(&[&format!("Fix at {name}, line 2")]);
    }
}

#[test]
#[ignore = "slow"]
fn in_a_browser_the_groups_lead_and_every_link_says_something() {
    needs!("chromium", "node");
    let dir = class();
    let name = "the-sum-of-all-the-numbers-that-are-at-least-5".replace('-', "");
    dir.write(
        "high/puzzle.toml",
        format!("name = '{name}'\nlimits.time = 0.1"),
    );
    dir.write("class/Łukasz.sh", "while ((SECONDS < 20)); do :; done");
    dir.write("class/idle/notes.txt", "Nothing yet");
    dir.write("class/mixed.sh", "read n; ((n == 6)) && exit 1; echo 0");
    let mut grade = dir.command("grade high --submissions class --max-timeouts 1");
    dir.finish(&mut grade);
    let script = shipped("tests/browser/groups.mjs");
    dir.finish(dir.command_of("node", "").arg(script).arg(dir.path("")))
        .exits(0);
}
