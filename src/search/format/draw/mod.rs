//! New inputs in a format. They are drawn line by line, and `arrange` then sees to the constraints
//! that are about a whole column.

mod arrange;
mod values;

use super::constraints::Constraint;
use super::field::{Field, Role, Value};
use super::palette::{Mood, Palette};
use super::{Cell, Count, FieldId, Format, Part, Row};
use crate::base::random::Random;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rustc_hash::FxHashSet;

/// How often a draw is begun anew if it runs into a constraint.
const TRIES: usize = 60;
const MAX_BYTES: usize = 8 << 20;

/// How large an input is to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// No count is over this, unless it must be.
    UpTo(usize),
    /// The counts are as near to this as they can be.
    Filled(usize),
}

/// A value that a field's first cell must have, and one for the other counts.
#[derive(Clone, Copy)]
pub struct Pin {
    pub field: FieldId,
    pub value: i64,
    pub other_counts: Option<i64>,
}

/// One input, while it is being drawn.
struct Draft<'a> {
    format: &'a Format,
    random: &'a mut Random,
    scale: Scale,
    pin: Option<Pin>,
    /// The format's own, and the options that this input keeps to.
    constraints: Vec<Constraint>,
    palettes: Vec<Palette>,
    /// Whether values are often copied from other fields.
    echoes: bool,
    /// Whether lines are often made after a recent one, so that they tie or cancel out.
    repeats_lines: bool,
    /// What is left of the line that this one is made after, its next cell last.
    model: Vec<Cell>,
    /// The names that recur, and how many of them there are to be. With none, no name need.
    cast: Vec<Value>,
    cast_size: usize,
    /// Chooses among the forms of a line.
    favourite: usize,
    cells: Vec<Cell>,
    /// What each line starts with.
    lines: Vec<&'a str>,
    bytes_left: usize,
    /// The last value of each field.
    latest: Vec<Option<Value>>,
    /// The values that each field has in its present column.
    taken: Vec<FxHashSet<Value>>,
    /// The values that are already settled for a field, the next one last.
    planned: Vec<Vec<i64>>,
    place: Place,
    begun: usize,
}

/// Where the next value goes.
#[derive(Clone, Copy, Default)]
struct Place {
    repeat: usize,
    column: usize,
    /// From 0, among so many.
    index: usize,
    length: usize,
}

impl Scale {
    fn most(self) -> usize {
        let (Self::UpTo(most) | Self::Filled(most)) = self;
        most
    }

    /// Several counts multiply, so each gets less if the whole is too large.
    fn reduced(self) -> Self {
        match self {
            Self::UpTo(most) => Self::UpTo(most - most / 8),
            Self::Filled(most @ 10_000..) => Self::Filled(most / 5),
            Self::Filled(most) => Self::Filled(most - most / 3),
        }
    }

    fn most_bytes(self) -> usize {
        self.most()
            .saturating_mul(40)
            .saturating_add(1000)
            .min(MAX_BYTES / 2)
    }
}

impl Format {
    /// An input that the format admits, unless none was found.
    pub fn draw(&self, mut scale: Scale, random: &mut Random) -> Option<String> {
        let bytes = scale.most_bytes();
        (0..TRIES).find_map(|_| {
            let text = Draft::new(self, scale, bytes, None, random).finish();
            if text.is_none() {
                scale = scale.reduced();
            }
            text.filter(|text| self.admits(text))
        })
    }

    /// An input that is small but for `pin`. It may be outside the format's ranges.
    pub(super) fn draw_pinned(&self, pin: Pin, random: &mut Random) -> Option<String> {
        let has_it =
            |cell: &Cell| cell.field == pin.field && cell.value == Value::Number(pin.value);
        let is_sound = |cells: Vec<Cell>| {
            cells.iter().any(has_it) && self.constraints.iter().all(|one| one.holds(self, &cells))
        };
        let is_large = self.fields[pin.field].is_count() && pin.value > 1000;
        let edits = !self.fields[pin.field].is_count() && random.random_ratio(2, 3);
        (0..if is_large { 3 } else { TRIES }).find_map(|attempt| {
            let text = match edits && attempt < TRIES / 2 {
                true => self.case_with(pin.field, pin.value, random)?,
                false => Draft::new(self, Scale::UpTo(4), MAX_BYTES, Some(pin), random).finish()?,
            };
            self.read(&text).is_some_and(is_sound).then_some(text)
        })
    }
}

impl<'a> Draft<'a> {
    fn new(
        format: &'a Format,
        scale: Scale,
        bytes: usize,
        pin: Option<Pin>,
        random: &'a mut Random,
    ) -> Self {
        let is_large = matches!(scale, Scale::Filled(_));
        let mut constraints = format.constraints.clone();
        if is_large || pin.is_some() || random.random_ratio(2, 3) {
            constraints.extend(&format.advisable);
        }
        let is_taken = |option: &&Constraint| match option {
            _ if pin.is_some() => false,
            Constraint::Connected { .. } | Constraint::Balanced(_) | Constraint::Spelt(_) => {
                random.random_ratio(1, 2)
            }
            // One number of a heading, such as the width of a window, is mostly meant to fit.
            &&Constraint::AtMost { field, .. } => {
                !format.options.contains(&Constraint::Ascending(field)) && random.random_ratio(2, 3)
            }
            Constraint::Unequal(..) => random.random_ratio(1, 3),
            _ => random.random_ratio(1, 8),
        };
        constraints.extend(format.options.iter().filter(is_taken));
        let usual = match pin {
            Some(_) => Mood::Seen,
            None if is_large && random.random() => Mood::Top,
            None => Mood::any(random),
        };
        let palette = |field: &Field| {
            let is_odd = pin.is_none() && random.random_ratio(1, 3);
            let mut palette = Palette::new(if is_odd { Mood::any(random) } else { usual }, random);
            palette.letters.extend(
                field
                    .words()
                    .into_iter()
                    .flat_map(|words| words.letters(random)),
            );
            palette
        };
        let count = format.fields.len();
        Self {
            palettes: format.fields.iter().map(palette).collect(),
            echoes: random.random_ratio(1, 4),
            repeats_lines: pin.is_none() && random.random_ratio(1, 4),
            model: Vec::new(),
            cast: Vec::new(),
            cast_size: random.random_range(0..=scale.most().isqrt() + 3),
            favourite: random.random_range(0..1000),
            format,
            random,
            scale,
            pin,
            constraints,
            cells: Vec::new(),
            lines: Vec::new(),
            bytes_left: bytes,
            latest: vec![None; count],
            taken: vec![FxHashSet::default(); count],
            planned: vec![Vec::new(); count],
            place: Place::default(),
            begun: 0,
        }
    }

    fn finish(mut self) -> Option<String> {
        self.parts(&self.format.parts)?;
        self.arrange();
        let mut lines = Vec::from_iter(self.lines.iter().map(|start| start.to_string()));
        for Cell {
            field, value, line, ..
        } in &self.cells
        {
            let line = &mut lines[*line];
            *line += if line.is_empty() {
                ""
            } else {
                self.format.separator
            };
            match (self.format.fields[*field].numbers(), value) {
                (Some(numbers), &Value::Number(number)) => *line += &numbers.print(number),
                _ => *line += value.text(),
            }
        }
        Some(lines.iter().flat_map(|line| [line, "\n"]).collect())
    }

    fn keeps_to(&self, constraint: Constraint) -> bool {
        self.constraints.contains(&constraint)
    }

    fn parts(&mut self, parts: &'a [Part]) -> Option<()> {
        for part in parts {
            match part {
                Part::Line(rows) => self.line(rows)?,
                Part::Repeat {
                    count,
                    body,
                    sentinel,
                } => {
                    self.repeat(*count, true, |draft| draft.parts(body))?;
                    self.lines.extend(sentinel.as_deref());
                }
            }
        }
        Some(())
    }

    fn repeat(
        &mut self,
        count: Count,
        has_lines: bool,
        mut body: impl FnMut(&mut Self) -> Option<()>,
    ) -> Option<()> {
        let (outer, length) = (self.place, self.length(count)?);
        // Each time takes at least two bytes.
        self.bytes_left.checked_sub(length.checked_mul(2)?)?;
        self.begun += 1;
        let column = self.begun;
        let repeat = if has_lines { column } else { outer.repeat };
        for index in 0..length {
            self.place = Place {
                repeat,
                column,
                index,
                length,
            };
            body(self)?;
        }
        self.place = outer;
        Some(())
    }

    /// How many there are of something. One that the input does not state is drawn now.
    fn length(&mut self, count: Count) -> Option<usize> {
        match self.format.fields[count.field].has_role(Role::Count) {
            true => count.of(self.latest[count.field].as_ref()?.number()?),
            false => count.of(self.number(count.field)?),
        }
    }

    fn line(&mut self, rows: &'a [Row]) -> Option<()> {
        // In half of the inputs, one form is far more common than the others.
        let favourite = rows.get(self.favourite % (2 * rows.len()));
        let row = favourite
            .filter(|_| self.random.random())
            .or_else(|| rows.choose(self.random))?;
        let start = row.tag.as_deref().unwrap_or_default();
        self.bytes_left = self.bytes_left.checked_sub(start.len() + 1)?;
        self.choose_model();
        self.lines.push(start);
        if let ([first, second, ..], 0, None) = (&row.fields[..], self.place.index, &row.tag) {
            self.plan_edges(*first, *second)?;
        }
        for &field in &row.fields {
            self.cell(field)?;
        }
        match row.list {
            Some((field, count)) => self.repeat(count, false, |draft| draft.cell(field)),
            None => Some(()),
        }
    }

    fn choose_model(&mut self) {
        self.model.clear();
        if self.repeats_lines && self.place.index > 0 && self.random.random() {
            let line = self.lines.len() - self.random.random_range(1..=self.place.index.min(3));
            let recent = self.cells.iter().rev().take_while(|cell| cell.line >= line);
            self.model
                .extend(recent.filter(|cell| cell.line == line).cloned());
        }
    }

    fn cell(&mut self, field: FieldId) -> Option<()> {
        if self.place.index == 0 {
            self.taken[field].clear();
        }
        let value = self.value(field)?;
        let digits = value
            .number()
            .map_or(0, |number| number.unsigned_abs().max(1).ilog10() + 1);
        self.bytes_left = self
            .bytes_left
            .checked_sub(value.text().len() + digits as usize + 1)?;
        if self.keeps_to(Constraint::Distinct(field)) {
            self.taken[field].insert(value.clone());
        }
        self.latest[field] = Some(value.clone());
        let Place { repeat, column, .. } = self.place;
        self.cells.push(Cell {
            field,
            value,
            line: self.lines.len() - 1,
            repeat,
            column,
        });
        Some(())
    }
}
