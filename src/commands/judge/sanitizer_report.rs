//! Reads what AddressSanitizer, UBSan and the C++ library's assertions print.

use crate::base::text::{clip, printable_line};
use crate::program::Locator;
use crate::record::Location;
use itertools::Itertools;

const MAX_CHARS: usize = 200;
/// Kinds of report that the sanitizer's own need for memory and stack can bring about.
const OF_ITS_OWN_MAKING: [&str; 6] = [
    "stack-overflow",
    "out",
    "failed",
    "allocator",
    "requested",
    "hard",
];

/// Why a sanitized build stopped.
#[derive(Debug, PartialEq, Eq)]
pub struct Report {
    /// It has no address or process id, so it is the same each time.
    pub fault: String,
    pub location: Option<Location>,
    /// It is a failed `assert`, an uncaught exception or a lack of memory otherwise.
    pub is_undefined: bool,
}

/// The first report in `stderr`, from which the build's folder has been taken out.
pub fn read(stderr: &str, locator: &Locator) -> Option<Report> {
    let lines: Vec<_> = stderr.lines().collect();
    let at_start = |(at, line): (usize, &&str)| {
        let (fault, is_undefined) = match line.split_once("ERROR: AddressSanitizer: ") {
            Some((_, rest)) => of_addresses(rest.split([' ', ':']).next()?, &lines, at),
            None => (of_ubsan(line)?.to_owned(), true),
        };
        Some(Report {
            fault: tidy(&fault),
            location: lines[at..].iter().find_map(|line| locator.in_line(line)),
            is_undefined,
        })
    };
    lines.iter().enumerate().find_map(at_start)
}

/// `FILE:LINE:COLUMN: runtime error: FAULT`
fn of_ubsan(line: &str) -> Option<&str> {
    let (place, fault) = line.split_once(": runtime error: ")?;
    (place.ends_with(|c: char| c.is_ascii_digit())).then_some(fault)
}

/// The fault of this `kind` that `lines[at]` reports, and whether it is undefined behaviour.
fn of_addresses(kind: &str, lines: &[&str], at: usize) -> (String, bool) {
    let is_write = lines[at..].iter().any(|line| line.starts_with("WRITE of"));
    let access = if is_write { "a write" } else { "a read" };
    let in_words = match kind {
        "ABRT" => return of_an_abort(&lines[..at]),
        _ if OF_ITS_OWN_MAKING.contains(&kind) => {
            return ("it runs out of stack or of memory".to_owned(), false);
        }
        "SEGV" => "the use of a pointer that leads nowhere".to_owned(),
        _ if kind.contains("-buffer-") => format!("{access} outside an array"),
        _ if kind.contains("-use-after-") => format!("{access} of memory that is gone"),
        _ => "a misuse of memory".to_owned(),
    };
    (format!("{in_words} ({kind})"), true)
}

/// The library quotes its own assertions with `'`, where `assert` opens with a backtick.
fn of_an_abort(before: &[&str]) -> (String, bool) {
    let condition = |line: &&str| {
        let (_, rest) = line.split_once("Assertion '")?;
        let condition = rest.strip_suffix("' failed.")?;
        Some(format!(
            "a use of the C++ library that is not allowed, such as an index out of range ({condition})"
        ))
    };
    match before.iter().rev().find_map(condition) {
        Some(fault) => (fault, true),
        None => ("it aborts".to_owned(), false),
    }
}

fn tidy(fault: &str) -> String {
    let mut words = fault.split(' ').map(|word| match word.starts_with("0x") {
        true => "0x…",
        false => word,
    });
    printable_line(&clip(&words.join(" "), MAX_CHARS)).into_owned()
}
