//! Comparing, decoding and explaining outputs, on any two byte strings.

#![cfg_attr(not(test), no_main)]

use arbitrary::{Arbitrary, Unstructured};
use std::fmt;
use tilejudge::internals::base::compare::{Comparison, diff};
use tilejudge::internals::base::random::{Choices, Size};
use tilejudge::internals::base::text::{decode, visible};
use tilejudge::internals::games::{self, Solved};

pub struct Input<'a> {
    expected: &'a [u8],
    actual: &'a [u8],
}

/// Two zero bytes part the outputs, so that a seed can be typed. Without them, each is half.
impl<'a> Arbitrary<'a> for Input<'a> {
    fn arbitrary(data: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        let bytes = data.bytes(data.len())?;
        let (expected, actual) = match bytes.windows(2).position(|pair| pair == b"\0\0") {
            Some(at) => (&bytes[..at], &bytes[at + 2..]),
            None => bytes.split_at(bytes.len() / 2),
        };
        Ok(Self { expected, actual })
    }
}

#[cfg(not(test))]
libfuzzer_sys::fuzz_target!(|input: Input<'_>| check(input));

pub fn check(Input { expected, actual }: Input<'_>) {
    let modes = [Comparison::Exact, Comparison::Lines, Comparison::Tokens];
    let accepted = modes.map(|mode| mode.accepts(expected, actual));
    assert!(accepted.is_sorted(), "a looser mode rejects nothing more");
    assert_eq!(accepted[0], expected == actual);
    for (mode, accepted) in modes.into_iter().zip(accepted) {
        assert_eq!(mode.accepts(actual, expected), accepted);
        assert_eq!(mode.digest(expected) == mode.digest(actual), accepted);
        if !accepted {
            assert_is_a_readable_diff(&diff(mode, expected, actual));
            assert!(mode.describe(expected, actual).starts_with("the output"));
        }
    }

    if let Ok(decoded) = decode(expected) {
        assert_decodes_however_saved(&decoded.text);
    }

    let printed = visible(actual);
    for rules in games::all() {
        let mut choices = Choices::new(&expected[..expected.len().min(40)]);
        let solved = rules.generate(&mut choices, Size::percent(0));
        assert_can_explain(&*solved, &printed);
        assert_names_a_wrong_score(&*solved, printed.len());
    }
}

/// It shows a change, is bounded in size, and is free of control codes.
fn assert_is_a_readable_diff(diff: &str) {
    assert!(diff.lines().any(|line| line.starts_with(['-', '+'])));
    assert!(diff.len() < 32 * 1024);
    let is_control = |c: char| c.is_control() && c != '\n';
    assert!(!diff.contains(is_control), "{diff:?}");
}

fn assert_decodes_however_saved(text: &str) {
    assert!(!text.contains('\r'));
    let from_windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let units = from_windows.encode_utf16();
    let utf16: Vec<_> = units.flat_map(u16::to_be_bytes).collect();
    for saved in [from_windows.as_bytes(), &utf16] {
        assert_eq!(decode(saved).expect("it is valid").text, text);
    }
}

/// Any output gets a path that stays on the board, and sentences of one line.
fn assert_can_explain(solved: &dyn Solved, printed: &str) {
    let drawing = solved.drawing(printed);
    let cells = drawing.faces.chars().count();
    assert!(drawing.path.iter().all(|&cell| cell < cells));
    for sentence in solved.differences(printed) {
        assert!(!sentence.contains('\n'), "{sentence:?}");
    }
}

/// One wrong number in a right output is all that gets named. `pick` chooses the number.
fn assert_names_a_wrong_score(solved: &dyn Solved, pick: usize) {
    const WRONG_SCORE: &str = "987654";
    let mut lines: Vec<_> = solved.output().lines().map(str::to_owned).collect();
    // In both puzzles, a line that ends in a digit ends in a score.
    let is_digit = |c: char| c.is_ascii_digit();
    let scores = Vec::from_iter((0..lines.len()).filter(|&at| lines[at].ends_with(is_digit)));
    let line = &mut lines[scores[pick % scores.len()]];
    *line = format!("{}{WRONG_SCORE}", line.trim_end_matches(is_digit));

    let differences = solved.differences(&lines.join("\n"));
    assert!(
        differences.len() == 1 && differences[0].contains(WRONG_SCORE),
        "{differences:?} for {lines:?}"
    );
}

/// What `cargo fuzz fmt` and a crash show.
impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "expected:\n{}", visible(self.expected))?;
        writeln!(f, "actual:\n{}", visible(self.actual))
    }
}
