//! The layout of Moodle's grading worksheet, whose titles are in the teacher's language.
//!
//! Moodle writes the identifier, the name and other fields unless marking is blind, the status,
//! perhaps the team and the marker, the grade, and its maximum or scale. The titles after that
//! repeat the grade's, as "Grade can be changed" and "Last modified (grade)" do. That tells the
//! grade from a column that a teacher has added, in a language that is not known here.

use crate::base::text::{best_fits, listed, name_key, words_of};
use crate::course::sheet::*;
use crate::record::Lms;
use itertools::Itertools;
use std::collections::{BTreeSet, HashMap};
use unicode_normalization::UnicodeNormalization;

const ADVICE: &str = "In Moodle, upload it before the feedback, and tick \"Allow updating records \
                      that have been modified more recently\". Otherwise Moodle skips whoever \
                      already has a grade or feedback.";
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
pub fn layout(sheet: &Sheet, start: usize) -> Option<Result<Layout, NoMaximum>> {
    let table = Table::new(&sheet.rows, start)?;
    let grades = table.grade_columns();
    let first_grade = *grades.first()?;
    let (word, _) = participant(table.first(table.id_at))?;
    // A teacher's own list may have a login such as `student21`, and a column of equal marks.
    let starts_it = |start| name_key(word).starts_with(&name_key(start));
    if !PARTICIPANT.split(' ').any(starts_it) && !table.has_both_times(first_grade) {
        return None;
    }
    let column = |&at: &usize| {
        let maximum = table.maximum_of(at)?.map_or("", |at| table.first(at));
        Ok(Column::new(at, table.titles.get(at), maximum))
    };
    let columns: Result<_, _> = grades.iter().map(column).collect();
    let students = table.students(first_grade, sheet);
    Some(columns.map(|columns| Layout {
        lms: Lms::Moodle,
        matcher: Box::new(ByFolder::new(word, &students)),
        students,
        columns,
        has_one_grade: true,
        excerpt: None,
        advice: Some(ADVICE),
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
fn draft(status: &str) -> Option<String> {
    let start = status.split(" - ").next()?.trim_end_matches([' ', '-']);
    start.ends_with([')', '）']).then(|| start.to_owned())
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
    fn maximum_of(&self, grade: usize) -> Result<Option<usize>, NoMaximum> {
        let says_maximum =
            |at: usize| (MAXIMUM.split(' ')).any(|part| self.keys[at].contains(&name_key(part)));
        let found = best_fits(self.besides(grade), |at| {
            [
                says_maximum(at) && self.repeats(at, grade),
                says_maximum(at) && self.first(at).starts_with(char::is_numeric),
                self.could_be_scale(at),
                self.repeats(at, grade) && self.has_one_number(at),
                at == grade + 1 && self.could_be_maximum(at),
            ]
        });
        if let Some(&scale) = found.iter().find(|&&at| self.could_be_scale(at)) {
            let items = self.first(scale).lines().flat_map(|line| line.split("  "));
            let items = items.map(str::trim).filter(|item| !item.is_empty());
            return Err(NoMaximum::Scale(listed(items)));
        }
        // Without a title to go by, any column of one number may be the maximum.
        let numbers = (grade + 1..self.keys.len()).filter(|&at| self.could_be_maximum(at));
        let is_titled = |at| says_maximum(at) || self.repeats(at, grade);
        match (&found[..], numbers.count()) {
            ([], 0) => Ok(None),
            (&[only], count) if self.has_one_number(only) && (is_titled(only) || count == 1) => {
                Ok(Some(only))
            }
            _ => Err(NoMaximum::Unclear),
        }
    }

    fn name_column(&self, status: Option<usize>, grade: usize) -> Option<usize> {
        let next = self.id_at + 1;
        // With blind marking that is the status, and most rows share its start.
        let starts = self.filled(next).map(|cell| cell.split(" - ").next());
        let differs = 2 * starts.unique().count() > self.body.len();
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

    fn students(&self, grade: usize, sheet: &Sheet) -> Vec<Student> {
        let is_status = |at: &usize| is_one_of(STATUS, &self.keys[*at]);
        let status = ((0..grade).rev().chain(self.besides(grade))).find(is_status);
        let name = self.name_column(status, grade);
        let aliases =
            (0..grade).filter(|&at| ![Some(self.id_at), name, status].contains(&Some(at)));
        let aliases = Vec::from_iter(aliases);
        // A team's name follows the status. Where that is not known, any cell may be either.
        let may_be_a_team = |&at: &usize| match status {
            Some(status) => at > status,
            None => !self.first(at).contains('@'),
        };
        let teams = Vec::from_iter(aliases.iter().copied().filter(may_be_a_team));
        let statuses = status.map_or(aliases.clone(), |at| vec![at]);
        let about_grade = self.columns_about(grade);
        let student = |&(place, row): &(usize, &Row)| {
            let cells = |columns: &[usize]| {
                let cells = columns.iter().map(|&at| row.get(at).to_owned());
                cells.filter(|cell| !cell.is_empty()).collect()
            };
            let name = name.map_or("", |at| row.get(at));
            Some(Student {
                row: place,
                id: participant(row.get(self.id_at))?.1.to_owned(),
                name: name.to_owned(),
                is_legible: sheet.is_legible(name),
                aliases: cells(&aliases),
                teams: cells(&teams),
                draft: statuses.iter().find_map(|&at| draft(row.get(at))),
                is_locked: about_grade.iter().any(|&at| is_one_of(NO, row.get(at))),
            })
        };
        self.body.iter().filter_map(student).collect()
    }
}

/// Finds the rows for a folder of the download. A team's has its group's name and id, and that id may
/// be anybody's too. The team of those who are in no group has no id.
struct ByFolder {
    /// "Participant", in the worksheet's language.
    participant: String,
    /// By a team's name in the download: each member, with that name as the worksheet has it.
    teams: HashMap<String, Vec<(usize, String)>>,
}

impl ByFolder {
    fn new(participant: &str, students: &[Student]) -> Self {
        let members = (students.iter().enumerate())
            .flat_map(|(at, one)| one.teams.iter().map(move |team| (at, team.clone())));
        let mut teams = members.unique().into_group_map_by(|one| as_in_zip(&one.1));
        teams.remove("");
        let participant = participant.to_owned();
        Self { participant, teams }
    }

    /// Whether a folder that has a student's id may have their name too. Where it could be a team's,
    /// a word in common is not enough.
    fn fits(&self, name: &str, student: &Student) -> bool {
        // With blind marking it has the word for "Participant", whose end differs in some languages.
        const STEM: usize = 7;
        let stem = |word: &str| String::from_iter(name_key(word).chars().take(STEM));
        let has = |word| name_key(name).contains(&stem(word));
        let [own, listed] = [name, &student.name].map(|name| BTreeSet::from_iter(words_of(name)));
        let has_one_the_others = own.is_subset(&listed) || listed.is_subset(&own);
        if has(&self.participant) || has("Participant") {
            true
        } else if listed.is_empty() {
            self.teams.is_empty()
        } else {
            !student.is_legible
                || name_key(name) == name_key(&student.name)
                || (!own.is_disjoint(&listed) && (self.teams.is_empty() || has_one_the_others))
        }
    }
}

impl Matcher for ByFolder {
    fn find(&self, name: &str, id: &str, students: &[Student]) -> Found {
        let found = with_id(students, id);
        let student = found.as_ref().ok().map(|found| &students[found[0]]);
        let members = self.teams.get(&as_in_zip(name)).into_iter().flatten();
        let (members, teams): (Vec<_>, BTreeSet<_>) = members.cloned().unzip();
        match (teams.len(), student) {
            (_, Some(student)) if !name.is_empty() && student.name == name => found,
            (1, _) => Ok(members),
            (2.., _) => Err(NoRow::SeveralTeams(listed(teams))),
            (0, Some(student)) if self.fits(name, student) => found,
            (0, Some(other)) if !other.name.is_empty() => Err(NoRow::OthersId {
                id: id.to_owned(),
                student: other.name.clone(),
            }),
            (0, None) if !id.is_empty() => found,
            (0, _) => Err(NoRow::UnknownTeam),
        }
    }
}

/// The same for a team's name and for what the download makes of it: that escapes it for HTML, and
/// then drops what no file's name may have. Nothing else is dropped, as "Group 1-1" is not
/// "Group 11".
fn as_in_zip(team: &str) -> String {
    let mut name: String = team.replace('_', " ").nfc().collect();
    for entity in ["amp;", "lt;", "gt;", "quot;", "#039;"] {
        name = name.replace(entity, "");
    }
    name.retain(|c| !"&<>\"`|':\\/".contains(c));
    name.split_whitespace().join(" ")
}
