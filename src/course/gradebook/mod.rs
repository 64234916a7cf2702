//! Fills a copy of the teacher's own Canvas export or Moodle worksheet.

mod columns;
mod fill;
mod matching;

pub use columns::Assignment;

use super::lms;
use super::sheet::{Layout, NoMaximum, Sheet};
use crate::record::Lms;
use columns::Target;
use std::collections::BTreeSet;

/// Why a gradebook cannot be filled.
#[derive(Debug, thiserror::Error)]
pub enum GradebookError {
    #[error("it is not a CSV file; export the gradebook again, or save it as CSV")]
    NotCsv,
    #[error(
        "it is neither a Canvas export, with the columns Student, ID and Section, nor a Moodle \
         grading worksheet. In Canvas, use Grades > Export. In Moodle, open the assignment and use \
         \"Download grading worksheet\"; the file from Moodle's Grades > Export will not do"
    )]
    UnknownLayout,
    #[error("a quote in it is never closed, so it may be cut short; export it again")]
    OpenQuote,
    #[error("it has no student, or no assignment; publish the assignment, and export it again")]
    Empty,
    #[error(
        "it is unclear which column the grades go in; pass --gradebook-column with one of {0}, or \
         once for each puzzle as PUZZLE=COLUMN"
    )]
    UnclearColumn(String),
    #[error("no column is named {0}; --gradebook-column takes one of {1}")]
    NoSuchColumn(String, String),
    #[error("--gradebook-column {0} could be any of {1}; give the whole title")]
    SeveralColumns(String, String),
    #[error(
        "cannot scale to \"{1}\", the maximum of \"{0}\"; give the assignment a plain number of points"
    )]
    BadMaximum(String, String),
    #[error(transparent)]
    NoMaximum(#[from] NoMaximum),
    #[error("{0} has no bound on its points, so they cannot be scaled to the gradebook's")]
    Unbounded(String),
}

/// A gradebook that has been read.
pub struct Gradebook {
    pub sheet: Sheet,
    pub layout: Layout,
}

/// A gradebook, and the columns of it that a run's points go in.
pub struct Form {
    pub book: Gradebook,
    targets: Vec<Target>,
}

impl Gradebook {
    /// Reads a file, whatever its separator, encoding and language.
    pub fn read(file: &[u8]) -> Result<Self, GradebookError> {
        for separator in [b',', b';', b'\t', b'|'] {
            let sheet = Sheet::read(file, separator).ok_or(GradebookError::NotCsv)?;
            let Some(layout) = lms::layout(&sheet).transpose()? else {
                continue;
            };
            if sheet.has_open_quote() {
                return Err(GradebookError::OpenQuote);
            }
            if layout.students.is_empty() || layout.columns.is_empty() {
                return Err(GradebookError::Empty);
            }
            return Ok(Self { sheet, layout });
        }
        Err(GradebookError::UnknownLayout)
    }

    /// The students' user ids, if it is Canvas's.
    pub fn canvas_ids(&self) -> BTreeSet<String> {
        let ids = self.layout.students.iter().map(|one| one.id.clone());
        ids.filter(|_| self.layout.lms == Lms::Canvas).collect()
    }

    /// Chooses the columns to fill.
    pub fn form(self, assignment: &Assignment<'_>) -> Result<Form, GradebookError> {
        Ok(Form {
            targets: assignment.targets(&self)?,
            book: self,
        })
    }
}
