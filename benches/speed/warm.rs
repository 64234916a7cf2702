//! Warm starts: a whole class against starting its programs, and each language against `--cold`.

use crate::measure::{
    JOBS, SYSTEM_PATH, command, expect_exit, in_repository, report, side_by_side, tilejudge,
    write_cases,
};
use std::cell::Cell;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use tilejudge::Puzzle;

const CLASS_CASES: usize = 90;
/// The flags of `src/program/languages/languages.toml`.
const JAVAC: &str = "-J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData \
    -encoding UTF-8 -nowarn -proc:none -d .";
const JAVA: &str = "-XX:+UseSerialGC -XX:-UsePerfData -XX:ActiveProcessorCount=2 -Xms32m \
    -Xmx692m -XX:NewRatio=7 -Xss256m -Dfile.encoding=UTF-8";
const CXX: &str = "-std=gnu++20 -O2 -w -o main scrabble.cpp -pthread -ldl";

/// One program as the baseline builds and starts it.
struct Bare {
    folder: PathBuf,
    compile: Option<(&'static str, String)>,
    run: (String, String),
}

/// Each student's name and program.
fn class() -> Vec<(String, PathBuf)> {
    let pattern = in_repository("tests/programs/class/*/scrabble.*");
    let files = glob::glob(pattern.to_str().unwrap()).unwrap().flatten();
    let name = |file: &Path| file.parent()?.file_name()?.to_str().map(str::to_owned);
    files.map(|file| (name(&file).unwrap(), file)).collect()
}

impl Bare {
    fn new(source: &Path, folder: PathBuf) -> Self {
        let text = fs::read_to_string(source).unwrap();
        let mut name = source.file_name().unwrap().to_str().unwrap().to_owned();
        fs::create_dir_all(&folder).unwrap();
        let (compile, run) = match source.extension().unwrap().to_str().unwrap() {
            "py" => (None, ("python3".into(), format!("-Bs {name}"))),
            "js" => {
                let table: toml::Table = include_str!("../../src/program/languages/languages.toml")
                    .parse()
                    .unwrap();
                let globals = table["javascript"]["files"]["codingame.js"].as_str();
                fs::write(folder.join("codingame.js"), globals.unwrap()).unwrap();
                (None, ("node".into(), format!("-r ./codingame.js {name}")))
            }
            "java" => {
                let main = if text.contains("class Solution") {
                    "Solution"
                } else {
                    "Main"
                };
                name = format!("{main}.java");
                let compile = ("javac", format!("{JAVAC} {name}"));
                (Some(compile), ("java".into(), format!("{JAVA} {main}")))
            }
            _ => {
                let program = folder.join("main").display().to_string();
                (Some(("g++", CXX.to_owned())), (program, String::new()))
            }
        };
        fs::write(folder.join(name), text).unwrap();
        Self {
            folder,
            compile,
            run,
        }
    }

    fn start(&self, program: &str, words: &str, input: &Path) {
        let mut command = command(&self.folder, program, words);
        command.env_clear().env("PATH", SYSTEM_PATH);
        expect_exit(command.stdin(File::open(input).unwrap()), 0);
    }
}

fn on_workers(count: usize, work: impl Fn(usize) + Sync) {
    let next = AtomicUsize::new(0);
    let take = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&at| at < count);
    std::thread::scope(|scope| {
        for _ in 0..JOBS {
            scope.spawn(|| std::iter::from_fn(take).for_each(&work));
        }
    });
}

/// Compiles each program and starts it on each case. Nothing is limited, read or compared.
fn bare_class(folder: &Path, programs: &[Bare]) {
    let input = |case: usize| folder.join(format!("scrabble/{case}.in"));
    on_workers(programs.len(), |at| {
        // The slowest compiles come last by name, and first here.
        let program = &programs[programs.len() - 1 - at];
        if let Some((compiler, words)) = &program.compile {
            program.start(compiler, words, &input(0));
        }
    });
    on_workers(programs.len() * CLASS_CASES, |at| {
        let program = &programs[at / CLASS_CASES];
        program.start(&program.run.0, &program.run.1, &input(at % CLASS_CASES));
    });
}

fn run(folder: &Path, cache: &str, words: &str) {
    let mut command = tilejudge(folder, words);
    command.env("TILEJUDGE_CACHE", folder.join(cache));
    expect_exit(command.env("PATH", SYSTEM_PATH), 0);
}

pub fn class_against_bare_spawn() {
    let temporary = tempfile::tempdir().unwrap();
    let folder = temporary.path();
    write_cases(folder, &[Puzzle::Scrabble], CLASS_CASES);
    let bare = |(name, file): &(String, PathBuf)| Bare::new(file, folder.join("bare").join(name));
    let programs: Vec<_> = class().iter().map(bare).collect();

    // Blank lines at the end make each round's programs new to the cache.
    let round = Cell::new(0);
    let grade = |cache: &str, flags: &str| {
        let blank_lines = "\n".repeat(round.replace(round.get() + 1));
        for (name, file) in class() {
            let copy = folder
                .join("class")
                .join(name)
                .join(file.file_name().unwrap());
            fs::create_dir_all(copy.parent().unwrap()).unwrap();
            fs::write(copy, fs::read_to_string(&file).unwrap() + &blank_lines).unwrap();
        }
        run(
            folder,
            cache,
            &format!("grade scrabble --submissions class {flags}"),
        );
    };
    let empty_cache = || format!("cache-{}", round.get());
    // After these and the round that warms up, this cache has all that is made only once.
    (0..2).for_each(|_| grade("used", ""));
    let [baseline, first, later, cold] = side_by_side(
        3,
        [
            &|| bare_class(folder, &programs),
            &|| grade(&empty_cache(), ""),
            &|| grade("used", ""),
            &|| grade(&empty_cache(), "--cold"),
        ],
    );
    let name = "compiling and starting its programs";
    report("a class, with an empty cache", first, name, baseline);
    report("with the cache of earlier classes", later, name, baseline);
    report("with an empty cache and --cold", cold, name, baseline);
}

pub fn against_cold() {
    let temporary = tempfile::tempdir().unwrap();
    let folder = temporary.path();
    write_cases(folder, &[Puzzle::Scrabble], 500);
    let programs = [
        ("Python", "alice/scrabble.py", true),
        ("Java", "greta/scrabble.java", true),
        ("JavaScript", "oscar/scrabble.js", false),
    ];
    for (language, file, is_stressed) in programs {
        let name = file.rsplit('/').next().unwrap();
        fs::copy(
            in_repository("tests/programs/class").join(file),
            folder.join(name),
        )
        .unwrap();
        let compare = |what: &str, words: &str, rounds| {
            let with = |flags| {
                run(
                    folder,
                    "cache",
                    &format!("{words} --submissions {name} {flags}"),
                )
            };
            let [warm, cold] = side_by_side(rounds, [&|| with(""), &|| with("--cold")]);
            report(&format!("{language}, {what}, cold"), cold, "warm", warm);
        };
        compare("500 cases", "grade scrabble", 3);
        if is_stressed {
            compare("stress on 2,000 inputs", "stress --seed 1", 1);
        }
    }
}
