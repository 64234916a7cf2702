//! Running a contestant's program. The comparisons with `oj` need online-judge-tools on the PATH.

use crate::measure::{
    JOBS, command, expect_exit, in_repository, peak_mebibytes, report, side_by_side, tilejudge,
    time, write_cases,
};
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::SystemTime;
use tempfile::TempDir;
use tilejudge::Puzzle;

const RUNS: usize = 2000;

/// Cases, and a right C program with the build that tilejudge makes of it.
fn set_up() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    write_cases(folder.path(), &[Puzzle::Scrabble], RUNS);
    for (from, to) in [
        ("ada/scrabble.c", "scrabble.c"),
        ("bo/scrabble.py", "scrabble.py"),
    ] {
        fs::copy(
            in_repository("examples/class").join(from),
            folder.path().join(to),
        )
        .unwrap();
    }
    expect_exit(
        &mut command(
            folder.path(),
            "cc",
            "-std=gnu17 -O2 scrabble.c -o program -lm -pthread -ldl",
        ),
        0,
    );
    folder
}

/// Starts the program on each case and waits for it. Nothing is limited, read or compared.
fn bare_loop(folder: &Path) {
    let work = |worker| {
        for index in (worker..RUNS).step_by(JOBS) {
            let input = fs::File::open(folder.join(format!("scrabble/{index}.in"))).unwrap();
            expect_exit(
                Command::new(folder.join("program"))
                    .env_clear()
                    .stdin(input)
                    .stdout(std::process::Stdio::null()),
                0,
            );
        }
    };
    std::thread::scope(|scope| {
        (0..JOBS).for_each(|worker| drop(scope.spawn(move || work(worker))))
    });
}

fn oj(folder: &Path, words: &str) -> Option<Command> {
    if which::which("oj").is_err() {
        println!("  oj is not on the PATH, so it is left out");
        return None;
    }
    // With this cache filled, oj makes no update check.
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs();
    let entry = serde_json::json!({"time": now, "version": "0.0.0"});
    fs::create_dir_all(folder.join("online-judge-tools")).unwrap();
    let cache = serde_json::json!({"online-judge-tools": entry, "online-judge-api-client": entry});
    fs::write(
        folder.join("online-judge-tools/pypi.json"),
        cache.to_string(),
    )
    .unwrap();
    let mut oj = command(folder, "oj", words);
    oj.env("XDG_CACHE_HOME", folder);
    Some(oj)
}

/// Times tilejudge beside the bare loop, and returns its time.
fn beside_bare_loop(folder: &Path, what: &str, words: &str) -> std::time::Duration {
    let [ours, bare] = side_by_side(
        15,
        [&|| expect_exit(&mut tilejudge(folder, words), 0), &|| {
            bare_loop(folder)
        }],
    );
    report(what, ours, "a bare loop over the same build", bare);
    ours
}

pub fn against_bare_spawn() {
    let folder = set_up();
    let ours = beside_bare_loop(
        folder.path(),
        "2,000 contained runs",
        "grade scrabble --submissions scrabble.c",
    );
    if let Some(mut oj) = oj(
        folder.path(),
        &format!("test -j{JOBS} -d scrabble -c ./program"),
    ) {
        report(
            "oj test",
            time(|| expect_exit(&mut oj, 0)),
            "tilejudge",
            ours,
        );
    }
}

pub fn memory_under_flood() {
    let folder = tempfile::tempdir().unwrap();
    write_cases(&folder.path().join("cases"), &[Puzzle::Scrabble], 200);
    for (what, bytes) in [
        ("past the output limit", 20_000_000),
        ("just under it", 8_000_000),
    ] {
        fs::write(
            folder.path().join("flood.sh"),
            format!("yes | head -c {bytes} >&2; yes | head -c {bytes}"),
        )
        .unwrap();
        println!(
            "  200 runs that print {what}: {} MiB",
            peak_mebibytes(&mut tilejudge(
                folder.path(),
                "grade --submissions flood.sh"
            ))
        );
    }
}

pub fn stress_rate() {
    const OJ_RUNS: u32 = 100;
    let folder = set_up();
    let folder = folder.path();
    let ours = beside_bare_loop(
        folder,
        "2,000 generated inputs",
        "stress --submissions scrabble.c --seed 1",
    );
    let faulty = time(|| {
        expect_exit(
            &mut tilejudge(folder, "stress --submissions scrabble.py --seed 1"),
            1,
        )
    });
    report(
        "a faulty Python program found, shrunk and diagnosed",
        faulty,
        "those 2,000 inputs",
        ours,
    );

    // oj goes on until it finds a failure, so its program is made to fail on the last input. Its
    // generator costs a `cat`.
    let program = format!(
        "echo >> runs; if [ $(wc -l < runs) -ge {OJ_RUNS} ]; then echo wrong; else exec ./program; fi"
    );
    fs::write(folder.join("counted.sh"), program).unwrap();
    if let Some(mut oj) = oj(
        folder,
        &format!("generate-input -j{JOBS} -d hacked --hack-expected ./program"),
    ) {
        let taken = time(|| {
            expect_exit(
                oj.args(["--hack", "sh counted.sh", "cat scrabble/1.in", "1"]),
                0,
            )
        });
        report(
            "oj generate-input --hack, for one input",
            taken / OJ_RUNS,
            "tilejudge",
            ours / RUNS as u32,
        );
    }
}
