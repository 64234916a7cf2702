//! The machine's faults are cured or called judge errors, and a contestant's are not passed off as
//! the machine's.

use crate::machine::{Kernel, Machine, ordinary_user};
use crate::support::{BINARY, Finished, MOVE, SCORE, TestDir, USER_CONFIG, needs};
use std::fs;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

const GRADE: &str = "grade --submissions class --puzzle none";
const PRINTS_ONE: &str = "#include <stdio.h>\nint main(void) { puts(\"1\"); }";

fn dir_with(file: &str, source: &str) -> TestDir {
    let dir = TestDir::with_echo_cases(1);
    dir.write(&format!("class/{file}"), source);
    dir
}

/// Runs tilejudge with a cache of its own, from a shell that has run `set_up`.
fn after(dir: &TestDir, set_up: &str, line: &str) -> Finished {
    let mut shell = dir.command_of("bash", "-c");
    shell
        .arg(format!("{set_up}; exec \"$0\" {line}"))
        .arg(BINARY)
        .env("TILEJUDGE_CACHE", dir.path("cache"));
    dir.finish(&mut shell)
}

fn cached_builds(dir: &TestDir) -> Vec<PathBuf> {
    let entries = dir
        .list("cache/v1")
        .into_iter()
        .map(|name| dir.path("cache/v1").join(name));
    entries.filter(|path| path.is_dir()).collect()
}

/// What `doctor` says of a machine that has only these programs, and so few languages to test.
fn doctor_with(dir: &TestDir, programs: &[&str]) -> Finished {
    fs::create_dir(dir.path("bin")).unwrap();
    for name in programs {
        let found = which::which(name).unwrap();
        std::os::unix::fs::symlink(found, dir.path("bin").join(name)).unwrap();
    }
    let mut doctor = dir.command("doctor");
    dir.finish(doctor.env("PATH", dir.path("bin"))).exits(0)
}

#[test]
fn a_library_that_codingame_has_is_never_the_contestants_fault() {
    needs!("python3", "php");
    let gives_up = "try: import pandas\nexcept ImportError: exit(3)\nprint(1)";
    let own_fault = "<?php function getLocale() { return 1 % 0; } getLocale();";
    let programs = [
        ("a.py", "import numpy\nprint(numpy.int8(1))", Some("NumPy")),
        ("b.py", "from scipy import special\nprint(1)", Some("SciPy")),
        ("c.py", gives_up, Some("pandas")),
        ("d.php", "<?php echo mb_strlen('é');", Some("mbstring")),
        ("e.php", "<?php echo bcadd('0', '1');", Some("bcmath")),
        (
            "f.php",
            "<?php echo array_map('mb_strlen', ['é'])[0];",
            Some("mbstring"),
        ),
        ("g.php", "<?php echo IntlChar::ord(\"\\1\");", Some("intl")),
        ("h.py", "import no_such_module", None),
        ("i.py", "1 // 0  # neither numpy nor a MemoryError", None),
        ("j.php", own_fault, None),
    ];
    let dir = TestDir::with_echo_cases(1);
    for (file, source, _) in programs {
        dir.write(&format!("class/{file}"), source);
    }
    let doctor = doctor_with(&dir, &["python3", "php"]).stdout;
    let ran = dir.finish(&mut dir.command(&format!("{GRADE} --time-limit 20 --cold")));
    let results = ran.results(&["verdict", "message"]);
    assert_eq!(results.len(), programs.len());
    let mut judged = 0;
    for ((file, _, library), result) in programs.into_iter().zip(results) {
        let is_ok = |line: &str| line.split_whitespace().eq([library.unwrap(), "ok"]);
        let verdict = match library {
            None => "runtime_error",
            Some(_) if doctor.lines().any(is_ok) => "accepted",
            Some(library) => {
                let is_advice = |text: &str| text.contains(library) && text.contains("apt install");
                assert!(is_advice(&result), "{result}");
                assert!(
                    doctor.contains(&format!("programs may use {library}")),
                    "{doctor}"
                );
                "judge_error"
            }
        };
        assert!(result.starts_with(verdict), "{file}: {result}");
        judged += usize::from(verdict != "judge_error");
    }
    assert_eq!(
        dir.read("reports/journal.jsonl").lines().count(),
        1 + judged
    );
    ran.exits(if judged == programs.len() { 1 } else { 2 });
}

#[test]
fn codingames_version_is_named_only_on_its_puzzles_and_where_it_may_be_the_cause() {
    let dir = TestDir::with_echo_cases(1);
    dir.case("games/scrabble/1", MOVE, SCORE);
    dir.write("class/ada/scrabble.sh", "x=1; echo ${x@z}; exit 1");
    dir.write("class/bo/scrabble.sh", "echo oops >&2; exit 1");
    dir.write("class/cy/scrabble.sh", "echo bad substitution >&2");
    dir.write("repository/echo/main.sh", "x=1; echo ${x@z}; exit 1");
    dir.write("puzzles/echo/puzzle.toml", "");
    dir.case("puzzles/echo/1", "1\n", "1\n");
    let claim = |theirs: &str| {
        let ours = "[languages.bash]\nversion = ['echo', 'shell v9.8.7']";
        dir.write(USER_CONFIG, format!("{ours}\ncodingame = '{theirs}'"));
    };
    let notes = |line: &str| dir.run(line, 1).results(&["note"]);
    let note =
        "If it works on CodinGame, the version may be why: bash is 9.8.7 here, and 9.7 there.";
    claim("9.7");
    doctor_with(&dir, &["bash", "echo"]).says(&["differs  9.8.7, where CodinGame has 9.7"]);
    assert_eq!(
        notes("grade games --submissions class"),
        [note, "null", "null"]
    );
    assert_eq!(
        notes("grade puzzles --submissions repository --by-folder"),
        [note]
    );
    assert_eq!(
        notes("grade cases --submissions class --puzzle none"),
        ["null"; 3]
    );
    claim("9.8");
    assert_eq!(notes("grade games --submissions class"), ["null"; 3]);
}

#[test]
fn a_damaged_build_is_made_again() {
    let dir = dir_with("ada.c", PRINTS_ONE);
    let damages: [fn(PathBuf); 4] = [
        |main| fs::write(&main, &fs::read(&main).unwrap()[..1000]).unwrap(),
        |main| fs::write(&main, vec![0; fs::read(&main).unwrap().len()]).unwrap(),
        |main| {
            fs::set_permissions(main, std::os::unix::fs::PermissionsExt::from_mode(0o644)).unwrap()
        },
        |main| fs::remove_file(main).unwrap(),
    ];
    after(&dir, ":", GRADE).exits(0);
    for damage in damages {
        cached_builds(&dir)
            .into_iter()
            .map(|folder| folder.join("main"))
            .filter(|main| main.exists())
            .for_each(damage);
        after(&dir, ":", GRADE).exits(0);
    }
}

#[test]
fn a_build_that_is_damaged_while_it_runs_is_a_judge_error() {
    let dir = dir_with("ada.sh", ": > $0; exit 1");
    after(&dir, ":", &format!("{GRADE} --no-sandbox"))
        .exits(2)
        .says(&["the build cache was damaged"]);
}

#[test]
fn graders_share_a_cache_and_write_reports_where_there_are_no_locks() {
    let machine = Machine::new(Kernel::NoLocks, None);
    machine.attempt(&["getenv SECRET".to_owned()], "barred");
    let start = |out| {
        machine
            .grader(&format!("--out {out}"))
            .stdout(std::process::Stdio::null())
            .spawn()
            .unwrap()
    };
    assert_eq!(
        ["a", "b", "c"]
            .map(start)
            .map(|mut grader| grader.wait().unwrap().code()),
        [Some(0); 3]
    );
}

#[test]
fn the_cache_keeps_no_huge_build_and_prunes_what_was_used_longest_ago() {
    let array = |name: &str, bytes: u32| format!("char {name}[{bytes}] = {{1}};\n{PRINTS_ONE}");
    let dir = dir_with("ada.c", &array("huge", 70_000_000));
    after(&dir, ":", GRADE).exits(0);
    assert_eq!(cached_builds(&dir), Vec::<PathBuf>::new());

    for (name, hours_ago) in [("oldest", 9), ("older", 5), ("new", 0)] {
        let before = cached_builds(&dir);
        dir.write("class/ada.c", array(name, 1_000_000));
        after(&dir, "export TILEJUDGE_CACHE_MIB=2", GRADE).exits(0);
        let added = cached_builds(&dir)
            .into_iter()
            .find(|folder| !before.contains(folder))
            .unwrap();
        fs::File::open(added)
            .unwrap()
            .set_modified(SystemTime::now() - Duration::from_secs(hours_ago * 3600))
            .unwrap();
    }
    let sources: String = cached_builds(&dir)
        .iter()
        .map(|folder| fs::read_to_string(folder.join("main.c")).unwrap())
        .collect();
    assert!(
        !sources.contains("oldest") && sources.contains("older") && sources.contains("new"),
        "{sources}"
    );
}

/// A language whose compiler is the source itself, unless that is the empty program.
fn dir_whose_compiler_does(script: &str) -> TestDir {
    let dir = dir_with("ada.self", script);
    let language =
        "extensions = ['self']\ncompile = [['sh', '{source}']]\nrun = ['cat']\nempty_program = ''";
    dir.write(USER_CONFIG, format!("[languages.self]\n{language}"));
    dir
}

#[test]
fn a_killed_compiler_is_a_judge_error_and_a_passing_fault_is_cured() {
    for script in [
        "kill -9 $$",
        "exit 143",
        "echo 'gcc: fatal error: Killed' 'signal terminated program cc1' >&2; exit 1",
    ] {
        dir_whose_compiler_does(script)
            .run(GRADE, 2)
            .says(&["the compiler was killed"]);
    }
    let dir = dir_whose_compiler_does("");
    let marker = dir.path("failed-once").display().to_string();
    dir.write(
        "class/ada.self",
        format!("test -e {marker} || {{ : > {marker}; exit 1; }}"),
    );
    dir.run(&format!("{GRADE} --no-sandbox"), 0);
}

#[test]
fn a_program_that_is_killed_from_outside_is_run_again() {
    let dir = TestDir::with_echo_cases(1);
    let line = "grade --puzzle none --cmd 'test -e killed || { : > killed; kill -9 $$; }; cat'";
    let ran = dir.finish(dir.command(line).env("TILEJUDGE_LOG", "debug"));
    assert_eq!(ran.stderr.matches("running cold: [\"/bin/sh\"").count(), 2);
    ran.exits(0)
        .says(&["again with no other program beside it, as it may have been killed"]);
}

#[test]
fn a_full_disk_is_a_judge_error_whatever_the_compiler_calls_it() {
    let dir = dir_whose_compiler_does(
        "head -c 2M /dev/zero > big 2> /dev/null || { echo ENOSPC; exit 1; }",
    );
    if !dir
        .command_of("unshare", "-rm true")
        .status()
        .is_ok_and(|status| status.success())
    {
        return println!("a small disk cannot be mounted without user namespaces");
    }
    let script =
        format!("mkdir small && mount -t tmpfs -o size=1M small small && exec \"$0\" {GRADE}");
    let mut command = dir.command_of("unshare", "-rm sh -c");
    command
        .arg(script)
        .arg(BINARY)
        .env("TILEJUDGE_CACHE", dir.path("small"));
    dir.finish(&mut command).exits(2).says(&["is full"]);
}

#[test]
fn soft_limits_and_ignored_signals_of_the_shell_do_not_reach_a_program() {
    let source =
        "#include <signal.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <sys/wait.h>\n#include <unistd.h>
        int main(void) { if (!fork()) _exit(0); char *volatile reserved = malloc(3000u << 20);
        printf(\"%d\", wait(0) > 0 && reserved && signal(SIGALRM, SIG_DFL) == SIG_DFL); }";
    let dir = dir_with("ada.c", source);
    after(&dir, "trap '' CHLD ALRM; ulimit -Sv 2000000 -Sn 12", GRADE).exits(0);
}

#[test]
fn under_a_low_hard_limit_what_passes_counts_and_a_failure_is_a_judge_error() {
    let deep = "int main(void) { volatile char frame[1024]; static int depth; frame[0] = 1;
        if (++depth < 100000) main(); else puts(\"1\"); return frame[0] - 1; }";
    let programs = [
        ("-s 8192", deep),
        (
            "-v 1500000",
            "#include <stdlib.h>\nint main(void) { char *volatile p = malloc(2000u << 20); puts(p ? \"1\" : \"0\"); }",
        ),
        (
            "-n 64",
            "int main(void) { for (int i = 0; i < 99; i++) if (dup(0) < 0) return 1; puts(\"1\"); }",
        ),
    ];
    for (limit, source) in programs {
        let dir = dir_with("ada.c", source);
        dir.write("class/bo.c", PRINTS_ONE);
        let advice = format!("`ulimit -H{}` is {}", &limit[1..2], &limit[3..]);
        let ran = after(&dir, &format!("ulimit {limit}"), GRADE)
            .exits(2)
            .says(&[&advice]);
        assert_eq!(ran.results(&["verdict"]), ["judge_error", "accepted"]);
        // With no PATH it builds nothing.
        after(&dir, &format!("ulimit {limit}; PATH="), "doctor").says(&["too low", &advice]);
        after(&dir, ":", &format!("{GRADE} --resume")).exits(0);
    }
    after(&dir_with("ada.sh", "echo 2"), "ulimit -s 8192", GRADE).exits(1);
}

#[test]
fn a_low_limit_on_processes_is_not_the_contestants_fault() {
    let mut machine = Machine::new(Kernel::AsItIs, ordinary_user().map(|user| user + 1));
    machine.attempt(&[format!("crowd {}", machine.mark())], "done");
    machine.set_up = "prlimit --nproc=30 --pid $$";
    let ran = machine.grade("").exits(2).says(&["ulimit"]);
    assert!(ran.report.is_null() || ran.results(&["verdict"]) == ["judge_error"]);
}

#[test]
fn a_shortage_is_never_a_reason_to_drop_the_sandbox() {
    let dir = dir_with("ada.sh", "cat");
    for descriptors in [7, 9, 12, 16] {
        let ran = after(&dir, &format!("ulimit -n {descriptors}"), GRADE)
            .exits(2)
            .says(&["ulimit"]);
        assert!(!ran.stderr.contains("--no-sandbox"), "{}", ran.stderr);
    }
}

#[test]
fn an_old_kernel_grades_nothing_and_offers_no_sandbox_only_for_trusted_programs() {
    let machine = Machine::new(Kernel::Before5_12, ordinary_user());
    machine.attempt(&["getenv SECRET".to_owned()], "barred");
    let advice = "if you trust every submission, pass --no-sandbox";
    let ran = machine.grade("").exits(2);
    assert!(ran.says(&["Linux 5.12 or later", advice]).report.is_null());
}

#[test]
#[ignore = "slow"]
fn a_source_that_cannot_become_a_program_is_a_compile_error() {
    needs!("javac");
    let java = format!(
        "public class {} {{ public static void main(String[] a) {{}} }}",
        "A".repeat(300)
    );
    for (file, source) in [
        ("ada.java", java.as_str()),
        ("ada.rs", "#![crate_type = \"lib\"]"),
    ] {
        assert_eq!(
            dir_with(file, source).run(GRADE, 1).results(&["verdict"]),
            ["compile_error"]
        );
    }
}
