//! Writes every file of a run in full, each under a hidden name, before any takes its place.

use super::view::{View, with_view};
use super::{Format, csv, html, junit, markdown};
use crate::cases::pair_paths;
use crate::files::{FileError, Staged, Stems};
use crate::games::Subject;
use crate::out_dir::{CSV, FEEDBACK, FINDINGS, HTML, JUNIT, MARKDOWN, REPORT};
use crate::record::{Finding, Run};
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// The files of `run` for the folder `out`, with `report.json` first.
pub fn stage(run: &Run, formats: &[Format], out: &Path) -> Result<Vec<Staged>, FileError> {
    let mut staged = vec![Staged::write(&out.join(REPORT), |file| {
        write_json(run, file)
    })?];
    for (finding, [input, output]) in run.findings.iter().zip(finding_paths(&run.findings, out)) {
        staged.push(Staged::text(&input, &finding.input)?);
        staged.push(Staged::text(&output, &finding.expected)?);
    }
    if formats.iter().all(|&format| format == Format::Json) {
        return Ok(staged);
    }
    with_view(run, |view| {
        for format in formats {
            match format {
                Format::Json => {}
                Format::Html => staged.extend(stage_pages(view, out)?),
                Format::Junit => staged.push(Staged::write(&out.join(JUNIT), |file| {
                    junit::write(view, file)
                })?),
                Format::Csv => staged.push(Staged::write(&out.join(CSV), |file| {
                    csv::write(view, file)
                })?),
                Format::Markdown => {
                    staged.push(Staged::text(&out.join(MARKDOWN), &markdown::render(view))?)
                }
            }
        }
        Ok(staged)
    })
}

/// The input and the expected file that each finding is written to.
pub fn finding_paths(findings: &[Finding], out: &Path) -> Vec<[PathBuf; 2]> {
    let mut stems: BTreeMap<Subject, Stems> = BTreeMap::new();
    let mut paths = Vec::new();
    for finding in findings {
        let name = stems
            .entry(finding.puzzle)
            .or_default()
            .next(&finding.submission);
        paths.push(pair_paths(
            &out.join(FINDINGS),
            &format!("{name}-{}", finding.puzzle),
        ));
    }
    paths
}

fn stage_pages(view: &View<'_>, out: &Path) -> Result<Vec<Staged>, FileError> {
    let paths = feedback_paths(view, out);
    let page = |(standing, path): (_, &PathBuf)| {
        Staged::write(path, |file| html::write_feedback(view, standing, file))
    };
    let mut pages: Vec<_> = view
        .standings
        .par_iter()
        .zip(&paths)
        .map(page)
        .collect::<Result<_, _>>()?;
    pages.push(Staged::write(&out.join(HTML), |file| {
        html::write_report(view, &paths, file)
    })?);
    Ok(pages)
}

/// A page for each standing, if the run was of source files.
fn feedback_paths(view: &View<'_>, out: &Path) -> Vec<PathBuf> {
    let mut programs = view
        .run
        .submissions
        .iter()
        .flat_map(|submission| &submission.programs);
    if !programs.any(|program| program.language.is_some()) {
        return Vec::new();
    }
    // Stems are given in the order of the names, so that a contestant's page keeps its name as ranks change.
    let mut order: Vec<_> = (0..view.standings.len()).collect();
    order.sort_by_key(|&at| &view.standings[at].submission.name);
    let mut stems = Stems::default();
    let mut paths = vec![PathBuf::new(); order.len()];
    for at in order {
        paths[at] = out
            .join(FEEDBACK)
            .join(stems.next(&view.standings[at].submission.name) + ".html");
    }
    paths
}

fn write_json(run: &Run, mut file: impl Write) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut file, run)?;
    file.write_all(b"\n")
}
