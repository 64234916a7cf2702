//! A puzzle's input format, learnt from its cases, and new inputs in that format.
//!
//! 1. `outline` finds the ways in which the cases' lines may be counted, and `infer` works out what
//!    is on each line. The simplest reading of all the cases is the [`Format`].
//! 2. `read` turns a text into cells. Those of the cases give each [`Field`] its range, and show
//!    which `constraints` hold, such as that a list is sorted.
//! 3. With a validator, `widen` asks which of those are really needed, and where the ranges end.
//! 4. `draw` makes inputs, and `traits` says what is special about one.

mod constraints;
mod draw;
mod edit;
mod field;
mod graphs;
mod habits;
mod infer;
mod outline;
mod palette;
mod read;
mod rows;
mod traits;
mod widen;
mod words;

pub use draw::Scale;
pub use habits::Habit;
pub use traits::Trait;

use constraints::Constraint;
use field::{Field, Role, Value};
use std::sync::Arc;

/// A field's place in its format.
type FieldId = usize;

/// How a puzzle's inputs are laid out, and what they may hold.
#[derive(Clone, Debug, Default)]
pub struct Format {
    parts: Vec<Part>,
    fields: Vec<Field>,
    /// What stands between the values of a line.
    separator: &'static str,
    /// The smallest of those that it was learnt from.
    cases: Arc<[String]>,
    /// What every input keeps to.
    constraints: Vec<Constraint>,
    /// What the cases keep to as well, but likely by chance.
    doubted: Vec<Constraint>,
    /// What an input need not keep to, but without which it is often illegal.
    advisable: Vec<Constraint>,
    /// What an input need not keep to, but now and then should, as sorted lists find faults.
    options: Vec<Constraint>,
    /// Numbers at which something may happen, such as those in the solution.
    landmarks: Vec<i64>,
}

#[derive(Clone, Debug)]
enum Part {
    /// One line, in any of these forms.
    Line(Vec<Row>),
    Repeat {
        count: Count,
        body: Vec<Part>,
        /// The line after the last time, such as `END`.
        sentinel: Option<String>,
    },
}

/// One form of a line.
#[derive(Clone, Debug, Default)]
struct Row {
    /// The word that it starts with, which tells it from the other forms.
    tag: Option<String>,
    fields: Vec<FieldId>,
    /// The values that fill the rest of it.
    list: Option<(FieldId, Count)>,
}

/// How many there are of something. Where the input does not say, the field is not printed.
#[derive(Clone, Copy, Debug)]
struct Count {
    field: FieldId,
    /// There is one fewer than the field says, as there are edges in a tree.
    is_short: bool,
}

/// One value of an input.
#[derive(Clone, Debug)]
struct Cell {
    field: FieldId,
    value: Value,
    line: usize,
    /// The number of the innermost repeat that it lies in, counted through the input.
    repeat: usize,
    /// The same, but for a value of a list, which has a number of its own.
    column: usize,
}

impl Count {
    fn of(self, stated: i64) -> Option<usize> {
        usize::try_from(stated.checked_sub(self.is_short.into())?).ok()
    }
}

impl Format {
    /// Whether a text has this format, and stays within its ranges and its constraints.
    pub fn admits(&self, text: &str) -> bool {
        self.read(text).is_some_and(|cells| self.allows(&cells))
    }

    /// The format with room for a few more things than the cases have. Their values show the
    /// bounds of a statement far better than their sizes do, as cases are written to be read.
    pub fn with_more_things(mut self) -> Self {
        const FEW: i64 = 10;
        let lengths = Vec::from_iter(
            self.fields
                .iter()
                .filter_map(|field| Some(field.words()?.length.field)),
        );
        let references = self.constraints.iter().filter_map(|one| match *one {
            Constraint::AtMost { field, bound, .. } => Some([field, bound]),
            _ => None,
        });
        let references = Vec::from_iter(references.flatten());
        for (at, field) in self.fields.iter_mut().enumerate() {
            let Some(numbers) = field.numbers_mut() else {
                continue;
            };
            let is_size = match numbers.role {
                Role::Count => true,
                Role::UnstatedCount => numbers.low < numbers.high && !lengths.contains(&at),
                Role::Value | Role::InPattern => references.contains(&at),
            };
            if is_size && numbers.high < 2 * FEW {
                numbers.high = (2 * numbers.high).clamp(FEW, 2 * FEW);
            }
        }
        self
    }

    fn allows(&self, cells: &[Cell]) -> bool {
        let is_in_range = |cell: &Cell| self.fields[cell.field].allows(&cell.value);
        cells.iter().all(is_in_range) && self.constraints.iter().all(|one| one.holds(self, cells))
    }
}
