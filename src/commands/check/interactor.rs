//! Tests a puzzle's interactor before any grade rests on it, with programs that cannot be right.

use super::checker::CheckerFault;
use crate::commands::judge::{Judge, Prepared};
use crate::program::Code;
use crate::puzzle::cases::Pair;
use crate::record::{Credit, Outcome, Verdict};

/// Each with what it does.
const IMPOSTORS: [(&str, &str); 4] = [
    ("true", "prints nothing"),
    ("yes this~is~nonsense | head -n 200", "prints nonsense"),
    (
        "yes 987654321 | head -n 200",
        "prints one number again and again",
    ),
    ("cat > /dev/null", "only waits for input"),
];

/// Fails if one of those programs passes all of `cases`. Gives a warning if the interactor fails on
/// one, as contestants who do the same would get no grade.
pub fn test_interactor(cases: &[Pair<'_>], judge: &Judge) -> Result<Option<String>, CheckerFault> {
    let mut warning = None;
    for (command, conduct) in IMPOSTORS {
        let code = Code::Command(command.to_owned());
        let prepare = |case: &Pair<'_>| judge.prepare(&code, case.puzzle).ok();
        let Some(Prepared::Ready(impostor)) = cases.first().and_then(prepare) else {
            continue;
        };
        let mut outcomes = cases.iter().map(|case| judge.judge(&*impostor, case));
        match outcomes.find(|outcome| !outcome.as_ref().is_ok_and(earns_all)) {
            None => return Err(CheckerFault::AcceptsImpostor(conduct)),
            Some(Ok(outcome))
                if outcome.verdict == Verdict::JudgeError && outcome.transcript.is_some() =>
            {
                let message = outcome.message.unwrap_or_default();
                let cause = message.lines().next().unwrap_or_default();
                warning.get_or_insert(format!(
                    "every program must be judged, but a program that {conduct} gets no grade, as {cause}"
                ));
            }
            Some(_) => {}
        }
    }
    Ok(warning)
}

fn earns_all(outcome: &Outcome) -> bool {
    outcome.verdict == Verdict::Accepted && Credit::is_full(outcome.credit)
}
