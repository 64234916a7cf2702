//! Results go to stdout; progress, warnings and errors go to stderr.

use crate::base::progress::Progress;
use crate::base::text::printable;
use crate::commands::Console;
use crate::record::Status;
use crate::report::style::{RED, YELLOW};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::collections::HashSet;
use std::io::{ErrorKind, Write};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use tracing_subscriber::filter::LevelFilter;
use tracing_subscriber::fmt::time::Uptime;

/// The process's own stdout and stderr.
pub struct Terminal {
    /// Drawn only where stderr is a terminal.
    bar: ProgressBar,
    has_error: AtomicBool,
    /// What has gone to stderr, so that nothing is said twice.
    said: Mutex<HashSet<String>>,
}

impl Terminal {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}, {eta} left")
            .expect("the template is valid");
        let bar = ProgressBar::no_length()
            .with_style(style)
            .with_finish(ProgressFinish::AndClear);
        bar.finish_and_clear();
        Self {
            bar,
            has_error: AtomicBool::new(false),
            said: Mutex::default(),
        }
    }

    /// Shows the debug log on stderr, if `TILEJUDGE_LOG` asks for it.
    pub fn start_log(&self) {
        let level = std::env::var("TILEJUDGE_LOG").unwrap_or_default();
        match level.parse::<LevelFilter>() {
            _ if level.is_empty() => {}
            Ok(level) => tracing_subscriber::fmt()
                .with_max_level(level)
                .with_target(false)
                .with_timer(Uptime::default())
                .with_writer(std::io::stderr)
                .init(),
            Err(_) => self.warn("TILEJUDGE_LOG is not understood; set it to debug, or unset it"),
        }
    }

    /// The least that the exit code must be, after the errors that were printed.
    pub fn status(&self) -> Status {
        match self.has_error.load(Ordering::Relaxed) {
            true => Status::Unjudged,
            false => Status::Success,
        }
    }

    fn say(&self, label: &str, message: &str) {
        if self
            .said
            .lock()
            .is_ok_and(|mut said| !said.insert(message.to_owned()))
        {
            return;
        }
        // There is nowhere to say that stderr cannot be written to.
        let _ = self
            .bar
            .suspend(|| writeln!(anstream::stderr(), "{label}{}", printable(message)));
    }
}

impl Progress for Terminal {
    fn begin(&self, what: &'static str, steps: usize) {
        tracing::debug!("now {what}, in {steps} steps");
        self.bar.set_message(what);
        self.bar.set_length(steps as u64);
        self.bar.reset();
    }

    fn advance(&self, steps: usize) {
        self.bar.inc(steps as u64);
    }

    fn warn(&self, message: &str) {
        self.say(&format!("{YELLOW}warning{YELLOW:#}: "), message);
    }
}

impl Console for Terminal {
    fn print(&self, text: &str) {
        self.bar.finish_and_clear();
        let mut stdout = anstream::stdout().lock();
        let written = stdout
            .write_all(text.as_bytes())
            .and_then(|()| stdout.flush());
        // A reader who closes the pipe has seen all that it wants.
        if let Err(error) = written
            && error.kind() != ErrorKind::BrokenPipe
        {
            self.error(&format!("cannot write to stdout: {error}"));
        }
    }

    fn note(&self, message: &str) {
        self.say("", message);
    }

    fn error(&self, message: &str) {
        self.has_error.store(true, Ordering::Relaxed);
        self.say(&format!("{RED}error{RED:#}: "), message);
    }
}
