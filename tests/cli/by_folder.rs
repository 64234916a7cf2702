//! A whole repository of puzzles and solutions in one command.

use crate::support::TestDir;

const GRADE: &str = "grade tests --submissions code --by-folder";

fn repository(puzzles: &[&str], programs: &[&str]) -> TestDir {
    let dir = TestDir::new();
    for puzzle in puzzles {
        dir.write(&format!("tests/{puzzle}/input/1.txt"), "1\n");
        dir.write(&format!("tests/{puzzle}/output/1.txt"), "1\n");
    }
    for program in programs {
        dir.write(&format!("code/{program}"), "cat");
    }
    dir
}

#[test]
fn a_name_is_matched_however_it_is_spelt_and_the_rest_is_listed() {
    let puzzles = [
        "easy/AddThem",
        "easy/Maze/tests",
        "easy/Twin",
        "hard/Twin",
        "Scrabble",
        "Lonely",
    ];
    let matched = [
        ("01-add-them.sh", "add-them"),
        ("Add them/ada/solution.sh", "add-them"),
        ("bash/ADD_THEM.sh", "add-them"),
        ("hard/twin.sh", "hard-twin"),
        ("Maze/src/code.sh", "maze"),
        ("scrabble/bo.sh", "scrabble"),
    ];
    let unmatched = [
        "add-then.sh",
        "Maze/Other puzzle/code.sh",
        "maze.hs",
        "twin.sh",
    ];
    let mut programs = [&matched.map(|pair| pair.0)[..], &unmatched].concat();
    programs.extend(["Maze/README.md", "node_modules/maze.sh"]);
    let dir = repository(&puzzles, &programs);
    let ran = dir
        .run(GRADE, 0)
        .says(&["the nearest is add-them", "easy-twin, hard-twin"]);
    let mut rows = ran.rows("scores", &["submission", "puzzle"]);
    rows.sort_by_key(|row| row.to_lowercase());
    assert_eq!(
        rows,
        matched.map(|(file, puzzle)| format!("{file} {puzzle}"))
    );
    assert_eq!(
        ran.report["unmatched"]["programs"]
            .as_array()
            .unwrap()
            .len(),
        unmatched.len()
    );
    assert_eq!(
        ran.report["unmatched"]["puzzles"],
        serde_json::json!(["easy-twin", "lonely"])
    );
    dir.run(&format!("{GRADE} --strict"), 2);
    dir.run("report reports --format junit", 2);
    assert!(dir.read("reports/junit.xml").contains("lonely"));
}

#[test]
fn a_puzzles_own_files_count_and_its_programs_are_no_solutions() {
    let dir = repository(&[], &[]);
    dir.case("Near/1", "1\n", "1.01\n");
    dir.write(
        "Near/puzzle.toml",
        "tolerance = 0.1\nvalidator = 'valid.sh'",
    );
    dir.write("Near/valid.sh", "");
    dir.write("Near/code.sh", "cat");
    let ran = dir.run("grade . --submissions . --by-folder --strict", 0);
    assert_eq!(
        ran.results(&["submission", "verdict"]),
        ["Near/code.sh accepted"]
    );
}

#[test]
fn a_helper_file_is_not_failed_as_a_solution() {
    let dir = repository(&["echo"], &[]);
    dir.write("code/echo/main.sh", "source helper.sh");
    dir.write("code/echo/helper.sh", "");
    dir.write("code/echo/wrong.sh", "main=1 helper=2");
    let points = dir.run(GRADE, 2).rows("scores", &["points"]);
    assert_eq!(points, ["null", "null", "0.0"]);
}

#[test]
fn strict_applies_to_a_class_too() {
    let dir = TestDir::new();
    dir.copy("cases/scrabble/example.in", "cases/scrabble/1.in");
    dir.copy("cases/scrabble/example.out", "cases/scrabble/1.out");
    dir.write("class/ada/scrabble.sh", "cat");
    dir.run("grade --submissions class --strict", 1);
    dir.write("class/ada/boggle.sh", "cat");
    dir.run("grade --submissions class", 1);
    dir.run("grade --submissions class --strict", 2)
        .says(&["Programs without cases"]);
}

#[test]
#[ignore = "slow"]
fn with_500_puzzles_every_report_stays_small_and_shards_resume_and_baseline_work() {
    let puzzles: Vec<_> = (0..500).map(|number| format!("Puzzle{number}")).collect();
    let programs: Vec<_> = (0..500)
        .map(|number| format!("puzzle-{number}.sh"))
        .collect();
    let dir = repository(
        &puzzles.iter().map(String::as_str).collect::<Vec<_>>(),
        &programs.iter().map(String::as_str).collect::<Vec<_>>(),
    );
    dir.write("code/puzzle-7.sh", "echo 2");
    let whole = dir.run(&format!("{GRADE} --format html,csv,junit,markdown"), 1);
    assert!(whole.stdout.lines().count() < 20 && whole.stdout.contains("499 pass, 1 fail"));
    assert_eq!(whole.rows("scores", &[]).len(), 500);
    assert!(dir.read("reports/report.html").len() < 400_000);
    assert!(dir.read("reports/summary.md").lines().count() < 30);
    let table = dir.read("reports/grades.csv");
    assert!(table.contains("puzzle-7.sh,,puzzle7,0,1,0,") && table.len() < 25_000);
    dir.write("before.json", whole.report.to_string());

    for shard in 1..=2 {
        dir.write(
            &format!("{shard}/journal.jsonl"),
            dir.read("reports/journal.jsonl"),
        );
        let line = format!("{GRADE} --shard {shard}/2 --out {shard} --resume");
        dir.finish(&mut dir.command(&line));
    }
    let fields = ["submission", "puzzle", "points"];
    assert_eq!(
        dir.run("report 1 2", 1).rows("scores", &fields),
        whole.rows("scores", &fields)
    );
    dir.run(&format!("{GRADE} --baseline before.json --resume"), 0);
    let entries = || dir.read("reports/journal.jsonl").lines().count();
    let before = entries();
    dir.write("code/puzzle-8.sh", "echo 2");
    dir.run(&format!("{GRADE} --baseline before.json --resume"), 1)
        .says(&["1 newly failing"]);
    // A heading for the new run, and one result.
    assert_eq!(entries(), before + 2);
}

#[test]
fn a_puzzles_own_folder_may_be_given_as_a_dot() {
    let dir = repository(&["day10/tests"], &[]);
    dir.write("tests/day10/main.sh", "cat");
    let mut command = dir.command("grade . --submissions . --by-folder --strict");
    dir.finish(command.current_dir(dir.path("tests/day10")))
        .exits(0);
}
