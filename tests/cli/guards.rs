//! The sandbox's promises: as this user, as an ordinary one, and without user namespaces.
//!
//! The programs touch only files, processes and loopback listeners that these tests made.

mod reduced;

use crate::machine::{Kernel, Machine, ordinary_user, sandboxed};
use crate::support::{TestDir, USER_CONFIG, needs, signal, wait_until};
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::symlink;
use std::os::unix::net::{UnixDatagram, UnixListener};

#[test]
fn the_promises_hold() {
    check_promises(Kernel::AsItIs, None);
}

#[test]
#[ignore = "slow"]
fn the_promises_hold_without_namespaces() {
    check_promises(Kernel::NoNamespaces, None);
}

#[test]
#[ignore = "slow"]
fn the_promises_hold_for_an_ordinary_user() {
    if let user @ Some(_) = ordinary_user() {
        check_promises(Kernel::AsItIs, user);
    }
}

#[test]
#[ignore = "slow"]
fn the_promises_hold_for_an_ordinary_user_without_namespaces() {
    if let user @ Some(_) = ordinary_user() {
        check_promises(Kernel::NoNamespaces, user);
    }
}

/// One machine serves all the checks, so that each program is built once.
fn check_promises(kernel: Kernel, user: Option<u32>) {
    let Some((machine, has_namespaces)) = sandboxed(kernel, user) else {
        return;
    };
    let cold_and_warm = |machine: &Machine| {
        what_works_without_the_sandbox_is_barred_within_it(machine, has_namespaces);
        a_run_inherits_no_open_file_and_no_litter_and_leaves_nothing(machine);
        the_number_of_processes_is_limited(machine, has_namespaces);
        nothing_survives_a_time_out_ctrl_c_or_a_killed_grader(machine);
    };
    cold_and_warm(&machine);
    a_compiler_cannot_read_an_expected_file(&machine);
    if has_namespaces {
        every_temporary_folder_is_private_emptied_and_inside_the_scratch_limit(&machine);
    }
    needs!("python3");
    let machine = machine.with_warm_program();
    cold_and_warm(&machine);
    a_python_program_can_neither_signal_nor_open_its_host(&machine);
}

fn what_works_without_the_sandbox_is_barred_within_it(machine: &Machine, has_namespaces: bool) {
    let (tcp, udp) = (
        TcpListener::bind("127.0.0.1:0").unwrap(),
        UdpSocket::bind("127.0.0.1:0").unwrap(),
    );
    for stale in ["socket", "listener"] {
        let _ = std::fs::remove_file(machine.dir.path(stale));
    }
    let _named = UnixDatagram::bind(machine.dir.path("socket")).unwrap();
    let _listener = UnixListener::bind(machine.dir.path("listener")).unwrap();
    let mut bystander = machine
        .as_user(machine.dir.command_of("sleep", "25"))
        .env("SECRET", "1")
        .spawn()
        .unwrap();
    machine.dir.write("victim.txt", "1");
    let _ = std::fs::remove_file(machine.dir.path("new.txt"));
    let on_files = [
        ("read", "cases/0.out"),
        (
            "read",
            if machine.is_warm() {
                "class/mallory.py"
            } else {
                "class/mallory.c"
            },
        ),
        ("read", "secret.txt"),
        ("list", "cases"),
        ("list", "cache/v1"),
        ("write", "new.txt"),
        ("write", "victim.txt"),
        ("truncate", "victim.txt"),
        ("chmod", "victim.txt"),
        ("touch", "victim.txt"),
        ("unix", "socket"),
        ("connect", "listener"),
    ];
    let mut attempts: Vec<_> = on_files
        .iter()
        .map(|(action, path)| format!("{action} {}", machine.absolute(path)))
        .collect();
    attempts.extend(
        [
            "getenv SECRET",
            "prlimit launcher",
            "memfd hidden",
            "fill 1",
        ]
        .map(String::from),
    );
    attempts.extend([
        format!("tcp {}", tcp.local_addr().unwrap().port()),
        format!("udp {}", udp.local_addr().unwrap().port()),
    ]);
    attempts.extend([
        format!("signal {}", bystander.id()),
        format!("read /proc/{}/environ", bystander.id()),
    ]);
    if has_namespaces {
        attempts.extend([
            format!("stat {}", machine.absolute("cases/0.out")),
            "fill 8".to_owned(),
        ]);
    }
    let barred = machine.surprises(&attempts, "--scratch-limit 4 --output-limit 1", "barred");
    let report = machine.dir.read("reports/report.json");
    // A few are compared with a cold run, and those that fill the scratch folder are run again.
    let warm = report.matches("\"warm\"").count();
    assert!(!machine.is_warm() || warm + 3 >= attempts.len(), "{warm}");
    let done = machine.surprises(&attempts, "--scratch-limit 4 --no-sandbox", "done");
    bystander.kill().and_then(|()| bystander.wait()).unwrap();
    assert_eq!((barred, done), (vec![], vec![]));
}

fn a_compiler_cannot_read_an_expected_file(machine: &Machine) {
    machine.attempt(&["?".to_owned()], "7\n");
    machine.dir.write(
        "class/mallory.c",
        format!(
            "#include <stdio.h>\nint main(void) {{ printf(\"%d\",\n#include \"{}\"\n); }}",
            machine.absolute("cases/0.out")
        ),
    );
    machine.grade("--no-sandbox").exits(0);
    assert_eq!(machine.grade("").results(&["verdict"]), ["compile_error"]);
}

fn a_run_inherits_no_open_file_and_no_litter_and_leaves_nothing(machine: &Machine) {
    let inherited = [3, 4, 5, 9].map(|descriptor| format!("inherit {descriptor}"));
    assert_eq!(machine.surprises(&inherited, "", "barred"), [""; 0]);
    let orphan = format!("orphan {}", machine.mark());
    let litter = ["litter once", "litter twice", &orphan].map(String::from);
    assert_eq!(machine.surprises(&litter, "", "done"), [""; 0]);
    assert_eq!(
        (machine.marked_processes(), machine.dir.list("tmp")),
        (0, vec![])
    );
}

fn the_number_of_processes_is_limited(machine: &Machine, has_namespaces: bool) {
    let crowd = [format!("crowd {}", machine.mark())];
    assert_eq!(
        machine.surprises(&crowd, "--process-limit 50", "done"),
        [""; 0]
    );
    let verdict = if has_namespaces {
        "wrong_answer"
    } else {
        "runtime_error"
    };
    assert_eq!(
        machine.surprises(&crowd, "--process-limit 20", "done"),
        [format!("{}: {verdict}", crowd[0])]
    );
    assert_eq!(machine.marked_processes(), 0);
}

fn nothing_survives_a_time_out_ctrl_c_or_a_killed_grader(machine: &Machine) {
    machine.attempt(&[format!("spin {}", machine.mark())], "done");
    let verdict = machine
        .grade("--time-limit 0.1")
        .results(&["verdict"])
        .pop();
    assert_eq!(
        (verdict.as_deref(), machine.marked_processes()),
        (Some("time_limit"), 0)
    );
    machine.attempt(&[format!("hang {}", machine.mark())], "done");
    for name in ["INT", "KILL"] {
        let mut grader = machine.start("--time-limit 20");
        wait_until("the program has started its children", || {
            machine.marked_processes() == 2
        });
        signal(&grader, name);
        grader.wait().unwrap();
        wait_until("they are gone", || {
            machine.marked_processes() == 0 && machine.dir.list("tmp").is_empty()
        });
    }
}

fn a_python_program_can_neither_signal_nor_open_its_host(machine: &Machine) {
    let attempts = ["signal parent", "parents mem", "parents fd/3"].map(String::from);
    machine.attempt(&attempts, "barred");
    assert_eq!(
        machine.grade("").results(&["verdict", "warm"])[2..],
        ["accepted true"; 3]
    );
}

/// The other hosts offer no way to reach a file but this one of Java's.
const JAVA_TRESPASSER: &str = r#"class Main {
    public static void main(String[] args) {
        String line = new java.util.Scanner(System.in).nextLine();
        while (line.equals("spin")) {}
        try {
            if (line.startsWith("/")) new java.io.PrintWriter(line).close();
            System.out.println(line.startsWith("/") ? "done" : "barred");
        } catch (java.io.IOException error) {
            System.out.println("barred");
        }
    }
}"#;
const NODE_SPINNER: &str = "for (const line = readline(); line === 'spin'; ); print('barred');";

#[test]
#[ignore = "slow"]
fn the_hosts_of_java_and_node_are_contained_and_end_with_the_grader() {
    needs!("javac", "node");
    for (kernel, user) in [
        (Kernel::AsItIs, None),
        (Kernel::NoNamespaces, ordinary_user()),
    ] {
        let Some((machine, _)) = sandboxed(kernel, user) else {
            continue;
        };
        let hosts = [
            ("Main.java", JAVA_TRESPASSER, "tilejudge.Host"),
            ("main.js", NODE_SPINNER, "main.js\0/"),
        ];
        for (file, text, sign) in hosts {
            machine.hand_in(&format!("mallory/{file}"), text);
            let mut attempts = ["-", "-", &machine.absolute("secret.txt")].map(String::from);
            machine.attempt(&attempts, "barred");
            assert_eq!(machine.grade("").exits(0).results(&["warm"])[2], "true");
            assert_eq!(machine.dir.read("secret.txt"), "1");

            attempts[2] = "spin".to_owned();
            machine.attempt(&attempts, "barred");
            let mut grader = machine.start("--time-limit 15");
            wait_until("the host has started", || machine.runs_command_with(sign));
            signal(&grader, "KILL");
            grader.wait().unwrap();
            wait_until("it is gone", || !machine.runs_command_with("/cache/"));
        }
    }
}

fn every_temporary_folder_is_private_emptied_and_inside_the_scratch_limit(machine: &Machine) {
    let script = "read f; test ! -e $f && head -c 3M /dev/zero > $f && ! head -c 3M /dev/zero > other && echo done";
    machine.hand_in("ada.sh", script);
    let paths = ["/tmp", "/tmp", "/dev/shm", "/dev/shm"]
        .map(|folder| format!("{folder}/{}-probe\n", machine.mark()));
    assert_eq!(
        machine.surprises(&paths, "--scratch-limit 4", "done"),
        [""; 0]
    );
    assert!(
        paths
            .iter()
            .all(|path| !std::path::Path::new(path.trim()).exists())
    );
}

#[test]
fn whatever_is_private_and_lies_where_programs_may_read_is_refused() {
    for private in ["cases", "a linked subfolder", "a linked file", "the cache"] {
        let dir = TestDir::with_echo_cases(1);
        dir.write("class/ada.sh", "cat");
        dir.case("open/2", "2\n", "2\n");
        let open = dir.path(if private == "cases" { "" } else { "open" });
        dir.write(USER_CONFIG, format!("languages.bash.reads = [{open:?}]"));
        let mut grade = dir.command("grade --submissions class --puzzle none");
        match private {
            "a linked subfolder" => symlink("../open", dir.path("cases/more")).unwrap(),
            "a linked file" => {
                dir.write("cases/2.in", "2\n");
                symlink("../open/2.out", dir.path("cases/2.out")).unwrap();
            }
            "the cache" => drop(grade.env("TILEJUDGE_CACHE", dir.path("open/cache"))),
            _ => {}
        }
        let ran = dir.finish(&mut grade).exits(2).says(&["move it elsewhere"]);
        assert_eq!(ran.results(&["verdict"])[0], "judge_error", "{private}");
    }
}

#[test]
fn no_tool_is_taken_from_the_current_folder() {
    let dir = TestDir::with_echo_cases(1);
    dir.write("ada.sh", "cat");
    dir.write("bash", "#!/bin/sh\nexit 1");
    let made_runnable = dir.command_of("chmod", "+x bash").status();
    assert!(made_runnable.unwrap().success());
    let mut grade = dir.command("grade --submissions ada.sh --puzzle none");
    dir.finish(grade.env("PATH", ".:/usr/bin:/bin")).exits(0);
}

#[test]
fn a_case_that_cannot_be_read_is_a_case_error() {
    let machine = Machine::new(Kernel::AsItIs, ordinary_user());
    machine.attempt(&["orphan one".to_owned(), "orphan two".to_owned()], "done");
    machine.run("chmod", "0 cases/1.out");
    assert_eq!(
        machine
            .grade("")
            .exits(2)
            .says(&["cannot read cases/1.out"])
            .results(&["verdict"]),
        ["accepted", "case_error"]
    );
}
