//! Reading `report.json` and the name of a shard, on any bytes. What is read is the same after it
//! is written and read again, and can be merged and compared with a baseline.

#![cfg_attr(not(test), no_main)]

use arbitrary::Arbitrary;
use std::fmt;
use tilejudge::internals::base::text::visible;
use tilejudge::internals::record::{CaseResult, Changes, Outcome, Run, Shard, Verdict, merge};

#[derive(Arbitrary)]
pub struct Input<'a> {
    /// A report, or a shard's name such as `2/8`.
    file: &'a [u8],
}

#[cfg(not(test))]
libfuzzer_sys::fuzz_target!(|input: Input<'_>| check(input));

pub fn check(input: Input<'_>) {
    if let Ok(shard) = String::from_utf8_lossy(input.file).parse::<Shard>() {
        assert_eq!(shard.to_string().parse(), Ok(shard));
    }

    let Ok(run) = Run::from_json(input.file) else {
        return;
    };
    let written = serde_json::to_vec(&run).expect("a run can be written");
    let reread = Run::from_json(&written).expect("what is written is read");
    assert_eq!(reread, run);

    assert_baseline_shows_one_more_failure(&run);

    // A report merges on its own only if it is the one shard of its run.
    if let Ok(merged) = merge(vec![run.clone()]) {
        assert_eq!(merged.results, run.results);
        assert_eq!(run.shard.map(|mark| mark.shard.count), Some(1));
    }
}

/// A failure that only one of two runs has is new in one direction, and gone in the other.
fn assert_baseline_shows_one_more_failure(run: &Run) {
    let Some(first) = run.results.first() else {
        return;
    };
    let extra = CaseResult {
        case: format!("{}x", first.case).into(),
        outcome: Outcome::error(Verdict::WrongAnswer, ""),
        ..first.clone()
    };
    let without = Run {
        results: vec![first.clone()],
        shard: None,
        partial: false,
        ..run.clone()
    };
    let with = Run {
        results: vec![first.clone(), extra.clone()],
        ..without.clone()
    };
    let counts = |changes: Changes| {
        for (_, list) in changes.groups() {
            assert!(list.iter().all(|change| change.case == extra.case));
        }
        [
            changes.newly_failing.len(),
            changes.fixed.len(),
            changes.added.len(),
            changes.removed.len(),
        ]
    };
    assert_eq!(counts(Changes::between(&without, &with)), [1, 0, 1, 0]);
    assert_eq!(counts(Changes::between(&with, &without)), [0, 0, 0, 1]);
}

/// What `cargo fuzz fmt` and a crash show.
impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&visible(self.file))
    }
}
