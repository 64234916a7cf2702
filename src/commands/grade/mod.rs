//! `tilejudge grade`: puzzles and a roster give a plan, whose outcomes make a run.

mod case_set;
mod conclude;
mod custom_graders;
mod deadline;
pub mod grading;
mod inspect;
mod plan;
pub mod queue;
mod reuse;
mod schedule;

pub use case_set::CaseSet;
pub use conclude::conclude;
pub use deadline::listen_for_deadline;

use super::appeals::{Hearing, OldGrade};
use super::publish::{self, Publisher};
use super::session::Session;
use super::{Config, Console};
use crate::base::text::listed;
use crate::course::gradebook::Gradebook;
use crate::puzzle::cases::NoCases;
use crate::puzzle::manifest::Pattern;
use crate::puzzle::{Loaded, Purpose};
use crate::record::{PuzzleId, Run, RunKind, ScoreBy};
use crate::report::out_dir::{Journal, OutDir};
use grading::Grading;

/// Grades the programs, or the puzzles' solutions if there are none, and writes the reports.
pub fn grade(config: &Config, console: &dyn Console) -> anyhow::Result<Run> {
    let has_programs = config.has_programs();
    let baseline = publish::read_baseline(config)?;
    let mut session = open(config, console)?;
    let book = config.read_gradebook()?;
    // They tell the names in Canvas's download from plain ones.
    let canvas_ids = book.as_ref().map(Gradebook::canvas_ids).unwrap_or_default();
    let mut out = OutDir::claim(&config.out)?;
    out.note_cases(&config.cases);
    let containment = session.containment();

    // A quick look at a few results must not cost a later --resume the class's.
    let keeps_journal = config.resumes() || session.settings.is_selective();
    // Solving a case with a built-in solver costs no more than looking it up would.
    let mut journal = (has_programs && keeps_journal)
        .then(|| out.open_journal(true, containment.enabled))
        .transpose()?;
    let mut time_limits = Vec::new();
    if has_programs {
        time_limits = session.settle_time_limits(journal.as_ref());
    }
    keep_cases(&mut session.loaded, &config.settings.cases)?;

    let (loaded, settings) = (&session.loaded, &session.settings);
    let no_cases = || NoCases::ForPuzzle(loaded.chosen.clone().unwrap_or(PuzzleId::UNKNOWN));
    let mut cases = CaseSet::streamed(loaded);
    if has_programs {
        cases = cases.hold(console);
        anyhow::ensure!(!cases.puzzle_ids().is_empty(), no_cases());
    }
    let ids = cases.puzzle_ids().into_iter();
    let wanted = session.wanted(ids.filter(|&id| *id != PuzzleId::UNKNOWN).collect());
    warn_of_points_by_cases(&session, &wanted.ids);
    let class = session.search(&wanted, &canvas_ids);
    let mut roster = session.roster(&wanted, class.as_ref())?;
    let hearing = (class.filter(|_| !settings.by_folder))
        .map(|class| Hearing::hold(&session, &mut roster, &class, &cases))
        .transpose()?;
    let form = book.map(|book| config.form(book, settings, wanted.ids, &roster.submissions));
    let form = form.transpose()?;

    // Nothing more can be refused, so the folder may change.
    let (regraded, appeals) = hearing.map(Hearing::store).transpose()?.unwrap_or_default();
    if has_programs && journal.is_none() {
        journal = Some(out.open_journal(false, containment.enabled)?);
    }
    if let Some(journal) = &journal {
        time_limits
            .iter()
            .for_each(|(key, entry)| journal.record(*key, entry));
    }

    let grading = Grading {
        kind: if has_programs {
            RunKind::Programs
        } else {
            RunKind::Reference
        },
        settings,
        shard: config.shard,
        cases: &cases,
        roster: &roster,
        judge: &session.judge,
        journal: journal.as_ref(),
        may_reuse: &|name| config.resumes() && regraded.iter().all(|other| **other != *name),
        progress: console,
    };
    let (mut run, reused) = grading.run();
    journal.map_or(Ok(()), Journal::close)?;
    anyhow::ensure!(
        has_programs || run.shard.is_some() || run.partial || !run.results.is_empty(),
        no_cases()
    );
    run.sandbox = has_programs.then_some(containment);
    run.appeals = appeals;

    let publisher = Publisher {
        baseline,
        form,
        old_grades: OldGrade::find(&regraded, &out, &run),
        ..Publisher::new(config, &out, console)
    };
    publisher.publish(&mut run);
    if config.resumes() {
        console.note(&reused.to_string());
    }
    drop(cases);
    // Freeing each path would take a noticeable part of a large run.
    std::mem::forget(session.loaded.cases);
    Ok(run)
}

fn open<'a>(config: &'a Config, console: &'a dyn Console) -> anyhow::Result<Session<'a>> {
    anyhow::ensure!(
        config.gradebook.is_none() || (config.submissions().is_some() && config.shard.is_none()),
        "--gradebook needs --submissions; for shards, pass it to `tilejudge report`"
    );
    if !config.has_programs() {
        let session = Session::open(config, Purpose::Solve, console)?;
        if let Some(puzzle) = session.chosen().filter(|puzzle| !puzzle.can_solve()) {
            let id = &puzzle.id;
            anyhow::bail!("--puzzle {id} has no built-in solver; pass --submissions or --cmd");
        }
        return Ok(session);
    }
    let mut session = Session::open(config, Purpose::Grade, console)?;
    for spec in &session.loaded.specs {
        session.settings.part_of_a_puzzle |= spec.all_cases.is_some();
        for warning in &spec.warnings {
            console.warn(&format!("{}: {warning}", spec.id));
        }
    }
    Ok(session)
}

/// Keeps the cases whose id, or the end of it, fits one of `globs`, if there are any. A puzzle
/// that loses a case loses its groups' points too.
fn keep_cases(loaded: &mut Loaded, globs: &[String]) -> anyhow::Result<()> {
    if globs.is_empty() {
        return Ok(());
    }
    let mut patterns = Vec::new();
    for glob in globs {
        let pattern = Pattern::new(&format!("**/{glob}")).map_err(anyhow::Error::msg)?;
        let ids = loaded.cases.iter().map(|case| &case.id);
        anyhow::ensure!(
            ids.clone().any(|id| pattern.fits(id)),
            "no case fits --case {glob}; there are {}",
            listed(ids)
        );
        patterns.push(pattern);
    }
    let left_out =
        (loaded.cases).extract_if(.., |case| !patterns.iter().any(|one| one.fits(&case.id)));
    for id in left_out.filter_map(|case| case.named) {
        loaded.puzzles.drop_groups(&id);
    }
    Ok(())
}

fn warn_of_points_by_cases(session: &Session<'_>, ids: &[&PuzzleId]) {
    let puzzles = ids.iter().filter_map(|id| session.loaded.puzzles.get(id));
    let without_rules = puzzles.filter(|puzzle| puzzle.rules().is_empty());
    let names = listed(without_rules.map(|puzzle| puzzle.id.as_str()));
    if session.settings.score == ScoreBy::Rules && !names.is_empty() {
        session.console.warn(&format!(
            "only a built-in puzzle has rules, so the points are by cases for {names}"
        ));
    }
}
