//! The groups of flags that commands share, and what they come to with `tilejudge.toml`.

use super::config::{Config, LimitsTable, Seconds};
use super::console;
use crate::build::{Builder, Languages};
use crate::compare::Comparison;
use crate::files::shown;
use crate::games::{Puzzle, Subject};
use crate::judge::Judge;
use crate::limits::Mib;
use crate::out_dir::{self, OutDir};
use crate::record::{Changes, Containment, ExitCodes, Run, Settings, Status};
use crate::report::{self, Format, terminal};
use crate::sandbox::{self, Protections};
use crate::submission::{Roster, Wanted};
use anyhow::Context;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::num::{NonZeroU16, NonZeroU32};
use std::path::{Path, PathBuf};

pub fn any_subject() -> impl TypedValueParser<Value = Subject> {
    PossibleValuesParser::new(Subject::choices().map(Subject::name))
        .try_map(|name| name.parse::<Subject>())
}

pub fn known_puzzle() -> impl TypedValueParser<Value = Puzzle> {
    PossibleValuesParser::new(Puzzle::ALL.map(Puzzle::name))
        .try_map(|name| Puzzle::named_in(&name).ok_or("no such puzzle"))
}

fn value_name(value: impl clap::ValueEnum) -> Option<String> {
    Some(value.to_possible_value()?.get_name().to_owned())
}

#[derive(clap::Args)]
pub struct CaseArgs {
    /// Folders of cases, or single case files
    #[arg(default_value = "cases")]
    pub cases: Vec<PathBuf>,
    /// The cases' puzzle, or none for any other [default: from each path, else from the content]
    #[arg(long, value_parser = any_subject(), ignore_case = true)]
    pub puzzle: Option<Subject>,
    /// What counts as the same output [default: lines]
    #[arg(long, value_name = "MODE", ignore_case = true)]
    compare: Option<Comparison>,
}

impl CaseArgs {
    pub fn mode(&self) -> anyhow::Result<Comparison> {
        Ok(self
            .compare
            .or(Config::load(None, None)?.compare)
            .unwrap_or_default())
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Programs")]
pub struct ProgramArgs {
    /// A source file, or a folder of contestants: untrusted, and contained
    #[arg(long, value_name = "PATH", group = "program")]
    pub submissions: Option<PathBuf>,
    /// Your own program: trusted, with limits only
    #[arg(long, value_name = "COMMAND", group = "program")]
    pub cmd: Option<String>,
    /// CPU time for one run [default: 2]
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<Seconds>,
    /// Memory over all of a run's processes [default: 768]
    #[arg(long, value_name = "MIB")]
    memory_limit: Option<NonZeroU32>,
    /// Output of one run [default: 8]
    #[arg(long, value_name = "MIB")]
    output_limit: Option<NonZeroU32>,
    /// Processes and threads at one time [default: 64]
    #[arg(long, value_name = "N")]
    process_limit: Option<NonZeroU32>,
    /// Space in a run's scratch folder [default: 64]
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
    /// How many runs at a time [default: the number of CPUs]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroU16>,
    /// Settings and languages [default: tilejudge.toml, if it exists]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

impl ProgramArgs {
    pub fn has_program(&self) -> bool {
        self.submissions.is_some() || self.cmd.is_some()
    }

    /// Lays the flags over the file, and starts the workers.
    pub fn settle(&self, puzzle: Option<Subject>) -> anyhow::Result<(Settings, Languages)> {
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

    pub fn roster(&self, languages: &Languages, wanted: &Wanted) -> anyhow::Result<Roster> {
        let Some(path) = &self.submissions else {
            return Ok(Roster::of_command(
                self.cmd.as_deref().unwrap_or_default(),
                wanted,
            ));
        };
        let roster = Roster::discover(path, languages, wanted)?;
        roster.paperwork.iter().for_each(|file| {
            console::warn(&format!(
                "{file} is taken to be yours, and not a submission"
            ))
        });
        anyhow::ensure!(
            !roster.submissions.is_empty(),
            "no submissions in {}",
            shown(path)
        );
        Ok(roster)
    }

    /// `private` is what programs must not be able to read, besides the submissions and the home folder.
    pub fn judge(
        &self,
        settings: &Settings,
        languages: Languages,
        mut private: Vec<PathBuf>,
    ) -> anyhow::Result<(Judge, Containment)> {
        let limits = settings.limits.unwrap_or_default();
        let shortfalls = sandbox::shortfalls(&limits, rayon::current_num_threads());
        for shortfall in &shortfalls {
            console::warn(&format!(
                "{shortfall}. Until then, a failure that this could explain is a judge error"
            ));
        }
        let protections = if self.submissions.is_some() && !self.no_sandbox {
            Some(sandbox::probe()?)
        } else {
            None
        };
        let containment = protections
            .map(Protections::containment)
            .unwrap_or_default();
        containment.caveat().inspect(|caveat| console::warn(caveat));
        private.extend(self.submissions.clone());
        private.extend(std::env::home_dir());
        let builder = Builder::new(languages, limits, protections, &private);
        Ok((
            Judge::new(builder, settings.clone(), shortfalls),
            containment,
        ))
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
        let given = flags
            .into_iter()
            .filter_map(|(flag, value)| Some([flag.to_owned(), value?]))
            .flatten();
        given
            .chain(self.no_sandbox.then(|| "--no-sandbox".to_owned()))
            .collect()
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Reports")]
pub struct OutputArgs {
    /// The folder for the reports
    #[arg(long, value_name = "DIR", default_value = "reports")]
    pub out: PathBuf,
    /// The reports to write, with commas between them
    #[arg(
        long,
        value_name = "LIST",
        value_delimiter = ',',
        default_value = "json,html"
    )]
    format: Vec<Format>,
    /// Print passing cases too, and do not shorten long lists
    #[arg(long, short)]
    verbose: bool,
}

/// Whether a run is the one that `--out` already shows.
#[derive(Clone, Copy)]
pub enum Origin {
    NewRun,
    SameRun,
}

impl OutputArgs {
    pub fn claim(&self) -> anyhow::Result<OutDir> {
        Ok(OutDir::claim(&self.out)?)
    }

    /// Writes the reports and prints the results, which are printed even if the writing fails.
    pub fn publish(
        &self,
        out: &OutDir,
        mut run: Run,
        baseline: Option<Run>,
        origin: Origin,
    ) -> anyhow::Result<Status> {
        if let Some(baseline) = baseline {
            let changes = run.baseline.insert(Changes::between(&baseline, &run));
            if !changes.removed.is_empty() {
                let gone = crate::text::listed(
                    changes
                        .removed
                        .iter()
                        .map(|change| format!("{} of {}", change.case, change.submission)),
                );
                console::warn(&format!("in the baseline, but gone from this run: {gone}"));
            }
        }
        let write = || {
            let staged = report::stage(&run, &self.format, out.path())?;
            match origin {
                Origin::NewRun => out.replace_run(staged, run.partial),
                Origin::SameRun => out.add_to_run(staged).map(|()| None),
            }
        };
        let (written, text) = rayon::join(write, || terminal::render(&run, self.verbose));
        console::print(&text)?;
        if let Some(moved) = written? {
            console::note(&moved.to_string());
        }
        let main_file = if self.format.contains(&Format::Html) {
            out_dir::HTML
        } else {
            out_dir::REPORT
        };
        console::note(&format!("Report: {}", shown(&out.path().join(main_file))));
        let status = run.status();
        // Freeing each row would take a noticeable part of a large run, and the process is about to end.
        std::mem::forget(run);
        Ok(status)
    }
}

/// The `report.json` that an argument stands for.
pub fn report_file(path: &Path) -> PathBuf {
    if path.is_dir() {
        path.join(out_dir::REPORT)
    } else {
        path.to_owned()
    }
}

pub fn read_report(path: &Path) -> anyhow::Result<Run> {
    let file = report_file(path);
    Run::from_json(&crate::files::read(&file, Mib(16_384))?)
        .map_err(|error| anyhow::anyhow!("cannot use {}: {error}", shown(&file)))
}
