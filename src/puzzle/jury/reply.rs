//! What a checker or an interactor has decided, by testlib's convention or by Kattis's.

use super::{Fault, JuryError, JuryProgram, KATTIS_ACCEPTS};
use crate::base::compare::{TestlibReply, number};
use crate::program::sandbox::{End, Execution};
use crate::puzzle::manifest::Protocol;
use crate::puzzle::{CheckerScore, Input, Judgement};
use crate::record::Credit;

const KATTIS_REJECTS: i32 = 43;
/// The names of what such a program finds in its working folder.
pub const INPUT: &str = "case.in";
pub const ANSWER: &str = "case.ans";
pub const OUTPUT: &str = "case.out";
pub const FEEDBACK: &str = "feedback";
/// The file in `FEEDBACK` with the input for another pass.
pub const NEXT_PASS: &str = "nextpass.in";

/// How a puzzle's programs are called, and how their replies are read.
#[derive(Clone, Copy)]
pub struct Convention {
    pub protocol: Protocol,
    /// What they give for an output that is fully right, unless the case says what that means.
    pub full_points: f64,
}

impl Convention {
    /// The arguments of `program`. By testlib's convention they name the file `output`.
    pub(super) fn args(self, program: &JuryProgram, input: &Input, output: &str) -> Vec<String> {
        match self.protocol {
            Protocol::Testlib => vec![INPUT.into(), output.into(), ANSWER.into()],
            Protocol::Kattis => {
                let own = [INPUT.into(), ANSWER.into(), format!("{FEEDBACK}/")];
                own.into_iter()
                    .chain(input.options().checker_args.of(&program.name))
                    .collect()
            }
        }
    }

    /// What `program` means by this execution.
    pub(super) fn judgement(
        self,
        program: &JuryProgram,
        execution: &Execution,
        input: &Input,
    ) -> Result<Judgement, JuryError> {
        let scoring = match &input.options {
            Some(options) if self.protocol == Protocol::Kattis => options.checker_score,
            _ => CheckerScore::OutOf(self.full_points),
        };
        let reply = Reply {
            program,
            execution,
            scoring,
        };
        let judgement = match (execution.breach, execution.end, self.protocol) {
            (Some(breach), ..) => Err(Fault::Stopped(breach)),
            (None, End::Exited(code), Protocol::Testlib) => reply.by_testlib(code),
            (None, End::Exited(code), Protocol::Kattis) => reply.by_kattis(code),
            (None, end, _) => Err(Fault::Ended(end)),
        };
        let mut judgement = judgement.map_err(|fault| program.error(fault, execution))?;
        if !judgement.is_accepted {
            judgement
                .message
                .get_or_insert_with(|| reply.in_a_word(false));
        }
        Ok(judgement)
    }
}

/// What one program has said of one output.
struct Reply<'a> {
    program: &'a JuryProgram,
    execution: &'a Execution,
    scoring: CheckerScore,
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
        let asks_for_a_pass = self.execution.outbox.contains_key(NEXT_PASS);
        let is_accepted = match code {
            KATTIS_ACCEPTS if asks_for_a_pass => return Err(Fault::TooManyPasses),
            KATTIS_REJECTS if asks_for_a_pass => return Err(Fault::PassAfterRejection),
            KATTIS_ACCEPTS => true,
            KATTIS_REJECTS => false,
            _ => return Err(Fault::NoKattisReply(code)),
        };
        let quoted = |name: &str| self.quote(self.execution.outbox.get(name)?);
        let for_team = quoted("teammessage.txt");
        let message = match (quoted("judgemessage.txt"), for_team.clone()) {
            (Some(for_judge), Some(for_team)) => Some(format!("{for_judge}\n{for_team}")),
            (None, None) if !is_accepted => self.printed(),
            (for_judge, for_team) => for_judge.or(for_team),
        };
        let for_team = Some(for_team.unwrap_or_else(|| self.in_a_word(is_accepted)));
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

    /// What stands in for a message.
    fn in_a_word(&self, is_accepted: bool) -> String {
        let verb = if is_accepted { "accepts" } else { "rejects" };
        format!("the {} {verb} the output", self.program.role)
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
