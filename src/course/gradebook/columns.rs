//! Which column takes which puzzles' points, and how they are written there.

use super::GradebookError;
use super::layout::{Column, number, title_and_id};
use crate::base::text::{listed, name_key, words_of};
use crate::record::{Lms, PuzzleId};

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
    /// What full marks are in it.
    pub out_of: Option<f64>,
    /// Canvas takes a percentage where the file has no maximum.
    is_percentage: bool,
}

impl Assignment<'_> {
    /// The columns to fill, of those that may take grades.
    pub fn targets(&self, columns: &[Column], lms: Lms) -> Result<Vec<Target>, GradebookError> {
        let pairs = match self.choices {
            // Only one of a worksheet's columns is imported, whatever the others are called.
            [] if lms == Lms::Moodle && columns.len() > 1 => {
                return Err(GradebookError::UnclearColumn(titles(columns)));
            }
            [] => self.by_title(columns)?,
            choices => self.as_chosen(choices, columns)?,
        };
        let mut targets: Vec<Target> = Vec::new();
        for (column, puzzle) in pairs {
            match targets
                .iter_mut()
                .find(|target| target.column.at == column.at)
            {
                Some(target) if target.puzzles.contains(puzzle) => {}
                Some(target) => target.puzzles.push(puzzle.clone()),
                None => targets.push(Target {
                    out_of: maximum(column, lms)?,
                    is_percentage: lms == Lms::Canvas && column.maximum.is_empty(),
                    column: column.clone(),
                    puzzles: vec![puzzle.clone()],
                }),
            }
        }
        Ok(targets)
    }

    fn as_chosen<'c>(
        &self,
        choices: &[String],
        columns: &'c [Column],
    ) -> Result<Vec<(&'c Column, &PuzzleId)>, GradebookError> {
        let mut pairs = Vec::new();
        for choice in choices {
            let of_puzzle = choice.split_once('=').and_then(|(name, title)| {
                let puzzle = self
                    .puzzles
                    .iter()
                    .find(|id| name_key(id.as_str()) == name_key(name))?;
                Some((std::slice::from_ref(puzzle), title))
            });
            let (puzzles, title) = of_puzzle.unwrap_or((&self.puzzles, choice));
            let column = find(title, columns)?;
            pairs.extend(puzzles.iter().map(|&puzzle| (column, puzzle)));
        }
        Ok(pairs)
    }

    fn by_title<'c>(
        &self,
        columns: &'c [Column],
    ) -> Result<Vec<(&'c Column, &PuzzleId)>, GradebookError> {
        let unclear = || GradebookError::UnclearColumn(titles(columns));
        let mut pairs = Vec::new();
        let mut without_column = Vec::new();
        for &puzzle in &self.puzzles {
            let mut fitting: Vec<_> = columns
                .iter()
                .filter(|column| is_telling(puzzle) && mentions(column, puzzle))
                .collect();
            if fitting.len() > 1 {
                fitting
                    .retain(|column| name_key(column.plain_title()) == name_key(puzzle.as_str()));
                if fitting.len() != 1 {
                    return Err(unclear());
                }
            }
            match fitting[..] {
                [column] => pairs.push((column, puzzle)),
                _ => without_column.push(puzzle),
            }
        }
        // A puzzle that nobody has tried, beside one that has a column, was no part of the homework.
        let is_attempted = |puzzle| {
            self.attempted
                .as_ref()
                .map(|attempted| attempted.contains(puzzle))
        };
        let are_all_unset = without_column
            .iter()
            .all(|puzzle| is_attempted(puzzle) == Some(false));
        match columns {
            _ if !pairs.is_empty() && are_all_unset => Ok(pairs),
            [only] if pairs.is_empty() || self.attempted.is_some() => {
                Ok(self.puzzles.iter().map(|&puzzle| (only, puzzle)).collect())
            }
            _ => Err(unclear()),
        }
    }
}

fn titles(columns: &[Column]) -> String {
    let quoted: Vec<_> = columns
        .iter()
        .map(|column| format!("\"{}\"", column.title))
        .collect();
    quoted.join(", ")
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

/// Whether a title has a puzzle's name as whole words.
fn mentions(column: &Column, puzzle: &PuzzleId) -> bool {
    let (words, wanted) = (words_of(column.plain_title()), name_key(puzzle.as_str()));
    (1..=words.len()).any(|length| words.windows(length).any(|run| run.concat() == wanted))
}

/// The column that has this title or id, or else that has this text in its title.
fn find<'c>(typed: &str, columns: &'c [Column]) -> Result<&'c Column, GradebookError> {
    let key = name_key(typed);
    let tests: [&dyn Fn(&Column) -> bool; 3] = [
        &|column| {
            column.title == typed || title_and_id(&column.title).is_some_and(|(_, id)| id == typed)
        },
        &|column| name_key(column.plain_title()) == key,
        &|column| name_key(&column.title).contains(&key),
    ];
    for test in tests {
        match columns
            .iter()
            .filter(|column| test(column))
            .collect::<Vec<_>>()[..]
        {
            [] => {}
            [only] => return Ok(only),
            ref several => {
                let titles = listed(several.iter().map(|column| &column.title));
                return Err(GradebookError::SeveralColumns(typed.to_owned(), titles));
            }
        }
    }
    Err(GradebookError::NoSuchColumn(
        typed.to_owned(),
        titles(columns),
    ))
}

fn maximum(column: &Column, lms: Lms) -> Result<Option<f64>, GradebookError> {
    let text = &column.maximum;
    // Canvas writes two decimals, so its `1,000` has been through a spreadsheet.
    let is_ambiguous = lms == Lms::Canvas
        && text.matches(['.', ',']).count() == 1
        && text
            .rsplit(['.', ','])
            .next()
            .is_some_and(|decimals| decimals.len() == 3);
    match number(text) {
        None if text.is_empty() => Ok(None),
        Some(maximum) if maximum > 0.0 && !is_ambiguous => Ok(Some(maximum)),
        _ => Err(GradebookError::BadMaximum(
            column.title.clone(),
            text.clone(),
        )),
    }
}

impl Target {
    /// What its grades are out of. Without that, it takes the points as they are.
    pub fn full_marks(&self) -> Option<f64> {
        self.out_of.or(self.is_percentage.then_some(100.0))
    }

    /// `points` out of `max`, as a grade in this column. `None` if there is no bound to scale from.
    pub fn grade(&self, points: f64, max: Option<f64>) -> Option<f64> {
        let two_decimals = |grade: f64| (grade * 100.0).round() / 100.0 + 0.0;
        let Some(full) = self.full_marks() else {
            return Some(two_decimals(points));
        };
        let share = points / max.filter(|&max| max > 0.0)?;
        // Moodle would skip a grade that rounding has put over the maximum.
        Some(two_decimals(share * full).min(full))
    }

    /// The text of a grade's cell.
    pub fn cell(&self, grade: f64, has_decimal_comma: bool) -> String {
        let mark = if has_decimal_comma { "," } else { "." };
        let unit = if self.is_percentage { "%" } else { "" };
        grade.to_string().replace('.', mark) + unit
    }
}
