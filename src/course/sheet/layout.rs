//! Which rows of a gradebook are students, and which columns take grades.

use super::sheet::Row;
use super::{GradebookError, canvas, moodle};
use crate::record::Lms;

/// The header is among this many first rows.
const MAX_TITLE_ROWS: usize = 10;
/// What may stand between thousands.
const THOUSANDS: [char; 6] = ['.', ',', ' ', '\u{a0}', '\u{202f}', '\''];

/// The parts of a gradebook. Rows and columns are referred to by their place.
pub struct Layout {
    pub system: System,
    pub students: Vec<Student>,
    /// The columns that may take grades.
    pub columns: Vec<Column>,
}

/// Whose file it is, with what only that system's has.
pub enum System {
    Canvas {
        /// The titles, and then "Points Possible" if it is there.
        head_rows: Vec<usize>,
        /// The columns that say who a student is, in the order that an import takes.
        identity: Vec<usize>,
    },
    Moodle {
        /// "Participant", in the file's language.
        participant: String,
    },
}

/// One row of a gradebook.
#[derive(Default)]
pub struct Student {
    pub row: usize,
    /// The number that the system's downloads have for them.
    pub id: String,
    /// It is empty where grading is anonymous.
    pub name: String,
    /// The other cells that say who they are: logins, addresses, numbers and groups.
    pub aliases: Vec<String>,
    /// Those of the aliases that may be the name of their team.
    pub teams: Vec<String>,
    /// Their status, if it says that the work is a draft.
    pub draft: Option<String>,
    /// An import will not change their grade.
    pub is_locked: bool,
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
    pub fn find(rows: &[Row]) -> Result<Option<Self>, GradebookError> {
        let mut headers = 0..rows.len().min(MAX_TITLE_ROWS);
        let of_canvas = (headers.clone()).find_map(|header| canvas::layout(rows, header));
        match of_canvas {
            Some(layout) => Ok(Some(layout)),
            None => (headers.find_map(|above| moodle::layout(rows, above + 1))).transpose(),
        }
    }

    /// The system that wrote the file.
    pub fn lms(&self) -> Lms {
        match self.system {
            System::Canvas { .. } => Lms::Canvas,
            System::Moodle { .. } => Lms::Moodle,
        }
    }
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// A number with a point or a comma before its decimals, and perhaps a mark between thousands.
/// A spreadsheet may have given it an exponent.
pub fn number(text: &str) -> Option<f64> {
    let (text, exponent) = text.split_once(['E', 'e']).unwrap_or((text, "0"));
    let (whole, decimals) = text.rsplit_once(['.', ',']).unwrap_or((text, ""));
    let is_grouped = whole.split(THOUSANDS).skip(1).all(|group| group.len() == 3);
    let whole = whole.replace(THOUSANDS, "");
    let is_plain = is_grouped && !whole.is_empty() && is_digits(&whole) && is_digits(decimals);
    format!("{whole}.{decimals}e{exponent}")
        .parse()
        .ok()
        .filter(|number: &f64| is_plain && number.is_finite())
}

/// An id, which a spreadsheet may have given decimals.
pub fn id(text: &str) -> Option<&str> {
    let digits = text
        .trim_end_matches('0')
        .strip_suffix(['.', ','])
        .unwrap_or(text);
    (!digits.is_empty() && is_digits(digits)).then_some(digits)
}

/// `Boggle` and `4711`, of `Boggle (4711)`.
pub fn title_and_id(title: &str) -> Option<(&str, &str)> {
    let (name, number) = title.strip_suffix(')')?.rsplit_once('(')?;
    Some((name.trim_end(), id(number)?))
}

impl Column {
    /// Its title, without Canvas's number for it.
    pub fn plain_title(&self) -> &str {
        title_and_id(&self.title).map_or(&self.title, |(title, _)| title)
    }
}
