//! Tells each toolchain where a program's files are, as its author's build tool would have.

mod c;
mod csharp;
mod go;
mod java;
mod node;
mod python;
mod rust;

use super::assemble::Assembly;
use super::{File, names, paths};
use crate::program::build::syntax::Runnable;
use crate::program::build::{Modules, Units};

impl Assembly<'_> {
    /// Fills in all of the layout but its files.
    pub fn instruct_toolchain(&mut self) {
        match self.entry().modules {
            Some(Modules::C) => self.for_c(),
            Some(Modules::Csharp) => self.for_csharp(),
            Some(Modules::Go) => self.for_go(),
            Some(Modules::Java) => self.for_java(),
            Some(Modules::Javascript) => self.for_node(),
            Some(Modules::Kotlin) => self.compile_together(|_| true),
            Some(Modules::Rust) => self.for_rust(),
            Some(Modules::Python) | None => {}
        }
    }

    fn all_saved(&self, files: impl IntoIterator<Item = usize>) -> Vec<String> {
        files.into_iter().map(|at| self.saved(at)).collect()
    }

    /// The other files in its language that are no programs.
    fn helpers(&self) -> impl Iterator<Item = usize> {
        self.rest.iter().copied().filter(|&at| {
            let file = &self.project.files[at];
            file.modules == self.entry().modules
                && file.is_unit()
                && file.runnable() != Runnable::Yes
        })
    }

    /// Whether the file at `at` is no test, old copy or part of another puzzle's program.
    fn is_current(&self, at: usize) -> bool {
        self.project.files[at].aside.is_none() && !self.other_puzzles.contains(&at)
    }

    /// First all of its project, then all that was handed in, and if a stray file spoils those, only
    /// what it seems to use.
    fn compile_together(&mut self, fits: impl Fn(&File) -> bool) {
        let files = &self.project.files;
        let folder = self.project.project_folder(self.entry());
        let used = self.gathered[1..].iter().copied();
        let used: Vec<_> = used.filter(|&at| fits(&files[at])).collect();
        let unused = self
            .helpers()
            .filter(|&at| self.is_current(at) && fits(&files[at]));
        let all: Vec<_> = used.iter().copied().chain(unused).collect();
        let is_near = |&at: &usize| paths::lies_in(&files[at].path, folder);
        let near = all.iter().copied().filter(is_near).collect();
        let attempts = [near, all, used].map(|units| Units::All(self.all_saved(units)));
        self.layout.attempts = attempts.into();
        self.layout.attempts.dedup();
    }
}
