//! The layout of Canvas's export. Its titles are in English, whatever the teacher's language.

use crate::base::text::{name_key, words_of};
use crate::course::sheet::*;
use crate::record::Lms;
use itertools::Itertools;

const ALIASES: [&str; 3] = ["sisuserid", "sisloginid", "integrationid"];

/// The layout of an export whose titles are in the row `header`. It has what an import insists on:
/// the names, `ID` and `Section`.
pub fn layout(sheet: &Sheet, header: usize) -> Option<Layout> {
    let rows = &sheet.rows;
    let titles: Vec<_> = rows[header].texts().map(name_key).collect();
    let titled = |wanted: &str| titles.iter().position(|title| title == wanted);
    let (id_at, section_at) = (titled("id")?, titled("section")?);
    let names = match (titled("lastname"), titled("firstname")) {
        (Some(last), Some(first)) => vec![last, first],
        _ => vec![titled("student").or(titles[0].contains("student").then_some(0))?],
    };
    let aliases: Vec<_> = ALIASES.into_iter().filter_map(titled).collect();
    let account = Vec::from_iter(titled("rootaccount"));
    let identity = [&names[..], &[id_at], &aliases, &account, &[section_at]].concat();

    let has_id = |at: usize| title_and_id(rows[header].get(at)).is_some();
    let is_assignment = |at: &usize| {
        let title = &titles[*at];
        !identity.contains(at) && !title.is_empty() && (has_id(*at) || !is_sum(title))
    };
    let assignments: Vec<_> = (0..titles.len()).filter(is_assignment).collect();
    // The row of points has no id. Sorting may have moved it, and a teacher may have added another.
    let body = header + 1..rows.len();
    let is_unnamed = |&row: &usize| rows[row].get(id_at).is_empty();
    let is_labelled =
        |&row: &usize| (rows[row].texts()).any(|text| name_key(text) == "pointspossible");
    let has_numbers =
        |&row: &usize| (assignments.iter()).any(|&at| number(rows[row].get(at)).is_some());
    let points = (body.clone().filter(is_unnamed).find(is_labelled))
        .or_else(|| body.clone().take_while(is_unnamed).find(has_numbers));
    let maximum = |at| points.map_or("", |row| rows[row].get(at));
    let columns = assignments.iter().map(|&at| (at, rows[header].get(at)));
    let mut columns = Vec::from_iter(columns.map(|(at, title)| column(at, title, maximum(at))));
    // A column with neither an id nor points is one of notes.
    columns.retain(|column| has_id(column.at) || number(&column.maximum).is_some());

    let student = |row: usize| {
        let cell = |&at: &usize| rows[row].get(at).to_owned();
        let name = names.iter().map(cell).join(", ");
        Some(Student {
            row,
            id: id(rows[row].get(id_at))?.to_owned(),
            is_legible: sheet.is_legible(&name),
            name,
            aliases: aliases.iter().map(cell).collect(),
            ..Student::default()
        })
    };
    Some(Layout {
        lms: Lms::Canvas,
        students: body.filter_map(student).collect(),
        columns,
        has_one_grade: false,
        // Canvas posts each cell that differs from today's, even a blank. One that was only carried
        // along would undo what has been entered since the export.
        excerpt: Some(Excerpt {
            head_rows: std::iter::once(header).chain(points).collect(),
            identity,
        }),
        advice: None,
        matcher: Box::new(ById),
    })
}

fn column(at: usize, title: &str, maximum: &str) -> Column {
    let mut column = Column::new(at, title, maximum);
    match Vec::from_iter(maximum.split(['.', ',']))[..] {
        [""] => column.unit = Unit::Percent,
        // Canvas writes two decimals, so its `1,000` has been through a spreadsheet.
        [_, decimals] if decimals.len() == 3 => column.unit = Unit::Unknown,
        _ => {}
    }
    column
}

/// Whether a title's key is that of a column that Canvas works out, such as "Unposted Final Score".
fn is_sum(title: &str) -> bool {
    ["current", "final", "override"].iter().any(|kind| {
        (["score", "points", "grade"].iter()).any(|end| title.contains(&format!("{kind}{end}")))
    })
}

struct ById;

impl Matcher for ById {
    fn find(&self, _: &str, id: &str, students: &[Student]) -> Found {
        match id.starts_with("anon_") {
            true => Err(NoRow::Anonymous),
            false => with_id(students, id),
        }
    }

    /// A group's work has the id of one member, and the name of the group. That may have the
    /// member's name in it.
    fn may_be_a_groups(&self, name: &str, student: &Student) -> bool {
        let (name, words) = (name_key(name), words_of(&student.name));
        let is_students =
            name.len() == words.concat().len() && words.iter().all(|word| name.contains(word));
        student.is_legible && !words.is_empty() && !is_students
    }
}
