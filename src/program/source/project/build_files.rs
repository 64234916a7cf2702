//! What a hand-in's build files and notes say. They are read, and never run.

use super::names::{self, Aside};
use super::{File, Project};
use crate::base::files::extension;
use crate::program::build::Modules;
use rustc_hash::FxHashSet;

/// The names and the extensions of files that say how a program is built.
const BUILD_FILES: &str = "cargo.toml cmakelists.txt gnumakefile makefile package.json tasks.json";
const SCRIPTS: &str = "bat cmake cmd mk sh";
const NOTES: &str = "md rst txt";
/// A line of a note that has one of these is a command.
const TOOLS: &str = "cc clang dotnet g++ gcc go java javac kotlinc lua node perl php py python \
                     python3 ruby rustc tsc";
/// A macro with one of these in its name is for its author's own trials.
const FOR_TRIALS: [&str; 5] = ["DEBUG", "LOCAL", "TEST", "TRACE", "VERBOSE"];

impl Project<'_> {
    /// The place and the text of each file that `fits`, but for a build's own and old ones.
    fn texts_of(&self, fits: impl Fn(&File) -> bool) -> Vec<(usize, String)> {
        let is_current = |file: &File| {
            file.aside.is_none_or(|aside| aside == Aside::Script) || file.name() == "tasks.json"
        };
        let files = self
            .files
            .iter()
            .enumerate()
            .filter(|(_, file)| is_current(file) && fits(file));
        files
            .filter_map(|(at, file)| Some((at, file.manifest()?)))
            .collect()
    }

    /// The lines of the build files that have the name of the file at `at`. They may say what it is
    /// built into.
    pub fn build_lines_about(&self, at: usize) -> Vec<String> {
        let mut lines = Vec::new();
        for (_, text) in self.texts_of(is_build_file) {
            // Cargo has a program's name on one line, and its path on the next.
            let text = text.replace("\"\npath", " path");
            let has_name = |line: &&str| {
                words(line).any(|word| names::file_name(word) == self.files[at].name())
            };
            lines.extend(text.split(['\n', ',']).filter(has_name).map(str::to_owned));
        }
        lines
    }

    /// Whether a build file, or a command in a note, has the file at `at` and none of `others`.
    pub fn is_the_one_to_run(&self, at: usize, others: &[usize]) -> bool {
        let is_note = |file: &File| {
            names::has(NOTES, &extension(file.path.as_ref()))
                || file.name().eq_ignore_ascii_case("readme")
        };
        let mut lines = Vec::new();
        for (at, text) in self.texts_of(|file| is_script(file) || is_note(file)) {
            let is_command = |line: &&str| {
                is_script(&self.files[at]) || words(line).any(|word| names::has(TOOLS, word))
            };
            lines.extend(text.lines().filter(is_command).map(str::to_owned));
        }
        let is_meant = |at: usize| {
            let path = format!("/{}", self.files[at].path);
            let module = path
                .rsplit_once('.')
                .map_or("", |(rest, _)| rest)
                .replace('/', ".");
            // As in `src/a.py`, and in `python -m src.a`.
            let names_it = |word: &str| {
                path.ends_with(&format!("/{}", word.trim_start_matches("./")))
                    || (word.contains('.') && module.ends_with(&format!(".{word}")))
            };
            lines.iter().flat_map(|line| words(line)).any(names_it)
        };
        is_meant(at) && !others.iter().any(|&other| other != at && is_meant(other))
    }

    /// The `-D` flags of the build files for the macros whose values the `gathered` code uses.
    pub(super) fn macros_for(&self, gathered: &[usize]) -> Vec<String> {
        let mut flags: Vec<String> = Vec::new();
        for (_, text) in self.texts_of(is_script) {
            for line in text
                .lines()
                .filter(|line| !line.trim_start().starts_with('#'))
            {
                // CMake keeps the quotes that a shell would take off.
                let in_cmake = line
                    .split_once("_definitions(")
                    .map(|(_, list)| list.trim_end());
                let words = match in_cmake {
                    Some(list) => Some(
                        list.trim_end_matches(')')
                            .split(' ')
                            .map(str::to_owned)
                            .collect(),
                    ),
                    None => shlex::split(line.trim_end_matches('\\')),
                };
                for word in words.into_iter().flatten() {
                    let definition = word.strip_prefix("-D").or(in_cmake.and(Some(&word)));
                    let Some((name, value)) = definition.and_then(|one| one.split_once('=')) else {
                        continue;
                    };
                    let start = format!("-D{name}=");
                    if gathered
                        .iter()
                        .any(|&at| self.files[at].outline.has_word(name))
                        && !FOR_TRIALS.iter().any(|part| name.contains(part))
                        && !flags.iter().any(|flag| flag.starts_with(&start))
                        && let Some(value) = without_variables(value)
                    {
                        flags.push(start + &value);
                    }
                }
            }
        }
        flags
    }

    /// What its author's build may have used, and ours does not.
    pub(super) fn unbuilt_for(&self, gathered: &[usize]) -> Vec<usize> {
        let entry = &self.files[gathered[0]];
        let libraries = match entry.modules {
            Some(Modules::C | Modules::Go | Modules::Rust) => "a o so",
            Some(Modules::Csharp) => "dll",
            Some(Modules::Java | Modules::Kotlin) => "class jar",
            _ => "so",
        };
        let sources = self.files.iter().filter(|file| file.source.is_ok());
        let stems: FxHashSet<_> = sources.map(|file| names::stem(&file.path)).collect();
        let is_unbuilt = |file: &File| {
            let stem = names::stem(&file.path)
                .split('$')
                .next()
                .unwrap_or_default();
            let has_source = stems.contains(stem) || self.definers.contains_key(stem);
            let is_library = names::has(libraries, &extension(file.path.as_ref()))
                && !stem.ends_with("-wrapper");
            (is_library && file.aside.is_none() && !has_source) || file.name() == "build.rs"
        };
        let mut found: Vec<_> = (0..self.files.len())
            .filter(|&at| is_unbuilt(&self.files[at]))
            .collect();
        if entry.is_in(Modules::C) {
            let is_used = |name: &str| {
                gathered
                    .iter()
                    .any(|&at| self.files[at].outline.has_word(name))
            };
            let is_needed =
                |name: &str| is_used(name) && !FOR_TRIALS.iter().any(|part| name.contains(part));
            let changes_code = |(_, text): &(usize, String)| {
                let signs = ["_definitions(", "configure_file(", " -include "];
                signs.iter().any(|sign| text.contains(sign))
                    || words(text)
                        .filter_map(|word| word.strip_prefix("-D"))
                        .any(is_needed)
            };
            found.extend(
                self.texts_of(is_script)
                    .into_iter()
                    .filter(changes_code)
                    .map(|(at, _)| at),
            );
        }
        found
    }
}

fn is_build_file(file: &File) -> bool {
    names::has(BUILD_FILES, &file.name().to_lowercase())
}

fn is_script(file: &File) -> bool {
    is_build_file(file) || names::has(SCRIPTS, &extension(file.path.as_ref()))
}

/// The commands, flags and paths on a line.
fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| !c.is_alphanumeric() && !"._-+/".contains(c))
}

/// A value, unless it has a variable. One at the start of a path is taken for the project's folder.
fn without_variables(value: &str) -> Option<String> {
    let value = match value
        .strip_prefix("\"$")
        .and_then(|rest| rest.split_once([')', '}']))
    {
        Some((_, rest)) => format!("\".{rest}"),
        None => value.to_owned(),
    };
    (!value.contains('$') && value.matches('"').count() % 2 == 0).then_some(value)
}
