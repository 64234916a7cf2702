//! Makes a format of each outline, and ranks them.

use super::field::{Field, Role, Value};
use super::outline::{self, Section, Times, Walk};
use super::rows::{Cost, Sample, UNSTATED};
use super::{Cell, Format, Part};
use crate::search::shape::Layout;
use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;

const LINE: Cost = 6;
const REPEAT: Cost = 4;
/// For a count that is never over 1, and so may count anything.
const IDLE_COUNT: Cost = 12;
/// The outlines are sought in the smallest cases, up to so many and so large.
const FEW_CASES: (usize, usize) = (8, 4 << 10);
/// The best of them are then held against these.
const ALL_CASES: (usize, usize) = (200, 4 << 20);
/// How many tokens are looked at for all outlines together.
const EFFORT: usize = 200_000;
const MAX_READINGS: usize = 4;

/// A format, while it is being worked out.
#[derive(Default)]
pub struct Inference {
    pub format: Format,
    pub cost: Cost,
    /// The field at each line of the outline and place on it.
    pub tokens: FxHashMap<(usize, usize), usize>,
    /// A count of the outline has turned out to be no field.
    pub is_impossible: bool,
}

impl Format {
    /// The likeliest formats of these inputs, the best first. Each keeps to what they show.
    ///
    /// `landmarks` are numbers that are worth trying wherever they fit.
    pub fn readings(inputs: &[&str], landmarks: &[i64]) -> Vec<Self> {
        let separator = separator_of(inputs);
        let spaced = inputs
            .iter()
            .map(|input| input.replace(separator, " "))
            .collect_vec();
        let spaced = spaced.iter().map(String::as_str).collect_vec();
        let (few, all) = (smallest(&spaced, FEW_CASES), smallest(&spaced, ALL_CASES));
        let tokens: usize = few.iter().map(|case| case.tokens.len()).sum();
        let outlines = outline::all(&few, (EFFORT / tokens.max(1)).max(MAX_READINGS));
        let costs = outlines
            .iter()
            .filter_map(|one| Some((Inference::of(one, &few)?.cost, one)));
        let readings = costs
            .sorted_by_key(|(cost, _)| *cost)
            .filter_map(|(_, outline)| {
                let mut format = Inference::of(outline, &all)?.format;
                let cases: Vec<_> = all
                    .iter()
                    .map(|one| format.read_spaced(one.text))
                    .collect::<Option<_>>()?;
                format.observe(&cases)?;
                format.landmarks = landmarks.to_vec();
                format.separator = separator;
                format.cases = smallest(inputs, FEW_CASES)
                    .iter()
                    .map(|one| one.text.to_owned())
                    .collect();
                Some(format)
            });
        readings.take(MAX_READINGS).collect()
    }

    /// Takes its ranges and constraints from the cases. It fails if some field is in none of them.
    fn observe(&mut self, cases: &[Vec<Cell>]) -> Option<()> {
        for cell in cases.iter().flatten() {
            self.fields[cell.field].observe(&cell.value);
        }
        self.share_names(cases);
        for numbers in self.fields.iter_mut().filter_map(Field::numbers_mut) {
            numbers.range().next()?;
            // A length that is the same in all the cases, and that none of them states, is fixed.
            let varies = numbers.role == Role::UnstatedCount && numbers.low < numbers.high;
            if numbers.role == Role::Count || varies {
                numbers.include(1..=2);
            }
        }
        self.find_constraints(cases);
        Some(())
    }

    /// Gives each field of words all the words of its kin.
    fn share_names(&mut self, cases: &[Vec<Cell>]) {
        let all = self
            .fields
            .iter()
            .enumerate()
            .filter_map(|(at, field)| Some((at, field.words()?.clone())));
        let free = all
            .filter(|(_, words)| self.fields[words.length.field].has_role(Role::UnstatedCount))
            .collect_vec();
        for ((at, own), (other, kin)) in iproduct!(&free, &free) {
            let recurs = |cells: &Vec<Cell>| {
                !cells
                    .iter()
                    .filter(|cell| cell.field == *at)
                    .map(|cell| &cell.value)
                    .all_unique()
            };
            if !own.seen.is_disjoint(&kin.seen) && (at != other || cases.iter().any(recurs)) {
                for word in &kin.seen {
                    self.fields[*at].observe(&Value::Text(word.clone()));
                    self.fields[own.length.field]
                        .observe(&Value::Number(word.chars().count() as i64));
                }
                if let Field::Word(words) = &mut self.fields[*at] {
                    words.has_kin = true;
                }
            }
        }
    }
}

/// A comma or the like, if the cases have that in place of every space.
fn separator_of(inputs: &[&str]) -> &'static str {
    let is_it = |separator: &&str| {
        let mut values = inputs
            .iter()
            .flat_map(|input| input.lines())
            .flat_map(|line| line.split(separator));
        inputs.iter().any(|input| input.contains(separator))
            && values.all(|value| !value.contains([' ', '(', '[']))
    };
    [", ", ",", ";"].into_iter().find(is_it).unwrap_or(" ")
}

fn smallest<'a>(inputs: &[&'a str], (most, most_bytes): (usize, usize)) -> Vec<Layout<'a>> {
    let mut bytes = 0;
    let by_size = inputs
        .iter()
        .copied()
        .unique()
        .sorted_by_key(|input| input.len());
    let kept = by_size.enumerate().take(most).take_while(|(at, input)| {
        bytes += input.len();
        *at == 0 || bytes <= most_bytes
    });
    kept.map(|(_, input)| Layout::new(input)).collect()
}

impl Inference {
    fn of(outline: &[Section], cases: &[Layout<'_>]) -> Option<Self> {
        let mut samples = Vec::new();
        samples.resize_with(outline::lines_in(outline), Vec::new);
        for case in cases {
            Walk::new(case).follow(outline, &mut |walk, number| {
                let tokens = case.tokens_of(walk.latest[number]);
                samples[number].push(Sample {
                    case,
                    latest: walk.latest.clone(),
                    words: tokens.map(|token| case.word(token)).collect(),
                });
            })?;
        }
        let mut inference = Self::default();
        inference.format.parts = inference.parts(outline, &samples, &[], cases.len());
        let is_possible = !inference.is_impossible && samples.iter().all(|all| !all.is_empty());
        is_possible.then_some(inference)
    }

    /// `earlier` are the lines that `sections` can refer to, and `times` how often those occur.
    fn parts(
        &mut self,
        sections: &[Section],
        samples: &[Vec<Sample<'_>>],
        earlier: &[usize],
        times: usize,
    ) -> Vec<Part> {
        let (mut parts, mut earlier) = (Vec::new(), earlier.to_vec());
        for section in sections {
            parts.push(match section {
                &Section::Line(number) => {
                    self.cost += LINE;
                    let rows = self.rows(&samples[number], number, &earlier);
                    // What is on a line of several forms counts nothing beyond it.
                    match rows.len() {
                        1 => earlier.push(number),
                        _ => self.tokens.retain(|&(line, _), _| line != number),
                    }
                    Part::Line(rows)
                }
                Section::Repeat(how_often, body) => {
                    let first = outline::single_lines(body).next().unwrap_or_default();
                    let repeats = samples[first].len();
                    self.cost += REPEAT + IDLE_COUNT * usize::from(repeats <= times);
                    let (count, sentinel) = match how_often {
                        &Times::Stated { by, is_short } => (self.count(Some((by, is_short))), None),
                        Times::Until(sentinel) => {
                            self.cost += UNSTATED * times + usize::from(sentinel.is_none());
                            (self.count(None), sentinel.clone())
                        }
                    };
                    let body = self.parts(body, samples, &earlier, repeats);
                    Part::Repeat {
                        count,
                        body,
                        sentinel,
                    }
                }
            });
        }
        parts
    }
}
