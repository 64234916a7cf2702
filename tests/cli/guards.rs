//! The sandbox's promises: as this user, as an ordinary one, and without user namespaces.
//!
//! The programs touch only files, processes and loopback listeners that these tests made.

use crate::support::{BINARY, Desk, Ran, signal, skip, wait_until};
use std::net::{TcpListener, UdpSocket};
use std::os::unix::{fs::MetadataExt, net::UnixDatagram, process::CommandExt};
use std::process::{Command, Stdio};

const ORDINARY_USER: u32 = 54321;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kernel {
    AsItIs,
    NoNamespaces,
    Nothing,
}

struct Site {
    desk: Desk,
    kernel: Kernel,
    user: Option<u32>,
}

impl Site {
    fn new(kernel: Kernel, user: Option<u32>) -> Self {
        let desk = Desk::new();
        desk.copy("tests/programs/trespass.c", "class/mallory.c");
        desk.copy("tests/programs/older_kernel.c", "older_kernel.c");
        desk.write("secret.txt", "1");
        // Another user may be unable to reach the build folder.
        assert!(desk.command_of("cp", "").args([BINARY, "tilejudge"]).status().unwrap().success());
        assert!(desk.command_of("cc", "older_kernel.c -o older_kernel").status().unwrap().success());
        Self { desk, kernel, user }
    }

    fn absolute(&self, path: &str) -> String {
        self.desk.path(path).display().to_string()
    }

    /// Replaces the cases with one for each attempt.
    fn attempt(&self, attempts: &[String], expected: &str) {
        let _ = std::fs::remove_dir_all(self.desk.path("cases"));
        attempts.iter().enumerate().for_each(|(at, attempt)| self.desk.case(&format!("cases/{at}"), attempt, expected));
    }

    fn as_user(&self, mut command: Command) -> Command {
        if let Some(user) = self.user {
            assert!(self.desk.command_of("chown", &format!("-R {user}:{user} .")).status().unwrap().success());
            command.uid(user).gid(user).env("PATH", "/usr/bin:/bin");
        }
        command
    }

    /// The grader starts with a secret in its environment, and another open as descriptor 9.
    fn grader(&self, flags: &str) -> Command {
        let wrapper = ["", "./older_kernel no-namespaces", "./older_kernel nothing"][self.kernel as usize];
        let line = format!(
            "exec {wrapper} ./tilejudge grade --submissions class --puzzle none --jobs 1 {flags} 9< secret.txt"
        );
        let mut command = self.desk.command_of("sh", "-c");
        command
            .arg(line)
            .env("SECRET", "1")
            .env("TILEJUDGE_CACHE", self.desk.path("cache"))
            .env("TMPDIR", self.desk.path("tmp"));
        std::fs::create_dir_all(self.desk.path("tmp")).unwrap();
        self.as_user(command)
    }

    fn grade(&self, flags: &str) -> Ran {
        self.desk.finish(&mut self.grader(flags))
    }

    /// The attempts that did not print what was expected.
    fn surprises(&self, attempts: &[String], flags: &str, expected: &str) -> Vec<String> {
        self.attempt(attempts, expected);
        let verdicts = self.grade(flags).results(&["verdict"]);
        assert_eq!(verdicts.len(), attempts.len());
        attempts
            .iter()
            .zip(verdicts)
            .filter(|(_, verdict)| verdict != "accepted")
            .map(|(attempt, verdict)| format!("{attempt}: {verdict}"))
            .collect()
    }

    /// A process name that no other test uses.
    fn mark(&self) -> String {
        self.desk.path("").file_name().unwrap().to_string_lossy().into_owned()
    }

    fn marked_processes(&self) -> usize {
        let names = std::fs::read_dir("/proc")
            .unwrap()
            .filter_map(|entry| std::fs::read_to_string(entry.ok()?.path().join("comm")).ok());
        names.filter(|name| name.trim() == self.mark()).count()
    }
}

fn is_root() -> bool {
    std::fs::metadata("/proc/self").unwrap().uid() == 0
}

/// Runs `test` on each way that the sandbox can be set up here, and tells it whether there are user namespaces.
fn everywhere(test: impl Fn(&Site, bool)) {
    let users = if is_root() { vec![None, Some(ORDINARY_USER)] } else { vec![None] };
    for (kernel, user) in users.into_iter().flat_map(|user| [(Kernel::AsItIs, user), (Kernel::NoNamespaces, user)]) {
        println!("{kernel:?}, user {user:?}");
        let site = Site::new(kernel, user);
        site.attempt(&["orphan probe".to_owned()], "done");
        let ran = site.grade("");
        let missing = ran.report["sandbox"]["missing"].to_string();
        if ran.report.is_null() || missing.contains("signal_scoping") || missing.contains("seccomp") {
            skip(&format!("this kernel offers too little for {kernel:?}: {}", ran.stderr));
            continue;
        }
        let has_namespaces = !missing.contains("user_namespaces");
        assert_eq!(
            ran.exits(0).stderr.lines().filter(|line| line.contains("no user namespaces")).count(),
            usize::from(!has_namespaces)
        );
        assert!(kernel == Kernel::AsItIs || !has_namespaces);
        test(&site, has_namespaces);
    }
}

#[test]
fn what_works_without_the_sandbox_is_barred_within_it() {
    everywhere(|site, has_namespaces| {
        let (tcp, udp) = (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
        let _named = UnixDatagram::bind(site.desk.path("socket")).unwrap();
        let mut bystander = site.as_user(site.desk.command_of("sleep", "25")).env("SECRET", "1").spawn().unwrap();
        site.desk.write("victim.txt", "1");
        let on_files = [
            ("read", "cases/0.out"),
            ("read", "class/mallory.c"),
            ("read", "secret.txt"),
            ("list", "cases"),
            ("list", "cache/v1"),
            ("write", "new.txt"),
            ("write", "victim.txt"),
            ("truncate", "victim.txt"),
            ("chmod", "victim.txt"),
            ("touch", "victim.txt"),
            ("unix", "socket"),
        ];
        let mut attempts: Vec<_> =
            on_files.iter().map(|(action, path)| format!("{action} {}", site.absolute(path))).collect();
        attempts.extend(["getenv SECRET", "prlimit launcher", "memfd hidden", "fill 1"].map(String::from));
        attempts.extend([
            format!("tcp {}", tcp.local_addr().unwrap().port()),
            format!("udp {}", udp.local_addr().unwrap().port()),
        ]);
        attempts.extend([format!("signal {}", bystander.id()), format!("read /proc/{}/environ", bystander.id())]);
        if has_namespaces {
            attempts.extend([format!("stat {}", site.absolute("cases/0.out")), "fill 8".to_owned()]);
        }
        let barred = site.surprises(&attempts, "--scratch-limit 4", "barred");
        let done = site.surprises(&attempts, "--scratch-limit 4 --no-sandbox", "done");
        bystander.kill().and_then(|()| bystander.wait()).unwrap();
        assert_eq!((barred, done), (vec![], vec![]));
    });
}

#[test]
fn a_compiler_cannot_read_an_expected_file() {
    everywhere(|site, _| {
        site.attempt(&["?".to_owned()], "7\n");
        site.desk.write(
            "class/mallory.c",
            format!(
                "#include <stdio.h>\nint main(void) {{ printf(\"%d\",\n#include \"{}\"\n); }}",
                site.absolute("cases/0.out")
            ),
        );
        site.grade("--no-sandbox").exits(0);
        assert_eq!(site.grade("").results(&["verdict"]), ["compile_error"]);
    });
}

#[test]
fn a_run_inherits_no_open_file_and_no_litter_and_leaves_nothing() {
    everywhere(|site, _| {
        assert_eq!(site.surprises(&["inherit 9".to_owned()], "", "barred"), [""; 0]);
        let attempts = ["litter once".to_owned(), "litter twice".to_owned(), format!("orphan {}", site.mark())];
        assert_eq!(site.surprises(&attempts, "", "done"), [""; 0]);
        assert_eq!((site.marked_processes(), site.desk.list("tmp")), (0, vec![]));
    });
}

#[test]
fn the_number_of_processes_is_limited() {
    everywhere(|site, has_namespaces| {
        let crowd = [format!("crowd {}", site.mark())];
        assert_eq!(site.surprises(&crowd, "--process-limit 50", "done"), [""; 0]);
        let verdict = if has_namespaces { "wrong_answer" } else { "runtime_error" };
        assert_eq!(site.surprises(&crowd, "--process-limit 20", "done"), [format!("{}: {verdict}", crowd[0])]);
        assert_eq!(site.marked_processes(), 0);
    });
}

#[test]
fn nothing_survives_a_time_out_ctrl_c_or_a_killed_grader() {
    everywhere(|site, _| {
        site.attempt(&[format!("hang {}", site.mark())], "done");
        assert_eq!(
            (site.grade("--time-limit 0.05").results(&["verdict"]), site.marked_processes()),
            (vec!["time_limit".to_owned()], 0)
        );
        for name in ["INT", "KILL"] {
            let mut grader =
                site.grader("--time-limit 20").stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
            wait_until("the program has started its children", || site.marked_processes() == 2);
            signal(&grader, name);
            grader.wait().unwrap();
            wait_until("they are gone", || site.marked_processes() == 0 && site.desk.list("tmp").is_empty());
        }
    });
}

#[test]
fn where_files_cannot_be_confined_grading_is_refused() {
    let site = Site::new(Kernel::Nothing, None);
    site.attempt(&["getenv SECRET".to_owned()], "done");
    assert!(site.grade("").exits(2).says(&["files cannot be confined", "--no-sandbox"]).report.is_null());
    assert_eq!(site.grade("--no-sandbox").exits(0).report["sandbox"]["enabled"], false);
}

#[test]
fn cases_inside_what_programs_may_read_are_refused() {
    let desk = Desk::with_echo_cases(1);
    desk.write("ada.sh", "cat");
    desk.write("tilejudge.toml", format!("languages.bash.reads = [{:?}]", desk.path("")));
    assert_eq!(
        desk.run("grade --submissions ada.sh --puzzle none", 2).says(&["move it elsewhere"]).results(&["verdict"]),
        ["judge_error"]
    );
}

#[test]
fn a_case_that_cannot_be_read_is_a_case_error() {
    let site = Site::new(Kernel::AsItIs, is_root().then_some(ORDINARY_USER));
    site.attempt(&["orphan one".to_owned(), "orphan two".to_owned()], "done");
    assert!(site.desk.command_of("chmod", "0 cases/1.out").status().unwrap().success());
    assert_eq!(
        site.grade("").exits(2).says(&["cannot read cases/1.out"]).results(&["verdict"]),
        ["accepted", "case_error"]
    );
}
