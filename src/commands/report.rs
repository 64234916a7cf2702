//! `tilejudge report`: writes the reports of a stored run, or merges its shards.

use super::appeals::{adopt_appeals, check_appeals};
use super::grade::conclude;
use super::publish::{Publisher, read_baseline, read_report, report_file};
use super::{Config, Console};
use crate::record::{PuzzleId, Run, RunKind, merge};
use crate::report::out_dir::OutDir;
use itertools::Itertools;
use std::path::PathBuf;

/// `reports` are one whole run, or all the shards of one.
pub fn report(config: &Config, reports: &[PathBuf], console: &dyn Console) -> anyhow::Result<Run> {
    let mut runs: Vec<_> = reports.iter().map(|path| read_report(path)).try_collect()?;
    let baseline = read_baseline(config)?;
    let is_whole = runs.len() == 1 && runs[0].shard.is_none();
    let mut run = if is_whole {
        runs.remove(0)
    } else {
        merge(runs)?
    };
    if !is_whole {
        conclude(&mut run);
    }

    anyhow::ensure!(
        config.gradebook.is_none() || run.kind == RunKind::Programs,
        "a gradebook is filled only from a run of `grade` on contestants"
    );
    // A puzzle that is broken has results, but no size.
    let judged = run.results.iter().map(|result| &result.puzzle).dedup();
    let ids = run.puzzles.iter().map(|size| &size.puzzle).chain(judged);
    let ids = ids
        .filter(|&id| *id != PuzzleId::UNKNOWN)
        .sorted()
        .dedup()
        .collect();
    let form = |book| config.form(book, &run.settings, ids, &run.submissions);
    let form = config.read_gradebook()?.map(form).transpose()?;

    let out = OutDir::claim(&config.out)?;
    let first = report_file(&reports[0]);
    if !out.holds(&first) && run.kind == RunKind::Programs {
        check_appeals(&run, out.path())?;
    }
    if !is_whole {
        adopt_appeals(&run, first.parent().unwrap_or(&first), out.path())?;
    }
    let publisher = Publisher {
        is_same_run: is_whole && baseline.is_none() && out.holds(&first),
        baseline,
        form,
        ..Publisher::new(config, &out, console)
    };
    publisher.publish(&mut run);
    Ok(run)
}
