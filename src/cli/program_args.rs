//! The flags of the commands that run programs, and what they come to with `tilejudge.toml`.

use super::config::Config;
use super::console;
use crate::build::{Builder, Languages};
use crate::compare::Comparison;
use crate::files::shown;
use crate::judge::Judge;
use crate::manifest::{LimitsTable, Seconds};
use crate::record::{ExitCodes, PuzzleId, Settings};
use crate::sandbox;
use crate::submission::{Roster, Wanted};
use crate::text::listed;
use anyhow::Context;
use std::num::{NonZeroU16, NonZeroU32};
use std::path::{Path, PathBuf};

fn value_name(value: impl clap::ValueEnum) -> Option<String> {
    Some(value.to_possible_value()?.get_name().to_owned())
}

/// What to run, and under which limits.
#[derive(clap::Args)]
#[command(next_help_heading = "Programs")]
pub struct ProgramArgs {
    /// A source file, or a folder of contestants: untrusted, and contained
    #[arg(long, value_name = "PATH", group = "program")]
    pub submissions: Option<PathBuf>,
    /// Your own program: trusted, with limits only
    #[arg(long, value_name = "COMMAND", group = "program")]
    pub cmd: Option<String>,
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
    /// What counts as the same output [default: lines]
    #[arg(long, value_name = "MODE", ignore_case = true)]
    compare: Option<Comparison>,
    /// Whether a program must exit with code 0 [default: judge]
    #[arg(long, value_name = "RULE", ignore_case = true)]
    exit_code: Option<ExitCodes>,
    /// Run submissions with your own rights. Only for code that you trust
    #[arg(long)]
    no_sandbox: bool,
    /// How many programs run at a time [default: the number of CPUs]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroU16>,
    /// Settings and languages [default: tilejudge.toml, if it exists]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

impl ProgramArgs {
    /// Whether there is anything to run but the built-in solvers.
    pub fn has_program(&self) -> bool {
        self.submissions.is_some() || self.cmd.is_some()
    }

    /// Lays the flags over the file, and starts the workers.
    pub fn settle(&self, puzzle: Option<PuzzleId>) -> anyhow::Result<(Settings, Languages)> {
        let config = Config::load(self.config.as_deref(), self.submissions.as_deref())?;
        let jobs = self
            .jobs
            .or(config.jobs)
            .map_or(0, |jobs| jobs.get().into());
        rayon::ThreadPoolBuilder::new()
            .num_threads(jobs)
            .build_global()
            .context(
                "cannot start the workers; raise `ulimit -u` and `ulimit -v`, or pass fewer --jobs",
            )?;
        let flags = LimitsTable {
            time: self.time_limit,
            memory: self.memory_limit,
            output: self.output_limit,
            processes: self.process_limit,
            scratch: self.scratch_limit,
        };
        let settings = Settings {
            compare: self.compare.or(config.compare).unwrap_or_default(),
            exit_code: self.exit_code.or(config.exit_code).unwrap_or_default(),
            puzzle,
            limits: self
                .has_program()
                .then(|| flags.or(&config.limits).resolve()),
            ..Settings::default()
        };
        Ok((settings, config.languages()?))
    }

    /// The contestants of `--submissions`, or the one of `--cmd`.
    pub fn roster(
        &self,
        languages: &Languages,
        wanted: &Wanted<'_>,
        out: &Path,
    ) -> anyhow::Result<Roster> {
        let Some(path) = &self.submissions else {
            return Ok(Roster::of_command(
                self.cmd.as_deref().unwrap_or_default(),
                wanted,
            ));
        };
        let roster = Roster::discover(path, out, languages, wanted)?;
        for file in &roster.paperwork {
            console::warn(&format!(
                "{file} is taken to be yours, and not a submission"
            ));
        }
        for names in roster.near_namesakes(wanted.puzzles) {
            console::warn(&format!(
                "{} are graded apart; if they are one person, put the files in one folder",
                listed(names)
            ));
        }
        anyhow::ensure!(
            !roster.submissions.is_empty(),
            "no submissions in {}",
            shown(path)
        );
        Ok(roster)
    }

    /// Sets up the sandbox and the judge.
    ///
    /// `private` is what programs must not be able to read, besides the submissions and the home
    /// folder.
    pub fn judge(
        &self,
        settings: &Settings,
        languages: Languages,
        mut private: Vec<PathBuf>,
    ) -> anyhow::Result<Judge> {
        let mut shortfalls = Vec::new();
        if let Some(limits) = &settings.limits {
            shortfalls = sandbox::shortfalls(limits, rayon::current_num_threads());
        }
        for shortfall in &shortfalls {
            console::warn(&format!(
                "{shortfall}. Until then, a failure that this could explain is a judge error"
            ));
        }
        let is_contained = self.submissions.is_some() && !self.no_sandbox;
        let protections = if is_contained {
            Some(sandbox::probe()?)
        } else {
            None
        };
        private.extend(self.submissions.clone());
        private.extend(std::env::home_dir());
        let builder = Builder::new(
            languages,
            settings.limits.unwrap_or_default(),
            protections,
            &private,
        );
        if let Some(caveat) = builder.containment().caveat() {
            console::warn(&caveat);
        }
        Ok(Judge::new(builder, settings.exit_code, shortfalls))
    }

    /// The flags that bear on a verdict, as they were given.
    pub fn as_given(&self) -> Vec<String> {
        let number = |number: Option<NonZeroU32>| number.map(|number| number.to_string());
        let flags = [
            (
                "--time-limit",
                self.time_limit
                    .map(|time| time.0.duration().as_secs_f64().to_string()),
            ),
            ("--memory-limit", number(self.memory_limit)),
            ("--output-limit", number(self.output_limit)),
            ("--process-limit", number(self.process_limit)),
            ("--scratch-limit", number(self.scratch_limit)),
            ("--compare", self.compare.and_then(value_name)),
            ("--exit-code", self.exit_code.and_then(value_name)),
            ("--config", self.config.as_deref().map(shown)),
        ];
        let mut words = Vec::new();
        for (flag, value) in flags {
            if let Some(value) = value {
                words.extend([flag.to_owned(), value]);
            }
        }
        if self.no_sandbox {
            words.push("--no-sandbox".to_owned());
        }
        words
    }
}
