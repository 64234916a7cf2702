//! `stress` on puzzles that are not built in.

use crate::support::{Finished, TestDir, needs};
use std::process::Stdio;

/// A count and that many digits. The solution adds them, and `ada.sh` forgets each 7.
fn sums() -> TestDir {
    let dir = TestDir::new();
    dir.write(
        "sum/model.sh",
        "read n; read -a v; for x in ${v[@]}; do ((s += x)); done; echo $s",
    );
    dir.write(
        "ada.sh",
        "read n; read -a v; for x in ${v[@]/7/0}; do ((s += x)); done; echo $s",
    );
    dir.write(
        "sum/valid.sh",
        "read n; read -r line; v=($line); [[ $line =~ ^[0-9](\\ [0-9])*$ && $n = ${#v[@]} ]] && ! read",
    );
    dir.write(
        "sum/gen.sh",
        "echo 12; for i in {1..11}; do printf '%s ' $((($1 + i) % 10)); done; echo 1",
    );
    dir.case("sum/1", "3\n1 2 3\n", "6\n");
    dir
}

fn stress(dir: &TestDir, keys: &[&str], flags: &str, code: i32) -> Finished {
    let files = [
        ("solution", "model"),
        ("validator", "valid"),
        ("generator", "gen"),
    ];
    let wanted = files.iter().filter(|(key, _)| keys.contains(key));
    let lines: String = wanted
        .map(|(key, file)| format!("{key} = '{file}.sh'\n"))
        .collect();
    dir.write("sum/puzzle.toml", lines);
    // Each generated input has a 7, and few mutations do.
    let runs = if keys.contains(&"generator") { 3 } else { 100 };
    dir.run(
        &format!("stress sum --submissions ada.sh --seed 1 --runs {runs} {flags}"),
        code,
    )
}

const ALL: [&str; 3] = ["solution", "validator", "generator"];

#[test]
fn a_generated_failure_shrinks_with_its_count_and_can_be_graded_again() {
    let dir = sums();
    let ran = stress(&dir, &ALL, "--save sum/found", 1).says(&["input:", "    7"]);
    assert_eq!(
        ran.rows("findings", &["input", "expected", "minimal"]),
        ["1\n7\n 7\n true"]
    );
    assert!(!ran.stdout.contains("cause is unknown"));
    assert_eq!(dir.list("sum/found").len(), 2);
    let command = &ran.rows("findings", &["reproduce"])[0];
    let again = dir.run(command.strip_prefix("tilejudge ").unwrap(), 1);
    assert_eq!(again.results(&["puzzle", "verdict"]), ["sum wrong_answer"]);
}

#[test]
fn with_only_a_validator_the_cases_are_mutated_alike_for_any_number_of_jobs() {
    let dir = sums();
    let fields = ["input", "compared", "found_at"];
    let found = |jobs| stress(&dir, &ALL[..2], jobs, 1).rows("findings", &fields);
    let finding = found("-j1");
    assert!(
        finding[0].starts_with("1\n7\n") && !finding[0].ends_with(" 1"),
        "{finding:?}"
    );
    assert_eq!(finding, found("-j3"));
}

#[test]
fn without_a_validator_a_generated_failure_is_not_shrunk() {
    let dir = sums();
    let ran = stress(&dir, &["solution", "generator"], "", 1).says(&["not shrunk", "validator"]);
    assert!(ran.rows("findings", &["input"])[0].starts_with("12\n"));
    // The case has no 7, and so no proposal has.
    let passed = stress(&dir, &["solution"], "", 0).rows("trials", &["passed"]);
    assert!(passed[0].parse::<usize>().unwrap() > 1, "{passed:?}");
    stress(&dir, &["generator"], "", 2).says(&["no solution", "--solution"]);
}

#[test]
fn a_failure_of_the_puzzles_own_programs_is_no_finding() {
    let faults = [
        (
            "model.sh",
            "exit 3",
            "the solution sum/model.sh exited with code 3",
        ),
        ("gen.sh", "kill -SEGV $$", "the generator sum/gen.sh"),
        ("gen.sh", "echo 2; echo 7", "is not a legal input"),
    ];
    for (file, text, message) in faults {
        let dir = sums();
        dir.write(&format!("sum/{file}"), text);
        let ran = stress(&dir, &ALL, "", 2).says(&[message]);
        assert_eq!(ran.rows("trials", &["verdict"]), ["judge_error"]);
        assert_eq!(ran.rows("findings", &[]).len(), 0);
    }
    let dir = sums();
    dir.write("never.sh", "exit 1");
    stress(&dir, &ALL, "--checker never.sh", 2).says(&["rejects the solution's own output"]);
}

#[test]
fn shrinking_passes_over_an_input_that_the_solution_fails_on_and_says_so() {
    let dir = sums();
    dir.write("sum/model.sh", dir.read("sum/model.sh") + "; ((n > 1))");
    let ran = stress(&dir, &ALL, "", 1).says(&["the puzzle is at fault"]);
    assert!(ran.rows("findings", &["input"])[0].starts_with("2\n"));
}

#[test]
#[ignore = "slow"]
fn eight_shapes_of_input_shrink_from_a_kilobyte_to_a_median_of_30_bytes() {
    needs!("python3");
    let dir = TestDir::new();
    dir.copy("tests/programs/shapes", "shapes");
    let mut sizes = Vec::new();
    for shape in dir
        .list("shapes")
        .iter()
        .filter(|name| *name != "README.md")
    {
        let model = dir.read(&format!("shapes/{shape}/model.c"));
        dir.write("right.c", format!("#define WRONG 0\n{model}"));
        dir.write("wrong.c", format!("#define WRONG 1\n{model}"));
        let validator = format!("shapes/{shape}/valid.py");
        let flags = format!("--validator {validator} --generator shapes/{shape}/gen.py");
        let ran = dir.run(
            &format!("stress --solution right.c --submissions wrong.c {flags} --seed 1 --runs 6"),
            1,
        );
        let finding = &ran.report["findings"][0];
        assert!(finding["original_bytes"].as_u64() >= Some(1000), "{shape}");
        let input = finding["input"].as_str().unwrap();
        dir.write("shrunk", input);
        let stdin = Stdio::from(std::fs::File::open(dir.path("shrunk")).unwrap());
        assert!(
            dir.command_of("python3", &validator)
                .stdin(stdin)
                .status()
                .unwrap()
                .success()
        );
        assert!(input.len() <= 60, "{shape}: {input}");
        sizes.push(input.len());
    }
    sizes.sort_unstable();
    assert!(sizes.len() == 8 && sizes[4] <= 30, "{sizes:?}");
}

#[test]
fn findings_whose_names_read_alike_are_both_kept() {
    let dir = TestDir::new();
    for (name, puzzle, text) in [("ann", "big-sum", "1\n"), ("ann-big", "sum", "2\n")] {
        dir.case(&format!("cases/{puzzle}/1"), text, text);
        dir.write(
            &format!("cases/{puzzle}/puzzle.toml"),
            "solution = 'model.sh'",
        );
        dir.write(&format!("cases/{puzzle}/model.sh"), "cat");
        dir.write(&format!("class/{name}/{puzzle}.sh"), "read x; echo 0");
    }
    dir.run("stress cases --submissions class --runs 1", 1);
    let kept = ["", "-2"].map(|end| dir.read(&format!("reports/findings/ann-big-sum{end}.in")));
    assert_eq!(kept, ["1\n", "2\n"]);
}
