//! Fills a copy of the teacher's own Canvas export or Moodle worksheet.

mod columns;
mod layout;
mod matching;
#[cfg(any(test, feature = "fuzzing"))]
pub mod properties;
mod sheet;
#[cfg(test)]
mod tests;

pub use columns::Assignment;

use crate::record::{FilledColumn, GradebookSummary, PuzzleId, Run, Score, Submission};
use crate::text::listed;
use columns::Target;
use layout::{Layout, Student, number};
use matching::Register;
use rustc_hash::FxHashMap;
use sheet::{Row, SEPARATORS, Sheet};
use std::collections::BTreeMap;

/// What Canvas has in the cell of a student who need not do an assignment.
const EXCUSED: [&str; 2] = ["EX", "N/A"];

/// Why a gradebook cannot be filled.
#[derive(Debug, thiserror::Error)]
pub enum GradebookError {
    #[error("it is not a CSV file; export the gradebook again, or save it as CSV")]
    NotCsv,
    #[error(
        "it is neither a Canvas gradebook export, with the columns Student, ID and Section, nor a \
         Moodle grading worksheet, with an identifier such as \"Participant 17\" and a grade"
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

/// A gradebook with the grades in it.
pub struct Filled {
    pub file: Vec<u8>,
    pub summary: GradebookSummary,
}

/// What one submission comes to in one column.
enum Grade {
    NoWork,
    NotGraded,
    Written(String),
}

impl Gradebook {
    /// Reads a file, whatever its separator, encoding and language.
    pub fn read(file: &[u8]) -> Result<Self, GradebookError> {
        let sheet = Sheet::new(file)?;
        for separator in SEPARATORS {
            let rows = sheet.rows(separator);
            if let Some(layout) = Layout::find(&rows) {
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

    /// Chooses the columns to fill.
    pub fn form(self, assignment: &Assignment<'_>) -> Result<Form, GradebookError> {
        let targets = assignment.targets(&self.layout.columns, self.layout.lms)?;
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

impl Form {
    /// Writes the grades of a run that has been scored. A cell that gets none stays as it was.
    pub fn fill(&self, run: &Run) -> Result<Filled, GradebookError> {
        let book = &self.book;
        let mut summary = GradebookSummary::default();
        let work = self.work_by_student(run, &mut summary);
        let mut scores: FxHashMap<&str, Vec<&Score>> = FxHashMap::default();
        for score in &run.scores {
            scores.entry(&score.submission).or_default().push(score);
        }
        let column = |target: &Target| FilledColumn {
            title: target.column.title.clone(),
            puzzles: target.puzzles.clone(),
            out_of: target.out_of,
            grades: 0,
        };
        summary.columns = self.targets.iter().map(column).collect();
        let has_commas: Vec<_> = self
            .targets
            .iter()
            .map(|target| book.has_decimal_comma(target))
            .collect();

        let mut edits = Vec::new();
        for (student, submissions) in book.layout.students.iter().zip(work) {
            let row = &book.rows[student.row];
            let mut numbers = BTreeMap::new();
            for (at, target) in self.targets.iter().enumerate() {
                let grade = match submissions[..] {
                    [] if !run.settings.only.is_empty() => continue,
                    [] => Grade::NoWork,
                    [only] => self.grade(
                        target,
                        only,
                        scores.get(&*only.name).map_or(&[], Vec::as_slice),
                    )?,
                    _ => Grade::NotGraded,
                };
                let (name, old) = (self.label(student, target), row.get(target.column.at));
                match grade {
                    _ if EXCUSED.iter().any(|mark| old.eq_ignore_ascii_case(mark)) => {
                        summary.excused.push(name)
                    }
                    Grade::NoWork => summary.no_work.push(name),
                    Grade::NotGraded => summary.not_graded.push(name),
                    Grade::Written(mut new) => {
                        if has_commas[at] {
                            new = new.replace('.', ",");
                        }
                        if !["", "-", &new].contains(&old)
                            && (number(old).is_none() || number(old) != number(&new))
                        {
                            summary.changed.push(format!("{name}: {old} → {new}"));
                        }
                        summary.columns[at].grades += 1;
                        numbers.insert(target.column.at, new);
                    }
                }
            }
            edits.extend(book.sheet.edits(row, numbers, book.separator));
        }
        Ok(Filled {
            file: book.sheet.edited(edits),
            summary,
        })
    }

    /// For each student, the submissions that fit. Those that fit nobody go in `summary`.
    fn work_by_student<'r>(
        &self,
        run: &'r Run,
        summary: &mut GradebookSummary,
    ) -> Vec<Vec<&'r Submission>> {
        let Gradebook { layout, sheet, .. } = &self.book;
        let register = Register::new(layout, sheet.is_unicode());
        let mut work = vec![Vec::new(); layout.students.len()];
        for submission in &run.submissions {
            for (author, found) in register.find(submission) {
                match found {
                    Ok(students) => students
                        .into_iter()
                        .for_each(|at| work[at].push(submission)),
                    Err(reason) => summary.not_listed.push(format!("{author}: {reason}")),
                }
            }
        }
        for (student, submissions) in layout.students.iter().zip(&work) {
            if submissions.len() > 1 {
                let names = listed(submissions.iter().map(|one| &one.name));
                summary
                    .not_listed
                    .push(format!("{names}: they all fit the row of {}", student.name));
            }
        }
        work
    }

    fn grade(
        &self,
        target: &Target,
        submission: &Submission,
        scores: &[&Score],
    ) -> Result<Grade, GradebookError> {
        let of_puzzle =
            |puzzle: &PuzzleId| scores.iter().copied().find(|score| score.puzzle == *puzzle);
        let own: Option<Vec<_>> = target.puzzles.iter().map(of_puzzle).collect();
        let points = own
            .as_ref()
            .and_then(|own| own.iter().map(|score| score.points).sum::<Option<f64>>());
        let (Some(own), Some(points)) = (own, points) else {
            return Ok(Grade::NotGraded);
        };
        if submission
            .programs
            .iter()
            .all(|program| !target.puzzles.contains(&program.puzzle))
        {
            return Ok(Grade::NoWork);
        }
        let max = own.iter().map(|score| score.max).sum();
        match target.grade(points, max, self.book.layout.lms) {
            Some(text) => Ok(Grade::Written(text)),
            None => Err(GradebookError::Unbounded(listed(
                target.puzzles.iter().map(|id| id.as_str()),
            ))),
        }
    }

    /// A student's name for a list, with the column where there are several.
    fn label(&self, student: &Student, target: &Target) -> String {
        let name = match student.name.as_str() {
            "" => format!("participant {}", student.id),
            name => name.to_owned(),
        };
        match self.targets.len() {
            1 => name,
            _ => format!("{name}, in {}", target.column.title),
        }
    }
}
