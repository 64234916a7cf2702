//! What a file's path says: whether it is an input or an answer, and of which case.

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
    words
        .iter()
        .find(|(word, _)| word.eq_ignore_ascii_case(text))
        .map(|&(_, role)| role)
}

/// The role of the files in a folder such as `input` or `outputs`.
pub fn folder_role(name: &str) -> Option<Role> {
    role_among(&WORDS, name)
}

/// A name and its extension. The `5` of `test 1.5` is none.
fn split_extension(name: &str) -> (&str, &str) {
    name.rsplit_once('.')
        .filter(|(_, extension)| {
            extension.starts_with(char::is_alphabetic) && !extension.contains(' ')
        })
        .unwrap_or((name, ""))
}

/// The role that a file's own name gives it, if any, and what is left of the name.
fn by_name(name: &str) -> (Option<Role>, &str) {
    let (stem, extension) = split_extension(name);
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

/// The role and case id of a file whose partner lies beside it. `path` is below the root, with `/`.
pub fn in_place(path: &str) -> Option<(Role, String)> {
    let (folders, name) = path.rsplit_once('/').unwrap_or(("", path));
    let (role, stem) = by_name(name);
    Some((role?, join([folders, stem], path.len())))
}

/// The role and case id of a file below a folder such as `input/`.
pub fn in_role_folder(path: &str) -> Option<(Role, String)> {
    let (folders, name) = path.rsplit_once('/')?;
    let mut folders: Vec<_> = folders.split('/').collect();
    let at = folders
        .iter()
        .rposition(|folder| folder_role(folder).is_some())?;
    let (own_role, stem) = by_name(name);
    let role = own_role.or(folder_role(folders.remove(at)))?;
    Some((role, join(folders.into_iter().chain([stem]), path.len())))
}

/// Where the missing answer to `input` belongs, in the layout that it uses.
pub fn expected_path_for(input: &Path) -> Option<PathBuf> {
    let name = input.file_name()?.to_str()?;
    let answer_name = match by_name(name).0 {
        Some(Role::Input) if split_extension(name).1.eq_ignore_ascii_case("in") => {
            return Some(input.with_extension("out"));
        }
        Some(Role::Input) => Some(format!("output{}", &name["input".len()..])),
        _ => None,
    };
    let is_input_folder = |folder: &&Path| {
        folder
            .file_name()
            .and_then(|name| folder_role(name.to_str()?))
            == Some(Role::Input)
    };
    let mut folders =
        input
            .ancestors()
            .skip(1)
            .take(if answer_name.is_some() { 1 } else { usize::MAX });
    let Some(folder) = folders.find(is_input_folder) else {
        return Some(input.with_file_name(answer_name?));
    };
    let folder_name = folder.file_name()?.to_str()?;
    let start = if folder_name.starts_with('I') {
        "Out"
    } else {
        "out"
    };
    let twin = folder.with_file_name(format!("{start}{}", &folder_name["in".len()..]));
    Some(
        twin.join(input.strip_prefix(folder).ok()?)
            .with_file_name(answer_name.as_deref().unwrap_or(name)),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_answer_goes_where_its_layout_has_it() {
        let layouts = [
            ("a/1.in", "a/1.out"),
            ("a/input/b/1.txt", "a/output/b/1.txt"),
            ("Inputs/1", "Outputs/1"),
            ("1/input.txt", "1/output.txt"),
            ("input/input01.txt", "output/output01.txt"),
        ];
        for (input, answer) in layouts {
            assert_eq!(expected_path_for(Path::new(input)), Some(answer.into()));
        }
        assert_eq!(expected_path_for(Path::new("notes.txt")), None);
    }
}
