//! One hand-in's files: which of them seem to use which, at which a program starts, and how they are
//! put together for its toolchain. Nothing of the contestant's is run for this.

mod assemble;
mod build_files;
mod entry_point;
mod modules;
pub mod names;
mod paths;
mod uses;
mod working_folder;

pub use entry_point::{Candidate, Doubts, Link, Sought, entry_of};

use super::syntax::{Outline, Runnable, java};
use super::{Source, SourceError, is_header};
use crate::base::archive::Content;
use crate::base::limits::Mib;
use crate::program::languages::{Languages, Modules};
use names::Aside;
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::{Arc, OnceLock};

/// The most that is read of one hand-in.
const MAX_SOURCES: usize = 500;
const MAX_FILES: usize = 5000;
const MAX_CODE: Mib = Mib(16);
const MAX_MANIFEST: Mib = Mib(1);

/// The places of files, by a name.
type Index = FxHashMap<String, Vec<usize>>;

/// One hand-in's files. They are referred to by their place.
pub struct Project<'a> {
    languages: &'a Languages,
    pub files: Vec<File>,
    /// The files that define a name, and those that add to it.
    definers: Index,
    extenders: Index,
    /// The files that have a name, in lower case.
    namesakes: Index,
}

/// One file of a project.
#[derive(Default)]
pub struct File {
    at: usize,
    /// With the folders that lead to the hand-in.
    pub path: String,
    pub aside: Option<Aside>,
    pub source: Option<Source>,
    modules: Option<Modules>,
    outline: Outline,
    /// Its author's compiler would refuse it under its name.
    is_misnamed: bool,
    /// Each import's place in the outline, with a file that it leads to.
    imports: Vec<(usize, usize)>,
    /// The files that it seems to use, by an import or by a name that they define.
    uses: Vec<usize>,
    /// `None` if it cannot be read.
    content: Option<Content>,
    /// What a program finds in it.
    bytes: OnceLock<Option<Arc<[u8]>>>,
}

impl PartialEq for File {
    fn eq(&self, other: &Self) -> bool {
        self.at == other.at
    }
}

impl File {
    /// A file whose code has not been looked into yet.
    pub fn new(
        path: String,
        aside: Option<Aside>,
        source: Option<Source>,
        content: Option<Content>,
    ) -> Self {
        Self {
            path,
            aside,
            source,
            content,
            ..Self::default()
        }
    }

    /// Its code, which is empty if it has none.
    pub fn text(&self) -> &str {
        self.source.as_ref().map_or("", |source| &source.text)
    }

    /// The name of its language, which is empty if it has no code.
    pub fn language(&self) -> &str {
        self.source.as_ref().map_or("", |source| &source.language)
    }

    /// Whether a program can start at it.
    pub fn runnable(&self) -> Runnable {
        let is_part = [".d.ts", ".pm", "/__init__.py"].map(|end| self.path.ends_with(end));
        match self.is_unit() && !is_part.contains(&true) {
            true => self.outline.runnable,
            false => Runnable::No,
        }
    }

    /// Whether it is code that could be a program by its extension.
    pub fn is_unit(&self) -> bool {
        !self.is_data() && !is_header(&self.path)
    }

    /// Whether it is in a language whose code is not parsed, so that little is known of it.
    pub fn is_opaque(&self) -> bool {
        self.modules.is_none()
    }

    /// Whether a program surely starts at it.
    fn is_program(&self) -> bool {
        self.runnable() == Runnable::Yes
    }

    fn is_data(&self) -> bool {
        self.source.is_none()
    }

    fn name(&self) -> &str {
        names::file_name(&self.path)
    }

    fn stem(&self) -> &str {
        names::stem(&self.path)
    }

    fn folder(&self) -> &str {
        names::folder(&self.path)
    }

    fn is_in(&self, modules: Modules) -> bool {
        self.modules == Some(modules)
    }

    fn is_typescript(&self) -> bool {
        self.source.iter().any(|one| one.extension == "ts")
    }

    /// Its imports, as they are written.
    fn written_imports(&self) -> impl Iterator<Item = &str> {
        self.outline.imports.iter().map(|one| &*one.path)
    }

    /// The text of a file that describes a project.
    fn manifest(&self) -> Option<String> {
        self.content.as_ref()?.read_text(MAX_MANIFEST).ok()
    }
}

impl<'a> Project<'a> {
    /// Reads the code among `files`. It fails if there is more than any solution has.
    pub fn read(
        files: impl Iterator<Item = File>,
        languages: &'a Languages,
    ) -> Result<Self, SourceError> {
        let mut project = Self {
            languages,
            files: Vec::new(),
            definers: Index::default(),
            extenders: Index::default(),
            namesakes: Index::default(),
        };
        let (mut count, mut bytes) = (0, 0);
        for file in files {
            if !file.is_data() && file.aside != Some(Aside::Leftover) {
                (count, bytes) = (count + 1, bytes + file.text().len() as u64);
            }
            if project.files.len() == MAX_FILES {
                return Err(SourceError::TooManyFiles(MAX_FILES));
            } else if count > MAX_SOURCES || bytes > MAX_CODE.bytes() {
                return Err(SourceError::TooMuchCode(MAX_SOURCES, MAX_CODE));
            }
            project.add(file);
        }
        project.set_aside_what_toolchains_skip();
        for at in 0..project.files.len() {
            project.files[at].imports = modules::imports_of(&project, &project.files[at]);
            project.files[at].uses = project.used_by(&project.files[at]);
        }
        Ok(project)
    }

    fn add(&mut self, mut file: File) {
        file.at = self.files.len();
        if let Some(source) = &file.source {
            file.modules = self.languages.get(&source.language).modules;
            file.outline = Outline::of(source, self.languages);
            file.is_misnamed = file.is_in(Modules::Java)
                && java::required_path(&file.path, &source.text) != file.path;
        }
        let list = |index: &mut Index, names: &[String]| {
            for name in names {
                index.entry(name.clone()).or_default().push(file.at);
            }
        };
        list(&mut self.namesakes, &[file.name().to_lowercase()]);
        for item in (file.outline.items.iter()).filter(|item| file.is_unit() && !item.is_private) {
            list(&mut self.definers, &item.names);
            list(&mut self.extenders, &item.extends);
        }
        self.files.push(file);
    }

    fn set_aside_what_toolchains_skip(&mut self) {
        let current = self.files.iter().filter(|file| file.aside.is_none());
        let typescript = current.filter(|file| file.is_typescript());
        // Beside a script in JavaScript, TypeScript may only describe it.
        let is_typescript_project = typescript.clone().any(File::is_program);
        let stems: FxHashSet<_> = typescript.map(|file| file.stem().to_owned()).collect();
        for file in self.files.iter_mut().filter(|file| file.aside.is_none()) {
            if is_typescript_project && file.path.ends_with(".js") && stems.contains(file.stem()) {
                file.aside = Some(Aside::Output);
            } else if file.is_in(Modules::Go) && modules::go::skips(file) {
                file.aside = Some(Aside::Script);
            }
        }
    }

    fn all(&self, places: &[usize]) -> Vec<&File> {
        places.iter().map(|&at| &self.files[at]).collect()
    }

    /// The files that one of the indexes has under `name`.
    fn listed<'p>(
        &'p self,
        index: &'p Index,
        name: &str,
    ) -> impl Iterator<Item = &'p File> + use<'p> {
        let (places, files) = (index.get(name).into_iter().flatten(), &self.files);
        places.map(move |&at| &files[at])
    }

    /// Whether a file is in a language that is compiled.
    fn is_compiled(&self, file: &File) -> bool {
        self.languages.get(file.language()).takes_flags()
    }
}
