//! Writes every file of a run in full, each under a hidden name, before any takes its place.

mod csv;
mod gradescope;
mod html;
mod junit;
mod markdown;
mod stems;
mod zips;

use super::Format;
use crate::base::files::{FileError, Staged};
use crate::puzzle::Puzzles;
use crate::puzzle::cases::{HOUSE_RULE_SUFFIX, PairPaths};
use crate::record::{Finding, Run};
use crate::report::disclosure::Disclosed;
use crate::report::out_dir::{
    CSV, FEEDBACK, FEEDBACK_ZIP, FINDINGS, GRADESCOPE, HTML, JUNIT, MARKDOWN, REPORT, SOURCES_ZIP,
};
use crate::report::view::View;
use crate::report::wording::feedback::Feedback;
use rayon::prelude::*;
use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;
use stems::safe_stems;

/// The files of `run` for the folder `out`, with `report.json` first.
pub fn stage(
    run: &Run,
    puzzles: &Puzzles,
    formats: &[Format],
    out: &Path,
) -> Result<Vec<Staged>, FileError> {
    let mut staged = vec![Staged::write(&out.join(REPORT), |file| {
        write_json(run, file)
    })?];
    for (finding, paths) in run.findings.iter().zip(finding_paths(&run.findings, out)) {
        staged.push(Staged::text(&paths.input, &finding.input)?);
        staged.push(Staged::text(&paths.expected, &finding.expected)?);
    }
    let view = LazyCell::new(|| View::new(run, puzzles));
    for format in formats {
        match format {
            Format::Json => {}
            Format::Html => staged.extend(stage_pages(&view, out)?),
            Format::Junit => staged.push(Staged::write(&out.join(JUNIT), |file| {
                junit::write(&view, file)
            })?),
            Format::Csv => staged.push(Staged::write(&out.join(CSV), |file| {
                csv::write(&view, file)
            })?),
            Format::Gradescope => staged.push(Staged::write(&out.join(GRADESCOPE), |file| {
                let [standing] = &view.standings[..] else {
                    return Err(io::Error::other(
                        "it is for one contestant; grade one, or pass --only",
                    ));
                };
                gradescope::write(
                    &Feedback::new(&Disclosed::new(&view, standing), puzzles),
                    file,
                )
            })?),
            Format::Sources => staged.push(Staged::write(&out.join(SOURCES_ZIP), |file| {
                zips::write_sources(run, file)
            })?),
            Format::Markdown => {
                staged.push(Staged::text(&out.join(MARKDOWN), &markdown::render(&view))?)
            }
        }
    }
    Ok(staged)
}

/// The case that each finding is written as.
pub fn finding_paths(findings: &[Finding], out: &Path) -> Vec<PairPaths> {
    let mut names: Vec<_> = findings.iter().map(|one| &*one.submission).collect();
    names.sort_unstable();
    names.dedup();
    let stems: BTreeMap<_, _> = names.iter().copied().zip(safe_stems(&names)).collect();
    let paths = |finding: &Finding| {
        let suffix = if finding.house_rule {
            HOUSE_RULE_SUFFIX
        } else {
            ""
        };
        let stem = format!("{}-{}{suffix}", stems[&*finding.submission], finding.puzzle);
        PairPaths::new(&out.join(FINDINGS), &stem)
    };
    findings.iter().map(paths).collect()
}

fn stage_pages(view: &View<'_>, out: &Path) -> Result<Vec<Staged>, FileError> {
    let names = feedback_names(view);
    let page = |(standing, name): (_, &String)| {
        let own = Disclosed::new(view, standing);
        Staged::write(&out.join(FEEDBACK).join(name), |file| {
            html::write_feedback(&Feedback::new(&own, view.puzzles), file)
        })
    };
    let mut pages: Vec<_> = view
        .standings
        .par_iter()
        .zip(&names)
        .map(page)
        .collect::<Result<_, _>>()?;
    let upload_names = view
        .standings
        .iter()
        .map(|one| one.submission.feedback_file.as_deref());
    let uploads: Vec<_> = upload_names
        .zip(&pages)
        .filter_map(|(name, page)| Some((name?, page)))
        .collect();
    if !uploads.is_empty() {
        let zip = Staged::write(&out.join(FEEDBACK_ZIP), |file| {
            zips::write_feedback(&uploads, file)
        })?;
        pages.push(zip);
    }
    pages.push(Staged::write(&out.join(HTML), |file| {
        html::write_report(view, &names, file)
    })?);
    Ok(pages)
}

/// The file name of each standing's page. There are none unless the run was of contestants' source
/// files.
fn feedback_names(view: &View<'_>) -> Vec<String> {
    let mut programs = view
        .run
        .submissions
        .iter()
        .flat_map(|submission| &submission.programs);
    if view.is_by_folder() || !programs.any(|program| program.language.is_some()) {
        return Vec::new();
    }
    let names = view.standings.iter().map(|one| &*one.submission.name);
    let stems = safe_stems(&names.collect::<Vec<_>>());
    stems.into_iter().map(|stem| stem + ".html").collect()
}

fn write_json(run: &Run, mut file: impl Write) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut file, run)?;
    file.write_all(b"\n")
}
