//! `tilejudge grade`

use super::args::any_puzzle;
use super::console::Bar;
use super::output::{Origin, OutputArgs, compare_with_baseline, read_report};
use super::program_args::ProgramArgs;
use crate::cases::{self, NoCases};
use crate::grade::{CaseSet, Grading};
use crate::out_dir::{Journal, OutDir};
use crate::puzzle::Puzzles;
use crate::record::{PuzzleId, RunKind, Shard, Status};
use crate::submission::{Roster, Wanted};
use std::path::PathBuf;

/// Grade the built-in solvers, a class or a command on folders of cases
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilejudge grade cases/
  tilejudge grade cases/ --submissions class/ --format html,csv
  tilejudge grade tests/ --puzzle none --cmd 'python3 solve.py'")]
pub struct Args {
    /// Folders of cases, or single case files
    #[arg(default_value = "cases")]
    cases: Vec<PathBuf>,
    /// The puzzle, or none for any other stdin/stdout puzzle [default: from each path, else from
    /// the content]
    #[arg(long, value_parser = any_puzzle(), ignore_case = true)]
    puzzle: Option<PuzzleId>,
    /// An earlier report.json. Only failures that it does not have give exit code 1
    #[arg(long, value_name = "REPORT")]
    baseline: Option<PathBuf>,
    /// Do part K of N of the work; `tilejudge report` merges the parts
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Keep the results in --out whose program, case and settings have not changed
    #[arg(long)]
    resume: bool,
    #[command(flatten)]
    programs: ProgramArgs,
    #[command(flatten)]
    output: OutputArgs,
}

/// Grades the programs, or the references if there are none, and writes the reports.
pub fn run(args: &Args) -> anyhow::Result<Status> {
    let has_program = args.programs.has_program();
    let forced = args.puzzle.as_ref();
    anyhow::ensure!(
        has_program || forced != Some(&PuzzleId::NONE),
        "--puzzle none has no built-in solver; pass --submissions or --cmd"
    );
    let (settings, languages) = args.programs.settle(args.puzzle.clone())?;
    let puzzles = Puzzles::built_in(&settings);
    let baseline = args.baseline.as_deref().map(read_report).transpose()?;
    let mut out = OutDir::claim(&args.output.out)?;
    out.note_cases(&args.cases);
    let files = cases::discover(&args.cases, &puzzles)?;
    crate::interrupt::listen()?;

    let progress = Bar::new();
    let mut cases = CaseSet::streamed(&files, &puzzles, forced);
    let mut roster = Roster::of_reference();
    let mut private = Vec::new();
    if has_program {
        cases = cases.hold(&progress);
        let mut ids = cases.puzzle_ids();
        anyhow::ensure!(!ids.is_empty(), no_cases(args));
        ids.retain(|&id| *id != PuzzleId::UNKNOWN);
        let wanted = Wanted {
            puzzles: &puzzles,
            forced,
            ids: ids.into_iter().collect(),
        };
        roster = args.programs.roster(&languages, &wanted, out.path())?;
        private = [
            args.cases.clone(),
            cases::places(&files),
            vec![out.path().to_owned()],
        ]
        .concat();
    }
    let judge = args.programs.judge(&settings, languages, private)?;
    let containment = judge.builder.containment();
    // Solving a case with a built-in solver costs no more than looking it up would.
    let journal = if has_program {
        Some(out.open_journal(args.resume, containment.enabled)?)
    } else {
        None
    };

    let grading = Grading {
        kind: if has_program {
            RunKind::Programs
        } else {
            RunKind::Reference
        },
        settings: &settings,
        shard: args.shard,
        cases: &cases,
        roster: &roster,
        judge: &judge,
        journal: journal.as_ref(),
        progress: &progress,
    };
    let mut run = grading.run();
    drop(progress);
    drop(judge);
    journal.map_or(Ok(()), Journal::close)?;
    anyhow::ensure!(
        has_program || run.shard.is_some() || run.partial || !run.results.is_empty(),
        no_cases(args)
    );
    run.sandbox = has_program.then_some(containment);
    compare_with_baseline(&mut run, baseline);
    drop(cases);
    // Freeing each path would take a noticeable part of a large run.
    std::mem::forget(files);
    args.output.publish(&out, run, &puzzles, Origin::NewRun)
}

/// The error for cases that `--puzzle` leaves out, all of them.
fn no_cases(args: &Args) -> NoCases {
    NoCases::ForPuzzle(args.puzzle.clone().unwrap_or(PuzzleId::UNKNOWN))
}
