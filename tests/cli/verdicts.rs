//! Each verdict, and the faults that graders are known for, with real programs that bound
//! themselves.

use crate::support::{Finished, MOVE, SCORE, TestDir, USER_CONFIG};
use std::process::Stdio;

const HEADERS: &str = "#include <signal.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <time.h>\n#include <unistd.h>\n#include <sys/mman.h>\n#include <sys/wait.h>\n";

/// Grades a C `main` on one case whose answer is `1`.
#[track_caller]
fn judge(body: &str, flags: &str, verdict: &str) -> Finished {
    let dir = TestDir::with_echo_cases(1);
    dir.write(
        "ada.c",
        format!("{HEADERS}int main(void) {{ alarm(25); {body} }}"),
    );
    let ran = dir.run(
        &format!("grade --submissions ada.c --puzzle none {flags}"),
        i32::from(verdict != "accepted"),
    );
    assert_eq!(ran.results(&["verdict"]), [verdict], "{}", ran.stdout);
    ran
}

/// As `judge`, for several at once, so that their waits overlap. Gives each one's message.
#[track_caller]
fn judge_all(bodies: &[&str], flags: &str, verdict: &str) -> Vec<String> {
    let dir = TestDir::with_echo_cases(1);
    for (at, body) in bodies.iter().enumerate() {
        let source = format!("{HEADERS}int main(void) {{ alarm(25); {body} }}");
        dir.write(&format!("class/{at}.c"), source);
    }
    let line = format!("grade --submissions class --puzzle none --jobs 4 {flags}");
    let ran = dir.run(&line, 1);
    assert_eq!(ran.results(&["verdict"]), vec![verdict; bodies.len()]);
    ran.results(&["message"])
}

fn figure(ran: &Finished, field: &str) -> u64 {
    ran.report["results"][0][field].as_u64().unwrap()
}

#[test]
fn a_right_program_passes_whatever_it_writes_to_stderr() {
    let ran = judge(
        r#"setvbuf(stderr, 0, _IOFBF, 4096); for (int i = 0; i < 1000000; i++) fputs("debugging\n", stderr); puts("1");"#,
        "--time-limit 10",
        "accepted",
    );
    assert!(
        ran.results(&["stderr"])[0].starts_with("debugging\n")
            && ran.results(&["stderr"])[0].len() < 2000
    );
    assert!(figure(&ran, "memory_kib") < 20_000 && figure(&ran, "exit_code") == 0);
}

#[test]
fn output_that_is_not_text_is_a_wrong_answer_shown_escaped() {
    let ran = judge(r#"puts("\xff\x1b[2J");"#, "", "wrong_answer").says(&["+ \\xff\\x1b[2J"]);
    assert!(!ran.stdout.contains('\x1b'));
}

#[test]
fn right_output_and_then_a_crash_is_a_runtime_error() {
    assert_eq!(
        figure(
            &judge(
                r#"puts("1"); fflush(stdout); abort();"#,
                "",
                "runtime_error"
            )
            .says(&["SIGABRT"]),
            "signal"
        ),
        6
    );
    assert_eq!(
        figure(
            &judge(r#"puts("1"); return 3;"#, "", "runtime_error"),
            "exit_code"
        ),
        3
    );
}

#[test]
fn time_is_limited_for_spinners_sleepers_and_their_children() {
    let bodies = [
        "for (volatile int i = 0;; i++);",
        r#"sleep(20); puts("1");"#,
        r#"if (!vfork()) { sleep(3); _exit(0); } puts("1");"#,
        r#"for (int i = 0; i < 8; i++) if (!fork()) { while (clock() < 40000); _exit(0); } while (wait(0) > 0); puts("1");"#,
    ];
    let over = |limit| format!("the program went over the limit on {limit}");
    let [cpu, wall] = ["CPU time, 100 ms", "wall time, 1.20 s"].map(over);
    let messages = judge_all(&bodies, "--time-limit 0.1", "time_limit");
    assert_eq!(messages, [&*cpu, &wall, &wall, &cpu]);
}

#[test]
fn children_that_nobody_waits_for_count_however_short_they_are() {
    let ignore = "signal(SIGCHLD, SIG_IGN);";
    let no_zombies = "sigaction(SIGCHLD, &(struct sigaction){.sa_flags = SA_NOCLDWAIT}, 0);";
    let children = |set_up: &str, count: u32, microseconds: u32| {
        format!(
            r#"{set_up} for (int i = 0; i < {count}; i++) {{ if (!fork()) {{ while (clock() < {microseconds}); _exit(0); }} wait(0); }} puts("1");"#
        )
    };
    for body in [
        children(ignore, 20, 100_000),
        children(ignore, 1500, 1500),
        children(no_zombies, 1500, 1500),
    ] {
        judge(&body, "--time-limit 0.2", "time_limit").says(&["CPU time"]);
    }
    judge(&children(ignore, 50, 1500), "--time-limit 1", "accepted");
}

#[test]
fn a_run_just_over_the_limit_is_run_again_alone() {
    let dir = TestDir::with_echo_cases(1);
    dir.write("slow.c", format!("{HEADERS}int main(void) {{ if (access(\"ran\", F_OK)) while (clock() < 220000); fopen(\"ran\", \"w\"); puts(\"1\"); }}"));
    assert!(
        dir.command_of("cc", "slow.c -o slow")
            .status()
            .unwrap()
            .success()
    );
    assert!(
        figure(
            &dir.run("grade --cmd ./slow --puzzle none --time-limit 0.2", 0),
            "time_ms"
        ) < 200
    );
}

#[test]
fn memory_is_limited_over_the_whole_tree_and_shared_pages_count_once() {
    let touch = |mebibytes: u32, flags: &str| {
        format!(
            "memset(mmap(0, {mebibytes} << 20, 3, {flags} | MAP_ANONYMOUS, -1, 0), 1, {mebibytes} << 20);"
        )
    };
    let in_children = |work: &str| {
        format!(
            r#"for (int i = 0; i < 4; i++) if (!fork()) {{ {work} usleep(400000); _exit(0); }} while (wait(0) > 0); puts("1");"#
        )
    };
    let spread = in_children(&touch(40, "MAP_PRIVATE"));
    let hogs = [
        &*touch(200, "MAP_PRIVATE"),
        &touch(200, "MAP_SHARED"),
        &spread,
    ];
    judge_all(&hogs, "--memory-limit 64", "memory_limit");
    let ran = judge(
        &(touch(40, "MAP_PRIVATE") + &in_children("")),
        "--memory-limit 64",
        "accepted",
    );
    assert!(figure(&ran, "memory_kib") > 40 << 10);
}

#[test]
fn a_flood_hits_the_output_limit() {
    judge(
        r#"for (int i = 0; i < 9000000; i++) puts("1");"#,
        "",
        "output_limit",
    );
}

#[test]
fn deep_recursion_has_as_much_stack_as_memory() {
    let body = r#"volatile char frame[1024]; static int depth; frame[0] = 1; if (++depth < 100000) main(); else puts("1"); return frame[0] - 1;"#;
    judge(body, "", "accepted");
}

#[test]
fn a_grandchild_that_holds_the_pipe_does_not_hold_up_the_verdict() {
    judge(
        r#"if (!fork()) { setsid(); sleep(20); _exit(0); } puts("1");"#,
        "--time-limit 1",
        "accepted",
    );
}

#[test]
fn large_streams_flow_and_a_program_may_ignore_its_input() {
    let (dir, large) = (TestDir::new(), "0123456789\n".repeat(200_000));
    dir.case("cases/large", &large, &large);
    dir.write("class/copies.sh", "cat /dev/stdin");
    dir.write("class/ignores.sh", "yes 0123456789 | head -n 200000");
    assert_eq!(
        dir.run("grade --submissions class --puzzle none", 0)
            .results(&["verdict"]),
        ["accepted"; 2]
    );
}

#[test]
fn a_compile_error_shows_the_message_and_a_runaway_compiler_is_stopped() {
    judge("return missing;", "", "compile_error").says(&["ada.c:", "missing"]);
    judge("\n#error No space left on device\n", "", "compile_error");
    let dir = TestDir::with_echo_cases(1);
    dir.write("ada.loud", "");
    dir.write(
        "tilejudge.toml",
        "[languages.loud]\nextensions = ['loud']\ncompile = [['head', '-c', '99M', '/dev/zero']]\nrun = ['cat']",
    );
    dir.run(
        "grade --submissions ada.loud --puzzle none --config tilejudge.toml",
        1,
    )
    .says(&["compile error", "stopped at its limit on output"]);
}

#[test]
fn the_cache_follows_the_source_and_the_flags_and_serves_graders_side_by_side() {
    let dir = TestDir::with_echo_cases(1);
    let grade = |out: &str| {
        let mut command = dir.command(&format!(
            "grade --submissions class --puzzle none --jobs 4 --out {out}"
        ));
        command
            .env("TILEJUDGE_CACHE", dir.path("cache"))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap()
    };
    let source = |text: &str| {
        format!(
            "#include <stdio.h>\n#ifndef N\n#define N {text}\n#endif\nint main(void) {{ printf(\"%d\", N); }}"
        )
    };
    (0..8).for_each(|number| {
        dir.write(
            &format!("class/{number}.c"),
            source(&format!("1 + 0 * {}", number / 2)),
        )
    });
    assert_eq!(
        ["a", "b", "c"]
            .map(grade)
            .map(|mut grader| grader.wait().unwrap().code()),
        [Some(0); 3]
    );
    dir.write("class/0.c", source("2"));
    assert_eq!(grade("a").wait().unwrap().code(), Some(1));
    dir.write(
        USER_CONFIG,
        "languages.c.compile = [['{cc}', '-DN=1', '-o', 'main', '{source}']]",
    );
    assert_eq!(grade("a").wait().unwrap().code(), Some(0));
}

#[test]
fn programs_get_the_clean_form_and_a_wrong_case_is_not_charged_to_them() {
    let dir = TestDir::new();
    let utf16: Vec<_> = format!("\u{feff}{}", SCORE.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    dir.case(
        "cases/messy",
        format!(
            "\u{feff}\r\n{}",
            MOVE.replace('\n', " \r\n").replace(".OR.", ". O R .")
        ),
        utf16,
    );
    dir.case("cases/wrong", MOVE, "OF 6\nTotal 6\n");
    dir.write(
        "ada.sh",
        format!("[[ $(cat; echo end) == '{MOVE}end' ]] && printf '{SCORE}'"),
    );
    let ran = dir
        .run("grade --submissions ada.sh", 2)
        .says(&["1/1", "contradicts the expected file"]);
    assert_eq!(ran.results(&["verdict"]), ["accepted", "case_error"]);
}

#[test]
fn a_missing_or_broken_toolchain_is_a_judge_error() {
    let dir = TestDir::with_echo_cases(1);
    dir.write("class/ada.lua", "");
    dir.write("class/bo.sh", "cat");
    dir.write("class/cy.c", "int main(void) {}");
    let lua = "[languages.lua]\nextensions = ['lua']\nrun = ['no-such-lua', '{dir}/{source}']\ninstall = 'Lua 5.4'";
    dir.write(
        USER_CONFIG,
        format!("languages.c.compile = [['false']]\n{lua}"),
    );
    let ran = dir
        .run("grade --submissions class --puzzle none", 2)
        .says(&["install Lua 5.4", "even an empty c program fails"]);
    assert_eq!(
        ran.results(&["verdict"]),
        ["judge_error", "accepted", "judge_error"]
    );
    dir.finish(dir.command("doctor").env("PATH", ""))
        .exits(0)
        .says(&["install Lua 5.4", "bash", "seccomp"]);
    assert_eq!(
        dir.run("grade --cmd ./absent --puzzle none", 2)
            .results(&["verdict"]),
        ["judge_error"]
    );
}

#[test]
fn flags_override_the_settings_file() {
    let dir = TestDir::with_echo_cases(1);
    dir.write("tilejudge.toml", "[limits]\ntime = 5\nmemory = 100");
    let limits = &dir
        .run("grade --cmd 'cat | cat' --puzzle none --time-limit 0.5", 0)
        .report["settings"]["limits"];
    assert_eq!(
        [
            &limits["time_ms"],
            &limits["memory_mib"],
            &limits["output_mib"]
        ],
        [500, 100, 8]
    );
}

#[test]
fn verdicts_do_not_depend_on_the_number_of_jobs() {
    // With 24 at a time on a few CPUs, each run takes longer than its wall limit.
    let dir = TestDir::with_echo_cases(24);
    dir.write(
        "ada.c",
        format!("{HEADERS}int main(void) {{ int n; scanf(\"%d\", &n); while (clock() < 150000); printf(\"%d\", n); }}"),
    );
    dir.run(
        "grade --submissions ada.c --puzzle none --time-limit 0.25 --jobs 24",
        0,
    );
}
