//! Writes a run's grades into a gradebook, and accounts for all that gets none.

use super::columns::Target;
use super::matching::{name_of, work_by_student};
use super::{Form, Gradebook, GradebookError};
use crate::course::sheet::{Numbers, Unit, number};
use crate::record::{FilledColumn, GradebookSummary, PuzzleId, Run, Score, Submission};
use itertools::{Itertools, chain};

/// What Canvas has in the cell of a student who need not do an assignment.
const EXCUSED: [&str; 2] = ["EX", "N/A"];

/// A gradebook with the grades in it.
pub struct Filled {
    pub file: Vec<u8>,
    pub summary: GradebookSummary,
    advice: Option<&'static str>,
}

/// What a student's work comes to in one column.
enum Grade {
    NoWork,
    NotGraded,
    Of(f64),
}

impl Form {
    /// Writes the grades of a run that has been scored.
    pub fn fill(&self, run: &Run) -> Result<Filled, GradebookError> {
        let Gradebook { sheet, layout } = &self.book;
        let mut summary = self.empty_summary(run);
        let work = work_by_student(layout, &run.submissions, &mut summary);
        let scores = run.scores.iter().into_group_map_by(|one| &one.submission);
        let mut numbers = Numbers::new();
        for (student, work) in layout.students.iter().zip(work) {
            for (at, target) in self.targets.iter().enumerate() {
                let grade = match work[..] {
                    [] if !run.settings.only.is_empty() => continue,
                    [] => Grade::NoWork,
                    [only] if let Some(own) = scores.get(&only.name) => grade(target, only, own)?,
                    _ => Grade::NotGraded,
                };
                let name = match self.targets.len() {
                    1 => name_of(student),
                    _ => format!("{}, in {}", name_of(student), target.column.title),
                };
                let old = sheet.rows[student.row].get(target.column.at);
                let is_excused = EXCUSED.iter().any(|mark| old.eq_ignore_ascii_case(mark));
                let may_be_in_a_group = work.is_empty() && !summary.groups.is_empty();
                match grade {
                    _ if is_excused => summary.excused.push(name),
                    Grade::NoWork if may_be_in_a_group => summary.maybe_in_a_group.push(name),
                    Grade::NoWork => summary.no_work.push(name),
                    Grade::NotGraded => summary.not_graded.push(name),
                    Grade::Of(grade) => {
                        let new = target.cell(grade);
                        let is_new =
                            old != new && number(old).is_none_or(|old| Some(old) != number(&new));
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
                        summary.enter(&work[0].name, title, grade, target.full_marks());
                        summary.columns[at].grades += 1;
                        let row = numbers.entry(student.row).or_default();
                        row.insert(target.column.at, new);
                    }
                }
            }
        }
        Ok(Filled {
            file: self.file(&numbers),
            summary,
            advice: layout.advice,
        })
    }

    fn empty_summary(&self, run: &Run) -> GradebookSummary {
        let column = |target: &Target| FilledColumn {
            title: target.column.title.clone(),
            puzzles: target.puzzles.clone(),
            out_of: (target.full_marks()).filter(|_| target.column.unit != Unit::Percent),
            grades: 0,
        };
        let programs = run.submissions.iter().flat_map(|one| &one.programs);
        let puzzles = programs.map(|one| one.puzzle.clone()).sorted().dedup();
        let lacks_column = |id: &_| self.targets.iter().all(|one| !one.puzzles.contains(id));
        GradebookSummary {
            columns: self.targets.iter().map(column).collect(),
            without_column: puzzles.filter(lacks_column).collect(),
            ..GradebookSummary::default()
        }
    }

    /// The file to import.
    fn file(&self, numbers: &Numbers) -> Vec<u8> {
        let Some(excerpt) = &self.book.layout.excerpt else {
            return self.book.sheet.edited(numbers);
        };
        let filled = self.targets.iter().map(|one| one.column.at).sorted();
        let columns = Vec::from_iter(excerpt.identity.iter().copied().chain(filled));
        (self.book.sheet).excerpt(&excerpt.head_rows, &columns, numbers)
    }
}

fn grade(target: &Target, work: &Submission, scores: &[&Score]) -> Result<Grade, GradebookError> {
    let score = |puzzle: &PuzzleId| scores.iter().find(|score| score.puzzle == *puzzle);
    let own = || target.puzzles.iter().map(score);
    let has_program = (work.programs.iter()).any(|one| target.puzzles.contains(&one.puzzle));
    let points: Option<f64> = own().map(|score| score?.points).sum();
    Ok(match points {
        None => Grade::NotGraded,
        Some(_) if !has_program => Grade::NoWork,
        Some(points) => Grade::Of(target.grade(points, own().map(|score| score?.max).sum())?),
    })
}

impl Filled {
    /// What the teacher is told last. `path` is where the file was written.
    pub fn closing_lines(&self, path: &str) -> String {
        const LACKING: &str = "Not all of the work gets its grade this way: see the lists that \
                               start with \"Gradebook\" above.";
        let (first, advice) = match self.summary.entered.is_empty() {
            true => (format!("No grade could be entered in {path}"), None),
            false => (format!("Grades to import: {path}"), self.advice),
        };
        let lacking = self.summary.lacks_grades().then_some(LACKING);
        chain!([&*first], advice, lacking).join("\n  ")
    }
}
