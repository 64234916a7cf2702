//! `tilejudge stress`: searches for an input that each program fails on, and writes the reports.

mod challenge;
mod finding;
mod halt;
mod inputs;
mod repair;
mod shrinking;
mod slow;
mod tester;
mod trials;

use super::judge::Judge;
use super::needs::Scope;
use super::publish::Publisher;
use super::session::Session;
use super::{Config, Console, Programs};
use crate::base::files::shown;
use crate::base::progress::Progress;
use crate::base::random::Seed;
use crate::base::text::listed;
use crate::course::submission::Roster;
use crate::program::Code;
use crate::puzzle::cases::Store;
use crate::puzzle::{Input, Loaded, Purpose, Puzzles, Spec};
use crate::record::{Finding, PuzzleId, Run, Settings, Unmatched};
use crate::report::finding_paths;
use crate::report::out_dir::OutDir;
use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

/// What the search works with.
struct Stress<'a> {
    settings: &'a Settings,
    seed: Seed,
    /// The most inputs to try on each program.
    runs: usize,
    /// The most time to seek the line of one wrong answer.
    budget: Duration,
    loaded: &'a Loaded,
    roster: &'a Roster,
    judge: &'a Judge,
    progress: &'a dyn Progress,
}

/// Tries at most `runs` inputs on each program, and seeks each faulty line for `budget`.
pub fn stress(
    config: &Config,
    seed: Seed,
    runs: usize,
    budget: Duration,
    console: &dyn Console,
) -> anyhow::Result<Run> {
    let mut session = Session::open(config, Purpose::Generate, console)?;
    session.settle_time_limits(None);
    let puzzles = &session.loaded.puzzles;
    let mut ids = session.named_puzzles();
    if ids.is_empty() {
        anyhow::ensure!(
            config.cases.is_empty(),
            "no puzzle in {}; add a puzzle.toml, or pass --solution",
            listed(config.cases.iter().map(|path| shown(path)))
        );
        ids.extend(puzzles.named().iter().map(|puzzle| &puzzle.id));
    }
    let wanted = session.wanted(ids);
    let mut roster = session.roster(&wanted, session.search(&wanted, &BTreeSet::new()).as_ref())?;
    anyhow::ensure!(
        !matches!(config.programs, Programs::Command(_)) || roster.programs.len() == 1,
        "the command names no puzzle; pass --puzzle with one of {}",
        puzzles.names()
    );
    // Here --strict is only about proposals.
    roster.unmatched = Unmatched::default();
    let out = OutDir::claim(&config.out)?;
    let store = config
        .save
        .as_deref()
        .map(|folder| Store::open(folder, puzzles))
        .transpose()?;
    console.print(&format!("Seed {}\n\n", seed.0));

    let search = Stress {
        settings: &session.settings,
        seed,
        runs,
        budget,
        loaded: &session.loaded,
        roster: &roster,
        judge: &session.judge,
        progress: console,
    };
    let mut run = search.run();
    run.sandbox = Some(session.containment());
    run.note_games(|id| puzzles.get(id)?.game);
    let paths = finding_paths(&run.findings, out.path());
    for (finding, paths) in run.findings.iter_mut().zip(paths) {
        finding.reproduce = reproduce_command(&session, &roster, finding, &paths.input);
    }
    let saved = store.map_or(Ok(()), |store| save(store, puzzles, &run.findings, console));
    Publisher::new(config, &out, console).publish(&mut run);
    saved.map(|()| run)
}

/// The command that grades a finding's program on the finding's case, whose input is at `input`.
fn reproduce_command(
    session: &Session<'_>,
    roster: &Roster,
    finding: &Finding,
    input: &Path,
) -> Option<String> {
    let (config, puzzles) = (session.config, &session.loaded.puzzles);
    let program = roster.programs.iter().find(|program| {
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
            words.extend(submissions(config.submissions()?));
            match roster.is_single {
                true => words.push("--single".to_owned()),
                false => words.push(format!("--only={}", finding.submission)),
            }
        }
    }
    let spec = session.loaded.spec(&finding.puzzle);
    let choice = match spec {
        Some(Spec {
            root: Some(root), ..
        }) => Some(shown(&Path::new(".").join(root))),
        Some(Spec { built_in: None, .. }) => Some(PuzzleId::NONE.to_string()),
        // The input's name has the puzzle's, which is enough unless the words name another too.
        _ if puzzles.named_in(&words.concat()).is_some() => None,
        _ => Some(finding.puzzle.to_string()),
    };
    words.extend(
        choice
            .into_iter()
            .flat_map(|name| ["--puzzle".to_owned(), name]),
    );

    // `grade` refuses the flags that this one case has no use for.
    let puzzle = puzzles.get(&finding.puzzle)?;
    let has_own_programs = spec.is_some_and(|spec| {
        (spec.root.iter()).any(|root| spec.program_paths().any(|path| path.starts_with(root)))
    });
    let scope = Scope {
        purpose: Purpose::Grade,
        puzzles: vec![puzzle],
        has_contestants: true,
        has_sources: config.submissions().is_some()
            || puzzle.checker.is_program()
            || puzzle.interactor.is_some()
            || has_own_programs,
    };
    for flag in config
        .flags
        .iter()
        .filter(|flag| flag.name != "--strict" && scope.check(flag).is_ok())
    {
        words.push(flag.name.clone());
        words.extend(flag.value.clone());
    }
    if session.settings.sanitize && session.judge.can_inspect(&program.code) {
        words.push("--sanitize".to_owned());
    }
    shlex::try_join(words.iter().map(String::as_str)).ok()
}

fn save(
    mut store: Store<'_>,
    puzzles: &Puzzles,
    findings: &[Finding],
    console: &dyn Console,
) -> anyhow::Result<()> {
    for finding in findings.iter().filter(|one| one.confirmed) {
        let Some(puzzle) = puzzles.get(&finding.puzzle) else {
            continue;
        };
        let stem = match &finding.conclusion.mistakes[..] {
            [] => "countercase".to_owned(),
            mistakes => mistakes.join("-and-"),
        };
        let case = Input::solved(finding.input.clone(), finding.expected.clone());
        if let Some(path) = store.add(puzzle, &stem, &case)? {
            console.note(&format!("Saved {}", shown(&path)));
        }
    }
    Ok(())
}
