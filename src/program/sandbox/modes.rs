//! What file modes must give where they alone keep a program from files: as root, with neither
//! namespaces nor Landlock.

use crate::base::files::shown;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

const OTHERS_PASS: u32 = 0o001;
const OTHERS_READ_OR_WRITE: u32 = 0o006;
const STICKY: u32 = 0o1000;

#[cfg(unix)]
fn mode(path: &Path) -> Option<u32> {
    Some(std::os::unix::fs::MetadataExt::mode(&path.metadata().ok()?))
}

#[cfg(not(unix))]
fn mode(_: &Path) -> Option<u32> {
    None
}

/// The outermost folder at or above `path` that other users cannot pass through.
pub fn closed_folder(path: &Path) -> Option<PathBuf> {
    let is_closed =
        |folder: &&Path| folder.is_dir() && mode(folder).is_some_and(|m| m & OTHERS_PASS == 0);
    let forms = [std::path::absolute(path), path.canonicalize()];
    (forms.iter().flatten())
        .find_map(|form| Some(form.ancestors().filter(is_closed).last()?.into()))
}

const CAUSE: &str = "this kernel cannot hide files, so programs run as other users";

/// A file or folder whose mode is wrong for that.
#[derive(Clone, Debug, thiserror::Error)]
pub enum ModeError {
    #[error("{CAUSE}, who cannot reach {}; install it outside {}, as in /opt", shown(.0), shown(.1))]
    ToolOutOfReach(PathBuf, PathBuf),
    #[error("{CAUSE}, who can read {}; use a folder that only root can open", shown(.0))]
    CannotBeClosed(PathBuf),
    /// The paths, as a shell takes them.
    #[error(
        "{CAUSE}, who could read the expected outputs, the submissions or the reports; \
         run `chmod o-rwx {0}`, and grade again"
    )]
    Open(String),
}

/// Fails unless other users can reach all of `readable` and none of
/// `private`. The builds in `cache` are opened to each program as it starts.
pub fn check_modes(
    private: &[PathBuf],
    readable: &[PathBuf],
    cache: &Path,
) -> Result<(), ModeError> {
    let tools = readable
        .iter()
        .filter(|path| path.exists() && !path.starts_with(cache));
    for tool in tools {
        if let Some(folder) = closed_folder(tool) {
            return Err(ModeError::ToolOutOfReach(tool.clone(), folder));
        }
    }
    let can_be_closed = |path: &Path| {
        let mut needed = readable.iter().map(PathBuf::as_path).chain([cache]);
        mode(path).is_some_and(|mode| mode & STICKY == 0)
            && !needed.any(|one| one.starts_with(path))
    };
    // One command then closes the reports' folder too, which may not be there yet.
    let here = std::env::current_dir().ok();
    let here = here.as_deref().filter(|here| can_be_closed(here));
    let mut to_close = BTreeSet::new();
    for path in private.iter().filter(|path| is_open(path)) {
        if !can_be_closed(path) {
            return Err(ModeError::CannotBeClosed(path.clone()));
        }
        to_close.insert(here.filter(|here| path.starts_with(here)).unwrap_or(path));
    }
    let mut to_close = Vec::from_iter(to_close);
    to_close.dedup_by(|inner, outer| inner.starts_with(outer));
    let words: Vec<_> = to_close.into_iter().map(shown).collect();
    match shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default() {
        _ if words.is_empty() => Ok(()),
        paths => Err(ModeError::Open(paths)),
    }
}

fn is_open(path: &Path) -> bool {
    let allows_others = |mode| path.is_dir() || mode & OTHERS_READ_OR_WRITE != 0;
    mode(path).is_some_and(allows_others) && closed_folder(path).is_none()
}
