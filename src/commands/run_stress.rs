//! `tilejudge stress`

use super::args::CommonArgs;
use super::console::{self, Bar};
use super::output::{Origin, OutputArgs};
use super::program_args::ProgramArgs;
use crate::base::files::shown;
use crate::base::random::Seed;
use crate::base::text::listed;
use crate::commands::session::{Opening, Session};
use crate::commands::stress::Stress;
use crate::course::submission::{Roster, Wanted};
use crate::program::build::Code;
use crate::puzzle::cases::Store;
use crate::puzzle::load::{Definition, Purpose};
use crate::puzzle::{Example, Puzzles};
use crate::record::{Finding, PuzzleId, Status};
use crate::report::out_dir::OutDir;
use std::hash::BuildHasher;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

/// Find an input that a program fails on, shrink it, and name the mistake or the rule
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("program").required(true), after_help = "\
Examples:
  tilejudge stress --submissions ada.py --puzzle scrabble
  tilejudge stress --submissions class/ --seed 7 --save cases/
  tilejudge stress mean/ --submissions ada.py")]
pub struct Args {
    /// The folder of each puzzle that is not built in
    cases: Vec<PathBuf>,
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
    common: CommonArgs,
    #[command(flatten)]
    output: OutputArgs,
}

/// Searches for an input that each program fails on, and writes the reports.
pub fn run(args: &Args) -> anyhow::Result<Status> {
    let arguments = args.common.cases(&args.cases, &[]);
    crate::base::interrupt::listen()?;
    let opening = Opening {
        cases: &arguments,
        common: &args.common,
        programs: &args.programs,
        purpose: Purpose::Generate,
        by_folder: false,
        private: args
            .save
            .iter()
            .chain([&args.output.out])
            .cloned()
            .collect(),
    };
    let mut session = opening.open()?;
    session.measure_time_limits();
    let (puzzles, forced) = (&session.puzzles, session.forced());
    let ids = match (forced, Vec::from_iter(session.puzzle_ids())) {
        (Some(id), _) => vec![id],
        (None, ids) if !ids.is_empty() => ids,
        (None, _) if args.cases.is_empty() => {
            puzzles.named().iter().map(|puzzle| &puzzle.id).collect()
        }
        (None, _) => anyhow::bail!(
            "no puzzle in {}; add a puzzle.toml, or pass --solution",
            listed(args.cases.iter().map(|path| shown(path)))
        ),
    };
    let wanted = Wanted {
        puzzles,
        forced,
        ids,
    };
    let roster = args.programs.roster(&session, &wanted, &args.output)?;
    anyhow::ensure!(
        args.programs.cmd.is_none() || roster.programs.len() == 1,
        "the command names no puzzle; pass --puzzle with one of {}",
        puzzles.names()
    );
    let out = OutDir::claim(&args.output.out)?;
    let store = args
        .save
        .as_deref()
        .map(|folder| Store::open(folder, puzzles))
        .transpose()?;
    // A short seed is easy to type again.
    let seed = args
        .seed
        .unwrap_or_else(|| std::hash::RandomState::new().hash_one(()) % 1_000_000);
    console::print(&format!("Seed {seed}\n\n"))?;

    let mut run = Stress {
        settings: &session.settings,
        seed: Seed(seed),
        runs: args.runs.get() as usize,
        puzzles,
        cases: &session.cases,
        roster: &roster,
        judge: &session.judge,
        progress: &Bar::new(),
    }
    .run();
    run.sandbox = Some(session.containment(&args.programs));

    let paths = crate::report::finding_paths(&run.findings, out.path());
    for (finding, paths) in run.findings.iter_mut().zip(paths) {
        finding.reproduce = reproduce_command(args, &session, &roster, finding, &paths.input);
    }
    let saved = store.map_or(Ok(()), |store| save(store, puzzles, &run.findings));
    let status = args
        .output
        .publish(&out, run, puzzles, Origin::NewRun, None)?;
    saved.map(|()| status.max(session.status()))
}

/// The command that grades a finding's program on the finding's case, whose input is at `input`.
fn reproduce_command(
    args: &Args,
    session: &Session,
    roster: &Roster,
    finding: &Finding,
    input: &Path,
) -> Option<String> {
    let mut programs = roster.programs.iter();
    let program = programs.find(|program| {
        program.submission == finding.submission && program.puzzle == finding.puzzle
    })?;
    let mut words = vec!["tilejudge".to_owned(), "grade".to_owned(), shown(input)];
    let submissions = |path: &Path| ["--submissions".to_owned(), shown(path)];
    match &program.code {
        Code::Command(command) => words.extend(["--cmd".to_owned(), command.clone()]),
        Code::Source(source) if source.layout.is_none() && source.path.is_file() => {
            words.extend(submissions(&source.path));
        }
        // Only the same search finds a packed program, or one of several files, again.
        Code::Source(_) => {
            words.extend(submissions(args.programs.submissions.as_deref()?));
            match roster.is_single {
                true => words.push("--single".to_owned()),
                false => words.push(format!("--only={}", finding.submission)),
            }
        }
    }
    let definition = session
        .definitions
        .iter()
        .find(|one| one.id == finding.puzzle);
    let puzzle = match definition {
        Some(Definition {
            root: Some(root), ..
        }) => Some(shown(&Path::new(".").join(root))),
        Some(Definition { built_in: None, .. }) => Some(PuzzleId::NONE.to_string()),
        // The input's name has the puzzle's, which is enough unless the words name another too.
        _ if session.puzzles.named_in(&words.concat()).is_some() => None,
        _ => Some(finding.puzzle.to_string()),
    };
    if let Some(puzzle) = puzzle {
        words.extend(["--puzzle".to_owned(), puzzle]);
    }
    words.extend(args.common.as_given());
    if args.programs.sanitize {
        words.push("--sanitize".to_owned());
    }
    shlex::try_join(words.iter().map(String::as_str)).ok()
}

fn save(mut store: Store<'_>, puzzles: &Puzzles, findings: &[Finding]) -> anyhow::Result<()> {
    for finding in findings {
        let Some(puzzle) = puzzles.get(&finding.puzzle) else {
            continue;
        };
        let stem = match &finding.conclusion.mistakes[..] {
            [] => "counterexample".to_owned(),
            mistakes => mistakes.join("-and-"),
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
