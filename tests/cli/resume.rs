//! Interrupted runs, and going on with them.

use crate::support::{TestDir, signal, wait_until};
use std::process::{Child, Stdio};

const CASES: usize = 6;
const GRADE: &str = "grade --cmd 'sh echo.sh' --puzzle none --jobs 1 --time-limit 10";

/// The program logs each run, and waits on case 4 for as long as a file named `gate` exists.
fn dir() -> TestDir {
    let dir = TestDir::with_echo_cases(CASES);
    dir.write(
        "echo.sh",
        "read n; echo $n >> log; for i in $(seq 200); do [ $n = 4 -a -e gate ] && sleep 0.1; done; echo $n",
    );
    dir.write("log", "");
    dir
}

fn start_and_hold(dir: &TestDir) -> Child {
    dir.write("gate", "");
    dir.write("log", "");
    let grader = dir
        .command(GRADE)
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    wait_until("case 4 runs", || dir.read("log").contains('4'));
    grader
}

/// The cases that a resumed run had to run.
fn resume(dir: &TestDir, flags: &str) -> String {
    let _ = std::fs::remove_file(dir.path("gate"));
    dir.write("log", "");
    let ran = dir.run(&format!("{GRADE} --resume {flags}"), 0);
    assert_eq!(
        (ran.results(&["verdict"]).len(), &ran.report["partial"]),
        (CASES, &false.into())
    );
    dir.read("log").replace('\n', "")
}

#[test]
fn ctrl_c_leaves_a_partial_report_and_keeps_the_complete_one() {
    let dir = dir();
    let complete = dir.run(GRADE, 0).report;
    let mut grader = start_and_hold(&dir);
    signal(&grader, "INT");
    assert_eq!(grader.wait().unwrap().code(), Some(2));
    let partial = dir.json("reports/report.json");
    assert_eq!(
        (
            &partial["partial"],
            partial["results"].as_array().unwrap().len()
        ),
        (&true.into(), 3)
    );
    assert!(
        dir.read("reports/report.html")
            .contains("This report is partial")
    );
    assert_eq!(dir.json("reports/report.previous.json"), complete);
    assert_eq!(resume(&dir, ""), "456");
}

#[test]
fn a_kill_and_a_torn_line_lose_only_that_line_and_one_run_holds_the_folder() {
    let dir = dir();
    let complete = dir.run(GRADE, 0).report;
    let mut grader = start_and_hold(&dir);
    dir.run(GRADE, 2).says(&["another run is writing there"]);
    grader.kill().and_then(|()| grader.wait()).unwrap();
    assert_eq!(dir.json("reports/report.json"), complete);
    let journal = dir.read("reports/journal.jsonl");
    dir.write("reports/journal.jsonl", &journal[..journal.len() - 9]);
    assert_eq!([resume(&dir, ""), resume(&dir, "")], ["3456", ""]);
}

#[test]
fn resume_runs_what_changed_and_nothing_else() {
    let dir = dir();
    assert_eq!(resume(&dir, ""), "123456");
    dir.case("cases/2", "7\n", "7\n");
    assert_eq!(resume(&dir, ""), "7");
    assert_eq!(resume(&dir, "--memory-limit 99"), "173456");
    dir.write("echo.sh", dir.read("echo.sh") + " # changed");
    assert_eq!(resume(&dir, ""), "173456");
}

#[test]
fn a_full_disk_stops_the_run_and_spares_the_previous_report() {
    let dir = dir();
    let complete = dir.run(GRADE, 0).report;
    // No file may pass 512 bytes, which the journal does after a few cases.
    let mut limited = dir.command_of("sh", "-c");
    limited
        .arg(format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {GRADE}"))
        .arg(crate::support::BINARY);
    assert_eq!(
        dir.finish(&mut limited)
            .exits(2)
            .says(&["journal.jsonl", "--resume"])
            .report,
        complete
    );
    assert!((1..CASES).contains(&resume(&dir, "").len()));
}
