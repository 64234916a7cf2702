//! Reads the folders of a puzzle, which may have been downloaded.

use super::BadPuzzle;
use crate::base::files::{self, MAX_CASE, NamedFile, failed, is_executable};
use std::path::{Path, PathBuf};

/// How deeply folders may lie in each other. It also ends a symlink loop.
pub const MAX_DEPTH: usize = 16;
const MAX_FILES: usize = 2000;

/// A file or a folder in a folder.
pub struct Listed {
    pub name: String,
    pub path: PathBuf,
    pub is_folder: bool,
}

/// The folder that no symlink may lead out of, as a real path.
#[derive(Clone, Copy)]
pub struct Bounds<'a>(pub &'a Path);

impl Bounds<'_> {
    /// Fails if `path` is, or lies behind, a symlink that leads out.
    pub fn check(self, path: &Path) -> Result<(), BadPuzzle> {
        match path.canonicalize() {
            Ok(real) if !real.starts_with(self.0) => Err(BadPuzzle::of(
                path,
                "this symlink leads out of the puzzle's folder; put a copy in its place",
            )),
            _ => Ok(()),
        }
    }

    /// What a folder holds, by name, less what starts with `.` or `-`. It need not exist.
    pub fn list(self, folder: &Path) -> Result<Vec<Listed>, BadPuzzle> {
        if !folder.is_dir() {
            return Ok(Vec::new());
        }
        self.check(folder)?;
        let mut listed = Vec::new();
        for entry in std::fs::read_dir(folder).map_err(failed("read", folder))? {
            let entry = entry.map_err(failed("read", folder))?;
            let name = files::as_text(entry.file_name().as_ref()).into_owned();
            if name.starts_with(['.', '-']) || name == "__pycache__" {
                continue;
            }
            let path = entry.path();
            if path.is_symlink() {
                self.check(&path)?;
            }
            listed.push(Listed {
                name,
                is_folder: path.is_dir(),
                path,
            });
        }
        listed.sort_by(|left, right| left.name.cmp(&right.name));
        Ok(listed)
    }

    /// Every file in a folder, at any depth.
    pub fn read_all(self, folder: &Path) -> Result<Vec<NamedFile>, BadPuzzle> {
        let mut files = Vec::new();
        let mut bytes_in_all = 0;
        let mut waiting = vec![(folder.to_owned(), String::new())];
        while let Some((current, prefix)) = waiting.pop() {
            for Listed {
                name,
                path,
                is_folder,
            } in self.list(&current)?
            {
                if is_folder {
                    waiting.push((path, format!("{prefix}{name}/")));
                } else {
                    let bytes = files::read(&path, MAX_CASE)?;
                    bytes_in_all += bytes.len() as u64;
                    files.push(NamedFile {
                        name: format!("{prefix}{name}"),
                        bytes: bytes.into(),
                        is_executable: path.metadata().is_ok_and(|found| is_executable(&found)),
                    });
                }
                if files.len() + waiting.len() > MAX_FILES
                    || bytes_in_all > MAX_CASE.bytes()
                    || prefix.matches('/').count() > MAX_DEPTH
                {
                    let limits = format!("{MAX_FILES} files, {MAX_CASE} or {MAX_DEPTH} levels");
                    return Err(BadPuzzle::of(
                        folder,
                        format!("it has over {limits}; remove some"),
                    ));
                }
            }
        }
        files.sort_by(|left, right| left.name.cmp(&right.name));
        Ok(files)
    }
}
