//! The folder that reports go to. It shows one run, and a new run moves the earlier one into
//! `previous/`.

mod appeals;
mod heading;
mod journal;
mod previous;
mod unlisted;
mod written;

pub use appeals::{Appeals, StoredAppeal, is_copy_of_work};
pub use journal::Journal;
pub use previous::Moved;
pub use unlisted::SIGNATURE;

use crate::base::files::{self, FileError, Staged, failed, shown};
use crate::record::{FORMAT, UnknownFormat};
use heading::Heading;
use previous::{Files, Writer};
use rayon::prelude::*;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use written::Written;

/// The run as JSON, from which every other report can be made.
pub const REPORT: &str = "report.json";
/// The teacher's page.
pub const HTML: &str = "report.html";
/// The teacher's own gradebook, filled.
pub const GRADEBOOK: &str = "gradebook.csv";
/// The contestants' pages, for an LMS's bulk upload.
pub const FEEDBACK_ZIP: &str = "feedback.zip";
/// The folder of contestants' own pages.
pub const FEEDBACK: &str = "feedback";
/// The folder of a stress run's counterexamples.
pub const FINDINGS: &str = "findings";
/// The results so far, for `--resume`.
const JOURNAL: &str = "journal.jsonl";
/// The earlier run's journal, while a new run is under way.
const EARLIER_JOURNAL: &str = ".earlier-journal.jsonl";
/// Beside a partial report, the last complete one.
const LAST_COMPLETE: &str = "report.previous.json";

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
        let later = (earlier.as_ref().and_then(Heading::format)).filter(|&found| found > FORMAT);
        check_format(later, FORMAT).map_err(failed("replace", &report))?;
        journal::check_format(&path.join(JOURNAL))?;
        Staged::text(&report, "")?;
        Ok(Self {
            path: path.to_owned(),
            earlier,
            written: written::read(path)?,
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
        let own = self.path.join(REPORT).canonicalize().ok();
        own.is_some() && own == report.canonicalize().ok()
    }

    /// The reports of the runs that were here, newest first.
    pub fn earlier_reports(&self) -> Vec<PathBuf> {
        let moved = previous::files_named(&self.path, REPORT);
        [self.path.join(REPORT)].into_iter().chain(moved).collect()
    }

    /// Notes where this run's cases come from.
    pub fn note_cases(&mut self, cases: &[PathBuf]) {
        let findings = self.path.join(FINDINGS).canonicalize();
        let mut cases = cases.iter().flat_map(|path| path.canonicalize());
        self.reads_findings = findings.is_ok_and(|own| cases.any(|path| path.starts_with(&own)));
    }

    /// Starts this run's journal. The earlier one waits under a hidden name until its report is
    /// moved too.
    pub fn open_journal(&mut self, resume: bool, sandboxed: bool) -> Result<Journal, FileError> {
        let (current, earlier) = (self.path.join(JOURNAL), self.path.join(EARLIER_JOURNAL));
        if !resume || journal::is_foreign(&current) {
            self.set_journal_aside()?;
        }
        // A run without a journal, such as a stress run, may have come between.
        if resume && !current.exists() {
            let mut moved = previous::files_named(&self.path, JOURNAL);
            let newest = moved.find(|path| !journal::is_foreign(path));
            newest.map_or(Ok(()), |path| files::copy(&path, &current))?;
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
            let mut end = File::options().append(true).open(&earlier)?;
            io::copy(&mut File::open(&current)?, &mut end)?;
            fs::remove_file(&current)
        };
        append().map_err(failed("write", &earlier))
    }

    /// Puts a new run's files in place, after moving the earlier run. The first of `staged` goes in
    /// last.
    pub fn replace_run(
        &self,
        mut staged: Vec<Staged>,
        is_partial: bool,
    ) -> Result<Option<Moved>, FileError> {
        let out = &self.path;
        if !self.owns_journal && !journal::is_foreign(&out.join(JOURNAL)) {
            self.set_journal_aside()?;
        }
        let mut reports = [out.join(REPORT), out.join(LAST_COMPLETE)].into_iter();
        let is_complete = |path: &PathBuf| Heading::read(path).is_some_and(|run| run.is_complete());
        if is_partial && let Some(complete) = reports.find(is_complete) {
            staged.push(Staged::copy(&complete, &out.join(LAST_COMPLETE))?);
        }
        let (mut old, new) = rayon::join(|| self.files_of_run(), || self.digests(&staged));
        let mut new = new?;
        for name in new.keys().filter(|name| self.has(name)) {
            old.entry(name.clone()).or_insert(Writer::User);
        }
        let stays = |name: &Path| self.reads_findings && name.starts_with(FINDINGS);
        let mut left = Vec::new();
        for (name, &digest) in self.written.iter().flatten() {
            match old.get(name) {
                Some(Writer::Us(_)) if stays(name) => _ = new.entry(name.clone()).or_insert(digest),
                None if self.has(name) => left.push(shown(name)),
                _ => {}
            }
        }
        let mut moved = previous::take(out, &old, self.earlier.as_ref(), stays)?;
        written::save(out, new)?;
        put_in_place(staged)?;
        for folder in [FEEDBACK, FINDINGS] {
            if old.keys().any(|name| name.starts_with(folder)) {
                // This fails, as it should, unless the folder is empty.
                let _ = fs::remove_dir(out.join(folder));
            }
        }
        if let Some(moved) = &mut moved {
            moved.left = left;
        }
        Ok(moved)
    }

    /// Puts further views of the run that is there in place. Any file that this changes is kept
    /// first, with a copy of the report.
    pub fn add_to_run(&self, staged: Vec<Staged>) -> Result<Option<Moved>, FileError> {
        let own = self.files_of_run();
        let writer = |name: &Path, otherwise| own.get(name).copied().unwrap_or(otherwise);
        let mut changed = Files::new();
        for file in staged.iter().filter(|file| file.would_change_a_file()) {
            let name = self.name_of(file);
            changed.insert(name.into(), writer(name, Writer::User));
            (changed.entry(REPORT.into())).or_insert(writer(REPORT.as_ref(), Writer::LikelyUs));
        }
        let moved = previous::take(&self.path, &changed, self.earlier.as_ref(), |_| true)?;
        // Where there is no list, one of just the new files would disown the others.
        if let Some(mut files) = self.written.clone() {
            files.extend(self.digests(&staged)?);
            written::save(&self.path, files)?;
        }
        put_in_place(staged)?;
        Ok(moved)
    }

    /// The files of the run that is there, without those that have been changed since.
    fn files_of_run(&self) -> Files {
        let mut files = match (self.written.clone(), &self.earlier) {
            (Some(list), _) => (written::unchanged(&self.path, list).into_iter())
                .map(|(name, digest)| (name, Writer::Us(digest)))
                .collect(),
            (None, Some(heading)) => (unlisted::find(&self.path, heading).into_iter())
                .map(|name| (name, Writer::LikelyUs))
                .collect(),
            (None, None) => Files::new(),
        };
        // It grows while its run lasts, so its first line is what vouches for it.
        let path = self.path.join(EARLIER_JOURNAL);
        if self.has(EARLIER_JOURNAL.as_ref()) {
            let is_listed = self.written.is_some() && journal::format_of(&path).is_some();
            let writer = match written::digest_at(&path) {
                Some(digest) if is_listed => Writer::Us(digest),
                _ if journal::is_foreign(&path) => Writer::User,
                _ => Writer::LikelyUs,
            };
            files.insert(EARLIER_JOURNAL.into(), writer);
        }
        files
    }

    fn digests(&self, staged: &[Staged]) -> Result<Written, FileError> {
        let entry = |file: &Staged| {
            let digest = file.open().and_then(written::digest_of);
            let digest = digest.map_err(failed("read", file.path()))?;
            Ok((self.name_of(file).to_owned(), digest))
        };
        staged.par_iter().map(entry).collect()
    }

    fn has(&self, name: &Path) -> bool {
        self.path.join(name).symlink_metadata().is_ok()
    }

    fn name_of<'a>(&self, file: &'a Staged) -> &'a Path {
        file.path().strip_prefix(&self.path).unwrap_or(file.path())
    }
}

/// Fails for a format that only a later tilejudge reads.
fn check_format(found: Option<u32>, known: u32) -> io::Result<()> {
    UnknownFormat::check(found.unwrap_or(known), known).map_err(io::Error::other)
}

fn save_json(path: &Path, value: &impl serde::Serialize) -> Result<(), FileError> {
    Staged::write(path, |file| Ok(serde_json::to_writer_pretty(file, value)?))?.replace()
}

fn put_in_place(staged: Vec<Staged>) -> Result<(), FileError> {
    staged.into_iter().rev().try_for_each(Staged::replace)
}
