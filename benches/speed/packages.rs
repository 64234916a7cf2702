//! `check` on a Kattis package, against problemtools.

use crate::measure::{JOBS, command, expect_exit, report, time};
use std::path::Path;

/// `PACKAGE` names the folder, and `verifyproblem` must be on the `PATH`.
pub fn against_verifyproblem() {
    let (Ok(package), Ok(_)) = (std::env::var("PACKAGE"), which::which("verifyproblem")) else {
        return println!("  skipped, as it needs PACKAGE and verifyproblem");
    };
    let (package, cache) = (Path::new(&package), tempfile::tempdir().unwrap());
    let words = format!(". -p data submissions -j {JOBS}");
    let theirs = time(|| expect_exit(&mut command(package, "verifyproblem", &words), 0));
    for flags in ["", "--strict"] {
        let words = format!("check . {flags} -j {JOBS}");
        let mut check = command(package, env!("CARGO_BIN_EXE_tilejudge"), &words);
        check.env(
            "TILEJUDGE_CACHE",
            cache.path().join(format!("cache{flags}")),
        );
        let ours = time(|| expect_exit(&mut check, 0));
        report(
            &format!("{words}, with an empty cache"),
            ours,
            "verifyproblem",
            theirs,
        );
    }
}
