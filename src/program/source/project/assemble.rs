//! Makes one program of a hand-in's files, which lie in its build as they were handed in.

use super::{File, Project, modules, names, paths};
use crate::base::archive::{Content, is_archive};
use crate::base::files::NamedFile;
use crate::base::limits::Mib;
use crate::program::languages::Modules;
use crate::program::source::syntax::{Runnable, java};
use crate::program::source::{Layout, Source, SourceError};
use itertools::Itertools;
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
    pub entry: &'a File,
    /// The code that it seems to use, with `entry` first.
    pub code: Vec<&'a File>,
    /// The hand-in's other files that it gets, in their order.
    pub rest: Vec<&'a File>,
    pub left_out: Vec<&'a File>,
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
    ) -> Result<Assembled, SourceError> {
        let mut assembly = Assembly {
            project: self,
            entry: &self.files[gathered[0]],
            code: self.all(gathered),
            rest: Vec::new(),
            left_out: Vec::new(),
            other_puzzles,
            base: "",
            layout: Layout::default(),
            added: Vec::new(),
        };
        assembly.choose_rest();
        assembly.choose_base();
        assembly.layout.attempts = vec![Vec::new()];
        modules::instruct_toolchain(&mut assembly);
        for &file in &assembly.rest {
            if let (path, Some(bytes)) = (assembly.saved(file), self.bytes_of(file)) {
                assembly.layout.files.add(&path, bytes);
            }
        }
        let data = assembly.place_data();
        assembly.left_out.extend(assembly.unbuilt());
        let paths = |files: &[&File]| files.iter().map(|file| &file.path).join(", ");
        tracing::debug!(
            code = paths(&assembly.code),
            also_gets = paths(&assembly.rest),
            goes_without = paths(&assembly.left_out),
            "the files of the program at {:?}",
            assembly.entry.path
        );
        let places = |files: &[&File]| files.iter().map(|one| one.at).sorted().dedup().collect();
        Ok(Assembled {
            data: places(&data),
            left_out: places(&assembly.left_out),
            source: assembly.into_source()?,
        })
    }

    /// What a program finds in a file, unless that cannot be read.
    pub(super) fn bytes_of<'f>(&self, file: &'f File) -> Option<&'f Arc<[u8]>> {
        let read = || match self.mended_source(file) {
            Some(source) => Some(source.bytes().into()),
            None => Some(file.content.as_ref()?.read(MAX_SIZE).ok()?.into()),
        };
        file.bytes.get_or_init(read).as_ref()
    }

    /// A file's source, in which each path that only its author's system could follow leads to the
    /// file that it means. No line moves.
    fn mended_source(&self, file: &File) -> Option<Source> {
        let mut source = file.source.clone()?;
        for &(place, meant) in file.imports.iter().rev() {
            let Some(import) = file.outline.imports.get(place) else {
                continue;
            };
            let (written, meant) = (&import.path, &self.files[meant].path);
            let is_found = paths::leading_to(meant, written.trim_start_matches('<')).is_some();
            let path = paths::relative(file.folder(), meant);
            let path = match (file.modules, path.strip_suffix(".ts")) {
                (Some(Modules::C), _) if !is_found => path,
                (Some(Modules::Javascript), Some(stem)) => format!("./{stem}.js"),
                (Some(Modules::Javascript), None) => format!("./{path}"),
                _ => continue,
            };
            let is_same = path.trim_start_matches("./") == written.trim_start_matches("./");
            if !is_same || !written.starts_with('.') {
                tracing::debug!("in {:?}, {written:?} is read as {path:?}", file.path);
                (source.text).replace_range(import.place.clone(), &format!("\"{path}\""));
            }
        }
        Some(source)
    }
}

impl<'a> Assembly<'a> {
    /// Whether its code has this word, outside comments and strings.
    pub fn has_word(&self, word: &str) -> bool {
        self.code.iter().any(|file| file.outline.has_word(word))
    }

    /// The strings in its code, each with its file.
    pub fn strings(&self) -> impl Iterator<Item = (&'a File, &'a str)> + use<'a> {
        let of_file = |file: &'a File| file.outline.strings.iter().map(move |one| (file, &**one));
        self.code.clone().into_iter().flat_map(of_file)
    }

    /// The path in the build of a file or a folder of the hand-in.
    pub fn in_build(&self, path: &str) -> String {
        let below = paths::below(self.base, path).unwrap_or_default();
        paths::join(Layout::FOLDER, below).unwrap_or_default()
    }

    /// The path of a file in the build, with the name that its compiler insists on.
    pub fn saved(&self, file: &File) -> String {
        let path = self.in_build(&file.path);
        match (&file.source, path.rsplit_once('.')) {
            _ if file.is_in(Modules::Java) && self.code.contains(&file) => {
                java::required_path(&path, file.text())
            }
            (Some(source), Some((stem, own))) if file.is_unit() && own != "C" => {
                format!("{stem}.{}", source.extension)
            }
            _ => path,
        }
    }

    pub fn all_saved(&self, files: &[&File]) -> Vec<String> {
        files.iter().map(|file| self.saved(file)).collect()
    }

    fn choose_rest(&mut self) {
        let project = self.project;
        let quoted = self
            .strings()
            .filter_map(|one| one.1.rsplit(['/', '\\']).next());
        let quoted: FxHashSet<_> = quoted.collect();
        let mentions = |text: &str| self.code.iter().any(|own| own.text().contains(text));
        // A program that opens an archive itself has no use for what that unpacks to.
        let is_opened = |file: &&File| is_archive(&file.path) && quoted.contains(file.name());
        let opened = project.files.iter().filter(is_opened);
        let opened: Vec<_> = opened.map(|file| format!("{}/", file.path)).collect();
        let is_wanted = |file: &&File| {
            if self.code.contains(file) || opened.iter().any(|one| file.path.starts_with(one)) {
                false
            } else if self.other_puzzles.contains(&file.at) && file.runnable() != Runnable::No {
                mentions(file.stem())
            } else {
                !(names::is_product(&file.path) || is_archive(&file.path))
                    || quoted.contains(file.name())
            }
        };
        let size = |file: &&File| file.content.as_ref().map(Content::size);
        let (mut count, mut bytes) = (0, 0_u64);
        for file in project
            .files
            .iter()
            .filter(is_wanted)
            .sorted_by_cached_key(size)
        {
            let Some(size) = size(&file) else {
                self.left_out.extend(mentions(file.name()).then_some(file));
                continue;
            };
            (count, bytes) = (count + 1, bytes.saturating_add(size));
            match count <= MAX_FILES
                && bytes <= MAX_SIZE.bytes()
                && project.bytes_of(file).is_some()
            {
                true => self.rest.push(file),
                false => self.left_out.push(file),
            }
        }
        self.rest.sort_by_key(|file| file.at);
    }

    fn choose_base(&mut self) {
        let (entry, home) = (self.entry, self.project.project_folder(self.entry));
        let mut folders = modules::python::roots(self);
        folders.extend(self.code.iter().chain(&self.rest).map(|file| file.folder()));
        folders.extend(entry.is_in(Modules::Java).then_some(home));
        let holds_all = |base: &&str| folders.iter().all(|folder| paths::lies_in(folder, base));
        self.base = (paths::folders_above(&entry.path).find(holds_all)).unwrap_or_default();
        self.layout.folder = self.in_build(entry.folder());
        self.layout.project = self.in_build(home);
    }

    fn into_source(mut self) -> Result<Source, SourceError> {
        let source = self.project.mended_source(self.entry);
        let mut source = source.ok_or_else(|| SourceError::NoSuchEntry(self.entry.path.clone()))?;
        let is_alone = self.code.len() == 1 && self.rest.is_empty() && self.added.is_empty();
        if is_alone && self.layout.files.0.is_empty() && self.layout.edition.is_none() {
            return Ok(source);
        }
        source.name = self.saved(self.entry);
        source
            .others
            .extend(self.code[1..].iter().map(|file| NamedFile {
                name: self.saved(file),
                bytes: self.project.bytes_of(file).cloned().unwrap_or_default(),
                is_executable: false,
            }));
        source.others.append(&mut self.added);
        source.layout = Some(self.layout.into());
        Ok(source)
    }
}
