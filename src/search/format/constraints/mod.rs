//! What may hold among an input's values, beyond their ranges.

mod find;

use super::field::Value;
use super::{Cell, FieldId, Format, graphs, words};
use itertools::Itertools;

/// A *column* is the values of a field in one list, or in one run of lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Constraint {
    /// It is at least `gap` below the latest `bound`, as a vertex is at most n.
    AtMost {
        field: FieldId,
        bound: FieldId,
        gap: i64,
    },
    /// It is at least `gap` below its place in its column, as a parent comes before its child.
    RefersBack {
        field: FieldId,
        gap: i64,
    },
    /// The first of two on a line is not the greater.
    Ordered(FieldId, FieldId),
    Unequal(FieldId, FieldId),
    Ascending(FieldId),
    Descending(FieldId),
    Distinct(FieldId),
    /// No two lines have the same pair, either way round.
    NoTwinEdges(FieldId, FieldId),
    /// The pairs join all the vertices that `bound` counts.
    Connected {
        ends: (FieldId, FieldId),
        bound: FieldId,
    },
    /// A matrix is its own mirror image, and has zeros on its diagonal.
    Symmetric(FieldId),
    /// Each word has come before as a `source`.
    Among {
        field: FieldId,
        source: FieldId,
    },
    /// Each word is one that the cases have.
    Known(FieldId),
    /// Each kind of character follows only the kinds that it does in the cases.
    Spelt(FieldId),
    /// Its brackets match.
    Balanced(FieldId),
    SameLength(FieldId),
    /// A column has this character once, as a maze has its start.
    Once(FieldId, char),
    /// A grid has this character all round its edge.
    Framed(FieldId, char),
}

impl Constraint {
    pub fn holds(self, format: &Format, cells: &[Cell]) -> bool {
        let in_each = |field, test: &dyn Fn(&[&Value]) -> bool| {
            columns(cells, field).iter().all(|one| test(one))
        };
        let for_each = |field, test: &dyn Fn(&str) -> bool| {
            in_each(field, &|column| column.iter().all(|word| test(word.text())))
        };
        let words_of = |field: FieldId| format.fields[field].words();
        match self {
            Self::AtMost { field, bound, gap } => pairs(cells, bound, field)
                .all(|(bound, value)| value.number().map(|number| number + gap) <= bound.number()),
            Self::RefersBack { field, gap } => in_each(field, &|column| {
                (1..)
                    .zip(column)
                    .all(|(place, value)| value.number() <= Some(place - gap))
            }),
            Self::Ordered(first, second) => pairs(cells, first, second).all(|(a, b)| a <= b),
            Self::Unequal(first, second) => pairs(cells, first, second).all(|(a, b)| a != b),
            Self::Ascending(field) => in_each(field, &|column| column.is_sorted()),
            Self::Descending(field) => in_each(field, &|column| column.iter().rev().is_sorted()),
            Self::Distinct(field) => in_each(field, &|column| column.iter().all_unique()),
            Self::NoTwinEdges(first, second) => {
                let mut runs = columns(cells, first)
                    .into_iter()
                    .zip(columns(cells, second));
                runs.all(|(from, to)| {
                    from.iter()
                        .zip(&to)
                        .map(|(a, b)| (a.min(b), a.max(b)))
                        .all_unique()
                })
            }
            Self::Connected { ends, bound } => {
                let first = format.fields[ends.0]
                    .numbers()
                    .map_or(1, |numbers| numbers.low.clamp(0, 1));
                let mut graphs = cells
                    .chunk_by(|_, next| next.field != bound)
                    .filter(|part| part[0].field == bound);
                graphs.all(|part| {
                    let vertex = |value: &Value| usize::try_from(value.number()? - first).ok();
                    let edges = pairs(part, ends.0, ends.1).map(|(a, b)| vertex(a).zip(vertex(b)));
                    let size = part[0].value.number().and_then(|size| size.try_into().ok());
                    size.zip(edges.collect::<Option<Vec<_>>>())
                        .is_some_and(|(size, edges)| graphs::is_connected(size, &edges))
                })
            }
            Self::Symmetric(field) => matrices(cells, field).iter().all(|rows| {
                let at =
                    |row: usize, column: usize| Some(&cells[*rows.get(row)?.get(column)?].value);
                let is_mirrored = |(a, b)| at(a, b) == at(b, a);
                (0..rows.len()).all(|row| {
                    rows[row].len() == rows.len() && at(row, row) == Some(&Value::Number(0))
                }) && (0..rows.len())
                    .cartesian_product(0..rows.len())
                    .all(is_mirrored)
            }),
            Self::Among { field, source } => {
                let mut earlier = rustc_hash::FxHashSet::default();
                cells.iter().all(|cell| {
                    earlier.extend((cell.field == source).then_some(&cell.value));
                    cell.field != field || earlier.contains(&cell.value)
                })
            }
            Self::Known(field) => for_each(field, &|word| {
                words_of(field).is_some_and(|one| one.seen.contains(word))
            }),
            Self::Spelt(field) => for_each(field, &|word| {
                words_of(field).is_some_and(|one| one.can_spell(word))
            }),
            Self::Balanced(field) => for_each(field, &words::is_balanced),
            Self::SameLength(field) => in_each(field, &|column| {
                column
                    .iter()
                    .map(|word| word.text().chars().count())
                    .all_equal()
            }),
            Self::Once(field, letter) => in_each(field, &|column| {
                column
                    .iter()
                    .flat_map(|word| word.text().matches(letter))
                    .count()
                    == 1
            }),
            Self::Framed(field, letter) => in_each(field, &|rows| {
                let is_wall = |row: &&Value| row.text().chars().all(|cell| cell == letter);
                let has_ends =
                    |row: &&Value| row.text().starts_with(letter) && row.text().ends_with(letter);
                rows.iter().all(has_ends)
                    && rows.first().into_iter().chain(rows.last()).all(is_wall)
            }),
        }
    }
}

/// The places in `cells` of each column of a field.
pub fn column_places(cells: &[Cell], field: FieldId) -> Vec<Vec<usize>> {
    let places = cells
        .iter()
        .positions(|cell| cell.field == field)
        .collect_vec();
    places
        .chunk_by(|&one, &next| cells[one].column == cells[next].column)
        .map(Vec::from)
        .collect()
}

pub fn columns(cells: &[Cell], field: FieldId) -> Vec<Vec<&Value>> {
    let values = |places: Vec<usize>| places.into_iter().map(|at| &cells[at].value).collect();
    column_places(cells, field)
        .into_iter()
        .map(values)
        .collect()
}

/// The places of a list's values, by run of lines and then by line.
pub fn matrices(cells: &[Cell], field: FieldId) -> Vec<Vec<Vec<usize>>> {
    let rows = column_places(cells, field);
    rows.chunk_by(|one, next| cells[one[0]].repeat == cells[next[0]].repeat)
        .map(Vec::from)
        .collect()
}

/// Each value of `second`, after the latest of `first`.
fn pairs(
    cells: &[Cell],
    first: FieldId,
    second: FieldId,
) -> impl Iterator<Item = (&Value, &Value)> {
    let mut latest = None;
    cells.iter().filter_map(move |cell| {
        if cell.field == first {
            latest = Some(&cell.value);
        }
        latest.zip((cell.field == second).then_some(&cell.value))
    })
}
