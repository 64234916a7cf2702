//! Grading a large folder with the built-in solvers.

use crate::measure::{
    JOBS, command, expect_exit, peak_mebibytes, report, side_by_side, tilejudge, write_cases,
};
use std::path::Path;
use std::process::Command;
use std::time::Duration;
use tilejudge::Puzzle;

fn grade(folder: &Path, cases: &str) -> Command {
    tilejudge(folder, &format!("grade {cases} --out {cases}-reports"))
}

fn cat(folder: &Path, cases: &str) {
    let script = format!("find {cases} -type f -print0 | xargs -0 -P{JOBS} cat >/dev/null");
    expect_exit(command(folder, "sh", "-c").arg(script), 0);
}

/// Writes `count` cases to the folder `cases`, and times grading them beside reading them.
fn beside_cat(folder: &Path, cases: &str, count: usize, rounds: usize) -> Duration {
    write_cases(
        &folder.join(cases),
        &[Puzzle::Boggle, Puzzle::Scrabble],
        count,
    );
    let [graded, read] = side_by_side(
        rounds,
        [&|| expect_exit(&mut grade(folder, cases), 0), &|| {
            cat(folder, cases)
        }],
    );
    report(&format!("{count} cases"), graded, "find | xargs cat", read);
    graded
}

pub fn against_cat() {
    beside_cat(tempfile::tempdir().unwrap().path(), "cases", 50_000, 9);
}

pub fn ten_times_as_many() {
    let folder = tempfile::tempdir().unwrap();
    let few = beside_cat(folder.path(), "few", 50_000, 5);
    let many = beside_cat(folder.path(), "many", 500_000, 3);
    report("ten times the cases", many, "the time", few);
    println!(
        "  peak memory: {} MiB",
        peak_mebibytes(&mut grade(folder.path(), "many"))
    );
}
