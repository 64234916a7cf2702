//! What holds of both puzzles' parsers, for `boggle_parser` and `scrabble_parser`.

use tilejudge::Diagnostic;
use tilejudge::internals::games::{Rules, Solved};

/// An input is the same after it is written out and read back, and can be explained.
pub fn assert_reads_back(rules: &dyn Rules, solved: &dyn Solved) {
    let input = solved.input();
    let again = rules.load(&input).expect("the clean form is accepted");
    assert_eq!((again.input(), again.output()), (input, solved.output()));
    assert!(!solved.working().is_empty() && !solved.sketch().is_empty());
    let is_legal = solved.unusual().is_empty();
    assert!(is_legal || !solved.is_fair(), "a fair input is legal");
}

/// An error names a place in the text, and is safe to print.
pub fn assert_points_into(text: &str, error: &Diagnostic) {
    let (line, column) = (error.line(), error.column());
    let quoted = text.split('\n').nth(line - 1);
    let width = quoted.expect("the line is in the input").chars().count();
    assert!((1..=width + 1).contains(&column), "it is on the line");

    let shown = error.render("input");
    assert!(shown.contains(&format!("input:{line}:{column}")), "{shown}");
    let is_control = |c: char| c.is_control() && c != '\n';
    assert!(!shown.contains(is_control), "{shown:?}");
}
