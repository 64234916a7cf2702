//! Submissions as people have them.

use crate::support::{Finished, GAME, MOVE, RESULT, SCORE, TestDir, needs, shipped, zip_of};
use itertools::Itertools;

/// With one case of each puzzle, and programs that print the answer which their name or `default`
/// asks for.
fn class(files: &[&str]) -> TestDir {
    let dir = TestDir::new();
    dir.case("cases/boggle/1", GAME, RESULT);
    dir.case("cases/scrabble/1", MOVE, SCORE);
    for file in files {
        let is_boggle = file.to_lowercase().contains("boggle");
        let answer = if is_boggle { RESULT } else { SCORE };
        dir.write(
            &format!("class/{file}"),
            format!("cat <<'END'\n{answer}END"),
        );
    }
    dir
}

/// Each note on a hand-in, and why each file is not graded. All of that must have been printed.
#[track_caller]
pub fn reasons(ran: &Finished) -> String {
    let text = |value: &serde_json::Value| value.as_str().unwrap().to_owned();
    let mut lines = Vec::new();
    for submission in ran.report["submissions"].as_array().unwrap() {
        let list = |name: &str| submission[name].as_array().into_iter().flatten();
        lines.extend(list("notes").map(text));
        lines.extend(list("skipped").map(|one| text(&one["file"]) + ": " + &text(&one["reason"])));
    }
    for line in &lines {
        assert!(ran.stdout.contains(line), "{line}\n{}", ran.stdout);
    }
    lines.join("\n")
}

#[test]
fn a_folder_for_each_contestant_and_a_missing_program_shows() {
    let dir = class(&[
        "ada/boggle.sh",
        "ada/src/MyScrabble.SH",
        "ada/notes.md",
        "bo/Boggle/main.sh",
        "bo/.hidden.sh",
        "scrabble/cy.sh",
        "README.md",
    ]);
    std::fs::create_dir(dir.path("class/dev")).unwrap();
    dir.write("class/di/.DS_Store", "");
    let ran =
        dir.run("grade --submissions class", 0)
            .says(&["no program", "ada/notes.md", "README.md"]);
    assert_eq!(
        ran.results(&["submission", "puzzle"]),
        ["ada boggle", "ada scrabble", "bo boggle", "cy scrabble"]
    );
    assert_eq!(
        ran.rows("submissions", &["name"]),
        ["ada", "bo", "cy", "dev", "di"]
    );
    for (file, answer) in [
        ("eli/boggle.sh", RESULT),
        ("eli/scrabble.sh", SCORE),
        ("fay/main.sh", SCORE),
    ] {
        dir.write(file, format!("cat <<'END'\n{answer}END"));
    }
    let names = |line| dir.run(line, 0).results(&["submission"]);
    assert_eq!(names("grade --submissions eli"), ["eli"; 2]);
    assert_eq!(names("grade cases/scrabble --submissions fay"), ["fay"]);
    assert_eq!(
        dir.run("grade --submissions class --puzzle scrabble", 0)
            .results(&["submission"]),
        ["ada", "cy"]
    );
}

#[test]
fn a_programs_puzzle_comes_from_the_flag_its_path_or_the_cases() {
    let dir = class(&["student10.sh", "student9.sh"]);
    dir.run("grade --submissions class", 2)
        .says(&["student9.sh: its path names none of boggle, scrabble"]);
    for line in [
        "grade --submissions class --puzzle scrabble",
        "grade cases/scrabble --submissions class",
    ] {
        assert_eq!(
            dir.run(line, 0).results(&["submission"]),
            ["student9", "student10"]
        );
    }
    std::fs::rename(dir.path("class"), dir.path("scrabble-week")).unwrap();
    assert_eq!(
        dir.run("grade --submissions scrabble-week/student9.sh", 0)
            .results(&["submission", "case"]),
        ["student9 scrabble/1"]
    );
}

#[test]
fn canvas_and_moodle_downloads_give_names_and_ids() {
    let dir = class(&[
        "lovelaceada_LATE_17_1000_scrabble-1.sh",
        "lovelaceada_17_5_boggle.sh",
        "Zoë Roy_8_assignsubmission_file_/scrabble.sh",
        "Zoë Roy_9_assignsubmission_file/scrabble.sh",
    ]);
    let ran = dir.run("grade --submissions class --format csv", 0);
    assert_eq!(
        ran.rows("submissions", &["name", "lms_id"]),
        ["Zoë Roy (8) 8", "Zoë Roy (9) 9", "lovelaceada 17"]
    );
    assert!(
        dir.read("reports/grades.csv")
            .contains("\r\nZoë Roy (8),8,0,1,0,1,1,100,no program for boggle,100,200,")
    );
}

#[test]
fn nobody_vanishes_and_what_cannot_be_graded_gets_no_grade() {
    let dir = class(&["ada.sh", "bo.hs", "cy/one.sh", "dev.zip"]);
    dir.write("class/cy/two.sh", "echo another");
    std::os::unix::fs::symlink("ada.sh", dir.path("class/eli.sh")).unwrap();
    std::os::unix::fs::symlink("cy", dir.path("class/fay")).unwrap();
    let ran = dir.run(
        "grade cases/scrabble --submissions class --format csv -v",
        2,
    );
    insta::assert_snapshot!(reasons(&ran));
    assert_eq!(
        ran.rows("submissions", &["name"]),
        ["ada", "bo", "cy", "dev", "eli", "fay"]
    );
    assert_eq!(ran.results(&["submission", "verdict"]), ["ada accepted"]);
    assert!(
        dir.read("reports/grades.csv")
            .contains("\r\nbo,,,,,scrabble is not fully graded,,100,")
    );
}

#[test]
fn a_canvas_students_files_are_one_hand_in_and_none_is_chosen_by_its_number() {
    let dir = class(&["ann_17_910_scrabble.sh"]);
    dir.write("class/ann_17_911_test_scrabble.sh", "echo all tests pass");
    dir.run("grade cases/scrabble --submissions class", 0)
        .says(&["taken for a test"]);
    let dir = class(&["ann_17_910_scrabble.sh"]);
    dir.write("class/ann_17_911_scrabble-1.sh", "echo another");
    let ran = dir
        .run("grade cases/scrabble --submissions class", 2)
        .says(&["not graded", "give each a folder"]);
    assert_eq!(ran.results(&["verdict"]), [""; 0]);
}

#[test]
fn where_another_file_may_be_the_program_nothing_is_graded() {
    let hand_ins: [&[&str]; 5] = [
        &["ann_17_905_solution.sh", "ann_17_906_scrabble_2.sh"],
        &["ada/final.sh", "ada/first/scrabble.sh"],
        &["ada/scrabble.hs", "ada/gen.sh"],
        &["bogglefan.sh"],
        &[
            "bo.hs",
            "download/ann_17_905_scrabble.sh",
            "download/lee_18_906_main.sh",
        ],
    ];
    for files in hand_ins {
        let dir = class(files);
        dir.write(
            &format!("class/{}", files[files.len() - 1]),
            "cat; echo another",
        );
        let ran = dir.run(
            "grade --submissions class --puzzle scrabble --format csv",
            2,
        );
        let points = ran.rows("scores", &["points"]);
        assert!(
            !points.is_empty() && points.iter().all(|one| one == "null"),
            "{files:?}"
        );
    }
    let dir = class(&["ada/scrabble.sh"]);
    dir.write("class/ada/part2.sh.txt", "echo another");
    dir.run("grade --submissions class", 2);
    class(&["ada/scrabble.sh", "ada/scrabble.zip", "ada/tests/all.sh"])
        .run("grade cases/scrabble --submissions class", 0);
}

#[test]
fn rows_that_may_be_one_person_are_pointed_out_and_the_reports_are_no_contestant() {
    let dir = class(&["ada_boggle.sh", "Ada-scrabble.sh"]);
    for _ in 0..2 {
        let ran = dir.run("grade --submissions class --out class/reports", 0);
        assert!(
            !ran.says(&["Ada-scrabble, ada_boggle are graded apart"])
                .stdout
                .contains("reports")
        );
    }
}

#[test]
fn people_whose_names_look_alike_stay_apart() {
    let people = |dir: &TestDir, cases: &str| {
        dir.run(&format!("grade {cases} --submissions class"), 0)
            .rows("submissions", &["name", "lms_id"])
    };
    let dir = class(&[
        "Lab_1_1001_attempt_x.sh",
        "Lab_1_1002_attempt_x.sh",
        "ada_2024_01_solve.sh",
    ]);
    assert_eq!(
        people(&dir, "cases/scrabble"),
        [
            "Lab_1_1001_attempt_x null",
            "Lab_1_1002_attempt_x null",
            "ada_2024_01_solve null"
        ]
    );
    assert_eq!(
        people(&class(&["Boggle/ada.sh", "Scrabble/bo.sh"]), "cases"),
        ["ada null", "bo null"]
    );

    let dir = class(&["a/boggle.sh", "b/scrabble.sh"]);
    for (from, to) in [("a", b"Zo\xeb"), ("b", b"Zo\xe9")] {
        let name: &std::ffi::OsStr = std::os::unix::ffi::OsStrExt::from_bytes(to);
        std::fs::rename(dir.path("class").join(from), dir.path("class").join(name)).unwrap();
    }
    assert_eq!(people(&dir, "cases"), ["Zo\\xe9 null", "Zo\\xeb null"]);
}

#[test]
fn work_that_is_not_graded_has_no_rank_and_is_in_no_total() {
    let dir = class(&["ada/boggle.sh", "ada/scrabble.hs", "bo/boggle.sh"]);
    dir.write("class/bo/boggle.sh", "echo wrong");
    dir.run("grade --submissions class --format html,csv", 2)
        .says(&["\n1  bo ", "\n–  ada "]);
    assert!(
        dir.read("reports/feedback/ada.html")
            .contains("1 of 1 case passed")
    );
    assert!(
        dir.read("reports/grades.csv")
            .contains("\r\nada,,1,1,100,,,,scrabble is not fully graded")
    );
}

#[test]
fn a_program_that_may_need_what_cannot_be_built_is_not_graded_unless_it_passes() {
    let dir = class(&[
        "ada/scrabble.sh",
        "ada/helper.hs",
        "bo/scrabble.sh",
        "bo/helper.hs",
    ]);
    dir.write("class/ada/scrabble.sh", "runghc helper.hs");
    let ran = dir
        .run("grade cases/scrabble --submissions class", 2)
        .says(&["may need ada/helper.hs"]);
    assert_eq!(
        ran.results(&["submission", "verdict"]),
        ["ada judge_error", "bo accepted"]
    );
    let ran = dir
        .run(
            "stress --submissions class --puzzle scrabble --seed 1 --only ada",
            2,
        )
        .says(&["may need"]);
    assert_eq!(
        ran.rows("trials", &["submission", "verdict"])[0],
        "ada judge_error"
    );
    assert!(
        !ran.rows("findings", &["submission"])
            .contains(&"ada".to_owned())
    );
}

#[test]
fn a_command_is_given_every_case_unless_it_names_a_puzzle() {
    let dir = class(&["boggle.sh"]);
    // Each file that a command names is hashed, and the binary is large.
    dir.write(
        "tilejudge.sh",
        format!("exec '{}' solve", crate::support::BINARY),
    );
    let ran = dir.run("grade --cmd 'sh tilejudge.sh'", 0);
    assert_eq!(
        ran.results(&["submission", "case"]),
        ["tilejudge boggle/1", "tilejudge scrabble/1"]
    );
    assert_eq!(
        dir.run("grade --cmd 'sh class/boggle.sh'", 0)
            .results(&["case"]),
        ["boggle/1"]
    );
}

#[test]
fn the_example_class_is_ranked_diagnosed_and_grouped_by_mistake() {
    needs!("python3", "node");
    let dir = TestDir::new();
    let ran = dir
        .finish(
            dir.command("grade")
                .arg(shipped("cases"))
                .arg("--submissions")
                .arg(shipped("examples/class")),
        )
        .exits(1);
    let expected = [
        r#"bo scrabble ["premium-under-old-tile"]"#,
        r#"cy boggle ["die-reused"]"#,
        r#"dev boggle ["die-reused"]"#,
    ];
    assert_eq!(
        ran.rows("diagnoses", &["submission", "puzzle", "mistakes"]),
        expected
    );
    ran.says(&[
        "\n1  ada ",
        "\n4  dev ",
        "2 of 4 in boggle: a die is used twice in one word (cy, dev)",
    ]);
}

#[test]
fn a_slip_in_a_name_is_taken_with_a_note_if_only_one_reading_fits() {
    let dir = class(&[
        "ada/scrable.sh",
        "bo/scrabble.sh.txt",
        "cy/scrable.sh",
        "dev/toggle.sh",
    ]);
    dir.write("class/cy/scrabbel.sh", "echo another");
    let ran = dir.run("grade --submissions class -v", 2);
    insta::assert_snapshot!(reasons(&ran));
    assert_eq!(
        ran.results(&["submission", "verdict"]),
        ["ada accepted", "bo accepted", "dev judge_error"]
    );
    assert!(
        dir.read("reports/feedback/ada.html")
            .contains("is taken for scrabble")
    );
}

#[test]
fn programs_that_differ_only_in_whitespace_are_pointed_out_to_the_teacher_alone() {
    let dir = TestDir::with_echo_cases(1);
    for (name, text) in [
        ("ada", "read x; echo $x"),
        ("bo", "cat"),
        ("cyril", "read  x;\r\necho $x\r\n"),
    ] {
        dir.write(&format!("class/{name}.sh"), text);
    }
    let ran = dir
        .run("grade --submissions class --puzzle none", 0)
        .says(&["none: ada, cyril"]);
    assert_eq!(
        ran.rows("identical", &["submissions"]),
        [r#"["ada","cyril"]"#]
    );
    assert!(!dir.read("reports/feedback/ada.html").contains("cyril"));

    dir.run("report reports --format sources", 0);
    let file = std::fs::File::open(dir.path("reports/sources.zip")).unwrap();
    let mut zip = zip::ZipArchive::new(file).unwrap();
    assert_eq!(zip.len(), 3);
    assert_eq!(
        std::io::read_to_string(zip.by_name("none/bo/bo.sh").unwrap()).unwrap(),
        "cat"
    );
}

#[test]
fn the_debug_log_shows_each_choice_about_a_hand_in() {
    let dir = class(&["ada/bogle.sh", "ada/notes.md", "README.md"]);
    let packed = [("hw/scrabble.sh.txt", "cat"), ("hw/test.sh", "echo ok")];
    dir.write("class/roybo_17_905_hw-1.zip", zip_of(&packed));
    let mut command = dir.command("grade --submissions class --jobs 1");
    let ran = dir.finish(command.env("TILEJUDGE_LOG", "debug"));
    let choices = [
        " belongs to ",
        "opened ",
        " is read as ",
        " is the program ",
        " is in no ",
    ];
    let log = ran
        .stderr
        .lines()
        .filter_map(|line| line.split("DEBUG ").nth(1));
    let mut own = log.filter(|line| choices.iter().any(|words| line.contains(words)));
    insta::assert_snapshot!(own.join("\n"));
}
