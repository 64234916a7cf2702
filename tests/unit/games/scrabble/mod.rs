//! Unusual and refused moves. The legal rules each have a case in `cases/scrabble`.

pub mod extremes;

use tilejudge::internals::games::scrabble::Scrabble;
use tilejudge::internals::games::{BuiltIn, Rules};
use tilejudge::internals::search::Variant;

/// Tiles are parted by commas and rows by spaces. With two tiles and four rows, the last board
/// starts at line 13.
fn input(tiles: &str, premiums: &str, before: &str, after: &str) -> String {
    let (width, height) = (
        before.split(' ').next().unwrap().chars().count(),
        before.split(' ').count(),
    );
    let boards = [premiums, before, after].join(" ").replace(' ', "\n");
    format!(
        "{}\n{}\n{width} {height}\n{boards}\n",
        tiles.split(',').count(),
        tiles.replace(',', "\n")
    )
}

const AB: &str = "A 1,B 3";
const EMPTY: &str = ".... .... .... ....";
const OLD: &str = "AB.. .... .... ....";

#[test]
fn unusual_moves_are_scored_with_a_warning_that_names_the_constraint() {
    let moves = [
        (
            input(
                AB,
                ".... .w.. .... ....",
                "AB.. B... .... ....",
                "AB.. BA.. .... ....",
            ),
            "BA 8\nBA 8\nTotal 16\n",
            "identical",
        ),
        (
            input(AB, "..w", "AB.", "ABA"),
            "ABA 10\nTotal 10\n",
            "4 to 15",
        ),
        (
            input("A 2", EMPTY, EMPTY, "AA.. .... .... ...."),
            "AA 4\nTotal 4\n",
            "2 to 30",
        ),
        (
            input("Ñ 8,B 3", EMPTY, EMPTY, "ÑB.. .... .... ...."),
            "ÑB 11\nTotal 11\n",
            "outside ASCII",
        ),
        (
            input("A -5,B 3", EMPTY, OLD, "ABA. .... .... ...."),
            "ABA -7\nTotal -7\n",
            "negative",
        ),
        (
            input(AB, EMPTY, OLD, "AB.. .... .... ..BB"),
            "BB 6\nTotal 6\n",
            "touch an old one",
        ),
    ];
    for (input, output, warning) in moves {
        let solved = Scrabble.load(&input).unwrap();
        assert_eq!(solved.output(), output, "{input}");
        assert!(
            solved.unusual().concat().contains(warning) && !solved.is_fair(),
            "{:?}",
            solved.unusual()
        );
    }
}

#[test]
fn refused_moves_point_at_the_cell() {
    let after = |after| input(AB, EMPTY, OLD, after);
    let moves = [
        (after(OLD), ("no-new-tile", 13, 1)),
        (
            input(AB, "........", "........", "AAAAAAAB"),
            ("too-many-tiles", 7, 8),
        ),
        (after("ABA. B... .... ...."), ("not-in-line", 14, 1)),
        (after("AB.. A... .... B..."), ("gap", 15, 1)),
        (after("AAB. .... .... ...."), ("old-tile-changed", 13, 2)),
        (after(".BA. .... .... ...."), ("old-tile-changed", 13, 1)),
        (after("AB.. .... ..A. ...."), ("no-word", 15, 3)),
        (after("ABC. .... .... ...."), ("unknown-tile", 13, 3)),
        (after("ABA .... .... ...."), ("row-width", 13, 1)),
        (after("ABA. .... ...."), ("input-ends-early", 15, 5)),
        (after("ABA. .... .... .... ...."), ("extra-line", 17, 1)),
        (input("A 1,A 2", EMPTY, OLD, OLD), ("duplicate-tile", 3, 1)),
        (input("A 1,. 2", EMPTY, OLD, OLD), ("dot-tile", 3, 1)),
        (input("A 1,B x", EMPTY, OLD, OLD), ("not-a-number", 3, 3)),
        (
            input(AB, ".... ..x. .... ....", OLD, OLD),
            ("unknown-premium", 6, 3),
        ),
        (
            input("A 9223372036854775807,B 1", EMPTY, EMPTY, OLD),
            ("overflow", 13, 1),
        ),
        (
            input("A 9223372036854775808,B 1", EMPTY, EMPTY, OLD),
            ("overflow", 2, 3),
        ),
        (
            "1\nA 1\n18446744073709551615 18446744073709551615\n.\n".to_owned(),
            ("row-width", 4, 1),
        ),
        ("1\nA 1\n0 4\n".to_owned(), ("board-size", 3, 1)),
    ];
    for (input, place) in moves {
        let error = BuiltIn::Scrabble.solve(input.as_bytes()).unwrap_err();
        assert_eq!(
            (error.code(), error.line(), error.column()),
            place,
            "{input}"
        );
    }
}

#[test]
fn a_tile_in_the_wrong_case_gets_a_hint() {
    let error = BuiltIn::Scrabble
        .solve(input(AB, EMPTY, OLD, "ABa. .... .... ....").as_bytes())
        .unwrap_err();
    assert!(
        error.render("f").contains("case-sensitive: write `A`"),
        "{}",
        error.render("f")
    );
}

#[test]
fn rows_may_have_a_space_between_cells() {
    assert_eq!(
        Scrabble
            .load("2\nA 1\nB 3\n3 1\n. . w\nA B .\nA B A\n")
            .unwrap()
            .input(),
        input(AB, "..w", "AB.", "ABA")
    );
}

#[test]
fn the_working_marks_new_tiles_and_shows_the_arithmetic() {
    let solved = Scrabble.load(&input(AB, "w.LW", "AB..", "ABBA")).unwrap();
    let sum = "(A 1 + B 3 + B 3×3 + A 1) × 3; the w under A was used by an earlier move";
    assert_eq!(
        solved.working(),
        format!(" A  B [B][A]\nNew tiles are in brackets.\n\nABBA 42 = {sum}\nTotal 42\n")
    );
    assert_eq!(
        solved.differences("ABBA 84\nTotal 42"),
        [format!("ABBA scores 42, not 84: {sum}")]
    );
    assert_eq!(
        solved.differences("AB 4\nABBA 42\nBonus 50\nTotal 42"),
        [
            "AB is not a new word",
            "there is no bonus line for 2 new tiles"
        ]
    );
}

#[test]
fn old_tiles_in_two_groups_are_legal_but_not_fair() {
    let solved = Scrabble
        .load(&input(
            AB,
            EMPTY,
            "AB.. .... .... ..AB",
            "ABA. .... .... ..AB",
        ))
        .unwrap();
    assert!(solved.unusual().is_empty() && !solved.is_fair());
}

#[test]
fn mistakes_that_multiply_a_word_past_64_bits_wrap_around() {
    let board = |cell: &str| vec![cell.repeat(15); 15].join(" ");
    let before = board("A").replacen('A', ".", 1);
    let input = input(AB, &board("W"), &before, &board("A"));
    let variants = ["rows-run-on", "premium-under-old-tile"].map(|id| {
        let mut catalogue = Scrabble.catalogue().iter();
        let mistake = catalogue.position(|mistake| mistake.id == id).unwrap();
        Variant { mistake, form: 0 }
    });
    let prediction = Scrabble.load(&input).unwrap().predict(&variants);
    let score = 3_i64.wrapping_pow(225).wrapping_mul(225);
    let line = format!("{} {score}\n", "A".repeat(225));
    assert!(prediction.outputs[0].starts_with(&line), "{prediction:?}");
}
