//! Nothing of a hidden case reaches a contestant.

use crate::support::TestDir;

/// Every part of a hidden case has this in it.
const SECRET: &str = "zq9";
/// It copies its input to both streams, with a mistake.
const LEAKER: &str = "read x; echo \"$x\" >&2; echo \"got $x\"; [[ $x != *crash* ]]";

fn puzzle(keys: &str) -> TestDir {
    let dir = TestDir::new();
    dir.write(
        "cases/puzzle.toml",
        format!(
            "name = 'echo'\n{keys}\n[groups.sample]\npoints = 30\n\
             [groups.exam]\npoints = 70\nhidden = true\n\
             [groups.overlap]\npoints = 0\ncases = 'exam/*'"
        ),
    );
    dir.case("cases/sample/open", "in-the-open\n", "in-the-open\n");
    dir.case("cases/exam/zq9-name", "zq9-input\n", "zq9-input\n");
    dir.case("cases/exam/zq9-crash", "zq9-crash\n", "zq9-crash\n");
    dir.write("class/ada.sh", LEAKER);
    dir
}

#[track_caller]
fn assert_is_kept_from_ada(dir: &TestDir) {
    let page = dir.read("reports/feedback/ada.html");
    assert!(!page.contains(SECRET), "{page}");
    assert!(dir.read("reports/report.html").contains(SECRET));
}

#[test]
fn a_page_has_no_name_input_output_or_stderr_of_a_hidden_case() {
    let dir = puzzle("");
    dir.write("cases/exam/zq9-broken.in", "zq9");
    dir.run("grade --submissions class", 2).says(&[SECRET]);
    assert_is_kept_from_ada(&dir);
    assert!(
        dir.read("reports/feedback/ada.html")
            .contains("got in-the-open")
    );

    dir.run("grade cases/exam --submissions class", 2);
    assert_is_kept_from_ada(&dir);
    for shard in 1..=2 {
        let line = format!("grade --submissions class --shard {shard}/2 --out s{shard}");
        dir.finish(&mut dir.command(&line));
    }
    dir.run("report s1 s2", 2);
    assert_is_kept_from_ada(&dir);
}

#[test]
fn nor_a_checkers_message_nor_its_failure() {
    for (end, code) in [("exit 1", 1), ("exit 3", 2)] {
        let dir = puzzle("checker = 'check.sh'");
        dir.write(
            "cases/check.sh",
            format!("cmp -s $2 $3 && exit; cat $3 >&2; {end}"),
        );
        dir.run("grade --submissions class", code);
        assert_is_kept_from_ada(&dir);
    }
}

#[test]
fn nor_a_finding_that_was_made_from_one() {
    let dir = puzzle("solution = 'model.sh'");
    dir.write("cases/model.sh", "cat");
    dir.write("class/ada.sh", "sed s/-crash/-wrong/");
    dir.run("stress cases --submissions class --seed 1", 1);
    assert_is_kept_from_ada(&dir);
}

#[test]
fn a_packages_secret_cases_are_hidden() {
    let dir = TestDir::new();
    dir.write("echo/problem.yaml", "name: Echo");
    for (case, text) in [("sample/1", "in-the-open"), ("secret/zq9", "zq9-input")] {
        for extension in ["in", "ans"] {
            dir.write(&format!("echo/data/{case}.{extension}"), text);
        }
    }
    dir.write("class/ada.sh", LEAKER);
    dir.run("grade echo --submissions class --time-limit 1", 1);
    assert_is_kept_from_ada(&dir);
    assert!(
        dir.read("reports/feedback/ada.html")
            .contains("got in-the-open")
    );
}

#[test]
fn a_compilers_message_is_shown_even_if_every_case_is_hidden() {
    let dir = puzzle("");
    dir.write("bo.c", "int main() { return misspelt; }");
    dir.run("grade cases/exam --submissions bo.c", 1);
    let page = dir.read("reports/feedback/bo.html");
    assert!(page.contains("undeclared") && !page.contains(SECRET));
}

#[test]
fn groups_and_the_total_are_in_the_table_and_in_the_grades() {
    let dir = puzzle("");
    dir.write("class/bo.sh", "sed s/-crash/-wrong/");
    dir.write("class/cy.hs", "");
    let ran = dir.run("grade --submissions class --format csv,markdown", 2);
    let ends = |start: &str| {
        let line = ran.stdout.lines().find(|line| line.starts_with(start));
        let words: Vec<_> = line.unwrap().split_whitespace().collect();
        words[words.len() - 3..].join(" ")
    };
    assert!(ran.stdout.contains("exam /70  sample /30  total /100"));
    assert_eq!([ends("1  bo"), ends("–  cy")], ["35 30 65", "– – –"]);
    assert!(dir.read("reports/summary.md").contains("| 35 | 30 | 65 |"));

    let grades = dir.read("reports/grades.csv");
    let lines: Vec<_> = grades.lines().collect();
    assert!(lines[0].ends_with(",echo_points,echo_exam_points,echo_sample_points,late"));
    assert!(lines[1].starts_with("bo,,2,3,65,,65,100,") && lines[1].ends_with(",65,35,30,"));
    assert!(
        lines[3].starts_with("cy,,,,,echo is not fully graded,,100,") && lines[3].ends_with(",,,,")
    );
}

#[test]
fn a_file_under_a_near_name_is_refused() {
    for name in ["puzzle.toml.txt", "Puzzle.toml"] {
        let dir = puzzle("");
        std::fs::rename(dir.path("cases/puzzle.toml"), dir.path("cases").join(name)).unwrap();
        for cases in [".", "cases", "cases/exam", "cases --puzzle none"] {
            dir.run(&format!("grade {cases} --submissions class"), 2)
                .says(&[name, "rename it to puzzle.toml"]);
        }
        assert!(!dir.path("reports/feedback").exists());
    }
    let dir = TestDir::new();
    dir.case("echo/data/secret/1", "1", "1");
    dir.write("echo/output_validators/check.sh", "");
    dir.run("grade echo --cmd cat", 2)
        .says(&["looks like a Kattis package"]);
    dir.write("echo/problem.yml", "");
    dir.run("grade echo --cmd cat", 2)
        .says(&["rename it to problem.yaml"]);
}

#[test]
fn a_misspelt_hidden_group_is_refused_whatever_is_named() {
    let dir = puzzle("");
    dir.write("cases/model.sh", "cat");
    let table = [
        ("[groups.exma]", "this group has no case"),
        (
            "[groups.a]\ncases = ['sample', 'exma']",
            "`exma` fits no case",
        ),
    ];
    for (group, words) in table {
        let keys = format!("solution = 'model.sh'\n{group}\npoints = 1\nhidden = true");
        dir.write("cases/puzzle.toml", keys);
        for command in ["grade cases", "grade cases/exam", "stress cases"] {
            dir.run(&format!("{command} --submissions class"), 2)
                .says(&[words]);
        }
    }
}

#[test]
fn a_case_is_hidden_under_any_path_and_with_puzzle_none() {
    let dir = puzzle("");
    let link = |target, name| std::os::unix::fs::symlink(target, dir.path(name)).unwrap();
    dir.case("cases/sample/copy", "zq9-input\r\n", "zq9-input\r\n");
    dir.case("other/own", "1\n", "1\n");
    link("../cases/exam/zq9-crash.in", "other/1.in");
    link("../cases/exam/zq9-crash.out", "other/1.out");
    link("cases/exam", "linked");
    for cases in [
        "cases",
        "cases/sample",
        "other",
        "linked",
        "cases --puzzle none",
    ] {
        dir.run(&format!("grade {cases} --submissions class"), 1);
        assert_is_kept_from_ada(&dir);
    }
    assert!(
        dir.read("reports/feedback/ada.html")
            .contains("got in-the-open")
    );

    std::fs::remove_dir_all(dir.path("cases/sample")).unwrap();
    dir.case("cases/sample/1", "1\n", "1\n");
    std::fs::rename(dir.path("cases/exam"), dir.path("vault")).unwrap();
    link("../vault", "cases/exam");
    dir.run("grade cases/exam --submissions class", 1);
    assert_is_kept_from_ada(&dir);
}

#[test]
fn without_groups_a_folder_named_hidden_is() {
    let dir = TestDir::new();
    dir.case("cases/Hidden/1", "zq9\n", "zq9\n");
    dir.write("class/ada.sh", LEAKER);
    for cases in ["cases", "cases/Hidden", "cases --tolerance 1"] {
        dir.run(&format!("grade {cases} --submissions class"), 1);
        assert_is_kept_from_ada(&dir);
    }
}

#[test]
fn a_contestant_gets_the_teams_message_and_full_feedback_with_its_hint() {
    let dir = TestDir::new();
    dir.write("echo/problem.yaml", "problem_format_version: 2025-09");
    for (case, text) in [
        ("sample/1", "first"),
        ("secret/a/1", "in-the-open"),
        ("secret/b", "zq9"),
    ] {
        for extension in ["in", "ans"] {
            dir.write(&format!("echo/data/{case}.{extension}"), text);
        }
    }
    dir.write(
        "echo/data/secret/a/1.yaml",
        "full_feedback: true\nhint: Think again",
    );
    dir.write("echo/data/secret/b.yaml", "hint: zq9-hint");
    dir.write("class/ada.sh", "sed s/in-/out-/\\;s/q/x/");
    for (saying, shown) in [
        (
            "echo zq9 > $3/judgemessage.txt; echo Nearly > $3/teammessage.txt",
            "Nearly",
        ),
        ("echo zq9 >&2", "the checker rejects the output"),
    ] {
        dir.write(
            "echo/output_validator/v.sh",
            format!("cmp -s - $2 && exit 42; {saying}; exit 43"),
        );
        dir.run("grade echo --submissions class --time-limit 1", 1);
        assert_is_kept_from_ada(&dir);
        let page = dir.read("reports/feedback/ada.html");
        for text in [shown, "in-the-open", "Think again"] {
            assert!(page.contains(text), "{text}\n{page}");
        }
    }
}

#[test]
fn a_folder_hides_in_any_spelling_unless_its_group_says_otherwise() {
    for folder in ["hidden1", "secrets", "hidden_tests"] {
        let dir = TestDir::new();
        dir.case(&format!("cases/{folder}/1"), "zq9\n", "zq9\n");
        dir.write("class/ada.sh", LEAKER);
        let grade = || dir.run("grade cases --submissions class", 1);
        grade();
        assert_is_kept_from_ada(&dir);
        let group = format!("[groups.{folder}]\npoints = 8");
        dir.write("cases/puzzle.toml", &group);
        grade();
        assert_is_kept_from_ada(&dir);
        dir.write("cases/puzzle.toml", group + "\nhidden = false");
        grade();
        assert!(dir.read("reports/feedback/ada.html").contains(SECRET));
    }
}

#[test]
fn a_labs_glob_hides_cases_of_an_exercise_with_groups_of_its_own() {
    let dir = TestDir::new();
    dir.write(
        "lab/puzzle.toml",
        "[groups.exam]\npoints = 1\nhidden = true\ncases = 'add/exam/*'",
    );
    dir.write("lab/add/puzzle.toml", "groups.exam.points = 8");
    dir.case("lab/add/exam/1", "zq9\n", "zq9\n");
    dir.write("class/ada.sh", LEAKER);
    for cases in ["lab", "lab/add"] {
        dir.run(&format!("grade {cases} --submissions class"), 1);
        assert_is_kept_from_ada(&dir);
    }
}

#[test]
fn a_puzzles_keys_under_another_name_are_refused() {
    for name in ["puzzle.txt", "puzzle", "puzzle - Copy.toml", "add.toml"] {
        let dir = TestDir::with_echo_cases(1);
        let path = format!("cases/{name}");
        dir.write(&path, "[package]\nname = 'another tool'");
        dir.run("grade cases --cmd cat", 0);
        dir.write(&path, "groups.exam.points = 1");
        dir.run("grade cases --cmd cat", 2)
            .says(&[&path, "rename it to puzzle.toml"]);
        dir.write("cases/puzzle.toml", "");
        dir.run("grade cases --cmd cat", 0);
    }
}
