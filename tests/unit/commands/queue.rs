//! Where a program is stopped early.

use tilejudge::internals::commands::grade::grading::Graded;
use tilejudge::internals::commands::grade::queue::{Queue, Stop};
use tilejudge::internals::record::{CaseResult, Outcome, PuzzleId, Verdict};

/// `T` is a time-out, `W` a wrong answer that was warm, and anything else is accepted.
fn graded(letter: u8) -> Graded {
    let verdict = match letter {
        b'T' => Verdict::TimeLimit,
        b'W' => Verdict::WrongAnswer,
        _ => Verdict::Accepted,
    };
    Graded::Done(CaseResult {
        submission: "ada".into(),
        puzzle: PuzzleId::NONE,
        case: "1".into(),
        outcome: Outcome {
            verdict,
            warm: letter == b'W',
            ..Outcome::default()
        },
    })
}

/// Each worker takes a task, and the last to take one is the first to finish.
fn work(queue: &mut Queue, letters: &str, workers: usize) -> Vec<usize> {
    let mut all = Vec::new();
    loop {
        let taken: Vec<_> = (0..workers).filter_map(|_| queue.take()).collect();
        if taken.is_empty() {
            return all;
        }
        for &at in taken.iter().rev() {
            queue.put(at, graded(letters.as_bytes()[at]));
        }
        all.extend(taken);
    }
}

#[test]
fn the_stop_is_the_same_for_any_number_of_workers() {
    let stops = [
        (Stop::Never, 10),
        (Stop::AtFirstFailure, 2),
        (Stop::AtTimeouts(2), 3),
        (Stop::AtTimeouts(3), 7),
        (Stop::AtTimeouts(5), 10),
    ];
    for (stop, kept) in stops {
        for workers in 1..=10 {
            let mut queue = Queue::new(10, stop);
            let taken = work(&mut queue, ".TTWTTTT.T", workers);
            assert!(taken.len() < kept + workers);
            assert_eq!(queue.finish().count(), kept);
        }
    }
}

#[test]
fn a_warm_failure_that_is_forgotten_no_longer_stops_the_program() {
    let mut queue = Queue::new(5, Stop::AtFirstFailure);
    assert_eq!(work(&mut queue, ".W...", 1), [0, 1]);
    queue.forget_warm();
    assert_eq!(work(&mut queue, "...T.", 1), [1, 2, 3]);
    assert_eq!(queue.finish().count(), 4);
}
