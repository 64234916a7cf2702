//! When a warm run counts.

use std::cell::Cell;
use std::time::Duration;
use tilejudge::internals::base::limits::Limits;
use tilejudge::internals::program::sandbox::{End, Execution, Failure, Owner};
use tilejudge::internals::program::warm::Trust;
use tilejudge::internals::record::{Outcome, Verdict};

type Made = Result<Execution, Failure>;

fn warm(output: &str) -> Made {
    Ok(Execution {
        is_warm: true,
        ..Execution::that_printed(output)
    })
}

fn cold(milliseconds: u64) -> Made {
    Ok(Execution {
        cpu: Duration::from_millis(milliseconds),
        ..Execution::that_printed("7")
    })
}

fn trust_of(owner: Owner) -> Trust {
    Trust::new(&Limits::DEFAULT, owner)
}

/// The numbers, from 1, of those of 40 inputs whose cold run counts.
fn cold_inputs(
    trust: &Trust,
    warm: impl Fn(usize) -> Made,
    cold: impl Fn(usize) -> Made,
) -> Vec<usize> {
    let counts = |&at: &usize| trust.execute(|| warm(at), || cold(at)).unwrap();
    (1..=40).filter(|at| !counts(at).is_warm).collect()
}

#[test]
fn ever_fewer_warm_runs_are_compared() {
    let trust = trust_of(Owner::Contestant);
    assert_eq!(cold_inputs(&trust, |_| warm("7"), |_| cold(9)), [1, 16]);
    assert!(!trust.is_withdrawn());
}

#[test]
fn another_output_or_a_slow_cold_run_ends_the_trust() {
    for (output, milliseconds) in [("8", 9), ("7", 501)] {
        let trust = trust_of(Owner::Contestant);
        let colds = cold_inputs(
            &trust,
            |at| warm(if at == 16 { output } else { "7" }),
            |at| cold(if at == 16 { milliseconds } else { 9 }),
        );
        assert_eq!(colds, [vec![1], (16..=40).collect()].concat());
        assert!(trust.is_withdrawn());
    }
}

#[test]
fn no_host_is_started_for_a_slow_program_or_a_third_time_in_vain() {
    for (milliseconds, most_hosts) in [(501, 0), (9, 2)] {
        let (trust, hosts) = (trust_of(Owner::Contestant), Cell::new(0));
        let declines = |_| {
            hosts.set(hosts.get() + 1);
            Err(Failure::Sandbox("no".to_owned()))
        };
        assert_eq!(
            cold_inputs(&trust, declines, |_| cold(milliseconds)).len(),
            40
        );
        assert_eq!((hosts.get(), trust.is_withdrawn()), (most_hosts, false));
    }
}

#[test]
fn an_exit_code_is_a_contestants_crash_and_a_validators_answer() {
    let exit = |made: Made, at: usize| {
        let end = End::Exited(if (5..15).contains(&at) { 43 } else { 0 });
        made.map(|execution| Execution { end, ..execution })
    };
    let colds = |owner| {
        let trust = trust_of(owner);
        cold_inputs(&trust, |at| exit(warm("7"), at), |at| exit(cold(9), at))
    };
    let exits = |last: usize| [vec![1], (5..=last).collect(), vec![26]].concat();
    assert_eq!(colds(Owner::Contestant), exits(14));
    assert_eq!(colds(Owner::Puzzle), exits(12));
}

#[test]
fn a_puzzles_program_that_differs_only_when_warm_answers_no_more() {
    for (is_random, answers) in [(false, 15), (true, 40)] {
        let (trust, colds) = (trust_of(Owner::Puzzle), Cell::new(0));
        let cold = || {
            colds.set(colds.get() + 1);
            let output = if is_random && colds.get() == 4 {
                "9"
            } else {
                "7"
            };
            Ok(Execution::that_printed(output))
        };
        let run = |at| trust.execute(|| warm(if at == 16 { "8" } else { "7" }), cold);
        assert_eq!((1..=40).flat_map(run).count(), answers);
    }
}

#[test]
fn every_failure_is_due_until_one_has_been_compared() {
    let trust = trust_of(Owner::Contestant);
    let judged = warm("7").unwrap();
    // A cold run that fails leaves its comparison unfinished.
    let fails = || Err(Failure::LauncherKilled);
    assert!((1..=10).all(|_| trust.recheck(&judged, Verdict::WrongAnswer, fails).is_err()));
    let is_rechecked = |verdict| {
        trust
            .recheck(&judged, verdict, || cold(9))
            .unwrap()
            .is_some()
    };
    assert!(!is_rechecked(Verdict::Accepted));
    let due: Vec<_> = (11..=70)
        .filter(|_| is_rechecked(Verdict::WrongAnswer))
        .collect();
    assert_eq!(due, [11, 16, 64]);
}

#[test]
fn an_outcome_that_a_cold_run_does_not_confirm_withdraws_every_warm_one() {
    let outcome = |verdict, warm| Outcome {
        verdict,
        warm,
        ..Outcome::default()
    };
    let found = outcome(Verdict::WrongAnswer, true);
    for (verdict, stands) in [(Verdict::WrongAnswer, true), (Verdict::Accepted, false)] {
        let trust = trust_of(Owner::Contestant);
        let cold = trust
            .confirm(&found, || Ok::<_, ()>(outcome(verdict, false)))
            .unwrap();
        assert_eq!((cold.verdict, trust.counts(&cold)), (verdict, true));
        assert_eq!(trust.counts(&found), stands);
    }
    Trust::none().withdraw();
    assert!(!Trust::none().is_withdrawn());
}
