//! A course's languages, flags and included files.

use super::{ADD_SH, GRADE, assert_all_get_full_marks, class, points};
use crate::support::needs;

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
