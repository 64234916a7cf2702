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
        let in_folder = |list| {
            folders
                .split('/')
                .any(|folder| has(list, &name_key(folder)))
        };
        let folder_ends_in = |list| {
            let mut lasts = folders
                .split('/')
                .filter_map(|folder| words_of(folder).pop());
            lasts.any(|word| has(list, &word))
        };
        let words = words_of(stem(name));
        let is_named = |list| {
            words
                .iter()
                .any(|word| has(list, word.trim_end_matches(char::is_numeric)))
        };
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
            (folder_ends_in(OLD) || is_named(OLD) || is_copy).then_some(Self::OldCopy)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tests_scripts_outputs_and_old_copies_are_told_by_whole_words() {
        let table = [
            ("tests/run.py", Some(Aside::Test)),
            ("src/BoggleTest.java", Some(Aside::Test)),
            ("boggle.test.js", Some(Aside::Test)),
            ("webpack.config.js", Some(Aside::Script)),
            ("run_boggle.sh", Some(Aside::Script)),
            ("dist/boggle.js", Some(Aside::Output)),
            ("boggle-old/main.c", Some(Aside::OldCopy)),
            ("boggle_old2.c", Some(Aside::OldCopy)),
            ("contest/latest.py", None),
            ("src/bin/golden.rs", None),
            ("run.py", None),
            ("main - Copy (2).py", Some(Aside::OldCopy)),
            ("deep_copy.py", None),
            ("venv/bin/run.py", Some(Aside::Leftover)),
            ("src/.hidden.py", Some(Aside::Leftover)),
        ];
        for (path, aside) in table {
            assert_eq!(Aside::of(path), aside, "{path}");
        }
    }
}
