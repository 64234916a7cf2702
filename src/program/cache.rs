//! Builds that are kept, for any number of graders at a time and without a lock.
//!
//! Each build gets a folder of its own, `KEY.RANDOM`, that no other grader writes to. It is
//! published by renaming a manifest to `KEY.json`, and served only while its files match that
//! manifest.

use crate::base::digest::Digest;
use crate::base::files::{self, FileError, Staged, failed, is_executable};
use crate::base::limits::Mib;
use crate::program::sandbox::{Protections, closed_folder};
use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, SystemTime};
use tempfile::TempDir;

/// Part of the path, so that pruning never reaches the user's own files.
const LAYOUT: &str = "v1";
/// The same for builds that other users run, whose modes differ.
const SHARED_LAYOUT: &str = "v1-users";
/// Where those go if other users cannot reach the usual folder.
const SHARED_FOLDER: &str = "/var/cache/tilejudge";
const DEFAULT_SIZE: Mib = Mib(2048);
/// A build that was used this recently may still be running under another grader, so it is not
/// pruned.
const GRACE: Duration = Duration::from_secs(60 * 60);
const MAX_MANIFEST: Mib = Mib(16);
const MAX_FILE: Mib = Mib(1024);

/// The cache's folder. If anything was added, it is pruned when this is dropped.
pub struct Cache {
    root: PathBuf,
    size: Mib,
    has_grown: AtomicBool,
}

/// A folder that a build is being made in. It is removed unless it is published.
pub struct Draft {
    key: Digest,
    folder: TempDir,
}

/// A finished build.
pub struct Build {
    pub folder: PathBuf,
    files: Vec<Listed>,
    /// Holds a build that is too large to keep, until it is dropped.
    _unpublished: Option<TempDir>,
}

#[derive(Serialize, Deserialize)]
struct Manifest {
    folder: String,
    files: Vec<Listed>,
    contents: Digest,
}

#[derive(Clone, Serialize, Deserialize)]
struct Listed {
    /// Below the build's folder.
    path: PathBuf,
    bytes: u64,
    is_executable: bool,
}

impl Cache {
    /// Opens the folder that the environment names, and makes it if need be.
    pub fn open(protections: Option<Protections>) -> Result<Self, FileError> {
        let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty());
        let below = |name, below: &str| variable(name).map(|folder| Path::new(&folder).join(below));
        let mut folder = below("TILEJUDGE_CACHE", "")
            .or_else(|| below("XDG_CACHE_HOME", "tilejudge"))
            .or_else(|| below("HOME", ".cache/tilejudge"))
            .unwrap_or_else(|| ".tilejudge-cache".into());
        let is_shared = protections.is_some_and(Protections::has_own_users);
        if is_shared && closed_folder(&folder).is_some() {
            folder = SHARED_FOLDER.into();
        }
        let root = folder.join(if is_shared { SHARED_LAYOUT } else { LAYOUT });
        let attempt = || {
            let size =
                match variable("TILEJUDGE_CACHE_MIB").map(|text| text.to_string_lossy().parse()) {
                    Some(Ok(number)) => Mib(number),
                    Some(Err(_)) => {
                        return Err(io::Error::other(
                            "TILEJUDGE_CACHE_MIB must be a whole number",
                        ));
                    }
                    None => DEFAULT_SIZE,
                };
            let is_new = |folder: &&Path| is_shared && *folder != Path::new("") && !folder.exists();
            let new: Vec<_> = folder.ancestors().take_while(is_new).collect();
            fs::create_dir_all(&root)?;
            new.iter().try_for_each(|new| set_mode(new, 0o711))?;
            // It holds contestants' sources, so it is never listed.
            set_mode(&root, if is_shared { 0o711 } else { 0o700 })?;
            Ok(Self {
                root: root.canonicalize()?,
                size,
                has_grown: AtomicBool::new(false),
            })
        };
        attempt().map_err(failed(
            "use the build cache (TILEJUDGE_CACHE moves it) in",
            &root,
        ))
    }

    /// The cache's folder.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The size that it prunes itself to.
    pub fn size(&self) -> Mib {
        self.size
    }

    fn manifest_path(&self, key: &str) -> PathBuf {
        self.root.join(format!("{key}.json"))
    }

    fn manifest(&self, key: &str) -> Option<Manifest> {
        serde_json::from_slice(&files::read(&self.manifest_path(key), MAX_MANIFEST).ok()?).ok()
    }

    /// The published build for `key`, if every byte of it is as it was.
    pub(super) fn find(&self, key: Digest) -> Option<Build> {
        let manifest = self.manifest(&key.to_string())?;
        let build = Build {
            folder: self.root.join(manifest.folder),
            files: manifest.files,
            _unpublished: None,
        };
        if !build.is_whole() || contents(&build.folder, &build.files).ok()? != manifest.contents {
            return None;
        }
        // A folder's date is that of its last use.
        let _ = File::open(&build.folder).and_then(|folder| folder.set_modified(SystemTime::now()));
        Some(build)
    }

    /// Notes that a build for `key` was wanted in vain, and tells how often that has happened.
    pub(super) fn count_miss(&self, key: Digest) -> u64 {
        // The count is the file's length, as appending needs no lock.
        let count = || {
            let mut options = File::options();
            let mut file = options.append(true).create(true).open(self.misses(key))?;
            file.write_all(b".")?;
            file.metadata()
        };
        count().map_or(0, |file| file.len())
    }

    /// Starts that count again.
    pub(super) fn forget_misses(&self, key: Digest) {
        let _ = fs::remove_file(self.misses(key));
    }

    fn misses(&self, key: Digest) -> PathBuf {
        self.root.join(format!("{key}.misses"))
    }

    /// Makes an empty folder to build in, which `publish` then stores under `key`.
    pub(super) fn draft(&self, key: Digest) -> Result<Draft, FileError> {
        let attempt = || {
            let folder = tempfile::Builder::new()
                .prefix(&format!("{key}."))
                .tempdir_in(&self.root)?;
            set_mode(folder.path(), 0o755)?;
            Ok(Draft { key, folder })
        };
        attempt().map_err(failed(
            "add to the build cache (TILEJUDGE_CACHE moves it) in",
            &self.root,
        ))
    }

    /// Keeps a draft for later runs, unless it is larger than `most`.
    pub(super) fn publish(&self, draft: Draft, most: Mib) -> Result<Build, FileError> {
        let folder = draft.path().to_owned();
        let files = list(&folder).map_err(failed("read", &folder))?;
        if total_bytes(&files) > most.bytes() {
            return Ok(Build {
                folder,
                files,
                _unpublished: Some(draft.folder),
            });
        }
        let manifest = Manifest {
            folder: folder
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned(),
            contents: contents(&folder, &files)?,
            files,
        };
        let path = self.manifest_path(&draft.key.to_string());
        Staged::write(&path, |file| Ok(serde_json::to_writer(file, &manifest)?))?.replace()?;
        self.has_grown.store(true, Ordering::Relaxed);
        Ok(Build {
            folder: draft.folder.keep(),
            files: manifest.files,
            _unpublished: None,
        })
    }

    /// Removes the builds that were used longest ago, until the rest fit.
    fn prune(&self) -> io::Result<()> {
        let mut builds = Vec::new();
        for entry in fs::read_dir(&self.root)?.flatten() {
            if let Ok(metadata) = entry.metadata()
                && metadata.is_dir()
            {
                let bytes = total_bytes(&list(&entry.path()).unwrap_or_default());
                builds.push((
                    metadata.modified()?,
                    bytes,
                    entry.file_name().to_string_lossy().into_owned(),
                ));
            }
        }
        builds.sort_unstable();
        let mut total: u64 = builds.iter().map(|(_, bytes, _)| bytes).sum();
        for (last_used, bytes, name) in builds {
            if total <= self.size.bytes() || last_used.elapsed().unwrap_or_default() < GRACE {
                break;
            }
            let key = name.split('.').next().unwrap_or_default();
            if self
                .manifest(key)
                .is_some_and(|manifest| manifest.folder == name)
            {
                let _ = fs::remove_file(self.manifest_path(key));
            }
            let _ = fs::remove_dir_all(self.root.join(name));
            total -= bytes;
        }
        Ok(())
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        if *self.has_grown.get_mut() {
            // The next grader that builds something tries again.
            let _ = self.prune();
        }
    }
}

impl Draft {
    /// The folder that the compiler works in.
    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Writes a file that a program can read whichever user it runs as, and whatever the umask is.
    pub fn put(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<(), FileError> {
        let path = self.path().join(name);
        let attempt = || {
            fs::create_dir_all(path.parent().unwrap_or(self.path()))?;
            // The compiler writes beside the sources. The cache's own mode keeps other users out.
            for folder in path.ancestors().skip(1) {
                if folder == self.path() {
                    break;
                }
                set_mode(folder, 0o777)?;
            }
            fs::write(&path, contents)?;
            set_mode(&path, 0o644)
        };
        attempt().map_err(failed("write", &path))
    }

    /// Marks a file of the build as a program, as a contained compiler may be unable to.
    pub fn make_executable(&self, path: &Path) -> Result<(), FileError> {
        if path.starts_with(self.path())
            && path
                .symlink_metadata()
                .is_ok_and(|metadata| metadata.is_file())
        {
            set_mode(path, 0o755).map_err(failed("write", path))?;
        }
        Ok(())
    }

    /// The size of all of its files.
    pub fn bytes(&self) -> Result<u64, FileError> {
        Ok(total_bytes(
            &list(self.path()).map_err(failed("read", self.path()))?,
        ))
    }
}

impl Build {
    /// Whether every file is still there, with its size and mode. It reads none of them.
    pub fn is_whole(&self) -> bool {
        self.files.iter().all(|file| {
            let found = self.folder.join(&file.path).symlink_metadata();
            found.is_ok_and(|found| {
                found.len() == file.bytes && is_executable(&found) == file.is_executable
            })
        })
    }
}

/// The regular files at any depth.
fn list(folder: &Path) -> io::Result<Vec<Listed>> {
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(folder) {
        let entry = entry.map_err(io::Error::other)?;
        if entry.file_type().is_file() {
            let metadata = entry.path().symlink_metadata()?;
            files.push(Listed {
                path: entry
                    .path()
                    .strip_prefix(folder)
                    .unwrap_or(entry.path())
                    .to_owned(),
                bytes: metadata.len(),
                is_executable: is_executable(&metadata),
            });
        }
    }
    Ok(files)
}

fn total_bytes(files: &[Listed]) -> u64 {
    files.iter().map(|file| file.bytes).sum()
}

fn contents(folder: &Path, files: &[Listed]) -> Result<Digest, FileError> {
    let digest = |file: &Listed| {
        Ok(Digest::of([files::read(
            &folder.join(&file.path),
            MAX_FILE,
        )?]))
    };
    Ok(Digest::of(
        files.iter().map(digest).collect::<Result<Vec<_>, _>>()?,
    ))
}

#[cfg(unix)]
fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(mode))
}

#[cfg(not(unix))]
fn set_mode(_: &Path, _: u32) -> io::Result<()> {
    Ok(())
}
