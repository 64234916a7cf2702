//! How a puzzle lists the features of an input's parts, such as its words.

use crate::search::{Rule, Symptom, Table};

/// Takes the features of one part. Every part of a table must give the same ones, in one order.
#[derive(Default)]
pub struct Row {
    columns: Vec<Column>,
    /// How many features this part has given so far.
    given: usize,
}

struct Column {
    rule: &'static Rule,
    phrase: &'static str,
    values: Vec<usize>,
}

/// Takes the features that point to one rule.
pub struct About<'a> {
    row: &'a mut Row,
    rule: &'static Rule,
}

impl Row {
    /// A program breaks `rule` if it gets just the parts with one of the next features wrong.
    pub fn about(&mut self, rule: &'static Rule) -> About<'_> {
        About { row: self, rule }
    }
}

impl About<'_> {
    /// A feature that the part has or lacks.
    pub fn flag(self, phrase: &'static str, has: bool) -> Self {
        self.count(phrase, has.into())
    }

    /// A number, from some height of which programs may go wrong. That goes in the phrase's `{}`.
    pub fn count(self, phrase: &'static str, number: usize) -> Self {
        match self.row.columns.get_mut(self.row.given) {
            Some(column) => column.values.push(number),
            None => self.row.columns.push(Column {
                rule: self.rule,
                phrase,
                values: vec![number],
            }),
        }
        self.row.given += 1;
        self
    }
}

/// The table of the parts that could show `symptom`, of which there is at least one.
pub fn table<Part>(
    symptom: &'static Symptom,
    parts: &[Part],
    describe: impl Fn(&Part, &mut Row),
) -> Table {
    to_table(symptom, columns(parts, describe), parts.len())
}

/// The same where there may be none. A blank part then names the columns, which every table has.
pub fn table_of_any<Part: Default>(
    symptom: &'static Symptom,
    parts: &[Part],
    describe: impl Fn(&Part, &mut Row),
) -> Table {
    match parts {
        [] => to_table(symptom, columns(&[Part::default()], describe), 0),
        _ => table(symptom, parts, describe),
    }
}

fn columns<Part>(parts: &[Part], describe: impl Fn(&Part, &mut Row)) -> Vec<Column> {
    let mut row = Row::default();
    for part in parts {
        row.given = 0;
        describe(part, &mut row);
    }
    row.columns
}

fn to_table(symptom: &'static Symptom, columns: Vec<Column>, parts: usize) -> Table {
    let mut table = Table::new(symptom, parts);
    for column in columns {
        table.add(column.rule, column.phrase, |place| column.values[place]);
    }
    table
}
