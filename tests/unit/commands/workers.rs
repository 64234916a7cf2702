//! The worker loop.

use std::sync::atomic::{AtomicUsize, Ordering};
use tilejudge::internals::commands::workers::in_order;

#[test]
fn the_results_up_to_the_first_stop_are_the_same_for_any_number_of_workers() {
    for workers in [1, 2, 7] {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(workers)
            .build()
            .unwrap();
        let begun = AtomicUsize::new(0);
        let square = |at: usize| {
            begun.fetch_add(1, Ordering::Relaxed);
            at * at
        };
        let squares = pool.install(|| in_order(1000, square, |_, square| *square > 10));
        assert_eq!(squares, [0, 1, 4, 9, 16]);
        assert!(begun.into_inner() < 5 + workers);
        assert_eq!(
            pool.install(|| in_order(3, |at| at, |_, _| false)),
            [0, 1, 2]
        );
    }
}
