//! Puts one run's files into the scratch folder, and takes them and the program's replies out
//! again.

use super::wire::Order;
use crate::limits::Mib;
use crate::sandbox::{Breach, Execution};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

/// How much of each file in the outbox comes back.
const KEPT_BYTES: u64 = 16 * 1024;
const MAX_OUTBOX_FILES: usize = 64;

/// Writes the files of `order` to `folder`. Their bytes pass from `source` in small pieces, as the
/// launcher's own memory would count towards the program's.
pub fn deliver(order: &Order, mut source: impl Read, folder: &Path) -> io::Result<()> {
    for (name, size) in &order.files {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        io::copy(&mut source.by_ref().take(*size), &mut File::create(path)?)?;
    }
    match &order.outbox {
        Some(outbox) => fs::create_dir(folder.join(outbox)),
        None => Ok(()),
    }
}

/// Adds the outbox's files to `execution`. More than `limit` in them is a breach.
///
/// The program must have ended, so that what is not a symlink now cannot become one: the launcher
/// may be able to read more than the program.
pub fn collect(outbox: &Path, limit: Mib, execution: &mut Execution) {
    if !outbox.symlink_metadata().is_ok_and(|found| found.is_dir()) {
        return;
    }
    let mut total = 0;
    let entries = fs::read_dir(outbox).into_iter().flatten().flatten();
    for entry in entries.take(MAX_OUTBOX_FILES) {
        let mut start = Vec::new();
        if let Ok(metadata) = entry.metadata()
            && metadata.is_file()
            && let Ok(file) = File::open(entry.path())
            && file.take(KEPT_BYTES).read_to_end(&mut start).is_ok()
        {
            total += metadata.len();
            let name = entry.file_name().to_string_lossy().into_owned();
            execution.outbox.insert(name, start);
        }
    }
    if total > limit.bytes() {
        execution.breach = Some(Breach::Output);
    }
}

/// Removes what `deliver` made, as far as it can. Neither call follows a symlink.
pub fn clear(order: &Order, folder: &Path) {
    let names = order.files.iter().map(|(name, _)| name);
    for name in names.chain(&order.outbox) {
        let top = folder.join(name.split('/').next().unwrap_or(name));
        let _ = fs::remove_file(&top).or_else(|_| fs::remove_dir_all(&top));
    }
}
