//! Makes one program of a hand-in's files, which lie in its build as they were handed in.

use super::names;
use super::{File, Project, paths};
use crate::base::archive::{Content, is_archive};
use crate::base::files::NamedFile;
use crate::base::limits::Mib;
use crate::program::build::syntax::{Runnable, java};
use crate::program::build::{Layout, Modules, Source};
use rustc_hash::FxHashSet;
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
    /// The files whose paths say that they are for another puzzle.
    pub other_puzzles: &'a [usize],
    /// The folder that holds all of its files.
    base: &'a str,
    pub layout: Layout,
    /// Files of tilejudge's own that go with its code.
    pub added: Vec<NamedFile>,
}

impl Project<'_> {
    /// The program of the `gathered` files, of which the first must have a source. Of the files that
    /// are for `other_puzzles`, it gets a program only if it names that.
    pub fn assemble(
        &self,
        gathered: &[usize],
        other_puzzles: &[usize],
    ) -> Result<Assembled, String> {
        let code = || gathered.iter().map(|&at| &self.files[at]);
        let strings = code().flat_map(|file| &file.outline.strings);
        let quoted: FxHashSet<_> = strings
            .filter_map(|text| text.rsplit(['/', '\\']).next())
            .collect();
        // A program that opens an archive itself has no use for what that unpacks to.
        let opened = self
            .files
            .iter()
            .filter(|file| is_archive(&file.path) && quoted.contains(file.name()));
        let opened: Vec<_> = opened.map(|file| format!("{}/", file.path)).collect();
        let is_wanted = |&at: &usize| {
            let file = &self.files[at];
            if gathered.contains(&at) || opened.iter().any(|archive| file.path.starts_with(archive))
            {
                false
            } else if other_puzzles.contains(&at) && file.runnable() != Runnable::No {
                code().any(|own| own.text().contains(names::stem(&file.path)))
            } else {
                !(names::is_product(&file.path) || is_archive(&file.path))
                    || quoted.contains(file.name())
            }
        };
        let mut rest: Vec<_> = (0..self.files.len()).filter(is_wanted).collect();
        let mut left_out: Vec<_> = rest
            .extract_if(.., |&mut at| self.files[at].content.is_none())
            .collect();
        left_out.retain(|&at| code().any(|own| own.text().contains(self.files[at].name())));
        left_out.extend(self.unbuilt_for(gathered));

        let size = |at: usize| self.files[at].content.as_ref().map_or(0, Content::size);
        rest.sort_by_cached_key(|&at| size(at));
        let (mut count, mut bytes) = (0, 0_u64);
        left_out.extend(rest.extract_if(.., |&mut at| {
            (count, bytes) = (count + 1, bytes.saturating_add(size(at)));
            count > MAX_FILES || bytes > MAX_SIZE.bytes() || self.bytes_of(at).is_none()
        }));
        rest.sort_unstable();

        let mut assembly = Assembly::new(self, gathered, rest, other_puzzles);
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
    fn new(
        project: &'a Project<'a>,
        gathered: &'a [usize],
        rest: Vec<usize>,
        other_puzzles: &'a [usize],
    ) -> Self {
        let entry = &project.files[gathered[0]];
        let mut places: Vec<_> = gathered
            .iter()
            .chain(&rest)
            .map(|&at| project.files[at].folder())
            .collect();
        places.extend(project.python_roots(gathered));
        places.extend(
            entry
                .is_in(Modules::Java)
                .then(|| project.project_folder(entry)),
        );
        let holds_all = |folder: &&str| places.iter().all(|place| paths::lies_in(place, folder));
        let mut assembly = Self {
            project,
            gathered,
            rest,
            other_puzzles,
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
        let has_more = !self.added.is_empty() || self.layout.files.iter().next().is_some();
        if is_alone && !has_more && self.layout.edition.is_none() {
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
        self.layout.behind_starter = starter.as_ref().map(|_| source.name.clone());
        source.layout = Some(self.layout.into());
        Ok(match starter {
            Some(text) => source.started_by("main.py", text),
            None => source,
        })
    }
}
