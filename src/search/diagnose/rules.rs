//! Puts each of a program's failures down to a cause, as far as the evidence goes.

use super::blame::{Blamed, blame};
use super::habits::{self, extra_text, has_same_numbers};
use super::parts::{Blame, Column, Parts, Reading, Symptom, Table};
use super::split::{Marked, Sides};
use super::{Attempt, Rule, RuleKind};
use crate::base::text::counted;
use crate::search::Behaviour;

/// Something that is wrong with a program.
#[derive(Debug)]
pub struct Cause {
    /// `None` for a habit that breaks no one rule.
    pub rule: Option<&'static Rule>,
    /// What goes wrong. It has nothing of any input in it.
    pub summary: &'static str,
    /// The evidence, as a sentence or two.
    pub fact: String,
    /// The places of the attempts that are put down to it.
    pub failures: Vec<usize>,
}

/// All that was found out about a program.
#[derive(Debug, Default)]
pub struct Attribution {
    /// No two have the same rule.
    pub causes: Vec<Cause>,
    /// The places of the attempts whose answer is right, and only printed wrongly.
    pub misprinted: Vec<usize>,
    /// It prints nothing, or a fixed answer.
    pub ignores_its_input: bool,
}

impl Attribution {
    /// Puts the attempts at `places`, whose words are right, down to the rule on `layout`.
    pub fn add_spacing(&mut self, layout: &'static Rule, places: Vec<usize>, attempts: usize) {
        self.misprinted.extend(&places);
        match self.causes.iter_mut().find(|one| one.rule == Some(layout)) {
            Some(known) => known.failures.extend(places),
            None => self.causes.push(Cause {
                rule: Some(layout),
                summary: BADLY_LAID_OUT,
                fact: format!(
                    "On {} of {}, only its spaces or blank lines are wrong.",
                    places.len(),
                    counted(attempts, "input")
                ),
                failures: places,
            }),
        }
    }
}

const BADLY_LAID_OUT: &str = "the output is not laid out as the statement shows";

/// What shows this many times less often than another fault may well be a side effect of it.
const SIDE_EFFECT_RATIO: usize = 3;

/// An input as one part, whose features are those of its own parts.
static CRASHES: Symptom = Symptom {
    summary: "the program crashes",
    verb: "crashes on",
    noun: "input",
    blame: Blame::Unknown,
    follows: &[],
};

/// Explains a program's failures by the `rules` of its puzzle, which may have none.
pub fn attribute(rules: &[&'static Rule], attempts: &[Attempt<'_>]) -> Attribution {
    if let Some(cause) = habits::ignores_its_input(attempts) {
        return Attribution {
            causes: vec![cause],
            misprinted: Vec::new(),
            ignores_its_input: true,
        };
    }
    let read = |attempt: &Attempt<'_>| match attempt.behaviour {
        Behaviour::Right => Some(Reading::default()),
        Behaviour::Printed(_) => Some(attempt.parts?.input.read(attempt.output?)),
        Behaviour::Crashed => None,
    };
    let mut search = Search {
        attempts,
        readings: attempts.iter().map(read).collect(),
        is_wrong_in_substance: vec![false; attempts.len()],
        causes: Vec::new(),
        presumed: Vec::new(),
    };
    match rules.iter().find(|rule| rule.kind == RuleKind::Layout) {
        Some(layout) => {
            search.explain_format(layout);
            search.explain_symptoms();
            search.explain_crashes();
        }
        None => {
            let wrong = habits::wrong_answers(attempts);
            search.causes.extend(habits::adds_text(attempts, &wrong));
        }
    }
    search.finish()
}

struct Search<'a> {
    attempts: &'a [Attempt<'a>],
    /// `None` where there is no output to learn from.
    readings: Vec<Option<Reading>>,
    /// Whether an attempt shows more than a fault of layout.
    is_wrong_in_substance: Vec<bool>,
    causes: Vec<Cause>,
    /// The rules that are named only because a symptom usually comes of them.
    presumed: Vec<&'static Rule>,
}

impl<'a> Search<'a> {
    /// Explains the outputs whose text is not the statement's, or differs in nothing else.
    fn explain_format(&mut self, layout: &'static Rule) {
        let wrong = habits::wrong_answers(self.attempts);
        let those = |test: fn(&Reading) -> bool| -> Vec<usize> {
            let fits = |&place: &usize| self.readings[place].as_ref().is_some_and(test);
            wrong.iter().copied().filter(fits).collect()
        };
        let foreign = those(|reading| reading.has_foreign_text);
        let outputs = self.readings.iter().flatten().count();
        // Debug text can look like a line of the answer, where that has much the same form.
        let has_extra = |&place: &usize| {
            let Attempt {
                expected, output, ..
            } = self.attempts[place];
            foreign.contains(&place)
                || output.is_some_and(|text| extra_text(expected, text).is_some())
        };
        let adds_text = habits::adds_text(self.attempts, &foreign).and_then(|_| {
            let places: Vec<_> = wrong.iter().copied().filter(has_extra).collect();
            habits::adds_text(self.attempts, &places)
        });
        let cause = adds_text.unwrap_or_else(|| {
            // Now and then, strange text comes of another fault, such as a read off the board.
            let failures = match foreign.len() * 2 >= outputs {
                true => those(|reading| reading.has_foreign_text || reading.is_faultless()),
                false => those(|reading| !reading.has_foreign_text && reading.is_faultless()),
            };
            Cause {
                rule: None,
                summary: BADLY_LAID_OUT,
                fact: format!(
                    "Its wording, spaces or blank lines differ on {} of {}.",
                    failures.len(),
                    counted(outputs, "input")
                ),
                failures,
            }
        });
        for &place in &cause.failures {
            let Attempt {
                expected, output, ..
            } = self.attempts[place];
            self.is_wrong_in_substance[place] = !output.is_some_and(|output| {
                extra_text(expected, output).is_some() || has_same_numbers(expected, output)
            });
            self.readings[place] = None;
        }
        if !cause.failures.is_empty() {
            self.causes.push(Cause {
                rule: Some(layout),
                ..cause
            });
        }
    }

    fn explain_symptoms(&mut self) {
        let with_parts = self.attempts.iter().filter_map(|attempt| attempt.parts);
        let symptoms = with_parts.map(|parts| parts.tables.len()).next();
        for at in 0..symptoms.unwrap_or(0) {
            let mut inputs = Vec::new();
            let mut failures = Vec::new();
            for (place, attempt) in self.attempts.iter().enumerate() {
                if let (Some(parts), Some(reading)) = (attempt.parts, &self.readings[place]) {
                    let table = &parts.tables[at];
                    let is_wrong = reading.marks(table);
                    if is_wrong.contains(&true) {
                        failures.push(place);
                    }
                    inputs.push(Marked { table, is_wrong });
                }
            }
            if !failures.is_empty() {
                self.explain(&inputs, failures);
            }
        }
    }

    fn explain(&mut self, inputs: &[Marked<'_>], failures: Vec<usize>) {
        let symptom = inputs[0].table.symptom;
        let known: Vec<_> = self.causes.iter().filter_map(|cause| cause.rule).collect();
        let blamed = match known.iter().find(|rule| symptom.follows.contains(rule)) {
            Some(&rule) => Some(Blamed { rule, split: None }),
            None => blame(symptom.blame, inputs, &known),
        };
        let is_of_layout = |blamed: &Blamed| blamed.rule.kind != RuleKind::Substance;
        for &place in &failures {
            self.is_wrong_in_substance[place] |= !blamed.as_ref().is_some_and(is_of_layout);
        }
        if let Some(Blamed { rule, split }) = blamed {
            if split.is_some() || matches!(symptom.blame, Blame::Always(_)) {
                self.presumed.retain(|&other| other != rule);
            } else if !known.contains(&rule) {
                self.presumed.push(rule);
            }
            let parts = match split {
                Some(split) => split.sides.in_words(symptom.noun, &split.phrase()),
                None => Sides::by(inputs, |_, _| true).in_words(symptom.noun, ""),
            };
            self.add(rule, symptom, &parts, failures);
        }
    }

    fn explain_crashes(&mut self) {
        let is_crash = |&place: &usize| self.attempts[place].behaviour == Behaviour::Crashed;
        let crashes: Vec<_> = (0..self.attempts.len()).filter(is_crash).collect();
        if crashes.is_empty() {
            return;
        }
        let known = self.attempts.iter();
        let known: Vec<_> = known
            .filter_map(|attempt| Some((attempt.parts?, attempt.behaviour)))
            .collect();
        let tables: Vec<_> = known.iter().map(|(parts, _)| as_one_part(parts)).collect();
        let mut inputs = Vec::new();
        for (table, (_, behaviour)) in tables.iter().zip(&known) {
            let is_wrong = vec![*behaviour == Behaviour::Crashed];
            inputs.push(Marked { table, is_wrong });
        }
        if let Some(Blamed {
            rule,
            split: Some(split),
        }) = blame(CRASHES.blame, &inputs, &[])
        {
            let phrase = match noun_of_column(known[0].0, split.column) {
                "input" => split.phrase(),
                noun => format!("with a {noun} {}", split.phrase()),
            };
            let parts = split.sides.in_words(CRASHES.noun, &phrase);
            self.add(rule, &CRASHES, &parts, crashes);
        }
    }

    /// A rule that is already named keeps its evidence, and gains the failures.
    fn add(&mut self, rule: &'static Rule, symptom: &Symptom, parts: &str, failures: Vec<usize>) {
        match self.causes.iter_mut().find(|one| one.rule == Some(rule)) {
            Some(known) => {
                known.failures.extend(failures);
                known.failures.sort_unstable();
                known.failures.dedup();
            }
            None => self.causes.push(Cause {
                rule: Some(rule),
                summary: symptom.summary,
                fact: format!("It {} {parts}.", symptom.verb),
                failures,
            }),
        }
    }

    fn finish(mut self) -> Attribution {
        let counts = self.causes.iter().map(|cause| cause.failures.len());
        let most = counts.max().unwrap_or(0);
        self.causes.retain(|cause| {
            let is_presumed = cause.rule.is_some_and(|rule| self.presumed.contains(&rule));
            !is_presumed || cause.failures.len() * SIDE_EFFECT_RATIO > most
        });
        let explained = self.causes.iter().flat_map(|cause| &cause.failures);
        let misprinted: Vec<_> = explained
            .copied()
            .filter(|&place| self.attempts[place].behaviour != Behaviour::Crashed)
            .filter(|&place| !self.is_wrong_in_substance[place])
            .collect();
        self.causes
            .sort_by_key(|cause| std::cmp::Reverse(cause.failures.len()));
        if misprinted.is_empty() {
            let habit = habits::is_wrong_everywhere(self.attempts);
            self.causes.splice(..0, habit);
        }
        Attribution {
            causes: self.causes,
            misprinted,
            ignores_its_input: false,
        }
    }
}

/// An input's table for [`CRASHES`]. It has each feature as far as any of its parts does.
fn as_one_part(parts: &Parts) -> Table {
    let highest = |column: &Column| Column {
        feature: column.feature,
        values: vec![column.values.iter().copied().max().unwrap_or(0)],
    };
    let columns = parts.tables.iter().flat_map(|table| &table.columns);
    Table {
        symptom: &CRASHES,
        parts: 1,
        columns: columns.map(highest).collect(),
    }
}

/// What the parts are called whose feature is at `column` in a table of [`as_one_part`].
fn noun_of_column(parts: &Parts, column: usize) -> &'static str {
    let tables = parts.tables.iter();
    let mut nouns = tables.flat_map(|table| table.columns.iter().map(|_| table.symptom.noun));
    nouns.nth(column).unwrap_or(CRASHES.noun)
}
