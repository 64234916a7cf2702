//! The files that a program gets, and how they are built.

use super::{ADD_PY, ADD_SH, GRADE, adding, assert_all_get_full_marks, class};
use crate::support::{needs, zip_of};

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
#[ignore = "slow"]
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
#[ignore = "slow"]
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
        dir.command_of("javac", "-J-XX:TieredStopAtLevel=1 -proc:none -d . In.java")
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
