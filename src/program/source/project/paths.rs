//! Finds the file that a path in a source means, as its author's system and tools would have.

use super::names;
use super::{File, Project};
use crate::base::limits::Mib;
use crate::program::build::Modules;
use std::cmp::Reverse;

const MAX_MANIFEST: Mib = Mib(1);

impl Project<'_> {
    /// The file at `path`.
    pub(super) fn at(&self, path: &str) -> Option<usize> {
        (self.named(names::file_name(path)))
            .find_map(|(at, file)| (file.path == path).then_some(at))
    }

    /// The files that have this name in any letter case, each with its place.
    pub(super) fn named(&self, name: &str) -> impl Iterator<Item = (usize, &File)> + use<'_> {
        let places = self
            .namesakes
            .get(&name.to_lowercase())
            .into_iter()
            .flatten();
        places.map(|&at| (at, &self.files[at]))
    }

    /// The file that `written` means in the file at `from`: the one that it leads to, in any letter
    /// case, or else the nearest that has its name.
    pub(super) fn find_path(
        &self,
        from: usize,
        written: &str,
        fits: impl Fn(&File) -> bool,
    ) -> Option<usize> {
        let written = written.replace('\\', "/");
        let name = names::file_name(&written);
        let user = &self.files[from];
        let exact = join(user.folder(), &written).unwrap_or_default();
        let rank = |(at, file): (usize, &File)| {
            if at == from || !fits(file) {
                return None;
            }
            let ends = file.path.rsplit('/').zip(written.rsplit('/'));
            let same_parts = ends
                .take_while(|(own, named)| own.eq_ignore_ascii_case(named))
                .count();
            let leads_there = (file.path == exact, file.path.eq_ignore_ascii_case(&exact));
            let nearness = nearness(&user.path, &file.path);
            Some((
                leads_there,
                same_parts,
                file.aside.is_none(),
                nearness,
                Reverse(at),
            ))
        };
        let (.., best) = self.named(name).filter_map(rank).max()?;
        Some(best.0)
    }

    /// The files whose names end in `end`, in the folders above `user`, from the inside out.
    pub(super) fn above(&self, user: &File, end: &str) -> Vec<&File> {
        let mut above: Vec<_> = (self.files.iter())
            .filter(|file| file.name().ends_with(end) && lies_in(&user.path, file.folder()))
            .collect();
        above.sort_by_key(|file| Reverse(file.folder().len()));
        above
    }

    /// The folder of which its author's tools would build all the code with `entry`.
    pub(super) fn project_folder<'p>(&'p self, entry: &'p File) -> &'p str {
        let nearest = |end| self.above(entry, end).first().map(|file| file.folder());
        let of_package = || {
            let path = entry.outline.scope.replace('.', "/");
            Some(entry.folder().strip_suffix(&path)?.trim_end_matches('/'))
        };
        let folder = match entry.modules {
            Some(Modules::Csharp) => nearest(".csproj"),
            Some(Modules::Java) => of_package(),
            Some(Modules::Kotlin) => Some(""),
            Some(Modules::Rust) => nearest("Cargo.toml"),
            _ => None,
        };
        folder.unwrap_or(entry.folder())
    }
}

impl File {
    /// The text of a file that describes a project.
    pub(super) fn manifest(&self) -> Option<String> {
        self.content.as_ref()?.read_text(MAX_MANIFEST).ok()
    }
}

/// Whether `path` is `folder` or lies in it, at any depth.
pub fn lies_in(path: &str, folder: &str) -> bool {
    let rest = path.strip_prefix(folder);
    folder.is_empty() || rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// The folders that `path` lies in, from the inside out. The last is the top, which is empty.
pub fn folders_above(path: &str) -> impl Iterator<Item = &str> {
    let ends = path.rmatch_indices('/').map(|(end, _)| end).chain([0]);
    ends.map(|end| &path[..end])
}

/// What follows `folder` in a path that lies in it.
pub fn below<'p>(folder: &str, path: &'p str) -> &'p str {
    path[folder.len()..].trim_start_matches('/')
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
    let own: Vec<_> = folder.split('/').filter(|part| !part.is_empty()).collect();
    let wanted: Vec<_> = path.split('/').collect();
    let shared = own
        .iter()
        .zip(&wanted)
        .take_while(|(own, wanted)| own == wanted)
        .count();
    "../".repeat(own.len() - shared) + &wanted[shared..].join("/")
}

/// Greater for two paths that share more folders, and then for a shorter `other`.
pub fn nearness(path: &str, other: &str) -> (usize, Reverse<usize>) {
    let pairs = path.split('/').zip(other.split('/'));
    let shared = pairs.take_while(|(own, others)| own == others).count();
    (shared, Reverse(other.split('/').count()))
}
