//! Results go to stdout; progress, warnings and errors go to stderr.

use crate::base::progress::Progress;
use crate::base::text::printable;
use crate::report::style::{RED, YELLOW};
use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};
use std::io::{ErrorKind, Write};
use tracing_subscriber::filter::LevelFilter;
use tracing_subscriber::fmt::time::Uptime;

/// Shows the debug log on stderr, if `TILEJUDGE_LOG` asks for it.
pub fn start_log() {
    let Ok(level) = std::env::var("TILEJUDGE_LOG") else {
        return;
    };
    match level.parse::<LevelFilter>() {
        Ok(level) => tracing_subscriber::fmt()
            .with_max_level(level)
            .with_target(false)
            .with_timer(Uptime::default())
            .with_writer(std::io::stderr)
            .init(),
        Err(_) => warn("TILEJUDGE_LOG is not understood; set it to debug, or unset it"),
    }
}

/// A closed pipe is no error: the reader has seen all that it wants.
pub fn print(text: &str) -> anyhow::Result<()> {
    let mut stdout = anstream::stdout().lock();
    match stdout
        .write_all(text.as_bytes())
        .and_then(|()| stdout.flush())
    {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to stdout"),
    }
}

/// Prints a line on stderr.
pub fn note(message: &str) {
    let _ = writeln!(anstream::stderr(), "{}", printable(message));
}

/// Prints a warning on stderr.
pub fn warn(message: &str) {
    let _ = writeln!(
        anstream::stderr(),
        "{YELLOW}warning{YELLOW:#}: {}",
        printable(message)
    );
}

/// Prints an error on stderr.
pub fn error(message: &str) {
    let _ = writeln!(
        anstream::stderr(),
        "{RED}error{RED:#}: {}",
        printable(message)
    );
}

/// Drawn only on a terminal, and gone when it is dropped.
pub struct Bar(ProgressBar);

impl Bar {
    /// A bar on stderr, which is drawn only on a terminal.
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}, {eta} left")
            .expect("the template is valid");
        Self(
            ProgressBar::no_length()
                .with_style(style)
                .with_finish(indicatif::ProgressFinish::AndClear),
        )
    }

    /// Takes it off the screen for good.
    pub fn clear(&self) {
        self.0.finish_and_clear();
    }
}

impl Progress for Bar {
    fn begin(&self, what: &'static str, steps: usize) {
        self.0.set_message(what);
        self.0.set_length(steps as u64);
        self.0.reset();
    }

    fn advance(&self, steps: usize) {
        self.0.inc(steps as u64);
    }

    fn warn(&self, message: &str) {
        self.0.suspend(|| warn(message));
    }
}
