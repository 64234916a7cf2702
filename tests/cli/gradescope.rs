//! The recipe in `examples/gradescope`, in a folder that is laid out as Gradescope's.

use crate::gradebook::{DOUBLE, SHAKY_DOUBLE, course};
use crate::support::{BINARY, TestDir, needs, wait_until};
use serde_json::Value;

const SECRET: &str = "7310000";

fn autograder() -> TestDir {
    let dir = course();
    std::fs::create_dir(dir.path("results")).unwrap();
    dir.copy("examples/gradescope", "source");
    let limited = dir.read("cases/copy/puzzle.toml") + "\nlimits.time = 0.3";
    dir.write("cases/copy/puzzle.toml", limited);
    std::fs::rename(dir.path("cases"), dir.path("source/cases")).unwrap();
    dir
}

/// Changes a setting at the top of the recipe, as a teacher would.
fn set(dir: &TestDir, old: &str, new: &str) {
    let recipe = dir.read("source/run_autograder");
    assert!(recipe.contains(old));
    dir.write("source/run_autograder", recipe.replacen(old, new, 1));
}

fn autograde(dir: &TestDir) -> Value {
    let binaries = std::path::Path::new(BINARY).parent().unwrap().display();
    let path = format!("{binaries}:{}", std::env::var("PATH").unwrap());
    let mut command = dir.command_of("bash", "source/run_autograder");
    dir.finish(command.env("AUTOGRADER", dir.path("")).env("PATH", path))
        .exits(0);
    assert!(!dir.read("results/results.json").contains(SECRET));
    dir.json("results/results.json")
}

fn tests(results: &Value) -> Vec<String> {
    let fields = ["name", "score", "max_score", "status", "visibility"];
    let line = |test: &Value| fields.map(|field| test[field].to_string()).join(" ");
    let tests = results["tests"].as_array().unwrap().iter();
    tests.map(|test| line(test).replace('"', "")).collect()
}

fn output(of: &Value) -> &str {
    of["output"].as_str().unwrap()
}

#[test]
fn hidden_points_wait_until_the_grades_are_published_unless_the_teacher_says_otherwise() {
    needs!("timeout");
    let dir = autograder();
    dir.write("submission/hw3/double.sh", SHAKY_DOUBLE);
    dir.write("submission/extra/copy.sh", "echo '<b>6'");
    let results = autograde(&dir);
    assert_eq!(
        ["score", "output_format", "stdout_visibility"].map(|field| results[field].to_string()),
        ["40.0", "\"text\"", "\"hidden\""]
    );
    assert_eq!(
        tests(&results),
        [
            "double: exam 20.0 60.0 failed after_published",
            "copy 0.0 20.0 failed visible",
            "double: sample 20.0 20.0 passed visible"
        ]
    );
    assert!(output(&results["tests"][1]).contains("+ <b>6"));
    assert!(!output(&results).contains(char::is_numeric), "{results}");

    set(&dir, "visibility=after_published", "visibility=visible");
    assert_eq!(
        tests(&autograde(&dir))[0],
        "double: exam 20.0 60.0 failed visible"
    );

    dir.write("submission/hw3/double2.sh", DOUBLE);
    let results = autograde(&dir);
    assert!(!results.to_string().contains("score\"") && output(&results).contains("double2.sh"));
}

#[test]
fn the_open_cases_of_a_group_with_hidden_ones_and_a_compilers_message_show_at_once() {
    let dir = TestDir::new();
    dir.write("echo/problem.yaml", "name: Echo");
    for (case, text) in [("sample/1", "in-the-open"), ("secret/1", SECRET)] {
        dir.write(&format!("echo/data/{case}.in"), text);
        dir.write(&format!("echo/data/{case}.ans"), text);
    }
    dir.write("ada.sh", "echo no");
    dir.write("bo.c", "int main() { return misspelt; }");
    for (file, shown) in [("ada.sh", "in-the-open"), ("bo.c", "misspelt")] {
        let line = format!("grade echo --submissions {file} --time-limit 1 --format gradescope");
        dir.run(&line, 1);
        let results = dir.json("reports/results.json");
        assert_eq!(
            tests(&results),
            [
                "echo 0.0 100.0 failed after_published",
                "echo (open cases) null null failed visible"
            ]
        );
        assert!(output(&results["tests"][1]).contains(shown));
    }
}

/// Gives `copy` 300 more cases, which come first and have larger inputs.
fn with_hundreds_of_cases(dir: &TestDir) {
    for number in 0..300 {
        dir.case(&format!("source/cases/copy/0-{number}"), "100\n", "100\n");
    }
    dir.write("submission/double.sh", DOUBLE);
}

#[test]
fn a_program_that_never_ends_gets_its_points_and_its_feedback_in_time() {
    needs!("timeout");
    let dir = autograder();
    with_hundreds_of_cases(&dir);
    set(&dir, "seconds=600", "seconds=20");
    let noting_the_timer = r#" sh -c 'echo $PPID >timer; exec "$@"' - tilejudge grade"#;
    set(&dir, " tilejudge grade", noting_the_timer);
    let endless = "read x; while ((x > 9 && SECONDS < 20)); do :; done; echo $x";
    dir.write("submission/copy.sh", endless);
    let journal = || std::fs::read_to_string(dir.path("reports/journal.jsonl")).unwrap_or_default();
    // The recipe's timer is set off as soon as only time-outs are left to wait for.
    let results = std::thread::scope(|scope| {
        let grading = scope.spawn(|| autograde(&dir));
        wait_until("five cases pass", || {
            journal().matches("accepted").count() == 5
        });
        let alarm = dir
            .command_of("sh", "-c 'kill -ALRM $(cat timer)'")
            .status();
        assert!(alarm.unwrap().success());
        grading.join().unwrap()
    });
    // All of `double`, and the one small case of `copy`.
    assert_eq!(results["score"], 80.07, "{results}");
    assert!(output(&results).contains("time-outs had used up the time for grading"));
    assert!(output(&results["tests"][0]).contains("not run"));
}

#[test]
fn a_right_program_for_which_there_is_no_time_is_not_graded() {
    needs!("timeout");
    let dir = autograder();
    with_hundreds_of_cases(&dir);
    set(&dir, "seconds=600", "seconds=3");
    dir.write("submission/copy.sh", "sleep 0.2; cat");
    let results = autograde(&dir);
    assert!(results["score"].is_null() && output(&results).contains("Grading was stopped"));
}

#[test]
fn there_are_results_even_if_tilejudge_refuses_to_grade() {
    needs!("timeout");
    let dir = autograder();
    let results = autograde(&dir);
    assert!(results["score"].is_null() && output(&results).contains("could not be graded"));
}
