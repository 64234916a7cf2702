//! The folder that reports go to: held by one run at a time, and never left half-written.

use super::view::{View, with_view};
use super::{Format, csv, html, junit, markdown};
use crate::files::{self, FileError, Staged, Stems, failed};
use crate::record::Run;
use rayon::prelude::*;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

const REPORT: &str = "report.json";
/// Where a complete report goes when a partial one takes its place.
const PREVIOUS: &str = "report.previous.json";
const FEEDBACK: &str = "feedback";

pub struct OutDir {
    path: PathBuf,
    formats: Vec<Format>,
    _lock: File,
}

impl OutDir {
    /// Fails at once if the folder cannot be written to, or another run holds it.
    pub fn claim(path: &Path, formats: &[Format]) -> Result<Self, FileError> {
        files::create_dir(path)?;
        let lock = files::open_lock(&path.join(".lock"))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => {
                Err(io::Error::other("another run is writing there; wait for it, or pass another --out"))
            }
            Err(TryLockError::Error(error)) => Err(error),
            Ok(()) if path.join(REPORT).is_dir() => Err(io::Error::other("its report.json is a folder")),
            Ok(()) => Ok(()),
        }
        .map_err(failed("write to", path))?;
        Staged::text(&path.join(REPORT), "")?;
        Ok(Self { path: path.to_owned(), formats: formats.to_vec(), _lock: lock })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The file that a person should open.
    pub fn main_file(&self) -> PathBuf {
        self.path.join(if self.formats.contains(&Format::Html) { "report.html" } else { REPORT })
    }

    /// Every file is written in full before any takes the place of an earlier run's.
    pub fn write(&self, run: &Run) -> Result<(), FileError> {
        let mut staged = vec![Staged::write(&self.path.join(REPORT), |file| write_json(run, file))?];
        let mut pages = Vec::new();
        if self.formats.iter().any(|&format| format != Format::Json) {
            with_view(run, |view| {
                for format in &self.formats {
                    let at = |name| self.path.join(name);
                    let file = match format {
                        Format::Json => continue,
                        Format::Html => {
                            pages = self.feedback_paths(view);
                            let page = |(standing, path): (_, &PathBuf)| {
                                Staged::write(path, |file| html::write_feedback(view, standing, file))
                            };
                            let feedback: Vec<_> =
                                view.standings.par_iter().zip(&pages).map(page).collect::<Result<_, _>>()?;
                            staged.extend(feedback);
                            Staged::write(&at("report.html"), |file| html::write_report(view, &pages, file))?
                        }
                        Format::Junit => Staged::write(&at("junit.xml"), |file| junit::write(view, file))?,
                        Format::Csv => Staged::write(&at("grades.csv"), |file| csv::write(view, file))?,
                        Format::Markdown => Staged::text(&at("summary.md"), &markdown::render(view))?,
                    };
                    staged.push(file);
                }
                Ok(())
            })?;
        }
        if run.partial {
            self.keep_previous()?;
        }
        staged.into_iter().rev().try_for_each(Staged::replace)?;
        if !pages.is_empty() {
            self.remove_pages_other_than(&pages);
        }
        Ok(())
    }

    /// A page for each standing, if the run was of source files.
    fn feedback_paths(&self, view: &View<'_>) -> Vec<PathBuf> {
        let has_sources = view
            .run
            .submissions
            .iter()
            .flat_map(|submission| &submission.programs)
            .any(|program| program.language.is_some());
        // Stems are given in the order of the names, so that a contestant's page keeps its name as ranks change.
        let mut order: Vec<_> = (0..view.standings.len()).filter(|_| has_sources).collect();
        order.sort_by_key(|&at| &view.standings[at].submission.name);
        let (mut stems, mut paths) = (Stems::default(), vec![PathBuf::new(); order.len()]);
        for at in order {
            paths[at] = self.path.join(FEEDBACK).join(stems.next(&view.standings[at].submission.name) + ".html");
        }
        paths
    }

    fn keep_previous(&self) -> Result<(), FileError> {
        let Ok(json) = fs::read(self.path.join(REPORT)) else { return Ok(()) };
        if Run::from_json(&json).is_ok_and(|previous| previous.partial) {
            return Ok(());
        }
        Staged::write(&self.path.join(PREVIOUS), |file| file.write_all(&json))?.replace()
    }

    /// An earlier run's page could be handed back by mistake. Files that tilejudge did not write stay.
    fn remove_pages_other_than(&self, pages: &[PathBuf]) {
        let current: rustc_hash::FxHashSet<_> = pages.iter().collect();
        let is_ours = |path: &Path| {
            let mut start = String::new();
            let read =
                File::open(path).and_then(|file| file.take(html::SIGNATURE.len() as u64).read_to_string(&mut start));
            read.is_ok() && start == html::SIGNATURE
        };
        let entries = fs::read_dir(self.path.join(FEEDBACK)).into_iter().flatten().flatten().map(|entry| entry.path());
        for stale in entries.filter(|path| !current.contains(path) && path.is_file() && is_ours(path)) {
            let _ = fs::remove_file(stale);
        }
    }
}

fn write_json(run: &Run, mut file: impl Write) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut file, run)?;
    file.write_all(b"\n")
}
