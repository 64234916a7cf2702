//! Running a part of a class again: `--only`, `--case`, `--fail-fast`, `--max-timeouts` and `--regrade`.

use crate::support::TestDir;

const GRADE: &str = "grade --submissions class";

fn class() -> TestDir {
    let dir = TestDir::with_two_puzzles();
    for name in ["ada", "Bo Roy"] {
        dir.write(&format!("class/{name}/copy.sh"), "cat");
        dir.write(&format!("class/{name}/double.sh"), "echo 4");
    }
    dir
}

#[test]
fn only_and_case_pick_contestants_and_cases_and_keep_the_classs_results() {
    let dir = class();
    dir.run(GRADE, 1);
    let ran = dir
        .run(
            &format!("{GRADE} --only bo-roy --case 2 --case 'copy/*'"),
            0,
        )
        .says(&["no grades"]);
    assert_eq!(
        ran.results(&["submission", "case"]),
        ["Bo Roy copy/1", "Bo Roy copy/2", "Bo Roy double/2"]
    );
    dir.run(&format!("{GRADE} --resume"), 1)
        .says(&["Reused 8 results", "nothing had to be judged anew"]);
    dir.run(&format!("{GRADE} --only adda"), 2)
        .says(&["the nearest is ada"]);
    dir.run(&format!("{GRADE} --case 3"), 2)
        .says(&["no case fits --case 3"]);
    dir.run(
        "stress --submissions class --puzzle boggle --only nobody",
        2,
    )
    .says(&["no contestant is named"]);
}

#[test]
fn fail_fast_stops_at_the_same_case_however_many_workers_there_are() {
    let dir = TestDir::with_echo_cases(40);
    dir.write("ada.sh", "read x; echo $x >> ran.log; ((x < 3)) && echo $x");
    for jobs in [1, 4] {
        let ran = dir.run(
            &format!("grade --cmd 'bash ada.sh' --puzzle none --fail-fast -j {jobs}"),
            1,
        );
        assert_eq!(ran.results(&["case"]), ["1", "2", "3"]);
        assert_eq!(ran.rows("scores", &["points"]), ["null"]);
        assert!(jobs > 1 || dir.read("ran.log") == "1\n2\n3\n");
    }
}

#[test]
fn max_timeouts_marks_the_cases_that_were_not_run_and_a_resume_runs_them() {
    let dir = TestDir::with_echo_cases(8);
    let script = "read x; while [[ 2456 == *$x* ]] && ((SECONDS < 20)); do :; done; echo $x";
    dir.write("ada.sh", script);
    let grade = "grade --submissions ada.sh --puzzle none --time-limit 0.1";
    for jobs in [4, 1] {
        let ran = dir.run(&format!("{grade} --max-timeouts 2 -j {jobs}"), 1);
        let ran = ran.says(&["After 2 time-outs in a row", "the smallest of 3 that fail"]);
        let ran = ran.says(&["8 cases: 2 accepted, 3 not run, 3 time limit"]);
        assert_eq!(ran.results(&["verdict"])[5..], ["not_run"; 3]);
        assert_eq!(ran.rows("scores", &["passed", "total"]), ["2 8"]);
    }
    dir.run(&format!("{grade} --resume"), 1)
        .says(&["Reused 5 results", "4 accepted, 4 time limit"]);
    dir.run(&format!("{grade} --resume --max-timeouts 1"), 1)
        .says(&["Reused 2 results", "6 not run"]);
}

#[test]
fn an_appeal_judges_one_contestant_anew_and_keeps_the_others() {
    let dir = class();
    dir.run(GRADE, 1);
    dir.run(&format!("{GRADE} --regrade ada"), 1)
        .says(&["Reused 4 results", "4 had to be judged anew, for ada"]);
    dir.write("mail/double.sh", "read x; echo $((2 * x))");
    let ran = dir
        .run(&format!("{GRADE} --regrade 'Bo Roy=mail/double.sh'"), 1)
        .says(&["in place of what was handed in"]);
    assert_eq!(
        ran.rows("scores", &["submission", "points"]),
        ["Bo Roy 100.0", "Bo Roy 100.0", "ada 100.0", "ada 50.0"]
    );
    dir.write("mail/letter.pdf", "");
    dir.run(&format!("{GRADE} --regrade ada=mail/letter.pdf"), 2)
        .says(&["no program in mail/letter.pdf"]);
}
