//! Which rows of a gradebook are students, and which columns take grades.

use crate::record::Lms;
use itertools::Itertools;

/// What may stand between thousands.
const THOUSANDS: [char; 6] = ['.', ',', ' ', '\u{a0}', '\u{202f}', '\''];

/// The parts of a gradebook. Rows and columns are referred to by their place.
pub struct Layout {
    pub lms: Lms,
    pub students: Vec<Student>,
    /// The columns that may take grades.
    pub columns: Vec<Column>,
    /// An import reads only one of those, whatever they are called.
    pub has_one_grade: bool,
    /// Without one, the whole file is imported.
    pub excerpt: Option<Excerpt>,
    /// What the teacher must know to import it.
    pub advice: Option<&'static str>,
    pub matcher: Box<dyn Matcher>,
}

/// What the file to import has besides the grades.
pub struct Excerpt {
    pub head_rows: Vec<usize>,
    /// The columns that say who a student is, in the order that an import takes.
    pub identity: Vec<usize>,
}

/// How work from a system's own download finds its rows.
pub trait Matcher: Send + Sync {
    /// Whose the work with this name and id is.
    fn find(&self, name: &str, id: &str, students: &[Student]) -> Found;

    /// Whether the work may be a group's, whose grade the system passes on from this student's row.
    fn may_be_a_groups(&self, _name: &str, _student: &Student) -> bool {
        false
    }
}

/// The places of some students.
pub type Found = Result<Vec<usize>, NoRow>;

/// Why work is entered in no row.
#[derive(Debug, thiserror::Error)]
pub enum NoRow {
    #[error("it is anonymous, so its row cannot be told")]
    Anonymous,
    #[error("no row has the id {0}")]
    UnknownId(String),
    #[error("its id, {id}, is that of {student}")]
    OthersId { id: String, student: String },
    #[error("no row has this group")]
    UnknownTeam,
    #[error("it could be the work of {0}")]
    SeveralTeams(String),
    #[error("no row has this name, login or number")]
    UnknownName,
    #[error("{0} rows fit it")]
    SeveralStudents(usize),
}

/// Why it is not known what full marks are in a gradebook.
#[derive(Debug, thiserror::Error)]
pub enum NoMaximum {
    #[error(
        "the assignment is graded on a scale ({0}), and points cannot be put on one; set its grade \
         type to \"Point\", and download the worksheet again"
    )]
    Scale(String),
    #[error(
        "it is unclear what the maximum grade is; download the worksheet again, and leave its \
         columns as they are"
    )]
    Unclear,
}

/// One row of a gradebook.
#[derive(Default)]
pub struct Student {
    pub row: usize,
    /// The number that the system's downloads have for them.
    pub id: String,
    /// It is empty where grading is anonymous.
    pub name: String,
    /// Their name has lost no letters to the file's encoding.
    pub is_legible: bool,
    /// The other cells that say who they are: logins, addresses, numbers and groups.
    pub aliases: Vec<String>,
    /// Those of the aliases that may be the name of their team.
    pub teams: Vec<String>,
    /// Their status, if it says that the work is a draft.
    pub draft: Option<String>,
    /// An import will not change their grade.
    pub is_locked: bool,
}

/// The students who have this id.
pub fn with_id(students: &[Student], id: &str) -> Found {
    let found = Vec::from_iter(students.iter().positions(|one| one.id == id));
    (Some(found).filter(|found| !found.is_empty())).ok_or_else(|| NoRow::UnknownId(id.to_owned()))
}

/// A column that may take grades.
#[derive(Clone)]
pub struct Column {
    pub at: usize,
    pub title: String,
    /// The cell that says what full marks are, which may be empty.
    pub maximum: String,
    pub unit: Unit,
}

/// What the grades in a column are.
#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    OutOf(f64),
    Percent,
    /// The run's points, as they are.
    Points,
    /// The maximum cannot be read.
    Unknown,
}

impl Column {
    pub fn new(at: usize, title: &str, maximum: &str) -> Self {
        Self {
            at,
            title: title.to_owned(),
            maximum: maximum.to_owned(),
            unit: match number(maximum) {
                Some(points) if points > 0.0 => Unit::OutOf(points),
                None if maximum.is_empty() => Unit::Points,
                _ => Unit::Unknown,
            },
        }
    }

    /// Its title, without the system's number for it.
    pub fn plain_title(&self) -> &str {
        title_and_id(&self.title).map_or(&self.title, |(title, _)| title)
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
    let number: f64 = format!("{whole}.{decimals}e{exponent}").parse().ok()?;
    (is_plain && number.is_finite()).then_some(number)
}

/// An id, which a spreadsheet may have given decimals.
pub fn id(text: &str) -> Option<&str> {
    let without_decimals = text.trim_end_matches('0').strip_suffix(['.', ',']);
    let digits = without_decimals.unwrap_or(text);
    (!digits.is_empty() && is_digits(digits)).then_some(digits)
}

/// `Boggle` and `4711`, of `Boggle (4711)`.
pub fn title_and_id(title: &str) -> Option<(&str, &str)> {
    let (name, number) = title.strip_suffix(')')?.rsplit_once('(')?;
    Some((name.trim_end(), id(number)?))
}
