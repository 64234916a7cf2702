//! `tilejudge stress`

use super::console::{self, Bar};
use super::options::{Origin, OutputArgs, ProgramArgs, known_puzzle};
use crate::build::Code;
use crate::cases::Store;
use crate::files::shown;
use crate::games::{Puzzle, Seed, Subject};
use crate::record::{Command, Finding, PuzzleSize, Run, Status};
use crate::stress::{Campaign, stress};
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
    #[arg(long, value_parser = known_puzzle(), ignore_case = true)]
    puzzle: Option<Puzzle>,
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

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let forced = args.puzzle.map(Subject::Known);
    let (mut settings, languages) = args.programs.settle(forced)?;
    // A short seed is easy to type again.
    let seed = args
        .seed
        .unwrap_or_else(|| std::hash::RandomState::new().hash_one(()) % 1_000_000);
    let campaign = Campaign {
        seed: Seed(seed),
        runs: args.runs.get() as usize,
    };
    (settings.seed, settings.runs) = (Some(campaign.seed), Some(campaign.runs));
    let subjects = forced.map_or_else(
        || Puzzle::ALL.map(Subject::Known).into(),
        |subject| vec![subject],
    );
    let roster = args
        .programs
        .roster(&languages, &Wanted { forced, subjects })?;
    anyhow::ensure!(
        args.programs.cmd.is_none() || roster.programs.len() == 1,
        "the command names no puzzle; pass --puzzle with one of {}",
        Puzzle::names()
    );

    let out = args.output.claim()?;
    let store = args.save.as_deref().map(Store::open).transpose()?;
    let private = args
        .save
        .iter()
        .cloned()
        .chain([out.path().to_owned()])
        .collect();
    let (judge, containment) = args.programs.judge(&settings, languages, private)?;
    crate::interrupt::listen()?;
    console::print(&format!("Seed {seed}\n\n"))?;
    let (trials, findings): (Vec<_>, Vec<_>) = stress(&roster, &judge, campaign, &Bar::new())
        .into_iter()
        .unzip();
    drop(judge);

    let mut run = Run::new(Command::Stress, settings);
    (run.partial, run.sandbox) = (trials.len() < roster.programs.len(), Some(containment));
    run.puzzles = PuzzleSize::count(roster.programs.iter().map(|program| program.subject));
    run.puzzles.iter_mut().for_each(|size| size.cases = 1);
    (run.trials, run.findings) = (trials, findings.into_iter().flatten().collect());
    run.submissions.clone_from(&roster.submissions);
    note_commands(args, out.path(), &roster, &mut run.findings);
    let saved = store.map_or(Ok(()), |store| save(store, &run.findings));
    let status = args.output.publish(&out, run, None, Origin::NewRun)?;
    saved.map(|()| status)
}

/// Gives each finding the command that grades its case in `findings/`.
fn note_commands(args: &Args, out: &Path, roster: &Roster, findings: &mut [Finding]) {
    let paths = crate::report::finding_paths(findings, out);
    for (finding, [input, _]) in findings.iter_mut().zip(paths) {
        let program = roster.programs.iter().find(|program| {
            program.submission == finding.submission && program.subject == finding.puzzle
        });
        let (flag, value) = match program.map(|program| &program.code) {
            Some(Code::Source(source)) => ("--submissions", shown(&source.path)),
            Some(Code::Command(command)) => ("--cmd", command.clone()),
            None => continue,
        };
        let mut words: Vec<_> = ["tilejudge", "grade", &shown(&input), flag, &value]
            .map(String::from)
            .into();
        if Puzzle::ALL.iter().any(|other| {
            other.name() != finding.puzzle.name()
                && words.concat().to_lowercase().contains(other.name())
        }) {
            words.extend(["--puzzle".to_owned(), finding.puzzle.to_string()]);
        }
        words.extend(args.programs.as_given());
        finding.reproduce = shlex::try_join(words.iter().map(String::as_str)).ok();
    }
}

fn save(mut store: Store, findings: &[Finding]) -> anyhow::Result<()> {
    for (finding, puzzle) in findings
        .iter()
        .filter_map(|finding| Some((finding, finding.puzzle.puzzle()?)))
    {
        let stem = if finding.mistakes.is_empty() {
            "counterexample".to_owned()
        } else {
            finding.mistakes.join("-and-")
        };
        if let Some(path) = store.add(puzzle, &stem, &*puzzle.rules().load(&finding.input)?)? {
            console::note(&format!("Saved {}", shown(&path)));
        }
    }
    Ok(())
}
