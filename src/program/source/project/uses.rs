//! Which of a hand-in's files seem to use which.

use super::{File, Project, imports, paths};
use crate::program::build::Modules;
use crate::program::build::syntax::{Item, Runnable, Runs};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;

impl Project<'_> {
    /// The code that the program which starts at `entry` seems to use, with that file first.
    pub fn gather(&self, entry: usize) -> Vec<usize> {
        let mut gathered = vec![entry];
        let mut is_gathered = vec![false; self.files.len()];
        is_gathered[entry] = true;
        let mut next = 0;
        while let Some(&user) = gathered.get(next) {
            for &at in &self.files[user].uses {
                if !std::mem::replace(&mut is_gathered[at], true) {
                    gathered.push(at);
                }
            }
            next += 1;
        }
        gathered
    }

    /// The files that the file at `at` imports, or whose names it has where no import is needed.
    pub(super) fn used_by(&self, at: usize) -> Vec<usize> {
        let user = &self.files[at];
        let imported = user.imports.iter().map(|&(_, file)| file);
        let mut found: Vec<_> = imported.chain(self.partner_of(at)).collect();
        let home = self.project_folder(user);
        let own: FxHashSet<_> = user
            .outline
            .items
            .iter()
            .flat_map(|item| &item.names)
            .map(String::as_str)
            .collect();
        let mut seen = FxHashSet::default();
        for word in user.outline.words().filter(|word| seen.insert(*word)) {
            let in_reach = |index: &FxHashMap<String, Vec<usize>>| -> Vec<usize> {
                let all = index.get(word).into_iter().flatten().copied();
                all.filter(|&other| user.can_use(&self.files[other], word))
                    .collect()
            };
            let is_current = |file: &File| file.aside.is_none() && paths::lies_in(&file.path, home);
            found.extend(
                in_reach(&self.extenders)
                    .into_iter()
                    .filter(|&other| is_current(&self.files[other])),
            );
            if !own.contains(word) {
                let definers = in_reach(&self.definers).into_iter();
                found.extend(
                    definers.max_by_key(|&other| {
                        (user.fondness_for(&self.files[other]), Reverse(other))
                    }),
                );
            }
        }
        let mut seen = FxHashSet::default();
        found.retain(|&other| other != at && seen.insert(other));
        found
    }

    /// The files beside the `gathered` helpers that define what those do, so that either may be meant.
    pub fn alternatives_to(&self, gathered: &[usize]) -> Vec<usize> {
        let is_helper = |file: &File| {
            file.runnable() != Runnable::Yes && file.aside.is_none() && !file.is_misnamed()
        };
        let mut found = Vec::new();
        for own in gathered
            .iter()
            .map(|&at| &self.files[at])
            .filter(|file| is_helper(file))
        {
            let shared = own
                .outline
                .items
                .iter()
                .filter(|item| !item.is_private && item.extends.is_empty());
            for name in shared.flat_map(|item| &item.names) {
                found.extend(self.definers.get(name).into_iter().flatten().filter(|at| {
                    let other = &self.files[**at];
                    other.folder() == own.folder()
                        && own.can_use(other, name)
                        && !gathered.contains(at)
                        && is_helper(other)
                }));
            }
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    /// Whether what runs when the program of the `gathered` files is started seems to read stdin.
    pub fn reads_stdin(&self, gathered: &[usize]) -> bool {
        let mut running: Vec<&Item> = Vec::new();
        let mut defined: FxHashMap<&str, Vec<&Item>> = FxHashMap::default();
        for &at in gathered {
            let own_turn = if at == gathered[0] {
                Runs::AsEntry
            } else {
                Runs::AsHelper
            };
            for item in &self.files[at].outline.items {
                if [Runs::Always, own_turn].contains(&item.runs) {
                    running.push(item);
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
            running.extend(
                item.words
                    .iter()
                    .filter_map(|word| defined.remove(&**word))
                    .flatten(),
            );
        }
        false
    }
}

impl File {
    /// Whether its code can mean the `name` that `other` defines, without an import of that file.
    fn can_use(&self, other: &Self, name: &str) -> bool {
        // A second `main` would not link.
        let is_helper = other.runnable() != Runnable::Yes;
        match self.modules.filter(|_| self.modules == other.modules) {
            Some(Modules::C | Modules::Kotlin) => is_helper,
            Some(Modules::Csharp) => is_helper || self.folder() == other.folder(),
            Some(Modules::Go) => {
                is_helper && self.folder() == other.folder() && !imports::is_skipped_by_go(other)
            }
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
    fn fondness_for(&self, other: &Self) -> impl Ord {
        let is_plain = (
            other.aside.is_none(),
            other.runnable() != Runnable::Yes,
            !other.is_misnamed(),
        );
        (
            self.outline.scope == other.outline.scope,
            is_plain,
            paths::nearness(&self.path, &other.path),
        )
    }
}
