//! Warm starts change no verdict and no output.

mod served;

use crate::support::{Finished, MOVE, SCORE, TestDir, USER_CONFIG, needs, shipped, skip};

const GRADE: &str = "grade --submissions class --puzzle none --format json";
/// All of a result that must not depend on how the program was started.
const FACTS: [&str; 7] = [
    "submission",
    "case",
    "verdict",
    "actual",
    "exit_code",
    "signal",
    "location",
];

/// Grades warm and cold, checks that the results are the same, and returns the warm run.
#[track_caller]
fn warm_like_cold(dir: &TestDir, line: &str, code: i32) -> Finished {
    let cold = dir.run(&format!("{line} --cold"), code);
    assert!(cold.results(&["warm"]).iter().all(|warm| warm == "null"));
    let warm = dir.run(line, code);
    for (warm, cold) in warm.results(&FACTS).iter().zip(cold.results(&FACTS)) {
        assert_eq!(*warm, cold);
    }
    assert_eq!(warm.report["diagnoses"], cold.report["diagnoses"]);
    warm
}

/// The cases on which a contestant's warm run counts.
fn warm_cases(ran: &Finished, name: &str) -> Vec<String> {
    let rows = ran.results(&["warm", "submission", "case"]);
    let start = format!("true {name} ");
    let cases = rows.iter().filter_map(|row| row.strip_prefix(&start));
    cases.map(str::to_owned).collect()
}

/// Runs the programs of `tests/programs/apart` that start with `prefix`. Each is expected to print
/// what it prints cold, so that no odd run is compared for being a wrong answer.
fn tell_apart(prefix: &str, served: &[&str]) {
    for entry in std::fs::read_dir(shipped("tests/programs/apart")).unwrap() {
        let file = entry.unwrap().file_name().into_string().unwrap();
        let Some((name, _)) = file.split_once('.').filter(|_| file.starts_with(prefix)) else {
            continue;
        };
        let dir = TestDir::new();
        dir.copy(
            &format!("tests/programs/apart/{file}"),
            &format!("class/{file}"),
        );
        for number in 4..=12 {
            // With a long expected output, the report keeps all of a long wrong one.
            dir.case(
                &format!("cases/{number}"),
                format!("{number}\n"),
                "?".repeat(20_000),
            );
        }
        let grade = |flags| dir.finish(&mut dir.command(&format!("{GRADE} -j 1 {flags}")));
        let cold = grade("--cold");
        for (number, output) in (4..).zip(cold.report["results"].as_array().unwrap()) {
            let output = output["actual"].as_str().unwrap_or_default();
            dir.write(&format!("cases/{number}.out"), output);
        }
        let warm = grade("");
        // An output with control codes is stored escaped, and so stays a wrong answer.
        let facts = |ran: &Finished| ran.results(&["verdict", "exit_code", "actual"]);
        for (warm, cold) in facts(&warm).into_iter().zip(facts(&cold)) {
            let is_as_expected = warm.starts_with("accepted") && cold.starts_with("wrong_answer");
            assert!(is_as_expected || warm == cold, "{file}: {warm} / {cold}");
        }
        let was_served = ["5", "6"].map(|case| warm_cases(&warm, name).contains(&case.into()));
        assert!(was_served == [true; 2] || !served.contains(&name), "{file}");
    }
}

#[test]
#[ignore = "slow"]
fn odd_python_programs_do_the_same_warm_and_cold() {
    needs!("python3");
    let served = [
        "py_atexit",
        "py_memory_file",
        "py_raw_order",
        "py_recursion_depth",
        "py_state",
        "py_thread_late",
        "py_thread_order",
        "py_unflushed_file",
    ];
    tell_apart("py_", &served);
}

#[test]
#[ignore = "slow"]
fn odd_java_programs_do_the_same_warm_and_cold() {
    needs!("javac");
    tell_apart(
        "java_",
        &["java_exit_buffered", "java_state", "java_static_field"],
    );
}

#[test]
#[ignore = "slow"]
fn odd_javascript_and_typescript_programs_do_the_same_warm_and_cold() {
    needs!("node", "tsc");
    tell_apart("js_", &["js_recursion", "js_state"]);
    tell_apart("ts_", &["ts_enum_state"]);
}

#[test]
#[ignore = "slow"]
fn right_and_faulty_programs_get_the_same_results_warm_and_cold() {
    needs!("python3", "javac", "node", "tsc");
    let dir = TestDir::new();
    dir.copy("cases", "cases");
    // A cold JVM for each of the cases would take minutes.
    let inputs = glob::glob(&format!("{}/*/*.in", dir.path("cases").display()));
    for (_, input) in (inputs.unwrap().flatten().enumerate()).filter(|(at, _)| at % 5 != 0) {
        std::fs::remove_file(input.with_extension("out")).unwrap();
        std::fs::remove_file(input).unwrap();
    }
    // One program crashes on nearly all of the others, and a crash is never warm.
    (1..=3).for_each(|copy| dir.case(&format!("cases/scrabble/plain-{copy}"), MOVE, SCORE));
    let mut programs = Vec::new();
    for folder in ["faulty/boggle", "faulty/scrabble", "languages"] {
        let puzzle = folder.strip_prefix("faulty/").unwrap_or("scrabble");
        for entry in std::fs::read_dir(shipped(&format!("tests/programs/{folder}"))).unwrap() {
            let file = entry.unwrap().file_name().into_string().unwrap();
            let extension = file.rsplit('.').next().unwrap();
            if ["py", "java", "js", "ts"].contains(&extension) {
                let name = format!("n{}", programs.len());
                let to = format!("class/{name}/{puzzle}.{extension}");
                dir.copy(&format!("tests/programs/{folder}/{file}"), &to);
                programs.push((name, file));
            }
        }
    }
    let ran = warm_like_cold(&dir, "grade --submissions class --format json", 1);
    for (name, file) in programs {
        let has_objects_and_sets = file == "unknown.name-stripped.py";
        assert_eq!(
            warm_cases(&ran, &name).is_empty(),
            has_objects_and_sets,
            "{file}"
        );
    }
}

#[test]
fn a_warm_run_that_comes_near_a_limit_is_run_again_cold() {
    needs!("python3");
    let dir = TestDir::with_echo_cases(4);
    let odd = [
        ("slow", "while cpu() < 0.2: pass"),
        ("too-slow", "while True: pass"),
        ("large", "kept = b'x' * (40 << 20)"),
        ("too-large", "kept = b'x' * (70 << 20)"),
        ("flood", "print('x' * (2 << 20))"),
    ];
    for (name, line) in odd {
        let text = format!("{CPU}n = input()\nif n == '3':\n    {line}\nprint(n)");
        dir.write(&format!("class/{name}.py"), text);
    }
    let limits = "--time-limit 1 --memory-limit 64 --output-limit 1 -j 1";
    let ran = dir.run(&format!("{GRADE} {limits}"), 1);
    let rows = ran.results(&["submission", "verdict"]);
    assert_eq!(
        rows.iter().skip(2).step_by(4).collect::<Vec<_>>(),
        [
            "flood output_limit",
            "large accepted",
            "slow accepted",
            "too-large memory_limit",
            "too-slow time_limit"
        ]
    );
    for (name, _) in odd {
        assert_eq!(warm_cases(&ran, name), ["2", "4"], "{name}");
    }
}

/// Only a warm run has its parent's command line. The path is disguised, or no run would be warm.
const IS_WARM: &str = "is_warm = open('//proc/self/cmdline').read().count('.py') > 1\n";
/// Gives a Python program its CPU time as `cpu()`, disguised likewise.
const CPU: &str = "import time\ncpu = getattr(time, 'process' + '_time')\n";

#[test]
fn a_program_that_is_too_slow_only_when_cold_fails() {
    needs!("python3");
    let dir = TestDir::with_echo_cases(2);
    let slow = "while not is_warm and cpu() < 2: pass";
    dir.write(
        "class/always.py",
        format!("{CPU}{IS_WARM}{slow}\nprint(input())"),
    );
    // A host that had loaded the program's own modules would save it this time.
    dir.write(
        "class/import/main.py",
        "n = input()\nif n == '2':\n    import slow\nprint(n)",
    );
    dir.write(
        "class/import/slow.py",
        format!("{CPU}while cpu() < 2: pass"),
    );
    let ran = dir.run(&format!("{GRADE} --time-limit 1"), 1);
    assert_eq!(
        ran.results(&["verdict"]),
        ["time_limit", "time_limit", "accepted", "time_limit"]
    );
}

#[test]
fn where_warm_and_cold_differ_all_results_are_cold_ones_also_after_a_resume() {
    needs!("python3");
    let dir = TestDir::with_echo_cases(8);
    let differs = "print('wrong' if (n == '3' and not is_warm) or (n == '6' and is_warm) else n)";
    dir.write("class/ada.py", format!("{IS_WARM}n = input()\n{differs}"));
    let failed = |ran: &Finished| {
        assert_eq!(warm_cases(ran, "ada"), [""; 0]);
        let mut rows = ran.results(&["case", "verdict"]);
        rows.retain(|row| !row.ends_with("accepted"));
        rows
    };
    let ran = warm_like_cold(&dir, &format!("{GRADE} -j 1"), 1);
    assert_eq!(failed(&ran), ["3 wrong_answer"]);

    // The format, six results, and the note that case 6 differed: the warm ones are not redone yet.
    let journal = dir.read("reports/journal.jsonl");
    let start: Vec<_> = journal.lines().take(8).collect();
    assert!(start.concat().contains("\"warm\""));
    dir.write("reports/journal.jsonl", start.join("\n"));
    assert_eq!(
        failed(&dir.run(&format!("{GRADE} --resume"), 1)),
        ["3 wrong_answer"]
    );
}

#[test]
fn stress_finds_nothing_in_a_program_that_is_wrong_only_when_warm() {
    needs!("python3");
    let dir = TestDir::new();
    let right = include_str!("../programs/languages/python.py");
    let wrong = "if is_warm and w == 15: print('wrong')";
    dir.write("scrabble.py", format!("{IS_WARM}{right}{wrong}"));
    let ran = dir.run("stress --submissions scrabble.py --runs 60 --seed 1", 0);
    assert_eq!(ran.rows("trials", &["passed", "warm"]), ["60 null"]);
    dir.write("scrabble.py", right);
    let ran = dir.run("stress --submissions scrabble.py --runs 60 --seed 1", 0);
    assert_eq!(ran.rows("trials", &["passed", "warm"]), ["60 true"]);
}

#[test]
fn the_report_says_how_programs_were_started_and_cold_reuses_no_warm_result() {
    needs!("python3");
    let dir = TestDir::with_echo_cases(5);
    dir.write("class/ada.py", "print(input())");
    dir.write("class/bo.sh", "cat");
    let ran = dir.run(&format!("{GRADE} -j 1"), 0);
    assert_eq!(warm_cases(&ran, "bo"), [""; 0]);
    assert_eq!(warm_cases(&ran, "ada"), ["2", "3", "4", "5"]);
    let ran = dir
        .run(&format!("{GRADE} --cold --resume"), 0)
        .says(&["Reused 6"]);
    assert_eq!(ran.report["settings"]["cold"], true);

    let settings = [
        "cold = true",
        "limits.time = 0.9",
        "languages.python.warm = false",
        "languages.python.run = ['{python}', '-O', '{dir}/{source}']",
    ];
    for setting in settings {
        dir.write(USER_CONFIG, setting);
        assert_eq!(warm_cases(&dir.run(GRADE, 0), "ada"), [""; 0], "{setting}");
    }
}

#[test]
fn a_file_of_the_programs_is_not_hidden_by_a_module_that_the_host_has_loaded() {
    needs!("python3");
    let dir = TestDir::with_echo_cases(4);
    dir.write(
        "class/ada/main.py",
        "import string\nn = input()\nprint(n if n < '3' else string.same(n))",
    );
    dir.write("class/ada/string.py", "def same(text): return text");
    assert_eq!(warm_cases(&dir.run(GRADE, 0), "ada"), [""; 0]);
}

#[test]
fn a_puzzles_python_checker_is_started_warm_with_its_files_and_exit_codes() {
    needs!("python3");
    let dir = TestDir::with_echo_cases(20);
    dir.write("class/ada.sh", "read n; echo $((n % 2 ? n : 0))");
    let check = "print(is_warm, file=sys.stderr)\n\
        sys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())";
    dir.write("check.py", format!("import sys\n{IS_WARM}{check}"));
    let ran = dir.run(&format!("{GRADE} --checker check.py -j 1"), 1);
    assert_eq!(
        ran.results(&["verdict", "message"])[16..18],
        ["accepted True", "wrong_answer True"]
    );
}

#[test]
fn a_checker_that_answers_differently_when_warm_is_a_judge_error() {
    needs!("python3");
    let dir = TestDir::with_echo_cases(20);
    dir.write("class/ada.sh", "cat");
    let check = "n, right = (open(path).read() for path in sys.argv[2:4])\n\
        print(is_warm and n == right and n.strip().isdigit() and int(n) > 4)\n\
        sys.exit(n != right)";
    dir.write("check.py", format!("import sys\n{IS_WARM}{check}"));
    let line = format!("{GRADE} --checker check.py -j 1");
    let ran = dir.run(&line, 2).says(&["with --cold"]);
    assert_eq!(ran.results(&["verdict"])[19], "judge_error");
    dir.run(&format!("{line} --cold"), 0);
}

#[test]
fn a_program_whose_output_is_an_address_prints_the_same_on_every_run() {
    if !std::process::Command::new("setarch")
        .args(["-R", "true"])
        .status()
        .is_ok_and(|status| status.success())
    {
        return skip("addresses cannot be fixed here");
    }
    let dir = TestDir::with_echo_cases(3);
    let source = "int main(void) { int here; printf(\"%p %p\", &here, malloc(1)); }";
    dir.write(
        "class/ada.c",
        format!("#include <stdio.h>\n#include <stdlib.h>\n{source}"),
    );
    let mut outputs = [1, 2]
        .map(|_| dir.run(GRADE, 1).results(&["actual"]))
        .concat();
    outputs.dedup();
    assert!(
        outputs.len() == 1 && outputs[0].starts_with("0x"),
        "{outputs:?}"
    );
}
