//! The `tilejudge` command, as its users run it.

mod cases;
mod discovery;
mod grade;
mod support;

#[cfg(target_os = "linux")]
mod any_stress;
#[cfg(target_os = "linux")]
mod appeals;
#[cfg(target_os = "linux")]
mod archives;
#[cfg(target_os = "linux")]
mod baseline_and_shards;
#[cfg(target_os = "linux")]
mod broken_puzzles;
#[cfg(target_os = "linux")]
mod by_folder;
#[cfg(target_os = "linux")]
mod checkers;
#[cfg(target_os = "linux")]
mod config;
#[cfg(target_os = "linux")]
mod course_rules;
#[cfg(target_os = "linux")]
mod downloads;
#[cfg(target_os = "linux")]
mod explanations;
mod flags;
#[cfg(target_os = "linux")]
mod gradebook;
#[cfg(target_os = "linux")]
mod gradescope;
#[cfg(target_os = "linux")]
mod guards;
#[cfg(target_os = "linux")]
mod hand_ins;
#[cfg(target_os = "linux")]
mod hidden;
#[cfg(target_os = "linux")]
mod interactive;
#[cfg(target_os = "linux")]
mod languages;
#[cfg(target_os = "linux")]
mod location;
#[cfg(target_os = "linux")]
mod machine;
#[cfg(target_os = "linux")]
mod machine_faults;
#[cfg(target_os = "linux")]
mod messages;
#[cfg(target_os = "linux")]
mod out_dir;
#[cfg(target_os = "linux")]
mod packages;
#[cfg(target_os = "linux")]
mod pages;
#[cfg(target_os = "linux")]
mod portable;
#[cfg(target_os = "linux")]
mod precompiled;
#[cfg(target_os = "linux")]
mod projects;
#[cfg(target_os = "linux")]
mod puzzle_toml;
#[cfg(target_os = "linux")]
mod readme;
#[cfg(target_os = "linux")]
mod reports;
#[cfg(target_os = "linux")]
mod resume;
#[cfg(target_os = "linux")]
mod right_programs;
#[cfg(target_os = "linux")]
mod rules;
#[cfg(target_os = "linux")]
mod same_grade;
#[cfg(target_os = "linux")]
mod selection;
#[cfg(target_os = "linux")]
mod stored_formats;
#[cfg(target_os = "linux")]
mod strengthen;
#[cfg(target_os = "linux")]
mod stress;
#[cfg(target_os = "linux")]
mod submissions;
#[cfg(target_os = "linux")]
mod toolchains;
#[cfg(target_os = "linux")]
mod verdicts;
#[cfg(target_os = "linux")]
mod warm;
