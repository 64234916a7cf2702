//! The line at which a program goes wrong.

use crate::support::{TestDir, USER_CONFIG, needs};
use serde_json::json;

fn echo_puzzle(cases: usize) -> TestDir {
    let dir = TestDir::with_echo_cases(cases);
    dir.write("cases/puzzle.toml", "");
    dir
}

/// Each crashes on its second line, in a function that a later line calls.
const CRASHERS: [(&str, &str); 15] = [
    (
        "c.c",
        "#include <assert.h>\nvoid f(int x) { assert(x); }\nint main() { f(0); }",
    ),
    (
        "cpp.cpp",
        "#include <cassert>\nvoid f(int x) { assert(x); }\nint main() { f(0); }",
    ),
    (
        "rust.rs",
        "fn f(v: Vec<u8>) -> u8 {\nv[3] }\nfn main() { f(vec![]); }",
    ),
    ("python.py", "import json\ndef f(): json.loads('')\nf()"),
    (
        "java.java",
        "public class Main {\nstatic void f() { Integer.parseInt(\"\"); }\n\
         public static void main(String[] a) { f(); } }",
    ),
    ("kotlin.kt", "fun f() {\n\"\".toInt() }\nfun main() { f() }"),
    ("javascript.js", "function f(x) {\nreturn x.y.z; }\nf({});"),
    ("module.mjs", "function f(x) {\nreturn x.y.z; }\nf({});"),
    (
        "typescript.ts",
        "interface A {} let a = 1; let b = 2; function f(x: any) {\nreturn x.y.z; }\nf({});",
    ),
    (
        "csharp.cs",
        "class P {\nstatic void F() { throw new System.Exception(); }\nstatic void Main() { F(); } }",
    ),
    (
        "go.go",
        "package main\nfunc f(v []int) int { return v[3] }\nfunc main() { f(nil) }",
    ),
    (
        "php.php",
        "<?php\nfunction f() { return intdiv(1, 0); }\nf();",
    ),
    ("ruby.rb", "def f\nInteger('') end\nf"),
    ("perl.pl", "sub f {\ndie 'no' }\nf();"),
    ("lua.lua", "function f(x)\nreturn x.y.z end\nf({})"),
];

#[test]
#[ignore = "slow"]
fn a_crash_in_any_language_points_at_its_line_under_the_files_own_name() {
    needs!(
        "g++", "python3", "javac", "kotlinc", "node", "tsc", "dotnet", "go", "php", "ruby"
    );
    needs!("perl", "lua5.4");
    let dir = echo_puzzle(1);
    for (name, text) in CRASHERS {
        dir.write(&format!("class/{name}"), text);
    }
    let ran = dir.run("grade --submissions class", 1);
    let mut expected = CRASHERS.map(|(file, _)| json!({"file": file, "line": 2}).to_string());
    let mut found = ran.results(&["location"]);
    expected.sort();
    found.sort();
    assert_eq!(found, expected, "{}", ran.stdout);
}

#[test]
fn a_crash_in_a_program_of_several_files_points_into_the_right_one() {
    needs!("python3");
    let dir = echo_puzzle(1);
    dir.write(
        "ada/main.py",
        "from lib.part import f\nif __name__ == '__main__':\n    f()",
    );
    dir.write("ada/lib/part.py", "def f():\n    x = 0\n    print(1 / x)");
    let ran = dir.run("grade --submissions ada --single", 1);
    assert_eq!(
        ran.report["results"][0]["location"],
        json!({"file": "lib/part.py", "line": 3})
    );
    ran.says(&["Look at lib/part.py, line 3."]);
    assert!(
        dir.read("reports/feedback/ada.html")
            .contains("lib/part.py, line 3")
    );
}

/// Echoes a digit. On a 3 it reads past its array at line 4, and multiplies what it finds by 0.
const HARMLESS_READ: &str = "#include <stdio.h>
int main(void) {
    int n, *a = __builtin_calloc(3, sizeof n); scanf(\"%d\", &n);
    volatile int seen = a[n];
    printf(\"%d\\n\", n + seen * 0);
}";

#[test]
fn sanitizers_explain_a_failure_and_change_no_verdict_until_they_are_asked_to() {
    let dir = echo_puzzle(3);
    dir.write("class/ada.c", HARMLESS_READ);
    dir.write("class/bo.c", HARMLESS_READ.replace("seen * 0", "(n > 2)"));
    let place = json!({"file": "bo.c", "line": 4});
    let ran = dir
        .run("grade --submissions class", 1)
        .says(&["undefined behaviour at bo.c, line 4: "]);
    assert_eq!(ran.rows("scores", &["passed"]), ["3", "2"]);
    assert_eq!(
        ran.results(&["verdict", "location"])[5],
        format!("wrong_answer {place}")
    );
    assert!(
        dir.read("reports/feedback/bo.html")
            .contains("bo.c, line 4")
    );
    let resumed = dir.run("grade --submissions class --resume", 1);
    assert_eq!(resumed.report["results"], ran.report["results"]);

    let ran = dir.run("grade --submissions class --sanitize --resume", 1);
    assert_eq!(
        ran.results(&["verdict"])[..3],
        ["accepted", "accepted", "runtime_error"]
    );
    assert_eq!(ran.report["results"][2]["location"]["line"], 4);
}

#[test]
fn stress_finds_a_harmless_read_out_of_bounds_only_with_sanitizers() {
    let dir = TestDir::new();
    let right = include_str!("../../examples/class/ada/scrabble.c");
    let reads_first = "{ volatile char c = after[y][x]; return y >= 0";
    dir.write(
        "scrabble.c",
        right.replacen("{ return y >= 0", reads_first, 1),
    );
    let line = "stress --submissions scrabble.c --seed 1 --runs 20";
    dir.run(line, 0);
    let ran = dir.run(&format!("{line} --sanitize"), 1);
    let finding = &ran.report["findings"][0];
    assert_eq!(
        finding["location"],
        json!({"file": "scrabble.c", "line": 8})
    );
    let again = finding["reproduce"].as_str().unwrap();
    dir.run(again.strip_prefix("tilejudge ").unwrap(), 1)
        .says(&["index -1 out of bounds"]);
}

#[test]
fn cpp_gets_the_librarys_checks_and_the_compilers_serious_warnings() {
    needs!("g++");
    let dir = echo_puzzle(1);
    dir.write(
        "class/ada.cpp",
        "#include <vector>\nint unused(int x) { if (x) return 1; }\n\
         int main() { std::vector<int> v; v.reserve(9); int spare;\nv[2] = 1; }",
    );
    let ran = dir.run("grade --submissions class", 1).says(&[
        "at ada.cpp, line 4: a use of the C++ library that is not allowed",
        "The compiler warns of ada.cpp, line 2: ",
    ]);
    assert!(!ran.stdout.contains("spare"));
}

#[test]
fn where_sanitizers_are_missing_that_is_said_and_nobody_is_blamed() {
    let dir = echo_puzzle(1);
    dir.write("class/ada.c", "int main(void) { return 0; }");
    // The first cannot be linked, and the second stops nothing.
    for args in ["['-lno-such-library']", "['-g']"] {
        dir.write(
            USER_CONFIG,
            format!("[languages.c.sanitizer]\nargs = {args}"),
        );
        let lack = ["the sanitizers for c are missing"];
        let ran = dir.run("grade --submissions class", 1).says(&lack);
        assert_eq!(ran.results(&["verdict"]), ["wrong_answer"]);
        let ran = dir
            .run("grade --submissions class --sanitize", 2)
            .says(&lack);
        assert_eq!(ran.results(&["verdict"]), ["judge_error"]);
    }
}
