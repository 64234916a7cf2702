//! The portable launcher, on a kernel that seems too old for Linux's own.

use crate::machine::{Kernel, Machine};
use crate::support::{Finished, signal, wait_until};

/// A machine whose one program is this script, with one case for each input.
fn with_script(script: &str, inputs: &[&str]) -> Machine {
    let machine = Machine::new(Kernel::Before5_3, None);
    machine.hand_in("ada.sh", script);
    let inputs: Vec<_> = inputs.iter().map(|input| format!("{input}\n")).collect();
    machine.attempt(&inputs, "done");
    machine
}

fn run(machine: &Machine, words: &str) -> Finished {
    let line = format!("no-pidfd,no-memfd ./tilejudge {words}");
    let mut command = machine
        .dir
        .command_of(machine.dir.path("older_kernel"), &line);
    machine.dir.finish(&mut command)
}

#[test]
fn it_gives_each_verdict_and_says_which_limits_it_cannot_hold() {
    let expected = [
        ("echo done", "accepted"),
        ("touch mine; test -e theirs || echo done", "accepted"),
        ("touch theirs; test -e mine || echo done", "accepted"),
        ("echo other", "wrong_answer"),
        ("echo why >&2; exit 3", "runtime_error"),
        ("kill -SEGV $$", "runtime_error"),
        ("while ((SECONDS < 20)); do :; done", "time_limit"),
        ("sleep 20", "time_limit"),
        ("yes | head -c 3M", "output_limit"),
        (
            "head -c 90M /dev/zero | tail -c 90M | wc -c",
            "memory_limit",
        ),
    ];
    let machine = with_script("read line; eval \"$line\"", &expected.map(|pair| pair.0));
    let ran = machine.grade("--no-sandbox --time-limit 0.5 --memory-limit 64 --output-limit 1");
    let ran = ran.says(&["cannot hold every limit", "processes are not counted"]);
    assert_eq!(ran.results(&["verdict"]), expected.map(|pair| pair.1));
    assert_eq!(ran.results(&["exit_code", "stderr"])[4], "3 why");
    assert_eq!(ran.report["sandbox"]["portable"], true);
    assert_eq!(machine.dir.list("tmp"), [""; 0]);
}

#[test]
fn it_compiles_runs_a_command_and_a_checker_and_tries_pipes() {
    let machine = with_script("echo do > /dev/stdout; echo ne > /dev/stdout", &["do ne"]);
    machine.dir.write("cases/0.out", "do\nne\n");
    machine.grade("--no-sandbox").exits(0);
    run(&machine, "grade --puzzle none --cmd 'tr \" \" \"\\n\"'").exits(0);

    machine.dir.write(
        "check.sh",
        "cmp -s - $2 && echo same > $3/judgemessage.txt && exit 42; exit 43",
    );
    let ran = machine.grade("--no-sandbox --checker check.sh --checker-protocol kattis");
    assert!(
        ran.results(&["verdict", "message"])[0].ends_with("same"),
        "{}",
        ran.stdout
    );

    machine
        .dir
        .copy("examples/class/ada/scrabble.c", "scrabble.c");
    run(
        &machine,
        "stress --submissions scrabble.c --no-sandbox --runs 5",
    )
    .exits(0);
}

#[test]
fn it_runs_nothing_that_was_to_be_contained() {
    let machine = with_script("echo done", &["1"]);
    let ran = machine
        .grade("")
        .exits(2)
        .says(&["needs Linux 5.12", "--no-sandbox"]);
    assert!(ran.report.is_null());
}

#[test]
fn a_programs_children_end_with_it_and_on_ctrl_c() {
    let machine = with_script("", &["0"]);
    let sleeper = machine.absolute(&machine.mark());
    let script =
        format!("cp /bin/sleep {sleeper}; read wait; {sleeper} 25 & sleep 0.1 $wait; echo done");
    machine.dir.write("class/ada.sh", script);
    machine.grade("--no-sandbox").exits(0);
    wait_until("the child is gone", || !machine.runs_command_with("\x0025"));

    machine.attempt(&["20\n".to_owned()], "done");
    let mut grader = machine.start("--no-sandbox --time-limit 20");
    wait_until("it has started", || machine.runs_command_with("\x0025"));
    signal(&grader, "INT");
    assert_eq!(grader.wait().unwrap().code(), Some(2));
    wait_until("the child is gone", || !machine.runs_command_with("\x0025"));
}

#[test]
fn a_program_that_ends_while_the_grader_is_suspended_is_not_late() {
    let machine = with_script("", &["0"]);
    let started = machine.absolute("started");
    machine.dir.write(
        "class/ada.sh",
        format!("touch {started}; sleep 0.3; echo done"),
    );
    let mut grader = machine.start("--no-sandbox --time-limit 0.1");
    wait_until("it has started", || machine.dir.path("started").exists());
    signal(&grader, "STOP");
    std::thread::sleep(std::time::Duration::from_millis(1300));
    signal(&grader, "CONT");
    assert_eq!(grader.wait().unwrap().code(), Some(0));
}

#[test]
fn a_process_that_gets_away_with_the_pipe_does_not_hold_the_grader() {
    let machine = with_script(
        "setsid sleep 3 & sleep 0.1; echo other > /dev/stdout",
        &["0"],
    );
    let ran = machine.grade("--no-sandbox --time-limit 0.1").exits(2);
    ran.says(&["still holds its stdout"]);
}
