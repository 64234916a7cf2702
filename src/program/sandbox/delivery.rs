//! Puts one run's files into the scratch folder, and takes them out again.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

/// Writes `files` to `folder`, and makes the outbox there. Their bytes pass in small pieces, as a
/// launcher's own memory would count towards the program's.
pub fn deliver(
    files: impl Iterator<Item = (impl AsRef<Path>, impl Read)>,
    outbox: Option<&str>,
    folder: &Path,
) -> io::Result<()> {
    for (name, mut bytes) in files {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        io::copy(&mut bytes, &mut File::create(path)?)?;
    }
    match outbox {
        Some(outbox) => fs::create_dir(folder.join(outbox)),
        None => Ok(()),
    }
}

/// Removes what `deliver` made under `names`, as far as it can. Neither call follows a symlink.
pub fn clear<'a>(names: impl Iterator<Item = &'a String>, folder: &Path) {
    for name in names {
        let top = folder.join(name.split('/').next().unwrap_or(name));
        let _ = fs::remove_file(&top).or_else(|_| fs::remove_dir_all(&top));
    }
}
