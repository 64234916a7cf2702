//! What the name of a file says of whose it is, and of whether it is a program. Each path here has `/`, and starts inside a hand-in.

pub use crate::program::build::project::names::*;

use super::lms;
use crate::base::files::extension;
use crate::base::text::{name_key, words_of};
use std::path::Path;

/// What a system or a version control leaves in any folder.
const JUNK: &str = "__MACOSX __pycache__ .DS_Store .git .hg .svn Thumbs.db desktop.ini";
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

/// Whether a file or folder of this name is passed over without a word.
pub fn is_junk(name: &str) -> bool {
    name.starts_with("._")
        || has(JUNK, name)
        || name.ends_with(":Zone.Identifier")
        || name.ends_with('~')
}

/// Whether a file or folder is hidden. A student's name in a download may start with a dot too.
pub fn is_hidden(name: &str) -> bool {
    name.starts_with('.') && !lms::is_download(name)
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
    crate::base::archive::is_archive(path) || OTHER_ARCHIVES.contains(&&*extension(path.as_ref()))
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
