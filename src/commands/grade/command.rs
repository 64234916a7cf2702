//! `tilejudge grade`

use super::args::CommonArgs;
use super::console::{self, Bar};
use super::gradebook::GradebookArgs;
use super::output::{Origin, OutputArgs, compare_with_baseline, read_report};
use super::program_args::ProgramArgs;
use crate::base::text::listed;
use crate::commands::appeals::{Hearing, OldGrade, Regrade};
use crate::commands::grade::{CaseSet, Grading, Reuse};
use crate::commands::session::{Opening, Session};
use crate::commands::time_limits::Measured;
use crate::course::submission::{Roster, Wanted};
use crate::puzzle::cases::NoCases;
use crate::puzzle::load::Purpose;
use crate::record::{PuzzleId, RunKind, ScoreBy, Shard, Status};
use crate::report::out_dir::{Journal, OutDir};
use std::num::NonZeroU16;
use std::path::PathBuf;

/// Grade a class, a repository, a command or the puzzles' own solutions on folders of cases
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilejudge grade cases/
  tilejudge grade cases/ --submissions submissions.zip --gradebook export.csv
  tilejudge grade cases/ --submissions class/ --format html,csv
  tilejudge grade tests/ --submissions class/ --tolerance 1e-6
  tilejudge grade tests/ --submissions solutions/ --by-folder
  tilejudge grade tests/ --puzzle none --cmd 'python3 solve.py'")]
pub struct Args {
    /// Folders of cases, Kattis packages, or single case files [default: cases, or a puzzle's own
    /// folder]
    cases: Vec<PathBuf>,
    /// Each folder of cases is a puzzle of that name, and each source file a program
    #[arg(long, requires = "submissions", conflicts_with = "puzzle")]
    by_folder: bool,
    /// Exit with 2 if a program has no cases, or a puzzle no program
    #[arg(long)]
    strict: bool,
    /// What points are given for
    #[arg(
        long,
        value_name = "BY",
        default_value = "cases",
        ignore_case = true,
        requires = "program"
    )]
    score: ScoreBy,
    /// An earlier report.json. Only failures that it does not have give exit code 1
    #[arg(long, value_name = "REPORT")]
    baseline: Option<PathBuf>,
    /// Do part K of N of the work; `tilejudge report` merges the parts
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Keep the results in --out whose program, case and settings have not changed
    #[arg(long)]
    resume: bool,
    /// As --resume, but judge this contestant anew. With PATH, that work stands for theirs in later
    /// runs too; without, their hand-in does. May be repeated
    #[arg(
        long,
        value_name = "NAME[=PATH]",
        requires = "submissions",
        conflicts_with = "by_folder"
    )]
    regrade: Vec<Regrade>,
    /// Just the cases whose id, or the end of it, fits this glob. May be repeated
    #[arg(long = "case", value_name = "GLOB")]
    case_globs: Vec<String>,
    /// Stop each program at the first case that it fails
    #[arg(long, conflicts_with_all = ["shard", "baseline"])]
    fail_fast: bool,
    /// Stop each program after this many time-outs in a row; its other cases earn no points
    #[arg(long, value_name = "N", requires = "program", conflicts_with_all = ["shard", "fail_fast"])]
    max_timeouts: Option<NonZeroU16>,
    #[command(flatten)]
    programs: ProgramArgs,
    #[command(flatten)]
    common: CommonArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    gradebook: GradebookArgs,
}

/// Grades the programs, or the references if there are none, and writes the reports.
pub fn run(args: &Args) -> anyhow::Result<Status> {
    let arguments = args.common.cases(&args.cases, &["cases"]);
    let has_program = args.programs.has_program();
    let baseline = args.baseline.as_deref().map(read_report).transpose()?;
    anyhow::ensure!(
        args.gradebook.gradebook.is_none()
            || (args.programs.submissions.is_some() && args.shard.is_none()),
        "--gradebook needs --submissions; for shards, pass it to `tilejudge report`"
    );
    crate::base::interrupt::listen()?;
    crate::commands::grade::listen_for_deadline()?;
    let opening = Opening {
        cases: &arguments,
        common: &args.common,
        programs: &args.programs,
        purpose: if has_program {
            Purpose::Grade
        } else {
            Purpose::Solve
        },
        by_folder: args.by_folder,
        private: (args.regrade.iter().filter_map(|one| one.work.clone()))
            .chain([args.output.out.clone()])
            .collect(),
    };
    let mut session = opening.open()?;
    session.canvas_ids = args.gradebook.canvas_ids()?;
    session.settings.strict = args.strict;
    session.settings.fail_fast = args.fail_fast;
    session.settings.max_timeouts = args.max_timeouts;
    session.settings.score = args.score;
    session.settings.part_of_a_puzzle =
        has_program && (session.definitions.iter()).any(|one| one.all_cases.is_some());
    let chosen = session.forced().and_then(|id| session.puzzles.get(id));
    if let Some(puzzle) = chosen.filter(|puzzle| !has_program && puzzle.solution.is_none()) {
        anyhow::bail!(
            "--puzzle {} has no built-in solver; pass --submissions or --cmd",
            puzzle.id
        );
    }
    let mut out = OutDir::claim(&args.output.out)?;
    out.note_cases(&arguments);
    let containment = session.containment(&args.programs);
    let resumes = args.resume || !args.regrade.is_empty();
    // A quick look at a few results must not cost a later --resume the class's.
    let keeps_journal = resumes || session.settings.is_selective() || !args.case_globs.is_empty();
    // Solving a case with a built-in solver costs no more than looking it up would.
    let mut journal = (has_program && keeps_journal)
        .then(|| out.open_journal(true, containment.enabled))
        .transpose()?;
    let mut measured = Measured::default();
    if has_program {
        for definition in &session.definitions {
            for warning in &definition.warnings {
                console::warn(&format!("{}: {warning}", definition.id));
            }
        }
        measured = Measured::settle(&mut session, journal.as_ref());
    }
    if !args.case_globs.is_empty() {
        session.keep_cases(&args.case_globs)?;
    }

    let (puzzles, forced) = (&session.puzzles, session.forced());
    let progress = Bar::new();
    let mut cases = CaseSet::streamed(&session.cases, puzzles, forced);
    let mut roster = Roster::of_reference();
    let (mut regraded, mut appeals) = (Vec::new(), Vec::new());
    let mut form = None;
    if has_program {
        cases = cases.hold(&progress);
        let mut ids = cases.puzzle_ids();
        anyhow::ensure!(!ids.is_empty(), no_cases(&session));
        ids.retain(|&id| *id != PuzzleId::UNKNOWN);
        let has_rules = |id: &PuzzleId| puzzles.get(id).is_some_and(|one| !one.rules().is_empty());
        let by_cases = listed(ids.iter().filter(|id| !has_rules(id)).map(|id| id.as_str()));
        if args.score == ScoreBy::Rules && !by_cases.is_empty() {
            console::warn(&format!(
                "only a built-in puzzle has rules, so the points are by cases for {by_cases}"
            ));
        }
        let wanted = Wanted {
            puzzles,
            forced,
            ids: ids.into_iter().collect(),
        };
        roster = args.programs.roster(&session, &wanted, &args.output)?;
        let class = args.programs.search(&session, &wanted, &args.output);
        let hearing = (class.filter(|_| !args.by_folder))
            .map(|class| {
                Hearing::hold(
                    &args.regrade,
                    &mut roster,
                    &class,
                    &cases,
                    &session.settings,
                )
            })
            .transpose()?;
        form = args
            .gradebook
            .form(&session.settings, wanted.ids, &roster.submissions)?;
        // Nothing more can be refused, so the folder may change.
        if let Some(mut hearing) = hearing {
            hearing.store()?;
            (regraded, appeals) = (hearing.regraded, hearing.upheld);
        }
        if journal.is_none() {
            journal = Some(out.open_journal(false, containment.enabled)?);
        }
    }
    journal.iter().for_each(|journal| measured.record(journal));

    let grading = Grading {
        kind: if has_program {
            RunKind::Programs
        } else {
            RunKind::Reference
        },
        settings: &session.settings,
        shard: args.shard,
        cases: &cases,
        roster: &roster,
        judge: &session.judge,
        journal: journal.as_ref(),
        reuse: &if resumes {
            Reuse::AllBut(regraded.clone())
        } else {
            Reuse::Nobodys
        },
        progress: &progress,
    };
    let (mut run, reused) = grading.run();
    drop(progress);
    journal.map_or(Ok(()), Journal::close)?;
    anyhow::ensure!(
        has_program || run.shard.is_some() || run.partial || !run.results.is_empty(),
        no_cases(&session)
    );
    run.sandbox = has_program.then_some(containment);
    run.appeals = appeals;
    compare_with_baseline(&mut run, baseline);
    let old_grades = OldGrade::find(&regraded, &out, &run);
    drop(cases);
    let status = args
        .output
        .publish(&out, run, puzzles, Origin::Regraded(&old_grades), form)?;
    if resumes && has_program {
        console::note(&reused.to_string());
    }
    let status = status.max(session.status());
    // Freeing each path would take a noticeable part of a large run.
    std::mem::forget(session.cases);
    Ok(status)
}

/// The error for cases that `--puzzle` leaves out, all of them.
fn no_cases(session: &Session) -> NoCases {
    NoCases::ForPuzzle(session.forced().cloned().unwrap_or(PuzzleId::UNKNOWN))
}
