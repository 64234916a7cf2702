//! Which folders are puzzles, the settings that they share, and a course's own rules.

use crate::support::{Finished, GAME, RESULT, TestDir, needs};

fn scores(ran: &Finished) -> Vec<String> {
    ran.rows("scores", &["puzzle", "points", "max"])
}

/// The exercises `ex01` and `ex02` in `lab`, and Ada, whose answers have a space too many.
fn lab(keys: &str) -> TestDir {
    let dir = TestDir::new();
    if !keys.is_empty() {
        dir.write("lab/puzzle.toml", keys);
    }
    for name in ["ex01", "ex02"] {
        dir.case(&format!("lab/{name}/1"), "", format!("{name}\n"));
        dir.write(&format!("class/ada/{name}.sh"), format!("echo '{name} '"));
    }
    dir
}

#[test]
fn a_folder_of_pairs_is_a_puzzle_and_needs_no_flag() {
    // The second starts as a game of Boggle does.
    for input in ["1 2\n", "anna\n"] {
        let dir = TestDir::new();
        dir.case("cases/1", input, input);
        dir.write("class/ada.sh", "cat");
        let ran = dir.run("grade cases --submissions class", 0);
        assert_eq!(scores(&ran), ["cases 100.0 100.0"]);
        assert_eq!(ran.stderr, "Report: reports/report.html\n");
    }
}

#[test]
fn each_exercise_is_a_puzzle_and_folders_that_sort_cases_are_none() {
    let dir = lab("");
    dir.case("lab/ex02/Samples/1", "", "ex02\n");
    dir.case("lab/ex02/tests/subtask2/1", "", "ex02\n");
    let both = ["ex01 100.0 100.0", "ex02 100.0 100.0"];
    for cases in ["lab", ".", "lab/ex01 lab/ex02", "lab --tolerance 0.1"] {
        let ran = dir.run(&format!("grade {cases} --submissions class"), 0);
        assert_eq!(scores(&ran), both, "{cases}");
    }
    for cases in ["lab/ex02", "lab/ex02/tests", "lab --puzzle ex02"] {
        let ran = dir.run(&format!("grade {cases} --submissions class/ada/ex02.sh"), 0);
        assert_eq!(scores(&ran), both[1..], "{cases}");
    }
    dir.write("lab/puzzle.toml", "name = 'whole'");
    assert_eq!(
        scores(&dir.run("grade lab --cmd 'echo ex02'", 1)),
        ["whole 75.0 100.0"]
    );
}

#[test]
fn pairs_within_pairs_are_refused_until_a_file_says_what_they_are() {
    let dir = TestDir::new();
    dir.case("cases/sample/1", "1", "1");
    dir.case("cases/tricky/1", "2", "2");
    dir.run("grade cases --cmd cat", 2)
        .says(&["whether cases/tricky is a puzzle", "cases/puzzle.toml"]);
    dir.write("cases/puzzle.toml", "");
    assert_eq!(
        scores(&dir.run("grade cases --cmd cat", 0)),
        ["cases 100.0 100.0"]
    );
}

#[test]
fn a_damaged_case_of_a_built_in_puzzle_makes_no_plain_puzzle() {
    let dir = TestDir::new();
    dir.case("cases/1", GAME.replace("\n6\n", "\n7\n"), RESULT);
    let verdicts = |cases| {
        dir.run(&format!("grade {cases} --cmd cat"), 2)
            .results(&["verdict"])
    };
    assert_eq!(verdicts("cases"), ["case_error"]);
    dir.case("more/boggle/1", GAME, RESULT);
    dir.case("more/stray", "?", "?");
    assert_eq!(verdicts("more"), ["wrong_answer", "case_error"]);
}

#[test]
fn a_file_above_several_puzzles_gives_them_its_settings() {
    let dir = lab("compare = 'exact'\npoints = 5");
    let grade =
        |cases: &str, code| scores(&dir.run(&format!("grade {cases} --submissions class"), code));
    for own_file in [false, true] {
        if own_file {
            dir.write("lab/ex01/puzzle.toml", "limits.time = 3");
        }
        assert_eq!(grade("lab", 1), ["ex01 0.0 5.0", "ex02 0.0 5.0"]);
        for name in ["ex01", "ex02"] {
            let line = format!("grade lab/{name} --submissions class/ada/{name}.sh");
            assert_eq!(scores(&dir.run(&line, 1)), [format!("{name} 0.0 5.0")]);
        }
    }
    dir.write("lab/ex01/puzzle.toml", "compare = 'lines'\npoints = 2");
    assert_eq!(grade("lab", 1), ["ex01 2.0 2.0", "ex02 0.0 5.0"]);
    dir.write("lab/puzzle.toml", "compair = 'exact'");
    dir.run("grade lab/ex01 --submissions class", 2)
        .says(&["lab/puzzle.toml:1:1"]);
}

#[test]
fn shared_groups_are_scaled_to_the_points_and_a_package_takes_the_points_too() {
    let dir = TestDir::new();
    dir.write(
        "lab/puzzle.toml",
        "points = 10\ngroups.open.points = 20\ngroups.final.points = 80",
    );
    for name in ["a", "b"] {
        dir.case(&format!("lab/{name}/open/1"), "1", "1");
        dir.case(&format!("lab/{name}/final/1"), "2", "3");
    }
    dir.write("lab/c/problem.yaml", "");
    dir.write("lab/c/data/secret/1.in", "1");
    dir.write("lab/c/data/secret/1.ans", "1");
    assert_eq!(
        scores(&dir.run("grade lab --cmd cat", 1)),
        ["a 2.0 10.0", "b 2.0 10.0", "c 10.0 10.0"]
    );
}

#[test]
fn a_contestants_file_above_the_cases_sets_no_rule() {
    let dir = TestDir::new();
    dir.write("tests/puzzle.toml", "");
    dir.case("tests/1", "", "1\n");
    dir.write("main.sh", "echo 2");
    dir.write("puzzle.toml", "tolerance = 9");
    dir.run("grade tests --submissions . --single", 2)
        .says(&["lies among the submissions"]);
}

#[test]
fn every_program_gets_the_included_files_and_they_are_no_cases() {
    let dir = TestDir::new();
    dir.write("lab/puzzle.toml", "include = ['shared/words.in', 'maps']");
    dir.write("lab/shared/words.in", "word\n");
    dir.write("lab/maps/north.out", "map\n");
    let keys = "include = 'input.txt'\nsolution = 'model.sh'\nchecker = 'check.sh'";
    dir.write("lab/ex/puzzle.toml", keys);
    dir.write("lab/ex/input.txt", "own\n");
    dir.write("lab/ex/check.sh", "test -f words.in && cmp $2 $3");
    dir.case("lab/ex/1", "", "word\nmap\nown\n");
    for file in ["lab/ex/model.sh", "ada.sh"] {
        dir.write(file, "cat words.in maps/north.out input.txt");
    }
    let ran = dir.run("grade lab --submissions ada.sh", 0);
    assert_eq!(ran.results(&["case", "verdict"]), ["ex/1 accepted"]);
}

#[test]
fn an_included_driver_calls_the_contestants_code() {
    needs!("gcc");
    let dir = TestDir::new();
    dir.write("add/puzzle.toml", "include = ['main.c', 'add.h']");
    dir.write("add/add.h", "int add(int, int);");
    dir.write(
        "add/main.c",
        "#include <stdio.h>\n#include \"add.h\"\nint main(void) { printf(\"%d\", add(1, 2)); }",
    );
    dir.case("add/1", "", "3");
    dir.write(
        "ada.c",
        "#include \"add.h\"\nint add(int a, int b) { return a + b; }",
    );
    dir.run("grade add --submissions ada.c", 0);
}

#[test]
fn a_rule_that_is_unknown_or_would_give_a_secret_away_is_refused() {
    let table = [
        ("languages = ['pyhton']", "write `python`"),
        ("languages = []", "no work could be graded"),
        ("flags.cobol = '-x'", "no language is named `cobol`"),
        ("flags.c = '-D\"x'", "never closed"),
        ("flags.python = '-O'", "python has no compiler"),
        ("points = -1", "from 0"),
        ("include = ['gone.txt']", "cannot read"),
        ("include = ['exam/1.out']", "part of a case"),
        ("include = ['exam']", "part of a case"),
        ("include = ['link']", "part of a case"),
        ("include = ['.']", "does not lie inside"),
        ("include = ['../private']", "does not lie inside"),
        ("include = ['puzzle.toml']", "own files"),
        ("solution = 'model.sh'\ninclude = ['model.sh']", "own files"),
    ];
    let dir = TestDir::new();
    dir.case("add/exam/1", "1", "1");
    dir.write("add/model.sh", "cat");
    dir.write("private", "");
    std::os::unix::fs::symlink("exam/1.out", dir.path("add/link")).unwrap();
    for (keys, words) in table {
        dir.write("add/puzzle.toml", keys);
        dir.run("grade add --cmd cat", 2)
            .says(&["add/puzzle.toml:", words]);
    }
    dir.write(
        "add/puzzle.toml",
        "languages = ['C++', 'Python3', 'js', 'C#']",
    );
    dir.write("ada.sh", "cat");
    dir.finish(&mut dir.command("grade add --submissions ada.sh"))
        .says(&["cpp", "python", "javascript", "csharp"]);
}

#[test]
fn a_puzzle_keeps_its_programs_and_groups_from_a_puzzle_below_it() {
    let dir = TestDir::new();
    dir.write(
        "one/puzzle.toml",
        "solution = 'model.sh'\ngroups.own.points = 1\npoints = 5",
    );
    dir.write("one/model.sh", "echo 1");
    dir.case("one/own/1", "1\n", "1\n");
    dir.write("one/two/puzzle.toml", "");
    dir.case("one/two/1", "2\n", "2\n");
    assert_eq!(
        scores(&dir.run("grade one --cmd cat", 0)),
        ["one 5.0 5.0", "two 5.0 5.0"]
    );
    assert_eq!(
        scores(&dir.run("grade one/two --cmd cat", 0)),
        ["two 5.0 5.0"]
    );
}

#[test]
fn some_files_of_a_plain_folder_are_a_part_of_its_puzzle() {
    let dir = TestDir::with_echo_cases(2);
    dir.write("cases/notes.txt", "");
    for (cases, is_part) in [("cases/1.in", true), ("./cases/1.in cases/2.out", false)] {
        let ran = dir.run(&format!("grade {cases} --cmd cat"), 0);
        assert_eq!(
            ran.report["settings"]["part_of_a_puzzle"] == true,
            is_part,
            "{cases}"
        );
    }
}

#[test]
fn a_labs_flags_and_languages_hold_for_the_contestants_and_the_solution() {
    needs!("gcc");
    let dir = TestDir::new();
    dir.write(
        "lab/puzzle.toml",
        "languages = ['C']\nflags.c = '-ansi -Werror -DANSWER=7'",
    );
    dir.write("lab/ex/puzzle.toml", "solution = 'model.c'");
    dir.case("lab/ex/1", "", "7");
    let program = "#include <stdio.h>\nint main(void) { printf(\"%d\", ANSWER); return 0; }\n";
    dir.write("lab/ex/model.c", program);
    dir.write("class/ada.c", program);
    dir.write("class/bo.c", format!("{program}// not ANSI\n"));
    dir.write("class/cy.sh", "echo 7");
    let ran = dir.run("grade lab/ex --submissions class", 2);
    assert_eq!(ran.rows("scores", &["points"]), ["100.0", "0.0", "null"]);
}

#[test]
fn a_plain_puzzle_has_one_name_however_its_path_is_typed() {
    let dir = TestDir::new();
    dir.case("hw/cases/1", "1", "1");
    dir.case("add/tests/1", "1", "1");
    let name = |from: &str, cases: &str| {
        let mut command = dir.command("grade --cmd cat --out");
        command.arg(dir.path("reports")).arg(cases);
        let ran = dir.finish(command.current_dir(dir.path(from)));
        ran.exits(0).rows("scores", &["puzzle"])
    };
    for (above, folder, id) in [("hw", "cases", "cases"), ("add", "tests", "add")] {
        let path = format!("{above}/{folder}");
        assert_eq!(name("", &path), [id]);
        assert_eq!(name("", dir.path(&path).to_str().unwrap()), [id]);
        assert_eq!(name(above, folder), [id]);
        assert_eq!(name(&path, "."), [id]);
        assert_eq!(name(&path, "1.in"), [id]);
    }
}

fn is_part(ran: &Finished) -> bool {
    ran.report["settings"]["part_of_a_puzzle"] == true
}

#[test]
fn the_samples_of_a_plain_puzzle_are_a_part_of_it_and_its_tests_are_not() {
    let dir = TestDir::new();
    for folder in ["add/sample", "add/hidden", "app/tests", "app/examples"] {
        dir.case(&format!("{folder}/1"), "1", "1");
    }
    let table = [
        ("add/sample", true),
        ("add/sample --tolerance 1", true),
        ("add/sample add/hidden", false),
        ("add", false),
        ("app/tests", false),
    ];
    for (cases, expected) in table {
        let ran = dir.run(&format!("grade {cases} --cmd cat"), 0);
        assert_eq!(is_part(&ran), expected, "{cases}");
    }
}

#[test]
fn a_stray_file_or_a_classmates_pair_leaves_a_run_whole() {
    let dir = TestDir::new();
    dir.write("puzzle.toml", "tolerance = 0.1");
    dir.case("cases/exam/1", "1", "1");
    dir.case("class/bo/tests/1", "1", "1");
    dir.write("class/ada/main.sh", "cat");
    dir.write("a.out", "");
    dir.write("input.txt", "");
    for line in [
        "cases --cmd cat",
        "cases/exam --submissions class/ada/main.sh",
    ] {
        assert!(!is_part(&dir.run(&format!("grade {line}"), 0)), "{line}");
    }
    dir.case("sample/1", "1", "1");
    assert!(is_part(&dir.run("grade cases --cmd cat", 0)));
}

#[test]
fn groups_or_a_checker_make_one_puzzle_of_the_folders_below() {
    let groups = "groups.small.points = 20\ngroups.large.points = 80";
    let table = [
        (groups, ["small/a", "large/b"], ""),
        (
            &format!("points = 100\n{groups}"),
            ["small/a", "large/b"],
            "",
        ),
        (groups, ["plus/small", "minus/large"], ""),
        ("checker = 'check.sh'", ["plus", "minus"], ""),
        (
            "limits.time = 2",
            ["plus", "minus"],
            "--checker add/check.sh",
        ),
        ("", ["plus", "minus"], "--checker add/check.sh"),
    ];
    for (keys, folders, flags) in table {
        let dir = TestDir::new();
        if !keys.is_empty() {
            dir.write("add/puzzle.toml", keys);
        }
        dir.write("add/check.sh", "cmp $2 $3");
        for folder in folders {
            dir.case(&format!("add/{folder}/1"), "1", "1");
        }
        let ran = dir.run(&format!("grade add --cmd cat {flags}"), 0);
        assert_eq!(scores(&ran), ["add 100.0 100.0"], "{keys}");
    }
}

#[test]
fn a_lab_stays_one_whatever_lies_in_it() {
    let dir = lab("points = 5");
    let grade = |code| dir.run("grade lab --submissions class", code);
    dir.write("lab/a.out", "");
    assert_eq!(scores(&grade(2))[..2], ["ex01 5.0 5.0", "ex02 5.0 5.0"]);
    std::fs::remove_file(dir.path("lab/a.out")).unwrap();

    std::fs::rename(dir.path("lab/ex02"), dir.path("lab/random")).unwrap();
    grade(2).says(&["add an empty file lab/random/puzzle.toml"]);
    dir.write("lab/random/puzzle.toml", "");
    assert_eq!(
        scores(&dir.run("grade lab --cmd 'echo ex02'", 1)),
        ["ex01 0.0 5.0", "random 5.0 5.0"]
    );

    std::fs::remove_dir_all(dir.path("lab/random")).unwrap();
    assert_eq!(scores(&grade(0)), ["ex01 5.0 5.0"]);
}

#[test]
fn the_debug_log_tells_which_folders_are_puzzles_and_why() {
    let log = |keys| {
        let dir = lab(keys);
        dir.finish(dir.command("check lab").env("TILEJUDGE_LOG", "debug"))
            .exits(0)
    };
    log("points = 5").says(&[
        "reading lab/puzzle.toml",
        "lab gives its keys to the puzzles",
    ]);
    log("name = 'whole'").says(&["lab is one puzzle, as it has a name"]);
    log("").says(&["the puzzle ex01 has 1 case"]);
}
