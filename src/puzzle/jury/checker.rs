//! Programs as a puzzle's checker, by testlib's convention or by Kattis's.

use super::{Fault, JuryError, JuryProgram, KATTIS_ACCEPTS};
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

/// What one program has said of one output.
struct Reply<'a> {
    program: &'a JuryProgram,
    execution: Execution,
    scoring: CheckerScore,
}

impl Checker for ProgramChecker {
    fn check(
        &self,
        input: &Input,
        answer: &Answer,
        output: &[u8],
    ) -> Result<Judgement, CheckerError> {
        let mut last = Judgement::accepted();
        for program in &self.programs {
            let judgement = self.ask(program, input, answer, output);
            last = judgement.map_err(|error| CheckerError(error.to_string()))?;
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
    fn ask(
        &self,
        program: &JuryProgram,
        input: &Input,
        answer: &Answer,
        output: &[u8],
    ) -> Result<Judgement, JuryError> {
        let mut extras = Extras::default();
        extras.files.push((INPUT, input.text.as_bytes()));
        extras.files.push((ANSWER, answer.text.as_bytes()));
        let stdin = match self.protocol {
            Protocol::Testlib => {
                extras.args = vec![INPUT.into(), OUTPUT.into(), ANSWER.into()];
                extras.files.push((OUTPUT, output));
                b""
            }
            Protocol::Kattis => {
                extras.args = vec![INPUT.into(), ANSWER.into(), format!("{FEEDBACK}/")];
                (extras.args).extend(input.options().checker_args.of(&program.name));
                extras.outbox = Some(FEEDBACK);
                output
            }
        };
        let reply = Reply {
            program,
            execution: program.run(stdin, extras)?,
            scoring: match &input.options {
                Some(options) if self.protocol == Protocol::Kattis => options.checker_score,
                _ => CheckerScore::OutOf(self.full_points),
            },
        };
        let judgement = match (reply.execution.end, self.protocol) {
            (End::Exited(code), Protocol::Testlib) => reply.by_testlib(code),
            (End::Exited(code), Protocol::Kattis) => reply.by_kattis(code),
            (end, _) => Err(Fault::Ended(end)),
        };
        judgement.map_err(|fault| program.error(fault, &reply.execution))
    }
}

impl Reply<'_> {
    fn by_testlib(&self, code: i32) -> Result<Judgement, Fault> {
        if code != 0 && self.shows_a_crash() {
            return Err(Fault::Crashed);
        }
        let message = self.printed();
        let reply = TestlibReply::read(code, message.as_deref().unwrap_or_default());
        let (is_accepted, credit) = match (reply, code) {
            (Some(TestlibReply::Accepted), _) => (true, None),
            (Some(TestlibReply::Rejected), _) => (false, None),
            (Some(TestlibReply::Points(points)), _) => {
                let credit = credit_for(points, self.scoring)?;
                (credit == Some(Credit::Share(1.0)), credit)
            }
            (Some(TestlibReply::OwnFault), _) => return Err(Fault::BlamesPuzzle),
            (None, 7) => return Err(Fault::NoPoints),
            (None, KATTIS_ACCEPTS | KATTIS_REJECTS) => return Err(Fault::KattisReply(code)),
            (None, _) => return Err(Fault::NoTestlibReply(code)),
        };
        Ok(Judgement {
            is_accepted,
            message,
            credit,
            ..Judgement::default()
        })
    }

    fn by_kattis(&self, code: i32) -> Result<Judgement, Fault> {
        let (is_accepted, verdict) = match code {
            KATTIS_ACCEPTS => (true, ACCEPTS),
            KATTIS_REJECTS => (false, REJECTS),
            _ => return Err(Fault::NoKattisReply(code)),
        };
        let quoted = |name: &str| self.quote(self.execution.outbox.get(name)?);
        let for_team = quoted("teammessage.txt");
        let message = match (quoted("judgemessage.txt"), for_team.clone()) {
            (Some(for_judge), Some(for_team)) => Some(format!("{for_judge}\n{for_team}")),
            (None, None) if !is_accepted => self.printed(),
            (for_judge, for_team) => for_judge.or(for_team),
        };
        let for_team = Some(for_team.unwrap_or(verdict.to_owned()));
        Ok(Judgement {
            is_accepted,
            team_message: for_team.filter(|text| message.as_ref().is_some_and(|all| all != text)),
            message,
            credit: self.kattis_credit(is_accepted)?,
            ..Judgement::default()
        })
    }

    fn kattis_credit(&self, is_accepted: bool) -> Result<Option<Credit>, Fault> {
        use CheckerScore::{Ignored, Optional, OutOf, Required};
        if matches!(
            (self.scoring, is_accepted),
            (Ignored, _) | (Optional, false)
        ) {
            return Ok(None);
        }
        let value = |name| match self
            .execution
            .outbox
            .get(name)
            .map(|one| number(one.trim_ascii()))
        {
            None => Ok(None),
            Some(Some(value @ 0.0..)) => Ok(Some(value)),
            Some(_) => Err(Fault::BadScore(name)),
        };
        match (
            value("score.txt")?,
            value("score_multiplier.txt")?,
            self.scoring,
        ) {
            (None, None, Required) if is_accepted => Err(Fault::NoScore),
            (None, None, _) => Ok(None),
            _ if !is_accepted => Err(Fault::ScoredRejection),
            (Some(points), None, scoring) => credit_for(points, scoring),
            (None, Some(share), OutOf(_)) => credit_for(share, OutOf(1.0)),
            _ => Err(Fault::BadMultiplier),
        }
    }

    fn printed(&self) -> Option<String> {
        (self.quote(&self.execution.stderr)).or_else(|| self.quote(&self.execution.stdout))
    }

    fn quote(&self, text: &[u8]) -> Option<String> {
        Some(self.program.quote(text)).filter(|text| !text.is_empty())
    }

    /// Whether its runtime has reported an error that nothing caught. Most then exit with 1.
    fn shows_a_crash(&self) -> bool {
        // Such a report has the path of the source, which no contestant can know and print.
        let folder = (self.program.folder()).and_then(|folder| folder.file_name()?.to_str());
        let stderr = String::from_utf8_lossy(&self.execution.stderr);
        stderr.lines().any(|line| {
            let has_path = folder.is_some_and(|folder| line.contains(folder));
            (has_path && !line.to_lowercase().contains("warning:"))
                || line.starts_with("Exception in thread \"")
                || line.starts_with("Traceback (most recent call last):")
        })
    }
}

fn credit_for(points: f64, scoring: CheckerScore) -> Result<Option<Credit>, Fault> {
    /// A checker may print a case's worth with few digits.
    const ROUNDING: f64 = 1e-6;
    match scoring {
        CheckerScore::Ignored => Ok(None),
        CheckerScore::Forbidden => Err(Fault::ForbiddenScore),
        CheckerScore::OutOf(most) if points > most * (1.0 + ROUNDING) => {
            Err(Fault::TooManyPoints(points, most))
        }
        CheckerScore::OutOf(most) if points >= most => Ok(Some(Credit::Share(1.0))),
        CheckerScore::OutOf(most) => Ok(Some(Credit::Share(points / most))),
        CheckerScore::Optional | CheckerScore::Required => Ok(Some(Credit::Points(points))),
    }
}
