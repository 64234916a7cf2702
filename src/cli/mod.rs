//! The command line: flags become a `Config`, a command runs, and its status is the exit code.

mod console;
mod flags;
mod settings_file;
mod subcommands;

use crate::base::interrupt;
use crate::base::random::Seed;
use crate::commands::{self, Config, Console};
use crate::program::sandbox;
use crate::record::{Run, Status};
use anyhow::Context;
use clap::{ArgMatches, CommandFactory, FromArgMatches};
use console::Terminal;
use std::hash::BuildHasher;
use std::process::ExitCode;
use std::time::Duration;
use subcommands::{Cli, Command};

/// Runs the `tilejudge` command. It is public for the binary's sake only.
pub fn main() -> ExitCode {
    let first = std::env::args_os().nth(1);
    if first.is_some_and(|first| first == sandbox::LAUNCHER_ARGUMENT) {
        return sandbox::serve();
    }
    sandbox::prepare_grader();
    let terminal = Terminal::new();
    terminal.start_log();
    let matches = Cli::command().get_matches();
    let status = run(&matches, &terminal).unwrap_or_else(|error| {
        terminal.error(&format!("{error:#}"));
        Status::Unjudged
    });
    ExitCode::from(status.max(terminal.status()) as u8)
}

fn run(matches: &ArgMatches, console: &Terminal) -> anyhow::Result<Status> {
    let command = Cli::from_arg_matches(matches)?.command;
    let config = Config {
        flags: flags::given(matches),
        ..command.config(console)?
    };
    let jobs = config.jobs.map_or(0, |jobs| jobs.get().into());
    if !matches!(command, Command::Solve(_)) {
        rayon::ThreadPoolBuilder::new()
            .num_threads(jobs)
            .build_global()
            .context(
                "cannot start the workers; raise `ulimit -u` and `ulimit -v`, or pass fewer --jobs",
            )?;
    }
    match command {
        Command::Grade(_) => {
            interrupt::listen()?;
            commands::listen_for_deadline()?;
            commands::grade(&config, console).map(status_of)
        }
        Command::Stress(args) => {
            interrupt::listen()?;
            // A short seed is easy to type again.
            let any = || std::hash::RandomState::new().hash_one(()) % 1_000_000;
            let seed = Seed(args.seed.unwrap_or_else(any));
            commands::stress(
                &config,
                seed,
                args.runs.get() as usize,
                Duration::from_secs(args.budget.into()),
                console,
            )
            .map(status_of)
        }
        Command::Generate(args) => {
            interrupt::listen()?;
            commands::generate(&config, Seed(args.seed), args.count.get() as usize, console)
        }
        Command::Solve(args) => commands::solve(
            args.file.as_deref(),
            args.puzzle.as_ref(),
            args.explain,
            console,
        ),
        Command::Check(args) if args.strengthen => {
            interrupt::listen()?;
            commands::check(&config, Some(args.budget.0), console)
        }
        Command::Check(_) => commands::check(&config, None, console),
        Command::Bless(args) => commands::bless(&config, args.force, console),
        Command::Report(args) => commands::report(&config, &args.reports, console).map(status_of),
        Command::Doctor(args) => commands::doctor(&config, args.test, console),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "tilejudge", &mut script);
            console.print(&String::from_utf8_lossy(&script));
            Ok(Status::Success)
        }
        Command::Schema => {
            console.print(&(serde_json::to_string_pretty(&schemars::schema_for!(Run))? + "\n"));
            Ok(Status::Success)
        }
    }
}

fn status_of(run: Run) -> Status {
    let status = run.status();
    // Freeing each result would take a noticeable part of a large run, and the process is ending.
    std::mem::forget(run);
    status
}
