//! Colours and indented quotes for a terminal. The styles are stripped where there is none.

use crate::base::text::{printable, push_line};
use crate::record::Status;
use crate::report::wording::failure::{Turn, Wrong, dialogue};
use anstyle::{AnsiColor, Style};

/// Headings and names.
pub const BOLD: Style = Style::new().bold();
/// What matters less.
pub const DIM: Style = Style::new().dimmed();
/// Failures.
pub const RED: Style = AnsiColor::Red.on_default();
/// Passes.
pub const GREEN: Style = AnsiColor::Green.on_default();
/// Warnings, and failures that are not the contestant's.
pub const YELLOW: Style = AnsiColor::Yellow.on_default();

pub(super) fn colour(status: Status) -> Style {
    match status {
        Status::Success => GREEN,
        Status::Failed => RED,
        Status::Unjudged => YELLOW,
    }
}

/// Appends untrusted text, indented.
pub fn quote(text: &mut String, quoted: &str) {
    for line in printable(quoted).lines() {
        push_line!(text, "{}", format!("  {line}").trim_end());
    }
}

/// Appends both ends of a transcript, indented, with who said each line.
pub fn quote_dialogue(text: &mut String, transcript: &str) {
    const FIRST_LINES: usize = 4;
    const LAST_LINES: usize = 10;
    let mut lines = dialogue(transcript);
    if lines.len() > FIRST_LINES + LAST_LINES + 1 {
        lines.splice(FIRST_LINES..lines.len() - LAST_LINES, dialogue("[…]"));
    }
    let nothing = if lines.is_empty() {
        " (nothing was said)"
    } else {
        ""
    };
    push_line!(text, "  dialogue:{nothing}");
    for Turn { speaker, words } in lines {
        push_line!(
            text,
            "    {DIM}{speaker:7}{DIM:#}  {}",
            printable(words).trim_end()
        );
    }
}

/// Appends a diff, indented, with the right side in green.
pub fn quote_diff(text: &mut String, diff: &str, wrong: Wrong) {
    let (minus, plus) = match wrong {
        Wrong::Output => (GREEN, RED),
        Wrong::File => (RED, GREEN),
    };
    for line in printable(diff).lines() {
        let style = match line.bytes().next() {
            Some(b'-') => minus,
            Some(b'+' | b'?') => plus,
            _ => DIM,
        };
        push_line!(text, "  {style}{}{style:#}", line.trim_end());
    }
}
