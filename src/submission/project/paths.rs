//! Finds the file that a path in a source means, as its author's system and tools would have.

use super::{File, Project};
use crate::limits::Mib;
use crate::submission::names;
use std::cmp::Reverse;
use std::ops::Range;

const MAX_MANIFEST: Mib = Mib(1);
/// A longer text in quotes is no path.
const MAX_PATH_BYTES: usize = 200;

impl Project<'_> {
    /// The file at `path`.
    pub(super) fn at(&self, path: &str) -> Option<usize> {
        self.files.iter().position(|file| file.path == path)
    }

    /// The file that `written` means in the file at `from`: the one that it leads to, in any letter
    /// case, or else the nearest that has its name.
    pub(super) fn find_path(
        &self,
        from: usize,
        written: &str,
        fits: impl Fn(&File<'_>) -> bool,
    ) -> Option<usize> {
        let written = written.replace("\\\\", "/").replace('\\', "/");
        let name = names::file_name(&written);
        let user = &self.files[from];
        let exact = join(user.folder(), &written).unwrap_or_default();
        let rank = |(at, file): (usize, &File<'_>)| {
            let has_name = names::file_name(&file.path).eq_ignore_ascii_case(name);
            if !has_name || at == from || !fits(file) {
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
        let (.., best) = self.files.iter().enumerate().filter_map(rank).max()?;
        Some(best.0)
    }

    /// The folder and the text of each file that `fits`, in the folders above the file at `from`,
    /// from the inside out.
    pub(super) fn manifests_above(
        &self,
        from: usize,
        fits: impl Fn(&str) -> bool,
    ) -> Vec<(&str, String)> {
        let path = &self.files[from].path;
        let mut above: Vec<_> = (self.files.iter())
            .filter(|file| fits(names::file_name(&file.path)) && lies_in(path, file.folder()))
            .collect();
        above.sort_by_key(|file| Reverse(file.folder().len()));
        above
            .into_iter()
            .filter_map(|file| Some((file.folder(), file.manifest()?)))
            .collect()
    }
}

impl File<'_> {
    /// The text of a file that describes a project.
    pub(super) fn manifest(&self) -> Option<String> {
        let readable = Some(self.handed).filter(|handed| handed.flaw.is_none());
        readable?.content.read_text(MAX_MANIFEST).ok()
    }
}

/// Whether `path` is `folder` or lies in it, at any depth.
pub fn lies_in(path: &str, folder: &str) -> bool {
    let rest = path.strip_prefix(folder);
    folder.is_empty() || rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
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

/// Where the short texts in single or double quotes stand, without their quotes.
pub fn quoted(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut from = 0;
    std::iter::from_fn(move || {
        loop {
            let start = from + text[from..].find(['"', '\''])? + 1;
            let quote = text.as_bytes()[start - 1];
            let mut rest = text[start..]
                .bytes()
                .take(MAX_PATH_BYTES)
                .take_while(|&byte| byte != b'\n');
            match rest.position(|byte| byte == quote) {
                Some(length) => {
                    from = start + length + 1;
                    return Some(start..start + length);
                }
                None => from = start,
            }
        }
    })
}

/// What stands on its line before the quote that opens `range`, or the end of that.
pub fn line_before<'t>(text: &'t str, range: &Range<usize>) -> &'t str {
    let before =
        &text[text.ceil_char_boundary(range.start.saturating_sub(MAX_PATH_BYTES))..range.start - 1];
    before.rsplit('\n').next().unwrap_or_default().trim()
}
