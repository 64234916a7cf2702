//! What can be said of a program's outputs without knowing the puzzle.

use super::catalogue::Rule;
use super::outputs::{Attempt, Behaviour};
use crate::base::text::{clip, counted};
use itertools::Itertools;
use std::collections::BTreeSet;

/// With fewer inputs than this, what a program does on all of them is no habit.
const MIN_INPUTS: usize = 3;
const MAX_QUOTED_CHARS: usize = 40;

/// The places of some of a program's attempts.
pub type Places = BTreeSet<usize>;

/// Something that is wrong with a program.
pub struct Cause {
    /// `None` for a habit that breaks no one rule.
    pub rule: Option<&'static Rule>,
    /// What goes wrong. It has nothing of any input in it.
    pub summary: &'static str,
    /// The evidence, as a sentence or two.
    pub fact: String,
    /// The attempts that are put down to it.
    pub failures: Places,
}

impl Cause {
    pub fn new(summary: &'static str, fact: String, failures: Places) -> Self {
        Self {
            rule: None,
            summary,
            fact,
            failures,
        }
    }
}

/// That the program prints nothing, or one answer for inputs that have different ones.
pub fn ignores_its_input(attempts: &[Attempt<'_>]) -> Option<Cause> {
    let mut outputs = Vec::new();
    for attempt in attempts {
        outputs.push(match attempt.behaviour {
            Behaviour::Right => attempt.expected.trim_end(),
            Behaviour::Printed(_) => attempt.output?.trim_end(),
            Behaviour::Crashed => continue,
        });
    }
    let inputs = counted(outputs.len(), "input");
    let (summary, fact) = match outputs.into_iter().all_equal_value().ok()? {
        "" => (
            "nothing is printed",
            format!("It prints nothing on all {inputs}. The answer goes to stdout."),
        ),
        _ => (
            "the answer does not depend on the input",
            format!("It prints the same on all {inputs}. The input comes on stdin."),
        ),
    };
    let failures = wrong_answers(attempts);
    (failures.len() >= MIN_INPUTS).then(|| Cause::new(summary, fact, failures))
}

/// That nearly all the outputs at `places` are the right answer with more text.
pub fn adds_text(attempts: &[Attempt<'_>], places: Places) -> Option<Cause> {
    let extras = Vec::from_iter(places.iter().filter_map(|&at| attempts[at].extra_text()));
    if extras.len() < MIN_INPUTS || extras.len() * 10 < places.len() * 7 {
        return None;
    }
    let fact = format!(
        "On {} of {} it prints the right answer and other text, such as `{}`. \
         Debug text and prompts go to stderr.",
        extras.len(),
        counted(attempts.len(), "input"),
        clip(extras[0], MAX_QUOTED_CHARS)
    );
    Some(Cause::new("more than the answer is printed", fact, places))
}

/// That no output is right.
pub fn is_wrong_everywhere(attempts: &[Attempt<'_>]) -> Option<Cause> {
    let (failures, all) = (wrong_answers(attempts), counted(attempts.len(), "input"));
    let is_ever_right = attempts
        .iter()
        .any(|one| one.behaviour == Behaviour::Right || one.is_misprinted);
    let fact = format!("It fails on all {all}. Start with the smallest.");
    (failures.len() >= MIN_INPUTS && !is_ever_right)
        .then(|| Cause::new("the output is wrong everywhere", fact, failures))
}

/// The attempts that ended well, with a wrong output.
pub fn wrong_answers(attempts: &[Attempt<'_>]) -> Places {
    let is_wrong = |attempt: &Attempt<'_>| matches!(attempt.behaviour, Behaviour::Printed(_));
    attempts.iter().positions(is_wrong).collect()
}
