//! The sandbox's promises: as this user, as an ordinary one, and without user namespaces.
//!
//! The programs touch only files, processes and loopback listeners that these tests made.

use crate::machine::{
    Kernel, Machine, ORDINARY_USER, everywhere, everywhere_cold_and_warm, is_root,
};
use crate::support::{TestDir, USER_CONFIG, needs, signal, wait_until};
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::symlink;
use std::os::unix::net::{UnixDatagram, UnixListener};

#[test]
fn what_works_without_the_sandbox_is_barred_within_it() {
    everywhere_cold_and_warm(|machine, has_namespaces| {
        let (tcp, udp) = (
            TcpListener::bind("127.0.0.1:0").unwrap(),
            UdpSocket::bind("127.0.0.1:0").unwrap(),
        );
        let _named = UnixDatagram::bind(machine.dir.path("socket")).unwrap();
        let _listener = UnixListener::bind(machine.dir.path("listener")).unwrap();
        let mut bystander = machine
            .as_user(machine.dir.command_of("sleep", "25"))
            .env("SECRET", "1")
            .spawn()
            .unwrap();
        machine.dir.write("victim.txt", "1");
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
    });
}

#[test]
fn a_compiler_cannot_read_an_expected_file() {
    everywhere(|machine, _| {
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
    });
}

#[test]
fn a_run_inherits_no_open_file_and_no_litter_and_leaves_nothing() {
    everywhere_cold_and_warm(|machine, _| {
        let inherited = [3, 4, 5, 9].map(|descriptor| format!("inherit {descriptor}"));
        assert_eq!(machine.surprises(&inherited, "", "barred"), [""; 0]);
        let litter = ["litter once", "litter twice"].map(String::from);
        assert_eq!(machine.surprises(&litter, "", "done"), [""; 0]);
        let orphan = [format!("orphan {}", machine.mark())];
        assert_eq!(machine.surprises(&orphan, "", "done"), [""; 0]);
        assert_eq!(
            (machine.marked_processes(), machine.dir.list("tmp")),
            (0, vec![])
        );
    });
}

#[test]
fn the_number_of_processes_is_limited() {
    everywhere_cold_and_warm(|machine, has_namespaces| {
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
    });
}

#[test]
fn nothing_survives_a_time_out_ctrl_c_or_a_killed_grader() {
    everywhere_cold_and_warm(|machine, _| {
        machine.attempt(&[format!("hang {}", machine.mark())], "done");
        let verdict = machine
            .grade("--time-limit 0.05")
            .results(&["verdict"])
            .pop();
        assert_eq!(
            (verdict.as_deref(), machine.marked_processes()),
            (Some("time_limit"), 0)
        );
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
    });
}

#[test]
fn a_python_program_can_neither_signal_nor_open_its_host() {
    everywhere_cold_and_warm(|machine, _| {
        if machine.is_warm() {
            let attempts = ["signal parent", "parents mem", "parents fd/3"].map(String::from);
            assert_eq!(machine.surprises(&attempts, "", "barred"), [""; 0]);
            assert_eq!(machine.grade("").results(&["warm"])[2..], ["true"; 3]);
        }
    });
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
    everywhere(|machine, _| {
        let hosts = [
            ("Main.java", JAVA_TRESPASSER, "tilejudge.Host"),
            ("main.js", NODE_SPINNER, "main.js\0/"),
        ];
        for (file, text, sign) in hosts {
            std::fs::remove_dir_all(machine.dir.path("class")).unwrap();
            machine.dir.write(&format!("class/mallory/{file}"), text);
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
    });
}

#[test]
fn where_files_cannot_be_confined_grading_is_refused() {
    let machine = Machine::new(Kernel::Nothing, is_root().then_some(ORDINARY_USER));
    machine.attempt(&["getenv SECRET".to_owned()], "done");
    assert!(
        machine
            .grade("")
            .exits(2)
            .says(&["files cannot be confined", "--no-sandbox"])
            .report
            .is_null()
    );
    assert_eq!(
        machine.grade("--no-sandbox").exits(0).report["sandbox"]["enabled"],
        false
    );
}

/// Root's machine with neither namespaces nor Landlock. The home folder is one of the test's own.
fn machine_with_only_users() -> Machine {
    let mut machine = Machine::new(Kernel::Nothing, None);
    machine.set_up = "export HOME=$PWD/home PATH=/usr/bin:/bin";
    machine.run("mkdir", "home reports");
    machine.run("chmod", "755 . home reports class");
    machine
}

#[test]
fn with_only_users_root_is_told_which_folders_to_close() {
    if !is_root() {
        return println!("only root can run programs as other users");
    }
    let machine = machine_with_only_users();
    machine.attempt(
        &[format!("read {}", machine.absolute("cases/0.out"))],
        "barred",
    );
    machine.run("chmod", "755 cases");
    let open = ["cases", "class", "home", "reports"].map(|folder| machine.absolute(folder));
    for still_open in (0..open.len()).map(|closed| &open[closed..]) {
        let advice = format!("`chmod o-rwx {}`", still_open.join(" "));
        let ran = machine.grade("").exits(2).says(&[&advice]);
        assert_eq!(ran.results(&["verdict"]), ["judge_error"]);
        machine.run("chmod", &format!("o-rwx {}", still_open[0]));
    }
    let missing = &machine.grade("").exits(0).report["sandbox"]["missing"];
    assert_eq!(missing.to_string(), r#"["user_namespaces","landlock"]"#);
}

#[test]
fn with_only_users_a_program_reaches_no_case_report_or_other_build() {
    if !is_root() {
        return println!("only root can run programs as other users");
    }
    needs!("/usr/bin/python3");
    for machine in [
        machine_with_only_users(),
        machine_with_only_users().with_warm_program(),
    ] {
        machine.run("mkdir", "cases");
        machine.run("chmod", "700 home reports class");
        let grade = |attempts: &[String], expected| {
            machine.attempt(attempts, expected);
            machine.run("chmod", "700 cases");
            let ran = machine.grade("").exits(0);
            assert_eq!(
                ran.results(&["warm"]).contains(&"true".into()),
                machine.is_warm()
            );
        };
        // The second would fail if the first were still there.
        let shared = format!("/tmp/{}-probe", machine.mark());
        grade(
            &[format!("create {shared}"), format!("create {shared}")],
            "done",
        );
        assert!(!std::path::Path::new(&shared).exists());

        let builds = || {
            glob::glob(&machine.absolute("cache/*/*/"))
                .unwrap()
                .flatten()
        };
        let own: Vec<_> = builds().collect();
        machine.dir.write("class/ada.sh", "echo done");
        grade(&["orphan probe".to_owned()], "done");
        std::fs::remove_file(machine.dir.path("class/ada.sh")).unwrap();
        let others = builds().find(|build| !own.contains(build)).unwrap();
        let others_file = glob::glob(&format!("{}/**/*.sh", others.display()));
        let others_file = others_file.unwrap().flatten().next().unwrap();

        let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
        let mut bystander = machine.dir.command_of("sleep", "25").spawn().unwrap();
        let attempts = [
            format!("read {}", machine.absolute("cases/0.out")),
            format!("list {}", machine.absolute("class")),
            format!("write {}", machine.absolute("reports/results.json")),
            format!("list {}", others.parent().unwrap().display()),
            format!("read {}", others_file.display()),
            format!("write {}/new", own[0].display()),
            format!("tcp {}", tcp.local_addr().unwrap().port()),
            format!("signal {}", bystander.id()),
        ];
        grade(&attempts, "barred");
        bystander.kill().and_then(|()| bystander.wait()).unwrap();
        assert_eq!(machine.dir.list("tmp"), [""; 0]);
    }
}

#[test]
fn without_seccomp_and_namespaces_grading_is_refused() {
    let machine = Machine::new(Kernel::NoSeccomp, None);
    machine.attempt(&["getenv SECRET".to_owned()], "barred");
    let ran = machine.grade("").exits(2);
    let ran = ran.says(&["cannot be kept off the network", "allow user namespaces"]);
    assert!(ran.report.is_null());
}

#[test]
fn under_landlock_2_a_program_can_signal_only_itself() {
    let machine = Machine::new(Kernel::Landlock2, None);
    let mut bystander = machine.dir.command_of("sleep", "25").spawn().unwrap();
    let attempts = [
        "signal", "tkill", "tgkill", "sigqueue", "pidfd", "setown", "launcher",
    ]
    .map(|action| format!("{action} {}", bystander.id()));
    let own = ["signalself -".to_owned()];
    let mut surprises = machine.surprises(&attempts, "", "barred");
    surprises.extend(machine.surprises(&attempts, "--no-sandbox", "done"));
    surprises.extend(machine.surprises(&own, "", "done"));
    if which::which("python3").is_ok() {
        let machine = machine.with_warm_program();
        surprises.extend(machine.surprises(&attempts[..1], "", "barred"));
        surprises.extend(machine.surprises(&own, "", "done"));
    }
    bystander.kill().and_then(|()| bystander.wait()).unwrap();
    assert_eq!(surprises, [""; 0]);
}

#[test]
fn under_landlock_2_no_open_empties_a_file() {
    let machine = Machine::new(Kernel::Landlock2, None);
    machine.dir.write("victim.txt", "kept");
    let attempts = ["empty-reading", "empty-neither"]
        .map(|action| format!("{action} {}", machine.absolute("victim.txt")));
    assert_eq!(machine.surprises(&attempts, "", "barred"), [""; 0]);
    assert_eq!(machine.dir.read("victim.txt"), "kept");
    assert_eq!(
        machine.surprises(&attempts, "--no-sandbox", "done"),
        [""; 0]
    );
}

#[test]
fn every_temporary_folder_is_private_emptied_and_inside_the_scratch_limit() {
    everywhere(|machine, has_namespaces| {
        if !has_namespaces {
            return;
        }
        std::fs::remove_dir_all(machine.dir.path("class")).unwrap();
        let script = "read f; test ! -e $f && head -c 3M /dev/zero > $f && ! head -c 3M /dev/zero > other && echo done";
        machine.dir.write("class/ada.sh", script);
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
    });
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
    let machine = Machine::new(Kernel::AsItIs, is_root().then_some(ORDINARY_USER));
    machine.attempt(&["orphan one".to_owned(), "orphan two".to_owned()], "done");
    assert!(
        machine
            .dir
            .command_of("chmod", "0 cases/1.out")
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(
        machine
            .grade("")
            .exits(2)
            .says(&["cannot read cases/1.out"])
            .results(&["verdict"]),
        ["accepted", "case_error"]
    );
}
