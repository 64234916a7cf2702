//! `tilejudge check --strengthen` for a puzzle of one's own: adds the cases that catch its mutants.
//!
//! 1. `suspects` builds the mutants of its right programs, and its wrong programs.
//! 2. `pool` draws new inputs.
//! 3. `hunt` seeks an input that catches each suspect which passes the cases.
//! 4. `cover` shrinks the fewest that catch them all, and `rich` adds some for faults of other kinds.
//! 5. `outcome` writes them, and says what they are for.

mod cover;
mod hunt;
mod outcome;
mod outputs;
mod pool;
mod rich;
mod suspects;

use super::check::checker::test_checkers;
use super::inputs::{InputError, InputSource, Objection, model_case};
use super::session::Session;
use super::{Config, Console};
use crate::base::interrupt;
use crate::base::limits::Millis;
use crate::base::random::Seed;
use crate::base::text::printable;
use crate::puzzle::cases::{Case, CaseFiles, Pair};
use crate::puzzle::{InputForm, Purpose, Puzzle, Spec};
use crate::record::Status;
use anyhow::Context;
use hunt::Lab;
use itertools::Itertools;
use outcome::Strengthened;
use pool::Pool;
use rayon::prelude::*;
use std::time::Instant;
use suspects::Suspects;

/// It is fixed, so that a second run tries the same inputs, and adds nothing.
const SEED: Seed = Seed(1);
/// How often a solution that fails a case is run on it, to see whether it is random.
const REPEATS: usize = 4;

/// The time for one puzzle. It decides how much is tried, so that the clock seldom has to.
#[derive(Clone, Copy)]
struct Budget {
    total: Millis,
    start: Instant,
}

impl Budget {
    /// So many for each minute, and at least one.
    fn buys(self, a_minute: usize) -> usize {
        (a_minute * self.total.0 as usize / 60_000).max(1)
    }

    /// Whether so many percent of it are gone, or the user has interrupted the work.
    fn is_spent(self, percent: u32) -> bool {
        interrupt::requested() || self.start.elapsed() > self.total.duration() * percent / 100
    }
}

/// Strengthens each puzzle that is not built in, within `budget` for each. Nothing is written
/// unless all of them are finished.
pub fn strengthen(
    config: &Config,
    budget: Millis,
    console: &dyn Console,
) -> anyhow::Result<Status> {
    let mut session = Session::open(config, Purpose::Strengthen, console)?;
    session.archives.refuse_writing()?;
    if let Some((id, fault)) = test_checkers(&mut session.loaded, &session.judge, console).pop() {
        anyhow::bail!("{id} is not strengthened: {fault}");
    }
    session.settle_time_limits(None);
    let mut finished = Vec::new();
    for spec in session
        .loaded
        .specs
        .iter()
        .filter(|spec| spec.error.is_none())
    {
        let puzzle = session.loaded.puzzles.get(&spec.id);
        if let Some(puzzle) = puzzle.filter(|one| one.game.is_none()) {
            let budget = Budget {
                total: budget,
                start: Instant::now(),
            };
            let result = strengthen_one(&session, spec, puzzle, budget);
            anyhow::ensure!(
                !interrupt::requested(),
                "interrupted; the cases are as they were"
            );
            finished.push(result.with_context(|| {
                format!("nothing was written, as {} cannot be strengthened", spec.id)
            })?);
        }
    }
    let statuses = finished.iter().map(|one| one.publish(config, console));
    itertools::process_results(statuses, |all| all.fold(Status::Success, Ord::max))
}

fn strengthen_one<'a>(
    session: &'a Session<'_>,
    spec: &'a Spec,
    puzzle: &'a Puzzle,
    budget: Budget,
) -> anyhow::Result<Strengthened<'a>> {
    let (loaded, judge, console) = (&session.loaded, &session.judge, session.console);
    if !puzzle.can_solve() {
        return Err(InputError::NoSolution(puzzle.id.clone()).into());
    }
    let files = spec.all_cases_among(&loaded.cases);
    let mut cases: Vec<_> = files
        .par_iter()
        .map(|files| sound_case(session, puzzle, files))
        .collect::<Result<_, _>>()?;
    cases.sort_by_key(|case| case.input.text.len());
    let probe = cases.first().context("it has no case; add one")?;

    console.begin("making mutants, and learning the inputs' format", 1);
    let sources = || {
        let mut sources = vec![InputSource::new(puzzle, loaded, judge, SEED)?];
        // A generator seldom makes the inputs that people forget.
        if puzzle.can_generate() {
            let learnt = InputSource::from_cases(puzzle, loaded, judge, SEED)?;
            sources.extend(Some(learnt).filter(InputSource::vouches));
        }
        Ok::<_, InputError>(sources)
    };
    let (suspects, sources) = rayon::join(|| Suspects::new(session, spec, probe, budget), sources);
    let (suspects, sources) = (suspects?, sources?);
    let mut lab = Lab {
        pool: Pool::new(&sources, cases, &suspects),
        suspects: &suspects,
        budget,
        console,
    };
    let fates = lab.hunt()?;
    let mut new = lab.cover(&fates);
    if !files.iter().any(|case| case.is_strong()) {
        new.extend(lab.bold());
        new.extend(lab.rich(&fates, &new));
    }
    lab.ensure_steady()?;
    for (objection, input) in lab.pool.doubts() {
        let (id, input) = (&puzzle.id, Puzzle::quote(&input.text));
        console.warn(&printable(&format!(
            "{id}: an input is left out, as on it {objection}\n{input}"
        )));
    }
    let model = model_case(puzzle, files.iter().copied());
    Ok(Strengthened::new(&lab, spec, model, &fates, new))
}

/// A case that the solution passes.
fn sound_case<'a>(
    session: &'a Session<'_>,
    puzzle: &Puzzle,
    files: &'a CaseFiles,
) -> anyhow::Result<Pair<'a>> {
    let load = || {
        Case::load(
            files,
            &session.loaded.puzzles,
            Some(&puzzle.id),
            InputForm::Canonical,
        )
    };
    let pair = load().context("a case has gone")?.into_pair();
    pair.and_then(|pair| pair.confirm().map(|()| pair))
        .map_err(|error| {
            let answer = || load()?.input.ok()?.solution_output;
            let reason = match (0..REPEATS).map(|_| answer()).all_equal() {
                true => error.message.unwrap_or_default().to_string(),
                false => Objection::Unsteady.to_string(),
            };
            anyhow::anyhow!("on the case {}, {reason}", files.id)
        })
}
