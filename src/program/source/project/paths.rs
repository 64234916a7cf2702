//! Finds the file that a path in a source means, as its author's system and tools would have.

use super::names::file_name;
use super::{File, Project};
use crate::program::languages::Modules;
use itertools::Itertools;
use std::cmp::Reverse;

impl Project<'_> {
    /// The file that `relative` leads to from `folder`.
    pub(super) fn file_at(&self, folder: &str, relative: &str) -> Option<&File> {
        let path = join(folder, relative)?;
        self.named(file_name(&path)).find(|file| file.path == path)
    }

    /// The files that have this name in any letter case.
    pub(super) fn named<'p>(&'p self, name: &str) -> impl Iterator<Item = &'p File> + use<'p> {
        self.listed(&self.namesakes, &name.to_lowercase())
    }

    /// The file that `written` means in `user`: the one that it leads to, in any letter case, or
    /// else the nearest that has its name.
    pub(super) fn find_path(
        &self,
        user: &File,
        written: &str,
        fits: impl Fn(&File) -> bool,
    ) -> Option<&File> {
        let written = written.replace('\\', "/");
        let exact = join(user.folder(), &written).unwrap_or_default();
        let namesakes = self.named(file_name(&written));
        namesakes
            .filter(|file| *file != user && fits(file))
            .max_by_key(|file| {
                let ends = file.path.rsplit('/').zip(written.rsplit('/'));
                let same_ends = ends.take_while(|(own, named)| own.eq_ignore_ascii_case(named));
                let leads_there = (file.path == exact, file.path.eq_ignore_ascii_case(&exact));
                let is_near = (nearness(&user.path, &file.path), Reverse(file.at));
                (
                    leads_there,
                    same_ends.count(),
                    file.aside.is_none(),
                    is_near,
                )
            })
    }

    /// The files whose names end in `end`, in the folders above `user`, from the inside out.
    pub(super) fn above(&self, user: &File, end: &str) -> std::vec::IntoIter<&File> {
        (self.files.iter())
            .filter(|file| file.name().ends_with(end) && lies_in(&user.path, file.folder()))
            .sorted_by_key(|file| Reverse(file.folder().len()))
    }

    /// The folder of which its author's tools would build all the code with `entry`.
    pub(super) fn project_folder<'p>(&'p self, entry: &'p File) -> &'p str {
        let nearest = |end| self.above(entry, end).next().map(File::folder);
        let folder = match entry.modules {
            Some(Modules::Csharp) => nearest(".csproj"),
            Some(Modules::Java) => {
                let package = entry.outline.scope.replace('.', "/");
                let root = entry.folder().strip_suffix(&package);
                root.map(|root| root.trim_end_matches('/'))
            }
            Some(Modules::Kotlin) => Some(""),
            Some(Modules::Rust) => nearest("Cargo.toml"),
            _ => None,
        };
        folder.unwrap_or(entry.folder())
    }
}

/// What follows `folder` in `path`, if that is `folder` or lies in it at any depth.
pub fn below<'p>(folder: &str, path: &'p str) -> Option<&'p str> {
    let rest = path.strip_prefix(folder)?;
    let is_whole = folder.is_empty() || rest.is_empty() || rest.starts_with('/');
    is_whole.then(|| rest.trim_start_matches('/'))
}

pub fn lies_in(path: &str, folder: &str) -> bool {
    below(folder, path).is_some()
}

/// The folders that `path` lies in, from the inside out. The last is the top, which is empty.
pub fn folders_above(path: &str) -> impl Iterator<Item = &str> {
    let ends = path.rmatch_indices('/').map(|(end, _)| end).chain([0]);
    ends.map(|end| &path[..end])
}

/// The folder from which `rest` leads to `path`.
pub fn leading_to<'p>(path: &'p str, rest: &str) -> Option<&'p str> {
    let start = path.strip_suffix(rest)?;
    start.strip_suffix('/').or(start.is_empty().then_some(""))
}

/// Where `relative` leads from `folder`, unless that is out of the hand-in.
pub fn join(folder: &str, relative: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in folder.split('/').chain(relative.split('/')) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

/// The shortest way from `folder` to `path`.
pub fn relative(folder: &str, path: &str) -> String {
    let (shared, _) = nearness(folder, path);
    let ups = folder.split_terminator('/').count().saturating_sub(shared);
    "../".repeat(ups) + &path.split('/').skip(shared).join("/")
}

/// Greater for two paths that share more folders, and then for a shorter `other`.
pub fn nearness(path: &str, other: &str) -> (usize, Reverse<usize>) {
    let pairs = path.split('/').zip(other.split('/'));
    let shared = pairs.take_while(|(own, others)| own == others).count();
    (shared, Reverse(other.split('/').count()))
}
