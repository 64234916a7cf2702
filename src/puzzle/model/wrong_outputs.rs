//! Tries a checker on outputs that cannot be right.

use super::{Input, Judgement, Puzzle};
use crate::base::compare::{Answer, number};
use crate::record::Credit;

const NONSENSE: &[u8] = b"this~is~nonsense\n";
const HOW_TO_REJECT: &str = "It must reject by its exit code: 1, or 43 by Kattis's convention";
/// No answer is near both.
const FAR_NUMBERS: [&str; 2] = ["987654321", "0"];

impl Puzzle {
    /// How many inputs are enough for that.
    pub const INPUTS_TO_TRY: usize = 4;

    /// Fails unless the checker rejects nonsense on each of `cases`, and on at least one of them an
    /// empty output, and a well-formed one that differs from the answer.
    pub fn try_wrong_outputs(&self, cases: &[(&Input, &Answer)]) -> Result<(), String> {
        let judge = |(input, answer): &(&Input, &Answer), output: &[u8]| {
            self.checker.check(input, answer, output)
        };
        // Where nothing is to be printed, a checker need not read the output.
        let has_answer = |(_, answer): &&(&Input, &Answer)| !answer.text.trim().is_empty();
        let cases: Vec<_> = cases.iter().filter(has_answer).collect();
        if !self.checker.is_program() || cases.is_empty() {
            return Ok(());
        }
        for case in &cases {
            let judgement = judge(case, NONSENSE).map_err(|error| {
                format!(
                    "the checker must reject an output that it cannot parse, but on one {error}"
                )
            })?;
            if passes(&judgement) || earns_points(&judgement) {
                return Err(format!(
                    "the checker accepts nonsense as an output, so a wrong program would pass. \
                     {HOW_TO_REJECT}"
                ));
            }
        }
        if (cases.iter()).all(|case| judge(case, b"").is_ok_and(|judgement| passes(&judgement))) {
            return Err(
                "the checker accepts an empty output, so a program that prints nothing would \
                 pass. It must reject an output that is too short"
                    .to_owned(),
            );
        }
        // Any one of these may be another right answer, so one rejection is enough.
        let answers: Vec<_> = cases.iter().map(|(_, answer)| &*answer.text).collect();
        let mut verdicts = (cases.iter())
            .flat_map(|case| {
                let outputs = other_answers(&case.1.text, &answers);
                outputs.into_iter().map(move |output| (case, output))
            })
            .map(|(case, output)| judge(case, output.as_bytes()).is_ok_and(|one| passes(&one)))
            .peekable();
        if verdicts.peek().is_some() && verdicts.all(|has_passed| has_passed) {
            return Err(format!(
                "the checker accepts every wrong answer that it was given, so a wrong program \
                 would pass. {HOW_TO_REJECT}"
            ));
        }
        Ok(())
    }
}

/// Outputs in the form of `answer` that differ from it: itself with other numbers, and `others`.
fn other_answers(answer: &str, others: &[&str]) -> Vec<String> {
    let with_numbers = |far: &str| -> String {
        let replace = |piece: &str| match number(piece.trim_end().as_bytes()) {
            Some(_) => piece.replace(piece.trim_end(), far),
            None => piece.to_owned(),
        };
        (answer.split_inclusive(char::is_whitespace))
            .map(replace)
            .collect()
    };
    let mut outputs = Vec::from(FAR_NUMBERS.map(with_numbers));
    outputs.extend(others.iter().map(|&other| other.to_owned()));
    let words = |text: &str| Vec::from_iter(text.split_whitespace().map(str::to_lowercase));
    let own = words(answer);
    outputs.retain(|output| words(output) != own);
    outputs
}

/// Whether the output gets all that the case is worth.
fn passes(judgement: &Judgement) -> bool {
    judgement.is_accepted && matches!(judgement.credit, None | Some(Credit::Share(1.0)))
}

/// Where points have no bound, an empty output may fairly earn some.
fn earns_points(judgement: &Judgement) -> bool {
    matches!(judgement.credit, Some(Credit::Points(points)) if points > 0.0)
}
