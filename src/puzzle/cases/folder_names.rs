//! What a folder's name says about the cases in it.

use crate::base::text::words_of;
use std::path::{Path, PathBuf};

/// Names for all of a puzzle's cases.
const WHOLES: &str = "case data test testcase testdata testset";
/// Names for those that contestants must not see.
const HIDDEN: &str = "hidden private secret";
/// Names for other parts of them.
const PARTS: &str = "exam example public sample visible batch group subtask";
/// Names for a kind of case, which an exercise could have too.
const KINDS: &str = "basic easy medium hard small big large edge corner random extra generated";

fn words_in(folder: &Path) -> Vec<String> {
    words_of(&folder.file_name().unwrap_or_default().to_string_lossy())
}

/// Whether `word` is one of `names`, or its plural.
fn is_among(word: &str, names: &str) -> bool {
    let is_it = |name| word == name || word.strip_suffix('s') == Some(name);
    names.split(' ').any(is_it)
}

fn without_number(word: &str) -> &str {
    word.trim_end_matches(|c: char| c.is_ascii_digit())
}

/// Whether a word says "hidden", as `secrets`, `hidden1` and `hiddentests` do.
fn is_hiding(word: &str) -> bool {
    let word = without_number(word);
    let mut ends = HIDDEN.split(' ').filter_map(|name| word.strip_prefix(name));
    is_among(word, HIDDEN) || ends.any(|end| is_among(end, WHOLES))
}

/// Whether the folder is no puzzle, and only sorts the cases of the one above: `sample`,
/// `subtask2` or `edge_cases`.
pub fn sorts_cases(folder: &Path) -> bool {
    let sorts = |word: &str| {
        is_hiding(word) || ([WHOLES, PARTS, KINDS].iter()).any(|names| is_among(word, names))
    };
    let words = words_in(folder);
    let plain = words.iter().map(|word| without_number(word));
    let plain: Vec<_> = plain.filter(|word| !word.is_empty()).collect();
    sorts(without_number(&words.concat())) || (plain.len() > 1 && plain.into_iter().all(sorts))
}

/// The nearest folder above the case at `path` that does not merely sort cases. All that lies below
/// a group's folder is sorted by it.
pub fn puzzle_folder(path: &Path, is_group: impl Fn(&Path) -> bool) -> PathBuf {
    let groups = path.ancestors().skip(1).filter(|folder| is_group(folder));
    let mut above = groups.last().unwrap_or(path).ancestors().skip(1);
    let found = above.find(|folder| !sorts_cases(folder));
    found.map(Path::to_owned).unwrap_or_default()
}

/// Whether it stands for all of a puzzle's cases, as `tests` does and `test1` does not.
pub fn holds_all_cases(folder: &Path) -> bool {
    is_among(&words_in(folder).concat(), WHOLES)
}

/// Whether its name sorts cases, and yet could be an exercise's, as `random` could.
pub fn may_be_an_exercise(folder: &Path) -> bool {
    is_among(without_number(&words_in(folder).concat()), KINDS)
}

/// Whether its cases are not for contestants.
pub fn hides_cases(folder: &Path) -> bool {
    words_in(folder).iter().any(|word| is_hiding(word))
}
