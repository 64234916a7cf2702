//! Timing, and the files that are timed on.

use rayon::prelude::*;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use tilejudge::Puzzle;

pub const JOBS: usize = 2;
/// A Python with many packages starts far more slowly, which would flatter warm starts.
pub const SYSTEM_PATH: &str = "/usr/bin:/bin";

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn time(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

/// The median time of each, taken in turns after one round to warm up.
pub fn side_by_side<const N: usize>(rounds: usize, contenders: [&dyn Fn(); N]) -> [Duration; N] {
    let rounds: Vec<_> = (0..=rounds).map(|_| contenders.map(time)).collect();
    std::array::from_fn(|at| {
        let mut times: Vec<_> = rounds[1..].iter().map(|round| round[at]).collect();
        times.sort_unstable();
        times[times.len() / 2]
    })
}

pub fn report(what: &str, taken: Duration, baseline_name: &str, baseline: Duration) {
    println!(
        "  {what}: {taken:.1?}, {:.2}× {baseline_name} ({baseline:.1?})",
        taken.div_duration_f64(baseline)
    );
}

/// `words` are split at spaces.
pub fn command(folder: &Path, program: &str, words: &str) -> Command {
    let mut command = Command::new(program);
    command
        .current_dir(folder)
        .args(words.split_whitespace())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    command
}

pub fn tilejudge(folder: &Path, words: &str) -> Command {
    let mut command = command(
        folder,
        env!("CARGO_BIN_EXE_tilejudge"),
        &format!("{words} --format json --jobs {JOBS}"),
    );
    command.env("TILEJUDGE_CACHE", folder.join("cache"));
    command
}

pub fn expect_exit(command: &mut Command, code: i32) {
    assert_eq!(command.status().unwrap().code(), Some(code), "{command:?}");
}

/// The process's own peak, without its children's.
pub fn peak_mebibytes(command: &mut Command) -> u64 {
    let (mut child, mut kibibytes) = (command.spawn().unwrap(), 0);
    while child.try_wait().unwrap().is_none() {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        kibibytes = status
            .split_once("VmHWM:")
            .and_then(|(_, rest)| rest.split_whitespace().next()?.parse().ok())
            .unwrap_or(kibibytes);
        std::thread::sleep(Duration::from_millis(2));
    }
    kibibytes / 1024
}

/// Generated cases in `folder/PUZZLE`, as many for each puzzle.
pub fn write_cases(folder: &Path, puzzles: &[Puzzle], total: usize) {
    for &puzzle in puzzles {
        let folder = folder.join(puzzle.name());
        std::fs::create_dir_all(&folder).unwrap();
        (0..total / puzzles.len())
            .into_par_iter()
            .for_each(|index| {
                let (input, output) = tilejudge::internals::games::generated_pair(puzzle, index);
                std::fs::write(folder.join(format!("{index}.in")), input).unwrap();
                std::fs::write(folder.join(format!("{index}.out")), output).unwrap();
            });
    }
    expect_exit(&mut command(folder, "sync", "--file-system ."), 0);
}
