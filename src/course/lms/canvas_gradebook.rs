//! The layout of Canvas's export. Its titles are in English, whatever the teacher's language.

use super::layout::{Column, Layout, Student, System, id, number, title_and_id};
use super::sheet::Row;
use crate::base::text::name_key;

const ALIASES: [&str; 3] = ["sisuserid", "sisloginid", "integrationid"];

/// The layout of an export whose titles are in the row `header`. It has what an import insists on:
/// the names, `ID` and `Section`.
pub fn layout(rows: &[Row], header: usize) -> Option<Layout> {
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
    let mut columns: Vec<_> = (assignments.iter())
        .map(|&at| Column {
            at,
            title: rows[header].get(at).to_owned(),
            maximum: points.map_or("", |row| rows[row].get(at)).to_owned(),
        })
        .collect();
    // A column with neither an id nor points is one of notes.
    columns.retain(|column| has_id(column.at) || number(&column.maximum).is_some());

    let student = |row: usize| {
        let cells = |columns: &[usize]| -> Vec<_> {
            (columns.iter().map(|&at| rows[row].get(at).to_owned())).collect()
        };
        Some(Student {
            row,
            id: id(rows[row].get(id_at))?.to_owned(),
            name: cells(&names).join(", "),
            aliases: cells(&aliases),
            ..Student::default()
        })
    };
    Some(Layout {
        students: body.filter_map(student).collect(),
        columns,
        system: System::Canvas {
            head_rows: std::iter::once(header).chain(points).collect(),
            identity,
        },
    })
}

/// Whether a title's key is that of a column that Canvas works out, such as "Unposted Final Score".
fn is_sum(title: &str) -> bool {
    ["current", "final", "override"].iter().any(|kind| {
        (["score", "points", "grade"].iter()).any(|end| title.contains(&format!("{kind}{end}")))
    })
}
