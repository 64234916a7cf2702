//! From the facts of an execution to its verdict, if the machine was sound.

use crate::base::limits::{Limits, Millis};
use crate::base::text::{both_ends, excerpt, printable, tool_output};
use crate::program::Executable;
use crate::program::sandbox::{Breach, Dialogue, End, Ending, Execution};
use crate::puzzle::Judgement;
use crate::puzzle::cases::Pair;
use crate::record::score::Mark;
use crate::record::{ExitCodes, HouseRules, Outcome, Verdict};

/// What a report keeps of the start and of the end of stderr.
const STDERR_HEAD_CHARS: usize = 400;
const STDERR_TAIL_CHARS: usize = 1200;

/// The outcome of an execution, with its evidence.
pub fn assess(
    execution: &Execution,
    case: &Pair<'_>,
    program: &Executable,
    exit_codes: ExitCodes,
) -> Outcome {
    let outcome = verdict(execution, case, program, exit_codes);
    let mut outcome = match &execution.dialogue {
        Some(dialogue) => with_dialogue(outcome, dialogue, case),
        None => with_output(outcome, &execution.stdout, case),
    };
    match execution.end {
        // The signal with which the judge stopped it says nothing about the program.
        End::Signalled(_) if execution.breach.is_some() => {}
        End::Signalled(signal) => outcome.signal = Some(signal),
        End::Exited(code) => outcome.exit_code = Some(code),
    }
    if !execution.stderr.is_empty() {
        let folder = program.build.as_ref().map(|build| &*build.folder);
        let printed = tool_output(&execution.stderr, folder);
        let kept = both_ends(&printed, STDERR_HEAD_CHARS, STDERR_TAIL_CHARS);
        outcome.stderr = Some(program.locator.with_own_names(&kept).into());
        if let Verdict::RuntimeError | Verdict::MemoryLimit = outcome.verdict {
            let location = program.locator.crash(&String::from_utf8_lossy(&printed));
            outcome.location = location.map(Box::new);
        }
    }
    outcome.time_ms = Some(execution.cpu.into());
    outcome.memory_kib = Some(execution.peak);
    outcome.warm = execution.is_warm;
    outcome
}

/// The outcome of the puzzle's own solution. Reading an input solves it, so nothing is run.
pub fn of_solution(case: &Pair<'_>) -> Outcome {
    let Some(output) = &case.input.solution_output else {
        let advice = "this puzzle has no solution; pass --solution, --submissions or --cmd";
        return Outcome::error(Verdict::JudgeError, advice);
    };
    with_output(check(case, output.as_bytes()), output.as_bytes(), case)
}

/// Keeps what was printed, unless that was right.
fn with_output(mut outcome: Outcome, output: &[u8], case: &Pair<'_>) -> Outcome {
    let shows_something = outcome.verdict == Verdict::WrongAnswer || !output.is_empty();
    if outcome.verdict != Verdict::Accepted && shows_something {
        let kept = Outcome::max_output_chars(&case.answer.text);
        outcome.actual = Some(excerpt(output, kept).into());
    }
    outcome
}

/// Keeps what was said, unless that was right.
fn with_dialogue(mut outcome: Outcome, dialogue: &Dialogue, case: &Pair<'_>) -> Outcome {
    if outcome.verdict == Verdict::Accepted {
        return outcome;
    }
    outcome.transcript = Some(dialogue.transcript.to_string().into());
    let is_late_failure = dialogue.ending == Ending::InteractorFirst
        && matches!(outcome.verdict, Verdict::RuntimeError | Verdict::TimeLimit);
    let interactor = case.puzzle.interactor.as_ref();
    if is_late_failure && interactor.is_some_and(|one| !one.is_endless) {
        let failure = outcome
            .team_message
            .take()
            .or(outcome.message)
            .unwrap_or_default();
        outcome.message =
            Some(format!("{failure}. Once the judge has ended, it must exit cleanly").into());
        if case.puzzle.options.is_none() {
            return with_advice(
                outcome,
                "`endless = true` in puzzle.toml stops it there instead",
            );
        }
    }
    outcome
}

/// Adds to the message what only the teacher can do.
fn with_advice(outcome: Outcome, advice: &str) -> Outcome {
    Outcome {
        message: (outcome.message.as_ref()).map(|message| format!("{message}; {advice}").into()),
        team_message: outcome.message.clone(),
        ..outcome
    }
}

/// An interactor's own failure comes first. Then limits and the exit status are judged before the
/// output.
pub fn verdict(
    execution: &Execution,
    case: &Pair<'_>,
    program: &Executable,
    exit_codes: ExitCodes,
) -> Outcome {
    let (limits, dialogue) = (&program.runner.limits(), execution.dialogue.as_deref());
    let ruling = (case.puzzle.interactor.as_ref().zip(dialogue)).map(|(interactor, dialogue)| {
        interactor.judgement(dialogue, &case.input, &case.answer.text)
    });
    let ruling = match ruling.transpose() {
        Ok(ruling) => ruling,
        Err(error) => return Outcome::error(Verdict::JudgeError, error.to_string()),
    };
    let judged = || match ruling {
        None => check(case, &execution.stdout),
        Some(ruling) => with_ruling(ruling, case, &execution.stdout),
    };
    if dialogue.is_some_and(|one| one.ending.is_deadlock()) {
        return deadlock(program);
    }
    if let Some(breach) = execution.breach {
        return over_limit(breach, limits);
    }
    if execution.cpu > limits.time_ms.duration() {
        return over_limit(Breach::Cpu, limits);
    }
    if execution.succeeded() {
        return judged();
    }
    if (program.out_of_memory.as_ref()).is_some_and(|marker| runtime_says(execution, marker)) {
        let limit = limits.memory_mib;
        let message = format!("the program ran out of memory; the limit is {limit}");
        return Outcome::error(Verdict::MemoryLimit, message);
    }

    let end = execution.end;
    if let End::Exited(_) = end {
        let checked = judged();
        if program.ignores_exit_code(exit_codes) {
            return checked;
        }
        if checked.verdict == Verdict::Accepted {
            let message = format!("the output is right, but the program {end}");
            return with_advice(
                Outcome::error(Verdict::RuntimeError, message),
                "`--exit-code ignore` accepts that",
            );
        }
    }
    Outcome::error(Verdict::RuntimeError, format!("the program {end}"))
}

/// Whether stderr has `text`, other than on an indented line, where a traceback quotes the source.
fn runtime_says(execution: &Execution, text: &str) -> bool {
    let stderr = String::from_utf8_lossy(&execution.stderr);
    (stderr.lines()).any(|line| !line.starts_with("    ") && line.contains(text))
}

fn check(case: &Pair<'_>, output: &[u8]) -> Outcome {
    let judge = |output: &[u8]| case.puzzle.checker.check(&case.input, &case.answer, output);
    let is_accepted =
        |checked: &Result<Judgement, _>| checked.as_ref().is_ok_and(|one| one.is_accepted);
    let mut checked = judge(output);
    if case.house_rules == HouseRules::Ignore
        && !is_accepted(&checked)
        && let Some(ordered) = case.puzzle.in_house_order(&case.input.text, output)
    {
        checked = judge(&ordered);
    }
    match checked {
        Ok(judgement) => outcome_of(judgement),
        Err(error) => Outcome::error(Verdict::JudgeError, error.to_string()),
    }
}

/// Where an interactor's output is checked too, the one that gives less counts.
fn with_ruling(ruling: Judgement, case: &Pair<'_>, output: &[u8]) -> Outcome {
    let share = |outcome: &Outcome| Mark::of(outcome).map(Mark::share);
    let ruled = outcome_of(ruling);
    if !case.puzzle.expects_output() || share(&ruled) == Some(0.0) {
        return ruled;
    }
    let checked = check(case, output);
    if share(&checked) <= share(&ruled) {
        checked
    } else {
        ruled
    }
}

fn outcome_of(judgement: Judgement) -> Outcome {
    let shown = |message: String| printable(&message).into();
    Outcome {
        verdict: match judgement.is_accepted {
            true => Verdict::Accepted,
            false => Verdict::WrongAnswer,
        },
        message: judgement.message.map(shown),
        team_message: judgement.team_message.map(shown),
        credit: judgement.credit,
        diff: judgement.diff.map(Into::into),
        difference: judgement.difference.map(Box::new),
        output_digest: judgement.digest,
        ..Outcome::default()
    }
}

fn deadlock(program: &Executable) -> Outcome {
    let how = program
        .how_to_flush
        .as_ref()
        .map(|code| format!(", as with `{code}`"));
    let message = format!(
        "the program waits for input while the judge waits for its output. It has probably \
         forgotten to flush{}. Or else it leaves out a newline, reads more than it is sent, or \
         does not exit after its answer",
        how.unwrap_or_default()
    );
    Outcome {
        deadlock: true,
        ..Outcome::error(Verdict::TimeLimit, message)
    }
}

fn over_limit(breach: Breach, limits: &Limits) -> Outcome {
    let (verdict, limit) = match breach {
        Breach::Cpu => (Verdict::TimeLimit, limits.time_ms.to_string()),
        Breach::Wall => (Verdict::TimeLimit, Millis::from(limits.wall()).to_string()),
        Breach::Memory => (Verdict::MemoryLimit, limits.memory_mib.to_string()),
        Breach::Output => (Verdict::OutputLimit, limits.output_mib.to_string()),
        Breach::Processes => (Verdict::RuntimeError, limits.processes.to_string()),
    };
    let resource = breach.resource();
    let message = format!("the program went over the limit on {resource}, {limit}");
    Outcome::error(verdict, message)
}
