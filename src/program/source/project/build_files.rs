//! What a hand-in's build files and notes say. They are read, and never run.

use super::assemble::Assembly;
use super::names::{self, Aside};
use super::{File, Project};
use crate::base::files::extension;
use crate::program::languages::Modules;
use itertools::Itertools;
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
    /// Each file that `fits` with its text, but for a build's own and old ones.
    fn texts_of(&self, fits: fn(&File) -> bool) -> impl Iterator<Item = (&File, String)> {
        self.files.iter().filter_map(move |file| {
            let is_current = matches!(file.aside, None | Some(Aside::Script));
            let is_wanted = (is_current || file.name() == "tasks.json") && fits(file);
            Some((file, is_wanted.then(|| file.manifest())??))
        })
    }

    /// The lines of the build files that have the name of the file at `at`. They may say what it is
    /// built into.
    pub fn build_lines_about(&self, at: usize) -> Vec<String> {
        let name = self.files[at].name();
        let has_name = |line: &&str| words(line).any(|word| names::file_name(word) == name);
        let text = self.texts_of(is_build_file).map(|one| one.1).join("\n");
        // Cargo has a program's name on one line, and its path on the next.
        let text = text.replace("\"\npath", " path");
        let lines = text.split(['\n', ',']).filter(has_name);
        lines.map(str::to_owned).collect()
    }

    /// Whether a build file, or a command in a note, has the file at `at` and none of `others`.
    pub(super) fn is_the_one_to_run(&self, at: usize, others: &[usize]) -> bool {
        let mut commands = Vec::new();
        for (file, text) in self.texts_of(|file| is_script(file) || is_note(file)) {
            let has_tool = |line| words(line).any(|word| names::has(TOOLS, word));
            let lines = text
                .lines()
                .filter(|line| is_script(file) || has_tool(*line));
            commands.extend(lines.flat_map(words).map(str::to_owned));
        }
        let is_meant = |at: usize| {
            let path = format!("/{}", self.files[at].path);
            let module = path
                .rsplit_once('.')
                .unwrap_or_default()
                .0
                .replace('/', ".");
            // As in `src/a.py`, and in `python -m src.a`.
            commands.iter().any(|word| {
                path.ends_with(&format!("/{}", word.trim_start_matches("./")))
                    || (word.contains('.') && module.ends_with(&format!(".{word}")))
            })
        };
        is_meant(at) && !others.iter().any(|&other| other != at && is_meant(other))
    }
}

impl<'a> Assembly<'a> {
    /// The `-D` flags of the build files for the macros whose values the code uses.
    pub fn macros(&self) -> Vec<String> {
        let text = self.project.texts_of(is_script).map(|one| one.1).join("\n");
        let lines = text
            .lines()
            .filter(|line| !line.trim_start().starts_with('#'));
        let needed = lines.flat_map(definitions).filter_map(|definition| {
            let (name, value) = definition
                .split_once('=')
                .filter(|one| self.needs_macro(one.0))?;
            Some((name.to_owned(), without_variables(value)?))
        });
        let firsts = needed.unique_by(|(name, _)| name.clone());
        Vec::from_iter(firsts.map(|(name, value)| format!("-D{name}={value}")))
    }

    fn needs_macro(&self, name: &str) -> bool {
        self.has_word(name) && !FOR_TRIALS.iter().any(|part| name.contains(part))
    }

    /// What its author's build may have used, and ours does not.
    pub fn unbuilt(&self) -> Vec<&'a File> {
        let project = self.project;
        let libraries = match self.entry.modules {
            Some(Modules::C | Modules::Go | Modules::Rust) => "a o so",
            Some(Modules::Csharp) => "dll",
            Some(Modules::Java | Modules::Kotlin) => "class jar",
            _ => "so",
        };
        let sources = project.files.iter().filter(|file| !file.is_data());
        let stems: FxHashSet<_> = sources.map(File::stem).collect();
        let unbuilt = project.files.iter().filter(|file| {
            let stem = file.stem().split('$').next().unwrap_or_default();
            let has_source = stems.contains(stem) || project.definers.contains_key(stem);
            let is_library = has_extension(file, libraries) && !stem.ends_with("-wrapper");
            (is_library && file.aside.is_none() && !has_source) || file.name() == "build.rs"
        });
        let changes_code = |(_, text): &(_, String)| {
            let signs = ["_definitions(", "configure_file(", " -include "];
            let mut macros = words(text).filter_map(|word| word.strip_prefix("-D"));
            signs.iter().any(|sign| text.contains(sign)) || macros.any(|one| self.needs_macro(one))
        };
        let scripts = (self.entry.is_in(Modules::C)).then(|| project.texts_of(is_script));
        let scripts = scripts.into_iter().flatten().filter(changes_code);
        unbuilt.chain(scripts.map(|(file, _)| file)).collect()
    }
}

fn has_extension(file: &File, list: &str) -> bool {
    names::has(list, &extension(file.path.as_ref()))
}

fn is_build_file(file: &File) -> bool {
    names::has(BUILD_FILES, &file.name().to_lowercase())
}

fn is_script(file: &File) -> bool {
    is_build_file(file) || has_extension(file, SCRIPTS)
}

fn is_note(file: &File) -> bool {
    has_extension(file, NOTES) || file.name().eq_ignore_ascii_case("readme")
}

/// The commands, flags and paths on a line.
fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| !c.is_alphanumeric() && !"._-+/".contains(c))
}

/// Each `NAME=VALUE` that a line of a build file defines.
fn definitions(line: &str) -> Vec<String> {
    // CMake keeps the quotes that a shell would take off, and needs no `-D`.
    if let Some((_, list)) = line.split_once("_definitions(") {
        let words = list.trim_end().trim_end_matches(')').split(' ');
        return Vec::from_iter(words.map(|word| word.trim_start_matches("-D").to_owned()));
    }
    let words = shlex::split(line.trim_end_matches('\\')).unwrap_or_default();
    let defined = words.iter().filter_map(|word| word.strip_prefix("-D"));
    defined.map(str::to_owned).collect()
}

/// A value, unless it has a variable. One at the start of a path is taken for the project's folder.
fn without_variables(value: &str) -> Option<String> {
    let path = (value.strip_prefix("\"$")).and_then(|rest| rest.split_once([')', '}']));
    let value = path.map_or(value.to_owned(), |(_, rest)| format!("\".{rest}"));
    (!value.contains('$') && value.matches('"').count().is_multiple_of(2)).then_some(value)
}
