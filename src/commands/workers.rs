//! The one loop in which workers share out work.

use rayon::prelude::*;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Each worker takes a job from `next` and does it, until there is none. The results come in no
/// particular order.
pub fn work<Job, T: Send>(
    next: impl Fn() -> Option<Job> + Sync,
    run: impl Fn(Job) -> T + Sync,
) -> Vec<T> {
    let workers = (0..rayon::current_num_threads()).into_par_iter();
    let jobs = |_worker| std::iter::from_fn(&next).map(&run);
    workers.with_max_len(1).flat_map_iter(jobs).collect()
}

/// Runs the jobs `0..count`, which are begun in that order, and gives their results up to and with
/// the first that `is_last`. So what comes back is the same for any number of workers.
pub fn in_order<T: Send>(
    count: usize,
    run: impl Fn(usize) -> T + Sync,
    is_last: impl Fn(usize, &T) -> bool + Sync,
) -> Vec<T> {
    let (next, end) = (AtomicUsize::new(0), AtomicUsize::new(count));
    let take = || {
        let at = next.fetch_add(1, Ordering::Relaxed);
        (at < end.load(Ordering::Relaxed)).then_some(at)
    };
    let mut done = work(take, |at| {
        let result = run(at);
        if is_last(at, &result) {
            end.fetch_min(at + 1, Ordering::Relaxed);
        }
        (at, result)
    });
    done.sort_unstable_by_key(|(at, _)| *at);
    done.truncate(end.into_inner());
    done.into_iter().map(|(_, result)| result).collect()
}
