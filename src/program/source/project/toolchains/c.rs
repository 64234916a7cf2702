//! C and C++.

use super::{Assembly, File, names, paths};
use crate::program::build::syntax::Runnable;
use crate::program::build::{Modules, Units, is_header};
use std::cmp::Reverse;

/// The most helpers that are compiled for the linker to choose from.
const MAX_HELPERS: usize = 100;

impl Assembly<'_> {
    /// First all of its helpers, and if a stray file spoils that, whichever the linker asks for.
    pub(super) fn for_c(&mut self) {
        let (files, entry) = (&self.project.files, self.entry());
        let included = self.gathered.iter().flat_map(|&at| &files[at].imports);
        let included: Vec<_> = included.map(|&(_, at)| at).collect();
        let rank = |file: &File| {
            (
                file.aside.is_some(),
                Reverse(paths::nearness(&entry.path, &file.path)),
            )
        };
        let is_unit = |at: &usize| files[*at].is_unit() && !included.contains(at);
        let used: Vec<_> = self.gathered[1..].iter().copied().filter(is_unit).collect();
        let mut unused: Vec<_> = self.helpers().filter(is_unit).collect();
        unused.sort_by_key(|&at| rank(&files[at]));
        let current = unused.iter().copied().filter(|&at| self.is_current(at));
        let whole = Units::All(self.all_saved(used.iter().copied().chain(current)));
        let any = used.iter().chain(&unused).copied().take(MAX_HELPERS);
        let any = Some(self.all_saved(any)).filter(|any| !any.is_empty());
        self.layout.attempts = [whole]
            .into_iter()
            .chain(any.map(Units::AsNeeded))
            .collect();

        self.layout.args = self.project.macros_for(self.gathered);
        let mut code: Vec<_> = self
            .gathered
            .iter()
            .chain(&self.rest)
            .map(|&at| &files[at])
            .collect();
        code.retain(|file| {
            file.is_in(Modules::C) && (is_header(&file.path) || file.runnable() != Runnable::Yes)
        });
        code.sort_by_key(|file| rank(file));
        let folders = code
            .iter()
            .flat_map(|file| paths::folders_above(&file.path));
        for folder in paths::folders_above(&entry.path).chain(folders) {
            // Only a folder that is meant for headers comes before the system's.
            let for_brackets = if names::holds_headers(folder) {
                "-I"
            } else {
                "-idirafter"
            };
            for flag in
                ["-iquote", for_brackets].map(|flag| format!("{flag}{}", self.in_build(folder)))
            {
                if !self.layout.args.contains(&flag) {
                    self.layout.args.push(flag);
                }
            }
        }
    }
}
