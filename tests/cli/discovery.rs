//! Finding cases as people keep them.

use crate::support::{GAME, MOVE, RESULT, SCORE, TestDir};

fn dir_with(pairs: &[(&str, &str)]) -> TestDir {
    let dir = TestDir::new();
    for (input, expected) in pairs {
        dir.write(input, MOVE);
        dir.write(expected, SCORE);
    }
    dir
}

#[test]
fn every_layout_is_found_as_a_folder_and_by_either_file() {
    let layouts = [
        ("cases/a.in", "cases/a.out", "a"),
        ("cases/a.in", "cases/a.ans", "a"),
        ("cases/a.b.in", "cases/a.b.expected", "a.b"),
        ("cases/Test.IN", "cases/test.Out", "Test"),
        (
            "cases/input/01 - it’s, funny.txt",
            "cases/output/01 - it’s, funny.txt",
            "01 - it’s, funny",
        ),
        ("cases/Input/7", "cases/OUTPUT/7", "7"),
        ("cases/input/a.in", "cases/output/a.out", "a"),
        ("cases/input/input00.txt", "cases/output/output00.txt", "00"),
        ("cases/01/input.txt", "cases/01/expected.txt", "01"),
        ("cases/01/input.txt", "cases/01/output.txt", "01"),
        ("cases/input01.txt", "cases/output01.txt", "01"),
    ];
    for (input, expected, id) in layouts {
        let dir = dir_with(&[(input, expected)]);
        for argument in ["cases", "./cases/", input, expected] {
            assert_eq!(
                dir.run(&format!("grade '{argument}'"), 0)
                    .results(&["case", "verdict"]),
                [format!("{id} accepted")],
                "{argument}"
            );
        }
    }
}

#[test]
fn ids_keep_their_folders_and_sort_naturally() {
    let dir = dir_with(&[(
        "cases/deep/er/input/x/1.txt",
        "cases/deep/er/output/x/1.txt",
    )]);
    for stem in ["b/10", "b/2", "b/1", "a/1", "é 1"] {
        dir.case(&format!("cases/{stem}"), MOVE, SCORE);
    }
    assert_eq!(
        dir.run("grade", 0).results(&["case"]),
        ["a/1", "b/1", "b/2", "b/10", "deep/er/x/1", "é 1"]
    );
    assert_eq!(
        dir.run("grade cases/a cases/b/2.in cases/b/2.out", 0)
            .results(&["case"]),
        ["cases/a/1", "cases/b/2"]
    );
}

#[test]
fn hidden_files_and_strangers_are_skipped_and_an_ans_beats_an_out() {
    let dir = dir_with(&[("cases/a.in", "cases/a.ans")]);
    for junk in [
        "a.out",
        ".b.in",
        ".git/c.in",
        "__MACOSX/a.in",
        "README.md",
        "input_parser.py",
        "inputs.txt",
    ] {
        dir.write(&format!("cases/{junk}"), "junk");
    }
    assert_eq!(dir.run("grade", 0).results(&["case"]), ["a"]);
}

#[test]
fn the_puzzle_comes_from_the_flag_then_the_path_then_the_content() {
    let dir = dir_with(&[
        ("cases/1.in", "cases/1.out"),
        ("cases/MyBoggle/3.in", "cases/MyBoggle/3.out"),
    ]);
    dir.case("cases/2", GAME, RESULT);
    dir.case("cases/4", "1 2\n", "3\n");
    dir.case("cases/boggle/5", GAME, RESULT);
    let found = dir
        .run("grade", 2)
        .says(&["pass --puzzle"])
        .results(&["puzzle", "verdict"]);
    assert_eq!(
        found,
        [
            "scrabble accepted",
            "boggle accepted",
            "unknown case_error",
            "boggle case_error",
            "boggle accepted"
        ]
    );
    // A case that is plainly another puzzle's is left out, so that one folder serves both.
    let forced = dir
        .run("grade --puzzle scrabble", 2)
        .results(&["case", "verdict"]);
    assert_eq!(
        forced,
        [
            "1 accepted",
            "2 case_error",
            "4 case_error",
            "MyBoggle/3 accepted"
        ]
    );
}

#[test]
fn no_cases_is_an_error_that_lists_the_layouts() {
    let dir = TestDir::new();
    dir.run("grade", 2).says(&["cases (not found)"]);
    dir.write("cases/notes.txt", "");
    insta::assert_snapshot!(dir.run("grade", 2).snapshot());
    dir.case("more/a", MOVE, SCORE);
    assert_eq!(
        dir.run("grade more cases absent", 2).results(&["verdict"]),
        ["case_error", "case_error", "accepted"]
    );
}

#[test]
fn each_broken_case_is_one_error_and_the_rest_is_graded() {
    let dir = dir_with(&[
        ("cases/good.in", "cases/good.out"),
        ("cases/twin.in", "cases/twin.out"),
        ("cases/twin/input.txt", "cases/twin/output.txt"),
    ]);
    dir.write("cases/lone.in", MOVE);
    dir.write("cases/orphan.out", SCORE);
    dir.case("cases/refused", MOVE.replace(".F..", ".f.."), SCORE);
    dir.case("cases/huge", "", SCORE);
    std::fs::File::create(dir.path("cases/huge.in"))
        .unwrap()
        .set_len((64 << 20) + 1)
        .unwrap();
    let ran = dir.run("grade", 2);
    insta::assert_snapshot!(ran.snapshot());
    let expected = [
        "good accepted",
        "huge case_error",
        "lone case_error",
        "orphan case_error",
        "refused case_error",
        "twin case_error",
    ];
    assert_eq!(ran.results(&["case", "verdict"]), expected);
}

#[cfg(unix)]
#[test]
fn symlinks_are_followed_and_loops_dangling_links_and_fifos_are_errors() {
    let dir = dir_with(&[("elsewhere/a.in", "elsewhere/a.out")]);
    dir.write("cases/fifo.out", SCORE);
    dir.write("cases/gone.out", SCORE);
    let links = [
        ("../elsewhere", "linked"),
        ("../elsewhere/a.in", "b.in"),
        ("../elsewhere/a.out", "b.out"),
        (".", "loop"),
        ("nowhere", "gone.in"),
    ];
    links.iter().for_each(|(target, link)| {
        std::os::unix::fs::symlink(target, dir.path("cases").join(link)).unwrap()
    });
    assert!(
        dir.command_of("mkfifo", "cases/fifo.in")
            .status()
            .unwrap()
            .success()
    );
    let ran = dir.run("grade", 2).says(&[
        "symlink loop",
        "not a regular file",
        "cannot read cases/gone.in",
    ]);
    assert_eq!(
        ran.results(&["case", "verdict"]),
        [
            "b accepted",
            "fifo case_error",
            "gone case_error",
            "linked/a accepted",
            "loop case_error"
        ]
    );
}

#[test]
fn ids_are_the_same_however_the_folder_is_spelt() {
    let dir = TestDir::new();
    dir.case("cases/scrabble/1", MOVE, SCORE);
    for folder in ["cases/", "cases/.", "./cases//./"] {
        assert_eq!(
            dir.run(&format!("grade {folder}"), 0).results(&["case"]),
            ["scrabble/1"]
        );
    }
}
