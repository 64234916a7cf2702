//! Renders a run: one view of it, and one file for each format.

mod disclosure;
mod formats;
pub mod out_dir;
pub mod terminal;
mod view;
mod wording;

pub use formats::{finding_paths, stage};
pub use terminal::style;
pub use view::View;
pub use wording::failure::Wrong;

/// A value of `--format`.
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
    /// results.json, of one contestant
    Gradescope,
    /// sources.zip, with the code that was graded
    Sources,
}
