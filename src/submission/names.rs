//! What the name of a file says of it. Each path here has `/`, and starts inside a hand-in.

use crate::files::extension;
use crate::text::{name_key, words_of};
use std::path::Path;

/// What a system leaves in any folder.
const JUNK: [&str; 4] = ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"];
/// Folders of other people's code.
const DEPENDENCIES: [&str; 4] = ["node_modules", "site-packages", "venv", "vendor"];
/// Folders that hold nothing but a build's work.
const BUILDS: [&str; 3] = ["CMakeFiles", "obj", "target"];
/// Folders that usually do, and sometimes hold the program.
const OUTPUTS: &str = "build debug dist out release";
const TESTS: &str = "bench benches benchmark benchmarks conftest examples spec specs test tester testing \
                     tests unittest unittests";
const SCRIPTS: &str = "build compile config configure gradlew gulpfile install make mvnw setup";
const OLD: &str = "backup backups bak broken deprecated draft old orig scratch temp tmp unused";
/// The names that any puzzle's program may have.
const GENERAL: &str = "answer app code index main program run sol solution solutions solve solver";
/// The words that a second version's name has.
const NEWER: &str = "final fixed latest new";
/// The folders that a project keeps its own code in.
const SOURCE_FOLDERS: [&str; 6] = ["app", "bin", "cmd", "lib", "source", "src"];
/// Extensions of common languages that are not built in, and of archives that cannot be listed.
const OTHER_CODE: &str = "clj d dart fs groovy hs ipynb jl m ml pas r scala swift vb";
const OTHER_ARCHIVES: [&str; 2] = ["7z", "rar"];
/// The extensions, or whole names, of what lies in a project beside its code.
const CLUTTER: &str = "a ans bat cbp cfg class cmake config csproj csv depend dll dockerfile exe \
                       filters gradle gradlew iml in ini jar jpg json kts layout license lock log \
                       makefile map md mk mod mvnw o out pbxproj pdb pdf plist png properties ps1 \
                       pyc readme sln so sum toml txt user vcxproj xcworkspacedata xml yaml yml";
const SAMPLES: &str = "ans case cases example examples expected in input inputs out output sample \
                       samples stdin test tests";

/// What a file of code is for, if it is not the solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aside {
    Test,
    Script,
    Output,
    OldCopy,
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
        if in_folder(TESTS) || folders.contains(".Tests") || is_named(TESTS) {
            Some(Self::Test)
        } else if is_script || (is_shell && words.first().is_some_and(|first| first == "run")) {
            Some(Self::Script)
        } else if in_folder(OUTPUTS) || folders.contains("cmake-build-") {
            Some(Self::Output)
        } else {
            (folder_ends_in(OLD) || is_named(OLD)).then_some(Self::OldCopy)
        }
    }

    /// Why such a file is left out.
    pub fn reason(self) -> &'static str {
        match self {
            Self::Test => "it is taken for a test",
            Self::Script => "it is taken for a build script, and those are not run",
            Self::Output => "it is taken for a build's output",
            Self::OldCopy => "it is taken for an old copy",
        }
    }
}

fn has(list: &str, word: &str) -> bool {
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
    name.starts_with('.')
        || JUNK.contains(&name)
        || name.ends_with(":Zone.Identifier")
        || name.ends_with('~')
}

/// Whether a folder of this name holds other people's code.
pub fn is_dependency(name: &str) -> bool {
    DEPENDENCIES.contains(&name)
}

/// Whether nothing in a folder of this name is ever read.
pub fn is_leftover(name: &str) -> bool {
    is_dependency(name) || BUILDS.contains(&name)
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
    has(CLUTTER, &name) || has(CLUTTER, &extension(Path::new(&name)))
}

/// Whether a file seems to hold an input or an output that its author tried.
pub fn is_sample(path: &str) -> bool {
    let words = words_of(path).into_iter();
    let mut words = words.map(|word| word.trim_end_matches(char::is_numeric).to_owned());
    words.any(|word| has(SAMPLES, &word))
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
        ];
        for (path, aside) in table {
            assert_eq!(Aside::of(path), aside, "{path}");
        }
    }
}
