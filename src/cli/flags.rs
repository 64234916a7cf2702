//! The flags that say which puzzle is meant, and how it is judged.

use crate::base::compare::{Comparison, Tolerance};
use crate::base::files::shown;
use crate::puzzle::cases::PuzzleFolder;
use crate::puzzle::manifest::{Amount, LimitsTable, Protocol, PuzzleToml, Seconds};
use crate::record::{ExitCodes, HouseRules};
use std::num::{NonZeroU16, NonZeroU32};
use std::path::{Path, PathBuf};

/// The puzzle, and the keys of `puzzle.toml` as flags.
#[derive(clap::Args)]
#[command(next_help_heading = "The puzzle")]
pub struct PuzzleArgs {
    /// boggle, scrabble, a puzzle's name or folder, or none to take all pairs as one plain puzzle
    /// [default: from puzzle.toml or problem.yaml, else from each folder]
    #[arg(long)]
    pub puzzle: Option<String>,
    /// A program that gives the right answers
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
    /// A program that judges an output
    #[arg(long, value_name = "FILE", conflicts_with_all = ["tolerance", "compare"])]
    checker: Option<PathBuf>,
    /// How the checker is called [default: testlib]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    checker_protocol: Option<Protocol>,
    /// The checker's points for an output that is fully right [default: 1]
    #[arg(long, value_name = "N")]
    checker_points: Option<Amount>,
    /// A program that reads an input, and exits with 0 or 42 if it is legal
    #[arg(long, value_name = "FILE")]
    validator: Option<PathBuf>,
    /// A program that is called with a seed and a size from 1 to 100, and prints an input
    #[arg(long, value_name = "FILE")]
    generator: Option<PathBuf>,
    /// Compare word by word, and let numbers be off by this much, absolutely or relatively
    #[arg(long, value_name = "E")]
    tolerance: Option<Tolerance>,
    /// What counts as the same output [default: lines]
    #[arg(long, value_name = "MODE", ignore_case = true)]
    compare: Option<Comparison>,
}

/// How programs are run, be they contestants' or a puzzle's own.
#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct RunArgs {
    /// CPU time for one program on one input [default: 2]
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<Seconds>,
    /// Memory over all of a program's processes [default: 768]
    #[arg(long, value_name = "MIB")]
    memory_limit: Option<NonZeroU32>,
    /// Output for one input [default: 8]
    #[arg(long, value_name = "MIB")]
    output_limit: Option<NonZeroU32>,
    /// Processes and threads at one time [default: 64]
    #[arg(long, value_name = "N")]
    process_limit: Option<NonZeroU32>,
    /// Space in a program's scratch folder [default: 64]
    #[arg(long, value_name = "MIB")]
    scratch_limit: Option<NonZeroU32>,
    /// Whether a program must exit with code 0 [default: judge]
    #[arg(long, value_name = "RULE", ignore_case = true)]
    pub exit_code: Option<ExitCodes>,
    /// Whether a program must keep the rules that are this judge's own [default: judge]
    #[arg(long, value_name = "RULE", ignore_case = true)]
    pub house_rules: Option<HouseRules>,
    /// Run programs with your own rights. Only for code that you trust
    #[arg(long)]
    pub no_sandbox: bool,
    /// Start a fresh process for every input, also for Python, Java and JavaScript
    #[arg(long)]
    pub cold: bool,
    /// How many programs run at a time [default: the number of CPUs]
    #[arg(long, short, value_name = "N")]
    pub jobs: Option<NonZeroU16>,
    /// Settings and languages [default: tilejudge.toml, if it exists]
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
}

/// The flags of every command that judges or solves.
#[derive(clap::Args)]
pub struct CommonArgs {
    #[command(flatten)]
    pub puzzle: PuzzleArgs,
    #[command(flatten)]
    pub run: RunArgs,
}

impl PuzzleArgs {
    /// The flags as the keys of a `puzzle.toml`.
    pub fn keys(&self) -> anyhow::Result<PuzzleToml> {
        anyhow::ensure!(
            self.tolerance.is_none() || self.compare.is_none_or(|mode| mode == Comparison::Tokens),
            "--tolerance compares word by word; leave out --compare"
        );
        anyhow::ensure!(
            self.checker_points != Some(Amount(0.0)),
            "--checker-points must be over 0"
        );
        Ok(PuzzleToml {
            solution: self.solution.clone(),
            checker: self.checker.clone(),
            checker_protocol: self.checker_protocol,
            checker_points: self.checker_points,
            validator: self.validator.clone(),
            generator: self.generator.clone(),
            compare: self.compare,
            tolerance: self.tolerance,
            ..PuzzleToml::default()
        })
    }
}

impl RunArgs {
    /// The limits that were given.
    pub fn limits(&self) -> LimitsTable {
        LimitsTable {
            time: self.time_limit,
            memory: self.memory_limit,
            output: self.output_limit,
            processes: self.process_limit,
            scratch: self.scratch_limit,
        }
    }
}

impl CommonArgs {
    /// The cases that were named. With none, they are the current folder if that is a puzzle's, and
    /// otherwise `usual`.
    pub fn cases(&self, named: &[PathBuf], usual: &[&str]) -> Vec<PathBuf> {
        let is_chosen = self.puzzle.puzzle.is_some();
        match named {
            [] if !is_chosen && PuzzleFolder::is_at(Path::new(".")) => vec![".".into()],
            [] => usual.iter().map(PathBuf::from).collect(),
            named => named.to_vec(),
        }
    }

    /// The flags that bear on a verdict, as they were given, but for `--puzzle`.
    pub fn as_given(&self) -> Vec<String> {
        let Self { puzzle, run } = self;
        let number = |number: Option<NonZeroU32>| number.map(|number| number.to_string());
        let seconds = |time: Seconds| time.0.duration().as_secs_f64().to_string();
        let flags = [
            ("--checker", puzzle.checker.as_deref().map(shown)),
            (
                "--checker-protocol",
                puzzle.checker_protocol.and_then(value_name),
            ),
            (
                "--checker-points",
                puzzle.checker_points.map(|points| points.0.to_string()),
            ),
            (
                "--tolerance",
                puzzle.tolerance.map(|tolerance| tolerance.to_string()),
            ),
            ("--time-limit", run.time_limit.map(seconds)),
            ("--memory-limit", number(run.memory_limit)),
            ("--output-limit", number(run.output_limit)),
            ("--process-limit", number(run.process_limit)),
            ("--scratch-limit", number(run.scratch_limit)),
            ("--compare", puzzle.compare.and_then(value_name)),
            ("--exit-code", run.exit_code.and_then(value_name)),
            ("--house-rules", run.house_rules.and_then(value_name)),
            ("--config", run.config.as_deref().map(shown)),
        ];
        let mut words = Vec::new();
        for (flag, value) in flags {
            if let Some(value) = value {
                words.extend([flag.to_owned(), value]);
            }
        }
        if run.no_sandbox {
            words.push("--no-sandbox".to_owned());
        }
        if run.cold {
            words.push("--cold".to_owned());
        }
        words
    }
}

fn value_name(value: impl clap::ValueEnum) -> Option<String> {
    Some(value.to_possible_value()?.get_name().to_owned())
}
