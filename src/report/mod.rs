//! Renders a run: one view of it, and one file for each format.

mod csv;
mod files;
mod html;
mod junit;
mod markdown;
pub mod terminal;
mod view;

pub use files::{finding_paths, stage};
pub use view::Wrong;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// report.json, which is always written
    Json,
    /// report.html and, for contestants, feedback/
    Html,
    /// junit.xml
    Junit,
    /// grades.csv
    Csv,
    /// summary.md
    #[value(alias = "md")]
    Markdown,
}
