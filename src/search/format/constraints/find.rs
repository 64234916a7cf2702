//! Finds the constraints that the cases keep to, and tells which of them are likely to be meant.
//!
//! Three small cases keep to many by chance. Without a validator, a needless one only hides some
//! faults, while a missing one makes inputs illegal. So most are presumed.

use super::Constraint::{self, *};
use super::columns;
use crate::search::format::field::{Field, Role, Words};
use crate::search::format::{Cell, Count, FieldId, Format, Part, Row, words};
use itertools::{Itertools, iproduct};

/// An order counts as meant if chance would give it less than once in so many times.
const SURPRISING: f64 = 50.0;
/// With fewer values than this, nothing that they have in common says much.
const ENOUGH_VALUES: usize = 6;
/// A number that is over so many times as large as its references are many counts no things.
const SPARSE: f64 = 3.0;
/// Only so many of the numbers before a field are tried as its bound.
const MAX_BOUNDS: usize = 6;

/// The constraints that a format could have.
struct Candidates<'a> {
    format: &'a Format,
    list: Vec<Constraint>,
    /// The fields of words so far.
    words: Vec<FieldId>,
}

impl Format {
    /// Takes on each constraint that all the cases keep to, and notes the others as options.
    pub(in crate::search::format) fn find_constraints(&mut self, cases: &[Vec<Cell>]) {
        let mut candidates = Candidates {
            format: self,
            list: Vec::new(),
            words: Vec::new(),
        };
        candidates.add_parts(&self.parts, Vec::new(), false);
        let holds = |one: &Constraint| cases.iter().all(|cells| one.holds(self, cells));
        let (mut held, mut others): (Vec<_>, Vec<_>) = candidates.list.into_iter().partition(holds);
        let bounded = held.clone();
        let is_graph = |one: &Constraint| match *one {
            NoTwinEdges(first, second) => {
                bounds_of(&bounded, first).any(|bound| bounds_of(&bounded, second).contains(&bound))
            }
            Connected { ends, bound } => [ends.0, ends.1]
                .iter()
                .all(|&end| bounds_of(&bounded, end).contains(&bound)),
            _ => true,
        };
        held.retain(is_graph);
        others.retain(is_graph);

        // The two ends of an edge or of a range have one range.
        for &constraint in &held {
            if let Ordered(first, second) | NoTwinEdges(first, second) = constraint
                && bounds_of(&held, first).any(|bound| bounds_of(&held, second).contains(&bound))
            {
                self.share_range(first, second);
            }
        }
        let (presumed, doubted) = held
            .iter()
            .partition(|&&one| self.is_presumed(one, &held, cases));
        (self.constraints, self.doubted) = (presumed, doubted);
        others.retain(|one| !matches!(one, AtMost { .. }));
        self.options = [held, others].concat();
        self.options.retain(|one| one.is_worth_trying());
    }

    fn share_range(&mut self, first: FieldId, second: FieldId) {
        let ranges =
            [first, second].map(|field| self.fields[field].numbers().map(|one| one.range()));
        for (field, range) in iproduct!([first, second], ranges.into_iter().flatten()) {
            if let Some(numbers) = self.fields[field]
                .numbers_mut()
                .filter(|one| one.role == Role::Value)
            {
                numbers.include(range);
            }
        }
    }

    fn is_presumed(
        &self,
        constraint: Constraint,
        held: &[Constraint],
        cases: &[Vec<Cell>],
    ) -> bool {
        let lengths = |field| {
            cases
                .iter()
                .flat_map(move |cells| columns(cells, field))
                .map(|column| column.len())
        };
        let has_enough = |field| lengths(field).sum::<usize>() >= ENOUGH_VALUES;
        let is_repeated = |field| lengths(field).any(|length| length > 1);
        let refers = |field| bounds_of(held, field).next().is_some();
        // The cases mention most vertices of a graph, but few places on a road.
        let is_dense = |field| {
            let things = |bound| {
                cases
                    .iter()
                    .flatten()
                    .filter(move |cell| cell.field == bound)
                    .filter_map(|cell| cell.value.number())
            };
            let mentions = lengths(field).sum::<usize>() as f64;
            bounds_of(held, field).any(|bound| {
                things(bound).map(|count| count as f64).sum::<f64>() <= SPARSE * mentions
            })
        };
        let is_name = |field: FieldId| {
            self.fields[field]
                .words()
                .is_some_and(|one| !self.is_grid(one))
                && self
                    .rows()
                    .any(|row| row.tag.is_none() && row.fields.contains(&field))
        };
        let is_sorted_on_purpose = |field| {
            let orders = lengths(field).flat_map(|length| 1..=length.min(20));
            // People make up names in the order of the alphabet.
            !is_name(field) && orders.map(|factor| factor as f64).product::<f64>() >= SURPRISING
        };
        let words_of = |field: FieldId| self.fields[field].words();
        let counts_a_list = |bound| self.lists().any(|(_, count)| count.field == bound);
        // Places in a list are the ends of a query, and not of an edge.
        let is_vertex = |field| is_dense(field) && !bounds_of(held, field).any(counts_a_list);
        match constraint {
            AtMost { field, .. } if self.fields[field].is_count() => false,
            NoTwinEdges(first, _)
            | Connected {
                ends: (first, _), ..
            } => is_vertex(first),
            Among { field, .. } => has_enough(field),
            AtMost { field, gap: 1, .. } => {
                self.fields[field].numbers().is_some_and(|one| one.low == 0)
            }
            RefersBack { field, .. } => refers(field) && has_enough(field),
            Unequal(first, second) => {
                let is_range = held.contains(&Ordered(first, second)) && is_repeated(first);
                (is_range && !is_dense(first))
                    || (is_vertex(first) && is_vertex(second))
                    || (words_of(first).is_some() && has_enough(first))
            }
            Ascending(field) | Descending(field) => is_sorted_on_purpose(field),
            Distinct(field) => {
                let is_sorted = [Ascending(field), Descending(field)]
                    .iter()
                    .any(|one| held.contains(one));
                is_name(field)
                    || (has_enough(field) && is_dense(field))
                    || (is_sorted && is_sorted_on_purpose(field))
            }
            Known(field) => words_of(field)
                .is_some_and(|one| lengths(field).sum::<usize>() >= 2 * one.seen.len()),
            SameLength(field) => words_of(field).is_some_and(|one| one.seen.len() >= ENOUGH_VALUES),
            Once(field, letter) => {
                !letter.is_alphanumeric() || words_of(field).is_some_and(|one| self.is_grid(one))
            }
            _ => true,
        }
    }

    fn is_grid(&self, words: &Words) -> bool {
        self.fields[words.length.field].has_role(Role::Count)
    }

    fn rows(&self) -> impl Iterator<Item = &Row> {
        fn of(parts: &[Part]) -> Vec<&Row> {
            let rows = parts.iter().flat_map(|part| match part {
                Part::Line(rows) => rows.iter().collect(),
                Part::Repeat { body, .. } => of(body),
            });
            rows.collect()
        }
        of(&self.parts).into_iter()
    }

    fn lists(&self) -> impl Iterator<Item = (FieldId, Count)> {
        self.rows().filter_map(|row| row.list)
    }
}

impl Constraint {
    /// Whether random inputs seldom keep to it, and programs may act differently if one does.
    fn is_worth_trying(self) -> bool {
        !matches!(
            self,
            RefersBack { .. } | SameLength(_) | Once(..) | Symmetric(_)
        )
    }
}

fn bounds_of(constraints: &[Constraint], wanted: FieldId) -> impl Iterator<Item = FieldId> {
    constraints.iter().filter_map(move |one| match *one {
        AtMost { field, bound, .. } if field == wanted => Some(bound),
        _ => None,
    })
}

impl Candidates<'_> {
    /// `bounds` are the whole numbers that have been stated before.
    fn add_parts(&mut self, parts: &[Part], mut bounds: Vec<FieldId>, is_repeated: bool) {
        for part in parts {
            match part {
                Part::Repeat { body, .. } => self.add_parts(body, bounds.clone(), true),
                // It is one of a run of lines, and no heading.
                Part::Line(rows) if rows.len() > 1 || (is_repeated && parts.len() == 1) => {
                    rows.iter()
                        .for_each(|row| self.add_row(row, &mut bounds.clone(), true));
                }
                Part::Line(rows) => self.add_row(&rows[0], &mut bounds, false),
            }
        }
    }

    fn add_row(&mut self, row: &Row, bounds: &mut Vec<FieldId>, is_in_run: bool) {
        let fields = &self.format.fields;
        for &field in &row.fields {
            self.add_field(field, bounds, is_in_run);
            // Among plain numbers, an earlier one bounds a later one only if it is a count.
            if fields[field].has_role(Role::Count)
                || (self.is_whole(field) && !is_in_run && self.format.parts.len() > 1)
            {
                bounds.push(field);
            }
        }
        if let Some((field, _)) = row.list {
            self.add_field(field, bounds, true);
            self.list.extend(is_in_run.then_some(Symmetric(field)));
        }
        for (first, second) in row.fields.iter().copied().tuple_windows() {
            if !fields[first].is_like(&fields[second])
                || fields[first].is_count()
                || fields[second].is_count()
            {
                continue;
            }
            self.list.push(Unequal(first, second));
            self.list.extend(
                fields[first]
                    .words()
                    .is_none()
                    .then_some(Ordered(first, second)),
            );
            if is_in_run && first == row.fields[0] {
                self.list.push(NoTwinEdges(first, second));
                let connected = |&bound| Connected {
                    ends: (first, second),
                    bound,
                };
                self.list.extend(
                    bounds
                        .iter()
                        .take(MAX_BOUNDS)
                        .filter(|_| row.tag.is_none())
                        .map(connected),
                );
            }
        }
    }

    fn is_whole(&self, field: FieldId) -> bool {
        self.format.fields[field]
            .numbers()
            .is_some_and(|numbers| numbers.decimals == 0)
    }

    fn add_field(&mut self, field: FieldId, bounds: &[FieldId], is_in_column: bool) {
        let own = &self.format.fields[field];
        if self.is_whole(field) {
            let near = bounds.iter().rev().take(MAX_BOUNDS);
            let candidates =
                iproduct!(near, 0..=1).map(|(&bound, gap)| AtMost { field, bound, gap });
            self.list.extend(candidates);
            let back = (0..=1)
                .filter(|_| is_in_column)
                .map(|gap| RefersBack { field, gap });
            self.list.extend(back);
        }
        if is_in_column && !own.is_count() {
            self.list
                .extend([Ascending(field), Descending(field), Distinct(field)]);
        }
        if let Field::Word(words) = own {
            self.add_words(field, words, is_in_column);
        }
    }

    fn add_words(&mut self, field: FieldId, words: &Words, is_in_column: bool) {
        let is_grid = self.format.is_grid(words);
        if is_grid && is_in_column {
            self.list.retain(|one| {
                ![Ascending(field), Descending(field), Distinct(field)].contains(one)
            });
            let walls = words.alphabet.iter().filter(|_| words.alphabet.len() <= 5);
            self.list.extend(walls.map(|&letter| Framed(field, letter)));
        } else if !is_grid {
            self.list.push(Known(field));
            self.list.extend(is_in_column.then_some(SameLength(field)));
            self.list
                .extend(self.words.iter().map(|&source| Among { field, source }));
            let has_kinds = !words
                .alphabet
                .iter()
                .map(|&letter| words::kind(letter))
                .all_equal();
            self.list.extend(has_kinds.then_some(Spelt(field)));
            self.words.push(field);
        }
        self.list.extend(
            words
                .alphabet
                .iter()
                .any(|&letter| words::closer_of(letter).is_some())
                .then_some(Balanced(field)),
        );
        let marks = words
            .alphabet
            .iter()
            .filter(|letter| is_grid || !letter.is_alphanumeric());
        self.list.extend(marks.map(|&letter| Once(field, letter)));
    }
}
