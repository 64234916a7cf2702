//! `tilejudge doctor`

use super::config::Config;
use super::console;
use crate::files::shown;
use crate::program::{BuildError, Cache, Languages, Workshop};
use crate::record::{Limits, Status};
use crate::report::terminal::{BOLD, GREEN, YELLOW};
use crate::sandbox::{Protections, probe};
use crate::text::{printable, push_line};
use rayon::prelude::*;
use std::path::PathBuf;

/// List the toolchains that are found and the protections that are available
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tilejudge doctor --test")]
pub struct Args {
    /// Also build and run an empty program in each language, contained
    #[arg(long)]
    test: bool,
    /// Settings and languages [default: tilejudge.toml, if it exists]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

fn row(name: &str, finding: Result<String, String>, trouble: &str) -> String {
    match finding {
        Ok(detail) => format!("  {name:16}{GREEN}{:9}{GREEN:#}{detail}\n", "ok"),
        Err(reason) => format!("  {name:16}{YELLOW}{trouble:9}{YELLOW:#}{}\n", printable(&reason)),
    }
}

fn describe(protections: Protections) -> String {
    let features = [
        (
            "user namespaces",
            protections.namespaces,
            "private files, processes and network; a capped scratch folder".to_owned(),
        ),
        ("Landlock", protections.landlock > 0, format!("file access rules, version {}", protections.landlock)),
        ("seccomp", protections.seccomp, "a filter on system calls".to_owned()),
    ];
    let rows = features
        .map(|(name, works, purpose)| row(name, if works { Ok(purpose) } else { Err(String::new()) }, "missing"));
    rows.concat() + &protections.containment().caveat().map(|caveat| format!("  {caveat}\n")).unwrap_or_default()
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let languages = Languages::new(Config::load(args.config.as_deref(), None)?.languages)?;
    let protections = probe();
    let workshop = Workshop::new(languages, Limits::default(), protections.clone().ok(), &[]);
    let reason = |error| match error {
        BuildError::Rejected(reason) | BuildError::Unavailable(reason) => reason,
        BuildError::Interrupted => "interrupted".to_owned(),
    };
    let examine = |name: &&str| {
        let tools = workshop
            .toolchain(name)
            .map(|found| found.tools.iter().map(|tool| shown(tool)).collect::<Vec<_>>().join(", "));
        match tools.is_ok().then(|| args.test.then(|| workshop.check(name))).flatten() {
            Some(Err(error)) => row(name, Err(reason(error)), "broken"),
            _ => row(name, tools.map_err(reason), "missing"),
        }
    };
    let names: Vec<_> = workshop.languages.names().collect();
    let mut text = format!("{BOLD}Toolchains{BOLD:#}\n{}", names.par_iter().map(examine).collect::<String>());
    push_line!(text, "\n{BOLD}Protections{BOLD:#}");
    text += &match &protections {
        Ok(protections) => describe(*protections),
        Err(failure) => row("sandbox", Err(failure.to_string()), "missing"),
    };
    push_line!(text, "\n{BOLD}Builds{BOLD:#}");
    text += &row("cache", Cache::open().map(|cache| shown(cache.root())).map_err(|error| error.to_string()), "broken");
    console::print(&text)?;
    Ok(Status::Well)
}
