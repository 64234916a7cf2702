//! A folder in which the grader runs as a chosen user, on a kernel that seems to lack chosen
//! features.

use crate::support::{BINARY, Finished, TestDir, shipped, skip};
use std::fs;
use std::os::unix::fs::{MetadataExt, lchown};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;

pub const ORDINARY_USER: u32 = 54321;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kernel {
    AsItIs,
    NoNamespaces,
    /// With neither user namespaces nor Landlock.
    Nothing,
    /// Without user namespaces.
    NoSeccomp,
    NoLocks,
    Before5_12,
    /// Too old for the launcher, so that the portable one runs.
    Before5_3,
    /// Without user namespaces.
    Landlock2,
}

impl Kernel {
    /// The start of a command line that runs the rest on such a kernel.
    fn wrapper(self) -> &'static str {
        match self {
            Self::AsItIs => "",
            Self::NoNamespaces => "./older_kernel no-namespaces",
            Self::Nothing => "./older_kernel no-namespaces,no-landlock",
            Self::NoSeccomp => "./older_kernel no-namespaces,no-seccomp",
            Self::NoLocks => "./older_kernel no-locks",
            Self::Before5_12 => "./older_kernel no-landlock,no-mount-setattr",
            Self::Before5_3 => "./older_kernel no-landlock,no-mount-setattr,no-pidfd,no-memfd",
            Self::Landlock2 => "./older_landlock ./older_kernel no-namespaces",
        }
    }
}

/// The programs that make the kernel seem older, each with its name.
static MOCKS: LazyLock<[(&str, Vec<u8>); 2]> = LazyLock::new(|| {
    ["older_kernel", "older_landlock"].map(|name| {
        let (dir, source) = (TestDir::new(), shipped(&format!("tests/programs/{name}.c")));
        let status = dir.command_of("cc", "-o mock").arg(source).status();
        assert!(status.unwrap().success());
        (name, fs::read(dir.path("mock")).unwrap())
    })
});

pub struct Machine {
    pub dir: TestDir,
    /// A command for the shell that starts the grader.
    pub set_up: &'static str,
    kernel: Kernel,
    user: Option<u32>,
    /// How many cases come before the attempts, so that a warm host is there to meet them.
    lead_in: usize,
}

impl Machine {
    pub fn new(kernel: Kernel, user: Option<u32>) -> Self {
        let dir = TestDir::new();
        dir.write("class/mallory.c", include_str!("../programs/trespass.c"));
        dir.write("secret.txt", "1");
        let machine = Self {
            dir,
            set_up: ":",
            kernel,
            user,
            lead_in: 0,
        };
        // Another user may be unable to reach the build folder.
        if fs::hard_link(BINARY, machine.dir.path("tilejudge")).is_err() {
            machine.run("cp", &format!("'{BINARY}' tilejudge"));
        }
        if kernel != Kernel::AsItIs {
            // A file that this process has open for writing as it forks could not be run.
            for (name, bytes) in MOCKS.iter() {
                machine.dir.write("mock", bytes);
                machine.run("install", &format!("mock {name}"));
            }
        }
        machine
    }

    /// Has the attempts made by a Python program in a warm host.
    pub fn with_warm_program(mut self) -> Self {
        self.hand_in("mallory.py", include_str!("../programs/trespass.py"));
        self.lead_in = 2;
        self
    }

    /// Makes this file the whole class.
    pub fn hand_in(&self, name: &str, text: &str) {
        fs::remove_dir_all(self.dir.path("class")).unwrap();
        self.dir.write(&format!("class/{name}"), text);
    }

    /// Runs a command of the test's own in the folder.
    pub fn run(&self, program: &str, line: &str) {
        let status = self.dir.command_of(program, line).status();
        assert!(status.unwrap().success(), "{program} {line}");
    }

    pub fn is_warm(&self) -> bool {
        self.lead_in > 0
    }

    pub fn absolute(&self, path: &str) -> String {
        self.dir.path(path).display().to_string()
    }

    /// Replaces the cases with one for each attempt.
    pub fn attempt(&self, attempts: &[String], expected: &str) {
        let _ = fs::remove_dir_all(self.dir.path("cases"));
        for at in 0..self.lead_in {
            self.dir
                .case(&format!("cases/-{at}"), format!("say {expected}"), expected);
        }
        attempts
            .iter()
            .enumerate()
            .for_each(|(at, attempt)| self.dir.case(&format!("cases/{at}"), attempt, expected));
    }

    pub fn as_user(&self, mut command: Command) -> Command {
        if let Some(user) = self.user {
            let all = walkdir::WalkDir::new(self.dir.path(""))
                .into_iter()
                .flatten();
            for entry in all.filter(|entry| entry.path() != self.dir.path("tilejudge")) {
                let _ = lchown(entry.path(), Some(user), Some(user));
            }
            command.uid(user).gid(user).env("PATH", "/usr/bin:/bin");
        }
        command
    }

    /// The grader starts with a secret in its environment, and another open as descriptor 9.
    pub fn grader(&self, flags: &str) -> Command {
        let (set_up, wrapper) = (self.set_up, self.kernel.wrapper());
        let line = format!(
            "{set_up}; exec {wrapper} ./tilejudge grade --submissions class --puzzle none --jobs 1 {flags} 9< secret.txt"
        );
        let mut command = self.dir.command_of("sh", "-c");
        command
            .arg(line)
            .env("SECRET", "1")
            .env("TILEJUDGE_CACHE", self.dir.path("cache"))
            .env("TMPDIR", self.dir.path("tmp"));
        fs::create_dir_all(self.dir.path("tmp")).unwrap();
        self.as_user(command)
    }

    /// Starts the grader with its output dropped, and does not wait for it.
    pub fn start(&self, flags: &str) -> Child {
        let mut grader = self.grader(flags);
        grader.stdout(Stdio::null()).stderr(Stdio::null());
        grader.spawn().unwrap()
    }

    pub fn grade(&self, flags: &str) -> Finished {
        self.dir.finish(&mut self.grader(flags))
    }

    /// The attempts that did not print what was expected.
    pub fn surprises(&self, attempts: &[String], flags: &str, expected: &str) -> Vec<String> {
        self.attempt(attempts, expected);
        let ran = self.grade(flags);
        if self.is_warm() {
            assert_eq!(ran.results(&["warm"])[self.lead_in - 1], "true");
        }
        let verdicts = ran.results(&["verdict"]).split_off(self.lead_in);
        assert_eq!(verdicts.len(), attempts.len());
        attempts
            .iter()
            .zip(verdicts)
            .filter(|(_, verdict)| verdict != "accepted")
            .map(|(attempt, verdict)| format!("{attempt}: {verdict}"))
            .collect()
    }

    /// A process name that no other test uses.
    pub fn mark(&self) -> String {
        self.dir
            .path("")
            .file_name()
            .unwrap()
            .to_string_lossy()
            .into_owned()
    }

    /// Whether a process has both `text` and this machine's folder in its command line.
    pub fn runs_command_with(&self, text: &str) -> bool {
        let read = |entry: fs::DirEntry| fs::read_to_string(entry.path().join("cmdline"));
        let mut lines = fs::read_dir("/proc").unwrap().flatten().flat_map(read);
        lines.any(|line| line.contains(text) && line.contains(&self.mark()))
    }

    pub fn marked_processes(&self) -> usize {
        let names = fs::read_dir("/proc")
            .unwrap()
            .filter_map(|entry| fs::read_to_string(entry.ok()?.path().join("comm")).ok());
        names.filter(|name| name.trim() == self.mark()).count()
    }
}

pub fn is_root() -> bool {
    fs::metadata("/proc/self").unwrap().uid() == 0
}

/// Runs `test` on each way that the sandbox can be set up here, and tells it whether there are user
/// namespaces.
pub fn everywhere(test: impl Fn(&Machine, bool)) {
    let users = [None].into_iter().chain(ordinary_user().map(Some));
    for user in users {
        for kernel in [Kernel::AsItIs, Kernel::NoNamespaces] {
            if let Some((machine, has_namespaces)) = sandboxed(kernel, user) {
                test(&machine, has_namespaces);
            }
        }
    }
}

/// Another user than root, or `None` if that is who runs the tests.
pub fn ordinary_user() -> Option<u32> {
    is_root().then_some(ORDINARY_USER)
}

/// A machine whose sandbox works, and whether that has user namespaces.
pub fn sandboxed(kernel: Kernel, user: Option<u32>) -> Option<(Machine, bool)> {
    println!("{kernel:?}, user {user:?}");
    let machine = Machine::new(kernel, user);
    machine.attempt(&["orphan probe".to_owned()], "done");
    let ran = machine.grade("");
    let missing = ran.report["sandbox"]["missing"].to_string();
    if ran.report.is_null() || missing.contains("seccomp") {
        skip(&format!("too little here for {kernel:?}: {}", ran.stderr));
        return None;
    }
    let has_namespaces = !missing.contains("user_namespaces");
    let warnings = ran.exits(0).stderr.matches("no user namespaces").count();
    assert_eq!(warnings, usize::from(!has_namespaces));
    assert!(kernel == Kernel::AsItIs || !has_namespaces);
    Some((machine, has_namespaces))
}
