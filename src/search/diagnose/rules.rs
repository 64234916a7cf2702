//! Puts each of a program's failures down to a rule or a habit, as far as the evidence goes.

use super::blame::blame;
use super::catalogue::{Rule, RuleKind};
use super::habits::{self, Cause, Places};
use super::outputs::{Attempt, Behaviour};
use super::parts::{Blame, Feature, Parts, Reading, Symptom, Table};
use super::split::{Marked, Sides};
use crate::base::text::counted;
use itertools::Itertools;
use std::cmp::Reverse;

const BADLY_LAID_OUT: &str = "the output is not laid out as the statement shows";

/// What shows this many times less often than another fault may well be a side effect of it.
const SIDE_EFFECT_RATIO: usize = 3;

/// Its one part is the input as a whole.
static CRASHES: Symptom = Symptom {
    summary: "the program crashes",
    verb: "crashes on",
    noun: "input",
    blame: Blame::Unknown,
    follows: &[],
};

/// All that was found out about a program.
#[derive(Default)]
pub struct Attribution {
    /// No two have the same rule.
    pub causes: Vec<Cause>,
    /// The attempts whose answer is right, and only printed wrongly.
    pub misprinted: Places,
    /// It prints nothing, or a fixed answer.
    pub ignores_its_input: bool,
}

impl Attribution {
    /// Puts the attempts at `places`, whose words are right, down to the rule on `layout`.
    pub fn add_spacing(&mut self, layout: &'static Rule, places: Places, attempts: usize) {
        let (wrong, all) = (places.len(), counted(attempts, "input"));
        let fact = format!("On {wrong} of {all}, only its spaces or blank lines are wrong.");
        self.misprinted.extend(&places);
        self.add(layout, Cause::new(BADLY_LAID_OUT, fact, places));
    }

    /// A rule that is already named keeps its evidence, and gains the failures.
    fn add(&mut self, rule: &'static Rule, cause: Cause) {
        let rule = Some(rule);
        match self.causes.iter_mut().find(|known| known.rule == rule) {
            Some(known) => known.failures.extend(cause.failures),
            None => self.causes.push(Cause { rule, ..cause }),
        }
    }
}

/// Explains a program's failures by the `rules` of its puzzle, which may have none.
pub fn attribute(rules: &[&'static Rule], attempts: &[Attempt<'_>]) -> Attribution {
    let mut found = Attribution::default();
    if let Some(cause) = habits::ignores_its_input(attempts) {
        (found.causes, found.ignores_its_input) = (vec![cause], true);
        return found;
    }
    // Each wrong output counts as misprinted until it shows more than a fault of layout.
    let wrong = habits::wrong_answers(attempts);
    found.misprinted.clone_from(&wrong);
    match rules.iter().find(|rule| rule.kind == RuleKind::Layout) {
        Some(layout) => add_rules(&mut found, layout, attempts),
        None => {
            let unsaid = wrong.into_iter().filter(|&at| !attempts[at].is_misprinted);
            found
                .causes
                .extend(habits::adds_text(attempts, unsaid.collect()));
        }
    }
    let causes = &mut found.causes;
    found
        .misprinted
        .retain(|place| causes.iter().any(|cause| cause.failures.contains(place)));
    causes.sort_by_key(|cause| Reverse(cause.failures.len()));
    if found.misprinted.is_empty() {
        causes.splice(..0, habits::is_wrong_everywhere(attempts));
    }
    found
}

/// Looks at the format first, then at each symptom, and then at the crashes.
fn add_rules(found: &mut Attribution, layout: &'static Rule, attempts: &[Attempt<'_>]) {
    let read = |attempt: &Attempt<'_>| match attempt.behaviour {
        Behaviour::Right => Some(Reading::default()),
        Behaviour::Printed(_) => Some(attempt.parts?.input.read(attempt.output?)),
        Behaviour::Crashed => None,
    };
    let mut readings = attempts.iter().map(read).collect_vec();

    let format = wrong_format(attempts, &readings);
    for &place in &format.failures {
        readings[place] = None;
        if attempts[place].extra_text().is_none() && !attempts[place].has_right_numbers() {
            found.misprinted.remove(&place);
        }
    }
    if !format.failures.is_empty() {
        found.add(layout, format);
    }

    // The rules that are named only because a symptom usually comes of them.
    let mut presumed = Vec::new();
    let any_parts = attempts.iter().find_map(|attempt| attempt.parts);
    let tables = any_parts.map_or(&[][..], |parts| &parts.tables);
    for (at, Table { symptom, .. }) in tables.iter().enumerate() {
        let (inputs, failures) = marked(attempts, &readings, at);
        if failures.is_empty() {
            continue;
        }
        let known = Vec::from_iter(found.causes.iter().filter_map(|cause| cause.rule));
        let blamed = match known.iter().find(|rule| symptom.follows.contains(rule)) {
            Some(&rule) => Some((rule, None)),
            None => blame(symptom.blame, &inputs, &known),
        };
        if blamed.is_none_or(|(rule, _)| rule.kind == RuleKind::Substance) {
            found.misprinted.retain(|place| !failures.contains(place));
        }
        let Some((rule, split)) = blamed else {
            continue;
        };
        if split.is_some() || matches!(symptom.blame, Blame::Always(_)) {
            presumed.retain(|&other| other != Some(rule));
        } else if !known.contains(&rule) {
            presumed.push(Some(rule));
        }
        let (sides, phrase) = match split {
            Some(split) => (split.sides, split.phrase()),
            None => (Sides::by(&inputs, |_, _| true), String::new()),
        };
        found.add(rule, cause(symptom, sides, &phrase, failures));
    }

    if let Some((rule, cause)) = crashes(attempts) {
        found.add(rule, cause);
    }
    let counts = found.causes.iter().map(|cause| cause.failures.len());
    let most = counts.max().unwrap_or(0);
    found.causes.retain(|cause| {
        !presumed.contains(&cause.rule) || cause.failures.len() * SIDE_EFFECT_RATIO > most
    });
}

/// The outputs whose text is not the statement's, or that differ in nothing else. There may be none.
fn wrong_format(attempts: &[Attempt<'_>], readings: &[Option<Reading>]) -> Cause {
    let wrong = habits::wrong_answers(attempts);
    let those =
        |test: &dyn Fn(usize) -> bool| wrong.iter().copied().filter(|&at| test(at)).collect();
    let is_foreign = |at: usize| readings[at].as_ref().is_some_and(|it| it.has_foreign_text);
    let is_faultless = |at: usize| readings[at].as_ref().is_some_and(Reading::is_faultless);
    let foreign: Places = those(&is_foreign);
    let outputs = readings.iter().flatten().count();
    // Now and then, strange text comes of another fault, such as a read off the board.
    let failures: Places = match foreign.len() * 2 >= outputs {
        true => those(&|at| is_foreign(at) || is_faultless(at)),
        false => those(&|at| !is_foreign(at) && is_faultless(at)),
    };
    let (count, all) = (failures.len(), counted(outputs, "input"));
    let fact = format!("Its wording, spaces or blank lines differ on {count} of {all}.");
    // Debug text can look like a line of the answer, where that has much the same form.
    let has_extra = |at: usize| is_foreign(at) || attempts[at].extra_text().is_some();
    habits::adds_text(attempts, foreign)
        .and_then(|_| habits::adds_text(attempts, those(&has_extra)))
        .unwrap_or(Cause::new(BADLY_LAID_OUT, fact, failures))
}

/// Each input's table for the symptom `at`, and the attempts that show it.
fn marked<'a>(
    attempts: &[Attempt<'a>],
    readings: &[Option<Reading>],
    at: usize,
) -> (Vec<Marked<'a>>, Places) {
    let (mut inputs, mut failures) = (Vec::new(), Places::new());
    for (place, attempt) in attempts.iter().enumerate() {
        if let (Some(parts), Some(reading)) = (attempt.parts, &readings[place]) {
            let is_wrong = reading.marks(&parts.tables[at]);
            failures.extend(is_wrong.contains(&true).then_some(place));
            inputs.push((&parts.tables[at], is_wrong));
        }
    }
    (inputs, failures)
}

/// The rule of a feature that sets apart the inputs on which the program crashes.
fn crashes(attempts: &[Attempt<'_>]) -> Option<(&'static Rule, Cause)> {
    let is_crash = |attempt: &Attempt<'_>| attempt.behaviour == Behaviour::Crashed;
    let failures = Places::from_iter(attempts.iter().positions(is_crash));
    if failures.is_empty() {
        return None;
    }
    let table = |one: &Attempt<'_>| Some((as_one_part(one.parts?), vec![is_crash(one)]));
    let (tables, marks): (Vec<_>, Vec<_>) = attempts.iter().filter_map(table).unzip();
    let inputs = tables.iter().zip(marks).collect_vec();
    let split = blame(CRASHES.blame, &inputs, &[])?.1?;
    let phrase = match split.feature.noun {
        "input" => split.phrase(),
        noun => format!("with a {noun} {}", split.phrase()),
    };
    let cause = cause(&CRASHES, split.sides, &phrase, failures);
    Some((split.feature.rule, cause))
}

/// An input has each feature as far as any of its parts does.
fn as_one_part(parts: &Parts) -> Table {
    let highest = |feature: &Feature| Feature {
        values: vec![feature.values.iter().copied().max().unwrap_or(0)],
        ..*feature
    };
    let features = parts.tables.iter().flat_map(|table| &table.features);
    Table {
        symptom: &CRASHES,
        parts: 1,
        features: features.map(highest).collect(),
    }
}

fn cause(symptom: &Symptom, sides: Sides, phrase: &str, failures: Places) -> Cause {
    let parts = sides.in_words(symptom.noun, phrase);
    let fact = format!("It {} {parts}.", symptom.verb);
    Cause::new(symptom.summary, fact, failures)
}
