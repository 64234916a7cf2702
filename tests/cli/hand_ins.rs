//! A program is built and run as in its author's own folder, and no zero rests on a guess.

use crate::support::{Finished, TestDir, needs, tar_of, zip_of};

const GRADE: &str = "grade add --submissions class";
const ADD_SH: &str = "read a b; echo $((a + b))";
const ADD_PY: &str = "print(sum(map(int, input().split())))";

/// With the puzzle `add`, and these files in `class`.
fn class(files: &[(&str, &str)]) -> TestDir {
    let dir = TestDir::new();
    dir.write("add/puzzle.toml", "");
    dir.case("add/1", "1 2\n", "3\n");
    dir.case("add/2", "20 22\n", "42\n");
    for (path, text) in files {
        dir.write(&format!("class/{path}"), text);
    }
    dir
}

fn points(ran: &Finished) -> Vec<String> {
    ran.rows("scores", &["submission", "points"])
}

#[track_caller]
fn assert_all_get_full_marks(dir: &TestDir) {
    let ran = dir.run(GRADE, 0);
    let expected = dir.list("class").into_iter();
    let expected = expected.map(|name| format!("{} 100.0", name.split('.').next().unwrap()));
    assert_eq!(points(&ran), expected.collect::<Vec<_>>());
}

/// A Python program that adds the number in the file at `path`, an expression.
fn adding(path: &str) -> String {
    format!(
        "import os\nhere = os.path.dirname(__file__)\nzero = int(open({path}).read())\n{ADD_PY}"
    )
}

#[test]
fn a_data_file_is_there_however_the_code_names_it() {
    needs!("python3");
    assert_all_get_full_marks(&class(&[
        (
            "beside/add.py",
            &adding("os.path.join(here, 'da' + 'ta', 'ze' + 'ro')"),
        ),
        ("beside/data/zero", "0"),
        ("case/add.py", &adding(r"'Data\\Zero.TXT'")),
        ("case/data/zero.txt", "0"),
        ("hidden/add.py", &adding("'.ze' + 'ro'")),
        ("hidden/.zero", "0"),
        ("sample/add.py", &adding("'input.txt'")),
        ("sample/input.txt", "0"),
        (
            "top/src/add.py",
            &adding("os.path.join('data', 'z%sro' % 'e')"),
        ),
        ("top/data/zero", "0"),
        (
            "up/src/add.py",
            &adding("os.path.join('..', 'data', 'z%sro' % 'e')"),
        ),
        ("up/data/zero", "0"),
        (
            "writes/add.py",
            &adding("(open('zero', 'a').write('0'), 'zero')[1]"),
        ),
        ("writes/zero", "0"),
    ]));
}

#[test]
fn a_resource_is_where_the_build_tool_would_put_it() {
    needs!("javac");
    let app = "package hw; import java.util.*; public class App { public static void main(String[] a) { \
               int zero = new Scanner(App.class.getResourceAsStream(\"/z\" + \"ero\")).nextInt(); \
               Scanner in = new Scanner(System.getProperty(\"ONLINE_JUDGE\") == null ? null : System.in); \
               System.out.println(zero + in.nextInt() + in.nextInt()); } }";
    assert_all_get_full_marks(&class(&[
        ("ada/src/main/java/hw/App.java", app),
        (
            "ada/src/main/java/hw/Broken.java",
            "package hw; class Broken { no code }",
        ),
        ("ada/src/main/resources/zero", "0"),
    ]));
}

#[test]
fn a_file_that_is_read_in_place_of_stdin_is_taken_away_whatever_its_name() {
    let reading = |path: &str| format!("[ -f \"{path}\" ] && exec < \"{path}\"\n{ADD_SH}");
    let needy = format!("read zero < 'zero.txt' || exit 1\n{}", reading("in.txt"));
    let dir = class(&[
        ("ada/add.sh", &reading("input.txt")),
        ("ada/input.txt", "1 2\n"),
        ("bo/add.sh", &reading("${0%/*}/entrada.dat")),
        ("bo/entrada.dat", ""),
        ("cy/add.sh", &needy),
        ("cy/in.txt", "5 5\n"),
        ("cy/zero.txt", "0\n"),
    ]);
    assert_all_get_full_marks(&dir);

    dir.write("class/ada/add.sh", reading("input.txt").replace('+', "-"));
    let ran = dir.run(&format!("{GRADE} --only ada"), 1);
    assert_eq!(ran.results(&["actual"]), ["-1\n", "-2\n"]);
}

#[test]
fn no_program_gets_the_cases_that_lie_in_its_folder() {
    let dir = class(&[(
        "ada/main.sh",
        "read a b; cat 1.out add/$a.out */1.out | head -n 1",
    )]);
    dir.case("class/ada/add/1", "1 2\n", "3\n");
    dir.case("class/ada/1", "1 2\n", "3\n");
    let ran = dir.run(
        "grade class/ada/add class/ada/1.in --puzzle none --single --submissions class/ada",
        1,
    );
    assert!(!ran.results(&["verdict"]).contains(&"accepted".to_owned()));
}

#[test]
fn what_the_code_does_outweighs_its_name() {
    needs!("python3");
    let helper = "def answer():\n    return sum(map(int, input().split()))\n";
    let tested = format!("{helper}if __name__ == '__main__':\n    print(answer())\n");
    let self_tested = format!("{helper}if __name__ == '__main__':\n    print('demo', answer())\n");
    let user = "import helper\nprint(helper.answer())";
    let dir = class(&[
        ("ada/primality_test.py", user),
        ("ada/helper.py", helper),
        ("bo/temp.py", user),
        ("bo/helper.py", helper),
        ("bo/main.py", "print('my homework is in temp.py')"),
        ("cy/sum_test.py", user),
        ("cy/helper.py", &self_tested),
        ("dev/sums.py", &tested),
        ("dev/test_sums.py", "import sums\nprint(sums.answer() == 3)"),
    ]);
    assert_all_get_full_marks(&dir);
}

#[test]
fn a_copy_that_was_put_away_gives_way_but_a_later_version_may_be_the_program() {
    let old = "read a b; echo 3";
    let dir = class(&[
        ("ada/main.sh", ADD_SH),
        ("ada/main - Kopie.sh", old),
        ("bo/main.sh", ADD_SH),
        ("bo/versão antiga/main.sh", old),
        ("cy/bin/sum", "#!/usr/bin/env bash\n. helper.sh\nadd"),
        ("cy/helper.sh", &format!("add() {{ {ADD_SH}; }}")),
    ]);
    assert_all_get_full_marks(&dir);
    for later in ["dev/v2/main.sh", "eli/main (1).sh", "fay/final/main.sh"] {
        dir.write(&format!("class/{later}"), ADD_SH);
        dir.write(&format!("class/{}/main.sh", &later[..3]), old);
    }
    assert_eq!(
        points(&dir.run(GRADE, 2))[3..],
        ["dev null", "eli null", "fay null"]
    );
}

#[test]
fn a_program_that_passes_no_case_gets_a_zero_only_if_nothing_else_could_be_meant() {
    needs!("python3");
    let wrong = "def f():\n    print(input())\nif __name__ == '__main__':\n    f()\n";
    let dir = class(&[
        ("alone/add.py", wrong),
        ("alone/test_add.py", "import add\nadd.f()"),
        ("alone/unused.py", "def g(): pass"),
        ("alone/README.md", "add.py"),
        ("elsewhere/add.py", &adding("'/home/ada/zero.txt'")),
        ("elsewhere/zero.txt", "0"),
        ("rival/add.py", wrong),
        ("rival/add_old.py", ADD_PY),
    ]);
    dir.write("class/packages/add.py", "import large");
    for number in 0..101 {
        dir.write(&format!("class/packages/venv/large/{number}"), "");
    }
    let ran = dir
        .run(GRADE, 2)
        .says(&["rival/add_old.py", "packages/venv/", "not have found"]);
    assert_eq!(
        points(&ran),
        ["alone 0.0", "elsewhere null", "packages null", "rival null"]
    );

    dir.write("lone/main.py", "import helper");
    dir.write("lone/helper.py", ADD_PY);
    dir.run("grade add --submissions lone/main.py", 2)
        .says(&["may need helper.py"]);
}

#[test]
fn the_linker_says_which_helpers_a_program_needs() {
    needs!("g++");
    let main = "#include <stdio.h>\nlong add(long, long);\n\
                int main() { long a, b; scanf(\"%ld %ld\", &a, &b); printf(\"%ld\\n\", add(a, b)); }";
    let add = "long add(long a, long b) { return a + b; }";
    let dir = class(&[
        ("macro/main.c", main),
        (
            "macro/made.c",
            "#define MAKE(x, y) long x##y(long a, long b) { return a + b; }\nMAKE(ad, d)",
        ),
        ("macro/broken.c", "no code"),
        (
            "mixed/main.cpp",
            &main.replace("long add", "extern \"C\" long add"),
        ),
        ("mixed/add.c", add),
        ("separator/main.cpp", main),
        (
            "separator/maths.cpp",
            &format!("const long M = 1'000'000'007;\n{add}"),
        ),
    ]);
    assert_all_get_full_marks(&dir);

    dir.write("class/stale/main.c", main);
    dir.write("class/stale/sum.c", add.replace("a + b", "a + c"));
    dir.write("class/stale/sum_old.c", add);
    let ran = dir
        .run(&format!("{GRADE} --only stale"), 1)
        .says(&["sum.c:1:"]);
    assert_eq!(ran.results(&["verdict"]), ["compile_error"; 2]);
}

#[test]
fn build_files_and_notes_are_read_for_macros_and_for_which_file_to_run() {
    let main = "#include <stdio.h>\nint main() { int a, b, z; fscanf(fopen(ZERO, \"r\"), \"%d\", &z);\n\
                #if DEBUG\nputs(\"debug\");\n#endif\n\
                scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", ONE * (a + b + z)); }";
    assert_all_get_full_marks(&class(&[
        ("cmake/main.c", main),
        ("cmake/data/zero", "0"),
        (
            "cmake/CMakeLists.txt",
            "target_compile_definitions(a PRIVATE ONE=1 ZERO=\"${CMAKE_SOURCE_DIR}/data/zero\")",
        ),
        ("make/main.c", main),
        ("make/zero", "0"),
        (
            "make/Makefile",
            "debug:\n\tcc -DDEBUG=1 -DONE=1 -DZERO=\\\"zero\\\" main.c",
        ),
        ("notes/plot.sh", "read a b; echo 3"),
        ("notes/count.sh", ADD_SH),
        ("notes/Makefile", "run:\n\tbash count.sh"),
    ]));
}

#[test]
fn a_jar_that_was_handed_in_is_on_the_class_path() {
    needs!("javac");
    let dir = class(&[(
        "ada/src/Main.java",
        "class Main { public static void main(String[] a) { System.out.println(course.In.sum()); } }",
    )]);
    dir.write(
        "In.java",
        "package course; public class In { public static int sum() { \
         java.util.Scanner in = new java.util.Scanner(System.in); return in.nextInt() + in.nextInt(); } }",
    );
    assert!(
        dir.command_of("javac", "-d . In.java")
            .status()
            .unwrap()
            .success()
    );
    let compiled = std::fs::read(dir.path("course/In.class")).unwrap();
    dir.write(
        "class/ada/lib/course.jar",
        zip_of(&[("course/In.class", compiled)]),
    );
    assert_all_get_full_marks(&dir);
}

#[test]
fn a_close_choice_between_two_files_stands_only_with_full_marks() {
    let main = "#include <stdio.h>\nint add(int, int);\n\
                int main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", add(a, b)); }";
    let dir = class(&[
        ("exact/add.sh", "read a b; echo 3"),
        ("exact/brute.sh", ADD_SH),
        ("helper/main.c", main),
        ("helper/ops (1).c", "int add(int a, int b) { return 3; }"),
        ("helper/ops.c", "int add(int a, int b) { return a + b; }"),
        ("right/main.sh", ADD_SH),
        ("right/brute.sh", "read a b; echo 3"),
        ("starter/main.sh", "read a b; echo 3"),
        ("starter/ada.sh", ADD_SH),
    ]);
    let ran = dir.run(GRADE, 2);
    assert_eq!(
        points(&ran),
        ["exact 50.0", "helper null", "right 100.0", "starter null"]
    );
}

#[test]
fn what_lies_around_a_right_program_does_not_change_its_grade() {
    needs!("python3");
    let local = "#include <stdio.h>\n#define IN \"in.txt\"\nint read(void);\n\
                 int main() { if (fopen(IN, \"r\")) freopen(IN, \"r\", stdin); printf(\"%d\\n\", read() + read()); }";
    let timed = format!(
        "import os, sys, time\nlocal = os.path.exists('in.txt')\nif local: sys.stdin = open('in.txt')\n\
         {ADD_PY}\nif local: print(time.time())"
    );
    let dir = class(&[
        (
            "build/build/main.py",
            &format!("if __name__ == '__main__':\n    {ADD_PY}"),
        ),
        ("build/test_main.py", "import main\nprint('ok')"),
        ("c/main.c", local),
        (
            "c/util.c",
            "#include <stdio.h>\nint read(void) { int x = 0; scanf(\"%d\", &x); return x; }",
        ),
        ("c/in.txt", "5 5"),
        (
            "dotted/hw-1.0/pkg/main.py",
            &format!("from . import h\n{ADD_PY}"),
        ),
        ("dotted/hw-1.0/pkg/h.py", ""),
        ("dotted/README", ""),
        ("logs/main.py", &format!("open('logs/run', 'w')\n{ADD_PY}")),
        (
            "shadow/src/main.py",
            &format!("import random\nrandom.seed\n{ADD_PY}"),
        ),
        ("shadow/random.py", "print(1, 2)"),
        ("string/string.py", &format!("import logging\n{ADD_PY}")),
        ("string/README", ""),
        ("timed/main.py", &timed),
        ("timed/in.txt", "5 5"),
        ("zipped/main.py", ADD_PY),
    ]);
    std::fs::create_dir(dir.path("class/logs/logs")).unwrap();
    dir.write("class/zipped/add_tests.zip", zip_of(&[("1.txt", "")]));
    assert_all_get_full_marks(&dir);
}

#[test]
fn the_puzzles_own_solution_is_never_taken_for_the_students() {
    let dir = class(&[]);
    dir.write("add/puzzle.toml", "solution = 'solution.sh'");
    dir.write("add/solution.sh", ADD_SH);
    dir.write("ada.sh", "read a b; echo 0");
    let ran = dir.run("grade add --submissions . --single", 1);
    assert_eq!(ran.results(&["verdict"]), ["wrong_answer"; 2]);
}

#[test]
fn a_students_number_is_no_exercises() {
    let dir = lab(
        &["a1"],
        &["a1234567/main.sh", "a12/main.sh", "a12/old/main.sh"],
    );
    let ran = dir.run("grade lab --submissions class", 0);
    assert_eq!(ran.results(&["verdict"]), ["accepted"; 2]);
}

#[test]
fn the_habits_of_contests_work() {
    needs!("g++", "python3");
    let guarded = "#include <stdio.h>\nint main() {\n#ifndef ONLINE_JUDGE\nfreopen(\"in\", \"r\", stdin);\n\
                   #endif\nint a, b; if (scanf(\"%d %d\", &a, &b) == 2) printf(\"%d\\n\", a + b); }";
    assert_all_get_full_marks(&class(&[
        ("ada.c", guarded),
        ("bo.C", &guarded.replace("stdio.h", "cstdio")),
        (
            "cy.py",
            &format!("import os\nos.environ['ONLINE_JUDGE']\nstr(10**5000)\n{ADD_PY}"),
        ),
    ]));
}

#[test]
fn errors_name_the_files_as_their_author_does() {
    needs!("python3");
    let dir = class(&[
        ("ada/sum.c", "int main() { return x; }"),
        ("bo/src/sum.c", "int main() { return x; }"),
        ("bo/README", ""),
        ("cy/sum.py", "1 / 0"),
    ]);
    let ran = dir.run(GRADE, 1);
    let said = ran.results(&["message", "stderr"]);
    assert!(said[0].starts_with("sum.c: In function"), "{said:?}");
    assert!(said[2].starts_with("src/sum.c: In function"), "{said:?}");
    assert!(said[4].contains("File \"sum.py\", line 1"), "{said:?}");
}

/// A zip in which each `#` of a name becomes `1`, as no writer takes a name twice.
fn with_a_name_twice(files: &[(&str, &str)]) -> Vec<u8> {
    let mut bytes = zip_of(files);
    while let Some(at) = bytes.windows(4).position(|four| four == b"#.sh") {
        bytes[at] = b'1';
    }
    bytes
}

#[test]
fn two_different_entries_of_one_name_are_not_graded_at_any_depth() {
    let dir = class(&[]);
    let twice = [("a1.sh", "echo 0"), ("a#.sh", ADD_SH)];
    dir.write(
        "class/deep.zip",
        zip_of(&[("in.zip", with_a_name_twice(&twice))]),
    );
    dir.write(
        "class/same.zip",
        with_a_name_twice(&[("a1.sh", ADD_SH), ("a#.sh", ADD_SH)]),
    );
    dir.write(
        "class/slash.zip",
        zip_of(&[("x/a.sh", "echo 0"), ("x\\a.sh", ADD_SH)]),
    );
    dir.write(
        "class/tar.tar",
        tar_of(&[("a.sh", "echo 0"), ("a.sh", ADD_SH)]),
    );
    let ran = dir
        .run(GRADE, 2)
        .says(&["two different files of this name"]);
    assert_eq!(
        points(&ran),
        ["deep null", "same 100.0", "slash null", "tar null"]
    );

    dir.write(
        "all.zip",
        with_a_name_twice(&[twice[0], twice[1], ("b.sh", ADD_SH)]),
    );
    let ran = dir.run("grade add --submissions all.zip", 2);
    assert_eq!(points(&ran), ["a1 null", "b 100.0"]);
}

/// With each of `puzzles` as a folder of `lab`, and a right program at each of `programs`.
fn lab(puzzles: &[&str], programs: &[&str]) -> TestDir {
    let dir = TestDir::new();
    for puzzle in puzzles {
        dir.write(&format!("lab/{puzzle}/puzzle.toml"), "");
        dir.case(&format!("lab/{puzzle}/1"), "1 2\n", "3\n");
    }
    for program in programs {
        dir.write(&format!("class/{program}"), format!("{ADD_SH} # {program}"));
    }
    dir
}

#[test]
fn a_hand_in_that_is_laid_out_like_the_cases_is_matched() {
    let programs = [
        "ada/Week 1/my_sum.sh",
        "ada/Week 2/sum/main.sh",
        "bo/week1/sum.sh",
    ];
    let ran = lab(&["week1/sum", "week2/sum"], &programs).run("grade lab --submissions class", 0);
    assert_eq!(
        ran.results(&["submission", "puzzle"]),
        ["ada week1-sum", "ada week2-sum", "bo week1-sum"]
    );
}

#[test]
fn doing_more_never_costs_a_grade() {
    let programs = [
        "ada/ex01.sh",
        "ada/ex03.sh",
        "ada/Ex 10/main.sh",
        "ada/report.docx",
        "ada/ex02.in",
        "bo/ex1.sh",
        "cy/ex03.sh",
        "cy/ex04.sh",
    ];
    let dir = lab(&["ex01", "ex02"], &programs);
    let ran = dir.run("grade lab --submissions class", 0);
    assert_eq!(
        points(&ran),
        [
            "ada 100.0",
            "ada 0.0",
            "bo 100.0",
            "bo 0.0",
            "cy 0.0",
            "cy 0.0"
        ]
    );
    let ran = dir.run("grade lab/ex02 --submissions class", 0);
    // Only where it is the one program may a file with another number be a misnamed one.
    assert_eq!(points(&ran), ["ada 0.0", "bo 100.0", "cy 0.0"]);

    dir.write("class/bo/second.sh", "read x");
    let ran = dir.run("grade lab --submissions class --only bo", 2);
    assert_eq!(points(&ran), ["bo 100.0", "bo null"]);
}

#[test]
fn an_exercises_number_is_not_taken_for_canvass_counter() {
    let programs = [
        "ada_17_901_week-1.sh",
        "ada_17_902_week-2-1.sh",
        "ada_17_903_week-4.sh",
    ];
    let dir = lab(&["week-1", "week-2", "week-3"], &programs);
    let ran = dir.run("grade lab --submissions class", 0);
    assert_eq!(points(&ran), ["ada 100.0", "ada 100.0", "ada 0.0"]);
}

#[test]
fn work_in_a_language_that_the_course_does_not_take_is_not_graded() {
    let right = "#include <stdio.h>\nint main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b); }";
    let dir = class(&[
        ("ada.sh", ADD_SH),
        ("bo/add.sh", ADD_SH),
        ("bo/sum.c", right),
    ]);
    dir.write("add/puzzle.toml", "languages = ['c']");
    let ran = dir
        .run(GRADE, 2)
        .says(&["it is in bash, and add must be solved in c"]);
    assert_eq!(points(&ran), ["ada null", "bo 100.0"]);
}

#[test]
fn a_courses_flags_decide_what_compiles_and_a_misspelt_one_blames_nobody() {
    let program = |more: &str| {
        format!(
            "#include <stdio.h>\nint main(void) {{ int a, b, c; {more}\n\
             if (scanf(\"%d %d\", &a, &b) == 2) c = a + b;\nprintf(\"%d\\n\", c); return 0; }}\n"
        )
    };
    // Only the optimiser sees that `c` may not be set.
    let dir = class(&[
        ("ada.c", &program("")),
        ("bo.c", &program("int unused;")),
        ("cy.c", &program("// C99")),
    ]);
    dir.write("add/words.txt", "");
    dir.write(
        "add/puzzle.toml",
        "include = ['words.txt']\nflags.c = '-Wall -Werror -ansi -pedantic'",
    );
    assert_eq!(
        points(&dir.run(GRADE, 1)),
        ["ada 100.0", "bo 0.0", "cy 0.0"]
    );
    dir.write("add/puzzle.toml", "flags.c = '-ansii'");
    let ran = dir.run(GRADE, 2).says(&["correct flags.c"]);
    assert_eq!(points(&ran), ["ada null", "bo null", "cy null"]);
}

#[test]
fn an_included_driver_header_and_word_list_take_the_place_of_the_students_own() {
    needs!("python3");
    let add = "#include \"add.h\"\nint add(int a, int b) { return a + b + ZERO; }";
    let dir = class(&[
        ("ada.c", add),
        ("bo/src/sums.c", add),
        (
            "bo/src/mine.c",
            "#include \"add.h\"\nint main() { return add(0, 0); }",
        ),
        ("bo/include/add.h", "#define ZERO 1\nint add(int, int);"),
        ("bo/zero.txt", "1"),
        ("cal/calc.py", "def add(a, b):\n    return a + b"),
        (
            "cal/driver.py",
            "import calc\nprint(calc.add(1, int(input())))",
        ),
        ("cy.py", "def add(a, b):\n    return a + b"),
        (
            "dev/solution.py",
            "from h import add\nif __name__ == '__main__':\n    print(add(1, int(input())))",
        ),
        ("dev/lib/h.py", "def add(a, b):\n    return a + b"),
    ]);
    dir.write(
        "add/puzzle.toml",
        "include = ['add.h', 'driver.c', 'driver.py', 'zero.txt']",
    );
    dir.write("add/add.h", "#define ZERO 0\nint add(int, int);");
    dir.write(
        "add/driver.c",
        "#include <stdio.h>\n#include \"add.h\"\nint main() { int a, b, z; scanf(\"%d %d\", &a, &b); \
         fscanf(fopen(\"zero.txt\", \"r\"), \"%d\", &z); printf(\"%d\\n\", add(a, b) + z); }",
    );
    dir.write(
        "add/driver.py",
        "from solution import add\nprint(add(*map(int, input().split())))",
    );
    dir.write("add/zero.txt", "0");
    assert_all_get_full_marks(&dir);
}
