//! What holds of every generated input, for `boggle_games`, `large_games` and `scrabble_moves`.

use tilejudge::internals::games::{self, Rules, Solved};

/// The input is fair, is taken for this puzzle's alone, and gets one answer from both solvers.
pub fn assert_is_fair_and_solvers_agree(rules: &dyn Rules, solved: &dyn Solved) {
    let (input, output) = (solved.input(), solved.output());
    assert!(solved.is_fair(), "{:?} in\n{input}", solved.unusual());
    for other in games::all() {
        let is_its_own = other.name() == rules.name();
        assert_eq!(other.resembles(&input), is_its_own, "{input}");
    }
    let reread = rules.load(&input).expect("a generated input is accepted");
    assert_eq!(reread.output(), output);
    let naive = solved.predict(&[]).outputs;
    assert_eq!(naive, [output], "the naive solver disagrees on\n{input}");
}
