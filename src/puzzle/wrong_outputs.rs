//! Tries a checker on outputs that cannot be right.

use super::{Input, Judgement, Puzzle};
use crate::compare::Answer;
use crate::record::Credit;

const NONSENSE: &[u8] = b"this~is~nonsense\n";

impl Puzzle {
    /// How many inputs are enough for that.
    pub const INPUTS_TO_TRY: usize = 4;

    /// Fails unless the checker rejects nonsense on each of `cases`, and no output at all on one.
    pub fn try_wrong_outputs(&self, cases: &[(&Input, &Answer)]) -> Result<(), String> {
        let judge =
            |(input, answer): &(&Input, &Answer), output| self.checker.check(input, answer, output);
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
                return Err(
                    "the checker accepts nonsense as an output, so a wrong program would pass. It \
                     must reject by its exit code: 1, or 43 by Kattis's convention"
                        .to_owned(),
                );
            }
        }
        if (cases.iter()).all(|case| judge(case, b"").is_ok_and(|judgement| passes(&judgement))) {
            return Err(
                "the checker accepts an empty output, so a program that prints nothing would \
                 pass. It must reject an output that is too short"
                    .to_owned(),
            );
        }
        Ok(())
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
