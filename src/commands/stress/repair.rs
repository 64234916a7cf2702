//! Seeks the line of a wrong answer, by trying single edits of the program.
//!
//! The edits are woven into one build, and sifted on a few inputs. What is left is built and judged
//! as a hand-in would be. It is a fix only if it passes every case and a fresh search.

use super::halt::{self, Halt};
use super::tester::Tester;
use crate::base::interrupt;
use crate::base::text::{clip, printable_line};
use crate::commands::judge::Cost;
use crate::commands::judge::mutants::{Family, Pace};
use crate::program::{Code, Hints, Mutant, Mutants, Source};
use crate::puzzle::cases::{Case, Pair};
use crate::puzzle::{Input, InputForm};
use crate::record::{Edit, Fix, Location, Outcome, Verdict};
use itertools::Itertools;
use rayon::prelude::*;
use std::sync::OnceLock;
use std::time::Instant;

/// How many edits are built at a time, and tried in all.
const ROUND: usize = 1000;
const MAX_EDITS: usize = 3000;
/// How many edits of a round get a build of their own, if that takes a compiler, and if not.
const ALONE: (usize, usize) = (12, 100);
/// On how many of the inputs that the program fails, and of the new ones, the edits are sifted.
const FAILED_INPUTS: usize = 12;
const SIFTING_INPUTS: usize = 30;
/// How many new inputs a fix must pass.
const FRESH_INPUTS: usize = 200;
/// How many edits of one line are judged in full.
const TRIES_A_LINE: usize = 3;
/// Fixes on more lines than this point to none.
const MAX_LINES: usize = 3;
const MAX_LINE_CHARS: usize = 200;

struct Search<'a> {
    tester: &'a Tester<'a>,
    source: &'a Source,
    edits: &'a Mutants<'a>,
    /// The finding's comes first.
    sieve: Vec<Pair<'a>>,
    /// Every case, and the new inputs. They are made on first need.
    exam: OnceLock<Vec<Pair<'a>>>,
    deadline: Instant,
}

/// One fix for each line that has any. `failed` are inputs that the program fails, and it has
/// `outcome` on the first.
pub fn fixes(tester: &Tester<'_>, failed: &[&Input], outcome: &Outcome) -> Result<Vec<Fix>, Halt> {
    let (stress, start) = (tester.stress, Instant::now());
    // The last third of the time is for judging what is left.
    let (sifting_ends, deadline) = (start + stress.budget * 2 / 3, start + stress.budget);
    let Some(source) = tester
        .program
        .code
        .source()
        .filter(|_| !stress.budget.is_zero())
    else {
        return Ok(Vec::new());
    };
    // A program that starts at its puzzle's driver has no line of its own there.
    let admitted = stress
        .judge
        .admitted(source, tester.puzzle)
        .filter(|one| one.text == source.text);
    let solution = tester.puzzle.solution.as_ref().and_then(|one| one.source());
    let printed = outcome.actual.as_deref().unwrap_or_default();
    let hints = Hints::new(
        failed[0].expected(),
        printed,
        solution.map_or("", |one| &one.text),
    );
    let languages = &stress.judge.builder.languages;
    let Some((admitted, mut edits)) = admitted
        .as_ref()
        .and_then(|one| Some((one, Mutants::repairs(one, languages, &hints)?)))
    else {
        return Ok(Vec::new());
    };
    let spread = failed
        .iter()
        .step_by(failed.len().div_ceil(FAILED_INPUTS))
        .copied()
        .cloned();
    let inputs = spread.chain(tester.inputs.fresh(SIFTING_INPUTS));
    let sieve = inputs.map(|input| tester.case(&input)).collect_vec();
    let most_alone = match stress.judge.cost_to_prepare(&tester.program.code) {
        Cost::Interpreter => ALONE.1,
        Cost::Jit | Cost::Compiler => ALONE.0,
    };

    let (all, mut sifted) = (std::mem::take(&mut edits.list), Vec::new());
    tracing::debug!("{} has {} edits to try", source.name, all.len());
    for round in all.chunks(ROUND).take(MAX_EDITS / ROUND) {
        edits.list = round.to_vec();
        if Instant::now() < sifting_ends
            && let Ok(family) = stress
                .judge
                .prepare_family(admitted, &edits, &sieve[0], most_alone)
        {
            sifted.extend(sift(tester, &family, &sieve, sifting_ends));
        }
    }
    let search = Search {
        tester,
        source,
        edits: &edits,
        sieve,
        exam: OnceLock::new(),
        deadline,
    };
    let fixes = search.confirmed(&sifted);
    match interrupt::requested() {
        true => Err(Halt::Interrupted),
        false => Ok(fixes),
    }
}

/// The edits that pass all of `sieve`, as far as there is time to tell.
fn sift(
    tester: &Tester<'_>,
    family: &Family,
    sieve: &[Pair<'_>],
    deadline: Instant,
) -> Vec<Mutant> {
    let judge = tester.stress.judge;
    let paces = sieve
        .iter()
        .map(|_| OnceLock::<Option<Pace>>::new())
        .collect_vec();
    let passes = |member, (case, pace): (&Pair<'_>, &OnceLock<Option<Pace>>)| {
        let ends_well = [Verdict::Accepted, Verdict::WrongAnswer];
        let pace = pace.get_or_init(|| judge.pace_with(family, case, &ends_well));
        Instant::now() < deadline
            && !interrupt::requested()
            && judge.judge_mutant(member, case, pace.unwrap_or(Pace::Quick)) == Verdict::Accepted
    };
    let members = family.mutants.par_iter().with_max_len(8);
    let left =
        members.filter(|(_, member)| sieve.iter().zip(&paces).all(|case| passes(member, case)));
    left.map(|(edit, _)| edit.clone()).collect()
}

impl<'a> Search<'a> {
    /// There are none unless each line's edits could be judged, as one of those might be the right one.
    fn confirmed(&self, sifted: &[Mutant]) -> Vec<Fix> {
        let by_line = sifted
            .iter()
            .into_group_map_by(|edit| self.edits.line_of(edit).0);
        tracing::debug!(
            "{} edits on {} lines are left to judge",
            sifted.len(),
            by_line.len()
        );
        if by_line.len() > 2 * MAX_LINES {
            return Vec::new();
        }
        let mut fixes = Vec::new();
        for (_, edits) in by_line.into_iter().sorted_by_key(|(line, _)| *line) {
            let plainest = edits
                .into_iter()
                .sorted_by_key(|edit| (edit.is_far_fetched, self.edits.line_of(edit).2.len()));
            fixes.extend(
                plainest
                    .take(TRIES_A_LINE)
                    .find(|edit| self.is_fix(edit))
                    .map(|edit| self.fix(edit)),
            );
        }
        if fixes.len() > MAX_LINES || Instant::now() > self.deadline {
            fixes.clear();
        }
        fixes
    }

    fn is_fix(&self, edit: &Mutant) -> bool {
        let judge = self.tester.stress.judge;
        let source = self.source.with_text(self.edits.alone(edit).text);
        let Ok(Ok(executor)) = judge
            .prepare(&Code::Source(source), self.tester.puzzle)
            .map(halt::ready)
        else {
            return false;
        };
        let passes = |case: &Pair<'_>| {
            Instant::now() < self.deadline
                && judge
                    .judge(&*executor, case)
                    .is_ok_and(|one| one.verdict == Verdict::Accepted)
        };
        self.sieve.iter().take(1).all(passes)
            && self.exam().par_iter().chain(&self.sieve).all(passes)
    }

    fn exam(&self) -> &[Pair<'a>] {
        self.exam.get_or_init(|| {
            let (tester, loaded) = (self.tester, self.tester.stress.loaded);
            let id = &tester.puzzle.id;
            let own = loaded
                .cases
                .iter()
                .filter(|files| files.named.as_ref() == Some(id));
            let load = |files| {
                Case::load(files, &loaded.puzzles, Some(id), InputForm::Canonical)?
                    .into_pair()
                    .ok()
            };
            let cases = own.filter_map(load).map(|case| Pair {
                house_rules: tester.house_rules,
                ..case
            });
            let fresh = tester
                .inputs
                .fresh(FRESH_INPUTS)
                .into_iter()
                .map(|input| tester.case(&input));
            cases.chain(fresh).collect()
        })
    }

    fn fix(&self, edit: &Mutant) -> Fix {
        let (name, (line, before, after)) = (&self.source.name, self.edits.line_of(edit));
        let shown = |text: &str| printable_line(&clip(text.trim(), MAX_LINE_CHARS)).into_owned();
        Fix {
            location: Location {
                file: (self.source.own_name(name)).unwrap_or_else(|| printable_line(name).into()),
                line: line as u32,
            },
            edit: Some(Edit {
                before: shown(before),
                after: shown(&after),
            }),
        }
    }
}
