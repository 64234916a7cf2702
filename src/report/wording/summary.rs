//! A run's figures in a line, and what a reader must know before trusting them.

use crate::base::text::{counted, printable_line};
use crate::record::{RunKind, Status, Verdict};
use crate::report::view::{Entry, Standing, View, count_verdicts, label};
use itertools::Itertools;

/// `14 cases: 12 accepted, 2 wrong answer`, after a line on the programs or the contestants.
pub fn totals(view: &View<'_>) -> Vec<String> {
    let mut lines = Vec::new();
    if view.is_by_folder() {
        let counts = view.entries().counts_by(Entry::status);
        let count = |status| counts.get(&status).unwrap_or(&0);
        lines.push(format!(
            "{} for {}: {} pass, {} fail, {} not fully graded",
            counted(view.standings.len(), "program"),
            counted(view.columns.len(), "puzzle"),
            count(Status::Success),
            count(Status::Failed),
            count(Status::Unjudged),
        ));
    }
    if view.standings.len() > 1
        && !view.is_by_folder()
        && !view.is_stress()
        && !view.run.is_excerpt()
    {
        let passes = |one: &&Standing<'_>| {
            one.entries
                .iter()
                .all(|entry| entry.status() == Status::Success)
        };
        let (passed, all) = (
            view.standings.iter().filter(passes).count(),
            view.standings.len(),
        );
        lines.push(format!("{passed} of {all} contestants passed every case"));
    }
    let noun = match view.run.kind {
        RunKind::Stress => "program",
        _ if view.standings.len() > 1 => "result",
        _ => "case",
    };
    let counts = count_verdicts(view.items());
    let mut parts =
        (counts.iter()).map(|(&one, count)| format!("{count} {}", label(view.run, one)));
    lines.push(match counts.values().sum() {
        0 => "nothing was judged".to_owned(),
        all => format!("{}: {}", counted(all, noun), parts.join(", ")),
    });
    lines
}

/// For the teacher, a sentence each.
pub fn caveats(view: &View<'_>) -> Vec<String> {
    let (mut caveats, settings) = (Vec::new(), &view.run.settings);
    if view.run.partial {
        let remedy = match view.is_stress() {
            true => "",
            false => "; run it again with --resume",
        };
        caveats.push(format!(
            "This report is partial: the run was interrupted{remedy}."
        ));
    }
    if !settings.cases.is_empty() {
        let globs = printable_line(&settings.cases.join(" or ")).into_owned();
        caveats.push(format!(
            "Only the cases that fit {globs} were run, so there are no grades."
        ));
    } else if settings.part_of_a_puzzle {
        caveats.push("Only some of the cases were named, so there are no grades.".to_owned());
    }
    if is_stopped_at_failure(view) {
        caveats.push("Each program was stopped at its first failure.".to_owned());
    }
    caveats.extend(why_not_run(view));
    if let count @ 1.. = view.entries().filter_map(Entry::proposal).count() {
        caveats.push(format!(
            "{} may be wrong. No validator has seen the inputs, so they count against nobody. \
             If one keeps to the statement, copy its two files from findings/ to your cases.",
            counted(count, "program")
        ));
    }
    if let Some(mark) = view.run.shard {
        caveats.push(format!(
            "This is shard {}, so there are no grades; `tilejudge report` merges the shards.",
            mark.shard
        ));
    }
    caveats
}

pub fn is_stopped_at_failure(view: &View<'_>) -> bool {
    view.run.settings.fail_fast && view.items().any(|item| item.verdict.is_failure())
}

/// Why some cases have the verdict `not_run`, if any has.
pub fn why_not_run(view: &View<'_>) -> Option<String> {
    view.items().find(|item| item.verdict == Verdict::NotRun)?;
    let when = match view.run.settings.max_timeouts {
        Some(count) => format!("After {} in a row", counted(count.get().into(), "time-out")),
        None => "Once its time-outs had used up the time for grading".to_owned(),
    };
    Some(format!(
        "{when}, a program was not run on its other cases, which earn no points."
    ))
}
