//! Programs of several files, laid out as their authors' tools lay them out.
//!
//! Each file in `tests/programs/projects` holds one hand-in for the puzzles `copy` and `double`. A
//! line `=== PATH` starts each of its files.

use crate::support::{TestDir, needs, shipped};

fn lay_out(dir: &TestDir, sample: &str) {
    let text =
        std::fs::read_to_string(shipped(&format!("tests/programs/projects/{sample}.txt"))).unwrap();
    for file in text.split("=== ").skip(1) {
        let (path, text) = file.split_once('\n').unwrap();
        dir.write(&format!("class/{sample}/{path}"), text);
    }
}

#[track_caller]
fn assert_all_pass(samples: &[&str]) {
    let dir = TestDir::with_two_puzzles();
    samples.iter().for_each(|sample| lay_out(&dir, sample));
    let ran = dir.run("grade --submissions class", 0);
    assert_eq!(
        ran.results(&["verdict"]),
        vec!["accepted"; 4 * samples.len()]
    );
}

#[test]
fn c_and_cpp() {
    needs!("g++");
    assert_all_pass(&["c-make", "c-windows", "cpp-cmake"]);
}

#[test]
fn python() {
    needs!("python3");
    assert_all_pass(&["python-flat", "python-package"]);
}

#[test]
fn javascript() {
    needs!("node");
    assert_all_pass(&["javascript-commonjs", "javascript-modules"]);
}

#[test]
#[ignore = "slow"]
fn java() {
    needs!("javac");
    assert_all_pass(&["java-maven"]);
}

#[test]
#[ignore = "slow"]
fn typescript_csharp_go_and_rust() {
    needs!("tsc", "dotnet", "go", "cargo");
    assert_all_pass(&["typescript", "csharp", "go-module", "rust-cargo"]);
}

#[test]
fn a_students_own_folder_is_one_contestant_but_two_people_never_are() {
    needs!("python3");
    let dir = TestDir::with_two_puzzles();
    lay_out(&dir, "python-flat");
    let ran = dir.run("grade --submissions class/python-flat", 0);
    assert_eq!(ran.rows("submissions", &["name"]), ["python-flat"]);

    for file in ["copy.sh", "ada/double.sh"] {
        dir.write(&format!("mixed/{file}"), "cat");
    }
    let ran = dir
        .run("grade --submissions mixed", 1)
        .says(&["pass --single"]);
    assert_eq!(ran.rows("submissions", &["name"]), ["ada", "copy"]);
    let ran = dir.run("grade --submissions mixed --single", 1);
    assert_eq!(ran.rows("submissions", &["name"]), ["mixed"]);
}

#[test]
fn canvass_counter_is_taken_off_so_that_includes_work() {
    let dir = TestDir::with_two_puzzles();
    let main = "#include \"../lib/io.h\"\n#include \"part-2.h\"\nint main(void) { put(get()); }";
    dir.write("class/ada_17_901_copy-2.c", main);
    dir.write(
        "class/ada_17_902_io-1.h",
        "#include <stdio.h>\nint get(void);",
    );
    dir.write(
        "class/ada_17_903_io-1.c",
        "#include \"io.h\"\nint get(void) { return getchar(); }",
    );
    dir.write("class/ada_17_904_part-2.h", "#define put putchar");
    assert_eq!(
        dir.run("grade cases/copy --submissions class", 0)
            .results(&["verdict"]),
        ["accepted"; 2]
    );
}

#[test]
fn a_fault_in_a_helper_is_the_contestants_and_is_shown_with_every_file() {
    let dir = TestDir::with_two_puzzles();
    lay_out(&dir, "c-make");
    dir.write(
        "class/c-make/src/io.c",
        "int get(void) { return misspelt; }",
    );
    let ran = dir
        .run("grade --submissions class", 1)
        .says(&["src/io.c:1:"]);
    assert_eq!(ran.results(&["verdict"]), ["compile_error"; 4]);
    assert_eq!(
        ran.rows("sources", &["file"])[..3],
        [
            "c-make/src/copy.c",
            "c-make/include/io.h",
            "c-make/src/io.c"
        ]
    );
}
