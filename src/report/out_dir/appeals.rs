//! `appeals/`: the appeals that hold in every run with this `--out`, and a copy of the work of each.

use super::{check_format, save_json};
use crate::base::files::{self, FileError, failed};
use crate::base::limits::Mib;
use crate::record::{Appeal, format_of};
use serde::{Deserialize, Serialize};
use std::io;
use std::path::{Component, Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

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
        let all = match path.symlink_metadata() {
            Ok(_) => parse(&files::read(&path, MAX_LIST)?).map_err(failed("use", &path))?,
            Err(_) => Vec::new(),
        };
        let (format, out) = (FORMAT, out.to_owned());
        Ok(Self { format, all, out })
    }

    pub fn save(&self) -> Result<(), FileError> {
        save_json(&self.out.join(FOLDER).join(LIST), self)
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
        let mut places = (1_u64..).map(|number| Path::new(COPIES).join(number.to_string()));
        let free = places.find(|place| folder.join(place).symlink_metadata().is_err());
        let mut below = free.unwrap_or_default();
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
    const ADVICE: &str = "restore it, or remove it and give each appeal again";
    check_format(format_of(json), FORMAT)?;
    let all = serde_json::from_slice(json).map(|list: Appeals| list.all);
    all.map_err(|error| io::Error::other(format!("{error}; {ADVICE}")))
}

/// Copies the regular files at `from`, which has no symlink in it, but for those in `out`.
fn copy_all(from: &Path, to: &Path, out: &Path) -> Result<(), FileError> {
    let out = out.canonicalize().ok();
    let is_wanted = |entry: &DirEntry| {
        entry.depth() == 0 || (Some(entry.path()) != out.as_deref() && entry.file_name() != ".git")
    };
    let (mut paths, mut bytes) = (Vec::new(), 0);
    for entry in WalkDir::new(from).into_iter().filter_entry(is_wanted) {
        let entry = entry.map_err(|error| failed("read", from)(error.into()))?;
        if entry.file_type().is_file() {
            bytes += entry.metadata().map_or(0, |found| found.len());
            paths.push(entry.into_path());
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
