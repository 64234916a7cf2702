//! Unusual and refused games. The legal rules each have a case in `cases/boggle`.

pub mod extremes;

use tilejudge::internals::games::boggle::bounds::MAX_PLAIN_COST;
use tilejudge::internals::games::boggle::search::Searcher;
use tilejudge::internals::games::boggle::{Boggle, DICE};
use tilejudge::internals::games::{BuiltIn, Rules};

const BOARD: &str = "A B C D\nE F G H\nI J K L\nM N O P\n";

/// The lines of the score section, and the warnings.
fn scored(input: &str) -> (String, String) {
    let solved = Boggle.load(input).unwrap();
    (
        solved
            .output()
            .lines()
            .skip(3)
            .take_while(|line| !line.is_empty())
            .collect::<Vec<_>>()
            .join(", "),
        solved.unusual().join("; "),
    )
}

#[test]
fn unusual_games_are_scored_with_a_warning_that_names_the_constraint() {
    let games = [
        (
            "QUIT\nEFGH\nIJKL\nMNOP\n2\nAnn writes: QUIT\nBo writes: QIT\n".to_owned(),
            "Ann 1, Bo 0",
            "no Q on the board",
        ),
        (
            format!("{BOARD}2\nAnn writes: AB A\nBo writes: ABC\n"),
            "Ann 0, Bo 1",
            "at least 3 letters",
        ),
        (
            format!("{BOARD}2\nAnn writes: ABCDHGFEIJKLPONMI\nBo writes: ABC\n"),
            "Ann 0, Bo 1",
            "over 16 letters",
        ),
        (
            format!("{BOARD}1\nAnn writes: XYZ\n"),
            "Ann 0",
            "at least 2 players",
        ),
        (
            format!("{BOARD}2\nAnn writes:\nBo writes: ABC\n"),
            "Ann 0, Bo 1",
            "every player write a word",
        ),
        (
            "ÉTÉß\nEFGH\nIJKL\nMNOP\n2\nAnn writes: étéßh\nBo writes: ETE\n".to_owned(),
            "Ann 2, Bo 0",
            "from A to Z",
        ),
        (
            format!("{BOARD}2\nMary-Jane writes: ABC\nZoë writes: XYZ\n"),
            "Mary-Jane 1, Zoë 0",
            "Mary-Jane, Zoë",
        ),
    ];
    for (input, scores, warning) in games {
        let found = scored(&input);
        assert_eq!(found.0, scores, "{input}");
        assert!(found.1.contains(warning), "{}", found.1);
    }
}

#[test]
fn refused_games_point_at_the_fault() {
    let games = [
        (
            format!("{BOARD}3\nAnn writes: ABC\nBo writes: X\nCy writes: EFG\n"),
            ("tie", 8, 1),
            "Ann, Cy tie",
        ),
        (
            format!("{BOARD}2\nAnn writes: XYZ\nBo writes: XYZ\n"),
            ("tie", 7, 1),
            "Ann, Bo tie",
        ),
        (
            format!("{BOARD}2\nAnn writes: ABC\n  Ann writes: X\n"),
            ("duplicate-player", 7, 3),
            "Ann",
        ),
        (
            format!("{BOARD}3\nAnn writes: ABC\nBo writes: X\n"),
            ("player-count", 5, 1),
            "2 notepads",
        ),
        (
            format!("{BOARD}1\nAnn writes: ABC\nBo writes: X\n"),
            ("player-count", 5, 1),
            "2 notepads",
        ),
        (format!("{BOARD}0\n"), ("player-count", 5, 1), "no notepads"),
        (
            format!("{BOARD}99999999999999999999999\n"),
            ("overflow", 5, 1),
            "too large",
        ),
        (
            format!("{BOARD}A B C D\n1\nAnn writes: ABC\n"),
            ("board-size", 5, 1),
            "more than 4 rows",
        ),
        (
            "A B C D\nE F G Qu\n".to_owned(),
            ("board-size", 2, 1),
            "5 letters",
        ),
        (
            "ABCD\nEFGH\nIJKL\n2\n".to_owned(),
            ("board-letter", 4, 1),
            "`2`",
        ),
        (format!("{BOARD}1\nAnn ABC\n"), ("notepad", 6, 1), "writes:"),
        (
            format!("{BOARD}1\nAnn Lee writes: ABC\n"),
            ("name", 6, 1),
            "one word",
        ),
        (
            format!("{BOARD}1\nAnn writes: AB3\n"),
            ("word-letter", 6, 15),
            "`3`",
        ),
        (
            "A\0 \0B\0".to_owned(),
            ("control-character", 1, 2),
            "control character",
        ),
        (String::new(), ("input-ends-early", 1, 1), "ends before"),
    ];
    for (input, place, cause) in games {
        let error = BuiltIn::Boggle.solve(input.as_bytes()).unwrap_err();
        assert_eq!(
            (error.code(), error.line(), error.column()),
            place,
            "{input}"
        );
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn loose_spelling_gives_the_clean_form() {
    let loose = "abcd\nE f gH\nIJKL\nmnop\n2\nAnn WRITES:abc, Efg,ijk\nbo Writes: xyz ,\n";
    assert_eq!(
        Boggle.load(loose).unwrap().input(),
        format!("{BOARD}2\nAnn writes: ABC EFG IJK\nbo writes: XYZ\n")
    );
}

#[test]
fn the_working_draws_paths_and_says_why_a_word_scores_nothing() {
    let working = Boggle
        .load(&format!(
            "{BOARD}2\nAnn writes: AFC AFC ACE EFG\nBo writes: EFG\n"
        ))
        .unwrap()
        .working();
    let expected = "Ann scores 1
  AFC: 3 letters, 1 point
      A1  b   C3  d
      e   F2  g   h
      i   j   k   l
      m   n   o   p
  AFC: a repeat; only the first one counts
  ACE: not on the board
  EFG: also written by Bo
Bo scores 0
  EFG: also written by Ann
";
    assert_eq!(working, expected);
}

#[test]
fn differences_are_told_in_the_puzzles_terms() {
    let solved = Boggle
        .load(&format!(
            "{BOARD}2\nAnn writes: ABC EFG ABA\nBo writes: IJK\n"
        ))
        .unwrap();
    let differences = |from, to| solved.differences(&solved.output().replace(from, to));
    assert_eq!(
        differences("1 EFG\n", ""),
        ["Ann's word EFG is missing: 3 letters, 1 point"]
    );
    assert_eq!(
        differences("1 EFG\n", "1 EFG\n1 ABA\n"),
        ["Ann's word ABA is listed, but scores nothing: not on the board"]
    );
    assert_eq!(differences("Bo 1", "Bo 4"), ["Bo scores 1, not 4"]);
    assert_eq!(
        differences("1 ABC\n1 EFG", "1 EFG\n1 ABC"),
        ["the words and scores are right; only the order of the lines differs"]
    );
    assert_eq!(
        differences("winner!", "winner"),
        ["the words and scores are right; only the format differs"]
    );
    assert_eq!(
        differences("Ann is the winner!", "Bo is the winner"),
        ["the winner is Ann, not Bo"]
    );
    assert_eq!(
        differences("Ann is the winner!", ""),
        ["the line `Ann is the winner!` is missing"]
    );
    assert_eq!(
        differences("Ann is", "[('Ann', 2)]\nAnn is"),
        ["`[('Ann', 2)]` does not belong in the output; debugging goes to stderr"]
    );
    assert_eq!(
        solved.drawing(&solved.output().replace("1 EFG\n", "")).path,
        [4, 5, 6]
    );
}

#[test]
fn words_that_defeat_plain_backtracking_take_few_steps() {
    for (board, word) in [
        ("AAAAAAAAAAAAAAAA", "AAAAAAAAAAAAAAAB"),
        ("BAAAAAAAAAAAAAAB", "AAAAAAAAAAAABABA"),
        ("AAAAAAAAAAAAAAAB", "AAAAAAAAAAAAAAAA"),
    ] {
        let board: [char; DICE] = board.chars().collect::<Vec<_>>().try_into().unwrap();
        let mut searcher = Searcher::new(&board);
        assert_eq!(searcher.trace(word), None);
        assert!(searcher.steps < 2000, "{} steps for {word}", searcher.steps);
        assert_eq!(
            searcher.plain_cost(word, MAX_PLAIN_COST),
            None,
            "{word} is not fair"
        );
    }
}
