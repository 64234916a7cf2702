//! The downloads of Canvas, Moodle and the others, as their own code names them.

use crate::support::{Finished, TestDir, zip_of};

const RIGHT: &str = "cat";
const WRONG: &str = "echo no";
const GRADE: &str = "grade cases/copy --submissions class.zip";
const EXPORT: &str = "Student,ID,Section,Copy (55),Quiz (56)\nPoints Possible,,,10.00,5.00\n\
                      \"One, Ann\",4011,A,,\n\"Two, Bob\",4012,A,,3.00\n";
const TAIL: &str = "Grade can be changed,Last modified (submission),Last modified (grade)";

fn class(files: &[(&str, &str)]) -> TestDir {
    let dir = TestDir::with_two_puzzles();
    dir.write("class.zip", zip_of(files));
    dir
}

#[track_caller]
fn fill(dir: &TestDir, export: &str, code: i32) -> Finished {
    dir.write("export.csv", export);
    dir.run(&format!("{GRADE} --gradebook export.csv"), code)
}

/// The cells of `gradebook.csv` below a title. No cell before those may have a comma.
fn column(dir: &TestDir, title: &str) -> Vec<String> {
    let text = dir.read("reports/gradebook.csv");
    let mut rows = text.lines().map(|line| Vec::from_iter(line.split(',')));
    let at = rows.next().unwrap().iter().position(|cell| *cell == title);
    rows.map(|row| row[at.unwrap()].to_owned()).collect()
}

fn gradebook(ran: &Finished, list: &str) -> String {
    ran.report["gradebook"][list].to_string()
}

#[test]
fn a_number_at_the_start_of_a_files_name_is_no_id() {
    let dir = class(&[
        ("oneann_4011_7300501_20251234_copy.sh", RIGHT),
        ("twobob_4012_7300502_copy.sh", RIGHT),
    ]);
    let ran = fill(&dir, EXPORT, 0);
    assert_eq!(
        ran.rows("submissions", &["feedback_file"]),
        [
            "oneann_4011_7300501_feedback.html",
            "twobob_4012_7300502_feedback.html"
        ]
    );
    assert!(
        dir.read("reports/gradebook.csv")
            .ends_with("4011,A,10\n\"Two, Bob\",4012,A,10\n")
    );
}

#[test]
fn uploads_that_canvas_has_renamed_get_their_names_back() {
    let main = "#include \"io.v2.h\"\nint main(void) { putchar(getchar()); }";
    let dir = class(&[
        (
            "oneann_4011_901_main-3f2b8c1e-7a4d-4e9b-b1c6-0d5e8f7a2c94.c",
            main,
        ),
        (
            "oneann_4011_902_io-9c1d2e3f-0a1b-4c5d-8e7f-112233445566.v2.h",
            "#include <stdio.h>",
        ),
        ("twobob_4012_911_main-7.c", main),
        ("twobob_4012_912_io-7.v2.h", "#include <stdio.h>"),
    ]);
    assert_eq!(dir.run(GRADE, 0).rows("scores", &["points"]), ["100.0"; 2]);
}

#[test]
fn a_file_for_canvas_has_no_cell_that_could_undo_a_later_grade() {
    let dir = class(&[("oneann_4011_901_copy.sh", "echo 1")]);
    let ran = fill(&dir, EXPORT, 1);
    assert_eq!(
        dir.read("reports/gradebook.csv"),
        "Student,ID,Section,Copy (55)\nPoints Possible,,,10.00\n\"One, Ann\",4011,A,5\n"
    );
    assert_eq!(
        ran.report["gradebook"]["entered"],
        serde_json::json!([{"submission": "oneann", "column": "Copy", "grade": 5.0, "out_of": 10.0}])
    );
    assert_eq!(gradebook(&ran, "no_work"), r#"["Two, Bob"]"#);
}

#[test]
fn the_other_members_of_a_canvas_group_are_not_said_to_have_no_work() {
    let dir = class(&[("group1_4011_901_copy.sh", RIGHT)]);
    let ran = fill(&dir, EXPORT, 0).says(&[
        "a group's work, whose grade Canvas gives to every member (1)\n  group1: in the row of One, Ann",
        "a 0 for a member would replace the group's grade (1)\n  Two, Bob",
    ]);
    assert_eq!(gradebook(&ran, "no_work"), "[]");
    assert!(dir.read("reports/gradebook.csv").ends_with("4011,A,10\n"));
}

#[test]
fn members_who_are_graded_one_by_one_share_an_upload() {
    let dir = class(&[
        ("oneann_4011_901_copy.sh", RIGHT),
        ("twobob_4012_901_copy.sh", RIGHT),
    ]);
    fill(&dir, EXPORT, 0);
    assert!(
        dir.read("reports/gradebook.csv")
            .ends_with("4011,A,10\n\"Two, Bob\",4012,A,10\n")
    );
}

#[test]
fn plain_names_with_two_numbers_are_not_merged() {
    for [ada, bo] in [["hw_2_7_ada", "hw_2_8_bo"], ["team_1_2_ada", "team_1_3_bo"]] {
        let dir = class(&[(&format!("{ada}.sh"), RIGHT), (&format!("{bo}.sh"), WRONG)]);
        assert_eq!(
            dir.run(GRADE, 1).rows("scores", &["submission", "points"]),
            [format!("{ada} 100.0"), format!("{bo} 0.0")]
        );
    }
}

#[test]
fn attempts_that_cannot_be_put_in_order_are_not_graded() {
    let dir = class(&[
        ("17-900 - Ada - oct. 10, 2025 1022/a.sh", WRONG),
        ("17-900 - Ada - déc. 2, 2025 930/a.sh", RIGHT),
        ("18-900 - Bo - déc. 2, 2025 931 - a.sh", RIGHT),
    ]);
    let ran = dir.run(GRADE, 2).says(&[
        "unclear which of the attempts of \"déc. 2, 2025 930\", \"oct. 10, 2025 1022\" is the last",
    ]);
    assert_eq!(
        ran.rows("scores", &["submission", "points"]),
        ["Ada null", "Bo 100.0"]
    );
}

#[test]
fn graded_work_that_reaches_no_row_is_an_error() {
    let dir = class(&[
        ("oneann_4011_901_copy.sh", RIGHT),
        ("goneguy_4099_902_copy.sh", RIGHT),
    ]);
    fill(&dir, EXPORT, 2).says(&[
        "goneguy: no row has the id 4099",
        "Not all of the work gets its grade",
    ]);
    assert!(dir.read("reports/gradebook.csv").ends_with("4011,A,10\n"));

    let dir = class(&[("anon_x7Kp2_901_copy.sh", RIGHT)]);
    fill(&dir, EXPORT, 2).says(&["it is anonymous", "No grade could be entered"]);
}

#[test]
fn moodles_import_is_explained_and_a_row_that_it_would_skip_is_an_error() {
    let dir = class(&[("Ann One_21_assignsubmission_file/copy.sh", RIGHT)]);
    let worksheet = |can_change| {
        format!(
            "Identifier,Full name,Grade,Maximum grade,{TAIL}\nParticipant 21,Ann One,,10,{can_change},-,-\n"
        )
    };
    fill(&dir, &worksheet("Yes"), 0).says(&[
        "upload it before the feedback",
        "Allow updating records that have been modified more recently",
    ]);
    fill(&dir, &worksheet("No"), 2).says(&["unlock them in its gradebook first (1)\n  Ann One"]);
}

#[test]
fn a_students_name_may_start_with_a_dot() {
    let file = ". Mono_21_assignsubmission_file/copy.sh";
    let dir = class(&[(file, RIGHT), ("._. Mono_21_assignsubmission_file", "")]);
    dir.write(
        "export.csv",
        "Identifier,Full name,Grade,Maximum grade\nParticipant 21,. Mono,,10\n",
    );
    dir.write(&format!("class/{file}"), RIGHT);
    for work in ["class.zip", "class"] {
        let ran = dir.run(
            &format!("grade cases/copy --submissions {work} --gradebook export.csv"),
            0,
        );
        assert_eq!(column(&dir, "Grade"), ["10"]);
        // Moodle's upload would skip a hidden file.
        assert_eq!(
            ran.rows("submissions", &["feedback_file"]),
            ["Mono_21_assignsubmission_file_feedback.html"]
        );
    }
}

#[test]
fn a_number_that_the_code_knows_of_stays_in_a_helpers_name() {
    let dir = class(&[
        ("oneann_4011_901_copy.sh", "source part-2.sh; show"),
        ("oneann_4011_902_part-2.sh", "show() { cat; }"),
    ]);
    assert_eq!(dir.run(GRADE, 0).rows("scores", &["points"]), ["100.0"]);
}

#[test]
fn a_data_file_that_canvas_may_have_renamed_is_there_under_both_names() {
    let dir = class(&[
        (
            "oneann_4011_901_copy-2.sh",
            "n=1; cat words.txt part-$n.txt && cat",
        ),
        (
            "oneann_4011_902_words-9c1d2e3f-0a1b-4c5d-8e7f-112233445566.txt",
            "",
        ),
        ("oneann_4011_903_part-1.txt", ""),
    ]);
    assert_eq!(dir.run(GRADE, 0).rows("scores", &["points"]), ["100.0"]);
}

#[test]
fn blind_marking_fills_the_rows_by_their_ids_and_a_draft_is_pointed_out() {
    let dir = class(&[
        ("Participant_21_assignsubmission_file/copy.sh", RIGHT),
        ("Participant_22_assignsubmission_file/copy.sh", RIGHT),
        ("Participant_23_assignsubmission_file/copy.sh", WRONG),
    ]);
    let worksheet = format!(
        "Identifier,Status,Grade,Maximum grade,{TAIL}\n\
         Participant 21,Submitted for grading,,10.00,Yes,-,-\n\
         Participant 22,Submitted for grading - 5 mins late,,10.00,Yes,-,-\n\
         Participant 23,Draft (not submitted) - 1 hour late,,10.00,Yes,-,-\n\
         Participant 24,No submission,,10.00,Yes,-,-\n"
    );
    fill(&dir, &worksheet, 1)
        .says(&["a draft that was never submitted (1)\n  participant 23: Draft (not submitted)\n"]);
    assert_eq!(column(&dir, "Grade"), ["10", "10", "0", ""]);

    // Whoever may see through it gets a worksheet with the names.
    let worksheet = "Identifier,Full name,Status,Grade,Maximum grade\n\
                     Participant 21,Ann,,,8\nParticipant 22,Bob,,,8\nParticipant 23,Cat,,,8\n";
    fill(&dir, worksheet, 1);
    assert_eq!(column(&dir, "Grade"), ["8", "8", "0"]);
}

#[test]
fn a_scale_and_moodles_export_of_all_grades_are_refused() {
    let dir = class(&[("Ann One_21_assignsubmission_file/copy.sh", RIGHT)]);
    let scale = format!(
        "Identifier,Full name,Status,Grade,Scale,{TAIL}\n\
         Participant 21,Ann One,Submitted for grading,,\"1   2   3   4   5\",Yes,-,-\n"
    );
    fill(&dir, &scale, 2).says(&["graded on a scale (1, 2, 3, 4, 5)"]);
    let export = "First name,Last name,ID number,Assignment: Copy (Real),Course total (Real),\
                  Last downloaded from this course\nAnn,One,CS1001,-,-,1767000000\n";
    fill(&dir, export, 2).says(&["\"Download grading worksheet\""]);
    assert!(!dir.path("reports/gradebook.csv").exists());
}

#[test]
fn a_column_that_the_teacher_has_added_is_left_alone() {
    let dir = class(&[("Ann One_21_assignsubmission_file/copy.sh", RIGHT)]);
    let worksheet = format!(
        "Identifier,Full name,Status,Grade,Bonus,Maximum Grade,{TAIL}\n\
         Participant 21,Ann One,Submitted for grading,,2,25.00,Yes,-,-\n\
         Participant 22,Bob Two,No submission,7.50,2,25.00,Yes,-,-\n"
    );
    fill(&dir, &worksheet, 0);
    assert_eq!(column(&dir, "Grade"), ["25", "7.50"]);
    assert_eq!(column(&dir, "Bonus"), ["2", "2"]);
}

#[test]
fn teams_are_found_by_the_names_that_moodles_zip_gives_them() {
    let dir = class(&[
        ("Salt amp; Pepper_5_assignsubmission_file/copy.sh", RIGHT),
        ("Default group_assignsubmission_file/copy.sh", RIGHT),
        ("Group 1-1_24_assignsubmission_file/copy.sh", RIGHT),
        ("CC++ fans_8_assignsubmission_file/copy.sh", RIGHT),
    ]);
    let teams = [
        "Salt & Pepper",
        "Default group",
        "Group 1-1",
        "Group 11",
        "C/C++_fans",
        "Group 1-1",
    ];
    let mut worksheet = format!("Identifier,Full name,Status,Group,Grade,Maximum grade,{TAIL}\n");
    for (id, team) in (21..).zip(teams) {
        worksheet += &format!("Participant {id},Student {id},,{team},,10.00,Yes,-,-\n");
    }
    let ran = fill(&dir, &worksheet, 0);
    assert_eq!(column(&dir, "Grade"), ["10", "10", "10", "", "10", "10"]);
    assert_eq!(
        ran.report["gradebook"]["entered"].as_array().unwrap().len(),
        4
    );
}

#[test]
fn a_gradebooks_ids_decide_whether_a_name_is_canvass() {
    let export = "Student,ID,Section,Copy (55)\nPoints Possible,,,10\nAnn,2,A,\n";
    let dir = class(&[("ann_2_7_copy.sh", RIGHT), ("ann_2_8_notes.txt", "")]);
    fill(&dir, export, 0);
    assert_eq!(column(&dir, "Copy (55)"), ["10", "10"]);

    let dir = class(&[
        ("inf_101_1234_ada.sh", RIGHT),
        ("inf_101_1235_bo.sh", WRONG),
    ]);
    let ran = fill(&dir, export, 2);
    assert_eq!(ran.rows("scores", &["points"]), ["100.0", "0.0"]);
}

#[test]
fn a_number_that_names_a_puzzle_is_not_taken_for_canvass_counter() {
    let dir = class(&[
        ("oneann_4011_901_week-1.sh", RIGHT),
        ("oneann_4011_902_week-2-1.sh", RIGHT),
    ]);
    for week in ["week-1", "week-2"] {
        dir.write(&format!("weeks/{week}/puzzle.toml"), "");
        dir.case(&format!("weeks/{week}/1"), "1\n", "1\n");
    }
    let ran = dir.run("grade weeks --submissions class.zip", 0);
    assert_eq!(ran.rows("scores", &["points"]), ["100.0"; 2]);
}
