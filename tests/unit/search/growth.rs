//! Which size a made-up time grows with.

use std::time::Duration;
use tilejudge::internals::search::{Growth, Measure, Timing};

fn found(millis: fn(usize, usize) -> usize) -> Option<&'static str> {
    let timing = |at: usize| {
        let (rows, depth) = (at % 8, at / 8);
        Timing {
            measures: Measure::all([("rows", rows), ("depth", depth), ("constant", 1)]),
            time: Duration::from_millis(millis(rows, depth) as u64),
        }
    };
    let timings: Vec<_> = (0..40).map(timing).collect();
    Growth::find(&timings).map(|growth| growth.large.0.name)
}

#[test]
fn names_the_size_that_drives_the_time_and_none_where_none_does() {
    assert_eq!(
        found(|rows, depth| (10 + rows) << (2 * depth)),
        Some("depth")
    );
    assert_eq!(found(|rows, _| (rows * rows * 10).min(250)), Some("rows"));
    assert_eq!(found(|rows, _| 100 + rows), None);
    assert_eq!(found(|rows, _| if rows == 3 { 250 } else { 1 }), None);
}
