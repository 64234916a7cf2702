//! What is said of a right answer in the wrong form.

use tilejudge::internals::base::compare::{Comparison, Standard, TokenRules};
use tilejudge::internals::base::random::Seed;

fn said_under(
    accepts: &dyn Fn(&str, &str) -> bool,
    expected: &str,
    printed: &str,
) -> Option<String> {
    assert!(!accepts(expected, printed), "{printed:?} is accepted");
    let standard = Standard {
        input: "ann bob\n",
        expected,
        accepts,
    };
    let difference = standard.difference(printed.as_bytes())?;
    Some(format!("{:?}. {}", difference.kind, difference.text))
}

fn said(mode: Comparison, expected: &str, printed: &str) -> Option<String> {
    said_under(
        &|expected, text| mode.accepts(expected.as_bytes(), text.as_bytes()),
        expected,
        printed,
    )
}

fn table(mode: Comparison, pairs: &[(&str, &str)]) -> String {
    let row = |&(expected, printed): &(&str, &str)| {
        format!(
            "{expected:?} {printed:?}\n  {}\n",
            said(mode, expected, printed).unwrap()
        )
    };
    pairs.iter().map(row).collect()
}

#[test]
fn each_kind_says_what_to_change() {
    let by_lines = [
        ("3\n", "Enter 3 numbers: 3\n"),
        ("1\n2\n", "Type two numbers\n1\n2\nBye for now\n"),
        ("3\n4\n", "i=0\n3\ni=1\n4\n"),
        ("7\n", "The largest is 7\n"),
        ("yes\n", "n? Yes\n"),
        ("min: 1, max: 3\n", "1 3\n"),
        ("Total 12\n", "Totl 12\n"),
        ("Yes\n", "yes\n"),
        ("2.50 0.33\n", "2.5 0.333333\n"),
        ("3.00\n", "3\n"),
        ("1.00\n", "0.996\n"),
        ("00:01:00\n", "0:1:0\n"),
        ("1 2 3\n", "1, 2, 3\n"),
        ("1 2 3\n", "[1, 2, 3]\n"),
        ("1\t2\n", "1 2 \n"),
        ("1 2 6\n", "126\n"),
        ("**\n", "* *\n"),
        ("1 2\n", "1\n2\n"),
        ("1\n2\n", "1 2\n"),
        ("1\n2\n", "\n1\n\n2\n"),
        ("  *\n***\n", " *\n***\n"),
        ("ann 1\nbob 2\n", "bob 2\nann 1\n"),
    ];
    let exact = [
        ("3\n", "3"),
        ("3", "3\n"),
        ("3\n", "3\n\n"),
        ("1\n2\n", "1 \n2 "),
        ("3\n", "Number: 3"),
    ];
    insta::assert_snapshot!(
        table(Comparison::Lines, &by_lines) + &table(Comparison::Exact, &exact)
    );
}

#[test]
fn nothing_is_said_unless_it_accounts_for_all() {
    let pairs = [
        ("3\n", "Enter 3 numbers: 4\n"),
        ("3\n", "13\n"),
        ("3\n", "-3\n"),
        ("6\n", "6\n2\n"),
        ("3\n", "n = 3\nAnswer: 5\n"),
        ("prime\n", "not prime\n"),
        ("yes\n", "no\nyes\n"),
        ("ann 5\n", "ann 5\nbob 0\n"),
        ("ann: 5\n", "5\n"),
        ("NO 5\n", "5\n"),
        ("5\n", "NO 5\n"),
        ("valid 3\n", "invalid 3\n"),
        ("hello\n", "hell\n"),
        ("ANN\n", "ann\n"),
        ("2.33\n", "2\n"),
        ("2.40\n", "2.00\n"),
        ("2.67\n", "2.66\n"),
        ("1 26\n", "12 6\n"),
        ("1 2\n", "2 1\n"),
        ("1\n2\n", "2\n2\n"),
        ("(a)(b)\n", "(a(b))\n"),
        ("Yes 4\n", "yes 5\n"),
        ("1\n", "\n"),
        ("", "Enter n: \n"),
    ];
    for (expected, printed) in pairs {
        assert_eq!(
            said(Comparison::Lines, expected, printed),
            None,
            "{printed:?}"
        );
    }
}

#[test]
fn what_the_comparison_allows_is_not_mentioned() {
    let rules = TokenRules::within("1e-3".parse().unwrap());
    let accepts =
        |expected: &str, text: &str| rules.compare(expected.as_bytes(), text.as_bytes()).is_ok();
    assert_eq!(
        said_under(&accepts, "2.33333 1\n", "Mean: 2.333\t1").unwrap(),
        "ExtraText. Only the form is wrong: leave out \"Mean:\"."
    );
}

#[test]
fn any_two_texts_can_be_held_together_and_other_numbers_are_never_a_matter_of_form() {
    let pieces = [
        "7", "é", "Ab", " ", " ", "\n", "\n", "\r", ":", ",", "(", "=", "\t",
    ];
    let mut explained = 0;
    for number in 0..4000 {
        let bytes = Seed(1).bytes(number);
        let text = |part: &[u8]| {
            let length = usize::from(part[0] % 6);
            String::from_iter(
                part[1..=length]
                    .iter()
                    .map(|&byte| pieces[usize::from(byte) % pieces.len()]),
            )
        };
        let [before, after, own_before, own_after] = [0, 8, 16, 24].map(|at| text(&bytes[at..]));
        let expected = format!("{before} 41 {after}");
        let (right, wrong) = (
            format!("{own_before} 41 {own_after}"),
            format!("{own_before} 42 {own_after}"),
        );
        assert_eq!(
            said(Comparison::Exact, &expected, &wrong),
            None,
            "{expected:?} {wrong:?}"
        );
        if let Some(text) = (right != expected)
            .then(|| said(Comparison::Exact, &expected, &right))
            .flatten()
        {
            assert!(!text.ends_with(": ."), "{expected:?} {right:?}");
            explained += 1;
        }
    }
    assert!(explained > 200, "{explained}");
}
