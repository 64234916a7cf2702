//! The folder that reports go to. It shows one run, and a new run moves the earlier one into
//! `previous/`.

mod heading;
mod journal;
mod previous;
mod run_files;

pub use journal::Journal;
pub use previous::Moved;
pub use run_files::{
    CSV, FEEDBACK, FEEDBACK_ZIP, FINDINGS, GRADEBOOK, GRADESCOPE, HTML, JUNIT, MARKDOWN,
    PAGE_SIGNATURE, REPORT, SOURCES_ZIP, ZIP_SIGNATURE,
};

use crate::files::{self, FileError, Staged, failed};
use crate::record::{FORMAT, UnknownFormat};
use heading::Heading;
use previous::Previous;
use run_files::{EARLIER_JOURNAL, JOURNAL, LAST_COMPLETE};
use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

/// An `--out` folder that this process holds.
pub struct OutDir {
    path: PathBuf,
    /// What the report that is there says of itself.
    earlier: Option<Heading>,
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
        if let Some(earlier) = earlier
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
        if !resume || current.is_symlink() {
            self.set_journal_aside()?;
        }
        // A run without a journal, such as a stress run, may have come between.
        if resume
            && !current.exists()
            && let Some(moved) = Previous::open(&self.path).newest_file(JOURNAL)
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
        if !self.owns_journal {
            self.set_journal_aside()?;
        }
        let mut names = run_files::find(&self.path);
        // It has no mark, as only its grades may differ from the teacher's own file.
        if self.earlier.is_some_and(|earlier| earlier.has_gradebook)
            && self.path.join(GRADEBOOK).is_file()
        {
            names.insert(GRADEBOOK.into());
        }
        // What is about to be written over is kept too, whoever wrote it.
        let in_the_way = staged
            .iter()
            .filter(|file| file.path().symlink_metadata().is_ok());
        names.extend(in_the_way.filter_map(|file| self.name_of(file)));
        let earlier_is_complete = self.earlier.is_some_and(|earlier| !earlier.partial);
        if is_partial && !earlier_is_complete {
            names.remove(Path::new(LAST_COMPLETE));
        }

        let stays = |name: &Path| self.reads_findings && name.starts_with(FINDINGS);
        let moved = Previous::open(&self.path).take(&names, self.earlier, stays)?;
        if let Some(moved) = moved.as_ref().filter(|_| is_partial && earlier_is_complete) {
            files::copy(&moved.folder.join(REPORT), &self.path.join(LAST_COMPLETE))?;
        }
        put_in_place(staged)?;
        for folder in [FEEDBACK, FINDINGS] {
            // This fails, as it should, unless the folder is empty.
            let _ = fs::remove_dir(self.path.join(folder));
        }
        Ok(moved)
    }

    /// Puts further views of the run that is there in place. Any file that this changes is kept
    /// first.
    pub fn add_to_run(&self, staged: Vec<Staged>) -> Result<Option<Moved>, FileError> {
        let changed = staged.iter().filter(|file| file.would_change_a_file());
        let mut names: BTreeSet<_> = changed.filter_map(|file| self.name_of(file)).collect();
        if !names.is_empty() {
            names.insert(REPORT.into());
        }
        let moved = Previous::open(&self.path).take(&names, self.earlier, |_| true)?;
        put_in_place(staged)?;
        Ok(moved)
    }

    fn name_of(&self, file: &Staged) -> Option<PathBuf> {
        Some(file.path().strip_prefix(&self.path).ok()?.to_owned())
    }
}

fn put_in_place(staged: Vec<Staged>) -> Result<(), FileError> {
    staged.into_iter().rev().try_for_each(Staged::replace)
}
