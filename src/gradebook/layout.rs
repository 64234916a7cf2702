//! Which rows of a gradebook are students, and which columns take grades.
//!
//! Moodle writes its titles in the teacher's language, so both layouts are told by their cells.

use super::sheet::Row;
use crate::record::Lms;
use crate::text::name_key;

/// The header is among this many first rows.
const MAX_TITLE_ROWS: usize = 10;
/// Moodle's titles for the grade in some languages, for a worksheet that has no maximum beside it.
const GRADE_TITLES: [&str; 14] = [
    "grade",
    "bewertung",
    "note",
    "calificacion",
    "valutazione",
    "nota",
    "cijfer",
    "ocena",
    "betyg",
    "karakter",
    "arvosana",
    "оценка",
    "評点",
    "成绩",
];

/// The parts of a gradebook. Rows and columns are referred to by their place.
pub struct Layout {
    pub lms: Lms,
    pub students: Vec<Student>,
    /// The columns that may take grades.
    pub columns: Vec<Column>,
}

/// One row of a gradebook.
pub struct Student {
    pub row: usize,
    /// The number that the system's downloads have for them.
    pub id: String,
    /// It is empty where grading is anonymous.
    pub name: String,
    /// The other cells that say who they are: logins, addresses, numbers and groups.
    pub aliases: Vec<String>,
}

/// A column that may take grades.
#[derive(Clone)]
pub struct Column {
    pub at: usize,
    pub title: String,
    /// The cell that says what full marks are, which may be empty.
    pub maximum: String,
}

impl Layout {
    /// The layout of a Canvas export or a Moodle worksheet, if `rows` are one.
    pub fn find(rows: &[Row]) -> Option<Self> {
        let headers = 0..rows.len().min(MAX_TITLE_ROWS);
        let mut canvas = headers.clone().filter_map(|header| canvas(rows, header));
        let mut moodle = headers.filter_map(|above| moodle(rows, above + 1));
        canvas.next().or_else(|| moodle.next())
    }
}

/// A number with a point or a comma before its decimals, and perhaps the other between thousands.
/// A spreadsheet may have given it an exponent.
pub fn number(text: &str) -> Option<f64> {
    let (text, exponent) = text.split_once(['E', 'e']).unwrap_or((text, "0"));
    let (whole, decimals) = text.rsplit_once(['.', ',']).unwrap_or((text, ""));
    let whole = whole.replace(['.', ',', ' ', '\u{a0}', '\u{202f}', '\''], "");
    let is_digits = |digits: &str| digits.bytes().all(|byte| byte.is_ascii_digit());
    let is_plain = !whole.is_empty() && is_digits(&whole) && is_digits(decimals);
    format!("{whole}.{decimals}e{exponent}")
        .parse()
        .ok()
        .filter(|number: &f64| is_plain && number.is_finite())
}

/// An id, which a spreadsheet may have given decimals.
fn id(text: &str) -> Option<&str> {
    let digits = text
        .trim_end_matches('0')
        .strip_suffix(['.', ','])
        .unwrap_or(text);
    (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())).then_some(digits)
}

/// `Boggle` and `4711`, of `Boggle (4711)`.
pub fn title_and_id(title: &str) -> Option<(&str, &str)> {
    let (name, number) = title.strip_suffix(')')?.rsplit_once('(')?;
    Some((name.trim_end(), id(number)?))
}

fn canvas(rows: &[Row], header: usize) -> Option<Layout> {
    let titles: Vec<_> = rows[header].texts().map(name_key).collect();
    let titled = |wanted: &str| titles.iter().position(|title| title == wanted);
    let id_at = titled("id")?;
    let has_id = |at: usize| title_and_id(rows[header].get(at)).is_some();
    if titled("section").is_none() && !(0..titles.len()).any(has_id) {
        return None;
    }
    let body = header + 1..rows.len();
    let is_sum = |at: usize| {
        ["score", "points", "grade"].iter().any(|end| {
            ["current", "final", "override"]
                .iter()
                .any(|kind| titles[at].contains(&format!("{kind}{end}")))
        })
    };
    let is_about_student = |at: usize| {
        at == id_at
            || ["student", "lastname", "firstname", "section", "rootaccount"]
                .contains(&&*titles[at])
            || ["sisuserid", "sisloginid", "integrationid"].contains(&&*titles[at])
    };
    let first_is_name = |at: usize| at == 0 && !has_id(at);
    let is_assignment = |&at: &usize| {
        has_id(at)
            || !(is_about_student(at) || first_is_name(at) || is_sum(at) || titles[at].is_empty())
    };
    let assignments: Vec<_> = (0..titles.len()).filter(is_assignment).collect();
    // The row of points has no id. Sorting may have moved it, and a teacher may have added another.
    let unnamed = rows[body.clone()]
        .iter()
        .filter(|row| row.get(id_at).is_empty());
    let is_labelled = |row: &&Row| row.texts().any(|text| name_key(text) == "pointspossible");
    let leading = rows[body.clone()]
        .iter()
        .take_while(|row| row.get(id_at).is_empty());
    let has_numbers = |row: &&Row| assignments.iter().any(|&at| number(row.get(at)).is_some());
    let points = unnamed
        .clone()
        .find(is_labelled)
        .or_else(|| leading.clone().find(has_numbers));
    let mut columns: Vec<_> = (assignments.iter())
        .map(|&at| Column {
            at,
            title: rows[header].get(at).to_owned(),
            maximum: points.map_or("", |row| row.get(at)).to_owned(),
        })
        .collect();
    // A column with neither an id nor points is one of notes, unless there is no other.
    let is_sure = |column: &Column| has_id(column.at) || number(&column.maximum).is_some();
    if columns.iter().any(is_sure) {
        columns.retain(is_sure);
    }

    let names: Vec<_> = ["student", "lastname", "firstname"]
        .into_iter()
        .filter_map(titled)
        .collect();
    let names = if names.is_empty() { vec![0] } else { names };
    let aliases: Vec<_> = ["sisuserid", "sisloginid", "integrationid"]
        .into_iter()
        .filter_map(titled)
        .collect();
    let student = |row: usize| {
        let cells = |columns: &[usize]| {
            columns
                .iter()
                .map(|&at| rows[row].get(at).to_owned())
                .collect::<Vec<_>>()
        };
        Some(Student {
            row,
            id: id(rows[row].get(id_at))?.to_owned(),
            name: cells(&names).join(", "),
            aliases: cells(&aliases),
        })
    };
    Some(Layout {
        lms: Lms::Canvas,
        students: body.filter_map(student).collect(),
        columns,
    })
}

/// `Participant ` and `17`, of `Participant 17`.
fn participant(text: &str) -> Option<(&str, &str)> {
    let word = text.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_word =
        word.chars().filter(|c| c.is_alphabetic()).count() >= 2 && !word.contains(char::is_numeric);
    Some((word, id(&text[word.len()..])?)).filter(|_| is_word)
}

/// The layout of a worksheet whose first student is in the row `start`.
fn moodle(rows: &[Row], start: usize) -> Option<Layout> {
    let first = rows.get(start)?;
    // A teacher may have added a heading above the titles, or remarks below them.
    let filled = |row: &&Row| row.texts().filter(|text| !text.is_empty()).count();
    let titles = rows[..start].iter().rev().max_by_key(filled)?;
    let is_identifier =
        |&at: &usize| participant(first.get(at)).is_some() && !titles.get(at).is_empty();
    let mut identifiers = (0..titles.width()).filter(is_identifier);
    let by_title = identifiers
        .clone()
        .find(|&at| ["identifier", "id"].contains(&&*name_key(titles.get(at))));
    let id_at = by_title
        .or(identifiers.next())
        .filter(|_| titles.width() > 1)?;
    let word = |row: usize| participant(rows[row].get(id_at)).map(|(word, _)| name_key(word));
    let body: Vec<_> = (start..rows.len())
        .filter(|&row| word(row) == word(start))
        .collect();
    let cells = |at: usize| body.iter().map(move |&row| rows[row].get(at));
    let filled_cells = |at: usize| cells(at).filter(|cell| !cell.is_empty());
    let first_filled = |at: usize| filled_cells(at).next().unwrap_or_default();

    let is_maximum = |at: usize| {
        let maximum = number(first_filled(at));
        maximum > Some(0.0) && filled_cells(at).all(|cell| number(cell) == maximum)
    };
    let could_be_grades =
        |at: usize| cells(at).all(|cell| ["", "-"].contains(&cell) || number(cell).is_some());
    let is_titled = |&at: &usize| {
        GRADE_TITLES
            .iter()
            .any(|title| name_key(title) == name_key(titles.get(at)))
    };
    let mut grades: Vec<_> = (0..titles.width())
        .filter(|&at| could_be_grades(at) && is_maximum(at + 1))
        .collect();
    // Grades that are all the same look like a maximum, but have the real one beside them.
    let beside_maximum = grades.clone();
    grades.retain(|at| !beside_maximum.contains(&(at + 1)));
    if grades.len() != 1 && (0..titles.width()).any(|at| is_titled(&at)) {
        grades = (0..titles.width()).filter(is_titled).collect();
    }
    if grades.is_empty() {
        return None;
    }
    let titled_maximum = (0..titles.width()).find(|&at| name_key(titles.get(at)) == "maximumgrade");
    let column = |&at: &usize| {
        // Where the grades are words, such as "pass", the next column lists those.
        let is_scale = name_key(titles.get(at + 1)) == "scale" || first.get(at + 1).contains('\n');
        let maximum = titled_maximum.or(Some(at + 1).filter(|&next| is_maximum(next) || is_scale));
        Column {
            at,
            title: titles.get(at).to_owned(),
            maximum: maximum.map_or("", first_filled).to_owned(),
        }
    };

    let titled_name = (0..titles.width()).find(|&at| name_key(titles.get(at)) == "fullname");
    // In anonymous grading the next column is the status, which most rows share.
    let differs =
        |at: usize| 2 * cells(at).collect::<std::collections::BTreeSet<_>>().len() > body.len();
    let has_names = |&at: &usize| at < grades[0] && differs(at) && !first.get(at).contains('@');
    let name_at = titled_name.or(Some(id_at + 1).filter(has_names));
    let student = |&row: &usize| {
        let others = (0..grades[0]).filter(|&at| at != id_at && Some(at) != name_at);
        Some(Student {
            row,
            id: participant(rows[row].get(id_at))?.1.to_owned(),
            name: name_at.map_or("", |at| rows[row].get(at)).to_owned(),
            aliases: others.map(|at| rows[row].get(at).to_owned()).collect(),
        })
    };
    Some(Layout {
        lms: Lms::Moodle,
        students: body.iter().filter_map(student).collect(),
        columns: grades.iter().map(column).collect(),
    })
}
