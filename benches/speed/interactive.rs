//! Dialogues: what an exchange costs, and whether a race can change a verdict.

use crate::measure::{command, expect_exit, in_repository, report, side_by_side, tilejudge};
use itertools::Itertools;
use std::fs;
use std::path::Path;
use std::process::Stdio;
use std::sync::atomic::{AtomicBool, Ordering};
use tempfile::TempDir;

const EXCHANGES: usize = 100_000;
const REPEATS: usize = 1000;
/// For each core: how many dialogues run at a time, and how many threads only spin.
const LOAD: usize = 2;
const ROUNDS: usize = 7;

/// A folder with the program `NAME.c`, and the `puzzle` whose interactor is `NAME_judge.c`.
fn set_up(name: &str, keys: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let copy = |from: String, to: &str| {
        let from = in_repository("tests/programs/interactive").join(from);
        fs::copy(from, folder.path().join(to)).unwrap();
    };
    fs::create_dir(folder.path().join("puzzle")).unwrap();
    copy(format!("{name}.c"), "program.c");
    copy(format!("{name}_judge.c"), "puzzle/judge.c");
    let keys = format!("interactor = 'judge.c'\n{keys}");
    fs::write(folder.path().join("puzzle/puzzle.toml"), keys).unwrap();
    folder
}

/// The whole of `grade`, against only the two programs.
pub fn against_bare_pipes() {
    let folder = set_up("echo", "limits.time = 10");
    let folder = folder.path();
    fs::write(folder.join("puzzle/1.in"), format!("{EXCHANGES}\n")).unwrap();
    for words in [
        "-O2 -w program.c -o program",
        "-O2 -w puzzle/judge.c -o judge",
    ] {
        expect_exit(&mut command(folder, "gcc", words), 0);
    }
    let graded = || {
        expect_exit(
            &mut tilejudge(folder, "grade puzzle --submissions program.c"),
            0,
        )
    };
    let [graded, bare] = side_by_side(ROUNDS, [&graded, &|| over_bare_pipes(folder)]);
    report(
        &format!("{EXCHANGES} exchanges"),
        graded,
        "bare pipes",
        bare,
    );
}

fn over_bare_pipes(folder: &Path) {
    let mut program = command(folder, "./program", "");
    let mut program = program
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut judge = command(folder, "./judge", "puzzle/1.in");
    judge
        .stdin(program.stdout.take().unwrap())
        .stdout(program.stdin.take().unwrap());
    expect_exit(&mut judge, 0);
    assert!(program.wait().unwrap().success());
}

/// Prints the verdicts that each ending gets on a loaded machine.
pub fn races() {
    let folder = set_up("endings", "checker_protocol = 'kattis'\nlimits.time = 0.05");
    let (folder, is_over) = (folder.path(), AtomicBool::new(false));
    let endings =
        fs::read_to_string(in_repository("tests/programs/interactive/endings.txt")).unwrap();
    let endings = endings
        .lines()
        .filter_map(|line| line.split_once(' '))
        .collect_vec();
    for ((ending, _), number) in endings.iter().cartesian_product(0..REPEATS) {
        fs::write(folder.join(format!("puzzle/{ending}_{number}.in")), ending).unwrap();
    }
    let jobs = LOAD * rayon::current_num_threads();
    std::thread::scope(|scope| {
        for _ in 0..jobs {
            scope.spawn(|| {
                while !is_over.load(Ordering::Relaxed) {
                    std::hint::spin_loop()
                }
            });
        }
        let words = format!("grade puzzle --submissions program.c --format json -j {jobs}");
        let mut grade = command(folder, env!("CARGO_BIN_EXE_tilejudge"), &words);
        let status = grade.env("TILEJUDGE_CACHE", folder.join("cache")).status();
        is_over.store(true, Ordering::Relaxed);
        assert_eq!(status.unwrap().code(), Some(2));
    });

    let report = fs::read(folder.join("reports/report.json")).unwrap();
    let report: serde_json::Value = serde_json::from_slice(&report).unwrap();
    for (ending, right) in endings {
        let results = report["results"].as_array().unwrap().iter();
        let own = results.filter(|one| {
            one["case"]
                .as_str()
                .unwrap()
                .starts_with(&format!("{ending}_"))
        });
        let counts = own.counts_by(|one| one["verdict"].as_str().unwrap());
        println!("  {ending}: {counts:?}, where {right} is right");
    }
}
