//! `tilejudge check`

use super::args::CaseArgs;
use super::console;
use crate::cases::{NoCases, Store, discover};
use crate::check::{Checked, CheckedCase, Class, Strength, check};
use crate::files::shown;
use crate::puzzle::Puzzles;
use crate::record::Status;
use crate::report::Wrong;
use crate::report::style::{BOLD, GREEN, RED, YELLOW, quote, quote_diff};
use crate::text::{counted, printable_line, push_line};
use anyhow::Context;
use std::collections::BTreeMap;

/// Tell whether cases are legal and right, and which mistakes they let through
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tilejudge check cases/ --strict
  tilejudge check cases/ --strengthen")]
pub struct Args {
    #[command(flatten)]
    cases: CaseArgs,
    /// Exit with 1 on a warning, or when a mistake passes every case
    #[arg(long)]
    strict: bool,
    /// Add small cases to the first folder until no catalogued mistake passes
    #[arg(long)]
    strengthen: bool,
    /// List legal cases too
    #[arg(long, short)]
    verbose: bool,
}

/// Checks the cases, and adds to them if asked.
pub fn run(args: &Args) -> anyhow::Result<Status> {
    let puzzles = args.cases.puzzles()?;
    let files = discover(&args.cases.cases, &puzzles)?;
    let mut checked = check(&files, &puzzles, args.cases.puzzle.as_ref());
    if let Some(puzzle) = &args.cases.puzzle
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
        if args.verbose || case.class != Class::Legal || !case.warnings.is_empty() {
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
        strengthen(args, &puzzles, &mut checked)?;
    }
    for strength in checked.strengths.values() {
        console::print(&describe_strength(strength))?;
    }

    if counts.contains_key(&Class::Refused) || counts.contains_key(&Class::Broken) {
        return Ok(Status::Unjudged);
    }
    let is_weak = checked
        .strengths
        .values()
        .any(|strength| !strength.survivors.mistakes().is_empty());
    Ok(if args.strict && (warnings > 0 || is_weak) {
        Status::Failed
    } else {
        Status::Success
    })
}

fn label(class: Class) -> &'static str {
    match class {
        Class::Legal => "legal",
        Class::Unusual => "unusual",
        Class::Refused => "refused",
        Class::Broken => "broken",
    }
}

fn describe(text: &mut String, case: &CheckedCase<'_>) {
    let style = match case.class {
        Class::Legal => GREEN,
        Class::Unusual => YELLOW,
        Class::Refused | Class::Broken => RED,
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

fn strengthen(args: &Args, puzzles: &Puzzles, checked: &mut Checked<'_>) -> anyhow::Result<()> {
    let folder = args.cases.cases.iter().find(|path| path.is_dir());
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
