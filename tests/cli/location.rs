//! The line at which a program goes wrong.

use crate::support::{TestDir, needs};
use serde_json::json;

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
#[ignore = "slow: run it with `cargo test -- --ignored`"]
fn a_crash_in_any_language_points_at_its_line_under_the_files_own_name() {
    needs!(
        "g++", "python3", "javac", "kotlinc", "node", "tsc", "dotnet", "go", "php", "ruby"
    );
    needs!("perl", "lua5.4");
    let dir = TestDir::with_echo_cases(1);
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
    let dir = TestDir::with_echo_cases(1);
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
