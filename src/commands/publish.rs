//! The end of every run: it is scored, written and printed.

use super::appeals::OldGrade;
use super::{Config, Console};
use crate::base::files::{self, Staged, shown};
use crate::base::limits::Mib;
use crate::base::text::listed;
use crate::course::gradebook::Form;
use crate::record::{Changes, Run, score};
use crate::report::out_dir::{self, OutDir};
use crate::report::{self, Format, terminal};
use std::io::Write;
use std::path::{Path, PathBuf};

const MAX_REPORT: Mib = Mib(16_384);

/// Where a run goes, and what goes with it.
pub struct Publisher<'a> {
    pub config: &'a Config,
    pub out: &'a OutDir,
    pub console: &'a dyn Console,
    pub baseline: Option<Run>,
    /// The gradebook to fill.
    pub form: Option<Form>,
    /// The earlier grades of those who were judged anew on request.
    pub old_grades: Vec<OldGrade>,
    /// `out` shows this run already, and only gets more formats.
    pub is_same_run: bool,
}

impl<'a> Publisher<'a> {
    /// For a new run with nothing beside it.
    pub fn new(config: &'a Config, out: &'a OutDir, console: &'a dyn Console) -> Self {
        Self {
            config,
            out,
            console,
            baseline: None,
            form: None,
            old_grades: Vec::new(),
            is_same_run: false,
        }
    }

    /// The results are printed even if they cannot be written.
    pub fn publish(mut self, run: &mut Run) {
        let (config, console) = (self.config, self.console);
        self.compare_with_baseline(run);
        run.scores = score::scores(run);
        run.failure_groups = report::failure_groups(run);
        if !self.is_same_run {
            run.gradebook = None;
        }
        let gives_grades = !run.partial && !run.is_excerpt();
        let filled = self
            .form
            .take()
            .filter(|_| gives_grades)
            .map(|form| form.fill(run));
        let book = filled.as_ref().and_then(|filled| filled.as_ref().ok());
        if let Some(book) = book {
            run.gradebook = Some(book.summary.clone());
        }

        let path = |name: &str| self.out.path().join(name);
        let write = || {
            let mut staged = report::stage(run, &config.formats, self.out.path())?;
            if let Some(book) = book {
                staged.push(Staged::write(&path(out_dir::GRADEBOOK), |file| {
                    file.write_all(&book.file)
                })?);
            }
            match self.is_same_run {
                true => self.out.add_to_run(staged),
                false => self.out.replace_run(staged, run.partial),
            }
        };
        let (written, text) = rayon::join(write, || terminal::render(run, config.verbose));
        console.print(&text);
        for old in self.old_grades.iter().filter(|_| gives_grades) {
            console.print(&old.compared_with(run));
        }
        match written {
            Ok(moved) => moved
                .iter()
                .for_each(|moved| console.note(&moved.to_string())),
            Err(error) => return console.error(&format!("{:#}", anyhow::Error::from(error))),
        }

        let has_pages = config.formats.contains(&Format::Html);
        let main_file = if has_pages {
            out_dir::HTML
        } else {
            out_dir::REPORT
        };
        console.note(&format!("Report: {}", shown(&path(main_file))));
        match filled {
            Some(Ok(book)) => {
                console.note(&book.closing_lines(&shown(&path(out_dir::GRADEBOOK))));
            }
            Some(Err(error)) => {
                return console.error(&format!("cannot fill the gradebook: {error}"));
            }
            None if config.gradebook.is_some() => console.error(
                "no gradebook is written, as the run is incomplete; finish it with --resume",
            ),
            None => {}
        }
        let zip = path(out_dir::FEEDBACK_ZIP);
        let has_uploads = run
            .submissions
            .iter()
            .any(|one| one.feedback_file.is_some());
        if has_uploads && gives_grades && has_pages && zip.is_file() {
            console.note(&format!("Feedback to upload: {}", shown(&zip)));
        }
    }

    fn compare_with_baseline(&self, run: &mut Run) {
        let Some(baseline) = &self.baseline else {
            return;
        };
        let changes = Changes::between(baseline, run);
        let gone = changes.removed.iter();
        let gone = listed(gone.map(|change| format!("{} of {}", change.case, change.submission)));
        if !gone.is_empty() {
            self.console
                .warn(&format!("in the baseline, but gone from this run: {gone}"));
        }
        run.baseline = Some(changes);
    }
}

/// The `report.json` that an argument stands for.
pub fn report_file(path: &Path) -> PathBuf {
    if path.is_dir() {
        path.join(out_dir::REPORT)
    } else {
        path.to_owned()
    }
}

/// Reads a report, or that of a folder.
pub fn read_report(path: &Path) -> anyhow::Result<Run> {
    let file = report_file(path);
    let json = files::read(&file, MAX_REPORT)?;
    Run::from_json(&json).map_err(|error| anyhow::anyhow!("cannot use {}: {error}", shown(&file)))
}

/// Reads the run to compare with, if there is one.
pub fn read_baseline(config: &Config) -> anyhow::Result<Option<Run>> {
    config.baseline.as_deref().map(read_report).transpose()
}
