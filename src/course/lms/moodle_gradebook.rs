//! The layout of Moodle's grading worksheet, whose titles are in the teacher's language.
//!
//! Moodle writes the identifier, the name and other fields unless marking is blind, the status,
//! perhaps the team and the marker, the grade, and its maximum or scale. The titles after that
//! repeat the grade's, as "Grade can be changed" and "Last modified (grade)" do. That tells the
//! grade from a column that a teacher has added, in a language that is not known here.

use super::GradebookError;
use super::layout::{Column, Layout, Student, System, id, number};
use super::sheet::Row;
use crate::base::text::{listed, name_key, words_of};
use std::collections::BTreeSet;

/// No site can allow more.
const MAX_POINTS: f64 = 10_000.0;
/// A time in seconds since 1970 is over this.
const MIN_TIMESTAMP: f64 = 1e9;
/// A part of "Maximum grade", in the languages in which that does not repeat the grade's title.
const MAXIMUM: &str = "max maks bestwertung 最高 أعلى زیادہ";
/// The start of "Participant", in some languages.
const PARTICIPANT: &str = "particip partecip teilnehm deelnem deltag deltak osallistuj uczestni účastn résztvev участни учасни 参与 參與 参加";
const STATUS: &str = "status statut stato estado estat egoera durum būsena статус κατάσταση الحالة حالت ステータス 상태 状态";
const NO: &str = "no non nein nee não nej ne nu ez hayır нет ні όχι لا نہیں 아니오 否";

/// The titles of a worksheet, and its students' rows.
struct Table<'a> {
    titles: &'a Row,
    /// The [`name_key`] of each title.
    keys: Vec<String>,
    /// Each with its place in the file.
    body: Vec<(usize, &'a Row)>,
    id_at: usize,
}

/// The layout of a worksheet whose first student is in the row `start`.
pub fn layout(rows: &[Row], start: usize) -> Option<Result<Layout, GradebookError>> {
    let table = Table::new(rows, start)?;
    let grades = table.grade_columns();
    let first_grade = *grades.first()?;
    let column = |&at: &usize| {
        let maximum = table.maximum_of(at)?;
        Ok(Column {
            at,
            title: table.titles.get(at).to_owned(),
            maximum: maximum.map_or("", |at| table.first(at)).to_owned(),
        })
    };
    let columns: Result<_, _> = grades.iter().map(column).collect();
    let (word, _) = participant(table.first(table.id_at))?;
    // A teacher's own list may have a login such as `student21`, and a column of equal marks.
    let is_known =
        (PARTICIPANT.split(' ')).any(|start| name_key(word).starts_with(&name_key(start)));
    if !is_known && !table.has_both_times(first_grade) {
        return None;
    }
    Some(columns.map(|columns| Layout {
        system: System::Moodle {
            participant: word.to_owned(),
        },
        students: table.students(first_grade),
        columns,
    }))
}

/// `Participant ` and `17`, of `Participant 17`. A school's number, such as `CS1001`, is none.
fn participant(text: &str) -> Option<(&str, &str)> {
    const MIN_BYTES: usize = 5;
    let word = text.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_word = name_key(word).len() >= MIN_BYTES && !word.contains(char::is_numeric);
    Some((word, id(&text[word.len()..])?)).filter(|_| is_word)
}

fn is_one_of(words: &str, text: &str) -> bool {
    let key = name_key(text);
    words.split(' ').any(|word| name_key(word) == key)
}

/// The start of a status, if it is "Draft (not submitted)". No other has brackets.
fn draft(status: &str) -> Option<&str> {
    let start = status.split(" - ").next()?.trim_end_matches([' ', '-']);
    start.ends_with([')', '）']).then_some(start)
}

impl<'a> Table<'a> {
    fn new(rows: &'a [Row], start: usize) -> Option<Self> {
        let first = rows.get(start)?;
        // A teacher may have added a heading above the titles, or remarks below them.
        let filled = |row: &&Row| row.texts().filter(|text| !text.is_empty()).count();
        let titles = rows[..start].iter().rev().max_by_key(filled)?;
        let keys: Vec<_> = titles.texts().map(name_key).collect();
        let is_identifier =
            |&at: &usize| participant(first.get(at)).is_some() && !keys[at].is_empty();
        let mut identifiers = (0..keys.len()).filter(is_identifier);
        let by_title = (identifiers.clone()).find(|&at| is_one_of("identifier id", &keys[at]));
        let id_at = by_title.or(identifiers.next())?;
        let word = |row: &Row| participant(row.get(id_at)).map(|(word, _)| name_key(word));
        let wanted = word(first);
        let is_student = |(_, row): &(usize, &Row)| word(row) == wanted;
        let body: Vec<_> = rows.iter().enumerate().filter(is_student).collect();
        let table = Self {
            titles,
            keys,
            body,
            id_at,
        };
        // Grades > Export ends with the time of its download.
        let last = table.keys.len() - 1;
        let is_export = table.has_one_number(last) && number(first.get(last)) > Some(MIN_TIMESTAMP);
        (table.body[0].0 == start && !is_export).then_some(table)
    }

    fn filled(&self, at: usize) -> impl Iterator<Item = &'a str> {
        let cells = self.body.iter().map(move |(_, row)| row.get(at));
        cells.filter(|cell| !cell.is_empty())
    }

    fn first(&self, at: usize) -> &'a str {
        self.filled(at).next().unwrap_or_default()
    }

    /// Every other column. An import takes them in any order.
    fn besides(&self, at: usize) -> impl Iterator<Item = usize> + use<> {
        (0..self.keys.len()).filter(move |&other| other != at)
    }

    fn could_be_grades(&self, at: usize) -> bool {
        !self.keys[at].is_empty()
            && (self.filled(at)).all(|cell| cell == "-" || number(cell).is_some())
    }

    /// The number may be in a form that cannot be read. It must not then pass for no maximum.
    fn has_one_number(&self, at: usize) -> bool {
        let first = self.first(at);
        match number(first) {
            Some(value) => self.filled(at).all(|cell| number(cell) == Some(value)),
            None => {
                let marks = first.chars().filter(|c| !c.is_numeric()).count();
                first.starts_with(char::is_numeric) && marks <= 1
            }
        }
    }

    fn could_be_maximum(&self, at: usize) -> bool {
        let fits = |points| points > 0.0 && points <= MAX_POINTS;
        self.has_one_number(at) && number(self.first(at)).is_some_and(fits)
    }

    /// Whether "Last modified (submission)" and "Last modified (grade)" follow the grade. Each cell
    /// of theirs is `-`, or a date and a time.
    fn has_both_times(&self, grade: usize) -> bool {
        const MIN_NUMBERS: usize = 4;
        let is_time = |cell: &str| {
            let numbers = cell.split(|c: char| !c.is_numeric());
            cell == "-" || numbers.filter(|one| !one.is_empty()).count() >= MIN_NUMBERS
        };
        let has_times = |&at: &usize| !self.first(at).is_empty() && self.filled(at).all(is_time);
        (grade + 1..self.keys.len()).filter(has_times).count() >= 2
    }

    /// Whether each cell lists the same grades, a line or some spaces apart.
    fn could_be_scale(&self, at: usize) -> bool {
        let first = self.first(at);
        let is_list = first.contains('\n') || first.contains("  ");
        self.keys.get(at).is_some_and(|key| key == "scale")
            || (is_list && self.body.iter().all(|(_, row)| row.get(at) == first))
    }

    /// Whether the title at `other` has the whole of that at `at` in it.
    fn repeats(&self, other: usize, at: usize) -> bool {
        const MIN_BYTES: usize = 3;
        self.keys[at].len() >= MIN_BYTES && self.keys[other].contains(&self.keys[at])
    }

    /// Each column that may be the grade.
    fn grade_columns(&self) -> Vec<usize> {
        let is_bound = |at| self.could_be_maximum(at) || self.could_be_scale(at);
        // Moodle leaves none of the columns that repeat the title empty.
        let is_repeated = |at| {
            (self.besides(at)).any(|other| self.repeats(other, at) && !self.first(other).is_empty())
        };
        let is_grade = |&at: &usize| {
            at != self.id_at
                && !is_one_of(STATUS, &self.keys[at])
                && (self.could_be_grades(at) || is_bound(at + 1))
                && is_repeated(at)
        };
        let by_title: Vec<_> = (0..self.keys.len()).filter(is_grade).collect();
        if !by_title.is_empty() || self.id_at != 0 {
            return by_title;
        }
        let leads_to_bound = |&at: &usize| {
            let mut run = (at..self.keys.len()).take_while(|&at| self.could_be_grades(at));
            run.any(|at| is_bound(at + 1))
        };
        self.besides(0).filter(leads_to_bound).collect()
    }

    /// The column that says what full marks are in that at `grade`, if there is one.
    fn maximum_of(&self, grade: usize) -> Result<Option<usize>, GradebookError> {
        let says_maximum =
            |at: usize| (MAXIMUM.split(' ')).any(|part| self.keys[at].contains(&name_key(part)));
        let tests: [&dyn Fn(usize) -> bool; 5] = [
            &|at| says_maximum(at) && self.repeats(at, grade),
            &|at| says_maximum(at) && self.first(at).starts_with(char::is_numeric),
            &|at| self.could_be_scale(at),
            &|at| self.repeats(at, grade) && self.has_one_number(at),
            &|at| at == grade + 1 && self.could_be_maximum(at),
        ];
        let fitting = |test: &&dyn Fn(usize) -> bool| {
            Vec::from_iter(self.besides(grade).filter(|&at| test(at)))
        };
        let found = tests.iter().map(fitting).find(|found| !found.is_empty());
        let found = found.unwrap_or_default();
        if let Some(&scale) = found.iter().find(|&&at| self.could_be_scale(at)) {
            let items = self
                .first(scale)
                .split('\n')
                .flat_map(|line| line.split("  "));
            let items = items.map(str::trim).filter(|item| !item.is_empty());
            return Err(GradebookError::Scale(listed(items)));
        }
        // Without a title to go by, any column of one number may be the maximum.
        let numbers = (grade + 1..self.keys.len()).filter(|&at| self.could_be_maximum(at));
        let is_titled = |at| says_maximum(at) || self.repeats(at, grade);
        match (&found[..], numbers.count()) {
            ([], 0) => Ok(None),
            (&[only], count) if self.has_one_number(only) && (is_titled(only) || count == 1) => {
                Ok(Some(only))
            }
            _ => Err(GradebookError::UnclearMaximum),
        }
    }

    fn name_column(&self, status: Option<usize>, grade: usize) -> Option<usize> {
        let next = self.id_at + 1;
        // With blind marking that is the status, and most rows share its start.
        let starts = self.filled(next).map(|cell| cell.split(" - ").next());
        let differs = 2 * starts.collect::<BTreeSet<_>>().len() > self.body.len();
        let has_names = next < grade
            && status.map_or(differs, |status| next < status)
            && !self.first(next).contains('@');
        let titled = self.keys.iter().position(|key| key == "fullname");
        titled.or(has_names.then_some(next))
    }

    /// The columns whose titles speak of the grade, as "Grade can be changed" does.
    fn columns_about(&self, grade: usize) -> Vec<usize> {
        let maximum = self.maximum_of(grade).ok().flatten().unwrap_or(grade);
        let words = words_of(self.titles.get(maximum));
        let is_about = |&at: &usize| {
            // A language pack may have left this one title in English.
            self.keys[at] == "gradecanbechanged"
                || self.repeats(at, grade)
                || (words_of(self.titles.get(at)).iter()).any(|word| words.contains(word))
        };
        self.besides(maximum).filter(is_about).collect()
    }

    fn students(&self, grade: usize) -> Vec<Student> {
        let is_status = |at: &usize| is_one_of(STATUS, &self.keys[*at]);
        let status = (0..grade)
            .rfind(is_status)
            .or(self.besides(grade).find(is_status));
        let name = self.name_column(status, grade);
        let others: Vec<_> = (0..grade)
            .filter(|&at| at != self.id_at && Some(at) != name)
            .collect();
        let is_address = |at| status.is_none() && self.first(at).contains('@');
        let about_grade = self.columns_about(grade);
        let student = |&(place, row): &(usize, &Row)| {
            let cells = |fits: &dyn Fn(usize) -> bool| -> Vec<_> {
                let cells = others.iter().filter(|&&at| fits(at)).map(|&at| row.get(at));
                cells
                    .filter(|cell| !cell.is_empty())
                    .map(str::to_owned)
                    .collect()
            };
            let statuses = match status {
                Some(at) => vec![row.get(at).to_owned()],
                None => cells(&|_| true),
            };
            Some(Student {
                row: place,
                id: participant(row.get(self.id_at))?.1.to_owned(),
                name: name.map_or("", |at| row.get(at)).to_owned(),
                aliases: cells(&|at| Some(at) != status),
                teams: cells(&|at| Some(at) > status && !is_address(at)),
                draft: statuses
                    .iter()
                    .find_map(|cell| draft(cell))
                    .map(str::to_owned),
                is_locked: about_grade.iter().any(|&at| is_one_of(NO, row.get(at))),
            })
        };
        self.body.iter().filter_map(student).collect()
    }
}
