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
mod working_folder;

use crate::archive::Content;
use crate::build::syntax::{Item, Outline, Runnable, Runs, java};
use crate::build::{Languages, Modules, Source, is_header};
use crate::files::NamedFile;
use crate::limits::Mib;
use names::Aside;
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::{Arc, OnceLock};

/// The most code that is read of one hand-in.
const MAX_FILES: usize = 500;
const MAX_CODE: Mib = Mib(16);

/// One hand-in's files. They are referred to by their place.
pub struct Project<'a> {
    languages: &'a Languages,
    pub files: Vec<File>,
    /// By a name, the files that define it, and those that add to it.
    definers: FxHashMap<String, Vec<usize>>,
    extenders: FxHashMap<String, Vec<usize>>,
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
    /// The files that its imports lead to, each with that import's place in the outline.
    imports: Vec<(usize, usize)>,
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
            imports: Vec::new(),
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
        self.is_in(Modules::Java) && java::required_path(&self.path, self.text()) != self.path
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
        };
        let (mut count, mut bytes) = (0, 0);
        for (at, mut file) in files.enumerate() {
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
            }
            for item in file.outline.items.iter().filter(|_| file.is_unit()) {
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
        }
        Ok(project)
    }

    fn set_aside_what_toolchains_skip(&mut self) {
        let typescript = self.files.iter().filter(|file| file.is_typescript());
        let stems: FxHashSet<_> = typescript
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

    /// The code that the program which starts at `entry` seems to use, with that file first.
    pub fn gather(&self, entry: usize) -> Vec<usize> {
        let mut gathered = vec![entry];
        let mut next = 0;
        while let Some(&user) = gathered.get(next) {
            let imported = self.files[user].imports.iter().map(|&(_, at)| at);
            let mut found: Vec<_> = imported.chain(self.partner_of(user)).collect();
            for word in self.files[user].outline.words() {
                found.extend(self.meant_by(word, user, &gathered));
            }
            for at in found {
                if !gathered.contains(&at) {
                    gathered.push(at);
                }
            }
            next += 1;
        }
        gathered
    }

    /// The files that a word in the file at `user` needs, where no import says so.
    fn meant_by(&self, word: &str, user: usize, gathered: &[usize]) -> Vec<usize> {
        let user = &self.files[user];
        let is_in_reach = |&at: &usize| {
            let file = &self.files[at];
            // Only Java lets a program use a file that has a `main` of its own.
            let would_clash = file.runnable() == Runnable::Yes && !gathered.contains(&at);
            user.modules == file.modules
                && match user.modules {
                    Some(Modules::C | Modules::Csharp | Modules::Kotlin) => !would_clash,
                    Some(Modules::Go) => {
                        !would_clash
                            && user.folder() == file.folder()
                            && !imports::is_skipped_by_go(file)
                    }
                    Some(Modules::Java) => {
                        let scope = &file.outline.scope;
                        let imports = |last| user.text().contains(&format!("{scope}.{last}"));
                        *scope == user.outline.scope
                            || (!scope.is_empty() && (imports(word) || imports("*")))
                    }
                    _ => false,
                }
        };
        let of = |index: &'_ FxHashMap<String, Vec<usize>>| -> Vec<usize> {
            index
                .get(word)
                .into_iter()
                .flatten()
                .copied()
                .filter(is_in_reach)
                .collect()
        };
        let rank = |&at: &usize| {
            let file = &self.files[at];
            let standing = (
                gathered.contains(&at),
                file.aside.is_none(),
                file.runnable() != Runnable::Yes,
            );
            let shares_scope = user.outline.scope == file.outline.scope;
            (
                shares_scope,
                standing,
                paths::nearness(&user.path, &file.path),
                std::cmp::Reverse(at),
            )
        };
        let mut found = of(&self.extenders);
        let home = self.project_folder(&self.files[gathered[0]]);
        found.retain(|&at| {
            let file = &self.files[at];
            file.aside.is_none()
                && (paths::lies_in(&file.path, home) || file.folder() == user.folder())
        });
        found.extend(of(&self.definers).into_iter().max_by_key(rank));
        found
    }

    /// Whether what runs when the program of the `gathered` files is started seems to read stdin.
    pub fn reads_stdin(&self, gathered: &[usize]) -> bool {
        let (mut running, mut defined): (Vec<&Item>, Vec<&Item>) = Default::default();
        for &at in gathered {
            let own_turn = if at == gathered[0] {
                Runs::AsEntry
            } else {
                Runs::AsHelper
            };
            for item in &self.files[at].outline.items {
                match [Runs::Always, own_turn].contains(&item.runs) {
                    true => running.push(item),
                    false => defined.push(item),
                }
            }
        }
        while let Some(item) = running.pop() {
            if item.reads_stdin {
                return true;
            }
            let is_called =
                |other: &mut &Item| other.names.iter().any(|name| item.words.contains(name));
            running.extend(defined.extract_if(.., is_called));
        }
        false
    }

    /// Whether a puzzle's `included` files have the `main` of a program in `language`.
    pub fn has_main(&self, included: &[NamedFile], language: &str) -> bool {
        let is_main = |file| Source::is_surely_a_driver(file, language, self.languages);
        included.iter().any(is_main)
    }
}
