//! `tilejudge stress`

use super::args::built_in_puzzle;
use super::console::{self, Bar};
use super::output::{Origin, OutputArgs};
use super::program_args::ProgramArgs;
use crate::build::Code;
use crate::cases::Store;
use crate::files::shown;
use crate::out_dir::OutDir;
use crate::puzzle::{Example, Puzzles};
use crate::random::Seed;
use crate::record::{Finding, PuzzleId, Status};
use crate::stress::Stress;
use crate::submission::{Roster, Wanted};
use std::hash::BuildHasher;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

/// Find an input that a program fails on, shrink it, and name the mistake
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("program").required(true), after_help = "\
Examples:
  tilejudge stress --submissions ada.py --puzzle scrabble
  tilejudge stress --submissions class/ --seed 7 --save cases/")]
pub struct Args {
    /// The puzzle [default: from each program's path]
    #[arg(long, value_parser = built_in_puzzle(), ignore_case = true)]
    puzzle: Option<PuzzleId>,
    /// Gives the same inputs and findings again [default: a new one, which is printed]
    #[arg(long)]
    seed: Option<u64>,
    /// The most inputs to try on each program
    #[arg(long, value_name = "N", default_value = "2000")]
    runs: NonZeroU32,
    /// Add each distinct counterexample to this folder of cases
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    #[command(flatten)]
    programs: ProgramArgs,
    #[command(flatten)]
    output: OutputArgs,
}

/// Searches for an input that each program fails on, and writes the reports.
pub fn run(args: &Args) -> anyhow::Result<Status> {
    let (settings, languages) = args.programs.settle(args.puzzle.clone())?;
    let puzzles = Puzzles::built_in(&settings);
    let forced = args.puzzle.as_ref();
    let ids = match forced {
        Some(id) => vec![id],
        None => puzzles.named().iter().map(|puzzle| &puzzle.id).collect(),
    };
    let wanted = Wanted {
        puzzles: &puzzles,
        forced,
        ids,
    };
    let roster = args
        .programs
        .roster(&languages, &wanted, &args.output.out)?;
    anyhow::ensure!(
        args.programs.cmd.is_none() || roster.programs.len() == 1,
        "the command names no puzzle; pass --puzzle with one of {}",
        puzzles.names()
    );

    let out = OutDir::claim(&args.output.out)?;
    let store = args
        .save
        .as_deref()
        .map(|folder| Store::open(folder, &puzzles))
        .transpose()?;
    let private = args
        .save
        .iter()
        .cloned()
        .chain([out.path().to_owned()])
        .collect();
    let judge = args.programs.judge(&settings, languages, private)?;
    crate::interrupt::listen()?;
    // A short seed is easy to type again.
    let seed = args
        .seed
        .unwrap_or_else(|| std::hash::RandomState::new().hash_one(()) % 1_000_000);
    console::print(&format!("Seed {seed}\n\n"))?;

    let mut run = Stress {
        settings: &settings,
        seed: Seed(seed),
        runs: args.runs.get() as usize,
        puzzles: &puzzles,
        roster: &roster,
        judge: &judge,
        progress: &Bar::new(),
    }
    .run();
    run.sandbox = Some(judge.builder.containment());
    drop(judge);

    let paths = crate::report::finding_paths(&run.findings, out.path());
    for (finding, paths) in run.findings.iter_mut().zip(paths) {
        finding.reproduce = reproduce_command(args, &puzzles, &roster, finding, &paths.input);
    }
    let saved = store.map_or(Ok(()), |store| save(store, &puzzles, &run.findings));
    let status = args.output.publish(&out, run, &puzzles, Origin::NewRun)?;
    saved.map(|()| status)
}

/// The command that grades a finding's program on the finding's case, whose input is at `input`.
fn reproduce_command(
    args: &Args,
    puzzles: &Puzzles,
    roster: &Roster,
    finding: &Finding,
    input: &Path,
) -> Option<String> {
    let mut programs = roster.programs.iter();
    let program = programs.find(|program| {
        program.submission == finding.submission && program.puzzle == finding.puzzle
    })?;
    let mut words = vec!["tilejudge".to_owned(), "grade".to_owned(), shown(input)];
    words.extend(match &program.code {
        Code::Source(source) => ["--submissions".to_owned(), shown(&source.path)],
        Code::Command(command) => ["--cmd".to_owned(), command.clone()],
    });
    // The input's name has the puzzle's, which is enough unless the words name another too.
    if puzzles.named_in(&words.concat()).is_none() {
        words.extend(["--puzzle".to_owned(), finding.puzzle.to_string()]);
    }
    words.extend(args.programs.as_given());
    shlex::try_join(words.iter().map(String::as_str)).ok()
}

fn save(mut store: Store<'_>, puzzles: &Puzzles, findings: &[Finding]) -> anyhow::Result<()> {
    for finding in findings {
        let Some(puzzle) = puzzles.get(&finding.puzzle) else {
            continue;
        };
        let stem = if finding.mistakes.is_empty() {
            "counterexample".to_owned()
        } else {
            finding.mistakes.join("-and-")
        };
        let example = Example {
            input: finding.input.clone(),
            output: finding.expected.clone(),
        };
        if let Some(path) = store.add(puzzle, &stem, &example)? {
            console::note(&format!("Saved {}", shown(&path)));
        }
    }
    Ok(())
}
