use tilejudge::internals::base::compare::Comparison::{Exact, Lines, Tokens};
use tilejudge::internals::base::compare::TestlibReply::{Accepted, OwnFault, Points, Rejected};
use tilejudge::internals::base::compare::*;

#[test]
fn each_mode_ignores_what_it_says_and_no_more() {
    let outputs = [
        ("A 1\nB\n", [true, true, true]),
        ("A 1\r\nB\r\n", [false, true, true]),
        ("A 1\rB", [false, true, true]),
        ("A 1 \t\nB\n\n \n", [false, true, true]),
        (" A 1\nB\n", [false, false, true]),
        ("\nA 1\nB\n", [false, false, true]),
        ("A 1\n\nB\n", [false, false, true]),
        ("A  1 B", [false, false, true]),
        ("A1\nB\n", [false, false, false]),
        ("a 1\nB\n", [false, false, false]),
        ("A 1\nB\n\0", [false, false, false]),
        ("", [false, false, false]),
    ];
    for (actual, accepted) in outputs {
        let found = [Exact, Lines, Tokens].map(|mode| mode.accepts(b"A 1\nB\n", actual.as_bytes()));
        assert_eq!(found, accepted, "{actual:?}");
    }
}

#[test]
fn a_rejection_says_where_the_output_differs() {
    let describe = |actual: &str| Lines.describe("Zoë 1\nB\n".as_bytes(), actual.as_bytes());
    assert_eq!(describe("\n"), "the output is empty");
    assert_eq!(describe("Zoë 1\nC"), "the output differs at line 2");
}

#[test]
fn points_at_the_word_that_differs() {
    let text = diff(
        Lines,
        b"a\nb\nc\nOF 5\nTotal 5\n",
        b"a\nb\nc\nOF 6\nTotal 5\n",
    );
    assert_eq!(
        text,
        "@ line 2\n  b\n  c\n- OF 5\n+ OF 6\n?    ^\n  Total 5\n"
    );
}

#[test]
fn a_cut_diff_says_how_much_differs() {
    let numbers = |line: fn(usize) -> String| (0..1000).map(line).collect::<String>();
    let expected = numbers(|n| format!("{n}\n"));
    let last_line = |actual: String| {
        diff(Lines, expected.as_bytes(), actual.as_bytes())
            .lines()
            .last()
            .unwrap()
            .to_owned()
    };
    assert!(last_line(expected.replacen('0', "x", 1)).ends_with("in all, 1 of 1000 lines differs"));
    assert!(
        last_line(numbers(|n| format!("x{n}\n"))).ends_with("in all, 1000 of 1000 lines differ")
    );
    let with_debug = last_line(format!("debug\n{expected}"));
    assert!(
        with_debug.ends_with(
            "the output has 1001 lines in place of 1000, and the last 1000 are the same"
        )
    );
}

#[test]
fn invisible_differences_show() {
    let exact = |actual| diff(Exact, b"_T 1\n", actual);
    assert!(exact(b"_T 1 \n").contains("+ _T 1·\n"));
    assert!(exact(b"_T  1\n").contains("+ _T··1\n"));
    assert!(exact(b"_T\t1\r\n").contains("+ _T\\t1\\r\n"));
    assert!(exact(b"_T 1").contains("+ _T 1 (no line end)\n"));
    assert!(exact(b"_T 1\n\n").contains("+ (blank line)\n"));
}

#[test]
fn a_difference_deep_in_a_huge_output_is_shown_briefly() {
    let start = format!("{}{}", "same\n".repeat(100_000), "é".repeat(100_000));
    let (expected, actual) = (format!("{start} right"), format!("{start} wrong"));
    let text = diff(Lines, expected.as_bytes(), actual.as_bytes());
    assert!(
        text.starts_with("@ line 99999\n") && text.contains("é wrong\n") && text.len() < 500,
        "{text}"
    );
}

#[test]
fn each_exit_code_has_its_meaning() {
    let table = [
        (0, "ok 3 numbers", Some(Accepted)),
        (1, "wrong answer", Some(Rejected)),
        (2, "wrong output format", Some(Rejected)),
        (3, "FAIL", Some(OwnFault)),
        (7, "points 0.25 too long", Some(Points(0.25))),
        (7, "points nan", None),
        (7, "points -1", None),
        (0, "partially correct (0) no", Some(Points(0.0))),
        (53, "partially correct (3) no", Some(Points(3.0))),
        (1, "partially correct (90)", Some(Rejected)),
        (42, "", None),
    ];
    for (code, message, reply) in table {
        assert_eq!(TestlibReply::read(code, message), reply, "{message}");
    }
}

fn rules(flags: &str) -> Result<TokenRules, impl std::error::Error + use<>> {
    let flags: Vec<_> = flags.split_whitespace().map(String::from).collect();
    TokenRules::from_flags(&flags)
}

#[test]
fn each_flag_draws_its_line() {
    let table = [
        ("", "Yes 1\n", " yES\x0b1", "Yes 1.0"),
        ("", "a b", "a\r\nb\n", "a b c"),
        ("", "é", "é", "É"),
        ("case_sensitive", "Yes", "Yes\n", "yes"),
        ("space_change_sensitive", "a b\n", "A b\n", "a  b\n"),
        ("space_change_sensitive", "a\n", "a\n", "a"),
        ("float_absolute_tolerance 0.1", "0.3", "0.4", "0.4001"),
        ("float_absolute_tolerance 0.1", "1000", "1.0e3", "1001"),
        ("float_relative_tolerance 0.01", "-1000", "-990", "-989"),
        ("float_relative_tolerance 0.01", "0", "-0.0", "1e-300"),
        ("float_tolerance 0.01", "0 1000", ".01 1010.", "0 1011"),
        ("float_tolerance 0", "1e15", "+1e15", "1000000000000001"),
        ("float_tolerance 1", "x 1", "X 2", "x 0x1"),
    ];
    for (flags, expected, right, wrong) in table {
        let compare = |output: &str| {
            rules(flags)
                .unwrap()
                .compare(expected.as_ref(), output.as_ref())
        };
        assert_eq!(compare(right), Ok(()), "{flags}: {right}");
        assert!(compare(wrong).is_err(), "{flags}: {wrong}");
    }
}

#[test]
fn nan_and_inf_never_pass_for_a_number() {
    let rules = rules("float_tolerance 1e300").unwrap();
    for word in ["nan", "-NaN", "inf", "Infinity", "1e999"] {
        assert!(rules.compare(b"1e300", word.as_bytes()).is_err(), "{word}");
        assert!(rules.compare(word.as_bytes(), b"1e300").is_err(), "{word}");
    }
    assert_eq!(rules.compare(b"nan", b"NAN"), Ok(()));
}

#[test]
fn a_flag_that_is_unknown_or_lacks_its_number_is_refused() {
    for flags in [
        "case_insensitive",
        "float_tolerance",
        "float_tolerance -1",
        "float_tolerance nan",
    ] {
        assert!(rules(flags).is_err(), "{flags}");
    }
}

#[test]
fn a_diff_is_shown_only_the_words_that_count() {
    let rules = TokenRules::within("0.01".parse().unwrap());
    assert_eq!(
        rules.aligned(b"1.0 2.0\n3.0\n", b"1.001 5"),
        b"1.001 2.0\n3.0\n"
    );
}
