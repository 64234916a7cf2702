//! Tries a checker on outputs that cannot be right.

use super::{Input, Judgement, Puzzle};
use crate::compare::Answer;
use crate::record::Credit;

const NONSENSE: &[u8] = b"this~is~nonsense\n";

impl Puzzle {
    /// How many inputs are enough for that.
    pub const INPUTS_TO_TRY: usize = 4;

    /// Fails if the checker passes nonsense, or no output at all, on each of `cases`. Otherwise
    /// returns any doubt about it.
    pub fn try_wrong_outputs(&self, cases: &[(&Input, &Answer)]) -> Result<Option<String>, String> {
        if !self.checker.is_program() || cases.is_empty() {
            return Ok(None);
        }
        let judge =
            |(input, answer): &(&Input, &Answer), output| self.checker.check(input, answer, output);
        let mut passed = 0;
        for case in cases {
            match judge(case, NONSENSE) {
                Ok(judgement) if passes(&judgement) || earns_points(&judgement) => passed += 1,
                Ok(_) => {}
                Err(error) => {
                    return Ok(Some(format!(
                        "a program that prints nonsense cannot be graded, as on such output {error}"
                    )));
                }
            }
        }
        if passed == cases.len() {
            return Err(
                "the checker accepts nonsense as an output, so any program would pass. It \
                        must reject by its exit code: 1, or 43 by Kattis's convention"
                    .to_owned(),
            );
        }
        let with_answers: Vec<_> = cases
            .iter()
            .filter(|(_, answer)| !answer.text.trim().is_empty())
            .collect();
        let passes_nothing =
            |case: &&(&Input, &Answer)| judge(case, b"").is_ok_and(|judgement| passes(&judgement));
        if !with_answers.is_empty() && with_answers.iter().all(passes_nothing) {
            return Err(
                "the checker accepts an empty output, so a program that prints nothing \
                        would pass. It must reject an output that is too short"
                    .to_owned(),
            );
        }
        Ok((passed > 0)
            .then(|| "on some inputs the checker accepts nonsense as an output".to_owned()))
    }
}

/// Whether the output gets all that the case is worth.
fn passes(judgement: &Judgement) -> bool {
    judgement.is_accepted && matches!(judgement.credit, None | Some(Credit::Share(1.0)))
}

/// Where points have no bound, an empty output may fairly earn some.
fn earns_points(judgement: &Judgement) -> bool {
    matches!(judgement.credit, Some(Credit::Points(points)) if points > 0.0)
}
