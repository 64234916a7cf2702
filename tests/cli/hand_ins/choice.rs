//! Which file is the program, and for which puzzle.

use super::{ADD_PY, ADD_SH, GRADE, adding, assert_all_get_full_marks, class, points};
use crate::support::{TestDir, needs, tar_of, zip_of};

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
fn the_puzzles_own_solution_is_never_taken_for_the_students() {
    let dir = class(&[]);
    dir.write("add/puzzle.toml", "solution = 'solution.sh'");
    dir.write("add/solution.sh", ADD_SH);
    dir.write("ada.sh", "read a b; echo 0");
    let ran = dir.run("grade add --submissions . --single", 1);
    assert_eq!(ran.results(&["verdict"]), ["wrong_answer"; 2]);
}

#[test]
fn a_students_own_reports_are_left_out_but_not_the_code_beside_them() {
    let unless_seen = format!("[ -e reports/report.json ] || {{ {ADD_SH}; }}");
    let dir = class(&[
        ("ada/hw/add.sh", ADD_SH),
        ("ada/hw/.written.json", "{}"),
        ("bo/add.sh", &unless_seen),
        ("bo/reports/.written.json", "{}"),
        ("bo/reports/report.json", "{}"),
    ]);
    assert_all_get_full_marks(&dir);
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
