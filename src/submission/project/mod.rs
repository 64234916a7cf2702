//! Which of a hand-in's files make up a program, told by reading them. Nothing of the contestant's
//! is run for this, so a build script has no say.
//!
//! Each language's file says what one source needs and what it offers. [`Project::gather`] follows
//! that from the file at which a program starts.

mod assemble;
mod c;
mod classes;
mod go;
mod javascript;
mod paths;
mod python;
mod rust;

use super::hand_in::HandedFile;
use super::names::{self, Aside};
use crate::build::{Languages, Modules, Source, is_header};
use crate::limits::Mib;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::ops::Range;

/// The most code that is read of one hand-in.
const MAX_FILES: usize = 500;
const MAX_CODE: Mib = Mib(16);
const BUILD_FILES: [&str; 5] = [
    "CMakeLists.txt",
    "Cargo.toml",
    "Makefile",
    "makefile",
    "package.json",
];
/// Texts that show that code reads its standard input, in any language.
const READS_INPUT: [&str; 24] = [
    "stdin",
    "Stdin",
    "STDIN",
    "input(",
    "scanf",
    "getchar",
    "getline",
    "gets",
    "cin",
    "System.in",
    "Console.Read",
    "Console.In",
    "StandardInput",
    "readline",
    "readLine",
    "readln",
    "readFileSync(0",
    "fmt.Scan",
    "open(0",
    "read(0",
    "fileinput",
    "io.read",
    "read ",
    "<>",
];

/// Whether a program can start at a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Start {
    No,
    /// As with a script that seems only to define things.
    #[default]
    Maybe,
    Yes,
}

/// One hand-in's files, and what each needs of the others. Files are referred to by their place.
pub struct Project<'a> {
    languages: &'a Languages,
    pub files: Vec<File<'a>>,
    /// By a name, the files that define it.
    definers: FxHashMap<String, Vec<usize>>,
    build_lines: Vec<String>,
}

/// One file of a project.
pub struct File<'a> {
    pub handed: &'a HandedFile,
    /// With the folders that lead to the hand-in.
    pub path: String,
    pub aside: Option<Aside>,
    /// Its code, or why it has none.
    pub source: Result<Source, String>,
    modules: Option<Modules>,
    facts: Facts,
}

/// What one file's code says.
#[derive(Default)]
struct Facts {
    start: Start,
    /// The files that it names.
    imports: Vec<usize>,
    /// The paths in it that would not lead to their files as they are written.
    misleads: Vec<(Range<usize>, usize)>,
    /// The files without code that it names, each as it is written.
    data: Vec<(String, usize)>,
    /// The names that it offers to the other files, and those that it may need of them.
    defines: BTreeSet<String>,
    mentions: BTreeSet<String>,
    /// Its package or namespace.
    scope: String,
    /// For Python, the folders that its imports start from.
    roots: BTreeSet<String>,
}

impl File<'_> {
    /// Its code, which is empty if it has none.
    pub fn text(&self) -> &str {
        self.source.as_ref().map_or("", |source| &source.text)
    }

    /// Whether a program can start at it.
    pub fn start(&self) -> Start {
        self.facts.start
    }

    /// Whether it is code that could be a program by its extension.
    pub fn is_unit(&self) -> bool {
        self.source.is_ok() && !is_header(&self.path)
    }

    fn folder(&self) -> &str {
        names::folder(&self.path)
    }

    fn is_in(&self, modules: Modules) -> bool {
        self.modules == Some(modules)
    }
}

impl<'a> Project<'a> {
    /// Reads the code among `handed`. It fails if there is more than any solution has.
    pub fn read(handed: &'a [HandedFile], languages: &'a Languages) -> Result<Self, String> {
        let mut project = Self {
            languages,
            files: Vec::new(),
            definers: FxHashMap::default(),
            build_lines: Vec::new(),
        };
        let (mut count, mut bytes) = (0, 0);
        for file in handed {
            let source = match languages.for_extension("c") {
                Some(c) if is_header(&file.name) && languages.for_file(&file.name).is_none() => {
                    file.read_as(c, languages)
                }
                _ => file.read(languages),
            };
            count += usize::from(source.is_ok());
            bytes += source.as_ref().map_or(0, |source| source.text.len() as u64);
            if count > MAX_FILES || bytes > MAX_CODE.bytes() {
                return Err(format!(
                    "it has over {MAX_FILES} source files or {MAX_CODE} of code"
                ));
            }
            project.files.push(File {
                handed: file,
                path: file.path(),
                aside: Aside::of(&file.name),
                modules: source
                    .as_ref()
                    .ok()
                    .and_then(|one| languages.get(&one.language).modules),
                source,
                facts: Facts::default(),
            });
        }
        project.study();
        Ok(project)
    }

    fn study(&mut self) {
        let is_build_file = |file: &&File<'_>| BUILD_FILES.contains(&names::file_name(&file.path));
        for text in self
            .files
            .iter()
            .filter(is_build_file)
            .filter_map(File::manifest)
        {
            // Cargo has a program's name on one line, and its path on the next.
            let text = text.replace("\"\npath", " path");
            self.build_lines
                .extend(text.split(['\n', ',']).map(str::to_owned));
        }
        let crates = rust::Crates::find(self);
        for at in 0..self.files.len() {
            let Some(modules) = self.files[at].modules else {
                continue;
            };
            let mut facts = match modules {
                Modules::C => c::study(self, at),
                Modules::Csharp | Modules::Java => classes::study(&self.files[at]),
                Modules::Go => go::study(self, at),
                Modules::Javascript => javascript::study(self, at),
                Modules::Python => python::study(self, at),
                Modules::Rust => rust::study(self, at, &crates),
            };
            facts.data = self.data_named_in(at);
            for name in &facts.defines {
                self.definers.entry(name.clone()).or_default().push(at);
            }
            let file = &mut self.files[at];
            file.facts = facts;
            if go::is_ignored(file) {
                file.aside.get_or_insert(Aside::Script);
            }
        }
        classes::join_partial_types(self);
        go::join_methods(self);
        javascript::mark_compiled(self);
    }

    /// The files without code whose names stand in quotes in the file at `at`. A sample input is
    /// none of them, as some programs would read it in place of their standard input.
    fn data_named_in(&self, at: usize) -> Vec<(String, usize)> {
        let is_data = |file: &File<'_>| {
            let handed = file.handed;
            file.source.is_err() && handed.flaw.is_none() && !handed.is_code(self.languages)
        };
        let text = self.files[at].text();
        let mut data = Vec::new();
        for written in paths::quoted(text).map(|range| &text[range]) {
            if written.contains('.') && !names::is_sample(written) {
                data.extend(
                    self.find_path(at, written, is_data)
                        .map(|found| (written.to_owned(), found)),
                );
            }
        }
        data
    }

    /// The code of the program that starts at `entry`, with that file first.
    pub fn gather(&self, entry: usize) -> Vec<usize> {
        let mut gathered = Vec::new();
        self.take(entry, &mut gathered);
        let mut next = 0;
        while let Some(&user) = gathered.get(next) {
            for name in &self.files[user].facts.mentions {
                if let Some(definer) = self.best_definer(name, user, &gathered) {
                    self.take(definer, &mut gathered);
                }
            }
            next += 1;
        }
        gathered
    }

    /// Adds a file and all that it imports, unless it is there already.
    fn take(&self, at: usize, gathered: &mut Vec<usize>) {
        if !gathered.contains(&at) {
            gathered.push(at);
            for &import in &self.files[at].facts.imports {
                self.take(import, gathered);
            }
        }
    }

    /// The file whose `name` the file at `user` means.
    fn best_definer(&self, name: &str, user: usize, gathered: &[usize]) -> Option<usize> {
        let user = &self.files[user];
        let rank = |&at: &usize| {
            let file = &self.files[at];
            let is_gathered = gathered.contains(&at);
            let is_own_program = file.start() == Start::Yes;
            let is_in_reach = match user.modules.filter(|_| user.modules == file.modules)? {
                Modules::Csharp | Modules::Java => classes::can_see(user, file, name),
                Modules::Go => user.folder() == file.folder() && !go::is_ignored(file),
                _ => is_gathered || file.is_unit(),
            };
            // Only Java lets a program use a file that has a `main` of its own.
            let would_clash = is_own_program && !is_gathered && !user.is_in(Modules::Java);
            let shares_scope = user.facts.scope == file.facts.scope;
            let nearness = paths::nearness(&user.path, &file.path);
            let rank = (
                shares_scope,
                is_gathered,
                file.aside.is_none(),
                !is_own_program,
                nearness,
            );
            (is_in_reach && !would_clash).then_some((rank, std::cmp::Reverse(at)))
        };
        let (_, best) = self.definers.get(name)?.iter().filter_map(rank).max()?;
        Some(best.0)
    }

    /// The files without code that the gathered ones name.
    pub fn data_of(&self, gathered: &[usize]) -> BTreeSet<usize> {
        let named = gathered.iter().flat_map(|&at| &self.files[at].facts.data);
        named.map(|(_, at)| *at).collect()
    }

    /// The lines of the project's build files that have the name of the file at `at`. They may say
    /// what it is built into.
    pub fn build_lines_about(&self, at: usize) -> Vec<&str> {
        let name = names::file_name(&self.files[at].path);
        let has_name = |line: &&str| {
            line.split(|c: char| !c.is_alphanumeric() && !"._-".contains(c))
                .any(|word| word == name)
        };
        self.build_lines
            .iter()
            .map(String::as_str)
            .filter(has_name)
            .collect()
    }

    /// Whether any of the gathered files seems to read the standard input.
    pub fn reads_input(&self, gathered: &[usize]) -> bool {
        let reads = |text: &str| READS_INPUT.iter().any(|sign| text.contains(sign));
        gathered.iter().any(|&at| reads(self.files[at].text()))
    }
}
