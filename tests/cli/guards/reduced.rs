//! Kernels that offer less than the full sandbox.

use crate::machine::{Kernel, Machine, is_root, ordinary_user};
use crate::support::needs;
use std::net::TcpListener;

#[test]
fn where_files_cannot_be_confined_grading_is_refused() {
    let machine = Machine::new(Kernel::Nothing, ordinary_user());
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
