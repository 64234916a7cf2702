//! What the name of a file says of whether it is a program. Each path here has `/`.

pub use crate::program::project::names::*;

use crate::base::archive::is_archive;
use crate::base::files::extension;
use crate::course::lms;
use std::collections::BTreeSet;

/// What a system or a version control leaves in any folder.
const JUNK: &str = "__MACOSX __pycache__ .DS_Store .git .hg .svn Thumbs.db desktop.ini";
/// Extensions of common languages that are not built in, and of archives that cannot be listed.
const OTHER_CODE: &str = "clj d dart fs groovy hs ipynb jl m ml pas r scala swift vb";
const OTHER_ARCHIVES: &str = "7z rar";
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
    name.starts_with('.') && lms::downloads([name], &BTreeSet::new()).is_empty()
}

/// Whether a file is code in a language that is not built in.
pub fn is_other_code(path: &str) -> bool {
    has(OTHER_CODE, &extension(path.as_ref()))
}

/// Whether a file is an archive, even one that cannot be listed.
pub fn is_any_archive(path: &str) -> bool {
    is_archive(path) || has(OTHER_ARCHIVES, &extension(path.as_ref()))
}

/// Whether a file is one of those that lie in a project beside its code.
pub fn is_clutter(path: &str) -> bool {
    let name = file_name(path).to_lowercase();
    has(CLUTTER_NAMES, &name) || is_product(path) || has(CLUTTER, &extension(name.as_ref()))
}

/// Whether a file has the extension of a case's input or output.
pub fn is_sample(path: &str) -> bool {
    has("ans expected in out", &extension(path.as_ref()))
}

pub fn is_txt(path: &str) -> bool {
    extension(path.as_ref()) == "txt"
}
