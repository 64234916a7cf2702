//! Puts one run's files into the scratch folder, and takes out those that it leaves as its reply.

use super::{Breach, Execution};
use crate::base::limits::Mib;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

const MAX_OUTBOX_FILES: usize = 1000;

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
        Some(outbox) => fs::create_dir_all(folder.join(outbox)),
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

/// Adds the outbox's files to `execution`. More than `limit` in them is a breach, and so are too many.
///
/// The program must have ended, so that what is not a symlink now cannot become one: the launcher
/// may be able to read more than the program.
pub fn collect(outbox: &Path, limit: Mib, execution: &mut Execution) {
    if !outbox.symlink_metadata().is_ok_and(|found| found.is_dir()) {
        return;
    }
    let mut total = 0;
    let mut entries = fs::read_dir(outbox).into_iter().flatten().flatten();
    for entry in entries.by_ref().take(MAX_OUTBOX_FILES) {
        let mut bytes = Vec::new();
        if let Ok(metadata) = entry.metadata()
            && metadata.is_file()
            && let Ok(file) = File::open(entry.path())
            && file
                .take(limit.bytes().saturating_sub(total))
                .read_to_end(&mut bytes)
                .is_ok()
        {
            total += metadata.len();
            let name = entry.file_name().to_string_lossy().into_owned();
            execution.outbox.insert(name, bytes);
        }
    }
    if total > limit.bytes() || entries.next().is_some() {
        execution.breach = Some(Breach::Output);
    }
}
