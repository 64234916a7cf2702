//! The flags for reports, and the end of every run: scoring, writing and printing it.

use super::console;
use crate::base::files::{self, Staged, shown};
use crate::base::limits::Mib;
use crate::base::text::listed;
use crate::commands::appeals::OldGrade;
use crate::course::gradebook::Form;
use crate::puzzle::Puzzles;
use crate::record::{Changes, Run, Status};
use crate::report::out_dir::{self, OutDir};
use crate::report::{self, Format, terminal};
use anyhow::Context;
use std::io::Write;
use std::path::{Path, PathBuf};

const MAX_REPORT: Mib = Mib(16_384);

/// The flags of the commands that write reports.
#[derive(clap::Args)]
#[command(next_help_heading = "Reports")]
pub struct OutputArgs {
    /// The folder for the reports
    #[arg(long, value_name = "DIR", default_value = "reports")]
    pub out: PathBuf,
    /// The reports to write, with commas between them
    #[arg(
        long,
        value_name = "LIST",
        value_delimiter = ',',
        default_value = "json,html"
    )]
    format: Vec<Format>,
    /// Print passing cases too, and do not shorten long lists
    #[arg(long, short)]
    verbose: bool,
}

/// Whether a run is the one that `--out` already shows.
#[derive(Clone, Copy)]
pub enum Origin<'a> {
    NewRun,
    /// A new run, and the earlier grades of those that it has judged anew on request.
    Regraded(&'a [OldGrade]),
    SameRun,
}

impl OutputArgs {
    /// Whether a format is asked for that holds just one contestant.
    pub fn is_for_one_contestant(&self) -> bool {
        self.format.contains(&Format::Gradescope)
    }

    /// Scores the run, writes the reports and prints the results, which are printed even if writing
    /// fails.
    pub fn publish(
        &self,
        out: &OutDir,
        mut run: Run,
        puzzles: &Puzzles,
        origin: Origin<'_>,
        gradebook: Option<Form>,
    ) -> anyhow::Result<Status> {
        run.scores = crate::record::score::scores(&run);
        report::note_rules(&mut run, puzzles);
        if !matches!(origin, Origin::SameRun) {
            run.gradebook = None;
        }
        let gives_grades = !run.partial && !run.is_excerpt();
        let lacks_gradebook = gradebook.is_some() && !gives_grades;
        let gradebook = gradebook.filter(|_| gives_grades);
        // The other reports are written even if this cannot be.
        let filled = gradebook.map(|form| form.fill(&run)).transpose();
        if let Ok(Some(filled)) = &filled {
            run.gradebook = Some(filled.summary.clone());
        }
        let gradebook_path = out.path().join(out_dir::GRADEBOOK);
        let write = || {
            let mut staged = report::stage(&run, &self.format, out.path())?;
            if let Ok(Some(filled)) = &filled {
                staged.push(Staged::write(&gradebook_path, |file| {
                    file.write_all(&filled.file)
                })?);
            }
            match origin {
                Origin::NewRun | Origin::Regraded(_) => out.replace_run(staged, run.partial),
                Origin::SameRun => out.add_to_run(staged),
            }
        };
        let (written, text) = rayon::join(write, || terminal::render(&run, self.verbose));
        console::print(&text)?;
        if let Origin::Regraded(old_grades) = origin {
            for old in old_grades.iter().filter(|_| gives_grades) {
                console::print(&old.compared_with(&run))?;
            }
        }
        if let Some(moved) = written? {
            console::note(&moved.to_string());
        }
        let main_file = if self.format.contains(&Format::Html) {
            out_dir::HTML
        } else {
            out_dir::REPORT
        };
        console::note(&format!("Report: {}", shown(&out.path().join(main_file))));
        if let Some(filled) = filled.context("cannot fill the gradebook")? {
            console::note(&filled.closing_lines(&shown(&gradebook_path)).join("\n"));
        }
        let zip = out.path().join(out_dir::FEEDBACK_ZIP);
        let has_uploads = run
            .submissions
            .iter()
            .any(|one| one.feedback_file.is_some());
        if has_uploads && gives_grades && self.format.contains(&Format::Html) && zip.is_file() {
            console::note(&format!("Feedback to upload: {}", shown(&zip)));
        }
        if lacks_gradebook {
            console::error(
                "no gradebook is written, as the run is incomplete; finish it with --resume",
            );
        }
        let status = run.status();
        // Freeing each result would take a noticeable part of a large run, and the process is about
        // to end.
        std::mem::forget(run);
        Ok(status)
    }
}

/// Notes in `run` what has changed since `baseline`, if there is one, and warns of cases that have
/// gone.
pub fn compare_with_baseline(run: &mut Run, baseline: Option<Run>) {
    let Some(baseline) = baseline else { return };
    let changes = Changes::between(&baseline, run);
    if !changes.removed.is_empty() {
        let gone = changes
            .removed
            .iter()
            .map(|change| format!("{} of {}", change.case, change.submission));
        console::warn(&format!(
            "in the baseline, but gone from this run: {}",
            listed(gone)
        ));
    }
    run.baseline = Some(changes);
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
