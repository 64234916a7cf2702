//! Which column takes which puzzles' points, and how they are written there.

use super::{Gradebook, GradebookError};
use crate::base::text::{best_fits, listed, name_key, runs_of, words_of};
use crate::course::sheet::{Column, Unit, number, title_and_id};
use crate::record::PuzzleId;
use itertools::Itertools;

/// What a folder of cases may be called, whichever assignment it is for.
const GENERAL: &str = "answer assignment case check class code course data exam example exercise \
                       file final grade grading hidden homework hw in input io lab midterm none out \
                       output part practice private problem program project public puzzle question \
                       quiz sample secret set solution task test testcase testdata unit week work";

/// What is known of a run before it is graded.
pub struct Assignment<'a> {
    pub puzzles: Vec<&'a PuzzleId>,
    /// Those for which anyone has a program. `None` if only a part of the class is at hand.
    pub attempted: Option<Vec<&'a PuzzleId>>,
    /// The values of `--gradebook-column`.
    pub choices: &'a [String],
}

/// A column, and the puzzles whose points are added up in it.
pub struct Target {
    pub column: Column,
    pub puzzles: Vec<PuzzleId>,
    has_decimal_comma: bool,
}

/// Each puzzle that has a column, with that.
type Pairs<'a> = Vec<(&'a Column, &'a PuzzleId)>;

impl Assignment<'_> {
    /// The columns to fill.
    pub(super) fn targets(&self, book: &Gradebook) -> Result<Vec<Target>, GradebookError> {
        let columns = &book.layout.columns;
        let unclear = || GradebookError::UnclearColumn(titles(columns));
        let pairs = match self.choices {
            [] if book.layout.has_one_grade && columns.len() > 1 => return Err(unclear()),
            [] => self.by_title(columns).ok_or_else(unclear)?,
            _ => self.as_chosen(columns)?,
        };
        let target = |column: &Column| {
            if column.unit == Unit::Unknown {
                let Column { title, maximum, .. } = column.clone();
                return Err(GradebookError::BadMaximum(title, maximum));
            }
            let own = pairs.iter().filter(|pair| pair.0.at == column.at);
            Ok(Target {
                column: column.clone(),
                puzzles: own.map(|pair| pair.1.clone()).unique().collect(),
                has_decimal_comma: has_decimal_comma(book, column),
            })
        };
        let used = pairs.iter().map(|pair| pair.0);
        used.unique_by(|column| column.at).map(target).collect()
    }

    fn as_chosen<'a>(&'a self, columns: &'a [Column]) -> Result<Pairs<'a>, GradebookError> {
        let mut pairs = Vec::new();
        for choice in self.choices {
            let of_puzzle = choice.split_once('=').and_then(|(name, title)| {
                let has_name = |id: &&&PuzzleId| name_key(id.as_str()) == name_key(name);
                Some((vec![*self.puzzles.iter().find(has_name)?], title))
            });
            let (puzzles, title) = of_puzzle.unwrap_or((self.puzzles.clone(), choice));
            let column = find(title, columns)?;
            pairs.extend(puzzles.into_iter().map(|puzzle| (column, puzzle)));
        }
        Ok(pairs)
    }

    /// `None` if the titles leave any doubt.
    fn by_title<'a>(&'a self, columns: &'a [Column]) -> Option<Pairs<'a>> {
        let mut pairs = Vec::new();
        let mut lacks_a_column = false;
        for &puzzle in &self.puzzles {
            let key = name_key(puzzle.as_str());
            let fitting = best_fits(columns.iter().filter(|_| is_telling(puzzle)), |column| {
                let title = column.plain_title();
                [name_key(title) == key, runs_of(title).contains(&key)]
            });
            match (&fitting[..], &self.attempted) {
                ([column], _) => pairs.push((*column, puzzle)),
                // A puzzle that nobody has tried was no part of the homework.
                ([], Some(attempted)) if !attempted.contains(&puzzle) => {}
                ([], _) => lacks_a_column = true,
                _ => return None,
            }
        }
        match columns {
            _ if !pairs.is_empty() && !lacks_a_column => Some(pairs),
            [only] if pairs.is_empty() || self.attempted.is_some() => {
                Some(self.puzzles.iter().map(|&puzzle| (only, puzzle)).collect())
            }
            _ => None,
        }
    }
}

fn titles(columns: &[Column]) -> String {
    let quoted = |column: &Column| format!("\"{}\"", column.title);
    columns.iter().map(quoted).join(", ")
}

/// Whether a puzzle's name says which assignment it is, as `boggle` and `hw3` do. `tests`, `a` and
/// `1` are in a title by chance.
fn is_telling(puzzle: &PuzzleId) -> bool {
    let is_general = |word: &String| {
        let singular = word.strip_suffix('s');
        (GENERAL.split(' ')).any(|one| one == word || Some(one) == singular)
    };
    let key = name_key(puzzle.as_str());
    key.chars().count() > 1
        && key.contains(char::is_alphabetic)
        && !words_of(puzzle.as_str()).iter().all(is_general)
}

/// The column that has this title or id, or else that has this text in its title.
fn find<'c>(typed: &str, columns: &'c [Column]) -> Result<&'c Column, GradebookError> {
    let key = name_key(typed);
    let fitting = best_fits(columns, |column| {
        [
            column.title == typed || title_and_id(&column.title).is_some_and(|(_, id)| id == typed),
            name_key(column.plain_title()) == key,
            // `HW 1` is no part of `HW 10`.
            match key.ends_with(char::is_numeric) {
                true => runs_of(&column.title).contains(&key),
                false => name_key(&column.title).contains(&key),
            },
        ]
    });
    let several = listed(fitting.iter().map(|column| &column.title));
    match fitting[..] {
        [only] => Ok(only),
        [] => Err(GradebookError::NoSuchColumn(typed.into(), titles(columns))),
        _ => Err(GradebookError::SeveralColumns(typed.into(), several)),
    }
}

/// Whether the file's numbers have a comma before their decimals. Those of `column` count first.
fn has_decimal_comma(book: &Gradebook, column: &Column) -> bool {
    let columns = std::iter::once(column).chain(&book.layout.columns);
    let grades = book.sheet.rows.iter().map(|row| row.get(column.at));
    let cells = columns.map(|one| one.maximum.as_str()).chain(grades);
    let mut numbers = cells.filter(|text| number(text).is_some());
    numbers.find_map(|text| text.rmatches(['.', ',']).next()) == Some(",")
}

impl Target {
    /// What its grades are out of. Without that, it takes the points as they are.
    pub fn full_marks(&self) -> Option<f64> {
        match self.column.unit {
            Unit::OutOf(points) => Some(points),
            Unit::Percent => Some(100.0),
            Unit::Points | Unit::Unknown => None,
        }
    }

    /// `points` out of `max`, as a grade in this column.
    pub fn grade(&self, points: f64, max: Option<f64>) -> Result<f64, GradebookError> {
        let two_decimals = |grade: f64| (grade * 100.0).round() / 100.0 + 0.0;
        let names = self.puzzles.iter().map(PuzzleId::as_str);
        match (self.full_marks(), max) {
            (None, _) => Ok(two_decimals(points)),
            // Moodle would skip a grade that rounding has put over the maximum.
            (Some(full), Some(max)) if max > 0.0 => Ok(two_decimals(points / max * full).min(full)),
            _ => Err(GradebookError::Unbounded(listed(names))),
        }
    }

    /// The text of a grade's cell.
    pub fn cell(&self, grade: f64) -> String {
        let mark = if self.has_decimal_comma { "," } else { "." };
        let is_percentage = self.column.unit == Unit::Percent;
        grade.to_string().replace('.', mark) + if is_percentage { "%" } else { "" }
    }
}
