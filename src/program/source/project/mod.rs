//! One hand-in's files, and which of them seem to use which. Nothing of the contestant's is run for
//! this, so a build script has no say.
//!
//! That tells at which file a program starts. Its toolchain still gets all the files.

mod assemble;
mod build_files;
mod imports;
pub mod names;
mod paths;
mod toolchains;
mod uses;
mod working_folder;

use crate::base::archive::Content;
use crate::base::files::NamedFile;
use crate::base::limits::Mib;
use crate::program::build::syntax::{Item, Outline, Runnable, java};
use crate::program::build::{Languages, Modules, Source, is_header};
use names::Aside;
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::{Arc, OnceLock};

/// The most that is read of one hand-in.
const MAX_FILES: usize = 500;
const MAX_ALL_FILES: usize = 5000;
const MAX_CODE: Mib = Mib(16);

/// One hand-in's files. They are referred to by their place.
pub struct Project<'a> {
    languages: &'a Languages,
    pub files: Vec<File>,
    /// By a name, the files that define it, and those that add to it.
    definers: FxHashMap<String, Vec<usize>>,
    extenders: FxHashMap<String, Vec<usize>>,
    /// By a file's name in lower case, the files that have it.
    namesakes: FxHashMap<String, Vec<usize>>,
}

/// One file of a project.
pub struct File {
    /// With the folders that lead to the hand-in.
    pub path: String,
    pub aside: Option<Aside>,
    /// Its code, or why it has none.
    pub source: Result<Source, String>,
    modules: Option<Modules>,
    outline: Outline,
    is_misnamed: bool,
    /// The files that its imports lead to, each with that import's place in the outline.
    imports: Vec<(usize, usize)>,
    /// The files that it seems to use, by an import or by a name that they define.
    uses: Vec<usize>,
    /// `None` if it cannot be read.
    content: Option<Content>,
    /// What a program finds in it.
    bytes: OnceLock<Option<Arc<[u8]>>>,
}

impl File {
    /// A file whose code has not been looked into yet.
    pub fn new(
        path: String,
        aside: Option<Aside>,
        source: Result<Source, String>,
        content: Option<Content>,
    ) -> Self {
        Self {
            path,
            aside,
            source,
            content,
            modules: None,
            outline: Outline::default(),
            is_misnamed: false,
            imports: Vec::new(),
            uses: Vec::new(),
            bytes: OnceLock::new(),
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
        self.source.is_ok() && !is_header(&self.path)
    }

    /// Whether its author's compiler would refuse it under its name.
    pub fn is_misnamed(&self) -> bool {
        self.is_misnamed
    }

    /// Whether it is in a language whose code is not parsed, so that little is known of it.
    pub fn is_opaque(&self) -> bool {
        self.modules.is_none()
    }

    fn name(&self) -> &str {
        names::file_name(&self.path)
    }

    fn folder(&self) -> &str {
        names::folder(&self.path)
    }

    fn is_in(&self, modules: Modules) -> bool {
        self.modules == Some(modules)
    }

    fn is_typescript(&self) -> bool {
        self.source.as_ref().is_ok_and(|one| one.extension == "ts")
    }
}

impl<'a> Project<'a> {
    /// Reads the code among `files`. It fails if there is more than any solution has.
    pub fn read(
        files: impl Iterator<Item = File>,
        languages: &'a Languages,
    ) -> Result<Self, String> {
        let mut project = Self {
            languages,
            files: Vec::new(),
            definers: FxHashMap::default(),
            extenders: FxHashMap::default(),
            namesakes: FxHashMap::default(),
        };
        let (mut count, mut bytes) = (0, 0);
        for (at, mut file) in files.enumerate() {
            if at == MAX_ALL_FILES {
                return Err(format!("it has over {MAX_ALL_FILES} files"));
            }
            if let Ok(source) = &file.source {
                if file.aside != Some(Aside::Leftover) {
                    (count, bytes) = (count + 1, bytes + source.text.len() as u64);
                }
                if count > MAX_FILES || bytes > MAX_CODE.bytes() {
                    return Err(format!(
                        "it has over {MAX_FILES} source files or {MAX_CODE} of code"
                    ));
                }
                file.modules = languages.get(&source.language).modules;
                file.outline = Outline::of(source, languages);
                file.is_misnamed = file.is_in(Modules::Java)
                    && java::required_path(&file.path, &source.text) != file.path;
            }
            (project
                .namesakes
                .entry(file.name().to_lowercase())
                .or_default())
            .push(at);
            let is_shared = |item: &&Item| file.is_unit() && !item.is_private;
            for item in file.outline.items.iter().filter(is_shared) {
                for (index, names) in [
                    (&mut project.definers, &item.names),
                    (&mut project.extenders, &item.extends),
                ] {
                    names
                        .iter()
                        .for_each(|name| index.entry(name.clone()).or_default().push(at));
                }
            }
            project.files.push(file);
        }
        project.set_aside_what_toolchains_skip();
        for at in 0..project.files.len() {
            project.files[at].imports = project.resolve_imports(at);
            project.files[at].uses = project.used_by(at);
        }
        Ok(project)
    }

    fn set_aside_what_toolchains_skip(&mut self) {
        let is_program = |file: &&File| file.aside.is_none() && file.runnable() == Runnable::Yes;
        let typescript = self.files.iter().filter(|file| file.is_typescript());
        // Beside a script in JavaScript, TypeScript may only describe it.
        let is_typescript_project = typescript.clone().any(|file| is_program(&file));
        let stems: FxHashSet<_> = typescript
            .filter(|file| is_typescript_project && file.aside.is_none())
            .map(|file| names::stem(&file.path).to_owned())
            .collect();
        for file in self.files.iter_mut().filter(|file| file.aside.is_none()) {
            if file.path.ends_with(".js") && stems.contains(names::stem(&file.path)) {
                file.aside = Some(Aside::Output);
            } else if file.is_in(Modules::Go) && imports::is_skipped_by_go(file) {
                file.aside = Some(Aside::Script);
            }
        }
    }

    /// Whether a puzzle's `included` files have the `main` of a program in `language`.
    pub fn has_main(&self, included: &[NamedFile], language: &str) -> bool {
        let is_main = |file| Source::is_surely_a_driver(file, language, self.languages);
        included.iter().any(is_main)
    }

    /// Whether a puzzle's `included` code imports the file at `at`, or its header.
    pub fn is_imported_by(&self, included: &[NamedFile], at: usize) -> bool {
        let (file, language) = (&self.files[at], self.files[at].language());
        let code = included
            .iter()
            .filter(|one| self.languages.get(language).takes(one));
        let mut sources =
            code.filter_map(|one| Source::of_file(one, language, self.languages).ok());
        sources.any(|one| Outline::of(&one, self.languages).refers_to(file.name().as_ref()))
    }

    /// Whether the file at `at` is in a language that is compiled.
    pub fn is_compiled(&self, at: usize) -> bool {
        self.languages.get(self.files[at].language()).takes_flags()
    }
}
