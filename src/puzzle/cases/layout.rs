//! What a file's path says: whether it is an input or an answer, and of which case.

use crate::base::files::extension;
use std::path::{Path, PathBuf};

/// The layouts in words, for error messages.
pub const LAYOUTS: &str = "  NAME.in beside NAME.out, NAME.ans or NAME.expected
  input/NAME beside output/NAME
  NAME/input.txt beside NAME/expected.txt or NAME/output.txt
  input01.txt beside output01.txt";

/// Of two answers to one case the earlier kind wins, as an `Output` may be some program's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Input,
    Answer,
    Expected,
    Output,
}

/// The word for each role as an extension, a folder, or the start of a file's name.
const WORDS: [(&str, Role); 8] = [
    ("in", Role::Input),
    ("out", Role::Output),
    ("ans", Role::Answer),
    ("expected", Role::Expected),
    ("input", Role::Input),
    ("output", Role::Output),
    ("inputs", Role::Input),
    ("outputs", Role::Output),
];
const EXTENSIONS: std::ops::Range<usize> = 0..4;
const PREFIXES: std::ops::Range<usize> = 3..6;

fn role_among(words: &[(&str, Role)], text: &str) -> Option<Role> {
    let is_it = |(word, _): &&(&str, Role)| word.eq_ignore_ascii_case(text);
    Some(words.iter().find(is_it)?.1)
}

/// The role of the files in a folder such as `input` or `outputs`.
pub fn folder_role(folder: &Path) -> Option<Role> {
    role_among(&WORDS, folder.file_name()?.to_str()?)
}

/// The role that a file's own name gives it, if any, and what is left of the name.
fn by_name(name: &str) -> (Option<Role>, &str) {
    // The `5` of `test 1.5` is no extension.
    let is_extension = |end: &str| end.starts_with(char::is_alphabetic) && !end.contains(' ');
    let parts = name.rsplit_once('.').filter(|(_, end)| is_extension(end));
    let (stem, extension) = parts.unwrap_or((name, ""));
    if let Some(role) = role_among(&WORDS[EXTENSIONS], extension) {
        return (Some(role), stem);
    }
    if extension.is_empty() || extension.eq_ignore_ascii_case("txt") {
        for &(prefix, role) in &WORDS[PREFIXES] {
            if let Some((start, rest)) = stem.split_at_checked(prefix.len())
                && start.eq_ignore_ascii_case(prefix)
                && !rest.starts_with(char::is_alphabetic)
            {
                return (Some(role), rest.trim_start_matches(['_', '-', '.', ' ']));
            }
        }
    }
    (None, stem)
}

fn join<'a>(parts: impl IntoIterator<Item = &'a str>, capacity: usize) -> String {
    let mut id = String::with_capacity(capacity);
    for part in parts.into_iter().filter(|part| !part.is_empty()) {
        id.extend([if id.is_empty() { "" } else { "/" }, part]);
    }
    id
}

/// A file's role and its case's id, by its name or else its folder. `path` has `/`.
pub fn role_of(path: &str) -> Option<(Role, String)> {
    let (folders, name) = path.rsplit_once('/').unwrap_or(("", path));
    match by_name(name) {
        (Some(role), stem) => Some((role, join([folders, stem], path.len()))),
        (None, _) => in_role_folder(path),
    }
}

/// The role and case id of a file below a folder such as `input/`.
pub fn in_role_folder(path: &str) -> Option<(Role, String)> {
    let (folders, name) = path.rsplit_once('/')?;
    let mut folders: Vec<_> = folders.split('/').collect();
    let has_role = |folder: &&str| role_among(&WORDS, folder).is_some();
    let at = folders.iter().rposition(has_role)?;
    let (own_role, stem) = by_name(name);
    let role = own_role.or(role_among(&WORDS, folders.remove(at)))?;
    Some((role, join(folders.into_iter().chain([stem]), path.len())))
}

/// Where the missing answer to `input` belongs, in the layout that it uses.
pub fn expected_path_for(input: &Path) -> Option<PathBuf> {
    if extension(input) == "in" {
        return Some(input.with_extension("out"));
    }
    let name = input.file_name()?.to_str()?;
    let is_named_input = by_name(name).0 == Some(Role::Input);
    let renamed = is_named_input.then(|| format!("output{}", &name["input".len()..]));
    let reach = if is_named_input { 1 } else { usize::MAX };
    let mut folders = input.ancestors().skip(1).take(reach);
    let Some(folder) = folders.find(|one| folder_role(one) == Some(Role::Input)) else {
        return Some(input.with_file_name(renamed?));
    };
    let (start, rest) = folder.file_name()?.to_str()?.split_at("in".len());
    let start = if start.starts_with('I') { "Out" } else { "out" };
    let twin = folder.with_file_name(format!("{start}{rest}"));
    let path = twin.join(input.strip_prefix(folder).ok()?);
    Some(path.with_file_name(renamed.as_deref().unwrap_or(name)))
}
