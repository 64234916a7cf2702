//! `tilejudge report`

use super::gradebook::GradebookArgs;
use super::output::{Origin, OutputArgs, compare_with_baseline, read_report, report_file};
use crate::commands::appeals::{adopt_appeals, check_appeals};
use crate::record::{RunKind, Status, merge};
use crate::report::out_dir::OutDir;
use std::path::PathBuf;

/// Render a report.json again, or merge the shards of a run
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tilejudge report reports/report.json --format csv,junit
  tilejudge report shards/*/report.json --out reports")]
pub struct Args {
    /// One report.json, or that of every shard
    #[arg(required = true, value_name = "REPORT")]
    reports: Vec<PathBuf>,
    /// An earlier report.json. Only failures that it does not have give exit code 1
    #[arg(long, value_name = "REPORT")]
    baseline: Option<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    gradebook: GradebookArgs,
}

/// Writes reports from stored runs, merging them if they are shards.
pub fn run(args: &Args) -> anyhow::Result<Status> {
    let mut runs: Vec<_> = args
        .reports
        .iter()
        .map(|path| read_report(path))
        .collect::<Result<_, _>>()?;
    let baseline = args.baseline.as_deref().map(read_report).transpose()?;
    let is_whole = runs.len() == 1 && runs[0].shard.is_none();
    let mut run = if is_whole {
        runs.remove(0)
    } else {
        merge(runs)?
    };
    let puzzles = crate::commands::grade::puzzles_of(&run);
    if !is_whole {
        crate::commands::grade::conclude(&mut run, &puzzles);
    }

    anyhow::ensure!(
        args.gradebook.gradebook.is_none() || run.kind == RunKind::Programs,
        "a gradebook is filled only from a run of `grade` on contestants"
    );
    let ids = run.puzzles.iter().map(|size| &size.puzzle).collect();
    let form = args.gradebook.form(&run.settings, ids, &run.submissions)?;

    let out = OutDir::claim(&args.output.out)?;
    let first = report_file(&args.reports[0]);
    let adds_formats = is_whole && baseline.is_none() && out.holds(&first);
    if !out.holds(&first) && run.kind == RunKind::Programs {
        check_appeals(&run, out.path())?;
    }
    if !is_whole {
        adopt_appeals(&run, first.parent().unwrap_or(&first), out.path())?;
    }
    compare_with_baseline(&mut run, baseline);
    let origin = if adds_formats {
        Origin::SameRun
    } else {
        Origin::NewRun
    };
    args.output.publish(&out, run, &puzzles, origin, form)
}
