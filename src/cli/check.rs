//! `tilejudge check`

use super::console;
use super::options::CaseArgs;
use crate::analysis::strength::Survivors;
use crate::cases::{Case, CaseFiles, Input, NoCases, Store, contradiction, discover};
use crate::compare::Comparison;
use crate::digest::Digest;
use crate::files::shown;
use crate::games::{Puzzle, Subject};
use crate::record::{Outcome, Status};
use crate::report::Wrong;
use crate::report::terminal::{BOLD, GREEN, RED, YELLOW, quote, quote_diff};
use crate::text::{counted, printable_line, push_line};
use anyhow::Context;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// How many cases are held in memory at a time.
const BATCH: usize = 1024;

/// Tell whether cases are legal and right, and which mistakes they let through
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  tilejudge check cases/ --strict\n  tilejudge check cases/ --strengthen"
)]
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

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Class {
    Legal,
    Unusual,
    /// The input has no clear answer.
    Refused,
    /// A file is missing, unreadable or wrong.
    Broken,
}

impl Class {
    fn label(self) -> &'static str {
        ["legal", "unusual", "refused", "broken"][self as usize]
    }
}

struct Checked<'a> {
    files: &'a CaseFiles,
    class: Class,
    warnings: Vec<String>,
    usable: Result<Input, Outcome>,
    puzzle: Option<Puzzle>,
}

fn inspect(files: &CaseFiles, forced: Option<Subject>, mode: Comparison) -> Option<Checked<'_>> {
    let mut case = Case::load(files, forced)?;
    let (puzzle, is_refused) = (case.subject.puzzle(), case.is_refused);
    let mut warnings = std::mem::take(&mut case.warnings);
    let usable = case.pair(files).and_then(|(input, expected)| match &input {
        Input::Solved(problem) => contradiction(mode, &expected, &**problem).map_or(Ok(input), Err),
        Input::Plain(_) => Ok(input),
    });
    let unusual = usable.as_ref().map(|input| match input {
        Input::Solved(problem) => problem.unusual(),
        Input::Plain(_) => Vec::new(),
    });
    let class = match &unusual {
        Ok(constraints) if constraints.is_empty() => Class::Legal,
        Ok(_) => Class::Unusual,
        Err(_) if is_refused => Class::Refused,
        Err(_) => Class::Broken,
    };
    warnings.extend(unusual.unwrap_or_default());
    Some(Checked {
        files,
        class,
        warnings,
        usable,
        puzzle,
    })
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let (cases, mode) = (discover(&args.cases.cases)?, args.cases.mode()?);
    let (mut text, mut counts, mut warnings) = (String::new(), BTreeMap::new(), 0);
    let (mut survivors, mut first_with_input) = (BTreeMap::new(), FxHashMap::default());
    for batch in cases.chunks(BATCH) {
        for mut checked in batch
            .par_iter()
            .filter_map(|files| inspect(files, args.cases.puzzle, mode))
            .collect::<Vec<_>>()
        {
            if let (Ok(Input::Solved(problem)), Some(puzzle)) = (&checked.usable, checked.puzzle) {
                survivors
                    .entry(puzzle)
                    .or_insert_with(|| Survivors::new(puzzle))
                    .face(&**problem);
            }
            if let Ok(input) = &checked.usable {
                let first = *first_with_input
                    .entry(Digest::of([input.text()]))
                    .or_insert(&checked.files.id);
                checked.warnings.extend(
                    (*first != checked.files.id).then(|| format!("it is a duplicate of {first}")),
                );
            }
            *counts.entry(checked.class).or_insert(0) += 1;
            warnings += checked.warnings.len();
            if args.verbose || checked.class != Class::Legal || !checked.warnings.is_empty() {
                describe(&mut text, &checked);
            }
        }
    }
    if let (true, Some(puzzle)) = (counts.is_empty(), args.cases.puzzle) {
        return Err(NoCases::ForPuzzle(puzzle).into());
    }
    let parts: Vec<_> = counts
        .iter()
        .map(|(class, count)| format!("{count} {}", class.label()))
        .collect();
    push_line!(
        text,
        "{BOLD}{}: {}; {}{BOLD:#}",
        counted(counts.values().sum(), "case"),
        parts.join(", "),
        counted(warnings, "warning")
    );
    console::print(&text)?;

    if args.strengthen {
        strengthen(args, &mut survivors)?;
    }
    console::print(
        &survivors
            .iter()
            .map(|(&puzzle, survivors)| strength(puzzle, survivors))
            .collect::<String>(),
    )?;
    let is_weak = survivors
        .values()
        .any(|survivors| !survivors.mistakes().is_empty());
    Ok(match counts.last_key_value() {
        Some((Class::Refused | Class::Broken, _)) => Status::Unjudged,
        _ if args.strict && (warnings > 0 || is_weak) => Status::Failed,
        _ => Status::Success,
    })
}

fn describe(text: &mut String, checked: &Checked<'_>) {
    let style = [GREEN, YELLOW, RED, RED][checked.class as usize];
    push_line!(
        text,
        "{BOLD}{}{BOLD:#}  {style}{}{style:#}",
        printable_line(&checked.files.id),
        checked.class.label()
    );
    checked
        .warnings
        .iter()
        .for_each(|warning| quote(text, &format!("warning: {warning}")));
    if let Err(error) = &checked.usable {
        quote(text, error.message.as_deref().unwrap_or_default());
        quote_diff(text, error.diff.as_deref().unwrap_or_default(), Wrong::File);
    }
}

fn strength(puzzle: Puzzle, survivors: &Survivors) -> String {
    let (all, passing) = (puzzle.rules().catalogue().len(), survivors.mistakes());
    let mut text = format!(
        "\n{BOLD}{puzzle}: the cases catch {} of {all} catalogued mistakes{BOLD:#}\n",
        all - passing.len()
    );
    if !passing.is_empty() {
        text += "These pass every case, in at least one form; `tilejudge check --strengthen` adds cases for them:\n";
    }
    let width = passing
        .iter()
        .map(|mistake| mistake.id.len())
        .max()
        .unwrap_or(0);
    passing
        .iter()
        .for_each(|mistake| push_line!(text, "  {:width$}  {}", mistake.id, mistake.summary));
    text
}

fn strengthen(args: &Args, survivors: &mut BTreeMap<Puzzle, Survivors>) -> anyhow::Result<()> {
    let folder = args
        .cases
        .cases
        .iter()
        .find(|path| path.is_dir())
        .context("--strengthen needs a folder to add cases to")?;
    let mut store = Store::open(folder)?;
    for (&puzzle, survivors) in survivors {
        while let Some((mistake, case)) = survivors.next_case() {
            if let Some(path) = store.add(puzzle, mistake.id, &*case)? {
                console::print(&format!("added {}\n", shown(&path)))?;
            }
        }
    }
    Ok(())
}
