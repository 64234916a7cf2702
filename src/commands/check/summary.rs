//! What `tilejudge check` prints, and the exit code that it comes to.

use super::cases::{CheckedCase, Class, Strength};
use super::examples::PuzzleRuns;
use super::validators::{accepts_junk, failed_self_tests};
use crate::base::text::{counted, printable_line, push_line};
use crate::commands::Config;
use crate::puzzle::Package;
use crate::record::{Outcome, Status};
use crate::report::Wrong;
use crate::report::style::{BOLD, GREEN, RED, YELLOW, quote, quote_dialogue, quote_diff};
use itertools::Itertools;

pub struct Summary {
    pub text: String,
    pub status: Status,
    /// Whether what is in order is listed too.
    verbose: bool,
    status_of_a_warning: Status,
}

impl Class {
    /// How it is called and shown, and what it does to the exit code.
    fn meaning(self) -> (&'static str, anstyle::Style, Status) {
        match self {
            Self::Legal => ("legal", GREEN, Status::Success),
            Self::NotValidated => ("not validated", YELLOW, Status::Success),
            Self::Unusual => ("unusual", YELLOW, Status::Success),
            Self::Illegal => ("illegal", RED, Status::Failed),
            Self::Refused => ("refused", RED, Status::Unjudged),
            Self::Broken => ("broken", RED, Status::Unjudged),
        }
    }
}

impl Summary {
    pub fn new(config: &Config) -> Self {
        Self {
            text: String::new(),
            status: Status::Success,
            verbose: config.verbose,
            status_of_a_warning: match config.settings.strict {
                true => Status::Failed,
                false => Status::Success,
            },
        }
    }

    pub fn add_cases(&mut self, cases: &[CheckedCase<'_>]) {
        for case in cases {
            let (id, (label, style, status)) = (printable_line(case.id), case.class.meaning());
            self.status = self.status.max(status);
            if self.verbose || case.class > Class::NotValidated || !case.warnings.is_empty() {
                push_line!(self.text, "{BOLD}{id}{BOLD:#}  {style}{label}{style:#}");
            }
            for warning in &case.warnings {
                self.status = self.status.max(self.status_of_a_warning);
                quote(&mut self.text, &format!("warning: {warning}"));
            }
            self.add_evidence(case.error.as_deref(), Wrong::File);
        }
        let counts = cases
            .iter()
            .map(|case| case.class)
            .sorted()
            .dedup_with_count();
        let mut counts = counts.map(|(count, class)| format!("{count} {}", class.meaning().0));
        let (all, counts) = (counted(cases.len(), "case"), counts.join(", "));
        let warnings = counted(cases.iter().map(|one| one.warnings.len()).sum(), "warning");
        push_line!(self.text, "{BOLD}{all}: {counts}; {warnings}{BOLD:#}");
    }

    pub fn add_strength(&mut self, Strength { puzzle, survivors }: &Strength<'_>) {
        let (id, all, passing) = (&puzzle.id, puzzle.mistakes().len(), survivors.mistakes());
        let caught = format!(
            "the cases catch {} of {all} known mistakes",
            all - passing.len()
        );
        push_line!(self.text, "\n{BOLD}{id}: {caught}{BOLD:#}");
        if let Some(width) = passing.iter().map(|mistake| mistake.id.len()).max() {
            self.status = self.status.max(self.status_of_a_warning);
            self.text += "These pass every case, in at least one form; \
                          `tilejudge check --strengthen` adds cases for them:\n";
            for mistake in passing {
                push_line!(self.text, "  {:width$}  {}", mistake.id, mistake.summary);
            }
        }
    }

    /// Says what there is to say of a puzzle's own files and example submissions.
    pub fn add_puzzle(&mut self, runs: &PuzzleRuns<'_>) {
        let (spec, id, standings) = (runs.spec, &runs.spec.id, runs.standings());
        let mut warnings = spec.warnings.clone();
        let junk = "its validator accepts junk as an input, and so guards nothing";
        warnings.extend(accepts_junk(runs.puzzle).then(|| junk.to_owned()));
        let left_out = spec.examples.left_out.iter();
        warnings.extend(left_out.map(|reason| format!("not checked: {reason}")));
        if !standings.is_empty() || spec.package.is_some() || !warnings.is_empty() {
            self.text.push('\n');
        }
        warnings.iter().for_each(|warning| self.warn(runs, warning));
        let mut met = 0;
        for (program, standing) in &standings {
            let (label, style) = match standing.status {
                Status::Success => ("as expected", GREEN),
                Status::Failed => ("not as expected", RED),
                Status::Unjudged => ("not judged", YELLOW),
            };
            self.status = self.status.max(standing.status);
            met += usize::from(standing.status == Status::Success);
            if self.verbose || standing.status != Status::Success {
                let name = format!("{BOLD}{id}  {}{BOLD:#}", printable_line(&program.name));
                let details = printable_line(&standing.details);
                push_line!(self.text, "{name}  {style}{label}{style:#}: {details}");
            }
            self.add_evidence(standing.evidence, Wrong::Output);
            if let Some(warning) = &standing.warning {
                self.warn(runs, &format!("{}: {warning}", program.name));
            }
        }
        let mut time = String::new();
        if let Some(package) = &spec.package {
            self.add_package(runs, package);
            time = format!("; {}", printable_line(&runs.time_limit().to_string()));
        }
        if !standings.is_empty() {
            let all = counted(standings.len(), "submission");
            let count = format!("{id}: {met} of {all} as expected");
            push_line!(self.text, "{BOLD}{count}{BOLD:#}{time}");
        }
    }

    /// Holds a package to what its format demands.
    fn add_package(&mut self, runs: &PuzzleRuns<'_>, package: &Package) {
        let (id, programs) = (&runs.spec.id, &runs.spec.examples.programs);
        if !package.has_sample {
            self.warn(runs, "it has no sample");
        }
        if !package.has_secret {
            let fault = "data/secret has no case; add N.in and N.ans, or pass --strengthen";
            push_line!(self.text, "{RED}error{RED:#}: {id}: {fault}");
            self.status = Status::Unjudged;
        }
        if package.has_foreign_validator && runs.puzzle.validator.is_none() {
            let fault = "its inputs are not validated, as none of its validators can be run";
            push_line!(self.text, "{RED}error{RED:#}: {id}: {fault}");
            self.status = Status::Unjudged;
        }
        let mut faults = failed_self_tests(package, runs.puzzle);
        if !programs.iter().any(|one| one.folder() == "accepted") {
            faults.push(format!("{id} has no accepted submission that can be run"));
        }
        for fault in faults {
            push_line!(self.text, "{RED}error{RED:#}:");
            quote(&mut self.text, &fault);
            self.status = self.status.max(Status::Failed);
        }
        let (time, multiplier) = (runs.time_limit(), package.timing.multiplier);
        let slowest = time.slowest.map_or(0, |(_, slowest)| slowest.0);
        if f64::from(slowest) * multiplier > f64::from(time.limit.0) {
            let doubt = format!("the limit is under {multiplier} times what a right program takes");
            self.warn(runs, &doubt);
        }
    }

    fn warn(&mut self, runs: &PuzzleRuns<'_>, warning: &str) {
        let (id, warning) = (&runs.spec.id, printable_line(warning));
        self.status = self.status.max(self.status_of_a_warning);
        push_line!(self.text, "{YELLOW}warning{YELLOW:#}: {id}: {warning}");
    }

    fn add_evidence(&mut self, outcome: Option<&Outcome>, wrong: Wrong) {
        let Some(outcome) = outcome else { return };
        let text = &mut self.text;
        quote(text, outcome.message.as_deref().unwrap_or_default());
        quote_diff(text, outcome.diff.as_deref().unwrap_or_default(), wrong);
        if let Some(transcript) = &outcome.transcript {
            quote_dialogue(text, transcript);
        }
        quote(text, outcome.stderr.as_deref().unwrap_or_default());
    }
}
