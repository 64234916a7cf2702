//! The command line. It alone prints and decides the exit code.

pub(crate) mod args;
mod bless;
mod check;
mod check_examples;
pub(crate) mod console;
mod doctor;
mod generate;
mod grade;
mod gradebook;
pub(crate) mod output;
pub(crate) mod program_args;
mod report;
pub(crate) mod settings_file;
mod solve;
mod stress;

use crate::record::{Run, Status};
use clap::{CommandFactory, Parser, Subcommand};
use std::process::ExitCode;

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

Exit codes: 0 all is well; 1 a program failed; 2 something could not be judged."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Grade(grade::Args),
    Stress(stress::Args),
    Solve(solve::Args),
    Check(check::Args),
    Bless(bless::Args),
    Generate(generate::Args),
    Report(report::Args),
    Doctor(doctor::Args),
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

/// Runs the `tilejudge` command. It is public for the binary's sake only.
pub fn main() -> ExitCode {
    if std::env::args_os()
        .nth(1)
        .is_some_and(|first| first == crate::program::sandbox::LAUNCHER_ARGUMENT)
    {
        return crate::program::sandbox::serve();
    }
    crate::program::sandbox::prepare_grader();
    console::start_log();
    let status = run(Cli::parse().command).unwrap_or_else(|error| {
        console::error(&format!("{error:#}"));
        Status::Unjudged
    });
    ExitCode::from(status as u8)
}

fn run(command: Command) -> anyhow::Result<Status> {
    match command {
        Command::Grade(args) => grade::run(&args),
        Command::Stress(args) => stress::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Bless(args) => bless::run(&args),
        Command::Generate(args) => generate::run(&args),
        Command::Report(args) => report::run(&args),
        Command::Doctor(args) => doctor::run(&args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "tilejudge", &mut script);
            console::print(&String::from_utf8_lossy(&script)).map(|()| Status::Success)
        }
        Command::Schema => {
            console::print(&(serde_json::to_string_pretty(&schemars::schema_for!(Run))? + "\n"))
                .map(|()| Status::Success)
        }
    }
}
