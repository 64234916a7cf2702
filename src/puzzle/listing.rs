//! Reads the folders of a puzzle, which may have been downloaded.

use crate::base::files::{self, FileError, MAX_CASE, NamedFile, failed, is_executable, shown};
use std::path::{Path, PathBuf};

/// How deeply folders may lie in each other. It also ends a symlink loop.
pub const MAX_DEPTH: usize = 16;
const MAX_FILES: usize = 2000;

#[derive(Debug, thiserror::Error)]
pub enum ListingError {
    #[error(transparent)]
    Unreadable(#[from] FileError),
    #[error(
        "{}: this symlink leads out of the puzzle's folder; put a copy in its place", shown(.0)
    )]
    LeadsOut(PathBuf),
    #[error(
        "{}: it has over {MAX_FILES} files, {MAX_CASE} or {MAX_DEPTH} levels; remove some",
        shown(.0)
    )]
    TooLarge(PathBuf),
}

/// The folder that no symlink may lead out of, as a real path.
#[derive(Clone, Copy)]
pub struct Bounds<'a>(pub &'a Path);

impl Bounds<'_> {
    /// Fails if `path` is, or lies behind, a symlink that leads out.
    pub fn check(self, path: &Path) -> Result<(), ListingError> {
        match path.canonicalize() {
            Ok(real) if !real.starts_with(self.0) => Err(ListingError::LeadsOut(path.to_owned())),
            _ => Ok(()),
        }
    }

    /// The names and paths in a folder, if it exists, in order, less what starts with `.` or `-`.
    pub fn list(self, folder: &Path) -> Result<Vec<(String, PathBuf)>, ListingError> {
        let mut listed = Vec::new();
        if !folder.is_dir() {
            return Ok(listed);
        }
        self.check(folder)?;
        for entry in std::fs::read_dir(folder).map_err(failed("read", folder))? {
            let entry = entry.map_err(failed("read", folder))?;
            let name = files::as_text(entry.file_name().as_ref()).into_owned();
            if !name.starts_with(['.', '-']) && name != "__pycache__" {
                listed.push((name, entry.path()));
            }
        }
        listed.sort();
        for (_, link) in listed.iter().filter(|(_, path)| path.is_symlink()) {
            self.check(link)?;
        }
        Ok(listed)
    }

    /// Every file in a folder, at any depth.
    pub fn read_all(self, folder: &Path) -> Result<Vec<NamedFile>, ListingError> {
        let (mut files, mut bytes) = (Vec::new(), 0);
        let mut waiting = self.list(folder)?;
        while let Some((name, path)) = waiting.pop() {
            if path.is_dir() {
                let inside = self.list(&path)?.into_iter();
                waiting.extend(inside.map(|(own, path)| (format!("{name}/{own}"), path)));
            } else {
                let mut file = NamedFile::new(&name, files::read(&path, MAX_CASE)?);
                file.is_executable = path.metadata().is_ok_and(|found| is_executable(&found));
                bytes += file.bytes.len() as u64;
                files.push(file);
            }
            let is_too_deep = name.matches('/').count() > MAX_DEPTH;
            if files.len() + waiting.len() > MAX_FILES || bytes > MAX_CASE.bytes() || is_too_deep {
                return Err(ListingError::TooLarge(folder.to_owned()));
            }
        }
        files.sort_by(|left, right| left.name.cmp(&right.name));
        Ok(files)
    }
}
