//! Grading a large folder with the built-in solvers.

use crate::measure::{JOBS, command, expect_exit, peak_mebibytes, report, side_by_side, tilejudge, write_cases};
use tilejudge::Puzzle;

const BOTH: [Puzzle; 2] = [Puzzle::Boggle, Puzzle::Scrabble];

pub fn against_cat() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    write_cases(&folder.join("cases"), &BOTH, 50_000);
    let script = format!("find cases -type f -print0 | xargs -0 -P{JOBS} cat >/dev/null");
    let [grade, cat] = side_by_side(
        9,
        [&|| expect_exit(&mut tilejudge(folder, "grade"), 0), &|| {
            expect_exit(command(folder, "sh", "-c").arg(&script), 0)
        }],
    );
    report("50,000 cases", grade, "find | xargs cat", cat);
}

pub fn ten_times_as_many() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    write_cases(&folder.join("few"), &BOTH, 50_000);
    write_cases(&folder.join("many"), &BOTH, 500_000);
    let grade = |cases: &str| tilejudge(folder, &format!("grade {cases} --out {cases}-reports"));
    let [many, few] = side_by_side(3, [&|| expect_exit(&mut grade("many"), 0), &|| expect_exit(&mut grade("few"), 0)]);
    report("500,000 cases", many, "50,000 cases", few);
    println!("  peak memory: {} MiB", peak_mebibytes(&mut grade("many")));
}
