//! Lists and reads zip files and tarballs. It writes nothing under a name that one has.

use crate::base::files::{self, extension, read_stream};
use crate::base::limits::Mib;
use crate::base::text::decode;
use lzma_rust2::XzReader;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use zip::ZipArchive;

const EXTENSIONS: [&str; 8] = ["zip", "tar", "gz", "tgz", "bz2", "tbz2", "xz", "txz"];
/// Far more than a zip's index takes for one entry.
const INDEX_BYTES_PER_ENTRY: u64 = 1024;
const MAX_XZ_WINDOW_KIB: u32 = 128 * 1024;

/// Where a file's bytes are.
#[derive(Clone)]
pub enum Content {
    OnDisk(PathBuf),
    Packed(Member),
    Empty,
}

/// How much an archive may hold.
#[derive(Clone, Copy, Default)]
pub struct Room {
    pub entries: usize,
    /// What a tarball may unpack to. A zip's members are unpacked only when they are read.
    pub bytes: u64,
}

/// Why an archive cannot be listed.
#[derive(Debug, thiserror::Error)]
pub enum ArchiveError {
    #[error("it has too many entries")]
    TooMany,
    #[error("it is too large")]
    TooLarge,
    #[error("it cannot be unpacked ({0})")]
    Unreadable(#[from] io::Error),
}

/// What an entry is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    File,
    Folder,
    /// A symlink, a hard link or a device.
    Link,
}

/// One entry of an archive.
#[derive(Clone)]
pub struct Member {
    /// Its path, with `/`, and without any part that leads upwards.
    pub name: String,
    /// As it was written, the name is absolute or has a `..`.
    pub climbs_out: bool,
    pub kind: Kind,
    /// In bytes, as the archive declares it.
    pub size: u64,
    /// The archive has another file of this name, with other contents.
    pub has_rival: bool,
    place: Place,
}

#[derive(Clone)]
enum Place {
    Zip(Arc<Mutex<ZipArchive<Metered>>>, usize),
    /// A tarball that has been decompressed, and where the entry's bytes start in it.
    Tar(Arc<Mutex<File>>, u64),
}

/// Whether a file's name says that it is an archive that can be listed.
pub fn is_archive(name: impl AsRef<Path>) -> bool {
    EXTENSIONS.contains(&extension(name.as_ref()).as_str())
}

impl Content {
    /// The bytes. A file over `limit` is refused.
    pub fn read(&self, limit: Mib) -> io::Result<Vec<u8>> {
        match self {
            Self::OnDisk(path) => files::read(path, limit).map_err(|error| error.cause),
            Self::Packed(member) => member.read(limit),
            Self::Empty => Ok(Vec::new()),
        }
    }

    /// In bytes, or 0 if that is not known.
    pub fn size(&self) -> u64 {
        match self {
            Self::OnDisk(path) => path.symlink_metadata().map_or(0, |found| found.len()),
            Self::Packed(member) => member.size,
            Self::Empty => 0,
        }
    }

    /// The text. A file over `limit` is refused.
    pub fn read_text(&self, limit: Mib) -> io::Result<String> {
        let bytes = self.read(limit)?;
        Ok(decode(&bytes).map_err(io::Error::other)?.text.into_owned())
    }

    /// The entries of the archive that it is, in order of name. Each name comes once.
    pub fn list(&self, room: Room) -> Result<Vec<Member>, ArchiveError> {
        let file = match self {
            Self::OnDisk(path) => files::open(path)?,
            Self::Packed(member) => member.to_file()?,
            Self::Empty => return Ok(Vec::new()),
        };
        let mut by_name = BTreeMap::<_, Member>::new();
        for member in list(file, room)? {
            let key = (member.name.clone(), member.kind == Kind::Folder);
            if let Some(first) = by_name.get_mut(&key) {
                first.has_rival = first.has_rival || member.has_rival || !first.is_same_as(&member);
                first.climbs_out |= member.climbs_out;
            } else {
                by_name.insert(key, member);
            }
        }
        Ok(by_name.into_values().collect())
    }
}

/// An archive's kind is told by its first bytes, as names are often wrong.
fn list(file: File, room: Room) -> Result<Vec<Member>, ArchiveError> {
    let mut reader = BufReader::new(file);
    reader.rewind()?;
    let unpacked: Box<dyn Read> = match reader.fill_buf()? {
        [b'P', b'K', 3 | 5 | 7, ..] => return list_zip(reader, room),
        [0x1f, 0x8b, ..] => Box::new(flate2::read::MultiGzDecoder::new(reader)),
        [b'B', b'Z', b'h', ..] => Box::new(bzip2::read::MultiBzDecoder::new(reader)),
        [0xfd, b'7', b'z', b'X', b'Z', ..] => {
            Box::new(XzReader::new_mem_limit(reader, true, MAX_XZ_WINDOW_KIB))
        }
        _ => Box::new(reader),
    };
    let mut tarball = tempfile::tempfile()?;
    if io::copy(&mut unpacked.take(room.bytes + 1), &mut tarball)? > room.bytes {
        return Err(ArchiveError::TooLarge);
    }
    list_tar(tarball, room)
}

fn list_zip(file: BufReader<File>, room: Room) -> Result<Vec<Member>, ArchiveError> {
    // The crate reads the whole index into memory before it says how long that is.
    let most = (room.entries as u64 + 1000) * INDEX_BYTES_PER_ENTRY;
    let left = Arc::new(AtomicU64::new(most));
    let index_reader = file.get_ref().try_clone()?;
    let opened = ZipArchive::new(Metered(file, left.clone()));
    let has_run_out = left.swap(u64::MAX, Ordering::Relaxed) == 0;
    if has_run_out || opened.as_ref().is_ok_and(|zip| zip.len() > room.entries) {
        return Err(ArchiveError::TooMany);
    }
    let shared = Arc::new(Mutex::new(opened.map_err(io::Error::from)?));
    let zip = shared.lock().unwrap_or_else(PoisonError::into_inner);
    let contested = match zip.has_duplicate_names() {
        true => contested_names(index_reader, zip.central_directory_start())?,
        false => FxHashSet::default(),
    };
    let mut members = Vec::new();
    for index in 0..zip.len() {
        let entry = zip.by_index_data(index).map_err(io::Error::from)?;
        let kind = match (entry.is_symlink(), entry.is_dir()) {
            (true, _) => Kind::Link,
            (false, true) => Kind::Folder,
            (false, false) => Kind::File,
        };
        let name = entry.name().map_err(io::Error::from)?;
        members.push(Member {
            has_rival: contested.contains(entry.name_raw()),
            ..Member::new(&name, kind, entry.size(), Place::Zip(shared.clone(), index))
        });
    }
    Ok(members)
}

/// The names that a zip's index has with differing checksums. The crate keeps one entry of each.
fn contested_names(mut file: File, index_start: u64) -> io::Result<FxHashSet<Vec<u8>>> {
    // The crate's own reader shares the position.
    let position = file.stream_position()?;
    file.seek(SeekFrom::Start(index_start))?;
    let mut index = BufReader::new(&file);
    let (mut checksums, mut contested) = (FxHashMap::default(), FxHashSet::default());
    let mut header = [0; 46];
    while index.read_exact(&mut header).is_ok() && header.starts_with(b"PK\x01\x02") {
        let length = |at: usize| u16::from_le_bytes([header[at], header[at + 1]]);
        let mut name = vec![0; length(28).into()];
        index.read_exact(&mut name)?;
        index.seek_relative(i64::from(length(30)) + i64::from(length(32)))?;
        let checksum = header[16..20].to_vec();
        if *checksums.entry(name.clone()).or_insert(checksum.clone()) != checksum {
            contested.insert(name);
        }
    }
    file.seek(SeekFrom::Start(position))?;
    Ok(contested)
}

fn list_tar(mut file: File, room: Room) -> Result<Vec<Member>, ArchiveError> {
    // The crate's own message quotes the bytes that it took for a header.
    let damaged = |_| io::Error::other("it is damaged, or neither a zip nor a tarball");
    let shared = Arc::new(Mutex::new(file.try_clone()?));
    file.rewind()?;
    let mut members = Vec::new();
    for entry in tar::Archive::new(file).entries_with_seek()? {
        let entry = entry.map_err(damaged)?;
        let kind = match entry.header().entry_type() {
            tar::EntryType::Regular | tar::EntryType::Continuous => Kind::File,
            tar::EntryType::Directory => Kind::Folder,
            tar::EntryType::XGlobalHeader => continue,
            _ => Kind::Link,
        };
        if members.len() == room.entries {
            return Err(ArchiveError::TooMany);
        }
        let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
        let place = Place::Tar(shared.clone(), entry.raw_file_position());
        members.push(Member::new(&name, kind, entry.size(), place));
    }
    Ok(members)
}

impl Member {
    fn new(written: &str, kind: Kind, size: u64, place: Place) -> Self {
        // Some of Windows's own tools write backslashes.
        let mut parts: Vec<_> = written.split(['/', '\\']).collect();
        let has_drive = matches!(parts[0].as_bytes(), [_, b':']);
        let climbs_out = has_drive || written.starts_with(['/', '\\']) || parts.contains(&"..");
        parts.drain(..usize::from(has_drive));
        parts.retain(|part| !matches!(*part, "" | "." | ".."));
        Self {
            name: parts.join("/"),
            climbs_out,
            kind,
            size,
            has_rival: false,
            place,
        }
    }

    /// Files that are too large to be code are told apart by their size alone.
    fn is_same_as(&self, other: &Self) -> bool {
        const COMPARED: Mib = Mib(4);
        (self.kind, self.size) == (other.kind, other.size)
            && (self.size > COMPARED.bytes()
                || self.read(COMPARED).ok() == other.read(COMPARED).ok())
    }

    /// Its bytes. One over `limit` is refused, whatever size it declares.
    pub fn read(&self, limit: Mib) -> io::Result<Vec<u8>> {
        self.with_reader(|reader| read_stream(reader, limit))
    }

    /// Writes its bytes. It fails if there are more than it declares, or they are damaged.
    pub fn copy_to(&self, file: &mut File) -> io::Result<()> {
        // A zip's checksum is tested only by a read at the end.
        let most = self.size.saturating_add(1);
        match self.with_reader(|reader| io::copy(&mut reader.take(most), file))? == self.size {
            true => Ok(()),
            false => Err(io::Error::other(
                "a file in it has another size than it declares",
            )),
        }
    }

    fn to_file(&self) -> io::Result<File> {
        let mut file = tempfile::tempfile()?;
        self.copy_to(&mut file)?;
        Ok(file)
    }

    fn with_reader<T>(&self, read: impl FnOnce(&mut dyn Read) -> io::Result<T>) -> io::Result<T> {
        match &self.place {
            Place::Zip(zip, index) => {
                let mut zip = zip.lock().unwrap_or_else(PoisonError::into_inner);
                read(&mut zip.by_index(*index)?)
            }
            Place::Tar(file, start) => {
                let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
                if start.saturating_add(self.size) > file.metadata()?.len() {
                    return Err(io::Error::other("its archive is cut short"));
                }
                file.seek(SeekFrom::Start(*start))?;
                read(&mut (&*file).take(self.size))
            }
        }
    }
}

/// A file that fails once it has given a number of bytes.
struct Metered(BufReader<File>, Arc<AtomicU64>);

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self(file, left) = self;
        let before = left.load(Ordering::Relaxed);
        if before == 0 {
            return Err(io::Error::other("too much has been read"));
        }
        let count = file.read(buffer)?;
        left.store(before.saturating_sub(count as u64), Ordering::Relaxed);
        Ok(count)
    }
}

impl Seek for Metered {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }

    // Unlike a seek, this keeps the buffer.
    fn stream_position(&mut self) -> io::Result<u64> {
        self.0.stream_position()
    }
}
