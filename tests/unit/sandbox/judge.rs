//! The judge on scripted executions, without a process.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;
use tilejudge::internals::base::compare::{Answer, Comparison};
use tilejudge::internals::base::interrupt::Interrupted;
use tilejudge::internals::base::limits::Limits;
use tilejudge::internals::commands::judge::blame::{Doubt, Machine};
use tilejudge::internals::commands::judge::{Executor, Judge, Program};
use tilejudge::internals::program::sandbox::{Breach, End, Execution, Failure};
use tilejudge::internals::program::{Builder, Code, Languages, Options, Owner, Start};
use tilejudge::internals::puzzle::cases::Pair;
use tilejudge::internals::puzzle::{Checker, CheckerError, Input, Judgement, Puzzle};
use tilejudge::internals::record::{ExitCodes, Outcome, PuzzleId, Verdict};

const RIGHT: &str = "7\n";
const WRONG: &str = "8\n";

type Scripted = Result<Execution, Failure>;

/// Plays back executions in order, and notes how each was to be started.
struct MockExecutor<'a> {
    script: Mutex<Vec<Scripted>>,
    asked: Mutex<Vec<Start>>,
    program: &'a Program,
}

impl Executor for MockExecutor<'_> {
    fn execute(&self, _: &Input, start: Start) -> Result<Execution, Doubt> {
        self.asked.lock().unwrap().push(start);
        Ok(self.script.lock().unwrap().remove(0)?)
    }

    fn program(&self) -> &Program {
        self.program
    }
}

struct Scenario {
    judge: Judge,
    puzzle: Puzzle,
    /// It is never run.
    program: Program,
}

impl Scenario {
    /// A limit of 2 s, on a machine that never runs out of memory.
    fn new() -> Self {
        let builder = Builder::new(
            Languages::new(toml::Table::new()).unwrap(),
            Limits::default(),
            None,
            &[],
        );
        let options = Options::new(Owner::Contestant, Limits::default());
        let program = builder.prepare(Code::Command("./absent".to_owned()), options);
        let mut judge = Judge::new(builder, ExitCodes::Judge, Vec::new());
        judge.machine = Machine::new(Vec::new(), || Some(0));
        Self {
            judge,
            puzzle: Puzzle::plain(PuzzleId::NONE, Limits::default(), Comparison::Lines),
            program: Program::new(program.unwrap()),
        }
    }

    /// Judges one case, and checks that just the executions of `script` were asked for.
    #[track_caller]
    fn play(&self, script: Vec<Scripted>) -> (Result<Outcome, Interrupted>, Vec<Start>) {
        let executor = MockExecutor {
            script: Mutex::new(script),
            asked: Mutex::default(),
            program: &self.program,
        };
        let input = Input::new("3 4\n".to_owned());
        let case = Pair {
            puzzle: &self.puzzle,
            input,
            answer: RIGHT.to_owned().into(),
            house_rules: self.puzzle.house_rules,
        };
        let outcome = self.judge.judge(&executor, &case);
        assert_eq!(
            executor.script.into_inner().unwrap().len(),
            0,
            "executions were left over"
        );
        (outcome, executor.asked.into_inner().unwrap())
    }

    #[track_caller]
    fn verdict(&self, script: Vec<Scripted>) -> Verdict {
        self.play(script).0.unwrap().verdict
    }
}

fn prints(output: &str) -> Scripted {
    Ok(Execution::that_printed(output))
}

fn ends(end: End, output: &str) -> Scripted {
    Ok(Execution {
        end,
        ..Execution::that_printed(output)
    })
}

fn takes(milliseconds: u64) -> Scripted {
    Ok(Execution {
        cpu: Duration::from_millis(milliseconds),
        ..Execution::that_printed(RIGHT)
    })
}

#[test]
fn a_wrong_answer_is_executed_once_and_has_its_evidence() {
    let outcome = Scenario::new().play(vec![prints(WRONG)]).0.unwrap();
    assert_eq!(
        (outcome.verdict, outcome.actual.as_deref()),
        (Verdict::WrongAnswer, Some(WRONG))
    );
    assert!(outcome.diff.unwrap().contains("- 7\n+ 8\n") && outcome.output_digest.is_some());
}

#[test]
fn a_breach_decides_whatever_was_printed_and_the_judges_own_signal_is_not_recorded() {
    let verdicts = [
        (Breach::Cpu, Verdict::TimeLimit),
        (Breach::Wall, Verdict::TimeLimit),
        (Breach::Memory, Verdict::MemoryLimit),
        (Breach::Output, Verdict::OutputLimit),
        (Breach::Processes, Verdict::RuntimeError),
    ];
    for (breach, verdict) in verdicts {
        let stopped = Execution {
            breach: Some(breach),
            end: End::Signalled(9),
            ..Execution::that_printed(RIGHT)
        };
        let outcome = Scenario::new().play(vec![Ok(stopped)]).0.unwrap();
        assert_eq!((outcome.verdict, outcome.signal), (verdict, None));
    }
}

#[test]
fn just_over_the_time_limit_the_second_execution_counts() {
    let scenario = Scenario::new();
    assert_eq!(scenario.verdict(vec![takes(2000)]), Verdict::Accepted);
    assert_eq!(
        scenario.verdict(vec![takes(2001), takes(1900)]),
        Verdict::Accepted
    );
    assert_eq!(
        scenario.verdict(vec![takes(2001), takes(2001)]),
        Verdict::TimeLimit
    );
}

#[test]
fn a_failure_of_the_sandbox_is_retried_and_then_is_a_judge_error() {
    let fails = || Err(Failure::Sandbox("no".to_owned()));
    let scenario = Scenario::new();
    assert_eq!(
        scenario.verdict(vec![fails(), prints(RIGHT)]),
        Verdict::Accepted
    );
    assert_eq!(
        scenario.verdict(vec![fails(), fails()]),
        Verdict::JudgeError
    );
    assert!(scenario.play(vec![Err(Failure::Interrupted)]).0.is_err());
}

#[test]
fn an_exit_code_counts_unless_it_is_ignored_or_the_program_has_none() {
    let mut scenario = Scenario::new();
    assert_eq!(
        scenario.verdict(vec![ends(End::Exited(3), RIGHT)]),
        Verdict::RuntimeError
    );
    for (exit_codes, has_exit_code) in [(ExitCodes::Ignore, true), (ExitCodes::Judge, false)] {
        scenario.judge.exit_codes = exit_codes;
        scenario.program.plain.has_exit_code = has_exit_code;
        assert_eq!(
            scenario.verdict(vec![ends(End::Exited(3), RIGHT)]),
            Verdict::Accepted
        );
        assert_eq!(
            scenario.verdict(vec![ends(End::Exited(3), WRONG)]),
            Verdict::WrongAnswer
        );
        assert_eq!(
            scenario.verdict(vec![ends(End::Signalled(11), RIGHT)]),
            Verdict::RuntimeError
        );
    }
}

#[test]
fn pipes_are_tried_only_for_a_program_that_reopens_its_streams() {
    let mut scenario = Scenario::new();
    scenario.program.plain.reopens_streams = true;
    let (outcome, asked) = scenario.play(vec![prints(WRONG), prints(RIGHT)]);
    assert_eq!(
        (outcome.unwrap().verdict, asked),
        (Verdict::Accepted, vec![Start::Warm, Start::Piped])
    );
    assert_eq!(
        scenario.verdict(vec![prints(WRONG), ends(End::Exited(1), "")]),
        Verdict::WrongAnswer
    );
}

#[test]
fn a_kill_is_the_programs_own_unless_the_kernel_was_short_of_memory() {
    static KILLS: AtomicU64 = AtomicU64::new(0);
    let killed = || ends(End::Signalled(9), "");
    let mut scenario = Scenario::new();
    assert_eq!(
        scenario.verdict(vec![killed(), killed()]),
        Verdict::RuntimeError
    );
    scenario.judge.machine =
        Machine::new(Vec::new(), || Some(KILLS.fetch_add(1, Ordering::Relaxed)));
    assert_eq!(
        scenario.verdict(vec![killed(), killed()]),
        Verdict::JudgeError
    );
    assert_eq!(
        scenario.verdict(vec![prints(WRONG), prints(RIGHT)]),
        Verdict::Accepted
    );
}

/// Accepts any output that starts as the input does, and fails on an empty one.
struct EchoChecker;

impl Checker for EchoChecker {
    fn check(&self, input: &Input, _: &Answer, output: &[u8]) -> Result<Judgement, CheckerError> {
        match output.first() {
            None => Err(CheckerError("it crashed".to_owned())),
            Some(first) if *first == input.text.as_bytes()[0] => Ok(Judgement::accepted()),
            Some(_) => Ok(Judgement::default()),
        }
    }
}

#[test]
fn a_puzzles_own_checker_sees_the_input_and_its_failure_is_a_judge_error() {
    let mut scenario = Scenario::new();
    scenario.puzzle.checker = Box::new(EchoChecker);
    let verdicts = ["3", RIGHT, ""].map(|output| scenario.verdict(vec![prints(output)]));
    assert_eq!(
        verdicts,
        [Verdict::Accepted, Verdict::WrongAnswer, Verdict::JudgeError]
    );
}
