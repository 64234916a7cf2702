//! What the name of a file says of it. Each path here has `/`, and starts inside a hand-in.

use super::lms;
use crate::files::extension;
use crate::text::{name_key, words_of};
use std::path::Path;

/// What a system or a version control leaves in any folder.
const JUNK: &str = "__MACOSX __pycache__ .DS_Store .git .hg .svn Thumbs.db desktop.ini";
/// Folders of other people's code.
const DEPENDENCIES: &str = "node_modules site-packages venv .venv vendor";
/// Folders that hold nothing but a build's work.
const BUILDS: &str = "CMakeFiles obj target";
/// Folders that usually do, and sometimes hold the program.
const OUTPUTS: &str = "build debug dist out release";
/// The extensions of what a compiler makes, and of documents.
const PRODUCTS: &str = "a class dll docx dylib exe gch ilk jar o obj odt pdb pdf pptx pyc so";
const LIBRARIES: &str = "a class dll jar o so";
const TESTS: &str = "bench benches benchmark benchmarks conftest examples spec specs test tester testing \
                     tests unittest unittests";
const SCRIPTS: &str = "build compile config configure gradlew gulpfile install make mvnw setup";
const OLD: &str = "archive backup backups bak broken deprecated draft old orig previous scratch \
                   temp tmp unused";
/// What a file manager adds to the name of a copy.
const COPY: &str = "copia copie copy kopia kopie kopio kopya masolat копия 副本 コピー 복사본";
/// The names that any puzzle's program may have.
const GENERAL: &str = "answer app code index main program run sol solution solutions solve solver";
/// The words that a second version's name has.
const NEWER: &str = "final fixed latest new";
/// The folders that a project keeps its own code in.
const SOURCE_FOLDERS: [&str; 6] = ["app", "bin", "cmd", "lib", "source", "src"];
/// Extensions of common languages that are not built in, and of archives that cannot be listed.
const OTHER_CODE: &str = "clj d dart fs groovy hs ipynb jl m ml pas r scala swift vb";
const OTHER_ARCHIVES: [&str; 2] = ["7z", "rar"];
/// The extensions and the whole names of what lies in a project beside its code.
const CLUTTER: &str = "ans bat cbp cfg cmake config csproj csv depend filters gradle iml in ini jpg \
                       json kts layout lock log map md mk mod out pbxproj plist png properties ps1 \
                       sln sum toml txt user vcxproj xcworkspacedata xml yaml yml";
const CLUTTER_NAMES: &str = "dockerfile gradlew license makefile mvnw readme";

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

/// Whether a file or folder of this name is passed over without a word.
pub fn is_junk(name: &str) -> bool {
    name.starts_with("._")
        || has(JUNK, name)
        || name.ends_with(":Zone.Identifier")
        || name.ends_with('~')
}

/// Whether a folder of this name holds other people's code.
pub fn is_dependency(name: &str) -> bool {
    has(DEPENDENCIES, name)
}

/// Whether a file or folder is hidden. A student's name in a download may start with a dot too.
pub fn is_hidden(name: &str) -> bool {
    name.starts_with('.') && !lms::is_download(name)
}

/// The place among a path's parts of the first that is hidden, or a folder that no program is in.
pub fn leftover_in(path: &str) -> Option<usize> {
    let folders = path.matches('/').count();
    path.split('/').enumerate().position(|(at, name)| {
        is_hidden(name) || (at < folders && (is_dependency(name) || has(BUILDS, name)))
    })
}

/// Whether a file is a compiler's work or a document, which a program gets only if it names it.
pub fn is_product(path: &str) -> bool {
    has(PRODUCTS, &extension(path.as_ref()))
}

/// Whether a file is compiled code that a program could be linked with.
pub fn is_library(path: &str) -> bool {
    has(LIBRARIES, &extension(path.as_ref()))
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

/// Whether a stem has a word that suggests that it is the solution.
pub fn suggests_solution(stem: &str) -> bool {
    let words = words_of(stem).into_iter();
    let mut words = words.map(|word| word.trim_end_matches(char::is_numeric).to_owned());
    words.any(|word| has(GENERAL, &word) || has(NEWER, &word))
}

/// Whether folders of these names may hold a later version of what lies above them.
pub fn may_be_newer(folders: &str) -> bool {
    folders.contains(char::is_numeric)
        || folders.split('/').any(is_source_folder)
        || suggests_solution(folders)
}

/// Whether a project could keep its code in a folder of this name.
pub fn is_source_folder(name: &str) -> bool {
    SOURCE_FOLDERS.contains(&name)
}

/// Whether a file is code in a language that is not built in.
pub fn is_other_code(path: &str) -> bool {
    has(OTHER_CODE, &extension(path.as_ref()))
}

/// Whether a file is an archive, even one that cannot be listed.
pub fn is_any_archive(path: &str) -> bool {
    crate::archive::is_archive(path) || OTHER_ARCHIVES.contains(&&*extension(path.as_ref()))
}

/// Whether a file is one of those that lie in a project beside its code.
pub fn is_clutter(path: &str) -> bool {
    let name = file_name(path).to_lowercase();
    has(CLUTTER_NAMES, &name) || is_product(path) || has(CLUTTER, &extension(Path::new(&name)))
}

/// Whether a file has the extension of a case's input or output.
pub fn is_sample(path: &str) -> bool {
    has("ans expected in out", &extension(path.as_ref()))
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
