//! `--regrade NAME=PATH` holds in later runs.

use crate::support::{TestDir, zip_of};

const GRADE: &str = "grade --submissions class";
const DOUBLE: &str = "read x; echo $((2 * x))";

/// Both have `copy` right, and half of `double`. `mail/double.sh` is right.
fn class() -> TestDir {
    let dir = TestDir::with_two_puzzles();
    for name in ["ada", "bo"] {
        dir.write(&format!("class/{name}/copy.sh"), "cat");
        dir.write(&format!("class/{name}/double.sh"), "echo 4");
    }
    dir.write("mail/double.sh", DOUBLE);
    dir
}

/// Ada's and Bo's points for `double`.
#[track_caller]
fn points(dir: &TestDir, line: &str) -> [f64; 2] {
    let ran = dir.finish(&mut dir.command(line));
    assert_ne!(ran.code, Some(2), "{}{}", ran.stdout, ran.stderr);
    [1, 3].map(|at| ran.report["scores"][at]["points"].as_f64().unwrap())
}

#[test]
fn an_appeal_holds_in_every_later_run_even_once_its_file_is_gone() {
    let dir = class();
    dir.run(GRADE, 1);
    dir.run(&format!("{GRADE} --regrade ada=mail/double.sh"), 1)
        .says(&["Regraded ada: 150 → 200 of 200 points"]);
    dir.write("bo.zip", zip_of(&[("work/double.sh", DOUBLE)]));
    dir.run(&format!("{GRADE} --only ada --case copy"), 0);
    dir.run(&format!("{GRADE} --regrade bo=bo.zip"), 0)
        .says(&["Regraded bo: 150 → 200", "Appeals (2)"]);
    std::fs::remove_dir_all(dir.path("mail")).unwrap();
    std::fs::remove_file(dir.path("bo.zip")).unwrap();

    dir.run(&format!("{GRADE} --resume"), 0)
        .says(&["nothing had to be judged anew"]);
    let listed = "ada: double.sh is graded for double, in place of what was handed in";
    dir.run(GRADE, 0).says(&[listed, "bo: bo.zip is graded"]);
    dir.run("report reports", 0).says(&[listed]);
    let page = dir.read("reports/feedback/ada.html");
    assert!(page.contains("On appeal, double.sh is graded") && !page.contains("bo.zip"));
    assert_eq!(points(&dir, GRADE), [100.0, 100.0]);
}

#[test]
fn the_gradebooks_grade_is_on_the_page_and_an_appeal_prints_the_old_and_the_new_one() {
    let dir = class();
    let export = "Student,ID,Section,Lab 1 (7)\nPoints Possible,,,20\nada,1,,\nbo,2,,\n";
    dir.write("export.csv", export);
    let grade = format!("{GRADE} --gradebook export.csv");
    dir.run(&grade, 1);
    dir.run(&format!("{grade} --regrade ada=mail/double.sh"), 1)
        .says(&["in Lab 1: 15 → 20 of 20"]);
    dir.run(&format!("{grade} --regrade bo"), 1);
    assert!(dir.read("reports/gradebook.csv").contains("ada,1,,20"));
    let page = dir.read("reports/feedback/bo.html");
    assert!(page.contains("Grade for Lab 1: 15 of 20") && !page.contains("20 of 20"));
}

#[test]
fn it_ends_when_the_teacher_says_so_or_the_hand_in_changes() {
    let dir = class();
    let both = format!("{GRADE} --regrade ada=mail/double.sh --regrade bo=mail");
    assert_eq!(points(&dir, &both), [100.0, 100.0]);
    dir.run(&format!("{GRADE} --regrade ada"), 1)
        .says(&["The appeal of ada has ended", "Regraded ada: 200 → 150"]);
    assert_eq!(points(&dir, GRADE), [50.0, 100.0]);

    dir.write("class/bo/double.sh", "echo 0");
    dir.run(GRADE, 1)
        .says(&["the appeal of bo does not hold, as the hand-in has changed"]);
    assert_eq!(points(&dir, GRADE), [50.0, 0.0]);
}

#[test]
fn another_assignment_in_the_same_folder_neither_gets_an_appeal_nor_ends_it() {
    let dir = class();
    dir.run(&format!("{GRADE} --regrade ada=mail/double.sh"), 1);
    dir.case("next/1", "1\n", "1\n");
    dir.write("later/ada.sh", "cat");
    for flags in ["", "--regrade ada"] {
        let ran = dir.run(&format!("grade next --submissions later {flags}"), 0);
        assert!(ran.report["appeals"].is_null() && !ran.stderr.contains("appeal"));
    }
    assert_eq!(points(&dir, GRADE), [100.0, 50.0]);
}

#[test]
fn appeals_for_two_puzzles_add_up_and_a_folders_name_still_tells_the_puzzle() {
    let dir = class();
    dir.write("class/ada/copy.sh", "echo 0");
    dir.write("mail/copy/main.sh", "cat");
    dir.write("worse/double.sh", "echo 0");
    for work in [
        "worse",
        "mail/copy/main.sh",
        "mail/double.sh",
        "mail/double.sh",
    ] {
        dir.run(&format!("{GRADE} --regrade ada={work}"), 1);
    }
    let ran = dir.run(GRADE, 1);
    assert_eq!(ran.rows("scores", &["points"])[..2], ["100.0", "100.0"]);
    assert_eq!(ran.rows("appeals", &["name"]), ["main.sh", "double.sh"]);
}

#[test]
fn an_appeal_that_is_refused_is_not_stored_and_one_that_is_lost_is_an_error() {
    let dir = class();
    let appeal = format!("{GRADE} --regrade ada=mail/double.sh");
    dir.run(&format!("{appeal} --regrade nobody"), 2);
    assert_eq!(points(&dir, GRADE), [50.0, 50.0]);

    dir.run(&appeal, 1);
    std::fs::remove_dir_all(dir.path("reports/appeals/.work")).unwrap();
    dir.run(GRADE, 2)
        .says(&["cannot grade the appeal of ada", "--regrade 'ada=PATH'"]);
    dir.run(&appeal, 1);
    assert_eq!(points(&dir, GRADE), [100.0, 50.0]);
    for (list, cause) in [
        ("{", "give each appeal again"),
        ("{\"format\": 2}", "upgrade"),
    ] {
        dir.write("reports/appeals/appeals.json", list);
        dir.run(GRADE, 2).says(&[cause]);
        assert_eq!(dir.read("reports/appeals/appeals.json"), list);
    }
}

#[test]
fn merged_shards_neither_undo_an_appeal_nor_lose_their_own() {
    let dir = class();
    let shards = |flags: &str| {
        for shard in 1..=2 {
            let line = format!("{GRADE} --shard {shard}/2 --out s{shard} {flags}");
            dir.finish(&mut dir.command(&line));
        }
    };
    dir.run(&format!("{GRADE} --regrade ada=mail/double.sh"), 1);
    shards("");
    let advice = "--regrade 'ada=reports/appeals/.work/1/mail/double.sh'";
    dir.run("report s1 s2", 2)
        .says(&["lacks the appeal of ada", advice]);
    shards(&format!("{advice} --regrade bo=mail"));
    assert_eq!(points(&dir, "report s1 s2"), [100.0, 100.0]);
    assert_eq!(points(&dir, GRADE), [100.0, 100.0]);
}

#[test]
fn a_file_that_is_picked_from_a_hand_in_keeps_its_data_and_a_lone_one_gets_no_zero_without() {
    let dir = TestDir::with_echo_cases(2);
    let program = "read x; echo $((x * $(cat factor.txt)))";
    dir.write("class/ada/first.sh", "read x; echo 0");
    dir.write("class/ada/second.sh", program);
    dir.write("class/ada/factor.txt", "1");
    dir.write("class/bo/main.sh", "cat");
    dir.run(GRADE, 2);
    dir.run(&format!("{GRADE} --regrade ada=class/ada/second.sh"), 0)
        .says(&["Regraded ada: not graded → 100"]);
    dir.run(GRADE, 0).says(&["second.sh is graded"]);
    dir.run(&format!("{GRADE} --regrade ada=."), 2)
        .says(&["has the cases in it"]);

    dir.write(
        "mail/fix.c",
        "#include \"helper.h\"\nint main(void) { copy(); }",
    );
    dir.write("mail/helper.h", "void copy(void) {}");
    for flags in ["--regrade bo=mail/fix.c", ""] {
        let ran = dir.run(&format!("{GRADE} {flags}"), 2).says(&["helper.h"]);
        assert_eq!(ran.rows("scores", &["points"]), ["100.0", "null"]);
    }
}

/// Ada has `copy` wrong in two weeks, whose cases differ, and has appealed for the first.
fn two_weeks() -> TestDir {
    let dir = TestDir::new();
    for week in ["week1", "week2"] {
        dir.case(
            &format!("{week}/copy/1"),
            format!("{week}\n"),
            format!("{week}\n"),
        );
        dir.write(&format!("class/ada/{week}/copy.sh"), "echo 0");
        dir.write(&format!("class/bo/{week}/copy.sh"), "cat");
    }
    dir.write("mail/week1/copy.sh", "cat");
    dir.run(
        "grade week1 week2 --submissions class --regrade ada=mail",
        1,
    );
    dir
}

#[test]
fn an_appeal_follows_its_puzzle_to_another_id() {
    let dir = two_weeks();
    dir.run("grade week1 --submissions class", 0)
        .says(&["mail is graded for copy,"]);
    dir.run("grade week1 week2 --submissions class", 1)
        .says(&["mail is graded for week1-copy,"]);

    let dir = TestDir::with_echo_cases(3);
    dir.write("class/ada.sh", "echo 0");
    dir.write("class/bo.sh", "cat");
    dir.write("fix.sh", "cat");
    dir.run(&format!("{GRADE} --regrade ada=fix.sh"), 0);
    dir.run(&format!("{GRADE} --puzzle none"), 0);
    dir.write("cases/puzzle.toml", "name = 'renamed'");
    dir.case("cases/4", "4\n", "4\n");
    dir.run(GRADE, 0).says(&["fix.sh is graded for renamed"]);
    let class = dir.path("class");
    dir.run(&format!("grade --submissions '{}'", class.display()), 0);

    dir.run(&format!("{GRADE} --out other"), 1);
    dir.run("report other --out reports", 2)
        .says(&["lacks the appeal of ada"]);
}

#[test]
fn an_appeal_whose_puzzle_is_in_doubt_stops_the_run_until_it_is_given_again_or_ended() {
    for (flag, code) in [("ada=reports/appeals/.work/1/fix.sh", 0), ("ada", 1)] {
        let dir = TestDir::with_echo_cases(1);
        dir.write("class/ada.sh", "echo 0");
        dir.write("class/bo.sh", "cat");
        dir.write("fix.sh", "cat");
        dir.run(&format!("{GRADE} --regrade ada=fix.sh"), 0);
        dir.case("other/1", "x\n", "x\n");
        let other = "grade other --submissions class";
        dir.run(other, 2)
            .says(&["unclear whether other is", &format!("--regrade '{flag}'")]);
        dir.run(&format!("{other} --regrade {flag}"), code);
        dir.run(other, code);
    }
}

#[test]
fn regrading_one_puzzle_leaves_the_appeal_on_another() {
    for work in ["mail/double.sh", "mail"] {
        let dir = class();
        dir.write("mail/copy.sh", "cat");
        dir.run(&format!("{GRADE} --regrade ada={work}"), 1);
        dir.run("grade cases/copy --submissions class --regrade ada", 0);
        assert_eq!(points(&dir, GRADE), [100.0, 50.0]);
        dir.run(GRADE, 1).says(&["is graded for double, in place"]);
    }
}
