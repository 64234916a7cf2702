//! `tilejudge check`: tests the puzzles, and says what it found of their cases.

use super::check::cases::{self, Checked, CheckedCase, Class, Strength};
use super::check::checker::test_checkers;
use super::check::examples::Runner;
use super::check_examples;
use super::session::Session;
use super::{Config, Console};
use crate::base::files::shown;
use crate::base::text::{counted, printable_line, push_line};
use crate::puzzle::cases::{NoCases, Store};
use crate::puzzle::{Purpose, Puzzles};
use crate::record::Status;
use crate::report::Wrong;
use crate::report::style::{BOLD, GREEN, RED, YELLOW, quote, quote_diff};
use anyhow::Context;
use std::collections::BTreeMap;
use std::path::PathBuf;

/// With `strengthens`, cases are added until no known mistake passes them all.
pub fn check(config: &Config, strengthens: bool, console: &dyn Console) -> anyhow::Result<Status> {
    let is_strict = config.settings.strict;
    let mut session = Session::open(config, Purpose::Check, console)?;
    let broken_checkers = test_checkers(&mut session.loaded, &session.judge, console);
    let loaded = &session.loaded;
    let mut runner = Runner::new(loaded, |_| true, &session.judge, console);
    runner.checks_margins = is_strict;
    runner.measure();
    let mut checked = runner.finish(|| cases::check(loaded));
    if let Some(puzzle) = loaded.chosen.as_ref().filter(|_| checked.cases.is_empty()) {
        return Err(NoCases::ForPuzzle(puzzle.clone()).into());
    }

    let mut text = String::new();
    let mut counts = BTreeMap::new();
    let mut warnings = 0;
    for case in &checked.cases {
        *counts.entry(case.class).or_insert(0) += 1;
        warnings += case.warnings.len();
        if config.verbose || case.class > Class::NotValidated || !case.warnings.is_empty() {
            describe(&mut text, case);
        }
    }
    let parts: Vec<_> = counts
        .iter()
        .map(|(&class, count)| format!("{count} {}", label(class)))
        .collect();
    let cases = counted(checked.cases.len(), "case");
    push_line!(
        text,
        "{BOLD}{cases}: {}; {}{BOLD:#}",
        parts.join(", "),
        counted(warnings, "warning")
    );
    console.print(&text);

    if strengthens {
        strengthen(&config.cases, &loaded.puzzles, &mut checked, console)?;
    }
    for strength in checked.strengths.values() {
        console.print(&describe_strength(strength));
    }

    let examples = check_examples::describe(&runner, config.verbose);
    console.print(&examples.text);

    for (id, fault) in &broken_checkers {
        console.error(&format!("{id}: {fault}"));
    }

    let is_weak = checked
        .strengths
        .values()
        .any(|strength| !strength.survivors.mistakes().is_empty());
    let has_warnings = warnings + examples.warnings > 0 || is_weak;
    let of_cases = match counts.keys().max() {
        Some(Class::Refused | Class::Broken) => Status::Unjudged,
        Some(Class::Illegal) => Status::Failed,
        _ if is_strict && has_warnings => Status::Failed,
        _ => Status::Success,
    };
    Ok(of_cases.max(examples.status))
}

fn label(class: Class) -> &'static str {
    match class {
        Class::Legal => "legal",
        Class::NotValidated => "not validated",
        Class::Unusual => "unusual",
        Class::Illegal => "illegal",
        Class::Refused => "refused",
        Class::Broken => "broken",
    }
}

fn describe(text: &mut String, case: &CheckedCase<'_>) {
    let style = match case.class {
        Class::Legal => GREEN,
        Class::NotValidated | Class::Unusual => YELLOW,
        Class::Illegal | Class::Refused | Class::Broken => RED,
    };
    push_line!(
        text,
        "{BOLD}{}{BOLD:#}  {style}{}{style:#}",
        printable_line(case.id),
        label(case.class)
    );
    for warning in &case.warnings {
        quote(text, &format!("warning: {warning}"));
    }
    if let Some(error) = &case.error {
        quote(text, error.message.as_deref().unwrap_or_default());
        quote_diff(text, error.diff.as_deref().unwrap_or_default(), Wrong::File);
    }
}

fn describe_strength(strength: &Strength<'_>) -> String {
    let puzzle = &strength.puzzle.id;
    let all = strength.puzzle.mistakes().len();
    let passing = strength.survivors.mistakes();
    let caught = all - passing.len();
    let mut text = format!(
        "\n{BOLD}{puzzle}: the cases catch {caught} of {all} catalogued mistakes{BOLD:#}\n"
    );
    if !passing.is_empty() {
        text += "These pass every case, in at least one form; \
                 `tilejudge check --strengthen` adds cases for them:\n";
    }
    let width = passing
        .iter()
        .map(|mistake| mistake.id.len())
        .max()
        .unwrap_or(0);
    for mistake in passing {
        push_line!(text, "  {:width$}  {}", mistake.id, mistake.summary);
    }
    text
}

fn strengthen(
    arguments: &[PathBuf],
    puzzles: &Puzzles,
    checked: &mut Checked<'_>,
    console: &dyn Console,
) -> anyhow::Result<()> {
    let folder = arguments.iter().find(|path| path.is_dir());
    let mut store = Store::open(
        folder.context("--strengthen needs a folder to add cases to")?,
        puzzles,
    )?;
    for strength in checked.strengths.values_mut() {
        while let Some(path) = strength.add_next_case(&mut store)? {
            console.print(&format!("added {}\n", shown(&path)));
        }
    }
    Ok(())
}
