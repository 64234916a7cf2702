//! `tilejudge check`

use super::args::CommonArgs;
use super::check_examples;
use super::console::{self, Bar};
use crate::base::files::shown;
use crate::base::text::{counted, printable_line, push_line};
use crate::commands::check::{Checked, CheckedCase, Class, Strength, check};
use crate::commands::session::Opening;
use crate::puzzle::Puzzles;
use crate::puzzle::cases::{NoCases, Store};
use crate::puzzle::load::Purpose;
use crate::record::Status;
use crate::report::Wrong;
use crate::report::style::{BOLD, GREEN, RED, YELLOW, quote, quote_diff};
use anyhow::Context;
use std::collections::BTreeMap;
use std::path::PathBuf;

/// Tell whether cases are legal and right, which mistakes they let through, and whether the example
/// submissions get the verdicts of their folders
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tilejudge check cases/ --strict
  tilejudge check cases/ --strengthen
  tilejudge check kattis-package/")]
pub struct Args {
    /// Folders of cases, or single case files [default: cases, or a puzzle's own folder]
    cases: Vec<PathBuf>,
    /// Exit with 1 on a warning, or when a mistake passes every case. Also check a package's margin
    /// on the time limit
    #[arg(long)]
    strict: bool,
    /// Add small cases to the first folder until no catalogued mistake passes
    #[arg(long)]
    strengthen: bool,
    /// List legal cases too, and example submissions that do as they should
    #[arg(long, short)]
    verbose: bool,
    #[command(flatten)]
    common: CommonArgs,
}

/// Checks the cases, and adds to them if asked.
pub fn run(args: &Args) -> anyhow::Result<Status> {
    let arguments = args.common.cases(&args.cases, &["cases"]);
    let mut session = Opening::without_programs(&arguments, &args.common, Purpose::Check).open()?;
    let broken_checkers = session.try_checkers();
    let puzzles = &session.puzzles;
    let progress = Bar::new();
    let mut verifier = session.verifier(|_| true, &progress);
    verifier.checks_margins = args.strict;
    verifier.measure();
    let mut checked = verifier.finish(|| check(&session.cases, puzzles, session.forced()));
    progress.clear();
    if let Some(puzzle) = session.forced()
        && checked.cases.is_empty()
    {
        return Err(NoCases::ForPuzzle(puzzle.clone()).into());
    }

    let mut text = String::new();
    let mut counts = BTreeMap::new();
    let mut warnings = 0;
    for case in &checked.cases {
        *counts.entry(case.class).or_insert(0) += 1;
        warnings += case.warnings.len();
        if args.verbose || case.class > Class::NotValidated || !case.warnings.is_empty() {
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
    console::print(&text)?;

    if args.strengthen {
        strengthen(&arguments, puzzles, &mut checked)?;
    }
    for strength in checked.strengths.values() {
        console::print(&describe_strength(strength))?;
    }

    let examples = check_examples::describe(&verifier, args.verbose);
    console::print(&examples.text)?;

    for (id, fault) in &broken_checkers {
        console::error(&format!("{id}: {fault}"));
    }

    let is_weak = checked
        .strengths
        .values()
        .any(|strength| !strength.survivors.mistakes().is_empty());
    let has_warnings = warnings + examples.warnings > 0 || is_weak;
    let of_cases = match counts.keys().max() {
        _ if !broken_checkers.is_empty() => Status::Unjudged,
        Some(Class::Refused | Class::Broken) => Status::Unjudged,
        Some(Class::Illegal) => Status::Failed,
        _ if args.strict && has_warnings => Status::Failed,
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
) -> anyhow::Result<()> {
    let folder = arguments.iter().find(|path| path.is_dir());
    let mut store = Store::open(
        folder.context("--strengthen needs a folder to add cases to")?,
        puzzles,
    )?;
    for strength in checked.strengths.values_mut() {
        while let Some(path) = strength.add_next_case(&mut store)? {
            console::print(&format!("added {}\n", shown(&path)))?;
        }
    }
    Ok(())
}
