//! Puts a hand-in's files where one of its programs will look for them: in its build, as they were
//! handed in, and in its working folder.

use super::{File, Project, paths};
use crate::build::syntax::java;
use crate::build::{Layout, Modules, Source};
use crate::files::NamedFile;
use crate::limits::Mib;
use crate::submission::names::{self, Aside};
use std::sync::Arc;

/// What a program gets besides its code. The smallest files come first.
const MAX_FILES: usize = 1000;
const MAX_SIZE: Mib = Mib(32);
/// How many folders up a path such as `../../data` may lead.
const MAX_DEPTH: usize = 3;

/// A program that is ready to be built.
pub struct Assembled {
    pub source: Source,
    /// The files without code that it names.
    pub data: Vec<usize>,
    /// What it does not get, or is not built with, and may need.
    pub left_out: Vec<usize>,
}

/// One program, while its files are being placed.
pub struct Assembly<'a> {
    pub project: &'a Project<'a>,
    /// Its code, with the file at which it starts first.
    pub gathered: &'a [usize],
    /// The hand-in's other files that it gets.
    pub rest: Vec<usize>,
    /// The folder that holds all of those.
    base: &'a str,
    pub layout: Layout,
    /// Files of tilejudge's own that go with its code.
    pub added: Vec<NamedFile>,
}

impl Project<'_> {
    /// The program of the `gathered` files, of which the first must have a source. It does not get
    /// the `private` files, nor the `programs` for other puzzles unless it names them.
    pub fn assemble(
        &self,
        gathered: &[usize],
        programs: &[usize],
        private: &[usize],
    ) -> Result<Assembled, String> {
        let says = |text: &str| {
            gathered
                .iter()
                .any(|&at| self.files[at].text().contains(text))
        };
        let mut rest: Vec<_> = (0..self.files.len())
            .filter(|at| !gathered.contains(at))
            .collect();
        rest.retain(|&at| {
            let file = &self.files[at];
            match programs.contains(&at) {
                true => says(names::stem(&file.path)),
                false
                    if names::is_product(&file.path) || crate::archive::is_archive(&file.path) =>
                {
                    says(file.name())
                }
                false => true,
            }
        });
        let mut left_out = self.unbuilt_for(gathered);
        left_out.extend(
            rest.extract_if(.., |at| private.contains(at))
                .filter(|&at| says(self.files[at].name())),
        );
        rest.sort_by_cached_key(|&at| self.files[at].handed.content.size());
        let (mut count, mut bytes) = (0, 0);
        left_out.extend(rest.extract_if(.., |&mut at| {
            (count, bytes) = (count + 1, bytes + self.files[at].handed.content.size());
            count > MAX_FILES || bytes > MAX_SIZE.bytes() || self.bytes_of(at).is_none()
        }));
        rest.sort_unstable();

        let mut assembly = Assembly::new(self, gathered, rest);
        assembly.instruct_toolchain();
        let data = assembly.place_files();
        let source = assembly.into_source()?;
        Ok(Assembled {
            source,
            data,
            left_out,
        })
    }

    /// What its author's build may have used, and ours does not.
    fn unbuilt_for(&self, gathered: &[usize]) -> Vec<usize> {
        let has_source = |file: &File<'_>| {
            let class = names::stem(&file.path)
                .split('$')
                .next()
                .unwrap_or_default();
            let is_its_source =
                |one: &File<'_>| names::stem(&one.path) == class || one.outline.defines(class);
            self.files
                .iter()
                .any(|one| one.source.is_ok() && is_its_source(one))
        };
        let is_unbuilt = |file: &File<'_>| {
            let is_library =
                names::is_library(&file.path) && file.aside.is_none() && !has_source(file);
            is_library || file.name() == "build.rs"
        };
        let mut found: Vec<_> = (0..self.files.len())
            .filter(|&at| is_unbuilt(&self.files[at]))
            .collect();
        if self.files[gathered[0]].is_in(Modules::C) {
            let defines = |text: &str| {
                [" -D", "_definitions(", "configure_file("]
                    .iter()
                    .any(|sign| text.contains(sign))
            };
            found.extend(
                self.build_files()
                    .filter(|(_, text)| defines(text))
                    .map(|(at, _)| at),
            );
        }
        found
    }

    fn bytes_of(&self, at: usize) -> Option<&Arc<[u8]>> {
        let file = &self.files[at];
        let read = || match self.mended_source(at) {
            Ok(source) => Some(source.bytes().into()),
            Err(_) if file.handed.flaw.is_some() && !names::is_any_archive(&file.path) => None,
            Err(_) => Some(file.handed.content.read(MAX_SIZE).ok()?.into()),
        };
        file.bytes.get_or_init(read).as_ref()
    }

    /// A file's source, in which each path that only its author's system could follow leads to the
    /// file that it means. No line moves.
    fn mended_source(&self, at: usize) -> Result<Source, String> {
        let file = &self.files[at];
        let mut source = file.source.clone()?;
        for &(place, meant) in file.imports.iter().rev() {
            let meant = &self.files[meant].path;
            let path = paths::relative(file.folder(), meant);
            let Some(import) = file.outline.imports.get(place) else {
                continue;
            };
            let path = match file.modules {
                Some(Modules::C)
                    if paths::leading_to(meant, import.path.trim_start_matches('<')).is_none() =>
                {
                    path
                }
                Some(Modules::Javascript) => match path.strip_suffix(".ts") {
                    Some(stem) => format!("./{stem}.js"),
                    None => format!("./{path}"),
                },
                _ => continue,
            };
            if path.trim_start_matches("./") != import.path.trim_start_matches("./")
                || !import.path.starts_with('.')
            {
                source
                    .text
                    .replace_range(import.place.clone(), &format!("\"{path}\""));
            }
        }
        Ok(source)
    }
}

impl<'a> Assembly<'a> {
    fn new(project: &'a Project<'a>, gathered: &'a [usize], rest: Vec<usize>) -> Self {
        let entry = &project.files[gathered[0]];
        let mut places: Vec<_> = gathered
            .iter()
            .chain(&rest)
            .map(|&at| project.files[at].folder())
            .collect();
        places.extend(project.python_roots(gathered));
        let holds_all = |folder: &&str| places.iter().all(|place| paths::lies_in(place, folder));
        let mut assembly = Self {
            project,
            gathered,
            rest,
            base: paths::folders_above(&entry.path)
                .find(holds_all)
                .unwrap_or_default(),
            layout: Layout::default(),
            added: Vec::new(),
        };
        assembly.layout.folder = assembly.in_build(entry.folder());
        assembly.layout.project = assembly.in_build(project.project_folder(entry));
        assembly
    }

    pub fn entry(&self) -> &'a File<'a> {
        &self.project.files[self.gathered[0]]
    }

    /// The path in the build of a file or a folder of the hand-in.
    pub fn in_build(&self, path: &str) -> String {
        let below = paths::lies_in(path, self.base).then(|| paths::below(self.base, path));
        paths::join(Layout::FOLDER, below.unwrap_or_default()).unwrap_or_default()
    }

    /// The path in the build of the file at `at`, with the name that its compiler insists on.
    pub fn saved(&self, at: usize) -> String {
        let file = &self.project.files[at];
        let path = self.in_build(&file.path);
        match (&file.source, path.rsplit_once('.')) {
            (Ok(source), _) if file.is_in(Modules::Java) && self.gathered.contains(&at) => {
                java::required_path(&path, &source.text)
            }
            (Ok(source), Some((stem, own))) if file.is_unit() && own != "C" => {
                format!("{stem}.{}", source.extension)
            }
            _ => path,
        }
    }

    /// Fills the build and the working folder, and returns the data files that the code names.
    fn place_files(&mut self) -> Vec<usize> {
        let project = self.project;
        let code = self.gathered.iter().map(|&at| (at, &project.files[at]));
        let strings: Vec<_> = code
            .flat_map(|(at, file)| file.outline.strings.iter().map(move |text| (at, text)))
            .collect();
        let mut named = Vec::new();
        // Each path from a folder in which the program may have been run, with its file.
        let mut working: Vec<(String, usize)> = Vec::new();
        let runs_from_source = !self
            .project
            .languages
            .get(self.entry().language())
            .takes_flags();
        for root in self.roots() {
            for &at in self.rest.iter().chain(&self.gathered[1..]) {
                let file = &project.files[at];
                let is_wanted = file.source.is_err() || runs_from_source;
                if is_wanted && file.path != root && paths::lies_in(&file.path, root) {
                    working.push((paths::below(root, &file.path).to_owned(), at));
                }
            }
        }
        for &at in &self.rest {
            let (path, bytes) = (self.saved(at), project.bytes_of(at));
            bytes.inspect(|bytes| self.layout.files.add(&path, bytes));
        }
        // A file is also wherever the code says that it is, in whichever letter case.
        let is_given = |file: &File<'_>| {
            self.rest
                .iter()
                .any(|&at| project.files[at].path == file.path)
        };
        for &(user, text) in strings
            .iter()
            .filter(|(_, text)| names::could_be_path(text))
        {
            let Some(at) = project.find_path(user, text, is_given) else {
                continue;
            };
            let beside = paths::join(&self.in_build(project.files[user].folder()), text);
            if let (Some(path), Some(bytes)) = (beside, project.bytes_of(at))
                && path.starts_with(Layout::FOLDER)
                && project.files[at].source.is_err()
            {
                self.layout.files.add(&path, bytes);
                named.push(at);
            }
            working.extend(
                paths::join("", text.trim_start_matches(['.', '/'])).map(|path| (path, at)),
            );
        }

        let climbs = |text: &str| {
            if text == ".." {
                MAX_DEPTH
            } else {
                text.matches("../").count()
            }
        };
        let depth = strings
            .iter()
            .map(|(_, text)| climbs(text))
            .max()
            .unwrap_or_default();
        let depth = if working.is_empty() {
            0
        } else {
            depth.min(MAX_DEPTH)
        };
        self.layout.working_folder = vec![".work"; depth].join("/");
        for (path, at) in &working {
            let Some(bytes) = project.bytes_of(*at) else {
                continue;
            };
            for level in 0..=depth {
                self.layout
                    .scratch
                    .add(&(".work/".repeat(level) + path), bytes);
            }
            // Build tools put data beside what they build, and an interpreter seeks libraries there.
            let is_ours = ["main", Layout::FOLDER, "package.json"]
                .contains(&path.split('/').next().unwrap_or_default());
            if !is_ours && (project.files[*at].source.is_err() || self.entry().modules.is_none()) {
                self.layout.files.add(path, bytes);
            }
        }
        named.sort_unstable();
        named.dedup();
        self.layout.data = self.files_it_may_open(&named);
        named
    }

    /// The folders whose files the working folder gets. Of two files of one name, the first counts.
    fn roots(&self) -> Vec<&'a str> {
        let mut roots: Vec<_> = paths::folders_above(&self.entry().path).collect();
        roots.retain(|folder| paths::lies_in(folder, self.base));
        for file in self
            .rest
            .iter()
            .chain(self.gathered)
            .map(|&at| &self.project.files[at])
        {
            let is_root = |folder: &&str| {
                names::is_on_search_path(names::file_name(folder)) && file.aside.is_none()
            };
            roots.extend(
                paths::folders_above(&file.path)
                    .filter(is_root)
                    .filter(|one| !roots.contains(one))
                    .collect::<Vec<_>>(),
            );
        }
        roots
    }

    /// The names of the `named` files, and of those whose stem or extension stands in a string.
    fn files_it_may_open(&self, named: &[usize]) -> Vec<String> {
        let files = &self.project.files;
        let strings = || {
            self.gathered
                .iter()
                .flat_map(|&at| &files[at].outline.strings)
        };
        let is_hinted = |&&at: &&usize| {
            let (stem, extension) = files[at]
                .name()
                .split_at(names::stem(&files[at].path).len());
            let has = |part: &str| !part.is_empty() && strings().any(|text| text.contains(part));
            files[at].source.is_err()
                && files[at].aside != Some(Aside::Leftover)
                && (has(stem) || has(extension))
        };
        let mut names = Vec::new();
        for &at in named.iter().chain(self.rest.iter().filter(is_hinted)) {
            let name = files[at].name().to_owned();
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    fn into_source(mut self) -> Result<Source, String> {
        let mut source = self.project.mended_source(self.gathered[0])?;
        let is_alone = self.gathered.len() == 1 && self.rest.is_empty();
        if is_alone && self.added.is_empty() && self.layout.edition.is_none() {
            return Ok(source);
        }
        source.name = self.saved(self.gathered[0]);
        for &at in &self.gathered[1..] {
            let bytes = self.project.bytes_of(at).cloned().unwrap_or_default();
            let name = self.saved(at);
            source.others.push(NamedFile {
                name,
                bytes,
                is_executable: false,
            });
        }
        source.others.append(&mut self.added);
        let starter = self.python_starter();
        source.layout = Some(self.layout.into());
        Ok(match starter {
            Some(text) => source.started_by("main.py", text),
            None => source,
        })
    }
}
