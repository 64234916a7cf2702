//! Writes a run's grades into a gradebook, and accounts for all that gets none.

use super::columns::Target;
use super::layout::{Student, System, number};
use super::matching::Register;
use super::sheet::Numbers;
use super::{Form, GradebookError};
use crate::base::text::listed;
use crate::record::{FilledColumn, GradebookSummary, Lms, PuzzleId, Run, Score, Submission};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

/// What Canvas has in the cell of a student who need not do an assignment.
const EXCUSED: [&str; 2] = ["EX", "N/A"];

/// A gradebook with the grades in it.
pub struct Filled {
    pub file: Vec<u8>,
    pub summary: GradebookSummary,
    lms: Lms,
}

/// What a student's work comes to in one column.
enum Grade<'r> {
    NoWork,
    NotGraded,
    Of(&'r Submission, f64),
}

/// A gradebook, while it is being filled.
struct Filling<'a> {
    form: &'a Form,
    run: &'a Run,
    /// By submission.
    scores: FxHashMap<&'a str, Vec<&'a Score>>,
    /// For each target, whether its numbers have a comma before their decimals.
    has_commas: Vec<bool>,
    summary: GradebookSummary,
}

impl Form {
    /// Writes the grades of a run that has been scored.
    pub fn fill(&self, run: &Run) -> Result<Filled, GradebookError> {
        let mut filling = Filling::new(self, run);
        let work = filling.work_by_student();
        let mut rows = Vec::new();
        for (student, submissions) in self.book.layout.students.iter().zip(work) {
            let numbers = filling.row(student, &submissions)?;
            rows.extend((!numbers.is_empty()).then_some((student.row, numbers)));
        }
        Ok(Filled {
            file: self.file(rows),
            summary: filling.summary,
            lms: self.book.layout.lms(),
        })
    }

    /// The file to import. `graded` are the rows that get a grade.
    fn file(&self, graded: Vec<(usize, Numbers)>) -> Vec<u8> {
        let book = &self.book;
        let graded = (graded.into_iter()).map(|(row, numbers)| (&book.rows[row], numbers));
        match &book.layout.system {
            System::Moodle { .. } => book.sheet.edited(graded, book.separator),
            // Canvas posts each cell that differs from today's, even a blank. One that was only
            // carried along would undo what has been entered since the export.
            System::Canvas {
                head_rows,
                identity,
            } => {
                let head = (head_rows.iter()).map(|&row| (&book.rows[row], Numbers::new()));
                let filled = BTreeSet::from_iter(self.targets.iter().map(|one| one.column.at));
                let columns: Vec<_> = identity.iter().copied().chain(filled).collect();
                (book.sheet).excerpt(head.chain(graded), &columns, book.separator)
            }
        }
    }
}

impl<'a> Filling<'a> {
    fn new(form: &'a Form, run: &'a Run) -> Self {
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
        let programs = run.submissions.iter().flat_map(|one| &one.programs);
        let mut without_column = BTreeSet::from_iter(programs.map(|one| &one.puzzle));
        without_column.retain(|id| form.targets.iter().all(|one| !one.puzzles.contains(id)));
        let has_commas = |target| form.book.has_decimal_comma(target);
        Self {
            form,
            run,
            scores,
            has_commas: form.targets.iter().map(has_commas).collect(),
            summary: GradebookSummary {
                columns: form.targets.iter().map(column).collect(),
                without_column: without_column.into_iter().cloned().collect(),
                ..GradebookSummary::default()
            },
        }
    }

    /// For each student, the submissions that fit. Those that fit nobody go in the summary.
    fn work_by_student(&mut self) -> Vec<Vec<&'a Submission>> {
        let (book, summary) = (&self.form.book, &mut self.summary);
        let students = &book.layout.students;
        let register = Register::new(&book.layout, book.sheet.is_unicode());
        let mut work = vec![Vec::new(); students.len()];
        for submission in &self.run.submissions {
            for (author, found) in register.find(submission) {
                match found {
                    Ok(rows) => rows.into_iter().for_each(|at| work[at].push(submission)),
                    Err(reason) => summary.not_listed.push(format!("{author}: {reason}")),
                }
            }
        }
        for (student, submissions) in students.iter().zip(&work) {
            match submissions[..] {
                [only] if register.may_be_a_groups(only, student) => {
                    let line = format!("{}: in the row of {}", only.name, student.name);
                    summary.groups.push(line);
                }
                [] | [_] => {}
                _ => {
                    let names = listed(submissions.iter().map(|one| &one.name));
                    let line = format!("{names}: they all fit the row of {}", name_of(student));
                    summary.not_listed.push(line);
                }
            }
        }
        work
    }

    /// The grades for one student's row.
    fn row(&mut self, student: &Student, work: &[&Submission]) -> Result<Numbers, GradebookError> {
        let form = self.form;
        let mut numbers = Numbers::new();
        for (at, target) in form.targets.iter().enumerate() {
            let grade = match work {
                [] if !self.run.settings.only.is_empty() => continue,
                [] => Grade::NoWork,
                [only] => self.grade(target, only)?,
                _ => Grade::NotGraded,
            };
            let name = match form.targets.len() {
                1 => name_of(student),
                _ => format!("{}, in {}", name_of(student), target.column.title),
            };
            let old = form.book.rows[student.row].get(target.column.at);
            let summary = &mut self.summary;
            match grade {
                _ if EXCUSED.iter().any(|mark| old.eq_ignore_ascii_case(mark)) => {
                    summary.excused.push(name)
                }
                Grade::NoWork if work.is_empty() && !summary.groups.is_empty() => {
                    summary.maybe_in_a_group.push(name)
                }
                Grade::NoWork => summary.no_work.push(name),
                Grade::NotGraded => summary.not_graded.push(name),
                Grade::Of(submission, grade) => {
                    let new = target.cell(grade, self.has_commas[at]);
                    let is_new =
                        old != new && (number(old).is_none() || number(old) != number(&new));
                    if is_new && !["", "-"].contains(&old) {
                        summary.changed.push(format!("{name}: {old} → {new}"));
                    }
                    if let Some(status) = &student.draft {
                        summary.drafts.push(format!("{name}: {status}"));
                    }
                    if is_new && student.is_locked {
                        summary.locked.push(name);
                    }
                    let title = target.column.plain_title();
                    summary.enter(&submission.name, title, grade, target.full_marks());
                    summary.columns[at].grades += 1;
                    numbers.insert(target.column.at, new);
                }
            }
        }
        Ok(numbers)
    }

    fn grade<'r>(
        &self,
        target: &Target,
        submission: &'r Submission,
    ) -> Result<Grade<'r>, GradebookError> {
        let scores = (self.scores.get(&*submission.name)).map_or(&[][..], Vec::as_slice);
        let of_puzzle =
            |puzzle: &PuzzleId| scores.iter().copied().find(|score| score.puzzle == *puzzle);
        let own: Option<Vec<_>> = target.puzzles.iter().map(of_puzzle).collect();
        let points = own
            .as_ref()
            .and_then(|own| own.iter().map(|score| score.points).sum::<Option<f64>>());
        let (Some(own), Some(points)) = (own, points) else {
            return Ok(Grade::NotGraded);
        };
        if (submission.programs.iter()).all(|program| !target.puzzles.contains(&program.puzzle)) {
            return Ok(Grade::NoWork);
        }
        match target.grade(points, own.iter().map(|score| score.max).sum()) {
            Some(grade) => Ok(Grade::Of(submission, grade)),
            None => Err(GradebookError::Unbounded(listed(
                target.puzzles.iter().map(PuzzleId::as_str),
            ))),
        }
    }
}

/// A student's name for a list.
fn name_of(student: &Student) -> String {
    match student.name.as_str() {
        "" => format!("participant {}", student.id),
        name => name.to_owned(),
    }
}

impl Filled {
    /// What the teacher is told last. `path` is where the file was written.
    pub fn closing_lines(&self, path: &str) -> Vec<String> {
        let summary = &self.summary;
        let mut lines = Vec::new();
        if summary.entered.is_empty() {
            lines.push(format!("No grade could be entered in {path}"));
        } else {
            lines.push(format!("Grades to import: {path}"));
            if self.lms == Lms::Moodle {
                lines.push(
                    "  In Moodle, upload it before the feedback, and tick \"Allow updating records \
                     that have been modified more recently\". Otherwise Moodle skips whoever \
                     already has a grade or feedback."
                        .to_owned(),
                );
            }
        }
        if summary.lacks_grades() {
            lines.push(
                "  Not all of the work gets its grade this way: see the lists that start with \
                 \"Gradebook\" above."
                    .to_owned(),
            );
        }
        lines
    }
}
