//! Builds that are kept, for any number of graders at a time and without a lock.
//!
//! Each build gets a folder of its own, `KEY.RANDOM`, that no other grader writes to. It is
//! published by renaming a manifest to `KEY.json`, and served only while its files match that
//! manifest.

use crate::base::digest::Digest;
use crate::base::files::{self, FileError, Staged, failed, is_executable};
use crate::base::limits::Mib;
use crate::program::sandbox::{Protections, closed_folder};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, SystemTime};
use tempfile::TempDir;

/// Where builds go if programs run as other users, who cannot reach the usual folder.
const SHARED_FOLDER: &str = "/var/cache/tilejudge";
const DEFAULT_SIZE: Mib = Mib(2048);
/// A build that was used this recently may still be running under another grader.
const GRACE: Duration = Duration::from_secs(60 * 60);
const MAX_MANIFEST: Mib = Mib(16);
const PIECE_BYTES: usize = 256 << 10;
const USE: &str = "use the build cache (TILEJUDGE_CACHE moves it) in";

/// The cache's folder. If anything was added, it is pruned when this is dropped.
pub struct Cache {
    pub root: PathBuf,
    /// What it prunes itself to.
    pub size: Mib,
    has_grown: AtomicBool,
}

/// A folder that a build is being made in. It is removed unless it is published.
pub struct Draft {
    key: Digest,
    folder: TempDir,
}

/// A finished build.
#[derive(Clone)]
pub struct Build {
    pub folder: PathBuf,
    files: Arc<[Listed]>,
    /// Holds a build that is too large to keep, until it is dropped.
    _unpublished: Option<Arc<TempDir>>,
}

#[derive(Serialize, Deserialize)]
struct Manifest {
    folder: PathBuf,
    files: Arc<[Listed]>,
    contents: Digest,
}

#[derive(Serialize, Deserialize)]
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
        // In a folder of its own, pruning never reaches the user's files.
        let root = folder.join(if is_shared { "v1-users" } else { "v1" });
        let attempt = || {
            let size = variable("TILEJUDGE_CACHE_MIB").map(|text| text.to_string_lossy().parse());
            let size = (size.transpose())
                .map_err(|_| io::Error::other("TILEJUDGE_CACHE_MIB must be a whole number"))?;
            let is_new = |folder: &&Path| is_shared && *folder != Path::new("") && !folder.exists();
            let new: Vec<_> = folder.ancestors().take_while(is_new).collect();
            fs::create_dir_all(&root)?;
            new.iter().try_for_each(|new| set_mode(new, 0o711))?;
            // It holds contestants' sources, so it is never listed.
            set_mode(&root, if is_shared { 0o711 } else { 0o700 })?;
            Ok(Self {
                root: root.canonicalize()?,
                size: size.map_or(DEFAULT_SIZE, Mib),
                has_grown: AtomicBool::new(false),
            })
        };
        attempt().map_err(failed(USE, &root))
    }

    /// The published build for `key`, if every byte of it is as it was.
    pub(super) fn find(&self, key: Digest) -> Option<Build> {
        let manifest = Manifest::read(&self.root.join(format!("{key}.json")))?;
        let build = Build::new(self.root.join(manifest.folder), manifest.files);
        if !build.is_whole() || build.contents().ok()? != manifest.contents {
            tracing::debug!("{:?} is damaged, and is not used", build.folder);
            return None;
        }
        // A folder's date is that of its last use.
        let _ = File::open(&build.folder).and_then(|folder| folder.set_modified(SystemTime::now()));
        tracing::debug!("found in the cache: {:?}", build.folder);
        Some(build)
    }

    /// Notes that a build for `key` was wanted in vain, and tells how often that has happened.
    pub(super) fn count_miss(&self, key: Digest) -> io::Result<u64> {
        // The count is the file's length, as appending needs no lock.
        let path = self.root.join(format!("{key}.misses"));
        let mut file = File::options().append(true).create(true).open(path)?;
        file.write_all(b".")?;
        Ok(file.metadata()?.len())
    }

    pub(super) fn forget_misses(&self, key: Digest) {
        let _ = fs::remove_file(self.root.join(format!("{key}.misses")));
    }

    /// Makes an empty folder to build in, which `publish` then stores under `key`.
    pub(super) fn draft(&self, key: Digest) -> Result<Draft, FileError> {
        let folder = TempDir::with_prefix_in(format!("{key}."), &self.root);
        let folder = folder.map_err(failed(USE, &self.root))?;
        set_mode(folder.path(), 0o755).map_err(failed(USE, &self.root))?;
        Ok(Draft { key, folder })
    }

    /// Keeps a draft for later runs, unless it is larger than `most`.
    pub(super) fn publish(&self, draft: Draft, most: Mib) -> Result<Build, FileError> {
        let mut build = Build::in_folder(draft.path())?;
        if build.bytes() > most.bytes() {
            build._unpublished = Some(Arc::new(draft.folder));
            return Ok(build);
        }
        let manifest = Manifest {
            folder: build.folder.file_name().unwrap_or_default().into(),
            files: build.files.clone(),
            contents: build.contents()?,
        };
        let path = self.root.join(format!("{}.json", draft.key));
        Staged::write(&path, |file| Ok(serde_json::to_writer(file, &manifest)?))?.replace()?;
        self.has_grown.store(true, Ordering::Relaxed);
        build.folder = draft.folder.keep();
        Ok(build)
    }
}

/// Removes the builds that were used longest ago, until the rest fit. Whatever cannot be removed is
/// left to the next grader that builds something.
impl Drop for Cache {
    fn drop(&mut self) {
        if !*self.has_grown.get_mut() {
            return;
        }
        let entries = fs::read_dir(&self.root).into_iter().flatten().flatten();
        let builds = entries.filter_map(|entry| {
            let metadata = entry.metadata().ok().filter(fs::Metadata::is_dir)?;
            let bytes = Build::in_folder(&entry.path()).map_or(0, |build| build.bytes());
            Some((metadata.modified().ok()?, bytes, entry.path()))
        });
        let builds = builds.sorted().collect_vec();
        let mut total: u64 = builds.iter().map(|(_, bytes, _)| bytes).sum();
        for (last_used, bytes, folder) in builds {
            if total <= self.size.bytes() || last_used.elapsed().unwrap_or_default() < GRACE {
                break;
            }
            let manifest = folder.with_extension("json");
            if Manifest::read(&manifest).is_some_and(|one| folder.ends_with(one.folder)) {
                let _ = fs::remove_file(manifest);
            }
            let _ = fs::remove_dir_all(folder);
            total -= bytes;
        }
    }
}

impl Manifest {
    fn read(path: &Path) -> Option<Self> {
        serde_json::from_slice(&files::read(path, MAX_MANIFEST).ok()?).ok()
    }
}

impl Draft {
    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Writes a file that a program can read whichever user it runs as, and whatever the umask is.
    pub fn put(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<(), FileError> {
        let path = self.path().join(name);
        let attempt = || {
            fs::create_dir_all(path.parent().unwrap_or(self.path()))?;
            // The compiler writes beside the sources. The cache's own mode keeps other users out.
            let mut folders = path
                .ancestors()
                .skip(1)
                .take_while(|one| *one != self.path());
            folders.try_for_each(|folder| set_mode(folder, 0o777))?;
            fs::write(&path, contents)?;
            set_mode(&path, 0o644)
        };
        attempt().map_err(failed("write", &path))
    }

    /// Marks a file of the build as a program, as a contained compiler may be unable to.
    pub fn make_executable(&self, name: &str) -> Result<(), FileError> {
        let path = self.path().join(name);
        if path.starts_with(self.path()) && path.symlink_metadata().is_ok_and(|one| one.is_file()) {
            set_mode(&path, 0o755).map_err(failed("write", &path))?;
        }
        Ok(())
    }

    /// The size of all of its files.
    pub fn bytes(&self) -> Result<u64, FileError> {
        Ok(Build::in_folder(self.path())?.bytes())
    }
}

impl Build {
    fn new(folder: PathBuf, files: Arc<[Listed]>) -> Self {
        Self {
            folder,
            files,
            _unpublished: None,
        }
    }

    /// The regular files that lie there, at any depth.
    fn in_folder(folder: &Path) -> Result<Self, FileError> {
        let mut files = Vec::new();
        for entry in walkdir::WalkDir::new(folder) {
            let entry = entry.map_err(io::Error::other);
            let path = entry.map_err(failed("read", folder))?.into_path();
            let metadata = path.symlink_metadata().map_err(failed("read", folder))?;
            files.extend(metadata.is_file().then(|| Listed {
                path: path.strip_prefix(folder).unwrap_or(&path).to_owned(),
                bytes: metadata.len(),
                is_executable: is_executable(&metadata),
            }));
        }
        Ok(Self::new(folder.to_owned(), files.into()))
    }

    /// Whether every file is still there, with its size and mode. It reads none of them.
    pub fn is_whole(&self) -> bool {
        self.files.iter().all(|file| {
            let found = self.folder.join(&file.path).symlink_metadata();
            found.is_ok_and(|one| {
                (one.len(), is_executable(&one)) == (file.bytes, file.is_executable)
            })
        })
    }

    fn bytes(&self) -> u64 {
        self.files.iter().map(|file| file.bytes).sum()
    }

    /// It is hashed in pieces, as reading a precompiled header whole costs more than hashing it.
    fn contents(&self) -> Result<Digest, FileError> {
        let (mut piece, mut digests) = (Vec::with_capacity(PIECE_BYTES), Vec::new());
        for listed in self.files.iter() {
            let path = self.folder.join(&listed.path);
            let file = files::open(&path).map_err(failed("read", &path))?;
            for _ in 0..listed.bytes.div_ceil(PIECE_BYTES as u64) {
                piece.clear();
                let read = (&file).take(PIECE_BYTES as u64).read_to_end(&mut piece);
                read.map_err(failed("read", &path))?;
                digests.push(Digest::of([&piece]));
            }
        }
        Ok(Digest::of(digests))
    }
}

fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    #[cfg(unix)]
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(mode))?;
    Ok(())
}
