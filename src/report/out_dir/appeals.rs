//! `appeals/`: the appeals that hold in every run with this `--out`, and a copy of the work of each.

use crate::base::files::{self, FileError, Staged, failed};
use crate::base::limits::Mib;
use crate::record::{Appeal, UnknownFormat, Versioned};
use serde::{Deserialize, Serialize};
use std::io;
use std::path::{Component, Path, PathBuf};

const FOLDER: &str = "appeals";
const LIST: &str = "appeals.json";
/// It is hidden, so that no search for cases or submissions finds what is in it.
const COPIES: &str = ".work";
const FORMAT: u32 = 1;
const MAX_LIST: Mib = Mib(16);
const MAX_WORK: Mib = Mib(1024);

/// The appeals of one `--out` folder, oldest first.
#[derive(Serialize, Deserialize)]
pub struct Appeals {
    format: u32,
    #[serde(rename = "appeals")]
    pub all: Vec<StoredAppeal>,
    #[serde(skip)]
    out: PathBuf,
}

/// An appeal, and where its work is.
#[derive(Clone, Serialize, Deserialize)]
pub struct StoredAppeal {
    #[serde(flatten)]
    pub appeal: Appeal,
    /// The path below `appeals/`. A report that came without its folder brings none.
    pub copy: Option<PathBuf>,
}

impl Appeals {
    /// Reads those of `out`. A list that cannot be read is an error, as grades depend on it.
    pub fn read(out: &Path) -> Result<Self, FileError> {
        let path = out.join(FOLDER).join(LIST);
        let mut appeals = Self {
            format: FORMAT,
            all: Vec::new(),
            out: out.to_owned(),
        };
        if path.symlink_metadata().is_ok() {
            let json = files::read(&path, MAX_LIST)?;
            appeals.all = parse(&json).map_err(failed("use", &path))?;
        }
        Ok(appeals)
    }

    /// Stores the list.
    pub fn save(&self) -> Result<(), FileError> {
        Staged::write(&self.out.join(FOLDER).join(LIST), |file| {
            Ok(serde_json::to_writer_pretty(file, self)?)
        })?
        .replace()
    }

    /// The copy of an appeal's work, if it is there.
    pub fn work_of(&self, stored: &StoredAppeal) -> Option<PathBuf> {
        let path = self.out.join(FOLDER).join(stored.copy.as_ref()?);
        path.exists().then_some(path)
    }

    /// Adds an appeal in place of any that is just like it, with a copy of its work.
    pub fn add(&mut self, appeal: Appeal, work: Option<&Path>) -> Result<(), FileError> {
        let mut same = self.all.iter().filter(|one| one.appeal == appeal);
        let copy = match (same.find(|one| self.work_of(one).is_some()), work) {
            (Some(known), _) => known.copy.clone(),
            (None, Some(work)) => Some(self.keep_copy(work)?),
            (None, None) => None,
        };
        self.all.retain(|one| one.appeal != appeal);
        self.all.push(StoredAppeal { appeal, copy });
        Ok(())
    }

    /// Copies a file or a folder into a new folder. The names that lead to it are kept, as they may
    /// say which puzzle it is for.
    fn keep_copy(&self, work: &Path) -> Result<PathBuf, FileError> {
        let folder = self.out.join(FOLDER);
        let mut below = PathBuf::new();
        for number in 1_u64.. {
            below = Path::new(COPIES).join(number.to_string());
            if folder.join(&below).symlink_metadata().is_err() {
                break;
            }
        }
        let real = work.canonicalize().map_err(failed("read", work))?;
        let named = work.file_name().map_or(&*real, |_| work);
        let is_name = |part: &Component<'_>| matches!(part, Component::Normal(_));
        let names = named.components().filter(is_name);
        below.extend(names.map(|name| name.as_os_str().to_string_lossy().into_owned()));
        copy_all(&real, &folder.join(&below), &self.out)?;
        Ok(below)
    }
}

/// Whether a path lies among the copies of any `--out` folder.
pub fn is_copy_of_work(path: &Path) -> bool {
    let copies = Path::new(FOLDER).join(COPIES);
    path.ancestors().any(|above| above.ends_with(&copies))
}

fn parse(json: &[u8]) -> io::Result<Vec<StoredAppeal>> {
    let damaged = |error| {
        io::Error::other(format!(
            "{error}; restore it, or remove it and give each appeal again"
        ))
    };
    let Versioned { format } = serde_json::from_slice(json).map_err(damaged)?;
    UnknownFormat::check(format, FORMAT).map_err(io::Error::other)?;
    let list: Appeals = serde_json::from_slice(json).map_err(damaged)?;
    Ok(list.all)
}

/// Copies the regular files at `from`, which has no symlink in it, but for those in `out`.
fn copy_all(from: &Path, to: &Path, out: &Path) -> Result<(), FileError> {
    let out = out.canonicalize().ok();
    let is_wanted = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || (Some(entry.path()) != out.as_deref() && entry.file_name() != ".git")
    };
    let (mut paths, mut bytes) = (Vec::new(), 0);
    for entry in walkdir::WalkDir::new(from)
        .into_iter()
        .filter_entry(is_wanted)
    {
        let entry = entry.map_err(|error| failed("read", from)(io::Error::other(error)))?;
        if entry.file_type().is_file() {
            let path = entry.path().to_owned();
            bytes += path.metadata().map_err(failed("read", &path))?.len();
            paths.push(path);
        }
    }
    if bytes > MAX_WORK.bytes() {
        let reason = format!("it is over {MAX_WORK}; name just the contestant's work");
        return Err(failed("keep a copy of", from)(io::Error::other(reason)));
    }
    for path in paths {
        let mut target = to.to_owned();
        target.extend(path.strip_prefix(from).into_iter().flatten());
        files::create_dir(target.parent().unwrap_or(to))?;
        std::fs::copy(&path, &target).map_err(failed("write", &target))?;
    }
    Ok(())
}
