//! What the name of a file says of its part in a project. Each path here has `/`.

use crate::base::files::extension;
use crate::base::text::{name_key, words_of};

/// Folders of other people's code.
const DEPENDENCIES: &str = "node_modules site-packages venv .venv vendor";
/// Folders that hold nothing but a build's work.
const BUILDS: &str = "CMakeFiles obj target";
/// Folders that usually do, and sometimes hold the program.
const OUTPUTS: &str = "build debug dist out release";
/// The extensions of what a compiler makes, and of documents.
const PRODUCTS: &str = "a class dll docx dylib exe gch ilk jar o obj odt pdb pdf pptx pyc so";
const TESTS: &str = "bench benches benchmark benchmarks conftest examples spec specs test tester testing \
                     tests unittest unittests";
const SCRIPTS: &str = "build compile config configure gradlew gulpfile install make mvnw setup";
const OLD: &str = "ancien antiga antigo antiguo archive backup backups bak borrador bozza broken \
                   brouillon deprecated draft drafts entwurf old orig previous rascunho scratch \
                   skeleton starter temp template tmp unused vecchio viejo";
/// What a file manager adds to the name of a copy.
const COPY: &str = "copia copie copy kopia kopie kopio kopya masolat копия 副本 コピー 복사본";

/// The names that any puzzle's program may have, and the words that a second version's name has.
const GENERAL: &str = "answer app code index main program run sol solution solutions solve solver";
const NEWER: &str = "final fixed latest new";
/// The stems, in lower case, that mark where a puzzle's own code starts. The first is surest.
pub const ENTRY_STEMS: [&str; 2] = ["__main__", "main"];

/// What a file of code is for, if it is not the solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aside {
    Test,
    Script,
    Output,
    OldCopy,
    /// It is hidden, or lies in a folder such as `venv`.
    Leftover,
}

impl Aside {
    /// What a file's name or folder says that it is.
    pub fn of(path: &str) -> Option<Self> {
        let (folders, name) = path.rsplit_once('/').unwrap_or(("", path));
        let in_folder = |list| folders.split('/').any(|one| has(list, &name_key(one)));
        let words = words_of(stem(name));
        let is_named = |list| has_word_of(list, stem(name));
        let is_shell = ["sh", "bash"].contains(&extension(name.as_ref()).as_str());
        let is_script = words.last().is_some_and(|last| has(SCRIPTS, last));
        if leftover_in(path).is_some() {
            Some(Self::Leftover)
        } else if in_folder(OUTPUTS) || folders.contains("cmake-build-") {
            Some(Self::Output)
        } else if in_folder(TESTS) || folders.contains(".Tests") || is_named(TESTS) {
            Some(Self::Test)
        } else if is_script || (is_shell && words.first().is_some_and(|first| first == "run")) {
            Some(Self::Script)
        } else {
            let is_copy = stem(name).contains(' ') && is_named(COPY);
            let mut ends = folders.split('/').filter_map(|one| words_of(one).pop());
            (ends.any(|end| has(OLD, &end)) || is_named(OLD) || is_copy).then_some(Self::OldCopy)
        }
    }

    /// Why such a file is left out.
    pub fn reason(self) -> &'static str {
        match self {
            Self::Test => "it is taken for a test",
            Self::Script => "it is taken for a build script, and those are not run",
            Self::Output => "it is taken for a build's output",
            Self::OldCopy => "it is taken for an old copy",
            Self::Leftover => "it is taken for what a build or a package manager leaves",
        }
    }
}

/// Whether a list with spaces between its words has this one.
pub fn has(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// Whether a name has a word of a list, with or without a number after it.
fn has_word_of(list: &str, name: &str) -> bool {
    let words = words_of(name);
    (words.iter()).any(|word| has(list, word.trim_end_matches(char::is_numeric)))
}

/// The last part of a path.
pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The folder that a path lies in, which is empty at the top.
pub fn folder(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// A file's name without its last extension.
pub fn stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// Whether a folder of this name holds other people's code.
pub fn is_dependency(name: &str) -> bool {
    has(DEPENDENCIES, name)
}

/// The place among a path's parts of the first that is hidden, or a folder that no program is in.
pub fn leftover_in(path: &str) -> Option<usize> {
    let folders = path.matches('/').count();
    path.split('/').enumerate().position(|(at, name)| {
        name.starts_with('.') || (at < folders && (is_dependency(name) || has(BUILDS, name)))
    })
}

/// Whether a file is a compiler's work or a document, which a program gets only if it names it.
pub fn is_product(path: &str) -> bool {
    has(PRODUCTS, &extension(path.as_ref()))
}

/// Whether a compiler would be pointed to this folder for headers.
pub fn holds_headers(folder: &str) -> bool {
    has("inc include includes", file_name(folder))
}

/// Whether a build tool or an interpreter would be told to look in a folder of this name.
pub fn is_on_search_path(name: &str) -> bool {
    has("lib res resources", name)
}

/// Whether a string in a source could be the path of a file.
pub fn could_be_path(text: &str) -> bool {
    text.len() <= 200 && !text.contains(char::is_control)
}

/// Whether any puzzle's program could have this stem.
pub fn is_general(stem: &str) -> bool {
    has(GENERAL, &name_key(stem))
}

/// Whether a project could keep its code in a folder of this name.
pub fn is_source_folder(name: &str) -> bool {
    has("app bin cmd lib source src", name)
}

pub(super) fn suggests_solution(stem: &str) -> bool {
    has_word_of(GENERAL, stem) || has_word_of(NEWER, stem)
}

/// Whether folders of these names may hold a later version of what lies above them.
pub(super) fn may_be_newer(folders: &str) -> bool {
    folders.contains(char::is_numeric)
        || folders.split('/').any(is_source_folder)
        || suggests_solution(folders)
}

/// Whether a word in lower case is a puzzle's name, or that with a slip.
pub fn is_near(word: &str, puzzle: &str) -> bool {
    let name = name_key(puzzle);
    let slips = match name.chars().count() {
        // So short a name is one slip away from too many words.
        ..5 => 0,
        5..9 => 1,
        _ => 2,
    };
    // `week1` and `week2` are two puzzles, and no slip.
    let digits = |text: &str| text.replace(|c: char| !c.is_numeric(), "");
    digits(word) == digits(&name) && strsim::damerau_levenshtein(word, &name) <= slips
}
