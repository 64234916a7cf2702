//! What `tilejudge check` says of each puzzle's own files and example submissions.

use super::check::examples::{Miss, PuzzleRuns, Runner, Standing};
use super::check::validators::{accepts_junk, failed_self_tests};
use crate::base::text::{counted, printable_line, push_line};
use crate::record::Status;
use crate::report::Wrong;
use crate::report::style::{BOLD, GREEN, RED, YELLOW, quote, quote_diff};

/// The text to print, and what it comes to.
pub struct Described {
    pub text: String,
    pub status: Status,
    pub warnings: usize,
}

/// Describes every puzzle that has anything to say. `verbose` adds the programs that are in order.
pub fn describe(runner: &Runner<'_>, verbose: bool) -> Described {
    let mut described = Described {
        text: String::new(),
        status: Status::Success,
        warnings: 0,
    };
    for runs in runner.puzzles() {
        let spec = runs.spec;
        let examples = &spec.examples;
        let has_examples = !examples.programs.is_empty() || !examples.left_out.is_empty();
        let mut warnings = spec.warnings.clone();
        if accepts_junk(runs.puzzle) {
            warnings
                .push("its validator accepts junk as an input, and so guards nothing".to_owned());
        }
        if has_examples || spec.package.is_some() || !warnings.is_empty() {
            described.add_puzzle(runs, &warnings, verbose);
        }
    }
    described
}

impl Described {
    fn add_puzzle(&mut self, runs: &PuzzleRuns<'_>, warnings: &[String], verbose: bool) {
        let spec = runs.spec;
        let id = &spec.id;
        self.text.push('\n');
        for warning in warnings {
            self.warn(&format!("{id}: {warning}"));
        }
        for reason in &spec.examples.left_out {
            self.warn(&format!("{id}: not checked: {reason}"));
        }
        let standings = runs.standings();
        let mut met = 0;
        for (program, standing) in &standings {
            let name = format!("{BOLD}{id}  {}{BOLD:#}", printable_line(&program.name));
            match standing {
                Standing::Met { summary, warning } => {
                    met += 1;
                    if verbose {
                        push_line!(
                            self.text,
                            "{name}  {GREEN}as expected{GREEN:#}: {}",
                            printable_line(summary)
                        );
                    }
                    if let Some(warning) = warning {
                        self.warn(&format!("{id}: {}: {warning}", program.name));
                    }
                }
                Standing::Missed(miss) => {
                    self.add_miss(
                        &format!("{name}  {RED}not as expected{RED:#}"),
                        miss,
                        Status::Failed,
                    );
                }
                Standing::Unjudged(miss) => {
                    self.add_miss(
                        &format!("{name}  {YELLOW}not judged{YELLOW:#}"),
                        miss,
                        Status::Unjudged,
                    );
                }
            }
        }
        let mut time_limit = String::new();
        if let Some(package) = &spec.package {
            if !package.has_sample {
                self.warn(&format!("{id}: it has no sample"));
            }
            if package.has_foreign_validator && runs.puzzle.validator.is_none() {
                push_line!(
                    self.text,
                    "{RED}error{RED:#}: {id}: its inputs are not validated, as none of its validators can be run"
                );
                self.status = Status::Unjudged;
            }
            let mut faults = failed_self_tests(package, runs.puzzle);
            if !standings
                .iter()
                .any(|(program, _)| program.folder() == "accepted")
            {
                faults.push(format!("{id} has no accepted submission that can be run"));
            }
            for fault in faults {
                push_line!(self.text, "{RED}error{RED:#}:");
                quote(&mut self.text, &fault);
                self.status = self.status.max(Status::Failed);
            }
            let time = runs.time_limit();
            let multiplier = package.timing.multiplier;
            if time
                .slowest
                .is_some_and(|(_, slowest)| f64::from(slowest.0) * multiplier > time.limit.0.into())
            {
                self.warn(&format!(
                    "{id}: the limit is under {multiplier} times what a right program takes"
                ));
            }
            time_limit = format!("; {}", printable_line(&time.to_string()));
        }
        if !standings.is_empty() {
            let all = counted(standings.len(), "submission");
            push_line!(
                self.text,
                "{BOLD}{id}: {met} of {all} as expected{BOLD:#}{time_limit}"
            );
        }
    }

    fn warn(&mut self, warning: &str) {
        self.warnings += 1;
        push_line!(
            self.text,
            "{YELLOW}warning{YELLOW:#}: {}",
            printable_line(warning)
        );
    }

    fn add_miss(&mut self, heading: &str, miss: &Miss<'_>, status: Status) {
        self.status = self.status.max(status);
        push_line!(self.text, "{heading}: {}", printable_line(&miss.reason));
        if let Some(outcome) = miss.evidence {
            quote(
                &mut self.text,
                outcome.message.as_deref().unwrap_or_default(),
            );
            quote_diff(
                &mut self.text,
                outcome.diff.as_deref().unwrap_or_default(),
                Wrong::Output,
            );
            quote(
                &mut self.text,
                outcome.stderr.as_deref().unwrap_or_default(),
            );
        }
    }
}
