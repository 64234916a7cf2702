//! How a puzzle describes an input and an output, for the search for a broken rule.

use super::catalogue::Rule;

/// One way in which an output gets a part of its input wrong.
#[derive(Debug)]
pub struct Symptom {
    /// What goes wrong: "words that score are left out".
    pub summary: &'static str,
    /// What the program does to a part: "leaves out".
    pub verb: &'static str,
    /// What one part is called: "scoring word".
    pub noun: &'static str,
    pub blame: Blame,
    /// The rules whose breach can have this symptom as a side effect.
    pub follows: &'static [&'static Rule],
}

/// Which rule a symptom is put down to.
#[derive(Clone, Copy, Debug)]
pub enum Blame {
    /// The symptom itself shows that this rule is broken.
    Always(&'static Rule),
    /// This rule, unless nearly every part with a feature of another rule goes wrong.
    Usually(&'static Rule),
    /// The rule of a feature that the wrong parts share, or this rule if they share none.
    Otherwise(&'static Rule),
    /// No rule, unless nearly every part with one of its features goes wrong.
    Unknown,
}

/// Something that a part has, or has a number of.
pub struct Feature {
    /// The rule that a program breaks if it gets just the parts with this feature wrong.
    pub rule: &'static Rule,
    /// What one part is called.
    pub noun: &'static str,
    /// It follows the noun. That of a number has `{}` where the least number goes.
    pub phrase: &'static str,
    /// One for each part. That of a yes or a no is 1 or 0.
    pub values: Vec<u32>,
}

/// The parts of one input that could show a symptom, and their features.
///
/// A symptom's table has the same features for every input, so each part must give the same ones,
/// in one order.
pub struct Table {
    pub symptom: &'static Symptom,
    pub(super) parts: usize,
    pub(super) features: Vec<Feature>,
}

/// Takes the features of one part.
pub struct Row<'a> {
    table: &'a mut Table,
    /// How many it has given so far.
    given: usize,
}

/// Takes those of them that point to one rule.
pub struct About<'r, 'a> {
    row: &'r mut Row<'a>,
    rule: &'static Rule,
}

impl Table {
    /// The table of `parts`, of which there is at least one.
    pub fn new<Part>(
        symptom: &'static Symptom,
        parts: &[Part],
        describe: impl Fn(&Part, &mut Row<'_>),
    ) -> Self {
        let mut table = Self {
            symptom,
            parts: parts.len(),
            features: Vec::new(),
        };
        for part in parts {
            let table = &mut table;
            describe(part, &mut Row { table, given: 0 });
        }
        table
    }

    /// The same features for no part at all.
    pub fn emptied(mut self) -> Self {
        self.parts = 0;
        self.features.iter_mut().for_each(|one| one.values.clear());
        self
    }
}

impl<'a> Row<'a> {
    /// A program breaks `rule` if it gets just the parts with one of the next features wrong.
    pub fn about(&mut self, rule: &'static Rule) -> About<'_, 'a> {
        About { row: self, rule }
    }
}

impl About<'_, '_> {
    /// A feature that the part has or lacks.
    pub fn flag(self, phrase: &'static str, has: bool) -> Self {
        self.count(phrase, has.into())
    }

    /// A number, from some height of which programs may go wrong. That goes in the phrase's `{}`.
    pub fn count(self, phrase: &'static str, number: usize) -> Self {
        let Row { table, given } = self.row;
        let value = u32::try_from(number).unwrap_or(u32::MAX);
        match table.features.get_mut(*given) {
            Some(feature) => feature.values.push(value),
            None => table.features.push(Feature {
                rule: self.rule,
                noun: table.symptom.noun,
                phrase,
                values: vec![value],
            }),
        }
        *given += 1;
        self
    }
}

/// A wrong output in the puzzle's terms.
#[derive(Default)]
pub struct Reading {
    /// Each symptom, with the place in its table of a part that shows it.
    faults: Vec<(&'static Symptom, usize)>,
    /// Some of the text is not in the statement's format.
    pub has_foreign_text: bool,
}

impl Reading {
    /// Notes that the part at `place` in the table of `symptom` shows it.
    pub fn add(&mut self, symptom: &'static Symptom, place: usize) {
        self.faults.push((symptom, place));
    }

    /// Whether no part shows any symptom.
    pub fn is_faultless(&self) -> bool {
        self.faults.is_empty()
    }

    /// For each part of `table`, whether it shows the table's symptom.
    pub(super) fn marks(&self, table: &Table) -> Vec<bool> {
        let mut marks = vec![false; table.parts];
        for &(symptom, place) in &self.faults {
            if std::ptr::eq(symptom, table.symptom) {
                marks[place] = true;
            }
        }
        marks
    }
}

/// What a puzzle can say of one solved input.
pub trait Examine: Send + Sync {
    /// A table for each of the puzzle's symptoms. A symptom comes after those that it may follow.
    fn tables(&self) -> Vec<Table>;

    /// What is wrong with an output.
    fn read(&self, output: &str) -> Reading;

    /// The rules that a program must keep to get this input right.
    fn depends_on(&self) -> Vec<&'static Rule>;
}

/// An input that has been cut into its parts.
pub struct Parts {
    pub input: Box<dyn Examine>,
    pub(super) tables: Vec<Table>,
}

impl Parts {
    /// Works the tables out once, for any number of programs.
    pub fn new(input: Box<dyn Examine>) -> Self {
        Self {
            tables: input.tables(),
            input,
        }
    }
}
