//! SIGALRM says that time is running out, as where a service ends a grader that takes too long.
//!
//! A program that has spent most of its time on time-outs is then run no further. Any other goes on:
//! it is not its fault that there are so many cases.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

static HAS_PASSED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on, SIGALRM is the deadline.
pub fn listen_for_deadline() -> std::io::Result<()> {
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGALRM, HAS_PASSED.clone())?;
    Ok(())
}

/// The elapsed time that one program's cases have taken.
#[derive(Clone, Copy, Default)]
pub struct Spent {
    pub on_timeouts: Duration,
    pub otherwise: Duration,
}

impl Spent {
    /// Whether the program is to be run no further.
    pub fn is_used_up(self) -> bool {
        self.on_timeouts > self.otherwise && HAS_PASSED.load(Ordering::Relaxed)
    }
}
