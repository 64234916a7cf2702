//! Submissions as people have them.

use crate::support::{Desk, GAME, MOVE, RESULT, SCORE, needs, shipped};

/// With one case of each puzzle, and programs that print the answer which their name or `default` asks for.
fn class(files: &[&str]) -> Desk {
    let desk = Desk::new();
    desk.case("cases/boggle/1", GAME, RESULT);
    desk.case("cases/scrabble/1", MOVE, SCORE);
    for file in files {
        desk.write(
            &format!("class/{file}"),
            format!("cat <<'END'\n{}END", if file.to_lowercase().contains("boggle") { RESULT } else { SCORE }),
        );
    }
    desk
}

#[test]
fn a_folder_for_each_contestant_and_a_missing_program_shows() {
    let desk = class(&[
        "ada/boggle.sh",
        "ada/src/MyScrabble.SH",
        "ada/notes.md",
        "bo/Boggle/main.sh",
        "bo/.hidden.sh",
        "scrabble/cy.sh",
        "README.md",
    ]);
    std::fs::create_dir(desk.path("class/dev")).unwrap();
    let ran = desk.run("grade --submissions class", 0).says(&["no program", "ada/notes.md", "README.md"]);
    assert_eq!(ran.results(&["submission", "puzzle"]), ["ada boggle", "ada scrabble", "bo boggle", "cy scrabble"]);
    assert_eq!(ran.rows("submissions", &["name"]), ["ada", "bo", "cy", "dev"]);
    desk.copy("examples/class/ada", "eli");
    assert_eq!(desk.run("grade --submissions eli", 0).results(&["submission"]), ["eli"; 2]);
    assert_eq!(desk.run("grade --submissions class --puzzle scrabble", 0).results(&["submission"]), ["ada", "cy"]);
}

#[test]
fn a_programs_puzzle_comes_from_the_flag_its_path_or_the_cases() {
    let desk = class(&["student10.sh", "student9.sh"]);
    desk.run("grade --submissions class", 2).says(&["student9.sh: its path names none of boggle, scrabble"]);
    for line in ["grade --submissions class --puzzle scrabble", "grade cases/scrabble --submissions class"] {
        assert_eq!(desk.run(line, 0).results(&["submission"]), ["student9", "student10"]);
    }
    std::fs::rename(desk.path("class"), desk.path("scrabble-week")).unwrap();
    assert_eq!(
        desk.run("grade --submissions scrabble-week/student9.sh", 0).results(&["submission", "case"]),
        ["student9 scrabble/1"]
    );
}

#[test]
fn canvas_and_moodle_downloads_give_names_ids_and_the_latest_upload() {
    let desk = class(&[
        "lovelaceada_LATE_17_1000_scrabble-1.sh",
        "lovelaceada_17_999_scrabble.sh",
        "lovelaceada_17_5_boggle.sh",
        "Zoë Roy_8_assignsubmission_file_/scrabble.sh",
        "Zoë Roy_9_assignsubmission_file/scrabble.sh",
    ]);
    desk.write("class/lovelaceada_17_999_scrabble.sh", "exit 1");
    let ran = desk.run("grade --submissions class --format csv", 0).says(&["scrabble-1.sh is used in its place"]);
    assert_eq!(ran.rows("submissions", &["name", "lms_id"]), ["Zoë Roy (8) 8", "Zoë Roy (9) 9", "lovelaceada 17"]);
    assert!(
        desk.read("reports/grades.csv")
            .contains("\r\nlovelaceada,17,1,1,100,1,1,100,\r\nZoë Roy (8),8,0,1,0,1,1,100,no program for boggle\r\n")
    );
}

#[test]
fn nobody_vanishes_and_what_cannot_be_graded_gets_no_grade() {
    let desk = class(&["ada.sh", "bo.kt", "cy/one.sh", "cy/two.sh", "dev.zip"]);
    std::os::unix::fs::symlink("ada.sh", desk.path("class/eli.sh")).unwrap();
    std::os::unix::fs::symlink("cy", desk.path("class/fay")).unwrap();
    let ran = desk.run("grade cases/scrabble --submissions class --format csv", 2).says(&[
        "bo.kt: no language has the extension .kt",
        "unclear which of cy/one.sh, cy/two.sh",
        "dev.zip: it is an archive",
        "eli.sh: it is a symlink",
        "fay: it is a symlink",
    ]);
    assert_eq!(ran.rows("submissions", &["name"]), ["ada", "bo", "cy", "dev", "eli", "fay"]);
    assert_eq!(ran.results(&["submission", "verdict"]), ["ada accepted"]);
    assert!(desk.read("reports/grades.csv").contains("\r\nbo,,0,1,,scrabble is not fully graded\r\n"));
}

#[test]
fn a_settings_file_among_the_submissions_is_not_trusted() {
    let desk = class(&["ada.sh"]);
    desk.write("class/tilejudge.toml", "languages.bash.run = ['false']");
    let grade = |flags: &str| {
        desk.finish(
            desk.command(&format!("grade ../cases/scrabble --submissions . --out ../reports {flags}"))
                .current_dir(desk.path("class")),
        )
    };
    grade("").exits(0).says(&["not trusted"]);
    grade("--config tilejudge.toml").exits(2);
}

#[test]
fn a_command_is_given_every_case_unless_it_names_a_puzzle() {
    let desk = class(&["boggle.sh"]);
    let ran = desk.finish(desk.command("grade --cmd").arg(format!("'{}' solve", crate::support::BINARY))).exits(0);
    assert_eq!(ran.results(&["submission", "case"]), ["tilejudge boggle/1", "tilejudge scrabble/1"]);
    assert_eq!(desk.run("grade --cmd 'sh class/boggle.sh'", 0).results(&["case"]), ["boggle/1"]);
}

#[test]
fn the_example_class_is_ranked_diagnosed_and_grouped_by_mistake() {
    needs!("python3", "node");
    let desk = Desk::new();
    let ran = desk
        .finish(desk.command("grade").arg(shipped("cases")).arg("--submissions").arg(shipped("examples/class")))
        .exits(1);
    let expected =
        [r#"bo scrabble ["premium-under-old-tile"]"#, r#"cy boggle ["die-reused"]"#, r#"dev boggle ["die-reused"]"#];
    assert_eq!(ran.rows("diagnoses", &["submission", "puzzle", "mistakes"]), expected);
    ran.says(&["\n1  ada ", "\n4  dev ", "2 of 4 in boggle: a die is used twice in one word (cy, dev)"]);
}
