//! Renders a run: one view of it, and one file for each format.

mod card;
mod caveats;
mod csv;
mod diagnosis;
mod disclosure;
mod feedback;
mod files;
mod gradescope;
mod html;
mod item;
mod junit;
mod markdown;
pub mod out_dir;
mod points;
mod remarks;
mod rubric;
mod standing;
mod stems;
pub mod style;
pub mod terminal;
mod view;
mod zips;

pub use card::Wrong;
pub use files::{finding_paths, stage};
pub use view::View;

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
