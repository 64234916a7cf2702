//! `check --strengthen`, on the puzzles in `tests/programs/puzzles`.

use crate::measure::{JOBS, SYSTEM_PATH, command, expect_exit, in_repository, report, time};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use tempfile::TempDir;

/// The puzzle on which the other tools are tried. Its solution is in Python.
const COMPARED: &str = "inland-ponds";
const CASES_TEST: &str =
    "for n in 1 2 3; do /usr/bin/python3 solution.py < $n.in | cmp -s - $n.out || exit 1; done";
const COSMIC_RAY: &str = "[cosmic-ray]\nmodule-path = 'solution.py'\ntimeout = 2.0\nexcluded-modules = []\n\
                          test-command = 'sh test.sh'\ndistributor.name = 'local'";

pub fn listed(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten();
    let mut paths = Vec::from_iter(entries.map(|entry| entry.unwrap().path()));
    paths.sort();
    paths
}

fn inputs_in(folder: &Path) -> Vec<PathBuf> {
    listed(folder)
        .into_iter()
        .filter(|path| path.extension().is_some_and(|end| end == "in"))
        .collect()
}

/// A folder whose `puzzle` has the solution and the cases, and no faulty program.
pub fn set_up(original: &Path) -> (TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    let (puzzle, mut solution) = (folder.path().join("puzzle"), String::new());
    fs::create_dir(&puzzle).unwrap();
    for path in listed(original).iter().filter(|path| path.is_file()) {
        let name = path.file_name().unwrap().to_str().unwrap();
        fs::copy(path, puzzle.join(name)).unwrap();
        if name.starts_with("solution.") {
            solution = name.to_owned();
        }
    }
    fs::write(
        puzzle.join("puzzle.toml"),
        format!("solution = '{solution}'"),
    )
    .unwrap();
    (folder, solution)
}

pub fn tilejudge(folder: &Path, words: &str) -> Command {
    let mut command = command(folder, env!("CARGO_BIN_EXE_tilejudge"), words);
    let path = format!("{SYSTEM_PATH}:{}", std::env::var("PATH").unwrap());
    command
        .env("TILEJUDGE_CACHE", folder.join("cache"))
        .env("PATH", path);
    command
}

/// How many of the faulty programs the cases catch, with the validators and without.
pub fn catching() {
    for flags in ["--validator puzzle/validator.py", ""] {
        let (mut caught, mut faulty, mut legal, mut proposed) = (0, 0, 0, 0);
        for original in listed(&in_repository("tests/programs/puzzles"))
            .iter()
            .filter(|path| path.is_dir())
        {
            let (folder, solution) = set_up(original);
            let (folder, puzzle) = (folder.path(), folder.path().join("puzzle"));
            let taken = time(|| {
                expect_exit(
                    &mut tilejudge(
                        folder,
                        &format!("check puzzle --strengthen --jobs {JOBS} {flags}"),
                    ),
                    0,
                )
            });
            // Only the legal proposals are adopted.
            for input in inputs_in(&folder.join("reports/proposed")) {
                let mut validator = command(&puzzle, "python3", "validator.py");
                proposed += 1;
                if matches!(
                    validator
                        .stdin(fs::File::open(&input).unwrap())
                        .status()
                        .unwrap()
                        .code(),
                    Some(0 | 42)
                ) {
                    legal += 1;
                    for path in [input.with_extension("out"), input] {
                        fs::copy(&path, puzzle.join(path.file_name().unwrap())).unwrap();
                    }
                }
            }
            let programs = listed(&original.join("faulty"));
            let is_caught = |program: &&PathBuf| {
                let mut grade = tilejudge(
                    folder,
                    "grade puzzle --fail-fast --format json --submissions",
                );
                let code = grade.arg(program).status().unwrap().code();
                assert!(matches!(code, Some(0 | 1)), "{grade:?}");
                code == Some(1)
            };
            let (own, added) = (
                programs.iter().filter(is_caught).count(),
                inputs_in(&puzzle).len() - 3,
            );
            let name = original.file_name().unwrap().display();
            println!(
                "  {name}/{solution}: {added} cases in {taken:.1?} catch {own} of {}",
                programs.len()
            );
            (caught, faulty) = (caught + own, faulty + programs.len());
        }
        match proposed {
            0 => println!("  with validators, {caught} of {faulty} are caught"),
            _ => println!(
                "  without, {caught} of {faulty} are caught, and {legal} of {proposed} proposals are legal"
            ),
        }
    }
}

/// The time to judge one mutant on the three cases, on one core. Ours counts making it, and the
/// others' does not. They must be on the PATH.
pub fn against_other_tools() {
    let (folder, _) = set_up(&in_repository("tests/programs/puzzles").join(COMPARED));
    let (folder, puzzle) = (folder.path(), folder.path().join("puzzle"));
    let mut check = tilejudge(folder, "check puzzle --strengthen --jobs 1");
    let log = check
        .env("TILEJUDGE_LOG", "debug")
        .stderr(Stdio::piped())
        .output()
        .unwrap()
        .stderr;
    let log = String::from_utf8(log).unwrap();
    let line = |stage| {
        log.lines()
            .find(|line| line.contains(stage))
            .unwrap()
            .split_whitespace()
    };
    let count: u32 = line("now trying the mutants")
        .nth_back(1)
        .unwrap()
        .parse()
        .unwrap();
    let seconds = line("now making inputs")
        .next()
        .unwrap()
        .trim_end_matches('s');
    let ours = Duration::from_secs_f64(seconds.parse().unwrap()) / count;

    fs::write(puzzle.join("test.sh"), CASES_TEST).unwrap();
    fs::write(puzzle.join("ray.toml"), COSMIC_RAY).unwrap();
    let run = |program, words| {
        command(&puzzle, program, words)
            .stdout(Stdio::piped())
            .output()
            .ok()
    };
    let what = format!("each of {count} mutants");
    if run("cosmic-ray", "init ray.toml ray.sqlite").is_some() {
        let taken = time(|| {
            expect_exit(
                &mut command(&puzzle, "cosmic-ray", "exec ray.toml ray.sqlite"),
                0,
            )
        });
        let theirs = run("cosmic-ray", "dump ray.sqlite")
            .unwrap()
            .stdout
            .split(|&byte| byte == b'\n')
            .count()
            - 1;
        report(
            &what,
            ours,
            &format!("each of cosmic-ray's {theirs}"),
            taken / theirs as u32,
        );
    } else {
        println!("  {what}: {ours:.1?}. cosmic-ray is not on the PATH, so it is left out");
    }
}
