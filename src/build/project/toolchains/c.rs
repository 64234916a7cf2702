//! C and C++.

use super::{Assembly, File, names, paths};
use crate::build::syntax::Runnable;
use crate::build::{Modules, Units, is_header};
use std::cmp::Reverse;

/// The most helpers that are compiled for the linker to choose from.
const MAX_HELPERS: usize = 100;

impl Assembly<'_> {
    /// First the source of each header, as a Makefile has it, and then whatever the linker asks for.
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
        let mut partners: Vec<_> = included
            .iter()
            .filter_map(|&at| self.project.partner_of(at))
            .collect();
        let mut unused: Vec<_> = self.helpers().collect();
        unused.sort_by_key(|&at| rank(&files[at]));
        let mut all = [&self.gathered[1..], &unused].concat();
        all.retain(|&at| files[at].is_unit() && !included.contains(&at));
        all.truncate(MAX_HELPERS);
        partners = all
            .iter()
            .copied()
            .filter(|at| partners.contains(at))
            .collect();
        self.layout.attempts = vec![Units::All(self.all_saved(partners))];
        if !all.is_empty() {
            self.layout
                .attempts
                .push(Units::AsNeeded(self.all_saved(all)));
        }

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
