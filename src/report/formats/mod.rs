//! The report formats. To add one, give it a file here with a `write` function, a variant of
//! [`Format`], and a line in [`Format::stage`]. One that contestants read is made from `Feedback`.

mod csv;
mod gradescope;
mod html;
mod junit;
mod markdown;
mod stems;
mod zips;

use super::out_dir::{FINDINGS, REPORT};
use super::view::View;
use crate::base::files::{FileError, Staged, numbered};
use crate::puzzle::cases::{HOUSE_RULE_SUFFIX, PairPaths};
use crate::record::{Finding, Run};
use std::collections::BTreeSet;
use std::io::{self, BufWriter, Write};
use std::path::Path;

/// A value of `--format`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// report.json, which is always written
    Json,
    /// report.html and, for contestants, feedback/
    Html,
    /// junit.xml
    Junit,
    /// grades.csv
    Csv,
    /// summary.md
    #[value(alias = "md")]
    Markdown,
    /// results.json, of one contestant
    Gradescope,
    /// sources.zip, with the code that was graded
    Sources,
}

type File<'a> = BufWriter<&'a std::fs::File>;

impl Format {
    fn stage(self, view: &View<'_>, out: &Path) -> Result<Vec<Staged>, FileError> {
        let one_file = |name, write: fn(&View<'_>, &mut File<'_>) -> io::Result<()>| {
            let staged = Staged::write(&out.join(name), |file| write(view, file))?;
            Ok(vec![staged])
        };
        match self {
            Self::Json => Ok(Vec::new()),
            Self::Html => html::stage(view, out),
            Self::Junit => one_file("junit.xml", junit::write),
            Self::Csv => one_file("grades.csv", csv::write),
            Self::Markdown => one_file("summary.md", markdown::write),
            Self::Gradescope => one_file("results.json", gradescope::write),
            Self::Sources => one_file("sources.zip", zips::write_sources),
        }
    }
}

/// Writes the files of a scored run for the folder `out`, with `report.json` first. Each is under
/// a hidden name, so that none takes its place before all are whole.
pub fn stage(run: &Run, formats: &[Format], out: &Path) -> Result<Vec<Staged>, FileError> {
    let report = Staged::write(&out.join(REPORT), |file| write_json(run, file))?;
    let mut staged = vec![report];
    for (finding, paths) in run.findings.iter().zip(finding_paths(&run.findings, out)) {
        staged.push(Staged::text(&paths.input, &finding.input)?);
        staged.push(Staged::text(&paths.expected, &finding.expected)?);
    }
    if formats.iter().any(|&format| format != Format::Json) {
        let view = View::new(run);
        for format in formats {
            staged.extend(format.stage(&view, out)?);
        }
    }
    Ok(staged)
}

/// The case that each finding is written as.
pub fn finding_paths(findings: &[Finding], out: &Path) -> Vec<PairPaths> {
    let stems = stems::of(findings.iter().map(|finding| &*finding.submission));
    let mut taken = BTreeSet::new();
    let paths = |one: &Finding| {
        let suffix = if one.house_rule {
            HOUSE_RULE_SUFFIX
        } else {
            ""
        };
        // The contestant `a` on `b-c` reads as `a-b` on `c`.
        let wanted = format!("{}-{}", stems[&*one.submission], one.puzzle);
        let free = numbered(&wanted)
            .map(|stem| stem + suffix)
            .find(|stem| taken.insert(stem.clone()));
        PairPaths::new(&out.join(FINDINGS), &free.unwrap_or_default())
    };
    findings.iter().map(paths).collect()
}

fn write_json(value: &impl serde::Serialize, file: &mut File<'_>) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut *file, value)?;
    file.write_all(b"\n")
}
