//! Puts one run's files into the scratch folder, and takes them out again.

use super::wire::Order;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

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

/// Removes what `deliver` made, as far as it can. Neither call follows a symlink.
pub fn clear(order: &Order, folder: &Path) {
    let names = order.files.iter().map(|(name, _)| name);
    for name in names.chain(&order.outbox) {
        let top = folder.join(name.split('/').next().unwrap_or(name));
        let _ = fs::remove_file(&top).or_else(|_| fs::remove_dir_all(&top));
    }
}
