//! Which of a hand-in's files seem to use which.

use super::{File, Project, modules, paths};
use crate::program::languages::Modules;
use crate::program::source::syntax::{Item, Runs};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;

impl Project<'_> {
    /// The code that the program which starts at `entry` seems to use, with that file first.
    pub fn gather(&self, entry: usize) -> Vec<usize> {
        let (mut gathered, mut seen) = (vec![entry], FxHashSet::from_iter([entry]));
        let mut next = 0;
        while let Some(&user) = gathered.get(next) {
            gathered.extend(self.files[user].uses.iter().filter(|&&at| seen.insert(at)));
            next += 1;
        }
        gathered
    }

    /// The files that `user` imports, or whose names it has where no import is needed.
    pub(super) fn used_by(&self, user: &File) -> Vec<usize> {
        let mut found = Vec::from_iter(user.imports.iter().map(|&(_, at)| &self.files[at]));
        found.extend(modules::c::partner_of(self, user));
        let home = self.project_folder(user);
        let own: FxHashSet<_> = user.outline.names().collect();
        for word in user.outline.words().unique() {
            let in_reach = |index| {
                self.listed(index, word)
                    .filter(|one| user.can_use(one, word))
            };
            let is_current =
                |file: &&File| file.aside.is_none() && paths::lies_in(&file.path, home);
            found.extend(in_reach(&self.extenders).filter(is_current));
            if !own.contains(word) {
                found.extend(in_reach(&self.definers).max_by_key(|one| user.fondness_for(one)));
            }
        }
        let others = found.into_iter().filter(|file| *file != user);
        others.map(|file| file.at).unique().collect()
    }

    /// The files beside the `gathered` helpers that define what those do, so that either may be meant.
    pub fn alternatives_to(&self, gathered: &[usize]) -> Vec<usize> {
        let is_helper =
            |file: &&File| !file.is_program() && file.aside.is_none() && !file.is_misnamed;
        let mut found = Vec::new();
        for own in self.all(gathered).into_iter().filter(is_helper) {
            let is_shared = |item: &&Item| !item.is_private && item.extends.is_empty();
            for name in (own.outline.items.iter().filter(is_shared)).flat_map(|item| &item.names) {
                let others = self.listed(&self.definers, name).filter(is_helper);
                found.extend(
                    others.filter(|one| one.folder() == own.folder() && own.can_use(one, name)),
                );
            }
        }
        let places = found.iter().map(|file| file.at).sorted().dedup();
        places.filter(|at| !gathered.contains(at)).collect()
    }

    /// Whether what runs when the program of the `gathered` files is started seems to read stdin.
    pub fn reads_stdin(&self, gathered: &[usize]) -> bool {
        let mut running: Vec<&Item> = Vec::new();
        let mut defined: FxHashMap<&str, Vec<&Item>> = FxHashMap::default();
        for &at in gathered {
            for item in &self.files[at].outline.items {
                match (item.runs, at == gathered[0]) {
                    (Runs::Always, _) | (Runs::AsEntry, true) | (Runs::AsHelper, false) => {
                        running.push(item)
                    }
                    _ => {}
                }
                for name in &item.names {
                    defined.entry(name).or_default().push(item);
                }
            }
        }
        while let Some(item) = running.pop() {
            if item.reads_stdin {
                return true;
            }
            let called = item.words.iter().filter_map(|word| defined.remove(&**word));
            running.extend(called.flatten());
        }
        false
    }
}

impl File {
    /// Whether its code can mean the `name` that `other` defines, without an import of that file.
    fn can_use(&self, other: &Self, name: &str) -> bool {
        // A second `main` would not link.
        let (is_helper, is_beside) = (!other.is_program(), self.folder() == other.folder());
        match self.modules.filter(|_| self.modules == other.modules) {
            Some(Modules::C | Modules::Kotlin) => is_helper,
            Some(Modules::Csharp) => is_helper || is_beside,
            Some(Modules::Go) => is_helper && is_beside && !modules::go::skips(other),
            Some(Modules::Java) => {
                let scope = &other.outline.scope;
                let imports = |last| self.text().contains(&format!("{scope}.{last}"));
                *scope == self.outline.scope
                    || (!scope.is_empty() && (imports(name) || imports("*")))
            }
            _ => false,
        }
    }

    /// Greatest for the likeliest of several files that define one name.
    fn fondness_for(&self, other: &Self) -> impl Ord + use<> {
        let is_in_scope = self.outline.scope == other.outline.scope;
        let is_plain = (
            other.aside.is_none(),
            !other.is_program(),
            !other.is_misnamed,
        );
        let nearness = paths::nearness(&self.path, &other.path);
        (is_in_scope, is_plain, nearness, Reverse(other.at))
    }
}
