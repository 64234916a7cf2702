//! Makes one program of a hand-in's files, which lie in its build as they were handed in.

use super::names;
use super::{File, Project, paths};
use crate::archive::{Content, is_archive};
use crate::build::syntax::java;
use crate::build::{Layout, Modules, Source};
use crate::files::NamedFile;
use crate::limits::Mib;
use std::sync::Arc;

/// What a program gets besides its code. The smallest files come first.
const MAX_FILES: usize = 1000;
const MAX_SIZE: Mib = Mib(32);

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
    pub base: &'a str,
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
        let is_wanted = |&at: &usize| {
            let File { path, .. } = &self.files[at];
            if gathered.contains(&at) {
                false
            } else if programs.contains(&at) {
                says(names::stem(path))
            } else if names::is_product(path) || is_archive(path) {
                // `Main.class` is Java's word for a class, and that file would be a stale one.
                says(names::file_name(path)) && !path.ends_with(".class")
            } else {
                true
            }
        };
        let mut rest: Vec<_> = (0..self.files.len()).filter(is_wanted).collect();
        let withheld = rest.extract_if(.., |&mut at| {
            private.contains(&at) || self.files[at].content.is_none()
        });
        let mut left_out: Vec<_> = withheld.filter(|&at| says(self.files[at].name())).collect();
        left_out.extend(self.unbuilt_for(gathered));

        let size = |at: usize| self.files[at].content.as_ref().map_or(0, Content::size);
        rest.sort_by_cached_key(|&at| size(at));
        let (mut count, mut bytes) = (0, 0_u64);
        left_out.extend(rest.extract_if(.., |&mut at| {
            (count, bytes) = (count + 1, bytes.saturating_add(size(at)));
            count > MAX_FILES || bytes > MAX_SIZE.bytes() || self.bytes_of(at).is_none()
        }));
        rest.sort_unstable();

        let mut assembly = Assembly::new(self, gathered, rest);
        assembly.instruct_toolchain();
        for &at in &assembly.rest {
            let path = assembly.saved(at);
            if let Some(bytes) = self.bytes_of(at) {
                assembly.layout.files.add(&path, bytes);
            }
        }
        let data = assembly.place_data(&mut left_out);
        left_out.sort_unstable();
        left_out.dedup();
        let source = assembly.into_source()?;
        Ok(Assembled {
            source,
            data,
            left_out,
        })
    }

    /// What a program finds in the file at `at`, unless that cannot be read.
    pub(super) fn bytes_of(&self, at: usize) -> Option<&Arc<[u8]>> {
        let file = &self.files[at];
        let read = || match self.mended_source(at) {
            Ok(source) => Some(source.bytes().into()),
            Err(_) => Some(file.content.as_ref()?.read(MAX_SIZE).ok()?.into()),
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

    pub fn entry(&self) -> &'a File {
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
