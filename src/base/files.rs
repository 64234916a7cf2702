//! Reading files that cannot be trusted to be small or regular, and writing without losing any.

use crate::base::digest::Digest;
use crate::base::limits::Mib;
use crate::base::text::{printable_line, visible};
use std::borrow::Cow;
use std::fs::{File, OpenOptions};
use std::io::{self, BufWriter, Read, Write};
#[cfg(unix)]
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The largest case file.
pub const MAX_CASE: Mib = Mib(64);
/// The list of the files that a run wrote. A folder that has one holds tilejudge's reports.
pub const WRITTEN: &str = ".written.json";

/// An I/O error, with the file that it concerns.
#[derive(Debug, thiserror::Error)]
#[error("cannot {action} {}: {cause}", shown(path))]
pub struct FileError {
    action: &'static str,
    path: PathBuf,
    pub cause: io::Error,
}

/// For `map_err`: "cannot `action` `path`".
pub fn failed(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> FileError {
    move |cause| FileError {
        action,
        path: path.to_owned(),
        cause,
    }
}

/// A path for a message.
pub fn shown(path: &Path) -> String {
    let typed = super::unpacked::as_typed(path);
    printable_line(&as_text(typed.as_deref().unwrap_or(path))).into_owned()
}

/// A path as text. Bytes that are not UTF-8 are escaped, so that distinct names stay distinct.
pub fn as_text(path: &Path) -> Cow<'_, str> {
    let escaped = || visible(path.as_os_str().as_encoded_bytes()).into();
    path.to_str().map_or_else(escaped, Cow::Borrowed)
}

/// A folder's path without symlinks. An empty path is the current folder.
pub fn real_folder(folder: &Path) -> Option<PathBuf> {
    folder.join(".").canonicalize().ok()
}

/// Whether `path` is `folder` or lies below it. A symlink lies both where it is and where it leads.
pub fn lies_in(path: &Path, folder: &Path) -> bool {
    let real = |path: &Path| Path::new(".").join(path).canonicalize().ok();
    let link = path.parent().filter(|_| path.is_symlink());
    let mut places = [Some(path), link].into_iter().flatten().filter_map(real);
    real(folder).is_some_and(|folder| places.any(|place| place.starts_with(&folder)))
}

/// A file's extension, in lower case.
pub fn extension(path: &Path) -> String {
    let extension = path.extension().unwrap_or_default();
    extension.to_string_lossy().to_lowercase()
}

/// A file that is held in memory.
#[derive(Clone, Debug)]
pub struct NamedFile {
    /// A relative path with `/`, which never leads upwards.
    pub name: String,
    /// Shared, as each program of a hand-in gets all of its files.
    pub bytes: Arc<[u8]>,
    pub is_executable: bool,
}

impl NamedFile {
    /// A file that is not executable.
    pub fn new(name: &str, bytes: impl AsRef<[u8]>) -> Self {
        Self {
            name: name.to_owned(),
            bytes: bytes.as_ref().into(),
            is_executable: false,
        }
    }

    /// Its name and its bytes.
    pub fn as_pair(&self) -> (&str, &[u8]) {
        (&self.name, &self.bytes)
    }

    /// A hash of the names and contents of some files.
    pub fn digest(files: &[Self]) -> Digest {
        let parts = files.iter().map(|file| [file.name.as_bytes(), &file.bytes]);
        Digest::of(parts.flatten())
    }
}

/// Whether a file's owner may run it.
pub fn is_executable(metadata: &std::fs::Metadata) -> bool {
    #[cfg(unix)]
    return metadata.mode() & 0o100 != 0;
    #[cfg(not(unix))]
    return false;
}

fn too_large(limit: Mib) -> io::Error {
    io::Error::other(format!("it is over the limit of {limit}"))
}

/// Opens a regular file. A FIFO or a device is refused, without waiting for it.
pub fn open(path: &Path) -> io::Result<File> {
    Ok(open_with_size(path)?.0)
}

fn open_with_size(path: &Path) -> io::Result<(File, u64)> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    options.custom_flags(libc::O_NONBLOCK | libc::O_NOCTTY);
    let file = options.read(true).open(path)?;
    let metadata = file.metadata()?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    Ok((file, metadata.len()))
}

/// Reads a regular file. One over `limit` is refused unread.
pub fn read(path: &Path, limit: Mib) -> Result<Vec<u8>, FileError> {
    let attempt = || {
        let (mut file, size) = open_with_size(path)?;
        if size > limit.bytes() {
            return Err(too_large(limit));
        }
        check_memory_for(size)?;
        // Trusting the size saves the read that would find the end: a fifth of the system calls.
        let mut bytes = vec![0; size as usize];
        file.read_exact(&mut bytes)?;
        Ok(bytes)
    };
    attempt().map_err(failed("read", path))
}

/// Fails if a large file, and what is parsed from it, would not fit in memory. Running out would
/// end the process.
fn check_memory_for(file_bytes: u64) -> io::Result<()> {
    const LARGE: Mib = Mib(8);
    const GROWTH_IN_PARSING: u64 = 4;
    let needed =
        usize::try_from(file_bytes.saturating_mul(GROWTH_IN_PARSING)).unwrap_or(usize::MAX);
    let mut trial = Vec::<u8>::new();
    if file_bytes > LARGE.bytes() && trial.try_reserve_exact(needed).is_err() {
        let reason = "it is too large for the memory that there is; see `ulimit -v`";
        return Err(io::Error::other(reason));
    }
    // Or the compiler would take out an allocation that is never used.
    std::hint::black_box(trial);
    Ok(())
}

/// Copies a regular file. `to` appears whole or not at all.
pub fn copy(from: &Path, to: &Path) -> Result<(), FileError> {
    Staged::copy(from, to)?.replace()
}

/// Reads to the end, and fails if there is more than `limit`.
pub fn read_stream(stream: impl Read, limit: Mib) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(limit.bytes() + 1).read_to_end(&mut bytes)?;
    let fits = bytes.len() as u64 <= limit.bytes();
    fits.then_some(bytes).ok_or_else(|| too_large(limit))
}

/// Creates a folder and its parents, unless they exist.
pub fn create_dir(path: &Path) -> Result<(), FileError> {
    std::fs::create_dir_all(path).map_err(failed("create the folder", path))
}

/// Whether a folder can take a large program. Only writing tells, as a quota does not show in the
/// free space.
pub fn has_room(folder: &Path) -> bool {
    const PROBE: Mib = Mib(16);
    let write = |mut file| io::copy(&mut io::repeat(1).take(PROBE.bytes()), &mut file);
    tempfile::tempfile_in(folder).and_then(write).is_ok()
}

/// Opens a file that only serves to be locked.
pub fn open_lock(path: &Path) -> Result<File, FileError> {
    let opened = OpenOptions::new().create(true).append(true).open(path);
    opened.map_err(failed("write", path))
}

/// A file that is written in full under a hidden name, and takes its place only on request.
pub struct Staged {
    temporary: tempfile::TempPath,
    path: PathBuf,
}

impl Staged {
    /// Writes what `fill` gives to a temporary file beside `path`.
    pub fn write(
        path: &Path,
        fill: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
    ) -> Result<Self, FileError> {
        let folder = path.parent().filter(|above| *above != Path::new(""));
        let folder = folder.unwrap_or(Path::new("."));
        let attempt = || {
            std::fs::create_dir_all(folder)?;
            // Plain creation gives the user's usual permissions, where tempfile's own are private.
            let file = tempfile::Builder::new()
                .prefix(".tilejudge-")
                .make_in(folder, |name| File::create_new(name))?;
            let mut writer = BufWriter::with_capacity(1 << 16, file.as_file());
            fill(&mut writer)?;
            writer.flush()?;
            drop(writer);
            Ok(file.into_temp_path())
        };
        Ok(Self {
            temporary: attempt().map_err(failed("write", path))?,
            path: path.to_owned(),
        })
    }

    /// Writes `text` to a temporary file beside `path`.
    pub fn text(path: &Path, text: &str) -> Result<Self, FileError> {
        Self::write(path, |file| file.write_all(text.as_bytes()))
    }

    /// Copies the regular file `from` to a temporary file beside `path`.
    pub fn copy(from: &Path, path: &Path) -> Result<Self, FileError> {
        let mut source = open(from).map_err(failed("read", from))?;
        Self::write(path, |file| io::copy(&mut source, file).map(drop))
    }

    /// The name that it will have.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Opens it for reading.
    pub fn open(&self) -> io::Result<File> {
        File::open(&self.temporary)
    }

    /// Whether a file of that name exists, and has other contents.
    pub fn would_change_a_file(&self) -> bool {
        self.path.is_file() && std::fs::read(&self.path).ok() != std::fs::read(&self.temporary).ok()
    }

    /// Takes the place and the mode of any file of that name. A symlink is replaced, and not
    /// written through.
    pub fn replace(self) -> Result<(), FileError> {
        if let Ok(old) = self.path.symlink_metadata()
            && old.is_file()
        {
            // Some file systems have no modes.
            let _ = std::fs::set_permissions(&self.temporary, old.permissions());
        }
        let moved = self.temporary.persist(&self.path);
        moved.map_err(|error| failed("write", &self.path)(error.error))
    }

    /// Fails if the file exists.
    pub fn create(self) -> Result<(), FileError> {
        let moved = self.temporary.persist_noclobber(&self.path);
        moved.map_err(|error| failed("create", &self.path)(error.error))
    }
}

/// `stem`, `stem-2`, `stem-3` and so on.
pub fn numbered(stem: &str) -> impl Iterator<Item = String> {
    std::iter::once(stem.to_owned()).chain((2_u64..).map(move |number| format!("{stem}-{number}")))
}
