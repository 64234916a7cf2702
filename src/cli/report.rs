//! `tilejudge report`

use super::options::{Origin, OutputArgs, read_report, report_file};
use crate::record::{Status, merge};
use std::path::PathBuf;

/// Render a report.json again, or merge the shards of a run
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  tilejudge report reports/report.json --format csv,junit\n  tilejudge report shards/*/report.json --out reports"
)]
pub struct Args {
    /// One report.json, or that of every shard
    #[arg(required = true, value_name = "REPORT")]
    reports: Vec<PathBuf>,
    /// An earlier report.json. Only failures that it does not have give exit code 1
    #[arg(long, value_name = "REPORT")]
    baseline: Option<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let mut runs: Vec<_> = args
        .reports
        .iter()
        .map(|path| read_report(path))
        .collect::<Result<_, _>>()?;
    let baseline = args.baseline.as_deref().map(read_report).transpose()?;
    let out = args.output.claim()?;
    let is_whole = runs.len() == 1 && runs[0].shard.is_none();
    let adds_formats = is_whole && baseline.is_none() && out.holds(&report_file(&args.reports[0]));
    let run = if is_whole {
        runs.remove(0)
    } else {
        let mut merged = merge(runs)?;
        crate::grade::conclude(&mut merged);
        merged
    };
    args.output.publish(
        &out,
        run,
        baseline,
        if adds_formats {
            Origin::SameRun
        } else {
            Origin::NewRun
        },
    )
}
