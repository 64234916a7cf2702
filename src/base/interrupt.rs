//! Ctrl-C as a flag that workers look at between steps.

use signal_hook::consts::TERM_SIGNALS;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

static REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on Ctrl-C and SIGTERM ask for an orderly stop.
pub fn listen() -> std::io::Result<()> {
    // With a handler, passing `ulimit -f` is an error that can be reported, and not the end of the
    // process.
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
    let register = |&signal| signal_hook::flag::register(signal, REQUESTED.clone()).map(drop);
    TERM_SIGNALS.iter().try_for_each(register)
}

/// Asks every worker to stop, as Ctrl-C does.
pub fn request() {
    REQUESTED.store(true, Ordering::Relaxed);
}

/// Whether a stop has been asked for.
pub fn requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}

/// The work was given up because a stop was requested.
#[derive(Clone, Copy, Debug)]
pub struct Interrupted;
