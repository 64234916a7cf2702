//! Tests a puzzle itself, and no contestant: its cases, its checker, its validators and its example
//! submissions. `tilejudge check` does all four, and `grade` what its grades rest on.

mod cases;
pub mod checker;
pub mod examples;
pub mod interactor;
mod summary;
pub mod validators;

use super::session::Session;
use super::strengthen::strengthen;
use super::{Config, Console};
use crate::base::files::shown;
use crate::base::interrupt;
use crate::base::limits::Millis;
use crate::puzzle::Purpose;
use crate::puzzle::cases::{NoCases, Store};
use crate::record::Status;
use anyhow::Context;
use examples::Runner;
use summary::Summary;

/// With a `budget` for it, cases are added until no mutant and no known mistake passes them all.
pub fn check(
    config: &Config,
    budget: Option<Millis>,
    console: &dyn Console,
) -> anyhow::Result<Status> {
    let strengthened = budget
        .map(|budget| strengthen(config, budget, console))
        .transpose()?;
    let mut session = match strengthened {
        // The flags may be meant for that step.
        Some(_) => Session::load(config, Purpose::Check, console)?,
        None => Session::open(config, Purpose::Check, console)?,
    };
    let faults = checker::test_checkers(&mut session.loaded, &session.judge, console);
    let loaded = &session.loaded;
    let mut runner = Runner::new(loaded, |_| true, &session.judge, console);
    runner.checks_margins = config.settings.strict;
    runner.measure();
    let mut checked = runner.finish(|| cases::check(loaded));
    if let Some(puzzle) = loaded.chosen.clone().filter(|_| checked.cases.is_empty()) {
        return Err(NoCases::ForPuzzle(puzzle).into());
    }

    anyhow::ensure!(!interrupt::requested(), "interrupted");
    let mut summary = Summary::new(config);
    summary.add_cases(&checked.cases);
    console.print(&std::mem::take(&mut summary.text));
    if strengthened.is_some() && !checked.strengths.is_empty() {
        let folder = config.cases.iter().find(|path| path.is_dir());
        let folder = folder.context("--strengthen needs a folder to add cases to")?;
        let mut store = Store::open(folder, &loaded.puzzles)?;
        for strength in checked.strengths.values_mut() {
            while let Some(path) = strength.add_next_case(&mut store)? {
                console.print(&format!("added {}\n", shown(&path)));
            }
        }
    }
    for strength in checked.strengths.values() {
        summary.add_strength(strength);
    }
    for runs in &runner.puzzles {
        summary.add_puzzle(runs);
    }
    console.print(&summary.text);
    for (id, fault) in faults {
        console.error(&format!("{id}: {fault}"));
    }
    Ok(summary.status.max(strengthened.unwrap_or(Status::Success)))
}
