//! The flags that several commands share.

use super::settings_file;
use crate::base::compare::{Comparison, Tolerance};
use crate::commands::{Config, Console, GivenFlag, Need, Programs};
use crate::puzzle::cases::PuzzleFolder;
use crate::puzzle::manifest::{Amount, LimitsTable, Protocol, PuzzleToml, Seconds};
use crate::record::{ExitCodes, HouseRules, ScoreBy};
use crate::report::Format;
use clap::ArgMatches;
use clap::parser::ValueSource;
use std::num::{NonZeroU16, NonZeroU32};
use std::path::{Path, PathBuf};

/// What to run.
#[derive(clap::Args)]
#[command(next_help_heading = "Programs")]
pub struct ProgramArgs {
    /// A source file, or a folder or a zip of contestants' work. It runs in the sandbox
    #[arg(long, value_name = "PATH", group = "program")]
    submissions: Option<PathBuf>,
    /// Your own program. It runs with the limits, but outside the sandbox
    #[arg(long, value_name = "COMMAND", group = "program", conflicts_with_all = ["only", "single", "sanitize"])]
    cmd: Option<String>,
    /// Just this contestant, by name or id. May be repeated
    #[arg(long, value_name = "NAME", requires = "submissions")]
    only: Vec<String>,
    /// All of --submissions is one contestant's work
    #[arg(long, requires = "submissions", hide_short_help = true)]
    single: bool,
    /// C and C++: undefined behaviour is a runtime error
    #[arg(long, requires = "submissions", hide_short_help = true)]
    sanitize: bool,
}

/// The flags of every command that judges or solves. Most are keys of `puzzle.toml`.
#[derive(clap::Args)]
#[command(next_help_heading = "The puzzle")]
pub struct CommonArgs {
    /// Just this puzzle: boggle, scrabble, a name or a folder. `none` takes all pairs as one
    #[arg(long)]
    puzzle: Option<String>,
    /// A program that gives the right answers
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    solution: Option<PathBuf>,
    /// A program that judges an output
    #[arg(long, value_name = "FILE", conflicts_with_all = ["tolerance", "compare"], hide_short_help = true)]
    checker: Option<PathBuf>,
    /// A program that gets the case, and talks to the contestant's
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    interactor: Option<PathBuf>,
    /// How the checker or the interactor is called [default: testlib]
    #[arg(long, value_name = "NAME", ignore_case = true, hide_short_help = true)]
    checker_protocol: Option<Protocol>,
    /// The checker's points for an output that is fully right [default: 1]
    #[arg(long, value_name = "N", hide_short_help = true)]
    checker_points: Option<Amount>,
    /// A program that reads an input, and exits with 0 or 42 if it is legal
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    validator: Option<PathBuf>,
    /// A program that is called with a seed and a size from 1 to 100, and prints an input
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    generator: Option<PathBuf>,
    /// Compare word by word, and let numbers be off by this much, absolutely or relatively
    #[arg(long, value_name = "E")]
    tolerance: Option<Tolerance>,
    /// What counts as the same output [default: lines]
    #[arg(long, value_name = "MODE", ignore_case = true, hide_short_help = true)]
    compare: Option<Comparison>,
    #[command(flatten)]
    run: RunArgs,
}

/// How programs are run, be they contestants' or a puzzle's own.
#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
struct RunArgs {
    /// CPU time for one program on one input [default: 2]
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<Seconds>,
    /// Memory over all of a program's processes [default: 768]
    #[arg(long, value_name = "MIB", hide_short_help = true)]
    memory_limit: Option<NonZeroU32>,
    /// Output for one input [default: 8]
    #[arg(long, value_name = "MIB", hide_short_help = true)]
    output_limit: Option<NonZeroU32>,
    /// Processes and threads at one time [default: 64]
    #[arg(long, value_name = "N", hide_short_help = true)]
    process_limit: Option<NonZeroU32>,
    /// Space in a program's scratch folder [default: 64]
    #[arg(long, value_name = "MIB", hide_short_help = true)]
    scratch_limit: Option<NonZeroU32>,
    /// Whether a program must exit with code 0 [default: judge]
    #[arg(long, value_name = "RULE", ignore_case = true, hide_short_help = true)]
    exit_code: Option<ExitCodes>,
    /// Whether a program must keep the rules that are this judge's own [default: judge]
    #[arg(long, value_name = "RULE", ignore_case = true, hide_short_help = true)]
    house_rules: Option<HouseRules>,
    /// Run programs with your own rights. Only for code that you trust
    #[arg(long, hide_short_help = true)]
    no_sandbox: bool,
    /// Start a fresh process for every input, also for Python, Java and JavaScript
    #[arg(long, hide_short_help = true)]
    cold: bool,
    /// How many programs run at a time [default: the number of CPUs]
    #[arg(long, short, value_name = "N", hide_short_help = true)]
    jobs: Option<NonZeroU16>,
    /// Settings and languages [default: tilejudge.toml, if it exists]
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    config: Option<PathBuf>,
}

/// The flags of the commands that write reports.
#[derive(clap::Args)]
#[command(next_help_heading = "Reports")]
pub struct OutputArgs {
    /// The folder for the reports
    #[arg(long, value_name = "DIR", default_value = "reports")]
    out: PathBuf,
    /// The reports to write, with commas between them
    #[arg(
        long,
        value_name = "LIST",
        value_delimiter = ',',
        default_value = "json,html"
    )]
    format: Vec<Format>,
    /// Print every failure and every passing case
    #[arg(long, short)]
    verbose: bool,
}

/// Which gradebook is filled, and where.
#[derive(clap::Args)]
#[command(next_help_heading = "Reports")]
pub struct GradebookArgs {
    /// A Canvas gradebook export or a Moodle grading worksheet. A filled copy goes to gradebook.csv
    #[arg(long, value_name = "FILE")]
    gradebook: Option<PathBuf>,
    /// The column for the total, or for one puzzle, by its title or id. May be repeated
    #[arg(
        long,
        value_name = "[PUZZLE=]COLUMN",
        requires = "gradebook",
        hide_short_help = true
    )]
    gradebook_column: Vec<String>,
}

impl ProgramArgs {
    /// `config` must have its formats.
    pub fn apply(&self, config: &mut Config) {
        // Gradescope's results are one contestant's.
        let is_for_one = config.formats.contains(&Format::Gradescope) && self.only.is_empty();
        let is_single = self.single || is_for_one;
        config.programs = match (self.submissions.clone(), self.cmd.clone()) {
            (Some(path), _) => Programs::Submissions { path, is_single },
            (None, Some(command)) => Programs::Command(command),
            (None, None) => Programs::Solutions,
        };
        config.settings.only.clone_from(&self.only);
        config.settings.sanitize = self.sanitize;
    }
}

impl CommonArgs {
    /// `config` must have its programs. With no `cases` named, they are the current folder if that
    /// is a puzzle's, and otherwise `usual`.
    pub fn apply(
        &self,
        config: &mut Config,
        cases: &[PathBuf],
        usual: &[&str],
        console: &dyn Console,
    ) -> anyhow::Result<()> {
        let run = &self.run;
        anyhow::ensure!(
            self.tolerance.is_none() || self.compare.is_none_or(|mode| mode == Comparison::Tokens),
            "--tolerance compares word by word; leave out --compare"
        );
        anyhow::ensure!(
            self.checker_points != Some(Amount(0.0)),
            "--checker-points must be over 0"
        );
        settings_file::apply(config, run.config.as_deref(), console)?;
        config.cases = match cases {
            [] if self.puzzle.is_none() && PuzzleFolder::is_at(Path::new(".")) => {
                vec![".".into()]
            }
            [] => usual.iter().map(PathBuf::from).collect(),
            named => named.to_vec(),
        };
        config.puzzle.clone_from(&self.puzzle);
        config.overrides = PuzzleToml {
            solution: self.solution.clone(),
            checker: self.checker.clone(),
            interactor: self.interactor.clone(),
            checker_protocol: self.checker_protocol,
            checker_points: self.checker_points,
            validator: self.validator.clone(),
            generator: self.generator.clone(),
            compare: self.compare,
            tolerance: self.tolerance,
            limits: LimitsTable {
                time: run.time_limit,
                memory: run.memory_limit,
                output: run.output_limit,
                processes: run.process_limit,
                scratch: run.scratch_limit,
            },
            ..PuzzleToml::default()
        };
        config.no_sandbox = run.no_sandbox;
        config.jobs = run.jobs.or(config.jobs);
        let settings = &mut config.settings;
        settings.exit_code = run.exit_code.unwrap_or(settings.exit_code);
        settings.house_rules = run.house_rules.unwrap_or(settings.house_rules);
        settings.cold |= run.cold;
        Ok(())
    }
}

impl OutputArgs {
    pub fn apply(&self, config: &mut Config) {
        config.out.clone_from(&self.out);
        config.formats.clone_from(&self.format);
        config.verbose = self.verbose;
    }
}

impl GradebookArgs {
    pub fn apply(&self, config: &mut Config) {
        config.gradebook.clone_from(&self.gradebook);
        config.gradebook_columns.clone_from(&self.gradebook_column);
    }
}

/// The flags that were typed, of those that bear on a verdict or that only some runs have a use
/// for.
pub fn given(matches: &ArgMatches) -> Vec<GivenFlag> {
    let Some((_, matches)) = matches.subcommand() else {
        return Vec::new();
    };
    let flag = |id: &str| {
        let need = match id {
            "config" | "interactor" => Need::Nothing,
            "exit_code" | "strict" | "resume" => Need::Contestants,
            _ if id.ends_with("_limit") => Need::Process,
            "no_sandbox" | "cold" => Need::Source,
            "generator" => Need::Generating,
            "checker" | "checker_protocol" | "checker_points" => Need::Judging,
            "compare" | "tolerance" => Need::Comparing,
            "house_rules" => Need::HouseRule,
            "score" if matches.get_one(id) == Some(&ScoreBy::Rules) => Need::Rules,
            _ => return None,
        };
        let is_switch = matches.try_get_one::<bool>(id).is_ok();
        let value = matches.get_raw(id)?.next().filter(|_| !is_switch);
        Some(GivenFlag {
            name: format!("--{}", id.replace('_', "-")),
            value: value.map(|value| value.to_string_lossy().into_owned()),
            need,
        })
    };
    let ids = matches.ids().map(clap::Id::as_str);
    let typed = ids.filter(|id| matches.value_source(id) == Some(ValueSource::CommandLine));
    typed.filter_map(flag).collect()
}
