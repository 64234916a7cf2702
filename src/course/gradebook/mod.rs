//! Fills a copy of the teacher's own Canvas export or Moodle worksheet.

#[path = "../lms/canvas_gradebook.rs"]
mod canvas;
mod columns;
mod fill;
#[path = "../sheet/layout.rs"]
mod layout;
mod matching;
#[path = "../lms/moodle_gradebook.rs"]
mod moodle;
#[cfg(any(test, feature = "internals"))]
pub mod properties;
#[path = "../sheet/mod.rs"]
mod sheet;

pub use columns::Assignment;

use crate::record::Lms;
use columns::Target;
use layout::{Layout, number};
use sheet::{Row, SEPARATORS, Sheet};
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
    #[error(
        "the assignment is graded on a scale ({0}), and points cannot be put on one; set its grade \
         type to \"Point\", and download the worksheet again"
    )]
    Scale(String),
    #[error(
        "it is unclear what the maximum grade is; download the worksheet again, and leave its \
         columns as they are"
    )]
    UnclearMaximum,
    #[error("{0} has no bound on its points, so they cannot be scaled to the gradebook's")]
    Unbounded(String),
}

/// A gradebook that has been read.
pub struct Gradebook {
    sheet: Sheet,
    separator: u8,
    rows: Vec<Row>,
    layout: Layout,
}

/// A gradebook, and the columns of it that a run's points go in.
pub struct Form {
    book: Gradebook,
    targets: Vec<Target>,
}

impl Gradebook {
    /// Reads a file, whatever its separator, encoding and language.
    pub fn read(file: &[u8]) -> Result<Self, GradebookError> {
        let sheet = Sheet::new(file)?;
        for separator in SEPARATORS {
            let rows = sheet.rows(separator);
            if let Some(layout) = Layout::find(&rows)? {
                if sheet.has_open_quote(separator) {
                    return Err(GradebookError::OpenQuote);
                }
                if layout.students.is_empty() || layout.columns.is_empty() {
                    return Err(GradebookError::Empty);
                }
                return Ok(Self {
                    sheet,
                    separator,
                    rows,
                    layout,
                });
            }
        }
        Err(GradebookError::UnknownLayout)
    }

    /// The students' user ids, if it is Canvas's.
    pub fn canvas_ids(&self) -> BTreeSet<String> {
        let students = self.layout.students.iter();
        let of_canvas = students.filter(|_| self.layout.lms() == Lms::Canvas);
        of_canvas.map(|student| student.id.clone()).collect()
    }

    /// Chooses the columns to fill.
    pub fn form(self, assignment: &Assignment<'_>) -> Result<Form, GradebookError> {
        let targets = assignment.targets(&self.layout.columns, self.layout.lms())?;
        Ok(Form {
            book: self,
            targets,
        })
    }

    /// Whether the file's numbers have a comma before their decimals.
    fn has_decimal_comma(&self, target: &Target) -> bool {
        let others = self
            .layout
            .columns
            .iter()
            .map(|column| column.maximum.as_str());
        let grades = self.rows.iter().map(|row| row.get(target.column.at));
        let numbers = [target.column.maximum.as_str()]
            .into_iter()
            .chain(others)
            .chain(grades);
        let mut marks = numbers
            .filter(|text| number(text).is_some())
            .filter_map(|text| text.rmatches(['.', ',']).next());
        marks.next() == Some(",")
    }
}
