//! `tilejudge doctor`: lists what this machine has and lacks for grading.

use super::{Config, Console};
use crate::base::files::{has_room, shown};
use crate::base::limits::Limits;
use crate::base::text::{printable, push_line};
use crate::program::sandbox::{self, Protections};
use crate::program::{Builder, Cache, SCRIPTS};
use crate::record::Status;
use crate::report::style::{BOLD, GREEN, YELLOW};
use rayon::prelude::*;
use std::fmt::Display;

/// `builds_libraries` also builds Rust's crates, which needs the network.
pub fn doctor(
    config: &Config,
    builds_libraries: bool,
    console: &dyn Console,
) -> anyhow::Result<Status> {
    let limits = config.defaults.limits.over(Limits::DEFAULT);
    let protections = sandbox::probe();
    let builder = Builder::new(config.languages()?, limits, protections.clone().ok(), &[]);

    let mut text = format!("{BOLD}Toolchains{BOLD:#}\n");
    let mut names: Vec<_> = builder.languages.names().collect();
    names.retain(|&name| name != SCRIPTS);
    text += &names
        .par_iter()
        .map(|name| language_rows(&builder, name, builds_libraries))
        .collect::<String>();

    push_line!(text, "\n{BOLD}Protections{BOLD:#}");
    text += &match protections {
        Ok(protections) => protection_rows(protections),
        Err(failure) => trouble("sandbox", "missing", failure),
    };

    push_line!(text, "\n{BOLD}This machine{BOLD:#}");
    if let Some(caveat) = sandbox::uncontained().caveat() {
        text += &trouble("limits", "reduced", caveat);
    }
    text += &shell_rows(&limits, rayon::current_num_threads());
    text += &cache_row(builder.protections);
    console.print(&text);
    Ok(Status::Success)
}

fn fine(name: &str, detail: impl Display) -> String {
    format!(
        "  {name:16}{GREEN}{:9}{GREEN:#}{}\n",
        "ok",
        printable(&detail.to_string())
    )
}

fn trouble(name: &str, state: &str, detail: impl Display) -> String {
    format!(
        "  {name:16}{YELLOW}{state:9}{YELLOW:#}{}\n",
        printable(&detail.to_string())
    )
}

/// A row for the toolchain, and one for each library that CodinGame has.
fn language_rows(builder: &Builder, name: &str, builds_libraries: bool) -> String {
    let tools: Vec<_> = match builder.toolchain(name) {
        Ok(toolchain) => toolchain.tools.iter().map(|tool| shown(tool)).collect(),
        Err(error) => return trouble(name, "missing", error),
    };
    let mut works = builder.test_language(name);
    if builds_libraries {
        works = works.and_then(|()| builder.libraries(name).map(drop));
    }
    if let Err(error) = works {
        return trouble(name, "broken", error);
    }
    let tools = tools.join(", ");
    let mut rows = match (builder.version(name), builder.differing_version(name)) {
        (Some(ours), Some(theirs)) => trouble(
            name,
            "differs",
            format!("{ours}, where CodinGame has {theirs}: {tools}"),
        ),
        (Some(ours), None) => fine(name, format!("{ours}: {tools}")),
        (None, _) => fine(name, tools),
    };
    if builder.languages.get(name).sanitizer.is_some() {
        rows += &match builder.test_sanitizer(name) {
            Ok(()) => fine("  sanitizers", ""),
            Err(error) => trouble("  sanitizers", "missing", error),
        };
    }
    for feature in builder.languages.get(name).features.keys() {
        let label = format!("  {feature}");
        rows += &match builder.test_feature(name, feature) {
            Ok(()) => fine(&label, ""),
            Err(error) => trouble(&label, "missing", error),
        };
    }
    rows
}

fn protection_rows(protections: Protections) -> String {
    let row = |name, works, purpose: &str| {
        if works {
            fine(name, purpose)
        } else {
            trouble(name, "missing", "")
        }
    };
    let mut rows = row(
        "user namespaces",
        protections.namespaces,
        "private files, processes and network; a capped scratch folder",
    );
    rows += &row(
        "Landlock",
        protections.landlock > 0,
        &format!("file access rules, version {}", protections.landlock),
    );
    rows += &row("seccomp", protections.seccomp, "a filter on system calls");
    if let Some(caveat) = protections.containment().caveat() {
        push_line!(rows, "  {caveat}");
    }
    if !protections.namespaces {
        push_line!(rows, "  {}", sandbox::HOW_TO_GET_NAMESPACES);
    }
    rows
}

fn shell_rows(limits: &Limits, jobs: usize) -> String {
    let shortfalls = sandbox::shortfalls(limits, jobs);
    if shortfalls.is_empty() {
        return fine("ulimit", "no limit of this shell lowers a program's");
    }
    shortfalls
        .iter()
        .map(|shortfall| trouble("ulimit", "too low", shortfall))
        .collect()
}

fn cache_row(protections: Option<Protections>) -> String {
    match Cache::open(protections) {
        Ok(cache) if has_room(&cache.root) => fine(
            "build cache",
            format!("{}, pruned to {}", shown(&cache.root), cache.size),
        ),
        Ok(cache) => trouble("build cache", "full", shown(&cache.root)),
        Err(error) => trouble("build cache", "broken", error),
    }
}
