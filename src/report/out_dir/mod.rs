//! The folder that reports go to. It shows one run, and a new run moves the earlier one into
//! `previous/`.

mod appeals;
mod heading;
mod journal;
mod previous;
mod run_files;
mod unlisted;
mod written;

pub use appeals::{Appeals, StoredAppeal, is_copy_of_work};
pub use journal::Journal;
pub use previous::Moved;
pub use run_files::{
    CSV, FEEDBACK, FEEDBACK_ZIP, FINDINGS, GRADEBOOK, GRADESCOPE, HTML, JUNIT, MARKDOWN,
    PAGE_SIGNATURE, REPORT, SOURCES_ZIP, ZIP_SIGNATURE,
};
pub use written::FILE as WRITTEN;

use crate::base::digest::Digest;
use crate::base::files::{self, FileError, Staged, failed, shown};
use crate::record::{FORMAT, UnknownFormat};
use heading::Heading;
use previous::{Names, Previous};
use rayon::prelude::*;
use run_files::{EARLIER_JOURNAL, JOURNAL, LAST_COMPLETE};
use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use written::Written;

/// An `--out` folder that this process holds.
pub struct OutDir {
    path: PathBuf,
    /// What the report that is there says of itself.
    earlier: Option<Heading>,
    /// The files that the run that is there wrote.
    written: Option<Written>,
    /// The journal that is there is this run's.
    owns_journal: bool,
    /// This run grades the earlier run's findings, so they stay where the command line has them.
    reads_findings: bool,
    _lock: File,
}

impl OutDir {
    /// Fails at once if the folder cannot be written to, another run holds it, or a later tilejudge
    /// wrote it.
    pub fn claim(path: &Path) -> Result<Self, FileError> {
        files::create_dir(path)?;
        let lock = files::open_lock(&path.join(".lock"))?;
        let refuse = |reason: &str| Err(failed("write to", path)(io::Error::other(reason)));
        // Some shared file systems have no locks. The lock only guards against a slip, so the run
        // goes on without.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return refuse("another run is writing there; wait for it, or pass another --out");
        }
        let report = path.join(REPORT);
        if report.is_dir() {
            return refuse("its report.json is a folder");
        }
        let earlier = Heading::read(&report);
        if let Some(earlier) = &earlier
            && earlier.format > FORMAT
        {
            UnknownFormat::check(earlier.format, FORMAT)
                .map_err(|error| failed("replace", &report)(io::Error::other(error)))?;
        }
        journal::check_format(&path.join(JOURNAL))?;
        Staged::text(&report, "")?;
        Ok(Self {
            path: path.to_owned(),
            earlier,
            written: Written::read(path)?,
            owns_journal: false,
            reads_findings: false,
            _lock: lock,
        })
    }

    /// The folder, as the user named it.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether `report` is this folder's own `report.json`.
    pub fn holds(&self, report: &Path) -> bool {
        report.canonicalize().is_ok_and(|real| {
            self.path
                .join(REPORT)
                .canonicalize()
                .is_ok_and(|own| own == real)
        })
    }

    /// The reports of the runs that were here, newest first.
    pub fn earlier_reports(&self) -> Vec<PathBuf> {
        let moved = Previous::open(&self.path).files(REPORT);
        [vec![self.path.join(REPORT)], moved].concat()
    }

    /// Notes where this run's cases come from.
    pub fn note_cases(&mut self, cases: &[PathBuf]) {
        if let Ok(findings) = self.path.join(FINDINGS).canonicalize() {
            self.reads_findings = cases.iter().any(|path| {
                path.canonicalize()
                    .is_ok_and(|real| real.starts_with(&findings))
            });
        }
    }

    /// Starts this run's journal. The earlier one waits under a hidden name until its report is
    /// moved too.
    pub fn open_journal(&mut self, resume: bool, sandboxed: bool) -> Result<Journal, FileError> {
        let (current, earlier) = (self.path.join(JOURNAL), self.path.join(EARLIER_JOURNAL));
        if !resume || journal::is_foreign(&current) {
            self.set_journal_aside()?;
        }
        // A run without a journal, such as a stress run, may have come between.
        if resume
            && !current.exists()
            && let Some(moved) = (Previous::open(&self.path).files(JOURNAL).into_iter())
                .find(|path| !journal::is_foreign(path))
        {
            files::copy(&moved, &current)?;
        }
        let needs_copy = current.exists() && !earlier.exists() && self.earlier.is_some();
        let journal = Journal::open(&current, sandboxed)?;
        if needs_copy {
            files::copy(&current, &earlier)?;
        }
        self.owns_journal = true;
        Ok(journal)
    }

    fn set_journal_aside(&self) -> Result<(), FileError> {
        let (current, earlier) = (self.path.join(JOURNAL), self.path.join(EARLIER_JOURNAL));
        let is_file = |path: &Path| path.symlink_metadata().is_ok_and(|found| found.is_file());
        if current.symlink_metadata().is_err() {
            return Ok(());
        }
        if !is_file(&earlier) || !is_file(&current) {
            return fs::rename(&current, &earlier).map_err(failed("move", &current));
        }
        // A killed run left this one. Two journals, one after the other, are a journal too.
        let append = || {
            io::copy(
                &mut File::open(&current)?,
                &mut File::options().append(true).open(&earlier)?,
            )?;
            fs::remove_file(&current)
        };
        append().map_err(failed("write", &earlier))
    }

    /// Puts a new run's files in place, after moving the earlier run. The first of `staged` goes in
    /// last.
    pub fn replace_run(
        &self,
        staged: Vec<Staged>,
        is_partial: bool,
    ) -> Result<Option<Moved>, FileError> {
        if !self.owns_journal && !journal::is_foreign(&self.path.join(JOURNAL)) {
            self.set_journal_aside()?;
        }
        let (mut names, listed) = rayon::join(|| self.files_of_run(), || self.digests(&staged));
        let mut listed = listed?;
        let earlier_is_complete = self.earlier.as_ref().is_some_and(|run| !run.partial);
        let keeps_complete = is_partial && earlier_is_complete;

        let new_names = listed.keys().map(PathBuf::as_path);
        let new_names = new_names.chain(keeps_complete.then_some(Path::new(LAST_COMPLETE)));
        let in_the_way = new_names.filter(|&name| self.has(name) && !names.contains_key(name));
        let in_the_way: Vec<_> = in_the_way.map(Path::to_owned).collect();
        names.extend(in_the_way.iter().map(|name| (name.clone(), None)));
        let mut kept = Vec::from_iter(in_the_way.iter().map(|name| shown(name)));
        if journal::is_foreign(&self.path.join(EARLIER_JOURNAL)) {
            kept.push(JOURNAL.to_owned());
        }
        let of_run = self.written.iter().flat_map(|list| list.files.keys());
        let left = of_run.filter(|&name| self.has(name) && !names.contains_key(name));
        let left = left.map(|name| shown(name)).collect();

        if is_partial
            && !earlier_is_complete
            && let Some(Some(digest)) = names.remove(Path::new(LAST_COMPLETE))
        {
            listed.insert(LAST_COMPLETE.into(), digest);
        }
        let stays = |name: &Path| self.reads_findings && name.starts_with(FINDINGS);
        for (name, digest) in names.iter().filter(|(name, _)| stays(name)) {
            listed.extend(digest.map(|digest| (name.clone(), digest)));
        }
        let moved = Previous::open(&self.path).take(&names, self.earlier.as_ref(), stays)?;
        if let Some(moved) = moved.as_ref().filter(|_| keeps_complete) {
            let copy = self.path.join(LAST_COMPLETE);
            files::copy(&moved.folder.join(REPORT), &copy)?;
            listed.extend(written::digest_at(&copy).map(|digest| (LAST_COMPLETE.into(), digest)));
        }
        Written::new(listed).save(&self.path)?;
        put_in_place(staged)?;
        for folder in [FEEDBACK, FINDINGS] {
            if names.keys().any(|name| name.starts_with(folder)) {
                // This fails, as it should, unless the folder is empty.
                let _ = fs::remove_dir(self.path.join(folder));
            }
        }
        Ok(moved.map(|mut moved| {
            moved.kept = kept;
            moved.left = left;
            moved
        }))
    }

    /// Puts further views of the run that is there in place. Any file that this changes is kept
    /// first.
    pub fn add_to_run(&self, staged: Vec<Staged>) -> Result<Option<Moved>, FileError> {
        let own = self.files_of_run();
        let changed = staged.iter().filter(|file| file.would_change_a_file());
        let mut changed: Vec<_> = changed.map(|file| self.name_of(file)).collect();
        let kept = changed.iter().filter(|&name| !own.contains_key(name));
        let kept = kept.map(|name| shown(name)).collect();
        if !changed.is_empty() {
            changed.push(REPORT.into());
        }
        let with_digest = |name: PathBuf| (name.clone(), own.get(&name).copied().flatten());
        let names = changed.into_iter().map(with_digest).collect();
        let moved = Previous::open(&self.path).take(&names, self.earlier.as_ref(), |_| true)?;
        // A list of just the new files would disown the others.
        if let Some(Written { files, .. }) = &self.written {
            let files = files.clone().into_iter().chain(self.digests(&staged)?);
            Written::new(files.collect()).save(&self.path)?;
        }
        put_in_place(staged)?;
        Ok(moved.map(|mut moved| {
            moved.kept = kept;
            moved
        }))
    }

    /// The files of the run that is there, without those that have been changed since.
    fn files_of_run(&self) -> Names {
        let mut names = Names::new();
        if let Some(list) = &self.written {
            for name in list.unchanged(&self.path) {
                let digest = list.files[&name];
                names.insert(name, Some(digest));
            }
        } else if let Some(heading) = &self.earlier {
            let found = unlisted::find(&self.path, heading).into_iter();
            names.extend(found.map(|name| (name, None)));
        }
        // It grows while its run lasts, so its first line is what vouches for it.
        if self.has(Path::new(EARLIER_JOURNAL)) {
            let path = self.path.join(EARLIER_JOURNAL);
            let has_list = self.written.is_some();
            let own = journal::format_of(&path).filter(|_| has_list);
            let digest = own.and_then(|_| written::digest_at(&path));
            names.insert(EARLIER_JOURNAL.into(), digest);
        }
        names
    }

    fn digests(&self, staged: &[Staged]) -> Result<BTreeMap<PathBuf, Digest>, FileError> {
        let entry = |file: &Staged| {
            let digest = file.open().and_then(written::digest_of);
            Ok((
                self.name_of(file),
                digest.map_err(failed("read", file.path()))?,
            ))
        };
        staged.par_iter().map(entry).collect()
    }

    fn has(&self, name: &Path) -> bool {
        self.path.join(name).symlink_metadata().is_ok()
    }

    fn name_of(&self, file: &Staged) -> PathBuf {
        let below = file.path().strip_prefix(&self.path);
        below.unwrap_or(file.path()).to_owned()
    }
}

fn put_in_place(staged: Vec<Staged>) -> Result<(), FileError> {
    staged.into_iter().rev().try_for_each(Staged::replace)
}
