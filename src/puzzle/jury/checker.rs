//! Programs as a puzzle's checker, by testlib's convention or by Kattis's.

use super::JuryProgram;
use super::parts::KATTIS_ACCEPTS;
use crate::base::compare::{Answer, TestlibReply, number};
use crate::base::digest::Digest;
use crate::program::sandbox::{End, Execution, Extras};
use crate::puzzle::manifest::Protocol;
use crate::puzzle::{Checker, CheckerError, CheckerScore, Input, Judgement};
use crate::record::Credit;

const KATTIS_REJECTS: i32 = 43;
/// What stands in for a message.
const ACCEPTS: &str = "the checker accepts the output";
const REJECTS: &str = "the checker rejects the output";
/// The names of what a checker finds in its working folder.
const INPUT: &str = "case.in";
const ANSWER: &str = "case.ans";
const OUTPUT: &str = "case.out";
const FEEDBACK: &str = "feedback";

/// Programs that must all accept an output.
pub struct ProgramChecker {
    pub programs: Vec<JuryProgram>,
    pub protocol: Protocol,
    /// What they give for an output that is fully right, unless the case says what that means.
    pub full_points: f64,
}

/// What one program said. The error says what it did wrong.
type Reply = Result<Judgement, String>;

impl Checker for ProgramChecker {
    fn check(
        &self,
        input: &Input,
        answer: &Answer,
        output: &[u8],
    ) -> Result<Judgement, CheckerError> {
        let mut last = Judgement::accepted();
        for program in &self.programs {
            let execution = self.call(program, input, answer, output);
            let execution = execution.map_err(CheckerError)?;
            let scoring = match &input.options {
                Some(options) if self.protocol == Protocol::Kattis => options.checker_score,
                _ => CheckerScore::OutOf(self.full_points),
            };
            let reply = match (execution.end, self.protocol) {
                (End::Exited(code), Protocol::Testlib) => {
                    testlib(program, code, &execution, scoring)
                }
                (End::Exited(code), Protocol::Kattis) => kattis(program, code, &execution, scoring),
                (end, _) => Err(end.to_string()),
            };
            last = reply.map_err(|what| CheckerError(program.complaint(&what, &execution)))?;
            if !last.is_accepted {
                last.message.get_or_insert_with(|| REJECTS.to_owned());
                last.digest = Some(Digest::of([output]));
                break;
            }
        }
        Ok(last)
    }

    fn is_program(&self) -> bool {
        true
    }
}

impl ProgramChecker {
    fn call(
        &self,
        program: &JuryProgram,
        input: &Input,
        answer: &Answer,
        output: &[u8],
    ) -> Result<Execution, String> {
        let mut extras = Extras {
            files: vec![
                (INPUT, input.text.as_bytes()),
                (ANSWER, answer.text.as_bytes()),
            ],
            ..Extras::default()
        };
        let stdin = match self.protocol {
            Protocol::Testlib => {
                extras.args = vec![INPUT.into(), OUTPUT.into(), ANSWER.into()];
                extras.files.push((OUTPUT, output));
                b""
            }
            Protocol::Kattis => {
                extras.args = vec![INPUT.into(), ANSWER.into(), format!("{FEEDBACK}/")];
                extras
                    .args
                    .extend(input.options().checker_args.of(&program.name));
                extras.outbox = Some(FEEDBACK);
                output
            }
        };
        program.run(stdin, extras)
    }
}

fn testlib(
    program: &JuryProgram,
    code: i32,
    execution: &Execution,
    scoring: CheckerScore,
) -> Reply {
    if code != 0 && program.shows_a_crash(execution) {
        return Err("crashed".to_owned());
    }
    let mut judgement = Judgement {
        message: first_message(program, [&execution.stderr, &execution.stdout]),
        ..Judgement::default()
    };
    match TestlibReply::read(code, judgement.message.as_deref().unwrap_or_default()) {
        Some(TestlibReply::Accepted) => judgement.is_accepted = true,
        Some(TestlibReply::Rejected) => {}
        Some(TestlibReply::Points(points)) => {
            judgement.credit = credit_for(points, scoring)?;
            judgement.is_accepted = judgement.credit == Some(Credit::Share(1.0));
        }
        Some(TestlibReply::OwnFault) => {
            return Err("says that the fault is the puzzle's".to_owned());
        }
        None if code == 7 => {
            return Err("gave points without a line such as `points 0.5`".to_owned());
        }
        None if [KATTIS_ACCEPTS, KATTIS_REJECTS].contains(&code) => {
            return Err(format!(
                "exited with code {code}; set checker_protocol to kattis"
            ));
        }
        None => {
            return Err(format!(
                "exited with code {code}, which is no reply of testlib's"
            ));
        }
    }
    Ok(judgement)
}

fn kattis(program: &JuryProgram, code: i32, execution: &Execution, scoring: CheckerScore) -> Reply {
    if ![KATTIS_ACCEPTS, KATTIS_REJECTS].contains(&code) {
        return Err(format!("exited with code {code}, and not with 42 or 43"));
    }
    let is_accepted = code == KATTIS_ACCEPTS;
    let feedback = |name: &str| execution.outbox.get(name);
    let quoted = |name| first_message(program, [feedback(name)?]);
    let for_team = quoted("teammessage.txt");
    let mut message = Vec::from_iter(quoted("judgemessage.txt"));
    message.extend(for_team.clone());
    if message.is_empty() && !is_accepted {
        message.extend(first_message(
            program,
            [&execution.stderr, &execution.stdout],
        ));
    }
    let value = |name| {
        let parsed = feedback(name).map(|text| number(text.trim_ascii()).filter(|&n| n >= 0.0));
        parsed
            .map(|value| value.ok_or(format!("wrote no score to {name}")))
            .transpose()
    };
    let credit = match scoring {
        CheckerScore::Ignored => None,
        CheckerScore::Optional if !is_accepted => None,
        _ => match (value("score.txt")?, value("score_multiplier.txt")?, scoring) {
            (None, None, CheckerScore::Required) if is_accepted => {
                return Err("accepted the output, and wrote no score.txt".to_owned());
            }
            (None, None, _) => None,
            _ if !is_accepted => return Err("gave a score to an output that it rejects".to_owned()),
            (Some(points), None, _) => credit_for(points, scoring)?,
            (None, Some(share), CheckerScore::OutOf(_)) => {
                credit_for(share, CheckerScore::OutOf(1.0))?
            }
            _ => return Err("wrote a score_multiplier.txt that this case cannot take".to_owned()),
        },
    };
    let message = Some(message.join("\n")).filter(|message| !message.is_empty());
    let verdict = if is_accepted { ACCEPTS } else { REJECTS };
    let for_team = Some(for_team.unwrap_or(verdict.to_owned()));
    Ok(Judgement {
        is_accepted,
        team_message: for_team.filter(|text| message.as_ref().is_some_and(|all| all != text)),
        message,
        credit,
        ..Judgement::default()
    })
}

fn credit_for(points: f64, scoring: CheckerScore) -> Result<Option<Credit>, String> {
    /// A checker may print a case's worth with few digits.
    const ROUNDING: f64 = 1e-6;
    match scoring {
        CheckerScore::Ignored => Ok(None),
        CheckerScore::Forbidden => {
            Err("gave a score in a group that is passed or failed".to_owned())
        }
        CheckerScore::OutOf(most) if points > most * (1.0 + ROUNDING) => Err(format!(
            "gave {points} points, where a right output earns {most} (checker_points in \
             puzzle.toml)"
        )),
        CheckerScore::OutOf(most) if points >= most => Ok(Some(Credit::Share(1.0))),
        CheckerScore::OutOf(most) => Ok(Some(Credit::Share(points / most))),
        CheckerScore::Optional | CheckerScore::Required => Ok(Some(Credit::Points(points))),
    }
}

/// The first of some texts that is not blank.
fn first_message<const N: usize>(program: &JuryProgram, texts: [&Vec<u8>; N]) -> Option<String> {
    let mut quoted = texts.into_iter().map(|text| program.quote(text));
    quoted.find(|text| !text.is_empty())
}
