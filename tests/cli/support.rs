//! A temporary folder to run tilejudge in, and what it leaves there.

use regex::{Captures, Regex};
use serde_json::Value;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

pub const BINARY: &str = env!("CARGO_BIN_EXE_tilejudge");
/// The user's own settings, below a test's folder.
pub const USER_CONFIG: &str = ".config/tilejudge/tilejudge.toml";
pub const MOVE: &str = include_str!("../../cases/scrabble/example.in");
pub const SCORE: &str = "OF 5\nTotal 5\n";
pub const GAME: &str = include_str!("../../cases/boggle/example.in");
pub const RESULT: &str = include_str!("../../cases/boggle/example.out");

/// A path in this repository.
pub fn shipped(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Says that a test cannot run here, even when output is captured. Fails instead where no skip is
/// allowed.
pub fn skip(reason: &str) {
    assert!(std::env::var_os("TILEJUDGE_NO_SKIP").is_none(), "{reason}");
    let _ = writeln!(
        std::io::stderr(),
        "SKIPPED {}: {reason}",
        std::thread::current().name().unwrap_or_default()
    );
}

/// Skips the test unless the programs are on the PATH.
macro_rules! needs {
    ($($program:expr),*) => {$(
        if which::which($program).is_err() {
            return crate::support::skip(&format!("{} is not installed", $program));
        }
    )*};
}
pub(crate) use needs;

pub fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(
            start.elapsed() < Duration::from_secs(20),
            "gave up waiting until {what}"
        );
        std::thread::sleep(Duration::from_millis(10));
    }
}

pub fn signal(child: &Child, name: &str) {
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -{name} {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
}

/// A zip of these files, in this order.
pub fn zip_of<N: AsRef<str>, B: AsRef<[u8]>>(files: &[(N, B)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name.as_ref(), zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(bytes.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A tarball of these files, which is not compressed.
pub fn tar_of(files: &[(&str, &str)]) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for (name, text) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(text.len() as u64);
        tar.append_data(&mut header, name, text.as_bytes()).unwrap();
    }
    tar.into_inner().unwrap()
}

pub fn gzipped(mut bytes: impl std::io::Read) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::copy(&mut bytes, &mut packer).unwrap();
    packer.finish().unwrap()
}

/// `text` without what differs from one run to the next.
pub fn masked(text: &str) -> String {
    let folders = Regex::new(r"/\S*/\.tmp\w{6}").unwrap();
    let times = Regex::new(r"\b\d+(\.\d+)? m?s\b(  +)?").unwrap();
    // A time in a table keeps its column's width.
    let time = |found: &Captures<'_>| match found.get(2) {
        Some(_) => format!("{:width$}", "TIME", width = found[0].len()),
        None => "TIME".to_owned(),
    };
    let text = folders.replace_all(text, "TMP");
    times.replace_all(&text, time).into_owned()
}

pub struct TestDir(tempfile::TempDir);

impl TestDir {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With cases `1` to `count` of a puzzle whose answer is its input.
    pub fn with_echo_cases(count: usize) -> Self {
        let dir = Self::new();
        (1..=count).for_each(|number| {
            dir.case(
                &format!("cases/{number}"),
                format!("{number}\n"),
                format!("{number}\n"),
            )
        });
        dir
    }

    /// With the puzzles `copy`, whose answer is its input, and `double`. Each has the cases 1 and 2.
    pub fn with_two_puzzles() -> Self {
        let dir = Self::new();
        for (puzzle, factor) in [("copy", 1), ("double", 2)] {
            dir.write(&format!("cases/{puzzle}/puzzle.toml"), "");
            for number in [1, 2] {
                dir.case(
                    &format!("cases/{puzzle}/{number}"),
                    format!("{number}\n"),
                    format!("{}\n", number * factor),
                );
            }
        }
        dir
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), contents).unwrap();
    }

    pub fn case(&self, stem: &str, input: impl AsRef<[u8]>, expected: impl AsRef<[u8]>) {
        self.write(&format!("{stem}.in"), input);
        self.write(&format!("{stem}.out"), expected);
    }

    /// Copies a file or folder of this repository.
    pub fn copy(&self, from: &str, to: &str) {
        fs::create_dir_all(self.path(to).parent().unwrap()).unwrap();
        assert!(
            Command::new("cp")
                .arg("-r")
                .args([shipped(from), self.path(to)])
                .status()
                .unwrap()
                .success()
        );
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    pub fn json(&self, path: &str) -> Value {
        serde_json::from_str(&self.read(path)).unwrap()
    }

    pub fn list(&self, folder: &str) -> Vec<String> {
        let mut names: Vec<_> = fs::read_dir(self.path(folder))
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// `line` is split as a shell would split it.
    pub fn command_of(&self, program: impl AsRef<Path>, line: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command
            .current_dir(self.0.path())
            .args(shlex::split(line).unwrap())
            .stdin(Stdio::null());
        command.env("XDG_CONFIG_HOME", self.path(".config"));
        command.env(
            "TILEJUDGE_CACHE",
            Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"),
        );
        // The crates that Rust programs may use then take half as long to build.
        command.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0");
        command
    }

    /// Spares each failing C or C++ program its second build, where that is not what is tested.
    pub fn without_sanitizers(self) -> Self {
        let tables = "languages.c.sanitizer.args = []\nlanguages.cpp.sanitizer.args = []";
        self.write(USER_CONFIG, tables);
        self
    }

    pub fn command(&self, line: &str) -> Command {
        self.command_of(BINARY, line)
    }

    pub fn finish(&self, command: &mut Command) -> Finished {
        let output = command.output().unwrap();
        let report = fs::read(self.path("reports/report.json"))
            .map_or(Value::Null, |json| serde_json::from_slice(&json).unwrap());
        let text = |bytes| String::from_utf8(bytes).expect("tilejudge prints UTF-8");
        Finished {
            code: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
            report,
        }
    }

    /// Runs tilejudge, and checks its exit code.
    #[track_caller]
    pub fn run(&self, line: &str, code: i32) -> Finished {
        self.finish(&mut self.command(line)).exits(code)
    }
}

pub struct Finished {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
    /// `reports/report.json`, or null.
    pub report: Value,
}

impl Finished {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, parts: &[&str]) -> Self {
        for part in parts {
            assert!(
                self.stdout.contains(part) || self.stderr.contains(part),
                "{part:?} is missing from\n{}\n{}",
                self.stdout,
                self.stderr
            );
        }
        self
    }

    /// All that was printed, for `insta::assert_snapshot!`. Times and temporary folders are masked.
    pub fn snapshot(&self) -> String {
        let text = format!("{}--- stderr\n{}", self.stdout, self.stderr);
        masked(&text)
    }

    /// The named fields of each entry of a list in the report, with spaces between them.
    pub fn rows(&self, list: &str, fields: &[&str]) -> Vec<String> {
        let text = |value: &Value| {
            value
                .as_str()
                .map_or_else(|| value.to_string(), str::to_owned)
        };
        let row = |entry: &Value| {
            fields
                .iter()
                .map(|field| text(&entry[field]))
                .collect::<Vec<_>>()
                .join(" ")
        };
        self.report[list]
            .as_array()
            .unwrap_or_else(|| panic!("no report\n{}", self.stderr))
            .iter()
            .map(row)
            .collect()
    }

    pub fn results(&self, fields: &[&str]) -> Vec<String> {
        self.rows("results", fields)
    }
}
