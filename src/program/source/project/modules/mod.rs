//! Each language's rules for a program of several files: which file an import leads to, and what its
//! toolchain must be told, as its author's build tool would have told it.

pub mod c;
mod csharp;
pub mod go;
mod java;
mod node;
pub mod python;
mod rust;

use super::assemble::Assembly;
use super::{File, Project, names, paths};
use crate::program::languages::Modules;
use crate::program::source::Part;
use itertools::Itertools;

/// Each import's place in the outline of `user`, with a file that it leads to.
pub fn imports_of(project: &Project<'_>, user: &File) -> Vec<(usize, usize)> {
    let mut found = Vec::new();
    for (place, path) in user.written_imports().enumerate() {
        let files = match user.modules {
            Some(Modules::C) => Vec::from_iter(c::included(project, user, path)),
            Some(Modules::Go) => go::package(project, user, path),
            Some(Modules::Javascript) => Vec::from_iter(node::required(project, user, path)),
            Some(Modules::Python) => python::imported(project, user, path),
            Some(Modules::Rust) => Vec::from_iter(rust::module(project, user, path)),
            _ => Vec::from_iter(loaded(project, user, path)),
        };
        found.extend(files.iter().map(|file| (place, file.at)));
    }
    if user.is_in(Modules::Rust) {
        // Its own libraries need no import.
        let roots = rust::libraries_named_by(project, user);
        found.extend(
            roots
                .iter()
                .map(|root| (user.outline.imports.len(), root.at)),
        );
    }
    found
}

/// Fills in all of the layout but its files.
pub fn instruct_toolchain(program: &mut Assembly<'_>) {
    match program.entry.modules {
        Some(Modules::C) => c::instruct(program),
        Some(Modules::Csharp) => csharp::instruct(program),
        Some(Modules::Go) => go::instruct(program),
        Some(Modules::Java) => java::instruct(program),
        Some(Modules::Javascript) => node::instruct(program),
        Some(Modules::Kotlin) => program.compile_together(|_| true),
        Some(Modules::Python) => program.layout.starter = python::starter(program),
        Some(Modules::Rust) => rust::instruct(program),
        None => {}
    }
}

/// The file that a word may name in a language whose imports are not known.
fn loaded<'p>(project: &'p Project<'_>, user: &File, word: &str) -> Option<&'p File> {
    let name = format!("{word}.{}", user.name().rsplit('.').next()?);
    // A script that starts a program often has the name of its library.
    let is_library = |file: &File| file.is_unit() && !file.text().starts_with("#!");
    (project.find_path(user, &name, is_library))
        .or_else(|| project.find_path(user, &name, File::is_unit))
        .or_else(|| project.find_path(user, &format!("{word}.pm"), File::is_unit))
}

impl<'a> Assembly<'a> {
    /// The other files in its language that are no programs.
    fn helpers(&self) -> impl Iterator<Item = &'a File> {
        let in_language = self
            .rest
            .iter()
            .filter(|one| one.modules == self.entry.modules);
        (in_language.copied()).filter(|file| file.is_unit() && !file.is_program())
    }

    /// Whether a file is no test, old copy or part of another puzzle's program.
    fn is_current(&self, file: &File) -> bool {
        file.aside.is_none() && !self.other_puzzles.contains(&file.at)
    }

    /// First all of its project, then all that was handed in, and if a stray file spoils those, only
    /// what it seems to use.
    fn compile_together(&mut self, fits: impl Fn(&&File) -> bool) {
        let used = self.code[1..].iter().copied().filter(&fits).collect_vec();
        let mut all = used.clone();
        all.extend(
            self.helpers()
                .filter(|one| self.is_current(one) && fits(one)),
        );
        let (mut near, home) = (all.clone(), self.project.project_folder(self.entry));
        near.retain(|file| paths::lies_in(&file.path, home));
        let attempts = [near, all, used].map(|files| self.all_saved(&files));
        self.layout.attempts = attempts.into_iter().dedup().collect();
    }
}
