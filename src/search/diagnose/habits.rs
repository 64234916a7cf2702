//! What can be said of a program's outputs without knowing the puzzle.

use super::Attempt;
use super::rules::Cause;
use crate::base::text::{clip, counted};
use crate::search::Behaviour;

/// With fewer inputs than this, what a program does on all of them is no habit.
const MIN_INPUTS: usize = 3;
const MAX_QUOTED_CHARS: usize = 40;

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
    let failures = wrong_answers(attempts);
    let first = outputs.first()?;
    if failures.len() < MIN_INPUTS || outputs.iter().any(|output| output != first) {
        return None;
    }
    let inputs = counted(outputs.len(), "input");
    let (summary, fact) = match first.is_empty() {
        true => (
            "nothing is printed",
            format!("It prints nothing on all {inputs}. The answer goes to stdout."),
        ),
        false => (
            "the answer does not depend on the input",
            format!("It prints the same on all {inputs}. The input comes on stdin."),
        ),
    };
    Some(Cause {
        rule: None,
        summary,
        fact,
        failures,
    })
}

/// That nearly all the outputs at `places` are the right answer with more text.
pub fn adds_text(attempts: &[Attempt<'_>], places: &[usize]) -> Option<Cause> {
    let extra = |&place: &usize| extra_text(attempts[place].expected, attempts[place].output?);
    let extras: Vec<_> = places.iter().filter_map(extra).collect();
    let is_habit = extras.len() >= MIN_INPUTS && extras.len() * 10 >= places.len() * 7;
    let example = extras.first().filter(|_| is_habit)?;
    Some(Cause {
        rule: None,
        summary: "more than the answer is printed",
        fact: format!(
            "On {} of {} it prints the right answer and other text, such as `{}`. \
             Debug text and prompts go to stderr.",
            extras.len(),
            counted(attempts.len(), "input"),
            clip(example, MAX_QUOTED_CHARS)
        ),
        failures: places.to_vec(),
    })
}

/// That no output is right.
pub fn is_wrong_everywhere(attempts: &[Attempt<'_>]) -> Option<Cause> {
    let failures = wrong_answers(attempts);
    let is_right = |attempt: &Attempt<'_>| attempt.behaviour == Behaviour::Right;
    (failures.len() >= MIN_INPUTS && !attempts.iter().any(is_right)).then(|| Cause {
        rule: None,
        summary: "the output is wrong everywhere",
        fact: format!(
            "It fails on all {}. Start with the smallest, and with how the input is read.",
            counted(attempts.len(), "input")
        ),
        failures,
    })
}

/// The places of the attempts that ended well, with a wrong output.
pub fn wrong_answers(attempts: &[Attempt<'_>]) -> Vec<usize> {
    let is_wrong = |&place: &usize| matches!(attempts[place].behaviour, Behaviour::Printed(_));
    (0..attempts.len()).filter(is_wrong).collect()
}

/// The first text that `output` has besides the expected lines, if it has all of those in order.
///
/// A prompt has no line end, so it stands before an expected line.
pub fn extra_text<'a>(expected: &str, output: &'a str) -> Option<&'a str> {
    let is_filled = |line: &&str| !line.trim().is_empty();
    let mut wanted = expected.lines().filter(is_filled).peekable();
    wanted.peek()?;
    let mut extra = None;
    for line in output.lines().filter(is_filled) {
        let before = wanted
            .peek()
            .and_then(|wanted| line.trim_end().strip_suffix(wanted.trim_end()))
            .map(str::trim)
            .filter(|before| before.is_empty() || before.ends_with([':', '?', '>']));
        if before.is_some() {
            wanted.next();
        }
        extra = extra.or(Some(before.unwrap_or(line)).filter(is_filled));
    }
    extra.filter(|_| wanted.next().is_none())
}

/// Whether both texts hold the same numbers, in any order.
pub fn has_same_numbers(expected: &str, output: &str) -> bool {
    fn numbers(text: &str) -> Vec<&str> {
        let runs = text.split(|c: char| !c.is_ascii_digit());
        let mut numbers: Vec<_> = runs.filter(|run| !run.is_empty()).collect();
        numbers.sort_unstable();
        numbers
    }
    numbers(expected) == numbers(output)
}
