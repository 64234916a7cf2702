//! Each command's own flags. `-h` leaves out those that few people need.

use super::flags::{CommonArgs, GradebookArgs, OutputArgs, ProgramArgs};
use super::settings_file;
use crate::commands::{Config, Console, Regrade};
use crate::puzzle::Puzzles;
use crate::puzzle::manifest::Seconds;
use crate::record::{PuzzleId, ScoreBy, Settings, Shard};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};
use std::num::{NonZeroU16, NonZeroU32};
use std::path::PathBuf;

/// Grades and fuzzes solutions to stdin/stdout puzzles. CodinGame's "Boggle with Friends" and
/// "Scrabble score" are built in
#[derive(Parser)]
#[command(
    name = "tilejudge",
    version,
    after_help = "\
Example:
  tilejudge generate --puzzle boggle --out cases
  tilejudge grade --submissions class/

Exit codes: 0 all is well; 1 a program failed; 2 something could not be judged.
TILEJUDGE_LOG=debug shows each command that is run, and each choice that is made."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    Grade(Grade),
    Stress(Stress),
    Solve(Solve),
    Check(Check),
    Bless(Bless),
    Generate(Generate),
    Report(Report),
    Doctor(Doctor),
    /// Print a shell's completion script
    #[command(after_help = "Example:
  tilejudge completions bash > ~/.local/share/bash-completion/completions/tilejudge")]
    Completions {
        shell: clap_complete::Shell,
    },
    /// Print the JSON Schema of report.json
    #[command(after_help = "Example:\n  tilejudge schema > report.schema.json")]
    Schema,
}

/// Grade a class, a repository, a command or the puzzles' own solutions on folders of cases
#[derive(Args)]
#[command(after_help = "\
Examples:
  tilejudge grade cases/ --submissions class/ --format html,csv
  tilejudge grade cases/ --submissions submissions.zip --gradebook export.csv
  tilejudge grade tests/ --submissions solutions/ --by-folder
  tilejudge grade tests/ --cmd 'python3 solve.py'

--help lists every flag.")]
pub struct Grade {
    /// Folders of cases, Kattis packages, or single case files [default: cases, or a puzzle's own
    /// folder]
    cases: Vec<PathBuf>,
    /// Keep the results in --out whose program, case and settings have not changed
    #[arg(long)]
    resume: bool,
    /// Each folder of cases is a puzzle of that name, and each source file a program
    #[arg(long, requires = "submissions", conflicts_with_all = ["puzzle", "single"], hide_short_help = true)]
    by_folder: bool,
    /// Exit with 2 if a program has no cases, or a puzzle no program
    #[arg(long, hide_short_help = true)]
    strict: bool,
    /// What points are given for [default: cases]
    #[arg(
        long,
        value_name = "BY",
        ignore_case = true,
        requires = "program",
        hide_short_help = true
    )]
    score: Option<ScoreBy>,
    /// An earlier report.json. Only failures that it does not have give exit code 1
    #[arg(long, value_name = "REPORT", hide_short_help = true)]
    baseline: Option<PathBuf>,
    /// Do part K of N of the work; `tilejudge report` merges the parts
    #[arg(long, value_name = "K/N", hide_short_help = true)]
    shard: Option<Shard>,
    /// As --resume, but judge this contestant anew. With PATH, that work stands for theirs in later
    /// runs too; without, their hand-in does. May be repeated
    #[arg(
        long,
        value_name = "NAME[=PATH]",
        requires = "submissions",
        conflicts_with = "by_folder",
        hide_short_help = true
    )]
    regrade: Vec<Regrade>,
    /// Just the cases whose id, or the end of it, fits this glob. May be repeated
    #[arg(long = "case", value_name = "GLOB", hide_short_help = true)]
    case_globs: Vec<String>,
    /// Stop each program at the first case that it fails
    #[arg(long, conflicts_with_all = ["shard", "baseline"], hide_short_help = true)]
    fail_fast: bool,
    /// Stop each program after this many time-outs in a row; its other cases earn no points
    #[arg(long, value_name = "N", requires = "program", conflicts_with_all = ["shard", "fail_fast"], hide_short_help = true)]
    max_timeouts: Option<NonZeroU16>,
    #[command(flatten)]
    programs: ProgramArgs,
    #[command(flatten)]
    common: CommonArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    gradebook: GradebookArgs,
}

/// Find an input that a program fails on, shrink it, and name the mistake or the rule
#[derive(Args)]
#[command(group = clap::ArgGroup::new("program").required(true), after_help = "\
Examples:
  tilejudge stress --submissions ada.py --puzzle scrabble
  tilejudge stress --submissions class/ --seed 7 --save cases/
  tilejudge stress mean/ --submissions ada.py")]
pub struct Stress {
    /// The folder of each puzzle that is not built in
    cases: Vec<PathBuf>,
    /// Gives the same inputs and findings again [default: a new one, which is printed]
    #[arg(long)]
    pub seed: Option<u64>,
    /// The most inputs to try on each program
    #[arg(long, value_name = "N", default_value = "2000")]
    pub runs: NonZeroU32,
    /// Add each distinct counterexample to this folder of cases, if its input is known to be legal
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// The most time to seek the faulty line of each program; 0 seeks none
    #[arg(
        long,
        value_name = "SECONDS",
        default_value = "30",
        hide_short_help = true
    )]
    pub budget: u16,
    /// Exit with 1 also for an input that no validator has seen
    #[arg(long, hide_short_help = true)]
    strict: bool,
    #[command(flatten)]
    programs: ProgramArgs,
    #[command(flatten)]
    common: CommonArgs,
    #[command(flatten)]
    output: OutputArgs,
}

/// Print the puzzle's exact output for one input
#[derive(Args)]
#[command(after_help = "Examples:
  tilejudge solve game.txt --explain
  tilejudge solve --puzzle scrabble < move.txt")]
pub struct Solve {
    /// The input [default: stdin]
    pub file: Option<PathBuf>,
    /// The puzzle [default: from the path, else from the content]
    #[arg(long, value_parser = built_in_puzzle(), ignore_case = true)]
    pub puzzle: Option<PuzzleId>,
    /// Show the working before the output
    #[arg(long)]
    pub explain: bool,
}

fn built_in_puzzle() -> impl TypedValueParser<Value = PuzzleId> {
    let puzzles = Puzzles::built_in(&Settings::default());
    let names = puzzles.named().iter().map(|puzzle| puzzle.id.to_string());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<PuzzleId>())
}

/// Tell whether cases are legal and right, which mistakes they let through, and whether the example
/// submissions get the verdicts of their folders
#[derive(Args)]
#[command(after_help = "Examples:
  tilejudge check cases/ --strict
  tilejudge check mean/ --strengthen
  tilejudge check kattis-package/")]
pub struct Check {
    /// Folders of cases, or single case files [default: cases, or a puzzle's own folder]
    cases: Vec<PathBuf>,
    /// Exit with 1 on a warning, or when a mistake passes every case. Also check a package's margin
    /// on the time limit
    #[arg(long)]
    strict: bool,
    /// Add cases that catch the slips that people make: a solution's mutants, or a built-in
    /// puzzle's known mistakes
    #[arg(long)]
    pub strengthen: bool,
    /// The most time to spend on strengthening each of your puzzles
    #[arg(
        long,
        value_name = "SECONDS",
        default_value = "60",
        requires = "strengthen"
    )]
    pub budget: Seconds,
    /// Without a validator, the new cases are only proposed, in DIR/proposed
    #[arg(
        long,
        value_name = "DIR",
        default_value = "reports",
        requires = "strengthen"
    )]
    out: PathBuf,
    /// List legal cases too, and example submissions that do as they should
    #[arg(long, short)]
    verbose: bool,
    #[command(flatten)]
    common: CommonArgs,
}

/// Write missing expected files from the puzzles' solutions
#[derive(Args)]
#[command(after_help = "Examples:
  tilejudge bless cases/
  tilejudge bless cases/boggle/new.in --force
  tilejudge bless tests/ --solution model.py")]
pub struct Bless {
    /// Folders of cases, or single case files [default: cases, or a puzzle's own folder]
    cases: Vec<PathBuf>,
    /// Also rewrite the expected files that the solution contradicts
    #[arg(long)]
    pub force: bool,
    #[command(flatten)]
    common: CommonArgs,
}

/// Write random legal cases with their expected outputs
#[derive(Args)]
#[command(after_help = "Examples:
  tilejudge generate --puzzle boggle --count 50 --seed 1 --out cases/boggle
  tilejudge generate mean/ --out mean/exam")]
pub struct Generate {
    /// The folder of a puzzle that is not built in
    folder: Option<PathBuf>,
    /// How many cases
    #[arg(long, value_name = "N", default_value = "50")]
    pub count: NonZeroU32,
    /// The same seed gives the same cases on every machine
    #[arg(long, default_value = "1")]
    pub seed: u64,
    /// The folder to write to [default: the puzzle's own, or cases/PUZZLE]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    common: CommonArgs,
}

/// Render a report.json again, or merge the shards of a run
#[derive(Args)]
#[command(after_help = "Examples:
  tilejudge report reports/report.json --format csv,junit
  tilejudge report shards/*/report.json --out reports")]
pub struct Report {
    /// One report.json, or that of every shard
    #[arg(required = true, value_name = "REPORT")]
    pub reports: Vec<PathBuf>,
    /// An earlier report.json. Only failures that it does not have give exit code 1
    #[arg(long, value_name = "REPORT")]
    baseline: Option<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    gradebook: GradebookArgs,
}

/// Run a program in each language, and list what this machine has and lacks for grading
#[derive(Args)]
#[command(after_help = "Example:\n  tilejudge doctor")]
pub struct Doctor {
    /// Also build Rust's crates, which needs the network
    #[arg(long)]
    pub test: bool,
    /// Settings and languages [default: tilejudge.toml, if it exists]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

impl Command {
    /// The flags, laid over the settings files.
    pub fn config(&self, console: &dyn Console) -> anyhow::Result<Config> {
        const USUAL: &[&str] = &["cases"];
        let mut config = Config::default();
        match self {
            Self::Grade(args) => {
                args.output.apply(&mut config);
                args.gradebook.apply(&mut config);
                args.programs.apply(&mut config);
                args.common
                    .apply(&mut config, &args.cases, USUAL, console)?;
                config.settings.by_folder = args.by_folder;
                config.settings.strict = args.strict;
                config.settings.score = args.score.unwrap_or_default();
                config.settings.cases.clone_from(&args.case_globs);
                config.settings.fail_fast = args.fail_fast;
                config.settings.max_timeouts = args.max_timeouts;
                config.baseline.clone_from(&args.baseline);
                config.shard = args.shard;
                config.resume = args.resume;
                config.regrades.clone_from(&args.regrade);
            }
            Self::Stress(args) => {
                args.output.apply(&mut config);
                args.programs.apply(&mut config);
                args.common.apply(&mut config, &args.cases, &[], console)?;
                config.save.clone_from(&args.save);
                config.settings.strict = args.strict;
            }
            Self::Check(args) => {
                args.common
                    .apply(&mut config, &args.cases, USUAL, console)?;
                config.settings.strict = args.strict;
                config.verbose = args.verbose;
                config.out.clone_from(&args.out);
            }
            Self::Bless(args) => args
                .common
                .apply(&mut config, &args.cases, USUAL, console)?,
            Self::Generate(args) => {
                args.common
                    .apply(&mut config, args.folder.as_slice(), &[], console)?;
                config.save.clone_from(&args.out);
            }
            Self::Report(args) => {
                args.output.apply(&mut config);
                args.gradebook.apply(&mut config);
                config.baseline.clone_from(&args.baseline);
            }
            Self::Doctor(args) => {
                settings_file::apply(&mut config, args.config.as_deref(), console)?;
            }
            Self::Solve(_) | Self::Completions { .. } | Self::Schema => {}
        }
        Ok(config)
    }
}
